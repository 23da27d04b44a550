//! The way to one outside bot.

use super::frame;
use super::frame::Timed;
use super::process::Process;
use crate::files;
use crate::text::{Text, text};
use std::io;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

/// How long a bot has to take its `quit`.
const FAREWELL: Duration = Duration::from_millis(500);

pub(crate) enum Address {
    Tcp(String),
    Command(Vec<String>),
}

impl Address {
    /// `None` for what is not meant as an outside bot.
    pub fn parse(spec: &str) -> Option<Result<Self, Text>> {
        Some(match spec.split_once(':')? {
            ("tcp", place)
                if place.rsplit_once(':').is_some_and(|(host, port)| {
                    !host.is_empty() && port.parse::<u16>().is_ok()
                }) =>
            {
                Ok(Self::Tcp(place.into()))
            }
            ("tcp", _) => Err(text!(
                "`{spec}` has to be tcp:HOST:PORT",
                "`{spec}` muss tcp:HOST:PORT lauten"
            )),
            ("cmd", command) => {
                // A backslash parts folders on Windows.
                let words = shlex::split(&if cfg!(windows) {
                    command.replace('\\', "\\\\")
                } else {
                    command.into()
                });
                words
                    .filter(|words| !words.is_empty())
                    .map(Self::Command)
                    .ok_or_else(|| {
                        text!(
                            "`{spec}` needs a command, with every quote closed",
                            "`{spec}` braucht einen Befehl, ohne offene Anführungszeichen"
                        )
                    })
            }
            _ => return None,
        })
    }
}

pub(crate) struct Link {
    pub name: String,
    /// Started by the first request.
    process: OnceLock<Result<Process, String>>,
    turn: Mutex<()>,
}

fn connect(place: &str, deadline: Instant) -> io::Result<Timed> {
    let mut result = Err(ErrorKind::AddrNotAvailable.into());
    for address in place.to_socket_addrs()? {
        result = result.or_else(|_| {
            TcpStream::connect_timeout(
                &address,
                deadline
                    .saturating_duration_since(Instant::now())
                    .max(Duration::from_millis(1)),
            )
        });
    }
    result.map(|stream| Timed(stream, deadline))
}

impl Link {
    pub fn new(name: String) -> Self {
        Self {
            name,
            process: OnceLock::new(),
            turn: Mutex::new(()),
        }
    }

    /// A request that an edit has made pointless is still seen through before the next.
    pub fn in_turn<T>(&self, work: impl FnOnce() -> T) -> T {
        let _turn = self.turn.lock();
        work()
    }

    fn address(&self) -> io::Result<Address> {
        Address::parse(&self.name)
            .and_then(Result::ok)
            .ok_or_else(|| ErrorKind::InvalidInput.into())
    }

    pub fn exchange(&self, request: &str, most: usize, limit: Duration) -> Result<String, Text> {
        let deadline = Instant::now() + limit;
        let answer = self.address().and_then(|address| match address {
            Address::Tcp(place) => {
                let mut stream = connect(&place, deadline)?;
                frame::write(&mut stream, "text/json", request)?;
                frame::read(&mut stream, most)
            }
            Address::Command(words) => {
                match self
                    .process
                    .get_or_init(|| Process::start(words).map_err(|error| error.to_string()))
                {
                    Ok(process) => process.exchange(request, most, deadline),
                    Err(cause) => Err(io::Error::other(cause.clone())),
                }
            }
        });
        answer.map_err(|error| match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => {
                text!(
                    "too slow: no answer within the time limit",
                    "zu langsam: keine Antwort in der erlaubten Zeit"
                )
            }
            ErrorKind::FileTooLarge => {
                text!(
                    "it floods: it sent more than one answer can be",
                    "er schickt mehr, als eine Antwort sein kann"
                )
            }
            ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
                text!("it ended without an answer", "er endete ohne Antwort")
            }
            ErrorKind::InvalidData => text!(
                "its frame has no valid header",
                "sein Rahmen hat keinen gültigen Kopf"
            ),
            _ => text!(
                "it cannot be reached or started",
                "er lässt sich nicht erreichen oder starten"
            )
            .join(": ", files::cause(&error)),
        })
    }

    pub fn error_output(&self) -> String {
        self.process
            .get()
            .and_then(|process| process.as_ref().ok())
            .map_or(String::new(), Process::error_output)
    }

    pub fn close(&self, quit: &str) {
        let deadline = Instant::now() + FAREWELL;
        if let Some(Ok(process)) = self.process.get() {
            process.end(quit, deadline);
        } else if let Ok(Address::Tcp(place)) = self.address() {
            connect(&place, deadline)
                .and_then(|mut stream| {
                    frame::write(&mut stream, "text/json", quit)
                        .and_then(|()| frame::read(&mut stream, 1024))
                })
                .ok();
        }
    }
}
