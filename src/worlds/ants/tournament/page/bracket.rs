//! The knockout as a bracket, with the podium once it is decided.

use super::league::game_buttons;
use super::request::Action;
use super::{main_button, podium};
use crate::sim::Tone;
use crate::text::Phrase;
use crate::text::text;
use crate::ui::context::PanelContext;
use crate::ui::widgets;
use crate::view::prose::Prose;
use crate::view::theme::bold;
use crate::worlds::ants::tournament::knockout::{Bracket, Match, Round};
use crate::worlds::ants::tournament::results::Results;
use egui::{
    Align, Align2, Layout, Rect, RichText, ScrollArea, Sense, Shape, StrokeKind, Ui, UiBuilder,
    pos2, vec2,
};

const HEAD: f32 = 26.0;
/// Cards grow within these to fill a projector's picture.
const CARD_HEIGHTS: (f32, f32) = (90.0, 150.0);
const CARD_WIDTHS: (f32, f32) = (220.0, 460.0);
const GAP: egui::Vec2 = vec2(44.0, 12.0);

pub(super) fn show(ui: &mut Ui, panel: &mut PanelContext, results: &Results, is_idle: bool) {
    let bracket = Bracket::of(results);
    let next = bracket
        .matches
        .iter()
        .position(|duel| duel.next_fixture().is_some());
    widgets::wrapped_row(ui, |ui| {
        if let Some(fixture) = next.and_then(|next| bracket.matches[next].next_fixture()) {
            let [one, other] = [0, 1].map(|seat| results.name(fixture.seats[seat]).clone());
            let words = fixture
                .title
                .clone()
                .join(": ", one)
                .join(" ", text!("against", "gegen"))
                .join(" ", other);
            if main_button(
                ui,
                panel.say(Phrase("Play and watch", "Spielen und ansehen")),
                is_idle,
            ) {
                panel.send(Action::PlayAndWatch(fixture));
            }
            let rest = egui::Button::new(panel.say(Phrase(
                "Play all the rest at once",
                "Alle übrigen auf einmal spielen",
            )));
            if ui.add_enabled(is_idle, rest).clicked() {
                panel.send(Action::PlayKnockout);
            }
            ui.add(
                egui::Label::new(RichText::new(words.get(panel.language())).font(bold(16.0)))
                    .wrap(),
            );
        } else if !bracket.is_over() {
            ui.label(panel.say(Phrase(
                "The league decides who plays here.",
                "Die Liga entscheidet, wer hier spielt.",
            )));
        }
    });
    podium(ui, panel, results);

    let finalists = results
        .plan
        .knockout
        .map_or(2, |knockout| knockout.finalists);
    ui.add_space(GAP.y);
    let grid = BracketGrid::new(
        finalists,
        vec2(
            ui.available_width(),
            ui.clip_rect().bottom() - ui.cursor().top() - 24.0,
        ),
    );
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    ScrollArea::horizontal().show(ui, |ui| {
        let (room, _) = ui.allocate_exact_size(
            vec2(grid.size.x.max(grid.room), grid.size.y),
            Sense::hover(),
        );
        let origin = Align2::CENTER_TOP
            .align_size_within_rect(grid.size, room)
            .min
            .to_vec2();
        for (number, duel) in bracket.matches.iter().enumerate() {
            let index = bracket.matches[..number]
                .iter()
                .filter(|earlier| earlier.round == duel.round)
                .count();
            let card = grid.card(duel.round, index).translate(origin);
            if let Round::Last(bots @ 4..) = duel.round {
                let onward = grid
                    .card(Round::Last(bots / 2), index / 2)
                    .translate(origin);
                let bend = card.right() + GAP.x / 2.0;
                let line = vec![
                    card.right_center(),
                    pos2(bend, card.center().y),
                    pos2(bend, onward.center().y),
                    onward.left_center(),
                ];
                ui.painter()
                    .add(Shape::line(line, (2.0, panel.theme().line())));
            }
            MatchCard {
                duel,
                bracket: &bracket,
                results,
                is_next: next == Some(number),
            }
            .show(ui, panel, card);
        }
    });
}

/// Where each match stands: a column a round, and third place below the final.
struct BracketGrid {
    finalists: usize,
    card: egui::Vec2,
    size: egui::Vec2,
    room: f32,
}

impl BracketGrid {
    fn new(finalists: usize, room: egui::Vec2) -> Self {
        let columns = finalists.ilog2() as f32;
        let card_width = ((room.x + GAP.x) / columns - GAP.x)
            .clamp(CARD_WIDTHS.0, CARD_WIDTHS.1)
            .floor();
        let rows = if finalists == 4 {
            2.5
        } else {
            (finalists / 2) as f32
        };
        let card = vec2(
            card_width,
            (room.y / rows - GAP.y)
                .clamp(CARD_HEIGHTS.0, CARD_HEIGHTS.1)
                .floor(),
        );
        let size = (card + GAP) * vec2(columns, rows) - vec2(GAP.x, 0.0);
        Self {
            finalists,
            card,
            size,
            room: room.x,
        }
    }

