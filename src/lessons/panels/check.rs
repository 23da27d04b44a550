//! Check: marks the program in the background, and shows the smallest world on which it fails.

use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::entity::{Document, Shown};
use crate::document::notice::Notice;
use crate::document::requests::{Change, ChangeRequest, OpenRequest};
use crate::document::scene::Run;
use crate::document::typed_code::TypedCode;
use crate::document::work::Work;
use crate::document::{HandleRequests, RequestSystems};
use crate::lessons::course::Courses;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::marking::trial::{self, FailedWorld, Marks};
use crate::lessons::sheets::{Checked, Sheet};
use crate::playback::requests::PlaybackRequest;
use crate::sim::{BuiltWorld, Params, RunLog, Simulation, Tone, WorldSpec};
use crate::text::{Phrase, Text, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::panes::Panes;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::Ui;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Tried>()
        .add_systems(
            HandleRequests,
            (start_check, take_marks).in_set(RequestSystems::Commands),
        )
        .add_panel(Slot::CheckResult, show_result);
}

const FAILING_WORLD: Phrase = Phrase("Where the program fails", "Wo das Programm scheitert");

#[derive(Message)]
struct Tried {
    document: Entity,
    spec: WorldSpec,
    /// Of the exercise, if it is a pupil's own program for one.
    edition: Option<Yardstick>,
    marks: Marks,
    /// The part of the job that it does, beside the built-in programs.
    comparison: Vec<Text>,
}

/// On a document, for as long as its program is the one that was checked.
#[derive(Component)]
struct CheckResult {
    params: Params,
    notice: Notice,
}

fn start_check(
    mut requests: MessageReader<UiCommand>,
    shown: Single<(Entity, &Simulation, &TypedCode, Option<&Sheet>), With<Shown>>,
    catalog: Res<Catalog>,
    mut commands: Commands,
) {
    let (document, simulation, typed, sheet) = *shown;
    let is_asked_for = requests
        .read()
        .filter(|command| **command == UiCommand::Check)
        .count()
        > 0;
    let Some(program) = simulation
        .world_type()
        .program
        .filter(|_| is_asked_for && simulation.can_be_checked())
    else {
        return;
    };
    let course = catalog.course(simulation.world_type());
    let mut spec = WorldSpec {
        params: simulation.params().clone(),
        ..simulation.log().start.spec.clone()
    };
    let typed = typed.value();
    let exercise = sheet.map(|sheet| sheet.exercise.clone());
    commands.spawn(BackgroundJob::start(
        Phrase("Checking", "Prüfen"),
        ResultWorth::Disposable,
        move |control| {
            if let Some(code) = typed {
                spec.set(program.own_code().key, &code)?;
            }
            let is_own = program.runs_own(&spec.params) && spec.external_bots.0.is_empty();
            let exercise = exercise.filter(|_| is_own);
            if let Some(exercise) = &exercise {
                // As the teacher will mark it, whatever has been set in the parameter panel.
                spec = exercise.spec_with(&spec.own_source().cloned().unwrap_or_default())?;
            }
            let course = course?;
            let marks = trial::mark(course, &spec, control)?;
            let rivals = trial::rivals_in_words(trial::rivals(course, &spec, control));
            let comparison = marks
                .share_in_words(course)
                .into_iter()
                .chain(rivals)
                .collect();
            Ok(Tried {
                document,
                spec,
                edition: exercise.as_ref().map(Yardstick::for_pupils),
                marks,
                comparison,
            })
        },
    ));
}

impl Tried {
    fn notice(&self) -> Notice {
        let Marks {
            passed,
            worlds,
            failure,
            warning,
            ..
        } = &self.marks;
        let score = match worlds {
            1 if *passed == 1 => text!("Passed.", "Bestanden."),
            1 => Text::default(),
            _ => text!(
                "Passed on {passed} of {worlds} worlds.",
                "Auf {passed} von {worlds} Welten bestanden."
            ),
        };
        let (remark, tone) = match (failure, warning) {
            (
                Some(FailedWorld {
                    is_hidden: true, ..
                }),
                _,
            ) => (
                text!(
                    "It fails on a world that you are not shown. Does it work for every world of this kind?",
                    "Es scheitert auf einer verborgenen Welt. Passt sie für jede Welt dieser Art?"
                ),
                Tone::Bad,
            ),
            (Some(failure), _) if *worlds == 1 => (failure.reason.clone(), Tone::Bad),
            (Some(failure), _) => (
                text!(
                    "The world in view is the smallest on which it fails:",
                    "Die gezeigte Welt ist die kleinste, auf der es scheitert:"
                )
                .join(" ", failure.reason.clone()),
                Tone::Bad,
            ),
            (None, Some(warning)) => (
                text!("Have a look at", "Sieh dir das noch an:").join(" ", warning.clone()),
                Tone::Warning,
            ),
            (None, None) => (Text::default(), Tone::Good),
        };
        let parts = [score]
            .into_iter()
            .chain(self.comparison.clone())
            .chain([remark, self.still_to_come()])
            .filter(|part| !part.en.is_empty());
        Notice::new(
            parts
                .reduce(|words, part| words.join(" ", part))
                .unwrap_or_default(),
            tone,
        )
        .lasting()
    }

