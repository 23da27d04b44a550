//! One robot's copy of a rule, and its turn.

use super::api::RuleCall;
use super::board::{Board, Content, Player};
use crate::code::sketch::Sketch;
use crate::code::{Call, Datum, Machine, Program, Stop};
use crate::digest::Digest;
use crate::sim::{Cell, Identity, Running, Seed, Step, Stream};
use crate::text::{Text, text};
use crate::worlds::robots::rules::notation::name;
use rand::RngExt;
use std::borrow::Cow;
use std::sync::Arc;

/// Machine steps in one turn: enough for a search of the default field.
pub(crate) const MAX_TURN: i64 = 5_000_000;
/// What answering a call counts as, in machine steps.
const CALL_WORK: i64 = 10;
/// A larger memory is not compared with earlier ones.
const COMPARED_VALUES: usize = 500;
const MAX_PRINTED_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub(super) struct Brain {
    machine: Box<dyn Machine>,
    robot: Identity,
    /// `None` until the fields are set up. Then their digest, if they are few enough.
    first_fields: Option<Option<u64>>,
    /// How often it has drawn a number or read the clock.
    draws: u64,
    pub line: u32,
    /// The latest step that was longer than any can be, with its line.
    pub overlong_step: Option<([i32; 2], u32)>,
    /// In the present turn.
    pub printed: String,
    pub sketch: Arc<Sketch>,
}

impl Brain {
    pub fn new(program: Arc<dyn Program>, robot: Identity) -> Self {
        Self {
            machine: program.start(),
            robot,
            first_fields: None,
            draws: 0,
            line: 0,
            overlong_step: None,
            printed: String::new(),
            sketch: Arc::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.machine.bytes() + self.sketch.bytes()
    }

    /// 0 while all is as it was set up, so that the start counts as a state too.
    pub fn memory(&self) -> Option<u64> {
        let change = self.machine.digest_of_fields(COMPARED_VALUES)? ^ self.first_fields??;
        Some(match (change, self.draws) {
            (0, 0) => 0,
            changed => Digest::of(&(self.robot.tag, changed)),
        })
    }
}

impl Running for Brain {
    fn machine(&self) -> Option<&dyn Machine> {
        Some(&*self.machine)
    }

    fn line(&self) -> u32 {
        self.line
    }

    fn output<'a>(&'a self, earlier: &'a str) -> Cow<'a, str> {
        match self.printed.is_empty() {
            true => earlier.into(),
            false => format!("{earlier}{}", self.printed).into(),
        }
    }

    fn owner(&self) -> Option<Text> {
        Some(text!("Robot {}", "Roboter {}", name(self.robot.tag)))
    }
}

pub(super) struct Turn<'a> {
    pub brain: &'a mut Brain,
    board: &'a Board,
    robot: Player,
    seed: Seed,
    fuel: i64,
}

impl<'a> Turn<'a> {
    pub fn new(brain: &'a mut Brain, board: &'a Board, robot: Player, seed: Seed) -> Self {
        if brain.first_fields.is_some() {
            brain.machine.begin_turn();
        }
        Self {
            brain,
            board,
            robot,
            seed,
            fuel: MAX_TURN,
        }
    }

    pub fn work(&self) -> u64 {
        (MAX_TURN - self.fuel) as u64
    }

    pub fn finish(&mut self) -> Result<Step, Text> {
        self.proceed(false).map(|step| step.unwrap_or(Step::STAY))
    }

