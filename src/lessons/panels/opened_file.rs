//! Asks what a hand-in or a teacher's copy has been opened for.

use super::authoring::CopyExercises;
use super::pages;
use super::pages::MarkRequest;
use crate::lessons::opening::Doubt;
use crate::text::{Phrase, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::ask;
use crate::ui::gallery::page::TurnPage;
use crate::ui::screen::Screen;
use crate::ui::slots::{PanelAppExt, Slot};
use bevy::prelude::*;
use egui::Ui;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Overlay, show);
}

#[derive(Clone, Copy)]
enum Use {
    Work,
    Mark,
    Look,
}

const LOOK: (Use, Phrase) = (Use::Look, Phrase("Only look", "Nur ansehen"));

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    screen: Res<State<Screen>>,
    mut doubt: ResMut<Doubt>,
) {
    let language = panel.language();
    let (subject, question, work, mark) = match &*doubt {
        Doubt::None => return,
        Doubt::HandIn(request) => (
            text!(
                "The hand-in of {}",
                "Die Abgabe von {}",
                request.hand_in.name
            )
            .abridged(),
            Phrase(
                "If it is yours, you can go on with its programs here.",
                "Wenn das deine Abgabe ist, kannst du hier daran weiterarbeiten.",
            ),
            Phrase("It is mine: go on", "Das ist meine: weiterarbeiten"),
            Phrase("Mark it", "Auswerten"),
        ),
        Doubt::TeachersCopy(_, set) => (
            set.title.clone().abridged(),
            Phrase(
                "This is the teacher's copy, with hidden worlds and solutions. Marking with it leaves none of them on this computer.",
                "Das ist die Datei für die Lehrkraft, mit verborgenen Welten und Lösungen. Wertest du damit aus, bleibt davon nichts auf diesem Computer.",
            ),
            Phrase("Add to my exercises", "In meine Aufgaben übernehmen"),
            Phrase("Mark a class with it", "Damit eine Klasse auswerten"),
        ),
    };
    let answers = [(Use::Work, work), (Use::Mark, mark), LOOK];
    let Some(answer) = ask(ui.ctx(), subject.get(language), question, answers, language) else {
        return;
    };
    let page = match (std::mem::take(&mut *doubt), answer) {
        (Doubt::HandIn(request), Use::Work) => {
            panel.send(request);
            &pages::EXERCISES
        }
        (Doubt::HandIn(request), Use::Mark) => {
            panel.send(MarkRequest::Class(request.file));
            &pages::CLASS
        }
        (Doubt::TeachersCopy(_, set), Use::Work) => {
            panel.send(CopyExercises(set));
            &pages::AUTHORING
        }
        (Doubt::TeachersCopy(file, _), Use::Mark) => {
            panel.send(MarkRequest::Exercises(file));
            &pages::CLASS
        }
        _ => return,
    };
    panel.send(TurnPage(page));
    if *screen != Screen::Gallery {
        panel.send(UiCommand::Gallery);
    }
}
