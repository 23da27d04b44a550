//! A film's cues as the strip edits them: by seconds, although each stays tied to a tick.

use crate::document::cue::{Cue, CueKind, MAX_FILM_SECONDS, MAX_SECONDS, Trim};
use crate::document::presentation::Presentation;
use crate::document::presentation::View;
use crate::document::recue::add_own_edits;
use crate::document::viewing::Speed;
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::{INSTANT, REST_SECONDS, RunEnd, Timetable, Timing};

/// The shortest that a cue can be dragged to.
const MIN_SECONDS: f64 = 0.1;
/// A handle this near to a new card is taken to be at it.
const NEAR_SECONDS: f64 = 0.05;

/// To thousandths, which keeps files tidy.
pub(crate) fn rounded(seconds: f64) -> f64 {
    (seconds * 1e3).round() / 1e3
}

#[derive(Clone)]
pub(crate) struct Script {
    pub presentation: Presentation,
    pub timetable: Timetable,
    first_speed: Speed,
}

impl Script {
    /// The cues as the strip shows them: with the user's edits of mid-run among them, and starting as
    /// the window shows the run if it has none yet.
    pub fn of_run(run: &RunViewItem) -> Self {
        let first_speed = run.playback.first_speed();
        let mut presentation = run.presentation.clone();
        if !presentation.is_scripted() {
            presentation.view = View {
                speed: Some(first_speed),
                ..run.present_view()
            };
            let view = run.camera.destination();
            let is_turned = view.turn.is_some() || view.tilt.is_some();
            let is_panned = !presentation.view.kind.is_flat() && view.x.is_some();
            if view.zoom != 1.0 || is_turned || is_panned || run.camera.followed().is_some() {
                presentation
                    .cues
                    .push(Cue::new(0, run.camera_cue()).lasting(0.0));
            }
        }
        add_own_edits(&mut presentation.cues, run.simulation.log());
        let mut script = Self::new(presentation, first_speed, run.playback.timetable.end);
        script.timetable.sound_end = run.playback.timetable.sound_end;
        script
    }

    pub fn new(mut presentation: Presentation, first_speed: Speed, end: Option<RunEnd>) -> Self {
        let timetable = Timetable::new(&presentation.cues, first_speed, end);
        // A cue that is put before a closing one then closes too.
        for (cue, timing) in presentation.cues.iter_mut().zip(&timetable.timings) {
            if timing.is_closing && !matches!(cue.kind, CueKind::Edits { .. }) {
                cue.tick = Cue::AT_END;
            }
        }
        Self {
            presentation,
            timetable,
            first_speed,
        }
    }

    pub fn cues(&self) -> &[Cue] {
        &self.presentation.cues
    }

    pub fn start(&self, number: usize) -> f64 {
        let timing = &self.timetable.timings[number];
        match self.cues()[number].kind {
            CueKind::Speed(_)
                if timing.turn.is_finite() && !self.timetable.is_last(timing.tick) =>
            {
                self.timetable.departure(timing.tick)
            }
            _ => timing.span.start,
        }
    }

    fn retime(&mut self) {
        let end = self.timetable.end;
        self.timetable
            .renew(&self.presentation.cues, self.first_speed, end);
    }

    pub fn change(&mut self, number: usize, change: impl FnOnce(&mut Cue)) {
        change(&mut self.presentation.cues[number]);
        self.retime();
    }

    pub fn remove(&mut self, number: usize) -> Cue {
        let cue = self.presentation.cues.remove(number);
        self.retime();
        cue
    }

    pub fn set_seconds(&mut self, number: usize, seconds: f64) {
        self.change(number, |cue| {
            cue.seconds = Some(rounded(seconds).clamp(MIN_SECONDS, MAX_SECONDS))
        });
    }

    /// Of the stretch that follows a tick.
    pub fn set_speed_in_force(&mut self, tick: u64, speed: Speed) {
        let is_in_force = |cue: &Cue| cue.tick <= tick && matches!(cue.kind, CueKind::Speed(_));
        match self.cues().iter().rposition(is_in_force) {
            Some(number) => self.presentation.cues[number].kind = CueKind::Speed(speed),
            None => {
                self.first_speed = speed;
                self.presentation.view.speed = Some(speed);
            }
        }
        self.retime();
    }

