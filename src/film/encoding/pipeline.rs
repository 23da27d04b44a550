//! The threads between a frame and its file. The queues are short, so memory does not grow with the
//! length.
//!
//! They wait on those queues for as long as a live take lasts, so they are not taken from a pool.

use super::gif_sink::GifSink;
use super::mp4_sink::Mp4Sink;
use super::png_sink::PngSink;
use super::sink::Sink;
use super::{mp4_sink, png_sink};
use crate::files;
use crate::files::Failure;
use crate::film::format::{FRAME_RATES, Format};
use crate::film::sound::Mix;
use crate::jobs::{Crashed, Deadline, Job, JobControl};
use crate::text::{Text, text};
use crate::view::offscreen::frame::Frame;
use crate::view::offscreen::picture::{Picture, PictureSize};
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, TrySendError, sync_channel};

const QUEUE: usize = 2;
/// Browsers slow a GIF down whose delays are under two hundredths of a second.
const MAX_GIF_FPS: u32 = 50;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Container {
    #[default]
    Mp4,
    Gif,
    /// A web page with an MP4 inside.
    Page,
    Still,
    /// PNG files, numbered where the name has `%04d` or the like.
    Sequence,
}

impl Container {
    pub fn of(path: &Path) -> Result<Self, Text> {
        match files::extension(path).as_str() {
            "mp4" => Ok(Self::Mp4),
            "gif" => Ok(Self::Gif),
            "html" => Ok(Self::Page),
            "png" if png_sink::numbered(path, 0).is_some() => Ok(Self::Sequence),
            "png" => Ok(Self::Still),
            _ => Err(files::about(
                path,
                text!(
                    "end the name in .mp4, .gif, .html or .png",
                    "der Name muss auf .mp4, .gif, .html oder .png enden"
                ),
            )),
        }
    }

    /// Unless the user says otherwise.
    pub fn usual_format(self) -> Format {
        match self {
            Self::Gif => Format {
                size: PictureSize::new(800, 450),
                fps: 15,
                ..Format::default()
            },
            _ => Format::default(),
        }
    }

    pub fn has_sound(self) -> bool {
        matches!(self, Self::Mp4 | Self::Page)
    }

    /// Whether it is one file that moves, and so has a size to estimate.
    pub fn is_film(self) -> bool {
        matches!(self, Self::Mp4 | Self::Gif | Self::Page)
    }

    pub(super) fn sink(self, path: &Path, format: Format, mix: Mix) -> io::Result<Box<dyn Sink>> {
        Ok(match self {
            Self::Mp4 | Self::Page => Box::new(Mp4Sink::new(path, format, mix)?),
            Self::Gif => Box::new(GifSink::new(path, format)),
            Self::Still | Self::Sequence => Box::new(PngSink::new(path)),
        })
    }

    /// The first file that a recording to `path` writes.
    pub fn first_file(path: &Path) -> PathBuf {
        png_sink::numbered(path, 0)
            .filter(|_| Self::of(path) == Ok(Self::Sequence))
            .unwrap_or_else(|| path.into())
    }
}

/// What goes down the queues. The picture before it stays for `repeats` frames more.
struct Parcel<P> {
    repeats: u64,
    contents: Contents<P>,
}

enum Contents<P> {
    Picture(P),
    /// The last of a take, whose sound was not known beforehand.
    Sound(Mix),
}

pub(crate) struct Recorder {
    /// The size may differ from the one asked for.
    pub format: Format,
    pub path: PathBuf,
    frames: Option<SyncSender<Parcel<Frame>>>,
    /// A frame that found the queue full.
    waiting: Option<Parcel<Frame>>,
    /// The frames for which the latest picture stays, until another is handed in.
    repeats: u64,
    encoder: Job<Result<PathBuf, Failure>>,
    count: u64,
}

