//! Finds the exercise to mark on, where this computer knows several editions of it.

use crate::lessons::exercise::{Audience, Exercise, ExerciseSet};
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::workbook::library::{Library, Origin};
use crate::sim::TaskId;
use crate::text::{Text, text};
use chrono::{DateTime, Local, Utc};

#[derive(Clone)]
pub(crate) struct Edition {
    pub exercise: Exercise,
    pub yardstick: Yardstick,
    /// Where it is from.
    pub source: Text,
}

/// Those that mark differently. With more than one, the teacher has to choose.
pub(crate) fn editions_of(task: &TaskId, library: &Library) -> Vec<Edition> {
    let mut holders: Vec<_> = library
        .sets
        .iter()
        .filter_map(|(origin, set)| Some((origin, set, set.find(task)?)))
        .collect();
    let is_handed_out = |set: &ExerciseSet, exercise: &Exercise| {
        set.audience == Some(Audience::Pupils) || exercise.task.withheld > 0
    };
    let has_original = holders.iter().any(|(origin, set, exercise)| {
        **origin != Origin::BuiltIn && !is_handed_out(set, exercise)
    });
    let is_own = holders.iter().any(|(origin, ..)| **origin == Origin::Own);
    holders.retain(|(origin, set, exercise)| match origin {
        Origin::BuiltIn => !is_own,
        Origin::Own => true,
        Origin::Kept(_) => !(has_original && is_handed_out(set, exercise)),
    });
    holders.sort_by_key(|(origin, ..)| **origin != Origin::Own);

    let mut editions: Vec<Edition> = Vec::new();
    for (origin, set, exercise) in holders {
        let yardstick = Yardstick::of(exercise);
        if editions
            .iter()
            .all(|edition| edition.yardstick != yardstick)
        {
            editions.push(Edition {
                exercise: exercise.clone(),
                yardstick,
                source: source_of(origin, set),
            });
        }
    }
    editions
}

fn source_of(origin: &Origin, set: &ExerciseSet) -> Text {
    match (origin, set.written) {
        (Origin::Own, _) => text!("Your own exercises", "Deine eigenen Aufgaben"),
        (Origin::BuiltIn, _) => text!("Built in", "Eingebaut"),
        (Origin::Kept(_), Some(written)) => set
            .title
            .clone()
            .join(", ", text!("written", "erstellt am"))
            .join(" ", in_words(written)),
        (Origin::Kept(version), None) => set
            .title
            .clone()
            .join(", ", text!("opened", "geöffnet am"))
            .join(" ", in_words(version.written)),
    }
}

/// In this computer's time zone.
pub(crate) fn in_words(moment: DateTime<Utc>) -> Text {
    let moment = moment.with_timezone(&Local);
    Text {
        en: moment.format("%-d %b %Y, %H:%M:%S").to_string(),
        de: moment.format("%d.%m.%Y, %H:%M:%S").to_string(),
    }
}
