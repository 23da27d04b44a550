//! Solutions as mapf-visualizer reads them and LaCAM writes them: a line a tick, such as
//! `0:(5,16),(21,29),`.

use crate::document::formats::run_file::Past;
use crate::document::scene::{Run, Scene};
use crate::files;
use crate::files::{Failure, PendingFile};
use crate::jobs::Deadline;
use crate::sim::{
    Cell, Ending, MoveLog, Piece, Roster, Simulation, Step, TickMoves, Value, Verdict, WorldSpec,
};
use crate::text::{Phrase, Text, text};
use crate::worlds::robots::rules::field;
use crate::worlds::robots::rules::notation::name;
use crate::worlds::robots::rules::params::{DIAGONAL, ENDLESS, ROBOTS, STRATEGY};
use crate::worlds::robots::rules::pieces::{ROBOT, TARGET};
use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

pub(super) fn save(Run { log, .. }: &Run, path: &Path) -> Result<(), Failure> {
    let unwritable = |error| Failure::writing(path, &error);
    let mut file = PendingFile::of(path).map_err(unwritable)?;
    let mut simulation = Simulation::start(log.clone(), None);
    let count = simulation.world().resource::<Roster>().count();
    for tick in 0..=log.end.tick {
        simulation.seek(tick, Deadline::Never);
        let world = simulation.world();
        let roster = world.resource::<Roster>();
        if roster.count() != count {
            let problem = text!(
                "a solution holds the same robots throughout. Save a .run.",
                "eine Lösung enthält immer dieselben Roboter. Speichere als .run."
            );
            return Err(files::about(path, problem).into());
        }
        let cells = roster
            .entities()
            .filter_map(|robot| world.get::<Cell>(robot));
        let cells: String = cells.map(|Cell { x, y }| format!("({x},{y}),")).collect();
        writeln!(file, "{tick}:{cells}").map_err(unwritable)?;
    }
    file.commit().map_err(unwritable)
}

/// Whether some line is a tick.
pub(super) fn is_solution(text: &str) -> bool {
    text.lines()
        .filter_map(|line| line.split_once(':'))
        .any(|(tick, cells)| {
            tick.trim().bytes().all(|byte| byte.is_ascii_digit())
                && cells.trim_start().starts_with('(')
        })
}

/// The same world, with the robots moving as another solver's solution says.
pub(crate) fn follow(scene: &mut Scene, text: &str) -> Result<(), Text> {
    scene.past = Some(Past::of_moves(read(text, &mut scene.spec)?));
    scene.presentation.cues.clear();
    Ok(())
}

fn no_solution() -> Text {
    text!(
        "this is no solution for the robots: it needs lines such as 0:(5,16),(21,29),",
        "das ist keine Lösung für die Roboter: sie braucht Zeilen wie 0:(5,16),(21,29),"
    )
}

/// The cells of all robots, tick after tick, and how many robots there are.
fn parse(text: &str) -> Result<(Vec<Cell>, usize), Text> {
    let mut all = Vec::new();
    let mut robots = None;
    for (number, line) in (1..).zip(text.lines().map(|line| line.replace([' ', '\t'], ""))) {
        let Some((_, cells)) = line.split_once(":(") else {
            continue;
        };
        let cell = |pair: &str| {
            pair.split_once(',').and_then(|(x, y)| {
                Some(Cell::new(
                    x.parse::<i16>().ok()?.into(),
                    y.parse::<i16>().ok()?.into(),
                ))
            })
        };
        let cells = cells
            .trim_end_matches(',')
            .strip_suffix(')')
            .and_then(|cells| cells.split("),(").map(cell).collect::<Option<Vec<_>>>());
        let cells = cells.ok_or_else(|| {
            text!(
                "a tick is written as 0:(x,y),(x,y),",
                "ein Takt wird als 0:(x,y),(x,y), geschrieben"
            )
            .on_line(number)
        })?;
        let here = cells.len();
        let first = *robots.get_or_insert(cells.len());
        if here != first {
            let problem = text!(
                "this tick has {here} robots, the first has {first}",
                "dieser Takt hat {here} Roboter, der erste hat {first}"
            );
            return Err(problem.on_line(number));
        }
        all.extend(cells);
    }
    let robots = robots.ok_or_else(no_solution)?;
    while all.len() > robots && all[..all.len() - robots].ends_with(&all[all.len() - robots..]) {
        all.truncate(all.len() - robots);
    }
    Ok((all, robots))
}

