//! Whether the window needs further frames although the user does nothing.

use super::screen::Screen;
use crate::document::background::Progress;
use crate::document::backup::Backup;
use crate::document::change_queue::ChangeQueue;
use crate::document::entity::Closing;
use crate::document::late_files::LateWriter;
use crate::document::saving::SaveQueue;
use crate::document::typed_code::TypedCode;
use crate::playback::run_view::ShownRun;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Activity>()
        .add_systems(PostUpdate, note_documents);
}

/// Any system may set these during a frame. They are cleared at its end.
#[derive(Resource, Default)]
pub(crate) struct Activity {
    /// The next frame is wanted at once.
    pub is_busy: bool,
    /// Something has to be looked at within a second.
    pub is_due: bool,
}

fn note_documents(
    run: ShownRun,
    screen: Res<State<Screen>>,
    waited_for: Query<(), Or<(With<Progress>, With<Closing>)>>,
    documents: Query<(&TypedCode, &ChangeQueue, &SaveQueue, &Backup)>,

    late: Res<LateWriter>,
    mut activity: ResMut<Activity>,
) {
    activity.is_due |= late.is_writing() || !late.files.are_written();
    activity.is_busy |=
        !waited_for.is_empty() || (*screen != Screen::Gallery && run.is_animating());
    for (typed, changes, saves, backup) in &documents {
        activity.is_busy |= typed.is_waiting() || !changes.is_empty() || !saves.is_empty();
        activity.is_due |= backup.is_due() || backup.problem().is_some();
    }
}
