//! Kara the ladybug, on a torus with trees, leaves and mushrooms.

mod actions;
mod labyrinth;
mod programs;
#[cfg(test)]
mod tests;
pub mod world_file;

pub(crate) use actions::{Senses, Sensor};

use crate::sim::params::*;
use crate::sim::*;
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use labyrinth::Task;
use programs::{Program, Runner};

/// The longest side of a Kara world, as in JavaKara.
const LONGEST_SIDE: i32 = 1000;

pub(crate) static TREE: Kind = Kind {
    name: "tree",
    label: Phrase("Tree", "Baum"),
    role: Role::Terrain,
    handling: Handling::Paint,
    attach: |_| {},
};
pub(crate) static LEAF: Kind = Kind {
    name: "leaf",
    label: Phrase("Leaf", "Kleeblatt"),
    role: Role::Ground,
    handling: Handling::PaintAndDrag,
    attach: |_| {},
};
pub(crate) static MUSHROOM: Kind = Kind {
    name: "mushroom",
    label: Phrase("Mushroom", "Pilz"),
    role: Role::Pushable,
    handling: Handling::PaintAndDrag,
    attach: |_| {},
};
pub(crate) static KARA: Kind = Kind {
    name: "kara",
    label: Phrase("Kara", "Kara"),
    role: Role::Mover,
    handling: Handling::PaintAndDrag,
    attach: |_| {},
};

pub(crate) static PROGRAM: Param = Param {
    key: "program",
    label: Phrase("Program", "Programm"),
    help: Phrase(
        "What steers Kara. First exit meets the task on every labyrinth; right hand is the exercise's program.",
        "Was Kara steuert. Erster Ausgang löst jedes Labyrinth; Rechte Hand ist das Programm der Aufgabe.",
    ),
    domain: Domain::Choice { options: Program::OPTIONS, default: "first-exit" },
    effect: Effect::Live,
    relevance: Relevance::always,
};
static WIDTH: Param = Param {
    key: "width",
    label: Phrase("Width", "Breite"),
    help: Phrase("The width of the labyrinth, with its side walls.", "Die Breite des Labyrinths samt Seitenwänden."),
    domain: Domain::Number { range: 3..=LONGEST_SIDE as u32, everyday: 3..=40, default: 13, unit: CELLS },
    effect: Effect::Rebuild,
    relevance: Relevance::always,
};
static CORRIDORS: Param = Param {
    key: "corridors",
    label: Phrase("Corridors", "Gänge"),
    help: Phrase(
        "How many corridors lie between Kara and the leaf.",
        "Wie viele Gänge zwischen Kara und dem Kleeblatt liegen.",
    ),
    domain: Domain::Number { range: 1..=499, everyday: 1..=15, default: 4, unit: NO_UNIT },
    effect: Effect::Rebuild,
    relevance: Relevance::always,
};

/// What Kara has done so far.
#[derive(Resource, Clone, Debug, Default, Hash)]
pub(crate) struct Deeds {
    moves: u64,
    turns: u64,
    reached_leaf: bool,
    leaves_taken: u64,
    /// How often she walked past an exit, and the exits concerned.
    exits_passed: u64,
    pub passed: Vec<Cell>,
    /// The sum of the digests of all leaves and mushrooms, kept up to date for spotting a loop.
    things: u64,
    mishap: Option<Text>,
}

impl Saved for Deeds {}

fn kara(world: &World) -> Option<(Entity, Piece)> {
    let entity = world.resource::<Roster>().entities().next()?;
    Some((entity, Piece::of(world, entity)?))
}

const FACINGS: [(Direction, char, &str); 4] = [
    (Direction::North, '^', "north"),
    (Direction::East, '>', "east"),
    (Direction::South, 'v', "south"),
    (Direction::West, '<', "west"),
];
const MOVES: Phrase = Phrase("Moves", "Schritte");
const TURNS: Phrase = Phrase("Turns", "Drehungen");

pub(crate) struct KaraWorld;

