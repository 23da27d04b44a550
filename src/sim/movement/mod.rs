//! Brains write an [`Intent`]; only this system turns one into a move.

mod at_once;
mod in_turn;
mod stacking;

use super::clock::{Clock, TickReport};
use super::grid::{Cell, Direction, Step};
use super::intent::Intent;
use super::occupancy::Occupancy;
use super::piece::{Layer, Pose};
use super::prefetch::LOOK_AHEAD;
use super::roster::Roster;
use super::saved::Saved;
use super::schedules::{Phase, Tick};
use super::snapshot_registry::SnapshotAppExt;
use bevy::prelude::*;
use std::slice::from_mut;
use std::sync::LazyLock;

pub(super) fn plugin(app: &mut App) {
    app.init_state_resource::<Movement>()
        .add_systems(Tick, move_actors.in_set(Phase::Move));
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

impl Default for Movement {
    fn default() -> Self {
        Self {
            policy: Policy::InTurn,
            diagonal: false,
            reach: 1,
        }
    }
}

impl Saved for Movement {}

impl Movement {
    pub fn allows(self, step: Step) -> bool {
        self.allowed_steps().allows(step)
    }

    fn allowed_steps(self) -> AllowedSteps {
        let steps = (0..25)
            .map(Step::from_code)
            .filter(|step| (1..=self.reach).contains(&step.reach()));
        AllowedSteps(
            steps
                .filter(|step| self.diagonal || !step.is_diagonal())
                .fold(0, |lengths, step| lengths | 1 << squared(step)),
        )
    }
}

#[inline(always)]
fn squared(step: Step) -> u32 {
    (i32::from(step.x).pow(2) + i32::from(step.y).pow(2)).min(31) as u32
}

/// The steps that a [`Movement`] allows: a bit for each squared length.
#[derive(Clone, Copy)]
struct AllowedSteps(u32);

impl AllowedSteps {
    #[inline(always)]
    fn allows(self, step: Step) -> bool {
        self.0 >> squared(step) & 1 == 1
    }

    /// `None` where the step is not allowed or ends in terrain.
    #[inline(always)]
    fn destination(self, occupancy: &Occupancy, from: Cell, step: Step) -> Option<Cell> {
        self.allows(step)
            .then(|| occupancy.destination(from, step))?
            .filter(|to| !occupancy.has(Layer::Terrain, *to))
    }
}

type Movers<'w, 's> = Query<
    'w,
    's,
    (
        Entity,
        &'static mut Cell,
        &'static mut Pose,
        &'static mut Intent,
    ),
>;

/// Finds the step that a mover may take, and books it in the occupancy.
trait MoveRule {
    fn allow(
        &mut self,
        occupancy: &mut Occupancy,
        mover: Entity,
        from: Cell,
        intent: &Intent,
    ) -> Option<(Step, Cell)>;
}

/// Where every actor of every world moves.
pub(super) fn move_actors(
    movement: Res<Movement>,
    roster: Res<Roster>,
    clock: Res<Clock>,
    mut occupancy: ResMut<Occupancy>,
    mut report: ResMut<TickReport>,
    mut movers: Movers,
    pushables: in_turn::Pushables,
) {
    let occupancy = &mut *occupancy;
    let allowed_steps = movement.allowed_steps();
    let clock = *clock;
    report.moved = match movement.policy {
        Policy::InTurn if pushables.is_empty() && !occupancy.wraps() => move_each(
            &mut movers,
            Some(&roster),
            occupancy,
            clock,
            in_turn::Plain(allowed_steps),
        ),
        Policy::InTurn => move_each(
            &mut movers,
            Some(&roster),
            occupancy,
            clock,
            in_turn::Pushing {
                allowed_steps,
                pushables,
                clock,
            },
        ),
        Policy::AtOnce => {
            let settled = at_once::settle(allowed_steps, &roster, occupancy, &mut movers);
            move_each(&mut movers, None, occupancy, clock, settled)
        }
        Policy::Stacking => {
            let swept = stacking::sweep(allowed_steps, occupancy, &movers);
            let moved = move_each(&mut movers, None, occupancy, clock, swept);
            stacking::finish(occupancy, &movers);
            moved
        }
    };
}

/// Counts those that move. `order` is given where it matters.
fn move_each(
    movers: &mut Movers,
    order: Option<&Roster>,
    occupancy: &mut Occupancy,
    clock: Clock,
    mut rule: impl MoveRule,
) -> u32 {
    let mut moved = 0;
    // Movers lie in memory in the roster's order until one leaves, and going straight through is
    // quicker.
    let stored = movers
        .contiguous_iter()
        .into_iter()
        .flatten()
        .map(|(entities, ..)| entities);
    if let Some(roster) = order.filter(|roster| !roster.is_in_order(stored)) {
        for entity in roster.entities() {
            let Ok((_, mut cell, mut pose, mut intent)) = movers.get_mut(entity) else {
                continue;
            };
            let one = (
                from_mut(&mut *cell),
                from_mut(&mut *pose),
                from_mut(&mut *intent),
            );
            moved += take_turns(&[entity], one, occupancy, clock, &mut rule);
        }
    } else {
        for (entities, mut cells, mut poses, mut intents) in
            movers.contiguous_iter_mut().into_iter().flatten()
        {
            // Nothing asks for changes, and noting them would cost as much as making them.
            let all = (
                cells.bypass_change_detection(),
                poses.bypass_change_detection(),
                intents.bypass_change_detection(),
            );
            moved += take_turns(entities, all, occupancy, clock, &mut rule);
        }
    }
    moved
}

/// Gives each mover the cell that the rule allows.
///
/// Not inlined, so that the compiler knows that nothing else changes the occupancy.
#[inline(never)]
fn take_turns(
    entities: &[Entity],
    (cells, poses, intents): (&mut [Cell], &mut [Pose], &mut [Intent]),
    occupancy: &mut Occupancy,
    clock: Clock,
    rule: &mut impl MoveRule,
) -> u32 {
    let count = entities.len();
    let cells = &mut cells[..count];
    let intents = &mut intents[..count];
    for at in 0..count {
        let coming = (at + LOOK_AHEAD).min(count - 1);
        occupancy.prefetch(cells[coming]);
        occupancy.prefetch(cells[coming] + intents[coming].steps[0]);
        let allowed = rule.allow(occupancy, entities[at], cells[at], &intents[at]);
        intents[at].granted = allowed.is_some();
        if let Some((step, destination)) = allowed {
            intents[at].steps[0] = step;
            cells[at] = destination;
        }
    }
    face_steps(poses, intents, clock)
}

/// Counts those that have moved. It is a loop of its own, or these writes would queue behind
/// those that wait for the map.
#[inline(always)]
fn face_steps(poses: &mut [Pose], intents: &[Intent], clock: Clock) -> u32 {
    static FACINGS: LazyLock<[Direction; 32]> = LazyLock::new(|| {
        std::array::from_fn(|code| Step::from_code(code as u8).direction().unwrap_or_default())
    });
    let facings = &*FACINGS;
    let mut moved = 0;
    for (pose, intent) in poses.iter_mut().zip(intents) {
        let step = intent.steps[0];
        let mut changed = *pose;
        changed.change(
            facings[usize::from(step.code()) % facings.len()],
            step,
            &clock,
        );
        *pose = std::hint::select_unpredictable(intent.granted, changed, *pose);
        moved += u32::from(intent.granted);
    }
    moved
}
