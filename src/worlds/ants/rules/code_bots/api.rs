//! What a bot can ask for, in Java (`assets/java/ants/`) and in Python (`assets/python/ants/`).

use crate::code::DatumKind::{self, Int, Text};
use crate::code::java::{Dialect, Entry};
use crate::code::{Api, Call, Command, Source, python, sketch};
use crate::text::Phrase;

const TURN: &str = "choose";

#[derive(Clone, Copy)]
pub(super) enum AntCall {
    X,
    Y,
    Food,
    Area,
    Cells,
    Sight,
    Move,
}

impl AntCall {
    /// By the number in [`Call::World`].
    pub const ALL: [Self; 7] = [
        Self::X,
        Self::Y,
        Self::Food,
        Self::Area,
        Self::Cells,
        Self::Sight,
        Self::Move,
    ];

    const fn command(self, name: &'static str, takes: &'static [DatumKind]) -> Command {
        Command {
            name,
            takes,
            call: Call::World(self as u8),
        }
    }
}

pub(crate) static BOT_API: Api = Api {
    commands: &[
        AntCall::X.command("Ant.$x", &[]),
        AntCall::Y.command("Ant.$y", &[]),
        AntCall::Food.command("Ant.$food", &[]),
        AntCall::Area.command("Ant.$area", &[]),
        AntCall::Cells.command("Ant.$cells", &[]),
        AntCall::Sight.command("Ant.$sight", &[Int]),
        AntCall::Move.command("Ant.$move", &[Text]),
        sketch::CELL,
        sketch::LINE,
        sketch::SAY,
        sketch::CLEAR,
    ],
    turn: Some(TURN),
    help: &[
        (
            "xcoord",
            Phrase(
                "The ant's column, from 0 on the left.",
                "Die Spalte der Ameise, links ab 0.",
            ),
        ),
        (
            "ycoord",
            Phrase(
                "The ant's row, from 0 at the top.",
                "Die Zeile der Ameise, oben ab 0.",
            ),
        ),
        (
            "food",
            Phrase(
                "1 while the ant carries a crumb, and else 0.",
                "1, solange die Ameise einen Krümel trägt, sonst 0.",
            ),
        ),
        (
            "area",
            Phrase(
                "The cells round the ant, row by row: water, home, hill, friend, foe, food or empty.",
                "Die Felder um die Ameise, Zeile für Zeile: water, home, hill, friend, foe, food oder empty.",
            ),
        ),
        sketch::HELP[0],
        sketch::HELP[1],
        sketch::HELP[2],
        sketch::HELP[3],
    ],
    extras: &[&IN_JAVA, &IN_PYTHON],
};

static IN_JAVA: Dialect = Dialect {
    api: &BOT_API,
    objects: &[sketch::JAVA_OBJECT],
    sources: &[
        include_str!("../../../../../assets/java/ants/AntBot.java"),
        sketch::JAVA_SOURCE,
    ],
    entries: &[Entry {
        method: TURN,
        base_class: "AntBot",
        driver: Some("$turn"),
        parameters: 1,
        heading: "String choose(Ant ant)",
    }],
    base_class: "Bot",
    blank: EMPTY_BOT,
    library: std::sync::OnceLock::new(),
};

static IN_PYTHON: python::Dialect = python::Dialect {
    objects: &[
        (
            "_Ant",
            include_str!("../../../../../assets/python/ants/turn.py"),
        ),
        sketch::PYTHON_OBJECT,
    ],
    blank: "def choose(ant: dict) -> str:\n    # N NE E SE S SW W NW H\n    return \"H\"\n",
};

pub(super) const EMPTY_BOT: &str =
    "String choose(Ant ant) {\n  // N NE E SE S SW W NW H\n  return \"H\";\n}\n";

/// Whether it defines `choose` and does no input of its own. That also holds for one with a fault.
pub(crate) fn is_bot(source: &Source) -> bool {
    const OF_INPUT: [&str; 7] = [
        "stdin",
        "input",
        "fileinput",
        "socket",
        "ServerSocket",
        "Scanner",
        "BufferedReader",
    ];
    let essence = source.essence();
    let is_heading = |words: &[String]| match words[0].as_str() {
        "def" => words[1] == TURN && words[3] != "self" && words[4] != ",",
        "String" => words[1] == TURN && words[3] == "Ant",
        _ => false,
    };
    essence.windows(5).any(is_heading)
        && !essence.iter().any(|word| OF_INPUT.contains(&word.as_str()))
}
