//! The states as pills, and the rows between them as arrows.

use super::Lit;
use crate::sim::Tone;
use crate::view::prose::Prose;
use crate::view::theme::{Theme, bold};
use crate::worlds::kara::rules::automaton::{Automaton, PAGE};
use bevy::math::Vec2 as Place;
use egui::emath::RectTransform;
use egui::epaint::CubicBezierShape;
use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};
use std::collections::BTreeMap;

/// A name is shrunk or wrapped to this, in points at a scale of 1.
const NAME_ROOM: Vec2 = vec2(92.0, 30.0);
const PILL_HEIGHT: f32 = 34.0;
/// Round the centres of the outermost states. Above a state is its loop.
const MARGIN_TOP_LEFT: Vec2 = vec2(70.0, 60.0);
const MARGIN_BOTTOM_RIGHT: Vec2 = vec2(78.0, 26.0);
const POINTS_A_CURVE: usize = 96;

pub(crate) struct Diagram<'a> {
    automaton: &'a Automaton,
    /// From the file's coordinates to the screen.
    to_screen: RectTransform,
    scale: f32,
    pub pills: Vec<Rect>,
}

fn point(place: Place) -> Pos2 {
    pos2(place.x, place.y)
}

fn bounds(automaton: &Automaton) -> Rect {
    let places: Vec<Pos2> = automaton
        .states
        .iter()
        .map(|state| point(state.place))
        .collect();
    Rect::from_points(&places)
}

fn inner(room: Rect, scale: f32) -> Rect {
    let min = room.min + MARGIN_TOP_LEFT * scale;
    Rect::from_min_max(
        min,
        (room.max - MARGIN_BOTTOM_RIGHT * scale).max(min + Vec2::splat(1.0)),
    )
}

impl<'a> Diagram<'a> {
    /// The whole page, so that the other states stay put when one is moved.
    pub fn of_page(painter: &Painter, automaton: &'a Automaton, room: Rect) -> Self {
        let page = Rect::from_min_max(point(PAGE.min), point(PAGE.max)).union(bounds(automaton));
        Self::new(
            painter,
            automaton,
            RectTransform::from_to(page, inner(room, 1.0)),
            1.0,
        )
    }

    /// Just the states, in the middle of the room.
    pub fn fitted(painter: &Painter, automaton: &'a Automaton, room: Rect, scale: f32) -> Self {
        let used = bounds(automaton).expand(1.0);
        let inner = inner(room, scale);
        let taken =
            Rect::from_center_size(inner.center(), inner.size().min(used.size() * 1.3 * scale));
        Self::new(
            painter,
            automaton,
            RectTransform::from_to(used, taken),
            scale,
        )
    }

    fn new(
        painter: &Painter,
        automaton: &'a Automaton,
        to_screen: RectTransform,
        scale: f32,
    ) -> Self {
        let pills = automaton.states.iter().map(|state| {
            let name = Prose::bold(&state.name, 13.0 * scale, Color32::WHITE)
                .fitted(painter, NAME_ROOM * scale);
            let size = vec2(
                (name.size().x + 24.0 * scale).max(60.0 * scale),
                PILL_HEIGHT * scale,
            );
            Rect::from_center_size(to_screen * point(state.place), size)
        });
        Self {
            pills: pills.collect(),
            automaton,
            to_screen,
            scale,
        }
    }

    /// Whether two states leave no room for an arrow between them.
    pub fn is_crowded(&self) -> bool {
        let near = |(at, pill): (usize, &Rect)| {
            self.pills[..at]
                .iter()
                .any(|other| other.expand(28.0 * self.scale).intersects(*pill))
        };
        self.pills.iter().enumerate().any(near)
    }

    /// The nearest point at which a state can be.
    pub fn clamp(&self, point: Pos2) -> Pos2 {
        self.to_screen.to().clamp(point)
    }

    /// In the file's coordinates.
    pub fn place_at(&self, point: Pos2) -> Place {
        let place = self.to_screen.inverse().transform_pos_clamped(point);
        Place::new(place.x, place.y).round()
    }

    pub fn state_at(&self, point: Pos2) -> Option<usize> {
        self.pills
            .iter()
            .rposition(|pill| pill.expand(6.0).contains(point))
    }

    pub fn paint(
        &self,
        painter: &Painter,
        lit: Option<Lit>,
        selected: Option<usize>,
        theme: Theme,
    ) {
        let mut arrows: BTreeMap<(usize, usize), Vec<usize>> = BTreeMap::new();
        for (from, state) in self.automaton.states.iter().enumerate() {
            for (number, row) in state.rows.iter().enumerate() {
                arrows.entry((from, row.next)).or_default().push(number);
            }
        }
        for (&(from, to), rows) in &arrows {
            let takes_it = |lit: &Lit| {
                lit.spot
                    .is_some_and(|spot| spot.row.state == from && rows.contains(&spot.row.row))
            };
            let stroke = match lit.filter(takes_it) {
                Some(lit) => Stroke::new(3.2 * self.scale, lit.ink(theme)),
                None => Stroke::new(1.5 * self.scale, theme.weak_text()),
            };
            let path = self.path(from, to, arrows.contains_key(&(to, from)));
            paint_arrow(painter, &path, stroke);
            if let Some(middle) = path.get(path.len() / 2) {
                self.paint_row_numbers(painter, *middle, rows, stroke.color, theme);
            }
        }
        for state in 0..self.pills.len() {
            self.paint_state(
                painter,
                state,
                lit.filter(|lit| lit.state == state),
                selected == Some(state),
                theme,
            );
        }
    }

