//! The state of the window, and what each command does to it.

use super::backup::Backup;
use super::command::Command;
use super::file_picker::{Picker, Purpose};
use super::filming::Filming;
use super::notices::Notice;
use super::settings::{Home, Settings};
use super::tasks::Task;
use super::tools::{self, Tool};
use super::workshop::{self, Debug, Workshop};
use super::{gallery, transport, viewport};
use crate::play::{Change, Gesture, Player};
use crate::scene::Run;
use crate::scene::presentation::Camera;
use crate::sim::*;
use crate::text::{Language, Phrase, Text};
use crate::view::Style;
use bevy::prelude::{Resource, World};
use std::path::PathBuf;

/// Short enough to be read out to a class.
const NEW_SEEDS: std::ops::Range<u64> = 1..100_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialog {
    Settings,
    Shortcuts,
    Film,
    Study,
}

/// A wish of the panels, carried out after their pass.
enum Request {
    Command(Command),
    Change(Change, Option<Gesture>),
    Open(PathBuf),
    Debug(Debug),
}

#[derive(Resource)]
pub(crate) struct Desk {
    pub player: Player,
    pub settings: Settings,
    pub in_gallery: bool,
    pub presenting: bool,
    pub(super) home: Home,
    pub(super) tool: Tool,
    pub(super) hand: viewport::Hand,
    pub(super) dialog: Option<Dialog>,
    pub(super) picker: Picker,
    pub(super) gallery: gallery::Gallery,
    pub(super) notice: Option<Notice>,
    pub(super) tasks: Vec<Task>,
    pub(super) filming: Option<Filming>,
    pub(super) backup: Backup,
    pub(super) lobby: super::lobby::Lobby,
    pub(super) study: super::study_dialog::Study,
    pub(super) workshop: Workshop,
    /// The ticks to export, if not all.
    pub(super) range: Option<(u64, u64)>,
    /// What the charts show, for their export.
    pub(super) chart_series: Vec<Series>,
    system_language: Language,
    stored_settings: Settings,
    requests: Vec<Request>,
    /// Numbers the presses of the pointer.
    presses: u64,
    is_pressed: bool,
}

impl Desk {
    pub fn new(world: &mut World, document: Run, home: Home, system_language: Language) -> Result<Self, Text> {
        let settings = Settings::load(&home);
        world.init_resource::<UserPresent>();
        Ok(Self {
            player: Player::new(world, document, Some(MemoryMeter::default()))?,
            stored_settings: settings.clone(),
            settings,
            in_gallery: false,
            presenting: false,
            home,
            tool: Tool::Select,
            hand: Default::default(),
            dialog: None,
            picker: Picker::default(),
            gallery: Default::default(),
            notice: None,
            tasks: Vec::new(),
            filming: None,
            backup: Backup::default(),
            workshop: Workshop::default(),
            lobby: Default::default(),
            study: Default::default(),
            range: None,
            chart_series: Vec::new(),
            system_language,
            requests: Vec::new(),
            presses: 0,
            is_pressed: false,
        })
    }

    pub fn style(&self) -> Style {
        Style { theme: self.settings.theme, language: self.language() }
    }

    pub fn language(&self) -> Language {
        self.settings.language.unwrap_or(self.system_language)
    }

