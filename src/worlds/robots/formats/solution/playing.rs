//! Puts a solution's robots into a scene, judges their moves, and makes those the scene's past.

use super::{Solution, faults};
use crate::document::cue::{Cue, CueKind};
use crate::document::scene::Past;
use crate::document::scene::Scene;
use crate::sim::{
    Cell, Ending, Layout, MoveLog, Piece, Step, TickMoves, Value, Verdict, WorldSpec,
};
use crate::text::{Phrase, Text, text};
use crate::worlds::robots::rules::field;
use crate::worlds::robots::rules::notation::name;
use crate::worlds::robots::rules::params::{DIAGONAL, ENDLESS, PASS_THROUGH, ROBOTS, STRATEGY};
use crate::worlds::robots::rules::pieces::{ROBOT, TARGET};

/// The run is held at this many faults, to point them out.
const MAX_HOLDS: usize = 5;
const HOLD_SECONDS: f64 = 3.0;
/// Later faults only count.
const MAX_NAMED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AtFault {
    Stop,
    PlayOn,
}

/// The same world, with the robots moving as another solver's solution says.
pub(crate) fn follow(scene: &mut Scene, text: &str, at_fault: AtFault) -> Result<(), Text> {
    let solution = Solution::read(text)?;
    let layout = seat(&solution, &mut scene.spec)?;
    let blocked = field::covered(&layout);
    let is_free = |cell| layout.size.contains(cell) && !blocked[layout.size.index(cell)];
    let diagonal = scene.spec.params.flag(&DIAGONAL);
    let mut review = Review::default();
    let mut moves = MoveLog::default();
    let mut places = solution.first().to_vec();
    for (tick, (before, after)) in (1..).zip(solution.ticks().zip(solution.ticks().skip(1))) {
        review.note(
            tick,
            before,
            faults::between(before, after, is_free, diagonal),
        );
        if review.total == 0 || at_fault == AtFault::PlayOn {
            let steps = walk(&mut places, after, is_free);
            review.idle_ticks += u64::from(steps.iter().all(|step| *step == Step::STAY));
            moves.push(TickMoves::of_steps(steps));
        }
    }
    let plays_on = review.total > 0 && at_fault == AtFault::PlayOn;
    let home = layout
        .all(&TARGET)
        .zip(solution.last())
        .filter(|(target, end)| target.cell == **end)
        .count();
    moves.push(TickMoves {
        verdict: Some(review.verdict(home, solution.robots, at_fault)),
        ..TickMoves::of_steps(places.iter().map(|_| Step::STAY))
    });
    scene
        .spec
        .params
        .store(&PASS_THROUGH, Value::Flag(plays_on));
    scene.presentation.cues = if plays_on { review.cues() } else { Vec::new() };
    scene.past = Some(Past::of_moves(moves));
    Ok(())
}

/// Returns the start, once it agrees with the solution's.
fn seat(solution: &Solution, spec: &mut WorldSpec) -> Result<std::sync::Arc<Layout>, Text> {
    for (param, value) in [
        (&ROBOTS, solution.robots.to_string()),
        (&STRATEGY, "cooperative".into()),
        (&ENDLESS, "false".into()),
    ] {
        spec.set(param.key, &Value::Name(value))?;
    }
    // On a bare map the solution itself says where the robots start and end.
    if let Some(map) = spec.map.as_mut().filter(|map| field::is_bare(map)) {
        let goals = solution
            .goals
            .as_deref()
            .filter(|goals| goals.len() == solution.robots);
        let pieces = &mut std::sync::Arc::make_mut(map).pieces;
        for (kind, cells) in [
            (&ROBOT, solution.first()),
            (&TARGET, goals.unwrap_or(solution.last())),
        ] {
            pieces.extend(
                cells
                    .iter()
                    .zip(0..)
                    .map(|(cell, tag)| Piece::tagged(kind, *cell, tag)),
            );
        }
    }
    let layout = spec.clone().build()?.layout;
    if let Some((robot, start)) = layout
        .all(&ROBOT)
        .zip(solution.first())
        .find(|(robot, start)| robot.cell != **start)
    {
        let is_swapped =
            |(robot, start): (&Piece, &Cell)| robot.cell == Cell::new(start.y, start.x);
        if layout.all(&ROBOT).zip(solution.first()).all(is_swapped) {
            return Err(text!(
                "x and y are swapped in this solution. Lines such as `Agent 0: (16,5)->` have the row first, and lines such as `0:(5,16),` the column.",
                "in dieser Lösung sind x und y vertauscht. In Zeilen wie `Agent 0: (16,5)->` steht die Zeile zuerst, in Zeilen wie `0:(5,16),` die Spalte."
            ));
        }
        let name = name(robot.tag);
        let cell = robot.cell;
        return Err(text!(
            "robot {name} starts on {start} here, but on {cell} in the world",
            "Roboter {name} startet hier auf {start}, in der Welt aber auf {cell}"
        ));
    }
    Ok(layout)
}

