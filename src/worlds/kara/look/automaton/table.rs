//! A state's table: what Kara senses, what she does, and the state that comes next.

use super::Lit;
use super::pictures::{paint_command, paint_sensor};
use crate::sim::Tone;
use crate::text::Phrase;
use crate::view::Style;
use crate::view::prose::Prose;
use crate::worlds::kara::rules::automaton::{Automaton, State};
use egui::{Align2, Color32, Painter, Rangef, Rect, StrokeKind, Vec2, pos2};

// In points, at a scale of 1.
const NUMBER_WIDTH: f32 = 26.0;
const SENSOR_WIDTH: f32 = 44.0;
const NEXT_WIDTH: f32 = 88.0;
const REMOVE_WIDTH: f32 = 22.0;
const HEADER_HEIGHT: f32 = 58.0;
const TILE: f32 = 24.0;
const GAP: f32 = 3.0;

pub(crate) struct Table<'a> {
    automaton: &'a Automaton,
    state: usize,
    scale: f32,
    pub rect: Rect,
    /// The heads of the sensors' columns.
    pub sensors: Vec<Rect>,
    commands: Rangef,
    next: Rangef,
    pub rows: Vec<RowCells>,
}

pub(crate) struct RowCells {
    pub whole: Rect,
    pub number: Rect,
    pub answers: Vec<Rect>,
    /// In an editor there is one more, for adding a command.
    pub commands: Vec<Rect>,
    pub next: Rect,
    pub remove: Rect,
}

pub(crate) fn answer_label(answer: Option<bool>) -> Phrase {
    match answer {
        Some(true) => Phrase("yes", "ja"),
        Some(false) => Phrase("no", "nein"),
        None => Phrase("any", "egal"),
    }
}

impl<'a> Table<'a> {
    /// It takes the width of `room`, and begins at its top.
    pub fn for_reading(automaton: &'a Automaton, state: usize, room: Rect, scale: f32) -> Self {
        Self::new(automaton, state, room, scale, false)
    }

    pub fn for_editing(automaton: &'a Automaton, state: usize, room: Rect) -> Self {
        Self::new(automaton, state, room, 1.0, true)
    }

    fn new(
        automaton: &'a Automaton,
        state: usize,
        room: Rect,
        scale: f32,
        has_buttons: bool,
    ) -> Self {
        let State { sensors, rows, .. } = &automaton.states[state];
        let gap = GAP * scale;
        let tile = TILE * scale;
        let sensor_column = |column: usize| {
            let left = room.left() + (NUMBER_WIDTH + column as f32 * SENSOR_WIDTH) * scale;
            Rangef::new(left, left + SENSOR_WIDTH * scale - gap)
        };
        let right = room.right()
            - if has_buttons {
                REMOVE_WIDTH * scale
            } else {
                gap
            };
        let next = Rangef::new(right - NEXT_WIDTH * scale, right);
        let commands = Rangef::new(
            sensor_column(sensors.len().max(1)).min + 2.0 * gap,
            next.min - gap,
        );
        let across = ((commands.span() / (tile + gap)) as usize).max(1);

        let header = Rangef::new(room.top(), room.top() + HEADER_HEIGHT * scale);
        let mut bottom = header.max;
        let mut cells = Vec::new();
        for row in rows {
            let top = bottom;
            let tiles = row.commands.len() + usize::from(has_buttons);
            bottom += tiles.div_ceil(across).max(1) as f32 * (tile + gap) + 2.0 * gap;
            let line = Rangef::new(top + 1.5 * gap, top + 1.5 * gap + tile);
            let command = |number: usize| {
                let shift =
                    Vec2::new((number % across) as f32, (number / across) as f32) * (tile + gap);
                Rect::from_min_size(pos2(commands.min, line.min) + shift, Vec2::splat(tile))
            };
            cells.push(RowCells {
                whole: Rect::from_x_y_ranges(room.x_range(), top..=bottom),
                number: Rect::from_x_y_ranges(room.left()..=sensor_column(0).min - gap, line),
                answers: (0..sensors.len())
                    .map(|column| Rect::from_x_y_ranges(sensor_column(column), line))
                    .collect(),
                commands: (0..tiles).map(command).collect(),
                next: Rect::from_x_y_ranges(next, line),
                remove: Rect::from_x_y_ranges(right..=room.right(), line),
            });
        }
        Self {
            automaton,
            state,
            scale,
            rect: room.with_max_y(bottom),
            sensors: (0..sensors.len())
                .map(|column| Rect::from_x_y_ranges(sensor_column(column), header))
                .collect(),
            commands,
            next,
            rows: cells,
        }
    }

