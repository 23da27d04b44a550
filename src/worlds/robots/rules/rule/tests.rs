use crate::jobs::JobControl;
use crate::lessons::marking::trial;
use crate::sim::debugger::{self, Debugger};
use crate::sim::testing::{cells_of, checked_tick, drawn, finish, spec, stat, world_of};
use crate::sim::{Cell, Ending, Identity, Roster, clock, verdict};
use crate::worlds::robots::programming::COURSE;
use crate::worlds::robots::rules::ROBOT_WORLD;
use crate::worlds::robots::rules::pieces::ROBOT;
use bevy::prelude::World;

fn ruled(rows: &str, code: &str) -> World {
    drawn(&ROBOT_WORLD, rows, &[("source", &code)])
}

#[test]
fn the_exercises_rule_in_java_is_classic_move_for_move() {
    for seed in 0..60u64 {
        let [mut classic, mut java] = ["classic", "classic-java"].map(|strategy| {
            let settings: [(&str, &dyn ToString); 5] = [
                ("strategy", &strategy),
                ("width", &(9 + seed)),
                ("height", &12),
                ("robots", &(1 + seed % 12)),
                ("jumps", &(seed % 3 == 0)),
            ];
            world_of(spec(&ROBOT_WORLD, seed, &settings))
        });
        while checked_tick(&mut classic) | checked_tick(&mut java) {
            assert_eq!(
                cells_of(&classic, &ROBOT),
                cells_of(&java, &ROBOT),
                "seed {seed}"
            );
        }
        assert_eq!(
            (verdict(&classic), clock(&classic)),
            (verdict(&java), clock(&java)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_step_that_is_too_long_is_named_when_the_robot_is_stuck() {
    let mut world = ruled("A.......a", "void step() { robot.move(8, 0); }");
    assert_eq!(finish(&mut world), Ending::Stuck);
    let words = &verdict(&world).unwrap().words.en;
    assert_eq!(
        words
            .matches("`robot.move(8, 0)` in line 1 is too far")
            .count(),
        1,
        "{words}"
    );
}

#[test]
fn each_robot_has_its_own_fields_and_sees_the_moves_before_it() {
    let code = "static int turns; void step() { turns++; System.out.println(robot.name() + turns + field.isOccupied(robot.x() + 1, 0)); robot.move(1, 0); turns = 99; }";
    let mut world = ruled("BA.ba", code);
    assert_eq!(finish(&mut world), Ending::Solved);
    assert_eq!(
        stat(&world, "output"),
        serde_json::json!([
            "A1false", "B1false", "A2false", "B2false", "A3false", "B3false"
        ])
    );

    let mut world = ruled("AB.ab", code);
    checked_tick(&mut world);
    assert_eq!(cells_of(&world, &ROBOT), [Cell::new(0, 0), Cell::new(2, 0)]);
}

#[test]
fn a_refused_step_is_a_wait_and_the_edges_count_as_occupied() {
    for step in [
        "robot.move(2, 0);",
        "robot.move(0, -1);",
        "robot.move(Integer.MIN_VALUE, 257);",
        "",
    ] {
        let mut world = ruled("A..a", &format!("void step() {{ {step} }}"));
        assert_eq!(
            (finish(&mut world), clock(&world).tick),
            (Ending::Stuck, 0),
            "{step}"
        );
    }
    let mut world = ruled(
        "A#a",
        "class Mine extends RobotRule { public void step() { for (int x = -1; x < 4; x++) System.out.print(field.isOccupied(x, 0) ? 1 : 0); } }",
    );
    finish(&mut world);
    assert_eq!(stat(&world, "output")[0], "11101");
}

#[test]
fn a_fault_names_its_robot_and_line_and_moves_nobody() {
    for (code, words) in [
        (
            "void step() {\nif (robot.name().equals(\"B\")) { int[] a = {}; a[0]++; }\nrobot.move(1, 0); }",
            "Robot B, line 2:",
        ),
        ("void step() { while (true) {} }", "does not come to an end"),
        (
            "void step() { while (true) System.out.print(1); }",
            "does not come to an end",
        ),
        (
            "{ robot.move(1, 0); } void step() {}",
            "only inside `step()`",
        ),
        ("robot.move(1, 0);", "void step()"),
    ] {
        let mut world = ruled("A..a/B..b", code);
        assert_eq!(finish(&mut world), Ending::Error, "{code}");
        assert!(
            verdict(&world).unwrap().words.en.contains(words),
            "{:?}",
            verdict(&world)
        );
        assert_eq!(stat(&world, "moves"), 0);
    }
}

#[test]
fn a_rule_that_remembers_is_not_taken_for_a_loop() {
    let code =
        "int turns; void step() { turns++; robot.move(turns > 20 || robot.x() == 0 ? 1 : -1, 0); }";
    assert_eq!(finish(&mut ruled("A..a", code)), Ending::Solved);
    assert_eq!(
        finish(&mut ruled("A..a", &code.replace("turns++;", ""))),
        Ending::Looping
    );
}

#[test]
fn the_debugger_shows_the_followed_robot_and_changes_nothing() {
    let mut world = ruled(
        "BA.ba",
        "void step() {\nboolean blocked = field.isOccupied(robot.x() + 1, 0);\nrobot.move(1, 0);\n}",
    );
    let second = *world.get::<Identity>(Roster::of(&world)[1]).unwrap();
    world.resource_mut::<Debugger>().follow(Some(second));
    assert!(debugger::to_end_of_beat(&mut world));
    let shown = debugger::shown(&world).unwrap();
    assert_eq!(
        (shown.owner().unwrap().en.as_str(), shown.line()),
        ("Robot B", 3)
    );
    assert_eq!(
        shown.machine().unwrap().calls(1)[0].variables,
        [("blocked".into(), "false".into())]
    );
    assert_eq!(cells_of(&world, &ROBOT), [Cell::new(1, 0), Cell::new(0, 0)]);
}

#[test]
fn each_task_is_passed_by_its_solution_and_the_first_solution_passes_no_other() {
    let exercises = COURSE.exercises().exercises;
    let marks = |task: usize, code: &crate::code::Source| {
        trial::mark(
            &COURSE,
            &exercises[task].spec_with(code).unwrap(),
            &JobControl::default(),
        )
        .unwrap()
    };
    assert_eq!(exercises.len(), 6);
    for (task, exercise) in exercises.iter().enumerate() {
        let solved = marks(task, &exercise.solution());
        assert_eq!(
            solved.passed,
            100,
            "{}: {:?}",
            exercise.title,
            solved.failure.map(|failure| failure.reason)
        );
        assert_eq!(solved.warning, None);
        assert_eq!(
            marks(task, &exercises[0].solution()).passed == 100,
            task == 0,
            "{}",
            exercise.title
        );
    }
}

#[test]
fn the_explorer_brings_more_robots_home_than_the_exercises_rule() {
    let explorer = spec(&ROBOT_WORLD, 0, &[("strategy", &"explorer")]);
    let [home, all] = trial::mark(&COURSE, &explorer, &JobControl::default())
        .unwrap()
        .share
        .unwrap();
    let rivals = trial::rivals(&COURSE, &explorer, &JobControl::default());
    assert!(
        all == 550 && home > 530 && rivals[0].1[0] < 450 && rivals[0].1[1] == all,
        "{home} {rivals:?}"
    );
}
