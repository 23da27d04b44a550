//! A run's figures as tiles, or its teams as a ranking.

use super::Style;
use super::prose::Prose;
use super::teams::{paint_team, team_color, team_rim};
use crate::playback::run_view::RunViewItem;
use crate::sim::Figure;
use egui::{Align2, Painter, Rect, StrokeKind, Vec2, pos2, vec2};

const GAP: f32 = 8.0;
const TILE_GAP: Vec2 = vec2(6.0, 5.0);
const TILE: Vec2 = vec2(112.0, 64.0);
/// More tiles stand side by side only where the height runs short.
const FEWEST_ACROSS: usize = 2;
/// The lowest and the highest row of a ranking.
const ROW_HEIGHTS: [f32; 2] = [18.0, 46.0];

pub(super) struct Scores {
    pub figures: Vec<Figure>,
    pub is_ranking: bool,
}

impl Scores {
    /// As of the moment in the picture, so that a point counts when it is seen to be made.
    pub fn of(run: &RunViewItem) -> Self {
        let world = run.world();
        let report = run.world_type().report;
        let ranking = report.ranking(world);
        let is_ranking = !ranking.is_empty();
        let mut figures = match is_ranking {
            // Each side's heading has its figure.
            _ if run.is_comparing() => Vec::new(),
            true => ranking,
            false => report.figures(world),
        };
        let moment = run.playback.moment(world);
        let history = run
            .simulation
            .history()
            .filter(|_| moment.settled_tick() < moment.tick);
        if let Some(earlier) = history.and_then(|history| history.values(moment.settled_tick())) {
            // Teams that were put out rank last whatever they have scored, and stay there.
            for rivals in figures.chunk_by_mut(|a, b| a.value.number() >= b.value.number()) {
                for figure in rivals.iter_mut() {
                    if let Some(number) = figure.series.and_then(|series| earlier.get(series)) {
                        figure.value = figure.value.with_number(*number);
                    }
                }
                if is_ranking {
                    rivals.sort_by(|a, b| b.value.number().total_cmp(&a.value.number()));
                }
            }
        }
        Self {
            figures,
            is_ranking,
        }
    }

    pub fn least_height(&self) -> f32 {
        match self.figures.len() {
            0 => 0.0,
            1..=4 => 50.0,
            _ => 76.0,
        }
    }

    pub fn wanted_height(&self) -> f32 {
        let count = self.figures.len();
        match self.is_ranking {
            true => count as f32 * ROW_HEIGHTS[1],
            false => count.div_ceil(FEWEST_ACROSS) as f32 * TILE.y,
        }
    }

    pub fn paint(&self, painter: &Painter, room: Rect, style: Style) {
        let count = self.figures.len();
        if count == 0 || !room.is_positive() {
            return;
        }
        if !self.is_ranking {
            let across = match room.height() >= self.wanted_height() {
                true => count.min(FEWEST_ACROSS),
                false => count.div_ceil(count.div_ceil(tiles_across(room.width()))),
            };
            let grid = vec2(across as f32, count.div_ceil(across) as f32);
            let mut size = (room.size() + TILE_GAP) / grid;
            size.y = size.y.min(1.3 * TILE.y);
            for (at, figure) in self.figures.iter().enumerate() {
                let corner = room.min + vec2((at % across) as f32, (at / across) as f32) * size;
                let tile = Rect::from_min_size(corner, size - TILE_GAP);
                paint_tile(painter, tile, figure, style);
            }
            return;
        }
        let across = count.div_ceil((room.height() / ROW_HEIGHTS[0]).max(1.0) as usize);
        let down = count.div_ceil(across);
        let height = (room.height() / down as f32).min(ROW_HEIGHTS[1]);
        let size = vec2((room.width() + GAP) / across as f32, height);
        let best = self
            .figures
            .iter()
            .map(|figure| figure.value.number())
            .fold(1.0, f32::max);
        for (at, figure) in self.figures.iter().enumerate() {
            let corner = room.min + vec2((at / down) as f32, (at % down) as f32) * size;
            let row = Rect::from_min_size(corner, size - Vec2::X * GAP);
            paint_row(painter, row, at + 1, figure, best, style);
        }
    }
}

