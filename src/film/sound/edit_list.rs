//! Which stretches of a track are to be heard. An MP4 that was trimmed still holds the rest.

use mp4_atom::{Atom, Elst, Header, Mdhd, Mvhd, ReadFrom, Tkhd};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

const MAX_INDEX_BYTES: u64 = 64 << 20;

/// In seconds.
pub(super) struct Stretch {
    /// In the track. `None` for silence.
    pub start: Option<f64>,
    /// `None` for all the rest.
    pub length: Option<f64>,
}

/// The body of the box `moov`, if this is an MP4.
fn index_of(path: &Path) -> Option<Vec<u8>> {
    let mut file = File::open(path).ok()?;
    let mut header = Header::read_from(&mut file).ok()?;
    if header.kind != b"ftyp".into() {
        return None;
    }
    while header.kind != b"moov".into() {
        file.seek(SeekFrom::Current(header.size?.try_into().ok()?))
            .ok()?;
        header = Header::read_from(&mut file).ok()?;
    }
    let size = header.size.map_or(u64::MAX, |size| size as u64);
    let mut index = Vec::new();
    let mut body = file.take(size.min(MAX_INDEX_BYTES));
    body.read_to_end(&mut index).ok().map(|_| index)
}

/// The bodies of the boxes of one kind. The others stay unread, whatever an editor has put there.
fn boxes<'a>(mut bytes: &'a [u8], kind: &'a [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let header = Header::read_from(&mut bytes).ok()?;
        let (body, rest) = bytes.split_at_checked(header.size.unwrap_or(bytes.len()))?;
        bytes = rest;
        Some((header.kind, body))
    });
    all.filter(move |(found, _)| *found == kind.into())
        .map(|(_, body)| body)
}

fn read<A: Atom>(parent: &[u8], kind: &[u8; 4]) -> Option<A> {
    A::decode_body(&mut boxes(parent, kind).next()?).ok()
}

/// `None` if the file has no such list for that track.
pub(super) fn of_mp4(path: &Path, track: u32) -> Option<Vec<Stretch>> {
    let index = index_of(path)?;
    let is_wanted =
        |body: &&[u8]| read::<Tkhd>(body, b"tkhd").is_some_and(|it| it.track_id == track);
    let track = boxes(&index, b"trak").find(is_wanted)?;
    let movie_scale = read::<Mvhd>(&index, b"mvhd")?.timescale.max(1);
    let track_scale = read::<Mdhd>(boxes(track, b"mdia").next()?, b"mdhd")?
        .timescale
        .max(1);
    let edits = read::<Elst>(boxes(track, b"edts").next()?, b"elst")?.entries;
    let stretches = edits.iter().map(|edit| Stretch {
        start: edit
            .media_time
            .map(|time| time as f64 / f64::from(track_scale)),
        length: (edit.segment_duration > 0)
            .then(|| edit.segment_duration as f64 / f64::from(movie_scale)),
    });
    (!edits.is_empty()).then(|| stretches.collect())
}

/// Apple's programs say it in the tag `iTunSMPB`: the samples before, after and of the sound.
pub(super) fn of_apple_tag(tag: &str, rate: u32) -> Option<Stretch> {
    let seconds = |field: usize| {
        let samples = u64::from_str_radix(tag.split_whitespace().nth(field)?, 16).ok()?;
        Some(samples as f64 / f64::from(rate.max(1)))
    };
    Some(Stretch {
        start: Some(seconds(1)?),
        length: seconds(3).filter(|length| *length > 0.0),
    })
}
