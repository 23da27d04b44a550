//! What is on each cell, answered in constant time.

use super::grid::{Cell, Size, Step};
use super::piece::{Identity, Kind, Layer};
use super::prefetch::prefetch;
use bevy::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Occupant {
    pub entity: Entity,
    pub identity: Identity,
}

/// This many rows are stored column by column, so that a step mostly stays within one line of the
/// cache.
const BAND: usize = 4;

/// An entity's index plus one; zero is nobody.
type Key = u32;

/// The actors on a cell form a doubly linked list, so one leaves a stack of any height at once.
#[derive(Clone, Copy, Default)]
struct Link {
    above: Key,
    below: Key,
}

/// Names one state of the terrain, across all simulations. What is derived from terrain is cached
/// under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TerrainStamp(u64);

impl TerrainStamp {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Resource)]
pub(crate) struct Occupancy {
    size: Size,
    wraps: bool,
    layers: [Vec<Key>; 3],
    /// A bit for each layer that has something. Most questions end here, and on a big map only this
    /// fits the cache.
    filled: Vec<u8>,
    /// By key. Key 0 is nobody, and its link is scratch space, which spares a move its branches.
    links: Vec<Link>,
    occupants: Vec<Option<Occupant>>,
    /// Theirs once more, since these fit the cache.
    tags: Vec<u32>,
    stamp: TerrainStamp,
}

fn key(entity: Entity) -> Key {
    entity.index_u32() + 1
}

impl Occupancy {
    pub(super) fn new(size: Size, wraps: bool) -> Self {
        let length = size.width as usize * (size.height as usize).next_multiple_of(BAND);
        let layers = [(); 3].map(|()| vec![0; length]);
        let filled = vec![0; length];
        let links = vec![Link::default()];
        let occupants = vec![None];
        Self {
            size,
            wraps,
            layers,
            filled,
            links,
            occupants,
            tags: vec![0],
            stamp: TerrainStamp::fresh(),
        }
    }

    #[inline(always)]
    fn index(&self, Cell { x, y }: Cell) -> usize {
        let row = y & (BAND as i32 - 1);
        ((y - row) * self.size.width + x * BAND as i32 + row) as usize
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn wraps(&self) -> bool {
        self.wraps
    }

    pub fn stamp(&self) -> TerrainStamp {
        self.stamp
    }

    pub(super) fn restamp(&mut self, stamp: TerrainStamp) {
        self.stamp = stamp;
    }

    /// Where a step leads; `None` beyond a solid edge.
    #[inline(always)]
    pub fn destination(&self, from: Cell, step: Step) -> Option<Cell> {
        let to = from + step;
        if self.size.contains(to) {
            return Some(to);
        }
        self.wraps.then(|| self.wrapped(to))
    }

    /// It returns no `Option`, which would go through memory and stall every step.
    #[cold]
    fn wrapped(&self, to: Cell) -> Cell {
        Cell::new(
            to.x.rem_euclid(self.size.width),
            to.y.rem_euclid(self.size.height),
        )
    }

    #[inline]
    fn top(&self, layer: Layer, cell: Cell) -> Key {
        if self.size.contains(cell) {
            self.layers[layer as usize][self.index(cell)]
        } else {
            0
        }
    }

    #[inline]
    pub fn has(&self, layer: Layer, cell: Cell) -> bool {
        self.size.contains(cell) && self.filled[self.index(cell)] & layer.bit() != 0
    }

    /// Of a stack, any one.
    #[inline]
    pub fn at(&self, layer: Layer, cell: Cell) -> Option<Occupant> {
        self.occupants[self.top(layer, cell) as usize]
    }

    pub fn find(&self, kind: &Kind, cell: Cell) -> Option<Occupant> {
        self.at(kind.layer(), cell)
            .filter(|occupant| occupant.identity.kind == kind)
    }

    /// All actors on a cell, in no order that a rule may rely on.
    pub fn stack(&self, cell: Cell) -> impl Iterator<Item = Occupant> {
        std::iter::successors(Some(self.top(Layer::Actors, cell)), |key| {
            Some(self.links[*key as usize].below)
        })
        .map_while(|key| self.occupants[key as usize])
    }

    /// Whether the next one down in an actor's stack has another tag.
    #[inline]
    pub fn stands_on_stranger(&self, actor: Entity) -> bool {
        let key = key(actor) as usize;
        let below = self.links[key].below as usize;
        self.tags[std::hint::select_unpredictable(below == 0, key, below)] != self.tags[key]
    }

    /// Prepares for questions about the cell and its neighbours.
    #[inline(always)]
    pub fn expect(&self, cell: Cell) {
        for row in [cell.y - 1, cell.y + 1] {
            prefetch(&self.filled, self.index(Cell::new(cell.x, row)));
        }
    }

    /// Prepares for an actor coming to the cell or leaving it.
    #[inline(always)]
    pub(super) fn prefetch(&self, cell: Cell) {
        prefetch(&self.filled, self.index(cell));
        prefetch(&self.layers[Layer::Actors as usize], self.index(cell));
    }

    /// The actor with the lowest id.
    pub fn eldest(&self, cell: Cell) -> Option<Occupant> {
        self.stack(cell).min_by_key(|occupant| occupant.identity.id)
    }

    /// What a hand meets on a cell, from the top down.
    pub fn top_down(&self, cell: Cell) -> impl Iterator<Item = Occupant> {
        [
            self.eldest(cell),
            self.at(Layer::Ground, cell),
            self.at(Layer::Terrain, cell),
        ]
        .into_iter()
        .flatten()
    }

    /// Inside the map and without terrain.
    #[inline]
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.has(Layer::Terrain, cell)
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.size.contains(cell)
            && self.filled[self.index(cell)] & (Layer::Terrain.bit() | Layer::Actors.bit()) == 0
    }

