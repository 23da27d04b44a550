//! Spreads hills evenly round a square ring.
//!
//! Equal steps along the ring are not equal walks, because ants cut its corners. So this searches
//! for one lap in which every walk to the next hill is D or D + 1 long.

use super::bots::ColonyMaps;
use super::colonies::{Colonies, Colony};
use super::pieces::Hill;
use crate::sim::Cell;
use crate::sim::Identity;
use bevy::prelude::*;
use std::collections::BTreeSet;

/// The cells of a square's outline, clockwise from its top left corner.
pub(super) fn ring(corner: i32, span: i32) -> Vec<Cell> {
    let near = corner;
    let far = corner + span;
    let edges: [fn(i32, i32, i32) -> Cell; 4] = [
        |near, _, along| Cell::new(near + along, near),
        |near, far, along| Cell::new(far, near + along),
        |_, far, along| Cell::new(far - along, far),
        |near, far, along| Cell::new(near, far - along),
    ];
    edges
        .iter()
        .flat_map(|edge| (0..span.max(1)).map(move |along| edge(near, far, along)))
        .collect()
}

/// The distance from each hill to the next, round the lap.
pub(super) fn gaps(hills: &[Cell]) -> impl Iterator<Item = i32> {
    hills
        .iter()
        .zip(hills.iter().cycle().skip(1))
        .map(|(hill, next)| hill.distance(*next))
}

fn is_even(hills: &[Cell]) -> bool {
    let (Some(shortest), Some(longest)) = (gaps(hills).min(), gaps(hills).max()) else {
        return false;
    };
    let apart = |(index, hill): (usize, &Cell)| {
        hills[..index]
            .iter()
            .all(|other| hill.distance(*other) >= shortest)
    };
    longest - shortest <= 1 && hills.iter().enumerate().all(apart)
}

/// `count` hills, clockwise from `ring[start]`.
pub(super) fn spread(ring: &[Cell], start: usize, count: usize) -> Option<Vec<Cell>> {
    let lap: Vec<Cell> = ring
        .iter()
        .cycle()
        .skip(start)
        .take(ring.len() + 1)
        .copied()
        .collect();
    let equal_steps: Vec<Cell> = (0..count)
        .map(|hill| lap[hill * ring.len() / count])
        .collect();
    if is_even(&equal_steps) {
        return Some(equal_steps);
    }
    let longest = (ring.len() / count.max(4)) as i32;
    (longest / 2..=longest).rev().find_map(|gap| {
        let mut search = Search {
            lap: &lap,
            count,
            gap,
            hills: vec![lap[0]],
            dead_ends: BTreeSet::new(),
        };
        search.go_on_from(0).then_some(search.hills)
    })
}

struct Search<'a> {
    lap: &'a [Cell],
    count: usize,
    gap: i32,
    hills: Vec<Cell>,
    dead_ends: BTreeSet<(usize, usize)>,
}

impl Search<'_> {
    fn go_on_from(&mut self, at: usize) -> bool {
        let lap = self.lap;
        let gap = self.gap;
        let fits = move |next: &usize| (gap..=gap + 1).contains(&lap[at].distance(lap[*next]));
        let end = lap.len() - 1;
        let even_step = lap.len() / self.count;
        let furthest = at + 2 * even_step;
        if self.hills.len() == self.count {
            return end <= furthest && fits(&end) && is_even(&self.hills);
        }
        if !self.dead_ends.insert((self.hills.len(), at)) {
            return false;
        }
        let mut candidates: Vec<usize> = (at + 1..end.min(furthest + 1)).filter(fits).collect();
        candidates.sort_by_key(|next| next.abs_diff(self.hills.len() * end / self.count));
        candidates.into_iter().any(|next| {
            self.hills.push(lap[next]);
            self.go_on_from(next) || self.hills.pop().is_none()
        })
    }
}

pub(super) fn found_colonies(
    hills: Query<(&Identity, &Cell), With<Hill>>,
    mut colonies: ResMut<Colonies>,
    mut maps: ResMut<ColonyMaps>,
) {
    let hills = hills.iter().sort_by_key::<&Identity, _>(|hill| hill.tag);
    let all: Vec<_> = hills
        .map(|(_, cell)| Colony {
            hill: *cell,
            ..default()
        })
        .collect();
    maps.0 = vec![default(); all.len()];
    *colonies = Colonies { all, ..default() };
}
