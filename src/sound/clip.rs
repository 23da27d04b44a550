//! One sound file, decoded.

use std::fs::File;
use std::io;
use std::path::Path;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};
use symphonia::core::errors::Error;
use symphonia::core::formats::{TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;

use super::SAMPLE_RATE;
use crate::files;
use crate::jobs::JobControl;
use crate::text::{Text, text};

pub(crate) const EXTENSIONS: [&str; 6] = ["wav", "mp3", "ogg", "oga", "flac", "m4a"];
/// In stereo that is 690 MB of memory.
const MAX_SECONDS: u64 = 3600;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;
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
        decode(path, control).map_err(|problem| files::about(path, problem))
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

fn unreadable(error: Error) -> Text {
    match error {
        Error::IoError(error) if error.kind() != io::ErrorKind::UnexpectedEof => not_opened(&error),
        _ => no_sound(),
    }
}

fn not_opened(error: &io::Error) -> Text {
    text!("the sound cannot be read", "der Ton lässt sich nicht lesen")
        .join(": ", files::cause(error))
}

fn no_sound() -> Text {
    text!(
        "this is no WAV, MP3, Ogg Vorbis, FLAC or M4A file, or it is damaged. Save it again as one of these.",
        "das ist keine WAV-, MP3-, Ogg-Vorbis-, FLAC- oder M4A-Datei, oder sie ist beschädigt. Speichere sie neu in einem dieser Formate."
    )
}

fn check_length(samples: u64, rate: u32) -> Result<(), Text> {
    if samples / u64::from(rate.max(1)) <= MAX_SECONDS {
        return Ok(());
    }
    Err(text!(
        "the sound lasts more than an hour. Shorten it.",
        "der Ton dauert über eine Stunde. Kürze ihn."
    ))
}

fn decode(path: &Path, control: &JobControl) -> Result<Clip, Text> {
    // Opening a pipe or a device could wait for ever.
    let metadata = path.metadata().map_err(|error| not_opened(&error))?;
    if !metadata.is_file() {
        return Err(no_sound());
    }
    let file = File::open(path).map_err(|error| not_opened(&error))?;
    let stream = MediaSourceStream::new(Box::new(file), Default::default());
    let reader = symphonia::default::get_probe().probe(
        &Hint::new(),
        stream,
        Default::default(),
        Default::default(),
    );
    let mut reader = reader.map_err(unreadable)?;
    let track = reader
        .default_track(TrackType::Audio)
        .ok_or_else(no_sound)?;
    let track_id = track.id;
    let codec = track
        .codec_params
        .as_ref()
        .and_then(|codec| codec.audio())
        .ok_or_else(no_sound)?;
    // A WAV file that was written to a pipe claims more samples than it has bytes.
    let is_stated =
        |length: &u64| codec.bits_per_coded_sample.is_none() || *length <= metadata.len();
    if let Some(length) = track.num_frames.filter(is_stated) {
        check_length(length, codec.sample_rate.unwrap_or(SAMPLE_RATE))?;
    }
    let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default());
    let mut decoder = decoder.map_err(unreadable)?;

    let mut converter = None;
    let mut samples: Vec<f32> = Vec::new();
    // A file that is cut off gives what it has.
    while let Ok(Some(packet)) = reader.next_packet()
        && !control.is_cancelled()
    {
        if packet.track_id != track_id {
            continue;
        }
        match decoder.decode(&packet) {
            Ok(decoded) => {
                decoded.copy_to_vec_interleaved(&mut samples);
                if converter.is_none() {
                    converter = Some(Converter::new(
                        decoded.spec().rate(),
                        decoded.spec().channels().count(),
                    )?);
                }
            }
            // Silence in place of a damaged packet keeps the rest in step.
            Err(Error::DecodeError(_)) => samples.fill(0.0),
            Err(_) => break,
        }
        if let Some(converter) = &mut converter {
            converter.push(&samples)?;
        }
    }
    converter
        .filter(|converter| converter.taken > 0)
        .ok_or_else(no_sound)?
        .finish()
}

/// To our rate and at most two channels, piece by piece.
struct Converter {
    rate: u32,
    source_channels: usize,
    channels: usize,
    resampler: Fft<f32>,
    waiting: Vec<f32>,
    /// Samples a channel, at the source's rate.
    taken: u64,
    done: Vec<i16>,
}

impl Converter {
    fn new(rate: u32, source_channels: usize) -> Result<Self, Text> {
        if !RATES.contains(&rate) || source_channels == 0 {
            return Err(no_sound());
        }
        let channels = if source_channels == 2 { 2 } else { 1 };
        let resampler = Fft::new(
            rate as usize,
            SAMPLE_RATE as usize,
            2048,
            channels,
            FixedSync::Input,
        );
        Ok(Self {
            rate,
            source_channels,
            channels,
            resampler: resampler.map_err(|_| no_sound())?,
            waiting: Vec::new(),
            taken: 0,
            done: Vec::new(),
        })
    }

    fn push(&mut self, samples: &[f32]) -> Result<(), Text> {
        self.taken += (samples.len() / self.source_channels) as u64;
        check_length(self.taken, self.rate)?;
        let merged = samples.chunks_exact(self.source_channels / self.channels);
        self.waiting
            .extend(merged.map(|merged| merged.iter().sum::<f32>() / merged.len() as f32));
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

    fn finish(mut self) -> Result<Clip, Text> {
        let delay = self.resampler.output_delay() * self.channels;
        let length =
            (self.taken * u64::from(SAMPLE_RATE) / u64::from(self.rate)) as usize * self.channels;
        while self.done.len() < delay + length {
            self.waiting
                .resize(self.resampler.input_frames_next() * self.channels, 0.0);
            self.resample()?;
        }
        self.done.drain(..delay);
        self.done.truncate(length);
        self.done.shrink_to_fit();
        Ok(Clip::new(self.done, self.channels))
    }
}
