//! The starting position: a start and a target for each robot.

use super::floor::Floor;
use super::inspect::RobotInspector;
use super::params::{self, HEIGHT, ROBOTS, SOURCE, WIDTH};
use super::pieces::{BARRIER, ROBOT, TARGET};
use super::tasks;
use super::terrain;
use crate::sim::Inspector;
use crate::sim::{
    Cell, Kind, Layout, MapGenerator, Param, Params, Piece, Seed, SimRng, Size, Stream,
};
use crate::text::{Text, text};
use rand::RngExt;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) struct FieldGenerator;

impl MapGenerator for FieldGenerator {
    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        lay_out(params, seed, given)
    }

    fn adopt(&self, map: &Layout, params: &mut Params) {
        params.follow(&WIDTH, map.size.width as usize);
        params.follow(&HEIGHT, map.size.height as usize);
        // A tiny map has no room for the usual number.
        let free = map
            .size
            .area()
            .saturating_sub(map.all(&BARRIER).map(|barrier| barrier.extent.area()).sum());
        let usual = (params.number(&ROBOTS) as usize).min(free / 2);
        params.follow(
            &ROBOTS,
            Some(map.all(&ROBOT).count())
                .filter(|robots| *robots > 0)
                .unwrap_or(usual),
        );
    }

    fn follow_up(&self, changed: &Param, params: &mut Params) {
        params::follow_up(changed, params);
    }

    fn keep(&self, map: &Arc<Layout>, changed: Option<&Param>) -> Option<Arc<Layout>> {
        if changed == Some(&SOURCE) {
            return Some(map.clone());
        }
        changed
            .is_none()
            .then(|| Arc::new(map.without(|piece| *piece.kind != BARRIER)))
    }
}

fn lay_out(params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
    let mut layout = match given {
        Some(map) => {
            map.check(false)?;
            let mut layout = Layout {
                reserve: map.reserve.clone(),
                ..map.without(|piece| *piece.kind == BARRIER)
            };
            layout
                .pieces
                .extend(terrain::rectangles(map.size, &covered(map)));
            layout
        }
        None => tasks::generate(params, seed).unwrap_or_else(|| terrain::generate(params, seed))?,
    };
    let count = params.number(&ROBOTS) as usize;
    if let listed @ 1.. = layout.reserve.len() / 2
        && count > listed
    {
        return Err(text!(
            "The scenario lists only {listed} robots, not {count}.",
            "Das Szenario nennt nur {listed} Roboter, nicht {count}."
        ));
    }
    let fleet = complete_fleet(&layout, count, seed)?;
    layout.pieces.retain(|piece| *piece.kind == BARRIER);
    layout.pieces.extend(fleet);
    Ok(layout)
}

/// Whether it has barriers alone, as a benchmark's map does.
pub(crate) fn is_bare(map: &Layout) -> bool {
    map.reserve.is_empty() && map.all(&ROBOT).next().is_none()
}

/// For each cell, whether a barrier is on it.
pub(crate) fn covered(layout: &Layout) -> Vec<bool> {
    let mut blocked = vec![false; layout.size.area()];
    for cell in layout.all(&BARRIER).flat_map(Piece::cells) {
        blocked[layout.size.index(cell)] = true;
    }
    blocked
}

/// Finds free cells for new robots and targets, in the largest connected part of the field.
struct Vacancies {
    size: Size,
    cells: Vec<Cell>,
    robots: Vec<bool>,
    targets: Vec<bool>,
}

impl Vacancies {
    pub fn of(layout: &Layout) -> Self {
        let size = layout.size;
        let blocked = covered(layout);
        let cells = Floor::new(size, |cell| !blocked[size.index(cell)], false).largest_part();
        let mut vacancies = Self {
            size,
            cells,
            robots: vec![false; size.area()],
            targets: vec![false; size.area()],
        };
        for piece in layout.pieces.iter().filter(|piece| *piece.kind != BARRIER) {
            vacancies.set(piece, true);
        }
        vacancies
    }

