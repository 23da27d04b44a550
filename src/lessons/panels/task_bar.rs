//! What the program has to do. For an exercise also its worlds, their goals, and the way on.

use super::history::ShowHistory;
use super::name::{AskName, shown_name};
use super::pages;
use crate::code::{Form, LANGUAGES, Source, python};
use crate::document::background::ResultWorth;
use crate::document::catalog::Catalog;
use crate::document::entity::{Document, Shown};
use crate::document::opening::OPENING;
use crate::document::requests::{Change, OpenRequest, TabRequest};
use crate::lessons::exercise::{Exercise, on_case};
use crate::lessons::sheets::{MakeAnswer, OpenExercise, Pupil, Sheet};
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::answers::Role;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::programming::panels::program_bar::begin_anew;
use crate::sim::{Layout, Task, Tone, looks_alike};
use crate::text::{Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::gallery::page::TurnPage;
use crate::ui::settings::Settings;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::look::Looks;
use crate::view::miniature::Miniature;
use crate::view::prose;
use crate::view::theme::bold;
use bevy::prelude::{App, Entity, InMut, Query, Res, ResMut, Single, With, Without};
use egui::{Align, Button, Color32, FontId, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Task, show)
        .add_panel(Slot::Task, offer_to_make_answer);
}

/// In a lower pane the worlds and the goal scroll with the text.
const ROOM_FOR_CASES: f32 = 380.0;

fn exercise_of(run: &RunViewItem) -> Option<Exercise> {
    Exercise::of(
        &run.simulation.log().start.spec,
        run.presentation.title.clone(),
    )
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    sheet: Single<Option<&Sheet>, With<Shown>>,
    other_sheets: Query<(Entity, &Sheet), Without<Shown>>,
    (workbook, catalog, looks): (Res<Workbook>, Res<Catalog>, Res<Looks>),
    mut settings: ResMut<Settings>,
) {
    let panel = &mut panel;
    let Some(exercise) = exercise_of(&run) else {
        if let Some(task) = run.listing().and_then(|listing| listing.task) {
            within(ui, 0.22, |ui| task_text(ui, panel, task.into()));
        }
        return;
    };
    let has_passed = sheet.is_some_and(Sheet::has_passed);
    ui.horizontal(|ui| {
        if widgets::icon_button(
            ui,
            Sprite::GALLERY,
            panel.say(Phrase("All exercises", "Alle Aufgaben")),
            false,
        )
        .clicked()
        {
            if sheet.is_some() {
                panel.send(TurnPage(&pages::EXERCISES));
            }
            panel.send(UiCommand::Gallery);
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            if let Some(sheet) = *sheet {
                if sheet.role == Role::Answer
                    && ui
                        .add(Button::new(panel.say(Phrase("Next", "Weiter"))).selected(has_passed))
                        .clicked()
                {
                    go_on(panel, sheet, &workbook, &catalog);
                }
                name_button(ui, panel, sheet);
            }
            ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                title(ui, panel, &exercise, has_passed)
            });
        });
    });
    let form = run
        .listing()
        .map_or_else(Form::default, |listing| listing.source.form());
    let words = limits(&exercise.task).fold(exercise.task.text_in(form).clone(), |words, limit| {
        words.join(" ", limit)
    });
    let hint_id = ui
        .id()
        .with(("hint", exercise.id(), sheet.map(|sheet| sheet.name.key())));
    let mut shows_hint = ui.data(|data| data.get_temp(hint_id)).unwrap_or(false);
    let height = ui.available_height();
    let is_low = height < ROOM_FOR_CASES;
    let show_cases = |ui: &mut Ui, panel: &mut PanelContext| {
        if !exercise.task.cases.is_empty() {
            cases(ui, panel, &run, &exercise.task, &looks, height);
        }
    };
    let hint = exercise.task.hint_in(form);
    let mut chosen = form;
    within(ui, if shows_hint { 0.34 } else { 0.22 }, |ui| {
        task_text(ui, panel, words);
        if shows_hint {
            widgets::banner(ui, panel.theme(), |ui| task_text(ui, panel, hint.clone()));
        }
        if is_low {
            aids(ui, panel, hint, *sheet, &mut shows_hint, &mut chosen);
            show_cases(ui, panel);
        }
    });
    if !is_low {
        aids(ui, panel, hint, *sheet, &mut shows_hint, &mut chosen);
        show_cases(ui, panel);
    }
    ui.data_mut(|data| data.insert_temp(hint_id, shows_hint));
    if chosen != form {
        settings.writes_python = chosen == Form::Code(&python::LANGUAGE);
        let twins = other_sheets.iter().filter(|(_, other)| {
            other.exercise.id() == exercise.id() && other.source().form() == chosen
        });
        match twins.max_by_key(|(_, twin)| twin.role == Role::Answer) {
            Some((twin, _)) => panel.send(TabRequest::Show(twin)),
            None => {
                let latest = sheet.and_then(|sheet| latest_in(chosen, sheet, &workbook));
                begin_anew(
                    panel,
                    &run,
                    exercise.program(),
                    latest.unwrap_or_else(|| exercise.starter_in(chosen)),
                );
            }
        }
    }
    ui.separator();
}

