//! Kara the ladybug, on a torus with trees, leaves and mushrooms.

mod actions;
pub mod debugger;
pub mod dialect;
pub mod greenfoot;
mod labyrinth;
pub mod marking;
pub mod params;
mod runner;
mod task_worlds;
pub mod tasks;
#[cfg(test)]
mod tests;
mod world_calls;
pub mod world_file;

pub(crate) use actions::{Senses, Sensor};

use crate::code::java;
use crate::sim::params::*;
use crate::sim::*;
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use labyrinth::Labyrinth;
use params::*;
use runner::Runner;
use tasks::{Goal, TaskKind};

/// JavaKara numbers its directions counterclockwise.
const DIRECTIONS: [Direction; 4] = [Direction::North, Direction::West, Direction::South, Direction::East];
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

/// What Kara has done so far.
#[derive(Resource, Clone, Debug, Default, Hash)]
pub(crate) struct KaraStats {
    moves: u64,
    turns: u64,
    reached_leaf: bool,
    leaves_taken: u64,
    /// How often she walked past an exit, and the exits concerned.
    exits_passed: u64,
    pub passed: Vec<Cell>,
    /// A digest of what has changed in the world since the start, for spotting a loop.
    things: u64,
    mistake: Option<Text>,
}

impl Saved for KaraStats {}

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
        Params::defaults([&PROGRAM, &TASK, &WIDTH, &CORRIDORS, &SOURCE])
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
            return Ok(task_worlds::generate(params, seed));
        };
        Size::checked(map.size.width.into(), map.size.height.into(), LONGEST_SIDE)?;
        map.check(false)?;
        match map.all(&KARA).nth(1) {
            Some(second) => Err(text!("There is a second Kara on {}.", "Auf {} steht eine zweite Kara.", second.cell)),
            None => Ok(map.clone()),
        }
    }

    fn adopt(&self, map: &Layout, params: &mut Params) {
        if params.choice::<TaskKind>(&TASK) == TaskKind::Labyrinth {
            params.follow(&WIDTH, map.size.width as usize);
            params.follow(&CORRIDORS, (map.size.height as usize / 2).saturating_sub(1));
        }
    }

    fn follow_up(&self, changed: &Param, params: &mut Params) {
        params::follow_up(changed, params);
    }

    fn keep(&self, map: &Layout, changed: Option<&Param>) -> Option<Layout> {
        (changed == Some(&SOURCE)).then(|| map.clone())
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
        if *piece.kind == LEAF && piece.tag != 0 {
            fields.insert("type".into(), piece.tag.into());
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        if let ("leaf", "type", Value::Number(sort @ 0..=255)) = (piece.kind.name, key, value) {
            piece.tag = *sort as u32;
            return Ok(());
        }
        let known =
            FACINGS.iter().find(|(.., name)| *piece.kind == KARA && key == "facing" && value.to_string() == *name);
        piece.facing = known.ok_or_else(|| no_such_field(piece, key, value))?.0;
        Ok(())
    }

    fn add_systems(&self, schedule: &mut Schedule) {
        schedule.add_systems((
            runner::decide.in_set(Phase::Decide),
            actions::carry_out.in_set(Phase::Interact),
            actions::judge.in_set(Phase::Judge),
        ));
    }

    fn register(&self, registry: &mut Registry) {
        registry.resource::<KaraStats>().resource::<Labyrinth>().resource::<Goal>().resource::<Runner>();
    }

    fn start(&self, world: &mut World, _: &BuiltWorld) {
        world.insert_resource(Movement { policy: Policy::InTurn, diagonal: false, reach: 1 });
        world.insert_resource(KaraStats::default());
        world.insert_resource(Labyrinth::default());
        world.insert_resource(Goal::of(world));
        world.insert_resource(Runner::new(world.resource()));
    }

    fn settle(&self, world: &mut World, edit: Option<&Edit>) {
        world.insert_resource(Labyrinth::recognise(world));
        if let Some(edit) = edit {
            runner::settle(world, edit);
            if clock(world).beat == 0 {
                world.insert_resource(Goal::of(world));
            }
        }
        world.resource_mut::<KaraStats>().mistake = None;
        actions::note_state(world);
    }

    fn think(&self, world: &mut World, _: Deadline) -> bool {
        let waits_for_answer = self.question(world).is_some() && world.contains_resource::<UserPresent>();
        !waits_for_answer && !debugger::holds(world)
    }

    fn interrupt(&self, world: &mut World) {
        if let Some(mut debugger) = world.get_resource_mut::<debugger::Debugger>() {
            debugger.pause = None;
        }
    }

    fn question<'a>(&self, world: &'a World) -> Option<&'a str> {
        world.resource::<Runner>().question.as_ref().map(|(_, words)| &words[..])
    }

    fn answer(&self, world: &mut World, answer: Option<&str>) -> bool {
        world.resource_mut::<Runner>().reply(answer)
    }

    fn listing<'a>(&self, world: &'a World) -> Option<Listing<'a>> {
        Some(Listing { source: source(world.resource()), line: debugger::shown(world).0.line })
    }

    fn actions(&self) -> &'static [Action] {
        &actions::BY_HAND
    }

    fn act(&self, world: &mut World, action: &Action, _: Option<u32>) {
        let action = actions::BY_HAND.iter().zip(actions::KaraAction::ALL).find(|(known, _)| known.name == action.name);
        let action = action.filter(|_| kara(world).is_some()).map(|(_, action)| action);
        world.resource_mut::<Runner>().pending = action;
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

    fn output<'a>(&self, world: &'a World) -> &'a str {
        &world.resource::<Runner>().output
    }

    fn stats(&self, world: &World) -> serde_json::Value {
        let stats = world.resource::<KaraStats>();
        let mut stats = serde_json::json!({
            "moves": stats.moves,
            "turns": stats.turns,
            "reached_leaf": stats.reached_leaf,
            "leaves_taken": stats.leaves_taken,
            "exits_passed": stats.exits_passed,
            "output": world.resource::<Runner>().output.lines().collect::<Vec<_>>(),
        });
        if let Some(verdict) = verdict(world).filter(|verdict| verdict.ending == Ending::Error) {
            let line = world.resource::<Runner>().line;
            let message = verdict.words.en.trim_start_matches(&actions::line_prefix(line).en);
            stats["error"] = serde_json::json!({ "line": line, "message": message });
        }
        stats
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        let stats = world.resource::<KaraStats>();
        let mut figures = vec![
            (MOVES.into(), stats.moves),
            (TURNS.into(), stats.turns),
            (text!("Leaves taken", "Kleeblätter"), stats.leaves_taken),
        ];
        if world.resource::<Labyrinth>().is_set() {
            figures.push((text!("Exits passed", "Ausgänge verpasst"), stats.exits_passed));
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
        let stats = world.resource::<KaraStats>();
        values.extend([stats.moves as f32, stats.turns as f32]);
    }

    fn explain(&self, world: &World, mover: Entity) -> Vec<Text> {
        let Some(senses) = Senses::of(world, mover) else { return Vec::new() };
        let answer = |sensor| if senses.read(sensor) { text!("yes", "ja") } else { text!("no", "nein") };
        Sensor::ALL.into_iter().map(|sensor| Text::same(sensor.name()).join("(): ", answer(sensor))).collect()
    }
}
