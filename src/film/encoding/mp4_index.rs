//! The head of a plain MP4 file (ISO/IEC 14496-12).
//!
//! It is written here because `muxide`'s plain muxer holds the whole video in memory until the end.

use super::aac::{BITS_A_SECOND, PACKET};
use crate::film::format::Format;
use crate::film::sound::SAMPLE_RATE;

/// Time units a frame.
pub(super) const FRAME_DURATION: u32 = 512;
const IDENTITY: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];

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

fn words(values: &[u32]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_be_bytes())
        .collect()
}

fn boxed(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&words(&[body.len() as u32 + 8])[..], name, &body].concat()
}

fn video_description(format: Format, sps: &[u8], pps: &[u8]) -> Vec<u8> {
    let with_length = |set: &[u8]| [&(set.len() as u16).to_be_bytes()[..], set].concat();
    // Version, the profile and level from the sequence, 4-byte lengths, one set of each kind, then
    // 4:2:0 at 8 bits.
    let profile = sps.get(1..4).unwrap_or(&[0; 3]);
    let codec = boxed(
        b"avcC",
        &[
            &[1],
            profile,
            &[0xff, 0xe1],
            &with_length(sps),
            &[1],
            &with_length(pps),
            &[0xfd, 0xf8, 0xf8, 0],
        ],
    );
    // BT.709 primaries, sRGB transfer, BT.709 matrix, limited range: as in the stream.
    let colours = boxed(b"colr", &[b"nclx", &[0, 1, 0, 13, 0, 1, 0]]);
    let size = format.size.width << 16 | format.size.height;
    let picture = words(&[0, 1, 0, 0, 0, 0, size, 72 << 16, 72 << 16, 0]);
    boxed(
        b"avc1",
        &[
            &picture,
            &[0, 1],
            &[0; 32],
            &[0, 24, 0xff, 0xff],
            &codec,
            &colours,
        ],
    )
}

fn sound_description() -> Vec<u8> {
    let descriptor = |tag: u8, parts: &[&[u8]]| {
        let body = parts.concat();
        [&[tag, body.len() as u8], &body[..]].concat()
    };
    let codec = descriptor(
        5,
        &[&rusty_aac::audio_specific_config_bytes(SAMPLE_RATE, 2)],
    );
    // MPEG-4 audio, a sound stream, a buffer of 1,536 bytes, and the highest and the mean rate.
    let decoder = descriptor(
        4,
        &[
            &[0x40, 0x15, 0, 6, 0],
            &words(&[2 * BITS_A_SECOND, BITS_A_SECOND]),
            &codec,
        ],
    );
    let stream = descriptor(3, &[&[0, 0, 0], &decoder, &descriptor(6, &[&[2]])]);
    let stereo = words(&[0, 1, 0, 0, 2 << 16 | 16, 0, SAMPLE_RATE << 16]);
    boxed(
        b"mp4a",
        &[&stereo, &boxed(b"esds", &[&words(&[0]), &stream])],
    )
}

/// What the two tracks differ in.
struct Medium<'a> {
    track: &'a Track,
    handler: &'a [u8; 4],
    header: Vec<u8>,
    description: Vec<u8>,
    timescale: u32,
    sample_duration: u32,
    keyframes: Vec<u8>,
}

impl Medium<'_> {
    fn sample_table(&self, first_offset: u64) -> Vec<u8> {
        let Track { sizes, chunks, .. } = self.track;
        let count = sizes.len() as u32;
        let chunk_count = words(&[0, chunks.len() as u32]);
        let lengths: Vec<u32> = chunks
            .iter()
            .zip(1..)
            .flat_map(|((_, length), number)| [number, *length, 1])
            .collect();
        let offsets: Vec<u8> = chunks
            .iter()
            .flat_map(|(offset, _)| (first_offset + offset).to_be_bytes())
            .collect();
        boxed(
            b"stbl",
            &[
                &boxed(b"stsd", &[&words(&[0, 1]), &self.description]),
                &boxed(b"stts", &[&words(&[0, 1, count, self.sample_duration])]),
                &self.keyframes,
                &boxed(b"stsc", &[&chunk_count, &words(&lengths)]),
                &boxed(b"stsz", &[&words(&[0, 0, count]), &words(sizes)]),
                &boxed(b"co64", &[&chunk_count, &offsets]),
            ],
        )
    }

    fn boxed(&self, first_offset: u64) -> Vec<u8> {
        let duration = (self.track.sizes.len() as u32).saturating_mul(self.sample_duration);
        let in_this_file = boxed(
            b"dref",
            &[&words(&[0, 1]), &boxed(b"url ", &[&words(&[1])])],
        );
        boxed(
            b"mdia",
            &[
                &boxed(
                    b"mdhd",
                    &[&words(&[0, 0, 0, self.timescale, duration, 0x55c4 << 16])],
                ),
                &boxed(
                    b"hdlr",
                    &[&words(&[0, 0]), self.handler, &[0; 12], b"Gridarium\0"],
                ),
                &boxed(
                    b"minf",
                    &[
                        &self.header,
                        &boxed(b"dinf", &[&in_this_file]),
                        &self.sample_table(first_offset),
                    ],
                ),
            ],
        )
    }
}

