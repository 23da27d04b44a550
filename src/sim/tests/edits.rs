//! Edits in mid-run, and what becomes of them at the start.

use super::yard::{TRAFFIC, picture, simulation};
use crate::jobs::Deadline;
use crate::sim::edit::Edit;
use crate::sim::grid::Cell;
use crate::sim::testing::digest;
use crate::sim::value::Value;

fn paint(kind: &str, x: i32) -> Edit {
    Edit::Paint {
        kind: kind.into(),
        tag: 0,
        cell: Cell::new(x, 0),
    }
}

fn erase(x: i32) -> Edit {
    Edit::Erase {
        cell: Cell::new(x, 0),
    }
}

fn drag(from: i32, to: i32) -> Edit {
    Edit::Drag {
        from: Cell::new(from, 0),
        to: Cell::new(to, 0),
    }
}

/// The start after these edits at these ticks, and how many are left out.
fn restarted(rows: &str, edits: Vec<(u64, Edit)>) -> (String, usize) {
    let mut simulation = simulation(rows);
    for (tick, edit) in edits {
        simulation.run_to(tick, Deadline::Never);
        simulation.edit(edit).unwrap();
    }
    let start = simulation.log().amended_start(u64::MAX);
    (
        picture(&start.spec.build().unwrap().layout),
        start.left_out.len(),
    )
}

#[test]
fn a_refused_edit_names_the_cause_and_changes_nothing() {
    let mut simulation = simulation(">#$.");
    let before = digest(simulation.world_mut());
    for (edit, cause) in [
        (paint("wall", 0), "No room on (0, 0): cart"),
        (paint("coin", 9), "outside the map"),
        (paint("walls", 3), "Did you mean `wall`?"),
        (erase(3), "nothing"),
        (drag(0, 1), "No room on (1, 0): wall"),
        (Edit::set(&TRAFFIC, Value::Number(3)), "`traffic`"),
        (Edit::Answer(None), "Nothing has been asked"),
    ] {
        let problem = simulation.edit(edit).unwrap_err().en;
        assert!(problem.contains(cause), "{problem}");
        assert!(digest(simulation.world_mut()) == before && simulation.log().edits.is_empty());
    }
}

#[test]
fn an_edit_goes_to_its_piece_and_not_to_its_cell() {
    // At tick 2 the first cart is where the second began.
    assert_eq!(
        restarted(">.>.....", vec![(2, erase(2))]),
        ("..>.....".into(), 0)
    );
    assert_eq!(
        restarted(">.>.....", vec![(2, drag(2, 7))]),
        ("..>....>".into(), 0)
    );
    assert_eq!(
        restarted(
            ">.>.....",
            vec![(
                2,
                Edit::Turn {
                    cell: Cell::new(2, 0)
                }
            )]
        ),
        ("v.>.....".into(), 0)
    );
}

#[test]
fn a_piece_that_was_painted_can_be_edited_later() {
    assert_eq!(
        restarted(">.....", vec![(1, paint("bale", 2)), (3, drag(4, 5))]),
        (">....o".into(), 0)
    );
    assert_eq!(
        restarted(">.....", vec![(1, paint("bale", 2)), (3, erase(4))]),
        (">.....".into(), 0)
    );
}

#[test]
fn what_has_no_room_at_the_start_is_reported() {
    assert_eq!(
        restarted(">....", vec![(2, paint("wall", 0)), (2, paint("wall", 1))]),
        (">#...".into(), 1)
    );
    // The coin that was taken and painted again is there anyway.
    assert_eq!(
        restarted(">$...", vec![(2, paint("coin", 1))]),
        (">$...".into(), 0)
    );
}
