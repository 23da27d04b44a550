//! The system's microphone, in mono.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::jobs::Job;
use bevy::platform::cell::SyncCell;

/// Samples, and how many of them make a second.
pub(super) type Heard = (Vec<f32>, u32);

/// It listens until the result is dropped.
#[cfg(not(windows))]
fn start_device(heard: Sender<Heard>) -> Option<impl Sized> {
    use maudio::audio::sample_rate::SampleRate;
    use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

    let mut device = DeviceBuilder::capture()
        .f32()
        .capture_channels(1)
        .sample_rate(SampleRate::Sr48000)
        .with_callback(move |_, mono| _ = heard.send((mono.to_vec(), super::SAMPLE_RATE)))
        .ok()?;
    device.device_start().ok()?;
    Some(device)
}

#[cfg(windows)]
fn start_device(heard: Sender<Heard>) -> Option<impl Sized> {
    use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

    let device = cpal::default_host().default_input_device()?;
    let config = device.default_input_config().ok()?.config();
    let (channels, rate) = (usize::from(config.channels), config.sample_rate);
    let hear = move |samples: &[f32], _: &cpal::InputCallbackInfo| {
        let mono = samples
            .chunks(channels)
            .map(|all| all.iter().sum::<f32>() / channels as f32);
        _ = heard.send((mono.collect(), rate));
    };
    let stream = device.build_input_stream(config, hear, drop, None).ok()?;
    stream.play().ok()?;
    Some(stream)
}

/// The device is open for as long as this exists.
pub(super) struct Microphone {
    heard: SyncCell<Receiver<Heard>>,
    /// Opening the device takes time, so a thread of its own does that and keeps it.
    device: Job<()>,
    has_failed: bool,
}

impl Microphone {
    pub fn open() -> Self {
        let (sender, heard) = channel();
        let device = Job::start_blocking(move |control| {
            if let Some(_device) = start_device(sender) {
                while !control.is_cancelled() {
                    std::thread::sleep(Duration::from_millis(50));
                }
            }
        });
        Self {
            heard: SyncCell::new(heard),
            device,
            has_failed: false,
        }
    }

    /// What has come since the last call.
    pub fn take(&mut self) -> Vec<Heard> {
        self.heard.get().try_iter().collect()
    }

    pub fn has_failed(&mut self) -> bool {
        self.has_failed = self.has_failed || self.device.poll().is_some();
        self.has_failed
    }
}
