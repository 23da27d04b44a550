//! Ant colonies that compete for food on a fair map.

mod bots;
pub mod colony_map;
pub mod external_bots;
mod fights;
mod game;
mod generate;
mod hills;
pub mod library;
pub mod map;
pub mod params;
mod report;
mod ring;
mod seating;
mod tactics;
mod territory;
#[cfg(test)]
mod tests;
mod visibility;

pub(crate) use {bots::ColonyMaps, game::leader, seating::seat, territory::Territory};

use crate::sim::*;
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use params::*;

pub(crate) const STARTER_BOTS: [(&str, &str); 2] = [
    ("stdio_bot.py", include_str!("../../../assets/bots/stdio_bot.py")),
    ("tcp_bot.py", include_str!("../../../assets/bots/tcp_bot.py")),
];

const MAX_COLONIES: usize = 16;
const MAX_FOOD: u8 = 99;
/// What a brush stroke adds, and what a `*` in a typed map holds.
const FOOD_PER_STROKE: u8 = 20;

pub(crate) static POND: Kind = Kind {
    name: "water",
    label: Phrase("Water", "Wasser"),
    role: Role::Terrain,
    handling: Handling::Paint,
    attach: |_| {},
};
pub(crate) static HILL: Kind = Kind {
    name: "hill",
    label: Phrase("Hill", "Hügel"),
    role: Role::Ground,
    handling: Handling::Fixed,
    attach: |_| {},
};
pub(crate) static FOOD: Kind = Kind {
    name: "food",
    label: Phrase("Food", "Nahrung"),
    role: Role::Ground,
    handling: Handling::PaintAndDrag,
    attach: |_| {},
};
pub(crate) static ANT: Kind = Kind {
    name: "ant",
    label: Phrase("Ant", "Ameise"),
    role: Role::Mover,
    handling: Handling::PaintAndDrag,
    attach: |_| {},
};

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Colony {
    pub hill: Cell,
    pub score: u64,
    store: u64,
    /// The round in which it reached its score, which breaks a tie.
    scored_at: u64,
    rounds_without_ants: u32,
    /// The outside bot that has played it.
    guest: Option<String>,
    pub expulsion: Option<std::sync::Arc<external_bots::Expulsion>>,
}

/// The colonies by tag, and the food's ledger.
#[derive(Resource, Clone, Debug, Default, Hash)]
pub(crate) struct Colonies {
    pub all: Vec<Colony>,
    grown: u64,
    spent_on_hatching: u64,
}

impl Saved for Colonies {}

pub(crate) fn color(tag: u32) -> Phrase {
    COLORS[tag as usize % MAX_COLONIES]
}

fn tag_of(color: &str) -> Option<u32> {
    COLORS.iter().position(|known| known.0.eq_ignore_ascii_case(color)).map(|tag| tag as u32)
}

pub(crate) struct Ants;

