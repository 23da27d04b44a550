//! The strategy `shortest`: each robot follows a shortest path, and plans anew around robots in its
//! way.

use super::floor::{Floor, Node, Obstacle};
use super::floor_cache::PresentFloor;
use super::params::{Strategy, strategy};
use super::pieces::{Journey, Robot};
use super::robot_memory::Route;
use super::search::Pathfinder;
use crate::jobs::JobControl;
use crate::sim::{Cell, Intent, Params, PlanTask, Roster, Step, TickGate, Workload};
use bevy::prelude::*;
use std::sync::Arc;

/// A detour up to this many steps longer is taken rather than waiting for a robot that is about to
/// move on.
const CHEAP_DETOUR: usize = 2;
/// Robots further away than this will have moved by the time one gets there.
const SIGHT: i32 = 2;

struct Walker {
    at: Node,
    target: Node,
    route: Route,
    step: Step,
}

impl Walker {
    fn stays_for_good(&self) -> bool {
        self.at == self.target || self.route.cut_off
    }
}

/// Each robot's step and route for the coming tick, in the roster's order.
pub(super) struct PlannedSteps(Vec<Walker>, Arc<Floor>);

/// Plays the tick through on flat arrays, since each robot has to see the moves before its own.
struct TickPreview<'a> {
    floor: &'a Floor,
    walkers: Vec<Walker>,
    /// For each node, the walker on it plus one.
    standing: Vec<u32>,
    pathfinder: Pathfinder,
}

impl TickPreview<'_> {
    /// A route around the robots that stay for good, and around all within `sight`.
    fn plan(&mut self, index: usize, sight: i32) -> Option<Route> {
        let Self {
            floor,
            walkers,
            standing,
            pathfinder,
        } = self;
        let Walker { at, target, .. } = walkers[index];
        let here = floor.cell(at);
        let blocked = |node: Node| match standing[node as usize] {
            0 => false,
            other => {
                walkers[other as usize - 1].stays_for_good()
                    || floor.cell(node).distance(here) <= sight
            }
        };
        // Searching the whole field for a target that is visibly taken would be wasted.
        if blocked(target) {
            return None;
        }
        pathfinder
            .path(floor, at, target, blocked)
            .map(Route::along)
    }

    fn blocker(&self, index: usize) -> Option<&Walker> {
        let next = self.walkers[index].route.next()?;
        self.walkers
            .get((self.standing[next as usize] as usize).checked_sub(1)?)
    }

    fn take_turn(&mut self, index: usize, last_resort: bool) {
        let at = self.walkers[index].at;
        if self.walkers[index].stays_for_good() {
            return;
        }
        let on_course = self.walkers[index]
            .route
            .next()
            .is_some_and(|next| self.floor.neighbours(at).any(|node| node == next));
        if !on_course || self.blocker(index).is_some_and(Walker::stays_for_good) {
            self.walkers[index].route = self.plan(index, 0).unwrap_or(Route {
                cut_off: true,
                ..default()
            });
        }
        if let Some(blocker) = self.blocker(index) {
            let will_not_clear =
                last_resort || blocker.route.waiting || blocker.route.next() == Some(at);
            let limit = self.walkers[index].route.left + CHEAP_DETOUR;
            if let Some(detour) = self
                .plan(index, SIGHT)
                .filter(|detour| will_not_clear || detour.left <= limit)
            {
                self.walkers[index].route = detour;
            }
        }
        let walker = &mut self.walkers[index];
        // A blocked robot still asks for its step, so that the refusal shows in the heat map.
        walker.step = walker
            .route
            .next()
            .map_or(Step::STAY, |next| self.floor.step(at, next));
        let next = walker
            .route
            .next()
            .filter(|next| self.standing[*next as usize] == 0);
        walker.route.waiting = next.is_none();
        if let Some(next) = next {
            self.standing.swap(at as usize, next as usize);
            walker.at = next;
            walker.route.left -= 1;
        }
    }
}

fn plan_steps(floor: &Arc<Floor>, walkers: Vec<Walker>, control: &JobControl) -> PlannedSteps {
    let mut standing = vec![0; floor.nodes()];
    for (walker, number) in walkers.iter().zip(1..) {
        standing[walker.at as usize] = number;
    }
    let mut preview = TickPreview {
        floor,
        walkers,
        standing,
        pathfinder: default(),
    };
    for last_resort in [false, true] {
        for index in (0..preview.walkers.len()).take_while(|_| !control.is_cancelled()) {
            control.report(index as u64, preview.walkers.len() as u64);
            preview.take_turn(index, last_resort);
        }
        if preview
            .walkers
            .iter()
            .any(|walker| walker.step != Step::STAY && !walker.route.waiting)
        {
            break;
        }
    }
    PlannedSteps(preview.walkers, floor.clone())
}

pub(super) fn think(
    params: Res<Params>,
    roster: Res<Roster>,
    mut floor: PresentFloor,
    robots: Query<(&Cell, &Robot, &Route)>,
    mut task: ResMut<PlanTask<PlannedSteps>>,
    mut gate: ResMut<TickGate>,
) {
    if strategy(&params) != Strategy::Shortest {
        return;
    }
    task.pursue(&mut gate, || {
        let floor = floor.get();
        let walker = |(cell, robot, route): (&Cell, &Robot, &Route)| Walker {
            at: floor.node(*cell),
            target: floor.node(robot.target),
            route: route.clone(),
            step: Step::STAY,
        };
        let walkers: Vec<_> = robots.iter_many(roster.entities()).map(walker).collect();
        let workload = if walkers.len() * floor.nodes() < 200_000 {
            Workload::Light
        } else {
            Workload::Heavy
        };
        (workload, move |control: &JobControl| {
            plan_steps(&floor, walkers, control)
        })
    });
}

pub(super) fn decide(
    mut task: ResMut<PlanTask<PlannedSteps>>,
    roster: Res<Roster>,
    mut robots: Query<(&mut Journey, &mut Route, &mut Intent)>,
) {
    let Some(PlannedSteps(walkers, floor)) = task.take() else {
        return;
    };
    for (robot, walker) in roster.entities().zip(walkers) {
        if let Ok((mut journey, mut route, mut intent)) = robots.get_mut(robot) {
            let obstacle = || {
                if floor.connects(walker.at, walker.target) {
                    Obstacle::ParkedRobots
                } else {
                    Obstacle::Barriers
                }
            };
            journey.obstacle = walker.route.cut_off.then(obstacle);
            *intent = Intent::step(walker.step);
            *route = walker.route;
        }
    }
}

pub(super) fn forget_routes(mut routes: Query<&mut Route>) {
    for mut route in &mut routes {
        *route = Route::default();
    }
}
