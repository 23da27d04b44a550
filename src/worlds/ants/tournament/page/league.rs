//! The standings, whose rows move as the games come in, and the games to watch.

use super::request::Action;
use super::watching::{Viewing, Watch};
use super::{Column, main_button, podium, two_columns};
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::prose::Prose;
use crate::view::teams::paint_team;
use crate::view::theme::bold;
use crate::worlds::ants::tournament::results::{Game, Results, Standing};
use egui::{
    Align, Align2, Frame, Layout, Margin, Rect, RichText, ScrollArea, Sense, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

const GLIDE_SECONDS: f32 = 0.6;
/// Rows grow within this to fill a projector's picture.
const ROW_HEIGHTS: (f32, f32) = (24.0, 56.0);
const FIGURES: [Phrase; 4] = [
    Phrase("Games", "Spiele"),
    Phrase("Wins", "Siege"),
    Phrase("Mean score", "Ø Punkte"),
    Phrase("Put out", "Ausfälle"),
];

pub(super) fn show(
    ui: &mut Ui,
    panel: &mut PanelContext,
    results: &Results,
    chosen: &mut Option<usize>,
    is_idle: bool,
) {
    let played = results.league_games().count();
    let all = results.plan.league.len();
    widgets::wrapped_row(ui, |ui| {
        let state = match results.plan.knockout {
            _ if played < all => text!("{played} of {all} games", "{played} von {all} Spielen"),
            Some(knockout) => text!(
                "The best {} are in the final",
                "Die besten {} stehen im Finale",
                knockout.finalists
            ),
            None => text!("All games are played", "Alle Spiele sind gespielt"),
        };
        ui.label(RichText::new(state.get(panel.language())).font(bold(18.0)));
        if played < all
            && is_idle
            && main_button(
                ui,
                panel.say(Phrase("Go on with the league", "Liga fortsetzen")),
                true,
            )
        {
            panel.send(Action::GoOnWithLeague);
        }
        if played == all
            && results.plan.knockout.is_some()
            && main_button(ui, panel.say(Phrase("To the final", "Zum Finale")), true)
        {
            panel.send(Action::ShowFinal);
        }
    });
    let height = (ui.clip_rect().bottom() - ui.cursor().top() - 20.0).max(160.0);
    two_columns(ui, 0.58, |ui, column| match column {
        Column::First => standings(ui, panel, results, chosen, height),
        Column::Second => {
            let top = ui.cursor().top();
            if results.plan.knockout.is_none() {
                podium(ui, panel, results);
            }
            games(
                ui,
                panel,
                results,
                *chosen,
                height - (ui.cursor().top() - top),
            );
        }
    });
}

/// The room for the place, the name, and each of the figures.
fn cells(row: Rect) -> (Rect, Rect, [Rect; 4]) {
    let width = (0.12 * row.width()).clamp(44.0, 110.0);
    let (place, rest) = row.split_left_right_at_x(row.left() + 40.0);
    let (name, figures) = rest.split_left_right_at_x(row.right() - 4.0 * width - 8.0);
    let figure = |column: usize| {
        Rect::from_min_size(
            figures.min + vec2(column as f32 * width, 0.0),
            vec2(width, row.height()),
        )
    };
    (place, name, std::array::from_fn(figure))
}

fn standings(
    ui: &mut Ui,
    panel: &PanelContext,
    results: &Results,
    chosen: &mut Option<usize>,
    height: f32,
) {
    const HEAD: f32 = 22.0;
    let theme = panel.theme();
    let standings = results.standings();
    let row_height = ((height - HEAD) / standings.len() as f32)
        .clamp(ROW_HEIGHTS.0, ROW_HEIGHTS.1)
        .floor();
    let (room, _) = ui.allocate_exact_size(
        vec2(
            ui.available_width(),
            HEAD + row_height * standings.len() as f32,
        ),
        Sense::hover(),
    );
    let (head, rows) = room.split_top_bottom_at_y(room.top() + HEAD);
    for (title, cell) in FIGURES.into_iter().zip(cells(head).2) {
        Prose::plain(title.get(panel.language()), 12.0, theme.weak_text())
            .aligned(Align2::RIGHT_CENTER)
            .paint(ui.painter(), cell);
    }
    let most_wins = standings[0].wins.max(1);
    for (place, standing) in standings.iter().enumerate().rev() {
        let id = ui.id().with(("standing", standing.number));
        let shown_place = ui
            .ctx()
            .animate_value_with_time(id, place as f32, GLIDE_SECONDS);
        let row = Rect::from_min_size(
            rows.min + vec2(0.0, shown_place * row_height),
            vec2(rows.width(), row_height - 3.0),
        );
        let name = results.name(standing.number).get(panel.language());
        let mut response = ui.interact(row, id, Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{}. {name}", place + 1))
        });
        if let Some(fault) = results
            .latest_fault(standing.number)
            .filter(|_| response.hovered())
        {
            response = response.tip(fault.get(panel.language()));
        }
        if response.clicked() {
            *chosen = Some(standing.number).filter(|clicked| Some(*clicked) != *chosen);
        }

        let goes_on = results
            .plan
            .knockout
            .map_or(place == 0, |knockout| place < knockout.finalists);
        let tint = if goes_on {
            theme.tone(Tone::Good)
        } else {
            theme.accent()
        };
        let share = ui.ctx().animate_value_with_time(
            id.with("wins"),
            standing.wins as f32 / most_wins as f32,
            GLIDE_SECONDS,
        );
        ui.painter().rect_filled(row, 6.0, theme.panel());
        ui.painter().rect_filled(
            row.with_max_x(row.left() + share * row.width()),
            6.0,
            theme.panel().lerp_to_gamma(tint, 0.2),
        );
        if response.hovered() || *chosen == Some(standing.number) {
            ui.painter()
                .rect_stroke(row, 6.0, (1.5, theme.accent()), StrokeKind::Inside);
        }
        paint_standing(ui, panel, row, place, name, standing);
    }
}

