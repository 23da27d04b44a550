//! Makes an export's file: within its limit on size, and as a page where that is asked for.

use super::encoding::pipeline::Container;
use super::encoding::weighing::Weights;
use super::export::{Export, Exported};
use super::format::Format;
use super::page;
use super::size_limit::{SizeLimit, forms, out_of_reach, size_words};
use crate::files::{self, Failure};
use crate::jobs::{Deadline, JobControl};
use crate::text::text;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::picture::PictureSize;
use std::path::{Path, PathBuf};

/// An estimate looks at so many places of the film, and at so many frames in each.
const SAMPLES: u32 = 9;
const FRAMES_A_SAMPLE: usize = 4;
/// Those of a draft, in its folder.
const SUBTITLES: &str = "film.srt";

/// The form that a film is expected to take.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub format: Format,
    pub bytes: u64,
    pub fits: bool,
}

impl Export {
    /// `None` where the film's length cannot be known, as with outside bots.
    pub fn forecast(&self, control: &JobControl) -> Result<Option<Forecast>, Failure> {
        let mut forecast = None;
        for format in forms(Container::of(&self.path)?, self.format) {
            let Some(bytes) = self.estimate(format, control)? else {
                return Ok(None);
            };
            let fits = self.limit.is_none_or(|limit| bytes <= limit.bytes());
            forecast = Some(Forecast {
                format,
                bytes,
                fits,
            });
            if fits {
                break;
            }
        }
        Ok(forecast)
    }

    fn estimate(&self, mut format: Format, control: &JobControl) -> Result<Option<u64>, Failure> {
        let container = Container::of(&self.path)?;
        format.size.checked()?;
        if !self.run.log.start.spec.external_bots.0.is_empty() {
            return Ok(None);
        }
        let mut playback = self.playback(false, control)?;
        let first = playback.view().playback.time();
        let last = playback.view().playback.timetable.last_second();
        let asked = self
            .frames
            .map(|frames| frames as f64 / f64::from(self.format.fps));
        let Some(seconds) = asked.or(last.map(|last| last - first)) else {
            return Ok(None);
        };
        format = format.for_run(&playback.view());
        format.size = PictureSize::new(
            format.size.width.next_multiple_of(2),
            format.size.height.next_multiple_of(2),
        );
        let mut composer = FrameComposer::new(format.size, format.framing, self.style);
        composer.style.allows_diorama &= self.bar_to_diorama(&mut playback).is_none();
        let (mut renderer, mut weights) = (format.renderer(), Weights::default());
        for sample in 0..SAMPLES {
            let time = first + seconds * (f64::from(sample) + 0.5) / f64::from(SAMPLES);
            playback.settings().0.seek_time(time);
            playback.reach_goal(control);
            if control.is_cancelled() {
                return Ok(None);
            }
            let mut pictures = Vec::new();
            for _ in 0..FRAMES_A_SAMPLE {
                pictures.push(renderer.draw(&composer.compose(&playback.view(), self.look))?);
                playback.advance(1.0 / f64::from(format.fps), Deadline::Never);
            }
            weights
                .add(container, format, &pictures)
                .map_err(|error| Failure::writing(&std::env::temp_dir(), &error))?;
        }
        let has_sound = container.has_sound()
            && (self.audio.is_some() || !self.run.presentation.sounds.is_empty());
        Ok(Some(weights.of_film(container, format, seconds, has_sound)))
    }

