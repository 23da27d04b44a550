//! One world in one rectangle, from the ground up.

use super::animation::Animation;
use super::art::Sprite;
use super::canvas::Canvas;
use super::cell_image::Edges;
use super::legend::Legend;
use super::look::Look;
use super::scenery::SCENERY_PIXELS;
use super::{crowd, overlays};
use crate::digest::Digest;
use crate::document::viewing::Overlays;
use crate::playback::camera::placement;
use crate::playback::moment::Moment;
use crate::sim::Ending;
use crate::sim::{Cell, Identity, Occupancy, Param, Params, Pose, Roster, Version, clock, verdict};
use bevy::ecs::query::{QueryFilter, ReadOnlyQueryData};
use bevy::prelude::{Entity, World};
use egui::{Color32, Pos2};

pub(crate) struct Board<'a> {
    pub world: &'a World,
    pub look: &'static dyn Look,
    pub animation: Animation<'a>,
    pub overlays: &'a Overlays,
    pub selected: Option<Identity>,
    pub explained: Option<&'static Param>,
    /// Tells the images of two boards in one picture apart.
    pub id: egui::Id,
    /// Changes whenever the world may have, other than by a tick.
    pub revision: Version,
}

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

    pub fn moment(&self) -> Moment {
        self.animation.moment
    }

    pub fn occupancy(&self) -> &Occupancy {
        self.world.resource()
    }

    pub fn params(&self) -> &Params {
        self.world.resource()
    }

    /// Goes through a query, which a world that is only lent cannot keep.
    pub fn each<D: ReadOnlyQueryData, F: QueryFilter>(&self, visit: impl FnMut(D::Item<'_, '_>)) {
        if let Some(mut query) = self.world.try_query_filtered::<D, F>() {
            query.iter(self.world).for_each(visit);
        }
    }

    /// Changes whenever anything in the world may have.
    pub fn version(&self, canvas: &Canvas) -> u64 {
        let stamp = self.occupancy().stamp();
        Digest::of(&(clock(self.world), self.revision, stamp, canvas.theme))
    }

    /// Where an actor is in this frame.
    pub fn place(&self, actor: Entity) -> Pos2 {
        let parts = self.world.entity(actor).get_components::<(&Cell, &Pose)>();
        parts.map_or(Pos2::ZERO, |(cell, pose)| {
            placement(*cell, pose, self.moment()).0
        })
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
