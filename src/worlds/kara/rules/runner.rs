//! Runs the program from one action to the next, and answers what it asks on the way.

use super::api::KaraCall;
use super::automaton::run;
use super::engine::Engine;
use super::kara_action::KaraAction;
use super::params::DRAW_LOTS;
use super::pieces::{DIRECTIONS, kara};
use super::sensors::{Senses, Sensor};
use super::world_calls;
use crate::code::sketch::Sketch;
use crate::code::{Call, Datum, Machine, Stop};
use crate::digest::Digest;
use crate::sim::Identity;
use crate::sim::debugger;
use crate::sim::{Params, Saved, Seed, Stream, clock, share_of};
use crate::text::{Text, text};
use bevy::prelude::*;
use rand::RngExt;
use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Machine steps in one beat: a millisecond or two, so the window stays alive whatever the program
/// does.
pub(super) const SLICE: i64 = 200_000;
/// After so many machine steps without an action, the user is told that it is still computing.
const LONG_COMPUTATION: u64 = 50_000_000;
const MAX_OUTPUT_BYTES: usize = 2 << 20;
/// So many changes to the world get a beat each, and with it a place in the debugger. Later ones
/// come in batches.
pub(super) const SINGLE_CHANGES: u32 = 2000;
/// A larger state is not compared with earlier ones: after an action, and after a beat without one.
pub(super) const COMPARED_VALUES: usize = 600;
pub(super) const COMPARED_VALUES_AT_REST: usize = 20_000;
/// What a machine step and a tick take on the program's clock.
const STEP_NANOSECONDS: u64 = 20;
const TICK_NANOSECONDS: u64 = 100_000_000;

#[derive(Clone, Debug, Hash)]
pub(super) enum End {
    Finished,
    Failed(Text),
}

#[derive(Resource, Clone, Default)]
pub(crate) struct Runner {
    pub engine: Engine,
    pub output: Arc<String>,
    pub(super) sketch: Arc<Sketch>,
    /// The line, or the row of a state's table, of the latest action or of the error.
    pub line: u32,
    pub(super) end: Option<End>,
    /// The action to do. It stays after a mistake, to be tried again once its cause is gone.
    pub(super) pending: Option<KaraAction>,
    /// The program has asked for that action, and not the user.
    pub(super) awaits_action: bool,
    pub(super) question: Option<(KaraCall, String)>,
    /// It has used `world` or `setPosition` to change something.
    pub(super) has_cheated: bool,
    /// This beat is a tick although Kara does nothing: the program sleeps, or ends with changes
    /// still to be shown.
    pub(super) lingers: bool,
    pub(super) has_unshown_changes: bool,
    pub(super) changes: u32,
    pub steps: u64,
    pub(super) steps_at_action: u64,
    pub(super) slept_nanoseconds: u64,
    /// How often it has drawn a number or read the clock.
    pub(super) draws: u64,
}

impl Hash for Runner {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (
            self.engine.digest(100_000),
            &self.output,
            &self.end,
            self.pending,
            self.steps,
            self.draws,
        )
            .hash(hasher);
        if let Some(run) = self.engine.automaton() {
            run.transitions.hash(hasher);
        }
    }
}

impl Saved for Runner {
    fn heap_bytes(&self) -> usize {
        self.engine.machine().map_or(0, Machine::bytes)
            + share_of(&self.output, self.output.len())
            + share_of(&self.sketch, self.sketch.bytes())
    }
}

/// Why a stretch of the program has stopped.
pub(super) enum Halt {
    Statement,
    /// The beat is over.
    Rest,
    Change(KaraCall, Vec<Datum>),
}

fn first_as_text(arguments: &[Datum]) -> String {
    arguments[0].text().unwrap_or_default().into()
}

fn no_kara() -> Text {
    text!(
        "There is no Kara in this world. Put her on a free cell.",
        "In dieser Welt fehlt Kara. Setze sie auf ein freies Feld."
    )
}

fn senses(world: &World) -> Result<Senses<'_>, Text> {
    kara(world)
        .and_then(|(kara, _)| Senses::of(world, kara))
        .ok_or_else(no_kara)
}

impl Runner {
    pub(super) fn new(params: &Params) -> Self {
        match Engine::start(params) {
            Ok(engine) => Self {
                engine,
                ..default()
            },
            Err(fault) => Self {
                line: fault.line,
                end: Some(End::Failed(fault.words)),
                ..default()
            },
        }
    }

    /// As the user should see it, which may be inside a beat.
    pub fn shown(world: &World) -> Option<&Self> {
        (debugger::shown(world)? as &dyn Any).downcast_ref()
    }

    pub(super) fn can_run(&self) -> bool {
        self.end.is_none() && self.pending.is_none() && self.question.is_none()
    }

