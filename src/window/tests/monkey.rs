//! Random use of the panels, with the pointer and the keys. `GRIDARIUM_FUZZ=N` makes it N times as
//! long.
//!
//! It keeps out of the file dialog and the lobby, which reach outside the test's folder.

use super::driver::Window;
use super::driver::with_window;
use crate::document::background::{BackgroundJob, Progress};
use crate::document::catalog::Catalog;
use crate::document::opening::OPENING;
use crate::document::requests::OpenRequest;
use crate::document::undo::{Travel, UndoStack};
use crate::film::panels::filming::Filming;
use crate::film::settings::FilmSettings;
use crate::playback::pace::TickBudget;
use crate::playback::playhead::Playback;
use crate::sim::{Occupancy, Params, Seed, SimRng, Stream, TickGate, Value, mangling, world_type};
use crate::ui::command::UiCommand;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::gallery::page::{Pages, ShownPage, TurnPage};
use crate::ui::screen::Screen;
use crate::ui::settings::Settings;
use crate::view::offscreen::picture::PictureSize;
use crate::worlds::ants::lobby::Lobby;
use bevy::prelude::State;
use bevy::prelude::*;
use egui::accesskit::Role;
use egui::{Event, Key, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand::seq::IteratorRandom;
use std::collections::BTreeSet;
use std::time::Duration;

const ACTIONS: u64 = 4000;

/// The hard cases. The test fails unless the monkey has come upon each.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Feat {
    SliderToItsEnd,
    SwitchWhileRecording,
    SeekWhilePlanning,
    ClickInTinyWindow,
    UndoPastTheStart,
    ClickOnPage(&'static str),
}

struct Monkey<'a> {
    window: &'a mut Window,
    rng: SimRng,
    feats: BTreeSet<Feat>,
}

