//! A request and its answer against the clock, and the words for what went wrong.

use super::allowance::{Allowance, is_timeout};
use super::frame::{self, Timed};
use super::process::Process;
use crate::files;
use crate::text::{Text, text};
use std::io;
use std::io::{ErrorKind, Read};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

/// How long a late answer is still waited for, so that its time can be told.
const GRACE: Duration = Duration::from_secs(2);

pub(super) fn connect(place: &str, allowance: Allowance) -> io::Result<Timed> {
    let mut result = Err(ErrorKind::AddrNotAvailable.into());
    for address in place.to_socket_addrs()? {
        result = result.or_else(|_| TcpStream::connect_timeout(&address, allowance.left()));
    }
    result.map(|stream| Timed(stream, allowance))
}

pub(super) fn unreachable(cause: Text) -> Text {
    text!(
        "it cannot be reached or started",
        "er lässt sich nicht erreichen oder starten"
    )
    .join(": ", cause)
}

/// The time for one turn of a bot, which may take several requests.
pub(super) struct Stopwatch {
    allowance: Allowance,
    limit: Duration,
    /// The limit includes the time for starting.
    is_first: bool,
    /// When the first request was sent.
    began: Option<Instant>,
}

impl Stopwatch {
    pub fn new(limit: Duration, is_first: bool) -> Self {
        Self {
            allowance: Allowance::new(limit),
            limit,
            is_first,
            began: None,
        }
    }

    pub fn ask_process(
        &mut self,
        process: &Process,
        request: &str,
        most: usize,
    ) -> Result<String, Text> {
        self.began.get_or_insert_with(Instant::now);
        let answer = process
            .send(request, most)
            .and_then(|()| process.receive(&mut self.allowance));
        if let Some(excess) = process.excess() {
            return Err(excess.clone());
        }
        answer.map_err(|error| self.reason(&error, |mut grace| process.receive(&mut grace).is_ok()))
    }

    pub fn ask_port(&mut self, place: &str, request: &str, most: usize) -> Result<String, Text> {
        self.began.get_or_insert_with(Instant::now);
        let mut stream =
            connect(place, self.allowance).map_err(|error| unreachable(files::cause(&error)))?;
        let answer = frame::write(&mut stream, "text/json", request)
            .and_then(|()| frame::read(&mut stream, most));
        let Timed(stream, allowance) = stream;
        self.allowance = allowance;
        answer.map_err(|error| {
            self.reason(&error, |grace| {
                Timed(stream, grace).read_exact(&mut [0]).is_ok()
            })
        })
    }

    fn reason(&self, error: &io::Error, answers_within: impl FnOnce(Allowance) -> bool) -> Text {
        match error.kind() {
            _ if is_timeout(error) => self.too_slow(answers_within(Allowance::new(GRACE))),
            ErrorKind::FileTooLarge => text!(
                "it floods: it sent more than one answer can be",
                "er schickt mehr, als eine Antwort sein kann"
            ),
            ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => text!(
                "it ended without an answer",
                "das Programm wurde beendet, ohne zu antworten"
            ),
            ErrorKind::InvalidData => text!(
                "its frame has no valid header",
                "sein Rahmen hat keinen gültigen Kopf"
            ),
            _ => unreachable(files::cause(error)),
        }
    }

    fn too_slow(&self, has_answered: bool) -> Text {
        let taken = self.began.map_or(0, |began| began.elapsed().as_millis());
        let limit = self.limit.as_millis();
        let time = match has_answered {
            true => text!(
                "too slow: it took {taken} ms",
                "zu langsam: er brauchte {taken} ms"
            ),
            false => text!(
                "too slow: it had not answered after {taken} ms",
                "zu langsam: nach {taken} ms hatte er noch nicht geantwortet"
            ),
        };
        let allowed = match self.is_first {
            true => text!(
                "and the limit is {limit} ms with the time for starting",
                "erlaubt sind {limit} ms samt der Zeit zum Starten"
            ),
            false => text!("and the limit is {limit} ms", "erlaubt sind {limit} ms"),
        };
        time.join(", ", allowed)
    }
}
