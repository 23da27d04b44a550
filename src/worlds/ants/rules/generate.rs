//! Fair maps, in both layouts.

use super::hills;
use super::inspect::AntInspector;
use super::params::{
    Arrangement, COLONIES, LAYOUT, PILE_SIZE, PILES, SIZE_FACTOR, START_ANTS, WATER_SHARE,
};
use super::params::{BOTS, SOURCES};
use super::pieces::{ANT, FOOD, FOOD_PER_STROKE, HILL, WATER};
use super::territory::Territory;
use crate::sim::Inspector;
use crate::sim::Value;
use crate::sim::{
    Cell, Layout, MAX_ACTORS, MAX_SIDE, MapGenerator, Param, Params, Piece, Seed, SimRng, Size,
    Stream, too_many_actors,
};
use crate::text::{Text, text};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::sync::Arc;

/// Nine rows of nine, with the hill in the middle. A digit is a pile of five times that much.
const TILES: [&str; 4] = [
    include_str!("../../../../assets/tiles/meadow.txt"),
    include_str!("../../../../assets/tiles/orchard.txt"),
    include_str!("../../../../assets/tiles/pantry.txt"),
    include_str!("../../../../assets/tiles/spiral.txt"),
];
const TILE_RADIUS: i32 = 4;

pub(super) struct FairMapGenerator;

impl MapGenerator for FairMapGenerator {
    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        lay_out(params, seed, given)
    }

    fn adopt(&self, map: &Layout, params: &mut Params) {
        params.follow(&COLONIES, map.all(&HILL).count());
    }

    fn follow_up(&self, changed: &Param, params: &mut Params) {
        let seat = SOURCES.iter().position(|source| source == changed);
        if let Some(seat) = seat.filter(|_| params.program(changed).is_some()) {
            params.store(&BOTS[seat], Value::Name("own".into()));
        }
    }

    fn keep(&self, map: &Arc<Layout>, changed: Option<&Param>) -> Option<Arc<Layout>> {
        match changed {
            None => Some(map.clone()),
            Some(param) if SOURCES.contains(param) => Some(map.clone()),
            Some(param) => {
                (*param == START_ANTS).then(|| Arc::new(map.without(|piece| *piece.kind == ANT)))
            }
        }
    }
}

fn lay_out(params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
    let mut layout = match given {
        Some(map) => checked(map)?,
        None => generate(params, &mut seed.rng(Stream::Map, 0))?,
    };
    let has_ants = |hill: &Piece| layout.all(&ANT).any(|ant| ant.tag == hill.tag);
    let bare_hills: Vec<Piece> = layout
        .all(&HILL)
        .filter(|hill| !has_ants(hill))
        .copied()
        .collect();
    let each = params.number(&START_ANTS) as usize;
    if layout.all(&ANT).count() + bare_hills.len() * each > MAX_ACTORS as usize {
        return Err(too_many_actors());
    }
    layout.pieces.extend(
        bare_hills
            .iter()
            .flat_map(|hill| std::iter::repeat_n(Piece::tagged(&ANT, hill.cell, hill.tag), each)),
    );
    Ok(layout)
}

fn checked(map: &Layout) -> Result<Layout, Text> {
    map.check(true)?;
    let mut tags: Vec<u32> = map.all(&HILL).map(|hill| hill.tag).collect();
    tags.sort_unstable();
    if tags.is_empty() || !tags.iter().copied().eq(0..tags.len() as u32) {
        return Err(text!(
            "The map needs one hill a colony, lettered from A with none left out.",
            "Die Karte braucht je Volk einen Hügel, ab A und ohne Lücke."
        ));
    }
    if let Some(stray) = map.all(&ANT).find(|ant| !tags.contains(&ant.tag)) {
        return Err(AntInspector.label(stray).join(
            ": ",
            text!("this colony has no hill.", "dieses Volk hat keinen Hügel."),
        ));
    }
    let mut layout = map.clone();
    for pile in layout
        .pieces
        .iter_mut()
        .filter(|piece| *piece.kind == FOOD && piece.amount == 0)
    {
        pile.amount = FOOD_PER_STROKE;
    }
    Ok(layout)
}

