//! One exercise: its words, its worlds, its programs and its limits.

use super::case_editor::CaseEditor;
use super::hand_out::{Parcel, PrepareParcel};
use crate::code::Source;
use crate::document::background::ResultWorth;
use crate::document::notice::Notice;
use crate::document::opening::OPENING;
use crate::document::requests::OpenRequest;
use crate::lessons::course::Course;
use crate::lessons::exercise::Exercise;
use crate::lessons::marking::trial;
use crate::playback::run_view::RunViewItem;
use crate::programming::checker::Checker;
use crate::programming::code_editor::{CodeEditor, EditorState};
use crate::sim::{Layout, Role, Task, TaskId, Tone};
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::board::Look;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Button, DragValue, Frame, RichText, TextEdit, TextStyle, Ui, vec2};
use std::sync::Arc;

const CODE_HEIGHT: f32 = 160.0;
const RUNNING: Phrase = Phrase("Running the solution", "Lösung ausführen");

#[derive(Default)]
pub(super) struct FormState {
    cases: CaseEditor,
    /// Of the starter and the solution.
    editors: [EditorState; 2],
    checkers: [Checker; 2],
    /// Which of the two is about to be replaced.
    replacing: Option<usize>,
}

#[derive(Message)]
pub(super) struct GoalsFound {
    pub task: TaskId,
    /// Each start with its goal.
    pub goals: Vec<(Arc<Layout>, Layout)>,
}

pub(super) struct ExerciseForm<'a> {
    pub exercise: &'a mut Exercise,
    pub course: &'static Course,
    pub look: &'static dyn Look,
    pub state: &'a mut FormState,
}

fn label(ui: &mut Ui, words: &str) -> egui::Id {
    ui.label(RichText::new(words).font(bold(14.0))).id
}

