//! The head of a plain MP4 file, whose index comes before its data.

use super::aac::{BITS_A_SECOND, PACKET};
use crate::film::format::Format;
use crate::film::sound::SAMPLE_RATE;
use mp4_atom as mp4;
use mp4_atom::Encode;

/// Time units a frame.
pub(super) const FRAME_DURATION: u32 = 512;

#[derive(Default)]
pub(super) struct Track {
    /// The bytes of each frame or packet.
    pub sizes: Vec<u32>,
    /// Of those that lie together: where they begin among the file's data, and how many they are.
    chunks: Vec<(u64, u32)>,
    chunked: usize,
}

#[derive(Default)]
pub(super) struct Index {
    pub video: Track,
    /// Empty in a silent film.
    pub sound: Track,
    /// Frame numbers, from 1.
    pub keyframes: Vec<u32>,
    data_bytes: u64,
}

impl Index {
    /// Notes that the latest frames follow in the file, and then the latest packets. Returns their
    /// bytes.
    pub fn end_chunk(&mut self) -> u64 {
        let before = self.data_bytes;
        for track in [&mut self.video, &mut self.sound] {
            let latest = &track.sizes[track.chunked..];
            if !latest.is_empty() {
                track.chunks.push((self.data_bytes, latest.len() as u32));
                self.data_bytes += latest.iter().copied().map(u64::from).sum::<u64>();
                track.chunked = track.sizes.len();
            }
        }
        self.data_bytes - before
    }
}

fn video_codec(format: Format, sps: &[u8], pps: &[u8]) -> mp4::Result<mp4::Codec> {
    // 4:2:0 at 8 bits.
    let sampling = mp4::AvccExt {
        chroma_format: 1,
        bit_depth_luma: 8,
        bit_depth_chroma: 8,
        ..Default::default()
    };
    Ok(mp4::Codec::Avc1(mp4::Avc1 {
        visual: mp4::Visual {
            data_reference_index: 1,
            width: format.size.width as u16,
            height: format.size.height as u16,
            ..Default::default()
        },
        avcc: mp4::Avcc {
            ext: Some(sampling),
            ..mp4::Avcc::new(sps, pps)?
        },
        // BT.709 primaries, sRGB transfer, BT.709 matrix, limited range: as in the stream.
        colr: Some(mp4::Colr::Nclx {
            colour_primaries: 1,
            transfer_characteristics: 13,
            matrix_coefficients: 1,
            full_range_flag: false,
        }),
        ..Default::default()
    }))
}

fn sound_codec() -> mp4::Codec {
    const MPEG_4_AUDIO: u8 = 0x40;
    const SOUND_STREAM: u8 = 5;
    let dec_config = mp4::esds::DecoderConfig {
        object_type_indication: MPEG_4_AUDIO,
        stream_type: SOUND_STREAM,
        up_stream: 0,
        buffer_size_db: [0, 6, 0].into(),
        max_bitrate: 2 * BITS_A_SECOND,
        avg_bitrate: BITS_A_SECOND,
        dec_specific: Some(mp4::esds::DecoderSpecific {
            raw: rusty_aac::audio_specific_config_bytes(SAMPLE_RATE, 2).to_vec(),
            ..Default::default()
        }),
    };
    mp4::Codec::Mp4a(mp4::Mp4a {
        audio: mp4::Audio {
            data_reference_index: 1,
            channel_count: 2,
            sample_size: 16,
            sample_rate: (SAMPLE_RATE as u16).into(),
        },
        esds: mp4::Esds {
            es_desc: mp4::esds::EsDescriptor {
                dec_config,
                ..Default::default()
            },
        },
        btrt: None,
        taic: None,
    })
}

impl Track {
    fn sample_table(
        &self,
        codec: mp4::Codec,
        sample_duration: u32,
        first_offset: u64,
    ) -> mp4::Stbl {
        let chunks = self
            .chunks
            .iter()
            .zip(1..)
            .map(|((_, length), number)| mp4::StscEntry {
                first_chunk: number,
                samples_per_chunk: *length,
                sample_description_index: 1,
            });
        let times = mp4::SttsEntry {
            sample_count: self.sizes.len() as u32,
            sample_delta: sample_duration,
        };
        let offsets = self.chunks.iter().map(|(offset, _)| first_offset + offset);
        mp4::Stbl {
            stsd: mp4::Stsd {
                codecs: vec![codec],
            },
            stts: mp4::Stts {
                entries: vec![times],
            },
            stsc: mp4::Stsc {
                entries: chunks.collect(),
            },
            stsz: mp4::Stsz {
                samples: mp4::StszSamples::Different {
                    sizes: self.sizes.clone(),
                },
            },
            co64: Some(mp4::Co64 {
                entries: offsets.collect(),
            }),
            ..Default::default()
        }
    }
}