    pub(super) fn say(&self, english: &'static str, german: &'static str) -> &'static str {
        Phrase(english, german).get(self.language())
    }

    pub(super) fn begin_pass(&mut self, context: &egui::Context) {
        let (pressed, down) = context
            .input(|input| (input.pointer.any_pressed(), input.pointer.any_down() || input.pointer.any_released()));
        self.presses += u64::from(pressed);
        self.is_pressed = down;
    }

    pub(super) fn command(&mut self, command: Command) {
        self.requests.push(Request::Command(command));
    }

    pub(super) fn change(&mut self, change: Change) {
        self.requests.push(Request::Change(change, self.is_pressed.then_some(Gesture(self.presses))));
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.change(Change::Edit(edit));
    }

    pub(super) fn act(&mut self, action: &Action, tag: Option<u32>) {
        self.edit(Edit::Act { name: action.name.into(), tag });
        if action.key.is_some() {
            self.command(Command::Step);
        }
    }

    pub(super) fn request_debug(&mut self, wish: Debug) {
        self.requests.push(Request::Debug(wish));
    }

    /// Reloads Kara's program whenever this file changes.
    pub fn watch_program(&mut self, path: PathBuf) {
        self.workshop.watch(path);
        self.workshop.is_open = Some(true);
    }

    /// A world's name, a preset's name, or a file.
    pub fn open(&mut self, source: impl Into<PathBuf>) {
        self.requests.push(Request::Open(source.into()));
    }

    pub(super) fn scrub(&mut self, tick: u64) {
        self.player.playing = false;
        self.player.seek(tick);
    }

    /// Lets time pass for the world on screen.
    pub fn advance(&mut self, world: &mut World, seconds: f64, deadline: Deadline) {
        self.player.budget_mib = self.settings.history_mib;
        self.watched(world, |desk, world| {
            if desk.filming.is_some() {
                desk.advance_on_film(world, seconds, deadline);
            } else if !desk.in_gallery {
                desk.player.advance(world, seconds, deadline);
            }
        });
    }

    /// Lets time pass in a frame that has no room for another tick.
    pub fn linger(&mut self, world: &World, seconds: f64) {
        match &mut self.filming {
            Some(filming) => filming.owe(seconds),
            None if self.in_gallery => {}
            None => self.player.linger(world, seconds),
        }
    }

    /// Whether something is to be done or shown soon, without any frame in between.
    pub fn has_something_due(&self) -> bool {
        self.backup.is_due() || self.notice.as_ref().is_some_and(Notice::expires) || self.lobby.is_listening()
    }

    /// Whether frames are needed although the user does nothing.
    pub fn is_busy(&self, world: &World) -> bool {
        let is_showing = if self.in_gallery { self.gallery.is_painting() } else { self.player.is_animating(world) };
        is_showing
            || self.filming.is_some()
            || !self.tasks.is_empty()
            || !self.requests.is_empty()
            || self.workshop.has_unapplied_typing()
    }

    /// Carries out what the panels have asked for, and looks after the work in the background.
    pub fn catch_up(&mut self, world: &mut World) {
        for request in std::mem::take(&mut self.requests) {
            match request {
                Request::Command(command) => self.carry_out(world, command),
                Request::Change(change, gesture) => self.apply(world, change, gesture),
                Request::Open(source) => self.start_opening(source),
                Request::Debug(wish) => self.debug(world, wish),
            }
        }
        self.tend_tasks(world);
        self.tend_workshop(world);
        if let Err(failure) = self.backup.tend(&self.home.backups, || self.player.document()) {
            self.complain(failure.words());
        }
        if !self.is_pressed {
            self.store_settings();
        }
    }

    fn store_settings(&mut self) {
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            self.settings.save(&self.home).unwrap_or_else(|failure| self.complain(failure.words()));
        }
    }

    pub(super) fn apply(&mut self, world: &mut World, change: Change, gesture: Option<Gesture>) {
        let is_work = !matches!(change, Change::Open(_) | Change::Restart);
        match self.player.change(world, change, gesture) {
            Ok(()) if is_work => self.backup.note_change(),
            Ok(()) => {}
            Err(reason) => self.complain(reason),
        }
        if !tools::available(world).contains(&self.tool) {
            self.tool = Tool::Select;
        }
    }

    fn carry_out(&mut self, world: &mut World, command: Command) {
        self.apply_typing(world);
        let player = &mut self.player;
        let mut toggle = |dialog| self.dialog = Some(dialog).filter(|dialog| self.dialog != Some(*dialog));
        match command {
            Command::PlayPause if player.is_over(world) => {
                player.seek(0);
                player.playing = true;
            }
            Command::PlayPause => player.playing = !player.playing,
            Command::Step => player.step(),
            Command::StepBack => self.scrub(self.player.seeking().unwrap_or(self.player.tick()).saturating_sub(1)),
            Command::Faster => player.speed = transport::speed_beside(player.speed, 1),
            Command::Slower => player.speed = transport::speed_beside(player.speed, -1),
            Command::Restart => self.apply(world, Change::Restart, None),
            Command::NewSeed => self.apply(world, Change::Reseed(Seed(rand::random_range(NEW_SEEDS))), None),
            Command::StartHere => self.apply(world, Change::StartHere, None),
            Command::Undo if player.can_undo() => self.apply(world, Change::Undo, None),
            Command::Redo if player.can_redo() => self.apply(world, Change::Redo, None),
            Command::Undo | Command::Redo => {}
            Command::Fit => player.camera.glide_to(Camera::default()),
            Command::Follow => {
                player.camera.follow(player.selected.filter(|_| player.camera.followed.is_none()), world)
            }
            Command::Select => self.tool = Tool::Select,
            Command::Paint => self.tool = tools::next_brush(world, self.tool),
            Command::Erase => self.tool = Tool::Erase,
            Command::Turn if rules(world).can_turn() => self.tool = Tool::Turn,
            Command::Turn => {}
            Command::Gallery => {
                (self.in_gallery, self.presenting) = (!self.in_gallery, false);
                self.gallery.forget_backups();
            }
            Command::Open => self.pick(Purpose::Open),
            Command::SaveScene => self.pick(Purpose::SaveScene),
            Command::SaveRun => self.pick(Purpose::SaveRun),
            Command::Record if self.filming.is_some() => self.stop_filming(),
            Command::Record => self.start_filming(world),
            Command::Film => toggle(Dialog::Film),
            Command::Study => toggle(Dialog::Study),
            Command::Settings => toggle(Dialog::Settings),
            Command::Shortcuts => toggle(Dialog::Shortcuts),
            Command::Editor => self.workshop.is_open = Some(!self.workshop.was_shown),
            Command::RunProgram => {
                self.apply(world, Change::Restart, None);
                self.player.playing = true;
            }
            Command::Check if workshop::applies(world) => self.start_marking(world),
            Command::Check => {}
            Command::DebugInto => self.debug(world, Debug::Into),
            Command::DebugOver => self.debug(world, Debug::Over),
            Command::DebugBack => self.debug(world, Debug::Back),
            Command::Present => self.presenting = !self.presenting,
            Command::Dismiss if self.dialog.is_some() => self.dialog = None,
            Command::Dismiss if self.presenting => self.presenting = false,
            Command::Dismiss => {
                (player.selected, player.camera.followed, self.tool, self.notice) = (None, None, Tool::Select, None)
            }
        }
    }
}

/// However the window ends, videos are finished and unsaved work is kept.
impl Drop for Desk {
    fn drop(&mut self) {
        self.stop_filming();
        self.backup.close(&self.home.backups, self.player.document());
        self.finish_tasks();
        self.store_settings();
    }
}
