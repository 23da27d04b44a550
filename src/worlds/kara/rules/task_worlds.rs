//! A generator of worlds for each task.

use super::params::HEIGHT;
use super::params::{CORRIDORS, SOURCE, TASK, WIDTH};
use super::pieces::{KARA, LEAF, LONGEST_SIDE, MUSHROOM, TREE};
use super::tasks::TaskKind;
use super::{labyrinth, params};
use crate::sim::{
    Cell, Direction, Kind, Layout, MapGenerator, Param, Params, Piece, Seed, SimRng, Size, Stream,
};
use crate::text::{Text, text};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) struct TaskWorldGenerator;

impl MapGenerator for TaskWorldGenerator {
    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        let Some(map) = given else {
            return Ok(generate(params, seed));
        };
        Size::checked(map.size.width.into(), map.size.height.into(), LONGEST_SIDE)?;
        map.check(false)?;
        match map.all(&KARA).nth(1) {
            Some(second) => Err(text!(
                "There is a second Kara on {}. Worlds of MultiKara are not supported.",
                "Auf {} steht eine zweite Kara. Welten von MultiKara werden nicht unterstützt.",
                second.cell
            )),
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

    fn keep(&self, map: &Arc<Layout>, changed: Option<&Param>) -> Option<Arc<Layout>> {
        (changed == Some(&SOURCE)).then(|| map.clone())
    }
}

fn all(kind: &'static Kind, cells: impl IntoIterator<Item = Cell>) -> Vec<Piece> {
    cells
        .into_iter()
        .map(|cell| Piece::new(kind, cell))
        .collect()
}

fn row(y: i32, columns: impl IntoIterator<Item = i32>) -> impl Iterator<Item = Cell> {
    columns.into_iter().map(move |x| Cell::new(x, y))
}

fn is_inside(size: Size, cell: Cell) -> bool {
    (1..size.width - 1).contains(&cell.x) && (1..size.height - 1).contains(&cell.y)
}

fn blank(size: Size) -> Layout {
    let middle = Cell::new(size.width / 2, size.height / 2);
    Layout::new(
        size,
        vec![Piece {
            facing: Direction::East,
            ..Piece::new(&KARA, middle)
        }],
    )
}

fn generate(params: &Params, seed: Seed) -> Layout {
    let task = params.choice(&TASK);
    let [width, corridors] = [&WIDTH, &CORRIDORS].map(|param| params.number(param) as i32);
    let rng = &mut seed.rng(Stream::Map, 0);
    let height = match task {
        TaskKind::Labyrinth => return labyrinth::generate(width, corridors, seed),
        TaskKind::Blank => return blank(Size::new(width, params.number(&HEIGHT) as i32)),
        TaskKind::Leaves | TaskKind::Trees | TaskKind::Tunnel => 3,
        TaskKind::Invert | TaskKind::Mushrooms => corridors + 3,
        TaskKind::Trail | TaskKind::Wall => 2 * corridors + 3,
    };
    let size = Size::new((width + 2).min(LONGEST_SIDE), height.min(LONGEST_SIDE));
    let last = size.width - 1;
    let fence = || all(&TREE, size.cells().filter(|cell| !is_inside(size, *cell)));
    let (start, pieces) = match task {
        TaskKind::Trees => {
            let certain = rng.random_range(1..last);
            (
                Cell::new(0, 1),
                [
                    all(
                        &TREE,
                        row(
                            1,
                            (1..last).filter(|x| *x == certain || rng.random_ratio(2, 5)),
                        ),
                    ),
                    all(&LEAF, row(1, [last])),
                ],
            )
        }
        TaskKind::Tunnel => {
            let within = rng.random_range(1..last);
            (
                Cell::new(0, 1),
                [0, 2].map(|y| {
                    all(
                        &TREE,
                        row(
                            y,
                            rng.random_range(0..=within)..=rng.random_range(within..last),
                        ),
                    )
                }),
            )
        }
        TaskKind::Trail => {
            let trail = trail(size, rng);
            let (leaves, tree) = trail.split_at(trail.len() - 1);
            (
                trail[0],
                [
                    all(&LEAF, leaves.iter().copied()),
                    all(&TREE, tree.iter().copied()),
                ],
            )
        }
        TaskKind::Wall => {
            let middle = size.height / 2;
            let columns: Vec<_> = (1..last)
                .map(|x| {
                    (
                        x,
                        rng.random_range(1..=middle),
                        rng.random_range(middle..size.height - 1),
                    )
                })
                .collect();
            let leaf = columns
                .choose(rng)
                .map(|(x, _, bottom)| Cell::new(*x, bottom + 1));
            let wood = columns
                .iter()
                .flat_map(|&(x, top, bottom)| (top..=bottom).map(move |y| Cell::new(x, y)));
            (
                Cell::new(1, columns[0].1 - 1),
                [all(&TREE, wood), all(&LEAF, leaf)],
            )
        }
        TaskKind::Invert => (
            Cell::new(1, 1),
            [
                fence(),
                all(
                    &LEAF,
                    size.cells()
                        .filter(|cell| is_inside(size, *cell) && rng.random_ratio(2, 5)),
                ),
            ],
        ),
        TaskKind::Mushrooms => {
            let certain = rng.random_range(1..size.height - 1);
            let rows: Vec<i32> = (1..size.height - 1)
                .filter(|y| *y == certain || rng.random_ratio(2, 3))
                .collect();
            let pair = |y: i32| {
                [
                    Piece::new(&MUSHROOM, Cell::new(2, y)),
                    Piece::new(&LEAF, Cell::new(rng.random_range(2..last - 1), y)),
                ]
            };
            (
                Cell::new(1, 1),
                [fence(), rows.into_iter().flat_map(pair).collect()],
            )
        }
        TaskKind::Leaves | TaskKind::Labyrinth | TaskKind::Blank => {
            let tree = rng.random_range(size.width / 2..=last);
            (
                Cell::new(0, 1),
                [
                    all(&TREE, row(1, [tree])),
                    all(&LEAF, row(1, (0..tree).filter(|_| rng.random_ratio(1, 2)))),
                ],
            )
        }
    };
    Layout::new(
        size,
        [
            &pieces.concat()[..],
            &[Piece {
                facing: Direction::East,
                ..Piece::new(&KARA, start)
            }],
        ]
        .concat(),
    )
}

/// A walk that sets off eastward, never touches itself, and ends with a straight step.
fn trail(size: Size, rng: &mut SimRng) -> Vec<Cell> {
    let mut trail: Vec<Cell> = row(size.height / 2, 1..=3).collect();
    let mut taken: BTreeSet<Cell> = trail.iter().copied().collect();
    while let [.., before, here] = trail[..] {
        let is_clear = |next: &Cell| {
            is_inside(size, *next)
                && *next != before
                && next
                    .neighbours()
                    .step_by(2)
                    .all(|side| side == here || !taken.contains(&side))
        };
        // Straight on is in the draw twice more, for longer stretches.
        let ways: Vec<Cell> = here
            .neighbours()
            .step_by(2)
            .chain([here + before.step_toward(here); 2])
            .filter(is_clear)
            .collect();
        let Some(&next) = ways.choose(rng) else { break };
        taken.insert(next);
        trail.push(next);
    }
    while matches!(trail[..], [.., a, b, c] if a.step_toward(b) != b.step_toward(c)) {
        trail.pop();
    }
    trail
}
