//! The command line, with one file a subcommand. Features and worlds add their own, through `subcommand/`.

mod bench;

mod params;
mod presets;

mod run;

mod summary;
mod terminal;

mod trace;

use crate::files::Failure;
use crate::subcommand::commands::Subcommands;
use crate::subcommand::output::{print, remark};
use crate::subcommand::sources::{SourceOptions, Sources};
use crate::subcommand::starter_bots::StarterBots;
use crate::text::Language;
use crate::ui::screen::Screen;
use crate::{window, worlds};
use bevy::prelude::*;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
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
    options: SourceOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Run to the end without a window, and print a summary
    Run(run::Arguments),
    /// Write starter bots in Python and PHP into a folder
    #[command(after_help = "Example:\n  gridarium starter-bots bots/")]
    StarterBots {
        /// Files that are there already stay
        #[arg(default_value = ".")]
        folder: PathBuf,
        /// Of their comments and messages
        #[arg(long, default_value = "en")]
        language: Language,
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
    #[cfg(windows)]
    crate::subcommand::parent::attach();
    crate::view::diorama::studio::quieten_drivers();
    let registry = worlds::registry();
    let matches = command_line(&registry).get_matches();
    let (status, words) = match dispatch(&matches, &registry) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::BadInput(words)) => (2, words),
        Err(Failure::Surroundings(words)) => (1, words),
    };
    remark(format!("error: {words}"));
    if matches.subcommand().is_none() {
        window::alert(&words);
    }
    ExitCode::from(status)
}

fn command_line(registry: &World) -> clap::Command {
    let sources = Sources::of(registry);
    let overlays = clap::builder::PossibleValuesParser::new(sources.catalog.overlay_names());
    let command = Arguments::command()
        .subcommands(registry.resource::<Subcommands>().definitions())
        .mut_subcommand("record", |record| {
            record.mut_arg("overlay", |overlay| overlay.value_parser(overlays))
        })
        .mut_subcommands(|subcommand| sources.add_flags(subcommand));
    sources.add_flags(command)
}

fn dispatch(matches: &ArgMatches, registry: &World) -> Result<(), Failure> {
    // `bench` opens windows, which write their own files again and again.
    if matches
        .subcommand_name()
        .is_some_and(|name| name != "bench")
    {
        crate::files::protect_inputs();
    }
    let sources = Sources::of(registry);
    if let Some(result) = registry.resource::<Subcommands>().run(matches, &sources) {
        return result;
    }
    let Arguments {
        command,
        source,
        options,
    } = Arguments::from_arg_matches(matches).unwrap_or_else(|error| error.exit());

    match command {
        None => {
            window::open_under_watch()?;
            let named = source.or_else(|| {
                sources
                    .implied_world(&options)
                    .map(|world| world.name.into())
            });
            let screen = if named.is_some() {
                Screen::Working
            } else {
                Screen::Gallery
            };
            let source = named.unwrap_or_else(|| sources.default_world().name.into());
            window::open(sources.scene(&source, &options)?, &source, screen)
        }
        Some(Command::Run(arguments)) => run::run(&arguments, &sources),
        Some(Command::Params(arguments)) => params::list(&arguments, &sources.catalog),
        Some(Command::StarterBots { folder, language }) => {
            registry.resource::<StarterBots>().write(&folder, language)
        }
        Some(Command::Presets) => presets::list(&sources.catalog),
        Some(Command::Bench(arguments)) => bench::bench(&arguments),
        Some(Command::Completions { shell }) => {
            let mut completions = Vec::new();
            clap_complete::generate(
                shell,
                &mut command_line(registry),
                "gridarium",
                &mut completions,
            );
            print(String::from_utf8_lossy(&completions))
        }
    }
}
