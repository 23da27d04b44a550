//! Opens a source as a new document, in the background. It never reaches into one that is open
//! already.

use super::background::{BackgroundJob, ResultWorth};
use super::backup::Backup;
use super::backup_folder::BackupFolder;
use super::catalog::Catalog;
use super::catalog::Contents;
use super::change_queue::ChangeQueue;
use super::comparison::Comparison;
use super::entity::ProgramFile;
use super::entity::{Breakpoints, Document, Shown};
use super::formats::{SaveFormat, holds_everything, run_file};
use super::former_run::FormerRun;
use super::memory::HistoryBudget;
use super::notice::Notice;
use super::presentation::Presentation;
use super::rebuild::{Stages, attended};
use super::recue::fit_cues;
use super::requests::TabRequest;
use super::requests::{FileUsed, OpenRequest};
use super::saving::SaveQueue;
use super::scene::{Run, Scene, file_and_number};
use super::tabs::show_documents;
use super::typed_code::TypedCode;
use super::undo::UndoStack;
use super::work::{Stamp, Work};
use super::{HandleRequests, RequestSystems};
use crate::code::Source;
use crate::files;
use crate::files::WatchedFile;
use crate::jobs::JobControl;
use crate::sim::Tone;
use crate::sim::{MemoryMeter, Simulation};
use crate::text::{Phrase, Text};
use bevy::prelude::*;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenRequest>()
        .add_message::<Loaded>()
        .add_message::<FileUsed>()
        .add_systems(
            HandleRequests,
            (start_opening, spawn_loaded)
                .in_set(RequestSystems::Switch)
                .before(show_documents),
        );
}

pub(crate) const OPENING: Phrase = Phrase("Opening", "Öffnen");

/// A document that is ready to be spawned.
#[derive(Message)]
pub(crate) struct Loaded {
    pub document: Document,
    simulation: Simulation,
    comparison: Comparison,
    presentation: Presentation,
    program_file: Option<WatchedFile>,
    work: Work,
    backup: Backup,
    /// The file for the list of recent ones.
    source: Option<PathBuf>,
    replaces_shown: bool,
    note: Option<Text>,
}

impl Loaded {
    pub fn of_run(run: Run, meter: &MemoryMeter) -> Result<Self, Text> {
        Ok(Self {
            document: Document {
                // A task is read before it is run.
                opens_paused: run.log.start.spec.task.is_some(),
                ..Document::named(run.title())
            },
            comparison: Comparison::of(&run, meter)?,
            simulation: attended(Simulation::start(run.log, Some(meter.clone()))),
            presentation: run.presentation,
            program_file: None,
            work: Work::default(),
            backup: Backup::default(),
            source: None,
            replaces_shown: true,
            note: None,
        })
    }

    fn of_backup(path: &Path, context: &OpeningContext, stages: &mut Stages) -> Result<Self, Text> {
        // One that another window is working on opens as a copy.
        let claimed = context.backups.claim(path);
        let about = |problem| files::about(path, problem);
        let (scene, origin) = run_file::read(path, &context.catalog).map_err(about)?;
        stages.advance()?;
        let run = scene.build().map_err(about)?;
        stages.advance()?;
        let mut loaded = Self::of_run(run, &context.meter)?;
        loaded.work = Work::resumed(origin.as_ref().map_or_else(default, |origin| origin.saved));
        loaded.document.opens_at = loaded.simulation.log().end.tick;
        loaded.document.opens_paused = true;
        if let Some(origin) = origin {
            loaded.document.name = origin.name;
            // The file may have been written since, so Save asks before it replaces it.
            let backed_up = path.metadata().and_then(|backup| backup.modified()).ok();
            let watch = |file: PathBuf| match file.metadata().and_then(|file| file.modified()).ok()
            {
                written if written > backed_up => WatchedFile::unseen(file),
                _ => WatchedFile::as_of_now(&file),
            };
            loaded.document.file = origin.file.map(watch);
            loaded.program_file = origin.program_file.map(watch);
        }
        if let Some(file) = claimed {
            loaded.backup = Backup::resuming(file, &loaded.simulation, &loaded.work);
        }
        Ok(loaded)
    }

