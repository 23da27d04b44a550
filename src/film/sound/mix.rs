//! Several clips on one clock, in stereo.

use std::sync::Arc;

use super::{Clip, SAMPLE_RATE};

#[derive(Clone)]
struct Voice {
    clip: Arc<Clip>,
    first_sample: i64,
    volume: f32,
}

impl PartialEq for Voice {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.clip, &other.clip)
            && (self.first_sample, self.volume) == (other.first_sample, other.volume)
    }
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Mix(Vec<Voice>);

pub(super) fn sample_at(seconds: f64) -> i64 {
    (seconds * f64::from(SAMPLE_RATE)).round() as i64
}

impl Mix {
    pub fn add(&mut self, clip: Arc<Clip>, start: f64, volume: f64) {
        self.0.push(Voice {
            clip,
            first_sample: sample_at(start),
            volume: volume as f32,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The second at which the last clip ends.
    pub fn end(&self) -> f64 {
        let end = |voice: &Voice| {
            voice.first_sample as f64 / f64::from(SAMPLE_RATE) + voice.clip.seconds()
        };
        self.0.iter().map(end).fold(0.0, f64::max)
    }

    /// Interleaved samples from this one on.
    pub fn fill(&self, first_sample: i64, stereo: &mut [f32]) {
        stereo.fill(0.0);
        for Voice {
            clip,
            first_sample: start,
            volume,
        } in &self.0
        {
            let silent = (start - first_sample).max(0) as usize;
            let passed = (first_sample - start).max(0) as usize;
            let source = clip.samples.chunks_exact(clip.channels).skip(passed);
            for (mixed, samples) in stereo.chunks_exact_mut(2).skip(silent).zip(source) {
                mixed[0] += volume * f32::from(samples[0]) / 32768.0;
                mixed[1] += volume * f32::from(samples[clip.channels - 1]) / 32768.0;
            }
        }
        for sample in stereo {
            *sample = sample.clamp(-1.0, 1.0);
        }
    }
}