    fn card(&self, round: Round, index: usize) -> Rect {
        let pitch = self.card.y + GAP.y;
        let Round::Last(bots) = round else {
            return self.card(Round::FINAL, 0).translate(vec2(0.0, pitch));
        };
        let rows = self.finalists / bots;
        let corner = pos2(
            rows.ilog2() as f32 * (self.card.x + GAP.x),
            ((index as f32 + 0.5) * rows as f32 - 0.5) * pitch,
        );
        Rect::from_min_size(corner, self.card)
    }
}

struct MatchCard<'a> {
    duel: &'a Match<'a>,
    bracket: &'a Bracket<'a>,
    results: &'a Results,
    is_next: bool,
}

impl MatchCard<'_> {
    fn show(&self, ui: &mut Ui, panel: &mut PanelContext, card: Rect) {
        let theme = panel.theme();
        let stroke = if self.is_next {
            (2.0, theme.accent())
        } else {
            (1.0, theme.line())
        };
        ui.painter()
            .rect(card, 8.0, theme.panel(), stroke, StrokeKind::Inside);
        let (head, sides) = card
            .shrink2(vec2(6.0, 3.0))
            .split_top_bottom_at_y(card.top() + HEAD);
        Prose::plain(
            self.duel.round.label().get(panel.language()),
            12.0,
            theme.weak_text(),
        )
        .paint(ui.painter(), head.shrink2(vec2(4.0, 0.0)));
        self.game_menus(
            &mut ui.new_child(
                UiBuilder::new()
                    .max_rect(head)
                    .layout(Layout::right_to_left(Align::Center)),
            ),
            panel,
        );
        for (side, row) in self
            .duel
            .sides
            .into_iter()
            .zip(<[Rect; 2]>::from(sides.split_top_bottom_at_fraction(0.5)))
        {
            match side {
                Some(entrant) => self.paint_side(ui, panel, entrant, row),
                None => {
                    _ = Prose::bold("?", 0.52 * row.height(), theme.line())
                        .paint(ui.painter(), row.with_min_x(row.left() + 28.0))
                }
            }
        }
    }

    fn paint_side(&self, ui: &Ui, panel: &PanelContext, entrant: usize, row: Rect) {
        let theme = panel.theme();
        let has_won = self.duel.winner == Some(entrant);
        if has_won {
            ui.painter().rect_filled(
                row,
                5.0,
                theme.panel().lerp_to_gamma(theme.tone(Tone::Good), 0.2),
            );
        }
        let color = if self.duel.winner.is_some() && !has_won {
            theme.weak_text()
        } else {
            theme.text()
        };
        let (place, rest) = row.split_left_right_at_x(row.left() + 28.0);
        let (name, wins) = rest.split_left_right_at_x(row.right() - row.height());
        let league_place = (self.bracket.league_place(entrant) + 1).to_string();
        Prose::plain(&league_place, 12.0, theme.weak_text())
            .aligned(Align2::CENTER_CENTER)
            .paint(ui.painter(), place);
        Prose::bold(
            self.results.name(entrant).get(panel.language()),
            0.52 * row.height(),
            color,
        )
        .paint(ui.painter(), name);
        if !self.duel.games.is_empty() {
            Prose::bold(
                &self.duel.wins(entrant).to_string(),
                0.56 * row.height(),
                color,
            )
            .aligned(Align2::CENTER_CENTER)
            .paint(ui.painter(), wins);
        }
    }

    fn game_menus(&self, ui: &mut Ui, panel: &mut PanelContext) {
        if self.duel.games.is_empty() {
            return;
        }
        let language = panel.language();
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().button_padding.y = 1.0;
        ui.menu_button(
            RichText::new(panel.say(Phrase("Games", "Spiele"))).small(),
            |ui| {
                for (game, number) in self.duel.games.iter().zip(1..) {
                    let score = |side: Option<usize>| {
                        side.and_then(|entrant| game.seat_of(entrant))
                            .map_or(0, |seat| game.scores[seat])
                    };
                    let [one, other] = self.duel.sides.map(score);
                    let title = text!("Game {number}", "Spiel {number}");
                    ui.horizontal(|ui| {
                        game_buttons(ui, panel, game, title.clone());
                        ui.label(
                            title
                                .join(
                                    ": ",
                                    text!("{one} to {other} points", "{one} zu {other} Punkte"),
                                )
                                .get(language),
                        );
                    });
                }
            },
        );
    }
}
