//! Arrivals, and the three endings.

use super::{cooperative::Plan, dodge::Dodge, shortest::Route, *};
use crate::text::text;
use bevy::ecs::system::RunSystemOnce;

static ARRIVAL: MarkKind = MarkKind { label: Phrase("A robot arrives", "Ein Roboter kommt an"), tone: Tone::Good };

pub(super) fn count_arrivals(
    clock: Res<Clock>,
    mut fleet: ResMut<Fleet>,
    mut report: ResMut<TickReport>,
    mut robots: Query<(&Cell, &Intent, &mut Robot)>,
) {
    let (mut newcomer, mut arrived, now) = (None, 0, clock.tick + 1);
    robots.iter_mut().for_each(|(&cell, intent, mut robot)| {
        let (is_home, robot) = (cell == robot.target, robot.bypass_change_detection());
        arrived += u32::from(is_home);
        robot.moved_at = std::hint::select_unpredictable(intent.granted, now, robot.moved_at);
        if intent.granted & is_home {
            newcomer = newcomer.max(Some(cell));
        }
    });
    fleet.arrived = arrived;
    fleet.moves += u64::from(report.moved);
    if let Some(cell) = newcomer {
        report.mark(&ARRIVAL, cell);
    }
}

/// In endless mode, whoever has arrived is sent on at once.
pub(super) fn send_on(world: &mut World) {
    if !world.resource::<Params>().flag(&ENDLESS) {
        return;
    }
    let mut fleet = world.resource_mut::<Fleet>();
    let arrived = std::mem::take(&mut fleet.arrived);
    fleet.deliveries += u64::from(arrived);
    fleet.recent.truncate(Fleet::WINDOW - 1);
    fleet.recent.push_front(arrived);
    if arrived > 0 {
        edits::draw_targets(world, |_, is_home| is_home);
        world.insert_resource(SeenStates::default());
    }
}

type Minds<'w, 's> = Query<'w, 's, (&'static Identity, &'static Cell, &'static Dodge, &'static Route)>;

/// Everything that decides the next moves. A sum, so the order of the query does not matter.
fn state_digest(minds: &Minds, params: &Params) -> u64 {
    let (mut sum, has_routes) = (0u64, strategy(params) == Strategy::Shortest);
    minds.iter().for_each(|(identity, cell, dodge, route)| {
        let packed = u64::from(identity.tag) << 32 | (cell.x as u64) << 16 | (cell.y as u64) << 2 | dodge.code();
        // The second word mixes the first one thoroughly.
        sum = sum.wrapping_add(if has_routes { Digest::of(&(packed, route)) } else { Digest::of(&(packed, 0u64)) });
    });
    sum
}

fn steps(count: u64) -> Text {
    Text::count(count, Phrase("step", "Takt"), Phrase("steps", "Takten"))
}

fn all_home(outcome: &mut Outcome, tick: u64) {
    let words = text!("Every robot is home after", "Alle Roboter sind im Ziel, nach").join(" ", steps(tick));
    outcome.end(Ending::Solved, words.join("", Text::same('.')));
}

pub(super) fn judge(
    (clock, fleet, roster): (Res<Clock>, Res<Fleet>, Res<Roster>),
    (params, plan): (Res<Params>, Res<Plan>),
    robots: Query<(&Identity, &Journey)>,
    mut report: ResMut<TickReport>,
    mut outcome: ResMut<Outcome>,
    mut seen: ResMut<SeenStates>,
    minds: Minds,
) {
    report.idle = report.moved == 0;
    let tick = clock.tick + u64::from(!report.idle);
    let (home, all) = (fleet.arrived, roster.count());
    let tally = || text!("{home} of {all} robots are home.", "{home} von {all} Robotern sind im Ziel.");
    if home as usize == all {
        all_home(&mut outcome, tick);
    } else if report.idle {
        let words = text!("Stuck after", "Festgefahren nach").join(" ", steps(tick));
        let reasons = report::obstacles(robots.iter()).into_iter().chain(plan.failure());
        outcome.end(Ending::Stuck, reasons.fold(words.join(": ", tally()), |words, reason| words.join(" ", reason)));
    } else if strategy(&params) != Strategy::Cooperative && seen.repeats(state_digest(&minds, &params)) {
        let words = text!("Only repeating itself after", "Nur noch Wiederholung nach").join(" ", steps(tick));
        outcome.end(Ending::Looping, words.join(": ", tally()));
    }
}

/// After the start or an edit: counts who is home, and notes the state as the first one seen.
pub(super) fn judge_afresh(world: &mut World) {
    if world.resource::<Params>().flag(&ENDLESS) {
        edits::draw_targets(world, |_, is_home| is_home);
    }
    let judge =
        |(clock, params): (Res<Clock>, Res<Params>),
         robots: Query<(&Cell, &Robot)>,
         minds: Minds,
         (mut fleet, mut seen, mut outcome): (ResMut<Fleet>, ResMut<SeenStates>, ResMut<Outcome>)| {
            fleet.arrived = robots.iter().filter(|(cell, robot)| **cell == robot.target).count() as u32;
            seen.repeats(state_digest(&minds, &params));
            if fleet.arrived as usize == robots.count() {
                all_home(&mut outcome, clock.tick);
            }
        };
    world.run_system_once(judge).expect("the world's start inserted the resources");
}
