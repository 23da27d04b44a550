//! When each tick and each cue comes, in seconds of film.
//!
//! The window, a film, its subtitles and the strip all read this one table, so they agree.

use std::ops::Range;

use crate::document::cue::{Cue, CueKind, Trim};
use crate::document::viewing::Speed;
use crate::sim::EditLimit;
use std::collections::HashMap;

/// The end of a run stays in view for this long, before any closing cues.
pub(crate) const REST_SECONDS: f64 = 2.0;
/// Times nearer than this are the same, whatever rounding has done to them.
pub(crate) const INSTANT: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RunEnd {
    /// The run is over at this tick. Later cues play there.
    Over(u64),
    /// The film leaves the run at this tick. Later cues do not play.
    Cut(u64),
}

impl RunEnd {
    pub fn tick(self) -> u64 {
        let (Self::Over(tick) | Self::Cut(tick)) = self;
        tick
    }
}

/// A point of a film, in terms of its run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Position {
    pub tick: u64,
    /// How far the picture is from the previous tick to this one, up to 1.
    pub glide: f64,
    /// Seconds since it got there.
    pub held: f64,
}

impl Position {
    pub fn at(tick: u64) -> Self {
        Self {
            tick,
            glide: 1.0,
            held: 0.0,
        }
    }

    /// The latest tick that the picture has got to.
    pub fn reached_tick(self) -> u64 {
        self.tick.saturating_sub(u64::from(self.glide < 1.0))
    }
}

/// A tick with cues, or the first or the last.
#[derive(Clone, Copy)]
struct Station {
    tick: u64,
    arrival: f64,
    hold: f64,
    /// From here to the next station.
    speed: Speed,
}

impl Station {
    fn departure(&self) -> f64 {
        self.arrival + self.hold
    }

    fn arrival_at(&self, later_tick: u64) -> f64 {
        self.departure() + (later_tick - self.tick) as f64 / self.speed.get()
    }
}

/// When one cue plays. All its times are infinite while it is not known to.
#[derive(Clone, Debug)]
pub(crate) struct Timing {
    /// The tick at which it has its turn.
    pub tick: u64,
    /// Its start, but for the delay.
    pub turn: f64,
    /// It has no end where nothing takes the cue's place.
    pub span: Range<f64>,
    /// It comes after the end of the run has been shown.
    pub is_closing: bool,
}

#[derive(Clone)]
pub(crate) struct Timetable {
    stations: Vec<Station>,
    /// One for each cue.
    pub timings: Vec<Timing>,
    /// The cues' numbers by their start.
    pub order: Vec<usize>,
    /// The tick and the time of each edit that the cues make.
    edits: Vec<(u64, f64)>,
    pub end: Option<RunEnd>,
    /// When the last tick's own cues are done.
    pub rest: Option<f64>,
    /// As far as the cues go.
    length: Option<f64>,
    /// The film does not end before this, unless it is trimmed.
    pub sound_end: f64,
    trims: [Option<f64>; 2],
    /// The times at which a talk waits, in order.
    stops: Vec<f64>,
}

impl Timetable {
    /// Times before the end do not depend on whether it is known.
    pub fn new(cues: &[Cue], speed: Speed, end: Option<RunEnd>) -> Self {
        let mut table = Self {
            stations: vec![Station {
                tick: 0,
                arrival: 0.0,
                hold: 0.0,
                speed,
            }],
            timings: Vec::new(),
            order: (0..cues.len()).collect(),
            edits: Vec::new(),
            end,
            rest: None,
            length: None,
            sound_end: 0.0,
            trims: [None; 2],
            stops: Vec::new(),
        };
        for cue in cues {
            let timing = table.enter(cue);
            table.timings.push(timing);
        }
        table.close(cues);
        table.time_edits(cues);
        let start = |number: &usize| table.timings[*number].span.start;
        table.order.sort_by(|a, b| start(a).total_cmp(&start(b)));
        table.end_replaced_cues(cues);
        for (cue, timing) in cues.iter().zip(&table.timings) {
            if let CueKind::Trim(trim) = cue.kind
                && timing.span.start.is_finite()
            {
                table.trims[trim as usize] = Some(timing.span.start);
            }
        }
        let stops = table
            .order
            .iter()
            .filter(|number| cues[**number].kind == CueKind::Stop);
        table.stops = stops
            .map(|number| table.timings[*number].span.start)
            .collect();
        table
    }

