//! Work on another thread, with progress and a way to cancel.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};

pub(crate) fn all_cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Does the first share of some work here and each other on a thread of its own. The results are in order.
pub(crate) fn on_threads<S: Send, R: Send>(
    mut shares: impl Iterator<Item = S>,
    work: impl Fn(S) -> R + Sync,
) -> Vec<R> {
    std::thread::scope(|scope| {
        let own = shares.next();
        let helpers: Vec<_> = shares.map(|share| scope.spawn(|| work(share))).collect();
        let theirs = helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
        own.map(&work).into_iter().chain(theirs).collect()
    })
}

/// How long a caller can wait.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Deadline {
    Never,
    At(Instant),
}

impl Deadline {
    pub fn after(duration: Duration) -> Self {
        Self::At(Instant::now() + duration)
    }

    pub fn has_passed(self) -> bool {
        matches!(self, Self::At(instant) if Instant::now() >= instant)
    }
}

/// Shared between a piece of work and whoever waits for it.
#[derive(Default)]
pub(crate) struct JobControl {
    cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl JobControl {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn report(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    pub fn fraction(&self) -> f32 {
        let (done, total) = self.progress();
        (done as f32 / total.max(1) as f32).min(1.0)
    }
}

/// The work ended without a result, which only a fault of ours can cause.
#[derive(Debug)]
pub(crate) struct Crashed;

/// Dropping a job cancels it.
pub(crate) struct Job<T> {
    // The mutex only makes the receiver `Sync`, as a resource has to be.
    result: Mutex<mpsc::Receiver<T>>,
    pub control: Arc<JobControl>,
    pub started: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&JobControl) -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        let control = Arc::new(JobControl::default());
        let shared = control.clone();
        std::thread::spawn(move || sender.send(work(&shared)).is_ok());
        Self { result: Mutex::new(receiver), control, started: Instant::now() }
    }

    /// `None` if the work is still going on when the patience is spent.
    pub fn wait(&mut self, deadline: Deadline) -> Option<Result<T, Crashed>> {
        let Ok(receiver) = self.result.get_mut() else { return Some(Err(Crashed)) };
        match deadline {
            Deadline::Never => Some(receiver.recv().map_err(|_| Crashed)),
            Deadline::At(instant) => match receiver.recv_timeout(instant.saturating_duration_since(Instant::now())) {
                Err(mpsc::RecvTimeoutError::Timeout) => None,
                other => Some(other.map_err(|_| Crashed)),
            },
        }
    }

    pub fn poll(&mut self) -> Option<Result<T, Crashed>> {
        self.wait(Deadline::after(Duration::ZERO))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

impl From<Crashed> for crate::text::Text {
    fn from(_: Crashed) -> Self {
        crate::text::text!("The work stopped on an internal error.", "Die Arbeit brach mit einem internen Fehler ab.")
    }
}
