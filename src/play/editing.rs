//! Changes to the document, and undo. Undo keeps whole timelines, which share nearly all their memory.

use super::*;
use crate::scene::Scene;
use crate::scene::presentation::Settings;
use crate::sim::params::Effect;

const MAX_UNDO_STEPS: usize = 200;

/// Everything that the user can do to a document.
#[derive(Clone)]
pub(crate) enum Change {
    /// A parameter that shapes the map starts a new run; any other edit joins the present one.
    Edit(Edit),
    Reseed(Seed),
    /// Back to tick 0, keeping the parameters and what was painted.
    Restart,
    /// Makes the world as it stands the start of a new run.
    StartHere,
    /// A new run of the same scene from another start.
    Begin(Box<WorldSpec>),
    Compare(Settings),
    Open(Box<Run>),
    Undo,
    Redo,
}

/// Changes with the same gesture, such as one brush stroke or one drag of a slider, are undone together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gesture(pub u64);

struct Memento {
    presentation: Arc<Presentation>,
    timeline: Timeline,
    tick: u64,
}

#[derive(Default)]
pub(super) struct Journal {
    undo: Vec<Memento>,
    redo: Vec<Memento>,
    gesture: Option<Gesture>,
    revision: u64,
}

impl Journal {
    /// The step stays undoable, by playing its script again.
    pub fn forget_oldest_history(&mut self) -> bool {
        self.undo.iter_mut().chain(&mut self.redo).any(|memento| memento.timeline.forget())
    }
}

impl Player {
    pub fn can_undo(&self) -> bool {
        !self.journal.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.journal.redo.is_empty()
    }

    /// Grows with every change.
    pub fn revision(&self) -> u64 {
        self.journal.revision
    }

    fn memento(&self) -> Memento {
        Memento {
            presentation: self.presentation.clone(),
            timeline: self.timeline.clone(),
            tick: self.seeking().unwrap_or(self.tick),
        }
    }

    /// A refused change leaves everything as it was.
    pub fn change(&mut self, world: &mut World, change: Change, gesture: Option<Gesture>) -> Result<(), Text> {
        let is_travel = matches!(change, Change::Undo | Change::Redo);
        let before = (!is_travel && (gesture.is_none() || gesture != self.journal.gesture)).then(|| self.memento());
        let start = |player: &Self, world: &World| player.document().amended_start(clock(world).beat);
        match change {
            Change::Edit(Edit::Set { key, value })
                if world.resource::<Params>().find(&key)?.effect == Effect::Rebuild =>
            {
                let mut spec = start(self, world);
                spec.set(&key, &value)?;
                self.begin(world, spec)?;
                self.note = Some((Edit::Set { key, value }.describe(rules(world)), NOTE_SECONDS));
            }
            Change::Edit(edit) => self.edit(world, edit)?,
            Change::Reseed(seed) => {
                let mut spec = start(self, world);
                spec.reseed(seed);
                self.begin(world, spec)?;
            }
            // With nothing to work in, the run that is known stays, and with it a stored run's tape.
            Change::Restart
                if self.document().own_edits(u64::MAX).next().is_none()
                    && world.resource::<ExternalBots>().0.is_empty() =>
            {
                return self.replace(world, self.document());
            }
            Change::Restart => self.begin(world, start(self, world))?,
            Change::Begin(spec) => self.begin(world, *spec)?,
            Change::StartHere => {
                let presentation = Presentation { cues: Vec::new(), ..Presentation::clone(&self.presentation) };
                self.replace(world, Scene { spec: WorldSpec::of(world), presentation, past: None }.build()?)?;
            }
            Change::Compare(compare) => {
                let presentation = Arc::new(Presentation { compare, ..Presentation::clone(&self.presentation) });
                self.rival =
                    Rival::of(&Run { presentation: presentation.clone(), ..self.document() }, self.meter.clone())?;
                self.presentation = presentation;
                self.seek(self.tick);
            }
            Change::Open(document) => {
                self.replace(world, *document)?;
                self.stage_afresh(world);
            }
            Change::Undo => self.travel(world, |journal| (&mut journal.undo, &mut journal.redo)),
            Change::Redo => self.travel(world, |journal| (&mut journal.redo, &mut journal.undo)),
        }
        let journal = &mut self.journal;
        (journal.gesture, journal.revision) = (gesture.filter(|_| !is_travel), journal.revision + 1);
        if let Some(before) = before {
            journal.redo.clear();
            journal.undo.drain(..journal.undo.len().saturating_sub(MAX_UNDO_STEPS - 1));
            journal.undo.push(before);
        }
        Ok(())
    }

    fn edit(&mut self, world: &mut World, edit: Edit) -> Result<(), Text> {
        self.timeline.edit(world, edit.clone())?;
        let is_answer = matches!(edit, Edit::Answer(_));
        if matches!(edit, Edit::Set { .. }) {
            self.note = Some((edit.describe(rules(world)), NOTE_SECONDS));
        }
        if let Some(rival) = self.rival.as_mut().filter(|_| comparison::shares(&self.presentation.compare, &edit)) {
            // What has no room over there is left out over there.
            rival.timeline.edit(&mut rival.world, edit).ok();
        }
        self.goal = self.goal.filter(|goal| is_answer || matches!(goal, Goal::Step(_)));
        Ok(())
    }

    fn begin(&mut self, world: &mut World, spec: WorldSpec) -> Result<(), Text> {
        let size = world.resource::<Occupancy>().size();
        self.replace(
            world,
            Scene { spec, presentation: Presentation::clone(&self.presentation), past: None }.build()?,
        )?;
        if world.resource::<Occupancy>().size() != size {
            self.camera = CameraRig::default();
        }
        Ok(())
    }

    fn replace(&mut self, world: &mut World, document: Run) -> Result<(), Text> {
        self.rival = Rival::of(&document, self.meter.clone())?;
        self.presentation = document.presentation;
        self.timeline = Timeline::start(world, document.log, self.meter.clone());
        self.goal = None;
        self.pursue(world, Goal::Seek(0), Deadline::Never);
        Ok(())
    }

    fn travel(&mut self, world: &mut World, stacks: fn(&mut Journal) -> (&mut Vec<Memento>, &mut Vec<Memento>)) {
        let present = self.memento();
        let (from, to) = stacks(&mut self.journal);
        let Some(Memento { presentation, timeline, tick }) = from.pop() else { return };
        let is_another_scene = (&presentation.title, timeline.log().built.spec.rules.name())
            != (&present.presentation.title, rules(world).name());
        to.push(present);
        self.presentation = presentation;
        self.timeline = match timeline.history() {
            Some(_) => {
                timeline.rewind(world, tick);
                timeline
            }
            None => Timeline::start(world, timeline.log().clone(), self.meter.clone()),
        };
        self.rival = Rival::of(&self.document(), self.meter.clone()).unwrap_or(None);
        self.tick = clock(world).tick;
        if is_another_scene {
            self.stage_afresh(world);
        }
        self.note = None;
        self.seek(tick);
    }
}
