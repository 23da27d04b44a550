//! Makes the new simulation for a change. It works on copies, so it can run on another thread and
//! be given up.

use super::comparison::Comparison;
use super::notice::Notice;
use super::presentation::{ParamValues, Presentation};
use super::recue::Recued;
use super::requests::{Change, SpecChange};
use super::scene::{Run, Scene};
use super::undo::UndoStep;
use crate::jobs::{JobControl, drop_in_background};
use crate::sim::params::Effect;
use crate::sim::{
    AmendedStart, Clock, Edit, Interrupt, MemoryMeter, Params, RunLog, Simulation, Unload,
    UserCanStop, UserPresent, Value, WorldSpec,
};
use crate::text::Text;
use std::sync::Arc;

pub(super) struct Rebuild {
    from: UndoStep,
    plan: Rebuilding,
}

enum Rebuilding {
    /// To the step's tick.
    Return,
    /// The same moment, with an edit that is too heavy for a frame.
    Edit(Edit, Clock),
    /// From the start with the edits worked in, changed like this.
    Amend(SpecChange, Clock),
    /// The known run, from its start.
    Replay,
    StartFrom(Clock),
    Compare(ParamValues),
    Direct(Arc<Presentation>),
    Replace(Arc<Run>),
}

pub(super) struct Rebuilt {
    /// `None` if the present one stays.
    pub simulation: Option<Simulation>,
    pub comparison: Comparison,
    pub presentation: Presentation,
    /// Where playback has to go.
    pub tick: u64,
    /// It is the old run up to now, with a new future.
    pub continues_run: bool,
    pub loses_painting: bool,
    pub left_out: Vec<Text>,
}

pub(super) fn shapes_map(edit: &Edit, params: &Params) -> bool {
    matches!(edit, Edit::Set { key, .. } if params.find(key).is_ok_and(|param| param.effect == Effect::Rebuild))
}

/// Says goodbye to outside bots now, and frees the memory later.
pub(crate) fn retire(mut simulation: Simulation) {
    simulation.world_mut().run_schedule(Interrupt);
    simulation.world_mut().run_schedule(Unload);
    drop_in_background(simulation);
}

impl Rebuild {
    pub fn returning_to(step: UndoStep) -> Self {
        Self {
            from: step,
            plan: Rebuilding::Return,
        }
    }

    /// `present` describes `simulation`.
    pub fn after(change: Change, present: UndoStep, simulation: &Simulation) -> Self {
        let now = simulation.clock();
        let set = |key: String, value: Value| {
            Rebuilding::Amend(Arc::new(move |spec| spec.set(&key, &value)), now)
        };
        let plan = match change {
            Change::Edit(edit) => match (shapes_map(&edit, simulation.params()), edit) {
                (true, Edit::Set { key, value }) => set(key, value),
                (_, edit) => Rebuilding::Edit(edit, now),
            },
            Change::Reload(code) => match simulation.world_type().program {
                Some(program) => set(program.own_code().key.into(), code.into()),
                None => Rebuilding::Return,
            },
            Change::Reseed(seed) => {
                let reseed = move |spec: &mut WorldSpec| {
                    spec.reseed(seed);
                    Ok(())
                };
                Rebuilding::Amend(Arc::new(reseed), now)
            }
            // With nothing to work in, the run that is known stays, and with it a stored run's
            // moves.
            Change::Restart
                if simulation.log().own_edits().next().is_none()
                    && simulation.log().start.spec.external_bots.0.is_empty() =>
            {
                Rebuilding::Replay
            }
            Change::Restart | Change::PlayAgain => Rebuilding::Amend(Arc::new(|_| Ok(())), now),
            Change::Respec(change) => Rebuilding::Amend(change, now),
            Change::StartHere => Rebuilding::StartFrom(now),
            Change::Compare(differences) => Rebuilding::Compare(differences),
            Change::Direct(presentation) => Rebuilding::Direct(presentation),
            Change::Adopt(run) | Change::Reopen(run) => Rebuilding::Replace(run),
            Change::Travel(_) | Change::Chart(..) => Rebuilding::Return,
        };
        Self {
            from: present,
            plan,
        }
    }