fn generate(params: &Params, rng: &mut SimRng) -> Result<Layout, Text> {
    let count = params.number(&COLONIES) as usize;
    let factor = params.number(&SIZE_FACTOR) as i32;
    let tiled = params.choice::<Arrangement>(&LAYOUT) == Arrangement::Tiles;
    let (size, mut hills) = if tiled {
        tiled_hills(count, factor)?
    } else {
        edge_hills(count, factor, rng)?
    };
    // Places on a square ring are not all equally good, so which colony gets the first is drawn by
    // lot.
    hills.rotate_left(rng.random_range(0..count as u32) as usize);
    let mut water = flood(
        size,
        &dry_land(size, &hills, if tiled { TILE_RADIUS } else { 1 }, rng),
        params.number(&WATER_SHARE),
        rng,
    );
    let territory = Territory::new(size, hills.clone(), |cell| !water[size.index(cell)]);
    // Islands sink, so that all ground is connected.
    for cell in size.cells() {
        water[size.index(cell)] = !territory.is_reached(cell);
    }
    let mut pieces = if tiled {
        tile_piles(&hills, rng)
    } else {
        matched_piles(&territory, size, params, rng)
    };
    pieces.extend(
        hills
            .iter()
            .zip(0..)
            .map(|(hill, tag)| Piece::tagged(&HILL, *hill, tag)),
    );
    pieces.extend(
        size.cells()
            .filter(|cell| water[size.index(*cell)])
            .map(|cell| Piece::new(&WATER, cell)),
    );
    Ok(Layout::new(size, pieces))
}

fn square(side: i32) -> Result<Size, Text> {
    Size::checked(side.into(), side.into(), MAX_SIDE).map_err(|problem| {
        problem.join(
            ". ",
            text!(
                "Lower `size_factor` or `colonies`.",
                "Verkleinere den Größenfaktor oder die Zahl der Völker."
            ),
        )
    })
}

fn edge_hills(count: usize, factor: i32, rng: &mut SimRng) -> Result<(Size, Vec<Cell>), Text> {
    let size = square(count as i32 * factor + 2)?;
    let inset = if size.width < 12 { 2 } else { 3 };
    let ring = hills::ring(inset, size.width - 1 - 2 * inset);
    let first = rng.random_range(0..ring.len() as u32) as usize;
    let hills = (first..first + ring.len())
        .find_map(|start| hills::spread(&ring, start % ring.len(), count));
    Ok((
        size,
        hills.ok_or_else(|| {
            text!(
                "The hills cannot be spread evenly on this map.",
                "Die Hügel lassen sich auf dieser Karte nicht gleichmäßig verteilen."
            )
        })?,
    ))
}

/// The smallest ring on which the tiles keep their distance: a triangle for three, a square for
/// four.
fn tiled_hills(count: usize, factor: i32) -> Result<(Size, Vec<Cell>), Text> {
    let gap = 2 * TILE_RADIUS + factor - 2;
    let inset = TILE_RADIUS + 2;
    if count == 1 {
        let size = square(gap + 3)?;
        return Ok((size, vec![Cell::new(size.width / 2, size.width / 2)]));
    }
    let mut span = gap.max(gap * count as i32 / 4);
    loop {
        let size = square(span + 1 + 2 * inset)?;
        let start = if count.is_multiple_of(4) || count == 2 {
            0
        } else {
            span as usize / 2
        };
        let spread = hills::spread(&hills::ring(inset, span), start, count);
        if let Some(hills) = spread.filter(|hills| hills::gaps(hills).all(|walk| walk >= gap)) {
            return Ok((size, hills));
        }
        span += 1 + span / 100;
    }
}

