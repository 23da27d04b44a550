//! What follows from the moves: who is home, who was blocked, and in endless mode who is sent on.

use super::depot::has_parcels;
use super::events::{Arrived, Blocked};
use super::fleet::Fleet;
use super::params::ENDLESS;
use super::pieces::Robot;
use super::targets::TargetLottery;
use crate::sim::set_bits;
use crate::sim::{
    Cell, Clock, Identity, Intent, Phase, SeenStates, SnapshotAppExt, Start, Tick, TickReport,
};
use crate::sim::{Heat, Occupancy};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state_resource::<Fleet>()
        .add_systems(Start, reset_fleet)
        .add_systems(
            Tick,
            (count_arrivals, count_waits, send_on)
                .chain()
                .in_set(Phase::Interact),
        );
}

fn reset_fleet(mut fleet: ResMut<Fleet>) {
    *fleet = Fleet::default();
}

fn count_arrivals(
    clock: Res<Clock>,
    report: Res<TickReport>,
    mut fleet: ResMut<Fleet>,
    mut robots: Query<(&Identity, &Cell, &Intent, &mut Robot)>,
    mut arrivals: MessageWriter<Arrived>,
    mut refusals: MessageWriter<Blocked>,
) {
    let now = clock.tick + 1;
    let mut at_home = 0;
    let mut just_arrived = 0;
    for (identities, cells, intents, mut robots) in
        robots.contiguous_iter_mut().into_iter().flatten()
    {
        let chunks = robots.bypass_change_detection().chunks_mut(64);
        for (first, chunk) in (0..).step_by(64).zip(chunks) {
            // A bit for each robot with an event. In a crowd, a branch would often be mispredicted.
            let mut notable = 0;
            let all = chunk.iter_mut().zip(&cells[first..]).zip(&intents[first..]);
            for (bit, ((robot, cell), &intent)) in all.enumerate() {
                let is_home = (cell.x == robot.target.x) & (cell.y == robot.target.y);
                at_home += u32::from(is_home);
                robot.moved_at =
                    std::hint::select_unpredictable(intent.granted, now, robot.moved_at);
                notable |= u64::from((intent.granted & is_home) | intent.is_refused()) << bit;
            }
            for at in set_bits(notable).map(|bit| first + bit) {
                let robot = identities[at].id;
                let cell = cells[at];
                if intents[at].granted {
                    arrivals.write(Arrived { robot, cell });
                    just_arrived += 1;
                } else {
                    let wanted = cell + intents[at].steps[0];
                    refusals.write(Blocked {
                        robot,
                        cell,
                        wanted,
                    });
                }
            }
        }
    }
    fleet.arrived = at_home;
    fleet.moves += u64::from(report.moved);
    fleet.arrivals += u64::from(just_arrived);
    if report.moved > 0 {
        fleet.recent.truncate(Fleet::WINDOW - 1);
        fleet.recent.push_front(just_arrived);
    }
}

/// For the overlay. A robot waits whenever it stands still away from home, blocked or by plan.
fn count_waits(
    heat: Option<ResMut<Heat>>,
    occupancy: Res<Occupancy>,
    report: Res<TickReport>,
    robots: Query<(&Cell, &Intent, &Robot)>,
) {
    let Some(mut heat) = heat.filter(|_| report.moved > 0) else {
        return;
    };
    let size = occupancy.size();
    let cells = heat.cells_mut(size);
    for (cell, intent, robot) in &robots {
        if !intent.granted && *cell != robot.target {
            let waits = &mut cells[size.index(*cell)].waits;
            *waits = waits.saturating_add(1);
        }
    }
}

/// In endless mode, whoever has arrived is sent on at once.
fn send_on(mut lottery: TargetLottery, mut seen: ResMut<SeenStates>) {
    if !lottery.params.flag(&ENDLESS) {
        return;
    }
    let arrived = std::mem::take(&mut lottery.fleet.arrived);
    if arrived == 0 {
        return;
    }
    let before = lottery.fleet.deliveries;
    lottery.draw_for(|_, is_home| is_home);
    *seen = SeenStates::default();
    let fleet = &mut *lottery.fleet;
    if !has_parcels(&lottery.params) {
        fleet.deliveries += u64::from(arrived);
    } else if let Some(latest) = fleet.recent.front_mut() {
        // Only a parcel at a station counts.
        *latest = (fleet.deliveries - before) as u32;
    }
}
