//! What is to be drawn, and the entities that draw it.

use crate::view::diorama::material::PLAIN;
use crate::view::diorama::shot::{Finish, Shot};
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use std::sync::Arc;

/// A new mesh or material reaches the renderer within so many frames.
const SETTLING_FRAMES: u8 = 2;

#[derive(Component, Clone, PartialEq)]
pub(crate) struct Order {
    pub shot: Arc<Shot>,
    /// In pixels.
    pub size: UVec2,
    pub finish: Finish,
    /// It is shown larger than its size. Filtering would cost time otherwise.
    pub is_enlarged: bool,
}

/// For this frame. The first goes to set 0.
#[derive(Resource, Default)]
pub(crate) struct Orders(pub Vec<Order>);

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(crate) enum Patience {
    /// The ground is baked in the background, and is rough until then.
    #[default]
    None,
    Endless,
}

#[derive(Component)]
pub(crate) struct Set {
    pub number: usize,
    pub picture: Handle<Image>,
    /// The picture may not be whole before these are drawn.
    pub frames_to_settle: u8,
    pub is_baking: bool,
}

impl Set {
    pub(super) fn unsettle(&mut self) {
        self.frames_to_settle = SETTLING_FRAMES;
    }

    /// For all that belongs to the set with this entity.
    pub(super) fn membership(&self, entity: Entity) -> impl Bundle {
        (OnSet(entity), self.layer())
    }

    pub(super) fn layer(&self) -> RenderLayers {
        RenderLayers::layer(self.number + 1)
    }
}

#[derive(Component)]
#[relationship(relationship_target = Members)]
struct OnSet(Entity);

#[derive(Component)]
#[relationship_target(relationship = OnSet, linked_spawn)]
struct Members(Vec<Entity>);

fn blank_picture(
    &Order {
        size, is_enlarged, ..
    }: &Order,
) -> Image {
    let mut image = Image::new_target_texture(size.x, size.y, PLAIN, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image.asset_usage = RenderAssetUsages::default();
    image.sampler = if is_enlarged {
        ImageSampler::linear()
    } else {
        ImageSampler::nearest()
    };
    image
}

pub(super) fn take_orders(
    orders: Res<Orders>,
    mut sets: Query<(Entity, &mut Set, &mut Order)>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (entity, mut set, mut known) in &mut sets {
        let Some(order) = orders.0.get(set.number) else {
            commands.entity(entity).despawn();
            continue;
        };
        if order.size != known.size {
            set.picture = images.add(blank_picture(order));
        }
        if (order.size, order.finish) != (known.size, known.finish) {
            set.unsettle();
        }
        known.set_if_neq(order.clone());
    }
    for (number, order) in orders.0.iter().enumerate().skip(sets.count()) {
        let set = Set {
            number,
            picture: images.add(blank_picture(order)),
            frames_to_settle: SETTLING_FRAMES,
            is_baking: false,
        };
        commands.spawn((set, order.clone()));
    }
}
