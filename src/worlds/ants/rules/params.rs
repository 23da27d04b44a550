//! The parameters of the ant game.

use crate::code::outside::TimeLimits;
use crate::sim::params::Choice;
use crate::sim::params::Unit;
use crate::sim::params::{CELLS, Domain, Effect, NO_UNIT, PERCENT, Relevance, choice};
use crate::sim::{MAX_ACTORS, Param, Params};
use crate::text::Phrase;
use std::ops::RangeInclusive;

choice! {
    Arrangement {
        Random = "random", "Random map", "Zufallskarte";
        Tiles = "tiles", "Tiles", "Kartenteile";
    }
}

choice! {
    BotKind {
        Forager = "forager", "Forager", "Sammler";
        Trail = "trail", "Trail layer", "Spurenleger";
        Raider = "raider", "Raider", "Räuber";
        Random = "random", "Random", "Zufall";
        Roads = "roads", "Road builder", "Straßenbauer";
        Own = "own", "My bot", "Mein Bot";
    }
}

pub(super) fn all() -> impl Iterator<Item = &'static Param> {
    let game = [
        &FIGHTS,
        &VIEW_RANGE,
        &ROUNDS,
        &FOOD_EVERY,
        &NEW_PILE,
        &FAR_FOOD,
        &HATCH_COST,
        &MAX_ANTS,
        &REVIVE_AFTER,
        &SCOUTS,
        &RAIDERS,
        &EVAPORATION,
        &SPREAD,
        &TIME_LIMIT,
        &START_LIMIT,
    ];
    let map = [
        &COLONIES,
        &LAYOUT,
        &SIZE_FACTOR,
        &WATER_SHARE,
        &PILES,
        &PILE_SIZE,
        &START_ANTS,
    ];
    BOTS.iter().chain(game).chain(map).chain(&SOURCES)
}

const ROUNDS_UNIT: Unit = Unit {
    one: Phrase("round", "Takt"),
    many: Phrase("rounds", "Takte"),
};
const CRUMBS: Unit = Unit {
    one: Phrase("crumb", "Krümel"),
    many: Phrase("crumbs", "Krümel"),
};

const fn number(range: RangeInclusive<u32>, everyday_end: u32, default: u32, unit: Unit) -> Domain {
    Domain::Number {
        everyday: *range.start()..=everyday_end,
        range,
        default,
        unit,
    }
}

const fn live(key: &'static str, label: Phrase, help: Phrase, domain: Domain) -> Param {
    Param {
        key,
        label,
        help,
        domain,
        effect: Effect::Live,
        relevance: Relevance::always,
    }
}

const fn shaping(key: &'static str, label: Phrase, help: Phrase, domain: Domain) -> Param {
    Param {
        effect: Effect::Rebuild,
        ..live(key, label, help, domain)
    }
}

macro_rules! colonies {
    ($($seat:literal $color:literal $german:literal),+) => {
        /// The colonies' colours, in order: as bots and files name them, and in German.
        pub(crate) static COLORS: [Phrase; MAX_COLONIES] = [$(Phrase($color, $german)),+];

        pub(crate) static BOTS: [Param; MAX_COLONIES] = [$(Param {
            relevance: |params| if (1..=params.number(&COLONIES)).contains(&$seat) { Relevance::Active } else { Relevance::Absent },
            ..live(
                concat!("bot_", $color),
                Phrase(concat!("Bot of ", $color), concat!("Bot für ", $german)),
                Phrase("What steers this colony.", "Was dieses Volk steuert."),
                Domain::Choice { options: BotKind::OPTIONS, default: "forager" },
            )
        }),+];

        /// The program of a colony whose bot is `own`. The first is the editor's, and stands in for those that are missing.
        pub(crate) static SOURCES: [Param; MAX_COLONIES] = [$(Param {
            // The editor shows it.
            relevance: |_| Relevance::Absent,
            ..shaping(
                if $seat == 1 { "source" } else { concat!("source_", $color) },
                Phrase(concat!("Code of ", $color), concat!("Code für ", $german)),
                Phrase("A bot in Java or Python. Setting it chooses that bot.", "Ein Bot in Java oder Python. Wer ihn setzt, wählt diesen Bot."),
                Domain::Program,
            )
        }),+];
    };
}

