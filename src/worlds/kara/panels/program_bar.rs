//! The buttons above the editor: run and debug, new, open and save, and Check.

use crate::document::opening::OPENING;
use crate::document::requests::{Change, OpenRequest};
use crate::document::scene::Scene;
use crate::document::tasks::ResultWorth;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunViewItem;
use crate::sim::{Edit, Value};
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::file_picker::{PickFile, Purpose};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::ui::widgets::{command_button, icon_button};
use crate::view::art::Sprite;
use crate::worlds::kara::rules::automaton::{Automaton, file};
use crate::worlds::kara::rules::goal::has_task;
use crate::worlds::kara::rules::params::{PROGRAM, SOURCE, source};
use crate::worlds::kara::rules::tasks::EMPTY_PROGRAM;
use egui::{Align, Button, Frame, Layout, Ui};

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem, is_read_only: bool) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for command in [
            UiCommand::RunProgram,
            UiCommand::DebugBack,
            UiCommand::DebugInto,
            UiCommand::DebugOver,
        ] {
            command_button(ui, panel, command, false);
        }
        ui.separator();
        ui.menu_button(panel.say("New", "Neu"), |ui| new_menu(ui, panel, run));
        if icon_button(
            ui,
            Sprite::OPEN,
            panel.say("Open a program…", "Programm öffnen…"),
            false,
        )
        .clicked()
        {
            panel.send(UiCommand::Open);
        }
        ui.add_enabled_ui(!is_read_only, |ui| {
            if icon_button(
                ui,
                Sprite::SAVE,
                panel.say("Save the program as…", "Programm speichern unter…"),
                false,
            )
            .clicked()
            {
                let is_automaton = file::is_automaton(source(run.simulation.params()));
                panel.send(PickFile(Purpose::Save(if is_automaton {
                    "kara"
                } else {
                    "java"
                })));
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            check_button(ui, panel, has_task(run.world()))
        });
    });
    if is_read_only {
        sample_banner(ui, panel, run);
    }
}

fn check_button(ui: &mut Ui, panel: &mut PanelContext, has_task: bool) {
    let check = ui.add_enabled(
        has_task,
        Button::new(UiCommand::Check.label().get(panel.language())),
    );
    match has_task {
        true => widgets::obey(check, panel, UiCommand::Check),
        false => {
            _ = check.tip(panel.say("This world has no task.", "Diese Welt hat keine Aufgabe."))
        }
    }
}

fn new_menu(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    const JAVA: Phrase = Phrase("New Java program", "Neues Java-Programm");
    const MACHINE: Phrase = Phrase("New state machine", "Neuer Automat");
    for title in [JAVA, MACHINE] {
        if !ui.button(title.get(panel.language())).clicked() {
            continue;
        }
        let code = match title == MACHINE {
            true => file::write(&Automaton::blank(panel.say("State 1", "Zustand 1").into())),
            false => EMPTY_PROGRAM.into(),
        };
        if run.simulation.params().text(&SOURCE).trim().is_empty() {
            panel.edit(Edit::set(&SOURCE, Value::Name(code)));
            panel.send(PlaybackRequest::Pause);
        } else {
            open_beside(panel, run, code, title);
        }
    }
}

fn sample_banner(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    Frame::new()
        .stroke((1.5, panel.theme().accent()))
        .corner_radius(6)
        .inner_margin(6)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(panel.say(
                "This is a sample to read. Your program is kept.",
                "Das ist ein Muster zum Lesen. Dein Programm bleibt erhalten.",
            ));
            widgets::wrapped_row(ui, |ui| {
                if ui
                    .button(panel.say("Back to my program", "Zu meinem Programm"))
                    .clicked()
                {
                    panel.edit(Edit::set(&PROGRAM, Value::Name("own".into())));
                    panel.change(Change::Restart);
                }
                if ui
                    .button(panel.say("Edit a copy", "Kopie bearbeiten"))
                    .clicked()
                    && let Some(listing) = run.listing()
                {
                    let sample = listing.source_in(panel.language());
                    open_beside(
                        panel,
                        run,
                        sample,
                        Phrase("Copy of the sample", "Kopie des Musters"),
                    );
                }
            });
        });
}

/// The same world with other code, as a document of its own.
fn open_beside(panel: &mut PanelContext, run: &RunViewItem, code: String, title: Phrase) {
    let log = run.simulation.log().clone();
    let now = run.simulation.clock().beat;
    panel.start_task(OPENING, ResultWorth::Disposable, move |_| {
        let mut scene = Scene::new(log.amended_start(now).spec);
        scene.spec.set(SOURCE.key, &Value::Name(code))?;
        scene.presentation.title = Some(title.into());
        Ok(OpenRequest::Derived(Box::new(scene.build()?)))
    });
}
