//! Clicks on a state's table, and the menus that they open.

use super::MachineEditor;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::tooltip::Tip;
use crate::view::art::Sprite;
use crate::view::theme::{bold, ink_on};
use crate::worlds::kara::look::automaton::pictures::{paint_command, paint_sensor};
use crate::worlds::kara::look::automaton::table::{RowCells, Table};
use crate::worlds::kara::rules::automaton::{MAX_COMMANDS, Row, RowId};
use crate::worlds::kara::rules::kara_action::KaraAction;
use crate::worlds::kara::rules::sensors::Sensor;
use egui::{
    Align2, Atom, Button, Id, Painter, Popup, Rect, Response, ScrollArea, Sense, StrokeKind, Ui,
    Vec2, WidgetInfo, WidgetType,
};

/// For the scroll bar.
const RIGHT_MARGIN: f32 = 10.0;

impl MachineEditor<'_> {
    pub(super) fn table(&mut self, ui: &mut Ui, state: usize) {
        let room = ui.available_rect_before_wrap();
        let table = Table::for_editing(
            self.shown,
            state,
            room.with_max_x(room.right() - RIGHT_MARGIN),
        );
        ui.advance_cursor_after_rect(table.rect);
        table.paint(ui.painter(), self.lit, self.style);
        self.scroll_to_lit_row(ui, &table, state);

        let can_edit = !self.is_read_only && self.edited.states.len() == self.shown.states.len();
        for (sensor, head) in self.shown.states[state].sensors.iter().zip(&table.sensors) {
            let label = Text::from(sensor.label());
            let response = self
                .cell(ui, *head, &label)
                .tip(label.get(self.style.language));
            if can_edit {
                Popup::menu(&response).show(|ui| {
                    if ui
                        .button(self.say(Phrase("Remove this sensor", "Diesen Sensor entfernen")))
                        .clicked()
                    {
                        self.edited.states[state].toggle_sensor(*sensor);
                    }
                });
            }
        }
        // From the last, so that deleting one leaves the others' numbers as they are.
        for (row, cells) in table.rows.iter().enumerate().rev() {
            let id = RowId { state, row };
            self.breakpoint(ui, id, cells.number);
            if can_edit {
                self.answers(ui, id, cells);
                self.commands(ui, id, cells);
                self.next_state(ui, id, cells.next);
                self.remove_button(ui, id, cells.remove);
            }
        }
    }

    fn scroll_to_lit_row(&self, ui: &Ui, table: &Table, state: usize) {
        let lit = self
            .lit
            .and_then(|lit| lit.spot)
            .map(|spot| spot.row)
            .filter(|row| row.state == state);
        let before = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(Id::new("lit row")), lit)
        });
        if let Some(cells) = lit
            .filter(|_| lit != before)
            .and_then(|lit| table.rows.get(lit.row))
        {
            ui.scroll_to_rect(cells.whole, None);
        }
    }

    /// Makes a painted cell a button. `label` is unique in the table.
    fn cell(&self, ui: &Ui, rect: Rect, label: &Text) -> Response {
        let response = ui.interact(rect, ui.id().with(&label.en), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, label.get(self.style.language))
        });
        if response.hovered() || response.has_focus() {
            ui.painter().rect_stroke(
                rect,
                6.0,
                (1.5, self.style.theme.accent()),
                StrokeKind::Outside,
            );
        }
        response
    }

    fn row_cell(&self, ui: &Ui, id: RowId, rect: Rect, part: impl Into<Text>) -> Response {
        self.cell(
            ui,
            rect,
            &text!("Row {}", "Zeile {}", id.row + 1).join(": ", part.into()),
        )
    }

    fn edited_row(&mut self, RowId { state, row }: RowId) -> &mut Row {
        &mut self.edited.states[state].rows[row]
    }

    fn breakpoint(&mut self, ui: &Ui, id: RowId, rect: Rect) {
        let response = self.row_cell(ui, id, rect, text!("breakpoint", "Haltepunkt"));
        let response = response.tip(self.say(Phrase(
            "Breakpoint: pause at this row",
            "Haltepunkt: bei dieser Zeile anhalten",
        )));
        if response.clicked() && !self.breakpoints.remove(&id.breakpoint()) {
            self.breakpoints.insert(id.breakpoint());
        }
        if self.breakpoints.contains(&id.breakpoint()) {
            let red = self.style.theme.tone(Tone::Bad);
            ui.painter().circle_filled(rect.center(), 10.0, red);
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                id.row + 1,
                bold(13.0),
                ink_on(red),
            );
        } else {
            ui.painter()
                .circle_stroke(rect.center(), 10.0, (1.0, self.style.theme.line()));
        }
    }

    fn answers(&mut self, ui: &Ui, id: RowId, cells: &RowCells) {
        for (&sensor, rect) in self.shown.states[id.state]
            .sensors
            .iter()
            .zip(&cells.answers)
        {
            let response = self.row_cell(ui, id, *rect, sensor.label());
            if response
                .tip(self.say(Phrase(
                    "Click for yes, no or any",
                    "Klicken: ja, nein oder egal",
                )))
                .clicked()
            {
                let case = &mut self.edited_row(id).case;
                let following = match case.answer(sensor) {
                    None => Some(true),
                    Some(true) => Some(false),
                    Some(false) => None,
                };
                *case = case.with(sensor, following);
            }
        }
    }

    fn commands(&mut self, ui: &Ui, id: RowId, cells: &RowCells) {
        let commands = &self.shown.states[id.state].rows[id.row].commands;
        for (place, rect) in cells.commands.iter().enumerate() {
            let response = match commands.get(place) {
                Some(action) => {
                    let response =
                        self.row_cell(ui, id, *rect, text!("command {}", "Befehl {}", place + 1));
                    response.tip(action.label().get(self.style.language))
                }
                None => self.add_button(ui, id, *rect),
            };
            Popup::menu(&response).show(|ui| self.command_menu(ui, id, place));
        }
    }

    fn add_button(&self, ui: &Ui, id: RowId, rect: Rect) -> Response {
        let theme = self.style.theme;
        let label = text!("Add a command", "Befehl hinzufügen");
        ui.painter().rect(
            rect,
            6.0,
            theme.raised(),
            (1.0, theme.line()),
            StrokeKind::Inside,
        );
        ui.painter().text(
            rect.center(),
            Align2::CENTER_CENTER,
            "+",
            bold(16.0),
            theme.accent(),
        );
        self.row_cell(ui, id, rect, label.clone())
            .tip(label.get(self.style.language))
    }

    /// For the command at `place`, or past the last for a new one.
    fn command_menu(&mut self, ui: &mut Ui, id: RowId, place: usize) {
        let language = self.style.language;
        let commands = &mut self.edited_row(id).commands;
        let present = commands.get(place).copied();
        for action in KaraAction::ALL {
            let picture = |painter: &Painter, tile| paint_command(painter, tile, action);
            if picture_entry(
                ui,
                action.label().get(language),
                present == Some(action),
                24.0,
                picture,
            )
            .clicked()
            {
                match present {
                    Some(_) => commands[place] = action,
                    None => commands.extend((place < MAX_COMMANDS).then_some(action)),
                }
            }
        }
        if present.is_none() {
            return;
        }
        ui.separator();
        if ui
            .add_enabled(
                place > 0,
                Button::new(Phrase("Earlier", "Früher").get(language)),
            )
            .clicked()
        {
            commands.swap(place, place - 1);
        }
        if ui
            .add_enabled(
                place + 1 < commands.len(),
                Button::new(Phrase("Later", "Später").get(language)),
            )
            .clicked()
        {
            commands.swap(place, place + 1);
        }
        if ui
            .button(Phrase("Remove", "Entfernen").get(language))
            .clicked()
        {
            commands.remove(place);
        }
    }

    fn next_state(&mut self, ui: &Ui, id: RowId, rect: Rect) {
        let response = self.row_cell(ui, id, rect, text!("next state", "nächster Zustand"));
        let response = response.tip(self.say(Phrase(
            "Choose the state that comes next",
            "Den nächsten Zustand wählen",
        )));
        Popup::menu(&response).show(|ui| {
            ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for (number, state) in self.shown.states.iter().enumerate() {
                    ui.selectable_value(&mut self.edited_row(id).next, number, &state.name);
                }
            });
        });
    }

    fn remove_button(&mut self, ui: &Ui, id: RowId, rect: Rect) {
        let label = text!("Delete this row", "Diese Zeile löschen");
        Sprite::CLOSE.paint(
            ui.painter(),
            Rect::from_center_size(rect.center(), Vec2::splat(14.0)),
            self.style.theme.weak_text(),
        );
        if self
            .row_cell(ui, id, rect, label.clone())
            .tip(label.get(self.style.language))
            .clicked()
        {
            let rows = &mut self.edited.states[id.state].rows;
            rows.remove(id.row);
            // Breakpoints move up with their rows.
            self.breakpoints.remove(&id.breakpoint());
            for row in id.row..rows.len() {
                if self
                    .breakpoints
                    .remove(&RowId { row: row + 1, ..id }.breakpoint())
                {
                    self.breakpoints.insert(RowId { row, ..id }.breakpoint());
                }
            }
        }
    }

    pub(super) fn sensor_menu(&mut self, ui: &mut Ui, state: usize) {
        let theme = self.style.theme;
        for sensor in Sensor::ALL {
            let is_used = self.shown.states[state].sensors.contains(&sensor);
            let picture = |painter: &Painter, tile| paint_sensor(painter, tile, sensor, theme);
            let entry = ui.add_enabled_ui(!is_used, |ui| {
                picture_entry(
                    ui,
                    sensor.label().get(self.style.language),
                    false,
                    36.0,
                    picture,
                )
            });
            if entry.inner.clicked() {
                self.edited.states[state].toggle_sensor(sensor);
            }
        }
    }
}

fn picture_entry(
    ui: &mut Ui,
    label: &str,
    is_selected: bool,
    side: f32,
    picture: impl FnOnce(&Painter, Rect),
) -> Response {
    let id = Id::new(("picture", label));
    let entry =
        Button::selectable(is_selected, (Atom::custom(id, Vec2::splat(side)), label)).atom_ui(ui);
    if let Some(tile) = entry.rect(id) {
        picture(ui.painter(), tile);
    }
    entry.response
}
