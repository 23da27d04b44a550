//! Films a run in an app of its own: for `gridarium record`, and for the window's export.

use super::outline::Outline;
use super::size_limit::SizeLimit;
use crate::document::catalog::Catalog;
use crate::view::stage::StageLook;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::encoding::pipeline::{Container, Recorder};
use super::format::Format;
use super::sound::{Clip, Mix};
use super::subtitles;
use super::survey::Survey;
use crate::document::cue::{Cue, CueKind};
use crate::document::presentation::Sound;
use crate::document::scene::Run;
use crate::document::viewing::{Overlays, Speed, ViewKind};
use crate::files;
use crate::files::Failure;
use crate::jobs::{Deadline, JobControl};
use crate::playback::camera::CameraRig;
use crate::playback::offscreen::OffscreenPlayback;
use crate::playback::playhead::Mode;
use crate::playback::timetable::{INSTANT, RunEnd, Timetable};
use crate::sim::Identity;
use crate::text::{Text, text};
use crate::view::Style;
use crate::view::look::Looks;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::picture::{Framing, PictureSize};

/// The history serves only the chart here.
const HISTORY_MIB: u32 = 32;
/// A run that takes longer to play is filmed without knowing its length.
const SURVEY_TIME: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub(crate) struct Export {
    pub run: Run,
    pub look: StageLook,
    pub path: PathBuf,
    pub format: Format,
    pub style: Style,
    /// Without one, it begins where the scene's film does.
    pub first_tick: Option<u64>,
    pub last_tick: u64,
    /// Exactly this many frames. Without it, to the end of the scene's film.
    pub frames: Option<u64>,
    pub viewpoint: Option<(CameraRig, Option<Identity>)>,
    /// From the first frame on, in place of the scene's sounds.
    pub audio: Option<PathBuf>,
    pub subtitles: Option<PathBuf>,
    pub limit: Option<SizeLimit>,
    /// For the scene in a page.
    pub catalog: Catalog,
}

pub(crate) struct Exported {
    /// A film that was stopped early leaves a finished one in its place.
    pub path: PathBuf,
    pub frames: u64,
    pub size: PictureSize,
    pub warnings: Vec<Text>,
    pub outline: Outline,
}

/// Those that begin within this time.
pub(crate) fn frames_in(seconds: f64, fps: u32) -> u64 {
    ((seconds - INSTANT) * f64::from(fps)).ceil().max(1.0) as u64
}

/// Where a film is too short for its sound.
pub(crate) fn cut_sound(seconds_left: f64) -> Option<Text> {
    let seconds = Text::number(format!("{seconds_left:.1}\u{a0}s"));
    let words = text!(
        "The sound is cut off at the film's end, by",
        "Am Ende des Films fehlen vom Ton"
    );
    (seconds_left >= 0.5).then(|| words.join(" ", seconds).join("", Text::same(".")))
}

impl Export {
    pub fn new(run: Run, looks: &Looks, path: PathBuf, last_tick: u64) -> Self {
        Self {
            look: looks.of_stage(run.world_type()),
            run,
            path,
            last_tick,
            format: Format::default(),
            style: Style::default(),
            first_tick: None,
            frames: None,
            viewpoint: None,
            audio: None,
            subtitles: None,
            limit: None,
            catalog: Catalog::default(),
        }
    }

    /// Replaces what the scene has at the first tick. Later cues still change it.
    pub fn start_with(&mut self, speed: Option<Speed>, overlays: Option<Overlays>) {
        let first_tick = self.first_tick.unwrap_or(0);
        let presentation = &mut self.run.presentation;
        presentation.cues.retain(|cue| match cue.kind {
            CueKind::Speed(_) => speed.is_none() || cue.tick > first_tick,
            CueKind::Overlays(_) => overlays.is_none() || cue.tick > first_tick,
            _ => true,
        });
        presentation.view.speed = speed.or(presentation.view.speed);
        if let Some(overlays) = overlays {
            presentation.view.overlays = overlays;
        }
    }

