//! MP4 in two steps. While recording, fragments of a second go to `NAME.partial.mp4`, which plays
//! however it is cut off. At the end they are copied into a plain file with its index in front,
//! which every player takes.

use super::aac::{Aac, PACKET};
use super::h264::H264;
use super::h264_level::with_level;
use super::mp4_index;
use super::mp4_index::FRAME_DURATION;
use super::mp4_index::Index;
use super::sink::Sink;
use crate::files::PendingFile;
use crate::film::format::Format;
use crate::film::sound::{Mix, SAMPLE_RATE};
use crate::view::offscreen::picture::Picture;
use muxide::api::{AacProfile, AudioCodec};
use muxide::fragmented::FragmentAudioConfig;
use muxide::fragmented::{FragmentConfig, FragmentedMuxer};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) fn partial_path(target: &Path) -> PathBuf {
    target.with_extension("partial.mp4")
}

pub(super) struct Mp4Sink {
    target: PathBuf,
    format: Format,
    encoder: H264,
    sound: Option<Aac>,
    /// It follows the pictures in the finished file, and is not in the partial one.
    late_sound: Option<Aac>,
    muxer: Option<FragmentedMuxer>,
    partial: File,
    written: u64,
    index: Index,
    /// Where each fragment's samples lie in the partial file.
    payloads: Vec<Range<u64>>,
}

impl Mp4Sink {
    pub fn new(target: &Path, format: Format, mix: Mix) -> io::Result<Self> {
        let path = partial_path(target);
        // What an earlier, broken recording has left may be all there is of it.
        if path.is_file() {
            let mut spare_names =
                (1..).map(|number| target.with_extension(format!("partial-{number}.mp4")));
            spare_names
                .find(|name| !name.exists())
                .map_or(Ok(()), |name| fs::rename(&path, name))?;
        }
        let encoder = H264::new(format)?;
        let partial = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(true)
            .open(path)?;

        Ok(Self {
            target: target.into(),
            format,
            encoder,
            sound: (!mix.is_empty()).then(|| Aac::new(mix)),
            late_sound: None,
            muxer: None,
            partial,
            written: 0,
            index: Default::default(),
            payloads: Vec::new(),
        })
    }

    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        // Half a fragment would trouble players, so a failed write is taken back.
        self.partial
            .write_all(bytes)
            .inspect_err(|_| _ = self.partial.set_len(self.written))?;
        self.written += bytes.len() as u64;
        Ok(())
    }

    fn start_muxer(&mut self) -> io::Result<()> {
        let Format { size, fps, .. } = self.format;
        let mut config = FragmentConfig::new(size.width, size.height, fps * FRAME_DURATION);
        // The frames to come are not known, so the level allows for half a bit a pixel.
        let busy_second = vec![size.width * size.height / 16; fps as usize];
        config.sps = with_level(&self.encoder.sps, self.format, &busy_second);
        config.pps = self.encoder.pps.clone();
        let stereo = FragmentAudioConfig {
            codec: AudioCodec::Aac(AacProfile::Lc),
            sample_rate: SAMPLE_RATE,
            channels: 2,
        };
        let muxer = match self.sound {
            Some(_) => FragmentedMuxer::new_with_audio(config, stereo),
            None => FragmentedMuxer::new(config),
        };
        let mut muxer = muxer.map_err(io::Error::other)?;
        self.append(&muxer.init_segment())?;
        self.muxer = Some(muxer);
        Ok(())
    }

    /// As many as the frames so far take. They are counted from the start, so nothing adds up.
    fn packets_due(&self) -> u64 {
        let samples = self.index.video.sizes.len() as u64 * u64::from(SAMPLE_RATE)
            / u64::from(self.format.fps);
        samples.div_ceil(PACKET.into()) + 1
    }

    /// Enters it in the index as the last chunk, and returns its bytes.
    fn encode_late_sound(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if let Some(mut sound) = self.late_sound.take() {
            for _ in 0..self.packets_due() {
                let packet = sound.next_packet()?;
                self.index.sound.sizes.push(packet.len() as u32);
                bytes.extend(packet);
            }
            self.index.end_chunk();
        }
        Ok(bytes)
    }

    fn add_sound(&mut self) -> io::Result<()> {
        let packets = self.packets_due();
        let (Some(sound), Some(muxer)) = (&mut self.sound, &mut self.muxer) else {
            return Ok(());
        };
        for number in self.index.sound.sizes.len() as u64..packets {
            let packet = sound.next_packet()?;
            let time = number * u64::from(PACKET);
            muxer
                .write_audio(time, time, &packet)
                .map_err(io::Error::other)?;
            self.index.sound.sizes.push(packet.len() as u32);
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.add_sound()?;
        if let Some(fragment) = self.muxer.as_mut().and_then(FragmentedMuxer::flush_segment) {
            self.append(&fragment)?;
            self.payloads
                .push(self.written - self.index.end_chunk()..self.written);
        }
        Ok(())
    }

    fn remove_partial(self) -> io::Result<()> {
        drop(self.partial);
        fs::remove_file(partial_path(&self.target))
    }
}

impl Sink for Mp4Sink {
    fn write(&mut self, picture: &Arc<Picture>) -> io::Result<()> {
        let sample = self.encoder.encode(picture)?;
        if self.muxer.is_none() {
            self.start_muxer()?;
        }
        let time = self.index.video.sizes.len() as u64 * u64::from(FRAME_DURATION);
        if let Some(muxer) = &mut self.muxer {
            muxer
                .write_video(time, time, &sample.data, sample.is_keyframe)
                .map_err(io::Error::other)?;
        }
        self.index.video.sizes.push(sample.data.len() as u32);
        self.index.keyframes.extend(
            sample
                .is_keyframe
                .then_some(self.index.video.sizes.len() as u32),
        );

        // The muxer takes a frame's duration from the gap between two.
        if self
            .index
            .video
            .sizes
            .len()
            .is_multiple_of(self.format.fps.max(2) as usize)
        {
            self.flush()
        } else {
            Ok(())
        }
    }

    fn add_late_sound(&mut self, mix: Mix) {
        self.late_sound = (!mix.is_empty()).then(|| Aac::new(mix));
    }

    fn finish(mut self: Box<Self>, target: &Path) -> io::Result<()> {
        self.flush()?;
        let late_sound = self.encode_late_sound()?;
        let mut pending = PendingFile::of(target)?;
        pending.write_all(
            &mp4_index::head(
                &self.index,
                self.format,
                &with_level(&self.encoder.sps, self.format, &self.index.video.sizes),
                &self.encoder.pps,
            )
            .map_err(io::Error::other)?,
        )?;
        for payload in &self.payloads {
            self.partial.seek(SeekFrom::Start(payload.start))?;
            io::copy(
                &mut (&self.partial).take(payload.end - payload.start),
                &mut pending,
            )?;
        }
        pending.write_all(&late_sound)?;
        pending.commit()?;
        self.remove_partial()
    }

    fn discard(self: Box<Self>) {
        self.remove_partial().ok();
    }
}
