//! Directing a film in the strip.

use super::driver::{Window, with_window};
use crate::document::cue::{Cue, CueKind};
use crate::document::presentation::Presentation;
use crate::document::scene_watch::SceneConflict;
use crate::film::settings::FilmSettings;
use crate::playback::camera::CameraRig;
use crate::playback::playhead::Playback;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::sim::{Params, Value};
use crate::text::Text;
use crate::view::offscreen::picture::PictureSize;
use crate::worlds::robots::rules::params::ROBOTS;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, Pos2, Rect, pos2, vec2};
use egui_kittest::kittest::Queryable;
use std::path::Path;

/// Ten ticks at one a second, so twelve seconds of film.
const SCENE: &str = "world = 'robots'\n[parameters]\nstrategy = 'shortest'\n[view]\nspeed = 1\n\
    [map]\nrows = '''\nA.........a\n...........\n'''\n";

fn with_scene(more: &str, test: impl FnOnce(&mut Window, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    let scene = folder.path().join("scene.toml");
    std::fs::write(&scene, format!("{SCENE}{more}")).unwrap();
    with_window(scene.to_str().unwrap(), |window, _| {
        window.press(Modifiers::NONE, Key::F2);
        window.wait_for_length();
        test(window, &scene);
    });
}

impl Window {
    pub(super) fn wait_for_length(&mut self) -> f64 {
        loop {
            self.settle();
            let table = &self.app().shown::<Playback>().timetable;
            if let Some(last) = table.last_second() {
                return last - table.first_second();
            }
        }
    }

    fn cues(&mut self) -> Vec<Cue> {
        self.app().shown::<Presentation>().cues.clone()
    }

    fn go_to_time(&mut self, time: f64) {
        self.app().send(PlaybackRequest::GoToTime(time));
        self.settle();
    }

    fn span_of_first_cue(&mut self) -> [f64; 2] {
        let span = &self.app().shown::<Playback>().timetable.timings[0].span;
        [span.start, span.end].map(|time| (time * 10.0).round() / 10.0)
    }

    fn block(&self, label: &str) -> Rect {
        self.0.get_by_role_and_label(Role::Unknown, label).rect()
    }

    fn drag_sideways(&mut self, from: Pos2, points: f32) {
        self.drag(&[
            from,
            from + vec2(points / 2.0, 0.0),
            from + vec2(points, 0.0),
        ]);
    }
}

#[test]
fn a_caption_is_added_typed_dragged_stretched_deleted_and_brought_back() {
    with_scene("", |window, scene| {
        window.go_to_time(2.5);
        window.click("Caption");
        window.0.event(Event::Text("Off it goes".into()));
        window.press(Modifiers::NONE, Key::Escape);
        assert_eq!(
            window.cues()[0].kind,
            CueKind::Caption(Text::same("Off it goes"))
        );
        assert_eq!(window.span_of_first_cue(), [2.5, 6.5]);

        let second = window.block("Off it goes").width() / 4.0;
        window.drag_sideways(window.block("Off it goes").center(), 2.0 * second);
        assert_eq!(window.span_of_first_cue(), [4.5, 8.5]);
        window.drag_sideways(
            window.block("Off it goes").right_center() - vec2(2.0, 0.0),
            -second,
        );
        assert_eq!(window.span_of_first_cue(), [4.5, 7.5]);

        window.click("Delete");
        assert_eq!(window.cues(), []);
        for span in [[4.5, 7.5], [4.5, 8.5], [2.5, 6.5]] {
            window.press(Modifiers::COMMAND, Key::Z);
            assert_eq!(window.span_of_first_cue(), span, "a drag is one step");
        }

        window.press(Modifiers::COMMAND, Key::S);
        let saved = window.cues();
        with_window(scene.to_str().unwrap(), |other, _| {
            assert_eq!(other.cues(), saved)
        });
    });
}

#[test]
fn use_this_view_moves_the_camera_from_the_playhead_on() {
    with_scene("", |window, _| {
        window.go_to_time(4.0);
        let centre = pos2(5.0, 0.5);
        window.app().send(ViewRequest::Zoom {
            centre,
            anchor: centre,
            factor: 3.0,
        });
        window.click("Use this view");
        for (time, zoom) in [(1.0, 1.0), (8.0, 3.0), (3.9, 1.0)] {
            window.go_to_time(time);
            assert_eq!(
                window.app().shown::<CameraRig>().destination().zoom,
                zoom,
                "at {time}"
            );
        }
    });
}

#[test]
fn a_parameter_that_is_set_in_the_strip_changes_at_the_playhead() {
    with_scene("", |window, _| {
        window.go_to_time(3.0);
        window.app().set("robots", Value::Number(3));
        window.wait_for_length();
        for (time, robots) in [(2.0, 1), (3.5, 3), (0.0, 1)] {
            window.go_to_time(time);
            assert_eq!(
                window.world().resource::<Params>().value(&ROBOTS),
                &Value::Number(robots)
            );
        }
        assert_eq!(window.cues()[0].tick, 3);
    });
}

#[test]
fn the_export_is_as_long_as_the_strip_and_the_dialog_say() {
    with_scene("", |window, scene| {
        assert_eq!(window.wait_for_length(), 12.0);
        window.click("Card");
        window.press(Modifiers::NONE, Key::Escape);
        window.go_to_time(5.0);
        window.click("Hold");
        assert_eq!(window.wait_for_length(), 17.0);
        window.go_to_time(1.0);
        window.press(Modifiers::NONE, Key::I);
        window.go_to_time(9.5);
        window.press(Modifiers::NONE, Key::O);

        let video = &mut window
            .app()
            .resource_mut::<FilmSettings>()
            .into_inner()
            .video;
        video.size = PictureSize::new(64, 36);
        video.fps = 4;
        window.click("Export…");
        assert!(window.shows("34 frames"));
        window.click("Export the film…");
        window.pick(scene.with_file_name("%02d.png"));
        let written = scene.parent().unwrap().read_dir().unwrap().count() - 1;
        assert_eq!(written, 34);
    });
}

#[test]
fn a_scene_that_is_edited_elsewhere_reloads_but_never_over_unsaved_cues() {
    with_scene("", |window, scene| {
        let write = |caption: &str| {
            std::fs::write(scene, format!("{SCENE}[[cue]]\ncaption = '{caption}'")).unwrap()
        };
        write("Theirs");
        window.settle();
        assert_eq!(
            window.cues()[0].kind,
            CueKind::Caption(Text::same("Theirs"))
        );

        window.click("Spotlight");
        let mine = window.cues();
        write("Theirs again");
        window.settle();
        assert!(window.app().shown::<SceneConflict>().is_open());
        assert_eq!(window.cues(), mine);
    });
}

#[test]
fn a_scene_whose_sound_is_missing_opens_and_names_it() {
    with_scene("[[sound]]\nfile = 'gone.mp3'", |window, _| {
        while !window.shows("gone.mp3: cannot be read") {
            window.settle();
        }
        assert!(window.shows("gone.mp3: the sound cannot be read"));
        assert_eq!(window.wait_for_length(), 12.0);
    });
}

#[test]
fn the_film_waits_for_its_voice_to_end() {
    with_scene("[[sound]]\nfile = 'voice.wav'", |window, scene| {
        const SECONDS: u32 = 20;
        let words = [
            36 + 4000 * SECONDS,
            16,
            0x1_0001,
            4000,
            4000,
            0x8_0001,
            4000 * SECONDS,
        ]
        .map(u32::to_le_bytes);
        let samples = vec![128; 4000 * SECONDS as usize];
        let wav = [
            b"RIFF",
            &words[0][..],
            b"WAVEfmt ",
            &words[1..6].concat(),
            b"data",
            &words[6],
            &samples,
        ];
        std::fs::write(scene.with_file_name("voice.wav"), wav.concat()).unwrap();
        while window.wait_for_length() == 12.0 {}
        assert_eq!(window.wait_for_length(), f64::from(SECONDS));
    });
}
