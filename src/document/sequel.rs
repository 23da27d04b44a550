//! What becomes of a run that is over when the user edits it.

use crate::sim::{Edit, Ending, Simulation, verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sequel {
    /// With whatever the edit gives it to do.
    CarryOn,
    /// The new rule has nothing to do here, so it gets the run from its start.
    PlayAgain,
    /// A program that has finished runs on the painted world only when it is asked to.
    Pause,
}

impl Sequel {
    /// `ending` is from before the edit, and `edited` from after it.
    pub(super) fn of(edit: &Edit, ending: Option<Ending>, edited: &Simulation) -> Self {
        let has_run_its_course = matches!(
            ending,
            Some(Ending::Solved | Ending::Finished | Ending::Failed)
        );
        if !has_run_its_course {
            return Self::CarryOn;
        }
        // A program that has finished has used up its world.
        let has_program = edited.listing().is_some();
        match edit {
            Edit::Set { .. } if has_program || verdict(edited.world()).is_some() => Self::PlayAgain,
            _ if has_program && edit.changes_map() => Self::Pause,
            _ => Self::CarryOn,
        }
    }
}
