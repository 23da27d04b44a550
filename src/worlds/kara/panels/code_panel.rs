//! The task, the buttons that run the program, and its code.

use super::debug_panes;
use super::stepping::Stepping;
use crate::document::entity::Shown;
use crate::document::opening::OPENING;
use crate::document::requests::Change;
use crate::document::requests::OpenRequest;
use crate::document::scene::Scene;
use crate::document::tasks::ResultWorth;
use crate::document::typed_code::TypedCode;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Edit, Ending, Outcome, RunLog, Tone, Value};
use crate::text::{Text, text};
use crate::ui::code_editor::{CodeEditor, EditorState};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::file_picker::{PickFile, Purpose};
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::ui::widgets::command_button;
use crate::view::art::Sprite;
use crate::worlds::kara::rules::dialect::JAVA_KARA;
use crate::worlds::kara::rules::goal::has_task;
use crate::worlds::kara::rules::params::{PROGRAM, ProgramKind, SOURCE, source};
use crate::worlds::kara::rules::{KARA_WORLD, debugger, dialect};
use bevy::prelude::*;
use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&KARA_WORLD, Slot::Editor, show);
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    shown: Single<(Entity, &mut TypedCode, &mut Stepping), With<Shown>>,
    mut state: Local<EditorState>,
) {
    let (document, mut typed, mut stepping) = shown.into_inner();
    let world = run.world();
    let params = run.simulation.params();
    // Typing into a sample makes it the user's own program, which must not replace one that is
    // there.
    let is_read_only = params.choice::<ProgramKind>(&PROGRAM) != ProgramKind::Own
        && !params.text(&SOURCE).trim().is_empty()
        && typed.text().is_none();
    if let Some(task) = run.listing().and_then(|listing| listing.task) {
        ui.label(RichText::new(task.get(panel.language())).small());
    }
    buttons(ui, &mut panel, has_task(world), is_read_only);
    if is_read_only {
        sample_banner(ui, &mut panel, &run);
    }

    let running = || {
        run.listing()
            .map(|listing| listing.source_in(panel.language()))
    };
    let mut text = typed
        .text()
        .map(str::to_owned)
        .or_else(running)
        .unwrap_or_default();
    let fault = dialect::compile(&text).err();
    let panes = Panel::bottom("debug")
        .frame(Frame::new().inner_margin(Margin::symmetric(0, 4)))
        .resizable(true);
    panes
        .default_size((0.22 * ui.ctx().content_rect().height()).min(130.0))
        .size_range(60.0..=400.0)
        .show(ui, |ui| {
            if let Some(fault) = &fault {
                let words = Text::from(fault.clone());
                widgets::prose(
                    ui,
                    words.get(panel.language()),
                    panel.theme().tone(Tone::Bad),
                );
            }
            debug_panes::show(ui, &panel, world);
        });

    let running_line = if typed.text().is_some() {
        0
    } else {
        debugger::shown(world).0.line
    };
    let editor = CodeEditor {
        id: egui::Id::new(("code", document, is_read_only)),
        dialect: &JAVA_KARA,
        theme: panel.theme(),
        is_read_only,
        faulty: fault.as_ref().map_or(0..0, |fault| {
            fault.span.start.min(fault.span.end.saturating_sub(1))..fault.span.end
        }),
        lit_line: fault.as_ref().map_or(running_line, |fault| fault.line),
        lit_line_is_wrong: fault.is_some()
            || world.resource::<Outcome>().ending() == Some(Ending::Error),
    };
    if editor.show(ui, &mut text, &mut stepping.breakpoints, &mut state) && !is_read_only {
        typed.set(text);
        panel.send(PlaybackRequest::Pause);
    }
}

fn buttons(ui: &mut Ui, panel: &mut PanelContext, has_task: bool, is_read_only: bool) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for command in [
            UiCommand::RunProgram,
            UiCommand::DebugBack,
            UiCommand::DebugInto,
            UiCommand::DebugOver,
        ] {
            command_button(ui, panel, command, false);
        }
        ui.separator();
        if widgets::icon_button(
            ui,
            Sprite::OPEN,
            panel.say("Open a program…", "Programm öffnen…"),
            false,
        )
        .clicked()
        {
            panel.send(UiCommand::Open);
        }
        ui.add_enabled_ui(!is_read_only, |ui| {
            if widgets::icon_button(
                ui,
                Sprite::SAVE,
                panel.say("Save the program as…", "Programm speichern unter…"),
                false,
            )
            .clicked()
            {
                panel.send(PickFile(Purpose::Save("java")));
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let check = ui.add_enabled(
                has_task,
                Button::new(UiCommand::Check.label().get(panel.language())),
            );
            match has_task {
                true => widgets::obey(check, panel, UiCommand::Check),
                false => {
                    _ = check
                        .tip(panel.say("This world has no task.", "Diese Welt hat keine Aufgabe."))
                }
            }
        });
    });
}

fn sample_banner(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    Frame::new()
        .stroke((1.5, panel.theme().accent()))
        .corner_radius(6)
        .inner_margin(6)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(panel.say(
                "This is a sample to read. Your program is kept.",
                "Das ist ein Muster zum Lesen. Dein Programm bleibt erhalten.",
            ));
            widgets::wrapped_row(ui, |ui| {
                if ui
                    .button(panel.say("Back to my program", "Zu meinem Programm"))
                    .clicked()
                {
                    panel.edit(Edit::set(&PROGRAM, Value::Name("own".into())));
                    panel.change(Change::Restart);
                }
                if ui
                    .button(panel.say("Edit a copy", "Kopie bearbeiten"))
                    .clicked()
                {
                    let log = run.simulation.log().clone();
                    let now = run.simulation.clock().beat;
                    panel.start_task(OPENING, ResultWorth::Disposable, move |_| {
                        Ok(copy_of_sample(&log, now)?)
                    });
                }
            });
        });
}

fn copy_of_sample(log: &RunLog, beat: u64) -> Result<OpenRequest, Text> {
    let mut scene = Scene::new(log.amended_start(beat).spec);
    let sample = source(&scene.spec.params).to_owned();
    scene.spec.set(SOURCE.key, &Value::Name(sample))?;
    scene.presentation.title = Some(text!("Copy of the sample", "Kopie des Musters"));
    Ok(OpenRequest::Derived(Box::new(scene.build()?)))
}