impl Rules for Ants {
    fn name(&self) -> &'static str {
        "ants"
    }

    fn title(&self) -> Phrase {
        Phrase("Ants", "Ameisen")
    }

    fn params(&self) -> Params {
        Params::defaults(all())
    }

    fn kinds(&self) -> &'static [&'static Kind] {
        static KINDS: [&Kind; 4] = [&POND, &HILL, &FOOD, &ANT];
        &KINDS
    }

    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text> {
        generate::lay_out(params, seed, given)
    }

    fn adopt(&self, map: &Layout, params: &mut Params) {
        params.follow(&COLONIES, map.all(&HILL).count());
    }

    fn keep(&self, map: &Layout, changed: Option<&Param>) -> Option<Layout> {
        match changed {
            None => Some(map.clone()),
            Some(param) => (*param == START_ANTS).then(|| map.without(|piece| *piece.kind == ANT)),
        }
    }

    fn glyph(&self, piece: &Piece) -> Option<char> {
        match piece.kind {
            kind if *kind == POND => Some('~'),
            kind if *kind == HILL => Some(char::from(b'A' + piece.tag as u8)),
            kind if *kind == FOOD => char::from_digit(piece.amount.into(), 10).or(Some('*')),
            _ => None,
        }
    }

    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece> {
        match glyph {
            '~' | '#' => Some(Piece::new(&POND, cell)),
            'A'..='P' => Some(Piece::tagged(&HILL, cell, glyph as u32 - 'A' as u32)),
            '*' => Some(Piece { amount: FOOD_PER_STROKE, ..Piece::new(&FOOD, cell) }),
            '1'..='9' => Some(Piece { amount: glyph as u8 - b'0', ..Piece::new(&FOOD, cell) }),
            _ => None,
        }
    }

    fn legend(&self) -> Phrase {
        Phrase(
            "~ water, A to P hills, 1 to 9 food, * 20 food",
            "~ Wasser, A bis P Hügel, 1 bis 9 Nahrung, * 20 Nahrung",
        )
    }

    fn terminal_glyph(&self, piece: &Piece) -> Option<char> {
        self.glyph(piece).or(Some(char::from(b'a' + piece.tag as u8)))
    }

    fn describe(&self, piece: &Piece, fields: &mut Fields) {
        if *piece.kind == HILL || *piece.kind == ANT {
            fields.insert("color".into(), color(piece.tag).0.into());
        }
        if *piece.kind == ANT || *piece.kind == FOOD {
            fields.insert(if *piece.kind == ANT { "food" } else { "amount" }.into(), piece.amount.into());
        }
    }

    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text> {
        match (piece.kind.name, key, value) {
            ("hill" | "ant", "color", Value::Name(name)) if let Some(tag) = tag_of(name) => piece.tag = tag,
            ("ant", "food", Value::Number(amount @ 0..=1)) | ("food", "amount", Value::Number(amount @ 1..=99)) => {
                piece.amount = *amount as u8;
            }
            _ => return Err(no_such_field(piece, key, value)),
        }
        Ok(())
    }

    fn add_systems(&self, schedule: &mut Schedule) {
        schedule.add_systems((
            bots::decide.in_set(Phase::Decide),
            (external_bots::expel, fights::fight, game::carry_food, game::hatch, game::grow_food)
                .chain()
                .in_set(Phase::Interact),
            game::judge.in_set(Phase::Judge),
        ));
    }

    fn register(&self, registry: &mut Registry) {
        registry.resource::<Colonies>().resource::<bots::ColonyMaps>();
    }

    fn start(&self, world: &mut World, built: &BuiltWorld) {
        let all: Vec<_> = built.layout.all(&HILL).map(|hill| Colony { hill: hill.cell, ..default() }).collect();
        world.insert_resource(Movement { policy: Policy::Stacking, diagonal: true, reach: 1 });
        world.insert_resource(bots::ColonyMaps(vec![default(); all.len()]));
        world.insert_resource(Colonies { all, ..default() });
    }

    fn settle(&self, world: &mut World, edit: Option<&Edit>) {
        Territory::cached(world);
        if edit.is_some() {
            game::judge_at(world, clock(world).tick);
        }
    }

    fn think(&self, world: &mut World, deadline: Deadline) -> bool {
        external_bots::think(world, deadline)
    }

    fn interrupt(&self, world: &mut World) {
        external_bots::interrupt(world);
    }

    fn leave(&self, world: &mut World) {
        external_bots::dismiss(world, None, "The game was stopped.");
    }

    fn ranking(&self, world: &World) -> Vec<Figure> {
        report::ranking(world)
    }

    fn warnings(&self, world: &World) -> Vec<Text> {
        report::expulsions(world)
    }

    fn paint(&self, world: &mut World, piece: Piece) -> Result<(), Text> {
        match piece.kind {
            kind if *kind == FOOD => map::change_food(world, piece.cell, FOOD_PER_STROKE.into()),
            kind if *kind == ANT => map::add_ant(world, piece.cell, piece.tag),
            _ => edit::place(world, piece),
        }
    }

    fn erase(&self, world: &mut World, Occupant { entity, identity }: Occupant, cell: Cell) -> Result<(), Text> {
        match identity.kind {
            kind if *kind == HILL => Err(text!("A hill cannot be erased.", "Ein Hügel lässt sich nicht wegradieren.")),
            kind if *kind == FOOD => map::change_food(world, cell, 0),
            kind if *kind == ANT => map::remove_ant(world, cell, identity.tag),
            _ => {
                despawn(world, &[entity]);
                Ok(())
            }
        }
    }

    fn brushes(&self, world: &World, kind: &'static Kind) -> Vec<(u32, Text)> {
        let tags = if *kind == ANT { world.resource::<Colonies>().all.len() as u32 } else { 1 };
        (0..tags)
            .map(|tag| {
                (tag, if *kind == ANT { self.call(&Piece::tagged(kind, default(), tag)) } else { kind.label.into() })
            })
            .collect()
    }

    fn stats(&self, world: &World) -> serde_json::Value {
        report::stats(world)
    }

    fn map_in_words(&self, world: &World) -> Option<Vec<Vec<std::borrow::Cow<'static, str>>>> {
        Some(map::show_map(world))
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        report::figures(world)
    }

    fn survey(&self, start: &World) -> Option<Table> {
        Some(report::fairness(start))
    }

    fn series(&self, world: &World) -> Vec<Series> {
        let tags = 0..world.resource::<Colonies>().all.len() as u32;
        let lines = |chart| tags.clone().map(move |tag| Series::new(chart, color(tag), tag));
        lines(Phrase("Score", "Punkte")).chain(lines(self.title())).collect()
    }

    fn sample(&self, world: &World, values: &mut Vec<f32>) {
        let (colonies, roster) = (&world.resource::<Colonies>().all, world.resource::<Roster>());
        values.extend(colonies.iter().map(|colony| colony.score as f32));
        values.extend((0..colonies.len()).map(|tag| roster.tagged(tag as u32).len() as f32));
    }

    fn call(&self, piece: &Piece) -> Text {
        let label = Text::from(piece.kind.label);
        match piece.kind {
            kind if *kind == POND => label,
            kind if *kind == FOOD => label.join(" × ", Text::same(piece.amount)),
            _ => label.join(", ", color(piece.tag)),
        }
    }

    fn explain(&self, world: &World, mover: Entity) -> Vec<Text> {
        report::explain(world, mover)
    }
}
