//! Moves one robot at a time, by pushing others aside or trading places with them at a fork
//! (after push and swap; Luna and Bekris 2011).

use super::parking::NOBODY;
use crate::worlds::robots::rules::floor::{Floor, Node};

/// How many forks are tried for one swap, nearest first.
const MAX_FORKS: usize = 40;

#[derive(Clone, Copy)]
pub struct Move {
    pub robot: u32,
    pub from: Node,
    pub to: Node,
}

/// A breadth-first search whose memory serves many searches.
struct Flood {
    reached: Vec<Node>,
    /// [`NOBODY`] for a node that has not been reached; a source is its own parent.
    parents: Vec<Node>,
}

impl Flood {
    fn start(&mut self, sources: &[Node]) {
        for node in self.reached.drain(..) {
            self.parents[node as usize] = NOBODY;
        }
        for &source in sources {
            self.add(source, source);
        }
    }

    fn add(&mut self, node: Node, parent: Node) {
        self.parents[node as usize] = parent;
        self.reached.push(node);
    }

    fn has(&self, node: Node) -> bool {
        self.parents[node as usize] != NOBODY
    }

    /// From its source to the node.
    fn path_to(&self, node: Node) -> Vec<Node> {
        let parent =
            |node: &Node| Some(self.parents[*node as usize]).filter(|parent| parent != node);
        let mut path: Vec<Node> = std::iter::successors(Some(node), parent).collect();
        path.reverse();
        path
    }
}

pub struct Yard<'a> {
    floor: &'a Floor,
    pub places: Vec<Node>,
    pub standing: Vec<u32>,
    /// For each robot, a node that it must keep off: a target on which it would have to stay.
    pub barred: Vec<Option<Node>>,
    /// Nodes with a robot that is done.
    pub is_settled: Vec<bool>,
    /// Whether a swap may move those robots, as it puts them back.
    settled_make_way: bool,
    /// Nodes that are about to be closed off. Only idle robots are pushed into them.
    pub is_closing: Vec<bool>,
    /// Robots that have nowhere to go.
    pub is_idle: Vec<bool>,
    pub moves: Vec<Move>,
    /// Nodes searched and moves made.
    pub work: u64,
    is_swapping: bool,
    is_on_path: Vec<bool>,
    flood: Flood,
    /// For each node of a push's search, the robot that would step on from it.
    movers: Vec<u32>,
}

impl<'a> Yard<'a> {
    pub fn new(floor: &'a Floor, starts: &[Node], settled_make_way: bool) -> Self {
        let mut standing = vec![NOBODY; floor.nodes()];
        for (start, robot) in starts.iter().zip(0..) {
            standing[*start as usize] = robot;
        }
        Self {
            floor,
            places: starts.to_vec(),
            standing,
            barred: vec![None; starts.len()],
            is_settled: vec![false; floor.nodes()],
            settled_make_way,
            is_closing: vec![false; floor.nodes()],
            is_idle: vec![false; starts.len()],
            moves: Vec::new(),
            work: 0,
            is_swapping: false,
            is_on_path: vec![false; floor.nodes()],
            flood: Flood {
                reached: Vec::new(),
                parents: vec![NOBODY; floor.nodes()],
            },
            movers: vec![NOBODY; floor.nodes()],
        }
    }

    fn is_passable(&self, node: Node) -> bool {
        !self.is_settled[node as usize] || (self.is_swapping && self.settled_make_way)
    }

    fn admits(&self, robot: u32, node: Node) -> bool {
        self.is_passable(node) && self.barred[robot as usize] != Some(node)
    }

    fn is_free(&self, node: Node) -> bool {
        self.standing[node as usize] == NOBODY
    }

    fn put(&mut self, robot: u32, to: Node) -> Node {
        let from = std::mem::replace(&mut self.places[robot as usize], to);
        self.standing[from as usize] = NOBODY;
        self.standing[to as usize] = robot;
        from
    }

    fn step(&mut self, robot: u32, to: Node) {
        let from = self.put(robot, to);
        self.moves.push(Move { robot, from, to });
        self.work += 1;
    }

    /// Takes back all but the first `kept` moves.
    pub fn undo(&mut self, kept: usize) {
        for Move { robot, from, .. } in self.moves.split_off(kept).into_iter().rev() {
            self.put(robot, from);
        }
    }

    /// A shortest way to a goal, as if no other robot were about.
    fn way_to(&mut self, robot: u32, is_goal: impl Fn(Node) -> bool) -> Option<Vec<Node>> {
        self.flood.start(&[self.places[robot as usize]]);
        let mut done = 0;
        while let Some(&node) = self.flood.reached.get(done) {
            done += 1;
            self.work += 1;
            if is_goal(node) {
                return Some(self.flood.path_to(node));
            }
            if self.barred[robot as usize] == Some(node) {
                continue;
            }
            for next in self.floor.neighbours(node) {
                if !self.flood.has(next) && self.is_passable(next) {
                    self.flood.add(next, node);
                }
            }
        }
        None
    }

    /// Brings a robot to the nearest goal. If that fails, it has come as far as it could.
    pub fn walk(&mut self, robot: u32, is_goal: impl Fn(Node) -> bool) -> bool {
        let Some(path) = self.way_to(robot, is_goal) else {
            return false;
        };
        for node in &path {
            self.is_on_path[*node as usize] = true;
        }
        let has_arrived = path.windows(2).all(|ends| {
            self.is_on_path[ends[0] as usize] = false;
            if self.clear(ends[1], &[ends[0]]) {
                self.step(robot, ends[1]);
                return true;
            }
            self.swap(robot, self.standing[ends[1] as usize])
        });
        for node in &path {
            self.is_on_path[*node as usize] = false;
        }
        has_arrived
    }