    /// For other cues, speed or end of the same film.
    pub fn renew(&mut self, cues: &[Cue], speed: Speed, end: Option<RunEnd>) {
        *self = Self {
            sound_end: self.sound_end,
            ..Self::new(cues, speed, end)
        };
    }

    /// Cues come by tick, so this is the last station.
    fn station_at(&mut self, tick: u64) -> &mut Station {
        let last = self.stations[self.stations.len() - 1];
        if last.tick < tick {
            self.stations.push(Station {
                tick,
                arrival: last.arrival_at(tick),
                hold: 0.0,
                ..last
            });
        }
        let last = self.stations.len() - 1;
        &mut self.stations[last]
    }

    fn enter(&mut self, cue: &Cue) -> Timing {
        let tick = match self.end {
            Some(RunEnd::Over(last)) => Some(cue.tick.min(last)),
            Some(RunEnd::Cut(last)) if cue.tick == Cue::AT_END => Some(last),
            Some(RunEnd::Cut(last)) => Some(cue.tick).filter(|tick| *tick <= last),
            None => Some(cue.tick).filter(|tick| *tick != Cue::AT_END),
        };
        let Some(tick) = tick else {
            let never = f64::INFINITY;
            return Timing {
                tick: Cue::AT_END,
                turn: never,
                span: never..never,
                is_closing: false,
            };
        };
        let closes =
            cue.tick == Cue::AT_END || (cue.tick > tick && matches!(cue.kind, CueKind::Card(_)));
        if closes && self.rest.is_none() {
            self.rest = Some(self.station_at(tick).departure());
            self.station_at(tick).hold += REST_SECONDS;
        }
        let is_closing = self.rest.is_some();
        let station = self.station_at(tick);
        let turn = station.departure();
        station.hold += cue.hold();
        if let CueKind::Speed(speed) = cue.kind {
            station.speed = speed;
        }
        let start = turn + cue.delay;
        Timing {
            tick,
            turn,
            span: start..start + cue.seconds.unwrap_or(f64::INFINITY),
            is_closing,
        }
    }

    fn close(&mut self, cues: &[Cue]) {
        let Some(end) = self.end else { return };
        let departure = self.station_at(end.tick()).departure();
        let rested = *self.rest.get_or_insert(departure) + REST_SECONDS;
        let closing = self.timings.iter().filter(|timing| timing.is_closing);
        let ends = closing
            .map(|timing| timing.span.end)
            .filter(|end| end.is_finite());
        self.length = Some(ends.fold(rested, f64::max));

        // A film that is made longer stays on its closing card.
        let last_hold = cues
            .iter()
            .zip(&mut self.timings)
            .rfind(|(cue, _)| cue.kind.holds());
        if let Some((cue, timing)) = last_hold
            && timing.is_closing
            && matches!(cue.kind, CueKind::Card(_))
        {
            timing.span.end = f64::INFINITY;
        }
    }

    /// An edit cannot wait for longer than its tick holds.
    fn time_edits(&mut self, cues: &[Cue]) {
        for (number, cue) in cues.iter().enumerate() {
            if let CueKind::Edits { edits, .. } = &cue.kind
                && self.timings[number].tick == cue.tick
            {
                let start = self.timings[number]
                    .span
                    .start
                    .min(self.departure(cue.tick));
                self.timings[number].span.start = start;
                self.edits.extend(edits.iter().map(|_| (cue.tick, start)));
            }
        }
    }

    fn end_replaced_cues(&mut self, cues: &[Cue]) {
        let mut card = f64::INFINITY;
        let mut next_of_kind = HashMap::new();
        for &number in self.order.iter().rev() {
            let cue = &cues[number];
            let span = &mut self.timings[number].span;
            if let CueKind::Card(_) = cue.kind {
                card = span.start;
                continue;
            }
            if matches!(cue.kind, CueKind::Caption(_)) && card > span.start + INSTANT {
                span.end = span.end.min(card);
            }
            let next = next_of_kind
                .entry(std::mem::discriminant(&cue.kind))
                .or_insert(f64::INFINITY);
            // Only callouts can show together, each for its own time.
            let is_replaced = matches!(cue.kind, CueKind::Caption(_) | CueKind::Spotlight(_));
            if is_replaced || span.end.is_infinite() {
                span.end = span.end.min(*next);
            }
            *next = span.start;
        }
    }