colonies!(
    1 "red" "Rot", 2 "blue" "Blau", 3 "green" "Grün", 4 "black" "Schwarz", 5 "grey" "Grau", 6 "cyan" "Cyan",
    7 "purple" "Lila", 8 "gold" "Gold", 9 "orange" "Orange", 10 "pink" "Rosa", 11 "brown" "Braun", 12 "lime" "Limette",
    13 "navy" "Marine", 14 "teal" "Petrol", 15 "maroon" "Weinrot", 16 "white" "Weiß"
);

pub(crate) static COLONIES: Param = shaping(
    "colonies",
    Phrase("Colonies", "Völker"),
    Phrase(
        "How many colonies compete.",
        "Wie viele Völker gegeneinander antreten.",
    ),
    number(1..=MAX_COLONIES as u32, 16, 4, NO_UNIT),
);
pub(crate) static LAYOUT: Param = shaping(
    "layout",
    Phrase("Layout", "Aufbau"),
    Phrase(
        "Hills along the edge with matched piles, or the same predefined tile for every colony.",
        "Hügel am Rand mit gleichwertigen Haufen, oder dasselbe vordefinierte Kartenteil für jedes Volk.",
    ),
    Domain::Choice {
        options: Arrangement::OPTIONS,
        default: "random",
    },
);
pub(crate) static SIZE_FACTOR: Param = shaping(
    "size_factor",
    Phrase("Size factor", "Größenfaktor"),
    Phrase(
        "The random map's side is colonies × this + 2. Tiles move further apart as it grows.",
        "Die Seite der Zufallskarte ist Völker × Faktor + 2. Kartenteile rücken damit weiter auseinander.",
    ),
    number(4..=2046, 24, 8, NO_UNIT),
);
pub(crate) static WATER_SHARE: Param = shaping(
    "water",
    Phrase("Water", "Wasser"),
    Phrase(
        "The share of the inner map that is water.",
        "Der Anteil der inneren Karte, der Wasser ist.",
    ),
    number(0..=30, 30, 10, PERCENT),
);

fn on_random_maps(params: &Params) -> Relevance {
    let reason = Phrase(
        "A tile brings its own piles.",
        "Ein Kartenteil bringt seine Haufen mit.",
    );
    Relevance::only_if(
        params.choice::<Arrangement>(&LAYOUT) == Arrangement::Random,
        reason,
    )
}

