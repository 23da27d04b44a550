//! The head of a plain MP4 file (ISO/IEC 14496-12).
//!
//! It is written here because `muxide`'s plain muxer holds the whole video in memory until the end.

use super::Format;
use super::mp4_sink::FRAME_DURATION;

#[derive(Default)]
pub(super) struct Index {
    /// The bytes of each frame.
    pub sizes: Vec<u32>,
    /// Frame numbers, from 1.
    pub keyframes: Vec<u32>,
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

fn sample_description(format: Format, sps: &[u8], pps: &[u8]) -> Vec<u8> {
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
    let picture = words(&[
        0,
        1,
        0,
        0,
        0,
        0,
        format.size.width << 16 | format.size.height,
        72 << 16,
        72 << 16,
        0,
    ]);
    let entry = boxed(
        b"avc1",
        &[
            &picture,
            &[0, 1],
            &[0; 32],
            &[0, 24, 0xff, 0xff],
            &codec,
            &colours,
        ],
    );
    boxed(b"stsd", &[&words(&[0, 1]), &entry])
}

fn movie(index: &Index, format: Format, description: &[u8], first_offset: u32) -> Vec<u8> {
    const IDENTITY: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];
    let frames = index.sizes.len() as u32;
    let timescale = format.fps * FRAME_DURATION;
    let duration = frames.saturating_mul(FRAME_DURATION);
    let samples = boxed(
        b"stbl",
        &[
            description,
            &boxed(b"stts", &[&words(&[0, 1, frames, FRAME_DURATION])]),
            &boxed(
                b"stss",
                &[
                    &words(&[0, index.keyframes.len() as u32]),
                    &words(&index.keyframes),
                ],
            ),
            &boxed(b"stsc", &[&words(&[0, 1, 1, frames, 1])]),
            &boxed(b"stsz", &[&words(&[0, 0, frames]), &words(&index.sizes)]),
            &boxed(b"stco", &[&words(&[0, 1, first_offset])]),
        ],
    );
    let in_this_file = boxed(
        b"dinf",
        &[&boxed(
            b"dref",
            &[&words(&[0, 1]), &boxed(b"url ", &[&words(&[1])])],
        )],
    );
    let media = boxed(
        b"mdia",
        &[
            &boxed(
                b"mdhd",
                &[&words(&[0, 0, 0, timescale, duration, 0x55c4 << 16])],
            ),
            &boxed(
                b"hdlr",
                &[&words(&[0, 0]), b"vide", &[0; 12], b"Gridarium\0"],
            ),
            &boxed(
                b"minf",
                &[
                    &boxed(b"vmhd", &[&words(&[1, 0, 0])]),
                    &in_this_file,
                    &samples,
                ],
            ),
        ],
    );
    let size = words(&[format.size.width << 16, format.size.height << 16]);
    let track = boxed(
        b"tkhd",
        &[
            &words(&[3, 0, 0, 1, 0, duration, 0, 0, 0, 0]),
            &words(&IDENTITY),
            &size,
        ],
    );
    let header = boxed(
        b"mvhd",
        &[
            &words(&[0, 0, 0, timescale, duration, 1 << 16, 1 << 24, 0, 0]),
            &words(&IDENTITY),
            &[0; 24],
            &words(&[2]),
        ],
    );
    boxed(b"moov", &[&header, &boxed(b"trak", &[&track, &media])])
}

/// Everything before the first frame's bytes.
pub(super) fn head(index: &Index, format: Format, sps: &[u8], pps: &[u8]) -> Vec<u8> {
    let brands = boxed(b"ftyp", &[b"isom", &words(&[512]), b"isomiso2avc1mp41"]);
    let payload: u64 = index.sizes.iter().copied().map(u64::from).sum();
    let data_header = match u32::try_from(payload + 8) {
        Ok(length) => [&words(&[length])[..], b"mdat"].concat(),
        Err(_) => [&words(&[1])[..], b"mdat", &(payload + 16).to_be_bytes()].concat(),
    };
    let description = sample_description(format, sps, pps);
    let first_offset =
        brands.len() + movie(index, format, &description, 0).len() + data_header.len();
    [
        brands,
        movie(index, format, &description, first_offset as u32),
        data_header,
    ]
    .concat()
}
