//! What is to be measured: the figure, the parameters and their ranges.

use crate::document::parameter_map::ParameterMap;
use crate::document::requests::Change;
use crate::playback::run_view::RunViewItem;
use crate::sim::params::{Domain, Effect, Relevance};
use crate::sim::{Param, TICKS, Value};
use crate::study::span::Span;
use crate::study::sweep::figure_named;
use crate::text::Phrase;
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use bevy::prelude::Message;
use egui::{Button, ComboBox, DragValue, Ui};
use std::sync::Arc;

/// Of a run that has no end, unless the scene says how long it is filmed.
const USUAL_TICKS: u64 = 2000;
const MAX_TICKS: u64 = 1_000_000;
const MAX_SEEDS: u64 = 1000;
const MAX_STEPS: u64 = 41;
/// That the search may move. A map has two at most.
const MAX_MOVING: usize = 6;
const LABEL_WIDTH: f32 = 66.0;

#[derive(Clone)]
pub(super) struct Moving {
    pub param: &'static Param,
    /// Those of a map. The search also takes the numbers between them.
    pub values: Vec<Value>,
}

#[derive(Clone)]
pub(super) struct Form {
    pub figure: &'static str,
    pub less_is_better: bool,
    pub moving: Vec<Moving>,
    pub seeds: u64,
    pub ticks: u64,
    /// The scene's study, as this form knows it.
    known: Option<Arc<ParameterMap>>,
}

/// For the shown document.
#[derive(Message)]
pub(super) enum Begin {
    Map(Form),
    Search(Form),
}

/// The pinned ones first, and then those that act live.
fn offered(run: &RunViewItem) -> Vec<&'static Param> {
    let params = run.simulation.params();
    let matters = |param: &&Param| {
        (param.relevance)(params) == Relevance::Active && !run.simulation.withholds(param)
    };
    let mut offered: Vec<_> = params
        .iter()
        .map(|(param, _)| param)
        .filter(matters)
        .collect();
    let pinned = &run.annotations.pinned;
    offered.sort_by_key(|param| {
        let place = pinned.iter().position(|known| known == param);
        (place.unwrap_or(usize::MAX), param.effect != Effect::Live)
    });
    offered
}

impl Moving {
    fn usual(param: &'static Param, steps: u64) -> Self {
        let values = Span::usual(param).map(|span| span.spread(steps));
        Self {
            param,
            values: values.unwrap_or_default(),
        }
    }

    fn ends(&self) -> Option<[u32; 2]> {
        let numbers = self.values.iter().filter_map(|value| match value {
            Value::Number(number) => Some(*number as u32),
            _ => None,
        });
        Some([numbers.clone().min()?, numbers.max()?])
    }

    pub fn span(&self) -> Span {
        match self.ends() {
            Some([low, high]) => Span::between(low, high),
            None => Span::Listed(self.values.clone()),
        }
    }

    fn show_range(&mut self, ui: &mut Ui, panel: &PanelContext) {
        let (Some([mut low, mut high]), Domain::Number { range, .. }) =
            (self.ends(), &self.param.domain)
        else {
            return;
        };
        let name = self.param.label.get(panel.language());
        let mut steps = self.values.len() as u64;
        let number = |ui: &mut Ui, field: DragValue, word: Phrase| {
            let field = ui.add(field.update_while_editing(false));
            field.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::WidgetType::DragValue,
                    true,
                    format!("{name}: {}", panel.say(word)),
                )
            });
            field.changed()
        };
        let mut has_changed = number(
            ui,
            DragValue::new(&mut low).range(range.clone()),
            Phrase("from", "von"),
        );
        ui.label("–");
        has_changed |= number(
            ui,
            DragValue::new(&mut high).range(range.clone()),
            Phrase("to", "bis"),
        );
        let values = Phrase(" values", " Werte");
        let field = DragValue::new(&mut steps)
            .range(2..=MAX_STEPS)
            .clamp_existing_to_range(false)
            .speed(0.1)
            .suffix(panel.say(values));
        if number(ui, field, Phrase("values", "Werte")) || has_changed {
            self.values =
                Span::between(low, high).spread(if has_changed { steps.max(7) } else { steps });
        }
    }
}

impl Form {
    pub fn of(run: &RunViewItem) -> Self {
        Self {
            figure: run
                .world_type()
                .report
                .leading_measure(run.simulation.params()),
            less_is_better: false,
            moving: Vec::from_iter(offered(run).first().map(|param| Moving::usual(param, 11))),
            seeds: 10,
            ticks: run.presentation.view.film_ticks.unwrap_or(USUAL_TICKS),
            known: None,
        }
    }

