//! Each set's camera, and the sun for its shadow map.

use super::orders::{Order, Set};
use crate::view::diorama::material::Light;
use crate::view::diorama::shot::Finish;
use bevy::camera::{Hdr, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap};
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::RenderAdapter;
use bevy::render::view::NoIndirectDrawing;
use bevy::render::{Render, RenderApp, RenderSystems};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) fn plugin(app: &mut App) {
    let waiting = PipelinesWaiting::default();
    app.insert_resource(waiting.clone())
        .insert_resource(DirectionalLightShadowMap { size: 4096 })
        // There are no lamps to sort into clusters.
        .add_systems(Startup, |mut clusters: ResMut<GlobalClusterSettings>| {
            clusters.gpu_clustering = None
        });
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        let report = move |cache: Res<PipelineCache>| {
            let is_waiting = cache.waiting_pipelines().next().is_some();
            waiting.0.store(is_waiting, Ordering::Relaxed);
        };
        renderer.add_systems(Render, report.in_set(RenderSystems::Cleanup));
    }
}

/// Whether the renderer has left something out, since its shader was not ready.
#[derive(Resource, Clone, Default)]
pub(crate) struct PipelinesWaiting(Arc<AtomicBool>);

impl PipelinesWaiting {
    pub fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Bevy gives a target of 8 bits a second view, so under OpenGL it has to be one of 16.
pub(crate) fn has_plain_targets(adapter: &RenderAdapter) -> bool {
    let flags = adapter.get_downlevel_capabilities().flags;
    flags.contains(wgpu::DownlevelFlags::VIEW_FORMATS)
}

#[derive(Component, Default)]
pub(super) struct Sun(Option<Entity>);

pub(super) fn set_up(
    sets: Query<(Entity, &Set), Added<Set>>,
    adapter: Res<RenderAdapter>,
    mut commands: Commands,
) {
    for (entity, set) in &sets {
        let camera = Camera {
            // Before the one that shows its picture.
            order: -1 - set.number as isize,
            ..default()
        };
        commands
            .entity(entity)
            .insert((camera, Camera3d::default(), set.layer(), Sun::default()))
            .insert((
                Tonemapping::None,
                DebandDither::Disabled,
                ClusterConfig::None,
                NoIndirectDrawing,
            ))
            .insert_if(Hdr, || !has_plain_targets(&adapter));
    }
}

pub(super) fn aim(
    mut sets: Query<
        (
            &Set,
            &Order,
            &mut Camera,
            &mut RenderTarget,
            &mut Transform,
            &mut Projection,
            &mut Msaa,
        ),
        Changed<Order>,
    >,
) {
    for (set, order, mut camera, mut target, mut transform, mut projection, mut samples) in
        &mut sets
    {
        let shot = &order.shot;
        let [red, green, blue, _] = shot.site.plan.beyond.to_normalized_gamma_f32();
        // Given as linear, it reaches the picture unchanged.
        camera.clear_color = Color::linear_rgb(red, green, blue).into();
        *target = set.picture.clone().into();
        *transform = shot.lens.eye;
        *projection = Projection::custom(shot.opening);
        samples.set_if_neq(match order.finish {
            Finish::Plain => Msaa::Off,
            _ => Msaa::Sample4,
        });
    }
}

pub(super) fn place_sun(
    mut sets: Query<(Entity, &Set, &Order, &mut Sun), Changed<Order>>,
    mut commands: Commands,
) {
    for (entity, set, order, mut sun) in &mut sets {
        if order.finish < Finish::Shadowed {
            if let Some(sun) = sun.0.take() {
                commands.entity(sun).despawn();
            }
            continue;
        }
        let light = DirectionalLight {
            shadow_maps_enabled: true,
            ..default()
        };
        let sun = *sun
            .0
            .get_or_insert_with(|| commands.spawn((light, set.membership(entity))).id());
        let distance = order.shot.lens.distance;
        let cascades = CascadeShadowConfigBuilder {
            num_cascades: 2,
            minimum_distance: 0.2 * distance,
            first_cascade_far_bound: 1.4 * distance,
            maximum_distance: 5.0 * distance,
            ..default()
        };
        let to_sun = Light::of(order.shot.site.theme).to_sun;
        let direction = Transform::default().looking_to(-to_sun, Vec3::Y);
        commands.entity(sun).insert((direction, cascades.build()));
    }
}

/// A picture that is whole and has not changed is not drawn again.
pub(super) fn rest(
    waiting: Res<PipelinesWaiting>,
    mut sets: Query<(&mut Set, Ref<Order>, &mut Camera)>,
) {
    for (mut set, order, mut camera) in &mut sets {
        if waiting.get() {
            set.unsettle();
        }
        camera.is_active = order.is_changed() || set.frames_to_settle > 0;
        set.frames_to_settle = set.frames_to_settle.saturating_sub(1);
    }
}