impl Monkey<'_> {
    fn note(&mut self, feat: Feat, has_happened: bool) {
        self.feats.extend(has_happened.then_some(feat));
    }

    fn any_of(&mut self, roles: &[Role]) -> Option<Rect> {
        let screen = self.window.0.ctx.content_rect();
        let fitting = self
            .window
            .0
            .query_all_by(|node| roles.contains(&node.role()) && node.has_bounds());
        let rects: Vec<Rect> = fitting
            .map(|node| node.rect())
            .filter(|rect| screen.contains(rect.center()))
            .collect();
        rects.choose(&mut self.rng).copied()
    }

    fn stroke(&mut self, points: &[Pos2]) {
        // A new seed would make every run of the test another, and a test opens no port and no microphone.
        let is_taboo = |label: &str| {
            [
                "Let bots register",
                "Bots dürfen sich anmelden",
                "New seed",
                "Neuer Startwert",
                "Speak",
                "Einsprechen",
                "with my voice",
                "mit meiner Stimme",
            ]
            .contains(&label)
        };
        let taboo = self.window.0.query_all_by(|node| {
            node.has_bounds() && node.label().is_some_and(|label| is_taboo(&label))
        });
        if { taboo }.all(|node| !node.rect().expand(8.0).contains(points[0])) {
            self.window.stroke(points);
        }
    }

    fn press(&mut self, command: UiCommand) {
        self.window
            .0
            .key_press_modifiers(command.shortcut().modifiers, command.shortcut().logical_key);
        self.window.0.step();
    }

    fn click(&mut self) -> Option<()> {
        let target = self.any_of(&[
            Role::Button,
            Role::CheckBox,
            Role::ComboBox,
            Role::RadioButton,
        ])?;
        self.note(
            Feat::ClickInTinyWindow,
            self.window.0.ctx.content_rect().width() < 400.0,
        );
        let app = self.window.app();
        let is_in_gallery = *app.resource::<State<Screen>>() == Screen::Gallery;
        let page = app.resource::<ShownPage>().0.name;
        self.note(Feat::ClickOnPage(page), is_in_gallery);
        self.stroke(&[target.center()]);
        Some(())
    }

    fn slide(&mut self) -> Option<()> {
        let slider = self.any_of(&[Role::Slider])?;
        let before = self.window.world().resource::<Params>().clone();
        let share = [-0.2, -0.2, 1.2, self.rng.random()][self.rng.random_range(0..4)];
        self.stroke(&[slider.center(), slider.lerp_inside(vec2(share, 0.5))]);
        self.note(
            Feat::SliderToItsEnd,
            share > 1.0 && *self.window.world().resource::<Params>() != before,
        );
        Some(())
    }

    fn type_in(&mut self) -> Option<()> {
        let field = self.any_of(&[Role::SpinButton, Role::MultilineTextInput])?;
        self.stroke(&[field.center()]);
        let typed =
            ["0", "-1", "7", "1e99", "nan", "99999999999999999999", "ü{"].choose(&mut self.rng)?;
        self.window.0.event(Event::Text((*typed).into()));
        for key in [Key::Enter, Key::Escape] {
            self.window.0.key_press(key);
        }
        Some(())
    }

    fn paint(&mut self) -> Option<()> {
        let viewport = self.window.projection()?.room;
        let points =
            [(); 2].map(|()| viewport.lerp_inside(vec2(self.rng.random(), self.rng.random())));
        self.stroke(&points);
        self.window
            .0
            .event(Event::Zoom(self.rng.random_range(0.3..3.0)));
        Some(())
    }

    fn seek(&mut self) -> Option<()> {
        let is_named = |label: String| label == "Timeline" || label == "Zeitleiste";
        let bar = self
            .window
            .0
            .query_all_by(|node| node.label().is_some_and(is_named))
            .next()?
            .rect();
        let is_planning = self.window.app().shown::<Playback>().is_working()
            && self
                .window
                .world()
                .resource::<TickGate>()
                .planning
                .is_some();
        self.note(Feat::SeekWhilePlanning, is_planning);
        let point = bar.lerp_inside(vec2(self.rng.random(), 0.5));
        self.stroke(&[point]);
        Some(())
    }

    /// Sets a crowd planning at length, and seeks before it is done.
    fn disturb_planning(&mut self) -> Option<()> {
        self.open("robots-swarm");
        for (key, value) in [("strategy", "cooperative"), ("effort", "10")] {
            self.window.app().set(key, Value::Name(value.into()));
        }
        self.window.0.run_steps(3);
        self.seek();
        self.open("robots");
        Some(())
    }

    fn open(&mut self, source: &str) {
        self.window.app().send(OpenRequest::Source(source.into()));
        self.window.settle();
    }

    fn undo_everything(&mut self) {
        for _ in 0..self.rng.random_range(1..60) {
            self.press(UiCommand::Undo);
        }
        let is_at_start = !self.window.app().shown::<UndoStack>().can_go(Travel::Back);
        self.note(Feat::UndoPastTheStart, is_at_start);
        self.press(UiCommand::Undo);
    }

    fn visit_page(&mut self) -> Option<()> {
        let app = self.window.app();
        let page = app.resource::<Pages>().all().choose(&mut self.rng)?;
        app.post(TurnPage(page));
        if *app.resource::<State<Screen>>() != Screen::Gallery {
            app.post(UiCommand::Gallery);
        }
        for _ in 0..6 {
            self.window.0.run_steps(3);
            self.click();
            self.tidy_up();
        }
        Some(())
    }

    fn act(&mut self) -> Option<()> {
        match self.rng.random_range(0..400) {
            0..104 => self.click()?,
            104..110 => self.visit_page()?,
            110..230 => {
                let command = *UiCommand::ALL
                    .choose(&mut self.rng)
                    .filter(|command| ![UiCommand::NewSeed, UiCommand::Voice].contains(command))?;
                self.press(command);
            }
            230..280 => self.slide()?,
            280..320 => self.paint()?,
            320..340 => self.seek()?,
            340..355 => self.type_in()?,
            355..375 => self.press(UiCommand::Dismiss),
            375..386 => {
                let worlds = self.window.app().resource::<Catalog>().worlds();
                let source = worlds.choose(&mut self.rng)?.name;
                self.open(source);
            }
            386..395 => {
                let sizes = [
                    vec2(320.0, 240.0),
                    vec2(1.0, 1.0),
                    vec2(1024.0, 600.0),
                    vec2(1280.0, 1100.0),
                    vec2(1280.0, 1100.0),
                ];
                self.window.0.set_size(*sizes.choose(&mut self.rng)?);
            }
            395..398 => self.undo_everything(),
            _ => self.disturb_planning()?,
        }
        Some(())
    }

    /// Keeps it in its cage, and the test quick.
    fn tidy_up(&mut self) {
        let app = self.window.app();
        *app.resource_mut() = FilePicker::default();
        app.resource_mut::<FilmSettings>().video.size = PictureSize::new(64, 48);
        let mut settings = app.resource_mut::<Settings>();
        settings.scale = 1.0;
        let world = app.0.world_mut();
        for progress in world
            .query_filtered::<&Progress, With<BackgroundJob>>()
            .iter(world)
        {
            if progress.label != OPENING {
                progress.control.cancel();
            }
        }
        assert!(app.resource::<Lobby>().discovery.is_none());
    }
}

#[test]
fn a_seeded_monkey_finds_no_panic() {
    with_window("robots", |window, _| {
        // As in the real window, a frame does not wait for a brain.
        window.app().resource_mut::<TickBudget>().a_frame = Duration::ZERO;
        let mut monkey = Monkey {
            window,
            rng: Seed(mangling::effort()).rng(Stream::Edit, 0),
            feats: BTreeSet::new(),
        };
        monkey.undo_everything();
        for _ in 0..ACTIONS * mangling::effort() {
            monkey.tidy_up();
            let world = world_type(monkey.window.world()).name;
            let was_filming = monkey
                .window
                .app()
                .resource::<Filming>()
                .seconds()
                .is_some();
            monkey.act();
            monkey.window.0.run_steps(2);
            let has_switched = world_type(monkey.window.world()).name != world;
            monkey.note(Feat::SwitchWhileRecording, was_filming && has_switched);
            Occupancy::validate(monkey.window.world()).unwrap();
        }
        let pages = monkey.window.app().resource::<Pages>().all().count();
        assert_eq!(monkey.feats.len(), 5 + pages, "{:?}", monkey.feats);
    });
}