impl ExerciseForm<'_> {
    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
        let mut task = Task::clone(&self.exercise.task);
        ui.push_id(task.id.clone(), |ui| {
            self.words(ui, panel, &mut task);
            ui.add_space(4.0);
            self.state
                .cases
                .show(ui, panel, &mut task.cases, self.course, self.look);
            remark_on_worlds(ui, panel, &mut task);
            ui.add_space(4.0);
            ui.columns_const(|[left, right]| {
                let starter = self.program(
                    left,
                    panel,
                    run,
                    0,
                    Phrase("Starter", "Vorgabe"),
                    task.starter.as_ref(),
                );
                task.starter = starter.or(task.starter.take());
                let solution = self.program(
                    right,
                    panel,
                    run,
                    1,
                    Phrase("Solution", "Lösung"),
                    task.solution.as_ref(),
                );
                task.solution = solution.or(task.solution.take());
            });
            self.trials(ui, panel);
            self.limits(ui, panel, &mut task);
        });
        if task != *self.exercise.task {
            self.exercise.task = Arc::new(task);
        }
    }

    fn words(&mut self, ui: &mut Ui, panel: &PanelContext, task: &mut Task) {
        let language = panel.language();
        egui::Grid::new("words").num_columns(2).show(ui, |ui| {
            let name = label(ui, panel.say(Phrase("Title", "Titel")));
            let mut title = self.exercise.title.get(language).to_owned();
            if ui
                .add(
                    TextEdit::singleline(&mut title)
                        .char_limit(80)
                        .desired_width(340.0),
                )
                .labelled_by(name)
                .changed()
            {
                self.exercise.title = Text::same(title);
            }
            ui.end_row();

            let name = label(ui, "Text");
            let mut words = task.text.get(language).to_owned();
            // Code stands between backticks, which only this font draws as signs of their own.
            let field = TextEdit::multiline(&mut words)
                .font(TextStyle::Monospace)
                .hint_text(panel.say(Phrase(
                    "What is the program to do?",
                    "Was soll das Programm tun?",
                )));
            if ui
                .add(field.desired_rows(2).desired_width(f32::INFINITY))
                .labelled_by(name)
                .changed()
            {
                task.text = Text::same(words);
            }
            ui.end_row();

            let name = label(ui, panel.say(Phrase("Hint", "Tipp")));
            let mut hint = task.hint.get(language).to_owned();
            let field = TextEdit::singleline(&mut hint)
                .font(TextStyle::Monospace)
                .hint_text(panel.say(Phrase(
                    "Shown on request. It may stay empty.",
                    "Wird auf Wunsch gezeigt und darf leer bleiben.",
                )));
            if ui
                .add(field.desired_width(f32::INFINITY))
                .labelled_by(name)
                .changed()
            {
                task.hint = Text::same(hint);
            }
            ui.end_row();
        });
    }

    /// Asks before it replaces a program.
    fn take_from_tab(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        run: &RunViewItem,
        (which, name): (usize, Phrase),
        is_blank: bool,
    ) -> Option<Source> {
        let language = panel.language();
        let world_type = self.exercise.world_type();
        let open = run.listing().filter(|_| run.world_type() == world_type);
        let label =
            text!("Take it from the tab", "Übernehmen aus dem Reiter").join(" ", world_type.title);
        let hint = panel.say(Phrase(
            "The program that is open there, such as one that you have tried, or a state machine",
            "Das Programm, das dort offen ist, etwa ein ausprobiertes oder ein Automat",
        ));
        if ui
            .add_enabled(open.is_some(), Button::new(label.get(language)).truncate())
            .tip(hint)
            .clicked()
        {
            self.state.replacing = Some(which);
        }
        let listing = open.filter(|_| self.state.replacing == Some(which))?;
        let question = Phrase(
            "Replace it with the program from the tab?",
            "Durch das Programm aus dem Reiter ersetzen?",
        );
        let answers = [(true, Phrase("Replace", "Ersetzen")), (false, CANCEL)];
        let replaces = is_blank || ask(ui.ctx(), name.get(language), question, answers, language)?;
        self.state.replacing = None;
        replaces.then(|| listing.source_in(language))
    }

    /// Returns the code if it has changed.
    fn program(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        run: &RunViewItem,
        which: usize,
        name: Phrase,
        stored: Option<&Source>,
    ) -> Option<Source> {
        let program = self.exercise.program();
        let language = panel.language();
        let blank = program.blanks(language).next().unwrap_or_default();
        let is_blank = stored.is_none_or(|stored| stored.is_blank() || *stored == blank);
        let mut code = stored.cloned().unwrap_or(blank);
        let mut has_changed = false;
        ui.horizontal(|ui| {
            label(ui, name.get(language));
            if let Some(taken) = self.take_from_tab(ui, panel, run, (which, name), is_blank) {
                code = taken;
                has_changed = true;
            }
        });

        let findings = self.state.checkers[which].findings(panel, program, &code);
        let fault = &findings.fault;
        let frame = Frame::new()
            .fill(panel.theme().panel())
            .stroke((1.0, panel.theme().line()))
            .corner_radius(5)
            .inner_margin(3);
        frame.show(ui, |ui| {
            ui.allocate_ui(vec2(ui.available_width(), CODE_HEIGHT), |ui| {
                ui.set_min_size(ui.available_size());
                if Checker::is_sound_diagram(&code, &findings) {
                    ui.label(panel.say(Phrase("A state machine", "Ein Automat")));
                    if ui
                        .button(panel.say(Phrase("Remove it", "Entfernen")))
                        .clicked()
                    {
                        code = Source::default();
                        has_changed = true;
                    }
                    return;
                }
                let editor = CodeEditor {
                    id: ui.id().with(which),
                    name: name.get(language),
                    vocabulary: program.vocabulary(&code),
                    style: *panel.style,
                    size: 13,
                    is_read_only: false,
                    faulty: fault.as_ref().map_or(0..0, |fault| fault.span.clone()),
                    lit_line: fault.as_ref().map_or(0, |fault| fault.line),
                    lit_line_is_wrong: true,
                };
                let mut text = code.text().to_owned();
                if editor.show(
                    ui,
                    &mut text,
                    &mut Default::default(),
                    &mut self.state.editors[which],
                ) {
                    code = code.with_text(&text);
                    has_changed = true;
                }
            });
        });
        if let Some(fault) = findings.fault {
            widgets::prose(
                ui,
                Text::from(fault).get(language),
                panel.theme().tone(Tone::Bad),
            );
        }
        has_changed.then_some(code)
    }

    fn trials(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let has_solution = self.exercise.has_solution();
        let needs_solution = panel.say(Phrase(
            "Write a solution first",
            "Schreibe zuerst eine Lösung",
        ));
        let button = |ui: &mut Ui, label: &str| {
            let response = ui.add_enabled(has_solution, Button::new(label));
            if has_solution {
                response.clicked()
            } else {
                response.tip(needs_solution).clicked()
            }
        };
        widgets::wrapped_row(ui, |ui| {
            if self.course.has_goals() && !self.exercise.task.cases.is_empty() {
                if button(
                    ui,
                    panel.say(Phrase(
                        "Take the goals from the solution",
                        "Ziele aus der Lösung übernehmen",
                    )),
                ) {
                    self.find_goals(panel, false);
                }
                if button(
                    ui,
                    panel.say(Phrase(
                        "Take the goals with the final position",
                        "Ziele mit Endposition übernehmen",
                    )),
                ) {
                    self.find_goals(panel, true);
                }
                ui.add_space(12.0);
            }
            if button(ui, panel.say(Phrase("Check the solution", "Lösung prüfen"))) {
                self.check_solution(panel);
            }
            if ui
                .button(panel.say(Phrase("Try it", "Ausprobieren")))
                .clicked()
            {
                let exercise = self.exercise.clone();
                let code = if has_solution {
                    exercise.solution()
                } else {
                    exercise.starter()
                };
                panel.start_job(OPENING, ResultWorth::Disposable, move |_| {
                    Ok(OpenRequest::Apart(Box::new(
                        exercise.scene_with(&code)?.build()?,
                    )))
                });
            }
            if ui
                .button(panel.say(Phrase(
                    "Hand out this one alone…",
                    "Diese einzeln austeilen…",
                )))
                .clicked()
            {
                panel.send(PrepareParcel(Parcel::Single(self.exercise.clone())));
            }
        });
    }

    fn find_goals(&self, panel: &mut PanelContext, counts_places: bool) {
        let exercise = self.exercise.clone();
        let course = self.course;

        panel.start_job(RUNNING, ResultWorth::Disposable, move |_| {
            let endings = trial::endings(course, &exercise.spec_with(&exercise.solution())?)?;
            let goals = endings.iter().map(|ending| {
                ending.without(|piece| piece.kind.role == Role::Mover && !counts_places)
            });
            let starts = exercise.task.cases.iter().map(|case| case.start.clone());
            Ok(GoalsFound {
                task: exercise.id().clone(),
                goals: starts.zip(goals).collect(),
            })
        });
    }

    fn check_solution(&self, panel: &mut PanelContext) {
        let exercise = self.exercise.clone();
        let course = self.course;
        panel.start_job(RUNNING, ResultWorth::Disposable, move |control| {
            let passes = text!(
                "The solution passes on every world.",
                "Die Lösung besteht auf jeder Welt."
            );
            Ok(
                match trial::fault_of(course, &exercise, &exercise.solution(), control) {
                    Some(fault) => Notice::refusal(fault).lasting(),
                    None => Notice::new(passes, Tone::Good),
                },
            )
        });
    }

    fn limits(&self, ui: &mut Ui, panel: &PanelContext, task: &mut Task) {
        widgets::wrapped_row(ui, |ui| {
            limit(
                ui,
                panel.say(Phrase("Limit the ticks", "Takte begrenzen")),
                &mut task.max_steps,
                100,
                10_000,
            );
            if self.exercise.program().diagrams().is_some() {
                ui.add_space(12.0);
                limit(
                    ui,
                    panel.say(Phrase(
                        "Ask for a state machine, limit its states",
                        "Automat verlangen, Zustände begrenzen",
                    )),
                    &mut task.max_states,
                    3,
                    200,
                );
            }
            if self.course.has_goals() {
                ui.add_space(12.0);
                ui.checkbox(
                    &mut task.may_change_world,
                    panel.say(Phrase(
                        "Allow world.setLeaf and the like",
                        "world.setLeaf und Ähnliches erlauben",
                    )),
                );
            }
        });
    }
}

