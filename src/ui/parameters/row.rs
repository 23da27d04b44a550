//! One parameter: its label, its control, a reset and a pin.

use crate::sim::params::{Domain, Relevance};
use crate::sim::{Param, Value};
use crate::text::Language;
use crate::text::Phrase;
use crate::ui::slider_keys;
use crate::ui::widgets::small_icon_button;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::view::prose::Prose;
use egui::style::HandleShape;
use egui::{
    Align, Checkbox, ComboBox, DragValue, FontId, Layout, Rect, Response, Sense, Slider,
    SliderClamping, TextStyle, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};

/// Between a row's edge and what is in it.
pub(super) const INSET: f32 = 4.0;
/// A number's label and field have this height, and its slider lies below them.
const LINE: f32 = 19.0;
const SLIDER_HEIGHT: f32 = 15.0;
const CHOICE_HEIGHT: f32 = 28.0;
const FIELD_WIDTH: f32 = 92.0;
/// A slider whose end is this many times its start gives small numbers more room.
const LOGARITHMIC_FROM: u32 = 100;

pub(crate) struct Row<'a> {
    pub param: &'static Param,
    pub value: &'a Value,
    pub relevance: Relevance,
    /// `None` where it cannot be pinned.
    pub is_pinned: Option<bool>,
    pub is_selected: bool,
}

#[derive(Default)]
pub(crate) struct RowResponse {
    pub chosen: Option<Value>,
    pub toggles_pin: bool,
    /// Touching the control selects the row, and a click on its label selects or deselects it.
    pub selects: Option<bool>,
    pub hovered: Option<Rect>,
}

/// A `Ui` for one part of a row, which cannot push the others about.
pub(super) fn part(ui: &mut Ui, rect: Rect) -> Ui {
    let layout = Layout::left_to_right(Align::Center);
    let mut part = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    part.spacing_mut().interact_size.y = rect.height().min(24.0);
    part.spacing_mut().button_padding = vec2(5.0, 0.0);
    part
}

/// Takes a piece off the right end of `line`.
pub(super) fn take_right(line: &mut Rect, width: f32) -> Rect {
    let (rest, taken) = line.split_left_right_at_x(line.right() - width);
    *line = rest.with_max_x(rest.right() - 2.0);
    taken
}

pub(super) fn menu_width(line: Rect) -> f32 {
    (0.52 * line.width()).round().max(140.0)
}

/// Rows follow each other without a gap.
pub(super) fn allocate(ui: &mut Ui, height: f32) -> Rect {
    let (_, rect) = ui.allocate_space(vec2(
        ui.available_width(),
        height - ui.spacing().item_spacing.y,
    ));
    rect.with_max_y(rect.top() + height)
}

/// It shrinks to fit.
pub(super) fn label(ui: &mut Ui, rect: Rect, words: &str, style: Style) -> Response {
    let response = ui.interact(rect, ui.id().with("label"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, ui.is_enabled(), words));
    Prose::plain(words, 14.0, style.theme.text()).paint(ui.painter(), rect);
    response
}

/// Returns whether it was clicked.
pub(super) fn pin(ui: &mut Ui, param: &Param, is_pinned: bool, language: Language) -> bool {
    let (icon, verb) = match is_pinned {
        true => (Sprite::PINNED, Phrase("Unpin", "Lösen").get(language)),
        false => (Sprite::PIN, Phrase("Pin", "Anheften").get(language)),
    };
    let name = format!("{verb}: {}", param.label.get(language));
    small_icon_button(ui, LINE, icon, &name, is_pinned).clicked()
}

