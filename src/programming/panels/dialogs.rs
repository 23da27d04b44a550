//! What the user is asked: a program's own questions, and which of two versions of a file to keep.

use crate::document::entity::Document;
use crate::document::entity::ProgramFile;
use crate::document::entity::Shown;
use crate::document::program::ResolveConflict;
use crate::document::scene_watch::{ResolveSceneConflict, SceneConflict};
use crate::files;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::ShownRun;
use crate::sim::Edit;
use crate::text::Phrase;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask, modal};
use crate::ui::screen::Screen;
use crate::ui::slots::{PanelAppExt, Slot};
use bevy::prelude::*;
use egui::{Key, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Overlay, pass_on_question)
        .add_panel(Slot::Overlay, ask_which_version)
        .add_panel(Slot::Overlay, ask_which_scene);
}

fn pass_on_question(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    screen: Res<State<Screen>>,
    mut answer: Local<String>,
) {
    let question = run
        .world_type()
        .program
        .and_then(|program| program.question(run.world()));
    let Some(question) =
        question.filter(|_| run.playback.is_working() && *screen != Screen::Gallery)
    else {
        return;
    };
    modal(ui.ctx(), "question".into()).show(ui.ctx(), |ui| {
        ui.set_max_width(360.0);
        ui.label(question.chars().take(600).collect::<String>());
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        ui.text_edit_singleline(&mut *answer).request_focus();
        ui.horizontal(|ui| {
            let is_given = ui.button("OK").clicked() || is_entered;
            let is_cancelled = ui.button(CANCEL.get(panel.language())).clicked();
            if is_given || is_cancelled {
                panel.edit(Edit::Answer(
                    Some(std::mem::take(&mut *answer)).filter(|_| is_given),
                ));
            }
            // A program that asks in an endless loop must not lock the window.
            if ui
                .button(panel.say(Phrase("Stop the program", "Programm anhalten")))
                .clicked()
            {
                panel.send(PlaybackRequest::GoTo(run.tick().saturating_sub(1)));
            }
        });
    });
}

const VERSIONS: [(ResolveConflict, Phrase); 2] = [
    (
        ResolveConflict::KeepMine,
        Phrase("Keep my version", "Meine Fassung behalten"),
    ),
    (
        ResolveConflict::TakeFile,
        Phrase("Load the file’s version", "Fassung aus der Datei laden"),
    ),
];

fn ask_which_version(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    program: Single<&ProgramFile, With<Shown>>,
) {
    let Some(file) = program.file.as_ref().filter(|_| program.conflict.is_some()) else {
        return;
    };
    let question = Phrase(
        "This file has been changed elsewhere, and your program here has unsaved changes. Undo brings yours back if you take the file's.",
        "Diese Datei wurde anderswo geändert, und dein Programm hier hat ungespeicherte Änderungen. Nimmst du die Datei, holt Rückgängig deines zurück.",
    );

    if let Some(answer) = ask(
        ui.ctx(),
        &files::file_name(&file.path).en,
        question,
        VERSIONS,
        panel.language(),
    ) {
        panel.send(answer);
    }
}

fn ask_which_scene(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    shown: Single<(&Document, &SceneConflict), With<Shown>>,
) {
    let (document, conflict) = *shown;
    if !conflict.is_open() {
        return;
    }
    let question = Phrase(
        "This scene has been changed elsewhere, and has unsaved changes here too. Undo brings yours back if you take the file's.",
        "Diese Szene wurde anderswo geändert und hat auch hier ungespeicherte Änderungen. Nimmst du die Datei, holt Rückgängig deine zurück.",
    );
    let name = document.name.get(panel.language());
    if let Some(answer) = ask(ui.ctx(), name, question, VERSIONS, panel.language()) {
        panel.send(ResolveSceneConflict(answer));
    }
}
