//! What a film will weigh, from a few short runs of its pictures.

use super::aac::BITS_A_SECOND;
use super::h264::SECONDS_BETWEEN_KEYFRAMES;
use super::pipeline::Container;
use crate::film::format::Format;
use crate::film::sound::Mix;
use crate::view::offscreen::picture::Picture;
use std::io;
use std::sync::Arc;

/// In bytes.
#[derive(Default)]
pub(crate) struct Weights {
    /// Of pictures that stand alone, and of those that follow another.
    first: Vec<f64>,
    following: Vec<f64>,
}

impl Weights {
    /// Takes two or more pictures in a row.
    pub fn add(
        &mut self,
        container: Container,
        format: Format,
        pictures: &[Arc<Picture>],
    ) -> io::Result<()> {
        let first = encoded_bytes(container, format, &pictures[..1])?;
        let all = encoded_bytes(container, format, pictures)?;
        self.first.push(first);
        self.following
            .push((all - first).max(0.0) / (pictures.len() - 1) as f64);
        Ok(())
    }

    pub fn of_film(
        &self,
        container: Container,
        format: Format,
        seconds: f64,
        has_sound: bool,
    ) -> u64 {
        let mean = |bytes: &[f64]| bytes.iter().sum::<f64>() / bytes.len() as f64;
        let keyframes = match container {
            Container::Gif => 1.0,
            _ => (seconds / f64::from(SECONDS_BETWEEN_KEYFRAMES)).ceil(),
        };
        let sound = if has_sound {
            seconds * f64::from(BITS_A_SECOND) / 8.0
        } else {
            0.0
        };
        let bytes = keyframes * mean(&self.first)
            + seconds * f64::from(format.fps) * mean(&self.following)
            + sound;
        // A page holds its video as text.
        (if container == Container::Page {
            bytes * 4.0 / 3.0
        } else {
            bytes
        }) as u64
    }
}

fn encoded_bytes(
    container: Container,
    format: Format,
    pictures: &[Arc<Picture>],
) -> io::Result<f64> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("sample");
    let mut sink = container.sink(&path, format, Mix::default())?;
    pictures
        .iter()
        .try_for_each(|picture| sink.write(picture))?;
    sink.finish(&path)?;
    Ok(path.metadata()?.len() as f64)
}
