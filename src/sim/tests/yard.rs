//! A world for tests: carts roll ahead, turn right when refused, and pick up coins.

use crate::sim::events::{EventAppExt, TickEvent};
use crate::sim::grid::{Cell, Direction};
use crate::sim::history::MemoryMeter;
use crate::sim::intent::Intent;
use crate::sim::layout::Layout;
use crate::sim::movement::{Movement, Policy};
use crate::sim::occupancy::Occupancy;
use crate::sim::params::{Domain, Effect, Param, Params, Relevance, choice};
use crate::sim::piece::{Handling, Identity, Kind, Layer, Piece, Pose, Role};
use crate::sim::report::{Figure, Report, Series};
use crate::sim::rng::Seed;
use crate::sim::run_log::RunLog;
use crate::sim::schedules::Settle;
use crate::sim::schedules::{Phase, Tick};
use crate::sim::simulation::Simulation;
use crate::sim::spawning::{PieceCommands, spawn_with};
use crate::sim::spec::WorldSpec;
use crate::sim::value::Value;
use crate::sim::world_type::{Fields, Inspector, MapGenerator, Notation, WorldType, no_such_field};
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Component, Default)]
struct Cart;

#[derive(Component, Default)]
struct Thing;

const fn kind(
    name: &'static str,
    role: Role,
    spawn: fn(&mut World, Identity, &Piece) -> Entity,
) -> Kind {
    Kind {
        name,
        label: Phrase(name, name),
        role,
        handling: Handling::PaintAndDrag,
        spawn,
    }
}

pub(super) static WALL: Kind = Kind {
    handling: Handling::Paint,
    ..kind("wall", Role::Terrain, spawn_with::<Thing>)
};
pub(super) static COIN: Kind = kind("coin", Role::Ground, spawn_with::<Thing>);
pub(super) static BALE: Kind = kind("bale", Role::Pushable, spawn_with::<Thing>);
pub(super) static CART: Kind = kind("cart", Role::Mover, spawn_with::<Cart>);

choice! {
    Traffic {
        InTurn = "in-turn", "", "";
        AtOnce = "at-once", "", "";
        Stacking = "stacking", "", "";
    }
}

pub(super) static TRAFFIC: Param = Param {
    key: "traffic",
    label: Phrase("", ""),
    help: Phrase("", ""),
    domain: Domain::Choice {
        options: <Traffic as crate::sim::params::Choice>::OPTIONS,
        default: "in-turn",
    },
    effect: Effect::Live,
    relevance: Relevance::always,
};

#[derive(Message, Clone, Debug, PartialEq, Serialize)]
pub(super) struct PickedUp {
    pub cell: Cell,
}

impl TickEvent for PickedUp {
    const NAME: &str = "picked_up";
}

pub(super) static YARD: WorldType = WorldType {
    name: "yard",
    title: Phrase("", ""),
    pace: 1.0,
    wraps: false,
    can_turn: true,
    has_new_brains: false,
    kinds: &[&WALL, &COIN, &BALE, &CART],
    params: || Params::defaults([&TRAFFIC]),
    actions: &[],
    rules: plugin,
    generator: &Yard,
    notation: &Yard,
    inspector: &Yard,
    report: &Yard,
    program: None,
};

fn plugin(app: &mut App) {
    app.add_tick_event::<PickedUp>()
        .add_systems(Settle, choose_movement)
        .add_systems(
            Tick,
            (
                roll.in_set(Phase::Decide),
                (turn, pick_up).chain().in_set(Phase::Interact),
            ),
        );
}

fn choose_movement(params: Res<Params>, mut movement: ResMut<Movement>) {
    movement.policy = match params.choice(&TRAFFIC) {
        Traffic::InTurn => Policy::InTurn,
        Traffic::AtOnce => Policy::AtOnce,
        Traffic::Stacking => Policy::Stacking,
    };
}

fn roll(mut carts: Query<(&Pose, &mut Intent), With<Cart>>) {
    for (pose, mut intent) in &mut carts {
        *intent = Intent::step(pose.facing.step());
    }
}

