//! The messages that change, open and switch documents, and those that report it.

use super::parameter_map::ParameterMap;
use super::presentation::ParamValues;
use super::presentation::{LeadingChart, Presentation};
use super::scene::{Run, Scene};
use super::sequel::Sequel;
use super::undo::{Gesture, Travel};
use crate::code::Source;
use crate::sim::WorldType;
use crate::sim::{Edit, Seed, WorldSpec};
use crate::text::Text;
use bevy::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) type SpecChange = Arc<dyn Fn(&mut WorldSpec) -> Result<(), Text> + Send + Sync>;

#[derive(Clone)]
pub(crate) enum Change {
    /// A parameter that shapes the map starts a new run; any other edit joins the present one.
    Edit(Edit),
    Reseed(Seed),
    /// Back to tick 0, keeping the parameters and what was painted.
    Restart,
    /// A restart that belongs to the edit before it, and is undone with that.
    PlayAgain,
    /// Makes the world as it stands the start of a new run.
    StartHere,
    /// A new run from a start that is changed like this.
    Respec(SpecChange),
    /// The user's code, as its file now has it.
    Reload(Source),
    Compare(ParamValues),
    /// Other cues or sounds. The cues take the place of all edits that the user has made in mid-run.
    Direct(Arc<Presentation>),
    /// Another map of parameters, and what leads among the charts. The run stays as it is.
    Chart(Option<Arc<ParameterMap>>, Option<LeadingChart>),
    /// Another run in place of this one: a live take.
    Adopt(Arc<Run>),
    /// The same for the scene as its file now has it.
    Reopen(Arc<Run>),
    Travel(Travel),
}

/// For the document that is shown.
#[derive(Message, Clone)]
pub(crate) struct ChangeRequest {
    pub change: Change,
    pub gesture: Option<Gesture>,
}

impl From<Change> for ChangeRequest {
    fn from(change: Change) -> Self {
        Self {
            change,
            gesture: None,
        }
    }
}

#[derive(Message)]
pub(crate) struct DocumentChanged {
    pub document: Entity,
    pub change: Change,
    /// Where a new simulation has to go; `None` if the old one runs on.
    pub resumes_at: Option<u64>,
    pub sequel: Sequel,
}

impl DocumentChanged {
    /// Whether only the cues' picture and timing have changed.
    pub fn keeps_run(&self) -> bool {
        matches!(self.change, Change::Direct(_) | Change::Chart(..)) && self.resumes_at.is_none()
    }
}

impl ChangeRequest {
    pub(super) fn supersedes(&self, earlier: &Self) -> bool {
        let is_same_setting = match (&self.change, &earlier.change) {
            (Change::Edit(Edit::Set { key, .. }), Change::Edit(Edit::Set { key: other, .. })) => {
                key == other
            }
            (Change::Reseed(_), Change::Reseed(_))
            | (Change::Compare(_), Change::Compare(_))
            | (Change::Direct(_), Change::Direct(_)) => true,
            _ => false,
        };
        is_same_setting && self.gesture.is_some() && self.gesture == earlier.gesture
    }
}

#[derive(Message, Clone)]
pub(crate) enum OpenRequest {
    /// A world's name, a preset's name, a file or a backup.
    Source(PathBuf),
    /// A run that stems from the shown document, such as a game of its tournament. That one stays
    /// open.
    Derived(Box<Run>),
    /// One that a feature has put together.
    Scene(Box<Scene>),
    /// A run to look at, beside all other work. It takes the place of the last such one.
    Apart(Box<Run>),
}

/// The user has opened or saved this file.
#[derive(Message)]
pub(crate) struct FileUsed(pub PathBuf);

#[derive(Message, Clone, Copy)]
pub(crate) enum TabRequest {
    Show(Entity),
    /// For one that has just been derived from the shown one. What was said of that still holds.
    ShowDerived(Entity),
    /// Also closes the document that its world's tab had, unless that has been worked on.
    ShowInstead(Entity),
    /// The document that this world's tab has, or else a new one.
    ShowWorld(&'static WorldType),
    Close(Entity),
    /// Closes it, and throws its unsaved work away.
    Discard(Entity),
}

#[derive(Message)]
pub(crate) struct DocumentShown;