fn track_header(number: u32, duration: u32, volume: u32, [width, height]: [u32; 2]) -> Vec<u8> {
    boxed(
        b"tkhd",
        &[
            &words(&[3, 0, 0, number, 0, duration, 0, 0, 0, volume << 24]),
            &words(&IDENTITY),
            &words(&[width << 16, height << 16]),
        ],
    )
}

fn sound_track(index: &Index, duration: u32, first_offset: u64) -> Vec<u8> {
    if index.sound.sizes.is_empty() {
        return Vec::new();
    }
    let medium = Medium {
        track: &index.sound,
        handler: b"soun",
        header: boxed(b"smhd", &[&words(&[0, 0])]),
        description: sound_description(),
        timescale: SAMPLE_RATE,
        sample_duration: PACKET,
        keyframes: Vec::new(),
    };
    // Playing begins after the decoder's lag, and ends with the picture.
    let edit = boxed(b"elst", &[&words(&[0, 1, duration, PACKET, 1 << 16])]);
    boxed(
        b"trak",
        &[
            &track_header(2, duration, 1, [0, 0]),
            &boxed(b"edts", &[&edit]),
            &medium.boxed(first_offset),
        ],
    )
}

fn movie(index: &Index, format: Format, description: &[u8], first_offset: u64) -> Vec<u8> {
    let timescale = format.fps * FRAME_DURATION;
    let duration = (index.video.sizes.len() as u32).saturating_mul(FRAME_DURATION);
    let medium = Medium {
        track: &index.video,
        handler: b"vide",
        header: boxed(b"vmhd", &[&words(&[1, 0, 0])]),
        description: description.into(),
        timescale,
        sample_duration: FRAME_DURATION,
        keyframes: boxed(
            b"stss",
            &[
                &words(&[0, index.keyframes.len() as u32]),
                &words(&index.keyframes),
            ],
        ),
    };
    let size = [format.size.width, format.size.height];
    let video = boxed(
        b"trak",
        &[
            &track_header(1, duration, 0, size),
            &medium.boxed(first_offset),
        ],
    );
    let header = boxed(
        b"mvhd",
        &[
            &words(&[0, 0, 0, timescale, duration, 1 << 16, 1 << 24, 0, 0]),
            &words(&IDENTITY),
            &[0; 24],
            &words(&[3]),
        ],
    );
    boxed(
        b"moov",
        &[&header, &video, &sound_track(index, duration, first_offset)],
    )
}

/// Everything before the first frame's bytes.
pub(super) fn head(index: &Index, format: Format, sps: &[u8], pps: &[u8]) -> Vec<u8> {
    let brands = boxed(b"ftyp", &[b"isom", &words(&[512]), b"isomiso2avc1mp41"]);
    let data_header = match u32::try_from(index.data_bytes + 8) {
        Ok(length) => [&words(&[length])[..], b"mdat"].concat(),
        Err(_) => [
            &words(&[1])[..],
            b"mdat",
            &(index.data_bytes + 16).to_be_bytes(),
        ]
        .concat(),
    };
    let description = video_description(format, sps, pps);
    let first_offset =
        brands.len() + movie(index, format, &description, 0).len() + data_header.len();
    [
        brands,
        movie(index, format, &description, first_offset as u64),
        data_header,
    ]
    .concat()
}
