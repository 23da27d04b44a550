//! A looping GIF with one palette, so that nothing flickers. Each frame holds only what has
//! changed.

use super::pipeline::Sink;
use super::{Format, Picture, Quality};
use crate::files::PendingFile;
use egui::Color32;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const TRANSPARENT: u8 = 255;
/// The commonest colours of the first picture are kept exactly.
const EXACT_COLORS: usize = 32;
/// Levels of a coarse cube, for colours that come up only later.
const CUBE: [u8; 4] = [24, 100, 176, 250];

struct Palette {
    colors: Vec<[u8; 3]>,
    /// For each 24-bit colour its entry plus one, once it has been looked for.
    entries: Vec<u8>,
}

impl Palette {
    fn of(picture: &Picture, quality: Quality) -> Self {
        let mut counts = BTreeMap::<[u8; 4], usize>::new();
        for run in picture.pixels.chunk_by(|a, b| a == b) {
            *counts.entry(run[0].to_array()).or_default() += run.len();
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let mut colors: Vec<[u8; 3]> = counts
            .iter()
            .take(EXACT_COLORS)
            .map(|([r, g, b, _], _)| [*r, *g, *b])
            .collect();
        colors.extend(
            (0..64)
                .map(|corner| [corner / 16, corner / 4 % 4, corner % 4].map(|level| CUBE[level])),
        );
        // Each colour counts once, so that small sprites get their share beside wide plains.
        let shades: Vec<u8> = counts
            .iter()
            .flat_map(|(color, _)| *color)
            .cycle()
            .take(4 * counts.len().max(50_000))
            .collect();
        let learnt = match quality {
            Quality::Small => 64,
            Quality::Standard => 128,
            Quality::Best => usize::from(TRANSPARENT) - colors.len(),
        };
        colors.extend(
            color_quant::NeuQuant::new(1, learnt, &shades)
                .color_map_rgb()
                .as_chunks::<3>()
                .0,
        );
        Self {
            colors,
            entries: vec![0; 1 << 24],
        }
    }

    fn entry(&mut self, pixel: Color32) -> u8 {
        let known = &mut self.entries
            [usize::from(pixel.r()) << 16 | usize::from(pixel.g()) << 8 | usize::from(pixel.b())];
        if *known == 0 {
            let distance = |color: &[u8; 3]| {
                (0..3)
                    .map(|channel| u32::from(color[channel].abs_diff(pixel[channel])).pow(2))
                    .sum::<u32>()
            };
            *known = self
                .colors
                .iter()
                .zip(1..=u8::MAX)
                .min_by_key(|(color, _)| distance(color))
                .map_or(1, |(_, entry)| entry);
        }
        *known - 1
    }
}

pub(super) struct GifSink {
    target: PathBuf,
    format: Format,
    started: Option<(gif::Encoder<PendingFile>, Palette)>,
    /// The entries on screen.
    shown: Vec<u8>,
    frames: u64,
}

impl GifSink {
    pub fn new(target: &Path, format: Format) -> Self {
        let shown = vec![TRANSPARENT; format.size.width as usize * format.size.height as usize];
        Self {
            target: target.into(),
            format,
            started: None,
            shown,
            frames: 0,
        }
    }
}

impl Sink for GifSink {
    fn write(&mut self, picture: &Arc<Picture>) -> io::Result<()> {
        let width = picture.size.width as usize;
        let height = picture.size.height as usize;
        let (encoder, palette) = match &mut self.started {
            Some(started) => started,
            unstarted => {
                let palette = Palette::of(picture, self.format.quality);
                let mut table = palette.colors.concat();
                table.resize(3 * 256, 0);
                let mut encoder = gif::Encoder::new(
                    PendingFile::of(&self.target)?,
                    width as u16,
                    height as u16,
                    &table,
                )
                .map_err(io::Error::other)?;
                encoder
                    .set_repeat(gif::Repeat::Infinite)
                    .map_err(io::Error::other)?;
                unstarted.insert((encoder, palette))
            }
        };
        let change = |(pixel, shown): (&Color32, &mut u8)| {
            let entry = palette.entry(*pixel);
            if std::mem::replace(shown, entry) == entry {
                TRANSPARENT
            } else {
                entry
            }
        };
        let changes: Vec<u8> = picture
            .pixels
            .iter()
            .zip(&mut self.shown)
            .map(change)
            .collect();
        let has_changed = |row: &[u8]| row.iter().any(|entry| *entry != TRANSPARENT);
        let top = changes.chunks(width).position(has_changed).unwrap_or(0);
        let bottom = changes.chunks(width).rposition(has_changed).unwrap_or(0) + 1;
        // Delays are whole hundredths of a second; rounding the running time keeps the total right.
        let hundredths = |frames: u64| {
            (frames * 100 + u64::from(self.format.fps) / 2) / u64::from(self.format.fps)
        };
        self.frames += 1;
        let frame = gif::Frame {
            delay: (hundredths(self.frames) - hundredths(self.frames - 1)) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            top: top as u16,
            width: width as u16,
            height: (bottom - top) as u16,
            buffer: changes[top * width..bottom * width].into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        self.started.map_or(Ok(()), |(encoder, _)| {
            encoder.into_inner().map_err(io::Error::other)?.commit()
        })
    }
}
