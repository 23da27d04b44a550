//! The figures of a diorama, and its camera. No driver is needed for these.

use super::effects::{BUMPING_KARA, BUSY_ANTS, first, one_ant_at};
use super::film::{Film, run_of};
use super::{catalog, read_scene};
use crate::document::viewing::{CameraView, ViewKind};
use crate::playback::camera::{CameraRig, nearest_lap};
use crate::sim::{Cell, Size};
use crate::view::animation::Effects;
use crate::view::diorama::shot::{Form, Shot};
use crate::view::look::Looks;
use crate::view::projection::{Projection, middle};
use crate::worlds::ants::rules::events::{Delivered, FoodGrew, Fought, Hatched, Stole};
use crate::worlds::registry;
use bevy::camera::CameraProjection;
use bevy::prelude::*;

/// The places of all figures.
fn figures(shot: &Shot) -> Vec<Vec3> {
    let troupes = shot
        .troupes
        .iter()
        .filter(|troupe| matches!(troupe.form, Form::Figure(_)));
    troupes
        .flat_map(|troupe| &troupe.poses)
        .map(|(transform, _)| transform.translation)
        .collect()
}

fn figures_near(film: &mut Film, cell: Cell, reach: f32) -> Vec<Vec3> {
    let middle = ivec2(cell.x, cell.y).as_vec2();
    figures(&film.shot())
        .into_iter()
        .filter(|place| place.xz().distance(middle) <= reach)
        .collect()
}

#[test]
fn worlds_and_presets_ask_for_the_diorama_and_a_scene_without_a_kind_is_flat() {
    let catalog = catalog();
    let presets = catalog.presets().iter().map(|preset| preset.name);
    for name in presets.chain(["robots", "kara", "ants"]) {
        let run = run_of(name);
        assert_eq!(run.presentation.view.kind, ViewKind::Diorama, "{name}");
        let map = run.log.start.layout.size;
        assert!(
            registry()
                .resource::<Looks>()
                .of(run.world_type())
                .bulk(map)
                .is_some(),
            "{name}"
        );
    }
    assert_eq!(run_of(BUSY_ANTS).presentation.view.kind, ViewKind::Flat);
}

#[test]
fn scrubbing_back_poses_all_as_playing_did() {
    let places = |film: &mut Film| {
        let bits = |place: Vec3| place.to_array().map(f32::to_bits);
        let mut places: Vec<_> = figures(&film.shot()).into_iter().map(bits).collect();
        places.sort();
        places
    };
    for source in [BUSY_ANTS, BUMPING_KARA, "robots-warehouse"] {
        let mut film = Film::of(run_of(source)).in_diorama();
        let mut played = Vec::new();
        for _ in 0..3 {
            let tick = film.playback.view().tick();
            film.play(0.5);
            played.push((tick, places(&mut film)));
            film.play(if source == BUMPING_KARA { 0.5 } else { 39.5 });
        }
        assert_ne!(played[0].1, played[1].1);
        for (tick, then) in played.iter().rev() {
            film.seek(*tick);
            film.play(0.5);
            assert!(places(&mut film) == *then, "{source} after tick {tick}");
        }
    }
}

#[test]
fn a_pile_stands_until_the_ant_has_reached_it_and_seven_ants_are_seven() {
    let mut film = one_ant_at("A........\n.........\n.....1...\n.........", 1).in_diorama();
    film.play(0.2);
    assert_eq!(figures_near(&mut film, Cell::new(5, 2), 0.1).len(), 1);
    film.play(2.8);
    assert_eq!(figures_near(&mut film, Cell::new(5, 2), 0.1), []);

    let mut film =
        one_ant_at("A........\n.........\n.........\n.........\n.........", 7).in_diorama();
    let ants = figures_near(&mut film, Cell::new(4, 2), 1.2);
    assert_eq!(ants.len(), 7);
    for (number, ant) in ants.iter().enumerate() {
        assert!(
            ants[..number]
                .iter()
                .all(|other| other.distance(*ant) > 0.4)
        );
    }
}

#[test]
fn each_event_of_the_ants_gets_its_figures_after_they_have_arrived_and_not_before() {
    let mut film = Film::of(run_of(BUSY_ANTS)).in_diorama();
    let cases = [
        ("fight", first(&mut film, |fought: &Fought| fought.cell)),
        ("new food", first(&mut film, |grew: &FoodGrew| grew.cell)),
        (
            "hatching",
            first(&mut film, |hatched: &Hatched| hatched.cell),
        ),
        ("theft", first(&mut film, |stole: &Stole| stole.cell)),
        (
            "delivery",
            first(&mut film, |delivered: &Delivered| delivered.cell),
        ),
    ];
    for (name, (tick, cell)) in cases {
        let [before, after] = [0.7, 1.0].map(|glide| {
            film.seek(tick - 1);
            film.play(glide);
            let [on, off] = [Effects::On, Effects::Off].map(|effects| {
                film.set_effects(effects);
                figures_near(&mut film, cell, 1.0).len()
            });
            on - off
        });
        assert!(
            after > before,
            "{name}: {before} figures before, {after} after"
        );
    }
}

