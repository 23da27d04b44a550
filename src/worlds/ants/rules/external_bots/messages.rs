//! What an outside bot is told in a round, and how its answer is read.

use super::marks::Mark;
use crate::code::outside::shortened;
use crate::sim::Params;
use crate::sim::{Amount, Cell, Direction, Identity, Occupancy, Roster, Step};
use crate::text::{Text, text};
use crate::worlds::ants::rules::colonies::Colonies;
use crate::worlds::ants::rules::map::Sight;
use crate::worlds::ants::rules::params::VIEW_RANGE;
use crate::worlds::ants::rules::pieces::Ant;
use crate::worlds::ants::rules::visibility::{ColonyPositions, VisibilityGrid};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use serde::Serialize;
use serde_json::json;

#[derive(Serialize)]
pub(crate) struct AntMessage {
    #[serde(skip)]
    pub ant: Identity,
    pub xcoord: i32,
    pub ycoord: i32,
    pub food: u8,
    pub area: Vec<Sight>,
}

pub(crate) fn request(ants: &[AntMessage]) -> String {
    json!({ "action": "round", "count": ants.len(), "ants": ants }).to_string()
}

/// A request for all the ants of a colony, or for some of them.
pub(super) struct Part {
    pub request: String,
    pub ants: usize,
}

impl AsRef<str> for Part {
    fn as_ref(&self) -> &str {
        &self.request
    }
}

/// One for all if that fits, and otherwise each for as many as fit.
pub(super) fn in_parts(ants: &[AntMessage], fits: impl Fn(&str) -> bool) -> Vec<Part> {
    let whole = request(ants);
    if fits(&whole) {
        return vec![Part {
            request: whole,
            ants: ants.len(),
        }];
    }
    let part = |first: usize, count: usize| Part {
        request: json!({
            "action": "round",
            "count": count,
            "first": first,
            "total": ants.len(),
            "ants": ants[first..first + count],
        })
        .to_string(),
        ants: count,
    };
    let mut parts = Vec::new();
    let mut first = 0;
    while first < ants.len() {
        let longer = (2..=ants.len() - first).map(|count| part(first, count));
        let longest = longer.take_while(|part| fits(&part.request)).last();
        let next = longest.unwrap_or_else(|| part(first, 1));
        first += next.ants;
        parts.push(next);
    }
    parts
}

#[derive(SystemParam)]
pub(crate) struct MapAsSeen<'w, 's> {
    occupancy: Res<'w, Occupancy>,
    roster: Res<'w, Roster>,
    colonies: Res<'w, Colonies>,
    ants: Query<'w, 's, (&'static Identity, &'static Cell, &'static Amount), With<Ant>>,
}

impl MapAsSeen<'_, '_> {
    pub(in crate::worlds::ants::rules) fn positions(&self, range: i32) -> ColonyPositions {
        let mut positions = ColonyPositions::default();
        positions.take(
            self.occupancy.size(),
            range,
            self.ants.iter().map(|(ant, cell, _)| (ant.tag, *cell)),
        );
        positions
    }

    pub(super) fn has_colony(&self, colony: u32) -> bool {
        (colony as usize) < self.colonies.all.len()
    }

