//! The pupil's page: the exercises in order, with a tick on those that are passed.

use super::authoring::CopyExercises;
use super::handing_in;
use super::name::{AskName, shown_name};
use super::pages;
use super::shelf::{CardState, Progress, Shelf, Shelves, WorkbookChanged};
use crate::document::catalog::Catalog;
use crate::text::Phrase;
use crate::ui::gallery::page::PageAppExt;
use crate::ui::settings::Settings;

use crate::document::{HandleRequests, RequestSystems};

use crate::lessons::exercise::{Exercise, ExerciseSet};

use crate::lessons::sheets::{OpenExercise, Pupil, first_form};
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::library::Origin;

use crate::sim::Tone;
use crate::text::{Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;

use crate::ui::gallery::card::{Card, CardGrid};
use crate::ui::gallery::page::TurnPage;
use crate::ui::gallery::pictures::{Pictures, Source, Subject};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;

use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Color32, Rect, RichText, Ui, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<RemoveSet>()
        .add_gallery_page(&pages::EXERCISES, show)
        .add_systems(HandleRequests, remove_sets.in_set(RequestSystems::Switch));
}

#[derive(Message)]
struct RemoveSet(ExerciseSet);

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    mut shelves: Shelves,
    mut pictures: ResMut<Pictures>,
    settings: Res<Settings>,
) {
    pictures.begin_pass(ui.ctx(), panel.theme());
    let shelf = shelves.present();
    ui.add_space(4.0);
    ui.scope(|ui| {
        // That of the menu's icon, which comes later in the row.
        ui.spacing_mut().interact_size.y = 28.0;
        widgets::wrapped_row(ui, |ui| top_row(ui, &mut panel, shelf));
    });
    remarks(ui, &panel, shelf);
    for (number, ((origin, set), cards)) in shelf.library.sets.iter().zip(&shelf.cards).enumerate()
    {
        ui.add_space(8.0);
        ui.push_id(number, |ui| {
            ui.horizontal_wrapped(|ui| set_heading(ui, &mut panel, origin, set, cards));
            let numbered: Vec<_> = set.exercises.iter().zip(cards).zip(1..).collect();
            CardGrid::new(ui, 200.0, 6).show(ui, &numbered, |ui, numbered, width| {
                card(ui, &mut panel, &mut pictures, &settings, *numbered, width)
            });
        });
    }
}

fn top_row(ui: &mut Ui, panel: &mut PanelContext, shelf: &Shelf) {
    let open = ui.button(panel.say(Phrase("Open a file…", "Datei öffnen…")));
    let tip = panel.say(Phrase(
        "Exercises from your teacher, or your own hand-in to go on with",
        "Aufgaben deiner Lehrkraft, oder deine eigene Abgabe zum Weiterarbeiten",
    ));
    if open.tip(tip).clicked() {
        panel.send(UiCommand::Open);
    }
    ui.add_space(24.0);
    let Some(name) = &shelf.name else {
        if ui
            .button(panel.say(Phrase("Choose your name…", "Namen wählen…")))
            .clicked()
        {
            panel.send(AskName::Switch);
        }
        ui.weak(panel.say(Phrase(
            "Then you see your programs, and can hand them in.",
            "Dann siehst du deine Programme und kannst sie abgeben.",
        )));
        return;
    };
    ui.label(RichText::new(shown_name(name, panel.language())).font(bold(15.0)));
    if ui
        .button(panel.say(Phrase("I am somebody else…", "Ich bin jemand anderes…")))
        .clicked()
    {
        panel.send(AskName::Switch);
    }
    if name.is_empty() {
        if ui
            .button(panel.say(Phrase(
                "Put my name on these programs…",
                "Diesen Programmen meinen Namen geben…",
            )))
            .clicked()
        {
            panel.send(AskName::Rename);
        }
    } else {
        widgets::icon_menu(
            ui,
            Sprite::MORE,
            panel.say(Phrase("More for this name", "Mehr zu diesem Namen")),
            false,
            |ui| {
                if ui
                    .button(panel.say(Phrase("Correct its spelling…", "Schreibweise korrigieren…")))
                    .clicked()
                {
                    panel.send(AskName::Rename);
                }
            },
        );
    }
    ui.add_space(24.0);
    handing_in::button(ui, panel, shelf);
}

