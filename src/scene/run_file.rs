//! Runs as gzipped JSON: the scene, the edits, and every move.

use super::*;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::de::{self, IgnoredAny};
use serde::{Deserialize, Serialize};
use std::io::{BufWriter, Write};

const VERSION: i64 = 1;
/// Also the limit after unpacking.
pub(super) const MAX_BYTES: u64 = 256 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Past {
    edits: Vec<DatedEdit>,
    idle_beats: Vec<u64>,
    end: Clock,
    tape: Arc<MoveLog>,
    #[serde(default)]
    replies: Replies,
}

impl Past {
    pub(super) fn of_tape(tape: MoveLog) -> Self {
        Self {
            edits: Vec::new(),
            idle_beats: Vec::new(),
            end: Clock::default(),
            tape: tape.into(),
            replies: Replies::default(),
        }
    }

    pub(super) fn fill(self, log: &mut RunLog) {
        log.replies = self.replies;
        log.taped = self.tape.beats();
        (log.edits, log.idle_beats, log.end, log.tape) = (self.edits, self.idle_beats, self.end, self.tape);
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: i64,
    /// The text of a scene file.
    scene: String,
    past: Past,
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

pub(super) fn read(path: &Path) -> Result<Scene, Text> {
    let damaged = |cause: &dyn std::fmt::Display| {
        text!(
            "this is not a run file, or it is damaged ({cause})",
            "das ist keine Lauf-Datei, oder sie ist beschädigt ({cause})"
        )
    };
    let mut bytes = files::read_bytes(path, MAX_BYTES)?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let unpacked = files::read_at_most(GzDecoder::new(&bytes[..]), MAX_BYTES).map_err(|error| damaged(&error))?;
        bytes = unpacked.ok_or_else(|| files::too_large(MAX_BYTES))?;
    } else if bytes.len() as u64 <= MAX_TEXT_BYTES {
        bytes = files::decode(&bytes)?.into_bytes();
    }
    check_version(serde_json::from_slice::<Versioned>(&bytes).map_err(|error| damaged(&error))?.version, VERSION)?;
    if serde_json::from_slice::<Outline>(&bytes).map_err(|error| damaged(&error))?.past.bytes() > MAX_BYTES {
        return Err(damaged(&"its lists are too long"));
    }
    let Stored { scene, past, .. } = serde_json::from_slice(&bytes).map_err(|error| damaged(&error))?;
    drop(bytes);
    let is_sound =
        past.edits.is_sorted_by_key(|dated| dated.at.beat) && past.end.tick <= past.end.beat && past.end.beat < 1 << 48;
    if !is_sound {
        return Err(damaged(&"its times are out of order"));
    }
    Ok(Scene { past: Some(past), ..scene_file::read(&scene)? })
}

pub(super) fn write(path: &Path, presentation: &Presentation, log: &RunLog) -> Result<(), Failure> {
    let tape: Arc<MoveLog> = match log.taped {
        beats if beats < log.tape.beats() => Arc::new(log.tape.takes().take(beats as usize).collect()),
        _ => log.tape.clone(),
    };
    let scene = scene_file::write(&log.built, presentation);
    let [edits, idle_beats, replies] =
        [log.edits.len(), log.idle_beats.len(), log.replies.len()].map(|length| Length(length as u64));
    let texts = scene.len() * 5 / 4 + tape.bytes() + log.replies.values().map(|reply| 2 * reply.len()).sum::<usize>();
    if texts as u64 + (Lengths { edits, idle_beats, replies }).bytes() > MAX_BYTES {
        let advice = text!("Save a shorter run, or its scene.", "Speichere einen kürzeren Lauf oder die Szene.");
        return Err(files::about(path, files::too_large(MAX_BYTES).join(". ", advice)).into());
    }
    let past = Past {
        edits: log.edits.clone(),
        idle_beats: log.idle_beats.clone(),
        end: log.end,
        tape,
        replies: log.replies.clone(),
    };
    files::save_with(path, |pending| {
        let mut packer = BufWriter::new(GzEncoder::new(pending, Compression::fast()));
        serde_json::to_writer(&mut packer, &Stored { version: VERSION, scene, past })?;
        packer.flush()?;
        packer.get_mut().try_finish()
    })
}
