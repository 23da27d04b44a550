//! Long work with a progress bar, which Ctrl-C cancels in good order.

use crate::files;
use crate::files::Failure;
use crate::jobs::{Deadline, Job, JobControl};
use indicatif::{ProgressBar, ProgressStyle};
use std::time::Duration;

/// Returns the result, and whether the work was cancelled. `unit` is what is counted.
pub(crate) fn with_progress_bar<T: Send + 'static>(
    unit: &str,
    work: impl FnOnce(&JobControl) -> Result<T, Failure> + Send + 'static,
) -> Result<(T, bool), Failure> {
    let mut job = Job::start_blocking(work);
    let control = job.control.clone();
    // Without a handler Ctrl-C still leaves the partial file.
    ctrlc::set_handler(move || control.stop_early()).ok();
    let style = |template: String| {
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar())
    };
    let bar = ProgressBar::no_length().with_style(style(format!(
        "{{spinner}} {unit} {{pos}}  (Ctrl-C keeps what is done)"
    )));
    loop {
        if let Some(result) = job.wait(Deadline::after(Duration::from_millis(100))) {
            bar.finish_and_clear();
            return Ok((
                result.map_err(|crashed| Failure::Surroundings(crashed.into()))??,
                job.control.is_cancelled(),
            ));
        }
        let (done, total) = job.control.progress();
        if total > 0 && bar.length() != Some(total) {
            bar.set_style(style(format!(
                "{{bar:30}} {unit} {{pos}} of {{len}}, {{eta}} left  (Ctrl-C keeps what is done)"
            )));
            bar.set_length(total);
        }
        bar.set_position(done);
    }
}

/// For work that has nothing to keep when it is interrupted.
pub(crate) fn clean_up_on_ctrl_c() {
    ctrlc::set_handler(|| files::exit_interrupted()).ok();
}