/// Moves each robot to where it is wanted, or as near as a jump of two cells on free ground gets.
fn walk(places: &mut [Cell], wanted: &[Cell], is_free: impl Fn(Cell) -> bool) -> Vec<Step> {
    let step = |(place, wanted): (&mut Cell, &Cell)| {
        let from = *place;
        let miss = |cell: &Cell| cell.x.abs_diff(wanted.x) + cell.y.abs_diff(wanted.y);
        *place = match from.distance(*wanted) <= 2 && is_free(*wanted) {
            true => *wanted,
            false => [from]
                .into_iter()
                .chain(from.around(2))
                .filter(|cell| is_free(*cell))
                .min_by_key(miss)
                .unwrap_or(from),
        };
        Step::new((place.x - from.x) as i8, (place.y - from.y) as i8)
    };
    places.iter_mut().zip(wanted).map(step).collect()
}

/// The first robot that breaks a rule in a tick.
struct Fault {
    /// As the solution counts.
    tick: u64,
    /// The ticks before it in which all wait. The run's clock leaves them out.
    idle_ticks: u64,
    robot: String,
    rule: Phrase,
}

impl Fault {
    fn words(&self) -> Text {
        let Self { tick, robot, .. } = self;
        text!(
            "Illegal move in tick {tick}: robot {robot}",
            "Unerlaubter Zug in Takt {tick}: Roboter {robot}"
        )
        .join(" ", self.rule)
    }
}

#[derive(Default)]
struct Review {
    faults: Vec<Fault>,
    /// Where the first offenders stood before.
    first_cells: Vec<Cell>,
    total: usize,
    idle_ticks: u64,
}

impl Review {
    fn note(&mut self, tick: u64, before: &[Cell], broken: Vec<(usize, Phrase)>) {
        if self.total == 0 {
            self.first_cells = broken.iter().map(|(robot, _)| before[*robot]).collect();
        }
        self.total += broken.len();
        if let Some(&(robot, rule)) = broken.first().filter(|_| self.faults.len() < MAX_NAMED) {
            self.faults.push(Fault {
                tick,
                idle_ticks: self.idle_ticks,
                robot: name(robot as u32),
                rule,
            });
        }
    }

    fn cues(&self) -> Vec<Cue> {
        let mut cues = Vec::new();
        for (number, fault) in self.faults.iter().enumerate() {
            let mut kinds = vec![CueKind::Caption(fault.words())];
            if number < MAX_HOLDS {
                kinds.extend([CueKind::Spotlight(fault.robot.clone()), CueKind::Pause]);
            }
            cues.extend(
                kinds.into_iter().map(|kind| {
                    Cue::new(fault.tick - fault.idle_ticks, kind).lasting(HOLD_SECONDS)
                }),
            );
        }
        cues
    }

    fn verdict(&self, home: usize, all: usize, at_fault: AtFault) -> Verdict {
        let Some(first) = self.faults.first() else {
            return self.approval(home, all);
        };
        let total = self.total;
        let count = text!(
            "Illegal moves in the whole solution: {total}.",
            "Unerlaubte Züge in der ganzen Lösung: {total}."
        );
        let words = first.words().join(". ", count);
        let (words, cells) = match at_fault {
            AtFault::PlayOn => (words, Vec::new()),
            AtFault::Stop => {
                let advice = text!(
                    "`--play-on` plays the rest.",
                    "`--play-on` spielt den Rest."
                );
                (words.join(" ", advice), self.first_cells.clone())
            }
        };
        Verdict {
            ending: Ending::Stuck,
            words,
            cells,
        }
    }

    fn approval(&self, home: usize, all: usize) -> Verdict {
        let mut words = text!(
            "The solution is legal and brings {home} of {all} robots home.",
            "Die Lösung ist erlaubt und bringt {home} von {all} Robotern ins Ziel."
        );
        if let idle @ 1.. = self.idle_ticks {
            let remark = text!(
                "Ticks in which all wait are not counted: {idle}.",
                "Takte, in denen alle warten, zählen nicht: {idle}."
            );
            words = words.join(" ", remark);
        }
        let ending = if home == all {
            Ending::Solved
        } else {
            Ending::Stuck
        };
        Verdict {
            ending,
            words,
            cells: Vec::new(),
        }
    }
}
