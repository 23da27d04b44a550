//! A mix as AAC packets, made as the film needs them.

use std::collections::VecDeque;
use std::io;

use rusty_aac::{AacEncoder, AacEncoderConfig};

use crate::film::sound::{Mix, SAMPLE_RATE};

/// Samples in a packet. A decoder's output lags by one packet.
pub(super) const PACKET: u32 = 1024;
pub(super) const BITS_A_SECOND: u32 = 160_000;
/// The encoder takes a whole sound at once, so it gets about ten seconds at a time.
const BATCH_PACKETS: usize = 480;
/// Encoded on both sides of a batch and thrown away, so that two batches agree where they meet.
const MARGIN_PACKETS: usize = 16;

pub(super) struct Aac {
    mix: Mix,
    encoded: usize,
    ready: VecDeque<Vec<u8>>,
}

impl Aac {
    pub fn new(mix: Mix) -> Self {
        Self {
            mix,
            encoded: 0,
            ready: VecDeque::new(),
        }
    }

    /// After the end of the mix they hold silence.
    pub fn next_packet(&mut self) -> io::Result<Vec<u8>> {
        if self.ready.is_empty() {
            self.encode_batch()?;
        }
        self.ready
            .pop_front()
            .ok_or_else(|| io::Error::other("the sound encoder gave nothing"))
    }

    fn encode_batch(&mut self) -> io::Result<()> {
        let before = MARGIN_PACKETS.min(self.encoded);
        let mut stereo = vec![0.0; 2 * PACKET as usize * (before + BATCH_PACKETS + MARGIN_PACKETS)];
        self.mix.fill(
            (self.encoded - before) as i64 * i64::from(PACKET),
            &mut stereo,
        );
        let mut encoder = AacEncoder::new(AacEncoderConfig {
            bitrate_bps: BITS_A_SECOND,
            ..AacEncoderConfig::default()
        });
        encoder
            .push_pcm(&stereo, 2, SAMPLE_RATE)
            .map_err(io::Error::other)?;
        encoder.finish();
        let packets = std::iter::from_fn(|| encoder.next_packet().ok());
        self.ready.extend(
            packets
                .skip(before)
                .take(BATCH_PACKETS)
                .map(|packet| packet.data),
        );
        self.encoded += BATCH_PACKETS;
        Ok(())
    }
}
