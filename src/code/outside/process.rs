//! A bot as a child process. Each of its pipes has a thread, so none of them can block the game.

use super::allowance::Allowance;
use super::confinement;
use super::error_output::ErrorOutput;
use super::launch::Launch;
use super::process_group::ProcessGroup;
use crate::text::Text;
use std::io;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::process::{Child, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Between two looks at what a confined bot uses.
const WATCH_PAUSE: Duration = Duration::from_millis(50);

struct Life {
    /// `None` once it has been killed.
    group: Mutex<Option<ProcessGroup>>,
    /// The cap for which it has been.
    excess: OnceLock<Text>,
}

pub struct Process {
    child: Mutex<Child>,
    life: Arc<Life>,
    /// `None` closes the bot's input.
    input: Sender<Option<String>>,
    lines: Mutex<Receiver<io::Result<String>>>,
    longest_line: Arc<AtomicUsize>,
    pub(super) errors: ErrorOutput,
    _scratch: Option<TempDir>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Life {
    /// Until the bot has ended, or has to.
    fn watch(&self, mut look: impl FnMut() -> Option<Text>) {
        while locked(&self.group).is_some() {
            if let Some(excess) = look() {
                self.excess.set(excess).ok();
                return self.end();
            }
            std::thread::sleep(WATCH_PAUSE);
        }
    }

    fn end(&self) {
        if let Some(group) = locked(&self.group).take() {
            group.kill();
        }
    }
}

fn read_line(output: &mut impl BufRead, longest: &AtomicUsize) -> io::Result<String> {
    let mut line = Vec::new();
    while line.last() != Some(&b'\n') {
        if output.take(4096).read_until(b'\n', &mut line)? == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        if line.len() > longest.load(Relaxed) {
            return Err(ErrorKind::FileTooLarge.into());
        }
    }
    Ok(String::from_utf8_lossy(&line).trim().into())
}

impl Process {
    pub fn start(launch: Launch) -> io::Result<Self> {
        let caps = launch.caps();
        let Launch {
            mut command,
            private_folders,
            scratch,
        } = launch;
        let (input, to_write) = mpsc::channel::<Option<String>>();
        let (started, start) = mpsc::channel();
        let (errors, error_pipe) = ErrorOutput::open(private_folders)?;
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(error_pipe);
        // Linux ties the bot's life to the thread that starts it, so that is the one that lasts as
        // long.
        std::thread::spawn(move || {
            let mut child = ProcessGroup::spawn(&mut command, caps);
            let mut stdin = child
                .as_mut()
                .ok()
                .and_then(|(child, _)| child.stdin.take());
            started.send(child).ok();
            for line in to_write {
                stdin = stdin
                    .zip(line)
                    .and_then(|(mut stdin, line)| writeln!(stdin, "{line}").ok().map(|()| stdin));
            }
        });
        let (mut child, group) = start.recv().map_err(io::Error::other)??;
        let stdout = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        let (line_read, lines) = mpsc::sync_channel(0);
        let longest_line = Arc::new(AtomicUsize::new(1 << 16));

        let longest = longest_line.clone();

        let mut stdout = BufReader::new(stdout);
        std::thread::spawn(
            move || while line_read.send(read_line(&mut stdout, &longest)).is_ok() {},
        );
        let life = Arc::new(Life {
            group: Mutex::new(Some(group)),
            excess: OnceLock::new(),
        });
        if let Some(scratch) = &scratch {
            let look = confinement::watch(child.id(), scratch.path());
            let life = life.clone();
            std::thread::spawn(move || life.watch(look));
        }
        Ok(Self {
            child: Mutex::new(child),
            life,
            _scratch: scratch,
            input,
            lines: Mutex::new(lines),
            longest_line,
            errors,
        })
    }

    /// The cap that it has gone beyond.
    pub fn excess(&self) -> Option<&Text> {
        self.life.excess.get()
    }

    /// Its answer may have `most` bytes.
    pub fn send(&self, request: &str, most: usize) -> io::Result<()> {
        self.longest_line.store(most, Relaxed);
        self.input
            .send(Some(request.into()))
            .map_err(|_| ErrorKind::BrokenPipe.into())
    }

    pub fn receive(&self, allowance: &mut Allowance) -> io::Result<String> {
        allowance.wait_for(|slice| match locked(&self.lines).recv_timeout(slice) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => Err(ErrorKind::TimedOut.into()),
            Err(RecvTimeoutError::Disconnected) => Err(ErrorKind::UnexpectedEof.into()),
        })
    }

    /// Lets the bot end by itself until the deadline.
    pub fn end(&self, quit: &str, deadline: Instant) {
        for line in [Some(quit.into()), None] {
            self.input.send(line).ok();
        }
        while Instant::now() < deadline && matches!(locked(&self.child).try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.kill();
    }

    fn kill(&self) {
        self.life.end();
        let mut child = locked(&self.child);
        child.kill().ok();
        child.wait().ok();
    }
}

/// For one that was still starting when its game ended.
impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
