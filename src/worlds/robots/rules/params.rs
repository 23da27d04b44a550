//! The parameters of the robots' world.

use crate::code::{Source, java};
use crate::sim::Size;
use crate::sim::params::Choice;
use crate::sim::params::{CELLS, Domain, Effect, NO_UNIT, PERCENT, Relevance, Unit, choice};
use crate::sim::{MAX_ACTORS, MAX_SIDE, Param, Params, Value};
use crate::text::Phrase;

choice! {
    FieldTask {
        None = "none", "None", "Keine";
        OpenField = "open-field", "Open field", "Freie Bahn";
        OneWall = "one-wall", "One wall", "Eine Wand";
        Crossing = "crossing", "Oncoming traffic", "Gegenverkehr";
        Door = "door", "The door", "Die Tür";
        DeadEnd = "dead-end", "Dead end", "Sackgasse";
        CrowdedDoor = "crowded-door", "Crowded door", "Gedränge an der Tür";
    }
}

choice! {
    Strategy {
        Cooperative = "cooperative", "Cooperative", "Gemeinsam";
        Classic = "classic", "Classic", "Klassisch";
        Sidestep = "sidestep", "Sidestep", "Ausweichen";
        Shortest = "shortest", "Shortest path", "Kürzester Weg";
        ClassicJava = "classic-java", "Classic, in Java", "Klassisch in Java";
        Explorer = "explorer", "Explorer, in Java", "Kundschafter";
        Own = "own", "My rule", "Meine Regel";
    }
}

choice! {
    Parked {
        Stay = "stay", "Stay", "Bleiben stehen";
        Yield = "yield", "Make way", "Machen Platz";
    }
}

choice! {
    Landscape {
        Grid = "grid", "Grid", "Raster";
        Random = "random", "Random", "Zufall";
        Rooms = "rooms", "Rooms", "Räume";
        Maze = "maze", "Maze", "Irrgarten";
        Warehouse = "warehouse", "Warehouse", "Lager";
        Depot = "depot", "Depot with stations", "Lager mit Stationen";
    }
}

pub(super) static ALL: &[&Param] = &[
    &STRATEGY,
    &ROBOTS,
    &JUMPS,
    &DIAGONAL,
    &PARKED,
    &EFFORT,
    &ENDLESS,
    &PASS_THROUGH,
    &SOURCE,
    &TIME_LIMIT,
    &TASK,
    &TERRAIN,
    &WIDTH,
    &HEIGHT,
    &BARRIER_ROWS,
    &BARRIER_COLS,
    &DENSITY,
    &PASSAGE,
];

pub(crate) static STRATEGY: Param = Param {
    key: "strategy",
    label: Phrase("Strategy", "Strategie"),
    help: Phrase(
        "How robots choose their steps. Classic is the exercise's rule, sidestep dodges from the robot's own cell, \
         shortest path plans each robot's way alone, and cooperative plans all together. The others are programs, to read and to write in Java or Python.",
        "Wie die Roboter ihre Schritte wählen. Klassisch ist die Regel der Aufgabe, Ausweichen geht vom eigenen Feld \
         aus, Kürzester Weg plant für jeden allein, und Gemeinsam plant für alle zusammen. Die übrigen sind Programme, zum Lesen und Schreiben in Java oder Python.",
    ),
    domain: Domain::Choice {
        options: Strategy::OPTIONS,
        default: "cooperative",
    },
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
    domain: Domain::Number {
        range: 1..=MAX_ACTORS,
        everyday: 1..=1000,
        default: 10,
        unit: NO_UNIT,
    },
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
        let reason = Phrase(
            "Only the classic strategy and written rules jump.",
            "Nur die klassische Strategie und geschriebene Regeln springen.",
        );
        Relevance::only_if(strategy(params).may_jump(), reason)
    },
};