    /// Runs to the turn's end or, if `is_watched`, up to a statement, which gives `None`.
    pub fn proceed(&mut self, is_watched: bool) -> Result<Option<Step>, Text> {
        loop {
            let machine = &mut self.brain.machine;
            let stop = machine.run(&mut self.fuel, is_watched);
            if machine.line() != 0 {
                self.brain.line = machine.line();
            }
            match stop {
                Stop::Statement => return Ok(None),
                Stop::Failed(words) => return Err(words),
                Stop::OutOfFuel => return Err(endless()),
                Stop::Finished if self.brain.first_fields.is_none() => {
                    self.brain.first_fields = Some(machine.digest_of_fields(COMPARED_VALUES));
                    machine.begin_turn();
                }
                Stop::Finished => return Ok(Some(Step::STAY)),
                Stop::Asks(call, arguments) => {
                    self.fuel -= CALL_WORK;
                    if let Some(step) = self.serve(call, &arguments)? {
                        return Ok(Some(step));
                    }
                }
            }
        }
    }

    /// Answers a call, unless it ends the turn with a step.
    fn serve(&mut self, call: Call, arguments: &[Datum]) -> Result<Option<Step>, Text> {
        let answer = match call {
            Call::World(number) => match RuleCall::ALL[usize::from(number)] {
                RuleCall::Move => {
                    return self.step(arguments[0].int(), arguments[1].int()).map(Some);
                }
                question => self.answer(question, arguments),
            },
            Call::Exit => return self.step(0, 0).map(Some),
            Call::Mark(call) => {
                Arc::make_mut(&mut self.brain.sketch).obey(
                    call,
                    arguments,
                    self.robot.identity.id.0,
                )?;
                Datum::Nothing
            }
            Call::Print => {
                self.brain.printed += arguments[0].text().unwrap_or_default();
                if self.brain.printed.len() > MAX_PRINTED_BYTES {
                    return Err(endless());
                }
                Datum::Nothing
            }
            Call::RandomFraction => {
                self.brain.draws += 1;
                self.fuel -= 5 * CALL_WORK;
                Datum::Real(
                    self.seed
                        .rng(Stream::Brain(self.robot.identity.tag), self.brain.draws)
                        .random(),
                )
            }
            Call::Nanoseconds => {
                self.brain.draws += 1;
                Datum::Long(self.brain.draws as i64 * 1_000_000)
            }
            // Nobody is asked, and nobody waits.
            Call::ReadLine | Call::Sleep => Datum::Nothing,
        };
        self.brain.machine.answer(answer);
        Ok(None)
    }

    fn answer(&self, question: RuleCall, arguments: &[Datum]) -> Datum {
        let Player { cell, target, .. } = self.robot;
        match question {
            RuleCall::X => Datum::Int(cell.x),
            RuleCall::Y => Datum::Int(cell.y),
            RuleCall::TargetX => Datum::Int(target.x),
            RuleCall::TargetY => Datum::Int(target.y),
            RuleCall::Name => Datum::Text(self.robot.name()),
            RuleCall::Reach => Datum::Int(self.board.movement.reach.into()),
            RuleCall::Width => Datum::Int(self.board.size.width),
            RuleCall::Height => Datum::Int(self.board.size.height),
            RuleCall::IsOccupied => (self
                .board
                .content(Cell::new(arguments[0].int(), arguments[1].int()))
                != Content::Free)
                .into(),
            RuleCall::Move => Datum::Nothing,
        }
    }

    /// One that no robot could take is a wait.
    fn step(&mut self, x: i32, y: i32) -> Result<Step, Text> {
        if self.brain.first_fields.is_none() {
            return Err(text!(
                "A robot moves only inside `step()`.",
                "Ein Roboter zieht nur innerhalb von `step()`."
            ));
        }

        let is_near = [x, y].iter().all(|length| (-2..=2).contains(length));
        if !is_near {
            self.brain.overlong_step = Some(([x, y], self.brain.line));
        }
        Ok(if is_near {
            Step::new(x as i8, y as i8)
        } else {
            Step::STAY
        })
    }
}

fn endless() -> Text {
    text!(
        "This turn does not come to an end. `step()` is called anew in every tick, so it needs no loop that waits for the robot to arrive.",
        "Dieser Zug kommt nicht zum Ende. `step()` wird in jedem Takt neu aufgerufen und braucht keine Schleife, die auf die Ankunft wartet."
    )
}
