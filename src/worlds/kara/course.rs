//! Kara's tasks as a course for pupils, and how a program is marked on them.

use super::formats::scenario;
use super::rules::KARA_WORLD;
use super::rules::api::KARA_API;
use super::rules::automaton::file;
use super::rules::automaton::{Automaton, Row, State};
use super::rules::params::{CORRIDORS, TASK, WIDTH};
use super::rules::runner::Runner;
use super::rules::tasks::TaskKind;
use crate::code::Source;
use crate::code::java::outline;
use crate::lessons::course::{BuiltInTask, Course, Generated, Limits};
use crate::sim::Params;
use crate::sim::params::Choice;
use crate::text::{Language, Phrase};

pub(super) static COURSE: Course = Course {
    world_type: &KARA_WORLD,
    title: Phrase("Kara", "Kara"),
    place: 1,
    generated: Some(Generated {
        task: &TASK,
        tasks: || EASIEST_FIRST.map(built_in).into(),
        vary,
    }),
    first_steps: Some(include_str!(
        "../../../assets/exercises/kara-first-steps.tasks"
    )),
    // Far more than any sensible program needs on worlds of these sizes.
    limits: Limits {
        ticks: 20_000,
        steps_a_world: 10_000_000,
        steps: 200_000_000,
        gives_up: true,
    },
    steps: |world| world.resource::<Runner>().steps,
    scoring: None,
    fixed_goal: None,
    blank_rows: &[
        ".........",
        ".........",
        ".>.......",
        ".........",
        ".........",
    ],
    is_program,
    assemble: |code, beside| {
        scenario::with_classes_from(code, beside)
            .or_else(|| code.with_imports(beside))
            .unwrap_or_else(|| code.clone())
    },
    in_print: |code, language| match machine_in(code) {
        Some(machine) => machine_in_print(&machine, language),
        None => code.text().into(),
    },
    essence: |code| match machine_in(code) {
        Some(machine) => machine_essence(&machine),
        None => code.essence(),
    },
};

const EASIEST_FIRST: [TaskKind; 8] = [
    TaskKind::Leaves,
    TaskKind::Tunnel,
    TaskKind::Trees,
    TaskKind::Trail,
    TaskKind::Wall,
    TaskKind::Labyrinth,
    TaskKind::Mushrooms,
    TaskKind::Invert,
];

fn vary(params: &mut Params, number: usize) {
    params.follow(&WIDTH, 3 + number / 7);
    params.follow(&CORRIDORS, 1 + number % 5);
}

fn built_in(task: TaskKind) -> BuiltInTask {
    BuiltInTask {
        name: TaskKind::OPTIONS[task as usize].name,
        text: task.words(),
        hint: hint(task),
        solution: task.solution(),
        python_solution: task.python_solution(),
        python_hint: python_hint(task),
    }
}

fn hint(task: TaskKind) -> Phrase {
    match task {
        TaskKind::Leaves => Phrase(
            "On each cell, ask `kara.onLeaf()` before you go on. The loop ends in front of the tree: has that last cell had its turn?",
            "Frag auf jedem Feld `kara.onLeaf()`, bevor du weitergehst. Die Schleife endet vor dem Baum: War dieses letzte Feld schon an der Reihe?",
        ),
        TaskKind::Tunnel => Phrase(
            "Use two loops: one up to the tunnel, and one through it. In the tunnel, `kara.treeLeft() && kara.treeRight()` holds.",
            "Nimm zwei Schleifen: eine bis zum Tunnel und eine hindurch. Im Tunnel gilt `kara.treeLeft() && kara.treeRight()`.",
        ),
        TaskKind::Trees => Phrase(
            "Write a method that goes round trees. Step aside, walk on while a tree is beside you, and step back into the row.",
            "Schreibe eine Methode, die um Bäume herumgeht: ausweichen, weitergehen, solange ein Baum neben dir steht, und zurück in die Reihe.",
        ),
        TaskKind::Trail => Phrase(
            "Kara only sees a leaf that she stands on. Try a step, and if there is none, come back and try another direction.",
            "Kara sieht nur das Blatt, auf dem sie steht. Probiere einen Schritt, und liegt dort keines, geh zurück und versuch eine andere Richtung.",
        ),
        TaskKind::Wall => Phrase(
            "There are three cases: no tree on the right, a tree on the right and a free way ahead, and trees on the right and ahead.",
            "Es gibt drei Fälle: rechts kein Baum, rechts ein Baum und vorne frei, rechts und vorne ein Baum.",
        ),
        TaskKind::Labyrinth => Phrase(
            "Heading east, the exits are on Kara's left, and heading west on her right. Remember in a variable which way she is going.",
            "Richtung Osten liegen die Ausgänge links von Kara, Richtung Westen rechts. Merke dir in einer Variablen, wohin sie gerade geht.",
        ),
        TaskKind::Mushrooms => Phrase(
            "Solve one row first: push, and walk back to the tree. Then do that for each row.",
            "Löse zuerst eine Reihe: schieben und zum Baum zurückgehen. Wiederhole das dann für jede Reihe.",
        ),
        TaskKind::Invert => Phrase(
            "Write one method for a cell and one for a row. After a row, walk back and go down by one.",
            "Schreibe eine Methode für ein Feld und eine für eine Reihe. Geh nach einer Reihe zurück und ein Feld nach unten.",
        ),
        TaskKind::Blank => Phrase("", ""),
    }
}

