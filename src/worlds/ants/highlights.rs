//! A game's turning points as a short film.

use super::rules::ANT_WORLD;
use super::rules::colonies::Colonies;
use super::rules::events::{PutOut, Raided, TookLead, WipedOut};
use super::rules::names::{own_name, subject};
use crate::document::background::ResultWorth;
use crate::document::cue::{Cue, CueKind};
use crate::document::notice::Notice;
use crate::document::opening::OPENING;
use crate::document::presentation::Presentation;
use crate::document::requests::OpenRequest;
use crate::document::scene::Run;
use crate::document::viewing::{CameraView, Speed};
use crate::jobs::{Deadline, JobControl};
use crate::playback::run_view::ShownRun;
use crate::sim::Tone;
use crate::sim::{Cell, RunLog, Simulation, TickResult, events};
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use bevy::prelude::*;
use egui::Ui;

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&ANT_WORLD, Slot::World, show_button);
}

fn show_button(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    ui.separator();
    let button = ui.button(panel.say(Phrase("Film of the highlights", "Film der Höhepunkte")));
    let about = panel.say(Phrase(
        "Dwells on changes of lead, raids and wipe-outs, and hurries through the rest",
        "Verweilt bei Führungswechseln, Überfällen und Untergängen, und eilt durch den Rest",
    ));
    if button.tip(about).clicked() {
        let run = run.to_run();
        panel.start_job(OPENING, ResultWorth::Disposable, move |control| {
            Ok(OpenRequest::Derived(Box::new(film_of(&run, control)?)))
        });
        panel.send(advice());
    }
}

pub(super) fn advice() -> Notice {
    Notice::new(
        text!(
            "The export button at the top makes a video of the highlights, and F2 opens their film strip.",
            "Der Export-Knopf oben macht aus den Höhepunkten ein Video, und F2 öffnet ihren Filmstreifen."
        ),
        Tone::Neutral,
    )
}

const MAX_SCENES: usize = 6;
/// The rounds that are shown slowly before and after a turning point.
const BEFORE: u64 = 6;
const AFTER: u64 = 10;
const SLOW: f64 = 4.0;
/// The rounds between two scenes pass within so many seconds.
const SKIP_SECONDS: f64 = 3.0;
/// For a game that has not been played yet, and might never end.
const MAX_ROUNDS: u64 = 100_000;

/// The weightiest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Raid,
    Lead,
    PutOut,
    WipeOut,
    DecidingLead,
}

struct TurningPoint {
    tick: u64,
    cell: Cell,
    weight: Weight,
    words: Text,
    /// The hill of the colony that has lost the lead.
    rival: Option<Cell>,
}

/// Those of the round that has just been played.
fn turning_points(world: &World, tick: u64) -> Vec<TurningPoint> {
    let name = |tag| own_name(world, tag).map_or_else(|| subject(None, tag), Text::same);
    let point = |cell, weight, colony, words: Text| TurningPoint {
        tick,
        cell,
        weight,
        words: name(colony).join(" ", words),
        rival: None,
    };
    let leads = events::<TookLead>(world).map(|lead| TurningPoint {
        rival: Some(world.resource::<Colonies>().all[lead.from as usize].hill),
        ..point(
            lead.cell,
            Weight::Lead,
            lead.colony,
            text!("takes the lead from", "überholt").join(" ", name(lead.from)),
        )
    });
    let raids = events::<Raided>(world).map(|raid| {
        point(
            raid.cell,
            Weight::Raid,
            raid.colony,
            text!("raids the hill of", "plündert den Hügel von").join(" ", name(raid.victim)),
        )
    });
    let wipe_outs = events::<WipedOut>(world).map(|end| {
        point(
            end.cell,
            Weight::WipeOut,
            end.colony,
            text!("loses its last ant", "verliert die letzte Ameise"),
        )
    });
    let faults = events::<PutOut>(world).map(|end| {
        point(
            end.cell,
            Weight::PutOut,
            end.colony,
            text!("is put out", "scheidet aus"),
        )
    });
    leads.chain(raids).chain(wipe_outs).chain(faults).collect()
}

/// A lead that is lost again at once is no story, and nor is winning it back.
fn without_flickers(points: Vec<TurningPoint>) -> Vec<TurningPoint> {
    let (leads, mut others): (Vec<_>, Vec<_>) = points
        .into_iter()
        .partition(|point| point.weight == Weight::Lead);
    let mut lasting: Vec<TurningPoint> = Vec::new();
    for mut lead in leads {
        if let Some(brief) = lasting.pop_if(|earlier| lead.tick - earlier.tick <= AFTER) {
            lead.rival = brief.rival;
        }
        if lead.rival != Some(lead.cell) {
            lasting.push(lead);
        }
    }
    others.extend(lasting);
    others
}

