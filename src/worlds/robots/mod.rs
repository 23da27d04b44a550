//! Robots that find their targets among barriers.

mod cooperative;
mod dodge;
mod edits;
mod field;
mod floor;
mod inspect;
mod judge;
mod lower_bound;
pub mod moving_ai;
pub mod params;
mod report;
mod search;
mod shortest;
pub mod solution;
mod terrain;
#[cfg(test)]
mod tests;

pub(crate) use inspect::{RobotStatus, status, way_ahead};

use crate::sim::*;
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use params::*;

pub(crate) static BARRIER: Kind = Kind {
    name: "barrier",
    label: Phrase("Barrier", "Hindernis"),
    role: Role::Terrain,
    handling: Handling::Paint,
    attach: |_| {},
};
pub(crate) static TARGET: Kind = Kind {
    name: "target",
    label: Phrase("Target", "Ziel"),
    role: Role::Ground,
    handling: Handling::Drag,
    attach: |_| {},
};
pub(crate) static ROBOT: Kind = Kind {
    name: "robot",
    label: Phrase("Robot", "Roboter"),
    role: Role::Mover,
    handling: Handling::PaintAndDrag,
    attach: attach::<(Robot, Journey, dodge::Dodge, shortest::Route)>,
};

#[derive(Component, Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Robot {
    /// Where the target entity with this robot's tag lies.
    pub target: Cell,
    /// The tick of its latest move.
    moved_at: u64,
}

/// What is seldom read. It is apart from [`Robot`], which every tick goes through twice.
#[derive(Component, Clone, Copy, Debug, Default, Hash)]
struct Journey {
    /// Where it started from, for the lower bound; `None` until it has been given its target.
    origin: Option<Cell>,
    /// The tick at which it got its target.
    sent_at: u64,
    /// What a planner has found to keep it from its target for good.
    obstacle: Option<floor::Obstacle>,
}

impl Saved for Robot {}
impl Saved for Journey {}

/// Running totals over all robots.
#[derive(Resource, Clone, Default, Hash)]
struct Fleet {
    arrived: u32,
    moves: u64,
    /// How often targets were drawn on demand, so that each draw is a new one.
    draws: u64,
    /// Targets reached in endless mode: in all, and in each of the latest ticks.
    deliveries: u64,
    recent: std::collections::VecDeque<u32>,
}

impl Fleet {
    /// The ticks over which the throughput is taken.
    const WINDOW: usize = 50;

    /// Arrivals a tick.
    fn throughput(&self) -> f32 {
        self.recent.iter().sum::<u32>() as f32 / self.recent.len().max(1) as f32
    }
}

impl Saved for Fleet {}

/// A to Z, then AA, AB and so on.
pub(crate) fn name(tag: u32) -> String {
    let letter = char::from(b'A' + (tag % 26) as u8);
    if tag < 26 { letter.into() } else { format!("{}{letter}", name(tag / 26 - 1)) }
}

fn tag_of(name: &str) -> Option<u32> {
    let number = name.bytes().try_fold(0u32, |number, letter| {
        let place = letter.is_ascii_alphabetic().then(|| u32::from(letter.to_ascii_uppercase() - b'A') + 1)?;
        number.checked_mul(26)?.checked_add(place)
    });
    number?.checked_sub(1).filter(|tag| *tag < MAX_ACTORS)
}

/// A robot's name, or its target's in small letters.
pub(crate) fn name_of(kind: &Kind, tag: u32) -> String {
    if *kind == TARGET { name(tag).to_lowercase() } else { name(tag) }
}

pub(crate) struct Robots;

