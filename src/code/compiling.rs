//! Gives a compiler room for its recursion, and remembers what it has made.

use super::api::Api;
use super::fault::Fault;
use super::language::ProgrammingLanguage;
use super::machine::Program;
use std::cell::RefCell;
use std::sync::Arc;

/// For the deepest nesting that a text of the greatest length can have.
const STACK_BYTES: usize = 256 << 20;
/// The programs of one game, and what is being typed.
const REMEMBERED: usize = 17;

type Compiled = Result<Arc<dyn Program>, Fault>;
type Job = (&'static ProgrammingLanguage, Arc<str>, *const Api);

thread_local! {
    /// The same program is loaded into one world after another.
    static LATEST: RefCell<Vec<(Job, Compiled)>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn compile(
    language: &'static ProgrammingLanguage,
    text: &Arc<str>,
    api: &'static Api,
) -> Compiled {
    let job = (language, text.clone(), std::ptr::from_ref(api));
    LATEST.with_borrow_mut(|latest| {
        if let Some((_, compiled)) = latest.iter().find(|(known, _)| *known == job) {
            return compiled.clone();
        }
        let compiled = std::thread::scope(|scope| {
            let worker = std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || (language.compile)(text, api));
            let crashed = Fault {
                line: 1,
                span: 0..0,
                words: crate::jobs::Crashed.into(),
            };
            worker
                .ok()
                .and_then(|worker| worker.join().ok())
                .unwrap_or(Err(crashed))
        });
        latest.truncate(REMEMBERED - 1);
        latest.insert(0, (job, compiled.clone()));
        compiled
    })
}