    /// For an exercise that was handed out without its hidden worlds.
    fn still_to_come(&self) -> Text {
        match self.spec.task.as_ref().map_or(0, |task| task.withheld) {
            _ if self.marks.failure.is_some() => Text::default(),
            0 => Text::default(),
            1 => text!(
                "Your teacher will also try your answer on a hidden world. Does it work for every world of this kind?",
                "Deine Lehrkraft prüft deine Lösung noch auf einer verborgenen Welt. Passt sie für jede Welt dieser Art?"
            ),
            count => text!(
                "Your teacher will also try your answer on {count} hidden worlds. Does it work for every world of this kind?",
                "Deine Lehrkraft prüft deine Lösung noch auf {count} verborgenen Welten. Passt sie für jede Welt dieser Art?"
            ),
        }
    }

    fn for_workbook(&self) -> Option<Checked> {
        Some(Checked {
            task: self.spec.task.as_ref()?.id.clone(),
            edition: self.edition?,
            source: self.spec.own_source()?.clone(),
            has_passed: self.marks.failure.is_none(),
        })
    }
}

fn take_marks(
    mut checked: ResMut<Messages<Tried>>,
    shown: Single<(Entity, &Document, &Simulation, &Work, Has<Sheet>), With<Shown>>,
    panes: Res<Panes>,
    mut commands: Commands,
) {
    let (shown, document, simulation, work, is_answer) = *shown;
    for checked in checked.drain() {
        if let Some(result) = checked.for_workbook() {
            commands.write_message(result);
        }
        // Mending and checking stay in one document, unless that would cost it a map of its own.
        let start = &simulation.log().start.spec;
        let has_borrowed_map =
            start.map.is_none() || start.task.is_some() || document.name == FAILING_WORLD.into();
        let may_move = checked.document == shown
            && (is_answer || (has_borrowed_map && work.present.map == work.saved.map));
        let notice = checked.notice();
        let failing = checked
            .marks
            .failure
            .filter(|failure| !failure.is_hidden)
            .map(|failure| failure.start);

        if checked.document == shown && panes.shown.has_code && (may_move || failing.is_none()) {
            commands.entity(shown).insert(CheckResult {
                params: checked.spec.params,
                notice,
            });
        } else {
            commands.write_message(notice);
        }
        match failing {
            Some(failing) if may_move => {
                commands.write_message(ChangeRequest::from(move_to(failing)));
                commands.write_message(PlaybackRequest::Play);
            }
            Some(failing) => {
                let mut run = Run::new(RunLog::new(failing));
                run.presentation.title = Some(FAILING_WORLD.into());
                commands.write_message(OpenRequest::Derived(Box::new(run)));
            }
            None => {}
        }
    }
}

/// Keeps the program, which may have been typed on during the check.
fn move_to(failing: BuiltWorld) -> Change {
    Change::Respec(Arc::new(move |spec| {
        let before = std::mem::replace(spec, failing.spec.clone());
        for param in spec
            .world_type
            .program
            .iter()
            .flat_map(|program| [program.own_code(), program.chooser()])
        {
            spec.params.store(param, before.params.value(param).clone());
        }
        Ok(())
    }))
}

/// Beside the code, where it hides nothing of the world.
fn show_result(
    InMut(ui): InMut<Ui>,
    panel: PanelContext,
    shown: Single<(Entity, &Simulation, &CheckResult), With<Shown>>,
    mut commands: Commands,
) {
    let (document, simulation, CheckResult { params, notice }) = *shown;
    let is_same = |param| simulation.params().value(param) == params.value(param);
    let mut is_over = !simulation
        .world_type()
        .program
        .is_some_and(|program| is_same(program.own_code()) && is_same(program.chooser()));
    ui.horizontal_top(|ui| {
        is_over |= widgets::icon_button(
            ui,
            Sprite::CLOSE,
            panel.say(Phrase("Close the result", "Ergebnis schließen")),
            false,
        )
        .clicked();
        let area = egui::ScrollArea::vertical()
            .id_salt("result")
            .max_height(0.3 * ui.available_height())
            .min_scrolled_height(0.0);
        area.show(ui, |ui| {
            widgets::prose(
                ui,
                notice.words.get(panel.language()),
                panel.theme().tone(notice.tone),
            )
        });
    });
    if is_over {
        commands.entity(document).remove::<CheckResult>();
    }
}