/// Where no water may be: round each hill, and along one shortest walk to the next, so that the
/// distances hold.
fn dry_land(size: Size, hills: &[Cell], radius: i32, rng: &mut SimRng) -> Vec<bool> {
    let mut dry = vec![false; size.area()];
    for (&hill, &next) in hills.iter().zip(hills.iter().cycle().skip(1)) {
        for cell in hill.around(radius) {
            dry[size.index(cell)] = true;
        }
        let mut walker = hill;
        while walker != next {
            let nearer =
                |cell: &Cell| is_inland(size, *cell) && cell.distance(next) < walker.distance(next);
            walker = *walker
                .neighbours()
                .filter(nearer)
                .collect::<Vec<_>>()
                .choose(rng)
                .unwrap_or(&next);
            dry[size.index(walker)] = true;
        }
    }
    dry
}

fn is_inland(size: Size, cell: Cell) -> bool {
    (1..size.width - 1).contains(&cell.x) && (1..size.height - 1).contains(&cell.y)
}

/// The border, and ponds over `percent` of the inner map, as far as the dry land leaves room.
fn flood(size: Size, dry: &[bool], percent: u32, rng: &mut SimRng) -> Vec<bool> {
    let mut water: Vec<bool> = size.cells().map(|cell| !is_inland(size, cell)).collect();
    let open: Vec<Cell> = size
        .cells()
        .filter(|cell| is_inland(size, *cell) && !dry[size.index(*cell)])
        .collect();
    let inner = Size::new(size.width - 2, size.height - 2).area();
    let mut left = (inner * percent as usize / 100).min(open.len() * 3 / 4);
    while left > 0 {
        let mut shore: Vec<Cell> = open.choose(rng).into_iter().copied().collect();
        let rest = left.saturating_sub(rng.random_range(4..=size.width.min(60) as u32) as usize);
        while left > rest && !shore.is_empty() {
            let cell = shore.swap_remove(rng.random_range(0..shore.len() as u32) as usize);
            if !water[size.index(cell)] && !dry[size.index(cell)] {
                water[size.index(cell)] = true;
                left -= 1;
                shore.extend(cell.neighbours().step_by(2));
            }
        }
    }
    water
}

fn matched_piles(
    territory: &Territory,
    size: Size,
    params: &Params,
    rng: &mut SimRng,
) -> Vec<Piece> {
    let mut piles = Vec::new();
    let mut taken = vec![false; size.area()];
    let largest = params.number(&PILE_SIZE) as u8;
    for set in 0..params.number(&PILES) {
        let amount = rng.random_range(largest.div_ceil(4)..=largest);
        for cell in territory.matched_cells(set % 4 == 3, |cell| !taken[size.index(cell)], rng) {
            taken[size.index(cell)] = true;
            piles.push(Piece {
                amount,
                ..Piece::new(&FOOD, cell)
            });
        }
    }
    piles
}

/// One tile for all. It is turned by lot, so that over many maps no seat has its piles nearer the
/// middle.
fn tile_piles(hills: &[Cell], rng: &mut SimRng) -> Vec<Piece> {
    let tile = TILES[rng.random_range(0..TILES.len() as u32) as usize];
    let turns = rng.random_range(0..4);
    let mut piles = Vec::new();
    for (row, y) in tile.lines().zip(-TILE_RADIUS..) {
        for (digit, x) in row
            .chars()
            .zip(-TILE_RADIUS..)
            .filter_map(|(glyph, x)| Some((glyph.to_digit(10)?, x)))
        {
            let (x, y) = (0..turns).fold((x, y), |(x, y), _| (-y, x));
            piles.extend(hills.iter().map(|hill| Piece {
                amount: 5 * digit as u8,
                ..Piece::new(&FOOD, Cell::new(hill.x + x, hill.y + y))
            }));
        }
    }
    piles
}
