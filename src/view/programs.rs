//! The running program beside the world, as code or as a diagram.

use super::board::Look;
use super::{Style, code};
use crate::playback::run_view::RunViewItem;
use crate::sim::world_type;
use bevy::prelude::World;
use egui::{Painter, Rect};

/// The second run of a comparison, if it has another program than the first.
pub(crate) fn second_program<'w>(run: &RunViewItem<'w, '_>) -> Option<&'w World> {
    let second = run.comparison.0.as_ref()?;
    (second.listing()?.source != run.listing()?.source).then_some(second.world())
}

pub(crate) struct ProgramPainter<'a> {
    pub painter: &'a Painter,
    pub look: &'a dyn Look,
    pub style: Style,
    /// Of the code's letters; `None` fits them to the page.
    pub size: Option<f32>,
}

impl ProgramPainter<'_> {
    /// Two programs that are compared share the page.
    pub fn paint_all(&self, page: Rect, run: &RunViewItem) {
        let Some(second) = second_program(run) else {
            return self.paint(page, run.world());
        };
        let (first_half, second_half) = if page.aspect_ratio() > 1.2 {
            page.split_left_right_at_fraction(0.5)
        } else {
            page.split_top_bottom_at_fraction(0.56)
        };
        self.paint(first_half, run.world());
        self.paint(second_half, second);
        let seam = first_half.intersect(second_half);
        self.painter
            .line_segment([seam.min, seam.max], (1.5, self.style.theme.line()));
    }

    pub fn paint(&self, page: Rect, world: &World) {
        let Some(listing) = world_type(world)
            .program
            .and_then(|program| program.listing(world))
        else {
            return;
        };
        if listing.source.is_diagram() {
            let painter = self.painter.with_clip_rect(page);
            painter.rect_filled(page, 0.0, self.style.theme.panel());
            self.look
                .paint_diagram(&painter, page, world, &listing, self.style);
        } else {
            let size = self
                .size
                .unwrap_or_else(|| code::fitting_size(&listing, page.width()));
            code::paint(self.painter, page, &listing, size, self.style);
        }
    }
}
