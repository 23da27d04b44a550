//! A message for a user who has no terminal.

use crate::text::{Text, text};
use crate::ui::home::Home;
use crate::ui::settings::Settings;
use std::io::IsTerminal;

/// Shows the words in a box of the system, unless somebody reads standard error.
pub(crate) fn alert(words: &Text) {
    if std::io::stderr().is_terminal() || system::is_error_output_read() {
        return;
    }
    let home = Home::of_user();
    let language = Settings::load(&home).language.unwrap_or(home.language);
    system::show_box(
        &text!("Error", "Fehler")
            .join(": ", words.clone())
            .get(language)
            .replace('`', ""),
    );
}

#[cfg(unix)]
mod system {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;
    use std::process::{Command, Stdio};

    /// A desktop sends it to a log file or a socket, and a script to a pipe.
    pub fn is_error_output_read() -> bool {
        let output = std::io::stderr()
            .as_fd()
            .try_clone_to_owned()
            .map(std::fs::File::from);
        output
            .and_then(|file| file.metadata())
            .is_ok_and(|file| file.file_type().is_fifo())
    }

    /// With the first of these programs that is installed, and without waiting for it.
    pub fn show_box(words: &str) {
        const APPLE_SCRIPT: &str =
            "on run words\ndisplay alert \"Gridarium\" message (item 1 of words)\nend run";
        let commands: [&[&str]; 5] = [
            &[
                "zenity",
                "--error",
                "--title=Gridarium",
                "--no-markup",
                "--width=480",
                "--text",
            ],
            &["kdialog", "--title", "Gridarium", "--error"],
            &["osascript", "-e", APPLE_SCRIPT, "--"],
            &["notify-send", "--urgency=critical", "--", "Gridarium"],
            &[
                "xmessage",
                "-center",
                "-xrm",
                "*message.wrap: word",
                "-geometry",
                "640x200",
                "Gridarium:",
            ],
        ];
        let starts = |command: &&[&str]| {
            Command::new(command[0])
                .args(&command[1..])
                .arg(words)
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .spawn()
                .is_ok()
        };
        commands.iter().any(starts);
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        MB_ICONERROR, MB_SETFOREGROUND, MessageBoxW,
    };

    pub fn is_error_output_read() -> bool {
        !std::io::stderr().as_raw_handle().is_null()
    }

    pub fn show_box(words: &str) {
        let [words, title] =
            [words, "Gridarium"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
        // SAFETY: both texts end in a zero, and outlive the call.
        unsafe {
            MessageBoxW(
                std::ptr::null_mut(),
                words.as_ptr(),
                title.as_ptr(),
                MB_ICONERROR | MB_SETFOREGROUND,
            )
        };
    }
}
