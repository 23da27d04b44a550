use super::{moving_ai, solution};
use crate::jobs::Deadline;
use crate::sim::testing::{map, spec};
use crate::sim::{Ending, RunLog, Simulation, verdict};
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
        let mut spec = spec(&ROBOT_WORLD, 0, &[]).with_map(map(&ROBOT_WORLD, "A..B/#ab."));
        let solution_moves = solution::read(
            &format!("agents=2\nstarts=(0,0),(3,0),\n0:(0,0),(3,0),\n{moves}"),
            &mut spec,
        )
        .unwrap();
        let log = RunLog {
            logged_beats: solution_moves.beats(),
            moves: solution_moves.into(),
            ..RunLog::new(spec.build().unwrap())
        };
        let mut simulation = Simulation::start(log, None);
        simulation.seek(100, Deadline::Never);
        let verdict = verdict(simulation.world()).unwrap();
        assert!(
            (verdict.ending, simulation.clock().tick) == (ending, ticks)
                && verdict.words.en.contains(words),
            "{verdict:?}"
        );
        assert_eq!(verdict.cells.is_empty(), words.contains(" of "));
    }
}
