//! Pointing, steering and switching in the diorama. Its shots are made, and nothing draws them.

use super::driver::{Window, with_window};
use crate::playback::annotations::Annotations;
use crate::playback::camera::{Angles, CameraRig};
use crate::playback::requests::ViewRequest;
use crate::sim::{Cell, Occupancy, Roster, Value};
use crate::ui::settings::DioramaWorks;
use crate::view::anchor::Anchored;
use crate::view::projection::middle;
use egui::{Event, Key, Modifiers, MouseWheelUnit, Pos2, TouchPhase, vec2};
use std::path::Path;

impl Window {
    pub fn allow_diorama(&mut self) {
        self.app().0.insert_resource(DioramaWorks);
        self.settle();
    }

    fn is_diorama(&self) -> bool {
        self.projection().unwrap().lens.is_some()
    }

    fn camera(&mut self) -> CameraRig {
        *self.app().shown()
    }

    fn let_camera_arrive(&mut self) {
        while self.camera().is_moving() {
            self.0.step();
        }
        self.settle();
    }

    fn point(&self, cell: Cell, height: f32) -> Pos2 {
        self.projection()
            .unwrap()
            .to_screen(middle(cell).raised(height))
    }

    fn is_walkable(&self, cell: Cell) -> bool {
        self.world().resource::<Occupancy>().is_walkable(cell)
    }
}

fn with_turned(source: &str, test: impl FnOnce(&mut Window, &Path)) {
    with_window(source, |window, home| {
        window.allow_diorama();
        window.app().send(ViewRequest::Orbit(Angles {
            turn: 140.0,
            tilt: 14.0,
        }));
        window.settle();
        test(window, home)
    });
}

#[test]
fn one_key_switches_and_keeps_the_place() {
    with_turned("robots", |window, _| {
        let centre = egui::pos2(30.0, 22.0);
        window.app().send(ViewRequest::Zoom {
            centre,
            anchor: centre,
            factor: 4.0,
        });
        for is_diorama in [false, true] {
            window.press(Modifiers::NONE, Key::M);
            assert_eq!(window.is_diorama(), is_diorama);
            let projection = window.projection().unwrap();
            assert!(projection.to_map(projection.room.center()).distance(centre) < 0.5);
        }
    });
}

#[test]
fn without_a_driver_or_on_a_huge_map_the_key_says_why_it_stays_flat() {
    with_window("kara", |window, _| {
        window.press(Modifiers::NONE, Key::M);
        assert!(!window.is_diorama() && window.shows("driver cannot draw it"));
        window.allow_diorama();
        assert!(window.is_diorama());
        window.app().set("width", Value::Number(1000));
        window.app().set("corridors", Value::Number(10));
        window.press(Modifiers::NONE, Key::M);
        assert!(!window.is_diorama() && window.shows("too large for the diorama"));
    });
}

#[test]
fn the_tools_mean_what_is_seen_under_the_pointer() {
    with_turned("kara", |window, _| {
        let kara = |window: &Window| {
            *window
                .world()
                .get::<Cell>(Roster::of(window.world())[0])
                .unwrap()
        };
        let from = kara(window);
        // From above, no tree is in front of her.
        window.app().send(ViewRequest::Orbit(Angles {
            turn: 0.0,
            tilt: -16.0,
        }));
        window.settle();
        window.drag(&[window.point(from, 0.25)]);
        assert!(window.app().shown::<Annotations>().selected.is_some());
        let to = Cell::new(if from.x > 5 { 2 } else { 9 }, from.y);
        window.drag(&[
            window.point(from, 0.25),
            window.point(Cell::new(6, from.y), 0.25),
            window.point(to, 0.25),
        ]);
        assert_eq!(kara(window), to);

        // The ground behind this crown belongs to another cell.
        window.app().send(ViewRequest::Orbit(Angles {
            turn: 0.0,
            tilt: 16.0,
        }));
        window.settle();
        let tree = Cell::new(0, 4);
        let trees = |window: &Window| {
            let map = window.world().resource::<Occupancy>().size();
            map.cells()
                .filter(|cell| !window.is_walkable(*cell))
                .count()
        };
        let (crown, before) = (window.point(tree, 0.55), trees(window));
        assert!(
            window
                .projection()
                .unwrap()
                .to_map(crown)
                .distance(middle(tree))
                > 0.6
        );
        window.press(Modifiers::NONE, Key::E);
        window.drag(&[crown, crown, crown]);
        assert!(window.is_walkable(tree) && trees(window) == before - 1);

        window.press(Modifiers::NONE, Key::B);
        window.drag(&[window.point(tree, 0.0)]);
        assert!(!window.is_walkable(tree) && trees(window) == before);
    });
}

#[test]
fn the_ground_stays_under_the_pointer_while_it_is_dragged_or_zoomed() {
    with_turned("robots", |window, _| {
        let corner = Cell::new(0, 0);
        let start = window.point(corner, 0.0);
        let path = [0.0, 20.0, 40.0, 60.0, 80.0].map(|step| start + vec2(step, step / 4.0));
        window.drag(&path);
        assert!(window.point(corner, 0.0).distance(path[4]) < 3.0);

        let cell = Cell::new(50, 12);
        let pointer = window.point(cell, 0.0);
        window.0.event(Event::PointerMoved(pointer));
        for _ in 0..40 {
            let (unit, phase) = (MouseWheelUnit::Point, TouchPhase::Move);
            window.0.event(Event::MouseWheel {
                unit,
                phase,
                delta: vec2(0.0, 7.0),
                modifiers: Modifiers::NONE,
            });
            window.0.step();
        }
        window.settle();
        assert!(window.camera().zoom() > 2.5 && window.point(cell, 0.0).distance(pointer) < 3.0);
    });
}

#[test]
fn keys_alone_pan_zoom_and_orbit_and_f_brings_the_first_view_back() {
    with_turned("ants", |window, _| {
        let before = window.projection().unwrap();
        window.press(Modifiers::SHIFT, Key::ArrowRight);
        window.let_camera_arrive();
        let moved = window.projection().unwrap().to_screen(before.centre())
            - before.to_screen(before.centre());
        assert!(moved.x < -40.0 && moved.y.abs() < 15.0, "{moved}");

        window.press(Modifiers::NONE, Key::Plus);
        for _ in 0..12 {
            window.press(Modifiers::COMMAND, Key::ArrowLeft);
            window.press(Modifiers::COMMAND, Key::ArrowDown);
        }
        window.let_camera_arrive();
        assert_eq!(
            window.camera().angles(),
            Angles {
                turn: 311.0,
                tilt: 80.0
            }
        );
        assert_eq!((window.camera().zoom(), window.app().tick()), (1.25, 0));

        window.press(Modifiers::NONE, Key::F);
        window.let_camera_arrive();
        // The short way round.
        let home = Angles {
            turn: Angles::THREE_QUARTERS.turn + 360.0,
            ..Angles::THREE_QUARTERS
        };
        assert_eq!(
            (window.camera().angles(), window.camera().zoom()),
            (home, 1.0)
        );
    });
}
