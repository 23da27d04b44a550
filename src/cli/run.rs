//! `gridarium run`

use super::summary;
use super::terminal::Terminal;
use super::trace::Trace;
use crate::document::formats::SaveFormat;
use crate::document::notice::Notice;
use crate::document::scene::Run;
use crate::document::viewing::Speed;
use crate::files;
use crate::files::Failure;
use crate::jobs::{Deadline, JobControl};
use crate::sim::{Edit, Simulation, UserPresent};
use crate::subcommand::output::{print, remark};
use crate::subcommand::progress::clean_up_on_ctrl_c;
use crate::subcommand::sources::{SourceOptions, Sources, default_last_tick};
use crate::text::{Text, text};
use bevy::prelude::*;
use std::path::PathBuf;
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  gridarium run robots --set strategy=classic --ascii\n  gridarium run ants --seed 3 --json --save game.run"
)]
pub(super) struct Arguments {
    /// `robots`, `kara`, `ants`, a preset's name, or a file
    source: PathBuf,
    #[command(flatten)]
    options: SourceOptions,
    /// Stop after N ticks; 0 only builds the world [default: 100000, or the end of a stored run]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write what happens in every tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Draw in the terminal
    #[arg(long)]
    ascii: bool,
    /// Ticks a second for --ascii on a terminal
    #[arg(long, value_name = "T", default_value = "1")]
    speed: Speed,
    /// Save by extension: .toml the scene, .run the whole run, .txt the robots' solution, .world
    /// Kara's world at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// What follows the run tick by tick. Each drops out once nobody reads it any more.
struct Watchers {
    traces: Vec<Trace>,
    terminal: Option<Terminal>,
}

impl Watchers {
    fn new(arguments: &Arguments) -> Result<Self, Failure> {
        let entities = arguments.trace.iter().map(|path| Trace::of_entities(path));
        let events = arguments.events.iter().map(|path| Trace::of_events(path));
        Ok(Self {
            traces: entities.chain(events).collect::<Result<_, _>>()?,
            terminal: arguments.ascii.then(|| Terminal::new(arguments.speed)),
        })
    }

    fn are_there(&self) -> bool {
        !self.traces.is_empty() || self.terminal.is_some()
    }

    fn show(&mut self, world: &World) -> Result<(), Failure> {
        for mut trace in std::mem::take(&mut self.traces) {
            if trace.write(world)? {
                self.traces.push(trace);
            }
        }
        if let Some(terminal) = &mut self.terminal
            && !terminal.draw(world)?
        {
            self.terminal = None;
        }
        Ok(())
    }
}

fn check_outputs_differ(arguments: &Arguments) -> Result<(), Text> {
    let outputs = [&arguments.trace, &arguments.events, &arguments.save];
    let mut seen = Vec::new();
    for path in outputs.into_iter().flatten() {
        let is_stream = path.exists() && !path.is_file();
        if seen.contains(&path) && !is_stream {
            let problem = text!(
                "two outputs would go to this file. Give each a name of its own.",
                "zwei Ausgaben würden in diese Datei gehen. Gib jeder einen eigenen Namen."
            );
            return Err(files::about(path, problem));
        }
        seen.push(path);
    }
    Ok(())
}

pub(super) fn run(arguments: &Arguments, sources: &Sources) -> Result<(), Failure> {
    clean_up_on_ctrl_c();
    let Run { presentation, log } = sources.run(&arguments.source, &arguments.options)?;
    let save = arguments.save.as_deref().map(|path| -> Result<_, Failure> {
        let format = SaveFormat::of(path, log.start.spec.world_type, &sources.catalog)?;
        files::check_writable(path)?;
        Ok((format, path))
    });
    let save = save.transpose()?;
    check_outputs_differ(arguments)?;
    let last_tick = arguments.ticks.unwrap_or(default_last_tick(&log));
    let mut watchers = Watchers::new(arguments)?;
    let mut simulation = Simulation::start(log, None);
    simulation.world_mut().init_resource::<UserPresent>();
    let mut busy = Duration::ZERO;
    loop {
        let tick = simulation.clock().tick;
        watchers.show(simulation.world())?;
        let started = Instant::now();
        // With nobody watching, the whole run is one stretch.
        let goal = if watchers.are_there() {
            (tick + 1).min(last_tick)
        } else {
            last_tick
        };
        run_with_answers(&mut simulation, goal)?;
        busy += started.elapsed();
        if simulation.clock().tick == tick {
            break;
        }
    }
    for trace in watchers.traces {
        trace.finish()?;
    }
    if let Some((format, path)) = save {
        let run = Run {
            presentation,
            log: simulation.log().up_to(simulation.clock()),
        };
        if let Some(notice) =
            Notice::left_out(&format.write(&run, path, &sources.catalog, &JobControl::default())?)
        {
            remark(format_args!("note: {}", notice.words));
        }
    }
    let world = simulation.world();
    summary::print_warnings(world);
    print(if arguments.json {
        summary::as_json(world, busy)
    } else {
        summary::in_words(world)
    })
}

fn run_with_answers(simulation: &mut Simulation, tick: u64) -> Result<(), Text> {
    while !simulation.run_to(tick, Deadline::Never) {
        let program = simulation.world_type().program;
        let answer = ask(program
            .and_then(|program| program.question(simulation.world()))
            .unwrap_or_default());
        // Once the input has ended, every further dialog is cancelled at once.
        if answer.is_none() {
            simulation.world_mut().remove_resource::<UserPresent>();
        }
        simulation.edit(Edit::Answer(answer))?;
    }
    Ok(())
}

/// A line of standard input for a program's dialog; `None` at its end.
fn ask(question: &str) -> Option<String> {
    use std::io::{BufRead, IsTerminal, Read};
    const LONGEST_LINE: u64 = 1 << 20;
    if std::io::stdin().is_terminal() {
        remark(question);
    }
    let mut line = Vec::new();
    let length = std::io::stdin()
        .lock()
        .take(LONGEST_LINE)
        .read_until(b'\n', &mut line)
        .ok()?;
    (length > 0).then(|| {
        String::from_utf8_lossy(&line)
            .trim_end_matches(['\r', '\n'])
            .into()
    })
}
