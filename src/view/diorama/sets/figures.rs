//! An entity for each figure, and one for each plot of scenery.

use super::orders::{Order, Set};
use crate::view::diorama::material::{Surface, Toy};
use crate::view::diorama::model::Detail;
use crate::view::diorama::shot::{Form, MeshKey, Troupe};
use bevy::diagnostic::FrameCount;
use bevy::light::NotShadowCaster;
use bevy::mesh::MeshTag;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// A mesh that no frame has used for this long is freed.
const KEPT_FRAMES: u32 = 600;
const SURFACES: [Surface; 4] = [
    Surface::Matte,
    Surface::Glossy,
    Surface::Scenery,
    Surface::GivingWay,
];
/// No prop stands there.
const NOWHERE: Vec2 = Vec2::splat(-1e4);

/// The meshes of all sets, each with the frame that last used it.
#[derive(Resource, Default)]
pub(super) struct Wardrobe(HashMap<MeshKey, (Handle<Mesh>, u32)>);

#[derive(Component)]
pub(super) struct Figure;

#[derive(Component)]
pub(super) struct Cast {
    materials: HashMap<Surface, Handle<Toy>>,
    /// Those with one mesh are interchangeable, so each frame hands out their poses anew.
    troupes: HashMap<MeshKey, Vec<Entity>>,
}

pub(super) fn set_up(
    sets: Query<Entity, Added<Set>>,
    materials: Res<Assets<Toy>>,
    mut commands: Commands,
) {
    for entity in &sets {
        commands.entity(entity).insert(Cast {
            materials: SURFACES
                .map(|surface| (surface, materials.reserve_handle()))
                .into(),
            troupes: default(),
        });
    }
}

fn surface_of(troupe: &Troupe) -> Surface {
    match &troupe.form {
        Form::Plot(plot) if plot.gives_way => Surface::GivingWay,
        Form::Plot(_) => Surface::Scenery,
        Form::Figure(_) if troupe.detail == Detail::Fine => Surface::Glossy,
        Form::Figure(_) => Surface::Matte,
    }
}

fn mesh_of(troupe: &Troupe) -> Mesh {
    match &troupe.form {
        Form::Figure(mould) => mould(troupe.detail).into_mesh(),
        Form::Plot(plot) => plot.to_mesh(troupe.detail),
    }
}

pub(super) fn pose(
    frame: Res<FrameCount>,
    mut sets: Query<(Entity, &mut Set, &Order, &mut Cast), Changed<Order>>,
    mut figures: Query<(&mut Transform, &mut MeshTag), With<Figure>>,
    mut wardrobe: ResMut<Wardrobe>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Toy>>,
    mut commands: Commands,
) -> Result {
    for (entity, mut set, Order { shot, .. }, mut cast) in &mut sets {
        for (&surface, handle) in &cast.materials {
            let mut material = Toy::new(surface, shot.site.theme);
            if surface == Surface::GivingWay {
                material.setting.watched = shot.watched.unwrap_or(NOWHERE);
            }
            if materials.get(handle) != Some(&material) {
                materials.insert(handle, material)?;
            }
        }

        let mut former = std::mem::take(&mut cast.troupes);
        for troupe in &shot.troupes {
            let (mesh, used) = wardrobe.0.entry(troupe.key()).or_insert_with(|| {
                set.unsettle();
                (meshes.add(mesh_of(troupe)), 0)
            });
            *used = frame.0;
            let mut members = former.remove(&troupe.key()).unwrap_or_default();
            for spare in members.drain(troupe.poses.len().min(members.len())..) {
                commands.entity(spare).despawn();
            }
            for (member, (transform, dress)) in members.iter().zip(&troupe.poses) {
                let (mut known_transform, mut known_dress) = figures.get_mut(*member)?;
                known_transform.set_if_neq(*transform);
                known_dress.set_if_neq(dress.clone());
            }
            for pose in &troupe.poses[members.len()..] {
                let material = MeshMaterial3d(cast.materials[&surface_of(troupe)].clone());
                let mut figure =
                    commands.spawn((Figure, pose.clone(), Mesh3d(mesh.clone()), material));
                // The shadows of scenery are part of the ground.
                figure.insert_if(NotShadowCaster, || matches!(troupe.form, Form::Plot(_)));
                members.push(figure.insert(set.membership(entity)).id());
            }
            cast.troupes.insert(troupe.key(), members);
        }
        for gone in former.into_values().flatten() {
            commands.entity(gone).despawn();
        }
    }
    wardrobe
        .0
        .retain(|_, (_, used)| frame.0.wrapping_sub(*used) < KEPT_FRAMES);
    Ok(())
}
