//! Cells, steps and directions. The origin is top left and y grows downward.

use crate::text::{Text, text};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::{fmt, ops};

pub(crate) const MAX_SIDE: i32 = 2048;
pub(crate) const MAX_ACTORS: u32 = 1_000_000;

/// Where an entity is.
#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
)]
pub(crate) struct Cell {
    pub x: i32,
    pub y: i32,
}

impl Cell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Steps to `other` over 8 neighbours on open ground.
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// One step nearer on each axis where the two differ.
    #[inline]
    pub fn step_toward(self, other: Self) -> Step {
        Step::new(
            (other.x - self.x).signum() as i8,
            (other.y - self.y).signum() as i8,
        )
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Direction::ALL
            .into_iter()
            .map(move |direction| self + direction.step())
    }

    /// The square of cells within `range`, row by row.
    pub fn around(self, range: i32) -> impl Iterator<Item = Self> {
        Size::new(2 * range + 1, 2 * range + 1)
            .cells_from(Self::new(self.x - range, self.y - range))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Step {
    pub x: i8,
    pub y: i8,
}

impl Step {
    pub const STAY: Self = Self::new(0, 0);

    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }

    #[inline]
    pub fn reach(self) -> i8 {
        self.x.abs().max(self.y.abs())
    }

    #[inline]
    pub fn is_diagonal(self) -> bool {
        (self.x != 0) & (self.y != 0)
    }

    pub fn reversed(self) -> Self {
        Self::new(-self.x, -self.y)
    }

    #[inline]
    pub fn direction(self) -> Option<Direction> {
        use Direction::*;
        static BY_SIGN: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        BY_SIGN[(self.y.signum() + 1) as usize][(self.x.signum() + 1) as usize]
    }

    /// A number below 25, for steps that reach up to two cells.
    #[inline]
    pub fn code(self) -> u8 {
        ((self.y + 2) * 5 + self.x + 2) as u8
    }

    pub fn from_code(code: u8) -> Self {
        Self::new((code % 5) as i8 - 2, (code / 5) as i8 - 2)
    }
}

impl ops::Add<Step> for Cell {
    type Output = Self;

    #[inline]
    fn add(self, step: Step) -> Self {
        Self::new(self.x + i32::from(step.x), self.y + i32::from(step.y))
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Direction {
    #[default]
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// Clockwise from north.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [
            North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest,
        ]
    };

    #[inline]
    pub fn step(self) -> Step {
        static STEPS: [(i8, i8); 8] = [
            (0, -1),
            (1, -1),
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
        ];
        let (x, y) = STEPS[self as usize];
        Step::new(x, y)
    }

    /// What outside programs call the steps: in the order of [`Self::ALL`], then holding.
    pub const MOVE_NAMES: [&str; 9] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "H"];

    pub fn step_named(name: &str) -> Option<Step> {
        let number = Self::MOVE_NAMES.iter().position(|known| *known == name)?;
        Some(
            Self::ALL
                .get(number)
                .map_or(Step::STAY, |direction| direction.step()),
        )
    }

    /// Turned clockwise by eighths of a circle.
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    pub fn left(self) -> Self {
        self.turned(-2)
    }

    pub fn right(self) -> Self {
        self.turned(2)
    }
}

/// The size of a map; as a component, the cells that a piece covers.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const ONE: Self = Self::new(1, 1);

    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    /// A size from outside, checked before any memory is taken for it.
    pub fn checked(width: i64, height: i64, longest: i32) -> Result<Self, Text> {
        let sides = 1..=i64::from(longest);
        if sides.contains(&width) && sides.contains(&height) {
            return Ok(Self::new(width as i32, height as i32));
        }
        Err(text!(
            "a map of {width} × {height} cells is not possible: each side takes 1 to {longest}",
            "eine Karte mit {width} × {height} Feldern ist nicht möglich: jede Seite hat 1 bis {longest}"
        ))
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32
    }

    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.cells_from(Cell::default())
    }

    pub fn cells_from(self, corner: Cell) -> impl Iterator<Item = Cell> {
        (0..self.height)
            .flat_map(move |y| (0..self.width).map(move |x| Cell::new(corner.x + x, corner.y + y)))
    }
}
