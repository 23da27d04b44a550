//! Plain marks on the map: a cell at fault, and a length.

use super::anchor::Anchored;
use super::art::Sprite;
use super::canvas::Canvas;
use super::diorama::trinkets::cage;
use super::posing::Posed;
use super::projection::middle;
use super::projection::square;
use super::ribbon::Taper;
use super::theme::rgb;
use crate::sim::Cell;
use egui::Rect;
use egui::{Color32, Pos2, Vec2, vec2};

pub(crate) const FAULT_RED: Color32 = rgb(0xe5323b);

const OMISSION_AMBER: Color32 = rgb(0xf08c00);

impl Canvas {
    /// Where something has gone wrong. `scale` lets the sign spring up.
    pub fn mark_fault(&mut self, cell: Cell, scale: f32) {
        self.mark_cell(cell, Sprite::FAULT, FAULT_RED, scale);
    }

    /// Where something was left undone.
    pub fn mark_omission(&mut self, cell: Cell, scale: f32) {
        self.mark_cell(cell, Sprite::MISSED, OMISSION_AMBER, scale);
    }

    fn mark_cell(&mut self, cell: Cell, sign: Sprite, color: Color32, scale: f32) {
        if scale == 0.0 {
            return;
        }
        let side = self.points(18.0).max(1.05);
        self.fill(square(cell), color.gamma_multiply(0.12));
        self.outline(
            Rect::from_center_size(middle(cell), Vec2::splat(side)),
            color,
        );
        let corner = middle(cell).aside(vec2(0.45, -0.36) * side).raised(0.5);
        let sign_size = self.points(13.0).max(0.45);
        // Whatever stands on the cell would hide an outline on the ground.
        self.pose(
            Posed::new(cage, middle(cell), side)
                .scaled(scale.min(1.0))
                .tinted(color),
        );
        self.draw(sign.at(corner, sign_size).scaled(scale));
    }

    /// A line with a bar at each end, and its length in cells `aside` from its middle.
    pub fn mark_length(&mut self, from: Pos2, to: Pos2, aside: Vec2) {
        let color = self.theme.accent();
        let width = self.points(2.5);
        let bar = (to - from).normalized().rot90() * self.points(6.0);
        for line in [[from, to], [from - bar, from + bar], [to - bar, to + bar]] {
            self.ribbon(&line, width, Taper::None, color);
        }
        let length = from.distance(to).round().to_string();
        self.plate(from.lerp(to, 0.5) + aside, length, color, 1.0);
    }

    /// Just inside the top of the map.
    pub fn mark_width(&mut self) {
        let map = self
            .projection
            .bounds()
            .shrink2(vec2(0.0, self.points(12.0)));
        self.mark_length(map.left_top(), map.right_top(), Vec2::ZERO);
    }

    pub fn mark_height(&mut self) {
        let map = self
            .projection
            .bounds()
            .shrink2(vec2(self.points(18.0), 0.0));
        self.mark_length(map.left_top(), map.left_bottom(), Vec2::ZERO);
    }
}
