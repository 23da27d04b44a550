//! The tasks for a rule, from an open field to a crowded door, each with a generator of fields.

use super::params::FieldTask;
use super::params::{HEIGHT, ROBOTS, TASK, WIDTH};
use super::pieces::{ROBOT, TARGET};
use super::terrain::rectangles;
use crate::sim::params::Choice;
use crate::sim::{Cell, Layout, Params, Piece, Seed, SimRng, Size, Stream};
use crate::text::{Phrase, Text, text};
use rand::RngExt;
use rand::seq::SliceRandom;

const SMALLEST: Size = Size::new(11, 7);

impl FieldTask {
    pub fn words(self) -> Phrase {
        match self {
            Self::None => Phrase(
                "Bring every robot to its target. `step()` is called for each robot in each tick.",
                "Bring jeden Roboter in sein Ziel. `step()` wird in jedem Takt für jeden Roboter aufgerufen.",
            ),
            Self::OpenField => Phrase(
                "Nothing is in the way. `step()` is called in each tick: take one step toward the target.",
                "Nichts steht im Weg. `step()` wird in jedem Takt aufgerufen: Geh einen Schritt auf das Ziel zu.",
            ),
            Self::OneWall => Phrase(
                "A wall stands between the robot and its target. It is open at both ends.",
                "Zwischen Roboter und Ziel steht eine Wand. An beiden Enden ist sie offen.",
            ),
            Self::Crossing => Phrase(
                "Robots come toward each other. Get round whoever is in the way.",
                "Roboter kommen einander entgegen. Weich aus, wenn einer im Weg steht.",
            ),
            Self::Door => Phrase(
                "The wall has one door, above or below. A field outside `step()` remembers which way the robot is searching.",
                "Die Wand hat eine Tür, oben oder unten. Eine Variable außerhalb von `step()` merkt sich, wohin der Roboter sucht.",
            ),
            Self::DeadEnd => Phrase(
                "The straight way leads into a dead end. The robot has to go away from its target first.",
                "Der gerade Weg führt in eine Sackgasse. Der Roboter muss sich erst vom Ziel entfernen.",
            ),
            Self::CrowdedDoor => Phrase(
                "Many robots want through one door, from both sides. Bring them all home.",
                "Viele Roboter wollen von beiden Seiten durch eine Tür. Bring alle ins Ziel.",
            ),
        }
    }

    fn is_barrier(self, size: Size, rng: &mut SimRng) -> impl Fn(Cell) -> bool + use<> {
        let wall = size.width / 2 + rng.random_range(-1..=1);
        let top = rng.random_range(1..size.height / 2 - 1);
        let bottom = rng.random_range(size.height / 2 + 2..size.height - 1);
        let door = rng.random_range(0..size.height);
        move |Cell { x, y }| {
            let is_in_wall = x == wall && (top..=bottom).contains(&y);
            match self {
                Self::None | Self::OpenField | Self::Crossing => false,
                Self::OneWall => is_in_wall,
                Self::Door | Self::CrowdedDoor => x == wall && y != door,
                Self::DeadEnd => {
                    is_in_wall || ((wall - 2..wall).contains(&x) && (y == top || y == bottom))
                }
            }
        }
    }

    /// Starts and targets. Those of a crowd lie apart, so that parked robots shut nobody in.
    fn trips(self, size: Size, rng: &mut SimRng) -> Vec<[Cell; 2]> {
        let [left, right] = [1, size.width - 2];
        let mut rows = |range: std::ops::Range<i32>, step: usize| {
            let mut rows: Vec<i32> = range.step_by(step).collect();
            rows.shuffle(rng);
            rows
        };
        let middle = size.height / 2;
        match self {
            Self::None | Self::OpenField => {
                let mut cells: Vec<Cell> = size.cells().collect();
                cells.shuffle(rng);
                vec![[cells[0], cells[1]]]
            }
            Self::OneWall | Self::DeadEnd | Self::Door => {
                let ends = rows(middle - 1..middle + 2, 1);
                vec![[Cell::new(left, ends[0]), Cell::new(right, ends[1])]]
            }
            Self::Crossing => {
                let pair = |y: i32| {
                    [
                        [Cell::new(left + 1, y), Cell::new(right, y)],
                        [Cell::new(right - 1, y), Cell::new(left, y)],
                    ]
                };
                rows(1..size.height - 1, 2)
                    .into_iter()
                    .flat_map(pair)
                    .collect()
            }
            Self::CrowdedDoor => {
                let [starts, targets] = [(); 2].map(|()| rows(0..size.height, 2));
                let pair = |(start, target): (i32, i32)| {
                    [
                        [Cell::new(left + 1, start), Cell::new(right + 1, target)],
                        [Cell::new(right - 1, target), Cell::new(left - 1, start)],
                    ]
                };
                starts.into_iter().zip(targets).flat_map(pair).collect()
            }
        }
    }
}

/// The task's barriers, with as many of its robots as `params` ask for. `None` without a task.
pub(super) fn generate(params: &Params, seed: Seed) -> Option<Result<Layout, Text>> {
    let task = Some(params.choice::<FieldTask>(&TASK)).filter(|task| *task != FieldTask::None)?;
    let size = Size::new(params.number(&WIDTH) as i32, params.number(&HEIGHT) as i32);
    if size.width < SMALLEST.width || size.height < SMALLEST.height {
        let Size { width, height } = SMALLEST;
        return Some(Err(text!(
            "A task needs a field of at least {width} × {height}.",
            "Eine Aufgabe braucht mindestens {width} × {height} Felder."
        )));
    }
    let rng = &mut seed.rng(Stream::Map, 0);
    let blocked: Vec<bool> = size.cells().map(task.is_barrier(size, rng)).collect();
    let mut pieces = rectangles(size, &blocked);
    let trips = task
        .trips(size, rng)
        .into_iter()
        .take(params.number(&ROBOTS) as usize);
    for ([start, target], tag) in trips.zip(0..) {
        pieces.extend([
            Piece::tagged(&ROBOT, start, tag),
            Piece::tagged(&TARGET, target, tag),
        ]);
    }
    Some(Ok(Layout::new(size, pieces)))
}

/// In the order of the course.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, FieldTask)> {
    FieldTask::OPTIONS
        .iter()
        .map(|option| option.name)
        .zip(FieldTask::ALL.iter().copied())
        .skip(1)
}
