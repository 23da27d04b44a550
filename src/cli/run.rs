//! `gridarium run`

use super::source::{self, Common};
use super::summary;
use super::terminal::Terminal;
use super::trace::Trace;
use crate::files::Failure;
use crate::scene::presentation::Speed;
use crate::scene::{Run, SaveFormat};
use crate::sim::*;
use bevy::prelude::World;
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
    common: Common,
    /// Stop after N ticks; 0 only builds the world [default: 100000, or the end of a stored run]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    /// Write every tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Draw in the terminal
    #[arg(long)]
    ascii: bool,
    /// Ticks a second for --ascii on a terminal
    #[arg(long, value_name = "T", default_value = "1")]
    speed: Speed,
    /// Save by extension: .toml the scene, .run the whole run, .txt the robots' solution, .world Kara's world at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    arguments.save.as_deref().map(SaveFormat::of).transpose()?;
    let document = arguments.common.open(&arguments.source)?;
    let last_tick = arguments.ticks.unwrap_or(source::default_last_tick(&document));
    let mut trace = arguments.trace.as_deref().map(Trace::create).transpose()?;
    let mut terminal = arguments.ascii.then(|| Terminal::new(arguments.speed));
    let mut world = World::new();
    world.init_resource::<UserPresent>();
    let mut timeline = Timeline::start(&mut world, document.log, None);
    let (mut busy, mut shown) = (Duration::ZERO, None);
    loop {
        let tick = clock(&world).tick;
        if shown.replace(tick) != Some(tick) {
            if let Some(lines) = &mut trace
                && !lines.write(&world)?
            {
                trace = None;
            }
            if let Some(screen) = &mut terminal
                && !screen.draw(&world)?
            {
                terminal = None;
            }
        }
        let started = Instant::now();
        // With nobody watching, the whole run is one stretch.
        let goal = if trace.is_some() || terminal.is_some() { (tick + 1).min(last_tick) } else { last_tick };
        while !timeline.seek(&mut world, goal, Deadline::Never) {
            let answer = ask(rules(&world).question(&world).unwrap_or_default());
            timeline.edit(&mut world, Edit::Answer(answer))?;
            // Once the input has ended, every further dialog is cancelled at once.
            if matches!(timeline.log().edits.last(), Some(DatedEdit { edit: Edit::Answer(None), .. })) {
                world.remove_resource::<UserPresent>();
            }
        }
        busy += started.elapsed();
        if clock(&world).tick == tick {
            break;
        }
    }
    trace.map(Trace::finish).transpose()?;
    if let Some(path) = &arguments.save {
        Run { presentation: document.presentation, log: timeline.log().up_to(clock(&world)) }
            .save(path, &JobControl::default())?;
    }
    super::print(if arguments.json { summary::as_json(&world, busy) } else { summary::in_words(&world) })
}

/// A line of standard input for a program's dialog; `None` at its end.
fn ask(question: &str) -> Option<String> {
    use std::io::{BufRead, IsTerminal, Read};
    const LONGEST_LINE: u64 = 1 << 20;
    if std::io::stdin().is_terminal() {
        super::remark(question);
    }
    let mut line = Vec::new();
    let length = std::io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    (length > 0).then(|| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).into())
}
