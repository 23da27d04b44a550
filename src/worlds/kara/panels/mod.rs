//! The editor of state machines, in the place of the code.

mod machine_editor;

use super::look::automaton::Lit;
use super::look::automaton::parsed;
use super::rules::KARA_WORLD;
use super::rules::automaton::Automaton;
use super::rules::automaton::file;
use super::rules::params::DRAW_LOTS;
use crate::code::Source;
use crate::document::entity::Shown;
use crate::playback::run_view::ShownRun;
use crate::programming::panels::open_program::OpenProgram;
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use bevy::prelude::*;
use egui::Ui;
use machine_editor::{MachineEditor, Selection};

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&KARA_WORLD, Slot::Editor, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    program: Single<OpenProgram, With<Shown>>,
    mut selection: Local<Selection>,
) {
    let Some(Ok(shown)) = program
        .source(&run, panel.language())
        .filter(Source::is_diagram)
        .map(|source| parsed(ui.ctx(), source.text()))
    else {
        return;
    };
    let mut edited = Automaton::clone(&shown);
    let mut breakpoints = program.breakpoints.0.clone();
    let mut editor = MachineEditor {
        shown: &shown,
        edited: &mut edited,
        lit: Lit::of(run.world()).filter(|_| program.typed.source().is_none()),
        is_read_only: program.is_read_only(&run),
        breakpoints: &mut breakpoints,
        selection: &mut selection,
        draws_lots: run.simulation.params().flag(&DRAW_LOTS),
        style: *panel.style,
    };
    editor.show(ui);
    program.set_breakpoints(&mut panel, breakpoints);
    if edited != *shown {
        let is_typed = ui.ctx().text_edit_focused();
        program.change(&mut panel, Source::diagram(&file::write(&edited)), is_typed);
    }
}
