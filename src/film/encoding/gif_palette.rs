//! The 255 colours of a GIF's frame, and the nearest of them to any other.

use std::collections::BTreeMap;

use egui::Color32;

use crate::film::format::Quality;
use crate::view::offscreen::picture::Picture;

/// The last entry of a table is left for pixels that stay as they are.
pub(super) const COLORS: usize = 255;
/// The commonest colours of the picture are kept exactly.
const EXACT_COLORS: usize = 32;
/// So are this many of those that come out worst.
const MENDED_COLORS: usize = 31;

pub(super) type Rgb = [u8; 3];

pub(super) fn rgb(pixel: Color32) -> Rgb {
    [pixel.r(), pixel.g(), pixel.b()]
}

/// The square of it.
pub(super) fn distance(a: Rgb, b: Rgb) -> u32 {
    a.into_iter()
        .zip(b)
        .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
        .sum()
}

pub(super) struct Palette {
    pub colors: Vec<Rgb>,
    /// For each 24-bit colour its entry plus one, once it has been looked for.
    entries: Vec<u8>,
}

impl Palette {
    pub fn of(picture: &Picture, quality: Quality) -> Self {
        let mut counts = BTreeMap::<Rgb, u64>::new();
        for run in picture.pixels.chunk_by(|a, b| a == b) {
            *counts.entry(rgb(run[0])).or_default() += run.len() as u64;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let mut colors: Vec<Rgb> = counts
            .iter()
            .take(EXACT_COLORS)
            .map(|(color, _)| *color)
            .collect();

        // Each colour counts once, so that small sprites get their share beside wide plains.
        let shades = counts
            .iter()
            .flat_map(|([r, g, b], _)| [*r, *g, *b, u8::MAX]);
        let shades: Vec<u8> = shades.cycle().take(4 * counts.len().max(30_000)).collect();
        let learnt = match quality {
            Quality::Small => 64,
            Quality::Standard => 128,
            Quality::Best => COLORS - EXACT_COLORS - MENDED_COLORS,
        };
        let sampling = (counts.len() / 30_000).clamp(1, 30) as i32;
        colors.extend(
            color_quant::NeuQuant::new(sampling, learnt, &shades)
                .color_map_rgb()
                .as_chunks::<3>()
                .0,
        );
        mend(&mut colors, &counts);
        Self {
            colors,
            entries: vec![0; 1 << 24],
        }
    }

    pub fn entry(&mut self, [r, g, b]: Rgb) -> u8 {
        let known = &mut self.entries[usize::from(r) << 16 | usize::from(g) << 8 | usize::from(b)];
        if *known == 0 {
            let entries = self.colors.iter().zip(1..=u8::MAX);
            *known = entries
                .min_by_key(|(color, _)| distance(**color, [r, g, b]))
                .map_or(1, |(_, entry)| entry);
        }
        *known - 1
    }

    /// As a file has it.
    pub fn table(&self) -> Vec<u8> {
        let mut table = self.colors.concat();
        table.resize(3 * (COLORS + 1), 0);
        table
    }
}

fn mend(colors: &mut Vec<Rgb>, counts: &[(Rgb, u64)]) {
    let error = |color: Rgb| {
        colors
            .iter()
            .map(|other| distance(color, *other))
            .fold(u32::MAX, u32::min)
    };
    let mut errors: Vec<_> = counts
        .iter()
        .map(|(color, count)| (*color, *count, error(*color)))
        .collect();
    for _ in 0..MENDED_COLORS {
        let worst = errors
            .iter()
            .max_by_key(|(_, count, error)| count * u64::from(*error));
        let Some(&(added, _, 1..)) = worst else {
            return;
        };
        colors.push(added);
        for (color, _, error) in &mut errors {
            *error = distance(*color, added).min(*error);
        }
    }
}
