//! The exercise's labyrinth: making one, recognising one, and the check of its task.

use super::params::TASK;
use super::pieces::{KARA, LEAF, TREE};
use super::shortfall::Meadow;
use super::shortfall::Shortfall;
use super::stats::KaraStats;
use super::tasks::TaskKind;
use crate::sim::{
    Cell, Direction, Layer, Layout, Occupancy, Params, Piece, Saved, Seed, Size, Stream,
};
use crate::text::text;
use bevy::prelude::*;
use rand::RngExt;
use std::sync::Arc;

pub(super) fn generate(width: i32, corridors: i32, seed: Seed) -> Layout {
    let mut rng = seed.rng(Stream::Map, 0);
    let size = Size::new(width, 2 * corridors + 2);
    let start = Cell::new(rng.random_range(1..width - 1), size.height - 2);
    let exits: Vec<i32> = (0..corridors)
        .map(|_| rng.random_range(1..width - 1))
        .collect();
    let mut pieces: Vec<_> = size
        .cells()
        .filter(|cell| has_tree(size, &exits, *cell))
        .map(|cell| Piece::new(&TREE, cell))
        .collect();
    pieces.push(Piece::new(&LEAF, Cell::new(exits[0], 0)));
    pieces.push(Piece {
        facing: Direction::East,
        ..Piece::new(&KARA, start)
    });
    Layout::new(size, pieces)
}

/// `exits` holds the column of each row's exit, from the top.
fn has_tree(size: Size, exits: &[i32], Cell { x, y }: Cell) -> bool {
    match y % 2 {
        0 => y > 0 && (x == 0 || x == size.width - 1),
        _ => exits.get(y as usize / 2) != Some(&x),
    }
}

/// The labyrinth task, with the column of each exit from the top. A world of another shape has no
/// exits and no task.
#[derive(Resource, Clone, Default, Hash)]
pub(crate) struct Labyrinth(Arc<[i32]>);

impl Saved for Labyrinth {}

pub(super) fn recognise_labyrinth(
    params: Res<Params>,
    occupancy: Res<Occupancy>,
    stats: Res<KaraStats>,
    mut labyrinth: ResMut<Labyrinth>,
) {
    *labyrinth = match params.choice(&TASK) {
        TaskKind::Labyrinth => {
            Labyrinth::recognise(&occupancy, labyrinth.is_set() && stats.leaves_taken > 0)
        }
        _ => Labyrinth::default(),
    };
}

impl Labyrinth {
    /// `was_taken` says whether the goal's leaf is gone because Kara has picked it up.
    fn recognise(occupancy: &Occupancy, was_taken: bool) -> Self {
        let size = occupancy.size();
        let gap = |row: i32| {
            (1..size.width - 1).find(|x| occupancy.is_walkable(Cell::new(*x, 2 * row + 1)))
        };
        let exits: Vec<i32> = (0..size.height / 2 - 1)
            .map(gap)
            .collect::<Option<_>>()
            .unwrap_or_default();
        let Some(&last_exit) = exits.first().filter(|_| size.height % 2 == 0) else {
            return Self::default();
        };
        let is_shaped = size
            .cells()
            .all(|cell| has_tree(size, &exits, cell) != occupancy.is_walkable(cell));
        let has_leaf = was_taken || occupancy.has(Layer::Ground, Cell::new(last_exit, 0));
        if is_shaped && has_leaf {
            Self(exits.into())
        } else {
            Self::default()
        }
    }

    pub fn is_set(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn exit_above(&self, cell: Cell) -> Option<Cell> {
        let row = (cell.y % 2 == 0).then(|| (cell.y as usize / 2).checked_sub(1))??;
        (self.0.get(row) == Some(&cell.x)).then(|| Cell::new(cell.x, cell.y - 1))
    }

    /// What is wrong at the end of a program; `None` if this is no labyrinth.
    pub(super) fn faults(&self, meadow: &Meadow, stats: &KaraStats) -> Option<Vec<Shortfall>> {
        let goal = Cell::new(*self.0.first()?, 0);
        // A passed exit has its sign already.
        let passed = match stats.exits_passed {
            0 => None,
            1 => Some(text!(
                "Kara walked past an exit.",
                "Kara ist an einem Ausgang vorbeigelaufen."
            )),
            count => Some(text!(
                "Kara walked past {count} exits.",
                "Kara ist an {count} Ausgängen vorbeigelaufen."
            )),
        };
        let mut faults = Vec::from_iter(passed.map(|words| (words, None)));
        if meadow.occupancy.has(Layer::Ground, goal) {
            let words = match meadow.kara() {
                Some((cell, _)) if cell == goal => text!(
                    "The leaf was not picked up.",
                    "Das Kleeblatt wurde nicht aufgenommen."
                ),
                _ => text!(
                    "The leaf was not reached.",
                    "Das Kleeblatt wurde nicht erreicht."
                ),
            };
            faults.push((words, Some(goal)));
        }
        Some(faults)
    }
}