fn remarks(ui: &mut Ui, panel: &PanelContext, shelf: &Shelf) {
    for problem in &shelf.library.problems {
        widgets::prose(
            ui,
            problem.get(panel.language()),
            panel.theme().tone(Tone::Bad),
        );
    }
    let homeless = shelf.homeless().join(", ");
    if !homeless.is_empty() {
        let words = text!(
            "You also have programs for: {homeless}. They are handed in too. To work on them, open their exercises.",
            "Du hast auch Programme für: {homeless}. Sie werden mit abgegeben. Um daran zu arbeiten, öffne ihre Aufgaben."
        );
        widgets::prose(
            ui,
            words.abridged().get(panel.language()),
            panel.theme().text(),
        );
    }
}

fn set_heading(
    ui: &mut Ui,
    panel: &mut PanelContext,
    origin: &Origin,
    set: &ExerciseSet,
    cards: &[CardState],
) {
    ui.heading(match origin {
        Origin::Own => panel.say(Phrase(
            "Made on this computer",
            "Auf diesem Computer erstellt",
        )),
        _ if set.title == Text::default() => {
            panel.say(Phrase("Further exercises", "Weitere Aufgaben"))
        }
        _ => set.title.get(panel.language()),
    });
    let passed = cards
        .iter()
        .filter(|card| card.progress == Progress::Passed)
        .count();
    let count = text!(
        "{passed} of {} passed",
        "{passed} von {} bestanden",
        cards.len()
    );
    ui.weak(count.get(panel.language()));
    if !matches!(origin, Origin::Kept(_)) {
        return;
    }
    widgets::icon_menu(
        ui,
        Sprite::MORE,
        panel.say(Phrase("More for this set", "Mehr zu dieser Sammlung")),
        false,
        |ui| {
            if ui
                .button(panel.say(Phrase(
                    "Copy into my own exercises",
                    "In meine Aufgaben kopieren",
                )))
                .clicked()
            {
                panel.send(CopyExercises(set.clone()));
                panel.send(TurnPage(&pages::AUTHORING));
            }
            if ui
                .button(panel.say(Phrase(
                    "Remove from here (your programs stay)",
                    "Hier entfernen (deine Programme bleiben)",
                )))
                .clicked()
            {
                panel.send(RemoveSet(set.clone()));
            }
        },
    );
}

/// The first sentence, and those after it for which a card has room.
fn opening(task: &str) -> &str {
    const ROOM: usize = 195;
    let ends = task
        .match_indices(". ")
        .map(|(place, _)| place + 1)
        .chain([task.len()]);
    let end = ends.reduce(|end, next| match task[..next].chars().count() <= ROOM {
        true => next,
        false => end,
    });
    &task[..end.unwrap_or_default()]
}

fn card(
    ui: &mut Ui,
    panel: &mut PanelContext,
    pictures: &mut Pictures,
    settings: &Settings,
    ((exercise, state), number): ((&Exercise, &CardState), usize),
    width: f32,
) {
    let language = panel.language();
    let picture = pictures.get(Subject::Scene(state.digest), || {
        Source::Scene(exercise.scene_with(&exercise.starter()).ok().map(Box::new))
    });
    let task = exercise.task.text_in(first_form(exercise, settings));
    let card = Card {
        title: &format!("{number}. {}", exercise.title.get(language)),
        about: &opening(task.get(language)).replace('`', ""),
        picture: picture.and_then(|picture| picture.texture.as_ref()),
        text_height: 104.0,
    };
    let response = card.show(ui, width, panel.theme());
    let corner = Rect::from_min_size(
        response.rect.right_top() + vec2(-38.0, 6.0),
        vec2(32.0, 32.0),
    );
    match state.progress {
        Progress::Passed => Sprite::CHECK.paint(ui.painter(), corner, Color32::WHITE),
        Progress::Begun => {
            ui.painter()
                .circle_filled(corner.center(), 14.0, panel.theme().panel());
            Sprite::CODE.paint(ui.painter(), corner.shrink(7.0), panel.theme().accent());
        }
        Progress::Untouched => {}
    }
    if response.clicked() {
        panel.send(OpenExercise(exercise.clone()));
    }
}

fn remove_sets(
    mut requests: MessageReader<RemoveSet>,
    (pupil, workbook, catalog): (Res<Pupil>, Res<Workbook>, Res<Catalog>),
    mut changes: MessageWriter<WorkbookChanged>,
) {
    for RemoveSet(set) in requests.read() {
        workbook.remove_set(pupil.0.as_ref(), set, &catalog);
        changes.write(WorkbookChanged);
    }
}