    /// All that decides what the program does next; `None` if that is too much to compare.
    pub(super) fn digest(&self, most: usize) -> Option<u64> {
        Some(Digest::of(&(
            self.engine.digest(most).filter(|_| self.end.is_none())?,
            self.draws,
        )))
    }

    pub(super) fn answer(&mut self, value: Datum) {
        if let Engine::Code(machine) = &mut self.engine {
            machine.answer(value);
        }
    }

    /// `None` is a cancelled dialog.
    pub(super) fn reply(&mut self, typed: Option<&str>) -> bool {
        let Some((call, _)) = self.question.take() else {
            return false;
        };
        self.answer(match call {
            KaraCall::IntInput => Datum::Int(
                typed
                    .and_then(|typed| typed.trim().parse().ok())
                    .unwrap_or(i32::MIN),
            ),
            KaraCall::DoubleInput => Datum::Real(
                typed
                    .and_then(|typed| typed.trim().parse().ok())
                    .unwrap_or(5e-324),
            ),
            _ => typed.map_or(Datum::Nothing, |typed| Datum::Text(typed.into())),
        });
        true
    }

    pub(super) fn finish(&mut self, end: End) -> Halt {
        self.end = Some(end);
        self.lingers = self.has_unshown_changes;
        Halt::Rest
    }

    /// Throws a mistake into the program. False if that would only end it.
    pub(super) fn throw_into_program(&mut self, words: &Text) -> bool {
        let Engine::Code(machine) = &mut self.engine else {
            return false;
        };
        machine.throw_in(words)
    }

    /// For a call that the world cannot carry out.
    pub(super) fn refuse(&mut self, words: Text) -> Option<Halt> {
        self.steps += 100;
        (!self.throw_into_program(&words)).then(|| self.finish(End::Failed(words)))
    }

    /// Kara has done what was asked, or has made a mistake that the program catches.
    pub(super) fn action_done(&mut self) {
        self.pending = None;
        if let Engine::Automaton(run) = &mut self.engine {
            run.finish_row();
        }
        self.awaits_action = false;
    }

    /// What stands before the words of an error.
    pub(super) fn error_prefix(&self) -> Text {
        match (self.engine.automaton(), self.line) {
            (Some(run), _) => run.place().join(": ", Text::default()),
            (None, 0) => Text::default(),
            (None, line) => text!("Line {line}: ", "Zeile {line}: "),
        }
    }

    pub fn computes_long(&self) -> bool {
        self.end.is_none() && self.steps - self.steps_at_action > LONG_COMPUTATION
    }

    /// Runs on until the beat is over, the world has to be changed, or, if `watched`, a statement
    /// comes.
    pub(super) fn proceed(&mut self, world: &World, fuel: &mut i64, watched: bool) -> Halt {
        loop {
            let halt = match &mut self.engine {
                Engine::None => return Halt::Rest,
                Engine::Code(machine) => {
                    let before = *fuel;
                    let stop = machine.run(fuel, watched);
                    self.line = machine.line();
                    self.steps += (before - *fuel) as u64;
                    self.after_code(world, stop)
                }
                Engine::Automaton(run) => match senses(world) {
                    Ok(senses) => {
                        let stop = run.advance(senses.read_all(), watched);
                        self.line = run.lit.map_or(0, |spot| spot.row.row as u32 + 1);
                        self.after_automaton(world, stop)
                    }
                    Err(words) => Some(self.finish(End::Failed(words))),
                },
            };
            *fuel -= 20;
            self.steps += 20;
            if let Some(halt) = halt {
                return halt;
            }
        }
    }

    /// Says whether the program has to stop.
    fn after_code(&mut self, world: &World, stop: Stop) -> Option<Halt> {
        match stop {
            Stop::Statement => Some(Halt::Statement),
            Stop::OutOfFuel => Some(Halt::Rest),
            Stop::Finished => Some(self.finish(End::Finished)),
            Stop::Failed(words) => Some(self.finish(End::Failed(words))),
            Stop::Asks(call, arguments) => self
                .serve(world, call, arguments)
                .unwrap_or_else(|words| self.refuse(words)),
        }
    }

    fn after_automaton(&mut self, world: &World, stop: run::Stop) -> Option<Halt> {
        Some(match stop {
            run::Stop::Statement => Halt::Statement,
            run::Stop::Do(action) => self.ask_for(action),
            run::Stop::Idling => {
                self.steps += SLICE as u64;
                Halt::Rest
            }
            run::Stop::Finished => self.finish(End::Finished),
            run::Stop::Failed(words) => self.finish(End::Failed(words)),
            run::Stop::Several(rows) if world.resource::<Params>().flag(&DRAW_LOTS) => {
                let row = rows[(self.draw(world) * rows.len() as f64) as usize];
                if let Engine::Automaton(run) = &mut self.engine {
                    run.take_row(row);
                }
                return None;
            }
            run::Stop::Several(rows) => self.finish(End::Failed(run::several_fit(&rows))),
        })
    }