fn tiles_across(width: f32) -> usize {
    ((width / TILE.x) as usize).max(FEWEST_ACROSS)
}

/// A low one has its label and its value on one line.
fn paint_tile(painter: &Painter, tile: Rect, figure: &Figure, style: Style) {
    let theme = style.theme;
    painter.rect_filled(tile, 7.0, theme.raised());
    let inner = tile.shrink2(vec2(7.0, 1.0));
    let value = figure.value.words();
    let value = value.get(style.language);
    let mut label_room;
    if inner.height() >= 38.0 {
        let value_room;
        (label_room, value_room) = inner.split_top_bottom_at_fraction(0.44);
        Prose::bold(value, 0.7 * value_room.height(), theme.text()).paint(painter, value_room);
    } else {
        let value = Prose::bold(value, 15.0, theme.text()).aligned(Align2::RIGHT_CENTER);
        label_room = inner.with_max_x(value.paint(painter, inner).left() - 4.0);
    }
    if let Some(tag) = figure.tag {
        let badge = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(12.0), label_room);
        paint_team(painter, badge, tag, theme);
        label_room.min.x = badge.right() + 5.0;
    }
    let size = (0.7 * label_room.height()).clamp(12.0, 14.0);
    Prose::plain(figure.label.get(style.language), size, theme.weak_text())
        .paint(painter, label_room);
}

/// A narrow row has only the badge and the score.
fn paint_row(painter: &Painter, row: Rect, rank: usize, figure: &Figure, best: f32, style: Style) {
    let theme = style.theme;
    let tag = figure.tag.unwrap_or(0);
    let size = (0.45 * row.height()).clamp(13.0, 20.0);
    let is_wide = row.width() >= 150.0;
    let mut rest = row;
    if is_wide {
        let (number, after) = rest.split_left_right_at_x(rest.left() + 20.0);
        let rank = rank.to_string();
        let rank = Prose::plain(&rank, 12.0, theme.weak_text());
        rank.aligned(Align2::CENTER_CENTER).paint(painter, number);
        rest = after;
    }
    let side = (row.height() - 3.0).min(26.0);
    let badge = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(side), rest);
    paint_team(painter, badge, tag, theme);
    rest.min.x = badge.right() + 5.0;

    let value = figure.value.words();
    let value = Prose::bold(value.get(style.language), size, theme.text());
    if !is_wide {
        value.paint(painter, rest);
        return;
    }
    let digits = best.max(1000.0).log10().floor() + 1.0;
    let (mut middle, score) = rest.split_left_right_at_x(rest.right() - 0.65 * digits * size);
    value.aligned(Align2::RIGHT_CENTER).paint(painter, score);

    let thickness = (0.16 * row.height()).clamp(2.0, 7.0).round();
    let bottom = row.bottom() - 0.1 * row.height();
    let length = (middle.width() * figure.value.number() / best).max(thickness);
    let bar = Align2::LEFT_BOTTOM.anchor_size(pos2(middle.left(), bottom), vec2(length, thickness));
    let rim = team_rim(tag, theme).map_or(egui::Stroke::NONE, |rim| (1.0, rim).into());
    painter.rect(
        bar,
        thickness / 2.0,
        team_color(tag, theme),
        rim,
        StrokeKind::Outside,
    );
    middle = middle
        .with_max_y(bar.top() + 1.0)
        .with_min_y(bar.top() - 1.3 * size - 1.0);
    if let Some(detail) = figure.detail.as_ref().filter(|_| middle.width() >= 220.0) {
        let detail = Prose::plain(
            detail.get(style.language),
            0.75 * size.max(15.0),
            theme.weak_text(),
        );
        middle.max.x = detail
            .aligned(Align2::RIGHT_CENTER)
            .paint(painter, middle)
            .left()
            - 4.0;
    }
    let player = figure
        .player
        .clone()
        .filter(|_| !figure.is_named && middle.width() >= 120.0);
    let name = player
        .into_iter()
        .fold(figure.name().clone(), |label, player| {
            label.join(" · ", player)
        });
    let name = Prose::plain(
        name.get(style.language),
        (0.85 * size).max(12.0),
        theme.text(),
    );
    name.paint(painter, middle);
}