impl Row<'_> {
    pub fn show(&self, ui: &mut Ui, style: Style) -> RowResponse {
        if self.relevance == Relevance::Absent {
            return RowResponse::default();
        }
        let is_number = matches!(self.param.domain, Domain::Number { .. });
        let height = if is_number {
            LINE + SLIDER_HEIGHT + 1.0
        } else {
            CHOICE_HEIGHT
        };
        let rect = allocate(ui, height);
        if self.is_selected {
            ui.painter()
                .rect_filled(rect, 5.0, style.theme.accent().gamma_multiply(0.11));
        }
        let inner = rect.shrink2(vec2(INSET, 0.0));
        let line_height = if is_number { LINE } else { CHOICE_HEIGHT - 4.0 };
        let top = inner.top() + if is_number { 1.0 } else { 2.0 };
        let line = inner.with_min_y(top).with_max_y(top + line_height);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(self.param.key).max_rect(rect));
        RowResponse {
            hovered: ui.rect_contains_pointer(rect).then_some(rect),
            ..self.contents(ui, line, inner.with_min_y(line.bottom()), style)
        }
    }

    fn contents(&self, ui: &mut Ui, mut line: Rect, below: Rect, style: Style) -> RowResponse {
        let param = self.param;
        let language = style.language;
        let mut response = RowResponse::default();
        let mut value = self.value.clone();
        if let Some(is_pinned) = self.is_pinned {
            let room = take_right(&mut line, LINE);
            response.toggles_pin = pin(&mut part(ui, room), param, is_pinned, language);
        }
        if self.relevance != Relevance::Active {
            ui.disable();
        }
        let width = match param.domain {
            Domain::Number { .. } => FIELD_WIDTH,
            Domain::Flag { .. } => 22.0,
            _ => menu_width(line),
        };
        let field = take_right(&mut line, width);
        let reset_room = take_right(&mut line, LINE);

        let label = label(ui, line, param.label.get(language), style);
        let controls = control(ui, [field, below], param, &mut value, language);
        let mut is_touched = false;
        for control in controls {
            is_touched |=
                control.is_pointer_button_down_on() || control.gained_focus() || control.clicked();
            control.labelled_by(label.id);
        }
        let reset = format!(
            "{}: {}",
            Phrase("Reset", "Zurücksetzen").get(language),
            param.label.get(language)
        );
        if *self.value != param.default_value()
            && small_icon_button(
                &mut part(ui, reset_room),
                LINE,
                Sprite::RESET,
                &reset,
                false,
            )
            .clicked()
        {
            value = param.default_value();
        }
        response.selects = label
            .clicked()
            .then_some(!self.is_selected)
            .or(is_touched.then_some(true));
        response.chosen = Some(value).filter(|value| value != self.value);
        response
    }
}

fn control(
    ui: &mut Ui,
    [field, below]: [Rect; 2],
    param: &Param,
    value: &mut Value,
    language: Language,
) -> Vec<Response> {
    let shown = param.show(value);
    match (&param.domain, value) {
        (Domain::Number { everyday, unit, .. }, Value::Number(number)) => {
            let suffix = match unit.for_count(*number).get(language) {
                // A long number needs the room itself.
                unit if unit.is_empty() || *number > 9999 => String::new(),
                unit => format!(" {unit}"),
            };
            // It takes any number: one out of range is refused with its reason, not clamped.
            let typed = DragValue::new(number)
                .suffix(suffix)
                .speed(0.1)
                .update_while_editing(false);
            let mut room = part(ui, field);
            room.style_mut().drag_value_text_style = TextStyle::Small;
            let typed = room.add_sized(field.size(), typed);
            vec![slider(&mut part(ui, below), number, everyday), typed]
        }
        (Domain::Choice { options, .. }, value @ Value::Name(_)) => {
            let menu = ComboBox::from_id_salt("choice")
                .width(field.width())
                .truncate();
            let menu =
                menu.selected_text(shown.get(language))
                    .show_ui(&mut part(ui, field), |ui| {
                        for option in *options {
                            ui.selectable_value(
                                value,
                                Value::Name(option.name.into()),
                                option.label.get(language),
                            );
                        }
                    });
            vec![menu.response]
        }
        (_, Value::Flag(flag)) => {
            let checkbox =
                part(ui, field).add_sized(Vec2::splat(20.0), Checkbox::without_text(flag));
            let name = param.label.get(language);
            checkbox.widget_info(|| {
                WidgetInfo::selected(WidgetType::Checkbox, ui.is_enabled(), *flag, name)
            });
            vec![checkbox]
        }
        (_, other) => vec![part(ui, field).label(other.to_string())],
    }
}

fn slider(ui: &mut Ui, number: &mut i64, everyday: &std::ops::RangeInclusive<u32>) -> Response {
    let start = *everyday.start();
    let end = *everyday.end();
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().slider_rail_height = 4.0;
    // A slider is at least as high as a line of text.
    ui.style_mut()
        .text_styles
        .insert(TextStyle::Body, FontId::proportional(8.0));
    let is_logarithmic = start > 0 && end / start >= LOGARITHMIC_FROM;
    let before = *number;
    let slider = Slider::new(&mut *number, start.into()..=end.into())
        .logarithmic(is_logarithmic)
        .handle_shape(HandleShape::Circle)
        .show_value(false)
        .clamping(SliderClamping::Never);
    let response = ui.add(slider);
    let presses = slider_keys::presses(ui, &response);
    if presses != 0 {
        *number = slider_keys::stepped(before, presses, everyday, is_logarithmic);
    }
    response
}
