//! Brains write an [`Intent`]; only this system moves anybody.

use super::*;
use bevy::prelude::*;
use std::slice::from_mut;

/// What a mover wants in this tick: steps in order of preference, or an action that its world defines.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Intent {
    /// Unused places hold [`Step::STAY`]. After the Move phase the step that was taken comes first.
    pub steps: [Step; 3],
    /// Zero is none.
    pub action: u8,
    /// Set by the Move phase.
    pub granted: bool,
}

impl Intent {
    pub fn step(step: Step) -> Self {
        Self::any_of([step, Step::STAY, Step::STAY])
    }

    pub fn any_of(steps: [Step; 3]) -> Self {
        Self { steps, ..Self::default() }
    }

    pub fn act(action: u8) -> Self {
        Self { action, ..Self::default() }
    }

    pub fn is_refused(&self) -> bool {
        !self.granted && self.steps[0] != Step::STAY
    }

    fn grant(&mut self, step: Step) {
        *self = Self { granted: true, ..Self::step(step) };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Policy {
    /// One after the other, each seeing the moves before it.
    InTurn,
    /// Together: movers may follow each other, but never share, swap or cross.
    AtOnce,
    /// Together, and any number share a cell. Such a world has nothing to push.
    Stacking,
}

#[derive(Resource, Clone, Copy, Debug, Hash)]
pub(crate) struct Movement {
    pub policy: Policy,
    pub diagonal: bool,
    /// The longest step in cells: 1, or 2 where jumps are allowed.
    pub reach: i8,
}

impl Saved for Movement {}

impl Movement {
    #[inline(always)]
    pub fn destination(&self, occupancy: &Occupancy, from: Cell, step: Step) -> Option<Cell> {
        // One branch, which is easy to foresee. Whether a step is diagonal is not.
        if (step.reach() == 0) | (step.reach() > self.reach) | (step.is_diagonal() & !self.diagonal) {
            return None;
        }
        occupancy.destination(from, step).filter(|to| !occupancy.has(Layer::Terrain, *to))
    }
}

type Movers<'w, 's> = Query<'w, 's, (Entity, &'static mut Cell, &'static mut Pose, &'static mut Intent)>;
type Pushables<'w, 's> = Query<'w, 's, (&'static mut Cell, &'static mut Pose), Without<Intent>>;

pub(super) fn move_actors(
    (movement, roster, clock): (Res<Movement>, Res<Roster>, Res<Clock>),
    mut occupancy: ResMut<Occupancy>,
    mut report: ResMut<TickReport>,
    mut movers: Movers,
    mut pushables: Pushables,
) {
    let (occupancy, movement, clock) = (&mut *occupancy, *movement, *clock);
    let has_pushables = !pushables.is_empty();
    report.moved = match movement.policy {
        Policy::InTurn => move_each(
            (&mut movers, occupancy, clock),
            Some(&roster),
            #[inline(always)]
            |occupancy, entity, from, intent| {
                for step in &intent.steps {
                    let Some(to) = movement.destination(occupancy, from, *step) else { continue };
                    if !occupancy.has(Layer::Actors, to) || to == from {
                        occupancy.hop(entity, from, to);
                        return Some((*step, to));
                    }
                    if has_pushables && push(occupancy, &mut pushables, (from, to), *step, &clock) {
                        occupancy.shift(entity, from, to);
                        return Some((*step, to));
                    }
                }
                None
            },
        ),
        Policy::AtOnce => {
            settle_at_once(&movement, &roster, occupancy, &mut movers);
            move_each((&mut movers, occupancy, clock), None, |_, _, from, intent| {
                intent.granted.then(|| (intent.steps[0], from + intent.steps[0]))
            })
        }
        // Piling all up anew is quicker than taking each out of the middle of its stack.
        Policy::Stacking => {
            movers.iter().for_each(|(_, cell, ..)| occupancy.sweep(*cell));
            move_each(
                (&mut movers, occupancy, clock),
                None,
                #[inline(always)]
                |occupancy, entity, from, intent| {
                    for step in &intent.steps {
                        let Some(to) = movement.destination(occupancy, from, *step) else { continue };
                        occupancy.put(Layer::Actors, entity, to);
                        return Some((*step, to));
                    }
                    occupancy.put(Layer::Actors, entity, from);
                    None
                },
            )
        }
    };
}

/// Lets each mover take the step that `allow` finds for it, and counts those that do. `order` is given where it matters.
#[inline(never)]
fn move_each(
    (movers, occupancy, clock): (&mut Movers, &mut Occupancy, Clock),
    order: Option<&Roster>,
    mut allow: impl FnMut(&mut Occupancy, Entity, Cell, &Intent) -> Option<(Step, Cell)>,
) -> u32 {
    let mut all_moved = 0;
    let mut take_turns = |entities: &[Entity], cells: &mut [Cell], poses: &mut [Pose], intents: &mut [Intent]| {
        let mut moved = 0;
        for (at, (entity, pose)) in entities.iter().zip(poses).enumerate() {
            if let Some((cell, intent)) = cells.get(at + LOOK_AHEAD).zip(intents.get(at + LOOK_AHEAD)) {
                occupancy.expect(*cell);
                occupancy.expect(*cell + intent.steps[0]);
            }
            let Some((step, to)) = allow(occupancy, *entity, cells[at], &intents[at]) else { continue };
            cells[at] = to;
            intents[at].grant(step);
            pose.change(step.direction().unwrap_or(pose.facing), step, &clock);
            moved += 1;
        }
        all_moved += moved;
    };
    // Movers lie in memory in the roster's order until one leaves, and going straight through is quicker.
    let stored = movers.contiguous_iter().into_iter().flatten().map(|(entities, ..)| entities);
    if let Some(roster) = order.filter(|roster| !roster.is_in_order(stored)) {
        for entity in roster.entities() {
            let Ok((_, mut cell, mut pose, mut intent)) = movers.get_mut(entity) else { continue };
            take_turns(&[entity], from_mut(&mut cell), from_mut(&mut pose), from_mut(&mut intent));
        }
    } else {
        for (entities, mut cells, mut poses, mut intents) in movers.contiguous_iter_mut().into_iter().flatten() {
            // Nothing asks for changes, and noting them would cost as much as making them.
            let (cells, poses) = (cells.bypass_change_detection(), poses.bypass_change_detection());
            take_turns(entities, cells, poses, intents.bypass_change_detection());
        }
    }
    all_moved
}

/// Shoves what stands on `to` one cell further, if it can be pushed and there is room.
#[cold]
fn push(
    occupancy: &mut Occupancy,
    pushables: &mut Pushables,
    (from, to): (Cell, Cell),
    step: Step,
    clock: &Clock,
) -> bool {
    let pushable = |occupant: &Occupant| occupant.identity.kind.role == Role::Pushable;
    let Some(pushed) = occupancy.at(Layer::Actors, to).filter(pushable) else { return false };
    // On a torus two cells round, the cell behind is the one that the pusher leaves.
    let has_room = |cell: &Cell| occupancy.is_free(*cell) || *cell == from;
    let Some(behind) = occupancy.destination(to, step).filter(has_room) else { return false };
    let Ok((mut cell, mut pose)) = pushables.get_mut(pushed.entity) else { return false };
    occupancy.shift(pushed.entity, to, behind);
    *cell = behind;
    pose.change(Direction::North, step, clock);
    true
}

/// Grants the first wishes that can come true together, and shifts those movers in the occupancy.
fn settle_at_once(movement: &Movement, roster: &Roster, occupancy: &mut Occupancy, movers: &mut Movers) {
    let wish_on = |cell: Cell| Some(movers.get(occupancy.at(Layer::Actors, cell)?.entity).ok()?.3.steps[0]);
    let mut wishes = Vec::new();
    for entity in roster.entities() {
        let Ok((_, &from, _, intent)) = movers.get(entity) else { continue };
        let step = intent.steps[0];
        let Some(to) = movement.destination(occupancy, from, step) else { continue };
        let swaps = wish_on(to) == Some(step.reversed());
        let crosses = step.is_diagonal()
            && (wish_on(Cell::new(to.x, from.y)) == Some(Step::new(-step.x, step.y))
                || wish_on(Cell::new(from.x, to.y)) == Some(Step::new(step.x, -step.y)));
        if !swaps && !crosses {
            wishes.push((entity, from, to));
        }
    }
    for &(entity, from, _) in &wishes {
        occupancy.lift(Layer::Actors, entity, from);
    }
    for (entity, _, to) in wishes {
        if !occupancy.has(Layer::Actors, to) {
            occupancy.put(Layer::Actors, entity, to);
            if let Ok((.., mut intent)) = movers.get_mut(entity) {
                intent.granted = true;
            }
            continue;
        }
        // It stays, and sends back whoever has followed it already.
        let mut returning = Some(entity);
        while let Some(entity) = returning {
            let Ok((_, home, _, mut intent)) = movers.get_mut(entity) else { break };
            intent.granted = false;
            returning = occupancy.at(Layer::Actors, *home).map(|follower| follower.entity);
            if let Some(follower) = returning {
                occupancy.lift(Layer::Actors, follower, *home);
            }
            occupancy.put(Layer::Actors, entity, *home);
        }
    }
}
