//! Small controls that several panels use.

use super::command::UiCommand;
use super::context::PanelContext;
use super::tooltip::Tip;
use crate::sim::Action;
use crate::text::{Language, Phrase};
use crate::view::art::Sprite;
use crate::view::prose;
use crate::view::teams::paint_team;
use crate::view::theme::{Theme, bold};
use bevy::prelude::*;
use egui::Button;
use egui::Image;
use egui::load::SizedTexture;
use egui::text::LayoutJob;
use egui::{CollapsingHeader, Color32, Rect, Response, Sense, Ui, Vec2, WidgetInfo, WidgetType};
use egui::{FontId, Frame, Id, Label, Margin, Panel, Popup, ScrollArea, TextFormat};
use egui::{LayerId, Order};

/// A square button whose face the caller paints. `label` is its name for screen readers and its
/// tooltip.
pub(crate) fn picture_button(
    ui: &mut Ui,
    side: f32,
    label: &str,
    selected: bool,
    face: impl FnOnce(&Ui, Rect, Color32),
) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    let visuals = ui.style().interact_selectable(&response, selected);
    if selected || response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 6.0, visuals.weak_bg_fill);
    }
    face(ui, rect, visuals.text_color());
    response
}

fn sized_icon_button(
    ui: &mut Ui,
    side: f32,
    icon: Sprite,
    label: &str,
    selected: bool,
) -> Response {
    picture_button(ui, side, label, selected, |ui, rect, ink| {
        icon.paint(ui.painter(), rect.shrink(side * 0.19), ink)
    })
}

/// Faint until it is pointed at or switched on, so that a long list stays calm.
pub(crate) fn small_icon_button(
    ui: &mut Ui,
    side: f32,
    icon: Sprite,
    label: &str,
    is_on: bool,
) -> Response {
    picture_button(ui, side, label, false, |ui, rect, ink| {
        let is_near = is_on || ui.rect_contains_pointer(rect);
        let mut painter = ui.painter().clone();
        if ui.layer_id().order == Order::Background {
            // Between the rows' texts, each icon would take two draw calls.
            painter.set_layer_id(LayerId::new(Order::Background, Id::new("small icons")));
        }
        icon.paint(
            &painter,
            rect.shrink(2.0),
            ink.gamma_multiply(if is_near { 1.0 } else { 0.45 }),
        );
    })
}

/// An icon that opens a menu.
pub(crate) fn icon_menu(
    ui: &mut Ui,
    icon: Sprite,
    label: &str,
    selected: bool,
    contents: impl FnOnce(&mut Ui),
) {
    let button = sized_icon_button(ui, BUTTON_SIDE, icon, label, selected).tip(label);
    Popup::menu(&button).show(contents);
}

/// An icon, perhaps with a word beside it. `name` is for screen readers.
pub(crate) fn bar_button(
    ui: &mut Ui,
    icon: Sprite,
    word: Option<&str>,
    name: &str,
    selected: bool,
) -> Response {
    let Some(word) = word else {
        return sized_icon_button(ui, BUTTON_SIDE, icon, name, selected);
    };
    let icon = Image::new(SizedTexture::new(icon.texture(ui.ctx(), 18.0), [18.0; 2]));
    let button = Button::selectable(selected, (icon, word)).image_tint_follows_text_color(true);
    let response = ui.add(button.min_size(Vec2::splat(BUTTON_SIDE)));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), name));
    response
}

pub(crate) fn icon_button(ui: &mut Ui, icon: Sprite, label: &str, selected: bool) -> Response {
    sized_icon_button(ui, 24.0, icon, label, selected).tip(label)
}

pub(crate) const BUTTON_SIDE: f32 = 32.0;

pub(crate) fn command_button(
    ui: &mut Ui,
    panel: &mut PanelContext,
    command: UiCommand,
    selected: bool,
) {
    command_button_as(ui, panel, command, command.icon(), selected);
}

pub(crate) fn command_button_as(
    ui: &mut Ui,
    panel: &mut PanelContext,
    command: UiCommand,
    icon: Sprite,
    selected: bool,
) {
    let response = sized_icon_button(
        ui,
        BUTTON_SIDE,
        icon,
        command.label().get(panel.language()),
        selected,
    );
    obey(response, panel, command);
}

