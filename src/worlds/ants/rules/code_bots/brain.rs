//! A colony's copy of its program, and the turns of its ants.

use super::api::AntCall;
use crate::code::outside::shortened;
use crate::code::sketch::Sketch;
use crate::code::{Call, Datum, Machine, Program, Stop};
use crate::sim::{Direction, Id, Running, Seed, Stream};
use crate::text::{Text, text};
use crate::worlds::ants::rules::external_bots::messages::{AntMessage, digit_of};
use rand::RngExt;
use std::borrow::Cow;
use std::sync::Arc;

/// The machine steps that a colony has for a round, and those that each of its ants adds.
const ROUND_STEPS: i64 = 5_000_000;
const ANT_STEPS: i64 = 100_000;
/// What answering a call counts as.
const CALL_WORK: i64 = 10;
/// In one round. What it prints beyond that is left out.
const MAX_PRINTED_BYTES: usize = 64 << 10;
/// Sixteen colonies have to fit into an ordinary laptop, and each is copied once a round.
const MAX_BYTES: usize = 16 << 20;

#[derive(Clone)]
pub(super) struct Brain {
    machine: Box<dyn Machine>,
    is_set_up: bool,
    /// How often it has drawn a number or read the clock.
    draws: u64,
    /// Whose turn it was last.
    ant: Option<Id>,
    pub line: u32,
    /// In the present round.
    pub printed: String,
    pub sketch: Arc<Sketch>,
}

impl Brain {
    pub fn new(program: Arc<dyn Program>) -> Self {
        Self {
            machine: program.start(),
            is_set_up: false,
            draws: 0,
            ant: None,
            line: 0,
            printed: String::new(),
            sketch: Arc::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.machine.bytes() + self.sketch.bytes()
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
        self.ant
            .map(|Id(number)| text!("Ant {number}", "Ameise {number}"))
    }
}

/// Is asked before each statement whether to stop there.
pub(super) type Watcher<'a> = &'a mut dyn FnMut(&Brain, Id) -> bool;

/// One colony's part of a round.
pub(super) struct Round<'a> {
    brain: &'a mut Brain,
    colony: u32,
    seed: Seed,
    fuel: i64,
    pub work: u64,
}

impl<'a> Round<'a> {
    pub fn new(brain: &'a mut Brain, colony: u32, seed: Seed) -> Self {
        Self {
            brain,
            colony,
            seed,
            fuel: 0,
            work: 0,
        }
    }

    /// A digit an ant, or `None` if the watcher has stopped it.
    pub fn play(
        &mut self,
        ants: &[AntMessage],
        mut watcher: Option<Watcher>,
    ) -> Result<Option<String>, Text> {
        let allowed = ROUND_STEPS + ANT_STEPS * ants.len() as i64;
        self.fuel = allowed;
        let moves = ants
            .iter()
            .map(|ant| self.turn(ant, &mut watcher))
            .collect();
        self.work = (allowed - self.fuel) as u64;
        // The words of an ant that has fallen go with it.
        if self.brain.sketch.sayings.len() > ants.len() {
            let sayings = &mut Arc::make_mut(&mut self.brain.sketch).sayings;
            sayings.retain(|id, _| ants.iter().any(|ant| ant.ant.id.0 == *id));
        }
        moves
    }

