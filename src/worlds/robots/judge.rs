//! Arrivals, and the three endings.

use super::{cooperative::Plan, dodge::Dodge, shortest::Route, *};
use crate::text::text;
use bevy::ecs::system::RunSystemOnce;

static ARRIVAL: Notable = Notable { label: Phrase("A robot arrives", "Ein Roboter kommt an"), tone: Tone::Good };

pub(super) fn count_arrivals(
    clock: Res<Clock>,
    mut fleet: ResMut<Fleet>,
    mut report: ResMut<TickReport>,
    mut robots: Query<(&Cell, &Intent, &mut Robot)>,
) {
    let mut newcomer = None;
    fleet.arrived = 0;
    for (&cell, intent, mut robot) in &mut robots {
        fleet.arrived += u32::from(cell == robot.target);
        if intent.granted {
            robot.moved_at = clock.tick + 1;
            if cell == robot.target {
                newcomer = newcomer.max(Some(cell));
            }
        }
    }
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
        hands::draw_targets(world, |_, is_home| is_home);
        world.insert_resource(SeenStates::default());
    }
}

type Minds<'w, 's> = Query<'w, 's, (&'static Identity, &'static Cell, &'static Dodge, &'static Route)>;

/// Everything that decides the next moves. A sum, so the order of the query does not matter.
fn state_digest(minds: &Minds) -> u64 {
    let each = minds.iter().map(|(identity, cell, dodge, route)| Digest::of(&(identity.tag, cell, dodge, route)));
    each.fold(0, u64::wrapping_add)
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
    robots: Query<(&Identity, &Robot)>,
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
    } else if strategy(&params) != Strategy::Cooperative && seen.repeats(state_digest(&minds)) {
        let words = text!("Only repeating itself after", "Nur noch Wiederholung nach").join(" ", steps(tick));
        outcome.end(Ending::Looping, words.join(": ", tally()));
    }
}

/// After the start or an edit: counts who is home, and notes the state as the first one seen.
pub(super) fn judge_afresh(world: &mut World) {
    if world.resource::<Params>().flag(&ENDLESS) {
        hands::draw_targets(world, |_, is_home| is_home);
    }
    let judge =
        |clock: Res<Clock>,
         robots: Query<(&Cell, &Robot)>,
         minds: Minds,
         (mut fleet, mut seen, mut outcome): (ResMut<Fleet>, ResMut<SeenStates>, ResMut<Outcome>)| {
            fleet.arrived = robots.iter().filter(|(cell, robot)| **cell == robot.target).count() as u32;
            seen.repeats(state_digest(&minds));
            if fleet.arrived as usize == robots.count() {
                all_home(&mut outcome, clock.tick);
            }
        };
    world.run_system_once(judge).expect("the world's start inserted the resources");
}
