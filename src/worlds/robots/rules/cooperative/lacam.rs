//! Lazy constraints addition search (LaCAM; Okumura 2023): a depth-first search over the places of
//! all robots.
//!
//! PIBT proposes each successor. When the search comes back to a state, it fixes the moves of ever
//! more robots beforehand, so that in the end it tries every successor.

use super::guidance::Guidance;
use super::pibt::Pibt;
use super::solver::Path;
use crate::digest::Digest;
use crate::jobs::JobControl;
use crate::worlds::robots::rules::floor::Node;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::collections::{HashMap, VecDeque};

/// What a state costs beside its robots, in robot-steps.
const STATE_OVERHEAD: u64 = 60;
/// Each takes eight bytes.
const MAX_STORED_PLACES: usize = 150_000_000;
/// One return to a known state in this many starts from the beginning instead, which gets out of a
/// hopeless corner.
const RESTART_ODDS: u32 = 1000;

struct State {
    places: Vec<Node>,
    /// Longest away from home first.
    order: Vec<u32>,
    parent: Option<usize>,
    /// Sets of fixed moves still to try.
    constraints: VecDeque<Vec<(u32, Node)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finding {
    Solved,
    /// Every state has been tried.
    Impossible,
    GaveUp,
}

/// The paths to the state with the most robots home. Only those `bound` for a target count.
///
/// It gives up after `deadline` robot-steps without one more robot at home.
pub fn search(
    pibt: &mut Pibt,
    starts: &[Node],
    bound: &[bool],
    mut guidance: Option<&mut Guidance>,
    deadline: u64,
    control: &JobControl,
) -> (Vec<Path>, Finding) {
    let robots = starts.len();
    let targets = pibt.targets.clone();
    let away = |places: &[Node]| {
        (0..robots)
            .filter(|robot| (places[*robot] != targets[*robot]) & bound[*robot])
            .count()
    };
    let state = |places, order, parent| State {
        places,
        order,
        parent,
        constraints: [Vec::new()].into(),
    };
    let digest = |places: &[Node]| {
        places.iter().zip(0u64..).fold(0u64, |sum, (node, robot)| {
            sum.wrapping_add(Digest::of(&(robot << 32 | u64::from(*node), 0u64)))
        })
    };
    let mut states = vec![state(starts.to_vec(), (0..robots as u32).collect(), None)];
    let mut known = HashMap::from([(digest(starts), 0)]);
    let mut open = vec![0];
    let mut best = 0;
    let mut fewest_away = away(starts);
    let mut steps = 0;
    let mut work_at_best = 0;
    let finding = loop {
        let work = steps
            + pibt.distances.work / 8
            + pibt.parking.as_ref().map_or(0, |parking| parking.work / 4);
        if states.len() == best + 1 {
            work_at_best = work;
        }
        let Some(&current) = open.last() else {
            break if fewest_away == 0 {
                Finding::Solved
            } else {
                Finding::Impossible
            };
        };
        let has_passed = work - work_at_best > deadline
            || states.len() * robots > MAX_STORED_PLACES
            || guidance
                .as_ref()
                .is_some_and(|guidance| guidance.has_passed());
        if fewest_away == 0 || has_passed || control.is_cancelled() {
            break if fewest_away == 0 {
                Finding::Solved
            } else {
                Finding::GaveUp
            };
        }
        let Some(fixed) = next_constraint(&mut states[current], pibt) else {
            open.pop();
            continue;
        };
        steps += robots as u64 + STATE_OVERHEAD;
        let State { places, order, .. } = &states[current];
        if let Some(guidance) = &mut guidance {
            guidance.plan_steps(pibt, places, order);
        }
        let Some(places) = pibt.step(places, order, &fixed) else {
            continue;
        };
        let index = *known.entry(digest(&places)).or_insert(states.len());
        if index < states.len() {
            let restarts = pibt.parking.is_none() && pibt.rng.random_ratio(1, RESTART_ODDS);
            open.push(if restarts { 0 } else { index });
            continue;
        }
        if away(&places) < fewest_away {
            best = index;
            fewest_away = away(&places);
            control.report((robots - fewest_away) as u64, robots as u64);
        }
        let is_home = |robot: &u32| {
            places[*robot as usize] == targets[*robot as usize] || !bound[*robot as usize]
        };
        let mut next_order = Vec::with_capacity(robots);
        next_order.extend(order.iter().copied().filter(|robot| !is_home(robot)));
        next_order.extend((0..robots as u32).filter(is_home));
        states.push(state(places, next_order, Some(current)));
        open.push(index);
    };
    (paths_to(&states, best), finding)
}

/// Takes the next set of fixed moves, and queues those that fix one robot more.
fn next_constraint(state: &mut State, pibt: &mut Pibt) -> Option<Vec<(u32, Node)>> {
    let fixed = state.constraints.pop_front()?;
    let is_parked = |robot: u32| {
        pibt.parking
            .as_ref()
            .is_some_and(|parking| parking.would_stay(robot as usize))
            && state.places[robot as usize] == pibt.targets[robot as usize]
    };
    if let Some(robot) = state
        .order
        .iter()
        .copied()
        .filter(|robot| !is_parked(*robot))
        .nth(fixed.len())
    {
        let here = state.places[robot as usize];
        let mut moves: Vec<Node> = pibt.floor.neighbours(here).chain([here]).collect();
        moves.shuffle(&mut pibt.rng);
        state.constraints.extend(
            moves
                .into_iter()
                .map(|node| [&fixed[..], &[(robot, node)]].concat()),
        );
    }
    Some(fixed)
}

fn paths_to(states: &[State], last: usize) -> Vec<Path> {
    let mut line: Vec<&[Node]> = std::iter::successors(Some(last), |index| states[*index].parent)
        .map(|index| &states[index].places[..])
        .collect();
    line.reverse();
    let path = |(robot, end): (usize, &Node)| {
        let length = line
            .iter()
            .rposition(|places| places[robot] != *end)
            .map_or(1, |last_away| last_away + 2);
        line[..length].iter().map(|places| places[robot]).collect()
    };
    states[last].places.iter().enumerate().map(path).collect()
}
