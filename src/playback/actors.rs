//! The names by which cues know movers.

use bevy::prelude::{Entity, World};

use crate::sim::{Fields, Identity, Piece, Roster, world_type};

/// What a mover answers to, the most telling name first.
fn names(world: &World, mover: Entity) -> Vec<String> {
    let Some(piece) = Piece::of(world, mover) else {
        return Vec::new();
    };
    let mut fields = Fields::new();
    world_type(world).notation.describe(&piece, &mut fields);
    // Where a mover looks is no name for it, as that changes.
    fields.remove("facing");
    let own = fields.values().filter_map(|value| value.as_str());
    own.chain([piece.kind.name]).map(String::from).collect()
}

/// The first mover of that name. `red#12` is the one with the id 12.
pub(crate) fn find_actor(world: &World, name: &str) -> Option<Identity> {
    let (name, id) = match name.rsplit_once('#') {
        Some((name, id)) => (name, Some(id.parse::<u32>().ok()?)),
        None => (name, None),
    };
    world.resource::<Roster>().entities().find_map(|mover| {
        let identity = world.get::<Identity>(mover)?;
        let is_meant = id.is_none_or(|id| identity.id.0 == id)
            && names(world, mover).iter().any(|own| own == name);
        is_meant.then_some(*identity)
    })
}

/// `None` for one that has gone.
pub(crate) fn name_of(world: &World, actor: Identity) -> Option<String> {
    let roster = world.resource::<Roster>();
    let name = names(world, roster.find(actor)?).into_iter().next()?;
    Some(match roster.tagged(actor.tag).len() {
        1 => name,
        _ => format!("{name}#{}", actor.id.0),
    })
}
