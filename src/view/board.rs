//! One world in one rectangle, and the [`Look`] that a world gives it.

use super::Style;
use super::animation::Animation;
use super::art::Sprite;
use super::canvas::Canvas;
use super::diorama::relief::Bulk;
use super::diorama::site::SitePlan;
use super::legend::Legend;
use super::theme::Theme;
use crate::digest::Digest;
use crate::document::viewing::Overlays;
use crate::playback::moment::Moment;
use crate::playback::placement::placement;
use crate::sim::Kind;
use crate::sim::Listing;
use crate::sim::{Cell, Identity, Occupancy, Param, Params, Pose, Size, Version, clock};
use bevy::ecs::query::{QueryFilter, ReadOnlyQueryData};
use bevy::prelude::{Entity, World};
use egui::Painter;
use egui::Rect;
use egui::{Color32, Pos2};

/// So many things are no crowd, however small the cells.
pub(crate) const FEW: usize = 400;

pub(crate) struct Board<'a> {
    pub world: &'a World,
    pub look: &'static dyn Look,
    pub animation: Animation<'a>,
    pub overlays: &'a Overlays,
    pub selected: Option<Identity>,
    /// The one whom the camera follows.
    pub followed: Option<Identity>,
    pub explained: Option<&'static Param>,
    /// Tells the images of two boards in one picture apart.
    pub id: egui::Id,
    /// Changes whenever the world may have, other than by a tick.
    pub revision: Version,
}

impl Board<'_> {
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
}

/// A thing or an actor that is too small for its picture.
pub(crate) struct Dot<'a> {
    pub cell: Cell,
    pub pose: Option<&'a Pose>,
    pub color: Color32,
}

/// The methods that paint are called in this order. Unless they say otherwise, they serve both views.
pub(crate) trait Look: Sync {
    fn ground_color(&self, theme: Theme) -> Color32;

    /// For terrain that is too small for its picture.
    fn terrain_color(&self, board: &Board, theme: Theme) -> Color32;

    /// Of the mover with this tag.
    fn trail_color(&self, canvas: &Canvas, board: &Board, tag: u32) -> Color32;

    /// A kind's picture and tint, for brushes and the key.
    fn icon(&self, kind: &Kind, tag: u32, theme: Theme) -> (Sprite, Color32);

    /// For the world's own overlays, and for colours that mean something.
    fn legends(&self, _canvas: &Canvas, _board: &Board) -> Vec<Legend> {
        Vec::new()
    }

    /// `None` for a map that is too large for a diorama.
    fn bulk(&self, map: Size) -> Option<Bulk>;

    /// The ground and the terrain of a diorama. It is asked again when the terrain has changed.
    fn site(&self, board: &Board, bulk: Bulk, theme: Theme) -> SitePlan;

    /// Of the flat map: the whole viewport, within the map and beyond it.
    fn paint_ground(&self, canvas: &mut Canvas, board: &Board);

    /// The world's own, below terrain.
    fn paint_overlays(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Of the flat map.
    fn paint_terrain(&self, canvas: &mut Canvas, board: &Board);

    /// Shows on the ground what a parameter means.
    fn explain(&self, _canvas: &mut Canvas, _board: &Board, _param: &Param) {}

    /// What is drawn in full however small the cells and however large the crowd.
    fn paint_landmarks(&self, _canvas: &mut Canvas, _board: &Board) {}

    /// Things and actors.
    fn paint_pieces(&self, canvas: &mut Canvas, board: &Board);

    /// Up to this many things and actors are drawn as pictures on small cells too.
    fn most_pictures(&self, _: &Canvas) -> usize {
        FEW
    }

    /// In place of those for a crowd on small cells, from the bottom up.
    fn dots(&self, board: &Board, theme: Theme, paint: &mut dyn FnMut(Dot));

    /// Effects and signs, above everything.
    fn paint_events(&self, canvas: &mut Canvas, board: &Board);

    /// Shows on the grid why the selected mover does what it does.
    fn inspect(&self, canvas: &mut Canvas, board: &Board, mover: Entity);

    /// Beside the world, for a program that is no text.
    fn paint_diagram(&self, _: &Painter, _page: Rect, _: &World, _: &Listing, _: Style) {}
}