    pub fn run(self, meter: &MemoryMeter, control: &JobControl) -> Result<Rebuilt, Text> {
        let UndoStep {
            presentation,
            timeline,
            tick,
            ..
        } = self.from;
        let mut rebuilt = Rebuilt {
            simulation: None,
            comparison: Comparison(None),
            presentation,
            tick,
            continues_run: false,
            loses_painting: false,
            left_out: Vec::new(),
        };
        let mut log = timeline.log().clone();
        let at = |now: Clock| {
            let mut simulation = Simulation::resume(timeline.clone(), now.tick, meter.clone());
            simulation.go_to_beat(now.beat);
            simulation
        };
        let mut stages = Stages::of(control);
        match self.plan {
            Rebuilding::Compare(differences) => rebuilt.presentation.compare = differences,
            Rebuilding::Return => {
                rebuilt.simulation = Some(Simulation::resume(timeline.clone(), tick, meter.clone()))
            }
            Rebuilding::Edit(edit, now) => {
                let mut simulation = at(now);
                stages.advance()?;
                simulation.edit(edit)?;
                log = simulation.log().clone();
                rebuilt.simulation = Some(simulation);
                rebuilt.continues_run = true;
            }
            Rebuilding::Direct(presentation) => {
                let recued = Recued::new(
                    Presentation::clone(&presentation),
                    &timeline,
                    meter,
                    control,
                )?;
                log = recued.simulation.log().clone();
                rebuilt.presentation = recued.presentation;
                rebuilt.simulation = Some(recued.simulation);
            }
            Rebuilding::Replace(run) => {
                rebuilt.presentation = run.presentation.clone();
                rebuilt.loses_painting = !Arc::ptr_eq(&log.start.layout, &run.log.start.layout);
                log = run.log.clone();
                rebuilt.start(log.clone(), meter);
            }
            Rebuilding::Replay => rebuilt.start(log.clone(), meter),
            Rebuilding::Amend(change, now) => {
                let AmendedStart { mut spec, left_out } = log.amended_start(now.beat);
                stages.advance()?;
                let painted = spec.map.clone();
                change(&mut spec)?;
                rebuilt.loses_painting =
                    !left_out.is_empty() || (painted.is_some() && spec.map != painted);
                rebuilt.left_out = left_out;
                log = rebuilt.build(spec)?;
                stages.advance()?;
                rebuilt.start(log.clone(), meter);
            }
            Rebuilding::StartFrom(now) => {
                let spec = WorldSpec::of(at(now).world());
                stages.advance()?;
                rebuilt.loses_painting =
                    now.tick > 0 || log.edits.iter().any(|dated| dated.at.beat > now.beat);
                rebuilt.presentation.cues.clear();

                log = rebuilt.build(spec)?;
                stages.advance()?;
                rebuilt.start(log.clone(), meter);
            }
        }
        stages.advance()?;
        rebuilt.comparison = Comparison::of(
            &Run {
                presentation: rebuilt.presentation.clone(),
                log,
            },
            meter,
        )?;
        Ok(rebuilt)
    }
}

impl Rebuilt {
    fn build(&self, spec: WorldSpec) -> Result<RunLog, Text> {
        Ok(Scene {
            presentation: self.presentation.clone(),
            ..Scene::new(spec)
        }
        .build()?
        .log)
    }

    fn start(&mut self, log: RunLog, meter: &MemoryMeter) {
        self.simulation = Some(Simulation::start(log, Some(meter.clone())));
        self.tick = 0;
    }
}

/// Reports how far the making of a world has come, and ends it early after a cancel.
pub(super) struct Stages<'a> {
    control: &'a JobControl,
    done: u64,
}

impl<'a> Stages<'a> {
    const COUNT: u64 = 3;

    pub fn of(control: &'a JobControl) -> Self {
        Self { control, done: 0 }
    }

    pub fn advance(&mut self) -> Result<(), Text> {
        self.done += 1;
        self.control.report(self.done, Self::COUNT);
        if self.control.is_cancelled() {
            Err(Notice::cancelled().words)
        } else {
            Ok(())
        }
    }
}

/// Somebody is there to answer a program's questions.
pub(crate) fn attended(mut simulation: Simulation) -> Simulation {
    simulation.world_mut().init_resource::<UserPresent>();
    simulation.world_mut().init_resource::<UserCanStop>();
    simulation
}
