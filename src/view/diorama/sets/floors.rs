//! Each set's ground with its overlays, and the marks on that.

use super::orders::{Order, Patience, Set};
use crate::jobs::Job;
use crate::view::diorama::ground::sheet;
use crate::view::diorama::marks::Marks;
use crate::view::diorama::material::{Setting, Surface, Toy, picture};
use crate::view::diorama::shot::{Finish, Shared};
use crate::view::diorama::site::{Grain, Site};
use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use egui::{Color32, ColorImage};
use std::time::Duration;

/// A brush that is still moving would make a fine ground useless at once.
const WAIT_FOR_BRUSH: Duration = Duration::from_millis(120);

/// The assets of an entity that is one of a kind.
struct Piece {
    mesh: Handle<Mesh>,
    material: Handle<Toy>,
}

#[derive(Component)]
pub(super) struct Floor {
    ground: Piece,
    marks: Piece,
    /// The latest site, and the job that bakes its fine ground.
    wanted: Option<(Shared<Site>, Option<Job<()>>)>,
    laid: Option<Laid>,
    tint: Option<(Shared<ColorImage>, Handle<Image>)>,
}

/// The ground that shows.
struct Laid {
    site: Shared<Site>,
    grain: Grain,
    picture: Handle<Image>,
}

/// Marks are made anew in each frame. Alone in their buffer, they would take that with them each time.
#[derive(Resource)]
pub(super) struct BufferKeeper {
    _mesh: Handle<Mesh>,
}

impl FromWorld for BufferKeeper {
    fn from_world(world: &mut World) -> Self {
        let mut marks = Marks::default();
        marks.add([(Vec3::ZERO, Color32::TRANSPARENT)], [[0; 3]]);
        Self {
            _mesh: world.add_asset(marks.to_mesh()),
        }
    }
}

pub(super) fn set_up(
    sets: Query<(Entity, &Set), Added<Set>>,
    meshes: Res<Assets<Mesh>>,
    materials: Res<Assets<Toy>>,
    mut commands: Commands,
) {
    for (entity, set) in &sets {
        let [ground, marks] = ["ground", "marks"].map(|name| {
            let piece = Piece {
                mesh: meshes.reserve_handle(),
                material: materials.reserve_handle(),
            };
            commands.spawn((
                Name::new(name),
                set.membership(entity),
                Mesh3d(piece.mesh.clone()),
                MeshMaterial3d(piece.material.clone()),
                (NoFrustumCulling, NotShadowCaster),
            ));
            piece
        });
        commands.entity(entity).insert(Floor {
            ground,
            marks,
            wanted: None,
            laid: None,
            tint: None,
        });
    }
}

/// Until the fine ground is baked, the former one stays if only props have changed. Otherwise a
/// draft stands in.
pub(super) fn bake(
    patience: Res<Patience>,
    mut sets: Query<(&mut Set, &mut Order, &mut Floor)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    for (mut set, mut order, mut floor) in &mut sets {
        let site = order.shot.site.clone();
        let is_ready = *patience == Patience::Endless || site.is_baked(Grain::Fine);
        if floor
            .wanted
            .as_ref()
            .is_none_or(|(wanted, _)| *wanted != site)
        {
            floor.wanted = Some((
                site.clone(),
                (!is_ready).then(|| start_baking(site.clone())),
            ));
        }
        set.is_baking = !is_ready;
        let grain = if is_ready { Grain::Fine } else { Grain::Draft };
        let serves = |laid: &Laid| match grain {
            Grain::Fine => laid.site == site && laid.grain == Grain::Fine,
            Grain::Draft => laid.site == site || differs_in_props(&laid.site, &site),
        };
        if !floor.laid.as_ref().is_some_and(serves) {
            let sheet = sheet(site.plan.area, &order.shot.lens.bulk.relief);
            meshes.insert(&floor.ground.mesh, sheet)?;
            let picture = images.add(site.ground(grain).picture.clone());
            floor.laid = Some(Laid {
                site,
                grain,
                picture,
            });
            order.set_changed();
            set.unsettle();
        }
    }
    Ok(())
}

fn start_baking(site: Shared<Site>) -> Job<()> {
    Job::start(move |control| {
        std::thread::sleep(WAIT_FOR_BRUSH);
        if !control.is_cancelled() {
            site.ground(Grain::Fine);
        }
    })
}

fn differs_in_props(one: &Site, other: &Site) -> bool {
    let outline = |site: &Site| (site.plan.area, site.plan.beyond, site.theme);
    outline(one) == outline(other) && !one.plan.has_shore
}

/// A corner, and the reciprocal of the size.
fn coverage(area: Rect) -> Vec4 {
    (area.min, area.size().recip()).into()
}

pub(super) fn lay_ground(
    mut sets: Query<(&mut Set, &Order, &mut Floor), Changed<Order>>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<Toy>>,
) -> Result {
    for (mut set, Order { shot, finish, .. }, mut floor) in &mut sets {
        if floor.tint.is_some() != shot.tint.is_some() {
            set.unsettle();
        }
        let relief = shot.lens.bulk.relief;
        let mut tint_area = relief.map;
        floor.tint = shot.tint.clone().map(|tint| {
            let size = uvec2(tint.width() as u32, tint.height() as u32);
            tint_area = relief.map.inflate(relief.map.width() / (size.x - 2) as f32);
            match floor.tint.take() {
                Some(known) if known.0 == tint => known,
                _ => (
                    tint.clone(),
                    images.add(picture(size, tint.as_raw().to_vec())),
                ),
            }
        });
        let Some(laid) = &floor.laid else {
            continue;
        };
        let plan = &laid.site.plan;
        let surface = if plan.has_shore {
            Surface::Shore
        } else {
            Surface::Ground
        };
        let material = Toy {
            setting: Setting {
                picture_area: coverage(laid.site.ground(laid.grain).area),
                tint_area: coverage(tint_area),
                swell: shot.swell,
                chequer: plan.chequer,
                sink: (0.001 + 2.0 * relief.height / shot.lens.distance).min(0.2),
                ..default()
            },
            picture: Some(laid.picture.clone()),
            tint: floor.tint.as_ref().map(|(_, image)| image.clone()),
            has_shadow_map: *finish == Finish::Shadowed,
            ..Toy::new(surface, laid.site.theme)
        };
        if materials.get(&floor.ground.material) != Some(&material) {
            materials.insert(&floor.ground.material, material)?;
        }
    }
    Ok(())
}

pub(super) fn lay_marks(
    sets: Query<(&Order, &Floor), Changed<Order>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Toy>>,
) -> Result {
    for (Order { shot, .. }, Floor { marks, .. }) in &sets {
        meshes.insert(&marks.mesh, shot.marks.to_mesh())?;
        if !materials.contains(&marks.material) {
            materials.insert(&marks.material, Toy::new(Surface::Marks, shot.site.theme))?;
        }
    }
    Ok(())
}
