//! The cards' pictures, made one after the other in the background.

use crate::document::backup_folder::BackupEntry;
use crate::document::catalog::{Catalog, Preset};
use crate::document::formats::{run_file, scene_file};
use crate::document::scene::{Run, Scene};
use crate::document::viewing::CameraView;
use crate::document::{HandleRequests, RequestSystems};
use crate::jobs::Job;
use crate::sim::{Edit, RunLog, Value};
use crate::text::Text;
use crate::ui::activity::Activity;
use crate::ui::screen::Screen;
use crate::view::Style;
use crate::view::look::Looks;
use crate::view::offscreen::picture::PictureSize;
use crate::view::offscreen::thumbnail::thumbnail;
use crate::view::theme::Theme;
use bevy::prelude::*;
use egui::{ColorImage, Context, TextureHandle, TextureOptions};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_systems(
            HandleRequests,
            draw_next
                .run_if(in_state(Screen::Gallery))
                .in_set(RequestSystems::React),
        )
        .add_systems(
            OnEnter(Screen::Gallery),
            |mut pictures: ResMut<Pictures>| pictures.forget_what_may_change(),
        );
}

pub(super) const PICTURE: PictureSize = PictureSize::new(416, 234);
/// Larger work gets no picture, which would take gigabytes.
const MAX_PIECES: usize = 300_000;
const MAX_BACKUP_BYTES: u64 = 8 << 20;

#[derive(Clone, PartialEq)]
pub(crate) enum Subject {
    Preset(&'static str),
    Backup(BackupEntry),
    Document(Entity),
    /// By a digest of all that it shows.
    Scene(u64),
}

pub(crate) enum Source {
    Preset(&'static Preset),
    Backup(BackupEntry),
    /// With the tick to show.
    Run(Box<Run>, u64),
    /// `None` if it could not be put together.
    Scene(Option<Box<Scene>>),
}

pub(crate) struct Picture {
    pub texture: Option<TextureHandle>,
    /// The name that a backup gives its document.
    pub name: Option<Text>,
}

#[derive(Default)]
struct Drawn {
    image: Option<ColorImage>,
    name: Option<Text>,
}

#[derive(Resource, Default)]
pub(crate) struct Pictures {
    done: Vec<(Subject, Picture)>,
    next: Option<(Subject, Source)>,
    drawing: Option<(Subject, Job<Drawn>)>,
    theme: Theme,
    /// Pixels a point.
    density: u32,
}

impl Pictures {
    pub fn begin_pass(&mut self, context: &Context, theme: Theme) {
        if theme != self.theme {
            *self = Self { theme, ..default() };
        }
        self.density = context.pixels_per_point().ceil() as u32;
        if let Some(result) = self.drawing.as_mut().and_then(|(_, job)| job.poll())
            && let Some((subject, _)) = self.drawing.take()
        {
            let Drawn { image, name } = result.unwrap_or_default();
            let texture =
                image.map(|image| context.load_texture("card", image, TextureOptions::LINEAR));
            self.done.push((subject, Picture { texture, name }));
        }
    }

    /// `None` until it has had its turn.
    pub fn get(&mut self, subject: Subject, source: impl FnOnce() -> Source) -> Option<&Picture> {
        let found = self.done.iter().find(|(known, _)| *known == subject);
        if found.is_none() && self.next.is_none() && self.drawing.is_none() {
            self.next = Some((subject, source()));
        }
        found.map(|(_, picture)| picture)
    }
}

impl Pictures {
    /// Documents may have changed since they were last shown.
    pub fn forget_what_may_change(&mut self) {
        self.done
            .retain(|(subject, _)| !matches!(subject, Subject::Document(_)));
        self.next = None;
        self.drawing = None;
    }
}

fn draw_next(
    mut pictures: ResMut<Pictures>,
    catalog: Res<Catalog>,
    looks: Res<Looks>,
    style: Res<Style>,
    mut activity: ResMut<Activity>,
) {
    if let Some((subject, source)) = pictures.next.take() {
        let size = PictureSize::new(
            PICTURE.width * pictures.density,
            PICTURE.height * pictures.density,
        );
        let catalog = catalog.clone();
        let looks = looks.clone();
        let style = *style;
        let job = Job::start(move |_| {
            let camera = match source {
                Source::Preset(preset) => preset.picture_camera,
                _ => CameraView::WHOLE_MAP,
            };
            let Some((run, tick, name)) = source.open(&catalog) else {
                return Drawn::default();
            };
            let is_small =
                run.log.start.layout.pieces.len() <= MAX_PIECES && !has_crowd_edit(&run.log);
            Drawn {
                image: is_small
                    .then(|| thumbnail(run, tick, camera, &looks, size, style).ok())
                    .flatten(),
                name,
            }
        });
        pictures.drawing = Some((subject, job));
    }
    activity.is_busy |= pictures.drawing.is_some();
}

fn has_crowd_edit(log: &RunLog) -> bool {
    log.edits.iter().any(|dated| match dated.edit {
        Edit::Set {
            value: Value::Number(number),
            ..
        } => number as usize > MAX_PIECES,
        _ => false,
    })
}

impl Source {
    /// The run, the tick to show, and a backup's name.
    fn open(self, catalog: &Catalog) -> Option<(Run, u64, Option<Text>)> {
        match self {
            Self::Preset(preset) => Some((
                scene_file::read(preset.text, catalog).ok()?.build().ok()?,
                preset.picture_tick,
                None,
            )),
            Self::Scene(scene) => Some((scene?.build().ok()?, 0, None)),
            Self::Run(run, tick) => Some((*run, tick, None)),
            Self::Backup(entry) if entry.bytes > MAX_BACKUP_BYTES => None,
            Self::Backup(entry) => {
                let (scene, origin) = run_file::read(&entry.path, catalog).ok()?;
                let run = scene.build().ok()?;
                let name = origin.map_or_else(|| run.title(), |origin| origin.name);
                let tick = run.log.end.tick;
                Some((run, tick, Some(name)))
            }
        }
    }
}
