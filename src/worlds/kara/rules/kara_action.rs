//! The five things that Kara can do, by program or by hand.

use super::api::KaraCall;
use crate::sim::{Action, Direction, Intent};
use crate::text::Phrase;

/// The numbers stand in run files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum KaraAction {
    Move = 0,
    TurnLeft = 1,
    TurnRight = 2,
    PutLeaf = 3,
    RemoveLeaf = 4,
}

pub(super) const fn by_hand(name: &'static str, label: Phrase, key: &'static str) -> Action {
    Action {
        name,
        label,
        for_one: label,
        key: Some(key),
    }
}

/// In the order of [`KaraAction::ALL`].
pub(super) static BY_HAND: [Action; 5] = [
    by_hand("move", Phrase("Move", "Schritt"), "W"),
    by_hand("turn-left", Phrase("Left", "Links"), "A"),
    by_hand("turn-right", Phrase("Right", "Rechts"), "D"),
    by_hand("put-leaf", Phrase("Put leaf", "Blatt legen"), "Q"),
    by_hand("remove-leaf", Phrase("Take leaf", "Blatt nehmen"), "S"),
];

impl KaraAction {
    pub const ALL: [Self; 5] = [
        Self::Move,
        Self::TurnLeft,
        Self::TurnRight,
        Self::PutLeaf,
        Self::RemoveLeaf,
    ];

    /// As in Java and in the file of a state machine.
    pub fn name(self) -> &'static str {
        match self {
            Self::Move => "move",
            Self::TurnLeft => "turnLeft",
            Self::TurnRight => "turnRight",
            Self::PutLeaf => "putLeaf",
            Self::RemoveLeaf => "removeLeaf",
        }
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Move => Phrase("One step forward", "Einen Schritt vor"),
            Self::TurnLeft => Phrase("Turn left", "Links drehen"),
            Self::TurnRight => Phrase("Turn right", "Rechts drehen"),
            Self::PutLeaf => Phrase("Put down a leaf", "Kleeblatt legen"),
            Self::RemoveLeaf => Phrase("Pick up the leaf", "Kleeblatt aufnehmen"),
        }
    }

    pub(super) fn of_call(call: KaraCall) -> Option<Self> {
        [
            KaraCall::Move,
            KaraCall::TurnLeft,
            KaraCall::TurnRight,
            KaraCall::PutLeaf,
            KaraCall::RemoveLeaf,
        ]
        .iter()
        .position(|known| *known == call)
        .map(|at| Self::ALL[at])
    }

    pub fn intent(self, facing: Direction) -> Intent {
        if self == Self::Move {
            Intent::step(facing.step())
        } else {
            Intent::act(self as u8)
        }
    }

    pub fn of(intent: &Intent) -> Option<Self> {
        Self::ALL
            .get(intent.action as usize)
            .copied()
            .filter(|_| *intent != Intent::default())
    }
}
