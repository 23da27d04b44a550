//! The rules that a solution has to keep.

use crate::sim::Cell;
use crate::text::Phrase;
use std::collections::HashMap;

/// The robots whose move between two ticks breaks a rule, each with the rule.
pub(super) fn between(
    before: &[Cell],
    after: &[Cell],
    is_free: impl Fn(Cell) -> bool,
    diagonal: bool,
) -> Vec<(usize, Phrase)> {
    let left: HashMap<Cell, Cell> = before.iter().copied().zip(after.iter().copied()).collect();
    let mut arrivals = HashMap::<Cell, u32>::new();
    for cell in after.iter() {
        *arrivals.entry(*cell).or_default() += 1;
    }
    let fault = |from: Cell, to: Cell| {
        let is_diagonal = from.x != to.x && from.y != to.y;
        let corners = (Cell::new(from.x, to.y), Cell::new(to.x, from.y));
        let goes = |from: Cell, to: Cell| left.get(&from) == Some(&to);
        Some(match () {
            () if from == to => return None,
            () if from.distance(to) == 1 && is_diagonal && !diagonal => Phrase(
                "steps diagonally, which takes `diagonal=true`",
                "geht schräg, was `diagonal=true` braucht",
            ),
            () if from.distance(to) > 1 => Phrase(
                "jumps to a cell that is no neighbour",
                "springt auf ein Feld, das kein Nachbar ist",
            ),
            () if !is_free(to) => Phrase(
                "walks into a barrier or off the field",
                "läuft in ein Hindernis oder aus dem Gelände",
            ),
            () if arrivals[&to] > 1 => Phrase(
                "shares a cell with another robot",
                "teilt ein Feld mit einem anderen Roboter",
            ),
            () if goes(to, from) => Phrase(
                "swaps cells with another robot",
                "tauscht das Feld mit einem anderen Roboter",
            ),
            () if is_diagonal && (goes(corners.0, corners.1) || goes(corners.1, corners.0)) => {
                Phrase(
                    "crosses another robot's step",
                    "kreuzt den Schritt eines anderen Roboters",
                )
            }
            () => return None,
        })
    };
    (0..before.len())
        .filter_map(|robot| Some((robot, fault(before[robot], after[robot])?)))
        .collect()
}
