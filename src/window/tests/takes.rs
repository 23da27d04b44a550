//! A live take, and the film that its cues give.

use super::driver::{Window, with_window};
use crate::document::cue::CueKind;
use crate::document::presentation::Presentation;
use crate::document::viewing::{CameraView, Speed, ViewKind};
use crate::film::encoding::pipeline::Container;
use crate::film::panels::dialog::ExportTo;
use crate::film::panels::filming::Filming;
use crate::film::settings::FilmSettings;
use crate::playback::camera::Angles;
use crate::playback::playhead::Playback;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::sim::{Identity, Roster, Value};
use crate::ui::command::UiCommand;
use crate::view::offscreen::picture::{Framing, PictureSize};
use crate::view::overlays::TRAILS;
use egui::pos2;
use egui_kittest::kittest::Queryable;
use std::path::{Path, PathBuf};

const SIZE: PictureSize = PictureSize::new(160, 90);

impl Window {
    fn start_take(&mut self, folder: &Path) {
        let mut settings = self.app().resource_mut::<FilmSettings>();
        settings.video.size = SIZE;
        settings.video.fps = 20;
        settings.video.framing = Framing::World;
        settings.container = Container::Gif;
        settings.video_folder = Some(folder.into());
        self.app().send(UiCommand::Record);
    }

    fn film_until(&mut self, second: u64) {
        while self.app().resource::<Filming>().seconds().unwrap() < second {
            self.app().0.update();
        }
    }

    /// Ends the take, and exports its cues.
    fn render_again(&mut self, folder: &Path) -> PathBuf {
        self.app().send(UiCommand::Record);
        self.app().send(UiCommand::Strip);
        self.wait_for_length();
        self.app().post(ExportTo(folder.join("again.gif")));
        self.settle();
        folder.join("again.gif")
    }
}

fn frames_of(file: &Path) -> Vec<Vec<u8>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options
        .read_info(std::fs::File::open(file).unwrap())
        .unwrap();
    let mut picture = vec![[0; 4]; (SIZE.width * SIZE.height) as usize];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (at, pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate() {
            let x = usize::from(frame.left) + at % usize::from(frame.width);
            let y = usize::from(frame.top) + at / usize::from(frame.width);
            if pixel[3] > 0 {
                picture[y * SIZE.width as usize + x] = *pixel;
            }
        }
        frames.push(picture.concat());
    }
    frames
}

/// The share of bytes that differ by more than a palette explains.
fn difference(a: &[u8], b: &[u8]) -> f64 {
    a.iter()
        .zip(b)
        .filter(|(a, b)| a.abs_diff(**b) > 40)
        .count() as f64
        / a.len() as f64
}

#[track_caller]
fn assert_same_film(live: &Path, again: &Path) {
    let live = frames_of(live);
    let again = frames_of(again);
    assert_eq!(live.len(), again.len());
    assert!(
        difference(&live[0], &live[live.len() - 1]) > 0.01,
        "nothing happens"
    );
    // The two may be apart by two frames, so the last ones need not have a match.
    for (number, frame) in live[..live.len() - 2].iter().enumerate() {
        let near = again.iter().take(number + 3).skip(number.saturating_sub(2));
        let least = near
            .map(|other| difference(frame, other))
            .fold(1.0, f64::min);
        assert!(least < 0.002, "frame {number} differs by {least}");
    }
}

#[test]
fn a_take_is_rendered_again_with_its_camera_speeds_pauses_overlays_selection_and_edits() {
    with_window("robots", |window, home| {
        window
            .app()
            .send(PlaybackRequest::SetSpeed(Speed::new(4.0)));
        window.start_take(home);
        window.film_until(1);
        window.app().send(PlaybackRequest::Play);
        window.film_until(2);
        let centre = pos2(20.0, 10.0);
        window.app().send(ViewRequest::Zoom {
            centre,
            anchor: centre,
            factor: 2.0,
        });
        window
            .app()
            .send(PlaybackRequest::SetSpeed(Speed::new(1.0)));
        window.film_until(4);
        window.app().send(PlaybackRequest::Pause);
        window.app().send(ViewRequest::ToggleOverlay(&TRAILS));
        window.film_until(5);
        window.app().set("robots", Value::Number(120));
        window.film_until(6);
        let robot = window
            .world()
            .get::<Identity>(Roster::of(window.world())[3])
            .copied();
        window.app().send(ViewRequest::Select(robot));
        window.app().send(ViewRequest::Fit);
        window
            .app()
            .send(PlaybackRequest::SetSpeed(Speed::new(6.0)));
        window.app().send(PlaybackRequest::Play);
        window.film_until(8);
        let again = window.render_again(home);
        assert_same_film(&home.join("gridarium-robots-1.gif"), &again);
    });
}