    /// The latest at or before `tick`.
    fn station_for(&self, tick: u64) -> &Station {
        &self.stations[self
            .stations
            .partition_point(|station| station.tick <= tick)
            - 1]
    }

    pub fn arrival(&self, tick: u64) -> f64 {
        match self.station_for(tick) {
            station if station.tick == tick => station.arrival,
            station => station.arrival_at(tick),
        }
    }

    /// The seconds for which the run stands still at a tick.
    pub fn hold(&self, tick: u64) -> f64 {
        Some(self.station_for(tick))
            .filter(|station| station.tick == tick)
            .map_or(0.0, |station| station.hold)
    }

    pub fn departure(&self, tick: u64) -> f64 {
        self.arrival(tick) + self.hold(tick)
    }

    pub fn speed_after(&self, tick: u64) -> Speed {
        self.station_for(tick).speed
    }

    pub fn is_last(&self, tick: u64) -> bool {
        self.end.is_some_and(|end| end.tick() <= tick)
    }

    pub fn time_of(&self, Position { tick, glide, held }: Position) -> f64 {
        let to_go = (1.0 - glide) / self.speed_after(tick.saturating_sub(1)).get();
        let held = if self.is_last(tick) {
            held
        } else {
            held.min(self.hold(tick))
        };
        (self.arrival(tick) - to_go + held).max(0.0)
    }

    pub fn position_at(&self, time: f64) -> Position {
        let later = self
            .stations
            .partition_point(|station| station.arrival <= time + INSTANT / 1e3);
        let station = &self.stations[later.saturating_sub(1)];
        let ticks = (time - station.departure()) * station.speed.get();
        if ticks <= INSTANT || self.is_last(station.tick) {
            return Position {
                held: (time - station.arrival).max(0.0),
                ..Position::at(station.tick)
            };
        }
        let begun = (ticks - INSTANT).ceil();
        let to_go = begun - ticks;
        Position {
            glide: if to_go < INSTANT { 1.0 } else { 1.0 - to_go },
            ..Position::at(station.tick.saturating_add(begun as u64))
        }
    }

    /// Where going to a tick ends. Tick 0 is the start of the film.
    pub fn after_cues_of(&self, tick: u64) -> Position {
        let time = match self.rest {
            _ if tick == 0 => 0.0,
            Some(rest) if self.is_last(tick) => rest,
            _ => self.departure(tick),
        };
        Position {
            held: (time - self.arrival(tick)).max(0.0),
            ..Position::at(tick)
        }
    }

    /// Whether a cue has begun at this position.
    pub fn has_begun(&self, number: usize, position: Position) -> bool {
        let timing = &self.timings[number];
        timing.tick <= position.reached_tick()
            && timing.span.start <= self.time_of(position) + INSTANT
    }

    /// `None` once all edits of the position's tick are due.
    pub fn edit_limit(&self, position: Position) -> Option<EditLimit> {
        let tick = position.tick;
        let from_then = &self.edits[self.edits.partition_point(|(other, _)| *other < tick)..];
        let mut of_tick = from_then.iter().take_while(|(other, _)| *other == tick);
        let is_to_come = |(_, time): &(u64, f64)| {
            position.glide < 1.0 || *time > self.time_of(position) + INSTANT
        };
        Some(EditLimit {
            tick,
            count: of_tick.position(is_to_come)?,
        })
    }

    /// Without regard to the trims. Not known before the end of the run is.
    pub fn length(&self) -> Option<f64> {
        Some(self.length?.max(self.sound_end))
    }

    pub fn trim(&self, trim: Trim) -> Option<f64> {
        self.trims[trim as usize]
    }

    /// Those between the trims.
    pub fn stops(&self) -> impl DoubleEndedIterator<Item = f64> {
        let film = self.first_second()..=self.last_second().unwrap_or(f64::MAX);
        self.stops
            .iter()
            .copied()
            .filter(move |stop| film.contains(stop))
    }

    /// Where the film begins.
    pub fn first_second(&self) -> f64 {
        self.trim(Trim::In).unwrap_or(0.0)
    }

    pub fn last_second(&self) -> Option<f64> {
        Some(
            self.trim(Trim::Out)
                .or(self.length())?
                .max(self.first_second()),
        )
    }
}
