use super::moving_ai;
use super::solution::{self, AtFault};
use crate::document::scene::Scene;
use crate::jobs::Deadline;
use crate::sim::testing::{cells_of, map, spec, stat};
use crate::sim::{Cell, Ending, Simulation, verdict};
use crate::text::Text;
use crate::worlds::robots::rules::pieces::ROBOT;
use crate::worlds::robots::rules::{ROBOT_WORLD, field};

#[test]
fn maps_are_read_or_refused_with_their_line() {
    let map = moving_ai::read_map("\ntype octile\nwidth 3\nheight 2 \nmap\n.GS \n@TW\n\n").unwrap();
    assert_eq!(
        field::covered(&map),
        [false, false, false, true, true, true]
    );
    for (text, expected) in [
        (
            "type octile\nheight 9999999\nwidth 3\nmap",
            "line 4: a map of 3 × 9999999",
        ),
        (
            "height 2\nwidth 3\nmap\n...\n..",
            "line 5: this row has 2 cells",
        ),
        ("height 2\nwidth 3\nmap\n...", "has 1 rows"),
        ("height 1\nwidth 1\nmap\n?", "line 4: `?`"),
    ] {
        assert!(
            moving_ai::read_map(text).unwrap_err().en.contains(expected),
            "{text}"
        );
    }
}

/// The world at the end of a solution.
fn played(rows: &str, text: &str, at_fault: AtFault) -> Result<Simulation, Text> {
    let mut scene = Scene::new(spec(&ROBOT_WORLD, 0, &[]).with_map(map(&ROBOT_WORLD, rows)));
    solution::follow(&mut scene, text, at_fault)?;
    let mut simulation = Simulation::start(scene.build()?.log, None);
    simulation.seek(100, Deadline::Never);
    Ok(simulation)
}

#[test]
fn a_foreign_solution_plays_up_to_its_first_illegal_move() {
    for (moves, ending, ticks, words) in [
        (
            "1:(1,0),(2,0),\n2:(1,1),(2,1),",
            Ending::Solved,
            2,
            "2 of 2",
        ),
        ("1:(1,0),(2,0),", Ending::Stuck, 1, "0 of 2"),
        (
            "1:(1,0),(2,0),\n2:(2,0),(1,0),",
            Ending::Stuck,
            1,
            "tick 2: robot A swaps",
        ),
        (
            "1:(1,0),(2,0),\n2:(2,1),(1,1),",
            Ending::Stuck,
            1,
            "crosses",
        ),
        (
            "1:(1,0),(2,0),\n2:(1,0),(1,0),",
            Ending::Stuck,
            1,
            "robot B shares",
        ),
        ("1:(2,0),(3,0),", Ending::Stuck, 0, "jumps"),
        ("1:(0,1),(3,0),", Ending::Stuck, 0, "barrier"),
    ] {
        let text = format!("agents=2\nstarts=(0,0),(3,0),\n0:(0,0),(3,0),\n{moves}");
        let simulation = played("A..B/#ab.", &text, AtFault::Stop).unwrap();
        let verdict = verdict(simulation.world()).unwrap();
        assert!(
            (verdict.ending, simulation.clock().tick) == (ending, ticks)
                && verdict.words.en.contains(words),
            "{verdict:?}"
        );
        assert_eq!(verdict.cells.is_empty(), words.contains(" of "));
    }
}

#[test]
fn an_illegal_solution_can_be_played_to_its_end() {
    let text = "0:(0,0),(3,0),\n1:(1,0),(2,0),\n2:(1,0),(1,0),\n3:(2,0),(1,0),\n4:(1,0),(2,0),\n5:(1,1),(2,1),";
    let simulation = played("A..B/#ab.", text, AtFault::PlayOn).unwrap();
    assert_eq!(simulation.clock().tick, 5);
    assert_eq!(
        cells_of(simulation.world(), &ROBOT),
        [Cell::new(1, 1), Cell::new(2, 1)]
    );
    let verdict = verdict(simulation.world()).unwrap();
    assert_eq!(verdict.ending, Ending::Stuck);
    assert!(
        verdict.words.en.contains("tick 2: robot B") && verdict.words.en.ends_with("solution: 3."),
        "{verdict:?}"
    );
}

#[test]
fn every_layout_gives_the_same_run() {
    let planviz = r#"{"actionModel": "MAPF", "start": [[0, 0, "N/A"], [0, 3, "N/A"], [1, 1, "N/A"]], "actualPaths": ["R,W,D", "D,L"]}"#;
    let converted = r#"{"actionModel": "MAPF", "start": [[0, 0, "N/A"], [0, 3, "N/A"]],
        "actualPaths": ["R,W,U", "U,L"], "tasks": [[0, 1, 1], [1, 1, 2]]}"#;
    for text in [
        "0:(0,0),(3,0),\n1:(1,0),(3,1),\n2:(1,0),(2,1),\n3:(1,1),(2,1),\n4:(1,1),(2,1),",
        "0:(0,0,X_PLUS),(3,0,Y_PLUS)\r\n1:(1,0,X_PLUS),(3,1,Y_PLUS)\r\n2: (1, 0), (2, 1)\r\n3:(1,1),(2,1)",
        "Agent 1: (0,3)->(1,3)->(1,2)->\nAgent 0:(0,0)->(0,1)->(0,1)->(1,1)",
        planviz,
        converted,
    ] {
        for rows in ["A..B/#ab.", "..../#..."] {
            let simulation = played(rows, text, AtFault::Stop).unwrap();
            let world = simulation.world();
            assert_eq!(verdict(world).unwrap().ending, Ending::Solved, "{text}");
            assert_eq!(
                ["makespan", "sum_of_costs"].map(|key| stat(world, key)),
                [3, 5],
                "{text}"
            );
        }
    }
}

#[test]
fn what_is_no_playable_solution_is_refused_with_its_cause() {
    for (text, expected) in [
        (
            r#"{"actionModel": "MAPF_T"}"#,
            "`MAPF_T`, whose robots turn",
        ),
        (
            r#"{"mapFile": "a.map", "agentFile": "a.agents"}"#,
            "League of Robot Runners",
        ),
        (
            "statistics:\n  cost: 5\nschedule:\n  agent0:",
            "libMultiRobotPlanning",
        ),
        ("agents,lower_cost,solution_cost,path", "MAPF Tracker"),
        ("Agent 0: (0,0)->\nAgent 2: (0,3)->", "agent 1 has no path"),
        (
            "Agent 0: (0,0)->\nAgent 0: (0,3)->",
            "line 2: agent 0 has two paths",
        ),
        ("0:(0,0),(3,0),\n1:(1,0),", "line 2: this tick has 1"),
        ("0:(1,0),(3,0),", "robot A starts on (1, 0)"),
        ("Dear diary", "no solution"),
    ] {
        let problem = played("A..B/#ab.", text, AtFault::Stop).err().unwrap();
        assert!(problem.en.contains(expected), "{text}: {problem}");
    }
}
