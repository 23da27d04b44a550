//! The plan of last resort: robots go home one at a time, those with the remotest targets first.
//!
//! A search that lets robots park as soon as they can turns rooms into mazes, in which the last
//! ones cannot pass each other. Here the open floor shrinks towards a hub, and stays as it was
//! there. A robot that cannot be brought home is left out, and the others go on.

use super::hub;
use super::parking::NOBODY;
use super::problem::Instance;
use super::shunting::{Move, Yard};
use crate::jobs::JobControl;
use crate::sim::SimRng;
use crate::worlds::robots::rules::floor::Node;
use rand::SeedableRng;
use std::cmp::Reverse;
use std::collections::HashSet;

const MAX_HUBS: usize = 200;
/// How many steps further towards the hub those go who leave a pocket, try after try.
const CLEARANCES: [u32; 5] = [0, 0, 3, 12, 50];

/// The moves that bring most robots home, of several hubs. It searches about `allowance` nodes.
pub fn plan(instance: &Instance, allowance: u64, control: &JobControl) -> Vec<Move> {
    let mut rng = SimRng::seed_from_u64(0);
    let floor = instance.floor.without(instance.parked_from_the_start());
    let mut best = Vec::new();
    let mut fewest_left_out = usize::MAX;
    let mut work = 0;
    for attempt in 0..MAX_HUBS {
        let depths = hub::depths(&floor, &instance.targets, (attempt > 0).then_some(&mut rng));
        let mut yard = Yard::new(&floor, &instance.starts, !instance.parks);
        yard.work = work + 5 * floor.nodes() as u64;
        let mut closer = Closer {
            instance,
            yard,
            depths,
        };
        closer.bring_all_home(allowance, control);
        let Yard { moves, places, .. } = &mut closer.yard;
        let left_out = instance.away(places);

        if left_out < fewest_left_out {
            best = std::mem::take(moves);
            fewest_left_out = left_out;
        }
        work = closer.yard.work;
        if left_out == 0 || work >= allowance || control.is_cancelled() {
            break;
        }
    }
    best
}

struct Closer<'a> {
    instance: &'a Instance,
    yard: Yard<'a>,
    depths: Vec<u32>,
}

impl Closer<'_> {
    fn bring_all_home(&mut self, allowance: u64, control: &JobControl) {
        let instance = self.instance;
        let mut order: Vec<usize> = (0..instance.starts.len())
            .filter(|robot| instance.is_movable(*robot))
            .collect();
        order.sort_by_key(|robot| Reverse(self.depths[instance.targets[*robot] as usize]));
        self.yard.is_idle.fill(true);
        for &robot in &order {
            self.yard.is_idle[robot] = false;
            self.yard.barred[robot] = instance.parks.then_some(instance.targets[robot]);
        }
        for &robot in &order {
            if self.yard.work >= allowance || control.is_cancelled() {
                return;
            }
            let before = self.yard.moves.len();
            if !self.bring_home(robot) {
                self.yard.undo(before);
            }
            self.yard.is_idle[robot] = true;
        }
    }

    fn bring_home(&mut self, robot: usize) -> bool {
        let target = self.instance.targets[robot];
        let pocket = self.pocket_behind(target);
        for node in &pocket {
            self.yard.is_closing[*node as usize] = true;
        }
        self.evacuate(&pocket, robot);
        let is_home = self.yard.walk(robot as u32, |node| node == target);
        for node in &pocket {
            self.yard.is_closing[*node as usize] = false;
        }
        self.yard.is_settled[target as usize] = is_home;
        is_home
    }

    /// The target, and the nodes that a robot on it cuts off from the hub.
    fn pocket_behind(&mut self, target: Node) -> Vec<Node> {
        let floor = &self.instance.floor;
        let is_open = |node: &Node| {
            *node != target
                && self.depths[*node as usize] != hub::UNREACHED
                && !self.yard.is_settled[*node as usize]
        };
        // Nobody has settled nearer to the hub yet, so the way there is open.
        let leads_out = |node: &Node| self.depths[*node as usize] <= self.depths[target as usize];
        let mut pocket = vec![target];
        let mut work = 0;
        for side in floor.neighbours(target).filter(is_open) {
            if pocket.contains(&side) {
                continue;
            }
            let mut part = vec![side];
            let mut known = HashSet::from([side]);
            let mut done = 0;
            while let Some(&node) = part.get(done).filter(|node| !leads_out(node)) {
                done += 1;
                part.extend(
                    floor
                        .neighbours(node)
                        .filter(is_open)
                        .filter(|next| known.insert(*next)),
                );
            }
            work += 4 * done as u64;
            if done == part.len() {
                pocket.extend(part);
            }
        }
        self.yard.work += work;
        pocket
    }

    /// Leads all out of the pocket who still have to go home, as far as that can be done.
    fn evacuate(&mut self, pocket: &[Node], owner: usize) {
        let inside: HashSet<Node> = pocket.iter().copied().collect();
        let depth = self.depths[pocket[0] as usize];
        for clearance in CLEARANCES {
            let standing = pocket.iter().map(|node| self.yard.standing[*node as usize]);
            let must_leave = |robot: &u32| {
                *robot != NOBODY && *robot != owner as u32 && !self.yard.is_idle[*robot as usize]
            };
            for robot in standing.filter(must_leave).collect::<Vec<_>>() {
                let barred = self.yard.barred[robot as usize];
                let is_out = |node: Node| {
                    let is_far_enough = clearance == 0
                        || self.depths[node as usize] <= depth.saturating_sub(clearance).max(1);
                    !inside.contains(&node) && Some(node) != barred && is_far_enough
                };
                self.yard.walk(robot, is_out);
            }
        }
    }
}