    /// Frees a node by pushing a row of robots to the nearest free one, if possible off the path.
    fn clear(&mut self, node: Node, untouched: &[Node]) -> bool {
        if self.is_free(node) {
            return true;
        }
        self.flood.start(&[node]);
        self.movers[node as usize] = self.standing[node as usize];
        let mut end = None;
        let mut done = 0;
        while let Some(&here) = self.flood.reached.get(done) {
            done += 1;
            self.work += 1;
            if self.is_free(here) {
                if self.is_swapping || !self.is_on_path[here as usize] {
                    end = Some(here);
                    break;
                }
                end = end.or(Some(here));
            }
            let mover = self.movers[here as usize];
            for next in self.floor.neighbours(here) {
                if !self.flood.has(next)
                    && !untouched.contains(&next)
                    && self.may_be_pushed(mover, here, next)
                {
                    self.flood.add(next, here);
                    self.movers[next as usize] = if self.is_free(next) {
                        mover
                    } else {
                        self.standing[next as usize]
                    };
                }
            }
        }
        let Some(end) = end else {
            return false;
        };
        self.shift_along(&self.flood.path_to(end));
        true
    }

    fn may_be_pushed(&self, robot: u32, from: Node, to: Node) -> bool {
        let is_shut_in = self.is_closing[to as usize] && !self.is_closing[from as usize];
        self.admits(robot, to) && (!is_shut_in || self.is_swapping || self.is_idle[robot as usize])
    }

    /// The last robot on the path goes to its end, and each other one to where the next one stood.
    fn shift_along(&mut self, path: &[Node]) {
        let mut end = path.len() - 1;
        for at in (0..end).rev() {
            let robot = self.standing[path[at] as usize];
            if robot != NOBODY {
                for &node in &path[at + 1..=end] {
                    self.step(robot, node);
                }
                end = at;
            }
        }
    }

    /// Two neighbours trade places, and all others end where they were.
    fn swap(&mut self, first: u32, second: u32) -> bool {
        self.is_swapping = true;
        let before = self.moves.len();
        let has_swapped = [1, MAX_FORKS].into_iter().any(|forks| {
            self.ways_to_forks([first, second], forks)
                .iter()
                .any(|path| {
                    let is_first_ahead = self.places[first as usize] == path[0];
                    let pair = if is_first_ahead {
                        [first, second]
                    } else {
                        [second, first]
                    };
                    let has_swapped = self.swap_at(pair, path) && self.keeps_bars(before, first);
                    if !has_swapped {
                        self.undo(before);
                    }
                    has_swapped
                })
        });
        self.is_swapping = false;
        has_swapped
    }

    fn ways_to_forks(&mut self, pair: [u32; 2], wanted: usize) -> Vec<Vec<Node>> {
        self.flood
            .start(&pair.map(|robot| self.places[robot as usize]));
        let mut paths = Vec::new();
        let mut done = 0;
        while paths.len() < wanted
            && let Some(&node) = self.flood.reached.get(done)
        {
            done += 1;
            self.work += 1;
            if self
                .floor
                .neighbours(node)
                .filter(|next| self.is_passable(*next))
                .count()
                >= 3
            {
                paths.push(self.flood.path_to(node));
            }
            for next in self.floor.neighbours(node) {
                if !self.flood.has(next) && pair.iter().all(|robot| self.admits(*robot, next)) {
                    self.flood.add(next, node);
                }
            }
        }
        paths
    }

    /// The leader walks the path with the follower behind it, they pass each other at the fork, and
    /// all that went before is done backwards.
    fn swap_at(&mut self, [leader, follower]: [u32; 2], path: &[Node]) -> bool {
        let before = self.moves.len();
        let mut behind = self.places[follower as usize];
        let mut fork = path[0];
        for &next in &path[1..] {
            if !self.clear(next, &[fork, behind]) {
                return false;
            }
            self.step(leader, next);
            self.step(follower, fork);
            (behind, fork) = (fork, next);
        }
        let Some([left, right]) = self.clear_sidings([leader, follower], fork, behind) else {
            return false;
        };
        let approach = self.moves[before..].to_vec();
        for (robot, node) in [
            (leader, left),
            (follower, fork),
            (follower, right),
            (leader, fork),
            (leader, behind),
            (follower, fork),
        ] {
            self.step(robot, node);
        }
        for Move { from, to, .. } in approach.into_iter().rev() {
            self.step(self.standing[to as usize], from);
        }
        true
    }

    /// Frees a neighbour of the fork for each of the two.
    fn clear_sidings(&mut self, pair: [u32; 2], fork: Node, behind: Node) -> Option<[Node; 2]> {
        let mut sidings: Vec<Node> = self
            .floor
            .neighbours(fork)
            .filter(|next| *next != behind)
            .collect();
        sidings.sort_by_key(|siding| !self.is_free(*siding));
        let before = self.moves.len();
        for &left in &sidings {
            if self.admits(pair[0], left) && self.clear(left, &[fork, behind]) {
                for &right in sidings.iter().filter(|right| **right != left) {
                    if self.admits(pair[1], right) && self.clear(right, &[fork, behind, left]) {
                        return Some([left, right]);
                    }
                }
            }
            self.undo(before);
        }
        None
    }

    /// Whether nobody has stepped on its barred node since move `first`, but for the walker with
    /// its last step.
    fn keeps_bars(&self, first: usize, walker: u32) -> bool {
        let moves = &self.moves[first..];
        let last = moves.iter().rposition(|step| step.robot == walker);
        let is_allowed = |(index, step): (usize, &Move)| {
            self.barred[step.robot as usize] != Some(step.to) || Some(index) == last
        };
        moves.iter().enumerate().all(is_allowed)
    }
}
