//! A looping GIF. Each frame holds only what has changed, so nothing flickers when later colours
//! need a palette of their own.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::gif_palette::{COLORS, Palette, Rgb, distance, rgb};
use super::sink::Sink;
use crate::files::PendingFile;
use crate::film::format::Format;
use crate::view::offscreen::picture::Picture;

const TRANSPARENT: u8 = COLORS as u8;
/// A palette is too poor for the changed pixels when the mean square of their errors is this much
/// above what it had on its own picture, or when so many more of them are plainly off.
const WORSE_MEAN: f64 = 12.0;
const MORE_MISFITS: u64 = 24;
const PLAINLY_OFF: u32 = 24 * 24;

/// By how much a colour may be off where that saves bytes.
const TOLERANCE_A_THRIFT: u32 = 3;

/// How well a palette serves some pixels.
#[derive(Clone, Copy, Default)]
struct Fit {
    mean: f64,
    misfits: u64,
}

struct Started {
    encoder: gif::Encoder<PendingFile>,
    palette: Palette,
    /// Whether that is still the one at the head of the file.
    is_global: bool,
    own_fit: Fit,
}

pub(super) struct GifSink {
    target: PathBuf,
    format: Format,
    started: Option<Started>,
    previous: Option<Arc<Picture>>,
    /// The colours on screen.
    shown: Vec<Rgb>,
    frames: u64,
}

/// The pixels that differ from the picture before, each with its place.
fn changes<'a>(
    picture: &'a Picture,
    previous: Option<&'a Picture>,
) -> impl Iterator<Item = (usize, Rgb)> {
    let pixels = picture.pixels.iter().enumerate();
    let changed = pixels
        .filter(move |(at, pixel)| previous.is_none_or(|previous| previous.pixels[*at] != **pixel));
    changed.map(|(at, pixel)| (at, rgb(*pixel)))
}

fn fit(palette: &mut Palette, changes: &[(usize, Rgb)]) -> Fit {
    let mut fit = Fit::default();
    for (_, color) in changes {
        let entry = palette.entry(*color);
        let error = distance(*color, palette.colors[usize::from(entry)]);
        fit.mean += f64::from(error) / changes.len() as f64;
        fit.misfits += u64::from(error > PLAINLY_OFF);
    }
    fit
}

impl Started {
    fn new(
        target: &Path,
        picture: &Picture,
        format: Format,
        changes: &[(usize, Rgb)],
    ) -> io::Result<Self> {
        let mut palette = Palette::of(picture, format.quality);
        let [width, height] = [picture.size.width, picture.size.height].map(|side| side as u16);
        let encoder = gif::Encoder::new(PendingFile::of(target)?, width, height, &palette.table());
        let mut encoder = encoder.map_err(io::Error::other)?;
        encoder
            .set_repeat(gif::Repeat::Infinite)
            .map_err(io::Error::other)?;
        Ok(Self {
            encoder,
            own_fit: fit(&mut palette, changes),
            palette,
            is_global: true,
        })
    }

    fn renew_palette_if_poor(
        &mut self,
        picture: &Picture,
        format: Format,
        changes: &[(usize, Rgb)],
    ) {
        let present = fit(&mut self.palette, changes);
        let is_worse = present.mean > 1.3 * self.own_fit.mean + WORSE_MEAN && changes.len() > 200;
        if is_worse || present.misfits > 2 * self.own_fit.misfits + MORE_MISFITS {
            self.palette = Palette::of(picture, format.quality);
            self.is_global = false;
            self.own_fit = fit(&mut self.palette, changes);
        }
    }
}

impl GifSink {
    pub fn new(target: &Path, format: Format) -> Self {
        let shown = vec![[0; 3]; format.size.width as usize * format.size.height as usize];
        Self {
            target: target.into(),
            format,
            started: None,
            previous: None,
            shown,
            frames: 0,
        }
    }

    /// Delays are whole hundredths of a second; rounding the running time keeps the total right.
    fn next_delay(&mut self) -> u16 {
        let fps = u64::from(self.format.fps);
        let hundredths = |frames: u64| (frames * 100 + fps / 2) / fps;
        self.frames += 1;
        (hundredths(self.frames) - hundredths(self.frames - 1)) as u16
    }
}

impl Sink for GifSink {
    fn write(&mut self, picture: &Arc<Picture>) -> io::Result<()> {
        let delay = self.next_delay();
        let previous = self.previous.replace(picture.clone());
        let changes: Vec<_> = changes(picture, previous.as_deref()).collect();
        let started = match &mut self.started {
            Some(started) => started,
            unstarted => {
                unstarted.insert(Started::new(&self.target, picture, self.format, &changes)?)
            }
        };
        started.renew_palette_if_poor(picture, self.format, &changes);

        let mut entries = vec![TRANSPARENT; self.shown.len()];
        let tolerance = (TOLERANCE_A_THRIFT * u32::from(self.format.thrift)).pow(2);
        for (at, color) in changes {
            let mut entry = started.palette.entry(color);
            let error_of = |entry: u8| distance(color, started.palette.colors[usize::from(entry)]);
            let error_as_shown = distance(color, self.shown[at]);
            if previous.is_some() && error_as_shown <= error_of(entry).max(tolerance) {
                continue;
            }
            // Runs of one entry pack best.
            let left = entries[at.saturating_sub(1)];
            if left != TRANSPARENT && error_of(left) < tolerance {
                entry = left;
            }
            self.shown[at] = started.palette.colors[usize::from(entry)];
            entries[at] = entry;
        }
        let width = picture.size.width as usize;
        let has_changed = |row: &[u8]| row.iter().any(|entry| *entry != TRANSPARENT);
        let top = entries.chunks(width).position(has_changed).unwrap_or(0);
        let bottom = entries.chunks(width).rposition(has_changed).unwrap_or(0) + 1;
        let rows = &entries[top * width..bottom * width];
        let frame = gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: (!started.is_global && has_changed(rows)).then(|| started.palette.table()),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: rows.into(),
            ..gif::Frame::default()
        };
        started
            .encoder
            .write_frame(&frame)
            .map_err(io::Error::other)
    }

    fn finish(self: Box<Self>, target: &Path) -> io::Result<()> {
        self.started.map_or(Ok(()), |started| {
            started
                .encoder
                .into_inner()
                .map_err(io::Error::other)?
                .commit_as(target)
        })
    }
}
