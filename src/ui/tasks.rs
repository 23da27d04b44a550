//! Opening, saving and exporting, off the main thread.

use super::Desk;
use super::backup::Backup;
use super::notices::Notice;
use crate::files::{self, Failure};
use crate::play::Change;
use crate::record::export::Export;
use crate::scene::{Presentation, Run, Scene};
use crate::sim::*;
use crate::text::{Phrase, Text, text};
use crate::worlds::kara::params::{PROGRAM, ProgramKind, SOURCE};
use crate::worlds::kara::{KaraWorld, greenfoot::is_greenfoot};
use bevy::prelude::World;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) enum Done {
    Opened(Box<Run>, PathBuf),
    /// The document, as of this revision.
    Saved(PathBuf, u64),
    Wrote(PathBuf),
    /// The result of a check, and a world on which the program fails.
    Marked(Text, Option<Box<Run>>),
    Studied(super::study_dialog::Finding),
    Nothing,
}

pub(super) struct Task {
    pub label: Phrase,
    pub job: Job<Result<Done, Failure>>,
    /// Set where a stop should keep what is done, as closing the window does with a video.
    keep: Arc<AtomicBool>,
}

/// A program or a solution joins the world on screen, and a Kara world keeps the user's program. `None` for anything else.
fn added_to(present: &Run, file: &Path) -> Option<Result<Scene, Text>> {
    let spec = present.amended_start(u64::MAX);
    let own_program =
        spec.params.find(SOURCE.key).ok().filter(|_| spec.params.choice::<ProgramKind>(&PROGRAM) == ProgramKind::Own);
    let own_program = own_program.map(|source| spec.params.value(source).clone());
    let (is_kara, extension) = (spec.rules.name() == KaraWorld.name(), files::extension(file));
    let scene = Scene {
        presentation: Presentation { cues: Vec::new(), about: None, ..Presentation::clone(&present.presentation) },
        ..Scene::new(spec)
    };
    match extension.split('#').next()? {
        "java" if is_kara => Some(scene.with_program(file)),
        "txt" if files::read_text(file, files::MAX_TEXT_BYTES).is_ok_and(|text| !is_greenfoot(&text)) => {
            Some(scene.with_solution(file))
        }
        "world" | "txt" => own_program.map(|source| {
            let mut scene = Scene::read(file)?;
            scene.spec.set(SOURCE.key, &source).map(|()| scene)
        }),
        _ => None,
    }
}

impl Desk {
    pub(super) fn start_task(
        &mut self,
        label: Phrase,
        work: impl FnOnce(&JobControl) -> Result<Done, Failure> + Send + 'static,
    ) {
        self.tasks.push(Task { label, job: Job::start(work), keep: Arc::default() });
    }

    pub(super) fn start_opening(&mut self, source: PathBuf) {
        let present = self.player.document();
        self.start_task(Phrase("Opening", "Öffnen"), move |control| {
            let scene = added_to(&present, &source).unwrap_or_else(|| Scene::open(&source));
            let document = scene?.build().map_err(|problem| files::about(&source, problem))?;
            Ok(if control.is_cancelled() { Done::Nothing } else { Done::Opened(Box::new(document), source) })
        });
    }

    pub(super) fn start_saving(&mut self, path: PathBuf) {
        let (mut document, revision) = (self.player.document(), self.player.revision());
        if files::extension(&path) == "world" {
            document.log.end.tick = self.player.tick();
        }
        let view = &mut Arc::make_mut(&mut document.presentation).view;
        if self.player.presentation().cues.is_empty() {
            (view.speed, view.overlays) = (Some(self.player.speed), self.player.overlays.clone());
        }
        self.start_task(SAVING, move |control| document.save(&path, control).map(|()| Done::Saved(path, revision)));
    }

    pub(super) fn start_export(&mut self, export: Export) {
        let keep = Arc::new(AtomicBool::new(false));
        let shared = keep.clone();
        let job = Job::start(move |control| {
            let exported = export.run(control, || shared.load(Ordering::SeqCst))?;
            Ok(if exported.frames == 0 { Done::Nothing } else { Done::Wrote(export.path) })
        });
        self.tasks.push(Task { label: EXPORTING, job, keep });
    }

    pub(super) fn tend_tasks(&mut self, world: &mut World) {
        let mut results = Vec::new();
        self.tasks.retain_mut(|task| task.job.poll().map(|result| results.push(result)).is_none());
        for result in results {
            match result.map_err(Text::from).and_then(|result| result.map_err(Failure::words)) {
                Ok(Done::Opened(document, source)) => self.take_up(world, document, source),
                Ok(Done::Saved(path, revision)) => {
                    if revision == self.player.revision() && matches!(files::extension(&path).as_str(), "toml" | "run")
                    {
                        self.backup.discard();
                    }
                    self.settings.remember(&path);
                    self.notice = Some(Notice::of_file(path));
                }
                Ok(Done::Wrote(path)) => self.notice = Some(Notice::of_file(path)),
                Ok(Done::Marked(words, failure)) => {
                    self.notice =
                        Some(Notice::new(words, if failure.is_some() { Tone::Bad } else { Tone::Good }).lasting());
                    if let Some(document) = failure {
                        self.apply(world, Change::Open(document), None);
                        self.player.playing = true;
                    }
                }
                Ok(Done::Studied(finding)) => self.study.finding = Some(finding),
                Ok(Done::Nothing) => {
                    self.notice = Some(Notice::new(text!("Cancelled.", "Abgebrochen."), Tone::Neutral))
                }
                Err(problem) => self.notice = Some(Notice::new(problem, Tone::Bad).lasting()),
            }
        }
    }

    fn take_up(&mut self, world: &mut World, document: Box<Run>, source: PathBuf) {
        self.backup.close(&self.home.backups, self.player.document());
        let end = document.log.end.tick;
        (self.in_gallery, self.player.playing, self.range, self.notice) = (false, true, None, None);
        self.apply(world, Change::Open(document), None);
        match files::extension(&source).as_str() {
            "java" => self.watch_program(source.clone()),
            "world" | "txt" => {}
            _ => self.workshop.file = None,
        }
        if source.starts_with(&self.home.backups) {
            self.backup = Backup::resuming(source);
            self.scrub(end);
        } else if source.is_file() {
            self.settings.remember(&source);
        }
    }

    /// Waits for saves, and ends exports with what they have.
    pub(super) fn finish_tasks(&mut self) {
        for mut task in self.tasks.drain(..) {
            if task.label == EXPORTING && !task.job.control.is_cancelled() {
                task.keep.store(true, Ordering::SeqCst);
                task.job.control.cancel();
            }
            if task.label != SAVING {
                task.job.control.cancel();
            }
            match task.job.wait(Deadline::Never) {
                Some(Ok(Ok(Done::Wrote(path)))) => bevy::log::warn!("The video is in {}", path.display()),
                Some(Ok(Err(failure))) => bevy::log::error!("{}", failure.words()),
                _ => {}
            }
        }
    }
}

const EXPORTING: Phrase = Phrase("Exporting", "Exportieren");
pub(super) const SAVING: Phrase = Phrase("Saving", "Speichern");
