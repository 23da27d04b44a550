//! The field as a flat graph, for planners. A border of walls saves them every bounds check.

use crate::sim::{Cell, Direction, Size, Step, set_bits};
use std::sync::OnceLock;

/// An index into the bordered grid.
pub(super) type Node = u32;

/// The way that leads nowhere, after the eight of [`Direction`].
pub(super) const STAY: usize = 8;

pub(super) fn opposite(way: usize) -> usize {
    (way + 4) % 8
}

/// The directions whose bits are set.
pub(super) fn ways(bits: u8) -> impl Iterator<Item = usize> {
    set_bits(bits.into())
}

/// What keeps a robot from its target for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Obstacle {
    Barriers,
    ParkedRobots,
}

pub(super) struct Floor {
    pub size: Size,
    pub diagonal: bool,
    stride: i32,
    /// For each node, a bit for each [`Direction`] that leads to an open cell. Zero for walls.
    exits: Vec<u8>,
    open: Vec<bool>,
    /// By way, padded so that any four bits are an index.
    offsets: [i32; 16],
    parts: OnceLock<Vec<u32>>,
}

impl Floor {
    pub fn new(size: Size, is_open: impl Fn(Cell) -> bool, diagonal: bool) -> Self {
        let stride = size.width + 2;
        let nodes = (stride * (size.height + 2)) as usize;
        let offset = |direction: &Direction| {
            i32::from(direction.step().y) * stride + i32::from(direction.step().x)
        };
        let offsets = std::array::from_fn(|way| Direction::ALL.get(way).map_or(0, offset));
        let exits = vec![0; nodes];
        let open = vec![false; nodes];
        let mut floor = Self {
            size,
            diagonal,
            stride,
            exits,
            open,
            offsets,
            parts: OnceLock::new(),
        };
        for cell in size.cells() {
            let node = floor.node(cell) as usize;
            floor.open[node] = is_open(cell);
        }
        let allowed = if diagonal { 0xff } else { 0x55 };
        for node in (0..nodes).filter(|node| floor.open[*node]) {
            let leads_on =
                |way: usize| u8::from(floor.open[(node as i32 + offsets[way]) as usize]) << way;
            floor.exits[node] = (0..8).map(leads_on).sum::<u8>() & allowed;
        }
        floor
    }

    pub fn nodes(&self) -> usize {
        self.open.len()
    }

    pub fn node(&self, cell: Cell) -> Node {
        ((cell.y + 1) * self.stride + cell.x + 1) as Node
    }

    pub fn cell(&self, node: Node) -> Cell {
        Cell::new(node as i32 % self.stride - 1, node as i32 / self.stride - 1)
    }

    pub fn is_open(&self, node: Node) -> bool {
        self.open[node as usize]
    }

    pub fn exits(&self, node: Node) -> u8 {
        self.exits[node as usize]
    }

    pub fn beside(&self, node: Node, way: usize) -> Node {
        (node as i32 + self.offsets[way & 15]) as Node
    }

    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        ways(self.exits(node)).map(move |way| self.beside(node, way))
    }

    /// The step between two neighbours.
    pub fn step(&self, from: Node, to: Node) -> Step {
        let shift = to as i32 - from as i32;
        let down = i32::from(shift > 1) - i32::from(shift < -1);
        Step::new((shift - down * self.stride) as i8, down as i8)
    }

    /// For a diagonal step, the ends of the diagonal that crosses it.
    pub fn flanks(&self, from: Node, to: Node) -> Option<(Node, Node)> {
        let step = self.step(from, to);
        step.is_diagonal().then(|| {
            (
                from.wrapping_add_signed(step.x.into()),
                to.wrapping_add_signed((-step.x).into()),
            )
        })
    }

    /// The distance if nothing were in the way.
    pub fn beeline(&self, from: Cell, to: Cell) -> u32 {
        let across = from.x.abs_diff(to.x);
        let down = from.y.abs_diff(to.y);
        if self.diagonal {
            across.max(down)
        } else {
            across + down
        }
    }

    /// Numbers the connected parts from 1; walls get 0.
    pub fn parts(&self) -> &[u32] {
        self.parts.get_or_init(|| self.find_parts())
    }

    pub fn connects(&self, from: Node, to: Node) -> bool {
        self.parts()[from as usize] == self.parts()[to as usize]
    }

    /// For each robot, what keeps it from its target. With `parks`, those that are home are walls.
    pub fn obstacles(
        &self,
        places: &[Node],
        targets: &[Node],
        parks: bool,
    ) -> Vec<Option<Obstacle>> {
        let trips = || places.iter().copied().zip(targets.iter().copied());
        let parked = || {
            trips()
                .filter(|(place, target)| place == target)
                .map(|(place, _)| place)
        };
        let walled = (parks && parked().next().is_some()).then(|| self.without(parked()));
        let obstacle = |(place, target)| match &walled {
            _ if !self.connects(place, target) => Some(Obstacle::Barriers),
            Some(walled) if !walled.connects(place, target) => Some(Obstacle::ParkedRobots),
            _ => None,
        };
        trips().map(obstacle).collect()
    }

    /// For each node, whether it lies on no circuit and between none, so that robots cannot go round
    /// each other there.
    pub fn dead_ends(&self) -> Vec<bool> {
        let mut ways_out: Vec<u32> = self.exits.iter().map(|exits| exits.count_ones()).collect();
        let mut is_dead_end = vec![false; self.nodes()];
        let mut tips: Vec<Node> = (0..self.nodes() as Node)
            .filter(|node| ways_out[*node as usize] == 1)
            .collect();
        while let Some(tip) = tips.pop() {
            is_dead_end[tip as usize] = true;
            for next in self.neighbours(tip) {
                ways_out[next as usize] -= 1;
                if ways_out[next as usize] == 1 {
                    tips.push(next);
                }
            }
        }
        is_dead_end
    }

    pub fn with_diagonals(&self) -> Self {
        Self::new(self.size, |cell| self.is_open(self.node(cell)), true)
    }

    /// The same floor with walls on these nodes.
    pub fn without(&self, walls: impl Iterator<Item = Node>) -> Self {
        let mut open = self.open.clone();
        for wall in walls {
            open[wall as usize] = false;
        }
        Self::new(
            self.size,
            |cell| open[self.node(cell) as usize],
            self.diagonal,
        )
    }

    fn find_parts(&self) -> Vec<u32> {
        let mut parts = vec![0; self.nodes()];
        let mut count = 0;
        for first in 0..self.nodes() {
            if !self.open[first] || parts[first] != 0 {
                continue;
            }
            count += 1;
            parts[first] = count;
            let mut pending = vec![first as Node];
            while let Some(node) = pending.pop() {
                pending.extend(
                    self.neighbours(node)
                        .filter(|next| std::mem::replace(&mut parts[*next as usize], count) == 0),
                );
            }
        }
        parts
    }

    pub fn largest_part(&self) -> Vec<Cell> {
        let parts = self.parts();
        let mut areas = vec![0usize; parts.iter().max().map_or(0, |last| *last as usize) + 1];
        for part in parts.iter().filter(|part| **part != 0) {
            areas[*part as usize] += 1;
        }
        let largest = (1..areas.len()).max_by_key(|part| areas[*part]);
        self.size
            .cells()
            .filter(|cell| Some(parts[self.node(*cell) as usize] as usize) == largest)
            .collect()
    }
}
