//! Events in the picture: after their cause, and the same however the moment was reached.

use super::film::{Film, run_of};
use crate::document::scene::Run;
use crate::jobs::JobControl;
use crate::sim::{Cell, Simulation, recent_events, verdict};
use crate::view::animation::Effects;
use crate::view::marks::FAULT_RED;
use crate::view::teams::team_color;
use crate::view::theme::{Theme, rgb};
use crate::worlds::ants::rules::events::{Delivered, FoodGrew, Fought, Hatched, Stole};
use egui::Color32;

const GRAIN: Color32 = rgb(0xffc629);
const CLASH: Color32 = rgb(0xff5a1f);
pub(super) const BUSY_ANTS: &str = "world = 'ants'\nseed = 2\n[parameters]\ncolonies = 3\nsize_factor = 6\n\
    max_ants = 12\nbot_blue = 'raider'\nraiders = 60\nrounds = 150\n";
pub(super) const BUMPING_KARA: &str = "world = 'kara'\n[parameters]\n\
    source = 'kara.move(); kara.removeLeaf(); kara.putLeaf(); kara.move(); kara.move();'\n\
    [map]\nrows = '''\n.....\n>*.#.\n.....\n'''";

pub(super) fn one_ant_at(cells: &str, count: u32) -> Film {
    Film::of(run_of(&format!(
        "world = 'ants'\n[parameters]\nfood_every = 1000\nscouts = 0\n[map]\nrows = '''\n{cells}\n'''\n\
         pieces = [{{ kind = 'ant', x = 4, y = 2, color = 'red', count = {count} }}]"
    )))
}

#[test]
fn playing_scrubbing_back_and_a_stored_run_show_the_same() {
    for source in [
        BUSY_ANTS,
        BUMPING_KARA,
        "robots-stuck",
        "robots-warehouse",
        "kara-passes-exit",
    ] {
        let mut film = Film::of(run_of(source));
        let mut played = Vec::new();
        // Past a keyframe, with a picture in the middle of every sixth glide.
        while played.len() < 12 && verdict(film.playback.view().world()).is_none() {
            let tick = film.playback.view().tick();
            film.play(0.5);
            played.push((tick, film.picture()));
            film.play(if [BUMPING_KARA, "robots-stuck"].contains(&source) {
                0.5
            } else {
                5.5
            });
        }
        let log = film.playback.view().simulation.log().clone();
        let log = Simulation::record_moves(&log, 1 << 20, &JobControl::default()).unwrap();
        let mut stored = Film::of(Run {
            log,
            ..run_of(source)
        });
        // The picture of the end has a time of its own.
        played.pop();
        assert!(played.len() >= 2, "{source}");
        for (tick, picture) in played.iter().rev() {
            for film in [&mut film, &mut stored] {
                film.seek(*tick);
                film.play(0.5);
                assert!(film.picture() == *picture, "{source} after tick {tick}");
            }
        }
    }
}

#[test]
fn a_pile_is_there_until_the_ant_has_reached_it() {
    let mut film = one_ant_at("A........\n.........\n.....1...\n.........", 1);
    let pile = Cell::new(5, 2);
    let whole = film.count(GRAIN, pile, 0.25);
    film.play(0.2);
    assert!(whole > 30 && film.count(GRAIN, pile, 0.25) > whole / 2);
    assert_eq!(
        film.count(GRAIN, Cell::new(4, 2), 0.7),
        0,
        "the ant holds nothing yet"
    );
    film.play(2.8);
    assert_eq!(film.count(GRAIN, pile, 0.25), 0);
    assert!(
        film.count(GRAIN, Cell::new(3, 1), 1.5) > 30,
        "the ant holds it"
    );
}

/// The first tick that has this event on a cell where none has been for a while.
pub(super) fn first<E: crate::sim::TickEvent>(
    film: &mut Film,
    cell_of: fn(&E) -> Cell,
) -> (u64, Cell) {
    for tick in 1..150 {
        film.seek(tick);
        if let Some((_, event)) = recent_events::<E>(film.playback.view().world()).next() {
            return (tick, cell_of(event));
        }
    }
    panic!("no `{}` in this game", E::NAME);
}

