//! The standings for a spreadsheet.

use super::knockout::Bracket;
use super::results::Results;
use super::results::Standing;
use crate::files::table::Field;
use crate::files::table::TableStyle;
use crate::text::Language;
use crate::text::Phrase;

impl Results {
    /// A row a bot, in the order of the final, or of the league while that is open.
    pub fn table(&self, style: TableStyle, language: Language) -> Vec<u8> {
        const HEADER: [Phrase; 8] = [
            Phrase("name", "Name"),
            Phrase("place", "Platz"),
            Phrase("league_place", "Platz in der Liga"),
            Phrase("games", "Spiele"),
            Phrase("wins", "Siege"),
            Phrase("mean_score", "Punkte im Mittel"),
            Phrase("put_out", "Ausfälle"),
            Phrase("reason", "Grund"),
        ];
        let placing = Bracket::of(self).placing();
        let mut rows: Vec<_> = self.standings().into_iter().zip(1..).collect();
        rows.sort_by_key(|(standing, _)| {
            placing
                .iter()
                .position(|placed| *placed == standing.number)
                .unwrap_or(usize::MAX)
        });
        let row = |((standing, league_place), place): ((Standing, usize), usize)| {
            let entrant = &self.plan.entrants[standing.number];
            let reason = self
                .latest_fault(standing.number)
                .map_or("", |fault| fault.get(language));
            vec![
                Field::text(language.pick(&entrant.key, &entrant.name.de)),
                Field::number(place),
                Field::number(league_place),
                Field::number(standing.games),
                Field::number(standing.wins),
                Field::number(format!("{:.1}", standing.score.mean)),
                Field::number(standing.put_out),
                Field::text(reason.replace('`', "")),
            ]
        };
        let header = HEADER.map(|title| Field::text(title.get(language))).into();
        style.table(
            [header]
                .into_iter()
                .chain(rows.into_iter().zip(1..).map(row)),
        )
    }
}
