//! A state machine, as the original Kara is programmed: states, each with a table of rows.

pub mod coverage;
pub mod file;
pub mod run;
#[cfg(test)]
mod tests;

use super::kara_action::KaraAction;
use super::sensors::Senses;
use super::sensors::Sensor;
use crate::sim::Breakpoint;
use bevy::math::{Rect, Vec2};
use bevy::prelude::*;

pub(crate) const MAX_STATES: usize = 200;
/// In one state.
pub(crate) const MAX_ROWS: usize = 100;
/// In one row.
pub(crate) const MAX_COMMANDS: usize = 500;

/// Where new states are put, in the coordinates of the original's diagram.
pub(crate) const PAGE: Rect = Rect {
    min: Vec2::new(70.0, 70.0),
    max: Vec2::new(430.0, 210.0),
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Automaton {
    /// Exactly one is final, and no two have the same name.
    pub states: Vec<State>,
    pub start: Option<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub name: String,
    pub description: String,
    pub place: Vec2,
    pub is_final: bool,
    /// The table's columns.
    pub sensors: Vec<Sensor>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    pub case: Case,
    pub commands: Vec<KaraAction>,
    pub next: usize,
}

/// An answer for each sensor, or `None` where either will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Case([Option<bool>; Sensor::ALL.len()]);

impl Case {
    pub fn answer(self, sensor: Sensor) -> Option<bool> {
        self.0[sensor as usize]
    }

    pub fn with(mut self, sensor: Sensor, answer: Option<bool>) -> Self {
        self.0[sensor as usize] = answer;
        self
    }

    /// Whether it holds whenever `other` does.
    pub fn covers(self, other: Self) -> bool {
        self.0
            .into_iter()
            .zip(other.0)
            .all(|(own, other)| own.is_none() || own == other)
    }
}

/// A row of a state's table, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct RowId {
    pub state: usize,
    pub row: usize,
}

impl RowId {
    pub fn breakpoint(self) -> Breakpoint {
        Breakpoint::Transition {
            state: self.state as u32,
            row: self.row as u32,
        }
    }
}

impl Automaton {
    /// A start without rows, and the final state.
    pub fn blank(first_name: String) -> Self {
        let first = State {
            name: first_name,
            place: PAGE.min,
            ..State::default()
        };
        let stop = State {
            name: "Stop".into(),
            place: PAGE.max,
            is_final: true,
            ..State::default()
        };
        Self {
            states: vec![first, stop],
            start: Some(0),
        }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.states.iter().position(|state| state.name == name)
    }

    /// The spot on the page that is farthest from every state.
    pub fn free_place(&self) -> Vec2 {
        let spots = (0..3).flat_map(|row| {
            (0..5).map(move |column| {
                PAGE.min + PAGE.size() * Vec2::new(column as f32 / 4.0, row as f32 / 2.0)
            })
        });
        let room = |spot: &Vec2| {
            let distances = self
                .states
                .iter()
                .map(|state| ((state.place - *spot) / PAGE.size()).length());
            distances.fold(f32::MAX, f32::min)
        };
        spots
            .rev()
            .max_by(|a, b| room(a).total_cmp(&room(b)))
            .unwrap_or(PAGE.min)
    }

    /// Names it `word` and the lowest number that is free. Returns its index.
    pub fn add_state(&mut self, word: &str, place: Vec2) -> usize {
        let name = (1..)
            .map(|number| format!("{word} {number}"))
            .find(|name| self.find(name).is_none());
        self.states.push(State {
            name: name.unwrap_or_default(),
            place,
            ..State::default()
        });
        let added = self.states.len() - 1;
        self.start.get_or_insert(added);
        added
    }

    /// Rows that led to it stay in their own state. The final state cannot be removed.
    pub fn remove_state(&mut self, removed: usize) {
        if self.states[removed].is_final {
            return;
        }
        self.states.remove(removed);
        let renumbered =
            |state: usize| (state != removed).then(|| state - usize::from(state > removed));
        for (own, state) in self.states.iter_mut().enumerate() {
            for row in &mut state.rows {
                row.next = renumbered(row.next).unwrap_or(own);
            }
        }
        let first = self.states.iter().position(|state| !state.is_final);
        self.start = self.start.and_then(renumbered).or(first);
    }
}

impl State {
    /// Adds or removes the sensor's column.
    pub fn toggle_sensor(&mut self, sensor: Sensor) {
        let Some(column) = self.sensors.iter().position(|known| *known == sensor) else {
            self.sensors.push(sensor);
            return;
        };
        self.sensors.remove(column);
        for row in &mut self.rows {
            row.case = row.case.with(sensor, None);
        }
    }

    /// For the first case that has no row yet.
    pub fn add_row(&mut self, next: usize) {
        if self.rows.len() < MAX_ROWS {
            let case = self.gaps().first().copied().unwrap_or_default();
            self.rows.push(Row {
                case,
                commands: Vec::new(),
                next,
            });
        }
    }
}

impl<'a> Senses<'a> {
    pub fn read_all(&self) -> Case {
        Sensor::ALL
            .into_iter()
            .fold(Case::default(), |case, sensor| {
                case.with(sensor, Some(self.read(sensor)))
            })
    }
}