    pub(in crate::worlds::ants::rules) fn ants_of(
        &self,
        positions: &ColonyPositions,
        colony: u32,
    ) -> Vec<AntMessage> {
        messages(
            &self.occupancy,
            positions,
            colony,
            &self
                .ants
                .iter_many(self.roster.tagged(colony))
                .collect::<Vec<_>>(),
        )
    }
}

/// The same, from a world that is only lent.
pub(crate) fn ants_in(world: &World, colony: u32) -> Vec<AntMessage> {
    let (occupancy, roster) = (world.resource::<Occupancy>(), world.resource::<Roster>());
    let parts = |ant: Entity| {
        world
            .entity(ant)
            .get_components::<(&Identity, &Cell, &Amount)>()
            .ok()
    };
    let mut positions = ColonyPositions::default();
    let all = roster
        .entities()
        .filter_map(parts)
        .map(|(ant, cell, _)| (ant.tag, *cell));
    positions.take(
        occupancy.size(),
        world.resource::<Params>().number(&VIEW_RANGE) as i32,
        all,
    );
    messages(
        occupancy,
        &positions,
        colony,
        &roster.tagged(colony).filter_map(parts).collect::<Vec<_>>(),
    )
}

fn messages(
    occupancy: &Occupancy,
    positions: &ColonyPositions,
    colony: u32,
    own: &[(&Identity, &Cell, &Amount)],
) -> Vec<AntMessage> {
    let mut visibility = VisibilityGrid::default();
    visibility.look(
        (occupancy, positions),
        colony,
        own.iter().map(|(_, cell, _)| **cell),
        |_, _| {},
    );
    let message = |&(&ant, &cell, load): &(&Identity, &Cell, &Amount)| AntMessage {
        ant,
        xcoord: cell.x,
        ycoord: cell.y,
        food: u8::from(load.0 > 0),
        area: visibility
            .view(cell, load.0 > 0)
            .rows()
            .flatten()
            .copied()
            .collect(),
    };
    own.iter().map(message).collect()
}

fn no_list_of_moves(answer: &str) -> Text {
    if serde_json::from_str::<Vec<String>>(&answer.replace('\'', "\"")).is_ok() {
        return text!(
            "its list has single quotes, and JSON needs double quotes. In Python, print `json.dumps(moves)`",
            "seine Liste hat einfache Anführungszeichen, JSON braucht aber doppelte. Gib in Python `json.dumps(moves)` aus"
        );
    }
    text!(
        "its answer is not a JSON list of moves. Standard output is for the answer alone: print to standard error",
        "seine Antwort ist keine JSON-Liste von Zügen. Die Standardausgabe ist nur für die Antwort da: Schreibe alles andere in die Fehlerausgabe (stderr)"
    )
}

/// A digit an ant, for [`step_of`], and the marks.
pub(super) fn read_answer(answer: &str, count: usize) -> Result<(String, Vec<Mark>), Text> {
    // PowerShell and .NET begin their output with a byte-order mark.
    let answer = answer.trim_start_matches('\u{feff}');
    // The course's bots put their JSON into a text, and some encode that text once more.
    let unwrapped = serde_json::from_str::<String>(answer).unwrap_or_else(|_| answer.into());
    let (moves, marks) = match serde_json::from_str(&unwrapped) {
        Ok(serde_json::Value::Object(mut parts)) => (parts.remove("moves"), parts.remove("marks")),
        list => (list.ok(), None),
    };
    let Some(serde_json::Value::Array(moves)) = moves else {
        return Err(no_list_of_moves(&unwrapped));
    };
    Ok((
        read_moves(&moves, count)?,
        marks.map(Mark::read_all).transpose()?.unwrap_or_default(),
    ))
}

fn read_moves(moves: &[serde_json::Value], count: usize) -> Result<String, Text> {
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
        word.as_str().and_then(digit_of).ok_or_else(unknown)
    };
    moves.iter().map(digit).collect()
}

pub(crate) fn digit_of(name: &str) -> Option<char> {
    let position = Direction::MOVE_NAMES
        .iter()
        .position(|known| name == *known)?;
    Some(char::from(b'0' + position as u8))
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
    fn a_python_list_is_told_from_stray_output() {
        let reason = |answer| read_answer(answer, 2).unwrap_err().en;
        assert!(reason("['H', 'N']").contains("double quotes"));
        assert!(reason("it's round 3").contains("standard error"));
    }

    #[test]
    fn a_mangled_answer_is_refused_or_has_a_move_for_each_ant() {
        let samples = [
            r##"{"moves": ["N", "SW", "H"], "marks": [{"cell": [1, 2], "colour": "#ff8800"}, {"say": "Hi", "ant": 1}]}"##,
            r#""[\"NE\",\"W\",\"S\"]""#,
            "\u{feff}[\"E\",\"H\",\"NW\"]\r\n",
        ];
        assert_eq!(
            samples.map(|sample| read_answer(sample, 3).unwrap().0),
            ["058", "164", "287"]
        );
        for answer in mangled(&samples, 5000) {
            match read_answer(&answer, 3) {
                Ok((moves, _)) => assert!(
                    moves.len() == 3 && moves.bytes().all(|digit| (b'0'..=b'8').contains(&digit))
                ),
                Err(reason) => {
                    assert!(reason.en.len() < 2000 && !reason.en.contains(char::is_control))
                }
            }
        }
    }
}
