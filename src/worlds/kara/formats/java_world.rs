//! Greenfoot worlds that are written in Java. Their constructor is run on the built-in machine.

use crate::code::java::{self, Dialect, Entry, outline};
use crate::code::{Api, Call, Command, Datum, DatumKind, Program, Stop};
use crate::lessons::course::OtherFiles;
use crate::sim::{Cell, Direction, Kind, Layout, Piece, Size};
use crate::text::{Text, text};
use crate::worlds::kara::rules::pieces::{KARA, LEAF, LONGEST_SIDE, MUSHROOM, TREE};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;
use std::sync::Arc;

const MAX_OTHER_CLASSES: usize = 40;
/// About a second.
const MAX_STEPS: i64 = 100_000_000;
const TELL_SIZE: Call = Call::World(0);
const TELL_ACTOR: Call = Call::World(1);

static BUILDING: Api = Api {
    commands: &[
        Command {
            name: "World.$tellSize",
            takes: &[DatumKind::Int; 2],
            call: TELL_SIZE,
        },
        Command {
            name: "World.$tellActor",
            takes: &[
                DatumKind::Text,
                DatumKind::Int,
                DatumKind::Int,
                DatumKind::Int,
            ],
            call: TELL_ACTOR,
        },
    ],
    turn: None,
    help: &[],
    extras: &[&GREENFOOT],
};

static GREENFOOT: Dialect = Dialect {
    api: &BUILDING,
    objects: &[],
    sources: &[include_str!(
        "../../../../assets/java/kara/GreenfootWorld.java"
    )],
    entries: &[Entry {
        method: "$build",
        base_class: "WorldBuilder",
        driver: None,
        parameters: 0,
        heading: "void $build()",
    }],
    base_class: "World",
    blank: "",
    library: std::sync::OnceLock::new(),
};

pub struct JavaWorld {
    pub layout: Layout,
    /// How it differs from what Greenfoot would show.
    pub notes: Vec<Text>,
}

/// Its class, if the code is that of a world.
pub fn class_of(code: &str) -> Option<String> {
    let (class, parent) = outline::first_class(code)?;
    parent
        .is_some_and(|parent| parent.ends_with("World"))
        .then_some(class)
}

/// Only what an actor is matters here, and not what it does.
fn as_needed(code: &str) -> String {
    match outline::first_class(code) {
        Some((class, Some(parent))) if class_of(code).is_none() => {
            format!("class {class} extends {parent} {{ {class}(Object... values) {{}} }}")
        }
        _ => code.into(),
    }
}

fn compile(code: &str, class: &str, beside: OtherFiles) -> Result<Arc<dyn Program>, Text> {
    let mut whole = format!(
        "{code}\nclass $Start extends WorldBuilder {{ public void $build() {{ new {class}().$tell(); }} }}"
    );
    let mut taken = Vec::new();
    loop {
        let fault = match (java::LANGUAGE.compile)(&whole, &BUILDING) {
            Ok(program) => return Ok(program),
            Err(fault) => fault,
        };
        let name = whole.get(fault.span.clone()).unwrap_or_default().to_owned();
        let may_be_class = name.chars().all(char::is_alphanumeric) && !GREENFOOT.has_class(&name);
        if may_be_class
            && taken.len() < MAX_OTHER_CLASSES
            && !taken.contains(&name)
            && let Some(other) = beside(&format!("{name}.java"))
        {
            whole = format!("{whole}\n{}", as_needed(&other));
            taken.push(name);
        } else if fault.span.start < code.len() {
            return Err(fault.into());
        } else {
            return Err(fault.words);
        }
    }
}

/// What the constructor has made.
#[derive(Default)]
struct Told {
    size: (i64, i64),
    /// The kind, the cell, and the degrees clockwise from east.
    actors: Vec<(String, Cell, i32)>,
    is_random: bool,
}

fn run(program: Arc<dyn Program>) -> Result<Told, Text> {
    let mut machine = program.start();
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut told = Told::default();
    let mut fuel = MAX_STEPS;
    loop {
        let mut answer = Datum::Nothing;
        match machine.run(&mut fuel, false) {
            Stop::Finished | Stop::Asks(Call::Exit, _) => return Ok(told),
            Stop::Failed(words) => return Err(words),
            Stop::Asks(TELL_SIZE, sides) => told.size = (sides[0].long(), sides[1].long()),
            Stop::Asks(TELL_ACTOR, actor) => {
                let cell = Cell::new(actor[1].int(), actor[2].int());
                told.actors.push((
                    actor[0].text().unwrap_or_default().into(),
                    cell,
                    actor[3].int(),
                ));
            }
            Stop::Asks(Call::RandomFraction, _) => {
                told.is_random = true;
                answer = Datum::Real(rng.random());
            }
            Stop::Asks(Call::Nanoseconds, _) => answer = Datum::Long(0),
            Stop::Asks(..) => {}
            Stop::OutOfFuel | Stop::Statement => {
                return Err(text!(
                    "its constructor does not come to an end",
                    "ihr Konstruktor kommt zu keinem Ende"
                ));
            }
        }
        machine.answer(answer);
    }
}

impl Told {
    /// In Greenfoot anything can share a cell. Here only a leaf lies under Kara or a mushroom.
    fn into_world(self) -> Result<JavaWorld, Text> {
        let size = Size::checked(self.size.0, self.size.1, LONGEST_SIDE)?;
        let mut pieces: Vec<Piece> = Vec::new();
        let mut kinds_on = vec![Vec::<&Kind>::new(); size.area()];
        let mut left_out = BTreeSet::new();
        let mut has_kara = false;
        for (name, cell, degrees) in self.actors {
            let kind = [&KARA, &TREE, &LEAF, &MUSHROOM]
                .into_iter()
                .find(|kind| kind.name == name);
            let Some(kind) = kind.filter(|_| size.contains(cell)) else {
                left_out.insert(name);
                continue;
            };
            let there = &mut kinds_on[size.index(cell)];
            let goes_with =
                |other: &&Kind| [kind, *other].contains(&&LEAF) && ![kind, *other].contains(&&TREE);
            if there.contains(&kind) {
                continue;
            } else if !there.iter().all(goes_with) || (*kind == KARA && has_kara) {
                left_out.insert(format!("{name} {cell}"));
                continue;
            }
            let mut piece = Piece::new(kind, cell);
            if *kind == KARA {
                let ways = [
                    Direction::East,
                    Direction::South,
                    Direction::West,
                    Direction::North,
                ];
                piece.facing = ways[(degrees.rem_euclid(360) / 90) as usize];
                has_kara = true;
            }
            there.push(kind);
            pieces.push(piece);
        }
        let mut notes = Vec::new();
        if !left_out.is_empty() {
            let names = Text::same(Vec::from_iter(left_out).join(", ")).abridged();
            let words = text!(
                "Kara's world has no room for these, so they are left out",
                "Dafür hat Karas Welt keinen Platz, darum fehlt es"
            );
            notes.push(words.join(": ", names).join("", Text::same(".")));
        }
        if self.is_random {
            notes.push(text!(
                "The world is drawn at random, and this is one draw.",
                "Die Welt wird ausgelost, und dies ist eine Ziehung."
            ));
        }
        Ok(JavaWorld {
            layout: Layout::new(size, pieces),
            notes,
        })
    }
}

pub fn build(code: &str, class: &str, beside: OtherFiles) -> Result<JavaWorld, Text> {
    run(compile(code, class, beside)?)?.into_world()
}