    /// Reports frames done and frames in all; the latter is 0 while it is not known.
    ///
    /// After a cancel the file is thrown away, and after an early stop it is finished as far as it
    /// got.
    pub fn write(&self, control: &JobControl) -> Result<Exported, Failure> {
        let container = Container::of(&self.path)?;
        if self.limit.is_some() && !container.is_film() {
            let problem = text!(
                "only a film can be kept under a size",
                "nur ein Film lässt sich unter einer Größe halten"
            );
            return Err(files::about(&self.path, problem).into());
        }
        if self.limit.is_none() && container != Container::Page {
            return self.film(control);
        }
        [&self.path]
            .into_iter()
            .chain(&self.subtitles)
            .try_for_each(|path| files::check_writable(path))?;
        for sound in &self.run.presentation.sounds {
            files::check_apart(&self.path, &sound.file)?;
        }
        let folder =
            tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), &error))?;
        let mut exported = self.smallest_needed(container, folder.path(), control)?;
        if exported.frames == 0 {
            return Ok(exported);
        }
        exported.path = deliver(&exported.path, &self.path, control)?;
        if let Some(subtitles) = &self.subtitles {
            deliver(&folder.path().join(SUBTITLES), subtitles, control)?;
        }
        Ok(exported)
    }

    /// Films one form after the other into `folder`, from the one that is expected to fit.
    fn smallest_needed(
        &self,
        container: Container,
        folder: &Path,
        control: &JobControl,
    ) -> Result<Exported, Failure> {
        let Some(limit) = self.limit else {
            return Ok(self.draft(container, self.format, folder, control)?.0);
        };
        let forecast = self.forecast(control)?;
        if let (SizeLimit::Strict(size), Some(forecast)) = (limit, forecast)
            && forecast.bytes > 2 * limit.bytes()
        {
            return Err(out_of_reach(size, forecast.bytes).into());
        }
        let mut forms = forms(container, self.format).into_iter();
        let expected = forecast.and_then(|forecast| forms.find(|form| *form == forecast.format));
        let mut format = expected.or_else(|| forms.next()).unwrap_or(self.format);
        loop {
            let (mut exported, bytes) = self.draft(container, format, folder, control)?;
            if bytes <= limit.bytes() || control.is_cancelled() {
                return Ok(exported);
            }
            match (forms.next(), limit) {
                (Some(smaller), _) => format = smaller,
                (None, SizeLimit::Strict(size)) => return Err(out_of_reach(size, bytes).into()),
                (None, SizeLimit::Usual) => {
                    let advice =
                        text!("An MP4 would be far smaller.", "Ein MP4 wäre viel kleiner.");
                    let warning =
                        text!("The GIF takes", "Das GIF braucht").join(" ", size_words(bytes));
                    exported.warnings.push(warning.join(". ", advice));
                    return Ok(exported);
                }
            }
        }
    }

    /// With its bytes.
    fn draft(
        &self,
        container: Container,
        format: Format,
        folder: &Path,
        control: &JobControl,
    ) -> Result<(Exported, u64), Failure> {
        let scene = match container {
            Container::Page => Some(page::packed_scene(
                &self.run,
                &self.catalog,
                folder,
                control,
            )?),
            _ => None,
        };
        let export = Self {
            subtitles: self.subtitles.as_ref().map(|_| folder.join(SUBTITLES)),
            path: folder.join(if container == Container::Gif {
                "film.gif"
            } else {
                "film.mp4"
            }),
            format,
            frames: self
                .frames
                .map(|frames| (frames * u64::from(format.fps)).div_ceil(self.format.fps.into())),
            ..self.clone()
        };
        let mut exported = export.film(control)?;
        if exported.frames == 0 {
            return Ok((exported, 0));
        }
        if let Some(scene) = scene {
            let path = folder.join("film.html");
            page::write(&path, &exported, &scene, &self.run, self.style)?;
            exported.path = path;
        }
        let bytes = exported
            .path
            .metadata()
            .map_err(|error| Failure::writing(&self.path, &error))?
            .len();
        Ok((exported, bytes))
    }
}

/// Returns where it has gone: a film that was stopped early replaces no other.
fn deliver(draft: &Path, target: &Path, control: &JobControl) -> Result<PathBuf, Failure> {
    let target = match control.is_cancelled() {
        true => files::name_for_unfinished(target),
        false => target.into(),
    };
    files::save_with(&target, |file| {
        std::io::copy(&mut std::fs::File::open(draft)?, file).map(drop)
    })?;
    Ok(target)
}