/// What the pupil last wrote for this exercise in one language.
fn latest_in(form: Form, sheet: &Sheet, workbook: &Workbook) -> Option<Source> {
    let history = workbook.history(&sheet.name, sheet.exercise.id());
    let mut sources = history.into_iter().map(|(_, answer)| answer.source);
    sources.find(|source| source.form() == form && !sheet.exercise.is_starter(source))
}

fn go_on(panel: &mut PanelContext, sheet: &Sheet, workbook: &Workbook, catalog: &Catalog) {
    match workbook
        .library(Some(&sheet.name), catalog)
        .after(sheet.exercise.id())
    {
        Some(next) => panel.send(OpenExercise(next.clone())),
        None => {
            panel.send(TurnPage(&pages::EXERCISES));
            panel.send(UiCommand::Gallery);
        }
    }
}

/// So that whoever sits down next sees whose work this is.
fn name_button(ui: &mut Ui, panel: &mut PanelContext, sheet: &Sheet) {
    const LONGEST: usize = 16;
    let name = shown_name(&sheet.name, panel.language());
    let mut label: String = name.chars().take(LONGEST).collect();
    label.extend((label.len() < name.len()).then_some('…'));
    let tip = panel.say(Phrase(
        "Not you? Click to choose your name.",
        "Nicht du? Klicke, um deinen Namen zu wählen.",
    ));
    if ui.button(label).tip(tip).clicked() {
        panel.send(AskName::Switch);
    }
}

fn aids(
    ui: &mut Ui,
    panel: &mut PanelContext,
    hint: &Text,
    sheet: Option<&Sheet>,
    shows_hint: &mut bool,
    form: &mut Form,
) {
    let has_hint = !hint.en.trim().is_empty();
    if !has_hint && sheet.is_none() {
        return;
    }
    widgets::wrapped_row(ui, |ui| {
        if sheet.is_some() && *form != Form::Diagram {
            for language in LANGUAGES {
                ui.selectable_value(form, Form::Code(language), language.name);
            }
        }
        if has_hint {
            *shows_hint ^= ui
                .add(Button::new(panel.say(Phrase("Hint", "Tipp"))).selected(*shows_hint))
                .clicked();
        }
        let Some(sheet) = sheet else { return };
        let written_in = *form;
        if sheet.exercise.has_solution()
            && ui
                .button(panel.say(Phrase("Solution", "Musterlösung")))
                .clicked()
        {
            open_solution(panel, &sheet.exercise, written_in);
        }
        if ui
            .button(panel.say(Phrase("Earlier versions", "Frühere Fassungen")))
            .clicked()
        {
            panel.send(ShowHistory);
        }
    });
}

