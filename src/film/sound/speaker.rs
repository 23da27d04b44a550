//! Plays a mix on the system's sound device, in step with a clock elsewhere.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::mix::{Mix, sample_at};
use crate::jobs::Job;

/// Within this many seconds of the picture the sound runs on undisturbed.
const DRIFT: f64 = 0.15;

#[derive(Default)]
struct Playing {
    mix: Mix,
    /// `None` while it is silent.
    next_sample: Option<i64>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Playing>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Playing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn fill(&self, stereo: &mut [f32]) {
        let Playing { mix, next_sample } = &mut *self.lock();
        if let Some(next) = next_sample {
            mix.fill(*next, stereo);
            *next += stereo.len() as i64 / 2;
        }
    }
}

/// It plays until the result is dropped.
#[cfg(not(windows))]
fn start_device(source: Shared) -> Option<impl Sized> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    let mut device = DeviceBuilder::playback()
        .f32()
        .playback_channels(2)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, stereo| source.fill(stereo))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

#[cfg(windows)]
fn start_device(source: Shared) -> Option<impl Sized> {
    let format = tinyaudio::OutputDeviceParameters {
        sample_rate: 48_000,
        channels_count: 2,
        channel_sample_count: 2400,
    };
    let fill = move |stereo: &mut [f32]| {
        // It comes with the samples of last time.
        stereo.fill(0.0);
        source.fill(stereo);
    };
    tinyaudio::run_output_device(format, fill).ok()
}

/// The device is open for as long as this exists.
pub(crate) struct Speaker {
    shared: Shared,
    /// Opening the device takes time, so a thread of its own does that and keeps it.
    device: Job<()>,
    has_failed: bool,
}

impl Speaker {
    pub fn open() -> Self {
        let shared = Shared::default();
        let source = shared.clone();
        let device = Job::start_blocking(move |control| {
            if let Some(_device) = start_device(source) {
                while !control.is_cancelled() {
                    std::thread::sleep(Duration::from_millis(100));
                }
            }
        });
        Self {
            shared,
            device,
            has_failed: false,
        }
    }

    /// `time` is where the picture is in the mix, or `None` while that stands still.
    pub fn follow(&mut self, mix: Mix, time: Option<f64>) {
        let mut playing = self.shared.lock();
        playing.mix = mix;
        playing.next_sample = time.map(sample_at).map(|wanted| {
            let is_near = |next: &i64| (next - wanted).abs() <= sample_at(DRIFT);
            playing.next_sample.filter(is_near).unwrap_or(wanted)
        });
    }

    /// True once, if the system has no device that works.
    pub fn has_just_failed(&mut self) -> bool {
        let has_just_failed = !self.has_failed && self.device.poll().is_some();
        self.has_failed |= has_just_failed;
        has_just_failed
    }
}
