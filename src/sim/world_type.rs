//! What a world declares about itself. Its behaviour is in the systems of its `rules` plugin.

use super::grid::Cell;
use super::layout::Layout;
use super::params::{Param, Params};
use super::piece::{Kind, Piece};
use super::program::Programmable;
use super::report::Report;
use super::rng::Seed;
use super::value::Value;
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use std::sync::Arc;

pub(crate) struct WorldType {
    /// As on the command line and in files.
    pub name: &'static str,
    pub title: Phrase,
    /// The ticks a second at which it is pleasant to watch.
    pub pace: f64,
    /// Whether the map is a torus.
    pub wraps: bool,
    /// Whether a mover's direction matters, so that the user may turn it.
    pub can_turn: bool,
    /// Whether the same start may play otherwise than in version 0.1.0.
    pub has_new_brains: bool,
    pub kinds: &'static [&'static Kind],
    pub params: fn() -> Params,
    pub actions: &'static [Action],
    /// The plugin that goes into every simulation of this world.
    pub rules: fn(&mut App),
    pub generator: &'static dyn MapGenerator,
    pub notation: &'static dyn Notation,
    pub inspector: &'static dyn Inspector,
    pub report: &'static dyn Report,
    /// For a world that runs a program which users write.
    pub program: Option<&'static dyn Programmable>,
}

impl PartialEq for WorldType {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl WorldType {
    pub fn kind(&self, name: &str) -> Result<&'static Kind, Text> {
        let found = self.kinds.iter().copied().find(|kind| kind.name == name);
        let known = self.kinds.iter().map(|kind| kind.name);
        found.ok_or_else(|| Text::unknown(Phrase("the kind", "die Art"), name, known))
    }

    pub fn action(&self, name: &str) -> Result<&'static Action, Text> {
        let found = self.actions.iter().find(|action| action.name == name);
        let known = self.actions.iter().map(|action| action.name);
        found.ok_or_else(|| Text::unknown(Phrase("the action", "die Aktion"), name, known))
    }
}

#[derive(Resource, Clone, Copy)]
pub(super) struct ActiveWorld(pub &'static WorldType);

pub(crate) fn world_type(world: &World) -> &'static WorldType {
    world.resource::<ActiveWorld>().0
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

/// From parameters and a seed to a starting position.
pub(crate) trait MapGenerator: Sync {
    /// The whole starting position: generated, or `given` checked and filled up.
    fn lay_out(&self, params: &Params, seed: Seed, given: Option<&Layout>) -> Result<Layout, Text>;

    /// Sets the parameters that a given map dictates, such as its width.
    fn adopt(&self, map: &Layout, params: &mut Params);

    /// Changes the parameters that have to go along with one that the user has set.
    fn follow_up(&self, _changed: &Param, _params: &mut Params) {}

    /// What stays of a given map when a rebuilding parameter changes or, with `None`, the seed.
    fn keep(&self, map: &Arc<Layout>, changed: Option<&Param>) -> Option<Arc<Layout>>;
}

pub(crate) type Fields = serde_json::Map<String, serde_json::Value>;

/// How pieces are written in scenes, traces and the terminal.
pub(crate) trait Notation: Sync {
    /// The character for a piece in a scene's rows, and what a character stands for.
    fn glyph(&self, piece: &Piece) -> Option<char>;
    fn piece_for(&self, glyph: char, cell: Cell) -> Option<Piece>;
    fn legend(&self) -> Phrase;

    fn terminal_glyph(&self, piece: &Piece) -> Option<char> {
        self.glyph(piece)
    }

    /// A piece's fields beyond kind and cell, and the way back.
    fn describe(&self, piece: &Piece, fields: &mut Fields);
    fn read_field(&self, piece: &mut Piece, key: &str, value: &Value) -> Result<(), Text>;
}

/// The refusal of [`Notation::read_field`].
pub(crate) fn no_such_field(piece: &Piece, key: &str, value: &Value) -> Text {
    let kind = piece.kind.name;
    text!(
        "a `{kind}` cannot have `{key} = {value}`",
        "`{kind}` kann `{key} = {value}` nicht haben"
    )
}

/// Words for single pieces.
pub(crate) trait Inspector: Sync {
    /// Such as "Robot A".
    fn label(&self, piece: &Piece) -> Text {
        piece.kind.label.into()
    }

    /// The brushes for a kind: one, or one a tag.
    fn brushes(&self, _world: &World, kind: &'static Kind) -> Vec<(u32, Text)> {
        vec![(0, kind.label.into())]
    }

    /// Why a mover does what it does.
    fn explain(&self, world: &World, mover: Entity) -> Vec<Text>;
}
