//! Finds the faults of what stands in an editor, in the background.

use crate::code::Source;
use crate::jobs::{Deadline, Job};
use crate::sim::Findings;
use crate::sim::Programmable;
use crate::ui::context::PanelContext;
use std::time::Duration;

/// An ordinary program is checked within this time, so its faults show in the frame of the key.
const WAIT: Duration = Duration::from_millis(8);

/// One for each editor.
#[derive(Default)]
pub(crate) struct Checker {
    /// What the job or the findings are for.
    source: Option<Source>,
    job: Option<Job<Findings>>,
    findings: Findings,
}

impl Checker {
    /// Whether a panel of the world's own shows it. One that is damaged can still be mended as text.
    pub fn is_sound_diagram(source: &Source, findings: &Findings) -> bool {
        source.is_diagram() && findings.fault.is_none()
    }

    /// There are none while the text is still being checked.
    pub fn findings(
        &mut self,
        panel: &mut PanelContext,
        program: &'static dyn Programmable,
        source: &Source,
    ) -> Findings {
        let mut patience = Duration::ZERO;
        if self.job.is_none() && self.source.as_ref() != Some(source) {
            let source = self.source.insert(source.clone()).clone();
            self.job = Some(Job::start(move |_| program.findings(&source)));
            patience = WAIT;
        }
        if let Some(result) = self
            .job
            .as_mut()
            .and_then(|job| job.wait(Deadline::after(patience)))
        {
            self.findings = result.unwrap_or_default();
            self.job = None;
        }
        if self.job.is_some() || self.source.as_ref() != Some(source) {
            panel.stay_awake();
            return Findings::default();
        }
        self.findings.clone()
    }
}
