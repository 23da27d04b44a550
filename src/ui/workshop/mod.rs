//! Kara's programming panel: the task, the editor, the debugger and the check.

mod debug_panes;
mod editor;
mod steering;

pub(super) use steering::{Debug, ask};

use super::Desk;
use super::command::Command;
use super::file_picker::Purpose;
use super::tasks::Done;
use super::widgets::{self, command_button};
use crate::code::java;
use crate::files;
use crate::scene::{Presentation, Run};
use crate::sim::*;
use crate::text::{Phrase, Text, text};
use crate::view::art::Sprite;
use crate::worlds::kara::params::{SOURCE, TASK, source};
use crate::worlds::kara::tasks::{TaskKind, has_task};
use crate::worlds::kara::{dialect, marking};
use bevy::prelude::World;
use egui::{Frame, Panel, Ui};
use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

/// What is typed goes into the world, and so into the backup, after a rest of this length.
const TYPING_REST: Duration = Duration::from_millis(700);
/// A narrower window has room for this panel or the parameters, not both.
pub(super) const ROOM_FOR_BOTH: f32 = 1180.0;

#[derive(Default)]
pub(super) struct Workshop {
    /// `None` leaves it to the window's width.
    pub is_open: Option<bool>,
    pub was_shown: bool,
    pub text: String,
    /// The world's program when the editor last agreed with it.
    agreed: String,
    typed_at: Option<Instant>,
    fault: Option<java::Fault>,
    editor: editor::Editor,
    pub file: Option<WatchedFile>,
    answer: String,
}

/// The file that the program is from, and when that was last written.
#[derive(Clone, PartialEq)]
pub(crate) struct WatchedFile {
    pub(super) path: PathBuf,
    written: Option<SystemTime>,
}

impl WatchedFile {
    fn as_of_now(path: PathBuf) -> Self {
        Self { written: path.metadata().and_then(|file| file.modified()).ok(), path }
    }

    pub fn has_changed(&self) -> bool {
        *self != Self::as_of_now(self.path.clone())
    }
}

pub(super) fn applies(world: &World) -> bool {
    rules(world).listing(world).is_some()
}

impl Workshop {
    pub fn is_shown(&mut self, world: &World, width: f32) -> bool {
        self.was_shown = applies(world) && self.is_open.unwrap_or(width >= ROOM_FOR_BOTH);
        self.was_shown
    }

    pub fn has_unapplied_typing(&self) -> bool {
        self.typed_at.is_some()
    }

    pub fn watch(&mut self, path: PathBuf) {
        self.file = Some(WatchedFile::as_of_now(path));
    }
}

impl Desk {
    pub fn watched_file(&self) -> Option<&WatchedFile> {
        self.workshop.file.as_ref()
    }

    /// Puts what has been typed into the world, which goes back to its start and waits.
    pub(super) fn apply_typing(&mut self, world: &mut World) {
        if self.workshop.typed_at.take().is_some() && applies(world) {
            self.workshop.agreed = self.workshop.text.clone();
            self.player.playing = false;
            // An empty text would bring the template back under the user's hands.
            let code = if self.workshop.text.is_empty() { " ".into() } else { self.workshop.text.clone() };
            self.apply(
                world,
                crate::play::Change::Edit(Edit::set(&SOURCE, Value::Name(code))),
                Some(crate::play::Gesture(u64::MAX)),
            );
        }
    }

    /// Keeps editor, world and file in step.
    pub(super) fn tend_workshop(&mut self, world: &mut World) {
        if !applies(world) {
            self.workshop.file = None;
            return;
        }
        if let Some(WatchedFile { path, .. }) = self.workshop.file.clone().filter(WatchedFile::has_changed) {
            self.workshop.watch(path.clone());
            // A file that is being saved may be empty for a moment; its next change brings the text.
            if let Ok(text) = files::read_text(&path, java::MAX_BYTES as u64)
                && text != self.workshop.text
            {
                (self.workshop.fault, self.workshop.text, self.workshop.typed_at) =
                    (dialect::compile(&text).err(), text, Some(Instant::now()));
                self.apply_typing(world);
            }
        }
        if self.workshop.typed_at.is_some_and(|since| since.elapsed() >= TYPING_REST) {
            self.apply_typing(world);
        }
        let (workshop, running) = (&mut self.workshop, source(world.resource()));
        if workshop.typed_at.is_none() && workshop.agreed.trim_end() != running.trim_end() {
            (workshop.text, workshop.agreed, workshop.fault) =
                (running.into(), running.into(), dialect::compile(running).err());
        }
    }

    pub(super) fn start_marking(&mut self, world: &World) {
        let params = world.resource::<Params>().clone();
        self.start_task(Phrase("Checking", "Prüfen"), move |control| {
            let marking::Mark { passed, failure } = marking::mark(&params, control)?;
            let score =
                text!("Passed on {passed} of {} worlds.", "Auf {passed} von {} Welten bestanden.", marking::WORLDS);
            Ok(match failure {
                _ if control.is_cancelled() => Done::Nothing,
                None => Done::Marked(score, None),
                Some((built, reason)) => {
                    let words = score
                        .join(
                            " ",
                            text!(
                                "This is the smallest on which it fails:",
                                "Das ist die kleinste, auf der es scheitert:"
                            ),
                        )
                        .join(" ", reason);
                    Done::Marked(
                        words,
                        Some(Box::new(Run { presentation: Presentation::default().into(), log: RunLog::new(built) })),
                    )
                }
            })
        });
    }
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (language, theme) = (desk.language(), desk.settings.theme);
    if has_task(world) {
        ui.label(
            egui::RichText::new(world.resource::<Params>().choice::<TaskKind>(&TASK).words().get(language)).small(),
        );
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        [Command::RunProgram, Command::DebugBack, Command::DebugInto, Command::DebugOver]
            .into_iter()
            .for_each(|command| command_button(ui, desk, command, false));
        ui.separator();
        if widgets::icon_button(ui, Sprite::Open, desk.say("Open a program…", "Programm öffnen…"), false).clicked()
        {
            desk.command(Command::Open);
        }
        if widgets::icon_button(ui, Sprite::Save, desk.say("Save the program…", "Programm speichern…"), false).clicked()
        {
            desk.pick(Purpose::SaveProgram);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let check = ui.add_enabled(has_task(world), egui::Button::new(Command::Check.label().get(language)));
            widgets::obey(
                check.on_disabled_hover_text(desk.say("This world has no task.", "Diese Welt hat keine Aufgabe.")),
                desk,
                Command::Check,
            );
        });
    });
    let panes = Panel::bottom("debug").frame(Frame::new().inner_margin(egui::Margin::symmetric(0, 4))).resizable(true);
    panes.default_size(130.0).size_range(60.0..=400.0).show(ui, |ui| {
        if let Some(fault) = &desk.workshop.fault {
            ui.colored_label(theme.tone(Tone::Bad), Text::from(fault.clone()).get(language));
        }
        debug_panes::show(ui, desk, world);
    });
    editor::show(ui, desk, world);
}
