//! What each robot carries from tick to tick for its strategy.

use super::floor::Node;
use super::params::Strategy;
use crate::digest::Digest;
use crate::sim::Cell;
use crate::sim::Saved;
use crate::sim::Size;
use crate::sim::Step;
use crate::sim::share_of;
use bevy::prelude::*;
use std::hash::Hash;
use std::hash::Hasher;
use std::sync::Arc;

/// The directions in which a robot dodges, each +1 or −1.
#[derive(Component, Clone, Copy, Debug, Hash)]
pub(super) struct Dodge(Step);

impl Default for Dodge {
    fn default() -> Self {
        Self(Step::new(1, 1))
    }
}

impl Saved for Dodge {}

impl Dodge {
    /// Two bits.
    #[inline]
    pub fn code(self) -> u64 {
        u64::from(self.0.x > 0) << 1 | u64::from(self.0.y > 0)
    }

    #[cold]
    fn turn_inward(&mut self, cell: Cell, field: Size) {
        let inward = |position: i32, side: i32, so_far: i8| match position {
            0 => 1,
            _ if position == side - 1 => -1,
            _ => so_far,
        };
        self.0 = Step::new(
            inward(cell.x, field.width, self.0.x),
            inward(cell.y, field.height, self.0.y),
        );
    }

    /// The three steps that a robot tries, in order.
    #[inline(always)]
    pub fn wishes(
        &mut self,
        strategy: Strategy,
        cell: Cell,
        target: Cell,
        field: Size,
    ) -> [Step; 3] {
        if (cell.x == 0)
            | (cell.y == 0)
            | (cell.x == field.width - 1)
            | (cell.y == field.height - 1)
        {
            self.turn_inward(cell, field);
        }
        let nearer = cell.step_toward(target);
        let Step { x, y } = self.0;
        match strategy {
            Strategy::Classic => [
                nearer,
                Step::new(nearer.x + x, nearer.y),
                Step::new(nearer.x + x, nearer.y + y),
            ],
            _ => [nearer, Step::new(x, 0), Step::new(0, y)],
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct Headway {
    /// The fewest steps that it has had left, and the tick at which that was seen.
    closest: Option<(u32, u64)>,
    pub is_jammed: bool,
}

impl Headway {
    pub fn note(&mut self, steps_left: u32, tick: u64) {
        let known = self.closest.filter(|(steps, _)| *steps <= steps_left);
        let (steps, since) = *self.closest.insert(known.unwrap_or((steps_left, tick)));
        self.is_jammed =
            steps_left > 0 && tick - since > MAX_TICKS_WITHOUT_HEADWAY + 2 * u64::from(steps);
    }

    /// The tick of its last headway.
    pub fn jammed_since(&self) -> Option<u64> {
        self.closest
            .filter(|_| self.is_jammed)
            .map(|(_, since)| since)
    }
}

#[derive(Component, Clone, Debug, Default)]
pub(super) struct Route {
    /// From the target backward. The first `left` of them are still to go.
    pub nodes: Option<Arc<[Node]>>,
    pub left: usize,
    pub digest: u64,
    /// It could not move on its last turn.
    pub waiting: bool,
    /// Barriers and parked robots cut it off, and only an edit can change that.
    pub cut_off: bool,
}

impl Hash for Route {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.left, self.digest, self.waiting).hash(hasher);
    }
}

impl Saved for Route {
    fn heap_bytes(&self) -> usize {
        self.nodes
            .as_ref()
            .map_or(0, |nodes| share_of(nodes, size_of_val(&nodes[..])))
    }
}

impl Route {
    pub fn along(nodes: Vec<Node>) -> Self {
        Self {
            left: nodes.len(),
            digest: Digest::of(&nodes),
            nodes: Some(nodes.into()),
            ..default()
        }
    }

    pub fn ahead(&self) -> impl Iterator<Item = Node> {
        self.nodes
            .iter()
            .flat_map(|nodes| nodes[..self.left].iter().rev().copied())
    }

    pub fn steps_left(&self) -> u32 {
        self.left as u32
    }

    pub fn next(&self) -> Option<Node> {
        self.ahead().next()
    }
}

/// The ticks that a robot may go without headway, beside twice its way, which a detour may take.
const MAX_TICKS_WITHOUT_HEADWAY: u64 = 300;
