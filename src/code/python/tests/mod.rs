//! The machine alone. `tests/python/` has programs, each with what CPython 3.11 prints.

mod limits;
mod messages;

use super::{Dialect, LANGUAGE};
use crate::code::{Api, Call, Datum, Machine, Source, Stop};
use crate::sim::mangling::mangled;
use crate::text::Text;
use std::path::Path;

static NO_WORLD: Api = Api {
    commands: &[],
    turn: None,
    help: &[],
    extras: &[&Dialect {
        objects: &[],
        blank: "",
    }],
};

fn start(code: &str) -> Result<Box<dyn Machine>, Text> {
    Ok(Source::code(&LANGUAGE, code).compile(&NO_WORLD)?.start())
}

/// `None` while it goes on.
fn run_slice(
    machine: &mut dyn Machine,
    fuel: &mut i64,
    is_watched: bool,
    printed: &mut String,
) -> Option<Result<(), Text>> {
    match machine.run(fuel, is_watched) {
        Stop::Asks(call, data) => {
            printed.extend(
                data.iter()
                    .filter_map(Datum::text)
                    .filter(|_| call == Call::Print),
            );
            machine.answer(match call {
                Call::RandomFraction => Datum::Real(0.5),
                Call::Nanoseconds => Datum::Long(0),
                _ => Datum::Nothing,
            });
            None
        }
        Stop::Statement | Stop::OutOfFuel => None,
        Stop::Finished => Some(Ok(())),
        Stop::Failed(words) => Some(Err(words.on_line(machine.line() as usize))),
    }
}

fn run_with(code: &str, mut fuel: i64) -> Result<String, Text> {
    let (mut machine, mut printed) = (start(code)?, String::new());
    while fuel > 0 {
        if let Some(end) = run_slice(&mut *machine, &mut fuel, false, &mut printed) {
            return end.map(|()| printed);
        }
    }
    Err(Text::same("out of fuel"))
}

fn run(code: &str) -> Result<String, Text> {
    run_with(code, 500_000_000)
}

/// Each with its name and its output.
fn programs() -> Vec<[String; 3]> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/python");
    let mut files: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.retain(|file| file.extension() == Some("py".as_ref()));
    files.sort();
    assert!(files.len() > 40);
    let read = |file: &Path| std::fs::read_to_string(file).unwrap();
    files
        .iter()
        .map(|file| {
            [
                file.display().to_string(),
                read(file),
                read(&file.with_extension("out")),
            ]
        })
        .collect()
}

#[test]
fn each_program_prints_what_cpython_prints() {
    for [name, code, expected] in programs() {
        assert_eq!(run(&code), Ok(expected), "{name}");
    }
}

#[test]
fn a_copy_goes_on_alike_wherever_it_was_paused_and_looked_at() {
    for [name, code, expected] in programs() {
        let (mut machine, mut printed) = (start(&code).unwrap(), String::new());
        for slice in 0_u32.. {
            let is_close = slice < 300;
            let fuel = &mut if is_close {
                i64::from(slice % 7)
            } else {
                20_000
            };
            if let Some(end) = run_slice(
                &mut *machine,
                fuel,
                is_close && slice % 2 == 0,
                &mut printed,
            ) {
                assert_eq!((end, printed), (Ok(()), expected), "{name}");
                break;
            }
            let copy = machine.copy();
            if slice % 10 == 0 {
                assert_eq!(
                    (copy.fields(), copy.calls(5).len(), copy.digest(5000)),
                    (
                        machine.fields(),
                        machine.calls(5).len(),
                        machine.digest(5000)
                    )
                );
            }
            machine = copy;
        }
    }
}

#[test]
fn a_mangled_program_runs_or_is_refused_and_crashes_nothing() {
    let programs = programs();
    let samples: Vec<&str> = programs.iter().map(|[_, code, _]| code.as_str()).collect();
    let crashed = Text::from(crate::jobs::Crashed).en;
    let mut have_run = 0;
    for code in mangled(&samples, 500) {
        have_run += usize::from(start(&code).is_ok());
        if let Err(words) = run_with(&code, 300_000) {
            assert!(
                !words.en.contains(&crashed) && words.en.len() < 1000,
                "{words}"
            );
        }
    }
    assert!(have_run > 50, "{have_run}");
}

#[test]
fn a_program_takes_along_the_files_that_it_imports() {
    let beside = |name: &str| match name {
        "shapes.py" => Some(
            "from units import *\ndef area(side):\n    return side * side / SCALE\n".to_owned(),
        ),
        "units.py" => Some("SCALE = 2\nprint(__name__)\n".to_owned()),
        _ => None,
    };
    let whole = super::with_own_files(
        "import math, shapes\nprint(shapes.area(3), __name__)\n",
        &beside,
    )
    .unwrap();
    assert_eq!(run(&whole).unwrap(), "units\n4.5 __main__\n");
    assert_eq!(super::with_own_files(&whole, &beside), None);

    let broken = whole.replace("SCALE = 2", "SCALE = 0");
    let line = broken
        .lines()
        .position(|line| line.contains("return side"))
        .unwrap()
        + 1;
    assert!(
        run(&broken)
            .unwrap_err()
            .en
            .starts_with(&format!("line {line}: This divides by zero"))
    );
}

#[test]
fn what_is_printed_within_a_containers_comparison_comes_in_its_place() {
    let code = "class A:\n    def __eq__(self, other):\n        print('asked')\n        return False\n\
        print(1 in [A()])\n1 in [A()]\n";
    assert_eq!(run(code).unwrap(), "asked\nFalse\nasked\n");
}

#[test]
fn the_variables_are_those_that_a_pupil_has_named() {
    let code = "import math\ncells = {(1, 2): [3.5, 'a']}\ndef f(n):\n    for i in range(n):\n        print(i)\nf(2)\n";
    let mut machine = start(code).unwrap();
    assert!(matches!(
        machine.run(&mut 1000, false),
        Stop::Asks(Call::Print, _)
    ));
    let pair = |name: &str, value: &str| (name.to_owned(), value.to_owned());
    assert_eq!(machine.fields(), [pair("cells", "{(1, 2): [3.5, 'a']}")]);
    let calls: Vec<_> = machine
        .calls(9)
        .into_iter()
        .map(|call| (call.name, call.line, call.variables))
        .collect();
    assert_eq!(
        calls,
        [
            ("f".into(), 5, vec![pair("n", "2"), pair("i", "0")]),
            (String::new(), 6, vec![])
        ]
    );
}
