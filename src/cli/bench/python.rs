//! Ordinary Python programs beside CPython, and a game of four Python bots.

use super::gauges::seconds;
use super::{Measurement, scene};
use crate::code::{Datum, Source, Stop, python};
use crate::files::Failure;
use crate::jobs::Deadline;
use crate::sim::{Simulation, Value};
use crate::subcommand::output::remark;
use crate::text::Text;
use crate::worlds::ants::rules::params::SOURCES;
use crate::worlds::kara::rules::api::KARA_API;
use std::process::Command;

const ROUNDS: usize = 3;
const COLONIES: usize = 4;
const PROGRAMS: [(&str, &str); 3] = [
    (
        "sieve",
        include_str!("../../../assets/python/bench/sieve.py"),
    ),
    (
        "search",
        include_str!("../../../assets/python/bench/search.py"),
    ),
    ("shop", include_str!("../../../assets/python/bench/shop.py")),
];
const STARTER_BOT: &str = include_str!("../../../assets/bots/stdio_bot.py");
/// CPython times itself, so that its start does not count.
const TIMER: &str = "import sys, time; start = time.perf_counter(); exec(sys.argv[1], {}); print(time.perf_counter() - start)";

fn in_cpython(program: &str) -> Option<f64> {
    let output = Command::new("python3")
        .args(["-c", TIMER, program])
        .output()
        .ok()?;
    String::from_utf8(output.stdout)
        .ok()?
        .lines()
        .last()?
        .parse()
        .ok()
}

fn in_machine(program: &str) -> Result<f64, Text> {
    let mut machine = Source::code(&python::LANGUAGE, program)
        .compile(&KARA_API)?
        .start();
    let mut stop = Stop::Finished;
    let time = seconds(|| {
        let mut fuel = i64::MAX;
        stop = machine.run(&mut fuel, false);
        while let Stop::Asks(..) = stop {
            machine.answer(Datum::Nothing);
            stop = machine.run(&mut fuel, false);
        }
    });
    match stop {
        Stop::Failed(words) => Err(words),
        _ => Ok(time),
    }
}

fn game() -> Result<Measurement, Text> {
    let choose = STARTER_BOT
        .split("for line in sys.stdin")
        .next()
        .unwrap_or_default();
    let mut scene = scene("ants", &[])?;
    for source in &SOURCES[..COLONIES] {
        scene.spec.set(
            source.key,
            &Value::from(Source::code(&python::LANGUAGE, choose)),
        )?;
    }
    let mut simulation = Simulation::start(scene.build()?.log, None);
    let time = seconds(|| _ = simulation.run_to(u64::MAX, Deadline::Never));
    Ok(Measurement::new(
        "a game of four Python bots",
        (time, "s"),
        (10.0, "ten seconds"),
    ))
}

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    let mut figures = Vec::new();
    for (name, program) in PROGRAMS {
        let (mut own, mut theirs) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..ROUNDS {
            own = own.min(in_machine(program)?);
            theirs = theirs.min(in_cpython(program).unwrap_or(f64::INFINITY));
        }
        let baseline = if theirs.is_finite() {
            (1.0 / theirs, "CPython")
        } else {
            (1.0, "one a second")
        };
        if theirs.is_infinite() {
            remark("note: `python3` could not be started to compare with");
        }
        figures.push(Measurement::new(
            format!("Python: {name}"),
            (1.0 / own, "runs/s"),
            baseline,
        ));
    }
    figures.push(game()?);
    Ok(figures)
}