#[test]
fn each_event_of_the_ants_shows_after_they_have_arrived_and_not_before() {
    let mut film = Film::of(run_of(BUSY_ANTS));
    let blue = team_color(1, Theme::Light);
    let cases = [
        (
            "fight",
            first(&mut film, |fought: &Fought| fought.cell),
            CLASH,
            0.8,
        ),
        (
            "new food",
            first(&mut film, |grew: &FoodGrew| grew.cell),
            rgb(0x4cbb4c),
            1.5,
        ),
        (
            "hatching",
            first(&mut film, |hatched: &Hatched| hatched.cell),
            Color32::WHITE,
            0.6,
        ),
        (
            "theft",
            first(&mut film, |stole: &Stole| stole.cell),
            blue,
            1.5,
        ),
        (
            "delivery",
            first(&mut film, |delivered: &Delivered| delivered.cell),
            Color32::WHITE,
            1.5,
        ),
    ];
    for (name, (tick, cell), color, reach) in cases {
        // What effects add to the plain picture.
        let mut added = |glide: f64| {
            film.seek(tick - 1);
            film.play(glide);
            let [on, off] = [Effects::On, Effects::Off].map(|effects| {
                film.set_effects(effects);
                film.count(color, cell, reach) as i64
            });
            on - off
        };
        let before = added(0.7);
        let after = added(1.0);
        assert!(
            before <= 4 && after >= 10,
            "{name}: {before} pixels before, {after} after"
        );
    }
}

#[test]
fn those_that_fall_are_seen_to_meet_first() {
    let mut film = Film::of(run_of(BUSY_ANTS));
    let (tick, cell) = first(&mut film, |fought: &Fought| fought.cell);
    let fallen = recent_events::<Fought>(film.playback.view().world());
    let colonies: Vec<u32> = fallen.map(|(_, fought)| fought.colony).collect();
    film.seek(tick - 1);
    film.play(0.78);
    for colony in colonies {
        assert!(film.count(team_color(colony, Theme::Light), cell, 1.0) > 20);
    }
}

#[test]
fn seven_ants_on_a_cell_cover_much_more_than_two() {
    let [two, seven] = [2, 7].map(|count| {
        let mut film = one_ant_at(
            "A........\n.........\n.........\n.........\n.........",
            count,
        );
        film.count(team_color(0, Theme::Light), Cell::new(4, 2), 1.6)
    });
    assert!(two > 100 && 10 * seven > 17 * two, "{two} and {seven}");
}

#[test]
fn kara_bumps_before_the_tree_is_marked() {
    let mut film = Film::of(run_of(BUMPING_KARA));
    let corner = |film: &mut Film| film.count(FAULT_RED, Cell::new(4, 0), 0.7);
    film.play(4.0);
    let at_rest = film.picture();
    film.play(0.6);
    assert!(verdict(film.playback.view().world()).is_some());
    assert!(film.picture() != at_rest && corner(&mut film) == 0);
    film.play(1.0);
    assert!(corner(&mut film) > 30);
}

#[test]
fn a_robot_has_its_sign_while_the_run_goes_on() {
    let scene = "world = 'robots'\n[parameters]\nstrategy = 'classic'\n[map]\nrows = '''\n\
        A.......a\n.........\n.........\n....#....\n....#....\n..B.#.b..\n....#....\n....#....\n'''";
    let mut film = Film::of(run_of(scene));
    let sign = |film: &mut Film| film.count(FAULT_RED, Cell::new(3, 5), 1.0);
    film.play(1.5);
    assert_eq!(sign(&mut film), 0);
    film.play(2.5);
    assert!(sign(&mut film) > 30 && verdict(film.playback.view().world()).is_none());
}

#[test]
fn effects_that_would_flicker_are_left_out() {
    for source in [BUSY_ANTS, "robots-warehouse"] {
        let mut film = Film::of(run_of(source));
        film.seek(60);
        let lively = film.picture();
        film.set_speed(1000.0);
        let fast = film.picture();
        film.set_effects(Effects::Off);
        assert!(film.picture() == fast && fast != lively, "{source}");
    }
}

#[test]
fn the_flourish_plays_once_and_leaves_the_picture_that_a_seek_gives() {
    for source in ["kara", "robots", BUSY_ANTS] {
        let mut film = Film::of(run_of(source));
        while !film.playback.view().is_over() {
            film.play(1.0);
        }
        film.play(2.0);
        let celebrating = film.picture();
        film.play(20.0);
        let after = film.picture();
        assert!(
            celebrating != after && !film.playback.view().is_animating(),
            "{source}"
        );
        let end = film.playback.view().tick();
        film.seek(0);
        film.seek(end);
        assert!(film.picture() == after, "{source}");
    }
}
