//! Compares a picture with its small reference image in `tests/pictures/`.
//!
//! `GRIDARIUM_UPDATE_PICTURES=1` writes the references anew. Look at them before you commit them.

use crate::view::offscreen::picture::write_png;
use crate::view::offscreen::picture::{Picture, PictureSize};
use egui::Color32;
use std::fs::File;
use std::io::BufReader;
use std::path::Path;

/// Of 255. Rounding and another processor's smoothing stay below it.
const LEAST_DIFFERENCE: u8 = 24;
/// In the halved picture: fewer than one word has.
const MAX_DIFFERENT_PIXELS: usize = 30;

/// Half as wide and high, and in fewer colours, so that its file stays small.
fn reduced(picture: &Picture) -> Picture {
    let width = picture.size.width as usize;
    let mean = |block: [Color32; 4]| {
        let channel = |index: usize| {
            let sum: u32 = block.iter().map(|pixel| u32::from(pixel[index])).sum();
            (sum / 4) as u8 | 0b111
        };
        Color32::from_rgb(channel(0), channel(1), channel(2))
    };
    let pixels = picture.pixels.chunks_exact(2 * width).flat_map(|rows| {
        (0..width / 2).map(move |x| mean([0, 1, width, width + 1].map(|at| rows[2 * x + at])))
    });
    Picture {
        size: PictureSize::new(picture.size.width / 2, picture.size.height / 2),
        pixels: pixels.collect(),
    }
}

fn read(file: &Path) -> Option<Vec<u8>> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(file).ok()?))
        .read_info()
        .ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    reader.next_frame(&mut bytes).ok().map(|_| bytes)
}

fn write(picture: &Picture, file: &Path) {
    write_png(picture.size, &picture.pixels, File::create(file).unwrap()).unwrap();
}

/// `None` if it is like its reference.
pub(super) fn difference(name: &str, picture: &Picture) -> Option<String> {
    let picture = reduced(picture);
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    if std::env::var_os("GRIDARIUM_UPDATE_PICTURES").is_some() {
        write(&picture, &file);
    }
    let reference = read(&file).filter(|bytes| bytes.len() == 3 * picture.pixels.len());
    let differs = |(wanted, got): &(&[u8], &Color32)| {
        (0..3).any(|index| wanted[index].abs_diff(got[index]) >= LEAST_DIFFERENCE)
    };
    let count = reference.map_or(picture.pixels.len(), |bytes| {
        bytes.chunks(3).zip(&picture.pixels).filter(differs).count()
    });
    (count > MAX_DIFFERENT_PIXELS).then(|| {
        let seen = std::env::temp_dir().join(format!("gridarium-{name}.png"));
        write(&picture, &seen);
        format!("{name}: {count} pixels differ; see {}", seen.display())
    })
}
