//! `gridarium starter-bots`

use crate::console::commands::CommandAppExt;
use crate::console::output::print;
use crate::console::sources::Sources;
use crate::files;
use crate::files::Failure;
use bevy::prelude::*;
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.add_subcommand("starter-bots", write);
}

const STARTER_BOTS: [(&str, &str); 2] = [
    (
        "stdio_bot.py",
        include_str!("../../../assets/bots/stdio_bot.py"),
    ),
    (
        "tcp_bot.py",
        include_str!("../../../assets/bots/tcp_bot.py"),
    ),
];

/// Write two starter bots in Python into a folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridarium starter-bots bots/")]
struct Arguments {
    /// Files that are there already stay
    #[arg(default_value = ".")]
    folder: PathBuf,
}

fn write(Arguments { folder }: &Arguments, _: &Sources) -> Result<(), Failure> {
    files::make_folder(folder)?;
    for (name, code) in STARTER_BOTS {
        let path = folder.join(name);
        // It may hold a student's work by now.
        let note = if path.exists() {
            "is there already and stays"
        } else {
            files::save(&path, code).map(|()| "written")?
        };
        print(format_args!("{}: {note}\n", path.display()))?;
    }
    Ok(())
}
