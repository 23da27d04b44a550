//! A fitting control, a tooltip and a reset for each parameter, all from its declaration.

use super::command::UiCommand;
use super::context::PanelContext;
use super::slots::{PanelAppExt, Slot};
use super::widgets;
use super::widgets::section;
use crate::document::requests::Change;
use crate::playback::run_view::ShownRun;
use crate::sim::params::{Domain, Effect, Relevance};
use crate::sim::{Edit, Param, Seed, Value};
use crate::text::{Language, Phrase, Text, text};
use crate::view::art::Sprite;
use bevy::prelude::*;
use egui::{Align, ComboBox, DragValue, Label, Layout, Response, Slider, SliderClamping, Ui, vec2};

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::Parameters, show);
}

const ROW_HEIGHT: f32 = 24.0;
/// More rules than this would push the map's parameters far out of sight, so they come second.
const LONG_LIST: usize = 10;
const NUMBER_WIDTH: f32 = 48.0;
/// A slider whose end is this many times its start gives small numbers more room.
const LOGARITHMIC_FROM: u32 = 100;

fn show(InMut(ui): InMut<Ui>, mut panel: PanelContext, run: ShownRun) {
    let panel = &mut panel;
    let language = panel.language();
    let params = run.simulation.params();
    let rows = |ui: &mut Ui, panel: &mut PanelContext, effect: Effect| {
        for (param, value) in params.iter().filter(|(param, _)| param.effect == effect) {
            if let Some(value) = row(ui, param, value, (param.relevance)(params), language) {
                panel.edit(Edit::set(param, value));
            }
        }
    };
    let mut sections = [
        (Effect::Live, Phrase("Rules", "Regeln")),
        (Effect::Rebuild, Phrase("Map", "Karte")),
    ];
    if params
        .iter()
        .filter(|(param, _)| param.effect == Effect::Live)
        .count()
        > LONG_LIST
    {
        sections.reverse();
    }
    for (effect, title) in sections {
        section(ui, title, language, true, |ui| {
            if effect == Effect::Rebuild {
                seed(ui, panel, *run.world().resource());
            }
            rows(ui, panel, effect);
            if effect == Effect::Live {
                widgets::actions(ui, panel, run.world_type().actions, None);
            }
        });
    }
}

/// A label of fixed width, and room for a control beside it.
fn labelled<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui, Response) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let width = (ui.available_width() * 0.42).floor();
        let label = ui.allocate_ui_with_layout(
            vec2(width, ROW_HEIGHT),
            Layout::left_to_right(Align::Center),
            |ui| {
                ui.set_width(width);
                ui.add(Label::new(label).wrap())
            },
        );
        control(ui, label.inner)
    });
    row.inner
}

fn seed(ui: &mut Ui, panel: &mut PanelContext, Seed(mut seed): Seed) {
    labelled(ui, panel.say("Seed", "Startwert"), |ui, label| {
        let label = label.on_hover_text(panel.say(
            "The same seed gives the same map and the same run.",
            "Derselbe Startwert ergibt dieselbe Karte und denselben Lauf.",
        ));
        if ui
            .add(
                DragValue::new(&mut seed)
                    .speed(0.1)
                    .update_while_editing(false),
            )
            .labelled_by(label.id)
            .changed()
        {
            panel.change(Change::Reseed(Seed(seed)));
        }
        let button = ui.button(UiCommand::NewSeed.label().get(panel.language()));
        widgets::obey(button, panel, UiCommand::NewSeed);
    });
}

fn tooltip(param: &Param) -> Text {
    let mut words = Text::from(param.help);
    if let Domain::Number { range, unit, .. } = &param.domain {
        words = words
            .join(
                "\n",
                text!("From {} to {}", "Von {} bis {}", range.start(), range.end()),
            )
            .join(" ", *unit);
    }
    words
        .join("\n", text!("Default", "Standard"))
        .join(": ", param.show(&param.default_value()))
}

/// The value that the user has just chosen, if any.
pub(crate) fn row(
    ui: &mut Ui,
    param: &Param,
    value: &Value,
    relevance: Relevance,
    language: Language,
) -> Option<Value> {
    if relevance == Relevance::Absent {
        return None;
    }
    let explained = |response: Response| match relevance {
        Relevance::Greyed(reason) => response.on_disabled_hover_text(reason.get(language)),
        _ => response.on_hover_ui(|ui| _ = ui.label(tooltip(param).get(language))),
    };
    let row = ui.push_id(param.key, |ui| {
        if relevance != Relevance::Active {
            ui.disable();
        }
        labelled(ui, param.label.get(language), |ui, label| {
            let label = explained(label);
            let mut chosen = value.clone();
            // A slider must not change its length under the pointer when the reset appears.
            let is_menu_at_default =
                matches!(param.domain, Domain::Choice { .. }) && *value == param.default_value();
            let reset_width = if is_menu_at_default {
                0.0
            } else {
                ROW_HEIGHT + ui.spacing().item_spacing.x
            };
            let width = (ui.available_width() - reset_width).max(NUMBER_WIDTH + 20.0);
            ui.allocate_ui_with_layout(
                vec2(width, ROW_HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(width);
                    explained(
                        control(ui, param, &mut chosen, &label, language).labelled_by(label.id),
                    );
                },
            );
            let reset = format!(
                "{}: {}",
                language.pick("Reset", "Zurücksetzen"),
                param.label.get(language)
            );
            if *value != param.default_value()
                && widgets::icon_button(ui, Sprite::RESET, &reset, false).clicked()
            {
                chosen = param.default_value();
            }
            chosen
        })
    });
    Some(row.inner).filter(|chosen| chosen != value)
}

fn control(
    ui: &mut Ui,
    param: &Param,
    value: &mut Value,
    label: &Response,
    language: Language,
) -> Response {
    match (&param.domain, value) {
        (Domain::Number { everyday, .. }, Value::Number(number)) => {
            let start = *everyday.start();
            let end = *everyday.end();
            let digits = number.to_string().len() as f32;
            let number_width = NUMBER_WIDTH.max(18.0 + 8.2 * digits);
            ui.spacing_mut().slider_width =
                (ui.available_width() - number_width - ui.spacing().item_spacing.x).max(10.0);
            let slider = Slider::new(number, start.into()..=end.into())
                .logarithmic(start > 0 && end / start >= LOGARITHMIC_FROM);
            let slider = ui.add(slider.show_value(false).clamping(SliderClamping::Never));
            // It takes any number: one out of range is refused with its reason, not clamped.
            let typed = DragValue::new(number)
                .speed(0.1)
                .update_while_editing(false);
            ui.add_sized([number_width, ROW_HEIGHT], typed)
                .labelled_by(label.id);
            slider
        }
        (Domain::Choice { options, .. }, value @ Value::Name(_)) => {
            let menu = ComboBox::from_id_salt(param.key)
                .width(ui.available_width())
                .truncate()
                .selected_text(param.show(value).get(language));
            let choose = |ui: &mut Ui| {
                for option in *options {
                    ui.selectable_value(
                        value,
                        Value::Name(option.name.into()),
                        option.label.get(language),
                    );
                }
            };
            menu.show_ui(ui, choose).response
        }
        (_, Value::Flag(flag)) => ui.add(egui::Checkbox::without_text(flag)),
        (_, other) => ui.label(other.to_string()),
    }
}