fn title(ui: &mut Ui, panel: &PanelContext, exercise: &Exercise, has_passed: bool) {
    if has_passed {
        let (tick, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        Sprite::CHECK.paint(ui.painter(), tick, Color32::WHITE);
    }
    ui.add(
        Label::new(RichText::new(exercise.title.get(panel.language())).font(bold(15.0))).truncate(),
    );
}

fn task_text(ui: &mut Ui, panel: &PanelContext, words: Text) {
    let job = prose::job(
        words.get(panel.language()).trim(),
        FontId::proportional(13.0),
        panel.theme().text(),
    );
    ui.add(Label::new(job).wrap());
}

/// What takes more than this share of the height scrolls, so that the editor stays in view.
fn within(ui: &mut Ui, share: f32, contents: impl FnOnce(&mut Ui)) {
    let highest = share * ui.available_height();
    ui.scope(|ui| {
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let area = ScrollArea::vertical()
            .id_salt("task")
            .max_height(highest)
            .min_scrolled_height(0.0);
        area.auto_shrink([false, true]).show(ui, contents);
    });
}

fn limits(task: &Task) -> impl Iterator<Item = Text> {
    let steps = task
        .max_steps
        .map(|most| text!("At most {most} ticks.", "Höchstens {most} Takte."));
    let states = task.max_states.map(|most| {
        let count = Text::count(
            most as u64,
            Phrase("state", "Zustand"),
            Phrase("states", "Zuständen"),
        );
        text!(
            "As a state machine with at most",
            "Als Automat mit höchstens"
        )
        .join(" ", count)
        .join("", Text::same('.'))
    });
    steps.into_iter().chain(states)
}

/// A button for each world, and the goal of the one that is shown.
fn cases(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    task: &Task,
    looks: &Looks,
    pane_height: f32,
) {
    let start = &run.simulation.log().start.layout;
    if task.shown_cases().count() > 1 || task.case_of(start).is_none() {
        widgets::wrapped_row(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.weak(panel.say(Phrase("World", "Welt")));
            for (case, number) in task.shown_cases().zip(1..) {
                if ui
                    .add(Button::new(number.to_string()).selected(looks_alike(&case.start, start)))
                    .clicked()
                {
                    let case = case.clone();
                    panel.change(Change::Respec(Arc::new(move |spec| {
                        *spec = on_case(spec.clone(), &case);
                        Ok(())
                    })));
                    panel.send(PlaybackRequest::Pause);
                }
            }
        });
    }
    if let Some(goal) = task.case_of(start).and_then(|case| case.goal.as_deref()) {
        goal_picture(ui, panel, run, goal, looks, (0.18 * pane_height).min(120.0));
    }
}

fn goal_picture(
    ui: &mut Ui,
    panel: &PanelContext,
    run: &RunViewItem,
    goal: &Layout,
    looks: &Looks,
    highest: f32,
) {
    ui.horizontal_top(|ui| {
        ui.weak(panel.say(Phrase("Goal", "Ziel")));
        let size = Miniature::fitting(goal.size, vec2(ui.available_width(), highest), 24.0);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        Miniature::new(rect, goal.size).paint(
            ui.painter(),
            goal,
            run.world_type(),
            looks.of(run.world_type()),
            panel.theme(),
        );
    });
}

/// In a document of its own, so the pupil's work stays as it is.
fn open_solution(panel: &mut PanelContext, exercise: &Exercise, form: Form) {
    let mut exercise = exercise.clone();
    exercise.title = text!("Sample solution", "Musterlösung").join(": ", exercise.title);
    panel.start_job(OPENING, ResultWorth::Disposable, move |_| {
        Ok(OpenRequest::Apart(Box::new(
            exercise.scene_with(&exercise.solution_in(form))?.build()?,
        )))
    });
}

/// For a program that was opened or begun with its task, and is not the answer.
fn offer_to_make_answer(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    shown: Single<(&Document, Option<&Sheet>), With<Shown>>,
    pupil: Res<Pupil>,
) {
    let (document, sheet) = *shown;
    if exercise_of(&run).is_none() || sheet.is_some_and(|sheet| sheet.role == Role::Answer) {
        return;
    }
    if document.is_apart {
        ui.weak(panel.say(Phrase(
            "This tab is for looking and trying. What you write here is not handed in.",
            "Dieser Reiter ist zum Ansehen und Ausprobieren. Was du hier schreibst, wird nicht abgegeben.",
        )));
        return;
    }
    widgets::banner(ui, panel.theme(), |ui| {
        let words = match pupil.0 {
            Some(_) => panel.say(Phrase(
                "This program is a draft, and is not handed in.",
                "Dieses Programm ist ein Entwurf und wird nicht abgegeben.",
            )),
            None => panel.say(Phrase(
                "You need a name to hand your answers in.",
                "Zum Abgeben brauchst du einen Namen.",
            )),
        };
        ui.colored_label(panel.theme().tone(Tone::Warning), words);
        if pupil.0.is_none() {
            if ui
                .button(panel.say(Phrase("Choose your name…", "Namen wählen…")))
                .clicked()
            {
                panel.send(AskName::Switch);
            }
        } else if ui
            .button(panel.say(Phrase("Make it my answer", "Als meine Lösung nehmen")))
            .clicked()
        {
            panel.send(MakeAnswer);
        }
    });
}