pub(crate) static PILES: Param = Param {
    relevance: on_random_maps,
    ..shaping(
        "piles",
        Phrase("Piles per hill", "Haufen je Hügel"),
        Phrase(
            "How many piles of food each hill has at the start, room permitting.",
            "Wie viele Nahrungshaufen jeder Hügel zu Beginn hat, soweit Platz ist.",
        ),
        number(0..=10_000, 20, 4, NO_UNIT),
    )
};
pub(crate) static PILE_SIZE: Param = Param {
    relevance: on_random_maps,
    ..shaping(
        "pile_size",
        Phrase("Largest pile", "Größter Haufen"),
        Phrase(
            "The most food in a pile at the start.",
            "So viel Nahrung hat ein Haufen zu Beginn höchstens.",
        ),
        number(1..=99, 99, 30, CRUMBS),
    )
};
pub(crate) static START_ANTS: Param = shaping(
    "start_ants",
    Phrase("Ants at the start", "Ameisen zu Beginn"),
    Phrase(
        "How many ants each colony starts with.",
        "Mit wie vielen Ameisen jedes Volk beginnt.",
    ),
    number(1..=MAX_ACTORS, 50, 3, NO_UNIT),
);
pub(crate) static FIGHTS: Param = Param {
    relevance: |params| {
        let reason = Phrase(
            "A single colony meets no foe.",
            "Ein einzelnes Volk trifft keine Gegner.",
        );
        Relevance::only_if(params.number(&COLONIES) > 1, reason)
    },
    ..live(
        "fights",
        Phrase("Fights", "Kämpfe"),
        Phrase(
            "Colonies that meet on a cell lose ants one for one.",
            "Treffen sich Völker auf einem Feld, verlieren sie gleich viele Ameisen.",
        ),
        Domain::Flag { default: true },
    )
};
pub(crate) static VIEW_RANGE: Param = live(
    "view_range",
    Phrase("View range", "Sichtweite"),
    Phrase(
        "How far an ant sees. A road builder smells one cell further.",
        "Wie weit eine Ameise sieht. Straßenbauer riechen ein Feld weiter.",
    ),
    number(1..=10, 10, 2, CELLS),
);
pub(crate) static ROUNDS: Param = live(
    "rounds",
    Phrase("Rounds", "Takte"),
    Phrase(
        "The game ends after this many rounds.",
        "Nach so vielen Takten endet das Spiel.",
    ),
    Domain::Number {
        range: 1..=1_000_000_000,
        everyday: 50..=5000,
        default: 500,
        unit: NO_UNIT,
    },
);
pub(crate) static FOOD_EVERY: Param = live(
    "food_every",
    Phrase("New food every", "Neue Nahrung alle"),
    Phrase(
        "How often a matched set of piles grows, one a hill. With 0 nothing grows.",
        "Wie oft für jeden Hügel ein gleichwertiger Haufen wächst. Bei 0 wächst nichts.",
    ),
    number(0..=100_000, 100, 20, ROUNDS_UNIT),
);

fn while_food_grows(params: &Params) -> Relevance {
    Relevance::only_if(
        params.number(&FOOD_EVERY) > 0,
        Phrase("No food grows.", "Es wächst keine Nahrung."),
    )
}

pub(crate) static NEW_PILE: Param = Param {
    relevance: while_food_grows,
    ..live(
        "new_pile",
        Phrase("Largest new pile", "Größter neuer Haufen"),
        Phrase(
            "The most food in a pile that grows.",
            "So viel Nahrung hat ein nachwachsender Haufen höchstens.",
        ),
        number(1..=99, 99, 20, CRUMBS),
    )
};
pub(crate) static FAR_FOOD: Param = Param {
    relevance: while_food_grows,
    ..live(
        "far_food",
        Phrase("Contested food", "Umkämpfte Nahrung"),
        Phrase(
            "The share of new piles that grow far out, where colonies meet.",
            "Der Anteil neuer Haufen, die weit draußen wachsen, wo Völker sich begegnen.",
        ),
        number(0..=100, 100, 50, PERCENT),
    )
};
pub(crate) static HATCH_COST: Param = live(
    "hatch_cost",
    Phrase("Food for a new ant", "Nahrung je neue Ameise"),
    Phrase(
        "This much food in the store hatches an ant.",
        "Aus so viel Nahrung im Vorrat schlüpft eine Ameise.",
    ),
    number(1..=10_000, 30, 5, CRUMBS),
);
pub(crate) static MAX_ANTS: Param = live(
    "max_ants",
    Phrase("Most ants", "Höchstzahl Ameisen"),
    Phrase(
        "A colony of this size hatches no more.",
        "Bei dieser Größe schlüpfen in einem Volk keine Ameisen mehr.",
    ),
    number(1..=MAX_ACTORS, 300, 40, NO_UNIT),
);
pub(crate) static REVIVE_AFTER: Param = live(
    "revive_after",
    Phrase("Free ant after", "Gratis-Ameise nach"),
    Phrase(
        "A colony that has lost every ant gets one after this long. With 0 it is out.",
        "Ein Volk ohne Ameisen bekommt nach dieser Zeit eine neue. Bei 0 scheidet es aus.",
    ),
    number(0..=100_000, 50, 10, ROUNDS_UNIT),
);