fn projections() -> Vec<(CameraView, Projection)> {
    let viewport = egui::Rect::from_min_size(egui::pos2(40.0, 30.0), egui::vec2(1100.0, 600.0));
    let room = viewport.with_max_x(800.0);
    let (looks, mut all) = (registry().resource::<Looks>().clone(), Vec::new());
    for source in ["robots", "kara", "ants"] {
        let mut film = Film::of(run_of(source));
        let look = looks.of(film.playback.view().world_type());
        let (.., simulation) = film.playback.settings();
        for map in [Size::new(3, 2), Size::new(80, 40), Size::new(20, 90)] {
            for (turn, tilt, zoom) in [
                (0.0, 0.0, 1.0),
                (-11.0, 42.0, 1.0),
                (130.0, 80.0, 1.0),
                (250.0, 60.0, 3.0),
                (77.0, 80.0, 2000.0),
            ] {
                let view = CameraView {
                    turn: Some(turn),
                    tilt: Some(tilt),
                    zoom,
                    ..CameraView::WHOLE_MAP
                };
                let mut camera = CameraRig::default();
                camera.glide_to(view);
                camera.arrive(simulation.world());
                all.push((
                    view,
                    Projection::of_diorama(viewport, room, map, &camera, look.bulk(map).unwrap()),
                ));
            }
        }
    }
    all
}

#[test]
fn the_whole_map_fills_the_frame_from_any_side_and_the_camera_stays_level_above_the_ground() {
    for (view, projection) in projections() {
        let lens = projection.lens.unwrap();
        let eye = lens.eye.translation;
        assert!(
            eye.y > lens.bulk.relief.at(eye.xz()) + 0.2 && lens.eye.right().y.abs() < 1e-5,
            "{view:?}"
        );
        if view.zoom == 1.0 && projection.map.area() > 100 {
            let outline = egui::Rect::from_points(
                &lens
                    .bulk
                    .corners()
                    .map(|corner| lens.project(corner).unwrap().0),
            );
            let share = (outline.size() / projection.room.size()).max_elem();
            assert!(
                projection.room.contains_rect(outline) && share > 0.9,
                "{view:?}: {outline}"
            );
        }
    }
}

#[test]
fn the_pointer_and_the_renderer_agree_on_where_each_cell_is() {
    for (view, projection) in projections()
        .into_iter()
        .filter(|(view, _)| view.tilt < Some(70.0))
    {
        let lens = projection.lens.unwrap();
        let viewport = projection.viewport;
        let clip_from_world =
            lens.opening(viewport).get_clip_from_view() * lens.eye.to_matrix().inverse();
        for cell in projection.map.cells().step_by(7) {
            let point = projection.to_screen(middle(cell));
            if viewport.contains(point) {
                let drawn = clip_from_world.project_point3(lens.ground(middle(cell)));
                let drawn =
                    viewport.center() + egui::vec2(drawn.x, -drawn.y) * viewport.size() / 2.0;
                assert!(drawn.distance(point) < 0.1, "{view:?}: {cell}");
                assert!(
                    projection.to_map(point).distance(middle(cell)) < 0.1,
                    "{view:?}: {cell}"
                );
            }
        }
    }
}

#[test]
fn a_riding_camera_comes_round_behind_kara_gently() {
    const FRAMES_A_TICK: usize = 15;
    let scene = format!(
        "world = 'kara'\n[parameters]\n\
         source = 'kara.turnRight(); for (int i = 0; i < 12; i++) kara.move();'\n\
         [[cue]]\ntick = 0\nride = 'kara'\n[map]\nrows = '''\n.>.\n{}'''",
        "...\n".repeat(13)
    );
    let mut film = Film::of(run_of(&scene)).in_diorama();
    let mut turns = Vec::new();
    for _ in 0..13 * FRAMES_A_TICK {
        turns.push(nearest_lap(film.shot().lens.angles.turn, 135.0));
        film.play(1.0 / FRAMES_A_TICK as f64);
    }
    assert!(
        (turns[0] - 90.0).abs() < 0.1 && (turns[turns.len() - 1] - 180.0).abs() < 2.0,
        "{turns:?}"
    );
    // At 60 frames a second, that is 90 degrees a second.
    assert!(
        turns
            .windows(2)
            .all(|pair| (0.0..1.5).contains(&(pair[1] - pair[0]))),
        "{turns:?}"
    );
    let shot = film.shot();
    assert!(
        shot.lens.eye.translation.z < shot.watched.unwrap().y - 2.0,
        "it is behind her"
    );
}

#[test]
fn a_camera_cue_that_cannot_be_meant_is_refused_by_name() {
    for (cue, word) in [
        ("camera = { tilt = 95 }", "`tilt` takes 0 to 80"),
        ("camera = { turn = nan }", "`turn`"),
        ("follow = 'kara'\nride = 'kara'", "not both"),
        ("view = '3d'", "diorama"),
    ] {
        let scene = read_scene(&format!("world = 'kara'\n[[cue]]\ntick = 0\n{cue}"));
        let problem = scene.and_then(|scene| scene.build()).err().unwrap().en;
        assert!(problem.contains(word), "{problem}");
    }
}
