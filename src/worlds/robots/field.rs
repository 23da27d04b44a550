//! The starting position: barriers, and a start and a target for each robot.

use super::{floor::Floor, *};
use crate::text::text;
use rand::RngExt;
use std::collections::BTreeMap;

pub(super) fn lay_out(params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
    let mut layout = match given {
        Some(map) => {
            map.check(false)?;
            let mut layout = Layout { reserve: map.reserve.clone(), ..map.without(|piece| *piece.kind == BARRIER) };
            layout.pieces.extend(rectangles(map.size, &covered(map)));
            layout
        }
        None => barrier_grid(params)?,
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

fn barrier_grid(params: &Params) -> Result<Layout, Text> {
    let [width, height, rows, columns] =
        [&WIDTH, &HEIGHT, &BARRIER_ROWS, &BARRIER_COLS].map(|param| params.number(param) as i32);
    let mut layout = Layout::new(Size::new(width, height), Vec::new());
    if rows == 0 || columns == 0 {
        return Ok(layout);
    }
    let extent = Size::new((width - 1) / columns / 2, (height - 1) / rows / 2);
    if extent.area() == 0 {
        let (most_rows, most_columns) = ((height - 1) / 2, (width - 1) / 2);
        return Err(text!(
            "{rows} rows and {columns} columns of barriers do not fit a field of {width} × {height}. It takes at most \
             {most_rows} rows and {most_columns} columns.",
            "{rows} Reihen und {columns} Spalten von Hindernissen passen nicht auf {width} × {height} Felder. Es gehen \
             höchstens {most_rows} Reihen und {most_columns} Spalten."
        ));
    }
    layout.pieces.extend(Size::new(columns, rows).cells().map(|place| {
        let corner =
            Cell::new(extent.width / 2 + place.x * 2 * extent.width, extent.height / 2 + place.y * 2 * extent.height);
        Piece { extent, ..Piece::new(&BARRIER, corner) }
    }));
    Ok(layout)
}

fn covered(layout: &Layout) -> Vec<bool> {
    let mut blocked = vec![false; layout.size.area()];
    layout.all(&BARRIER).flat_map(Piece::cells).for_each(|cell| blocked[layout.size.index(cell)] = true);
    blocked
}

/// Covers the blocked cells with few barriers. A free-standing rectangle becomes one.
pub(super) fn rectangles(size: Size, blocked: &[bool]) -> Vec<Piece> {
    let mut left = blocked.to_vec();
    let mut barriers = Vec::new();
    for corner in size.cells() {
        let is_left = |x: i32, y: i32| left[size.index(Cell::new(x, y))];
        let width = (corner.x..size.width).take_while(|x| is_left(*x, corner.y)).count() as i32;
        if width > 0 {
            let height =
                (corner.y..size.height).take_while(|y| (corner.x..corner.x + width).all(|x| is_left(x, *y))).count();
            let barrier = Piece { extent: Size::new(width, height as i32), ..Piece::new(&BARRIER, corner) };
            barrier.cells().for_each(|cell| left[size.index(cell)] = false);
            barriers.push(barrier);
        }
    }
    barriers
}

/// Finds free cells for new robots and targets, in the largest connected part of the field.
pub(super) struct Vacancies {
    size: Size,
    cells: Vec<Cell>,
    robots: Vec<bool>,
    targets: Vec<bool>,
}

impl Vacancies {
    pub fn of(layout: &Layout) -> Self {
        let (size, blocked) = (layout.size, covered(layout));
        let cells = Floor::new(size, |cell| !blocked[size.index(cell)], false).largest_part();
        let mut vacancies = Self { size, cells, robots: vec![false; size.area()], targets: vec![false; size.area()] };
        layout.pieces.iter().filter(|piece| *piece.kind != BARRIER).for_each(|piece| vacancies.set(piece, true));
        vacancies
    }

    fn flags(&self, kind: &Kind) -> &[bool] {
        if *kind == ROBOT { &self.robots } else { &self.targets }
    }

    pub fn set(&mut self, piece: &Piece, taken: bool) {
        let flags = if *piece.kind == ROBOT { &mut self.robots } else { &mut self.targets };
        flags[self.size.index(piece.cell)] = taken;
    }

    /// Takes `wish` if it is free, else a random cell: one with nothing on it if such is soon found.
    pub fn take(&mut self, kind: &'static Kind, tag: u32, wish: Option<Cell>, dice: &mut Dice) -> Option<Piece> {
        let count = self.cells.len();
        let fits = |cell: &Cell| !self.flags(kind)[self.size.index(*cell)];
        let is_bare = |cell: &Cell| !self.robots[self.size.index(*cell)] && !self.targets[self.size.index(*cell)];
        let mut draw =
            |tries| (0..tries).map(|_| self.cells[dice.random_range(0..count as u32) as usize]).collect::<Vec<_>>();
        let cell = wish.filter(fits).or_else(|| {
            let mut tries = [4, 32].into_iter().filter(|_| count > 0);
            tries.find_map(|tries| draw(tries).into_iter().find(is_bare))
        });
        let cell = cell.or_else(|| {
            let (before, after) = self.cells.split_at(dice.random_range(0..=count as u32) as usize);
            after.iter().chain(before).copied().find(fits)
        })?;
        let piece = Piece::tagged(kind, cell, tag);
        self.set(&piece, true);
        Some(piece)
    }
}

/// Exactly `count` robots with their targets: those of `layout` first, then new ones under the lowest free names.
///
/// Each robot has dice of its own, so one that joins later lands where it would have been from the start.
pub(super) fn complete_fleet(layout: &Layout, count: usize, seed: Seed) -> Result<Vec<Piece>, Text> {
    let mut pairs: BTreeMap<u32, [Option<Piece>; 2]> = BTreeMap::new();
    for piece in layout.pieces.iter().filter(|piece| *piece.kind != BARRIER) {
        if pairs.entry(piece.tag).or_default()[usize::from(*piece.kind == TARGET)].replace(*piece).is_some() {
            return Err(Robots.call(piece).join(" ", text!("is on the map twice.", "steht zweimal auf der Karte.")));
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
        pairs
            .pop_last()
            .into_iter()
            .flat_map(|(_, pair)| pair)
            .flatten()
            .for_each(|piece| vacancies.set(&piece, false));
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
        let mut dice = seed.dice(Stream::Placement, tag.into());
        for (half, kind) in [&ROBOT, &TARGET].into_iter().enumerate() {
            let listed = layout.reserve.get(2 * tag as usize + half).map(|piece| piece.cell);
            let wish = listed.filter(|cell| !blocked[layout.size.index(*cell)]);
            fleet.push(pair[half].or_else(|| vacancies.take(kind, tag, wish, &mut dice)).ok_or_else(no_room)?);
        }
    }
    Ok(fleet)
}