#[test]
fn a_take_that_begins_in_mid_run_and_is_paused_films_nothing_meanwhile() {
    with_window("ants", |window, home| {
        window.play_to(30);
        window.start_take(home);
        window.app().send(PlaybackRequest::Play);
        window.film_until(2);
        window.app().send(UiCommand::PauseTake);
        window.0.run_steps(60);
        assert!(window.app().resource::<Filming>().is_paused());
        assert_eq!(window.app().resource::<Filming>().seconds(), Some(2));
        window.app().send(UiCommand::PauseTake);
        window.film_until(5);
        let again = window.render_again(home);
        assert_same_film(&home.join("gridarium-ants-1.gif"), &again);
    });
}

#[test]
fn a_take_survives_a_crash_in_its_middle() {
    with_window("robots", |window, home| {
        window.start_take(home);
        window.app().send(PlaybackRequest::Play);
        window.film_until(1);
        window.app().set("robots", Value::Number(77));
        window.film_until(2);
        window.app().send(UiCommand::PauseTake);
        let is_kept = || {
            let takes = home
                .join("takes")
                .read_dir()
                .into_iter()
                .flatten()
                .flatten();
            let mut indexes =
                takes.flat_map(|take| std::fs::read_to_string(take.path().join("take.json")));
            indexes.any(|index| index.contains("[2."))
        };
        while !is_kept() {
            window.app().0.update();
        }
        window.app().kill();

        let mut later = Window::open("robots", home);
        later.app().send(UiCommand::Strip);
        later.settle();
        later.click("Takes");
        later.0.get_by_label_contains("Take of ").click();
        assert!((later.wait_for_length() - 2.0).abs() < 0.3);
        let last = later.app().shown::<Playback>().timetable.position_at(2.0);
        later.play_to(last.tick);
        assert_eq!(Roster::of(later.world()).len(), 77);
    });
}

#[test]
fn the_first_versions_of_a_take_a_trial_and_the_lobby_open() {
    let home = tempfile::tempdir().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/data");
    for entry in walkdir::WalkDir::new(&fixture).min_depth(1) {
        let entry = entry.unwrap();
        let copy = home
            .path()
            .join(entry.path().strip_prefix(&fixture).unwrap());
        match entry.file_type().is_dir() {
            true => std::fs::create_dir(copy).unwrap(),
            false => _ = std::fs::copy(entry.path(), copy).unwrap(),
        }
    }
    let mut window = Window::open("ants", home.path());
    window.click("Lobby");
    window.0.run_steps(20);
    assert!(window.0.query_all_by_value("Ben=cmd:ben").next().is_some());
    window.app().send(UiCommand::Strip);
    window.settle();
    window.click("Takes");
    window.0.get_by_label_contains("Take of ").click();
    assert!((window.wait_for_length() - 5.0).abs() < 0.3);
    window.go_to_page("Tournament");
    assert!(window.shows("Round 1: it ended without an answer"));
}

#[test]
fn a_take_notes_the_view_the_orbit_and_the_ride() {
    with_window("kara", |window, home| {
        window.start_take(home);
        window.film_until(1);
        window.app().send(ViewRequest::Orbit(Angles {
            turn: 49.0,
            tilt: 10.0,
        }));
        window.film_until(2);
        window.app().send(ViewRequest::ToggleRiding);
        window.film_until(3);
        window.app().send(ViewRequest::Switch(ViewKind::Flat));
        window.film_until(4);
        let again = window.render_again(home);
        assert_same_film(&home.join("gridarium-kara-1.gif"), &again);

        let presentation = window.app().shown::<Presentation>();
        let kinds = || presentation.cues.iter().map(|cue| &cue.kind);
        let turned = CameraView {
            turn: Some(40.0),
            tilt: Some(50.0),
            ..CameraView::WHOLE_MAP
        };
        assert_eq!(presentation.view.kind, ViewKind::Diorama);
        assert!(kinds().any(|kind| *kind == CueKind::camera(turned)));
        assert!(kinds().any(|kind| matches!(kind, CueKind::Camera { rides: true, .. })));
        assert!(kinds().any(|kind| *kind == CueKind::View(ViewKind::Flat)));
    });
}
