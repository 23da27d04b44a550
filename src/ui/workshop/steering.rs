//! Ties Kara's debugger to the player, and asks the user what a program wants to know.

use super::super::Desk;
use crate::sim::*;
use crate::worlds::kara::debugger::{self, Debugger};
use bevy::prelude::World;
use egui::{Context, Key, Modal};

/// Beats without a statement that one step back goes past.
const MAX_SILENT_BEATS: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Debug {
    Into,
    Over,
    Back,
    ToggleBreakpoint(u32),
}

impl Desk {
    pub(in crate::ui) fn debug(&mut self, world: &mut World, wish: Debug) {
        if !super::applies(world) {
            return;
        }
        match wish {
            Debug::ToggleBreakpoint(line) => {
                let breakpoints = &mut world.get_resource_or_init::<Debugger>().into_inner().breakpoints;
                *breakpoints = &*breakpoints ^ &[line].into();
            }
            Debug::Into | Debug::Over => {
                self.apply_typing(world);
                let (runner, is_inside) = debugger::shown(world);
                let depth = runner
                    .machine
                    .as_ref()
                    .filter(|_| wish == Debug::Over && (is_inside || runner.line > 0))
                    .map(|machine| machine.depth());
                // The first function only sets up the fields and calls the entry, which is never stepped over.
                world.get_resource_or_init::<Debugger>().step = Some(depth.map_or(usize::MAX, |depth| depth.max(2)));
                self.player.playing = true;
            }
            Debug::Back => {
                self.player.halt(world);
                if !debugger::back_in_beat(world) {
                    let earlier = (0..clock(world).beat).rev().take(MAX_SILENT_BEATS as usize);
                    earlier
                        .into_iter()
                        .any(|beat| !self.player.go_to_beat(world, beat) || debugger::to_end_of_beat(world));
                }
            }
        }
    }

    /// Lets breakpoints and steps stop the run during `play`, unless that is a seek.
    pub(in crate::ui) fn watched(&mut self, world: &mut World, play: impl FnOnce(&mut Self, &mut World)) {
        world.get_resource_or_init::<Debugger>().is_armed = self.player.playing && self.player.seeking().is_none();
        play(self, world);
        let is_going = self.player.playing && verdict(world).is_none();
        let mut debugger = world.resource_mut::<Debugger>();
        let has_hit = std::mem::take(&mut debugger.has_hit);
        (debugger.is_armed, debugger.step) = (false, debugger.step.filter(|_| is_going && !has_hit));
        if has_hit {
            self.player.halt(world);
        }
    }
}

/// The dialog of `tools.intInput` and its like.
pub(crate) fn ask(context: &Context, desk: &mut Desk, world: &World) {
    let Some(question) = rules(world).question(world).filter(|_| desk.player.is_working()) else { return };
    Modal::new("question".into()).show(context, |ui| {
        ui.set_max_width(360.0);
        ui.label(question.chars().take(600).collect::<String>());
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        ui.text_edit_singleline(&mut desk.workshop.answer).request_focus();
        ui.horizontal(|ui| {
            let (is_given, is_cancelled) =
                (ui.button("OK").clicked() || is_entered, ui.button(desk.say("Cancel", "Abbrechen")).clicked());
            if is_given || is_cancelled {
                let answer = Some(std::mem::take(&mut desk.workshop.answer)).filter(|_| is_given);
                desk.edit(Edit::Answer(answer));
            }
            // A program that asks in an endless loop must not lock the window.
            if ui.button(desk.say("Stop the program", "Programm anhalten")).clicked() {
                desk.scrub(desk.player.tick().saturating_sub(1));
            }
        });
    });
}
