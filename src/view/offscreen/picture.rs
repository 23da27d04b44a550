//! A picture: its size, what is in it, and its pixels.

use crate::sim::Size;
use crate::text::Phrase;
use crate::text::Text;
use crate::text::text;
use crate::view::stage::worksheet_extent;
use bevy::prelude::*;
use serde::Deserialize;
use serde::Serialize;
use std::str::FromStr;
use std::{fmt, io};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PictureSize {
    pub width: u32,
    pub height: u32,
}

impl PictureSize {
    pub const NAMED: [(&str, Phrase, Self); 5] = [
        ("720p", Phrase("720p", "720p"), Self::new(1280, 720)),
        ("1080p", Phrase("1080p", "1080p"), Self::new(1920, 1080)),
        ("4k", Phrase("4K", "4K"), Self::new(3840, 2160)),
        ("square", Phrase("Square", "Quadrat"), Self::new(1080, 1080)),
        (
            "upright",
            Phrase("Upright", "Hochkant"),
            Self::new(1080, 1920),
        ),
    ];

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn checked(self) -> Result<Self, Text> {
        let short = self.width.min(self.height);
        let long = self.width.max(self.height);
        if (16..=2160).contains(&short) && long <= 3840 {
            return Ok(self);
        }
        Err(text!(
            "a picture of {self} is not possible: it takes 16x16 to 3840x2160, or that upright",
            "ein Bild mit {self} ist nicht möglich: es gehen 16x16 bis 3840x2160, auch hochkant"
        ))
    }

    /// Within this size, the shape of so many maps side by side.
    pub fn cropped_to(self, map: Size, count: usize) -> Self {
        let extent = worksheet_extent(map, count);
        let scale = (egui::vec2(self.width as f32, self.height as f32) / extent).min_elem();
        let [width, height] =
            [extent.x, extent.y].map(|side| ((side * scale).round() as u32).max(16));
        Self { width, height }
    }
}

impl fmt::Display for PictureSize {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

impl FromStr for PictureSize {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let typed = typed.trim().to_lowercase();
        let named = Self::NAMED
            .iter()
            .find(|(name, ..)| *name == typed)
            .map(|(.., size)| *size);
        let numbers = || {
            let (width, height) = typed.split_once(['x', '×'])?;
            Some(Self::new(
                width.trim().parse().ok()?,
                height.trim().parse().ok()?,
            ))
        };
        let size = named
            .or_else(numbers)
            .ok_or("give WIDTHxHEIGHT, or one of 720p, 1080p, 4k, square, upright")?;
        size.checked().map_err(|problem| problem.en)
    }
}

/// What is in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Framing {
    /// The world alone
    World,
    /// The world beside a card with title, figures, key and chart
    #[default]
    Caption,
    /// The same, with the program and its running line beside the world
    Code,
    /// The whole map on white, cropped, for a worksheet
    Worksheet,
    /// The whole window with panel and pointer, which only a live recording has.
    #[value(skip)]
    Window,
}

/// Row by row. All are opaque once the shots are filled in.
#[derive(Clone, PartialEq)]
pub(crate) struct Picture {
    pub size: PictureSize,
    pub pixels: Vec<egui::Color32>,
}

impl From<&Picture> for egui::ColorImage {
    fn from(Picture { size, pixels }: &Picture) -> Self {
        Self::new([size.width as usize, size.height as usize], pixels.clone())
    }
}

pub(crate) fn write_png(
    size: PictureSize,
    pixels: &[egui::Color32],
    target: impl io::Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(target, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    let bytes = pixels
        .iter()
        .flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]);
    writer.write_image_data(&bytes.collect::<Vec<_>>())?;
    Ok(writer.finish()?)
}
