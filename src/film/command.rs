//! `gridarium record`

use super::director::{FilmLength, direct, narrator_of};
use super::encoding::pipeline::Container;
use super::export::Export;
use super::format::{Format, Quality};
use super::size_limit::SizeLimit;
use crate::document::cue::{CueKind, MAX_FILM_SECONDS, Trim};
use crate::document::formats::SaveFormat;
use crate::document::recue::{as_scene, fit_cues};
use crate::document::viewing::{Overlays, Speed, ViewKind};
use crate::files;
use crate::files::Failure;
use crate::jobs::JobControl;
use crate::sim::{DEFAULT_TICK_LIMIT, Value};
use crate::subcommand::output::{print, remark};
use crate::subcommand::progress::with_progress_bar;
use crate::subcommand::sources::{SourceOptions, Sources, default_last_tick, parse_setting};
use crate::text::{Language, Phrase, Text, text};
use crate::view::Style;
use crate::view::animation::Effects;
use crate::view::look::Looks;
use crate::view::offscreen::picture::{Framing, PictureSize};
use crate::view::theme::Theme;
use bytesize::ByteSize;
use std::path::{Path, PathBuf};

/// Beyond this a frame would take longer than anybody waits.
const FASTEST: f64 = 1e6;

/// Write a video or a still without a window
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridarium record ants --direct --seconds 30 -o ants.mp4 --max-size 10MB
  gridarium record kara --direct -o kara.html --save kara.toml
  gridarium record robots-tour -o tour.mp4 --size 1080p
  gridarium record kara --compare program=right-hand -o kara.gif --size 800x450
  gridarium record lesson.run --from 100 --ticks 400 -o part.mp4
  gridarium record lesson.toml -o lesson.mp4 --audio voice.mp3 --subtitles lesson.srt
  gridarium record ants --ticks 200 -o still.png
  gridarium record ants --seconds 2 -o 'frames/%04d.png'")]
pub(super) struct Arguments {
    /// `robots`, `kara`, `ants`, a preset's name, or a file
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// By extension: .mp4, .gif, .html or .png; a PNG name with %04d gives a sequence
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// WIDTHxHEIGHT, 720p, 1080p, 4k, square or upright [default: 720p; for a GIF, up to 800x450]
    #[arg(long, value_name = "WxH")]
    size: Option<PictureSize>,
    /// Frames a second [default: 30; for a GIF, up to 15]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
    /// Direct the film: title, close shots, captions and result, in 30 seconds or `--seconds`
    #[arg(long, conflicts_with_all = ["from", "speed"])]
    direct: bool,
    /// Also write the scene, with the cues that were filmed
    #[arg(long, value_name = "FILE.toml")]
    save: Option<PathBuf>,
    /// Make it coarser and smaller until it fits, such as 10MB [default for a GIF without a size: 10MB]
    #[arg(long, value_name = "SIZE")]
    max_size: Option<ByteSize>,
    /// Ticks a second [default: the scene's]
    #[arg(long, value_name = "T")]
    speed: Option<Speed>,
    /// Exactly S × fps frames [default: to the end of the run and two seconds more, or of the sound]
    #[arg(long, value_name = "S")]
    seconds: Option<f64>,
    /// The first tick
    #[arg(long, value_name = "N")]
    from: Option<u64>,
    /// The last tick; for a still, the one it shows
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// What is in the picture
    #[arg(long, value_enum, default_value_t)]
    frame: Framing,
    /// How the world is drawn, for the whole film [default: the scene's]
    #[arg(long, value_enum)]
    view: Option<ViewKind>,
    /// Sharpness against the size of the file
    #[arg(long, value_enum, default_value_t)]
    quality: Quality,
    /// Overlays in place of the scene's
    #[arg(long, value_delimiter = ',')]
    overlay: Vec<String>,
    /// Show a second run beside the first, with this parameter set otherwise
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    compare: Vec<(String, Value)>,
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Sparks, ripples, moving legs and the like
    #[arg(long, value_enum, default_value_t)]
    effects: Effects,
    /// The language of the words in the picture
    #[arg(long, value_enum, default_value_t)]
    language: Language,
    /// A sound file, as the MP4's sound in place of the scene's
    #[arg(long, value_name = "FILE")]
    audio: Option<PathBuf>,
    /// Also write the captions with their times
    #[arg(long, value_name = "FILE.srt")]
    subtitles: Option<PathBuf>,
}

impl Arguments {
    fn frames(&self, fps: u32) -> Result<Option<u64>, Text> {
        let Some(seconds) = self.seconds else {
            return Ok(None);
        };
        let frames = (seconds * f64::from(fps.max(1))).round();
        if frames >= 1.0 && seconds <= MAX_FILM_SECONDS {
            return Ok(Some(frames as u64));
        }
        Err(text!(
            "--seconds takes one frame's time to {MAX_FILM_SECONDS}, not {seconds}",
            "--seconds braucht ein Bild bis {MAX_FILM_SECONDS}, nicht {seconds}"
        ))
    }

