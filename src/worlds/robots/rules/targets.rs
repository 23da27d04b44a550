//! Tying each robot to its target, and drawing new targets.

use super::depot::{self, Depot};
use super::fleet::Fleet;
use super::floor::Floor;
use super::floor_cache::FloorCache;
use super::params::{ENDLESS, ROBOTS};
use super::pieces::{Journey, Robot, Target};
use crate::sim::{
    Amount, Cell, Clock, Identity, Layer, Movement, Occupancy, Params, Roster, Seed, SimRng, Stream,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rand::RngExt;
use rand::seq::IteratorRandom;
use std::collections::BTreeMap;

/// Tells each robot where its target entity lies, and the parameter how many robots there are.
pub(super) fn pair_with_targets(
    clock: Res<Clock>,
    mut params: ResMut<Params>,
    targets: Query<(&Identity, &Cell), With<Target>>,
    mut robots: Query<(&Identity, &Cell, &mut Robot, &mut Journey)>,
) {
    let targets: BTreeMap<u32, Cell> = targets
        .iter()
        .map(|(identity, cell)| (identity.tag, *cell))
        .collect();
    for (identity, cell, mut robot, mut journey) in &mut robots {
        robot.target = targets.get(&identity.tag).copied().unwrap_or(*cell);
        journey.obstacle = None;
        journey.origin = journey.origin.filter(|_| clock.tick > 0).or(Some(*cell));
    }
    params.follow(&ROBOTS, targets.len());
}

/// In endless mode nobody is home when a tick begins.
pub(super) fn send_on_those_at_home(mut lottery: TargetLottery) {
    if lottery.params.flag(&ENDLESS) {
        lottery.draw_for(|_, is_home| is_home);
    }
}

#[derive(SystemParam)]
pub(super) struct TargetLottery<'w, 's> {
    pub fleet: ResMut<'w, Fleet>,
    pub params: Res<'w, Params>,
    seed: Res<'w, Seed>,
    clock: Res<'w, Clock>,
    roster: Res<'w, Roster>,
    movement: Res<'w, Movement>,
    occupancy: ResMut<'w, Occupancy>,
    floor: ResMut<'w, FloorCache>,
    robots: Query<
        'w,
        's,
        (
            &'static Identity,
            &'static Cell,
            &'static mut Robot,
            &'static mut Journey,
            &'static mut Amount,
        ),
    >,
    targets: Query<'w, 's, &'static mut Cell, (With<Target>, Without<Robot>)>,
}

impl TargetLottery<'_, '_> {
    /// Gives a new random target to each robot that is `chosen`, by who it is and whether it is
    /// home.
    pub fn draw_for(&mut self, chosen: impl Fn(&Identity, bool) -> bool) {
        let bays = depot::has_parcels(&self.params).then(|| depot::bays(&self.occupancy));
        let floor = self.floor.get(&self.occupancy, &self.movement);
        self.fleet.draws += 1;
        let mut rng = self.seed.rng(Stream::Edit, self.fleet.draws);
        let mut robots = self.robots.iter_many_mut(self.roster.entities());
        while let Some((identity, &cell, mut robot, mut journey, mut load)) = robots.fetch_next() {
            let is_home = cell == robot.target;
            if bays.is_some() && is_home {
                if load.0 > 0 && depot::is_bay(&self.occupancy, cell) {
                    load.0 = 0;
                    self.fleet.deliveries += 1;
                } else if depot::is_at_shelf(&self.occupancy, cell) {
                    load.0 = 1;
                }
            }
            let next_stop = |bays: &Vec<Cell>, rng: &mut SimRng| {
                let depot = Depot {
                    occupancy: &self.occupancy,
                    floor: &floor,
                    bays,
                };
                depot.next_stop(cell, load.0 > 0, rng)
            };
            if chosen(identity, is_home)
                && let Some(target) = self.occupancy.at(Layer::Ground, robot.target)
                && let Ok(mut target_cell) = self.targets.get_mut(target.entity)
                && let Some(spot) = bays
                    .as_ref()
                    .and_then(|bays| next_stop(bays, &mut rng))
                    .or_else(|| free_spot(&self.occupancy, &floor, cell, &mut rng))
            {
                self.occupancy
                    .relocate(target.entity, &mut target_cell, spot);
                robot.target = spot;
                journey.sent_at = self.clock.tick;
                journey.headway = default();
            }
        }
    }
}

/// A random cell without a target that the robot on `from` can reach; a bare one if such is soon
/// found.
pub(super) fn free_spot(
    occupancy: &Occupancy,
    floor: &Floor,
    from: Cell,
    rng: &mut SimRng,
) -> Option<Cell> {
    let size = occupancy.size();
    let fits = |cell: &Cell| {
        *cell != from
            && floor.connects(floor.node(from), floor.node(*cell))
            && !occupancy.has(Layer::Ground, *cell)
    };
    let mut draws = (0..64).map(|_| {
        Cell::new(
            rng.random_range(0..size.width),
            rng.random_range(0..size.height),
        )
    });
    draws
        .find(|cell| fits(cell) && occupancy.is_free(*cell))
        .or_else(|| size.cells().filter(fits).choose(rng))
}