pub(crate) static DIAGONAL: Param = Param {
    key: "diagonal",
    label: Phrase("Diagonal steps", "Schräge Schritte"),
    help: Phrase(
        "Robots step to 8 neighbours, or else to 4.",
        "Roboter gehen auf 8 Nachbarfelder, sonst auf 4.",
    ),
    domain: Domain::Flag { default: true },
    effect: Effect::Live,
    relevance: |params| {
        let reason = Phrase(
            "This strategy always uses 8 neighbours.",
            "Diese Strategie nutzt immer 8 Nachbarn.",
        );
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
    domain: Domain::Choice {
        options: Parked::OPTIONS,
        default: "stay",
    },
    effect: Effect::Live,
    relevance: with_a_whole_plan,
};

fn with_a_whole_plan(params: &Params) -> Relevance {
    if params.flag(&ENDLESS) {
        return Relevance::Greyed(Phrase(
            "In endless mode robots never park.",
            "Im Endlosmodus parken die Roboter nie.",
        ));
    }
    with_cooperation(params)
}

fn with_cooperation(params: &Params) -> Relevance {
    let reason = Phrase(
        "Only the cooperative strategy has this choice.",
        "Das gibt es nur bei der Strategie Gemeinsam.",
    );
    Relevance::only_if(strategy(params) == Strategy::Cooperative, reason)
}

pub(crate) static EFFORT: Param = Param {
    key: "effort",
    label: Phrase("Effort", "Aufwand"),
    help: Phrase(
        "Work spent on planning. 0 takes the first plan, and 10 takes seconds for a shorter one. In endless mode robots form lanes from 1, and plan ahead from 5.",
        "Rechenarbeit für die Planung. 0 nimmt den ersten Plan, 10 sucht sekundenlang einen kürzeren. Im Endlosmodus bilden die Roboter ab 1 Spuren und planen ab 5 voraus.",
    ),
    domain: Domain::Number {
        range: 0..=10,
        everyday: 0..=10,
        default: 1,
        unit: NO_UNIT,
    },
    effect: Effect::Live,
    relevance: with_cooperation,
};

pub(crate) static ENDLESS: Param = Param {
    key: "endless",
    label: Phrase("Endless", "Endlos"),
    help: Phrase(
        "Each robot that arrives gets a new target. In a depot, it brings parcels from the shelves to the stations.",
        "Jeder Roboter, der ankommt, erhält ein neues Ziel. Im Lager mit Stationen bringt er Pakete von den Regalen dorthin.",
    ),
    domain: Domain::Flag { default: false },
    effect: Effect::Live,
    relevance: Relevance::always,
};

pub(crate) static PASS_THROUGH: Param = Param {
    key: "pass_through",
    label: Phrase("Pass through", "Durchfahren"),
    help: Phrase(
        "Robots may share cells and jump, so that a solution with illegal moves can be played on.",
        "Roboter dürfen Felder teilen und springen, damit eine Lösung mit unerlaubten Zügen weiterläuft.",
    ),
    domain: Domain::Flag { default: false },
    effect: Effect::Live,
    relevance: |params| match params.flag(&PASS_THROUGH) {
        true => Relevance::Active,
        false => Relevance::Absent,
    },
};

pub(crate) static SOURCE: Param = Param {
    key: "source",
    label: Phrase("Code", "Code"),
    help: Phrase(
        "Your own rule in Java or Python. Setting it chooses that strategy.",
        "Die eigene Regel in Java oder Python. Wer sie setzt, wählt diese Strategie.",
    ),
    domain: Domain::Program,
    effect: Effect::Rebuild,
    // The editor shows it.
    relevance: |_| Relevance::Absent,
};

pub(crate) static TIME_LIMIT: Param = Param {
    key: "time_limit",
    label: Phrase("Time for a turn", "Zeit je Zug"),
    help: Phrase(
        "How long an outside program has for one robot's turn.",
        "So lange hat ein fremdes Programm für den Zug eines Roboters.",
    ),
    domain: Domain::Number {
        range: 10..=600_000,
        everyday: 50..=5000,
        default: 1000,
        unit: Unit::symbol("ms"),
    },
    effect: Effect::Live,
    relevance: |_| Relevance::Absent,
};

pub(crate) static TASK: Param = Param {
    key: "task",
    label: Phrase("Task", "Aufgabe"),
    help: Phrase(
        "A task for a rule. It builds fields of its own, in place of the terrain.",
        "Eine Aufgabe für eine Regel. Sie baut eigene Felder statt des Geländes.",
    ),
    domain: Domain::Choice {
        options: FieldTask::OPTIONS,
        default: "none",
    },
    effect: Effect::Rebuild,
    relevance: |params| match strategy(params).is_rule() || has_task(params) {
        true => Relevance::Active,
        false => Relevance::Absent,
    },
};

fn has_task(params: &Params) -> bool {
    params.choice::<FieldTask>(&TASK) != FieldTask::None
}

pub(crate) static TERRAIN: Param = Param {
    key: "terrain",
    label: Phrase("Terrain", "Gelände"),
    help: Phrase(
        "How the barriers are laid out. The grid is the exercise's.",
        "Wie die Hindernisse liegen. Das Raster ist das der Aufgabe.",
    ),
    domain: Domain::Choice {
        options: Landscape::OPTIONS,
        default: "grid",
    },
    effect: Effect::Rebuild,
    relevance: |params| on_terrain(params, Landscape::ALL),
};

pub(crate) static DENSITY: Param = Param {
    key: "density",
    label: Phrase("Density", "Dichte"),
    help: Phrase(
        "The share of cells that are barriers on random terrain.",
        "Der Anteil der Felder, die im Zufallsgelände Hindernisse sind.",
    ),
    domain: Domain::Number {
        range: 0..=40,
        everyday: 0..=40,
        default: 20,
        unit: PERCENT,
    },
    effect: Effect::Rebuild,
    relevance: |params| on_terrain(params, &[Landscape::Random]),
};

pub(crate) static PASSAGE: Param = Param {
    key: "passage",
    label: Phrase("Passages", "Durchgänge"),
    help: Phrase(
        "The width of doors, corridors and aisles.",
        "Die Breite von Türen und Gängen.",
    ),
    domain: Domain::Number {
        range: 1..=8,
        everyday: 1..=8,
        default: 2,
        unit: CELLS,
    },
    effect: Effect::Rebuild,
    relevance: |params| {
        on_terrain(
            params,
            &[
                Landscape::Rooms,
                Landscape::Maze,
                Landscape::Warehouse,
                Landscape::Depot,
            ],
        )
    },
};

fn on_terrain(params: &Params, landscapes: &[Landscape]) -> Relevance {
    if has_task(params) {
        return Relevance::Absent;
    }
    let reason = Phrase(
        "This belongs to another terrain.",
        "Das gehört zu einem anderen Gelände.",
    );
    Relevance::only_if(landscapes.contains(&params.choice(&TERRAIN)), reason)
}

const fn side(key: &'static str, label: Phrase, help: Phrase, default: u32) -> Param {
    let domain = Domain::Number {
        range: 2..=MAX_SIDE as u32,
        everyday: 8..=200,
        default,
        unit: CELLS,
    };
    Param {
        key,
        label,
        help,
        domain,
        effect: Effect::Rebuild,
        relevance: Relevance::always,
    }
}

pub(crate) static WIDTH: Param = side(
    "width",
    Phrase("Width", "Breite"),
    Phrase("The width of the field.", "Die Breite des Geländes."),
    80,
);
pub(crate) static HEIGHT: Param = side(
    "height",
    Phrase("Height", "Höhe"),
    Phrase("The height of the field.", "Die Höhe des Geländes."),
    40,
);

const fn barriers(key: &'static str, label: Phrase, help: Phrase) -> Param {
    let domain = Domain::Number {
        range: 0..=(MAX_SIDE as u32 - 1) / 2,
        everyday: 0..=16,
        default: 3,
        unit: NO_UNIT,
    };
    Param {
        key,
        label,
        help,
        domain,
        effect: Effect::Rebuild,
        relevance: |params| on_terrain(params, &[Landscape::Grid]),
    }
}

pub(crate) static BARRIER_ROWS: Param = barriers(
    "barrier_rows",
    Phrase("Barrier rows", "Hindernisreihen"),
    Phrase(
        "Rows of barriers. With 0 there are none.",
        "Reihen von Hindernissen. Bei 0 gibt es keine.",
    ),
);
pub(crate) static BARRIER_COLS: Param = barriers(
    "barrier_cols",
    Phrase("Barrier columns", "Hindernisspalten"),
    Phrase(
        "Columns of barriers. With 0 there are none.",
        "Spalten von Hindernissen. Bei 0 gibt es keine.",
    ),
);

impl Strategy {
    /// Whether it looks further than one step.
    pub fn plans(self) -> bool {
        matches!(self, Self::Cooperative | Self::Shortest)
    }

    /// Whether it is a program that users can read and write.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::ClassicJava | Self::Explorer | Self::Own)
    }

    pub fn dodges(self) -> bool {
        matches!(self, Self::Classic | Self::Sidestep)
    }

    pub fn may_jump(self) -> bool {
        self == Self::Classic || self.is_rule()
    }
}

