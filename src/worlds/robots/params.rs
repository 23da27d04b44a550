//! The parameters of the robots' world.

use crate::sim::params::*;
use crate::sim::{MAX_ACTORS, MAX_SIDE};
use crate::text::Phrase;

choice! {
    Strategy {
        Classic = "classic", "Classic", "Klassisch";
        Sidestep = "sidestep", "Sidestep", "Ausweichen";
        Shortest = "shortest", "Shortest path", "Kürzester Weg";
    }
}

choice! {
    Parked {
        Stay = "stay", "Stay", "Bleiben stehen";
        Yield = "yield", "Make way", "Machen Platz";
    }
}

pub(super) static ALL: &[&Param] =
    &[&STRATEGY, &ROBOTS, &JUMPS, &DIAGONAL, &PARKED, &WIDTH, &HEIGHT, &BARRIER_ROWS, &BARRIER_COLS];

pub(crate) static STRATEGY: Param = Param {
    key: "strategy",
    label: Phrase("Strategy", "Strategie"),
    help: Phrase(
        "How robots choose their steps. Classic is the exercise's rule, sidestep dodges from the robot's own cell, and \
         shortest path plans each robot's way alone.",
        "Wie die Roboter ihre Schritte wählen. Klassisch ist die Regel der Aufgabe, Ausweichen geht vom eigenen Feld \
         aus, und Kürzester Weg plant für jeden Roboter allein.",
    ),
    domain: Domain::Choice { options: Strategy::OPTIONS, default: "shortest" },
    effect: Effect::Live,
    relevance: Relevance::always,
};

pub(crate) static ROBOTS: Param = Param {
    key: "robots",
    label: Phrase("Robots", "Roboter"),
    help: Phrase(
        "How many robots there are. They join or leave the running world.",
        "Wie viele Roboter es gibt. Sie kommen im laufenden Spiel dazu oder verschwinden.",
    ),
    domain: Domain::Number { range: 1..=MAX_ACTORS, everyday: 1..=1000, default: 10, unit: NO_UNIT },
    effect: Effect::Live,
    relevance: Relevance::always,
};

pub(crate) static JUMPS: Param = Param {
    key: "jumps",
    label: Phrase("Jumps", "Sprünge"),
    help: Phrase(
        "Lets a dodging robot land two cells away, as the exercise's code does.",
        "Ein ausweichender Roboter darf zwei Felder weit springen, wie im Code der Aufgabe.",
    ),
    domain: Domain::Flag { default: false },
    effect: Effect::Live,
    relevance: |params| {
        let reason = Phrase("Only the classic strategy jumps.", "Nur die klassische Strategie springt.");
        Relevance::only_if(strategy(params) == Strategy::Classic, reason)
    },
};

pub(crate) static DIAGONAL: Param = Param {
    key: "diagonal",
    label: Phrase("Diagonal steps", "Schräge Schritte"),
    help: Phrase("Robots step to 8 neighbours, or else to 4.", "Roboter gehen auf 8 Nachbarfelder, sonst auf 4."),
    domain: Domain::Flag { default: true },
    effect: Effect::Live,
    relevance: |params| {
        let reason = Phrase("This strategy always uses 8 neighbours.", "Diese Strategie nutzt immer 8 Nachbarn.");
        Relevance::only_if(strategy(params).plans(), reason)
    },
};

pub(crate) static PARKED: Param = Param {
    key: "parked",
    label: Phrase("Robots at home", "Roboter im Ziel"),
    help: Phrase(
        "Whether a robot on its target stays there, or may step aside and return.",
        "Ob ein Roboter im Ziel stehen bleibt oder kurz Platz machen darf.",
    ),
    domain: Domain::Choice { options: Parked::OPTIONS, default: "stay" },
    effect: Effect::Live,
    relevance: |_| {
        Relevance::Greyed(Phrase(
            "This strategy asks nobody to make way.",
            "Diese Strategie bittet niemanden um Platz.",
        ))
    },
};

const fn side(key: &'static str, label: Phrase, help: Phrase, default: u32) -> Param {
    let domain = Domain::Number { range: 2..=MAX_SIDE as u32, everyday: 8..=200, default, unit: CELLS };
    Param { key, label, help, domain, effect: Effect::Rebuild, relevance: Relevance::always }
}

pub(crate) static WIDTH: Param =
    side("width", Phrase("Width", "Breite"), Phrase("The width of the field.", "Die Breite des Geländes."), 80);
pub(crate) static HEIGHT: Param =
    side("height", Phrase("Height", "Höhe"), Phrase("The height of the field.", "Die Höhe des Geländes."), 40);

const fn barriers(key: &'static str, label: Phrase, help: Phrase) -> Param {
    let domain = Domain::Number { range: 0..=(MAX_SIDE as u32 - 1) / 2, everyday: 0..=16, default: 3, unit: NO_UNIT };
    Param { key, label, help, domain, effect: Effect::Rebuild, relevance: Relevance::always }
}

pub(crate) static BARRIER_ROWS: Param = barriers(
    "barrier_rows",
    Phrase("Barrier rows", "Hindernisreihen"),
    Phrase("Rows of barriers. With 0 there are none.", "Reihen von Hindernissen. Bei 0 gibt es keine."),
);
pub(crate) static BARRIER_COLS: Param = barriers(
    "barrier_cols",
    Phrase("Barrier columns", "Hindernisspalten"),
    Phrase("Columns of barriers. With 0 there are none.", "Spalten von Hindernissen. Bei 0 gibt es keine."),
);

impl Strategy {
    /// Whether it looks further than one step.
    pub fn plans(self) -> bool {
        !matches!(self, Self::Classic | Self::Sidestep)
    }
}

pub(crate) fn strategy(params: &Params) -> Strategy {
    params.choice(&STRATEGY)
}