impl Rules for KaraWorld {
    fn name(&self) -> &'static str {
        "kara"
    }

    fn title(&self) -> Phrase {
        Phrase("Kara", "Kara")
    }

    fn params(&self) -> Params {
        Params::defaults([&PROGRAM, &WIDTH, &CORRIDORS])
    }

    fn kinds(&self) -> &'static [&'static Kind] {
        static KINDS: [&Kind; 4] = [&TREE, &LEAF, &MUSHROOM, &KARA];
        &KINDS
    }

    fn pace(&self) -> f64 {
        4.0
    }

    fn wraps(&self) -> bool {
        true
    }

    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        let Some(map) = given else {
            return Ok(labyrinth::generate(params.number(&WIDTH) as i32, params.number(&CORRIDORS) as i32, seed));
        };
        Size::checked(map.size.width.into(), map.size.height.into(), LONGEST_SIDE)?;
        map.check(false)?;
        match map.all(&KARA).nth(1) {
            Some(second) => Err(text!("There is a second Kara on {}.", "Auf {} steht eine zweite Kara.", second.cell)),
            None => Ok(map.clone()),
        }
    }

    fn adopt(&self, map: &Layout, params: &mut Params) {
        params.follow(&WIDTH, map.size.width as usize);
        params.follow(&CORRIDORS, (map.size.height as usize / 2).saturating_sub(1));
    }

    fn glyph(&self, piece: &Piece) -> Option<char> {
        let facing = FACINGS.iter().find(|(facing, ..)| *facing == piece.facing).map(|(_, glyph, _)| *glyph);
        [(&TREE, '#'), (&LEAF, '*'), (&MUSHROOM, 'o')]
            .iter()
            .find(|(kind, _)| *kind == piece.kind)
            .map(|known| known.1)
            .or(facing)
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        match glyph {
            '#' => Some(Piece::new(&TREE, cell)),
            '*' => Some(Piece::new(&LEAF, cell)),
            'o' => Some(Piece::new(&MUSHROOM, cell)),
            _ => FACINGS
                .iter()
                .find(|known| known.1 == glyph)
                .map(|known| Piece { facing: known.0, ..Piece::new(&KARA, cell) }),
        }
    }

    fn legend(&self) -> Phrase {
        Phrase("# tree, * leaf, o mushroom, ^ > v < Kara", "# Baum, * Kleeblatt, o Pilz, ^ > v < Kara")
    }

    fn describe(&self, piece: &Piece, fields: &mut Fields) {
        if let Some((.., name)) = FACINGS.iter().find(|(facing, ..)| *piece.kind == KARA && *facing == piece.facing) {
            fields.insert("facing".into(), (*name).into());
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        let known =
            FACINGS.iter().find(|(.., name)| *piece.kind == KARA && key == "facing" && value.to_string() == *name);
        piece.facing = known.ok_or_else(|| no_such_field(piece, key, value))?.0;
        Ok(())
    }

    fn add_systems(&self, schedule: &mut Schedule) {
        schedule.add_systems((
            programs::decide.in_set(Phase::Decide),
            actions::carry_out.in_set(Phase::Interact),
            actions::judge.in_set(Phase::Judge),
        ));
    }

    fn register(&self, registry: &mut Registry) {
        registry.resource::<Deeds>().resource::<Task>().resource::<Runner>();
    }

    fn start(&self, world: &mut World, _: &Setup) {
        world.insert_resource(Movement { policy: Policy::InTurn, diagonal: false, reach: 1 });
        world.insert_resource(Deeds::default());
        world.insert_resource(Task::default());
        world.insert_resource(Runner::default());
    }

    fn settle(&self, world: &mut World, edit: Option<&Edit>) {
        let task = Task::recognise(world);
        world.insert_resource(task);
        programs::settle(world, edit);
        world.resource_mut::<Deeds>().mishap = None;
        actions::note_state(world);
    }

    fn paint(&self, world: &mut World, piece: Piece) -> Result<(), Text> {
        match kara(world).filter(|_| *piece.kind == KARA) {
            Some((kara, _)) => edit::check_room(world, &KARA, piece.cell).map(|()| relocate(world, kara, piece.cell)),
            None if *piece.kind == KARA => edit::place(world, Piece { facing: Direction::East, ..piece }),
            None => edit::place(world, piece),
        }
    }

    fn can_turn(&self) -> bool {
        true
    }

    fn stats(&self, world: &World) -> serde_json::Value {
        let deeds = world.resource::<Deeds>();
        let mut stats = serde_json::json!({
            "moves": deeds.moves,
            "turns": deeds.turns,
            "reached_leaf": deeds.reached_leaf,
            "leaves_taken": deeds.leaves_taken,
            "exits_passed": deeds.exits_passed,
            "output": [],
        });
        if let Some(verdict) = verdict(world).filter(|verdict| verdict.ending == Ending::Error) {
            // The built-in programs have no lines.
            stats["error"] = serde_json::json!({ "line": 0, "message": verdict.words.en });
        }
        stats
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        let deeds = world.resource::<Deeds>();
        let mut figures = vec![
            (MOVES.into(), deeds.moves),
            (TURNS.into(), deeds.turns),
            (text!("Leaves taken", "Kleeblätter"), deeds.leaves_taken),
        ];
        if world.resource::<Task>().is_set() {
            figures.push((text!("Exits passed", "Ausgänge verpasst"), deeds.exits_passed));
        }
        // The first two carry the markers of their lines in the chart.
        figures
            .into_iter()
            .map(|(label, count)| Figure::new(label, count))
            .zip(0..)
            .map(|(figure, line)| Figure { tag: (line < 2).then_some(line), ..figure })
            .collect()
    }

    fn series(&self, _: &World) -> Vec<Series> {
        let chart = Phrase("Moves and turns", "Schritte und Drehungen");
        vec![Series::new(chart, MOVES, 0), Series::new(chart, TURNS, 1)]
    }

    fn sample(&self, world: &World, values: &mut Vec<f32>) {
        let deeds = world.resource::<Deeds>();
        values.extend([deeds.moves as f32, deeds.turns as f32]);
    }

    fn explain(&self, world: &World, mover: Entity) -> Vec<Text> {
        let Some(senses) = Senses::of(world, mover) else { return Vec::new() };
        let answer = |sensor| if senses.read(sensor) { text!("yes", "ja") } else { text!("no", "nein") };
        Sensor::ALL.into_iter().map(|sensor| Text::same(sensor.name()).join("(): ", answer(sensor))).collect()
    }
}
