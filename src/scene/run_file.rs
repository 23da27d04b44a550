//! Runs as gzipped JSON: the scene, the edits, and every move.

use super::*;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use std::io::{BufWriter, Write};

const VERSION: i64 = 1;
/// Also the limit after unpacking.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Past {
    edits: Vec<DatedEdit>,
    idle_beats: Vec<u64>,
    end: Clock,
    tape: Arc<[Take]>,
    #[serde(default)]
    replies: Replies,
}

impl Past {
    pub(super) fn of_tape(tape: Vec<Take>) -> Self {
        Self {
            edits: Vec::new(),
            idle_beats: Vec::new(),
            end: Clock::default(),
            tape: tape.into(),
            replies: Replies::default(),
        }
    }

    pub(super) fn fill(self, script: &mut Script) {
        script.replies = self.replies;
        script.taped = self.tape.len() as u64;
        (script.edits, script.idle_beats, script.end, script.tape) = (self.edits, self.idle_beats, self.end, self.tape);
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

pub(super) fn read(path: &Path) -> Result<Scene, Text> {
    let damaged = |cause: &dyn std::fmt::Display| {
        text!(
            "this is not a run file, or it is damaged ({cause})",
            "das ist keine Lauf-Datei, oder sie ist beschädigt ({cause})"
        )
    };
    let mut bytes = files::read_bytes(path, MOST_BYTES)?;
    if bytes.starts_with(&[0x1f, 0x8b]) {
        let unpacked = files::read_at_most(GzDecoder::new(&bytes[..]), MOST_BYTES).map_err(|error| damaged(&error))?;
        bytes = unpacked.ok_or_else(|| files::too_large(MOST_BYTES))?;
    } else {
        bytes = files::decode(&bytes)?.into_bytes();
    }
    check_version(serde_json::from_slice::<Versioned>(&bytes).map_err(|error| damaged(&error))?.version, VERSION)?;
    let Stored { scene, past, .. } = serde_json::from_slice(&bytes).map_err(|error| damaged(&error))?;
    let is_sound =
        past.edits.is_sorted_by_key(|dated| dated.at.beat) && past.end.tick <= past.end.beat && past.end.beat < 1 << 48;
    if !is_sound {
        return Err(damaged(&"its times are out of order"));
    }
    Ok(Scene { past: Some(past), ..scene_file::read(&scene)? })
}

pub(super) fn write(path: &Path, staging: &Staging, script: &Script) -> Result<(), Failure> {
    let tape: Arc<[Take]> = script.tape[..script.taped as usize].into();
    let scene = scene_file::write(&script.setup, staging);
    let size =
        scene.len() * 5 / 4 + script.edits.len() * 128 + tape.iter().map(|take| take.moves.len() + 13).sum::<usize>();
    let size = size + script.replies.values().map(|reply| 2 * reply.len()).sum::<usize>();
    if size as u64 > MOST_BYTES {
        let advice = text!("Save a shorter run, or its scene.", "Speichere einen kürzeren Lauf oder die Szene.");
        return Err(files::about(path, files::too_large(MOST_BYTES).join(". ", advice)).into());
    }
    let past = Past {
        edits: script.edits.clone(),
        idle_beats: script.idle_beats.clone(),
        end: script.end,
        tape,
        replies: script.replies.clone(),
    };
    files::save_with(path, |draft| {
        let mut packer = BufWriter::new(GzEncoder::new(draft, Compression::fast()));
        serde_json::to_writer(&mut packer, &Stored { version: VERSION, scene, past })?;
        packer.flush()?;
        packer.get_mut().try_finish()
    })
}