    pub(super) fn admit(&mut self, occupant: Occupant, cells: impl Iterator<Item = Cell>) {
        let key = key(occupant.entity) as usize;
        if self.links.len() <= key {
            self.links.resize(key + 1, Link::default());
            self.occupants.resize(key + 1, None);
            self.tags.resize(key + 1, 0);
        }
        self.occupants[key] = Some(occupant);
        self.tags[key] = occupant.identity.tag;
        let layer = occupant.identity.kind.layer();
        for cell in cells {
            self.put(layer, occupant.entity, cell);
        }
        if layer == Layer::Terrain {
            self.stamp = TerrainStamp::fresh();
        }
    }

    pub(super) fn dismiss(&mut self, entity: Entity, cells: impl Iterator<Item = Cell>) {
        let Some(occupant) = self.occupants[key(entity) as usize].take() else {
            return;
        };
        let layer = occupant.identity.kind.layer();
        for cell in cells {
            self.lift(layer, entity, cell);
        }
        if layer == Layer::Terrain {
            self.stamp = TerrainStamp::fresh();
        }
    }

    /// Puts a piece that is no mover on another cell. The caller has checked that it may be there.
    pub fn relocate(&mut self, entity: Entity, cell: &mut Cell, to: Cell) {
        self.shift(entity, *cell, to);
        *cell = to;
    }

    pub(super) fn shift(&mut self, entity: Entity, from: Cell, to: Cell) {
        let Some(occupant) = self.occupants[key(entity) as usize] else {
            return;
        };
        let layer = occupant.identity.kind.layer();
        self.lift(layer, entity, from);
        self.put(layer, entity, to);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, layer: Layer, entity: Entity, cell: Cell) {
        self.pile_on(layer, entity, cell);
        self.link_upward(entity);
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, layer: Layer, entity: Entity, cell: Cell) {
        let Link { above, below } = self.links[key(entity) as usize];
        let index = self.index(cell);
        self.links[above as usize].below = below;
        self.links[below as usize].above = above;
        let top = &mut self.layers[layer as usize][index];
        *top = std::hint::select_unpredictable(above == 0, below, *top);
        self.filled[index] &= !(layer.bit() * u8::from(above | below == 0));
    }

    /// Takes all actors off a cell. Each has to be put somewhere again.
    #[inline(always)]
    pub(super) fn sweep(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.layers[Layer::Actors as usize][index] = 0;
        self.filled[index] &= !Layer::Actors.bit();
    }

    /// The first half of [`Self::put`]. The stack is whole after [`Self::link_upward`].
    #[inline(always)]
    pub(super) fn pile_on(&mut self, layer: Layer, entity: Entity, cell: Cell) {
        let key = key(entity);
        let index = self.index(cell);
        let below = std::mem::replace(&mut self.layers[layer as usize][index], key);
        self.links[key as usize] = Link { above: 0, below };
        self.filled[index] |= layer.bit();
    }

    /// In a pass of its own, these writes do not wait for the map.
    #[inline(always)]
    pub(super) fn link_upward(&mut self, entity: Entity) {
        let key = key(entity);
        let below = self.links[key as usize].below;
        self.links[below as usize].above = key;
    }

    /// Moves an actor that is alone on its cell to one without any. It follows no links.
    #[inline(always)]
    pub(super) fn hop(&mut self, entity: Entity, from: Cell, to: Cell) {
        let from = self.index(from);
        let to = self.index(to);
        let actors = &mut self.layers[Layer::Actors as usize];
        actors[from] = 0;
        actors[to] = key(entity);
        self.filled[from] &= !Layer::Actors.bit();
        self.filled[to] |= Layer::Actors.bit();
    }

    /// Holds the index against the entities: each is found on its cells, and nothing else is.
    #[cfg(test)]
    pub fn validate(world: &World) -> Result<(), String> {
        use std::collections::BTreeSet;
        let occupancy = world.resource::<Self>();
        let expected: BTreeSet<_> = super::piece::pieces::<()>(world)
            .into_iter()
            .flat_map(|(id, piece)| {
                piece
                    .cells()
                    .map(move |cell| (piece.kind.layer(), cell, id))
            })
            .collect();
        let mut found = BTreeSet::new();
        for cell in occupancy.size.cells() {
            let layers = [Layer::Terrain, Layer::Ground, Layer::Actors];
            if layers
                .into_iter()
                .any(|layer| occupancy.has(layer, cell) != occupancy.at(layer, cell).is_some())
            {
                return Err(format!("the bits of {cell} are wrong"));
            }
            let flat = [Layer::Terrain, Layer::Ground]
                .into_iter()
                .filter_map(|layer| occupancy.at(layer, cell));
            for Occupant { entity, identity } in flat.chain(occupancy.stack(cell)) {
                if world.get::<Identity>(entity) != Some(&identity) {
                    return Err(format!("a stale entity on {cell}"));
                }
                found.insert((identity.kind.layer(), cell, identity.id));
            }
        }
        match expected.symmetric_difference(&found).next() {
            Some(odd) => Err(format!("entities and occupancy differ at {odd:?}")),
            None => Ok(()),
        }
    }
}