    fn flags(&self, kind: &Kind) -> &[bool] {
        if *kind == ROBOT {
            &self.robots
        } else {
            &self.targets
        }
    }

    pub fn set(&mut self, piece: &Piece, taken: bool) {
        let flags = if *piece.kind == ROBOT {
            &mut self.robots
        } else {
            &mut self.targets
        };
        flags[self.size.index(piece.cell)] = taken;
    }

    /// Takes `wish` if it is free, else a random cell: one with nothing on it if such is soon
    /// found.
    pub fn take(
        &mut self,
        kind: &'static Kind,
        tag: u32,
        wish: Option<Cell>,
        rng: &mut SimRng,
    ) -> Option<Piece> {
        let count = self.cells.len();
        let fits = |cell: &Cell| !self.flags(kind)[self.size.index(*cell)];
        let is_bare = |cell: &Cell| {
            !self.robots[self.size.index(*cell)] && !self.targets[self.size.index(*cell)]
        };
        let mut draw = |tries| {
            (0..tries)
                .map(|_| self.cells[rng.random_range(0..count as u32) as usize])
                .collect::<Vec<_>>()
        };
        let cell = wish.filter(fits).or_else(|| {
            let mut tries = [4, 32].into_iter().filter(|_| count > 0);
            tries.find_map(|tries| draw(tries).into_iter().find(is_bare))
        });
        let cell = cell.or_else(|| {
            let (before, after) = self
                .cells
                .split_at(rng.random_range(0..=count as u32) as usize);
            after.iter().chain(before).copied().find(fits)
        })?;
        let piece = Piece::tagged(kind, cell, tag);
        self.set(&piece, true);
        Some(piece)
    }
}

/// Exactly `count` robots with their targets: those of `layout` first, then new ones under the
/// lowest free names.
///
/// Each robot has a generator of its own, so one that joins later lands where it would have been
/// from the start.
pub(super) fn complete_fleet(
    layout: &Layout,
    count: usize,
    seed: Seed,
) -> Result<Vec<Piece>, Text> {
    let mut pairs: BTreeMap<u32, [Option<Piece>; 2]> = BTreeMap::new();
    for piece in layout.pieces.iter().filter(|piece| *piece.kind != BARRIER) {
        if pairs.entry(piece.tag).or_default()[usize::from(*piece.kind == TARGET)]
            .replace(*piece)
            .is_some()
        {
            return Err(RobotInspector.label(piece).join(
                " ",
                text!("is on the map twice.", "steht zweimal auf der Karte."),
            ));
        }
    }
    let mut vacancies = Vacancies::of(layout);
    let room = vacancies.cells.len();
    let no_room = || {
        text!(
            "{count} robots do not fit on the {room} free cells.",
            "{count} Roboter passen nicht auf die {room} freien Felder."
        )
    };
    if count > room + pairs.len() {
        return Err(no_room());
    }
    while pairs.len() > count {
        for piece in pairs
            .pop_last()
            .into_iter()
            .flat_map(|(_, pair)| pair)
            .flatten()
        {
            vacancies.set(&piece, false);
        }
    }
    for tag in 0.. {
        if pairs.len() == count {
            break;
        }
        pairs.entry(tag).or_default();
    }
    let blocked = covered(layout);
    let mut fleet = Vec::with_capacity(2 * count);
    for (tag, pair) in pairs {
        let mut rng = seed.rng(Stream::Placement, tag.into());
        for (half, kind) in [&ROBOT, &TARGET].into_iter().enumerate() {
            let listed = layout
                .reserve
                .get(2 * tag as usize + half)
                .map(|piece| piece.cell);
            let wish = listed.filter(|cell| !blocked[layout.size.index(*cell)]);
            fleet.push(
                pair[half]
                    .or_else(|| vacancies.take(kind, tag, wish, &mut rng))
                    .ok_or_else(no_room)?,
            );
        }
    }
    Ok(fleet)
}
