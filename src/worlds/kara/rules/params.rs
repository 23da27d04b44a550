//! The parameters of Kara's world, and the program that they choose.

use super::api::EMPTY_PROGRAM;
use super::pieces::LONGEST_SIDE;
use super::tasks::TaskKind;
use crate::code::{Source, java};
use crate::sim::params::Choice;
use crate::sim::params::{CELLS, Domain, Effect, NO_UNIT, Relevance, choice};
use crate::sim::{Param, Params, Value};
use crate::text::Phrase;

choice! {
    ProgramKind {
        FirstExit = "first-exit", "First exit", "Erster Ausgang";
        RightHand = "right-hand", "Right hand", "Rechte Hand";
        Solution = "solution", "Sample solution", "Musterlösung";
        ByHand = "by-hand", "By hand", "Von Hand";
        Own = "own", "My program", "Mein Programm";
        FirstExitMachine = "first-exit-machine", "Exit machine", "Ausgang-Automat";
        Slalom = "slalom", "Slalom machine", "Slalom-Automat";
        Spiral = "spiral", "Spiral machine", "Spiral-Automat";
        Pascal = "pascal", "Pascal machine", "Pascal-Automat";
        Langton = "langton", "Langton's ant", "Langtons Ameise";
    }
}

pub(crate) static PROGRAM: Param = Param {
    key: "program",
    label: Phrase("Program", "Programm"),
    help: Phrase(
        "What steers Kara. First exit solves every labyrinth, right hand is the exercise's rule, and the sample solution is that of the task.",
        "Was Kara steuert. Erster Ausgang löst jedes Labyrinth, Rechte Hand ist die Regel der Aufgabe, die Musterlösung gehört zur gewählten Aufgabe.",
    ),
    domain: Domain::Choice {
        options: ProgramKind::OPTIONS,
        default: "first-exit",
    },
    effect: Effect::Live,
    relevance: Relevance::always,
};

pub(crate) static SOURCE: Param = Param {
    key: "source",
    label: Phrase("Code", "Code"),
    help: Phrase(
        "Your own program: Java, Python, or the XML of a state machine. Setting it chooses that program.",
        "Das eigene Programm: Java, Python oder das XML eines Automaten. Wer es setzt, wählt dieses Programm.",
    ),
    domain: Domain::Program,
    effect: Effect::Rebuild,
    // The editor shows it.
    relevance: |_| Relevance::Absent,
};

pub(crate) static TASK: Param = Param {
    key: "task",
    label: Phrase("Task", "Aufgabe"),
    help: Phrase(
        "What Kara has to do. Each task builds worlds of its own.",
        "Was Kara tun soll. Jede Aufgabe baut eigene Welten.",
    ),
    domain: Domain::Choice {
        options: TaskKind::OPTIONS,
        default: "labyrinth",
    },
    effect: Effect::Rebuild,
    relevance: Relevance::always,
};

pub(crate) static WIDTH: Param = Param {
    key: "width",
    label: Phrase("Width", "Breite"),
    help: Phrase(
        "The width of the labyrinth or the blank world. The other tasks are two cells wider.",
        "Die Breite des Labyrinths oder der leeren Welt. Die anderen Aufgaben sind zwei Felder breiter.",
    ),
    domain: Domain::Number {
        range: 3..=LONGEST_SIDE as u32,
        everyday: 3..=40,
        default: 13,
        unit: CELLS,
    },
    effect: Effect::Rebuild,
    relevance: Relevance::always,
};

pub(crate) static CORRIDORS: Param = Param {
    key: "corridors",
    label: Phrase("Corridors", "Gänge"),
    help: Phrase(
        "The corridors of the labyrinth. In other tasks it sets the height.",
        "Die Gänge des Labyrinths. In anderen Aufgaben bestimmt das die Höhe.",
    ),
    domain: Domain::Number {
        range: 1..=499,
        everyday: 1..=15,
        default: 4,
        unit: NO_UNIT,
    },
    effect: Effect::Rebuild,
    relevance: |params| {
        if params.choice::<TaskKind>(&TASK) == TaskKind::Blank {
            return Relevance::Absent;
        }
        let is_one_row = matches!(
            params.choice(&TASK),
            TaskKind::Leaves | TaskKind::Trees | TaskKind::Tunnel
        );
        Relevance::only_if(
            !is_one_row,
            Phrase(
                "This task has one row.",
                "Diese Aufgabe hat nur eine Reihe.",
            ),
        )
    },
};

pub(crate) static HEIGHT: Param = Param {
    key: "height",
    label: Phrase("Height", "Höhe"),
    help: Phrase(
        "The height of the blank world.",
        "Die Höhe der leeren Welt.",
    ),
    domain: Domain::Number {
        range: 1..=LONGEST_SIDE as u32,
        everyday: 1..=40,
        default: 9,
        unit: CELLS,
    },
    effect: Effect::Rebuild,
    relevance: |params| match params.choice(&TASK) {
        TaskKind::Blank => Relevance::Active,
        _ => Relevance::Absent,
    },
};

