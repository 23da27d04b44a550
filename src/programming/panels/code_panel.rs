//! The program in its editor. A diagram is left to its world's own panel.

use super::open_program::OpenProgram;
use super::{debug_panes, help_bar};
use crate::document::entity::Shown;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::programming::checker::Checker;
use crate::programming::code_editor::{CodeEditor, EditorState};
use crate::sim::Findings;
use crate::sim::{Ending, Outcome, Tone};
use crate::text::Phrase;
use crate::text::Text;
use crate::ui::context::PanelContext;
use crate::ui::settings::Settings;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::look::Looks;
use crate::view::programs::{ProgramPainter, second_program};
use bevy::prelude::*;
use egui::{Frame, Margin, Panel, RichText, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Editor, show_second_program)
        .add_panel(Slot::Editor, show);
}

/// A lower pane has no room for the program of a second run.
const ROOM_FOR_TWO_PROGRAMS: f32 = 440.0;
const ROOM_FOR_HELP: f32 = 160.0;

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    open: Single<OpenProgram, With<Shown>>,
    mut settings: ResMut<Settings>,
    mut state: Local<EditorState>,
    mut checker: Local<Checker>,
) {
    let Some((program, source)) = run
        .world_type()
        .program
        .zip(open.source(&run, panel.language()))
    else {
        return;
    };
    let findings = checker.findings(&mut panel, program, &source);
    if Checker::is_sound_diagram(&source, &findings) {
        return;
    }
    let Findings { fault, warning } = findings;
    let remark = fault
        .clone()
        .map(|fault| (fault, Tone::Bad))
        .or(warning.map(|warning| (warning, Tone::Warning)));
    let panes = Panel::bottom("debug").frame(Frame::new().inner_margin(Margin::symmetric(0, 4)));
    let height = (0.17 * ui.ctx().content_rect().height()).min(110.0);
    panes
        .resizable(true)
        .default_size(height)
        .size_range(60.0..=400.0)
        .show(ui, |ui| match &remark {
            Some((fault, Tone::Bad)) => {
                _ = egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .min_scrolled_height(0.0)
                    .show(ui, |ui| {
                        widgets::prose(
                            ui,
                            Text::from(fault.clone()).get(panel.language()),
                            panel.theme().tone(Tone::Bad),
                        )
                    })
            }
            _ => debug_panes::show(
                ui,
                &panel,
                run.world(),
                remark.as_ref().map(|(warning, _)| warning.clone().into()),
            ),
        });
    let is_read_only = open.is_read_only(&run);
    if ui.available_height() >= ROOM_FOR_HELP {
        help_bar::show(ui, &panel, program.api(), &mut state);
    }

    let editor = CodeEditor {
        id: egui::Id::new(("code", open.document, is_read_only)),
        name: "Code",
        vocabulary: program.vocabulary(&source),
        style: *panel.style,
        size: settings.editor_size,
        is_read_only,
        faulty: remark.map_or(0..0, |(fault, _)| {
            fault.span.start.min(fault.span.end.saturating_sub(1))..fault.span.end
        }),
        lit_line: fault.as_ref().map_or_else(
            || running_line(&run, open.typed.source().is_some()),
            |fault| fault.line,
        ),
        lit_line_is_wrong: fault.is_some()
            || run.world().resource::<Outcome>().ending() == Some(Ending::Error),
    };
    let mut text = source.text().to_owned();
    let mut breakpoints = open.breakpoints.0.clone();
    if editor.show(ui, &mut text, &mut breakpoints, &mut state) && !is_read_only {
        open.change(&mut panel, source.with_text(&text), true);
    }
    open.set_breakpoints(&mut panel, breakpoints);
    state.resize(&mut settings.editor_size);
}

fn running_line(run: &RunViewItem, is_being_typed: bool) -> u32 {
    run.listing()
        .filter(|_| !is_being_typed)
        .map_or(0, |listing| listing.line)
}

fn show_second_program(
    InMut(ui): InMut<Ui>,
    panel: PanelContext,
    run: ShownRun,
    looks: Res<Looks>,
) {
    let height = ui.available_height();
    let Some(second) = second_program(&run).filter(|_| height >= ROOM_FOR_TWO_PROGRAMS) else {
        return;
    };
    let pane = Panel::bottom("second program")
        .frame(Frame::new())
        .resizable(true);
    pane.default_size(0.28 * height)
        .size_range(60.0..=0.5 * height)
        .show(ui, |ui| {
            ui.label(
                RichText::new(panel.say(Phrase("Second run", "Zweiter Lauf")))
                    .small()
                    .weak(),
            );
            let page = ui.available_rect_before_wrap();
            ui.take_available_space();
            let programs = ProgramPainter {
                painter: ui.painter(),
                look: looks.of(run.world_type()),
                style: *panel.style,
                size: Some(12.0),
            };
            programs.paint(page, second);
        });
}
