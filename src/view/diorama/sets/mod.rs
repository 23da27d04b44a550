//! Poses entities for the shots that are ordered. Each shot gets a set: a camera that draws into an
//! image, and on a layer of its own the ground, the figures and the marks.

mod cameras;
mod figures;
mod floors;
mod orders;

pub(crate) use cameras::{PipelinesWaiting, has_plain_targets};
pub(crate) use orders::{Order, Orders, Patience, Set};

use super::material;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;

/// Takes the [`Orders`] and poses the entities, in time for this frame's picture.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PoseSets;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((material::plugin, cameras::plugin))
        .init_resource::<Orders>()
        .init_resource::<Patience>()
        .init_resource::<figures::Wardrobe>()
        .init_resource::<floors::BufferKeeper>()
        .configure_sets(
            PostUpdate,
            PoseSets
                .before(AssetEventSystems)
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems)
                .before(VisibilitySystems::CalculateBounds)
                .before(VisibilitySystems::VisibilityPropagate),
        )
        .add_systems(
            PostUpdate,
            (
                orders::take_orders,
                (cameras::set_up, floors::set_up, figures::set_up),
                (cameras::aim, cameras::place_sun),
                (floors::bake, floors::lay_ground, floors::lay_marks).chain(),
                figures::pose,
                cameras::rest,
            )
                .chain()
                .in_set(PoseSets),
        );
}
