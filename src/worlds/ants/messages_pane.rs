//! What an outside bot was sent in the round on screen, what it answered, and what it printed.

use super::rules::ANT_WORLD;
use super::rules::colonies::Colonies;
use super::rules::external_bots::exchanges::{Exchange, Exchanges};
use super::rules::external_bots::messages::{AntMessage, request};
use crate::document::requests::Change;
use crate::playback::requests::{PlaybackRequest, ViewRequest};
use crate::playback::run_view::ShownRun;
use crate::sim::{ExternalBots, Identity, Tone};
use crate::text::{Phrase, text};
use crate::ui::context::PanelContext;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::{Align, FontId, Frame, Label, Layout, Margin, Panel, RichText, ScrollArea, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_world_panel(&ANT_WORLD, Slot::Strip, show);
}

/// In a narrower window the pane would leave no room for the world.
const MIN_WINDOW: f32 = 640.0;
/// Of the answer, so many moves are listed.
const MAX_MOVES: usize = 300;
const MOVES_A_LINE: usize = 10;

/// Without a selected ant, the pane shows a bot that has been put out.
#[derive(Default)]
struct PutOutView {
    colony: Option<u32>,
    /// So many had been put out when the user closed it.
    seen: usize,
}

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun, mut view: Local<PutOutView>) {
    let exchanges = run.world().resource::<Exchanges>();
    let colonies = 0..run.world().resource::<Colonies>().all.len() as u32;
    let put_out: Vec<_> = colonies
        .filter_map(|colony| exchanges.of(colony))
        .filter(|exchange| exchange.answer.moves.is_err())
        .collect();
    view.seen = view.seen.min(put_out.len());
    let ant = run.annotations.selected;
    let of_selected = ant.and_then(|ant| exchanges.of(ant.tag));
    let of_put_out = put_out
        .iter()
        .find(|exchange| Some(exchange.answer.colony) == view.colony)
        .or(put_out.first());
    let exchange = of_selected.or(of_put_out
        .copied()
        .filter(|_| put_out.len() > view.seen && run.presentation.cues.is_empty()));
    let width = ui.available_width();
    let Some(exchange) = exchange.filter(|_| width >= MIN_WINDOW) else {
        return;
    };

    let frame = Frame::new()
        .fill(panel.theme().panel())
        .inner_margin(Margin::symmetric(10, 6));
    let pane = Panel::left("bot messages")
        .frame(frame)
        .default_size(370.0)
        .size_range(250.0..=(0.5 * width).max(250.0));
    pane.show(ui, |ui| {
        if heading(ui, &panel, exchange) {
            view.seen = put_out.len();
            panel.send(ViewRequest::Select(None));
        }
        let is_live = run
            .world()
            .resource::<ExternalBots>()
            .of(exchange.answer.colony)
            .is_some();
        if is_live
            && ui
                .button(panel.say(Phrase(
                    "Restart with the changed file",
                    "Mit der geänderten Datei neu starten",
                )))
                .clicked()
        {
            panel.change(Change::Restart);
            panel.send(PlaybackRequest::Play);
        }
        if of_selected.is_none() && put_out.len() > 1 {
            widgets::wrapped_row(ui, |ui| {
                for other in &put_out {
                    let colony = other.answer.colony;
                    if ui
                        .selectable_label(colony == exchange.answer.colony, other.answer.name())
                        .clicked()
                    {
                        view.colony = Some(colony);
                    }
                }
            });
        }
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| messages(ui, &panel, exchange, ant));
    });
}

/// Returns whether the pane is to be closed.
fn heading(ui: &mut Ui, panel: &PanelContext, exchange: &Exchange) -> bool {
    let row = ui.horizontal(|ui| {
        widgets::team(ui, exchange.answer.colony, panel.theme());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let close = widgets::icon_button(
                ui,
                Sprite::CLOSE,
                panel.say(Phrase("Close the messages", "Nachrichten schließen")),
                false,
            );
            ui.label(text!("Round {}", "Takt {}", exchange.round).get(panel.language()));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new(exchange.answer.name()).font(bold(15.0))).truncate(),
                );
            });
            close.clicked()
        })
    });
    row.inner.inner
}

