//! A bot's own files: a single one, or all in its folder.

use super::interpreter::Interpreter;
use crate::files;
use crate::text::{Text, text};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MAX_FILES: usize = 5000;
const MAX_BYTES: u64 = 256 << 20;

/// Whether a file looks like a program.
pub(crate) fn can_be_started(file: &Path) -> bool {
    #[cfg(unix)]
    let is_program = {
        use std::os::unix::fs::PermissionsExt;
        // On a memory stick every file may be executed.
        file.extension().is_none()
            && file
                .metadata()
                .is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
    };
    #[cfg(not(unix))]
    let is_program = files::extension(file) == "exe";
    file.is_file() && (is_program || Interpreter::of(file).is_some())
}

fn too_many_files() -> Text {
    text!(
        "there are more than {MAX_FILES} files",
        "dort liegen mehr als {MAX_FILES} Dateien"
    )
}

/// By name, without what is hidden.
pub(crate) fn contents(folder: &Path) -> Result<Vec<PathBuf>, Text> {
    let entries = folder.read_dir().map_err(|error| files::cause(&error))?;
    let mut paths: Vec<_> = entries
        .flatten()
        .take(MAX_FILES + 1)
        .map(|entry| entry.path())
        .collect();
    if paths.len() > MAX_FILES {
        return Err(too_many_files());
    }
    paths.retain(|path| {
        let name = files::file_name(path).en;
        !name.starts_with('.') && !name.starts_with("__")
    });
    paths.sort_by_key(|path| files::file_name(path).en.to_lowercase());
    Ok(paths)
}

/// The one to start in a bot's folder.
pub(crate) fn main_file(folder: &Path) -> Result<PathBuf, Text> {
    let mut programs = contents(folder)?;
    programs.retain(|file| can_be_started(file) && !file.is_symlink());
    let is_main =
        |file: &&PathBuf| programs.len() == 1 || files::stem(file).eq_ignore_ascii_case("main");
    programs.iter().find(is_main).cloned().ok_or_else(|| {
        text!(
            "a bot's folder needs a single program, or one called `main`",
            "der Ordner eines Bots braucht ein einziges Programm, oder eines namens `main`"
        )
    })
}

/// Into a folder. Links within a bot's folder are left out, since they may lead to a rival.
pub(super) fn copy(bot: &Path, to: &Path) -> Result<(), Text> {
    let failed = |error: std::io::Error| files::cause(&error);
    let root = if bot.is_dir() {
        bot
    } else {
        bot.parent().unwrap_or(bot)
    };
    let is_needed = |entry: &walkdir::DirEntry| {
        let is_tooling = ["venv", ".venv", ".git", ".idea", "__pycache__"]
            .iter()
            .any(|name| entry.file_name() == *name);
        entry.depth() == 0 || !(entry.path_is_symlink() || is_tooling)
    };
    let mut bytes = 0;
    let entries = WalkDir::new(bot).into_iter().filter_entry(is_needed);
    for (count, entry) in entries.enumerate() {
        let path = entry.map_err(|error| failed(error.into()))?.into_path();
        let target = to.join(path.strip_prefix(root).unwrap_or(&path));
        let metadata = path.metadata().map_err(failed)?;
        bytes += metadata.len();
        if count > MAX_FILES {
            return Err(too_many_files());
        } else if bytes > MAX_BYTES {
            return Err(files::too_large(MAX_BYTES));
        } else if metadata.is_dir() {
            std::fs::create_dir_all(target).map_err(failed)?;
        } else if metadata.is_file() {
            std::fs::copy(path, target).map_err(failed)?;
        }
    }
    Ok(())
}