    /// From rim to rim, bent as far as it takes to clear the other states and the way back.
    fn path(&self, from: usize, to: usize, has_way_back: bool) -> Vec<Pos2> {
        let start = self.pills[from].center();
        let end = self.pills[to].center();
        let curve = |first: Pos2, second: Pos2| -> Vec<Pos2> {
            let shape = CubicBezierShape::from_points_stroke(
                [start, first, second, end],
                false,
                Color32::TRANSPARENT,
                Stroke::NONE,
            );
            let points =
                (0..=POINTS_A_CURVE).map(|step| shape.sample(step as f32 / POINTS_A_CURVE as f32));
            points
                .filter(|point| !self.is_on(from, *point) && !self.is_on(to, *point))
                .collect()
        };
        if from == to {
            return curve(
                start + vec2(-50.0, -62.0) * self.scale,
                end + vec2(50.0, -62.0) * self.scale,
            );
        }
        let bent = |bend: &f32| {
            let aside = (end - start).normalized().rot90() * *bend * self.scale;
            curve(start.lerp(end, 0.33) + aside, start.lerp(end, 0.67) + aside)
        };
        let is_clear = |path: &Vec<Pos2>| {
            !self.pills.iter().enumerate().any(|(state, pill)| {
                state != from
                    && state != to
                    && path.iter().any(|point| pill.expand(6.0).contains(*point))
            })
        };
        let bends: &[f32] = if has_way_back {
            &[20.0, 45.0, 75.0]
        } else {
            &[0.0, -45.0, 45.0, -75.0]
        };
        bends
            .iter()
            .map(bent)
            .find(is_clear)
            .unwrap_or_else(|| bent(&bends[0]))
    }

    fn is_on(&self, state: usize, point: Pos2) -> bool {
        let pill = self.pills[state];
        let radius = pill.height() / 2.0;
        pill.shrink(radius).distance_to_pos(point) < radius + 1.5
    }

    fn paint_row_numbers(
        &self,
        painter: &Painter,
        middle: Pos2,
        rows: &[usize],
        color: Color32,
        theme: Theme,
    ) {
        const MAX_SHOWN: usize = 4;
        let mut numbers: Vec<String> = rows
            .iter()
            .take(MAX_SHOWN)
            .map(|row| (row + 1).to_string())
            .collect();
        numbers.extend((rows.len() > MAX_SHOWN).then(|| "…".into()));
        let galley =
            painter.layout_no_wrap(numbers.join(", "), bold((11.0 * self.scale).round()), color);
        let rect = Align2::CENTER_CENTER.anchor_size(middle, galley.size());
        painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 7.0, theme.panel());
        painter.galley(rect.min, galley, color);
    }

    fn paint_state(
        &self,
        painter: &Painter,
        number: usize,
        lit: Option<Lit>,
        is_selected: bool,
        theme: Theme,
    ) {
        let state = &self.automaton.states[number];
        let pill = self.pills[number];
        let radius = pill.height() / 2.0;
        let (fill, rim) = match lit {
            Some(lit) => (
                lit.fill(theme),
                Stroke::new(2.5 * self.scale, lit.ink(theme)),
            ),
            None => (
                theme.raised(),
                Stroke::new(1.5 * self.scale, theme.weak_text()),
            ),
        };
        if is_selected {
            painter.rect_filled(
                pill.expand(4.0),
                radius + 4.0,
                theme.accent().gamma_multiply(0.45),
            );
        }
        painter.rect(pill, radius, fill, rim, StrokeKind::Inside);
        if state.is_final {
            painter.rect_stroke(
                pill.shrink(4.0 * self.scale),
                radius,
                (1.2 * self.scale, rim.color),
                StrokeKind::Inside,
            );
        }
        if self.automaton.start == Some(number) {
            let tip = pill.left_center() - Vec2::X * 2.0;
            let corners = [Vec2::ZERO, vec2(-13.0, 8.0), vec2(-13.0, -8.0)]
                .map(|corner| tip + corner * self.scale);
            painter.add(Shape::convex_polygon(
                corners.into(),
                theme.tone(Tone::Good),
                Stroke::NONE,
            ));
        }
        let room = Rect::from_center_size(pill.center(), NAME_ROOM * self.scale);
        Prose::bold(&state.name, 13.0 * self.scale, theme.text())
            .aligned(Align2::CENTER_CENTER)
            .paint(painter, room);
    }
}

/// The head is at the path's end.
pub(crate) fn paint_arrow(painter: &Painter, path: &[Pos2], stroke: Stroke) {
    let length = 7.0 + 2.0 * stroke.width;
    let Some(&tip) = path.last() else { return };
    let Some(last) = path.iter().rposition(|point| point.distance(tip) >= length) else {
        return;
    };
    let back = (path[last] - tip).normalized() * length;
    let shaft = path[..=last].iter().copied().chain([tip + 0.7 * back]);
    painter.line(shaft.collect(), stroke);
    let wing = 0.45 * back.rot90();
    painter.add(Shape::convex_polygon(
        vec![tip, tip + back + wing, tip + back - wing],
        stroke.color,
        Stroke::NONE,
    ));
}
