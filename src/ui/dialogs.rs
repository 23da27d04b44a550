//! Which dialog is open, and the frame that all of them have.

use super::command::UiCommand;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use crate::document::requests::DocumentShown;
use crate::document::{HandleRequests, RequestSystems};
use crate::text::{Language, Phrase};
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::*;
use egui::Align2;
use egui::{
    Context, Frame, Id, Margin, Modal, Rect, RichText, ScrollArea, Ui, UiBuilder, Vec2, pos2,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenDialog>()
        .add_systems(HandleRequests, open_and_close.in_set(RequestSystems::React));
}

const MAX_TOP: f32 = 56.0;

pub(crate) const CANCEL: Phrase = Phrase("Cancel", "Abbrechen");

/// A dialog that its command opens and closes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Dialog {
    pub command: UiCommand,
    pub title: Phrase,
    /// The notices then leave the progress of background work to it.
    pub shows_progress: bool,
}

#[derive(Resource, Default)]
struct Dialogs(Vec<Dialog>);

pub(crate) trait DialogAppExt {
    /// The system draws it with [`OpenDialog::show`].
    fn add_dialog<M>(
        &mut self,
        dialog: Dialog,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self;
}

impl DialogAppExt for App {
    fn add_dialog<M>(
        &mut self,
        dialog: Dialog,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Dialogs>()
            .0
            .push(dialog);
        self.add_panel(Slot::Overlay, system)
    }
}

#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct OpenDialog(pub Option<Dialog>);

fn open_and_close(
    mut ui_commands: MessageReader<UiCommand>,
    dialogs: Res<Dialogs>,
    mut shown: MessageReader<DocumentShown>,
    mut open: ResMut<OpenDialog>,
) {
    if shown.read().count() > 0 {
        open.0 = None;
    }
    for command in ui_commands.read() {
        if let Some(&dialog) = dialogs.0.iter().find(|dialog| dialog.command == *command) {
            open.0 = (open.0 != Some(dialog)).then_some(dialog);
        }
    }
}

impl OpenDialog {
    /// Shows `dialog` if it is the open one.
    pub fn show(
        &mut self,
        context: &Context,
        dialog: Dialog,
        language: Language,
        contents: impl FnOnce(&mut Ui),
    ) {
        if self.0 != Some(dialog) {
            return;
        }
        // It hangs from the top, so that results can appear without moving its buttons.
        let id = Id::new(dialog.title);
        let top = (0.08 * context.content_rect().height()).min(MAX_TOP);
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, top]);
        let shown = modal(context, id).area(area).show(context, |ui| {
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            let heading = ui.heading(dialog.title.get(language)).rect;
            ui.add_space(6.0);
            let room = (context.content_rect().height() - top - 110.0).max(40.0);
            ScrollArea::vertical()
                .max_height(room)
                .min_scrolled_height(room)
                .show(ui, |ui| {
                    Frame::new()
                        .inner_margin(Margin {
                            right: 12,
                            ..Margin::ZERO
                        })
                        .show(ui, contents);
                });
            let corner = Rect::from_min_size(
                pos2(ui.min_rect().right() - 24.0, heading.top()),
                Vec2::splat(24.0),
            );
            let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
            if widgets::icon_button(
                &mut corner,
                Sprite::CLOSE,
                Phrase("Close", "Schließen").get(language),
                false,
            )
            .clicked()
            {
                ui.close();
            }
        });
        if shown.should_close() {
            self.0 = None;
        }
    }
}

pub(crate) fn modal(context: &Context, id: Id) -> Modal {
    Modal::new(id).frame(Frame::popup(&context.global_style()).inner_margin(16))
}

/// One row of a dialog's grid.
pub(crate) fn dialog_row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| ui.label(label));
    ui.horizontal(contents);
    ui.end_row();
}

/// A question about `subject` that has to be answered. `None` until it is.
pub(crate) fn ask<T>(
    context: &Context,
    subject: &str,
    question: Phrase,
    answers: impl IntoIterator<Item = (T, Phrase)>,
    language: Language,
) -> Option<T> {
    ask_with(context, subject, question, answers, language, |_| {})
}

/// The same, with details above the answers.
pub(crate) fn ask_with<T>(
    context: &Context,
    subject: &str,
    question: Phrase,
    answers: impl IntoIterator<Item = (T, Phrase)>,
    language: Language,
    details: impl FnOnce(&mut Ui),
) -> Option<T> {
    let mut chosen = None;
    modal(context, Id::new(question)).show(context, |ui| {
        ui.set_max_width(420.0);
        ui.label(RichText::new(subject).font(bold(15.0)));
        ui.label(question.get(language));
        details(ui);
        ui.add_space(6.0);
        widgets::wrapped_row(ui, |ui| {
            for (answer, label) in answers {
                if ui.button(label.get(language)).clicked() {
                    chosen = Some(answer);
                }
            }
        });
    });
    chosen
}
