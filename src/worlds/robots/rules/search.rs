//! A* for one robot.

use super::floor::{Floor, Node};
use crate::sim::{Cell, Direction};

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that wrote this, so that nothing has to be cleared between two.
    search: u32,
    cost: u32,
}

/// Working memory that serves many searches.
#[derive(Default)]
pub(super) struct Pathfinder {
    /// A [`Visit`] for each node. As plain numbers they come zeroed from the system, so a short
    /// search stays cheap.
    visits: Vec<[u32; 2]>,
    search: u32,
    /// Open nodes by how much their estimate exceeds the best: 0, 1 or 2.
    open: [Vec<(Node, Cell, u32)>; 3],
}

impl Pathfinder {
    fn visit(&self, node: Node) -> Visit {
        let [search, cost] = self.visits[node as usize];
        Visit { search, cost }
    }

    /// A shortest way from the last node back to the first step; `start` itself is left out.
    pub fn path(
        &mut self,
        floor: &Floor,
        start: Node,
        goal: Node,
        blocked: impl Fn(Node) -> bool,
    ) -> Option<Vec<Node>> {
        let length = self.distance(floor, start, goal, blocked)?;
        let mut path = vec![goal];
        for cost in (1..length).rev() {
            let came_from = |node: &Node| {
                (self.visit(*node).search, self.visit(*node).cost) == (self.search, cost)
            };
            let here = *path.last()?;
            // Of equally short ways, the one with the fewest diagonals looks the most purposeful.
            path.push(
                floor
                    .neighbours(here)
                    .filter(came_from)
                    .min_by_key(|node| floor.step(here, *node).is_diagonal())?,
            );
        }
        path.truncate(length as usize);
        Some(path)
    }

    pub fn distance(
        &mut self,
        floor: &Floor,
        start: Node,
        goal: Node,
        blocked: impl Fn(Node) -> bool,
    ) -> Option<u32> {
        if self.visits.len() != floor.nodes() {
            self.visits = vec![[0; 2]; floor.nodes()];
        }
        self.search += 1;
        for bucket in &mut self.open {
            bucket.clear();
        }
        self.visits[start as usize] = [self.search, 0];
        self.open[0].push((start, floor.cell(start), 0));
        let goal_cell = floor.cell(goal);
        while self.open.iter().any(|nodes| !nodes.is_empty()) {
            while let Some((node, cell, cost)) = self.open[0].pop() {
                if node == goal {
                    return Some(cost);
                }
                if self.visit(node).cost < cost {
                    continue;
                }
                let ideal = cell.step_toward(goal_cell).direction()?;
                let estimate = floor.beeline(cell, goal_cell);
                // The ideal direction goes in last and so comes out first.
                for way in [4, 3, 5, 2, 6, 1, 7, 0].map(|turn| (ideal as usize + turn) % 8) {
                    let next = floor.beside(node, way);
                    let is_known =
                        |visit: Visit| visit.search == self.search && visit.cost <= cost + 1;
                    if floor.exits(node) >> way & 1 == 0
                        || is_known(self.visit(next))
                        || blocked(next)
                    {
                        continue;
                    }
                    let next_cell = cell + Direction::ALL[way].step();
                    self.visits[next as usize] = [self.search, cost + 1];
                    self.open[(1 + floor.beeline(next_cell, goal_cell) - estimate) as usize]
                        .push((next, next_cell, cost + 1));
                }
            }
            self.open.rotate_left(1);
        }
        None
    }
}