fn is_played(params: &Params, kinds: &[BotKind]) -> Relevance {
    let is_played = BOTS
        .iter()
        .take(params.number(&COLONIES) as usize)
        .any(|bot| kinds.contains(&params.choice(bot)));
    Relevance::only_if(
        is_played,
        Phrase(
            "No colony has a bot that uses this.",
            "Kein Volk hat einen Bot, der das nutzt.",
        ),
    )
}

const fn percentage(
    key: &'static str,
    label: Phrase,
    help: Phrase,
    default: u32,
    relevance: fn(&Params) -> Relevance,
) -> Param {
    Param {
        relevance,
        ..live(key, label, help, number(0..=100, 100, default, PERCENT))
    }
}

pub(crate) static SCOUTS: Param = percentage(
    "scouts",
    Phrase("Scouts", "Späher"),
    Phrase(
        "The share of a built-in bot's ants that explore although food is known.",
        "Der Anteil der Ameisen, die weitersuchen, obwohl Nahrung bekannt ist.",
    ),
    20,
    |params| {
        is_played(
            params,
            &[
                BotKind::Forager,
                BotKind::Trail,
                BotKind::Raider,
                BotKind::Roads,
            ],
        )
    },
);
pub(crate) static RAIDERS: Param = percentage(
    "raiders",
    Phrase("Raiders", "Räuber"),
    Phrase(
        "The share of a raider's ants that go for foreign stores.",
        "Der Anteil der Ameisen eines Räubers, die fremde Vorräte plündern.",
    ),
    25,
    |params| is_played(params, &[BotKind::Raider]),
);
pub(crate) static EVAPORATION: Param = percentage(
    "evaporation",
    Phrase("Evaporation", "Verdunstung"),
    Phrase(
        "The share of the scent that fades: each round for trail layers, and every 8 rounds for road builders.",
        "Der Anteil des Dufts, der verfliegt: bei Spurenlegern je Takt, bei Straßenbauern alle 8 Takte.",
    ),
    10,
    |params| is_played(params, &[BotKind::Trail, BotKind::Roads]),
);
pub(crate) static SPREAD: Param = percentage(
    "spread",
    Phrase("Spread", "Ausbreitung"),
    Phrase(
        "The share of the scent that drifts to the cells around, as often as it fades.",
        "Der Anteil des Dufts, der auf die Felder ringsum übergeht, so oft wie er verfliegt.",
    ),
    5,
    |params| is_played(params, &[BotKind::Trail, BotKind::Roads]),
);
pub(crate) static TIME_LIMIT: Param = live(
    "time_limit",
    Phrase("Time for a bot", "Zeit je Bot"),
    Phrase(
        "How long an outside bot has for a round before it is put out.",
        "So lange hat ein fremder Bot je Takt, bevor er ausscheidet.",
    ),
    Domain::Number {
        range: 10..=600_000,
        everyday: 50..=5000,
        default: 1000,
        unit: Unit::symbol("ms"),
    },
);

pub(crate) static START_LIMIT: Param = live(
    "start_limit",
    Phrase("Time for starting", "Zeit zum Starten"),
    Phrase(
        "How much longer an outside bot has for its first answer.",
        "So viel länger hat ein fremder Bot für seine erste Antwort.",
    ),
    Domain::Number {
        range: 0..=600,
        everyday: 0..=60,
        default: TimeLimits::USUAL_START.as_secs() as u32,
        unit: Unit::symbol("s"),
    },
);

pub(crate) const MAX_COLONIES: usize = 16;

pub(crate) fn color(tag: u32) -> Phrase {
    COLORS[tag as usize % MAX_COLONIES]
}

pub(crate) fn tag_of(color: &str) -> Option<u32> {
    COLORS
        .iter()
        .position(|known| known.0.eq_ignore_ascii_case(color))
        .map(|tag| tag as u32)
}
