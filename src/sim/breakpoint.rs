//! Where a program is to stop.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub(crate) enum Breakpoint {
    /// From 1.
    Line(u32),
    /// Of a state machine, each from 0.
    Transition { state: u32, row: u32 },
}

/// Files hold a breakpoint as one number. Those of transitions begin here.
const FIRST_TRANSITION: u32 = 1 << 24;
const NUMBERS_A_STATE: u32 = 100;

impl From<u32> for Breakpoint {
    fn from(stored: u32) -> Self {
        match stored.checked_sub(FIRST_TRANSITION) {
            None => Self::Line(stored),
            Some(number) => Self::Transition {
                state: number / NUMBERS_A_STATE,
                row: number % NUMBERS_A_STATE,
            },
        }
    }
}

impl From<Breakpoint> for u32 {
    fn from(breakpoint: Breakpoint) -> Self {
        match breakpoint {
            Breakpoint::Line(line) => line,
            Breakpoint::Transition { state, row } => {
                FIRST_TRANSITION + state * NUMBERS_A_STATE + row
            }
        }
    }
}
