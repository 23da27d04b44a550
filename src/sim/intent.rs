//! All that a brain can write.

use super::grid::Step;
use bevy::prelude::*;

/// What a mover wants in this tick: steps in order of preference, or an action that its world
/// defines.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(crate) struct Intent {
    /// Unused places hold [`Step::STAY`]. After the Move phase the step that was taken comes first.
    pub steps: [Step; 3],
    /// Zero is none, as with a step.
    pub action: u8,
    /// Set by the Move phase.
    pub granted: bool,
}

impl Intent {
    pub fn step(step: Step) -> Self {
        Self::any_of([step, Step::STAY, Step::STAY])
    }

    pub fn any_of(steps: [Step; 3]) -> Self {
        Self {
            steps,
            ..Self::default()
        }
    }

    pub fn act(action: u8) -> Self {
        Self {
            action,
            ..Self::default()
        }
    }

    #[inline]
    pub fn is_refused(&self) -> bool {
        !self.granted & (self.steps[0] != Step::STAY)
    }
}
