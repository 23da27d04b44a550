//! Runs as gzipped JSON: the scene, the edits, and every move.

use super::{check_version, scene_file};
use crate::document::catalog::Catalog;
use crate::document::scene::Past;
use crate::document::scene::{Run, Scene};
use crate::files;
use crate::files::{Failure, MAX_TEXT_BYTES};
use crate::sim::MoveLog;
use crate::text::{Text, text};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, de};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const VERSION: i64 = 1;
/// Also the limit after unpacking.
pub(super) const MAX_BYTES: u64 = 256 << 20;

/// Which parts of a document its files hold.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct SavedParts {
    pub map: bool,
    pub program: bool,
    pub parameters: bool,
}

/// What a backup says of the document that it is from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub name: Text,
    pub file: Option<PathBuf>,
    pub program_file: Option<PathBuf>,
    #[serde(default)]
    pub saved: SavedParts,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: i64,
    /// The text of a scene file.
    scene: String,
    past: Past,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    origin: Option<Origin>,
}

#[derive(Deserialize)]
struct Versioned {
    version: i64,
}

/// The lengths of the lists whose entries take far more memory than file, read before any is taken.
#[derive(Deserialize)]
struct Outline {
    past: Lengths,
}

#[derive(Deserialize)]
struct Lengths {
    edits: Length,
    idle_beats: Length,
    #[serde(default)]
    replies: Length,
}

impl Lengths {
    /// What these entries count against the limit, beside their text.
    fn bytes(&self) -> u64 {
        self.edits.0 * 128 + self.idle_beats.0 * 8 + self.replies.0 * 64
    }
}

#[derive(Default)]
struct Length(u64);

impl<'de> Deserialize<'de> for Length {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

impl<'de> de::Visitor<'de> for Length {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while list.next_element::<IgnoredAny>()?.is_some() {
            self.0 += 1;
        }
        Ok(self)
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {
            self.0 += 1;
        }
        Ok(self)
    }
}

pub(crate) fn read(path: &Path, catalog: &Catalog) -> Result<(Scene, Option<Origin>), Text> {
    let damaged = |cause: &dyn std::fmt::Display| {
        text!(
            "this is not a run file, or it is damaged ({cause})",
            "das ist keine Lauf-Datei, oder sie ist beschädigt"
        )
    };
    let mut bytes = files::read_bytes(path, MAX_BYTES)?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let unpacked = files::read_at_most(GzDecoder::new(&bytes[..]), MAX_BYTES)
            .map_err(|error| damaged(&error))?;
        bytes = unpacked.ok_or_else(|| files::too_large(MAX_BYTES))?;
    } else if bytes.len() as u64 <= MAX_TEXT_BYTES {
        bytes = files::decode(&bytes)?.into_bytes();
    }
    check_version(
        serde_json::from_slice::<Versioned>(&bytes)
            .map_err(|error| damaged(&error))?
            .version,
        VERSION,
    )?;
    if serde_json::from_slice::<Outline>(&bytes)
        .map_err(|error| damaged(&error))?
        .past
        .bytes()
        > MAX_BYTES
    {
        return Err(damaged(&"its lists are too long"));
    }
    let Stored {
        scene,
        past,
        origin,
        ..
    } = serde_json::from_slice(&bytes).map_err(|error| damaged(&error))?;
    drop(bytes);
    let is_sound = past.edits.is_sorted_by_key(|dated| dated.at.beat)
        && past.end.tick <= past.end.beat
        && past.end.beat < 1 << 48;
    if !is_sound {
        return Err(damaged(&"its times are out of order"));
    }
    Ok((
        Scene {
            past: Some(past),
            ..scene_file::read(&scene, catalog)?
        },
        origin,
    ))
}

pub(crate) fn write(
    path: &Path,
    Run { presentation, log }: &Run,
    origin: Option<Origin>,
    catalog: &Catalog,
) -> Result<(), Failure> {
    let moves: Arc<MoveLog> = match log.logged_beats {
        beats if beats < log.moves.beats() => {
            Arc::new(log.moves.ticks().take(beats as usize).collect())
        }
        _ => log.moves.clone(),
    };
    let scene = scene_file::write(&log.start, presentation, catalog);
    let [edits, idle_beats, replies] = [log.edits.len(), log.idle_beats.len(), log.replies.len()]
        .map(|length| Length(length as u64));
    let texts = scene.len() * 5 / 4
        + moves.bytes()
        + log
            .replies
            .values()
            .map(|reply| 2 * reply.len())
            .sum::<usize>();
    if texts as u64
        + (Lengths {
            edits,
            idle_beats,
            replies,
        })
        .bytes()
        > MAX_BYTES
    {
        let advice = text!(
            "Save a shorter run, or its scene.",
            "Speichere einen kürzeren Lauf oder die Szene."
        );
        return Err(files::about(path, files::too_large(MAX_BYTES).join(". ", advice)).into());
    }
    let past = Past {
        edits: log.edits.clone(),
        idle_beats: log.idle_beats.clone(),
        end: log.end,
        moves,
        replies: log.replies.clone(),
    };
    files::save_with(path, |pending| {
        let mut packer = BufWriter::new(GzEncoder::new(pending, Compression::fast()));
        serde_json::to_writer(
            &mut packer,
            &Stored {
                version: VERSION,
                scene,
                past,
                origin,
            },
        )?;
        packer.flush()?;
        packer.get_mut().try_finish()
    })
}
