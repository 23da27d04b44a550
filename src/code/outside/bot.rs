//! An outside program's name, and how it is reached.

use super::confinement::can_confine;
use crate::files;
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

pub(crate) const MAX_NAME_LETTERS: usize = 40;

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
pub(crate) struct Bot {
    /// For people, and all that a saved game holds of it.
    pub name: String,
    /// As it is typed: `cmd:…`, `file:…` or `tcp:…`.
    pub address: String,
}

impl Bot {
    /// From an address, or `NAME=` and an address. `None` for what is not meant as an outside bot.
    pub fn parse(typed: &str) -> Option<Result<Self, Text>> {
        let (name, address) = match typed.split_once('=') {
            Some((name, address)) if Address::parse(typed).is_none() => (tidy_name(name), address),
            _ => (String::new(), typed),
        };
        Some(Address::parse(address)?.map(|parsed| Self {
            name: if name.is_empty() { parsed.name() } else { name },
            address: address.into(),
        }))
    }

    /// Short, for a list.
    pub fn origin(&self) -> String {
        match Address::parse(&self.address) {
            Some(Ok(Address::File(path))) => files::file_name(&path).en,
            _ => self.address.clone(),
        }
    }

    /// Whether both are behind a port of one computer.
    pub fn shares_host_with(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|bot| bot.address.rsplit_once(':').map(|(host, _)| host));
        self.is_behind_a_port() && own == others
    }

    /// Whether it can harm neither its rivals nor the user.
    pub fn is_confined(&self) -> bool {
        matches!(Address::parse(&self.address), Some(Ok(Address::File(_)))) && can_confine()
    }

    /// A bot behind a port cannot tell two games apart, so it gets them one by one.
    pub fn is_behind_a_port(&self) -> bool {
        matches!(Address::parse(&self.address), Some(Ok(Address::Tcp(_))))
    }
}

/// On one line, and short enough for a scoreboard.
pub(crate) fn tidy_name(name: &str) -> String {
    let letters = name.trim().chars().take(MAX_NAME_LETTERS);
    letters
        .map(|letter| if letter.is_control() { ' ' } else { letter })
        .collect()
}

pub(crate) enum Address {
    Tcp(String),
    Command(Vec<String>),
    /// A file, or a folder with a `main` file. It is started as its extension says, and confined.
    File(PathBuf),
}

impl Address {
    /// `None` for what is not meant as an outside bot.
    pub fn parse(typed: &str) -> Option<Result<Self, Text>> {
        Some(match typed.split_once(':')? {
            ("tcp", place)
                if place.rsplit_once(':').is_some_and(|(host, port)| {
                    !host.is_empty() && port.parse::<u16>().is_ok()
                }) =>
            {
                Ok(Self::Tcp(place.into()))
            }
            ("tcp", _) => Err(text!(
                "`{typed}` has to be tcp:HOST:PORT",
                "`{typed}` muss tcp:HOST:PORT lauten"
            )),
            ("file", path) => Ok(Self::File(path.into())),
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
                            "`{typed}` needs a command, with every quote closed",
                            "`{typed}` braucht einen Befehl, ohne offene Anführungszeichen"
                        )
                    })
            }
            _ => return None,
        })
    }

    /// It tells nothing of where the bot is.
    pub fn name(&self) -> String {
        tidy_name(&match self {
            Self::Tcp(place) => format!("Port {}", place.rsplit(':').next().unwrap_or_default()),
            Self::File(path) if path.is_dir() => files::file_name(path).en,
            Self::File(path) => files::stem(path),
            Self::Command(words) => {
                let paths = || {
                    words
                        .iter()
                        .filter(|word| !word.starts_with('-'))
                        .map(Path::new)
                };
                let is_script = |path: &&Path| {
                    let extension = files::extension(path);
                    !extension.is_empty() && extension.chars().all(char::is_alphabetic)
                };
                let script = paths().skip(1).find(is_script);
                script
                    .or(paths().next())
                    .map(files::stem)
                    .unwrap_or_default()
            }
        })
    }
}

#[cfg(test)]
#[test]
fn a_bot_is_named_after_its_file() {
    for (typed, name) in [
        ("cmd:/usr/bin/python3.12 -u /a/b/anna.py maps.json", "anna"),
        ("cmd:java -jar 'build/Die Wilden.jar'", "Die Wilden"),
        ("cmd:./bots/speedy --depth=1.5 2.5", "speedy"),
        ("file:klasse 9b/Jörg.py", "Jörg"),
        ("tcp:127.0.0.1:62169", "Port 62169"),
        ("Team = 3=cmd:python3 bot.py", ""),
        ("Anna & Ben=cmd:python3 bot.py --level=2", "Anna & Ben"),
        ("forager", ""),
    ] {
        let bot = Bot::parse(typed).map(Result::unwrap);
        assert_eq!(bot.map(|bot| bot.name).unwrap_or_default(), name, "{typed}");
    }
}
