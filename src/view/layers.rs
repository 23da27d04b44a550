//! Paints a board from the ground up.

use super::art::Sprite;
use super::board::Board;
use super::canvas::Canvas;
use super::cell_image::Edges;
use super::crowd;
use super::legend::Legend;
use super::overlays;
use super::scenery::SCENERY_PIXELS;
use crate::digest::Digest;
use crate::sim::Ending;
use crate::sim::Roster;
use crate::sim::verdict;
use egui::Color32;

impl Board<'_> {
    pub fn paint(&self, canvas: &mut Canvas) {
        self.look.paint_ground(canvas, self);
        overlays::paint_heat(canvas, self);
        canvas.flush();
        self.paint_terrain(canvas);
        canvas.flush();

        let unclipped = canvas.painter.clone();
        if self.occupancy().wraps() {
            // One who crosses the edge comes in from the other one.
            let map = canvas.projection.rect(canvas.projection.bounds());
            canvas.painter.shrink_clip_rect(map);
        }
        overlays::paint_trails(canvas, self);
        canvas.flush();
        if let Some(param) = self.explained {
            self.look.explain(canvas, self, param);
            canvas.flush();
        }
        self.look.paint_landmarks(canvas, self);
        canvas.flush();
        if crowd::is_dots(canvas, self) {
            crowd::paint(canvas, self);
        } else {
            self.look.paint_pieces(canvas, self);
        }
        canvas.flush();
        canvas.painter = unclipped;

        self.look.paint_events(canvas, self);
        canvas.flush();
        self.mark_faults(canvas);
        self.mark_selected(canvas);
        canvas.flush();
    }

    pub fn legends(&self, canvas: &Canvas) -> Vec<Legend> {
        let mut legends = self.look.legends(canvas, self);
        legends.extend(overlays::legends(canvas, self));
        legends
    }

    fn paint_terrain(&self, canvas: &mut Canvas) {
        if canvas.cell_pixels() >= SCENERY_PIXELS {
            return self.look.paint_terrain(canvas, self);
        }
        let occupancy = self.occupancy();
        let solid = self.look.terrain_color(self, canvas.theme);
        let color = |cell| match occupancy.is_walkable(cell) {
            true => Color32::TRANSPARENT,
            false => solid,
        };
        let version = Digest::of(&(occupancy.stamp(), solid));
        canvas.cell_image(self.id.with("terrain"), version, Edges::Sharp, || {
            occupancy.size().cells().map(color).collect()
        });
    }

    fn mark_faults(&self, canvas: &mut Canvas) {
        let scale = self.animation.pop(self.moment().tick + 1, 1.5);
        let Some(verdict) = verdict(self.world) else {
            return;
        };
        for &cell in &verdict.cells {
            match verdict.ending {
                Ending::Failed => canvas.mark_omission(cell, scale),
                _ => canvas.mark_fault(cell, scale),
            }
        }
    }

    fn mark_selected(&self, canvas: &mut Canvas) {
        let roster = self.world.resource::<Roster>();
        let Some(entity) = self.selected.and_then(|identity| roster.find(identity)) else {
            return;
        };
        self.look.inspect(canvas, self, entity);
        let ring = Sprite::RING.at(self.place(entity), canvas.points(34.0).max(1.5));
        canvas.draw(ring.tinted(canvas.theme.accent()));
    }
}
