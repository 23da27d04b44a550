//! One sound file, decoded.

use std::path::Path;

use super::converter::Samples;
use super::{SAMPLE_RATE, reading};
use crate::files;
use crate::jobs::JobControl;
use crate::text::Text;

pub(crate) const EXTENSIONS: [&str; 15] = [
    "wav", "mp3", "m4a", "aac", "ogg", "oga", "opus", "flac", "aif", "aiff", "caf", "webm", "mka",
    "mp4", "mov",
];
const PEAKS_A_SECOND: usize = 200;

pub(crate) struct Clip {
    /// Interleaved.
    pub(super) samples: Vec<i16>,
    /// One or two.
    pub(super) channels: usize,
    peaks: Vec<u16>,
    loudest: u16,
}

impl Clip {
    pub fn read(path: &Path, control: &JobControl) -> Result<Self, Text> {
        let Samples { values, channels } =
            reading::read(path, control).map_err(|problem| files::about(path, problem))?;
        Ok(Self::new(values, channels))
    }

    fn new(samples: Vec<i16>, channels: usize) -> Self {
        let stretches = samples.chunks(channels * SAMPLE_RATE as usize / PEAKS_A_SECOND);
        let peak = |stretch: &[i16]| {
            stretch
                .iter()
                .map(|sample| sample.unsigned_abs())
                .fold(0, u16::max)
        };
        let peaks: Vec<u16> = stretches.map(peak).collect();
        Self {
            loudest: peaks.iter().copied().fold(1, u16::max),
            samples,
            channels,
            peaks,
        }
    }

    pub fn seconds(&self) -> f64 {
        (self.samples.len() / self.channels) as f64 / f64::from(SAMPLE_RATE)
    }

    /// How loud it gets between two of its seconds, as a share of its loudest.
    pub fn peak(&self, from: f64, to: f64) -> f32 {
        let first = (from * PEAKS_A_SECOND as f64) as usize;
        let last = (to * PEAKS_A_SECOND as f64) as usize;
        let peak = self
            .peaks
            .iter()
            .take(last + 1)
            .skip(first)
            .copied()
            .fold(0, u16::max);
        f32::from(peak) / f32::from(self.loudest)
    }
}
