//! Named colours and fonts, in a light and a dark theme.

use crate::sim::Tone;
use egui::{Color32, FontFamily, FontId};
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Light,
    Dark,
}

pub(crate) const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// For letters on a bright colour, in both themes.
pub(crate) const INK: Color32 = rgb(0x14181f);

/// Dark or white, whichever can be read on `fill`.
pub(crate) fn ink_on(fill: Color32) -> Color32 {
    if fill.intensity() > 0.62 {
        INK
    } else {
        Color32::WHITE
    }
}

impl Theme {
    pub fn pick(self, light: u32, dark: u32) -> Color32 {
        rgb(if self == Self::Light { light } else { dark })
    }

    /// For the soft shadows of things.
    pub fn shadow(self) -> Color32 {
        Color32::from_black_alpha(if self == Self::Light { 48 } else { 96 })
    }

    /// The tint of scenery, which is dusk in the dark theme.
    pub fn daylight(self) -> Color32 {
        self.pick(0xffffff, 0xa8b4cc)
    }

    /// Behind cards.
    pub fn backdrop(self) -> Color32 {
        self.pick(0xdfe3e9, 0x12151a)
    }

    pub fn panel(self) -> Color32 {
        self.pick(0xfafbfc, 0x1e232b)
    }

    /// Buttons, cards and charts on a panel.
    pub fn raised(self) -> Color32 {
        self.pick(0xe9ecf1, 0x2d343f)
    }

    pub fn line(self) -> Color32 {
        self.pick(0xcdd3dc, 0x404958)
    }

    pub fn text(self) -> Color32 {
        self.pick(0x1b212b, 0xe8ebf0)
    }

    pub fn weak_text(self) -> Color32 {
        self.pick(0x586274, 0xa2acbb)
    }

    pub fn accent(self) -> Color32 {
        self.pick(0x1f66d0, 0x6aa9ff)
    }

    pub fn tone(self, tone: Tone) -> Color32 {
        match tone {
            Tone::Neutral => self.accent(),
            Tone::Good => self.pick(0x1b7f45, 0x56cf8a),
            Tone::Warning => self.pick(0xa85f00, 0xf5b74a),
            Tone::Bad => self.pick(0xc62f35, 0xff7b7b),
        }
    }
}

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}
