//! The way to one outside bot.

use super::allowance::Allowance;
use super::asking::{Stopwatch, connect, unreachable};
use super::bot::{Address, Bot};
use super::frame;
use super::launch::Launch;
use super::process::Process;
use crate::files;
use crate::text::{Text, text};
use std::ops::RangeInclusive;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// How long a bot has to take its `quit`.
const QUIT_TIMEOUT: Duration = Duration::from_millis(500);
/// What the course's template reads before it acts.
const ONE_READ_BYTES: usize = 4096;
/// Those that the template tells its bots to take. A request beyond one read would crash it.
const COURSE_PORTS: RangeInclusive<u16> = 62_000..=62_999;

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

fn start(launch: Launch) -> Result<Process, Text> {
    let program = files::file_name(launch.command.get_program().as_ref());
    Process::start(launch).map_err(|error| unreachable(program.join(": ", files::cause(&error))))
}

fn is_on_course_port(bot: &Bot) -> bool {
    let port = bot
        .address
        .rsplit(':')
        .next()
        .and_then(|port| port.parse().ok());
    bot.is_behind_a_port() && port.is_some_and(|port| COURSE_PORTS.contains(&port))
}

impl Link {
    pub fn new(bot: Bot) -> Self {
        Self {
            reads_only_once: AtomicBool::new(is_on_course_port(&bot)),
            bot,
            process: OnceLock::new(),
            turn: Mutex::new(()),
            longest_answered: AtomicUsize::new(0),
            printed_bytes: AtomicUsize::new(0),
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
        self.exchange_all(&[request], most, limits)
            .map(|answers| answers.concat())
    }

    /// One after the other, within one time limit.
    pub fn exchange_all(
        &self,
        requests: &[impl AsRef<str>],
        most: usize,
        limits: TimeLimits,
    ) -> Result<Vec<String>, Text> {
        let address = self.address()?;
        let is_first = self.longest_answered.load(Relaxed) == 0;
        let limit = match is_first {
            true => limits.answer + limits.start,
            false => limits.answer,
        };
        let mut watch = Stopwatch::new(limit, is_first);
        let mut answers = Vec::new();
        for request in requests.iter().map(AsRef::as_ref) {
            answers.push(match &address {
                Address::Command(words) => {
                    let process = self.started(|| Ok(Launch::typed(words.clone())))?;
                    watch.ask_process(process, request, most)?
                }
                Address::File(path) => {
                    let process = self.started(|| Launch::from_files(path))?;
                    watch.ask_process(process, request, most)?
                }
                Address::Tcp(place) => watch
                    .ask_port(place, request, most)
                    .inspect_err(|_| self.note_failure_on(request))?,
            });
            self.longest_answered.fetch_max(request.len(), Relaxed);
        }
        Ok(answers)
    }

    fn started(&self, launch: impl FnOnce() -> Result<Launch, Text>) -> Result<&Process, Text> {
        self.process
            .get_or_init(|| start(launch().map_err(unreachable)?))
            .as_ref()
            .map_err(Text::clone)
    }

    fn note_failure_on(&self, request: &str) {
        let is_long = |bytes| frame::length_of(bytes) > ONE_READ_BYTES;
        if is_long(request.len()) && !is_long(self.longest_answered.load(Relaxed)) {
            self.reads_only_once.store(true, Relaxed);
        }
    }

    /// Not if the bot acts on its first read, as far as that is known, and the request is longer.
    pub fn takes(&self, request: &str) -> bool {
        !self.reads_only_once.load(Relaxed) || frame::length_of(request.len()) <= ONE_READ_BYTES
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
            connect(&place, Allowance::new(QUIT_TIMEOUT))
                .and_then(|mut stream| {
                    frame::write(&mut stream, "text/json", quit)
                        .and_then(|()| frame::read(&mut stream, 1024))
                })
                .ok();
        }
    }
}
