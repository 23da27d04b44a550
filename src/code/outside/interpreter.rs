//! The installed programs that run bots' files, and where they really lie.

use super::process_group::ProcessGroup;
use super::python;
use crate::files;
use std::collections::BTreeMap;
use std::io;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interpreter {
    Python,
    Java,
    Node,
    Php,
    Ruby,
    Shell,
}

/// A version manager puts a script on the search path, which a confined bot could not run.
#[derive(Clone)]
pub(super) struct Installation {
    pub program: PathBuf,
    /// The folders with its `bin` and `lib`.
    pub roots: Vec<PathBuf>,
}

const JAVA_HOME: &str = "java.home = ";
/// Before each path that an interpreter is asked for, since it may print warnings too.
const MARK: &str = "path = ";

impl Interpreter {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match files::extension(file).as_str() {
            "py" => Self::Python,
            "java" | "jar" => Self::Java,
            "js" | "mjs" => Self::Node,
            "php" => Self::Php,
            "rb" => Self::Ruby,
            "sh" => Self::Shell,
            _ => return None,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Python => "python3",
            Self::Java => "java",
            Self::Node => "node",
            Self::Php => "php",
            Self::Ruby => "ruby",
            Self::Shell => "sh",
        }
    }

    /// Those that come before the file.
    pub fn arguments(self, file: &Path) -> Vec<&'static str> {
        if self != Self::Java {
            return Vec::new();
        }
        // Left alone, Java sizes its heap and its threads by the computer, and writes to /tmp.
        let mut arguments = vec![
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=.",
        ];
        if files::extension(file) == "jar" {
            arguments.push("-jar");
        }
        arguments
    }

    /// They make it print its own path, and perhaps further roots.
    fn question(self) -> [&'static str; 2] {
        match self {
            Self::Python => [
                "-c",
                "import sys; print('path =', sys.executable); print('path =', sys.base_prefix)",
            ],
            Self::Java => ["-XshowSettings:properties", "-version"],
            Self::Node => ["-p", "'path = ' + process.execPath"],
            Self::Php => ["-r", "echo 'path = ', PHP_BINARY;"],
            Self::Ruby => ["-e", "require 'rbconfig'; puts 'path = ' + RbConfig.ruby"],
            Self::Shell => ["-c", "echo path = $(command -v sh)"],
        }
    }

    fn answer(self) -> io::Result<String> {
        let words = python::installed(vec![self.name().into()]);
        let (mut reader, writer) = io::pipe()?;
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .args(self.question())
            .env("PYTHONIOENCODING", "utf-8")
            .stdin(Stdio::null())
            .stdout(writer.try_clone()?)
            .stderr(writer);
        let (mut child, _group) = ProcessGroup::spawn(&mut command, None)?;
        // It holds the pipe open.
        drop(command);
        let mut answer = Vec::new();
        reader.read_to_end(&mut answer)?;
        child.wait()?;
        Ok(String::from_utf8_lossy(&answer).into())
    }

    fn find(self) -> io::Result<Installation> {
        let answer = self.answer()?;
        let mut paths = answer.lines().map(str::trim).filter_map(|line| {
            let in_java_home = |home| Path::new(home).join("bin").join("java");
            line.strip_prefix(MARK)
                .map(PathBuf::from)
                .or(line.strip_prefix(JAVA_HOME).map(in_java_home))
        });
        let program = paths.next().ok_or(ErrorKind::NotFound)?;
        let places = [Some(program.clone()), program.canonicalize().ok()];
        let roots = places
            .iter()
            .flatten()
            .filter_map(|program| program.ancestors().nth(2).map(PathBuf::from))
            .chain(paths)
            .collect();
        Ok(Installation { program, roots })
    }

    /// Asked once. One that is missing is looked for again, since it may be installed meanwhile.
    pub fn installation(self) -> io::Result<Installation> {
        static FOUND: Mutex<BTreeMap<Interpreter, Installation>> = Mutex::new(BTreeMap::new());
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(installation) = found.get(&self) {
            return Ok(installation.clone());
        }
        let installation = self.find()?;
        found.insert(self, installation.clone());
        Ok(installation)
    }
}