impl Rules for Robots {
    fn name(&self) -> &'static str {
        "robots"
    }

    fn title(&self) -> Phrase {
        Phrase("Robots", "Roboter")
    }

    fn params(&self) -> Params {
        Params::defaults(ALL.iter().copied())
    }

    fn kinds(&self) -> &'static [&'static Kind] {
        static KINDS: [&Kind; 3] = [&BARRIER, &TARGET, &ROBOT];
        &KINDS
    }

    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        field::lay_out(params, seed, given)
    }

    fn adopt(&self, map: &Layout, params: &mut Params) {
        params.follow(&WIDTH, map.size.width as usize);
        params.follow(&HEIGHT, map.size.height as usize);
        // A tiny map has no room for the usual number.
        let free = map.size.area().saturating_sub(map.all(&BARRIER).map(|barrier| barrier.extent.area()).sum());
        let usual = (params.number(&ROBOTS) as usize).min(free / 2);
        params.follow(&ROBOTS, Some(map.all(&ROBOT).count()).filter(|robots| *robots > 0).unwrap_or(usual));
    }

    fn keep(&self, map: &Layout, changed: Option<&Param>) -> Option<Layout> {
        changed.is_none().then(|| map.without(|piece| *piece.kind != BARRIER))
    }

    fn glyph(&self, piece: &Piece) -> Option<char> {
        if *piece.kind == BARRIER {
            return Some('#');
        }
        name_of(piece.kind, piece.tag).parse().ok()
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        match glyph {
            '#' | '*' => Some(Piece::new(&BARRIER, cell)),
            'A'..='Z' => Some(Piece::tagged(&ROBOT, cell, glyph as u32 - 'A' as u32)),
            'a'..='z' => Some(Piece::tagged(&TARGET, cell, glyph as u32 - 'a' as u32)),
            _ => None,
        }
    }

    fn legend(&self) -> Phrase {
        Phrase("# barrier, A to Z robots, a to z their targets", "# Hindernis, A bis Z Roboter, a bis z ihre Ziele")
    }

    fn terminal_glyph(&self, piece: &Piece) -> Option<char> {
        if *piece.kind == BARRIER { Some('*') } else { name_of(piece.kind, piece.tag).chars().last() }
    }

    fn describe(&self, piece: &Piece, fields: &mut Fields) {
        if *piece.kind == BARRIER {
            fields.extend([("w".into(), piece.extent.width.into()), ("h".into(), piece.extent.height.into())]);
        } else {
            fields.insert("name".into(), name_of(piece.kind, piece.tag).into());
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        match (*piece.kind == BARRIER, key, value) {
            (true, "w", Value::Number(side @ 1..=2048)) => piece.extent.width = *side as i32,
            (true, "h", Value::Number(side @ 1..=2048)) => piece.extent.height = *side as i32,
            (false, "name", Value::Name(name)) if let Some(tag) = tag_of(name) => piece.tag = tag,
            _ => return Err(no_such_field(piece, key, value)),
        }
        Ok(())
    }

    fn add_systems(&self, schedule: &mut Schedule) {
        schedule.add_systems((
            (dodge::decide, shortest::decide, cooperative::follow_plan, cooperative::take_endless_step)
                .chain()
                .in_set(Phase::Decide),
            (judge::count_arrivals, judge::send_on).chain().in_set(Phase::Interact),
            judge::judge.in_set(Phase::Judge),
        ));
    }

    fn register(&self, registry: &mut Registry) {
        registry.resource::<Fleet>().resource::<edits::Reserve>().resource::<cooperative::Plan>();
        registry.on_movers::<Robot>().on_movers::<Journey>().on_movers::<dodge::Dodge>().on_movers::<shortest::Route>();
    }

    fn start(&self, world: &mut World, built: &BuiltWorld) {
        world.insert_resource(Fleet::default());
        world.insert_resource(edits::Reserve(built.layout.reserve.clone()));
    }

    fn settle(&self, world: &mut World, _: Option<&Edit>) {
        let params = world.resource::<Params>();
        let strategy = strategy(params);
        let movement = Movement {
            policy: if strategy == Strategy::Cooperative { Policy::AtOnce } else { Policy::InTurn },
            diagonal: params.flag(&DIAGONAL) || !strategy.plans(),
            reach: if strategy == Strategy::Classic && params.flag(&JUMPS) { 2 } else { 1 },
        };
        world.insert_resource(movement);
        edits::pair_with_targets(world);
        shortest::forget_routes(world);
        world.insert_resource(cooperative::Plan::default());
        judge::judge_afresh(world);
    }

    fn think(&self, world: &mut World, deadline: Deadline) -> bool {
        match strategy(world.resource()) {
            Strategy::Classic | Strategy::Sidestep => true,
            Strategy::Shortest => shortest::think(world, deadline),
            Strategy::Cooperative => cooperative::think(world, deadline),
        }
    }

    fn interrupt(&self, world: &mut World) {
        world.remove_resource::<PlanTask<shortest::PlannedSteps>>();
        cooperative::interrupt(world);
    }

    fn tune(&self, world: &mut World, param: &Param, params: &Params) -> Result<(), Text> {
        if *param == ROBOTS { edits::resize_fleet(world, params.number(&ROBOTS) as usize) } else { Ok(()) }
    }

    fn paint(&self, world: &mut World, piece: Piece) -> Result<(), Text> {
        if *piece.kind == ROBOT { edits::add_robot(world, piece.cell) } else { edit::place(world, piece) }
    }

    fn erase(&self, world: &mut World, occupant: Occupant, cell: Cell) -> Result<(), Text> {
        edits::erase(world, occupant, cell)
    }

    fn actions(&self) -> &'static [Action] {
        &[Action {
            name: "new-targets",
            label: Phrase("New targets", "Neue Ziele"),
            for_one: Phrase("New target", "Neues Ziel"),
            key: None,
        }]
    }

    fn act(&self, world: &mut World, _: &Action, tag: Option<u32>) {
        edits::draw_targets(world, |robot, _| tag.is_none_or(|tag| robot.tag == tag));
    }

    fn stats(&self, world: &World) -> serde_json::Value {
        report::stats(world)
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        report::figures(world)
    }

    fn warnings(&self, world: &World) -> Vec<Text> {
        report::warnings(world)
    }

    fn series(&self, world: &World) -> Vec<Series> {
        let endless = world.resource::<Params>().flag(&ENDLESS);
        let line = |chart: Phrase, is_shown| Series { is_shown, ..Series::new(chart, chart, 1) };
        vec![line(report::HOME, !endless), line(report::THROUGHPUT, endless)]
    }

    fn sample(&self, world: &World, values: &mut Vec<f32>) {
        let fleet = world.resource::<Fleet>();
        values.extend([fleet.arrived as f32, fleet.throughput()]);
    }

    fn call(&self, piece: &Piece) -> Text {
        let label = Text::from(piece.kind.label);
        if *piece.kind == BARRIER { label } else { label.join(" ", Text::same(name_of(piece.kind, piece.tag))) }
    }

    fn explain(&self, world: &World, mover: Entity) -> Vec<Text> {
        inspect::explain(world, mover)
    }
}
