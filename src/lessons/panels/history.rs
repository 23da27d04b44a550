//! The earlier versions of an answer, and going back to one.

use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::typed_code::TypedCode;
use crate::document::{HandleRequests, RequestSystems};
use crate::lessons::course::Courses;
use crate::lessons::formats::exercise_file::Yardstick;
use crate::lessons::marking::editions::in_words;
use crate::lessons::sheets::Sheet;
use crate::lessons::workbook::Workbook;
use crate::playback::requests::PlaybackRequest;
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::modal;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use crate::view::code::highlighted;
use bevy::prelude::*;
use egui::{Button, Frame, Id, Label, ScrollArea, Ui, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ShowHistory>()
        .add_message::<GoBackTo>()
        .add_panel(Slot::Overlay, show)
        .add_systems(HandleRequests, go_back.in_set(RequestSystems::Commands));
}

const LIST_WIDTH: f32 = 250.0;

/// For the shown document.
#[derive(Message)]
pub(super) struct ShowHistory;

#[derive(Message)]
struct GoBackTo(Source);

struct Entry {
    label: Text,
    source: Source,
    is_present: bool,
}

struct Dialog {
    entries: Vec<Entry>,
    chosen: usize,
}

impl Dialog {
    fn of(sheet: &Sheet, workbook: &Workbook) -> Self {
        let edition = Yardstick::for_pupils(&sheet.exercise);
        let history = workbook.history(&sheet.name, sheet.exercise.id());
        let mut entries = Vec::new();
        for (version, answer) in history {
            let is_present = answer.source == *sheet.source();
            let marks = [
                is_present.then(|| text!("now", "jetzt")),
                answer
                    .has_passed(edition)
                    .then(|| text!("passed", "bestanden")),
            ];
            let label = marks
                .into_iter()
                .flatten()
                .fold(in_words(version.written), |label, mark| {
                    label.join(" · ", mark)
                });
            entries.push(Entry {
                label,
                source: answer.source,
                is_present,
            });
        }
        let starter = sheet.exercise.starter_in(sheet.source().form());
        entries.push(Entry {
            label: text!("As the exercise began", "So fing die Aufgabe an"),
            is_present: starter == *sheet.source(),
            source: starter,
        });
        let chosen = entries
            .iter()
            .position(|entry| !entry.is_present)
            .unwrap_or(0);
        Self { entries, chosen }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    mut requests: MessageReader<ShowHistory>,
    sheet: Single<Option<&Sheet>, With<Shown>>,
    (workbook, catalog): (Res<Workbook>, Res<Catalog>),
    mut dialog: Local<Option<Dialog>>,
) {
    let is_asked_for = requests.read().count() > 0;
    let Some((sheet, course)) =
        sheet.and_then(|sheet| Some((sheet, catalog.course(sheet.exercise.world_type()).ok()?)))
    else {
        *dialog = None;
        return;
    };
    if is_asked_for {
        *dialog = Some(Dialog::of(sheet, &workbook));
    }
    let Some(Dialog { entries, chosen }) = &mut *dialog else {
        return;
    };
    let language = panel.language();
    let room = (ui.ctx().content_rect().size() - vec2(80.0, 170.0))
        .clamp(vec2(200.0, 60.0), vec2(820.0, 420.0));
    let response = modal(ui.ctx(), Id::new("history")).show(ui.ctx(), |ui| {
        ui.set_width(room.x);
        ui.heading(panel.say(Phrase("Earlier versions", "Frühere Fassungen")));
        ui.weak(panel.say(Phrase(
            "Going back loses nothing: your present program stays on this list.",
            "Beim Zurückgehen geht nichts verloren: Dein jetziges Programm bleibt in dieser Liste.",
        )));
        ui.horizontal_top(|ui| {
            ui.set_height(room.y);
            let list = ScrollArea::vertical()
                .id_salt("list")
                .min_scrolled_height(room.y)
                .max_height(room.y);
            ui.vertical(|ui| {
                ui.set_width(LIST_WIDTH.min(0.5 * room.x));
                list.auto_shrink(false).show(ui, |ui| {
                    for (number, entry) in entries.iter().enumerate() {
                        ui.selectable_value(chosen, number, entry.label.get(language));
                    }
                });
            });
            let code = (course.in_print)(&entries[*chosen].source, language);
            let job = highlighted(
                &code,
                sheet
                    .exercise
                    .program()
                    .vocabulary(&entries[*chosen].source),
                13.0,
                panel.theme(),
                0..0,
            );
            let frame = Frame::new()
                .stroke((1.0, panel.theme().line()))
                .corner_radius(5)
                .inner_margin(6);
            frame.show(ui, |ui| {
                let page = ScrollArea::both()
                    .id_salt("code")
                    .max_height(room.y - 14.0)
                    .auto_shrink(false);
                page.show(ui, |ui| ui.add(Label::new(job).extend()));
            });
        });
        widgets::wrapped_row(ui, |ui| {
            let entry = &entries[*chosen];
            let button = Button::new(panel.say(Phrase(
                "Go on with this version",
                "Mit dieser Fassung weitermachen",
            )));
            if ui
                .add_enabled(!entry.is_present, button.selected(!entry.is_present))
                .clicked()
            {
                panel.send(GoBackTo(entry.source.clone()));
                panel.send(PlaybackRequest::Pause);
                ui.close();
            }
            if ui.button(panel.say(Phrase("Close", "Schließen"))).clicked() {
                ui.close();
            }
        });
    });
    if response.should_close() {
        *dialog = None;
    }
}

fn go_back(
    mut requests: MessageReader<GoBackTo>,
    shown: Single<(&mut Sheet, &mut TypedCode), With<Shown>>,
) {
    let (mut sheet, mut typed) = shown.into_inner();
    for GoBackTo(source) in requests.read() {
        sheet.keep_version();
        typed.set_complete(source.clone());
    }
}