    fn turn(
        &mut self,
        ant: &AntMessage,
        watcher: &mut Option<Watcher>,
    ) -> Result<Option<char>, Text> {
        self.brain.ant = Some(ant.ant.id);
        if self.brain.is_set_up {
            self.brain.machine.begin_turn();
        }
        if self.brain.machine.bytes() > MAX_BYTES {
            return Err(text!(
                "The bot needs too much memory.",
                "Der Bot braucht zu viel Speicher."
            ));
        }
        loop {
            let stop = self.brain.machine.run(&mut self.fuel, watcher.is_some());
            self.brain.line = Some(self.brain.machine.line())
                .filter(|line| *line != 0)
                .unwrap_or(self.brain.line);
            match stop {
                Stop::Statement
                    if watcher
                        .as_mut()
                        .is_some_and(|stops| stops(self.brain, ant.ant.id)) =>
                {
                    return Ok(None);
                }
                Stop::Statement => {}
                Stop::Failed(words) => return Err(words),
                Stop::OutOfFuel => return Err(too_long()),
                Stop::Finished if !self.brain.is_set_up => {
                    self.brain.is_set_up = true;
                    self.brain.machine.begin_turn();
                }
                Stop::Finished | Stop::Asks(Call::Exit, _) => return Err(no_move("exit")),
                Stop::Asks(call, arguments) => {
                    self.fuel -= CALL_WORK;
                    if let Some(digit) = self.serve(ant, call, &arguments)? {
                        return Ok(Some(digit));
                    }
                }
            }
        }
    }

    /// Answers a call, unless it ends the turn with a move.
    fn serve(
        &mut self,
        ant: &AntMessage,
        call: Call,
        arguments: &[Datum],
    ) -> Result<Option<char>, Text> {
        let words = || arguments[0].text().unwrap_or_default();
        let answer = match call {
            Call::World(number) => match AntCall::ALL[usize::from(number)] {
                AntCall::Move => {
                    return digit_of(words()).map(Some).ok_or_else(|| no_move(words()));
                }
                AntCall::X => Datum::Int(ant.xcoord),
                AntCall::Y => Datum::Int(ant.ycoord),
                AntCall::Food => Datum::Int(ant.food.into()),
                AntCall::Cells => Datum::Int(ant.area.len() as i32),
                AntCall::Sight => ant
                    .area
                    .get(arguments[0].int() as usize)
                    .map_or(Datum::Nothing, |sight| Datum::Text(sight.as_str().into())),
                AntCall::Area => Datum::Text(
                    ant.area
                        .iter()
                        .flat_map(|sight| [sight.as_str(), " "])
                        .collect(),
                ),
            },
            Call::Mark(call) => {
                Arc::make_mut(&mut self.brain.sketch).obey(call, arguments, ant.ant.id.0)?;
                Datum::Nothing
            }
            Call::Print => {
                let fits = self.brain.printed.len() + words().len() <= MAX_PRINTED_BYTES;
                self.brain.printed.extend(fits.then(words));
                Datum::Nothing
            }
            Call::RandomFraction => {
                self.brain.draws += 1;
                self.fuel -= 5 * CALL_WORK;
                Datum::Real(
                    self.seed
                        .rng(Stream::Brain(self.colony), self.brain.draws)
                        .random(),
                )
            }
            Call::Nanoseconds => {
                self.brain.draws += 1;
                Datum::Long(self.brain.draws as i64 * 1_000_000)
            }
            // Nobody is asked, and nobody waits.
            Call::ReadLine | Call::Sleep | Call::Exit => Datum::Nothing,
        };
        self.brain.machine.answer(answer);
        Ok(None)
    }
}

fn no_move(returned: &str) -> Text {
    let (returned, moves) = (shortened(returned), Direction::MOVE_NAMES.join(", "));
    let words = text!(
        "`choose` has given `{returned}`, which is no move. It has to return one of {moves}.",
        "`choose` hat `{returned}` geliefert, und das ist kein Zug. Es muss einen von {moves} zurückgeben."
    );
    match returned.as_str() {
        "None" => words.join(
            " ",
            text!(
                "Does a branch lack its `return`?",
                "Fehlt in einem Zweig das `return`?"
            ),
        ),
        _ => words,
    }
}

fn too_long() -> Text {
    text!(
        "The bot computes for too long in this round. `choose` is called anew for each ant and round, so it needs no loop that waits.",
        "Der Bot rechnet in diesem Takt zu lange. `choose` wird für jede Ameise und jeden Takt neu aufgerufen und braucht keine Schleife, die wartet."
    )
}
