//! The editor of a state machine, which needs no typing: a diagram, and the selected state's table.

mod diagram;
mod table;

use crate::sim::Breakpoint;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::Text;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::worlds::kara::look::automaton::Lit;
use crate::worlds::kara::rules::automaton::{Automaton, MAX_ROWS};
use egui::{
    Align, Button, Frame, Id, Layout, Margin, Panel, ScrollArea, TextEdit, Ui, WidgetInfo,
    WidgetType,
};
use std::collections::BTreeSet;

const MAX_WARNINGS: usize = 12;
const WARNINGS_HEIGHT: f32 = 66.0;
const MAX_NAME_LETTERS: usize = 60;

#[derive(Default)]
pub(super) struct Selection {
    /// The state whose table is shown.
    state: usize,
    /// Where the run was when the selection last went along with it.
    followed: Option<Lit>,
    /// While it is being typed, a name may be empty or taken.
    typed_name: Option<(usize, String)>,
    /// Those of the latest frame.
    names: Vec<String>,
}

pub(super) struct MachineEditor<'a> {
    pub shown: &'a Automaton,
    /// Starts as a copy of the one that is shown.
    pub edited: &'a mut Automaton,
    pub breakpoints: &'a mut BTreeSet<Breakpoint>,
    pub selection: &'a mut Selection,
    pub lit: Option<Lit>,
    pub is_read_only: bool,
    pub draws_lots: bool,
    pub style: Style,
}

