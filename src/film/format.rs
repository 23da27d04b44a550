//! The size, frame rate and quality of a film.

use crate::playback::run_view::RunViewItem;
use crate::sim::Occupancy;
use crate::view::diorama::studio::Effort;
use crate::view::offscreen::picture::Framing;
use crate::view::offscreen::picture::PictureSize;
use crate::view::offscreen::renderer::Renderer;
use serde::Deserialize;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Quality {
    Small,
    #[default]
    Standard,
    Best,
}

pub(crate) const FRAME_RATES: std::ops::RangeInclusive<u32> = 1..=120;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Format {
    pub size: PictureSize,
    pub fps: u32,
    pub quality: Quality,
    pub framing: Framing,
    /// From 0: how much coarser than its quality it is encoded, to meet a limit on its size.
    #[serde(skip)]
    pub thrift: u8,
}

impl Format {
    pub fn renderer(self) -> Renderer {
        let effort = if self.quality == Quality::Best {
            Effort::Utmost
        } else {
            Effort::Usual
        };
        Renderer::new(self.size, effort)
    }

    /// A worksheet takes the shape of its maps.
    pub fn for_run(self, run: &RunViewItem) -> Self {
        let map = run.world().resource::<Occupancy>().size();
        match self.framing {
            Framing::Worksheet => Self {
                size: self.size.cropped_to(map, run.sides().count()),
                ..self
            },
            _ => self,
        }
    }
}

impl Default for Format {
    fn default() -> Self {
        Self {
            size: PictureSize::NAMED[0].2,
            fps: 30,
            quality: Quality::default(),
            framing: Framing::default(),
            thrift: 0,
        }
    }
}