    /// Takes over the scene's study when that is another one, such as after Undo.
    pub fn follow(&mut self, run: &RunViewItem) {
        let study = &run.presentation.study;
        let is_known = |study: &&Arc<_>| {
            self.known
                .as_ref()
                .is_some_and(|known| Arc::ptr_eq(known, study))
        };
        let Some(study) = study.as_ref().filter(|study| !is_known(study)) else {
            return;
        };
        self.figure = figure_named(&study.figure, run.world_type()).unwrap_or(self.figure);
        self.less_is_better = study.less_is_better;
        if self
            .known
            .replace(study.clone())
            .is_none_or(|known| known.axes != study.axes)
        {
            let axes = study.axes.iter().filter_map(|axis| {
                let param = run.simulation.params().find(&axis.key).ok()?;
                Some(Moving {
                    param,
                    values: axis.values.clone(),
                })
            });
            self.moving = axes.collect();
            self.seeds = study.seeds.clamp(1, MAX_SEEDS);
            self.ticks = study.ticks.clamp(1, MAX_TICKS);
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        panel: &mut PanelContext,
        run: &RunViewItem,
        is_idle: bool,
    ) {
        self.show_figure(ui, panel, run);
        self.show_moving(ui, panel, run);
        row(ui, panel.say(Phrase("with", "mit")), |ui| {
            let seeds = DragValue::new(&mut self.seeds)
                .range(1..=MAX_SEEDS)
                .speed(0.1);
            ui.add(seeds.suffix(panel.say(Phrase(" seeds", " Startwerten"))));
            let ticks = DragValue::new(&mut self.ticks)
                .range(1..=MAX_TICKS)
                .speed(10);
            ui.add(
                ticks
                    .prefix(panel.say(Phrase("up to ", "bis zu ")))
                    .suffix(panel.say(Phrase(" ticks", " Takten"))),
            );
        });
        widgets::wrapped_row(ui, |ui| {
            let can_start = is_idle && !self.moving.is_empty();
            let chart = Button::new(panel.say(Phrase("Measure and draw", "Messen und zeichnen")))
                .selected(can_start && self.moving.len() <= 2);
            let hint = match self.moving.len() {
                ..=2 => Phrase(
                    "Plays every combination of the values on each seed.",
                    "Spielt jede Kombination der Werte mit jedem Startwert.",
                ),
                _ => Phrase(
                    "A chart takes one or two parameters.",
                    "Ein Diagramm fasst einen oder zwei Parameter.",
                ),
            };
            if ui
                .add_enabled(can_start && self.moving.len() <= 2, chart)
                .tip(panel.say(hint))
                .clicked()
            {
                panel.send(Begin::Map(self.clone()));
            }
            let search = Button::new(panel.say(Phrase("Find the best", "Das Beste suchen")));
            let hint = Phrase(
                "Searches the whole of these ranges, and checks its winner on fresh seeds.",
                "Durchsucht diese Bereiche ganz und prüft den Sieger mit neuen Startwerten.",
            );
            if ui
                .add_enabled(can_start, search)
                .tip(panel.say(hint))
                .clicked()
            {
                panel.send(Begin::Search(self.clone()));
            }
        });
    }

    /// A measured map has every figure, so it follows at once.
    fn show_figure(&mut self, ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
        let (report, language) = (run.world_type().report, panel.language());
        let before = (self.figure, self.less_is_better);
        row(ui, panel.say(Phrase("Figure", "Messwert")), |ui| {
            let menu = ComboBox::from_id_salt("figure")
                .width(150.0)
                .height(400.0)
                .truncate();
            let menu = menu
                .selected_text(report.measure_label(self.figure).get(language))
                .show_ui(ui, |ui| {
                    let is_varied =
                        |key: &str| self.moving.iter().any(|moving| moving.param.key == key);
                    for (key, label) in report
                        .measures()
                        .iter()
                        .chain([&TICKS])
                        .filter(|(key, _)| !is_varied(key))
                    {
                        ui.selectable_value(&mut self.figure, *key, label.get(language));
                    }
                });
            name_menu(&menu.response, panel.say(Phrase("Figure", "Messwert")));
        });
        row(ui, panel.say(Phrase("Better is", "Besser ist")), |ui| {
            let goals = [
                (false, Phrase("more", "mehr")),
                (true, Phrase("less", "weniger")),
            ];
            widgets::segments(ui, &mut self.less_is_better, goals, language);
        });
        let study = run
            .presentation
            .study
            .as_deref()
            .filter(|study| study.is_measured());
        if let Some(study) = study.filter(|_| before != (self.figure, self.less_is_better)) {
            let study = ParameterMap {
                figure: self.figure.into(),
                less_is_better: self.less_is_better,
                ..study.clone()
            };
            panel.change(Change::Chart(
                Some(Arc::new(study)),
                run.presentation.view.chart,
            ));
        }
    }

    fn show_moving(&mut self, ui: &mut Ui, panel: &PanelContext, run: &RunViewItem) {
        let language = panel.language();
        let mut others = offered(run);
        others.retain(|param| self.moving.iter().all(|moving| moving.param != *param));
        for number in 0..(self.moving.len() + 1).min(MAX_MOVING) {
            let word = if number == 0 {
                Phrase("over", "über")
            } else {
                Phrase("and", "und")
            };
            let present = self.moving.get(number).map(|moving| moving.param);
            let mut chosen = present;
            row(ui, panel.say(word), |ui| {
                let nothing = Phrase("nothing else", "nichts weiter");
                let shown = present.map_or(nothing, |param| param.label).get(language);
                let menu = ComboBox::from_id_salt(("moving", number))
                    .width(130.0)
                    .height(400.0)
                    .truncate();
                let menu = menu.selected_text(shown).show_ui(ui, |ui| {
                    if number > 0 {
                        ui.selectable_value(&mut chosen, None, nothing.get(language));
                    }
                    for param in present.iter().chain(&others) {
                        ui.selectable_value(&mut chosen, Some(*param), param.label.get(language));
                    }
                });
                name_menu(&menu.response, &format!("Parameter {}", number + 1));
                if let Some(moving) = self.moving.get_mut(number) {
                    moving.show_range(ui, panel);
                }
            });
            if chosen != present {
                let steps = if self.moving.len().max(number + 1) > 1 {
                    6
                } else {
                    11
                };
                let replaced = number..(number + 1).min(self.moving.len());
                self.moving
                    .splice(replaced, chosen.map(|param| Moving::usual(param, steps)));
                return;
            }
        }
    }
}

fn name_menu(menu: &egui::Response, name: &str) {
    menu.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::ComboBox, true, name));
}

fn row(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    widgets::wrapped_row(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.spacing_mut().interact_size.x = 34.0;
        let label = ui.label(label);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        contents(ui);
    });
}
