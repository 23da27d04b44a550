//! Takes [`LateFiles`] to the disk in the background, and tries again until that has worked.

use super::notice::Notice;
use super::{HandleRequests, RequestSystems};
use crate::files::{Failure, LateFiles};
use crate::jobs::{Deadline, Job};
use crate::sim::Tone;
use crate::text::{Text, text};
use bevy::prelude::*;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LateWriter>()
        .add_systems(HandleRequests, write.in_set(RequestSystems::React));
}

/// Between two rounds of writing. A crash loses at most this much.
const PAUSE: Duration = Duration::from_millis(400);

/// For work that is kept without being saved.
#[derive(Resource, Default)]
pub(crate) struct LateWriter {
    pub files: LateFiles,
    /// Why the latest round has failed.
    pub problem: Option<Text>,
    writing: Option<Job<Result<(), Failure>>>,
    next_round: Duration,
}

impl LateWriter {
    pub fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    /// The last round, when the window has gone.
    pub(super) fn finish(&mut self) {
        if let Some(mut job) = self.writing.take() {
            job.wait(Deadline::Never);
        }
        if let Err(failure) = self.files.flush() {
            warn!("{}", failure.words());
        }
    }
}

fn write(
    time: Res<Time<Real>>,
    mut writer: ResMut<LateWriter>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(result) = writer.writing.as_mut().and_then(Job::poll) {
        writer.writing = None;
        let problem = result
            .map_err(Text::from)
            .and_then(|result| result.map_err(Failure::words))
            .err();
        if problem.is_some() != writer.problem.is_some() {
            notices.write(news_of(problem.clone()));
        }
        writer.problem = problem;
    }
    if !writer.is_writing() && !writer.files.are_written() && time.elapsed() >= writer.next_round {
        let files = writer.files.clone();
        writer.writing = Some(Job::start(move |_| files.flush()));
        writer.next_round = time.elapsed() + PAUSE;
    }
}

fn news_of(problem: Option<Text>) -> Notice {
    let Some(problem) = problem else {
        let words = text!("Everything is written now.", "Jetzt ist alles gespeichert.");
        return Notice::new(words, Tone::Good);
    };
    let head = text!(
        "Your latest work is not on the disk yet. It stays in this window, which keeps trying.",
        "Deine letzten Änderungen sind noch nicht gespeichert. Sie bleiben in diesem Fenster, das es weiter versucht."
    );
    Notice::refusal(head.join("\n", problem)).lasting()
}
