//! The export that the dialog describes.

use crate::document::catalog::Catalog;
use crate::document::cue::CueKind;
use crate::film::encoding::pipeline::Container;
use crate::film::export::Export;
use crate::film::preview::last_film_tick;
use crate::film::settings::FilmSettings;
use crate::film::size_limit::SizeLimit;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::view::Style;
use crate::view::look::Looks;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use std::path::{Path, PathBuf};

/// The ticks to export, if not all.
#[derive(Resource, Default)]
pub(super) struct ExportRange(pub Option<(u64, u64)>);

#[derive(SystemParam)]
pub(super) struct ExportOrder<'w, 's> {
    pub run: ShownRun<'w, 's>,
    pub range: Res<'w, ExportRange>,
    pub settings: Res<'w, FilmSettings>,
    pub style: Res<'w, Style>,
    looks: Res<'w, Looks>,
    catalog: Res<'w, Catalog>,
}

impl ExportOrder<'_, '_> {
    /// The extension has the last word on the format. A scene without cues is seen as the window
    /// shows it now.
    pub fn export_to(&self, path: &Path) -> Export {
        let (run, range) = (&self.run, self.range.0);
        let mut settings = self.settings.clone();
        settings.switch_to(Container::of(path).unwrap_or(settings.container));
        let usual = Container::Gif.usual_format();
        let is_usual_gif = settings.container == Container::Gif
            && (settings.video.size, settings.video.fps) == (usual.size, usual.fps);
        let limit = settings
            .size_limit
            .map(SizeLimit::Strict)
            .or(is_usual_gif.then_some(SizeLimit::Usual));
        let last_tick = range.map_or_else(
            || last_film_tick(run.simulation, run.presentation),
            |(_, last)| last,
        );
        let mut export = Export {
            first_tick: range.map(|(first, _)| first),
            format: settings.video,
            style: *self.style,
            subtitles: subtitles_beside(path)
                .filter(|_| settings.writes_subtitles && has_captions(run)),
            limit: limit.filter(|_| settings.container.is_film()),
            catalog: self.catalog.clone(),
            ..Export::new(run.to_run(), &self.looks, path.into(), last_tick)
        };
        if range.is_some() {
            export
                .run
                .presentation
                .cues
                .retain(|cue| !matches!(cue.kind, CueKind::Trim(_)));
        }
        if !run.presentation.is_scripted() {
            export.start_with(
                Some(run.playback.first_speed()),
                Some(run.annotations.overlays.clone()),
            );
            export.set_view(run.annotations.view);
            export.run.presentation.view.scores = run.annotations.scores;
            export.viewpoint = Some((*run.camera, run.annotations.selected));
        }
        export
    }
}

/// Subtitles are only replaced together with their video.
fn subtitles_beside(video: &Path) -> Option<PathBuf> {
    let numbered = (2..).map(|number| video.with_extension(format!("{number}.srt")));
    let mut names = [video.with_extension("srt")].into_iter().chain(numbered);
    names.find(|name| video.exists() || !name.exists())
}

pub(super) fn has_captions(run: &RunViewItem) -> bool {
    run.presentation
        .cues
        .iter()
        .any(|cue| matches!(cue.kind, CueKind::Caption(_)))
}
