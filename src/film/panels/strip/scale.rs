//! Between seconds of film and points across the strip.

use egui::Rangef;

const MIN_SECONDS: f64 = 1.0;
/// Of the width, so that the out handle can be dragged beyond the end.
const SPARE: f64 = 0.06;

#[derive(Clone, Copy)]
pub(super) struct TimeScale {
    pub across: Rangef,
    first: f64,
    seconds: f64,
    /// Until the user zooms, it shows the whole film.
    pub fits: bool,
}

impl Default for TimeScale {
    fn default() -> Self {
        Self {
            across: Rangef::new(0.0, 1.0),
            first: 0.0,
            seconds: 10.0,
            fits: true,
        }
    }
}

impl TimeScale {
    pub fn x(&self, time: f64) -> f32 {
        // Far enough outside not to be seen, and near enough to be drawn exactly.
        let share = ((time - self.first) / self.seconds).clamp(-2.0, 3.0);
        self.across.min + share as f32 * self.across.span()
    }

    pub fn time(&self, x: f32) -> f64 {
        self.first + self.duration(x - self.across.min)
    }

    pub fn duration(&self, points: f32) -> f64 {
        f64::from(points / self.across.span()) * self.seconds
    }

    pub fn fit(&mut self, extent: f64) {
        self.first = 0.0;
        self.seconds = (extent / (1.0 - SPARE)).max(MIN_SECONDS);
    }

    pub fn zoom(&mut self, factor: f64, anchor: f64, extent: f64) {
        let whole = extent / (1.0 - SPARE);
        let seconds = (self.seconds / factor).min(2.0 * whole).max(MIN_SECONDS);
        self.first = anchor - (anchor - self.first) * seconds / self.seconds;
        self.seconds = seconds;
        self.scroll(0.0, extent);
    }

    pub fn scroll(&mut self, seconds: f64, extent: f64) {
        self.first = (self.first + seconds)
            .min(extent / (1.0 - SPARE) - self.seconds)
            .max(0.0);
        self.fits = false;
    }

    /// Turns the page when a time has left the view.
    pub fn keep_in_view(&mut self, time: f64) {
        if !(self.first..=self.first + self.seconds).contains(&time) {
            self.first = (time - SPARE * self.seconds).max(0.0);
        }
    }

    /// The part of the whole that is in view, from 0 to 1.
    pub fn share_of(&self, extent: f64) -> Rangef {
        let whole = extent / (1.0 - SPARE);
        Rangef::new(
            (self.first / whole) as f32,
            ((self.first + self.seconds) / whole).min(1.0) as f32,
        )
    }
}
