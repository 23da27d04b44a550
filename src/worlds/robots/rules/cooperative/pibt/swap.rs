//! Two robots that meet in a corridor trade places at the nearest fork.

use super::Pibt;
use crate::worlds::robots::rules::cooperative::parking::NOBODY;
use crate::worlds::robots::rules::floor::{Node, STAY, opposite, ways};

impl Pibt {
    /// The robot that this one has to trade places with, by backing up to a fork and drawing it
    /// along.
    pub(super) fn swap_partner(&mut self, robot: usize, way: usize) -> Option<usize> {
        let here = self.now[robot];
        let ahead = self.floor.beside(here, way);
        if way == STAY
            || !(self.narrow[ahead as usize]
                || (self.parking.is_some() && self.exits(ahead).count_ones() < 3))
        {
            return None;
        }
        if self
            .may_swap
            .as_ref()
            .is_some_and(|may_swap| !may_swap[ahead as usize])
        {
            return None;
        }
        let in_front = self.spots[ahead as usize].standing as usize;
        if self.next.get(in_front) == Some(&NOBODY) && self.must_swap(robot, in_front, here, way) {
            return self.has_fork_behind(ahead, here).then_some(in_front);
        }
        // One who follows would have to trade places with this robot further in, so it is let past
        // now.
        for behind in ways(self.exits(here) & !(1 << way)) {
            let follower = self.spots[self.floor.beside(here, behind) as usize].standing;
            if follower != NOBODY && self.must_swap(follower as usize, robot, here, way) {
                return self
                    .has_fork_behind(ahead, here)
                    .then_some(follower as usize);
            }
        }
        None
    }

    /// The ways on from `node` for one who comes from `from`, but for dead ends in which a robot is
    /// at home.
    fn onward(&self, from: Node, node: Node) -> u8 {
        let is_closed = |next: Node| {
            next == from
                || (self.floor.exits(next).count_ones() == 1
                    && self
                        .targets
                        .get(self.spots[next as usize].standing as usize)
                        == Some(&next))
        };
        ways(self.exits(node))
            .filter(|way| !is_closed(self.floor.beside(node, *way)))
            .fold(0, |open, way| open | 1 << way)
    }

    /// Plays through how `pusher` on `back` drives `pushed` before it. True if that ends with them
    /// in each other's way.
    fn must_swap(&mut self, pusher: usize, pushed: usize, mut back: Node, mut way: usize) -> bool {
        loop {
            self.work += 1;
            let front = self.floor.beside(back, way);
            let goes_on = self.slopes(pusher, back).nearer >> way & 1 == 1;
            if goes_on {
                if self
                    .bar(pushed)
                    .is_some_and(|bar| bar.node == self.floor.beside(front, way))
                    && self.onward(back, front).is_power_of_two()
                {
                    return true;
                }
                if self
                    .parking
                    .as_ref()
                    .is_some_and(|parking| parking.would_stay(pushed))
                    && front == self.targets[pushed]
                {
                    return true;
                }
                match self.onward(back, front) {
                    0 => {}
                    onward if onward.is_power_of_two() => {
                        back = front;
                        way = onward.trailing_zeros() as usize;
                        continue;
                    }
                    _ => return false,
                }
            }
            let wants_back = self.slopes(pushed, front).nearer >> opposite(way) & 1 == 1;
            return wants_back && (goes_on || back == self.targets[pusher]);
        }
    }

    fn has_fork_behind(&self, start: Node, mut node: Node) -> bool {
        let mut from = start;
        for _ in 0..self.spots.len() {
            match self.onward(from, node) {
                onward if onward.is_power_of_two() && node != start => {
                    from = node;
                    node = self.floor.beside(node, onward.trailing_zeros() as usize);
                }
                onward => return onward != 0 && node != start,
            }
        }
        false
    }
}
