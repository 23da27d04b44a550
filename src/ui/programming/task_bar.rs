//! What the program has to do. For an exercise also its worlds, their goals, and the way on.

use crate::document::catalog::Catalog;
use crate::document::entity::{Document, Shown};
use crate::document::exercises::answers::AnswerSheet;
use crate::document::exercises::workbook::{Answer, Workbook};
use crate::document::exercises::{Exercise, on_case};
use crate::document::opening::OPENING;
use crate::document::requests::{Change, OpenRequest};
use crate::document::tasks::ResultWorth;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Layout, Task, Tone, looks_alike};
use crate::text::{Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask};
use crate::ui::gallery::page::GalleryPage;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::look::Looks;
use crate::view::miniature::Miniature;
use crate::view::prose;
use crate::view::theme::bold;
use bevy::prelude::{App, Commands, Entity, InMut, Local, Res, ResMut, Single, With, Without};
use egui::{Align, Button, Color32, FontId, Label, RichText, ScrollArea, Sense, Ui, Vec2, vec2};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Editor, show)
        .add_panel(Slot::Editor, offer_to_make_answer);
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
    sheet: Single<Option<&AnswerSheet>, With<Shown>>,
    (workbook, catalog, looks): (Res<Workbook>, Res<Catalog>, Res<Looks>),
    mut page: ResMut<GalleryPage>,
) {
    let panel = &mut panel;
    let Some(exercise) = exercise_of(&run) else {
        if let Some(task) = run.listing().and_then(|listing| listing.task) {
            within(ui, 0.22, |ui| task_text(ui, panel, task.into()));
        }
        return;
    };
    let has_passed = sheet.is_some_and(|sheet| sheet.answer.has_passed);
    ui.horizontal(|ui| {
        if widgets::icon_button(
            ui,
            Sprite::GALLERY,
            panel.say("All exercises", "Alle Übungen"),
            false,
        )
        .clicked()
        {
            if sheet.is_some() {
                *page = GalleryPage::Exercises;
            }
            panel.send(UiCommand::Gallery);
        }
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            if sheet.is_some()
                && ui
                    .add(Button::new(panel.say("Next", "Weiter")).selected(has_passed))
                    .clicked()
            {
                match workbook.library(&catalog).after(exercise.id()) {
                    Some(next) => panel.send(OpenRequest::Exercise(Box::new(next.clone()))),
                    None => {
                        *page = GalleryPage::Exercises;
                        panel.send(UiCommand::Gallery);
                    }
                }
            }
            if sheet.is_some()
                && !exercise.task.solution.trim().is_empty()
                && ui.button(panel.say("Solution", "Lösung")).clicked()
            {
                open_solution(panel, &exercise);
            }
            ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
                title(ui, panel, &exercise, has_passed)
            });
        });
    });
    let words = limits(&exercise.task).fold(exercise.task.text.clone(), |words, limit| {
        words.join(" ", limit)
    });
    let height = ui.available_height();
    let is_low = height < ROOM_FOR_CASES;
    let show_cases = |ui: &mut Ui, panel: &mut PanelContext| {
        if !exercise.task.cases.is_empty() {
            cases(ui, panel, &run, &exercise.task, &looks, height);
        }
    };
    within(ui, 0.22, |ui| {
        task_text(ui, panel, words);
        if is_low {
            show_cases(ui, panel);
        }
    });
    if !is_low {
        show_cases(ui, panel);
    }
    ui.separator();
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
        .map(|most| text!("At most {most} steps.", "Höchstens {most} Takte."));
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
            ui.weak(panel.say("World", "Welt"));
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
        ui.weak(panel.say("Goal", "Ziel"));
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
fn open_solution(panel: &mut PanelContext, exercise: &Exercise) {
    let mut exercise = exercise.clone();
    exercise.title = text!("Sample solution", "Musterlösung").join(": ", exercise.title);
    panel.start_task(OPENING, ResultWorth::Disposable, move |_| {
        Ok(OpenRequest::Apart(Box::new(
            exercise.scene_with(&exercise.task.solution)?.build()?,
        )))
    });
}

/// For a program that was opened or begun with its task, while the workbook holds another.
fn offer_to_make_answer(
    InMut(ui): InMut<Ui>,
    panel: PanelContext,
    run: ShownRun,
    shown: Single<(Entity, &Document), (With<Shown>, Without<AnswerSheet>)>,
    mut is_asking: Local<bool>,
    mut commands: Commands,
) {
    let (entity, document) = *shown;
    let Some(exercise) = exercise_of(&run).filter(|_| !document.is_apart) else {
        return;
    };
    widgets::banner(ui, panel.theme(), |ui| {
        let words = panel.say(
            "This is not the program that you would hand in.",
            "Das ist nicht das Programm, das du abgeben würdest.",
        );
        ui.colored_label(panel.theme().tone(Tone::Warning), words);
        *is_asking |= ui
            .button(panel.say("Make it my answer", "Als meine Lösung nehmen"))
            .clicked();
    });
    if !*is_asking {
        return;
    }
    let question = Phrase(
        "This program takes the place of your earlier one for this exercise.",
        "Dieses Programm ersetzt dein bisheriges für diese Übung.",
    );
    let answers = [(true, Phrase("Replace", "Ersetzen")), (false, CANCEL)];
    if let Some(replaces) = ask(
        ui.ctx(),
        exercise.title.get(panel.language()),
        question,
        answers,
        panel.language(),
    ) {
        *is_asking = false;
        if replaces {
            commands.entity(entity).insert(AnswerSheet::new(
                exercise.id().clone(),
                Answer::new(String::new()),
            ));
        }
    }
}
