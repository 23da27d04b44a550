//! Each robot's distance to its target, at two bits a cell.
//!
//! A planner only ever compares neighbours, which differ by at most 1, so the distance modulo 3 is
//! enough. The search goes only as far as it is asked.

use super::compass::{Compass, Detours, STEP};
use crate::jobs::{JobControl, all_cores, in_parallel};
use crate::sim::{BitBfs, Blocks, Front};
use crate::worlds::robots::rules::floor::{Floor, Node, ways};

/// A bit for each direction, by where it leads.
#[derive(Clone, Copy, Default)]
pub struct Slopes {
    pub nearer: u8,
    pub level: u8,
}

impl Slopes {
    /// How much a step in this direction adds to the length of the trip: 0, 1 or 2.
    pub fn detour(self, way: usize) -> u32 {
        2 - 2 * u32::from(self.nearer >> way & 1) - u32::from(self.level >> way & 1)
    }
}

#[derive(Default)]
struct Table {
    /// For each block two bit planes: 0 for not reached, else the distance modulo 3 plus 1.
    planes: Vec<[u64; 2]>,
    frontier: Front,
    radius: u32,
    /// Where the robot stood last, which in a crowd is often where it still stands.
    underfoot: Option<(Node, Slopes)>,
}

impl Table {
    fn code(&self, place: u32) -> u64 {
        let [low, high] = self.planes[place as usize / 64];
        (low >> (place % 64) & 1) | (high >> (place % 64) & 1) << 1
    }

    /// Returns the blocks that it has visited.
    #[inline]
    fn widen(&mut self, bfs: &mut BitBfs, open: &[u64], diagonal: bool) -> u64 {
        self.radius += 1;
        let code = u64::from(self.radius % 3 + 1);
        let low = (code & 1).wrapping_neg();
        let high = (code >> 1).wrapping_neg();
        bfs.advance(&mut self.frontier, diagonal, |block, reached| {
            let planes = &mut self.planes[block];
            let fresh = reached & open[block] & !(planes[0] | planes[1]);
            *planes = [planes[0] | fresh & low, planes[1] | fresh & high];
            fresh
        }) as u64
    }
}

pub struct Distances {
    diagonal: bool,
    /// For each node, its block times 64 plus its bit.
    places: Vec<u32>,
    open: Vec<u64>,
    tables: Vec<Table>,
    bfs: BitBfs,
    /// Blocks visited so far.
    pub work: u64,
}

impl Distances {
    pub fn bytes_a_robot(floor: &Floor) -> usize {
        Blocks::over(floor.size).count() * size_of::<[u64; 2]>()
    }

    pub fn new(floor: &Floor, targets: &[Node]) -> Self {
        let blocks = Blocks::over(floor.size);
        let mut places = vec![0; floor.nodes()];
        let mut open = vec![0; blocks.count()];
        for cell in floor
            .size
            .cells()
            .filter(|cell| floor.is_open(floor.node(*cell)))
        {
            let (block, bit) = blocks.place(cell);
            places[floor.node(cell) as usize] = (block * 64 + bit) as u32;
            open[block] |= 1 << bit;
        }
        let tables = targets.iter().map(|_| Table::default()).collect();
        let mut distances = Self {
            diagonal: floor.diagonal,
            places,
            open,
            tables,
            bfs: BitBfs::new(blocks),
            work: 0,
        };
        for (robot, target) in targets.iter().enumerate() {
            distances.aim(robot, *target);
        }
        distances
    }

    /// Starts a robot's table afresh.
    pub fn aim(&mut self, robot: usize, target: Node) {
        let place = self.places[target as usize];
        let mut planes = vec![[0; 2]; self.open.len()];
        planes[place as usize / 64][0] = 1 << (place % 64);
        self.tables[robot] = Table {
            planes,
            frontier: vec![(place / 64, 1 << (place % 64))],
            radius: 0,
            underfoot: None,
        };
    }

    /// A whole table that goes round one node.
    pub fn aim_round(&mut self, robot: usize, target: Node, avoided: Node) {
        self.aim(robot, target);
        if avoided != target && self.is_open(avoided) {
            self.set_open(avoided, false);
            while self.widen(robot) {}
            self.set_open(avoided, true);
        }
    }

    fn is_open(&self, node: Node) -> bool {
        let place = self.places[node as usize];
        self.open[place as usize / 64] >> (place % 64) & 1 == 1
    }

    pub fn has_reached(&mut self, robot: usize, node: Node) -> bool {
        self.reach(robot, node) != 0
    }

    pub fn renumber(&mut self, ranked: &[usize]) {
        self.tables = ranked
            .iter()
            .map(|robot| std::mem::take(&mut self.tables[*robot]))
            .collect();
    }

