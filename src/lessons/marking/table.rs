//! The marks of a class for a spreadsheet: a row a pupil, with a result and a reason for each exercise.

use super::class::{Cell, Class, Row};
use super::mark::MISSING;
use crate::files::table::Field;
use crate::text::{Language, Phrase, Text};

pub(crate) const UNREADABLE: Phrase = Phrase("unreadable", "unlesbar");

pub(crate) fn of(class: &Class, language: Language) -> Vec<Vec<Field>> {
    let mut header =
        Vec::from(["Name", Phrase("Passed", "Bestanden").get(language)].map(Field::text));
    for exercise in &class.exercises {
        let title = exercise.title.get(language);
        header.push(Field::text(title));
        header.push(Field::text(format!(
            "{title}: {}",
            Phrase("reason", "Grund").get(language)
        )));
    }
    header.push(Field::text(Phrase("Remarks", "Bemerkungen").get(language)));
    let rows = class.rows.iter().map(|row| fields(row, class, language));
    [header].into_iter().chain(rows).collect()
}

fn fields(row: &Row, class: &Class, language: Language) -> Vec<Field> {
    let plain = |words: Text| Field::text(words.get(language).replace('`', ""));
    let mut fields = vec![Field::text(&row.name), Field::number(row.passed())];
    let mut remarks = Vec::from_iter(row.remark());
    for (cell, exercise) in row.cells.iter().zip(&class.exercises) {
        let (result, reason) = match (cell, row.unreadable.first()) {
            (Some(cell), _) => (cell.mark.grade.label(), reason_with_count(cell)),
            (None, Some((_, problem))) => (UNREADABLE, problem.clone()),
            (None, None) => (MISSING, Text::default()),
        };
        fields.extend([plain(result.into()), plain(reason)]);
        let remark = cell.as_ref().and_then(Cell::remark);
        remarks.extend(remark.map(|remark| exercise.title.clone().join(": ", remark)));
    }
    fields.push(plain(
        remarks
            .into_iter()
            .reduce(|all, next| all.join(" ", next))
            .unwrap_or_default(),
    ));
    fields
}

fn reason_with_count(Cell { mark, .. }: &Cell) -> Text {
    match mark.count_in_words() {
        Some(count) => count.join(". ", mark.reason.clone()),
        None => mark.reason.clone(),
    }
}
