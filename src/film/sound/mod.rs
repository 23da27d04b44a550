//! Sound files: recording and reading them, mixing them, and playing the mix.

mod clip;
mod codec;
mod converter;
mod edit_list;
mod microphone;
mod mix;
mod problems;
mod reading;
mod speaker;
mod voice;

pub(crate) use clip::{Clip, EXTENSIONS};
pub(crate) use mix::Mix;
pub(crate) use speaker::Speaker;
pub(crate) use voice::Voice;

/// Samples a second and channel. Every file is brought to this rate.
pub(crate) const SAMPLE_RATE: u32 = 48_000;
