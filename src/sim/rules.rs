//! What a world has to supply. Everything outside `worlds/` reaches a world through this trait.

use super::*;
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::borrow::Cow;

pub(crate) type Fields = serde_json::Map<String, serde_json::Value>;

/// One line of a live chart.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Series {
    pub chart: Phrase,
    pub name: Text,
    /// Picks the line's colour and marker.
    pub tag: u32,
    /// False where it means nothing under the present settings. It is sampled all the same.
    pub is_shown: bool,
}

impl Series {
    pub fn new(chart: Phrase, name: Phrase, tag: u32) -> Self {
        Self { chart, name: name.into(), tag, is_shown: true }
    }
}

/// A live figure for people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Figure {
    pub label: Text,
    pub value: String,
    /// The team that it belongs to, whose colour and marker go with it.
    pub tag: Option<u32>,
    pub detail: Option<Text>,
}

impl Figure {
    pub fn new(label: impl Into<Text>, value: impl ToString) -> Self {
        Self { label: label.into(), value: value.to_string(), tag: None, detail: None }
    }
}

/// A row a team.
pub(crate) struct Table {
    pub title: Phrase,
    pub columns: &'static [Phrase],
    pub rows: Vec<(u32, Vec<String>)>,
}

/// A button that a world adds to the panel.
pub(crate) struct Action {
    pub name: &'static str,
    pub label: Phrase,
    /// The label where it applies to one mover.
    pub for_one: Phrase,
    /// The key of an action that steers by hand, and so makes a tick.
    pub key: Option<&'static str>,
}

pub(crate) struct Listing<'a> {
    pub source: &'a str,
    /// From 1; 0 if none is running.
    pub line: u32,
}

/// Somebody is there to answer a brain's question.
#[derive(Resource, Default)]
pub(crate) struct UserPresent;

