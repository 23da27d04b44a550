//! The changes that a document has still to carry out.

use super::rebuild::Rebuilt;
use super::requests::ChangeRequest;
use crate::jobs::Job;
use crate::text::Text;
use bevy::prelude::*;
use std::collections::VecDeque;

/// The changes that are still to be carried out, oldest first.
#[derive(Component, Default)]
pub(crate) struct ChangeQueue {
    pub(super) waiting: VecDeque<ChangeRequest>,
    pub(super) rebuilding: Option<(ChangeRequest, Job<Result<Rebuilt, Text>>)>,
}

impl ChangeQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.rebuilding.is_none()
    }

    pub fn push(&mut self, request: ChangeRequest) {
        // Of a slider that moves faster than the world is built, only the latest value counts.
        self.waiting.pop_back_if(|last| request.supersedes(last));
        self.waiting.push_back(request);
    }
}