/// The robots whose move between two ticks breaks a rule, each with the rule.
fn faults(
    before: &[Cell],
    after: &[Cell],
    is_free: impl Fn(Cell) -> bool,
    diagonal: bool,
) -> Vec<(usize, Phrase)> {
    let left: HashMap<Cell, Cell> = before.iter().copied().zip(after.iter().copied()).collect();
    let mut arrivals = HashMap::<Cell, u32>::new();
    for cell in after.iter() {
        *arrivals.entry(*cell).or_default() += 1;
    }
    let fault = |from: Cell, to: Cell| {
        let is_diagonal = from.x != to.x && from.y != to.y;
        let corners = (Cell::new(from.x, to.y), Cell::new(to.x, from.y));
        let goes = |from: Cell, to: Cell| left.get(&from) == Some(&to);
        Some(match () {
            () if from == to => return None,
            () if from.distance(to) > 1 || (is_diagonal && !diagonal) => Phrase(
                "jumps to a cell that is no neighbour",
                "springt auf ein Feld, das kein Nachbar ist",
            ),
            () if !is_free(to) => Phrase(
                "walks into a barrier or off the field",
                "läuft in ein Hindernis oder aus dem Gelände",
            ),
            () if arrivals[&to] > 1 => Phrase(
                "shares a cell with another robot",
                "teilt ein Feld mit einem anderen Roboter",
            ),
            () if goes(to, from) => Phrase(
                "swaps cells with another robot",
                "tauscht das Feld mit einem anderen Roboter",
            ),
            () if is_diagonal && (goes(corners.0, corners.1) || goes(corners.1, corners.0)) => {
                Phrase(
                    "crosses another robot's step",
                    "kreuzt den Schritt eines anderen Roboters",
                )
            }
            () => return None,
        })
    };
    (0..before.len())
        .filter_map(|robot| Some((robot, fault(before[robot], after[robot])?)))
        .collect()
}

/// Puts the solution's robots into the recipe, and returns their moves up to the first tick that
/// breaks a rule.
pub(crate) fn read(text: &str, spec: &mut WorldSpec) -> Result<MoveLog, Text> {
    let (cells, robots) = parse(text)?;
    let ticks = || cells.chunks(robots);

    let first = &cells[..robots];
    let last = &cells[cells.len() - robots..];
    for (param, value) in [
        (&ROBOTS, first.len().to_string()),
        (&STRATEGY, "cooperative".into()),
        (&ENDLESS, "false".into()),
    ] {
        spec.set(param.key, &Value::Name(value))?;
    }
    // On a bare map the solution itself says where the robots start and end.
    if let Some(map) = spec
        .map
        .as_mut()
        .filter(|map| map.reserve.is_empty() && map.all(&ROBOT).next().is_none())
    {
        let placed = |kind, cells: &[Cell]| {
            cells
                .iter()
                .zip(0..)
                .map(|(cell, tag)| Piece::tagged(kind, *cell, tag))
                .collect::<Vec<_>>()
        };
        std::sync::Arc::make_mut(map)
            .pieces
            .extend([placed(&ROBOT, first), placed(&TARGET, last)].concat());
    }
    let layout = spec.clone().build()?.layout;
    if let Some((robot, start)) = layout
        .all(&ROBOT)
        .zip(first)
        .find(|(robot, start)| robot.cell != **start)
    {
        let name = name(robot.tag);
        let cell = robot.cell;
        return Err(text!(
            "robot {name} starts on {start} here, but on {cell} in the world",
            "Roboter {name} startet hier auf {start}, in der Welt aber auf {cell}"
        ));
    }
    let blocked = field::covered(&layout);
    let is_free = |cell| layout.size.contains(cell) && !blocked[layout.size.index(cell)];
    let mut moves = MoveLog::default();
    let mut first_broken = None;
    let mut total = 0;
    for (before, after) in ticks().zip(ticks().skip(1)) {
        let faults = faults(before, after, is_free, spec.params.flag(&DIAGONAL));
        total += faults.len();
        if total == 0 {
            moves.push(TickMoves::of_steps(
                before
                    .iter()
                    .zip(after)
                    .map(|(from, to)| from.step_toward(*to)),
            ));
        } else {
            first_broken.get_or_insert((before, faults));
        }
    }
    let home = layout
        .all(&TARGET)
        .zip(last)
        .filter(|(target, end)| target.cell == **end)
        .count();
    let all = last.len();
    let verdict = match first_broken {
        Some((before, broken)) => {
            let who = name(broken[0].0 as u32);
            let tick = moves.beats() + 1;
            let words = text!(
                "Illegal move in tick {tick}: robot {who}",
                "Unerlaubter Zug in Takt {tick}: Roboter {who}"
            )
            .join(" ", broken[0].1);
            let words = words.join(
                ". ",
                text!(
                    "Illegal moves in the whole solution: {total}.",
                    "Unerlaubte Züge in der ganzen Lösung: {total}."
                ),
            );
            Verdict {
                ending: Ending::Stuck,
                words,
                cells: broken.iter().map(|(robot, _)| before[*robot]).collect(),
            }
        }
        None => {
            let words = text!(
                "The solution is legal and brings {home} of {all} robots home.",
                "Die Lösung ist erlaubt und bringt {home} von {all} Robotern ins Ziel."
            );
            Verdict {
                ending: if home == all {
                    Ending::Solved
                } else {
                    Ending::Stuck
                },
                words,
                cells: Vec::new(),
            }
        }
    };
    moves.push(TickMoves {
        verdict: Some(verdict),
        ..TickMoves::of_steps(first.iter().map(|_| Step::STAY))
    });
    Ok(moves)
}
