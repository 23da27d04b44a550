//! What follows from the moves: who is home, who was blocked, and in endless mode who is sent on.

use super::events::{Arrived, Blocked};
use super::params::ENDLESS;
use super::pieces::Robot;
use super::targets::TargetLottery;
use crate::sim::set_bits;
use crate::sim::{
    Cell, Clock, Identity, Intent, Params, Phase, Saved, SeenStates, SnapshotAppExt, Start, Tick,
    TickReport,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state_resource::<Fleet>()
        .add_systems(Start, reset_fleet)
        .add_systems(
            Tick,
            (report_blocked, count_arrivals, send_on)
                .chain()
                .in_set(Phase::Interact),
        );
}

/// Running totals over all robots.
#[derive(Resource, Clone, Default, Hash)]
pub(super) struct Fleet {
    pub arrived: u32,
    pub moves: u64,
    /// How often targets were drawn on demand, so that each draw is a new one.
    pub draws: u64,
    /// Targets reached in endless mode: in all, and in each of the latest ticks.
    pub deliveries: u64,
    pub recent: std::collections::VecDeque<u32>,
}

impl Fleet {
    /// The ticks over which the throughput is taken.
    const WINDOW: usize = 50;

    /// Arrivals a tick.
    pub fn throughput(&self) -> f32 {
        self.recent.iter().sum::<u32>() as f32 / self.recent.len().max(1) as f32
    }
}

impl Saved for Fleet {}

fn reset_fleet(mut fleet: ResMut<Fleet>) {
    *fleet = Fleet::default();
}

fn report_blocked(
    robots: Query<(&Identity, &Cell, &Intent), With<Robot>>,
    mut events: MessageWriter<Blocked>,
) {
    for (identities, cells, intents) in robots.contiguous_iter().into_iter().flatten() {
        // In a crowd, a branch for each robot would often be mispredicted, so they go by bits.
        for (first, chunk) in (0..).step_by(64).zip(intents.chunks(64)) {
            let mut refused = 0;
            for (bit, intent) in chunk.iter().enumerate() {
                refused |= u64::from(intent.is_refused()) << bit;
            }
            for at in set_bits(refused).map(|bit| first + bit) {
                events.write(Blocked {
                    robot: identities[at].id,
                    cell: cells[at],
                    wanted: cells[at] + intents[at].steps[0],
                });
            }
        }
    }
}

fn count_arrivals(
    clock: Res<Clock>,
    report: Res<TickReport>,
    mut fleet: ResMut<Fleet>,
    mut robots: Query<(&Identity, &Cell, &Intent, &mut Robot)>,
    mut arrivals: MessageWriter<Arrived>,
) {
    let now = clock.tick + 1;
    let mut at_home = 0;
    robots
        .iter_mut()
        .for_each(|(identity, &cell, intent, mut robot)| {
            let is_home = cell == robot.target;
            let robot = robot.bypass_change_detection();
            at_home += u32::from(is_home);
            robot.moved_at = std::hint::select_unpredictable(intent.granted, now, robot.moved_at);
            if intent.granted & is_home {
                arrivals.write(Arrived {
                    robot: identity.id,
                    cell,
                });
            }
        });
    fleet.arrived = at_home;
    fleet.moves += u64::from(report.moved);
}

/// In endless mode, whoever has arrived is sent on at once.
fn send_on(params: Res<Params>, mut lottery: TargetLottery, mut seen: ResMut<SeenStates>) {
    if !params.flag(&ENDLESS) {
        return;
    }
    let fleet = &mut *lottery.fleet;
    let arrived = std::mem::take(&mut fleet.arrived);
    fleet.deliveries += u64::from(arrived);
    fleet.recent.truncate(Fleet::WINDOW - 1);
    fleet.recent.push_front(arrived);
    if arrived > 0 {
        lottery.draw_for(|_, is_home| is_home);
        *seen = SeenStates::default();
    }
}
