//! Which hill reaches each cell first, and matched sets of piles that keep the map fair.

use super::colonies::Colonies;
use super::map::ColonySet;
use crate::sim::{Cell, Occupancy, SimRng, Size, TerrainStamp};
use bevy::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) struct Territory {
    size: Size,
    hills: Vec<Cell>,
    /// For each cell, the walk from the nearest hill and all hills that are that near; none if it
    /// is out of reach.
    reach: Vec<(u32, ColonySet)>,
    /// For each hill and distance, the cells that it reaches strictly first.
    rings: Vec<Vec<Vec<Cell>>>,
    /// The cells that are equally far from every hill.
    commons: Vec<Cell>,
}

/// The territory of the present terrain. Not part of the state.
#[derive(Resource, Default)]
pub(super) struct TerritoryCache(Option<(TerrainStamp, Arc<Territory>)>);

impl TerritoryCache {
    pub fn get(&mut self, occupancy: &Occupancy, colonies: &Colonies) -> Arc<Territory> {
        let territory = self.known_or_new(occupancy, colonies);
        self.0 = Some((occupancy.stamp(), territory.clone()));
        territory
    }

    fn known_or_new(&self, occupancy: &Occupancy, colonies: &Colonies) -> Arc<Territory> {
        match &self.0 {
            Some((stamp, territory)) if *stamp == occupancy.stamp() => territory.clone(),
            _ => {
                let hills = colonies.all.iter().map(|colony| colony.hill).collect();
                Arc::new(Territory::new(occupancy.size(), hills, |cell| {
                    occupancy.is_walkable(cell)
                }))
            }
        }
    }
}

/// So that neither a tick nor a picture has to.
pub(super) fn survey_territory(
    mut cache: ResMut<TerritoryCache>,
    occupancy: Res<Occupancy>,
    colonies: Res<Colonies>,
) {
    cache.get(&occupancy, &colonies);
}

impl Territory {
    pub(super) fn new(size: Size, hills: Vec<Cell>, is_ground: impl Fn(Cell) -> bool) -> Self {
        let mut reach = vec![(0, 0); size.area()];
        for (tag, hill) in hills.iter().enumerate() {
            reach[size.index(*hill)] = (0, 1 << tag);
        }
        let mut rings = vec![Vec::<Vec<Cell>>::new(); hills.len()];
        let mut commons = Vec::new();
        let mut queue: VecDeque<Cell> = hills.iter().copied().collect();
        while let Some(cell) = queue.pop_front() {
            let (distance, nearest): (u32, ColonySet) = reach[size.index(cell)];
            if nearest.count_ones() == 1 {
                let own = &mut rings[nearest.trailing_zeros() as usize];
                own.resize_with(distance as usize + 1, Vec::new);
                own[distance as usize].push(cell);
            } else if nearest.count_ones() as usize == hills.len() {
                commons.push(cell);
            }
            for next in cell
                .neighbours()
                .filter(|next| size.contains(*next) && is_ground(*next))
            {
                let known = &mut reach[size.index(next)];
                if known.1 == 0 {
                    *known = (distance + 1, nearest);
                    queue.push_back(next);
                } else if known.0 == distance + 1 {
                    known.1 |= nearest;
                }
            }
        }
        Self {
            size,
            hills,
            reach,
            rings,
            commons,
        }
    }

    pub fn of(world: &World) -> Arc<Self> {
        world
            .resource::<TerritoryCache>()
            .known_or_new(world.resource(), world.resource())
    }

    pub(super) fn is_reached(&self, cell: Cell) -> bool {
        self.reach[self.size.index(cell)].1 != 0
    }

    /// The hill that reaches the cell strictly first, and its walk there.
    pub fn owner(&self, cell: Cell) -> Option<(u32, u32)> {
        let (distance, nearest) = self.reach[self.size.index(cell)];
        (nearest.count_ones() == 1).then(|| (nearest.trailing_zeros(), distance))
    }

    pub fn area(&self, colony: u32) -> usize {
        self.rings[colony as usize].iter().map(Vec::len).sum()
    }

    /// The walk to the nearest other hill, which leads through a cell where two territories touch.
    pub fn nearest_rivals(&self) -> Vec<Option<u32>> {
        let mut walks = vec![None::<u32>; self.hills.len()];
        for cell in self.size.cells() {
            let (here, ours) = self.reach[self.size.index(cell)];
            let others = cell.around(1).filter(|next| self.size.contains(*next));
            for (next, (there, theirs)) in
                others.map(|next| (next, self.reach[self.size.index(next)]))
            {
                if theirs == 0 || (theirs == ours && ours.count_ones() == 1) {
                    continue;
                }
                let walk = here + there + u32::from(next != cell);
                for tag in (0..self.hills.len())
                    .filter(|tag| ours >> tag & 1 == 1 && theirs & !(1 << tag) != 0)
                {
                    walks[tag] = Some(walks[tag].map_or(walk, |known| known.min(walk)));
                }
            }
        }
        walks
    }

    /// A free cell for each hill, all equally far from their hill; or one that is equally far from
    /// all.
    ///
    /// A `contested` set lies far out, toward the rivals. Empty if no such set is found.
    pub(super) fn matched_cells(
        &self,
        contested: bool,
        is_free: impl Fn(Cell) -> bool,
        rng: &mut SimRng,
    ) -> Vec<Cell> {
        const TRIES: usize = 24;
        if contested
            && rng.random_ratio(1, 3)
            && let Some(&common) = self.commons.choose(rng).filter(|cell| is_free(**cell))
        {
            return vec![common];
        }
        let furthest = self
            .rings
            .iter()
            .map(|own| own.len() as u32 - 1)
            .min()
            .unwrap_or(0);
        let attempt = |attempt: usize| {
            let (near, far) = if contested {
                (furthest / 2, furthest)
            } else {
                (2, furthest * 2 / 3)
            };
            let range = if attempt < TRIES / 2 && (1..=far).contains(&near) {
                near..=far
            } else {
                1..=furthest
            };
            let distance = (!range.is_empty()).then(|| rng.random_range(range))? as usize;
            let pick = |(own, hill): (&Vec<Vec<Cell>>, &Cell)| {
                let free: Vec<Cell> = own[distance]
                    .iter()
                    .copied()
                    .filter(|cell| is_free(*cell))
                    .collect();
                let to_rivals = |cell: &Cell| {
                    self.hills
                        .iter()
                        .filter(|other| *other != hill)
                        .map(|other| other.distance(*cell))
                        .min()
                };
                let draws = if contested { 4 } else { 1 };
                (0..draws)
                    .filter_map(|_| free.choose(rng).copied())
                    .min_by_key(to_rivals)
            };
            self.rings
                .iter()
                .zip(&self.hills)
                .map(pick)
                .collect::<Option<Vec<_>>>()
        };
        (0..TRIES).find_map(attempt).unwrap_or_default()
    }
}
