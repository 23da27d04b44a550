//! Adding, choosing, dragging and joining states.

use super::MachineEditor;
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::text;
use crate::ui::tooltip::Tip;
use crate::view::theme::{bold, ink_on};
use crate::worlds::kara::look::automaton::diagram::{Diagram, paint_arrow};
use crate::worlds::kara::rules::automaton::MAX_STATES;
use bevy::math::Vec2 as Place;
use egui::{
    Align2, CursorIcon, Id, Pos2, Rect, Response, Sense, Stroke, Ui, Vec2, WidgetInfo, WidgetType,
};

const HANDLE_RADIUS: f32 = 9.0;

impl MachineEditor<'_> {
    pub(super) fn diagram(&mut self, ui: &mut Ui) {
        let room = ui.available_rect_before_wrap();
        let background = ui.allocate_rect(room, Sense::CLICK);
        let painter = ui.painter_at(room);
        let mut diagram = Diagram::of_page(&painter, self.shown, room);
        if let Some(point) = background
            .interact_pointer_pos()
            .filter(|_| background.double_clicked())
        {
            self.add_state(diagram.place_at(point));
        }
        for state in 0..diagram.pills.len() {
            self.drag_state(ui, &mut diagram, state);
        }
        diagram.paint(
            &painter,
            self.lit,
            Some(self.selection.state),
            self.style.theme,
        );

        for (number, state) in self.shown.states.iter().enumerate() {
            if !state.warnings(self.draws_lots).is_empty() {
                self.paint_warning_sign(
                    ui,
                    diagram.pills[number].right_top() + Vec2::new(-6.0, 1.0),
                );
            }
            if !state.is_final && !self.is_read_only {
                self.join_states(ui, &diagram, number);
            }
        }
    }

    pub(super) fn add_state(&mut self, place: Place) {
        if !self.is_read_only && self.shown.states.len() < MAX_STATES {
            self.selection.state = self
                .edited
                .add_state(self.say(Phrase("State", "Zustand")), place);
        }
    }

    /// The machine changes only when the state is let go.
    fn drag_state(&mut self, ui: &Ui, diagram: &mut Diagram, state: usize) {
        let pill = diagram.pills[state];
        let response = ui.interact(pill, Id::new(("state", state)), Sense::click_and_drag());
        let name = &self.shown.states[state].name;
        response.widget_info(|| {
            WidgetInfo::labeled(
                WidgetType::Button,
                true,
                text!("State: {name}", "Zustand: {name}").get(self.style.language),
            )
        });
        if response.clicked() || response.drag_started() {
            self.selection.state = state;
        }
        let Some(way) = dragged_by(ui, &response).filter(|_| !self.is_read_only) else {
            return;
        };
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        let centre = diagram.clamp(pill.center() + way);
        diagram.pills[state].set_center(centre);
        if response.drag_stopped() {
            self.edited.states[state].place = diagram.place_at(centre);
        }
    }

    /// Dragging a state's handle to a state adds a row that leads there.
    fn join_states(&mut self, ui: &Ui, diagram: &Diagram, from: usize) {
        let theme = self.style.theme;
        let centre = diagram.pills[from].right_center() + Vec2::X * (HANDLE_RADIUS + 1.0);
        let handle = Rect::from_center_size(centre, Vec2::splat(2.0 * HANDLE_RADIUS));
        let response = ui.interact(handle, Id::new(("arrow from", from)), Sense::drag());
        let name = &self.shown.states[from].name;
        response.widget_info(|| {
            WidgetInfo::labeled(
                WidgetType::Button,
                true,
                text!("Arrow from {name}", "Pfeil von {name}").get(self.style.language),
            )
        });
        let is_near = ui.rect_contains_pointer(diagram.pills[from].union(handle));
        if from != self.selection.state && !is_near && !response.dragged() {
            return;
        }

        let painter = ui.painter();
        painter.circle_filled(centre, HANDLE_RADIUS, theme.accent());
        painter.arrow(
            centre - Vec2::X * 5.0,
            Vec2::X * 10.0,
            (1.6, ink_on(theme.accent())),
        );
        let response = response.tip(self.say(Phrase(
            "Drag to a state, for a new row that leads there",
            "Auf einen Zustand ziehen: eine neue Zeile, die dorthin führt",
        )));
        let Some(pointer) = response.interact_pointer_pos() else {
            return;
        };
        paint_arrow(
            painter,
            &[centre, pointer],
            Stroke::new(2.0, theme.accent()),
        );
        let is_off_handle = !handle.contains(pointer);
        if let Some(to) = diagram
            .state_at(pointer)
            .filter(|_| response.drag_stopped() && is_off_handle)
        {
            self.edited.states[from].add_row(to);
            self.selection.state = from;
        }
    }

    fn paint_warning_sign(&self, ui: &Ui, centre: Pos2) {
        let color = self.style.theme.tone(Tone::Warning);
        ui.painter().circle_filled(centre, 7.5, color);
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            "!",
            bold(12.0),
            ink_on(color),
        );
    }
}

/// From the press to the pointer, also in the frame in which the drag ends.
fn dragged_by(ui: &Ui, response: &Response) -> Option<Vec2> {
    if !response.dragged() && !response.drag_stopped() {
        return None;
    }
    if let Some(origin) = ui.input(|input| input.pointer.press_origin()) {
        ui.data_mut(|data| data.insert_temp(response.id, origin));
    }
    Some(response.interact_pointer_pos()? - ui.data(|data| data.get_temp::<Pos2>(response.id))?)
}
