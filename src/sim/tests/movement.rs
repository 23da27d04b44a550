//! Who gets to move under each policy.

use super::yard::{CART, WALL, YARD, picture, yards};
use crate::sim::grid::Cell;
use crate::sim::layout::Layout;
use crate::sim::testing::{cells_of, checked_tick, drawn, seeded};
use proptest::prelude::*;

fn after_a_tick(rows: &str, traffic: &str) -> String {
    let mut world = drawn(&YARD, rows, &[("traffic", &traffic)]);
    checked_tick(&mut world);
    picture(&Layout::of(&world))
}

#[test]
fn in_turn_each_sees_the_moves_before_it() {
    assert_eq!(after_a_tick(">>.", "in-turn"), "v.>");
    assert_eq!(after_a_tick(".<<", "in-turn"), "<<.");
    assert_eq!(after_a_tick(">.<", "in-turn"), ".>^");
}

#[test]
fn at_once_they_follow_and_circle_but_never_swap() {
    assert_eq!(after_a_tick(">>.", "at-once"), ".>>");
    assert_eq!(after_a_tick(">>#", "at-once"), "vv#");
    assert_eq!(after_a_tick("><", "at-once"), "v^");
    assert_eq!(after_a_tick(">v/^<", "at-once"), "^>/<v");
}

#[test]
fn stacking_shares_cells_but_not_with_terrain() {
    assert_eq!(after_a_tick("><#<", "stacking"), "<>#^");
    let mut world = drawn(&YARD, ">.<", &[("traffic", &"stacking")]);
    checked_tick(&mut world);
    assert_eq!(cells_of(&world, &CART), [Cell::new(1, 0); 2]);
}

#[test]
fn one_bale_is_pushed_where_there_is_room() {
    assert_eq!(
        after_a_tick(">o./>o#/>oo/.>o", "in-turn"),
        ".>o/vo#/voo/.vo"
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn carts_step_to_a_neighbour_and_keep_off_walls_and_each_other(rows in yards(), at_once: bool) {
        let mut world = drawn(
            &YARD,
            &rows,
            &[("traffic", &if at_once { "at-once" } else { "in-turn" })],
        );
        let walls = cells_of(&world, &WALL);
        for _ in 0..12 {
            let before = cells_of(&world, &CART);
            checked_tick(&mut world);
            let after = cells_of(&world, &CART);
            prop_assert_eq!(after.len(), before.len());
            for (number, (from, to)) in before.iter().zip(&after).enumerate() {
                prop_assert!((from.x - to.x).abs() + (from.y - to.y).abs() <= 1);
                prop_assert!(!walls.contains(to) && !after[..number].contains(to));
            }
        }
    }
}