fn paint_standing(
    ui: &Ui,
    panel: &PanelContext,
    row: Rect,
    place: usize,
    name: &str,
    standing: &Standing,
) {
    let theme = panel.theme();
    let size = (0.5 * row.height()).max(13.0);
    let (place_cell, name_cell, figure_cells) = cells(row);
    Prose::bold(&(place + 1).to_string(), size, theme.weak_text())
        .aligned(Align2::CENTER_CENTER)
        .paint(ui.painter(), place_cell);
    Prose::bold(name, size, theme.text()).paint(ui.painter(), name_cell);
    let figures = [
        (Text::same(standing.games), theme.weak_text()),
        (Text::same(standing.wins), theme.text()),
        (
            Text::number(format!("{:.1}", standing.score.mean)),
            theme.text(),
        ),
        (
            if standing.put_out > 0 {
                Text::same(standing.put_out)
            } else {
                Text::default()
            },
            theme.tone(Tone::Bad),
        ),
    ];
    for ((figure, color), cell) in figures.into_iter().zip(figure_cells) {
        Prose::plain(figure.get(panel.language()), size, color)
            .aligned(Align2::RIGHT_CENTER)
            .paint(ui.painter(), cell);
    }
}

fn games(
    ui: &mut Ui,
    panel: &mut PanelContext,
    results: &Results,
    chosen: Option<usize>,
    height: f32,
) {
    const LINE: f32 = 20.0;
    let heading = match chosen {
        Some(entrant) => text!("Games of", "Spiele von").join(" ", results.name(entrant).clone()),
        None => text!(
            "All games. Click a bot to see only its games.",
            "Alle Spiele. Klicke auf einen Bot, um nur seine zu sehen."
        ),
    };
    ui.add(egui::Label::new(RichText::new(heading.get(panel.language())).weak()).truncate());
    let games: Vec<_> = results
        .league_games()
        .rev()
        .filter(|game| chosen.is_none_or(|entrant| game.seats.contains(&entrant)))
        .collect();
    let lines = results.plan.seats().div_ceil(2) as f32 * LINE;
    let height = (height - 26.0).max(140.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let area = ScrollArea::vertical()
        .id_salt("games")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    let row_height = lines.max(26.0);
    area.show_rows(ui, row_height + 8.0, games.len(), |ui, shown| {
        for game in &games[shown] {
            let frame = Frame::new()
                .fill(panel.theme().panel())
                .corner_radius(6)
                .inner_margin(Margin::symmetric(8, 4));
            frame.show(ui, |ui| {
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), row_height),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        game_buttons(
                            ui,
                            panel,
                            game,
                            text!("Game {}", "Spiel {}", game.number + 1),
                        );
                        let (room, _) = ui
                            .allocate_exact_size(vec2(ui.available_width(), lines), Sense::hover());
                        paint_scores(ui, panel, results, game, room);
                    },
                );
            });
        }
    });
}

pub(super) fn game_buttons(ui: &mut Ui, panel: &mut PanelContext, game: &Game, title: Text) {
    let language = panel.language();
    let highlights = title
        .clone()
        .join(": ", text!("film of its highlights", "Film der Höhepunkte"));
    if widgets::icon_button(ui, Sprite::STRIP, highlights.get(language), false).clicked() {
        panel.send(Watch(game.number, Viewing::Highlights));
    }
    let watch = ui.button(panel.say(Phrase("Watch", "Ansehen")));
    if widgets::named(watch, title.get(language))
        .tip(title.get(language))
        .clicked()
    {
        panel.send(Watch(game.number, Viewing::Projector));
    }
}

/// In two columns, the best first.
fn paint_scores(ui: &Ui, panel: &PanelContext, results: &Results, game: &Game, room: Rect) {
    let theme = panel.theme();
    let mut seats: Vec<_> = (0..game.seats.len()).collect();
    seats.sort_by_key(|seat| {
        std::cmp::Reverse((
            game.winner == Some(game.seats[*seat]),
            game.faults[*seat].is_none(),
            game.scores[*seat],
        ))
    });
    let best = game.scores[seats[0]];
    let size = vec2(
        room.width() / 2.0,
        room.height() / seats.len().div_ceil(2) as f32,
    );
    for (place, seat) in seats.into_iter().enumerate() {
        let cell = Rect::from_min_size(
            room.min + size * vec2((place % 2) as f32, (place / 2) as f32),
            size,
        );
        let (badge, words) = cell.split_left_right_at_x(cell.left() + 19.0);
        paint_team(
            ui.painter(),
            Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(14.0), badge),
            seat as u32,
            theme,
        );
        let name = results.name(game.seats[seat]).get(panel.language());
        let (result, color) = match game.faults[seat] {
            Some(_) => (
                panel.say(Phrase("out", "raus")).into(),
                theme.tone(Tone::Bad),
            ),
            None if game.winner.is_none() && game.scores[seat] == best => {
                (format!("= {best}"), theme.tone(Tone::Warning))
            }
            None => (game.scores[seat].to_string(), theme.text()),
        };
        let style = if game.winner == Some(game.seats[seat]) {
            Prose::bold
        } else {
            Prose::plain
        };
        let (name_cell, score_cell) = words
            .with_max_x(words.right() - 12.0)
            .split_left_right_at_x(words.right() - 52.0);
        style(name, 13.0, color).paint(ui.painter(), name_cell);
        style(&result, 13.0, color)
            .aligned(Align2::RIGHT_CENTER)
            .paint(ui.painter(), score_cell);
    }
}