pub(crate) trait Rules: Sync {
    /// As on the command line and in files.
    fn name(&self) -> &'static str;
    fn title(&self) -> Phrase;
    fn params(&self) -> Params;
    fn kinds(&self) -> &'static [&'static Kind];

    /// The ticks a second at which it is pleasant to watch.
    fn pace(&self) -> f64 {
        10.0
    }

    /// Whether the map is a torus.
    fn wraps(&self) -> bool {
        false
    }

    /// The whole starting position: generated, or `given` checked and filled up.
    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text>;

    /// Sets the parameters that a given map dictates, such as its width.
    fn adopt(&self, map: &Layout, params: &mut Params);

    /// Changes the parameters that have to go along with one that the user has set.
    fn follow_up(&self, _changed: &Param, _params: &mut Params) {}

    /// What stays of a given map when a rebuilding parameter changes or, with `None`, the seed.
    fn keep(&self, _map: &Layout, _changed: Option<&Param>) -> Option<Layout> {
        None
    }

    /// The character for a piece in a scene's rows, and what a character stands for.
    fn glyph(&self, piece: &Piece) -> Option<char>;
    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece>;
    fn legend(&self) -> Phrase;

    /// The character for a piece in the terminal.
    fn terminal_glyph(&self, piece: &Piece) -> Option<char> {
        self.glyph(piece)
    }

    /// A piece's fields beyond kind and cell, in traces and scenes, and the way back.
    fn describe(&self, piece: &Piece, fields: &mut Fields);
    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text>;

    fn add_systems(&self, schedule: &mut Schedule);

    /// Names the components and resources that a snapshot has to copy.
    fn register(&self, registry: &mut Registry);

    /// Inserts the world's resources, once the entities of `built` are spawned.
    fn start(&self, world: &mut World, built: &BuiltWorld);

    /// Brings what is derived up to date, after the start (`None`) or an edit. It may end the run.
    fn settle(&self, world: &mut World, edit: Option<&Edit>);

    /// Gives brains time before a tick, without changing the state. Says whether they are ready.
    fn think(&self, _world: &mut World, _patience: Deadline) -> bool {
        true
    }

    /// Drops unfinished thinking, because the state has changed under it.
    fn interrupt(&self, _world: &mut World) {}

    /// Lets go of what lies outside the state, such as connections, because the world is being cleared.
    fn leave(&self, _world: &mut World) {}

    /// Follows a live parameter to its new value, or refuses it.
    fn tune(&self, _world: &mut World, _param: &Param, _params: &Params) -> Result<(), Text> {
        Ok(())
    }

    /// Paints one cell, or refuses and leaves it as it was.
    fn paint(&self, world: &mut World, piece: Piece) -> Result<(), Text> {
        edit::place(world, piece)
    }

    fn erase(&self, world: &mut World, occupant: Occupant, _cell: Cell) -> Result<(), Text> {
        despawn(world, &[occupant.entity]);
        Ok(())
    }

    /// The brushes for a kind: one, or one a tag.
    fn brushes(&self, _world: &World, kind: &'static Kind) -> Vec<(u32, Text)> {
        vec![(0, kind.label.into())]
    }

    /// Whether a mover's direction matters, so that the user may turn it.
    fn can_turn(&self) -> bool {
        false
    }

    fn actions(&self) -> &'static [Action] {
        &[]
    }

    /// Carries out one of the [`Rules::actions`], for the mover with this tag or for all.
    fn act(&self, _world: &mut World, _action: &Action, _tag: Option<u32>) {}

    /// What a brain waits to be told by the user. It only waits where the resource [`UserPresent`] exists.
    fn question<'a>(&self, _world: &'a World) -> Option<&'a str> {
        None
    }

    /// `None` declines. False if nothing was asked.
    fn answer(&self, _world: &mut World, _answer: Option<&str>) -> bool {
        false
    }

    /// The program that steers the movers, if there is one to show.
    fn listing<'a>(&self, _world: &'a World) -> Option<Listing<'a>> {
        None
    }

    /// What that program has printed.
    fn output<'a>(&self, _world: &'a World) -> &'a str {
        ""
    }

    /// The `stats` of the summary.
    fn stats(&self, world: &World) -> serde_json::Value;

    /// The `map` among those. It is apart because as JSON values it would take more memory than the world.
    fn map_in_words(&self, _world: &World) -> Option<Vec<Vec<Cow<'static, str>>>> {
        None
    }

    fn figures(&self, world: &World) -> Vec<Figure>;

    /// The teams, best first, for the result of a game.
    fn ranking(&self, _world: &World) -> Vec<Figure> {
        Vec::new()
    }

    /// What is known to go wrong while the run still goes on.
    fn warnings(&self, _world: &World) -> Vec<Text> {
        Vec::new()
    }

    /// A table about the starting position, shown with the territory overlay.
    fn survey(&self, _start: &World) -> Option<Table> {
        None
    }

    fn series(&self, world: &World) -> Vec<Series>;

    /// Appends the present value of each series. Called every tick, so it has to be cheap.
    fn sample(&self, world: &World, values: &mut Vec<f32>);

    /// A piece in a few words, such as "Robot A".
    fn call(&self, piece: &Piece) -> Text {
        piece.kind.label.into()
    }

    /// Why a mover does what it does.
    fn explain(&self, world: &World, mover: Entity) -> Vec<Text>;
}

#[derive(Resource, Clone, Copy)]
pub(super) struct ActiveRules(pub &'static dyn Rules);

pub(crate) fn rules(world: &World) -> &'static dyn Rules {
    world.resource::<ActiveRules>().0
}

pub(crate) fn find_kind(rules: &dyn Rules, name: &str) -> Result<&'static Kind, Text> {
    let kinds = || rules.kinds().iter().copied();
    kinds()
        .find(|kind| kind.name == name)
        .ok_or_else(|| Text::unknown(Phrase("the kind", "die Art"), name, kinds().map(|kind| kind.name)))
}

/// The refusal of [`Rules::read_field`].
pub(crate) fn no_such_field(piece: &Piece, key: &str, value: &Value) -> Text {
    let kind = piece.kind.name;
    crate::text::text!("a `{kind}` cannot have `{key} = {value}`", "`{kind}` kann `{key} = {value}` nicht haben")
}