fn limit<N: egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    limit: &mut Option<N>,
    usual: N,
    most: N,
) {
    let mut is_set = limit.is_some();
    let checkbox = ui.checkbox(&mut is_set, label);
    *limit = is_set.then(|| limit.unwrap_or(usual));
    if let Some(number) = limit {
        ui.add(DragValue::new(number).range(1.0..=most.to_f64()))
            .labelled_by(checkbox.id);
    }
}

fn remark_on_worlds(ui: &mut Ui, panel: &PanelContext, task: &mut Task) {
    if task.cases.is_empty() {
        let count = trial::GENERATED_WORLDS;
        let words = text!(
            "This built-in exercise is marked on {count} worlds that it makes itself.",
            "Diese eingebaute Aufgabe wird auf {count} Welten geprüft, die sie selbst erzeugt."
        );
        ui.weak(words.get(panel.language()));
    }
    if task.withheld > 0 {
        widgets::banner(ui, panel.theme(), |ui| {
            ui.label(panel.say(Phrase("This exercise is from a pupil's copy, so its hidden worlds are missing. Open the teacher's copy to get them.", "Diese Aufgabe stammt aus einer ausgeteilten Datei, darum fehlen ihre verborgenen Welten. Öffne die Datei für die Lehrkraft, um sie zu bekommen.")));
            if ui
                .button(panel.say(Phrase("Mark without them", "Ohne sie auswerten")))
                .clicked()
            {
                task.withheld = 0;
            }
        });
    }
}