pub(crate) static MAX_STEPS: Param = Param {
    key: "max_steps",
    label: Phrase("Computing limit", "Rechengrenze"),
    help: Phrase(
        "The millions of machine steps that a program may compute without an action. The window has no such limit.",
        "Die Millionen Maschinenschritte, die ein Programm ohne Aktion rechnen darf. Im Fenster gibt es diese Grenze nicht.",
    ),
    domain: Domain::Number {
        range: 1..=1_000_000,
        everyday: 1..=10_000,
        default: 3000,
        unit: NO_UNIT,
    },
    effect: Effect::Live,
    relevance: |_| Relevance::Absent,
};

pub(crate) static DRAW_LOTS: Param = Param {
    key: "draw_lots",
    label: Phrase("Draw lots", "Auslosen"),
    help: Phrase(
        "Where several rows of a state machine fit, one is chosen at random. Otherwise that is an error.",
        "Passen mehrere Zeilen eines Automaten, wird eine zufällig gewählt. Sonst ist das ein Fehler.",
    ),
    domain: Domain::Flag { default: false },
    effect: Effect::Live,
    relevance: |params| match source(params).is_diagram() {
        true => Relevance::Active,
        false => Relevance::Absent,
    },
};

/// The samples' comments, and the names of their states.
const TRANSLATIONS: &[Phrase] = &[
    Phrase(
        "Keep a tree on the right until there is a leaf.",
        "Bäume rechts halten, bis zum Blatt.",
    ),
    Phrase(
        "Heading east, up is on the left.",
        "Richtung Osten ist oben links.",
    ),
    Phrase(
        "Ahead, else to the left, else to the right.",
        "Geradeaus, sonst links, sonst rechts.",
    ),
    Phrase("\"east\"", "\"nach Osten\""),
    Phrase("\"west\"", "\"nach Westen\""),
    Phrase("\"climb\"", "\"hinauf\""),
    Phrase("\"round right\"", "\"rechts herum\""),
    Phrase("\"round left\"", "\"links herum\""),
    Phrase("\"line\"", "\"Linie\""),
    Phrase("\"corner\"", "\"Ecke\""),
    Phrase("\"even\"", "\"gerade\""),
    Phrase("\"odd\"", "\"ungerade\""),
    Phrase("\"back\"", "\"zurück\""),
    Phrase("\"next row\"", "\"neue Reihe\""),
    Phrase("\"crawl\"", "\"krabbeln\""),
];

/// The user's own program stays as it is written.
pub(super) fn translations(params: &Params) -> &'static [Phrase] {
    match params.choice(&PROGRAM) {
        ProgramKind::Own => &[],
        _ => TRANSLATIONS,
    }
}

macro_rules! machine {
    ($name:literal) => {
        Source::diagram(include_str!(concat!(
            "../../../../assets/machines/",
            $name,
            ".kara"
        )))
    };
}

/// The chosen program.
pub(crate) fn source(params: &Params) -> Source {
    let java = |code| Source::code(&java::LANGUAGE, code);
    match params.choice(&PROGRAM) {
        ProgramKind::FirstExit => java(TaskKind::Labyrinth.solution()),
        ProgramKind::RightHand => java(include_str!("../../../../assets/java/right-hand.java")),
        ProgramKind::FirstExitMachine => machine!("labyrinth"),
        ProgramKind::Slalom => machine!("slalom"),
        ProgramKind::Spiral => machine!("spiral"),
        ProgramKind::Pascal => machine!("pascal"),
        ProgramKind::Langton => machine!("langton"),
        ProgramKind::Solution => java(params.choice::<TaskKind>(&TASK).solution()),
        ProgramKind::Own if let Some(own) = params.program(&SOURCE) => own.clone(),
        ProgramKind::Own | ProgramKind::ByHand => java(EMPTY_PROGRAM),
    }
}

/// New code is meant to run, and a labyrinth's program is no use for another task.
pub(super) fn follow_up(changed: &Param, params: &mut Params) {
    let is_for_labyrinths = matches!(
        params.choice(&PROGRAM),
        ProgramKind::FirstExit | ProgramKind::RightHand | ProgramKind::FirstExitMachine
    );
    if *changed == SOURCE {
        params.store(&PROGRAM, Value::Name("own".into()));
    } else if *changed == TASK
        && is_for_labyrinths
        && params.choice::<TaskKind>(&TASK) != TaskKind::Labyrinth
    {
        params.store(&PROGRAM, Value::Name("solution".into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_comment_of_a_built_in_program_has_its_german() {
        let solutions = TaskKind::ALL.iter().map(|task| task.solution());
        let programs = solutions.chain([include_str!("../../../../assets/java/right-hand.java")]);
        let lines = programs.flat_map(str::lines);
        let comments: Vec<_> = lines
            .filter_map(|line| Some(line.split_once("// ")?.1))
            .collect();
        assert!(!comments.is_empty());
        assert!(
            comments
                .iter()
                .all(|comment| TRANSLATIONS.iter().any(|known| known.0 == *comment))
        );
    }
}
