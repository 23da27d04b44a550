//! The command line, with one file a subcommand.

mod bench;
mod check;
mod output;
mod params;
mod presets;
mod progress;
mod record;
mod run;
mod source;
mod starter_bots;
mod summary;
mod sweep;
mod terminal;
mod tournament;
mod trace;

use crate::files::Failure;
use clap::{CommandFactory, Parser, Subcommand};
use output::{print, remark, try_print};
use std::path::PathBuf;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  gridarium                                    the gallery of presets
  gridarium robots --set strategy=classic      a world, with a parameter set
  gridarium run kara --seed 7 --json           no window: run to the end and print a summary
  gridarium record ants-tour -o ants.mp4       no window: film a preset
  gridarium params ants                        the parameters of a world";

/// Robots, Kara the ladybug and ant colonies in one window: tune them live and record videos.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// `robots`, `kara`, `ants`, a preset's name, or a file. Without it, the gallery
    source: Option<PathBuf>,
    #[command(flatten)]
    common: source::Common,
}

#[derive(Subcommand)]
enum Command {
    /// Run to the end without a window, and print a summary
    Run(run::Arguments),
    /// Write a video or a still without a window
    Record(record::Arguments),
    /// Mark Kara programs on 100 worlds of a task
    Check(check::Arguments),
    /// Run many seeds and parameter values into a CSV table
    Sweep(sweep::Arguments),
    /// Let ant bots play many games against each other
    Tournament(tournament::Arguments),
    /// Write two starter bots in Python into a folder
    #[command(after_help = "Example:\n  gridarium starter-bots bots/")]
    StarterBots {
        /// Files that are there already stay
        #[arg(default_value = ".")]
        folder: PathBuf,
    },
    /// List a world's parameters
    Params(params::Arguments),
    /// List the presets
    #[command(after_help = "Example:\n  gridarium presets")]
    Presets,
    /// Measure speed and memory, each beside a baseline
    Bench(bench::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  gridarium completions bash > ~/.local/share/bash-completion/completions/gridarium"
    )]
    Completions { shell: clap_complete::Shell },
}

/// Runs the `gridarium` program with the arguments of this process.
pub fn main() -> ExitCode {
    let Arguments { command, source, common } = Arguments::parse();
    let result = match command {
        None => {
            let source = source.or_else(|| common.implied_world().map(PathBuf::from));
            let document = common.open(source.as_deref().unwrap_or("robots".as_ref())).map_err(Failure::from);
            document.and_then(|document| crate::window::open(document, source.as_deref(), common.program.as_deref()))
        }
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Record(arguments)) => record::record(&arguments),
        Some(Command::Check(arguments)) => check::check(&arguments),
        Some(Command::Sweep(arguments)) => sweep::sweep(&arguments),
        Some(Command::Tournament(arguments)) => tournament::tournament(&arguments),
        Some(Command::StarterBots { folder }) => starter_bots::write(&folder),
        Some(Command::Params(arguments)) => params::list(&arguments),
        Some(Command::Presets) => presets::list(),
        Some(Command::Bench(arguments)) => bench::bench(&arguments),
        Some(Command::Completions { shell }) => {
            let mut completions = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gridarium", &mut completions);
            print(String::from_utf8_lossy(&completions))
        }
    };
    let (status, words) = match result {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::BadInput(words)) => (2, words),
        Err(Failure::Surroundings(words)) => (1, words),
    };
    remark(format!("error: {words}"));
    ExitCode::from(status)
}
