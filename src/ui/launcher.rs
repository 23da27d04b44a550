//! Hands a file or a folder to the program that the system has for it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::activity::Activity;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::jobs::Job;
use crate::text::text;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Launch>()
        .add_systems(HandleRequests, launch.in_set(RequestSystems::Commands));
}

/// Some launchers return only when the player is closed. One that fails does so within this time.
const FAILS_WITHIN: Duration = Duration::from_secs(5);

#[derive(Message)]
pub(crate) struct Launch(pub PathBuf);

fn launch(
    mut requests: MessageReader<Launch>,
    mut activity: ResMut<Activity>,
    mut notices: MessageWriter<Notice>,
    mut launched: Local<Option<(PathBuf, Instant, Job<bool>)>>,
) {
    for Launch(path) in requests.read() {
        // A relative name could be taken for an option.
        let target = std::path::absolute(path).unwrap_or_else(|_| path.clone());
        *launched = Some((
            path.clone(),
            Instant::now(),
            Job::start_blocking(move |_| open::that(target).is_ok()),
        ));
    }
    launched.take_if(|(path, started, job)| {
        let result = job.poll();
        if matches!(result, Some(Ok(false))) {
            let problem = text!(
                "this computer has no program that opens it.",
                "dieser Computer hat kein Programm, das dies öffnet."
            );
            notices.write(Notice {
                file: Some(path.clone()),
                ..Notice::refusal(files::about(path, problem)).lasting()
            });
        }
        result.is_some() || started.elapsed() > FAILS_WITHIN
    });
    activity.is_due |= launched.is_some();
}