    /// Notes the files that the scene is from.
    fn link(&mut self, source: &Path, program_file: Option<&Path>, catalog: &Catalog) {
        self.program_file = program_file.map(WatchedFile::as_of_now);
        let (file, _) = file_and_number(source);
        if Scene::built_in(source, catalog).is_none() && file.is_file() {
            self.document.source = Some(file.into());
        }
        if catalog
            .presets()
            .iter()
            .any(|preset| Path::new(preset.name) == source)
        {
            self.document.preset = Some(source.into());
        }
        if Scene::built_in(source, catalog).is_some() || !source.is_file() {
            if let Some(program) = program_file {
                self.document.name = files::file_name(program);
            }
            return;
        }
        self.document.name = files::file_name(source);
        self.source = Some(source.into());
        let format = SaveFormat::of(source, self.simulation.world_type(), catalog);
        let spec = &self.simulation.log().start.spec;
        if format
            .is_ok_and(|format| matches!(format.contents(), Contents::Everything | Contents::Map))
            && catalog.scene_tables().all(|table| (table.is_whole)(spec))
        {
            self.document.file = Some(WatchedFile::as_of_now(source));
        }
    }
}

/// What opening needs on another thread.
struct OpeningContext {
    pub catalog: Catalog,
    pub backups: BackupFolder,
    pub meter: MemoryMeter,
}

impl OpeningContext {
    /// `scene` is what `source` holds, perhaps with other settings.
    pub fn load(&self, scene: Scene, source: &Path, control: &JobControl) -> Result<Loaded, Text> {
        let mut stages = Stages::of(control);
        stages.advance()?;
        let program_file = scene.program_file.clone();
        let note = scene.note.clone();
        let mut run = scene
            .build()
            .map_err(|problem| files::about(source, problem))?;
        fit_cues(&mut run, control);
        stages.advance()?;
        let mut loaded = Loaded::of_run(run, &self.meter)?;
        loaded.link(source, program_file.as_deref(), &self.catalog);
        loaded.note = note;
        Ok(loaded)
    }

    pub fn resume(&self, backup: &Path, control: &JobControl) -> Result<Loaded, Text> {
        Loaded::of_backup(backup, self, &mut Stages::of(control))
    }
}

/// The document that is shown when another is opened.
struct Neighbour {
    entity: Entity,
    run: Run,
    program: Option<Source>,
    program_file: Option<WatchedFile>,
    has_unsaved_program: bool,
}

impl Neighbour {
    /// A document that has taken over the program has taken over its file too, and whether it is
    /// saved.
    fn pass_program_to(&self, loaded: &mut Loaded) {
        let program = loaded.simulation.own_source();
        if loaded.program_file.is_none() && program.is_some() && program == self.program.as_ref() {
            loaded.program_file = self.program_file.clone();
            if self.has_unsaved_program {
                loaded.work.present.program = Stamp::fresh();
            }
        }
    }
}

fn start_opening(
    mut requests: MessageReader<OpenRequest>,
    shown: Single<(Entity, &Simulation, &Presentation, &ProgramFile, &Work), With<Shown>>,
    open_backups: Query<(Entity, &Backup)>,
    catalog: Res<Catalog>,
    backups: Res<BackupFolder>,
    budget: Res<HistoryBudget>,
    mut commands: Commands,
) {
    let (entity, simulation, presentation, program_file, work) = *shown;
    for request in requests.read().cloned() {
        if let OpenRequest::Source(source) = &request
            && let Some((document, _)) = open_backups
                .iter()
                .find(|(_, backup)| backup.path() == Some(source))
        {
            commands.write_message(TabRequest::Show(document));
            continue;
        }
        let context = OpeningContext {
            catalog: catalog.clone(),
            backups: backups.clone(),
            meter: budget.meter.clone(),
        };
        let neighbour = Neighbour {
            entity,
            run: Run::of(simulation, presentation),
            program: simulation.own_source().cloned(),
            program_file: program_file.file.clone(),
            has_unsaved_program: work.has_unsaved_program(),
        };
        commands.spawn(BackgroundJob::start(
            OPENING,
            ResultWorth::Disposable,
            move |control| Ok(open(request, &neighbour, &context, control)?),
        ));
    }
}