    fn ask_for(&mut self, action: KaraAction) -> Halt {
        self.pending = Some(action);
        self.awaits_action = true;
        Halt::Rest
    }

    /// Answers a call, and says whether the program has to stop for it.
    fn serve(
        &mut self,
        world: &World,
        call: Call,
        arguments: Vec<Datum>,
    ) -> Result<Option<Halt>, Text> {
        match call {
            Call::World(number) => {
                return self.serve_kara(world, KaraCall::ALL[usize::from(number)], arguments);
            }
            Call::Exit => return Ok(Some(self.finish(End::Finished))),
            Call::Mark(call) => {
                let kara = kara(world).and_then(|(kara, _)| world.get::<Identity>(kara));
                Arc::make_mut(&mut self.sketch).obey(
                    call,
                    &arguments,
                    kara.map_or(0, |kara| kara.id.0),
                )?;
                self.answer(Datum::Nothing);
            }
            Call::Print => {
                if let Err(words) = self.print(&first_as_text(&arguments)) {
                    return Ok(Some(self.finish(End::Failed(words))));
                }
                self.answer(Datum::Nothing);
            }
            Call::ReadLine => {
                let printed = self
                    .output
                    .lines()
                    .next_back()
                    .unwrap_or_default()
                    .to_owned();
                let question = if arguments[0] == Datum::Nothing {
                    printed
                } else {
                    first_as_text(&arguments)
                };
                return Ok(Some(self.ask(KaraCall::StringInput, question)));
            }
            Call::Sleep => {
                let nanoseconds = (arguments[0].long().max(0) as u64).wrapping_mul(1_000_000);
                self.slept_nanoseconds = self.slept_nanoseconds.wrapping_add(nanoseconds);
                self.lingers = true;
                self.answer(Datum::Nothing);
                return Ok(Some(Halt::Rest));
            }
            Call::RandomFraction => {
                let fraction = self.draw(world);
                self.answer(Datum::Real(fraction));
            }
            Call::Nanoseconds => {
                self.draws += 1;
                let worked = self.steps * STEP_NANOSECONDS + clock(world).tick * TICK_NANOSECONDS;
                let now = self.slept_nanoseconds.wrapping_add(worked);

                self.answer(Datum::Long(now as i64));
            }
        }
        Ok(None)
    }

    fn serve_kara(
        &mut self,
        world: &World,
        call: KaraCall,
        arguments: Vec<Datum>,
    ) -> Result<Option<Halt>, Text> {
        let mut halt = None;
        let answer = match call {
            _ if let Some(action) = KaraAction::of_call(call) => {
                senses(world)?;
                halt = Some(self.ask_for(action));
                true.into()
            }
            _ if let Some(sensor) = Sensor::of_call(call) => senses(world)?.read(sensor).into(),
            KaraCall::X => Datum::Int(senses(world)?.cell.x),
            KaraCall::Y => Datum::Int(senses(world)?.cell.y),
            KaraCall::Direction => {
                let facing = senses(world)?.facing;
                let number = DIRECTIONS.iter().position(|direction| *direction == facing);
                Datum::Int(number.ok_or_else(no_kara)? as i32)
            }

            // Endless programs call it where the original app draws.
            KaraCall::CheckState => {
                self.lingers = self.has_unshown_changes;
                halt = self.lingers.then_some(Halt::Rest);
                Datum::Nothing
            }
            KaraCall::IntInput | KaraCall::DoubleInput => {
                return Ok(Some(self.ask(call, first_as_text(&arguments))));
            }
            KaraCall::RandomUpTo => {
                Datum::Int((self.draw(world) * (f64::from(arguments[0].int()) + 1.0)) as i32)
            }
            _ => match world_calls::ask(world, call, &arguments)? {
                Some(answer) => answer,
                None => return Ok(Some(Halt::Change(call, arguments))),
            },
        };
        self.answer(answer);
        Ok(halt)
    }

    fn ask(&mut self, call: KaraCall, question: String) -> Halt {
        // Asking without end is as endless as computing.
        self.steps += SLICE as u64;
        self.question = Some((call, question));
        Halt::Rest
    }

    fn print(&mut self, words: &str) -> Result<(), Text> {
        if self.output.len() + words.len() > MAX_OUTPUT_BYTES {
            return Err(text!(
                "The program prints far too much. Is there a loop that never ends?",
                "Das Programm gibt viel zu viel aus. Gibt es eine Schleife, die nie endet?"
            ));
        }
        Arc::make_mut(&mut self.output).push_str(words);
        Ok(())
    }

    /// A random number from 0 to 1.
    fn draw(&mut self, world: &World) -> f64 {
        self.draws += 1;
        self.steps += 50;
        world
            .resource::<Seed>()
            .rng(Stream::Brain(0), self.draws)
            .random()
    }
}