    pub fn has_room_for_commands(&self) -> bool {
        self.commands.span() >= 3.0 * (TILE + GAP) * self.scale
    }

    pub fn paint(&self, painter: &Painter, lit: Option<Lit>, style: Style) {
        self.paint_header(painter, style);
        for (number, cells) in self.rows.iter().enumerate() {
            let is_here = |lit: &Lit| {
                lit.spot
                    .is_some_and(|spot| (spot.row.state, spot.row.row) == (self.state, number))
            };
            self.paint_row(painter, number, lit.filter(is_here), style);
            painter.hline(
                cells.whole.x_range(),
                cells.whole.top(),
                (1.0, style.theme.line()),
            );
        }
        painter.hline(
            self.rect.x_range(),
            self.rect.bottom(),
            (1.0, style.theme.line()),
        );
    }

    fn paint_header(
        &self,
        painter: &Painter,
        Style {
            theme, language, ..
        }: Style,
    ) {
        let bottom = self.rect.top() + HEADER_HEIGHT * self.scale;
        let label = |words: Phrase, columns: Rangef, align: Align2| {
            let room = Rect::from_x_y_ranges(columns, bottom - 19.0 * self.scale..=bottom - 2.0);
            Prose::plain(words.get(language), 12.0 * self.scale, theme.weak_text())
                .aligned(align)
                .paint(painter, room);
        };
        let sensors = &self.automaton.states[self.state].sensors;
        for (sensor, head) in sensors.iter().zip(&self.sensors) {
            let tile =
                Align2::CENTER_TOP.align_size_within_rect(Vec2::splat(head.width() - 2.0), *head);
            paint_sensor(painter, tile, *sensor, theme);
            label(
                sensor.whereabouts(),
                head.x_range().expand(1.0),
                Align2::CENTER_CENTER,
            );
        }
        label(
            Phrase("Kara does", "Kara macht"),
            self.commands,
            Align2::LEFT_CENTER,
        );
        label(Phrase("then", "danach"), self.next, Align2::CENTER_CENTER);
    }

    fn paint_row(
        &self,
        painter: &Painter,
        number: usize,
        lit: Option<Lit>,
        Style {
            theme, language, ..
        }: Style,
    ) {
        let state = &self.automaton.states[self.state];
        let row = &state.rows[number];
        let cells = &self.rows[number];
        let write = |words: &str, room: Rect, color: Color32| {
            Prose::bold(words, 13.0 * self.scale, color)
                .aligned(Align2::CENTER_CENTER)
                .paint(painter, room);
        };
        if let Some(lit) = lit {
            painter.rect_filled(cells.whole, 0.0, lit.fill(theme));
        }
        write(&(number + 1).to_string(), cells.number, theme.weak_text());

        for (sensor, cell) in state.sensors.iter().zip(&cells.answers) {
            let answer = row.case.answer(*sensor);
            let color = answer.map_or(theme.weak_text(), |is_yes| {
                theme.tone(if is_yes { Tone::Good } else { Tone::Bad })
            });
            painter.rect_filled(
                *cell,
                5.0 * self.scale,
                theme.panel().lerp_to_gamma(color, 0.16),
            );
            write(answer_label(answer).get(language), *cell, color);
        }
        if state.sensors.is_empty() {
            let cell = cells
                .number
                .with_min_x(cells.number.right())
                .with_max_x(self.commands.min);
            write(
                Phrase("always", "immer").get(language),
                cell,
                theme.weak_text(),
            );
        }

        for (place, (action, tile)) in row.commands.iter().zip(&cells.commands).enumerate() {
            if let Some(lit) = lit.filter(|lit| lit.spot.is_some_and(|spot| spot.command == place))
            {
                painter.rect_filled(
                    tile.expand(GAP * self.scale),
                    8.0 * self.scale,
                    lit.ink(theme),
                );
            }
            paint_command(painter, *tile, *action);
        }

        painter.rect(
            cells.next,
            cells.next.height() / 2.0,
            theme.raised(),
            (1.0, theme.weak_text()),
            StrokeKind::Inside,
        );
        write(
            &self.automaton.states[row.next].name,
            cells.next.shrink2(Vec2::X * 6.0),
            theme.text(),
        );
    }
}