    /// Later searches go round a closed node. What is in the tables stays.
    pub fn set_open(&mut self, node: Node, open: bool) {
        let place = self.places[node as usize];
        let block = &mut self.open[place as usize / 64];
        *block = *block & !(1 << (place % 64)) | u64::from(open) << (place % 64);
    }

    fn code(&self, robot: usize, node: Node) -> u64 {
        self.tables[robot].code(self.places[node as usize])
    }

    /// One more step outward. False if there is nothing left to reach.
    fn widen(&mut self, robot: usize) -> bool {
        let table = &mut self.tables[robot];
        self.work += table.widen(&mut self.bfs, &self.open, self.diagonal);
        !table.frontier.is_empty()
    }

    /// Searches every table to its end, so that they can serve as a [`Compass`].
    pub fn complete(&mut self, floor: &Floor) {
        let share = self.tables.len().div_ceil(all_cores()).max(1);
        in_parallel(self.tables.chunks_mut(share), |tables| {
            let mut bfs = BitBfs::new(Blocks::over(floor.size));
            for table in tables {
                while !table.frontier.is_empty() {
                    table.widen(&mut bfs, &self.open, self.diagonal);
                }
            }
        });
    }

    /// The steps of a shortest way from a node to the robot's target.
    pub fn walk(&mut self, floor: &Floor, robot: usize, mut node: Node) -> u32 {
        let mut steps = 0;
        while let Some(way) = ways(self.slopes(floor, robot, node).nearer).next() {
            node = floor.beside(node, way);
            steps += 1;
        }
        steps
    }

    #[cold]
    fn reach(&mut self, robot: usize, node: Node) -> u64 {
        while self.code(robot, node) == 0 && self.widen(robot) {}
        self.code(robot, node)
    }

    /// Searches new tables as far as each robot's place, and returns the distances.
    pub fn measure(&mut self, floor: &Floor, places: &[Node], control: &JobControl) -> Vec<u32> {
        /// Fewer blocks than this are searched sooner than another thread wakes.
        const MIN_SHARE: usize = 2000;
        let share = places
            .len()
            .div_ceil(all_cores())
            .max(MIN_SHARE.div_ceil(self.open.len()));
        let shares = self.tables.chunks_mut(share).zip(places.chunks(share));
        in_parallel(shares, |(tables, places)| {
            let mut bfs = BitBfs::new(Blocks::over(floor.size));
            for (table, node) in tables
                .iter_mut()
                .zip(places)
                .take_while(|_| !control.is_cancelled())
            {
                while table.code(self.places[*node as usize]) == 0 && !table.frontier.is_empty() {
                    table.widen(&mut bfs, &self.open, self.diagonal);
                }
            }
        });
        self.tables.iter().map(|table| table.radius).collect()
    }

    #[inline]
    pub fn slopes(&mut self, floor: &Floor, robot: usize, node: Node) -> Slopes {
        let mut here = self.code(robot, node);
        if here == 0 {
            here = self.reach(robot, node);
        }
        self.slopes_from(floor, robot, node, here)
    }

    /// The slopes where the robot stands.
    #[inline]
    pub fn slopes_underfoot(&mut self, floor: &Floor, robot: usize, node: Node) -> Slopes {
        if let Some((known, slopes)) = self.tables[robot].underfoot
            && known == node
        {
            return slopes;
        }
        let slopes = self.slopes(floor, robot, node);
        self.tables[robot].underfoot = Some((node, slopes));
        slopes
    }

    /// `here` is the node's code.
    #[inline(always)]
    fn slopes_from(&self, floor: &Floor, robot: usize, node: Node, here: u64) -> Slopes {
        // Walls and what is not reached yet have code 0, which is neither nearer nor level.
        let nearer = [4, 3, 1, 2][here as usize];
        let level = [4, 1, 2, 3][here as usize];
        let mut slopes = Slopes::default();
        let mut look = |way: usize| {
            let code = self.code(robot, floor.beside(node, way));
            slopes.nearer |= u8::from(code == nearer) << way;
            slopes.level |= u8::from(code == level) << way;
        };
        for direction in [0, 2, 4, 6] {
            look(direction);
        }
        if floor.diagonal {
            for direction in [1, 3, 5, 7] {
                look(direction);
            }
        }
        slopes
    }
}

impl Slopes {
    #[inline]
    pub fn detours(self) -> Detours {
        let mut detours = [STEP; 9];
        for (way, detour) in detours[..8].iter_mut().enumerate() {
            *detour = STEP * self.detour(way) as u16;
        }
        detours
    }
}

/// Only after [`Distances::complete`].
impl Compass for Distances {
    #[inline]
    fn detours(&self, floor: &Floor, robot: usize, node: Node) -> Detours {
        self.slopes_from(floor, robot, node, self.code(robot, node))
            .detours()
    }
}