/// `duration` is in the time units of the picture.
fn track(
    track_id: u32,
    handler: &[u8; 4],
    timescale: u32,
    duration: u64,
    stbl: mp4::Stbl,
) -> mp4::Trak {
    let times = stbl.stts.entries.iter();
    let own_duration = times
        .map(|run| u64::from(run.sample_count) * u64::from(run.sample_delta))
        .sum();
    let in_this_file = mp4::Dref {
        entries: vec![mp4::DrefEntry::Url(mp4::Url::default())],
    };
    mp4::Trak {
        tkhd: mp4::Tkhd {
            track_id,
            duration,
            enabled: true,
            in_movie: true,
            ..Default::default()
        },
        mdia: mp4::Mdia {
            mdhd: mp4::Mdhd {
                timescale,
                duration: own_duration,
                language: "und".into(),
                ..Default::default()
            },
            hdlr: mp4::Hdlr {
                handler: handler.into(),
                name: "Gridarium".into(),
            },
            minf: mp4::Minf {
                dinf: mp4::Dinf { dref: in_this_file },
                stbl,
                ..Default::default()
            },
        },
        ..Default::default()
    }
}

fn sound_track(index: &Index, duration: u64, first_offset: u64) -> mp4::Trak {
    let samples = index
        .sound
        .sample_table(sound_codec(), PACKET, first_offset);
    let mut sound = track(2, b"soun", SAMPLE_RATE, duration, samples);
    sound.tkhd.volume = 1.into();
    sound.mdia.minf.smhd = Some(Default::default());
    // Playing begins after the decoder's lag, and ends with the picture.
    let edit = mp4::ElstEntry {
        segment_duration: duration,
        media_time: Some(PACKET.into()),
        media_rate: 1.into(),
    };
    sound.edts = Some(mp4::Edts {
        elst: Some(mp4::Elst {
            entries: vec![edit],
        }),
    });
    sound
}

fn movie(index: &Index, format: Format, codec: mp4::Codec, first_offset: u64) -> mp4::Moov {
    let timescale = format.fps * FRAME_DURATION;
    let duration = index.video.sizes.len() as u64 * u64::from(FRAME_DURATION);
    let mut samples = index
        .video
        .sample_table(codec, FRAME_DURATION, first_offset);
    samples.stss = Some(mp4::Stss {
        entries: index.keyframes.clone(),
    });
    let mut video = track(1, b"vide", timescale, duration, samples);
    video.tkhd.width = (format.size.width as u16).into();
    video.tkhd.height = (format.size.height as u16).into();
    video.mdia.minf.vmhd = Some(Default::default());
    let mut trak = vec![video];
    if !index.sound.sizes.is_empty() {
        trak.push(sound_track(index, duration, first_offset));
    }
    mp4::Moov {
        mvhd: mp4::Mvhd {
            timescale,
            duration,
            rate: 1.into(),
            volume: 1.into(),
            next_track_id: 3,
            ..Default::default()
        },
        trak,
        ..Default::default()
    }
}

/// Everything before the first frame's bytes.
pub(super) fn head(index: &Index, format: Format, sps: &[u8], pps: &[u8]) -> mp4::Result<Vec<u8>> {
    let brands = mp4::Ftyp {
        major_brand: b"isom".into(),
        minor_version: 512,
        compatible_brands: [b"isom", b"iso2", b"avc1", b"mp41"].map(Into::into).into(),
    };
    let data = mp4::Header {
        kind: b"mdat".into(),
        size: Some(index.data_bytes as usize),
    };
    let head_before = |first_offset: usize| -> mp4::Result<Vec<u8>> {
        let mut head = Vec::new();
        brands.encode(&mut head)?;
        movie(
            index,
            format,
            video_codec(format, sps, pps)?,
            first_offset as u64,
        )
        .encode(&mut head)?;
        data.encode(&mut head)?;
        Ok(head)
    };
    // Its length does not depend on the offsets in it.
    head_before(head_before(0)?.len())
}