pub(crate) fn strategy(params: &Params) -> Strategy {
    params.choice(&STRATEGY)
}

/// Whether a robot on its target is a wall from then on.
pub(super) fn parks(params: &Params) -> bool {
    !params.flag(&ENDLESS)
        && (strategy(params) != Strategy::Cooperative
            || params.choice::<Parked>(&PARKED) == Parked::Stay)
}

pub(crate) const EMPTY_RULE: &str = "void step() {\n  robot.move(1, 0);\n}\n";
const EXPLORER: &str = include_str!("../../../../assets/java/robots/explorer.java");

/// The program of the chosen strategy, if it is a rule.
pub(crate) fn rule_source(params: &Params) -> Option<Source> {
    let sample = match strategy(params) {
        Strategy::ClassicJava => include_str!("../../../../assets/java/robots/classic.java"),
        Strategy::Explorer => EXPLORER,
        Strategy::Own if let Some(own) = params.program(&SOURCE) => return Some(own.clone()),
        Strategy::Own => EMPTY_RULE,
        _ => return None,
    };
    Some(Source::code(&java::LANGUAGE, sample))
}

/// The samples' comments. The user's own rule stays as it is written.
pub(super) fn translations(params: &Params) -> &'static [Phrase] {
    match strategy(params) {
        Strategy::Own => &[],
        _ => &[
            Phrase(
                "The directions to dodge in.",
                "Die Richtungen zum Ausweichen.",
            ),
            Phrase(
                "At an edge, dodge inward.",
                "Am Rand nach innen ausweichen.",
            ),
            Phrase(
                "How often it has stood on each cell.",
                "Wie oft er auf jedem Feld stand.",
            ),
            Phrase(
                "Near is good, and new is better.",
                "Nah ist gut, neu ist besser.",
            ),
        ],
    }
}

/// New code is meant to run, and a task needs its kind of field.
pub(super) fn follow_up(changed: &Param, params: &mut Params) {
    if *changed == SOURCE && params.program(&SOURCE).is_some() {
        params.store(&STRATEGY, Value::Name("own".into()));
    } else if *changed == TASK {
        params.choice::<FieldTask>(&TASK).follow_up(params);
    }
}

impl FieldTask {
    /// A field that suits the task.
    pub(super) fn follow_up(self, params: &mut Params) {
        if self != Self::None {
            params.follow(&WIDTH, USUAL.width as usize);
            params.follow(&HEIGHT, USUAL.height as usize);
            params.follow(&ROBOTS, self.robots(USUAL.height as u32));
        }
    }

    /// The robots on a field of this height.
    pub fn robots(self, height: u32) -> usize {
        match self {
            Self::None | Self::OpenField | Self::OneWall | Self::Door | Self::DeadEnd => 1,
            Self::Crossing => 2 * (height as usize / 4),
            Self::CrowdedDoor => height as usize - 3,
        }
    }
}

const USUAL: Size = Size::new(19, 11);