    fn export(&self, sources: &Sources, looks: &Looks) -> Result<Export, Text> {
        let container = Container::of(&self.output)?;
        let is_still = container == Container::Still;
        let usual = container.usual_format();
        let fps = self.fps.unwrap_or(usual.fps);
        let is_usual_gif = container == Container::Gif && self.size.is_none() && self.fps.is_none();
        let mut scene = sources.scene(&self.source, &self.options)?;
        for (key, value) in &self.compare {
            let param = scene.spec.params.find(key)?;
            scene
                .presentation
                .compare
                .insert(param.key.into(), param.accept(value)?);
        }
        if let Some(path) = self
            .subtitles
            .as_ref()
            .filter(|path| files::extension(path) != "srt")
        {
            return Err(files::about(
                path,
                text!("end the name in .srt", "der Name muss auf .srt enden"),
            ));
        }
        if self.ticks.is_some() {
            scene
                .presentation
                .cues
                .retain(|cue| cue.kind != CueKind::Trim(Trim::Out));
        }
        let mut run = scene
            .build()
            .map_err(|problem| files::about(&self.source, problem))?;
        fit_cues(&mut run, &JobControl::default());
        let last_tick = self.ticks.or(run
            .presentation
            .view
            .film_ticks
            .filter(|_| self.seconds.is_none() && run.log.end.beat == 0));
        let mut last_tick = last_tick.unwrap_or(default_last_tick(&run.log));
        if self.direct {
            let length = self
                .seconds
                .map_or(Ok(FilmLength::default()), FilmLength::try_from)?;
            let narrator = narrator_of(&run, &sources.catalog)?;
            run.presentation = direct(&run, narrator, length, self.ticks, &JobControl::default())?;
            last_tick = run
                .presentation
                .view
                .film_ticks
                .unwrap_or(DEFAULT_TICK_LIMIT);
        }
        let first_tick = self
            .from
            .or(self.ticks.filter(|_| is_still && self.seconds.is_none()));
        if let Some(first_tick) = first_tick.filter(|first| *first > last_tick) {
            return Err(text!(
                "--from {first_tick} lies after the last tick, {last_tick}",
                "--from {first_tick} liegt nach dem letzten Takt, {last_tick}"
            ));
        }
        if self.speed.is_some_and(|speed| speed.get() > FASTEST) {
            return Err(text!(
                "--speed takes 0.01 to {FASTEST} for a recording",
                "--speed braucht für eine Aufnahme 0.01 bis {FASTEST}"
            ));
        }
        let mut export = Export {
            format: Format {
                size: self.size.unwrap_or(usual.size),
                fps,
                quality: self.quality,
                framing: self.frame,
                ..usual
            },
            style: Style {
                theme: self.theme,
                language: self.language,
                effects: self.effects,
                allows_diorama: true,
            },
            first_tick,
            frames: self.frames(fps)?,
            limit: self
                .max_size
                .map(SizeLimit::Strict)
                .or(is_usual_gif.then_some(SizeLimit::Usual)),
            catalog: sources.catalog.clone(),
            audio: self.audio.clone(),
            subtitles: self.subtitles.clone(),
            ..Export::new(run, looks, self.output.clone(), last_tick)
        };
        let overlays =
            (!self.overlay.is_empty()).then(|| Overlays(self.overlay.iter().cloned().collect()));
        export.start_with(self.speed, overlays);
        if let Some(kind) = self.view {
            export.set_view(kind);
        }
        Ok(export)
    }
}

fn save_scene(export: &Export, path: &Path) -> Result<(), Failure> {
    if files::extension(path) != "toml" {
        return Err(files::about(
            path,
            text!("end the name in .toml", "der Name muss auf .toml enden"),
        )
        .into());
    }
    SaveFormat::Scene
        .write(
            &as_scene(&export.run)?,
            path,
            &export.catalog,
            &JobControl::default(),
        )
        .map(drop)
}

pub(super) fn record(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    let export = arguments.export(sources, &sources.looks)?;
    let asked = export.format.size;
    if let Some(path) = &arguments.save {
        save_scene(&export, path)?;
    }
    let is_limited = export.limit.is_some();
    let (exported, is_cancelled) =
        with_progress_bar("frame", move |control| export.write(control))?;
    for warning in &exported.warnings {
        remark(format_args!("warning: {warning}"));
    }
    if exported.size != asked && !is_limited && arguments.frame != Framing::Worksheet {
        remark(format_args!(
            "note: H.264 needs even sides, so the video is {}",
            exported.size
        ));
    }
    let frames = Text::count(
        exported.frames,
        Phrase("frame", "Bild"),
        Phrase("frames", "Bilder"),
    );
    let stopped = if is_cancelled { ", stopped early" } else { "" };
    print(format_args!(
        "{}: {frames} of {}{stopped}\n",
        exported.path.display(),
        exported.size
    ))
}
