//! The way to one outside bot.

use super::allowance::{Allowance, is_timeout};
use super::bot::{Address, Bot, command_for};
use super::frame;
use super::frame::Timed;
use super::process::Process;
use crate::files;
use crate::text::{Text, text};
use std::io;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// How long a bot has to take its `quit`.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// What the course's template reads before it acts.
const ONE_READ_BYTES: usize = 4096;
/// So much is kept of what a bot prints with one answer, until it has used up its share of a game.
const PRINTED_BYTES: [usize; 2] = [4 << 10, 160];
const PRINTED_BYTES_A_GAME: usize = 2 << 20;

#[derive(Clone, Copy)]
pub(crate) struct TimeLimits {
    pub answer: Duration,
    /// On top of that, for the first answer.
    pub start: Duration,
}

impl TimeLimits {
    pub const USUAL_START: Duration = Duration::from_secs(10);
}

pub(crate) struct Link {
    pub bot: Bot,
    /// Started by the first request.
    process: OnceLock<Result<Process, Text>>,
    turn: Mutex<()>,
    /// The length of the longest request that it has answered.
    longest_answered: AtomicUsize,
    printed_bytes: AtomicUsize,
    reads_only_once: AtomicBool,
}

fn connect(place: &str, limit: Duration) -> io::Result<Timed> {
    let allowance = Allowance::new(limit);
    let mut result = Err(ErrorKind::AddrNotAvailable.into());
    for address in place.to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&address, allowance.left()));
    }
    result.map(|stream| Timed(stream, allowance))
}

fn unreachable(cause: Text) -> Text {
    text!(
        "it cannot be reached or started",
        "er lässt sich nicht erreichen oder starten"
    )
    .join(": ", cause)
}

fn start(words: Vec<String>, folder: Option<PathBuf>) -> Result<Process, Text> {
    let program = files::file_name(words[0].as_ref());
    Process::start(words, folder)
        .map_err(|error| unreachable(program.join(": ", files::cause(&error))))
}

impl Link {
    pub fn new(bot: Bot) -> Self {
        Self {
            bot,
            process: OnceLock::new(),
            turn: Mutex::new(()),
            longest_answered: AtomicUsize::new(0),
            printed_bytes: AtomicUsize::new(0),
            reads_only_once: AtomicBool::new(false),
        }
    }

    /// A request that an edit has made pointless is still seen through before the next.
    pub fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turn.lock();
        work()
    }

    fn address(&self) -> Result<Address, Text> {
        let unknown = || {
            Err(unreachable(text!(
                "it has no address",
                "er hat keine Adresse"
            )))
        };
        Address::parse(&self.bot.address).unwrap_or_else(unknown)
    }

    pub fn exchange(&self, request: &str, most: usize, limits: TimeLimits) -> Result<String, Text> {
        let is_first = self.longest_answered.load(Relaxed) == 0;
        let limit = limits.answer
            + if is_first {
                limits.start
            } else {
                Duration::ZERO
            };
        let ask = |words: Vec<String>, folder: Option<PathBuf>| {
            let process = self
                .process
                .get_or_init(|| start(words, folder))
                .as_ref()
                .map_err(Text::clone)?;
            process
                .exchange(request, most, Allowance::new(limit))
                .map_err(|error| reason(&error, is_first))
        };
        let answer = match self.address()? {
            Address::Command(words) => ask(words, None)?,
            Address::File(path) => ask(
                command_for(&path),
                path.parent()
                    .filter(|folder| folder.is_dir())
                    .map(PathBuf::from),
            )?,
            Address::Tcp(place) => {
                let mut stream =
                    connect(&place, limit).map_err(|error| unreachable(files::cause(&error)))?;
                frame::write(&mut stream, "text/json", request)
                    .and_then(|()| frame::read(&mut stream, most))
                    .map_err(|error| {
                        self.with_advice_on_reading(reason(&error, is_first), request)
                    })?
            }
        };
        self.longest_answered.fetch_max(request.len(), Relaxed);
        Ok(answer)
    }

    fn with_advice_on_reading(&self, reason: Text, request: &str) -> Text {
        let bytes = frame::length_of(request.len());
        let has_read_more = frame::length_of(self.longest_answered.load(Relaxed)) > ONE_READ_BYTES;
        if bytes <= ONE_READ_BYTES || has_read_more {
            return reason;
        }
        self.reads_only_once.store(true, Relaxed);
        reason.join(
            ". ",
            text!(
                "This request had {bytes} bytes, and one of over 4,096 bytes takes several reads, while the course's template reads once. Read on until `content-length` has come",
                "Diese Anfrage hatte {bytes} Bytes. Über 4096 Bytes muss man mehrmals lesen, die Vorlage des Kurses liest aber nur einmal. Lies weiter, bis `content-length` erreicht ist"
            ),
        )
    }

    /// Whether it seems to have failed on the length of a request.
    pub fn reads_only_once(&self) -> bool {
        self.reads_only_once.load(Relaxed)
    }

    fn process(&self) -> Option<&Process> {
        self.process.get()?.as_ref().ok()
    }

    /// The end of all that it has printed to standard error.
    pub fn error_output(&self) -> String {
        self.process()
            .map_or(String::new(), |process| process.errors.tail())
    }

    /// What it has printed to standard error since the last call.
    pub fn take_printed(&self) -> String {
        let most =
            PRINTED_BYTES[usize::from(self.printed_bytes.load(Relaxed) > PRINTED_BYTES_A_GAME)];
        let printed = self
            .process()
            .map_or(String::new(), |process| process.errors.take_new(most));
        self.printed_bytes.fetch_add(printed.len(), Relaxed);
        printed
    }

    pub fn close(&self, quit: &str) {
        if let Some(process) = self.process() {
            process.end(quit, Instant::now() + QUIT_TIMEOUT);
        } else if let Ok(Address::Tcp(place)) = self.address() {
            connect(&place, QUIT_TIMEOUT)
                .and_then(|mut stream| {
                    frame::write(&mut stream, "text/json", quit)
                        .and_then(|()| frame::read(&mut stream, 1024))
                })
                .ok();
        }
    }
}

fn reason(error: &io::Error, is_first: bool) -> Text {
    match error.kind() {
        _ if is_timeout(error) && is_first => text!(
            "too slow: no first answer within the time for starting",
            "zu langsam: keine erste Antwort in der Zeit zum Starten"
        ),
        _ if is_timeout(error) => text!(
            "too slow: no answer within the time limit",
            "zu langsam: keine Antwort in der erlaubten Zeit"
        ),
        ErrorKind::FileTooLarge => text!(
            "it floods: it sent more than one answer can be",
            "er schickt mehr, als eine Antwort sein kann"
        ),
        ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
            text!(
                "it ended without an answer",
                "das Programm wurde beendet, ohne zu antworten"
            )
        }
        ErrorKind::InvalidData => text!(
            "its frame has no valid header",
            "sein Rahmen hat keinen gültigen Kopf"
        ),
        _ => unreachable(files::cause(error)),
    }
}