    /// Returns the cue's new number. `time` is as the film is without it.
    pub fn shift(&mut self, number: usize, time: f64) -> usize {
        let cue = self.remove(number);
        self.place(cue, time)
    }

    /// Moves the in or the out handle.
    pub fn trim(&mut self, trim: Trim, time: f64) {
        self.presentation
            .cues
            .retain(|cue| cue.kind != CueKind::Trim(trim));
        self.retime();
        let (time, untrimmed) = match trim {
            Trim::In => {
                let last = self.timetable.last_second().unwrap_or(MAX_FILM_SECONDS);
                (time.min(last - MIN_SECONDS).max(0.0), Some(0.0))
            }
            Trim::Out => (
                time.max(self.timetable.first_second() + MIN_SECONDS),
                self.timetable.length(),
            ),
        };
        if untrimmed.is_none_or(|untrimmed| (time - untrimmed).abs() > NEAR_SECONDS) {
            self.place(Cue::new(0, CueKind::Trim(trim)), time);
        }
    }

    /// Like [`Script::place`], with what a user expects of a new cue: a card at a handle is in the
    /// film, and a change after the end leaves the time that the end has been shown for.
    pub fn add(&mut self, cue: Cue, time: f64) -> usize {
        if let (CueKind::Edits { .. }, Some(rest)) = (&cue.kind, self.timetable.rest)
            && time > rest + NEAR_SECONDS
        {
            let shown = rounded((time - rest).min(REST_SECONDS));
            self.place(Cue::new(0, CueKind::Pause).lasting(shown), rest);
            return self.place(cue, rest + shown);
        }
        let out = self.timetable.trim(Trim::Out);
        let end = time + cue.hold();
        if self.wait_after_the_end(&cue.kind, time).is_some() && out.is_some_and(|out| out < end) {
            self.presentation
                .cues
                .retain(|cue| cue.kind != CueKind::Trim(Trim::Out));
            self.retime();
            return self.place(cue, time);
        }
        let is_near = |trim: &Trim| {
            self.timetable
                .trim(*trim)
                .is_some_and(|at| (at - time).abs() <= NEAR_SECONDS)
        };
        let Some(trim) = [Trim::In, Trim::Out]
            .into_iter()
            .find(is_near)
            .filter(|_| cue.kind.holds())
        else {
            return self.place(cue, time);
        };
        self.presentation
            .cues
            .retain(|cue| cue.kind != CueKind::Trim(trim));
        self.retime();
        let number = self.place(cue, time);
        let mark = Cue::new(self.cues()[number].tick, CueKind::Trim(trim));
        self.presentation.cues.insert(number + trim as usize, mark);
        self.retime();
        number + usize::from(trim == Trim::In)
    }

    /// Puts a cue at a second of the film, or at the nearest at which its kind can be. Returns its
    /// number.
    pub fn place(&mut self, mut cue: Cue, time: f64) -> usize {
        let time = self.nearest_time_for(&cue.kind, time.clamp(0.0, MAX_FILM_SECONDS));
        let tick = self.timetable.position_at(time).reached_tick();
        let mut number = self.first_after(tick, time, &cue.kind);
        let is_card = matches!(cue.kind, CueKind::Card(_));
        while is_card && number > 0 && self.waits_for_card(number - 1, time) {
            number -= 1;
        }
        let (turn_tick, turn) = self.turn_at(number, tick, time);
        let wait = self.wait_after_the_end(&cue.kind, time);
        let closes = wait.is_some()
            || (is_card
                && self
                    .timetable
                    .rest
                    .is_some_and(|rest| time + INSTANT >= rest));
        cue.tick = if closes { Cue::AT_END } else { turn_tick };
        cue.delay = if cue.kind.sets_pace() {
            wait.map_or(0.0, rounded)
        } else {
            rounded(time - turn).max(0.0)
        };
        if matches!(cue.kind, CueKind::Edits { .. }) {
            cue.tick = tick;
        }
        if wait.is_some() {
            number = self.cues().len();
        }
        // Among cues after the end, it takes the place that its own tick gives it.
        let cues = &mut self.presentation.cues;
        let earliest = cues.partition_point(|other| other.tick < cue.tick);
        let number = number.clamp(
            earliest,
            cues.partition_point(|other| other.tick <= cue.tick),
        );
        cues.insert(number, cue);
        self.retime();
        number
    }

