//! Chooses the diorama's detail by the frame rate.

use crate::view::diorama::driver::Driver;
use crate::view::diorama::shot::Finish;
use bevy::prelude::Resource;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Level {
    pub finish: Finish,
    /// As a share of the screen's.
    pub resolution: f32,
    /// With fewer frames a second it gives way to the one below.
    least_rate: f32,
}

const LEVELS: [Level; 4] = [
    Level {
        finish: Finish::Plain,
        resolution: 0.6,
        least_rate: 0.0,
    },
    Level {
        finish: Finish::Plain,
        resolution: 1.0,
        least_rate: 12.0,
    },
    Level {
        finish: Finish::Smooth,
        resolution: 1.0,
        least_rate: 28.0,
    },
    Level {
        finish: Finish::Shadowed,
        resolution: 1.0,
        least_rate: 40.0,
    },
];
const PLAIN: usize = 1;
const SMOOTH: usize = 2;
/// The next level is tried with this many times the rate that it needs.
const HEADROOM: f32 = 1.4;
/// The same in software, where each level costs twice the time.
const SOFTWARE_HEADROOM: f32 = 2.2;
/// Frames for each verdict. Their median counts, so a shader being compiled does not.
const SAMPLE: usize = 24;
/// A picture that has been still for so long is drawn once more, with smooth edges.
const REST: Duration = Duration::from_millis(250);

#[derive(Resource)]
pub(super) struct Governor {
    /// These index [`LEVELS`]. One that was too slow for this world lowers the ceiling.
    level: usize,
    ceiling: usize,
    highest: usize,
    headroom: f32,
    frames: Vec<Duration>,
    still_for: Duration,
}

impl Governor {
    pub fn new(driver: Driver) -> Self {
        Self::for_driver(driver.software, driver.best_finish())
    }

    fn for_driver(is_software: bool, best: Finish) -> Self {
        let highest = LEVELS
            .iter()
            .rposition(|level| level.finish <= best)
            .unwrap_or(PLAIN);
        Self {
            level: if is_software { PLAIN } else { highest },
            ceiling: highest,
            highest,
            headroom: if is_software {
                SOFTWARE_HEADROOM
            } else {
                HEADROOM
            },
            frames: Vec::new(),
            still_for: Duration::ZERO,
        }
    }

    /// For another world, which may be lighter.
    pub fn start_anew(&mut self) {
        self.ceiling = self.highest;
        self.level = self.level.max(PLAIN);
        self.frames.clear();
    }

    /// A picture that is still costs nothing, and so says nothing of the rate.
    pub fn note_frame(&mut self, time: Duration, is_still: bool) {
        if is_still {
            self.still_for += time;
            return;
        }
        if std::mem::take(&mut self.still_for).is_zero() {
            self.frames.push(time);
        }
        if self.frames.len() < SAMPLE {
            return;
        }
        self.frames.sort();
        let rate = self.frames[SAMPLE / 2].as_secs_f32().recip();
        self.frames.clear();
        if rate < LEVELS[self.level].least_rate {
            self.level -= 1;
            self.ceiling = self.level;
        } else if self.level < self.ceiling
            && rate > self.headroom * LEVELS[self.level + 1].least_rate
        {
            self.level += 1;
        }
    }

    pub fn level(&self) -> Level {
        match self.still_for >= REST {
            true => LEVELS[self.level.max(SMOOTH)],
            false => LEVELS[self.level],
        }
    }

    pub fn highest(&self) -> Level {
        LEVELS[self.highest]
    }

    /// Whether a few more frames of stillness would bring a better picture.
    pub fn awaits_rest(&self) -> bool {
        self.level < SMOOTH && self.still_for < REST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a machine that makes these frames a second at each level.
    fn levels_played(governor: &mut Governor, rates: [f32; 4]) -> Vec<usize> {
        let mut levels = Vec::new();
        for _ in 0..10 * SAMPLE {
            levels.push(governor.level);
            governor.note_frame(
                Duration::from_secs_f32(rates[governor.level].recip()),
                false,
            );
        }
        levels.dedup();
        levels
    }

    #[test]
    fn detail_settles_on_what_the_machine_can_do_and_never_swings() {
        let software = || Governor::for_driver(true, Finish::Shadowed);
        let card = || Governor::for_driver(false, Finish::Shadowed);
        assert_eq!(levels_played(&mut card(), [60.0; 4]), [3]);
        assert_eq!(levels_played(&mut card(), [60.0, 60.0, 60.0, 25.0]), [3, 2]);
        assert_eq!(levels_played(&mut software(), [45.0, 32.0, 15.0, 6.0]), [1]);
        assert_eq!(
            levels_played(&mut software(), [30.0, 9.0, 4.0, 2.0]),
            [1, 0]
        );
        assert_eq!(
            levels_played(&mut software(), [90.0, 70.0, 24.0, 9.0]),
            [1, 2, 1]
        );
        let mut without_shadows = Governor::for_driver(false, Finish::Smooth);
        assert_eq!(levels_played(&mut without_shadows, [144.0; 4]), [2]);
    }

    #[test]
    fn a_picture_at_rest_gets_smooth_edges_and_then_lets_the_window_sleep() {
        let mut governor = Governor::for_driver(true, Finish::Shadowed);
        assert!(governor.awaits_rest() && governor.level().finish == Finish::Plain);
        governor.note_frame(REST, true);
        assert!(!governor.awaits_rest() && governor.level().finish == Finish::Smooth);
        governor.note_frame(Duration::from_secs(60), false);
        assert_eq!(governor.level().finish, Finish::Plain);
    }
}