/// Where that for Java does not fit.
fn python_hint(task: TaskKind) -> Option<Phrase> {
    (task == TaskKind::Tunnel).then_some(Phrase(
        "Use two loops: one up to the tunnel, and one through it. In the tunnel, `kara.treeLeft() and kara.treeRight()` holds.",
        "Nimm zwei Schleifen: eine bis zum Tunnel und eine hindurch. Im Tunnel gilt `kara.treeLeft() and kara.treeRight()`.",
    ))
}

/// A Greenfoot scenario's own classes have an `act()` too.
fn is_program(code: &Source) -> bool {
    let tokens = outline::tokens(code.text());
    let is_scenery = |pair: &[String]| {
        (pair[0] == "extends" && ["Actor", "World"].contains(&pair[1].as_str()))
            || (pair[0] == "class" && ["Kara", "KaraIO", "KaraSokoban"].contains(&pair[1].as_str()))
    };
    code.is_diagram() || (code.has_entry(&KARA_API) && !tokens.windows(2).any(is_scenery))
}

fn machine_in(code: &Source) -> Option<Automaton> {
    code.is_diagram().then(|| file::read(code.text()).ok())?
}

fn machine_in_print(machine: &Automaton, language: Language) -> String {
    let mut lines = Vec::new();
    for (number, state) in machine
        .states
        .iter()
        .enumerate()
        .filter(|(_, state)| !state.is_final)
    {
        let start = if machine.start == Some(number) {
            Phrase(" (start)", " (Anfang)").get(language)
        } else {
            ""
        };
        lines.push(format!("{}{start}", state.name));
        for row in &state.rows {
            let commands: Vec<&str> = row
                .commands
                .iter()
                .map(|command| command.label().get(language))
                .collect();
            let commands = if commands.is_empty() {
                Phrase("nothing", "nichts").get(language).into()
            } else {
                commands.join(", ")
            };
            let then = Phrase("then", "dann").get(language);
            let next = &machine.states[row.next].name;
            lines.push(format!(
                "  {}: {commands}; {then} {next}",
                case_in_words(state, row, language)
            ));
        }
    }
    lines.join("\n")
}

fn case_in_words(state: &State, row: &Row, language: Language) -> String {
    let answers = state.sensors.iter().filter_map(|sensor| {
        let answer = if row.case.answer(*sensor)? {
            Phrase("yes", "ja")
        } else {
            Phrase("no", "nein")
        };
        Some(format!(
            "{} {}",
            sensor.label().get(language),
            answer.get(language)
        ))
    });
    let answers: Vec<String> = answers.collect();
    if answers.is_empty() {
        Phrase("always", "immer").get(language).into()
    } else {
        answers.join(", ")
    }
}

/// Without its states' names and places.
fn machine_essence(machine: &Automaton) -> Vec<String> {
    let rows = machine.states.iter().map(|state| &state.rows);
    let listed = rows.flatten().flat_map(|row| {
        let commands = row.commands.iter().map(|command| command.name().to_owned());
        let ends = [format!("{:?}", row.case), row.next.to_string()];
        // A command in Java is several words and signs, and should weigh as much here.
        commands
            .chain(ends)
            .flat_map(|word| std::iter::repeat_n(word, 3))
    });
    listed.collect()
}
