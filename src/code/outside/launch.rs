//! How a bot's process is set up: as the user has typed it, or confined if it comes from a file.

use super::confinement::{self, Caps};
use super::interpreter::Interpreter;
use super::{own_files, python};
use crate::files;
use crate::text::Text;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

pub(super) struct Launch {
    pub command: Command,
    /// Each with a separator at its end. A saved game must not tell where its bots were.
    pub private_folders: Vec<String>,
    /// Of a bot from a file. It goes with the process.
    pub scratch: Option<TempDir>,
}

/// Without these, programs on Windows do not start.
const SYSTEM_VARIABLES: [&str; 2] = ["SystemRoot", "SystemDrive"];

/// Of those of the paths that are files.
fn folders_of<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Vec<String> {
    let files = paths.into_iter().filter(|path| path.is_file());
    files
        .filter_map(|file| Some(std::path::absolute(file).ok()?.parent()?.to_owned()))
        .filter(|folder| folder.parent().is_some())
        .map(|folder| format!("{}{MAIN_SEPARATOR}", folder.display()))
        .collect()
}

fn set_up_python(command: &mut Command) {
    command
        .env("PYTHONIOENCODING", "utf-8")
        // A bot that is changed twice in a second must not run from a stale copy.
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("PYTHONUNBUFFERED", "1");
}

/// Where `pip install --user` puts packages, which Python would look for below the bot's `HOME`.
fn python_user_base() -> Option<PathBuf> {
    let folders = directories::BaseDirs::new()?;
    if cfg!(windows) {
        Some(folders.data_dir().join("Python"))
    } else if cfg!(target_os = "linux") {
        Some(folders.home_dir().join(".local"))
    } else {
        None
    }
}

fn clean_environment(command: &mut Command, scratch: &Path) {
    let beside_program = Path::new(command.get_program()).parent().map(PathBuf::from);
    let usual = ["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from);
    let search_path = std::env::join_paths(beside_program.into_iter().chain(usual));
    let of_system = SYSTEM_VARIABLES
        .into_iter()
        .filter_map(|name| Some((name, std::env::var_os(name)?)));
    command
        .env_clear()
        .envs(of_system)
        .envs(["HOME", "TMPDIR", "TEMP", "TMP"].map(|name| (name, scratch)))
        .envs(python_user_base().map(|base| ("PYTHONUSERBASE", base)))
        .env("PATH", search_path.unwrap_or_default())
        .env("LANG", "C.UTF-8")
        // NumPy would take memory and a thread for every core.
        .env("OMP_NUM_THREADS", "1");
    set_up_python(command);
}

impl Launch {
    /// With the user's rights, folder and environment. `words` is not empty.
    pub fn typed(words: Vec<String>) -> Self {
        let private_folders = folders_of(words.iter().map(Path::new));
        let words = python::installed(words);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        set_up_python(&mut command);
        Self {
            command,
            private_folders,
            scratch: None,
        }
    }

    /// It runs among copies of its own files, so that it cannot import a neighbour by mistake.
    pub fn from_files(bot: &Path) -> Result<Self, Text> {
        let failed = |error: io::Error| files::cause(&error);
        // A relative path might be taken for a flag, or be looked for on the search path.
        let bot = std::path::absolute(bot).map_err(failed)?;
        let main = match bot.is_dir() {
            true => own_files::main_file(&bot)?,
            false => bot.clone(),
        };
        let scratch = tempfile::Builder::new()
            .prefix("gridarium-bot-")
            .tempdir()
            .map_err(failed)?;
        own_files::copy(&bot, scratch.path())?;
        let copy = scratch.path().join(main.file_name().unwrap_or_default());

        let mut roots = Vec::new();
        // A compiled program runs where it is, since not every temporary folder may run one.
        let mut command = Command::new(&main);
        if let Some(interpreter) = Interpreter::of(&main) {
            let installation = interpreter
                .installation()
                .map_err(|error| Text::same(interpreter.name()).join(": ", failed(error)))?;
            command = Command::new(installation.program);
            command.args(interpreter.arguments(&main)).arg(&copy);
            roots = installation.roots;
        }
        roots.extend(python_user_base());
        command.current_dir(scratch.path());
        clean_environment(&mut command, scratch.path());
        confinement::confine(&mut command, &bot, &roots, scratch.path()).map_err(failed)?;
        Ok(Self {
            command,
            private_folders: folders_of([&*copy, &*main]),
            scratch: Some(scratch),
        })
    }

    pub fn caps(&self) -> Option<Caps> {
        self.scratch.is_some().then_some(confinement::CAPS)
    }
}