impl Recorder {
    /// Only an MP4 takes the mix.
    pub fn start(path: &Path, mut format: Format, mix: Mix) -> Result<Self, Failure> {
        format.size.checked()?;
        let container = Container::of(path)?;
        let most_fps = if container == Container::Gif {
            MAX_GIF_FPS
        } else {
            *FRAME_RATES.end()
        };
        if !(1..=most_fps).contains(&format.fps) {
            let fps = format.fps;
            return Err(text!(
                "this format takes 1 to {most_fps} frames a second, not {fps}",
                "dieses Format kann 1 bis {most_fps} Bilder pro Sekunde, nicht {fps}"
            )
            .into());
        }
        if container == Container::Mp4 {
            // 4:2:0 video has no odd sizes.
            format.size = PictureSize::new(
                format.size.width.next_multiple_of(2),
                format.size.height.next_multiple_of(2),
            );
        }
        // Trying the place now spares the user a recording that cannot be kept.
        files::PendingFile::of(&Container::first_file(path))
            .map_err(|error| Failure::writing(path, &error))?;
        let (frames, frame_queue) = sync_channel::<Parcel<Frame>>(QUEUE);
        let (pictures, picture_queue) = sync_channel(QUEUE);
        std::thread::spawn(move || {
            let mut renderer = format.renderer();
            for Parcel { repeats, contents } in frame_queue {
                let contents = match contents {
                    Contents::Picture(frame) => Contents::Picture(renderer.draw(&frame)),
                    Contents::Sound(mix) => Contents::Sound(mix),
                };
                if pictures.send(Parcel { repeats, contents }).is_err() {
                    break;
                }
            }
        });
        let target = path.to_owned();
        let encoder = Job::start_blocking(move |control| {
            encode(&target, container, format, mix, picture_queue, control).map_err(|error| {
                let failure = Failure::writing(&target, &error);
                let partial = mp4_sink::partial_path(&target);
                if container != Container::Mp4 || !partial.exists() {
                    return failure;
                }
                let kept = text!(
                    "What was recorded so far is in {}.",
                    "Das bisher Aufgenommene liegt in {}.",
                    partial.display()
                );
                Failure::Surroundings(failure.words().join(" ", kept))
            })
        });
        Ok(Self {
            format,
            path: path.into(),
            frames: Some(frames),
            waiting: None,
            repeats: 0,
            encoder,
            count: 0,
        })
    }

    /// The frames handed in so far.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Waits for room in the queue. False if the encoder has stopped; [`Recorder::finish`] then
    /// says why.
    pub fn push(&mut self, frame: Frame) -> bool {
        self.count += 1;
        self.send(Contents::Picture(frame))
    }

    fn send(&mut self, contents: Contents<Frame>) -> bool {
        let parcel = self.parcel(contents);
        let mut parcels = self.waiting.take().into_iter().chain([parcel]);
        self.frames
            .as_ref()
            .is_some_and(|frames| parcels.all(|parcel| frames.send(parcel).is_ok()))
    }

    fn parcel(&mut self, contents: Contents<Frame>) -> Parcel<Frame> {
        Parcel {
            repeats: std::mem::take(&mut self.repeats),
            contents,
        }
    }

    /// Lets the latest picture stay for a frame more, where there is no time to make another.
    pub fn repeat(&mut self) {
        self.count += 1;
        self.repeats += 1;
    }

    /// For an MP4 that was started without sound. No frame may follow.
    pub fn add_sound(&mut self, mix: Mix) {
        self.send(Contents::Sound(mix));
    }

    /// Hands in a frame without waiting. Call it only when [`Recorder::is_ready`].
    pub fn offer(&mut self, frame: Frame) {
        self.count += 1;
        self.waiting = Some(self.parcel(Contents::Picture(frame)));
        self.is_ready();
    }

    pub fn is_ready(&mut self) -> bool {
        if let (Some(frame), Some(frames)) = (self.waiting.take(), &self.frames) {
            match frames.try_send(frame) {
                Ok(()) => {}
                Err(TrySendError::Full(frame)) => self.waiting = Some(frame),
                Err(TrySendError::Disconnected(_)) => self.frames = None,
            }
        }
        self.waiting.is_none() && self.frames.is_some()
    }

    pub fn has_failed(&self) -> bool {
        self.frames.is_none()
    }

    /// Waits until the file is complete, and returns it.
    pub fn finish(mut self) -> Result<PathBuf, Failure> {
        if let (Some(frame), Some(frames)) = (self.waiting.take(), self.frames.take()) {
            frames.send(frame).ok();
        }
        let result = self.encoder.wait(Deadline::Never).unwrap_or(Err(Crashed));
        result.unwrap_or_else(|crashed| Err(Failure::Surroundings(crashed.into())))
    }

    /// Likewise, but a file that is there stays, and this one gets another name.
    pub fn finish_early(self) -> Result<PathBuf, Failure> {
        self.encoder.control.stop_early();
        self.finish()
    }

    /// Stops, and leaves the target as it was.
    pub fn discard(self) {
        self.encoder.control.cancel();
        self.finish().ok();
    }
}

fn encode(
    path: &Path,
    container: Container,
    format: Format,
    mix: Mix,
    pictures: Receiver<Parcel<Result<Arc<Picture>, Text>>>,
    control: &JobControl,
) -> io::Result<PathBuf> {
    let mut sink = container.sink(path, format, mix)?;
    let mut latest = None;
    for Parcel { repeats, contents } in pictures {
        for picture in (0..repeats).filter_map(|_| latest.as_ref()) {
            sink.write(picture)?;
        }
        match contents {
            Contents::Picture(picture) => {
                let picture = picture.map_err(|problem| io::Error::other(problem.en))?;
                sink.write(latest.insert(picture))?;
            }
            Contents::Sound(mix) => sink.add_late_sound(mix),
        }
    }
    if latest.is_none() || (control.is_cancelled() && !control.keeps_partial_result()) {
        sink.discard();
        return Ok(path.into());
    }
    let target = match control.is_cancelled() {
        true => files::name_for_unfinished(path),
        false => path.into(),
    };
    sink.finish(&target).map(|()| target)
}
