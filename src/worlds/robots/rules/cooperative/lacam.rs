//! Lazy constraints addition search (LaCAM; Okumura 2023): a depth-first search over the places of
//! all robots.
//!
//! PIBT proposes each successor. When the search comes back to a state, it fixes the moves of ever
//! more robots beforehand, so that in the end it tries every successor.

use super::guidance::Guidance;
use super::pibt::{NO_HINT, Pibt};
use super::problem::{Instance, Path};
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
/// The last robots get the guidance's work for this many, as they have to push others aside.
const MIN_GUIDED: usize = 20;
/// Sketches can put off a push for ever. So for every so many steps without an arrival, one more
/// robot does without its hint.
const STEPS_A_DROPPED_HINT: usize = 10;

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

/// Local guidance, and the nodes that it may expand: in all, and for a robot's step.
pub struct Guide<'a> {
    pub guidance: &'a mut Guidance,
    pub allowance: u64,
    pub work_a_step: u64,
}

/// In robot-steps.
#[derive(Clone, Copy)]
pub struct Limits {
    /// How long the search may go without one more robot at home.
    pub patience: u64,
    pub allowance: u64,
}

/// The paths to the state with the most robots home.
pub fn search(
    instance: &Instance,
    pibt: &mut Pibt,
    mut guide: Option<Guide>,
    limits: Limits,
    control: &JobControl,
) -> (Vec<Path>, Finding) {
    let Instance {
        starts,
        targets,
        is_bound: bound,
        ..
    } = instance;
    let robots = starts.len();
    let away = |places: &[Node]| instance.away(places);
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
            + pibt.work / 4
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
        let has_passed = work - work_at_best > limits.patience
            || work > limits.allowance
            || states.len() * robots > MAX_STORED_PLACES
            || guide
                .as_ref()
                .is_some_and(|guide| guide.guidance.work() > guide.allowance);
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
        if let Some(Guide {
            guidance,
            work_a_step,
            ..
        }) = &mut guide
        {
            let allowance = *work_a_step * away(places).max(MIN_GUIDED) as u64;
            pibt.hints = guidance.hints(
                &pibt.floor,
                &pibt.distances,
                (places, targets),
                allowance,
                &mut pibt.rng,
            );
            let impatient = ((states.len() - best) / STEPS_A_DROPPED_HINT).min(away(places));
            for robot in &order[..impatient] {
                pibt.hints[*robot as usize] = NO_HINT;
            }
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
    // Tick by tick, since that is how they lie in memory.
    let mut lengths = vec![1; states[last].places.len()];
    for (ends, length) in line.windows(2).zip(2..) {
        for ((from, to), known) in ends[0].iter().zip(ends[1]).zip(&mut lengths) {
            *known = if from == to { *known } else { length };
        }
    }
    let path = |(robot, length): (usize, u32)| {
        line[..length as usize]
            .iter()
            .map(|places| places[robot])
            .collect()
    };
    lengths.into_iter().enumerate().map(path).collect()
}
