//! Paints a board from the ground up.

use super::art::Sprite;
use super::board::Board;
use super::cache::cached;
use super::canvas::Canvas;
use super::cell_image::{Edges, merged};
use super::crowd;
use super::diorama::lens::to_plan;
use super::diorama::site::Site;
use super::legend::Legend;
use super::overlays;
use super::scenery::SCENERY_PIXELS;
use super::sketches;
use crate::digest::Digest;
use crate::sim::Ending;
use crate::sim::Identity;
use crate::sim::Roster;
use crate::sim::verdict;
use bevy::prelude::Entity;
use egui::{Color32, Rect, Shape};
use std::sync::Arc;

/// A wave takes so many ticks to reach the beach.
const SWELL_TICKS: u64 = 48;

impl Board<'_> {
    pub fn paint(&self, canvas: &mut Canvas) {
        if canvas.is_diorama() {
            return self.shoot(canvas);
        }
        self.look.paint_ground(canvas, self);
        self.paint_overlays(canvas);
        self.paint_terrain(canvas);
        canvas.flush();
        self.paint_life(canvas);
    }

    /// The shot lies below the signs and letters, but is complete only after them.
    fn shoot(&self, canvas: &mut Canvas) {
        let below_signs = canvas.painter.add(Shape::Noop);
        self.paint_overlays(canvas);
        self.paint_life(canvas);
        let (Some(staging), Some(lens)) = (canvas.staging.take(), canvas.projection.lens) else {
            return;
        };
        let (context, theme) = (canvas.painter.ctx(), canvas.theme);
        let version = (
            self.occupancy().stamp(),
            theme,
            self.look.terrain_color(self, theme),
        );
        let site = cached(context, self.id.with("site"), Digest::of(&version), || {
            Arc::new(Site::new(
                self.look.site(self, lens.bulk, theme),
                lens.bulk.relief,
                theme,
            ))
        });
        let tint = merged(context, self.id.with("tint"), &staging.tints);
        let swell = match site.plan.has_shore {
            true => self.animation.cycle(SWELL_TICKS).unwrap_or(0.0),
            false => 0.0,
        };
        let watched = self.find(self.followed.or(self.selected));
        let watched = watched.map(|actor| to_plan(self.place(actor)));
        let shot = Arc::new(staging.into_shot(site, tint, swell, watched));
        canvas
            .painter
            .set(below_signs, shot.to_shape(canvas.projection.viewport));
    }

    fn find(&self, actor: Option<Identity>) -> Option<Entity> {
        self.world.resource::<Roster>().find(actor?)
    }

    fn paint_overlays(&self, canvas: &mut Canvas) {
        self.look.paint_overlays(canvas, self);
        overlays::paint_heat(canvas, self);
        canvas.flush();
        sketches::paint_ground(canvas, self);
        canvas.flush();
    }

    /// All that lies above the terrain.
    fn paint_life(&self, canvas: &mut Canvas) {
        let unclipped = canvas.painter.clone();
        if self.occupancy().wraps() {
            // One who crosses the edge comes in from the other one.
            let map = canvas.projection.bounds();
            match canvas.is_diorama() {
                true => canvas.ground_clip = map,
                false => canvas.painter.shrink_clip_rect(canvas.projection.rect(map)),
            }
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
        canvas.ground_clip = Rect::EVERYTHING;

        self.look.paint_events(canvas, self);
        sketches::paint_sayings(canvas, self);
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
        let Some(entity) = self.find(self.selected) else {
            return;
        };
        self.look.inspect(canvas, self, entity);
        let (place, size) = (self.place(entity), canvas.points(34.0).max(1.5));
        let accent = canvas.theme.accent();
        match canvas.is_diorama() {
            true => canvas.ring(place, 0.9 * size, 0.06 * size, accent),
            false => canvas.draw(Sprite::RING.at(place, size).tinted(accent)),
        }
    }
}