impl MachineEditor<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        self.follow_run();
        let height = ui.available_height();
        let pane = Panel::top(Id::new("diagram"))
            .frame(Frame::new().inner_margin(Margin::symmetric(0, 2)));
        pane.resizable(true)
            .default_size(0.4 * height)
            .size_range(0.25 * height..=0.7 * height)
            .show(ui, |ui| self.diagram(ui));

        let state = self.selection.state;
        if state >= self.shown.states.len() {
            // It has just been added, and is shown from the next frame.
            return;
        }
        ui.add_space(4.0);
        ui.add_enabled_ui(!self.is_read_only, |ui| self.state_bar(ui, state));
        if self.shown.states[state].is_final {
            ui.weak(self.say(Phrase(
                "The run ends in this state. It has no table.",
                "In diesem Zustand endet der Lauf. Er hat keine Tabelle.",
            )));
            return;
        }
        // Above the table, where they stay in view however low the pane is.
        ui.add_enabled_ui(!self.is_read_only, |ui| self.table_buttons(ui, state));
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let warnings = self.shown.states[state].warnings(self.draws_lots);
        let has_warnings = !warnings.is_empty() && !self.shown.states[state].rows.is_empty();
        if has_warnings {
            let pane = Panel::bottom("table warnings")
                .frame(Frame::new().inner_margin(Margin::symmetric(0, 3)))
                .resizable(false);
            pane.exact_size(WARNINGS_HEIGHT.min(0.4 * ui.available_height()))
                .show(ui, |ui| self.warnings(ui, &warnings));
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                self.table(ui, state);
                self.remark(ui, state);
            });
    }

    fn say(&self, words: Phrase) -> &'static str {
        words.get(self.style.language)
    }

    /// A run shows the table that it is in. One that stands at its start leaves the choice alone.
    fn follow_run(&mut self) {
        let selection = &mut *self.selection;
        if let Some(lit) = self.lit
            && selection.followed.replace(lit) != Some(lit)
            && (lit.spot.is_some() || lit.is_wrong)
        {
            selection.state = lit.state;
        }
        // A state that undo has brought back is the one that the user looks for.
        let names: Vec<String> = self
            .shown
            .states
            .iter()
            .map(|state| state.name.clone())
            .collect();
        if names.len() == selection.names.len() + 1 {
            selection.state = names
                .iter()
                .position(|name| !selection.names.contains(name))
                .unwrap_or(selection.state);
        }
        selection.names = names;
        if selection.state >= self.shown.states.len() {
            selection.state = self.shown.start.unwrap_or(0);
        }
    }

    fn state_bar(&mut self, ui: &mut Ui, state: usize) {
        ui.horizontal(|ui| {
            if !self.shown.states[state].is_final {
                self.name_field(ui, state);
                let start = ui.radio(
                    self.shown.start == Some(state),
                    self.say(Phrase("Start here", "Anfang")),
                );
                if start
                    .tip(self.say(Phrase(
                        "Kara begins in this state",
                        "Kara beginnt in diesem Zustand",
                    )))
                    .clicked()
                {
                    self.edited.start = Some(state);
                }
                if widgets::icon_button(
                    ui,
                    Sprite::TRASH,
                    self.say(Phrase("Delete this state", "Diesen Zustand löschen")),
                    false,
                )
                .clicked()
                {
                    self.remove_state(state);
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui
                    .button(self.say(Phrase("+ State", "+ Zustand")))
                    .clicked()
                {
                    self.add_state(self.shown.free_place());
                }
            });
        });
    }

    fn name_field(&mut self, ui: &mut Ui, state: usize) {
        let typed = self
            .selection
            .typed_name
            .take()
            .filter(|(owner, _)| *owner == state);
        let mut name =
            typed.map_or_else(|| self.shown.states[state].name.clone(), |(_, name)| name);
        let is_usable = |name: &str| {
            !name.trim().is_empty() && self.shown.find(name).is_none_or(|owner| owner == state)
        };
        let color = (!is_usable(&name)).then(|| self.style.theme.tone(Tone::Bad));
        let field = TextEdit::singleline(&mut name)
            .id_salt(("state name", state))
            .text_color_opt(color);
        let response = ui.add(field.char_limit(MAX_NAME_LETTERS).desired_width(130.0));
        response.widget_info(|| {
            WidgetInfo::labeled(
                WidgetType::TextEdit,
                true,
                self.say(Phrase("The state's name", "Name des Zustands")),
            )
        });

        // XML has no place for control characters.
        name.retain(|letter| !letter.is_control());
        if response.changed() && is_usable(&name) {
            self.edited.states[state].name.clone_from(&name);
        }
        self.selection.typed_name = response.has_focus().then_some((state, name));
    }

    fn remove_state(&mut self, state: usize) {
        self.edited.remove_state(state);
        self.selection.state = self.edited.start.unwrap_or(0);
        // They count states and rows, which have moved up.
        self.breakpoints.clear();
    }

    fn table_buttons(&mut self, ui: &mut Ui, state: usize) {
        // A state that has been deleted in this frame takes no more changes.
        if self.edited.states.len() < self.shown.states.len() {
            return;
        }
        ui.horizontal(|ui| {
            ui.menu_button(self.say(Phrase("+ Sensor", "+ Sensor")), |ui| {
                self.sensor_menu(ui, state)
            });
            let has_room = self.shown.states[state].rows.len() < MAX_ROWS;
            if ui
                .add_enabled(has_room, Button::new(self.say(Phrase("+ Row", "+ Zeile"))))
                .clicked()
            {
                self.edited.states[state].add_row(state);
            }
        });
    }

    fn warnings(&self, ui: &mut Ui, warnings: &[Text]) {
        let Style {
            theme, language, ..
        } = self.style;
        ScrollArea::vertical()
            .id_salt("warnings")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for warning in warnings.iter().take(MAX_WARNINGS) {
                    widgets::prose(ui, warning.get(language), theme.tone(Tone::Warning));
                }
            });
    }

    fn remark(&self, ui: &mut Ui, state: usize) {
        let state = &self.shown.states[state];
        if state.rows.is_empty() {
            ui.weak(self.say(Phrase("Choose the sensors that Kara asks here. Then add a row for each case: what she does, and which state comes next.", "Wähle die Sensoren, die Kara hier fragt. Lege dann für jeden Fall eine Zeile an: was sie macht und welcher Zustand danach kommt.")));
        } else if !state.description.is_empty() {
            ui.weak(&state.description);
        }
    }
}
