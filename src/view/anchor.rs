//! Where something hangs over the map, however that is turned.

use egui::{Pos2, Vec2};

/// All in cells.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub place: Pos2,
    /// To the viewer's right, and down.
    pub aside: Vec2,
    /// Above the ground. The flat map ignores it.
    pub height: f32,
}

impl From<Pos2> for Anchor {
    fn from(place: Pos2) -> Self {
        Self {
            place,
            aside: Vec2::ZERO,
            height: 0.0,
        }
    }
}

pub(crate) trait Anchored: Into<Anchor> {
    fn aside(self, cells: Vec2) -> Anchor {
        let mut anchor = self.into();
        anchor.aside += cells;
        anchor
    }

    fn raised(self, cells: f32) -> Anchor {
        let mut anchor = self.into();
        anchor.height += cells;
        anchor
    }
}

impl<T: Into<Anchor>> Anchored for T {}
