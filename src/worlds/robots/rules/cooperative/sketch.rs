//! A robot's next few moves, and the search for good ones among the sketches of the others.
//! Sketches may meet, at a price.

use super::compass::{Compass, STEP};
use crate::sim::Direction;
use crate::worlds::robots::rules::floor::{Floor, Node, STAY, opposite, ways};

/// The moves of a sketch. Longer ones cost more and, as the future is unsure, gain nothing.
pub const LENGTH: usize = 16;
const MAX_REST_PRICE: u8 = 10;
/// The price of a meeting. One soon is sure to happen; a later one may yet be avoided.
const MIN_PENALTY: u16 = 12;
const URGENCY: f32 = 24.0;
const FADING: f32 = 0.8;
/// Where robots stay, a crowd has to be got through anyway, and higher prices only put that off. So
/// this is the price at any time, and for any number of robots.
const FLAT_PENALTY: u16 = 2 * STEP;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Sketch {
    pub start: Node,
    pub target: Node,
    pub ways: [u8; LENGTH],
    /// How many of the ways count.
    pub length: u8,
}

impl Sketch {
    pub fn empty(start: Node, target: Node) -> Self {
        Self {
            start,
            target,
            ways: [STAY as u8; LENGTH],
            length: 0,
        }
    }

    /// Each move's time from 0, the node that it leaves, its way, and the node that it reaches.
    pub fn moves(&self, floor: &Floor) -> impl Iterator<Item = (usize, Node, usize, Node)> {
        let mut node = self.start;
        (0..self.length as usize).map(move |time| {
            let way = self.ways[time] as usize;
            let from = node;
            node = floor.beside(from, way);
            (time, from, way, node)
        })
    }
}

/// The sketches that are on a node at one time.
#[derive(Clone, Copy, Default)]
struct Visitors {
    count: u8,
    /// A bit for each direction of arrival, flipped by each sketch.
    arrivals: u8,
    /// Their robots' numbers, combined by exclusive or. That names a robot that is alone there.
    robots: u16,
}

/// A node's visitors fill one line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Schedule([Visitors; LENGTH]);

/// All sketches, by node and time.
pub struct Traffic {
    schedules: Vec<Schedule>,
    /// By time, the price of a meeting.
    penalties: [u16; LENGTH],
    /// Whether a robot stays on its target, or else is sent on to somewhere unknown.
    pub robots_stay: bool,
    /// For each node, what it costs to disturb the robot that is at home there.
    rest_prices: Vec<u8>,
}

impl Traffic {
    /// As many as [`Visitors`] can name.
    pub const MAX_ROBOTS: usize = 1 << 16;

    pub fn new(floor: &Floor, robots_stay: bool) -> Self {
        let mut urgency = URGENCY;
        let penalties = [(); LENGTH].map(|()| {
            let penalty = MIN_PENALTY + urgency as u16;
            urgency *= FADING;
            if robots_stay { FLAT_PENALTY } else { penalty }
        });
        Self {
            schedules: vec![Schedule::default(); floor.nodes()],
            penalties,
            robots_stay,
            rest_prices: vec![0; floor.nodes()],
        }
    }

    pub fn enter(&mut self, floor: &Floor, robot: usize, sketch: &Sketch) {
        self.change(floor, robot, sketch, 1);
    }

    pub fn remove(&mut self, floor: &Floor, robot: usize, sketch: &Sketch) {
        self.change(floor, robot, sketch, -1);
    }

    fn change(&mut self, floor: &Floor, robot: usize, sketch: &Sketch, change: i8) {
        for (time, _, way, node) in sketch.moves(floor) {
            let visitors = &mut self.schedules[node as usize].0[time];
            visitors.count = visitors.count.wrapping_add_signed(change);
            visitors.arrivals ^= (1u16 << way) as u8;
            visitors.robots ^= robot as u16;
        }
    }

    /// A robot's cost runs until it is home for good, so the longer it has rested, the more is lost
    /// by pushing it aside.
    pub fn note_rest(&mut self, target: Node, is_home: bool) {
        let price = &mut self.rest_prices[target as usize];
        *price = if is_home && self.robots_stay {
            (*price + 1).min(MAX_REST_PRICE)
        } else {
            0
        };
    }

    pub fn lone_visitor(&self, node: Node, time: usize) -> Option<usize> {
        let visitors = self.schedules[node as usize].0[time];
        (visitors.count == 1).then_some(visitors.robots.into())
    }

    pub fn is_oncoming(&self, from: Node, way: usize, time: usize) -> bool {
        way != STAY && self.schedules[from as usize].0[time].arrivals >> opposite(way) & 1 == 1
    }

    #[inline]
    fn penalty(&self, time: usize, from: Node, way: usize, to: Node) -> u32 {
        let sharing = self.schedules[to as usize].0[time].count;
        let meetings = u32::from(sharing) + u32::from(self.is_oncoming(from, way, time));
        let meetings = if self.robots_stay {
            meetings.min(1)
        } else {
            meetings
        };
        let disturbance = if sharing > 0 && from != to {
            self.rest_prices[to as usize]
        } else {
            0
        };
        meetings * u32::from(self.penalties[time]) + u32::from(disturbance)
    }