    /// For an edit that has to stay with its tick. It goes after the edits that are there.
    pub(super) fn place_at_own_tick(&mut self, mut cue: Cue, time: f64) {
        let time = time.clamp(
            self.timetable.arrival(cue.tick),
            self.timetable.departure(cue.tick),
        );
        let number = self.first_after(cue.tick, time, &cue.kind);
        let is_earlier_edit =
            |other: &Cue| other.tick == cue.tick && matches!(other.kind, CueKind::Edits { .. });
        let number = self
            .cues()
            .iter()
            .rposition(is_earlier_edit)
            .map_or(number, |last| number.max(last + 1));
        cue.delay = rounded(time - self.turn_at(number, cue.tick, time).1).max(0.0);
        self.presentation.cues.insert(number, cue);
        self.retime();
    }

    /// For a card or a hold that comes later than all that holds the end, by how much.
    fn wait_after_the_end(&self, kind: &CueKind, time: f64) -> Option<f64> {
        let table = &self.timetable;
        let held_until = table
            .departure(table.end?.tick())
            .max(table.rest? + REST_SECONDS);
        (kind.holds() && time > held_until + NEAR_SECONDS).then_some(time - held_until)
    }

    /// What would begin under a new card comes after it instead.
    fn waits_for_card(&self, number: usize, time: f64) -> bool {
        let kind = &self.cues()[number].kind;
        let is_shown = matches!(
            kind,
            CueKind::Caption(_)
                | CueKind::Spotlight(_)
                | CueKind::Callout { .. }
                | CueKind::Chart(_)
        );
        is_shown && self.timetable.timings[number].turn + INSTANT >= time
    }

    /// Ticks change speed or hold only where they meet, and an edit needs a run that goes on.
    fn nearest_time_for(&self, kind: &CueKind, time: f64) -> f64 {
        let table = &self.timetable;
        let position = table.position_at(time);
        let is_edit = matches!(kind, CueKind::Edits { .. });
        match table.rest {
            _ if !is_edit && !kind.sets_pace() => time,
            _ if self.wait_after_the_end(kind, time).is_some() => time,
            _ if position.glide < 0.5 => table.departure(position.tick - 1),
            _ if position.glide < 1.0 => table.arrival(position.tick),
            Some(rest) if time > rest && !matches!(kind, CueKind::Card(_)) => rest,
            _ if is_edit => time,
            Some(rest) if time > rest && time < rest + REST_SECONDS => rest + REST_SECONDS,
            _ => self.nearest_gap(position.tick, time),
        }
    }

    /// Between the holds of a tick.
    fn nearest_gap(&self, tick: u64, time: f64) -> f64 {
        let timings = self
            .timetable
            .timings
            .iter()
            .filter(|timing| timing.tick == tick);
        let gaps = timings
            .map(|timing| timing.turn)
            .chain([self.timetable.departure(tick)]);
        gaps.min_by(|a, b| (a - time).abs().total_cmp(&(b - time).abs()))
            .unwrap_or(time)
    }

    /// The number of the first cue that has to follow one at this time.
    fn first_after(&self, tick: u64, time: f64, kind: &CueKind) -> usize {
        let follows = |(cue, timing): (&Cue, &Timing)| {
            let starts_later = timing.span.start > time + INSTANT
                && (!kind.sets_pace() || timing.turn + INSTANT >= time);
            timing.tick > tick
                || (timing.tick == tick
                    && (starts_later || timing.turn + cue.hold() > time + INSTANT))
        };
        let mut cues = self.cues().iter().zip(&self.timetable.timings);
        cues.position(follows).unwrap_or(self.cues().len())
    }

    /// The tick that a cue needs to have this number, and when its turn then is.
    fn turn_at(&self, number: usize, tick: u64, time: f64) -> (u64, f64) {
        let of_tick = |number: usize| {
            let timing = self
                .timetable
                .timings
                .get(number)
                .filter(|timing| timing.tick == tick)?;
            Some((&self.cues()[number], timing.turn))
        };
        match (number.checked_sub(1).and_then(of_tick), of_tick(number)) {
            (_, Some((next, turn))) if turn <= time + INSTANT => (next.tick, turn),
            (Some((previous, turn)), _) => (previous.tick, turn + previous.hold()),
            _ => (tick, self.timetable.arrival(tick)),
        }
    }
}
