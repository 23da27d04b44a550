//! Saving without ever leaving half a file.

use super::inputs::is_input;
use super::{Failure, ReplacesInput, about, extension};
use crate::text::text;
use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Of the name of a file in the making.
const PREFIX: &str = ".gridarium-";
const RANDOM_LETTERS: usize = 6;
/// Of tables and logs. A file of any other kind may be somebody's work.
const REPORTS: [&str; 10] = [
    "", "csv", "tsv", "json", "jsonl", "ndjson", "trace", "log", "out", "txt",
];

/// A file in the making beside its target, which it replaces only when it is complete.
pub(crate) struct PendingFile {
    file: BufWriter<tempfile::NamedTempFile>,
    target: PathBuf,
    _listing: Unfinished,
}

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps a temporary file on the list that [`exit_interrupted`] goes through.
struct Unfinished(PathBuf);

impl Unfinished {
    fn all() -> MutexGuard<'static, Vec<PathBuf>> {
        UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn list(path: &Path) -> Self {
        Self::all().push(path.into());
        Self(path.into())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        Self::all().retain(|path| *path != self.0);
    }
}

/// Ends the program at once, as on Ctrl-C, and leaves no half-written file behind.
pub(crate) fn exit_interrupted() -> ! {
    let unfinished = Unfinished::all();
    for path in unfinished.iter() {
        std::fs::remove_file(path).ok();
    }
    std::process::exit(130)
}

/// Tries the place before long work whose result could not be kept.
pub(crate) fn check_writable(path: &Path) -> Result<(), Failure> {
    PendingFile::of(path)
        .map(drop)
        .map_err(|error| Failure::writing(path, &error))
}

/// Tries the place for a table or a log. In `--csv class/*` the shell makes that a pupil's file,
/// which the command never reads.
pub(crate) fn check_report(path: &Path) -> Result<(), Failure> {
    check_writable(path)?;
    let extension = extension(path);
    if path.is_file() && !REPORTS.contains(&extension.as_str()) {
        let problem = text!(
            "the output would replace this .{extension} file. Give the output a name of its own.",
            "die Ausgabe würde diese .{extension}-Datei ersetzen. Gib der Ausgabe einen eigenen Namen."
        );
        return Err(about(path, problem).into());
    }
    Ok(())
}

/// The name itself if it is free. Otherwise the file that is there may be the finished one.
pub(crate) fn name_for_unfinished(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let others = (1..).map(|number| path.with_extension(format!("stopped-{number}.{extension}")));
    let mut names = [path.to_owned()].into_iter().chain(others);
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// Removes what a killed Gridarium has left in a folder, the first time that this one writes there.
/// A file in the making is locked before its first byte.
fn clear_leftovers(folder: &Path) {
    const SETTLED: Duration = Duration::from_secs(60);
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED
        .lock()
        .is_ok_and(|mut cleared| cleared.insert(folder.into()))
    {
        return;
    }
    let is_left = |entry: &std::fs::DirEntry| {
        let metadata = entry.metadata().ok().filter(|file| file.is_file())?;
        let age = metadata.modified().ok()?.elapsed().unwrap_or_default();
        let file = File::options().write(true).open(entry.path()).ok()?;
        Some((metadata.len() > 0 || age > SETTLED) && file.try_lock().is_ok())
    };
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ours = name
            .strip_prefix(PREFIX)
            .is_some_and(|rest| rest.len() == RANDOM_LETTERS);
        if is_ours && is_left(&entry) == Some(true) {
            std::fs::remove_file(entry.path()).ok();
        }
    }
}

impl PendingFile {
    pub fn of(target: &Path) -> io::Result<Self> {
        #[cfg(test)]
        FullDisk::refuse(target)?;
        // A link is followed, not replaced.
        let target = target.canonicalize().unwrap_or_else(|_| target.into());
        if is_input(&target) {
            return Err(io::Error::other(ReplacesInput));
        }
        let existing = target.metadata().ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        if existing
            .as_ref()
            .is_some_and(|existing| existing.permissions().readonly())
        {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is write-protected",
            ));
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        clear_leftovers(folder);
        // Created like any file, so that it gets the usual permissions and not those of a private
        // temporary one.
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .make_in(folder, |path| File::create_new(path))?;
        // Not every file system has locks, or keeps permissions.
        file.as_file().try_lock().ok();
        existing.map(|existing| file.as_file().set_permissions(existing.permissions()));
        let listing = Unfinished::list(file.path());
        Ok(Self {
            file: BufWriter::new(file),
            target,
            _listing: listing,
        })
    }

    /// To its target, or to a new file beside that.
    pub fn commit_as(mut self, target: &Path) -> io::Result<()> {
        self.target = target.canonicalize().unwrap_or_else(|_| target.into());
        self.commit()
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        let mut outcome = file.persist(&self.target);
        // On Windows a virus scanner or a reader holds the target for a moment.
        for _ in (0..10).filter(|_| cfg!(windows)) {
            outcome = outcome.or_else(|refusal| {
                std::thread::sleep(std::time::Duration::from_millis(50));
                refusal.file.persist(&self.target)
            });
        }
        outcome.map(drop).map_err(|refusal| refusal.error)
    }
}

impl Write for PendingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn save_with(
    path: &Path,
    write: impl FnOnce(&mut PendingFile) -> io::Result<()>,
) -> Result<(), Failure> {
    let attempt = PendingFile::of(path)
        .and_then(|mut pending| write(&mut pending).and_then(|()| pending.commit()));
    attempt.map_err(|error| Failure::writing(path, &error))
}

pub(crate) fn save(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    save_with(path, |pending| pending.write_all(contents.as_ref()))
}

pub(crate) fn make_folder(folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder).map_err(|error| Failure::writing(folder, &error))
}

/// While this exists, nothing can be written below its folder.
#[cfg(test)]
pub(crate) struct FullDisk(PathBuf);

#[cfg(test)]
static FULL_DISKS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

#[cfg(test)]
impl FullDisk {
    pub fn at(folder: &Path) -> Self {
        FULL_DISKS.lock().unwrap().push(folder.into());
        Self(folder.into())
    }

    fn refuse(target: &Path) -> io::Result<()> {
        match FULL_DISKS
            .lock()
            .unwrap()
            .iter()
            .any(|disk| target.starts_with(disk))
        {
            true => Err(io::ErrorKind::StorageFull.into()),
            false => Ok(()),
        }
    }
}

#[cfg(test)]
impl Drop for FullDisk {
    fn drop(&mut self) {
        FULL_DISKS.lock().unwrap().retain(|disk| *disk != self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(unix)]
    fn a_private_file_stays_private() {
        use std::os::unix::fs::PermissionsExt;
        let file = tempfile::NamedTempFile::new().unwrap();
        save(file.path(), "marks").unwrap();
        assert_eq!(
            file.path().metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }

    #[test]
    fn a_failed_save_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lesson.toml");
        save(&path, "old").unwrap();
        let full_disk = |pending: &mut PendingFile| {
            pending
                .write_all(&[b'x'; 100_000])
                .and(Err(io::ErrorKind::StorageFull.into()))
        };
        assert!(matches!(
            save_with(&path, full_disk),
            Err(Failure::Surroundings(_))
        ));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
