//! What an outside bot is told in a round, and how its answer is read.

use crate::code::outside::shortened;
use crate::sim::{Amount, Cell, Direction, Identity, Occupancy, Roster, Step};
use crate::text::{Text, text};
use crate::worlds::ants::rules::pieces::Ant;
use crate::worlds::ants::rules::visibility::{ColonyPositions, VisibilityGrid};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde_json::json;

#[derive(SystemParam)]
pub(crate) struct MapAsSeen<'w, 's> {
    occupancy: Res<'w, Occupancy>,
    roster: Res<'w, Roster>,
    ants: Query<'w, 's, (&'static Identity, &'static Cell, &'static Amount), With<Ant>>,
}

impl MapAsSeen<'_, '_> {
    pub(super) fn positions(&self, range: i32) -> ColonyPositions {
        let mut positions = ColonyPositions::default();
        positions.take(
            self.occupancy.size(),
            range,
            self.ants.iter().map(|(ant, cell, _)| (ant.tag, *cell)),
        );
        positions
    }

    /// The message, and the number of ants in it.
    pub(super) fn request(&self, positions: &ColonyPositions, colony: u32) -> (String, usize) {
        let own = || self.ants.iter_many(self.roster.tagged(colony));
        let mut visibility = VisibilityGrid::default();
        visibility.look(
            (&self.occupancy, positions),
            colony,
            own().map(|(_, cell, _)| *cell),
            |_, _| {},
        );
        let mut ants = Vec::new();
        for (_, &cell, load) in own() {
            let area: Vec<_> = visibility.view(cell, load.0 > 0).rows().flatten().collect();
            ants.push(json!({ "xcoord": cell.x, "ycoord": cell.y, "food": u8::from(load.0 > 0), "area": area }));
        }
        (
            json!({ "action": "round", "count": ants.len(), "ants": ants }).to_string(),
            ants.len(),
        )
    }
}

/// A digit an ant, for [`step_of`].
pub(super) fn read_moves(answer: &str, count: usize) -> Result<String, Text> {
    // PowerShell and .NET begin their output with a byte-order mark.
    let answer = answer.trim_start_matches('\u{feff}');
    // The course's bots put their JSON into a text, and some encode that text once more.
    let unwrapped = serde_json::from_str::<String>(answer).unwrap_or_else(|_| answer.into());
    let moves: Vec<serde_json::Value> = serde_json::from_str(&unwrapped).map_err(|_| {
        text!(
            "its answer is not a JSON list of moves",
            "seine Antwort ist keine JSON-Liste von Zügen"
        )
    })?;
    if moves.len() != count {
        return Err(text!(
            "wrong count: it sent {} moves for {count} ants",
            "falsche Anzahl: Züge {}, Ameisen {count}",
            moves.len()
        ));
    }
    let digit = |word: &serde_json::Value| {
        let unknown = || {
            text!(
                "it sent the unknown move {}",
                "er schickte den unbekannten Zug {}",
                shortened(&word.to_string())
            )
        };
        Direction::MOVE_NAMES
            .iter()
            .position(|known| word == known)
            .map(|at| char::from(b'0' + at as u8))
            .ok_or_else(unknown)
    };
    moves.iter().map(digit).collect()
}

pub(crate) fn step_of(digit: u8) -> Step {
    Direction::ALL
        .get(usize::from(digit.wrapping_sub(b'0')))
        .map_or(Step::STAY, |direction| direction.step())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::mangling::mangled;

    #[test]
    fn a_mangled_answer_is_refused_or_has_a_move_for_each_ant() {
        let samples = [
            r#"["N", "SW", "H"]"#,
            r#""[\"NE\",\"W\",\"S\"]""#,
            "\u{feff}[\"E\",\"H\",\"NW\"]\r\n",
        ];
        assert_eq!(
            samples.map(|sample| read_moves(sample, 3).unwrap()),
            ["058", "164", "287"]
        );
        for answer in mangled(&samples, 5000) {
            match read_moves(&answer, 3) {
                Ok(moves) => assert!(
                    moves.len() == 3 && moves.bytes().all(|digit| (b'0'..=b'8').contains(&digit))
                ),
                Err(reason) => {
                    assert!(reason.en.len() < 2000 && !reason.en.contains(char::is_control))
                }
            }
        }
    }
}