    /// For the whole film, in place of what the scene and its cues say.
    pub fn set_view(&mut self, kind: ViewKind) {
        let presentation = &mut self.run.presentation;
        presentation.view.kind = kind;
        presentation
            .cues
            .retain(|cue| !matches!(cue.kind, CueKind::View(_)));
    }

    /// Why the film is flat although it asks for the diorama. One small picture tries the driver.
    pub(super) fn bar_to_diorama(&self, playback: &mut OffscreenPlayback) -> Option<Text> {
        let shown = playback.view().annotations.view;
        let mut cues = self.run.presentation.cues.iter();
        let is_wanted = shown == ViewKind::Diorama
            || cues.any(|cue| cue.kind == CueKind::View(ViewKind::Diorama));
        if !is_wanted || !self.style.allows_diorama || self.format.framing == Framing::Worksheet {
            return None;
        }
        playback.settings().1.view = ViewKind::Diorama;
        let size = PictureSize::new(64, 64);
        let frame = FrameComposer::new(size, Framing::World, self.style)
            .compose(&playback.view(), self.look);
        playback.settings().1.view = shown;
        let cause = match frame.shots() {
            [] => text!(
                "the map is too large for the diorama",
                "die Karte ist für das Diorama zu groß"
            ),
            _ => Format {
                size,
                ..self.format
            }
            .renderer()
            .draw(&frame)
            .err()?,
        };
        Some(
            text!(
                "The film shows the flat map",
                "Der Film zeigt die flache Karte"
            )
            .join(": ", cause),
        )
    }

    /// It has to be known where a cue may fall on the last tick. Otherwise it only serves the
    /// progress bar.
    fn foresee_end(&self, control: &JobControl) -> Option<RunEnd> {
        let presentation = &self.run.presentation;
        let ticks = presentation.cues.iter().map(|cue| cue.tick);
        let last_cue = ticks.filter(|tick| *tick != Cue::AT_END).max();
        if last_cue.is_none() && self.frames.is_some() {
            return None;
        }
        let table = Timetable::new(
            &presentation.cues,
            presentation.first_speed(self.run.world_type()),
            None,
        );
        let first = self
            .first_tick
            .map_or(table.first_second(), |tick| table.departure(tick));
        let last = self
            .frames
            .map(|frames| first + frames as f64 / f64::from(self.format.fps));
        let last_filmed = last
            .or(table.last_second())
            .map_or(u64::MAX, |last| table.position_at(last).tick);

        let mut survey = Survey::new(&self.run, self.last_tick)?;
        if let Some(tick) = last_cue {
            survey.play_to(tick.min(last_filmed) + 1, control);
        }
        survey.finish(Deadline::after(SURVEY_TIME))
    }

    /// At the first frame of the film.
    pub(super) fn playback(
        &self,
        is_still: bool,
        control: &JobControl,
    ) -> Result<OffscreenPlayback, Text> {
        let mut run = self.run.clone();
        if is_still {
            run.presentation
                .cues
                .retain(|cue| !matches!(cue.kind, CueKind::Fade(_)));
        }
        let presentation = run.presentation.clone();
        let mut offscreen = OffscreenPlayback::new(run, self.first_tick.unwrap_or(0), HISTORY_MIB)?;
        let (mut playback, ..) = offscreen.settings();
        playback.mode = Mode::Export;
        playback.last_tick = self.last_tick;
        playback.set_end(self.foresee_end(control), &presentation);
        let first_second = playback.timetable.first_second();
        if self.first_tick.is_none() {
            playback.seek_time(first_second);
        }
        offscreen.reach_goal(control);

        let (mut playback, mut annotations, mut camera, simulation) = offscreen.settings();
        playback.is_playing = !is_still;
        if self.first_tick.is_some() {
            camera.arrive(simulation.world());
        }
        if let Some((rig, selected)) = self.viewpoint {
            *camera = rig;
            annotations.selected = selected;
        }
        Ok(offscreen)
    }

