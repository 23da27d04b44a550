//! The systems with which a world takes over edits of its own kinds, parameters and actions.

use super::edit::Edit;
use super::grid::Cell;
use super::occupancy::Occupant;
use super::params::{Param, Params};
use super::piece::{Kind, Piece};
use super::world_type::Action;
use crate::jobs::Crashed;
use crate::text::Text;
use bevy::ecs::system::SystemId;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EditHandlers>()
        .init_resource::<LatestEdit>();
}

/// A handler that refuses leaves the world as it was.
pub(crate) type EditResult = Result<(), Text>;

/// What the systems of [`Settle`] follow; `None` at the start.
#[derive(Resource, Default)]
pub(crate) struct LatestEdit(pub Option<Edit>);

type Handler<I> = SystemId<In<I>, EditResult>;

#[derive(Resource, Default)]
pub(super) struct EditHandlers {
    paint: Vec<(&'static Kind, Handler<Piece>)>,
    erase: Vec<(&'static Kind, Handler<(Occupant, Cell)>)>,
    set: Vec<(&'static Param, Handler<Params>)>,
    pub action: Option<Handler<(&'static Action, Option<u32>)>>,
    pub answer: Option<Handler<Option<String>>>,
}

fn find<K: PartialEq, H: Copy>(handlers: &[(&K, H)], wanted: &K) -> Option<H> {
    handlers
        .iter()
        .find(|(key, _)| *key == wanted)
        .map(|(_, handler)| *handler)
}

impl EditHandlers {
    pub fn paint(&self, kind: &Kind) -> Option<Handler<Piece>> {
        find(&self.paint, kind)
    }

    pub fn erase(&self, kind: &Kind) -> Option<Handler<(Occupant, Cell)>> {
        find(&self.erase, kind)
    }

    pub fn set(&self, param: &Param) -> Option<Handler<Params>> {
        find(&self.set, param)
    }
}

pub(super) fn run_handler<I: 'static>(
    world: &mut World,
    handler: Handler<I>,
    input: I,
) -> EditResult {
    world
        .run_system_with(handler, input)
        .map_err(|_| Text::from(Crashed))?
}

pub(crate) trait EditAppExt {
    /// In place of putting the piece where there is room.
    fn on_paint<M>(
        &mut self,
        kind: &'static Kind,
        system: impl IntoSystem<In<Piece>, EditResult, M> + 'static,
    ) -> &mut Self;

    /// In place of removing the piece.
    fn on_erase<M>(
        &mut self,
        kind: &'static Kind,
        system: impl IntoSystem<In<(Occupant, Cell)>, EditResult, M> + 'static,
    ) -> &mut Self;

    /// For a live parameter that adds or removes pieces. The system gets the new values before they
    /// apply.
    fn on_set<M>(
        &mut self,
        param: &'static Param,
        system: impl IntoSystem<In<Params>, EditResult, M> + 'static,
    ) -> &mut Self;

    /// Carries out one of the world's actions, for the mover with this tag or for all.
    fn on_action<M>(
        &mut self,
        system: impl IntoSystem<In<(&'static Action, Option<u32>)>, EditResult, M> + 'static,
    ) -> &mut Self;

    /// Takes the answer to a program's question; `None` declines.
    fn on_answer<M>(
        &mut self,
        system: impl IntoSystem<In<Option<String>>, EditResult, M> + 'static,
    ) -> &mut Self;
}

fn handlers(app: &mut App) -> &mut EditHandlers {
    app.world_mut().resource_mut::<EditHandlers>().into_inner()
}

impl EditAppExt for App {
    fn on_paint<M>(
        &mut self,
        kind: &'static Kind,
        system: impl IntoSystem<In<Piece>, EditResult, M> + 'static,
    ) -> &mut Self {
        let handler = self.register_system(system);
        handlers(self).paint.push((kind, handler));
        self
    }

    fn on_erase<M>(
        &mut self,
        kind: &'static Kind,
        system: impl IntoSystem<In<(Occupant, Cell)>, EditResult, M> + 'static,
    ) -> &mut Self {
        let handler = self.register_system(system);
        handlers(self).erase.push((kind, handler));
        self
    }

    fn on_set<M>(
        &mut self,
        param: &'static Param,
        system: impl IntoSystem<In<Params>, EditResult, M> + 'static,
    ) -> &mut Self {
        let handler = self.register_system(system);
        handlers(self).set.push((param, handler));
        self
    }

    fn on_action<M>(
        &mut self,
        system: impl IntoSystem<In<(&'static Action, Option<u32>)>, EditResult, M> + 'static,
    ) -> &mut Self {
        handlers(self).action = Some(self.register_system(system));
        self
    }

    fn on_answer<M>(
        &mut self,
        system: impl IntoSystem<In<Option<String>>, EditResult, M> + 'static,
    ) -> &mut Self {
        handlers(self).answer = Some(self.register_system(system));
        self
    }
}
