use super::*;
use crate::code::sketch::Colour;
use crate::code::{java, python};
use crate::jobs::Deadline;
use crate::sim::testing::{cells_of, digest, finish, spec, world_of};
use crate::sim::{Ending, MemoryMeter, RunLog, Simulation, WorldSpec, debugger, verdict};
use crate::worlds::ants::rules::ANT_WORLD;
use crate::worlds::ants::rules::names::own_name;
use crate::worlds::ants::rules::pieces::ANT;
use crate::worlds::ants::rules::seating::Player;

const IN_PYTHON: &str = "turns = 0\ndef choose(ant):\n    global turns\n    turns += 1\n    \
    marks.cell(ant['xcoord'], ant['ycoord'], 'red')\n    marks.say(turns)\n    \
    return 'N' if ant['area'][13] == 'water' else ['E', 'S', 'SW', 'NE'][(turns + ant['food']) % 4]\n";
const IN_JAVA: &str = "int turns;\nString choose(Ant ant) {\n  turns++;\n  marks.cell(ant.xcoord, ant.ycoord, \"rot\");\n  marks.say(turns);\n  \
    return ant.at(1, 0).equals(\"water\") ? \"N\" : new String[] {\"E\", \"S\", \"SW\", \"NE\"}[(turns + ant.food) % 4];\n}\n";

fn in_python(code: &str) -> Source {
    Source::code(&python::LANGUAGE, code)
}

fn game(code: Source) -> WorldSpec {
    let mut spec = spec(&ANT_WORLD, 3, &[("rounds", &40)]);
    spec.set("source", &code.into()).unwrap();
    spec
}

#[test]
fn the_same_bot_in_both_languages_plays_the_same_game_and_draws_the_same() {
    let [in_python, in_java] =
        [in_python(IN_PYTHON), Source::code(&java::LANGUAGE, IN_JAVA)].map(|code| {
            let mut world = world_of(game(code));
            assert_eq!(finish(&mut world), Ending::Finished);
            let sketch = &world.resource::<Brains>().by_colony[&0].sketch;
            (
                cells_of(&world, &ANT),
                sketch.cells.clone(),
                sketch.sayings.clone(),
            )
        });
    assert_eq!(in_python, in_java);
    assert!(
        in_python.1.len() > 5
            && in_python
                .1
                .values()
                .all(|colour| *colour == Colour(0xe5323b))
    );
    assert!(!in_python.2.is_empty());
}

#[test]
fn going_back_brings_back_the_bots_memory_and_its_marks() {
    let log = RunLog::new(
        game(in_python(
            &format!("import random\n{IN_PYTHON}")
                .replace("turns += 1", "turns += random.randrange(3)"),
        ))
        .build()
        .unwrap(),
    );
    let mut simulation = Simulation::start(log, Some(MemoryMeter::default()));
    let mut state_at = |tick| {
        simulation.seek(tick, Deadline::Never);
        let sayings = simulation.world().resource::<Brains>().by_colony[&0]
            .sketch
            .sayings
            .clone();
        (digest(simulation.world_mut()), sayings)
    };
    let (early, late) = (state_at(7), state_at(35));
    assert_ne!(early, late);
    assert_eq!((state_at(7), state_at(35)), (early, late));
}

#[test]
fn a_fault_stops_the_game_of_its_author_and_puts_an_entered_bot_out() {
    for (code, words) in [
        (
            "def choose(ant):\n    return ant['x']\n",
            "line 2: The dict",
        ),
        ("def choose(ant):\n    pass\n", "lack its `return`"),
        (
            "def choose(ant):\n    while True: pass\n",
            "computes for too long",
        ),
        (
            "def choose(ant):\n    marks.cell(1, 1, 'plaid')\n",
            "`plaid` is no colour",
        ),
        ("def choose(ant)\n", "line 1:"),
    ] {
        let mut world = world_of(game(in_python(code)));
        assert_eq!(finish(&mut world), Ending::Error);
        assert!(verdict(&world).unwrap().words.en.contains(words), "{code}");

        let mut entered = spec(&ANT_WORLD, 3, &[("rounds", &5)]);
        Player::written("Anna", "anna.py".as_ref(), in_python(code))
            .take_seat(&mut entered, 1)
            .unwrap();
        let mut world = world_of(entered);
        assert_eq!(
            (finish(&mut world), own_name(&world, 1)),
            (Ending::Finished, Some("Anna".into()))
        );
        let expulsion = world.resource::<Colonies>().all[1].expulsion.clone();
        assert!(expulsion.unwrap().reason.en.contains(words), "{code}");
    }
}

#[test]
fn the_debugger_stops_in_each_ants_turn_and_changes_nothing() {
    let mut world = world_of(game(in_python(IN_PYTHON)));
    let before = (digest(&mut world), cells_of(&world, &ANT));
    assert!(debugger::to_end_of_beat(&mut world));
    let shown = debugger::shown(&world).unwrap();
    assert_eq!(
        (shown.line(), shown.machine().unwrap().fields()),
        (7, vec![("turns".into(), "3".into())])
    );
    assert_eq!((digest(&mut world), cells_of(&world, &ANT)), before);
}

#[test]
fn only_a_file_without_input_of_its_own_is_taken_for_such_a_bot() {
    let starter = include_str!("../../../../../assets/bots/stdio_bot.py");
    let choose = starter.split("for line in sys.stdin").next().unwrap();
    assert_eq!(
        [starter, choose, "kara.move()"].map(|code| api::is_bot(&in_python(code))),
        [false, true, false]
    );
    let mut world = world_of(game(in_python(choose)));
    finish(&mut world);
    assert!(world.resource::<Colonies>().all[0].score > 0);
}