fn messages(ui: &mut Ui, panel: &PanelContext, exchange: &Exchange, ant: Option<Identity>) {
    let language = panel.language();
    let index = ant.and_then(|ant| exchange.ants.iter().position(|sent| sent.ant == ant));
    let printed = Phrase("Printed to standard error", "Fehlerausgabe (stderr)").get(language);
    if let Err(expulsion) = &exchange.answer.moves {
        let reason = text!("Put out", "Ausgeschieden").join(": ", expulsion.reason.clone());
        widgets::prose(ui, reason.get(language), panel.theme().tone(Tone::Bad));
        part(ui, panel, printed, &expulsion.error_output, None);
        part(
            ui,
            panel,
            panel.say(Phrase("Answered", "Antwort")),
            &expulsion.answer,
            None,
        );
    }

    let count = exchange.ants.len();
    let sent = match (index, exchange.ants.first()) {
        (Some(index), _) => Some((index, &exchange.ants[index])),
        (None, first) => first
            .filter(|_| exchange.answer.moves.is_err())
            .map(|first| (0, first)),
    };
    match sent {
        Some((index, message)) => {
            let title = text!(
                "What the bot was told before this move: ants[{index}] of {count}",
                "Das erfuhr der Bot vor diesem Zug: ants[{index}] von {count}"
            );
            part(
                ui,
                panel,
                title.get(language),
                &in_rows(message),
                Some(&|| request(&exchange.ants)),
            );
        }
        None => {
            _ = ui.weak(panel.say(Phrase(
                "This ant was not in that round's request.",
                "Diese Ameise war in jener Anfrage nicht dabei.",
            )))
        }
    }

    if exchange.answer.moves.is_ok() {
        let moves = exchange.moves();
        let title = match index.and_then(|index| moves.get(index)) {
            Some(own) => text!(
                "Answered: {own} for this ant",
                "Antwort: {own} für diese Ameise"
            ),
            None => text!("Answered", "Antwort"),
        };
        let marked = |(at, word): (usize, &&str)| {
            if Some(at) == index {
                format!("»{word}«")
            } else {
                word.to_string()
            }
        };
        let words: Vec<_> = moves
            .iter()
            .enumerate()
            .take(MAX_MOVES)
            .map(marked)
            .collect();
        let listed = words
            .chunks(MOVES_A_LINE)
            .map(|line| line.join(" "))
            .collect::<Vec<_>>()
            .join("\n");
        part(
            ui,
            panel,
            title.get(language),
            &listed,
            Some(&|| serde_json::json!(moves).to_string()),
        );
        part(ui, panel, printed, &exchange.answer.printed, None);
    }
}

/// The ant's part of the request, with its area laid out as on the map.
fn in_rows(
    AntMessage {
        xcoord,
        ycoord,
        food,
        area,
        ..
    }: &AntMessage,
) -> String {
    let mut words = format!("xcoord: {xcoord}  ycoord: {ycoord}  food: {food}\narea:");
    for row in area.chunks(area.len().isqrt().max(1)) {
        words += "\n";
        for sight in row {
            words += &format!("{:<7}", sight.as_str());
        }
    }
    words
}

/// `whole` gives what Copy takes, where that is more than is shown.
fn part(
    ui: &mut Ui,
    panel: &PanelContext,
    title: &str,
    words: &str,
    whole: Option<&dyn Fn() -> String>,
) {
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !words.is_empty()
                && ui
                    .small_button(panel.say(Phrase("Copy", "Kopieren")))
                    .clicked()
            {
                ui.ctx()
                    .copy_text(whole.map_or_else(|| words.into(), |whole| whole()));
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(title).font(bold(13.0))).truncate())
            });
        });
    });
    if words.is_empty() {
        ui.weak(panel.say(Phrase("Nothing.", "Nichts.")));
        return;
    }
    Frame::new()
        .fill(panel.theme().raised())
        .corner_radius(5)
        .inner_margin(6)
        .show(ui, |ui| {
            let height = (0.45 * ui.ctx().content_rect().height()).max(60.0);
            // A traceback names the error in its last line.
            let area = ScrollArea::both()
                .id_salt(title)
                .max_height(height)
                .min_scrolled_height(height)
                .stick_to_bottom(whole.is_none());
            area.auto_shrink([false, true]).show(ui, |ui| {
                ui.add(
                    Label::new(RichText::new(words).font(FontId::monospace(12.0)))
                        .extend()
                        .selectable(true),
                )
            });
        });
}
