//! The API of a rule in Java, whose classes are in `assets/java/robots/`.

use crate::code::java::{self, Body, Call, Dialect, Entry, Fault, Program};
use crate::text::Phrase;
use std::sync::Arc;

#[derive(Clone, Copy)]
pub(super) enum RuleCall {
    X,
    Y,
    TargetX,
    TargetY,
    Name,
    Reach,
    Move,
    Width,
    Height,
    IsOccupied,
}

impl RuleCall {
    /// By the number in [`Call::Dialect`].
    pub const ALL: [Self; 10] = [
        Self::X,
        Self::Y,
        Self::TargetX,
        Self::TargetY,
        Self::Name,
        Self::Reach,
        Self::Move,
        Self::Width,
        Self::Height,
        Self::IsOccupied,
    ];

    const fn ask(self) -> Body {
        Body::Ask(Call::Dialect(self as u8))
    }
}

pub(crate) static RULE: Dialect = Dialect {
    objects: &[("robot", "RuleRobot"), ("field", "RuleField")],
    sources: &[include_str!(
        "../../../../../assets/java/robots/RobotRule.java"
    )],
    natives: &[
        ("RuleRobot.x", RuleCall::X.ask()),
        ("RuleRobot.y", RuleCall::Y.ask()),
        ("RuleRobot.targetX", RuleCall::TargetX.ask()),
        ("RuleRobot.targetY", RuleCall::TargetY.ask()),
        ("RuleRobot.name", RuleCall::Name.ask()),
        ("RuleRobot.reach", RuleCall::Reach.ask()),
        ("RuleRobot.move", RuleCall::Move.ask()),
        ("RuleField.width", RuleCall::Width.ask()),
        ("RuleField.height", RuleCall::Height.ask()),
        ("RuleField.isOccupied", RuleCall::IsOccupied.ask()),
    ],
    entries: &[Entry {
        method: "step",
        base_class: "RobotRule",
        driver: None,
        is_repeated: true,
    }],
    base_class: "Rule",
    help: &[
        (
            "robot.move(dx, dy)",
            Phrase(
                "Steps by -1, 0 or 1 each way, and ends the turn. Down is +1.",
                "Geht je -1, 0 oder 1 weit und beendet den Zug. Nach unten ist +1.",
            ),
        ),
        (
            "robot.x()",
            Phrase(
                "The robot's column, from 0 on the left.",
                "Die Spalte des Roboters, links ab 0.",
            ),
        ),
        (
            "robot.y()",
            Phrase(
                "The robot's row, from 0 at the top.",
                "Die Zeile des Roboters, oben ab 0.",
            ),
        ),
        (
            "robot.targetX()",
            Phrase("The column of its target.", "Die Spalte seines Ziels."),
        ),
        (
            "robot.targetY()",
            Phrase("The row of its target.", "Die Zeile seines Ziels."),
        ),
        (
            "robot.name()",
            Phrase("Its name, such as \"A\".", "Sein Name, etwa \"A\"."),
        ),
        (
            "robot.reach()",
            Phrase(
                "The longest step: 1, or 2 with jumps.",
                "Der längste Schritt: 1, mit Sprüngen 2.",
            ),
        ),
        (
            "field.isOccupied(x, y)",
            Phrase(
                "True for a barrier, any robot, and the outside.",
                "Wahr für ein Hindernis, jeden Roboter und außerhalb.",
            ),
        ),
        (
            "field.width()",
            Phrase("The number of columns.", "Die Zahl der Spalten."),
        ),
        (
            "field.height()",
            Phrase("The number of rows.", "Die Zahl der Zeilen."),
        ),
    ],
    library: std::sync::OnceLock::new(),
};

pub(crate) fn compile(source: &str) -> Result<Arc<Program>, Fault> {
    java::compile(source, &RULE)
}

/// By its words, so that it also holds for a rule with a fault. The other worlds' programs may have
/// a `step` too, but no robot.
pub(crate) fn is_rule(source: &str) -> bool {
    source.contains("void step")
        && source.contains("robot.")
        && !source.contains("void my")
        && !source.contains("void act")
}
