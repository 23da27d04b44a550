//! What the Study panel sets going: measuring a map, the search, and exports.

use super::form::Begin;
use crate::digest::Digest;
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::change_queue::ChangeQueue;
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::parameter_map::ParameterMap;
use crate::document::presentation::Presentation;
use crate::document::requests::Change;
use crate::document::saving::SAVING;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::jobs::all_cores;
use crate::playback::run_view::ShownRun;
use crate::sim::{ExternalBots, Occupancy, RunLog, Simulation, WorldSpec};
use crate::study::export;
use crate::study::search::{Finding, Search, USUAL_RUNS};
use crate::study::sweep::Sweep;
use crate::study::tally::Tally;
use crate::text::{Phrase, Text};
use crate::view::Style;
use crate::view::map_chart::MapChart;
use bevy::prelude::*;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Begin>()
        .add_message::<Measured>()
        .add_message::<Found>()
        .add_message::<Export>()
        .add_systems(
            HandleRequests,
            (begin, export).in_set(RequestSystems::Commands),
        )
        .add_systems(
            HandleRequests,
            (keep_map, keep_finding)
                .after(RequestSystems::Tasks)
                .before(RequestSystems::Change),
        );
}

/// Of the shown document's map.
#[derive(Message)]
pub(super) enum Export {
    Picture(PathBuf),
    Table(PathBuf),
}

/// The map as far as it has come. Its job keeps it alive.
type Growing = Mutex<Option<Arc<ParameterMap>>>;

#[derive(Message)]
struct Measured(Entity, Arc<Growing>);

#[derive(Message)]
struct Found(Entity, Arc<(Finding, WorldSpec)>);

/// On a document that has been studied.
#[derive(Component)]
pub(super) struct Work {
    growing: Weak<Growing>,
    /// Of the latest search, with the world that it began from.
    pub finding: Option<Arc<(Finding, WorldSpec)>>,
}

impl Work {
    pub fn is_idle(&self) -> bool {
        self.growing.strong_count() == 0
    }

    /// The map that is being measured.
    pub fn growing(&self) -> Option<Arc<ParameterMap>> {
        self.growing.upgrade()?.lock().ok()?.clone()
    }
}

/// The start with all that the user has set and painted. Built-in bots stand in for outside ones.
fn spec_of(log: &RunLog) -> WorldSpec {
    WorldSpec {
        external_bots: ExternalBots::default(),
        ..log.amended_start(u64::MAX).spec
    }
}

pub(super) fn terrain_digest(world: &World) -> u32 {
    let occupancy = world.resource::<Occupancy>();
    let cells = occupancy.size().cells();
    let solid: Vec<_> = cells.filter(|cell| !occupancy.is_walkable(*cell)).collect();
    Digest::of(&solid) as u32
}

fn begin(
    mut requests: ResMut<Messages<Begin>>,
    shown: Single<(Entity, &Simulation, Option<&Work>), With<Shown>>,
    mut commands: Commands,
) {
    let (document, simulation, work) = *shown;
    let Some(request) = requests.drain().last() else {
        return;
    };
    let log = simulation.log().clone();
    let growing = Arc::new(Growing::default());
    commands.entity(document).insert(Work {
        growing: Arc::downgrade(&growing),
        finding: work.and_then(|work| work.finding.clone()),
    });
    match request {
        Begin::Map(form) => {
            let terrain = terrain_digest(simulation.world());
            commands.spawn(BackgroundJob::start(
                Phrase("Measuring", "Messen"),
                ResultWorth::Partial,
                move |control| {
                    let sweep = Sweep {
                        spec: spec_of(&log),
                        varied: form
                            .moving
                            .into_iter()
                            .map(|moving| (moving.param, moving.values))
                            .collect(),
                        seeds: 1..=form.seeds,
                        last_tick: form.ticks,
                    };
                    let mut tally = Tally::new(&sweep, form.figure)?;
                    tally.map.less_is_better = form.less_is_better;
                    tally.map.terrain = Some(terrain);
                    let show = |tally: &Tally| {
                        if let Ok(mut shown) = growing.lock() {
                            *shown = Some(Arc::new(tally.map.clone()));
                        }
                    };
                    show(&tally);
                    sweep.run::<Text>(0, all_cores(), control, |row| {
                        tally.add(&row);
                        show(&tally);
                        Ok(())
                    })?;
                    Ok(Measured(document, growing))
                },
            ))
        }
        Begin::Search(form) => commands.spawn(BackgroundJob::start(
            Phrase("Searching", "Suchen"),
            ResultWorth::Disposable,
            move |control| {
                let _keeps_the_panel_busy = growing;
                let search = Search {
                    spec: spec_of(&log),
                    figure: form.figure,
                    less_is_better: form.less_is_better,
                    spans: form
                        .moving
                        .iter()
                        .map(|moving| (moving.param, moving.span()))
                        .collect(),
                    runs: USUAL_RUNS,
                    last_tick: form.ticks,
                };
                Ok(Found(
                    document,
                    Arc::new((search.run(all_cores(), control)?, search.spec)),
                ))
            },
        )),
    };
}

/// It becomes part of the scene, so it is saved, backed up and undone with that.
fn keep_map(
    mut results: ResMut<Messages<Measured>>,
    mut documents: Query<(&Presentation, &mut ChangeQueue)>,
) {
    for Measured(document, map) in results.drain() {
        let map = map.lock().ok().and_then(|map| map.clone());
        let Ok((presentation, mut changes)) = documents.get_mut(document) else {
            continue;
        };
        // One that was cancelled at once does not push a measured one out.
        let has_one = presentation
            .study
            .as_ref()
            .is_some_and(|map| map.is_measured());
        if let Some(map) = map.filter(|map| map.has_begun() && !(has_one && map.has_gaps())) {
            changes.push(Change::Chart(Some(map), presentation.view.chart).into());
        }
    }
}

fn keep_finding(mut results: ResMut<Messages<Found>>, mut documents: Query<&mut Work>) {
    for Found(document, finding) in results.drain() {
        if let Ok(mut work) = documents.get_mut(document) {
            work.finding = Some(finding);
        }
    }
}

fn export(
    mut requests: ResMut<Messages<Export>>,
    run: ShownRun,
    style: Res<Style>,
    mut commands: Commands,
) {
    for request in requests.drain() {
        let Some(map) = run.presentation.study.clone() else {
            continue;
        };
        let (world_type, params, title, style) = (
            run.world_type(),
            run.simulation.params().clone(),
            run.title(),
            *style,
        );
        commands.spawn(BackgroundJob::start(
            SAVING,
            ResultWorth::Essential,
            move |_| {
                let (Export::Picture(path) | Export::Table(path)) = &request;
                match &request {
                    Export::Picture(_) => export::save_picture(
                        path,
                        MapChart::new(&map, world_type, &params),
                        &title,
                        style,
                    )?,
                    Export::Table(_) => files::save(
                        path,
                        export::table(&map, world_type, &params, style.language),
                    )?,
                }
                Ok(Notice::of_file(path.clone()).lasting())
            },
        ));
    }
}
