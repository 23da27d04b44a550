//! Windows has Python under one of three names, and a stub that only advertises it under two of them.

use super::process_group::ProcessGroup;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

const COMMANDS: [&[&str]; 3] = [&["py", "-3"], &["python"], &["python3"]];

fn runs(words: &&[&str]) -> bool {
    let mut command = Command::new(words[0]);
    command
        .args(&words[1..])
        .arg("--version")
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    ProcessGroup::spawn(&mut command, None)
        .is_ok_and(|(mut child, _group)| child.wait().is_ok_and(|status| status.success()))
}

/// Puts the Python that this computer has in the place of `python3`.
pub(super) fn installed(mut words: Vec<String>) -> Vec<String> {
    static FOUND: LazyLock<Option<&[&str]>> = LazyLock::new(|| COMMANDS.into_iter().find(runs));
    if cfg!(windows)
        && words[0] == "python3"
        && let Some(found) = *FOUND
    {
        words.splice(..1, found.iter().map(|word| word.to_string()));
    }
    words
}
