//! To our rate and at most two channels, piece by piece.

use super::SAMPLE_RATE;
use super::problems::{check_length, no_sound};
use crate::text::Text;
use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};
use std::f32::consts::FRAC_1_SQRT_2;
use symphonia::core::audio::{AudioSpec, Channels, Position};

const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;

/// Interleaved, at our rate.
#[derive(Default)]
pub(super) struct Samples {
    pub values: Vec<i16>,
    /// One or two.
    pub channels: usize,
}

impl Samples {
    fn into_stereo(self) -> Vec<i16> {
        match self.channels {
            2 => self.values,
            _ => self.values.iter().flat_map(|value| [*value; 2]).collect(),
        }
    }

    pub fn followed_by(mut self, next: Self) -> Result<Self, Text> {
        if self.values.is_empty() {
            return Ok(next);
        }
        if self.channels == next.channels {
            self.values.extend(next.values);
        } else {
            self = Self {
                values: [self.into_stereo(), next.into_stereo()].concat(),
                channels: 2,
            };
        }
        check_length((self.values.len() / self.channels) as u64, None).map(|()| self)
    }
}

/// How much of a speaker goes to the left and to the right, as in ITU-R BS.775.
fn shares_of(speaker: Position) -> [f32; 2] {
    match speaker {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::LFE1 | Position::LFE2 => [0.0, 0.0],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER => {
            [FRAC_1_SQRT_2, 0.0]
        }
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER => {
            [0.0, FRAC_1_SQRT_2]
        }
        _ => [FRAC_1_SQRT_2; 2],
    }
}

/// For each of more than two channels.
fn shares(channels: &Channels) -> Vec<[f32; 2]> {
    match channels {
        Channels::Positioned(speakers) => speakers.iter().map(shares_of).collect(),
        _ => [Position::FRONT_LEFT, Position::FRONT_RIGHT]
            .into_iter()
            .chain(std::iter::repeat(Position::FRONT_CENTER))
            .take(channels.count())
            .map(shares_of)
            .collect(),
    }
}

pub(super) struct Converter {
    pub source: AudioSpec,
    channels: usize,
    resampler: Fft<f32>,
    waiting: Vec<f32>,
    /// Samples a channel, at the source's rate.
    taken: u64,
    done: Vec<i16>,
}

impl Converter {
    pub fn new(source: AudioSpec) -> Result<Self, Text> {
        let channels = source.channels().count().min(2);
        if !RATES.contains(&source.rate()) || channels == 0 {
            return Err(no_sound());
        }
        let resampler = Fft::new(
            source.rate() as usize,
            SAMPLE_RATE as usize,
            2048,
            channels,
            FixedSync::Input,
        );
        Ok(Self {
            source,
            channels,
            resampler: resampler.map_err(|_| no_sound())?,
            waiting: Vec::new(),
            taken: 0,
            done: Vec::new(),
        })
    }

    pub fn push(&mut self, samples: &[f32]) -> Result<(), Text> {
        let count = self.source.channels().count();
        self.taken += (samples.len() / count) as u64;
        check_length(self.taken, Some(self.source.rate()))?;
        if count == self.channels {
            self.waiting.extend(samples);
        } else {
            let shares = shares(self.source.channels());
            for instant in samples.chunks_exact(count) {
                self.waiting.extend([0, 1].map(|side| {
                    let parts = instant.iter().zip(&shares);
                    parts
                        .map(|(sample, share)| sample * share[side])
                        .sum::<f32>()
                }));
            }
        }
        self.resample()
    }

    fn resample(&mut self) -> Result<(), Text> {
        let length = self.resampler.input_frames_next();
        let pieces = self.waiting.chunks_exact(length * self.channels);
        let rest = pieces.remainder().len();
        for piece in pieces {
            let piece =
                InterleavedSlice::new(piece, self.channels, length).map_err(|_| no_sound())?;
            let resampled = self
                .resampler
                .process(&piece, None)
                .map_err(|_| no_sound())?
                .take_data();
            self.done
                .extend(resampled.iter().map(|sample| (sample * 32768.0) as i16));
        }
        self.waiting.drain(..self.waiting.len() - rest);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Samples, Text> {
        let delay = self.resampler.output_delay() * self.channels;
        let length = (self.taken * u64::from(SAMPLE_RATE) / u64::from(self.source.rate())) as usize
            * self.channels;
        while self.done.len() < delay + length {
            self.waiting
                .resize(self.resampler.input_frames_next() * self.channels, 0.0);
            self.resample()?;
        }
        self.done.drain(..delay);
        self.done.truncate(length);
        Ok(Samples {
            values: self.done,
            channels: self.channels,
        })
    }
}