fn turn(mut carts: Query<(&mut Pose, &Intent), With<Cart>>) {
    for (mut pose, intent) in &mut carts {
        if intent.is_refused() {
            *pose = Pose::resting(pose.facing.right());
        }
    }
}

fn pick_up(
    carts: Query<&Cell, With<Cart>>,
    occupancy: Res<Occupancy>,
    mut events: MessageWriter<PickedUp>,
    mut commands: Commands,
) {
    let cells: BTreeSet<_> = carts.iter().map(|cell| (cell.y, cell.x)).collect();
    for cell in cells.into_iter().map(|(y, x)| Cell::new(x, y)) {
        if let Some(coin) = occupancy.at(Layer::Ground, cell) {
            commands.despawn_pieces(vec![coin.entity]);
            events.write(PickedUp { cell });
        }
    }
}

/// It has maps only as they are drawn, and nothing to say.
struct Yard;

impl MapGenerator for Yard {
    fn lay_out(&self, _: &Params, _: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        Ok(given.unwrap().clone())
    }

    fn adopt(&self, _: &Layout, _: &mut Params) {}

    fn keep(&self, map: &Arc<Layout>, _: Option<&Param>) -> Option<Arc<Layout>> {
        Some(map.clone())
    }
}

const CARTS: [(char, Direction); 4] = [
    ('^', Direction::North),
    ('>', Direction::East),
    ('v', Direction::South),
    ('<', Direction::West),
];

impl Notation for Yard {
    fn glyph(&self, piece: &Piece) -> Option<char> {
        match piece.kind.role {
            Role::Terrain => Some('#'),
            Role::Ground => Some('$'),
            Role::Pushable => Some('o'),
            Role::Mover => CARTS
                .iter()
                .find(|(_, facing)| *facing == piece.facing)
                .map(|(glyph, _)| *glyph),
        }
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        let things = [&WALL, &COIN, &BALE].map(|kind| Piece::new(kind, cell));
        let carts = CARTS.map(|(_, facing)| Piece {
            facing,
            ..Piece::new(&CART, cell)
        });
        things
            .into_iter()
            .chain(carts)
            .find(|piece| self.glyph(piece) == Some(glyph))
    }

    fn legend(&self) -> Phrase {
        Phrase("", "")
    }

    fn describe(&self, _: &Piece, _: &mut Fields) {}

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        Err(no_such_field(piece, key, value))
    }
}

impl Inspector for Yard {
    fn explain(&self, _: &World, _: Entity) -> Vec<Text> {
        Vec::new()
    }
}

impl Report for Yard {
    fn stats(&self, _: &World) -> serde_json::Value {
        serde_json::Value::Null
    }

    fn measures(&self) -> &'static [(&'static str, Phrase)] {
        &[]
    }

    fn figures(&self, _: &World) -> Vec<Figure> {
        Vec::new()
    }

    fn series(&self, _: &World) -> Vec<Series> {
        Vec::new()
    }

    fn sample(&self, _: &World, _: &mut Vec<f32>) {}
}

pub(super) fn simulation(rows: &str) -> Simulation {
    let start = WorldSpec::new(&YARD)
        .with_map(crate::sim::testing::map(&YARD, rows))
        .build()
        .unwrap();
    Simulation::start(RunLog::new(start), Some(MemoryMeter::default()))
}

/// The topmost piece of each cell, with `/` between the rows.
pub(super) fn picture(layout: &Layout) -> String {
    let mut rows = vec![vec!['.'; layout.size.width as usize]; layout.size.height as usize];
    let mut pieces = layout.pieces.clone();
    pieces.sort_by_key(|piece| piece.kind.layer());
    for piece in pieces {
        rows[piece.cell.y as usize][piece.cell.x as usize] = Yard.glyph(&piece).unwrap();
    }
    rows.into_iter()
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join("/")
}

/// Five rows of five cells, with something of every kind but bales.
pub(super) fn yards() -> impl proptest::strategy::Strategy<Value = String> {
    "([...#$$<>^v]{5}/){4}[...#$$<>^v]{5}"
}