/// Gives a button the command's tooltip, and issues the command on a click.
pub(crate) fn obey(response: Response, panel: &mut PanelContext, command: UiCommand) {
    let language = panel.language();
    if response.hovered() {
        let keys = command.keys(&response.ctx, language);
        response
            .clone()
            .tip(&format!("{}  ({keys})", command.label().get(language)));
    }
    if response.clicked() {
        panel.send(command);
    }
}

/// A row of buttons of which one is chosen.
pub(crate) fn segments<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    options: impl IntoIterator<Item = (T, Phrase)>,
    language: Language,
) {
    for (value, label) in options {
        ui.selectable_value(chosen, value, label.get(language));
    }
}

pub(crate) fn team(ui: &mut Ui, tag: u32, theme: Theme) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
    paint_team(ui.painter(), rect, tag, theme);
}

/// Of a section that folds, with a remark in small letters.
pub(crate) fn heading(
    ui: &Ui,
    title: Phrase,
    remark: Option<Phrase>,
    language: Language,
) -> CollapsingHeader {
    let visuals = ui.visuals();
    let mut job = LayoutJob::single_section(
        title.get(language).into(),
        TextFormat::simple(bold(14.0), visuals.text_color()),
    );
    if let Some(remark) = remark {
        let format = TextFormat::simple(FontId::proportional(12.5), visuals.weak_text_color());
        job.append(&format!("  {}", remark.get(language)), 0.0, format);
    }
    CollapsingHeader::new(job).id_salt(title.0)
}

/// A message, with its `code` set as code.
pub(crate) fn prose(ui: &mut Ui, words: &str, color: Color32) -> Response {
    ui.add(Label::new(prose::job(words, FontId::proportional(14.0), color)).wrap())
}

/// A part of the side panel below the list. Its height does not follow its contents, or its buttons
/// would jump about.
pub(crate) fn details(ui: &mut Ui, name: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin {
        left: 8,
        right: 4,
        top: 4,
        bottom: 2,
    });
    let height = height.min(0.45 * ui.available_height()).floor();
    let panel = Panel::bottom(Id::new(name))
        .frame(frame)
        .resizable(false)
        .exact_size(height);
    panel.show(ui, |ui| {
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, contents);
    });
}

pub(crate) fn section(
    ui: &mut Ui,
    title: Phrase,
    language: Language,
    open: bool,
    contents: impl FnOnce(&mut Ui),
) {
    ui.separator();
    heading(ui, title, None, language)
        .default_open(open)
        .show_unindented(ui, contents);
}

/// A world's own buttons, for the mover with this tag or for all.
pub(crate) fn actions(ui: &mut Ui, panel: &mut PanelContext, actions: &[Action], tag: Option<u32>) {
    if actions.is_empty() {
        return;
    }
    wrapped_row(ui, |ui| {
        for action in actions {
            let button = egui::Button::new(
                if tag.is_some() {
                    action.for_one
                } else {
                    action.label
                }
                .get(panel.language()),
            );
            if ui
                .add(if let Some(key) = action.key {
                    button.shortcut_text(key)
                } else {
                    button
                })
                .clicked()
            {
                panel.act(action, tag);
            }
        }
    });
}

/// Buttons that do not fit go to the next line whole.
pub(crate) fn wrapped_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        contents(ui)
    });
    row.inner
}

/// Something about the program that the user has to know.
pub(crate) fn banner(ui: &mut Ui, theme: Theme, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .stroke((1.5, theme.accent()))
        .corner_radius(6)
        .inner_margin(6);
    frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// Tells screen readers which of several buttons with the same words this is.
pub(crate) fn named(button: Response, name: &str) -> Response {
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, button.enabled(), name));
    button
}

pub(crate) fn menu_entry(
    ui: &mut Ui,
    panel: &mut PanelContext,
    command: UiCommand,
    is_enabled: bool,
) {
    let language = panel.language();
    let button =
        Button::new(command.label().get(language)).shortcut_text(command.keys(ui.ctx(), language));
    if ui.add_enabled(is_enabled, button).clicked() {
        panel.send(command);
    }
}
