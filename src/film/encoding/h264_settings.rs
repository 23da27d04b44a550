//! How coarsely each frame is encoded, and the settings that the crate `openh264` does not offer.

use crate::film::format::{Format, Quality};
use crate::view::offscreen::picture::PictureSize;
use openh264::encoder::Encoder;
use openh264::formats::YUVBuffer;
use openh264_sys2::{ENCODER_OPTION_SVC_ENCODE_PARAM_EXT, SEncParamExt};
use std::io;

/// From 1080p on, pixels are so small that what moves can be coarser.
const FINE_FROM_PIXELS: u32 = 1920 * 1080;
/// While less than this share of the picture changes, the camera stands still.
const STILL_BELOW: f32 = 0.5;
const COARSEST: u8 = 46;

pub(super) struct Quantisers {
    /// It has the ground, which stays as sharp for as long as the camera stands still.
    pub keyframe: u8,
    camera_moves: u8,
    actors_move: u8,
}

impl Quantisers {
    pub fn of(format: Format) -> Self {
        let is_fine = format.size.width * format.size.height >= FINE_FROM_PIXELS;
        let quantisers: [u8; 3] = match (format.quality, is_fine) {
            (Quality::Best, _) => [16, 16, 16],
            (Quality::Standard, false) => [24, 24, 24],
            (Quality::Standard, true) => [22, 27, 33],
            (Quality::Small, false) => [29, 33, 33],
            (Quality::Small, true) => [29, 34, 38],
        };
        let [keyframe, camera_moves, actors_move] =
            quantisers.map(|quantiser| (quantiser + format.thrift).min(COARSEST));
        Self {
            keyframe,
            camera_moves,
            actors_move,
        }
    }

    pub fn after_change_of(&self, share: f32) -> u8 {
        if share < STILL_BELOW {
            self.actors_move
        } else {
            self.camera_moves
        }
    }
}

/// CABAC saves a tenth of the bytes. The encoder takes it up only when it starts anew, which
/// switching off its background detection makes it do.
pub(super) fn switch_to_arithmetic_coding(
    encoder: &mut Encoder,
    size: PictureSize,
) -> io::Result<()> {
    let blank = YUVBuffer::new(size.width as usize, size.height as usize);
    encoder.encode(&blank).map_err(io::Error::other)?;
    change_settings(encoder, |settings| {
        settings.iEntropyCodingModeFlag = 1;
        settings.bEnableBackgroundDetection = false;
    })
}

/// Of an encoder that has had a frame.
pub(super) fn change_settings(
    encoder: &mut Encoder,
    change: impl FnOnce(&mut SEncParamExt),
) -> io::Result<()> {
    let mut settings = SEncParamExt::default();
    // SAFETY: this option reads and writes one `SEncParamExt`, and the picture's size stays as it is.
    let status = unsafe {
        let api = encoder.raw_api();
        api.get_option(
            ENCODER_OPTION_SVC_ENCODE_PARAM_EXT,
            (&raw mut settings).cast(),
        );
        change(&mut settings);
        api.set_option(
            ENCODER_OPTION_SVC_ENCODE_PARAM_EXT,
            (&raw mut settings).cast(),
        )
    };
    match status {
        0 => Ok(()),
        _ => Err(io::Error::other("the video encoder refuses its settings")),
    }
}
