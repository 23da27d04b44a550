//! What a rule can ask for. Its classes in Java are in `assets/java/robots/`.

use crate::code::DatumKind::{self, Int};
use crate::code::java::{Dialect, Entry};
use crate::code::{Api, Call, Command, Source, python, sketch};
use crate::text::Phrase;
use crate::worlds::robots::rules::params::EMPTY_RULE;

const TURN: &str = "step";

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
    /// By the number in [`Call::World`].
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

    const fn command(self, name: &'static str, takes: &'static [DatumKind]) -> Command {
        Command {
            name,
            takes,
            call: Call::World(self as u8),
        }
    }
}

pub(crate) static RULE_API: Api = Api {
    commands: &[
        RuleCall::X.command("robot.x", &[]),
        RuleCall::Y.command("robot.y", &[]),
        RuleCall::TargetX.command("robot.targetX", &[]),
        RuleCall::TargetY.command("robot.targetY", &[]),
        RuleCall::Name.command("robot.name", &[]),
        RuleCall::Reach.command("robot.reach", &[]),
        RuleCall::Move.command("robot.move", &[Int, Int]),
        RuleCall::Width.command("field.width", &[]),
        RuleCall::Height.command("field.height", &[]),
        RuleCall::IsOccupied.command("field.isOccupied", &[Int, Int]),
        sketch::CELL,
        sketch::LINE,
        sketch::SAY,
        sketch::CLEAR,
    ],
    turn: Some(TURN),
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
        sketch::HELP[0],
        sketch::HELP[1],
        sketch::HELP[2],
        sketch::HELP[3],
    ],
    extras: &[&IN_JAVA, &IN_PYTHON],
};

static IN_PYTHON: python::Dialect = python::Dialect {
    objects: &[("robot", ""), ("field", ""), sketch::PYTHON_OBJECT],
    blank: "def step() -> None:\n    robot.move(0, 0)\n",
};

pub(crate) static IN_JAVA: Dialect = Dialect {
    api: &RULE_API,
    objects: &[
        ("robot", "RuleRobot"),
        ("field", "RuleField"),
        sketch::JAVA_OBJECT,
    ],
    sources: &[
        include_str!("../../../../../assets/java/robots/RobotRule.java"),
        sketch::JAVA_SOURCE,
    ],
    entries: &[Entry {
        method: TURN,
        base_class: "RobotRule",
        driver: None,
        parameters: 0,
        heading: "public void step()",
    }],
    base_class: "Rule",
    blank: EMPTY_RULE,
    library: std::sync::OnceLock::new(),
};

/// By its words, so that it also holds for a rule with a fault. The other worlds' programs may have
/// a `step` too, but no robot.
pub(crate) fn is_rule(source: &Source) -> bool {
    let code = source.text();
    let starts_elsewhere = code.contains("void my") || code.contains("void act");
    code.contains("robot.")
        && !starts_elsewhere
        && source
            .essence()
            .windows(2)
            .any(|pair| pair[0] == TURN && pair[1] == "(")
}
