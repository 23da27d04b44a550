//! Work on Bevy's task pools, with progress and a way to cancel.

use bevy::tasks::{AsyncComputeTaskPool, ComputeTaskPool, TaskPool, TaskPoolBuilder};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock, Mutex, mpsc};
use std::time::{Duration, Instant};

pub(crate) fn all_cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Long jobs, such as an export, must leave threads for the short ones that a frame or a tick waits
/// for.
const SPARE_THREADS: usize = 6;

fn compute_pool() -> &'static TaskPool {
    ComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new()
            .num_threads(all_cores())
            .thread_name("compute".into())
            .build()
    })
}

fn background_pool() -> &'static TaskPool {
    let threads = all_cores() + SPARE_THREADS;
    AsyncComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new()
            .num_threads(threads)
            .thread_name("background".into())
            .build()
    })
}

/// For an app with Bevy's default plugins, which would give each pool only a part of the cores.
pub(crate) fn start_task_pools() {
    compute_pool();
    background_pool();
}

/// Does the first share of some work here and the others on the compute pool. The results are in
/// order.
pub(crate) fn in_parallel<S: Send, R: Send + 'static>(
    shares: impl Iterator<Item = S>,
    work: impl Fn(S) -> R + Sync,
) -> Vec<R> {
    let mut shares = shares.peekable();
    let Some(own_share) = shares.next() else {
        return Vec::new();
    };
    if shares.peek().is_none() {
        return vec![work(own_share)];
    }
    let work = &work;
    let mut own_result = None;
    let other_results = compute_pool().scope(|scope| {
        for share in shares {
            scope.spawn(async move { work(share) });
        }
        own_result = Some(work(own_share));
    });
    own_result.into_iter().chain(other_results).collect()
}

/// Freeing a million entities takes longer than a frame.
pub(crate) fn drop_in_background(value: impl Send + 'static) {
    background_pool().spawn(async move { drop(value) }).detach();
}

/// How long a caller can wait.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Deadline {
    #[default]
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
    keeps_partial_result: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl JobControl {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Like a cancel, but what is done so far is wanted.
    pub fn stop_early(&self) {
        self.keeps_partial_result.store(true, SeqCst);
        self.cancelled.store(true, SeqCst);
    }

    pub fn keeps_partial_result(&self) -> bool {
        self.keeps_partial_result.load(SeqCst)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(SeqCst)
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
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&JobControl) -> T + Send + 'static) -> Self {
        let (job, run) = Self::prepare(work);
        background_pool().spawn(async move { run() }).detach();
        job
    }

    /// On a thread of its own, for work that mostly waits for a pipe, a socket or a timer.
    pub fn start_blocking(work: impl FnOnce(&JobControl) -> T + Send + 'static) -> Self {
        let (job, run) = Self::prepare(work);
        std::thread::spawn(run);
        job
    }

    fn prepare(
        work: impl FnOnce(&JobControl) -> T + Send + 'static,
    ) -> (Self, impl FnOnce() + Send + 'static) {
        let (sender, receiver) = mpsc::channel();
        let control = Arc::new(JobControl::default());
        let job = Self {
            result: Mutex::new(receiver),
            control: control.clone(),
        };
        (job, move || _ = sender.send(work(&control)))
    }

    /// `None` if the work is still going on at the deadline.
    pub fn wait(&mut self, deadline: Deadline) -> Option<Result<T, Crashed>> {
        let Ok(receiver) = self.result.get_mut() else {
            return Some(Err(Crashed));
        };
        match deadline {
            Deadline::Never => Some(receiver.recv().map_err(|_| Crashed)),
            Deadline::At(instant) => {
                match receiver.recv_timeout(instant.saturating_duration_since(Instant::now())) {
                    Err(mpsc::RecvTimeoutError::Timeout) => None,
                    other => Some(other.map_err(|_| Crashed)),
                }
            }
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
        crate::text::text!(
            "The work stopped on an internal error.",
            "Die Arbeit brach mit einem internen Fehler ab."
        )
    }
}
