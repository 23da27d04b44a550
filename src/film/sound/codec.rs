//! Turns a track's packets into samples.

use super::problems::{no_sound, unsupported};
use crate::text::Text;
use symphonia::core::audio::{AudioSpec, Channels, Position};
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

const OPUS_RATE: u32 = 48_000;
/// 120 ms in stereo.
const LONGEST_OPUS_PACKET: usize = 2 * 5760;

pub(super) enum Codec {
    Usual(Box<dyn AudioDecoder>),
    Opus(Box<ropus::Decoder>),
}

fn usual_decoder(parameters: &AudioCodecParameters) -> Option<Box<dyn AudioDecoder>> {
    symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())
        .ok()
}

fn refusal(parameters: &AudioCodecParameters) -> Text {
    unsupported(match parameters.codec {
        CODEC_ID_AAC => "HE-AAC or surround AAC",
        CODEC_ID_AC3 | CODEC_ID_EAC3 | CODEC_ID_AC4 | CODEC_ID_TRUEHD => "Dolby",
        CODEC_ID_DCA => "DTS",
        CODEC_ID_MP1 | CODEC_ID_MP2 => "MP2",
        CODEC_ID_OPUS => "surround Opus",
        CODEC_ID_SPEEX => "Speex",
        CODEC_ID_WMA => "WMA",
        _ => return no_sound(),
    })
}

fn decode_with(
    decoder: &mut dyn AudioDecoder,
    packet: &Packet,
    samples: &mut Vec<f32>,
) -> Option<AudioSpec> {
    let decoded = decoder.decode(packet).ok()?;
    decoded.copy_to_vec_interleaved(samples);
    Some(decoded.spec().clone())
}

impl Codec {
    pub fn of(parameters: &AudioCodecParameters) -> Result<Self, Text> {
        let channels = parameters.channels.as_ref().map_or(2, Channels::count);
        let codec = match parameters.codec {
            CODEC_ID_OPUS if channels <= 2 => {
                ropus::Decoder::new(OPUS_RATE, ropus::Channels::Stereo)
                    .ok()
                    .map(|decoder| Self::Opus(Box::new(decoder)))
            }
            _ => usual_decoder(parameters).map(Self::Usual),
        };
        codec.ok_or_else(|| refusal(parameters))
    }

    /// Gives interleaved samples. `None` for a damaged packet.
    pub fn decode(&mut self, mut packet: Packet, samples: &mut Vec<f32>) -> Option<AudioSpec> {
        match self {
            Self::Usual(decoder) if decoder.codec_params().codec == CODEC_ID_MP3 => {
                // The length that an MP3 states may be a guess, or that of its first piece alone.
                packet.trim_end = Duration::ZERO;
                decode_with(&mut **decoder, &packet, samples).or_else(|| {
                    // The next piece may have another rate, or other channels.
                    let mut fresh = usual_decoder(decoder.codec_params())?;
                    let spec = decode_with(&mut *fresh, &packet, samples)?;
                    *decoder = fresh;
                    Some(spec)
                })
            }
            Self::Usual(decoder) => decode_with(&mut **decoder, &packet, samples),
            Self::Opus(decoder) => {
                let mut decoded = vec![0.0; LONGEST_OPUS_PACKET];
                let length = decoder
                    .decode_float(&packet.data, &mut decoded, ropus::DecodeMode::Normal)
                    .ok()?;
                decoded.truncate(2 * length.saturating_sub(packet.trim_end.get() as usize));
                *samples = decoded;
                let stereo = Channels::Positioned(Position::FRONT_LEFT | Position::FRONT_RIGHT);
                Some(AudioSpec::new(OPUS_RATE, stereo))
            }
        }
    }
}

/// The seconds of silence that an Opus encoder has put before the sound.
pub(super) fn opus_lead_in(parameters: &AudioCodecParameters) -> Option<f64> {
    let head = parameters
        .extra_data
        .as_deref()?
        .strip_prefix(b"OpusHead")?;
    let samples = u16::from_le_bytes([*head.get(2)?, *head.get(3)?]);
    Some(f64::from(samples) / f64::from(OPUS_RATE))
}
