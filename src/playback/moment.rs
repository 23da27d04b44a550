//! A point in a run, which may lie between two ticks. A picture depends on nothing else in time.

/// How far into a tick actors count as having arrived. What follows from their moves shows from
/// here on, so that it has begun when a paused picture comes to rest.
const CONTACT: f32 = 0.8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Moment {
    /// The simulation's latest tick.
    pub tick: u64,
    /// Ticks since that one was complete: from −1 while actors glide, and above 0 after the end.
    pub since: f32,
}

impl Moment {
    /// How far the actors have come in the latest tick, from 0 to 1.
    pub fn glide(self) -> f32 {
        (1.0 + self.since).min(1.0)
    }

    /// Ticks since `tick` began.
    pub fn since_start_of(self, tick: u64) -> f32 {
        (self.tick as i64 - tick as i64) as f32 + self.since + 1.0
    }

    /// Ticks since the actors arrived in `tick`; negative before that.
    pub fn age(self, tick: u64) -> f32 {
        self.since_start_of(tick) - CONTACT
    }

    /// The latest tick whose results show.
    pub fn settled_tick(self) -> u64 {
        self.tick
            .saturating_sub(u64::from(self.age(self.tick) < 0.0))
    }

    /// From 0 to 1, again every `period` ticks.
    pub fn phase(self, period: u64) -> f32 {
        (((self.tick % period) as f32 + self.since) / period as f32).rem_euclid(1.0)
    }
}
