//! Each robot's distance to its target, at two bits a cell.
//!
//! A planner only ever compares neighbours, which differ by at most 1, so the distance modulo 3 is
//! enough. The search goes only as far as it is asked.

use crate::sim::{BitBfs, Blocks, Front};
use crate::worlds::robots::rules::floor::{Floor, Node};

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
        };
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
        let place = self.places[node as usize];
        let [low, high] = self.tables[robot].planes[place as usize / 64];
        (low >> (place % 64) & 1) | (high >> (place % 64) & 1) << 1
    }

    /// One more step outward. False if there is nothing left to reach.
    fn widen(&mut self, robot: usize) -> bool {
        let Table {
            planes,
            frontier,
            radius,
        } = &mut self.tables[robot];
        *radius += 1;
        let code = u64::from(*radius % 3 + 1);
        let low = (code & 1).wrapping_neg();
        let high = (code >> 1).wrapping_neg();
        self.work += self.bfs.advance(frontier, self.diagonal, |block, reached| {
            let planes = &mut planes[block];
            let fresh = reached & self.open[block] & !(planes[0] | planes[1]);
            *planes = [planes[0] | fresh & low, planes[1] | fresh & high];
            fresh
        }) as u64;
        !frontier.is_empty()
    }

    #[cold]
    fn reach(&mut self, robot: usize, node: Node) -> u64 {
        while self.code(robot, node) == 0 && self.widen(robot) {}
        self.code(robot, node)
    }

    /// The distance of a node that is asked for first after [`Distances::aim`].
    pub fn measure(&mut self, robot: usize, node: Node) -> Option<u32> {
        (self.reach(robot, node) != 0).then_some(self.tables[robot].radius)
    }

    #[inline]
    pub fn slopes(&mut self, floor: &Floor, robot: usize, node: Node) -> Slopes {
        let mut here = self.code(robot, node);
        if here == 0 {
            here = self.reach(robot, node);
        }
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