fn open(
    request: OpenRequest,
    neighbour: &Neighbour,
    context: &OpeningContext,
    control: &JobControl,
) -> Result<Loaded, Text> {
    match request {
        OpenRequest::Source(source) if context.backups.holds(&source) => {
            context.resume(&source, control)
        }
        OpenRequest::Source(source) => {
            let scene = Scene::open(&source, &context.catalog, Some(&neighbour.run))?;
            let mut loaded = context.load(scene, &source, control)?;
            // A scene or a run brings a program of its own.
            if !holds_everything(&source) {
                neighbour.pass_program_to(&mut loaded);
            }
            Ok(loaded)
        }
        OpenRequest::Scene(scene) => context.load(*scene, Path::new(""), control),
        OpenRequest::Apart(run) => {
            let mut loaded = Loaded::of_run(*run, &context.meter)?;
            loaded.replaces_shown = false;
            loaded.document.is_apart = true;
            loaded.document.opens_paused = false;
            Ok(loaded)
        }
        OpenRequest::Derived(run) => {
            let mut loaded = Loaded::of_run(*run, &context.meter)?;
            loaded.replaces_shown = false;
            loaded.document.parent = Some(neighbour.entity);
            neighbour.pass_program_to(&mut loaded);
            Ok(loaded)
        }
    }
}

fn spawn_loaded(
    mut loaded: ResMut<Messages<Loaded>>,
    open: Query<(Entity, &Document, &Work)>,
    mut used: MessageWriter<FileUsed>,
    mut commands: Commands,
) {
    for loaded in loaded.drain() {
        used.write_batch(loaded.source.clone().map(FileUsed));
        if let Some(note) = loaded.note.clone() {
            commands.write_message(Notice::new(note, Tone::Warning).lasting());
        }
        let request = if loaded.replaces_shown {
            TabRequest::ShowInstead
        } else {
            TabRequest::ShowDerived
        };
        let is_apart = loaded.document.is_apart;
        let document = commands.spawn(loaded.into_bundle()).id();
        commands.write_message(request(document));
        for (earlier, ..) in open
            .iter()
            .filter(|(_, earlier, work)| is_apart && earlier.is_apart && !work.needs_backup())
        {
            commands.write_message(TabRequest::Close(earlier));
        }
    }
}

impl Loaded {
    fn into_bundle(self) -> impl Bundle {
        (
            self.document,
            self.simulation,
            self.comparison,
            self.presentation,
            self.work,
            self.backup,
            ProgramFile {
                file: self.program_file,
                conflict: None,
            },
            TypedCode::default(),
            Breakpoints::default(),
            ChangeQueue::default(),
            SaveQueue::default(),
            UndoStack::default(),
            FormerRun::default(),
        )
    }
}

/// Before the first frame, so that there is always a document to show.
pub(crate) fn open_first_document(
    world: &mut World,
    scene: Scene,
    source: &Path,
) -> Result<(), Text> {
    let context = OpeningContext {
        catalog: world.resource::<Catalog>().clone(),
        backups: world.resource::<BackupFolder>().clone(),
        meter: world.resource::<HistoryBudget>().meter.clone(),
    };
    let control = JobControl::default();
    let loaded = match scene.past {
        Some(_) if context.backups.holds(source) => context.resume(source, &control)?,
        _ => context.load(scene, source, &control)?,
    };
    world.write_message_batch(loaded.source.clone().map(FileUsed));
    world.spawn((loaded.into_bundle(), Shown));
    Ok(())
}
