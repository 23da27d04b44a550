//! PNG stills and numbered sequences.

use super::sink::Sink;
use crate::files::PendingFile;
use crate::view::offscreen::picture::{Picture, write_png};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The path with `%d`, `%04d` or the like in its file name filled in; `None` if it has none.
pub(super) fn numbered(pattern: &Path, number: u64) -> Option<PathBuf> {
    let (before, rest) = pattern.file_name()?.to_str()?.rsplit_once('%')?;
    let (digits, after) = rest.split_once('d')?;
    let width: usize = if digits.is_empty() {
        0
    } else {
        digits.parse().ok().filter(|width| *width <= 20)?
    };
    Some(pattern.with_file_name(format!("{before}{number:0width$}{after}")))
}

pub(super) struct PngSink {
    target: PathBuf,
    frames: u64,
}

impl PngSink {
    pub fn new(target: &Path) -> Self {
        Self {
            target: target.into(),
            frames: 0,
        }
    }
}

impl Sink for PngSink {
    fn write(&mut self, picture: &Arc<Picture>) -> io::Result<()> {
        let mut pending = PendingFile::of(
            &numbered(&self.target, self.frames).unwrap_or_else(|| self.target.clone()),
        )?;
        write_png(picture.size, &picture.pixels, &mut pending)?;
        self.frames += 1;
        pending.commit()
    }

    fn finish(self: Box<Self>, _: &Path) -> io::Result<()> {
        Ok(())
    }
}