    /// A sound of the scene that cannot be read is left out, with a warning.
    fn mix(
        &self,
        first_second: f64,
        warnings: &mut Vec<Text>,
        control: &JobControl,
    ) -> Result<Mix, Text> {
        let mut mix = Mix::default();
        let is_mp4 = Container::of(&self.path)? == Container::Mp4;
        match &self.audio {
            Some(_) if !is_mp4 => {
                let problem = text!(
                    "only an .mp4 or a page can have sound",
                    "nur eine .mp4 oder eine Seite kann Ton haben"
                );
                return Err(files::about(&self.path, problem));
            }
            Some(file) => mix.add(Arc::new(Clip::read(file, control)?), 0.0, 1.0),
            None if !is_mp4 => {}
            None => {
                for Sound {
                    file,
                    start,
                    volume,
                } in &self.run.presentation.sounds
                {
                    files::check_apart(&self.path, file)?;
                    match Clip::read(file, control) {
                        Ok(clip) => mix.add(Arc::new(clip), start - first_second, *volume),
                        Err(problem) => warnings.push(
                            text!("A sound is left out", "Ein Ton fehlt").join(": ", problem),
                        ),
                    }
                }
            }
        }
        Ok(mix)
    }

    /// Straight into its file, whatever its size.
    pub(super) fn film(&self, control: &JobControl) -> Result<Exported, Failure> {
        let is_still = Container::of(&self.path)? == Container::Still;
        self.subtitles
            .as_deref()
            .map_or(Ok(()), files::check_writable)?;
        let mut playback = self.playback(is_still && self.frames.is_none(), control)?;
        let first_second = playback.view().playback.time();
        let mut warnings = Vec::new();
        let mix = self.mix(first_second, &mut warnings, control)?;
        let sound_seconds = mix.end();
        if !mix.is_empty() {
            playback.settings().0.timetable.sound_end = first_second + sound_seconds;
        }
        let mut recorder = Recorder::start(&self.path, self.format.for_run(&playback.view()), mix)?;
        let Format {
            size, fps, framing, ..
        } = recorder.format;
        let mut composer = FrameComposer::new(size, framing, self.style);
        if let Some(warning) = self.bar_to_diorama(&mut playback) {
            composer.style.allows_diorama = false;
            warnings.push(warning);
        }
        for frame in 1.. {
            let last_second = playback.view().playback.timetable.last_second();
            let to_the_end = last_second.map(|last| frames_in(last - first_second, fps));
            let last_frame = self.frames.or(is_still.then_some(1)).or(to_the_end);
            let is_last = last_frame.is_some_and(|last| frame >= last) || control.is_cancelled();
            let goes_on = (is_still && !is_last)
                || recorder.push(composer.compose(&playback.view(), self.look));
            control.report(frame, last_frame.unwrap_or(0));
            if is_last || !goes_on {
                break;
            }
            playback.advance(1.0 / f64::from(fps), Deadline::Never);
        }
        let frames = recorder.count();
        if control.is_cancelled() && (is_still || !control.keeps_partial_result()) {
            recorder.discard();
            return Ok(Exported {
                path: self.path.clone(),
                frames: 0,
                size,
                warnings,
                outline: Outline::default(),
            });
        }
        let path = match control.is_cancelled() {
            true => recorder.finish_early()?,
            false => recorder.finish()?,
        };

        let seconds = frames as f64 / f64::from(fps);
        if let Some(subtitles) = &self.subtitles {
            let subtitles = match control.is_cancelled() {
                true => files::name_for_unfinished(subtitles),
                false => subtitles.clone(),
            };
            let film = first_second..first_second + seconds;
            files::save(
                &subtitles,
                subtitles::srt(&playback.view(), film, fps, self.style.language),
            )?;
        }
        warnings.extend(cut_sound(sound_seconds - seconds));
        Ok(Exported {
            path,
            frames,
            size,
            warnings,
            outline: Outline::of(&playback.view(), first_second..first_second + seconds),
        })
    }
}
