//! The row of a world's open documents. It only shows once there is more than one.

use crate::text::Phrase;
use crate::ui::context::PanelContext;

use crate::document::entity::{Closing, Document, Shown};
use crate::document::notice::Notice;
use crate::document::requests::TabRequest;
use crate::document::work::Work;
use crate::playback::run_view::ShownRun;
use crate::sim::{Simulation, Tone};
use crate::text::text;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::art::Sprite;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use egui::{Button, Frame, Margin, Panel, ScrollArea, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.add_panel(Slot::DocumentBar, show);
}

const LONGEST_NAME: usize = 32;

#[derive(QueryData)]
struct OpenDocument {
    entity: Entity,
    document: &'static Document,
    simulation: &'static Simulation,
    work: &'static Work,
    is_shown: Has<Shown>,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    documents: Query<OpenDocument, Without<Closing>>,
) {
    let mut open: Vec<_> = documents
        .iter()
        .filter(|open| open.simulation.world_type() == run.world_type())
        .collect();
    if open.len() < 2 {
        return;
    }
    open.sort_by_key(|open| open.document.opened);
    let frame = Frame::new()
        .fill(panel.theme().panel())
        .inner_margin(Margin::symmetric(10, 3));
    Panel::top("documents").frame(frame).show(ui, |ui| {
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for document in &open {
                    tab(ui, &mut panel, document);
                    ui.add_space(12.0);
                }
            });
        });
    });
}

fn tab(ui: &mut Ui, panel: &mut PanelContext, open: &OpenDocumentItem) {
    let name = open.document.name.get(panel.language());
    let mut label: String = name.chars().take(LONGEST_NAME).collect();
    if label.len() < name.len() {
        label.push('…');
    }
    if open.work.needs_backup() {
        label += " •";
    }
    if ui.add(Button::selectable(open.is_shown, label)).clicked() {
        panel.send(TabRequest::Show(open.entity));
    }
    let close = format!("{}: {name}", panel.say(Phrase("Close", "Schließen")));
    if widgets::icon_button(ui, Sprite::CLOSE, &close, false).clicked() {
        panel.send(TabRequest::Close(open.entity));
        if open.work.needs_backup() {
            let words = text!(
                "The gallery keeps its unsaved work.",
                "Die Galerie bewahrt die ungespeicherte Arbeit auf."
            );
            panel.send(Notice::new(words, Tone::Neutral));
        }
    }
}
