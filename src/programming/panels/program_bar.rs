//! The buttons above the editor: run and debug, new, open and save, and Check.

use super::open_program::OpenProgram;
use crate::code::{Form, Source};
use crate::document::background::ResultWorth;
use crate::document::entity::Shown;
use crate::document::opening::OPENING;
use crate::document::requests::{Change, OpenRequest};
use crate::document::scene::Scene;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Edit, Programmable};
use crate::text::{Language, Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::file_dialog::commands::SaveAs;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::ui::widgets::{command_button, icon_button};
use crate::view::art::Sprite;
use bevy::prelude::{App, InMut, Single, With};
use egui::{Align, Button, Layout, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::ProgramBar, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    open: Single<OpenProgram, With<Shown>>,
) {
    let Some((program, listing)) = run.world_type().program.zip(run.listing()) else {
        return;
    };
    let panel = &mut panel;
    let is_read_only = open.is_read_only(&run);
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
        ui.menu_button(panel.say(Phrase("New", "Neu")), |ui| {
            new_menu(ui, panel, &run, program)
        });
        if icon_button(
            ui,
            Sprite::OPEN,
            panel.say(Phrase("Open a program…", "Programm öffnen…")),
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
                panel.say(Phrase("Save the program as…", "Programm speichern unter…")),
                false,
            )
            .clicked()
                && let Some(extension) = program.extension_of(listing.source.form())
            {
                panel.send(SaveAs::pick(extension));
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            check_button(ui, panel, run.simulation.can_be_checked())
        });
    });
    if is_read_only {
        sample_banner(ui, panel, &run, program);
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
            _ = check.tip(panel.say(Phrase(
                "This world has no task.",
                "Diese Welt hat keine Aufgabe.",
            )))
        }
    }
}

/// Whether there is nothing of the user's in the program.
fn is_untouched(run: &RunViewItem, program: &'static dyn Programmable) -> bool {
    let Some(own) = program.own_source(run.simulation.params()) else {
        return true;
    };
    let languages = [Language::English, Language::German].into_iter();
    let blanks = languages.flat_map(|language| program.blanks(language));
    let task = run.simulation.log().start.spec.task.as_ref();
    let starter = task.and_then(|task| task.starter_in(own.form())).cloned();
    own.is_blank() || blanks.chain(starter).any(|blank| blank == *own)
}

fn label_of_new(form: Form) -> Text {
    match form {
        Form::Code(language) => text!("New {} program", "Neues {}-Programm", language.name),
        Form::Diagram => text!("New state machine", "Neuer Automat"),
    }
}

fn new_menu(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    program: &'static dyn Programmable,
) {
    for blank in program.blanks(panel.language()) {
        let label = label_of_new(blank.form());
        if ui.button(label.get(panel.language())).clicked() {
            begin_anew(panel, run, program, blank);
        }
    }
}

/// In place of a program that has nothing of the user's, and else in a document of its own.
pub(crate) fn begin_anew(
    panel: &mut PanelContext,
    run: &RunViewItem,
    program: &'static dyn Programmable,
    source: Source,
) {
    if is_untouched(run, program) {
        panel.edit(Edit::set(program.own_code(), source.into()));
        panel.send(PlaybackRequest::Pause);
    } else {
        let title = label_of_new(source.form());
        open_beside(panel, run, program, source, title);
    }
}

fn sample_banner(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    program: &'static dyn Programmable,
) {
    widgets::banner(ui, panel.theme(), |ui| {
        ui.label(panel.say(Phrase(
            "This is a sample to read. Your program is kept.",
            "Das ist ein Muster zum Lesen. Dein Programm bleibt erhalten.",
        )));
        widgets::wrapped_row(ui, |ui| {
            if ui
                .button(panel.say(Phrase("Back to my program", "Zu meinem Programm")))
                .clicked()
            {
                panel.edit(Edit::set(program.chooser(), program.own_choice()));
                panel.change(Change::Restart);
            }
            if ui
                .button(panel.say(Phrase("Edit a copy", "Kopie bearbeiten")))
                .clicked()
                && let Some(listing) = run.listing()
            {
                let sample = listing.source_in(panel.language());
                open_beside(
                    panel,
                    run,
                    program,
                    sample,
                    text!("Copy of the sample", "Kopie des Musters"),
                );
            }
        });
    });
}

/// The same world with other code, as a document of its own.
fn open_beside(
    panel: &mut PanelContext,
    run: &RunViewItem,
    program: &'static dyn Programmable,
    source: Source,
    title: Text,
) {
    let log = run.simulation.log().clone();
    let now = run.simulation.clock().beat;
    // It may become the answer to the exercise.
    let title = run
        .presentation
        .title
        .clone()
        .filter(|_| log.start.spec.task.is_some())
        .unwrap_or(title);
    panel.start_job(OPENING, ResultWorth::Disposable, move |_| {
        let mut scene = Scene::new(log.amended_start(now).spec);
        scene.spec.set(program.own_code().key, &source.into())?;
        scene.presentation.title = Some(title);
        Ok(OpenRequest::Derived(Box::new(scene.build()?)))
    });
}