/// In order of time, with room for a scene round each. Each sort is there before any is there twice.
fn choose(points: Vec<TurningPoint>) -> Vec<TurningPoint> {
    let mut points = without_flickers(points);
    // A bot that never got going leaves nothing to see.
    points.retain(|point| point.weight != Weight::PutOut || point.tick > BEFORE);
    if let Some(last) = points
        .iter_mut()
        .rfind(|point| point.weight == Weight::Lead)
    {
        last.weight = Weight::DecidingLead;
    }
    let mut chosen: Vec<TurningPoint> = Vec::new();
    while chosen.len() < MAX_SCENES {
        let worth = |point: &TurningPoint| {
            let alike = chosen
                .iter()
                .filter(|other| other.weight == point.weight)
                .count();
            (std::cmp::Reverse(alike), point.weight)
        };
        let Some(best) = (0..points.len()).max_by_key(|at| worth(&points[*at])) else {
            break;
        };
        let best = points.remove(best);
        points.retain(|point| point.tick.abs_diff(best.tick) > BEFORE + AFTER);
        chosen.push(best);
    }
    chosen.sort_by_key(|point| point.tick);
    chosen
}

fn camera(tick: u64, view: CameraView) -> Cue {
    Cue::new(tick, CueKind::camera(view)).lasting(0.7)
}

/// Shows the whole map, and hurries from one round to a later one.
fn skip(from: u64, to: u64) -> [Cue; 3] {
    let speed = (to.saturating_sub(from) as f64 / SKIP_SECONDS)
        .max(2.0 * SLOW)
        .round();
    [
        Cue::new(from, CueKind::Speed(Speed::new(speed))),
        camera(from, CameraView::WHOLE_MAP),
        Cue::new(from, CueKind::Caption(Text::default())),
    ]
}

fn cues(points: Vec<TurningPoint>, card: Text, last_tick: u64) -> Vec<Cue> {
    let mut cues = vec![Cue::new(0, CueKind::Card(card)).lasting(2.5)];
    let mut shown = 0;
    for TurningPoint {
        tick, cell, words, ..
    } in points
    {
        let first = tick.saturating_sub(BEFORE);
        cues.extend(skip(shown, first));
        cues.extend([
            Cue::new(first, CueKind::Speed(Speed::new(SLOW))),
            camera(first, CameraView::near(cell.x as f32, cell.y as f32, 2.2)),
            Cue::new(tick - 1, CueKind::Caption(words)),
        ]);
        shown = (tick + AFTER).min(last_tick);
    }
    cues.extend(skip(shown, last_tick));
    cues.push(Cue::new(Cue::AT_END, CueKind::Pause).lasting(3.0));
    cues
}

/// The same game, with cues that dwell on its turning points. No outside bot is started for it.
pub(crate) fn film_of(run: &Run, control: &JobControl) -> Result<Run, Text> {
    let mut log: RunLog = run.log.clone();
    let has_bots = !std::mem::take(&mut log.start.spec.external_bots)
        .0
        .is_empty();
    let known_rounds = log.end.tick;
    if has_bots && known_rounds == 0 {
        return Err(text!("Play the game first.", "Spiele zuerst das Spiel."));
    }
    let last_tick = if log.replies.is_empty() {
        MAX_ROUNDS.max(known_rounds)
    } else {
        known_rounds
    };
    let mut simulation = Simulation::start(log, None);
    let mut points = Vec::new();
    while simulation.clock().tick < last_tick
        && !control.is_cancelled()
        && simulation.step(Deadline::Never) == TickResult::Ticked
    {
        points.extend(turning_points(simulation.world(), simulation.clock().tick));
    }
    let world = simulation.world();
    let title = text!("Highlights", "Höhepunkte").join(": ", run.title());
    let players =
        (0..world.resource::<Colonies>().all.len() as u32).filter_map(|tag| own_name(world, tag));
    let card = run
        .title()
        .join("\n", Text::same(players.collect::<Vec<_>>().join("  ·  ")));
    let last_tick = simulation.clock().tick;
    let edits = run
        .presentation
        .cues
        .iter()
        .filter(|cue| matches!(cue.kind, CueKind::Edits { .. }));
    let mut cues = cues(choose(points), card, last_tick);
    cues.extend(edits.cloned());
    cues.sort_by_key(|cue| cue.tick);
    let mut presentation = Presentation {
        title: Some(title),
        cues,
        ..default()
    };
    presentation.view.film_ticks = Some(last_tick);
    Ok(Run {
        presentation,
        log: simulation.log().clone(),
    })
}
