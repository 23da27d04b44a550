//! What a process prints to standard error.

use std::io;
use std::io::{PipeWriter, Read, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Enough for a long traceback.
const KEPT_BYTES: usize = 16 << 10;
/// Written into the pipe from this side. Once it has come out, so has all that was printed before.
const MARKER: u8 = 0;
const MARKER_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Printed {
    /// The end of it.
    tail: Vec<u8>,
    /// How many bytes have come since the latest [`ErrorOutput::take_new`].
    new: usize,
    markers: u64,
}

pub(super) struct ErrorOutput {
    pipe: PipeWriter,
    printed: Arc<(Mutex<Printed>, Condvar)>,
    /// Left out of tracebacks, since a saved game must not tell where its bots were.
    private_folders: Vec<String>,
}

impl ErrorOutput {
    /// Also returns the end of the pipe for the process.
    pub fn open(private_folders: Vec<String>) -> io::Result<(Self, PipeWriter)> {
        let (mut reader, pipe) = io::pipe()?;
        let for_process = pipe.try_clone()?;
        let printed = Arc::<(Mutex<Printed>, Condvar)>::default();
        let shared = printed.clone();
        std::thread::spawn(move || {
            let (printed, news) = &*shared;
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                printed
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .add(&chunk[..length]);
                news.notify_all();
            }
        });
        Ok((
            Self {
                pipe,
                printed,
                private_folders,
            },
            for_process,
        ))
    }

    fn up_to_now(&self) -> MutexGuard<'_, Printed> {
        let (printed, news) = &*self.printed;
        let lock = || printed.lock().unwrap_or_else(PoisonError::into_inner);
        let before = lock().markers;
        (&self.pipe).write_all(&[MARKER]).ok();
        let waited =
            news.wait_timeout_while(lock(), MARKER_TIMEOUT, |printed| printed.markers == before);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    /// The end of all that has been printed.
    pub fn tail(&self) -> String {
        self.readable(&self.up_to_now().tail)
    }

    /// What has been printed since the last call, or the last `most` bytes of that.
    pub fn take_new(&self, most: usize) -> String {
        let mut printed = self.up_to_now();
        let new = std::mem::take(&mut printed.new);
        let words =
            self.readable(&printed.tail[printed.tail.len().saturating_sub(new.min(most))..]);
        if new > most {
            format!("…{words}")
        } else {
            words
        }
    }

    fn readable(&self, bytes: &[u8]) -> String {
        let mut words = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        for folder in &self.private_folders {
            words = words.replace(folder, "");
        }
        words
            .replace(|letter: char| letter.is_control() && letter != '\n', " ")
            .trim()
            .into()
    }
}

impl Printed {
    fn add(&mut self, chunk: &[u8]) {
        let before = self.tail.len();
        self.tail
            .extend(chunk.iter().filter(|byte| **byte != MARKER));
        let added = self.tail.len() - before;
        self.new = self.new.saturating_add(added);
        self.markers += (chunk.len() - added) as u64;
        self.tail
            .drain(..self.tail.len().saturating_sub(KEPT_BYTES));
    }
}

#[cfg(test)]
#[test]
fn each_line_belongs_to_the_round_in_which_it_was_printed() {
    let (output, mut process) = ErrorOutput::open(vec!["/home/anna/".into()]).unwrap();
    for round in 0..500 {
        writeln!(process, "/home/anna/bot.py: round {round}").unwrap();
        assert_eq!(output.take_new(100), format!("bot.py: round {round}"));
    }
    process.write_all(&[b'x'; 200_000]).unwrap();
    assert_eq!(output.take_new(3), "…xxx");
    assert_eq!(
        (output.take_new(3).len(), output.tail().len()),
        (0, KEPT_BYTES)
    );
}
