//! What is worth telling of Kara's walk.

use super::rules::KARA_WORLD;
use super::rules::events::{
    Blocked, Failed, PassedExit, Pushed, PutLeaf, TookLeaf, Turned, Walked,
};
use super::rules::params::PROGRAM;
use super::rules::pieces;
use super::rules::stats::KaraStats;
use crate::playback::narration::{Happening, Narration, Narrator, Sort, Subject, is_milestone};
use crate::sim::Occupancy;
use crate::sim::{Cell, Identity, Params, Roster, TickEvent, clock, events};
use crate::text::{Text, text};
use bevy::prelude::World;

pub(super) static NARRATOR: Narrator = Narrator {
    world_type: &KARA_WORLD,
    begin: || Box::new(Walk::default()),
    sliders: &[],
};

const FAILURE: Sort = Sort::new("failure", 100);
const PASSED_EXIT: Sort = Sort::new("passed exit", 90);
const LEAF: Sort = Sort::new("leaf", 80);
const PUSH: Sort = Sort::new("push", 70);
const ON_LEAF: Sort = Sort::new("on a leaf", 65);
const PUT: Sort = Sort::new("put", 60);
const START: Sort = Sort::new("start", 50);
const ABOUT_TURN: Sort = Sort::new("about turn", 40);
const PROGRESS: Sort = Sort::new("progress", 30);

/// Of each sort. A program that draws has thousands.
const MOST_TOLD: usize = 12;

#[derive(Default)]
struct Walk {
    told: Vec<Sort>,

    turns_in_a_row: u32,
}

fn has<E: TickEvent>(world: &World) -> bool {
    events::<E>(world).next().is_some()
}

impl Narration for Walk {
    fn cast(&self, world: &World) -> Text {
        let program = PROGRAM.show(world.resource::<Params>().value(&PROGRAM));
        Text::from(PROGRAM.label).join(": ", program)
    }

    fn opening(&self, _: &World) -> Text {
        text!(
            "Kara only senses what is next to her. Her program has to do the rest.",
            "Kara spürt nur, was direkt bei ihr ist. Den Rest muss ihr Programm leisten."
        )
    }

    fn observe(&mut self, world: &World) -> Vec<Happening> {
        let kara = world.resource::<Roster>().entities().next();
        let Some((&kara, &cell)) = kara.and_then(|kara| {
            world
                .entity(kara)
                .get_components::<(&Identity, &Cell)>()
                .ok()
        }) else {
            return Vec::new();
        };
        self.turns_in_a_row = if has::<Turned>(world) {
            self.turns_in_a_row + 1
        } else {
            0
        };
        let Some((sort, words)) = self.news(world) else {
            return Vec::new();
        };
        if self.told.iter().filter(|told| **told == sort).count() >= MOST_TOLD {
            return Vec::new();
        }
        self.told.push(sort);
        let subject = if sort == PROGRESS {
            Subject::Rider(kara, cell)
        } else {
            Subject::Actor(kara, cell)
        };
        vec![Happening {
            tick: clock(world).tick,
            sort,
            subject,
            words,
        }]
    }
}

impl Walk {
    fn news(&self, world: &World) -> Option<(Sort, Text)> {
        let moves = world.resource::<KaraStats>().moves;
        Some(if has::<Blocked>(world) {
            (
                FAILURE,
                text!("Something is in Kara's way.", "Kara steht etwas im Weg."),
            )
        } else if has::<Failed>(world) {
            (
                FAILURE,
                text!("Here it goes wrong.", "Hier geht es schief."),
            )
        } else if has::<PassedExit>(world) {
            (
                PASSED_EXIT,
                text!(
                    "Kara walks past an exit.",
                    "Kara läuft an einem Ausgang vorbei."
                ),
            )
        } else if has::<TookLeaf>(world) {
            (
                LEAF,
                text!("Kara takes a leaf.", "Kara nimmt ein Kleeblatt."),
            )
        } else if has::<Pushed>(world) {
            (
                PUSH,
                text!("Kara pushes a mushroom.", "Kara schiebt einen Pilz."),
            )
        } else if has::<PutLeaf>(world) {
            (
                PUT,
                text!("Kara puts down a leaf.", "Kara legt ein Kleeblatt."),
            )
        } else if events::<Walked>(world).any(|step| {
            world
                .resource::<Occupancy>()
                .find(&pieces::LEAF, step.cell)
                .is_some()
        }) {
            (
                ON_LEAF,
                text!(
                    "Kara has come to a leaf.",
                    "Kara ist auf einem Kleeblatt angekommen."
                ),
            )
        } else if self.turns_in_a_row == 2 {
            (
                ABOUT_TURN,
                text!(
                    "Kara turns, and turns again.",
                    "Kara dreht sich, und gleich noch einmal."
                ),
            )
        } else if has::<Walked>(world) && moves == 1 {
            (START, text!("Kara sets off.", "Kara läuft los."))
        } else if has::<Walked>(world) && is_milestone(moves) {
            (
                PROGRESS,
                text!("That was step {moves}.", "Das war Schritt {moves}."),
            )
        } else {
            return None;
        })
    }
}
