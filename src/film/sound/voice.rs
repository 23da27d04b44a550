//! A voice on its way from the microphone into a WAV file, which plays however it is cut off.

use super::microphone::Microphone;
use crate::files::Failure;
use crate::text::{Text, text};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::PathBuf;

/// A device that is muted, or only stands in for one, stays below this.
const SILENCE: f32 = 0.001;
/// The level falls to this share in a second.
const LEVEL_DECAY: f32 = 0.02;

pub(crate) struct Voice {
    path: PathBuf,
    microphone: Microphone,
    /// From the first sample on, when their rate is known.
    writer: Option<WavWriter<BufWriter<File>>>,
    seconds: f64,
    level: f32,
    loudest: f32,
}

impl Voice {
    pub fn start(path: PathBuf) -> Self {
        Self {
            path,
            microphone: Microphone::open(),
            writer: None,
            seconds: 0.0,
            level: 0.0,
            loudest: 0.0,
        }
    }

    pub fn path(&self) -> &PathBuf {
        &self.path
    }

    /// Of what has been kept.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The latest peak, up to 1.
    pub fn level(&self) -> f32 {
        self.level
    }

    /// Takes what the microphone has heard meanwhile. Unless it is kept, it only moves the level.
    pub fn listen(&mut self, keeps: bool) -> Result<(), Failure> {
        if self.microphone.has_failed() {
            return Err(Failure::Surroundings(no_sound()));
        }
        for (samples, rate) in self.microphone.take() {
            let seconds = samples.len() as f64 / f64::from(rate);
            let peak = samples
                .iter()
                .fold(0.0, |peak, sample| sample.abs().max(peak));
            self.level = peak.max(self.level * LEVEL_DECAY.powf(seconds as f32));
            if keeps {
                self.write(&samples, rate)
                    .map_err(|error| self.failure(error))?;
                self.loudest = self.loudest.max(peak);
                self.seconds += seconds;
            }
        }
        let flushed = self.writer.as_mut().map_or(Ok(()), WavWriter::flush);
        flushed.map_err(|error| self.failure(error))
    }

    fn write(&mut self, samples: &[f32], sample_rate: u32) -> hound::Result<()> {
        let spec = WavSpec {
            channels: 1,
            sample_rate,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = match &mut self.writer {
            Some(writer) => writer,
            none => none.insert(WavWriter::new(
                BufWriter::new(File::create_new(&self.path)?),
                spec,
            )?),
        };
        samples
            .iter()
            .try_for_each(|sample| writer.write_sample((sample * f32::from(i16::MAX)) as i16))
    }

    fn failure(&self, error: hound::Error) -> Failure {
        match error {
            hound::Error::IoError(error) => Failure::writing(&self.path, &error),
            other => Failure::writing(&self.path, &io::Error::other(other)),
        }
    }

    /// A file of sheer silence is not kept.
    pub fn finish(mut self) -> Result<PathBuf, Failure> {
        let writer = self.writer.take();
        let was_written = writer.is_some();
        writer
            .map_or(Ok(()), WavWriter::finalize)
            .map_err(|error| self.failure(error))?;
        if self.loudest >= SILENCE {
            return Ok(self.path);
        }
        if was_written {
            std::fs::remove_file(&self.path).ok();
        }
        Err(Failure::Surroundings(no_sound()))
    }
}

fn no_sound() -> Text {
    text!(
        "The microphone gave no sound. Choose and allow one in the system's sound settings.",
        "Vom Mikrofon kam kein Ton. Wähle und erlaube eines in den Toneinstellungen des Systems."
    )
}
