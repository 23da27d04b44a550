//! The table under the Territory overlay. On a fair map the piles, their food and the walks are the
//! same for all.

use super::look::TERRITORY;
use super::rules::ANT_WORLD;
use super::rules::pieces::FOOD;
use super::rules::territory::Territory;
use crate::document::entity::Shown;
use crate::document::work::{Revision, Work};
use crate::jobs::Job;
use crate::playback::run_view::RunView;
use crate::sim::BuiltWorld;
use crate::text::Phrase;
use crate::ui::activity::Activity;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::Style;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Grid, RichText, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&ANT_WORLD, Slot::Details, show);
}

const COLUMNS: [Phrase; 5] = [
    Phrase("Piles", "Haufen"),
    Phrase("Food", "Nahrung"),
    Phrase("To food", "Wege"),
    Phrase("To rival", "Abstand"),
    Phrase("Cells", "Felder"),
];

/// What one hill reaches first.
#[derive(Default)]
struct Share {
    piles: u64,
    food: u64,
    walks: u64,
    to_rival: Option<u32>,
    cells: usize,
}

/// The shares of one state of one document, which are worked out in the background.
#[derive(Default)]
struct Survey {
    of: Option<(Entity, Revision)>,
    job: Option<Job<Vec<Share>>>,
    shares: Vec<Share>,
}

fn show(
    InMut(ui): InMut<Ui>,
    style: Res<Style>,
    shown: Single<(Entity, &Work, RunView), With<Shown>>,
    mut activity: ResMut<Activity>,
    mut survey: Local<Survey>,
) {
    let (document, work, run) = &*shown;
    if !run.annotations.overlays.contains(&TERRITORY) {
        return;
    }
    if let Some(result) = survey.job.as_mut().and_then(Job::poll) {
        survey.shares = result.unwrap_or_default();
        survey.job = None;
    }
    if survey.job.is_none()
        && survey.of.replace((*document, work.present)) != Some((*document, work.present))
    {
        let log = run.simulation.log().clone();
        survey.job = Some(Job::start(move |_| {
            log.amended_start(u64::MAX)
                .spec
                .build()
                .map_or(Vec::new(), |start| shares(&start))
        }));
    }
    activity.is_busy |= survey.job.is_some();

    let height = 54.0 + 20.0 * survey.shares.len().min(6) as f32;
    widgets::details(ui, "territory", height, |ui| {
        table(ui, &survey.shares, *style)
    });
}

fn table(ui: &mut Ui, shares: &[Share], style: Style) {
    let title = Phrase(
        "What each hill reaches first, at the start",
        "Was jeder Hügel zu Beginn zuerst erreicht",
    );
    ui.label(RichText::new(title.get(style.language)).small().weak());
    Grid::new("territory")
        .min_col_width(18.0)
        .min_row_height(18.0)
        .spacing([8.0, 2.0])
        .show(ui, |ui| {
            ui.label("");
            for column in COLUMNS {
                ui.label(RichText::new(column.get(style.language)).font(bold(12.0)));
            }
            ui.end_row();
            for (share, colony) in shares.iter().zip(0..) {
                widgets::team(ui, colony, style.theme);
                for figure in [share.piles, share.food, share.walks] {
                    ui.label(figure.to_string());
                }
                ui.label(share.to_rival.map_or("–".into(), |walk| walk.to_string()));
                ui.label(share.cells.to_string());
                ui.end_row();
            }
        });
}

fn shares(start: &BuiltWorld) -> Vec<Share> {
    let territory = Territory::of(&start.spawn());
    let share = |(to_rival, colony)| Share {
        to_rival,
        cells: territory.area(colony),
        ..default()
    };
    let mut shares: Vec<_> = territory
        .nearest_rivals()
        .into_iter()
        .zip(0..)
        .map(share)
        .collect();
    for pile in start.layout.all(&FOOD) {
        if let Some((owner, walk)) = territory.owner(pile.cell) {
            let share = &mut shares[owner as usize];
            share.piles += 1;
            share.food += u64::from(pile.amount);
            share.walks += u64::from(walk);
        }
    }
    shares
}
