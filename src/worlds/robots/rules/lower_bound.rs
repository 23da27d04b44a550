//! The sum of the robots' shortest paths.
//!
//! A search for each of a million robots would take an hour. But a shortest path either can be the
//! direct one, or can be pulled tight until it passes a barrier's corner. Where corners are few,
//! one search from each serves all robots.

use super::floor::{Floor, Node};
use super::search::Pathfinder;
use crate::jobs::{all_cores, in_parallel};
use crate::sim::{Direction, Step};

/// Roughly how many single trips are searched in the time that one whole field takes.
const TRIPS_A_FIELD: usize = 40;

type Trip = (Node, Node);

/// A target that cannot be reached adds nothing.
pub(super) fn of(floor: &Floor, trips: impl Iterator<Item = Trip>) -> u64 {
    let trips: Vec<Trip> = trips
        .filter(|(from, to)| floor.connects(*from, *to))
        .collect();
    let shares = shared_out(&trips, 1000, |trips| {
        let direct = |trip: &&Trip| is_direct(floor, **trip);
        let (direct, others): (Vec<Trip>, Vec<Trip>) = trips.iter().partition(direct);
        (
            direct
                .iter()
                .map(|&(from, to)| u64::from(floor.beeline(floor.cell(from), floor.cell(to))))
                .sum::<u64>(),
            others,
        )
    });
    let (direct, detours): (Vec<u64>, Vec<Vec<Trip>>) = shares.into_iter().unzip();
    let detours = detours.concat();
    let corners = corners(floor);
    let are_few = corners.len() * TRIPS_A_FIELD < detours.len();
    direct.iter().sum::<u64>()
        + if are_few {
            by_corners(floor, &corners, &detours)
        } else {
            one_by_one(floor, &detours)
        }
}

/// Gives each core a share of at least `least` items.
fn shared_out<T: Sync, R: Send + 'static>(
    items: &[T],
    least: usize,
    work: impl Fn(&[T]) -> R + Sync,
) -> Vec<R> {
    in_parallel(
        items.chunks(items.len().div_ceil(all_cores()).max(least)),
        work,
    )
}

/// Whether the way is free that goes diagonally first, or without diagonals sideways first.
fn is_direct(floor: &Floor, (from, to): Trip) -> bool {
    let mut cell = floor.cell(from);
    let goal = floor.cell(to);
    while cell != goal && floor.is_open(floor.node(cell)) {
        let step = cell.step_toward(goal);
        cell = cell
            + if floor.diagonal || step.x == 0 {
                step
            } else {
                Step::new(step.x, 0)
            };
    }
    cell == goal
}

/// The cells on which a taut path turns round a barrier.
fn corners(floor: &Floor) -> Vec<Node> {
    let is_corner = |node: &Node| {
        let is_open = |way: Direction| floor.is_open(floor.beside(*node, way as usize));
        // The barrier lies straight ahead of a diagonal walker, and else diagonally.
        let mut barriers = Direction::ALL
            .into_iter()
            .skip(usize::from(!floor.diagonal))
            .step_by(2)
            .filter(|way| !is_open(*way));
        barriers.any(
            |way| match [-1, 1].map(|eighths| is_open(way.turned(eighths))) {
                [left, right] if floor.diagonal => left || right,
                [left, right] => left && right,
            },
        )
    };
    (0..floor.nodes() as Node)
        .filter(|node| floor.is_open(*node))
        .filter(is_corner)
        .collect()
}

fn by_corners(floor: &Floor, corners: &[Node], trips: &[Trip]) -> u64 {
    /// Two of these still add up.
    const UNREACHED: u32 = u32::MAX / 2;
    let shares = shared_out(corners, 1, |corners| {
        let mut best = vec![u32::MAX; trips.len()];
        let mut walks = vec![0; floor.nodes()];
        let mut queue = Vec::new();
        for &corner in corners {
            walks.fill(UNREACHED);
            walks[corner as usize] = 0;
            queue.splice(.., [corner]);
            let mut next = 0;
            while let Some(&node) = queue.get(next) {
                next += 1;
                for neighbour in floor.neighbours(node) {
                    if walks[neighbour as usize] == UNREACHED {
                        walks[neighbour as usize] = walks[node as usize] + 1;
                        queue.push(neighbour);
                    }
                }
            }
            for (best, (from, to)) in best.iter_mut().zip(trips) {
                *best = (*best).min(walks[*from as usize] + walks[*to as usize]);
            }
        }
        best
    });
    (0..trips.len())
        .filter_map(|trip| shares.iter().map(|best| u64::from(best[trip])).min())
        .sum()
}

fn one_by_one(floor: &Floor, trips: &[Trip]) -> u64 {
    let sum = |trips: &[Trip]| {
        let mut pathfinder = Pathfinder::default();
        trips
            .iter()
            .filter_map(|&(from, to)| pathfinder.distance(floor, from, to, |_| false))
            .map(u64::from)
            .sum::<u64>()
    };
    shared_out(trips, 500, sum).into_iter().sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::testing::{seeded, walks};
    use crate::sim::{Cell, Size};
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn every_method_agrees_with_a_plain_search(
            diagonal: bool, density in 0..45u8, lots in prop::collection::vec(0..100u8, 11 * 9), x in 0..11, y in 0..9,
        ) {
            let size = Size::new(11, 9);
            let start = Cell::new(x, y);
            let is_open = |cell| cell == start || lots[size.index(cell)] >= density;
            let floor = Floor::new(size, is_open, diagonal);
            let walks = walks(size, start, diagonal, is_open);
            let trips: Vec<Trip> = size
                .cells()
                .filter(|cell| is_open(*cell))
                .map(|cell| (floor.node(start), floor.node(cell)))
                .collect();
            prop_assert_eq!(
                of(&floor, trips.iter().copied()),
                walks.values().copied().map(u64::from).sum::<u64>()
            );

            let walk = |trip: &Trip| walks.get(&floor.cell(trip.1)).copied().map(u64::from);
            let detours: Vec<Trip> = trips
                .into_iter()
                .filter(|trip| walk(trip).is_some() && !is_direct(&floor, *trip))
                .collect();
            prop_assert_eq!(
                by_corners(&floor, &corners(&floor), &detours),
                detours.iter().filter_map(walk).sum::<u64>()
            );
        }
    }
}
