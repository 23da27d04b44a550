//! The ever smaller forms that a film may take to stay under a size.

use super::encoding::pipeline::Container;
use super::format::Format;
use crate::text::{Text, text};
use crate::view::offscreen::picture::PictureSize;
use bytesize::ByteSize;

/// What sites for source code show in a README.
pub(crate) const USUAL_GIF_LIMIT: ByteSize = ByteSize::mb(10);
/// In a smaller picture a caption cannot be read.
const LEGIBLE_SIDE: u32 = 270;
const FLUENT_FPS: u32 = 10;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SizeLimit {
    /// A film that cannot meet it is refused.
    Strict(ByteSize),
    /// That of a GIF for which the user has named no size. It is met as nearly as can be.
    Usual,
}

impl SizeLimit {
    pub(super) fn bytes(self) -> u64 {
        match self {
            Self::Strict(size) => size.as_u64(),
            Self::Usual => USUAL_GIF_LIMIT.as_u64(),
        }
    }
}

/// The thrift, the share of the sides, and the share of the frame rate.
type Saving = (u8, f32, f32);

const VIDEO_SAVINGS: [Saving; 10] = [
    (0, 1.0, 1.0),
    (3, 1.0, 1.0),
    (6, 1.0, 1.0),
    (6, 0.75, 1.0),
    (9, 0.75, 1.0),
    (11, 0.75, 1.0),
    (10, 0.625, 1.0),
    (10, 0.5, 1.0),
    (12, 0.5, 0.67),
    (13, 0.25, 0.5),
];
const GIF_SAVINGS: [Saving; 7] = [
    (0, 1.0, 1.0),
    (3, 1.0, 1.0),
    (5, 1.0, 0.8),
    (6, 0.8, 0.8),
    (7, 0.8, 0.67),
    (7, 0.6, 0.67),
    (9, 0.25, 0.33),
];

/// The format itself comes first, and the smallest that is still legible last.
pub(super) fn forms(container: Container, format: Format) -> Vec<Format> {
    let savings: &[Saving] = if container == Container::Gif {
        &GIF_SAVINGS
    } else {
        &VIDEO_SAVINGS
    };
    let PictureSize { width, height } = format.size;
    let least_share = (LEGIBLE_SIDE as f32 / width.min(height) as f32).min(1.0);
    let form = |&(thrift, share, fps_share): &Saving| {
        let [width, height] = [width, height].map(|side| match share.max(least_share) {
            1.0 => side,
            share => 2 * (side as f32 * share / 2.0).round() as u32,
        });
        let fps = ((format.fps as f32 * fps_share).round() as u32).max(FLUENT_FPS.min(format.fps));
        Format {
            size: PictureSize::new(width, height),
            fps,
            thrift,
            ..format
        }
    };
    savings.iter().map(form).collect()
}

/// In decimal units, to two or three digits.
pub(crate) fn size_words(bytes: u64) -> Text {
    match bytes as f64 / 1e6 {
        ..0.1 => Text::same(format!("{}\u{a0}kB", bytes.div_ceil(1000))),
        megabytes @ ..20.0 => Text::number(format!("{megabytes:.1}\u{a0}MB")),
        megabytes => Text::same(format!("{megabytes:.0}\u{a0}MB")),
    }
}

pub(super) fn out_of_reach(limit: ByteSize, smallest: u64) -> Text {
    text!(
        "The film cannot be made legible in",
        "Lesbar passt der Film nicht in"
    )
    .join(" ", size_words(limit.as_u64()))
    .join(". ", text!("It needs about", "Er braucht etwa"))
    .join(" ", size_words(smallest))
    .join(
        ". ",
        text!(
            "Shorten it, or allow more.",
            "Kürze ihn, oder erlaube mehr."
        ),
    )
}
