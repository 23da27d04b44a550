//! A bot as a child process. Each of its pipes has a thread, so none of them can block the game.

use super::allowance::Allowance;
use super::error_output::ErrorOutput;
use super::process_group::ProcessGroup;
use super::python;
use std::io;
use std::io::{BufRead, BufReader, ErrorKind, PipeWriter, Read, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

pub struct Process {
    child: Mutex<Child>,
    /// `None` once it has been killed.
    group: Mutex<Option<ProcessGroup>>,
    /// `None` closes the bot's input.
    input: Sender<Option<String>>,
    lines: Mutex<Receiver<io::Result<String>>>,
    longest_line: Arc<AtomicUsize>,
    pub(super) errors: ErrorOutput,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Those of the files that a command names, each with a separator at its end.
fn folders_in(words: &[String]) -> Vec<String> {
    let files = words.iter().map(Path::new).filter(|path| path.is_file());
    let folders =
        files.filter_map(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()));
    folders
        .filter(|folder| folder.parent().is_some())
        .map(|folder| format!("{}{MAIN_SEPARATOR}", folder.display()))
        .collect()
}

fn spawn(
    words: &[String],
    folder: Option<&Path>,
    errors: PipeWriter,
) -> io::Result<(Child, ProcessGroup)> {
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(errors)
        .env("PYTHONIOENCODING", "utf-8")
        // A bot that is changed twice in a second must not run from a stale copy.
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("PYTHONUNBUFFERED", "1");
    if let Some(folder) = folder {
        command.current_dir(folder);
    }
    ProcessGroup::spawn(&mut command)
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
    /// Without a `folder` it works in this program's.
    pub fn start(words: Vec<String>, folder: Option<PathBuf>) -> io::Result<Self> {
        let (input, to_write) = mpsc::channel::<Option<String>>();
        let (started, start) = mpsc::channel();
        let (errors, error_pipe) = ErrorOutput::open(folders_in(&words))?;
        // Linux ties the bot's life to the thread that starts it, so that is the one that lasts as
        // long.
        std::thread::spawn(move || {
            let mut child = spawn(&python::installed(words), folder.as_deref(), error_pipe);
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
        Ok(Self {
            child: Mutex::new(child),
            group: Mutex::new(Some(group)),
            input,
            lines: Mutex::new(lines),
            longest_line,
            errors,
        })
    }

    pub fn exchange(
        &self,
        request: &str,
        most: usize,
        mut allowance: Allowance,
    ) -> io::Result<String> {
        self.longest_line.store(most, Relaxed);
        self.input
            .send(Some(request.into()))
            .map_err(|_| ErrorKind::BrokenPipe)?;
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
        if let Some(group) = locked(&self.group).take() {
            group.kill();
            let mut child = locked(&self.child);
            child.kill().ok();
            child.wait().ok();
        }
    }
}

/// For one that was still starting when its game ended.
impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}
