//! One world in one rectangle: ground, terrain, things and actors, with less detail when they are
//! small.

use super::art::Sprite;
use super::canvas::{Canvas, middle};
use super::look::{Look, Placed};
use super::overlays;
use crate::digest::Digest;
use crate::document::presentation::Overlays;
use crate::playback::camera::placement;
use crate::sim::{
    Amount, Cell, Identity, Movement, Occupancy, Policy, Pose, Roster, Terrain, Tone, Version,
    clock, verdict,
};
use bevy::prelude::*;
use egui::{Color32, Pos2, Rect, Vec2, pos2};

/// Below this many pixels a cell, terrain is one image, and a crowd is dots.
const DETAIL_PIXELS: f32 = 6.0;
/// Up to this many things are always drawn as pictures, however small the cells.
const FEW: usize = 400;
/// From this many things on, a crowd is painted into one image, not as a square each.
const THRONG: usize = 12_000;
const GRID_PIXELS: f32 = 9.0;

pub(crate) struct Board<'a> {
    pub world: &'a World,
    pub look: &'static dyn Look,
    pub glide: f32,
    pub overlays: &'a Overlays,
    pub selected: Option<Identity>,
    /// Tells the images of two boards in one picture apart.
    pub id: egui::Id,
    /// Changes whenever the world may have, other than by a tick.
    pub revision: Version,
}

type Loose = (
    &'static Identity,
    &'static Cell,
    &'static Amount,
    Option<&'static Pose>,
);

impl Board<'_> {
    pub fn paint(&self, canvas: &mut Canvas) {
        let look = self.look;
        let occupancy = self.world.resource::<Occupancy>();
        self.paint_ground(canvas, look);
        overlays::below_terrain(canvas, self);
        look.underlay(canvas, self);
        if canvas.cell_pixels() < DETAIL_PIXELS {
            let size = occupancy.size();
            let color = look.terrain(canvas.theme);
            let colors = || {
                size.cells()
                    .map(|cell| {
                        if occupancy.is_walkable(cell) {
                            Color32::TRANSPARENT
                        } else {
                            color
                        }
                    })
                    .collect()
            };
            canvas.cell_image(
                self.id.with("terrain"),
                Digest::of(&(occupancy.stamp(), canvas.theme)),
                colors,
            );
        } else {
            let (corner, extent) = canvas.projection.visible();
            for cell in extent
                .cells_from(corner)
                .filter(|cell| !occupancy.is_walkable(*cell))
            {
                look.draw_terrain(canvas, occupancy, cell);
            }
        }
        canvas.flush();
        if occupancy.wraps() {
            // One who crosses the edge comes in from it.
            canvas
                .painter
                .shrink_clip_rect(canvas.projection.rect(canvas.projection.bounds()));
        }
        overlays::below_actors(canvas, self, look);
        self.paint_things(canvas, look);
        look.annotate(canvas, self);
        for cell in verdict(self.world)
            .into_iter()
            .flat_map(|verdict| &verdict.cells)
        {
            canvas.sprite(
                Sprite::RING,
                middle(*cell),
                canvas.points(30.0).max(1.3),
                canvas.theme.tone(Tone::Bad),
            );
        }
        if let Some(entity) = self
            .selected
            .and_then(|identity| self.world.resource::<Roster>().find(identity))
        {
            look.inspect(canvas, self, entity);
            let size = canvas.points(34.0).max(1.5);
            canvas.sprite(
                Sprite::RING,
                self.place(entity),
                size,
                canvas.theme.accent(),
            );
        }
        canvas.flush();
    }

    /// Changes whenever anything in the world may have.
    pub fn version(&self, canvas: &Canvas) -> u64 {
        Digest::of(&(
            clock(self.world),
            self.revision,
            self.world.resource::<Occupancy>().stamp(),
            canvas.theme,
        ))
    }

    /// Where an actor is in this frame.
    pub fn place(&self, actor: Entity) -> Pos2 {
        let parts = self.world.entity(actor).get_components::<(&Cell, &Pose)>();
        parts.map_or(Pos2::ZERO, |(cell, pose)| {
            placement(*cell, pose, clock(self.world).tick, self.glide).0
        })
    }

    fn paint_ground(&self, canvas: &mut Canvas, look: &dyn Look) {
        let bounds = canvas.projection.bounds();
        let ground = look.ground(canvas.theme);
        canvas.painter.rect_filled(
            canvas.projection.rect(bounds).expand(2.0),
            3.0,
            canvas.theme.line(),
        );
        canvas.fill(bounds, ground);
        if canvas.cell_pixels() >= GRID_PIXELS {
            let color = ground.lerp_to_gamma(
                canvas.theme.text(),
                (canvas.cell_pixels() / 300.0).clamp(0.045, 0.1),
            );
            let (corner, extent) = canvas.projection.visible();
            for x in (corner.x.max(1)..corner.x + extent.width).map(|x| x as f32 - 0.5) {
                canvas.fill(
                    Rect::from_min_max(pos2(x, bounds.min.y), pos2(x, bounds.max.y)),
                    color,
                );
            }
            for y in (corner.y.max(1)..corner.y + extent.height).map(|y| y as f32 - 0.5) {
                canvas.fill(
                    Rect::from_min_max(pos2(bounds.min.x, y), pos2(bounds.max.x, y)),
                    color,
                );
            }
        }
        canvas.flush();
    }

    fn paint_things(&self, canvas: &mut Canvas, look: &dyn Look) {
        let Some(mut query) = self.world.try_query_filtered::<Loose, Without<Terrain>>() else {
            return;
        };
        let count = query.iter(self.world).len();
        let tick = clock(self.world).tick;
        let theme = canvas.theme;
        let as_dots = canvas.cell_pixels() < DETAIL_PIXELS && count > FEW;
        if as_dots && count > THRONG {
            let size = canvas.projection.map;
            return canvas.cell_image(self.id.with("throng"), self.version(canvas), || {
                let mut colors = vec![Color32::TRANSPARENT; size.area()];
                for on_top in [false, true] {
                    let layer = query
                        .iter(self.world)
                        .filter(|(.., pose)| pose.is_some() == on_top);
                    for (identity, cell, ..) in layer {
                        colors[size.index(*cell)] = look.dot(identity, theme);
                    }
                }
                colors
            });
        }
        // Of a tall stack, those that look alike and move alike are drawn once.
        let stacks = count > FEW && self.world.resource::<Movement>().policy == Policy::Stacking;
        let mut drawn = bevy::platform::collections::HashSet::new();
        for on_top in [false, true] {
            for (identity, &cell, amount, pose) in query
                .iter(self.world)
                .filter(|(.., pose)| pose.is_some() == on_top)
            {
                if !canvas.shows(middle(cell))
                    || (stacks
                        && pose.is_some_and(|pose| {
                            !drawn.insert((cell, pose.step, identity.tag, amount.0))
                        }))
                {
                    continue;
                }
                let (place, angle) = pose.map_or((middle(cell), 0.0), |pose| {
                    placement(cell, pose, tick, self.glide)
                });
                if as_dots {
                    let side = canvas.points(if on_top { 2.0 } else { 1.0 }).max(0.85);
                    canvas.fill(
                        Rect::from_center_size(place, Vec2::splat(side)),
                        look.dot(identity, theme),
                    );
                } else {
                    look.draw(
                        canvas,
                        self,
                        &Placed {
                            identity: *identity,
                            place,
                            angle,
                            amount: amount.0,
                        },
                    );
                }
            }
            canvas.flush();
        }
    }
}
