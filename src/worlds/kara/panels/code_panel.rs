//! The task, and the program in its editor.

use super::machine_editor::{MachineEditor, Selection};
use super::stepping::Stepping;
use super::{debug_panes, program_bar};
use crate::document::entity::Shown;
use crate::document::typed_code::TypedCode;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Ending, Outcome, Params, Tone};
use crate::text::Text;
use crate::ui::code_editor::{CodeEditor, EditorState};
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::look::Looks;
use crate::view::programs::{ProgramPainter, second_program};
use crate::worlds::kara::look::automaton::Lit;
use crate::worlds::kara::rules::automaton::{Automaton, file};
use crate::worlds::kara::rules::dialect::JAVA_KARA;
use crate::worlds::kara::rules::params::{DRAW_LOTS, PROGRAM, ProgramKind, SOURCE};
use crate::worlds::kara::rules::{KARA_WORLD, debugger, dialect};
use bevy::prelude::*;
use egui::{Frame, Margin, Panel, RichText, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&KARA_WORLD, Slot::Editor, show);
}

/// A lower pane has no room for the program of a second run.
const ROOM_FOR_TWO_PROGRAMS: f32 = 440.0;

struct OpenProgram<'a> {
    document: Entity,
    world: &'a World,
    typed: Mut<'a, TypedCode>,
    stepping: Mut<'a, Stepping>,
    is_read_only: bool,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    shown: Single<(Entity, &mut TypedCode, &mut Stepping), With<Shown>>,
    looks: Res<Looks>,
    mut editor_state: Local<EditorState>,
    mut selection: Local<Selection>,
) {
    let (document, typed, stepping) = shown.into_inner();
    let Some(listing) = run.listing() else { return };
    let params = run.simulation.params();
    // Typing into a sample makes it the user's own program, which must not replace one that is
    // there.
    let is_read_only = params.choice::<ProgramKind>(&PROGRAM) != ProgramKind::Own
        && !params.text(&SOURCE).trim().is_empty()
        && typed.text().is_none();
    let text = typed
        .text()
        .map_or_else(|| listing.source_in(panel.language()), str::to_owned);

    if let Some(task) = listing.task {
        ui.label(RichText::new(task.get(panel.language())).small());
    }
    program_bar::show(ui, &mut panel, &run, is_read_only);
    show_second_program(ui, &panel, &run, &looks);

    let mut program = OpenProgram {
        document,
        world: run.world(),
        typed,
        stepping,
        is_read_only,
    };
    match file::is_automaton(&text).then(|| file::read(&text)) {
        Some(Ok(automaton)) => program.edit_automaton(ui, &mut panel, &automaton, &mut selection),
        // A file that was damaged elsewhere can still be mended as text.
        Some(Err(problem)) => {
            program.edit_text(ui, &mut panel, text, Some(problem), &mut editor_state)
        }
        None => program.edit_text(ui, &mut panel, text, None, &mut editor_state),
    }
}

fn show_second_program(ui: &mut Ui, panel: &PanelContext, run: &RunViewItem, looks: &Looks) {
    let height = ui.available_height();
    let Some(second) = second_program(run).filter(|_| height >= ROOM_FOR_TWO_PROGRAMS) else {
        return;
    };
    let pane = Panel::bottom("second program")
        .frame(Frame::new())
        .resizable(true);
    pane.default_size(0.3 * height)
        .size_range(60.0..=0.5 * height)
        .show(ui, |ui| {
            ui.label(
                RichText::new(panel.say("Second run", "Zweiter Lauf"))
                    .small()
                    .weak(),
            );
            let page = ui.available_rect_before_wrap();
            ui.take_available_space();
            let programs = ProgramPainter {
                painter: ui.painter(),
                look: looks.of(&KARA_WORLD),
                style: *panel.style,
                size: Some(12.0),
            };
            programs.paint(page, second);
        });
}

impl OpenProgram<'_> {
    fn edit_automaton(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        shown: &Automaton,
        selection: &mut Selection,
    ) {
        let mut edited = shown.clone();
        let mut editor = MachineEditor {
            shown,
            edited: &mut edited,
            breakpoints: &mut self.stepping.breakpoints,
            selection,
            lit: Lit::of(self.world).filter(|_| self.typed.text().is_none()),
            is_read_only: self.is_read_only,
            draws_lots: self.world.resource::<Params>().flag(&DRAW_LOTS),
            style: *panel.style,
        };
        editor.show(ui);
        if edited == *shown {
            return;
        }
        match ui.ctx().text_edit_focused() {
            true => self.typed.set(file::write(&edited)),
            false => self.typed.set_complete(file::write(&edited)),
        }
        panel.send(PlaybackRequest::Pause);
    }

    /// `damage` is what is wrong with the XML of a state machine; without it, the text is Java.
    fn edit_text(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        mut text: String,
        damage: Option<Text>,
        state: &mut EditorState,
    ) {
        let compiled = damage.is_none().then(|| dialect::compile(&text));
        let fault = compiled
            .as_ref()
            .and_then(|compiled| compiled.as_ref().err());
        let warning = compiled
            .iter()
            .flatten()
            .find_map(|program| program.warnings.first());

        let panes = Panel::bottom("debug")
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 4)))
            .resizable(true);
        panes
            .default_size((0.22 * ui.ctx().content_rect().height()).min(130.0))
            .size_range(60.0..=400.0)
            .show(ui, |ui| {
                let error = damage
                    .or(fault.cloned().map(Text::from))
                    .map(|words| (words, Tone::Bad));
                if let Some((words, tone)) =
                    error.or(warning.map(|warning| (warning.clone().into(), Tone::Warning)))
                {
                    widgets::prose(ui, words.get(panel.language()), panel.theme().tone(tone));
                }
                debug_panes::show(ui, panel, self.world);
            });

        let running_line = if self.typed.text().is_some() {
            0
        } else {
            debugger::shown(self.world).0.line
        };
        let editor = CodeEditor {
            id: egui::Id::new(("code", self.document, self.is_read_only)),
            dialect: &JAVA_KARA,
            theme: panel.theme(),
            is_read_only: self.is_read_only,
            faulty: fault.or(warning).map_or(0..0, |fault| {
                fault.span.start.min(fault.span.end.saturating_sub(1))..fault.span.end
            }),
            lit_line: fault.map_or(running_line, |fault| fault.line),
            lit_line_is_wrong: fault.is_some()
                || self.world.resource::<Outcome>().ending() == Some(Ending::Error),
        };
        if editor.show(ui, &mut text, &mut self.stepping.breakpoints, state) && !self.is_read_only {
            self.typed.set(text);
            panel.send(PlaybackRequest::Pause);
        }
    }
}
