//! Local guidance: before each step every robot sketches its next moves round the sketches of the
//! others, and PIBT prefers the first of them (after Arita and Okumura 2025). Robots then wait or
//! turn off before a jam instead of pushing into it.

use super::pibt::Pibt;
use crate::sim::Direction;
use crate::worlds::robots::rules::floor::{Node, STAY, ways};
use rand::Rng;

/// The steps of a sketch. Longer ones give better plans and cost more.
const LENGTH: usize = 20;
/// A sketch that is still being followed is drawn anew after this many steps.
const LIFETIME: usize = 4;
/// Steps of detour that are worth avoiding one meeting. With more than 3, robots put off getting
/// past each other.
const PENALTY: u32 = 2;
/// Times that the traffic is kept for; more than `LENGTH + LIFETIME`.
const RING: usize = 32;

/// The sketches that are on a node at one time.
#[derive(Clone, Copy, Default)]
struct Traffic {
    count: u8,
    /// A bit for each direction of arrival, flipped by each sketch.
    arrivals: u8,
}

#[derive(Clone, Copy)]
struct Lead {
    node: Node,
    /// Its place in the box of all cells and times that a sketch can reach.
    local: u32,
    parent: u32,
    time: u8,
    way: u8,
}

#[derive(Default)]
struct Sketch {
    /// The node at each time from `begins` on, and the direction that leads there.
    moves: Vec<(Node, u8)>,
    begins: usize,
}

pub struct Guidance {
    traffic: Vec<[Traffic; RING]>,
    sketches: Vec<Sketch>,
    clock: usize,
    leads: Vec<Lead>,
    /// By cost.
    queue: Vec<Vec<u32>>,
    /// For each place in the box, the search that has been there and at what cost.
    visits: Vec<(u32, u32)>,
    searches: u32,
    pub work: u64,
    allowance: u64,
}

impl Guidance {
    pub fn new(pibt: &Pibt, allowance: u64) -> Self {
        Self {
            traffic: vec![Default::default(); pibt.floor.nodes()],
            sketches: pibt.targets.iter().map(|_| Sketch::default()).collect(),
            clock: 0,
            leads: Vec::new(),
            queue: vec![Vec::new(); LENGTH * (2 + PENALTY as usize) + 1],
            visits: vec![(0, 0); (2 * LENGTH + 1).pow(2) * (LENGTH + 1)],
            searches: 0,
            work: 0,
            allowance,
        }
    }

    pub fn has_passed(&self) -> bool {
        self.work > self.allowance
    }

    /// Adds a robot's sketch to the traffic, or takes it out.
    fn enter(&mut self, robot: usize, change: i8) {
        let sketch = &self.sketches[robot];
        for (&(node, way), time) in sketch.moves.iter().zip(sketch.begins..) {
            let traffic = &mut self.traffic[node as usize][time % RING];
            traffic.count = traffic.count.wrapping_add_signed(change);
            traffic.arrivals ^= (1u16 << way) as u8;
        }
    }

    pub fn plan_steps(&mut self, pibt: &mut Pibt, places: &[Node], order: &[u32]) {
        pibt.hints.resize(places.len(), STAY as u8);
        for robot in order.iter().map(|robot| *robot as usize) {
            let sketch = &self.sketches[robot];
            let age = self.clock + 1 - sketch.begins;
            let is_followed =
                age > 0 && age < sketch.moves.len() && sketch.moves[age - 1].0 == places[robot];
            if !is_followed || (self.clock + robot).is_multiple_of(LIFETIME) {
                self.enter(robot, -1);
                self.sketch(pibt, robot, places[robot]);
                self.enter(robot, 1);
            }
            let sketch = &self.sketches[robot];
            pibt.hints[robot] = sketch.moves[self.clock + 1 - sketch.begins].1;
        }
        self.work += 2 * places.len() as u64;
        self.clock += 1;
    }

    /// A* through space and time, where a meeting costs but is not forbidden.
    fn sketch(&mut self, pibt: &mut Pibt, robot: usize, start: Node) {
        let side = 2 * LENGTH as i32 + 1;
        let target = pibt.targets[robot];
        let mut shifts = [side * side; 9];
        for (shift, way) in shifts.iter_mut().zip(Direction::ALL) {
            *shift += i32::from(way.step().y) * side + i32::from(way.step().x);
        }
        self.searches += 1;
        self.leads.clear();
        self.leads.push(Lead {
            node: start,
            local: (side * side / 2) as u32,
            parent: 0,
            time: 0,
            way: STAY as u8,
        });
        self.queue[0].push(0);
        let mut cost = 0;
        let mut dearest = 0;
        let turn = pibt.rng.next_u32() % 8;
        let mut last = loop {
            let Some(index) = self.queue[cost as usize].pop() else {
                cost += 1;
                continue;
            };
            let Lead {
                node, local, time, ..
            } = self.leads[index as usize];
            if time as usize == LENGTH {
                break index;
            }
            if time > 0 && self.visits[local as usize].1 < cost {
                continue;
            }
            self.work += 1;
            let slopes = pibt.distances.slopes(&pibt.floor, robot, node);
            let slot = (self.clock + time as usize + 1) % RING;
            let exits = pibt.exits(node);
            let here = self.traffic[node as usize][slot];
            for way in ways(exits.rotate_right(turn))
                .map(|way| (way + turn as usize) % 8)
                .chain([STAY])
            {
                let next = pibt.floor.beside(node, way);
                let local = local.wrapping_add_signed(shifts[way]);
                let (detour, head_on) = if way == STAY {
                    (u32::from(node != target), 0)
                } else {
                    (slopes.detour(way), here.arrivals >> ((way + 4) % 8) & 1)
                };
                let is_met = self.traffic[next as usize][slot].count > 0 || head_on == 1;
                let cost = cost + detour + if is_met { PENALTY } else { 0 };
                let visit = &mut self.visits[local as usize];
                if visit.0 != self.searches || cost < visit.1 {
                    *visit = (self.searches, cost);
                    dearest = dearest.max(cost);
                    self.queue[cost as usize].push(self.leads.len() as u32);
                    self.leads.push(Lead {
                        node: next,
                        local,
                        parent: index,
                        time: time + 1,
                        way: way as u8,
                    });
                }
            }
        };
        for bucket in &mut self.queue[..=dearest as usize] {
            bucket.clear();
        }
        let sketch = &mut self.sketches[robot];
        sketch.begins = self.clock + 1;
        sketch.moves.resize(LENGTH, (start, STAY as u8));
        for entry in sketch.moves.iter_mut().rev() {
            let lead = self.leads[last as usize];
            *entry = (lead.node, lead.way);
            last = lead.parent;
        }
    }
}
