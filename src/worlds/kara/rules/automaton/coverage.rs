//! The cases that no row of a table covers, and those that two do.

use super::{Case, State};
use crate::text::{Text, text};
use crate::worlds::kara::rules::sensors::Sensor;

impl Case {
    /// The case in which both hold, if Kara can ever be in it.
    fn shared_with(self, other: Self) -> Option<Self> {
        let mut shared = self;
        for sensor in Sensor::ALL {
            match (self.answer(sensor), other.answer(sensor)) {
                (Some(own), Some(other)) if own != other => return None,
                (own, other) => shared = shared.with(sensor, own.or(other)),
            }
        }
        shared.is_possible().then_some(shared)
    }

    /// A cell does not hold a tree and a mushroom.
    fn is_possible(self) -> bool {
        [Sensor::TreeFront, Sensor::MushroomFront].map(|sensor| self.answer(sensor))
            != [Some(true); 2]
    }

    /// Such as "tree in front: yes, on a leaf: no". `None` if no sensor matters.
    pub fn words(self, sensors: &[Sensor]) -> Option<Text> {
        let answers = sensors.iter().filter_map(|sensor| {
            let answer = match self.answer(*sensor)? {
                true => text!("yes", "ja"),
                false => text!("no", "nein"),
            };
            Some(Text::from(sensor.label()).join(" ", answer))
        });
        answers.reduce(|words, answer| words.join(", ", answer))
    }
}

impl State {
    /// The cases that have no row. No two of them overlap.
    pub fn gaps(&self) -> Vec<Case> {
        if self.is_final {
            return Vec::new();
        }
        self.gaps_within(Case::default())
    }

    fn gaps_within(&self, case: Case) -> Vec<Case> {
        let rows = || {
            self.rows
                .iter()
                .filter(|row| row.case.shared_with(case).is_some())
        };
        if !case.is_possible() || rows().any(|row| row.case.covers(case)) {
            return Vec::new();
        }
        let is_open = |sensor: &Sensor| case.answer(*sensor).is_none();
        let is_asked = |sensor: &Sensor| rows().any(|row| row.case.answer(*sensor).is_some());
        // An empty table is split too, so that its first row leaves room for a second.
        let is_first =
            |sensor: &Sensor| self.rows.is_empty() && self.sensors.first() == Some(sensor);
        let deciding = self
            .sensors
            .iter()
            .copied()
            .filter(is_open)
            .find(|sensor| is_asked(sensor) || is_first(sensor));
        match deciding {
            Some(sensor) => [true, false]
                .map(|answer| self.gaps_within(case.with(sensor, Some(answer))))
                .concat(),
            None => vec![case],
        }
    }

    /// The pairs of rows that can fit at once.
    pub fn overlaps(&self) -> impl Iterator<Item = [usize; 2]> {
        let rows = &self.rows;
        let pairs =
            (0..rows.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
        pairs.filter(|[first, second]| rows[*first].case.shared_with(rows[*second].case).is_some())
    }

    /// What may stop a run in this state. Rows may overlap if lots are drawn among them.
    pub fn warnings(&self, draws_lots: bool) -> Vec<Text> {
        if self.rows.is_empty() && !self.is_final {
            return vec![no_rows()];
        }
        let overlaps = self
            .overlaps()
            .filter(|_| !draws_lots)
            .map(|[first, second]| {
                text!(
                    "Rows {} and {} can both fit. Only one may.",
                    "Zeile {} und {} können zugleich passen. Das darf nur eine.",
                    first + 1,
                    second + 1
                )
            });
        let gaps = self.gaps().into_iter().map(|case| self.no_row_for(case));
        overlaps.chain(gaps).collect()
    }

    pub(super) fn no_row_for(&self, case: Case) -> Text {
        match case.words(&self.sensors) {
            Some(words) => text!(
                "No row fits this case:",
                "Keine Zeile passt zu diesem Fall:"
            )
            .join(" ", words)
            .join("", Text::same(".")),
            None => no_rows(),
        }
    }
}

fn no_rows() -> Text {
    text!(
        "The table has no row yet.",
        "Die Tabelle hat noch keine Zeile."
    )
}