    /// The detours and meetings of a sketch that is not entered.
    pub fn cost(
        &self,
        floor: &Floor,
        compass: &impl Compass,
        robot: usize,
        sketch: &Sketch,
    ) -> u32 {
        let cost = |(time, from, way, to)| {
            let rests = from == to && to == sketch.target;
            let detour = if rests {
                0
            } else {
                compass.detours(floor, robot, from)[way]
            };
            u32::from(detour) + self.penalty(time, from, way, to)
        };
        sketch.moves(floor).map(cost).sum()
    }

    /// Draws a sketch on to its full length, with the move that looks best each time.
    pub fn extend(&self, floor: &Floor, compass: &impl Compass, robot: usize, sketch: &mut Sketch) {
        let mut node = sketch
            .moves(floor)
            .last()
            .map_or(sketch.start, |(.., to)| to);
        for time in sketch.length as usize..LENGTH {
            if node == sketch.target && !self.robots_stay {
                return;
            }
            let detours = compass.detours(floor, robot, node);
            let price = |way: &usize| {
                (
                    detours[*way],
                    self.penalty(time, node, *way, floor.beside(node, *way)),
                )
            };
            let onward = ways(floor.exits(node)).filter(|_| node != sketch.target);
            let way = onward.min_by_key(price).unwrap_or(STAY);
            sketch.ways[time] = way as u8;
            sketch.length += 1;
            node = floor.beside(node, way);
        }
    }
}

#[derive(Clone, Copy)]
struct Lead {
    node: Node,
    /// Its place in the box of all cells and times that a sketch can reach.
    local: u16,
    time: u8,
    way: u8,
    parent: u32,
    /// The lead that was queued before it at the same cost.
    below: u32,
}

const SIDE: i32 = 2 * LENGTH as i32 + 1;
const NO_LEAD: u32 = u32::MAX;
/// No dearer sketch is looked for.
const MAX_COST: u32 = 4000;

/// Working memory that serves many searches.
pub struct SketchSearch {
    leads: Vec<Lead>,
    /// By cost, the lead that was queued last.
    queue: Vec<u32>,
    /// For each place in the box, the least cost at which it has been reached.
    reached: Vec<u16>,
    /// Nodes expanded so far.
    pub work: u64,
}

impl SketchSearch {
    pub fn new() -> Self {
        Self {
            leads: Vec::new(),
            queue: Vec::new(),
            reached: vec![u16::MAX; (SIDE * SIDE) as usize * (LENGTH + 1)],
            work: 0,
        }
    }

    /// A* through space and time, for the cheapest sketch in place of `old` and its cost. `None` if
    /// all cost more than `limit`. `turn` decides among equals.
    pub fn best(
        &mut self,
        (floor, compass, traffic): (&Floor, &impl Compass, &Traffic),
        robot: usize,
        old: &Sketch,
        limit: u32,
        turn: u32,
    ) -> Option<(Sketch, u32)> {
        let limit = limit.min(MAX_COST);
        let mut shifts = [(SIDE * SIDE) as u16; 9];
        for (shift, way) in shifts.iter_mut().zip(Direction::ALL) {
            *shift = shift.wrapping_add_signed(
                i16::from(way.step().y) * SIDE as i16 + i16::from(way.step().x),
            );
        }
        for lead in self.leads.drain(..) {
            self.reached[lead.local as usize] = u16::MAX;
        }
        self.leads.push(Lead {
            node: old.start,
            local: (SIDE * SIDE / 2) as u16,
            time: 0,
            way: STAY as u8,
            parent: NO_LEAD,
            below: NO_LEAD,
        });
        self.queue.clear();
        self.queue.resize(limit as usize + 1, NO_LEAD);
        self.queue[0] = 0;

        let mut cost = 0;
        while cost <= limit {
            let index = self.queue[cost as usize];
            let Some(&lead) = self.leads.get(index as usize) else {
                cost += 1;
                continue;
            };
            self.queue[cost as usize] = lead.below;
            let Lead {
                node, local, time, ..
            } = lead;
            if u32::from(self.reached[local as usize]) < cost {
                continue;
            }
            if time as usize == LENGTH || (node == old.target && !traffic.robots_stay) {
                return Some((self.sketch_to(lead, old), cost));
            }
            self.work += 1;
            let mut detours = compass.detours(floor, robot, node);
            if node == old.target {
                detours[STAY] = 0;
            }
            let exits =
                ways(floor.exits(node).rotate_right(turn)).map(|way| (way + turn as usize) % 8);
            for way in exits.chain([STAY]) {
                let next = floor.beside(node, way);
                let local = local + shifts[way];
                let cost =
                    cost + u32::from(detours[way]) + traffic.penalty(time.into(), node, way, next);
                if cost <= limit && cost < self.reached[local as usize].into() {
                    self.reached[local as usize] = cost as u16;
                    let below =
                        std::mem::replace(&mut self.queue[cost as usize], self.leads.len() as u32);
                    self.leads.push(Lead {
                        node: next,
                        local,
                        time: time + 1,
                        way: way as u8,
                        parent: index,
                        below,
                    });
                }
            }
        }
        None
    }

    fn sketch_to(&self, mut lead: Lead, old: &Sketch) -> Sketch {
        let mut sketch = Sketch {
            length: lead.time,
            ..Sketch::empty(old.start, old.target)
        };
        while lead.time > 0 {
            sketch.ways[lead.time as usize - 1] = lead.way;
            lead = self.leads[lead.parent as usize];
        }
        sketch
    }
}
