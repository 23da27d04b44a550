//! The list of bots, the trial round, and the choices for a new tournament.

use super::request::Action;
use super::watching::WatchTrial;
use super::{Column, TournamentPage, main_button, two_columns};
use crate::document::notice::Notice;
use crate::sim::Tone;
use crate::sim::params::Choice;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::dialog_row;
use crate::ui::file_dialog::request::PickFile;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::theme::bold;
use crate::worlds::ants::lobby::Lobby;
use crate::worlds::ants::places::EnterFolder;
use crate::worlds::ants::rules::params::{BotKind, MAX_COLONIES};
use crate::worlds::ants::rules::seating::Player;
use crate::worlds::ants::tournament::plan::{BEST_OF, Entrant, FINALISTS};
use crate::worlds::ants::tournament::schedule::even_games;
use crate::worlds::ants::tournament::settings::{Rules, TournamentSettings};
use crate::worlds::ants::tournament::trial::Trial;
use egui::{
    Align, Button, Color32, ComboBox, DragValue, Frame, Grid, Key, Label, Layout, RichText, Sense,
    TextEdit, Ui, Vec2,
};

const INTRODUCTION: Phrase = Phrase(
    "Put your class's ant bots or hand-ins into one folder, a file each, and choose it. Each bot is named after its file or its pupil. The list stays on this computer.",
    "Lege die Ameisen-Bots oder Abgaben deiner Klasse in einen Ordner, je eine Datei, und wähle ihn. Jeder Bot heißt wie seine Datei oder wer ihn abgegeben hat. Die Liste bleibt auf diesem Computer.",
);

pub(super) struct BotsTab<'a> {
    pub state: &'a mut TournamentPage,
    pub settings: &'a mut TournamentSettings,
    pub lobby: &'a mut Lobby,
    pub is_idle: bool,
}

impl BotsTab<'_> {
    pub fn show(mut self, ui: &mut Ui, panel: &mut PanelContext) {
        two_columns(ui, 0.6, |ui, column| match column {
            Column::First => {
                self.ways_in(ui, panel);
                self.list(ui, panel);
            }
            Column::Second => {
                self.choices(ui, panel);
                ui.add_space(6.0);
                self.start_buttons(ui, panel);
                ui.add_space(12.0);
                self.other_bots(ui, panel);
            }
        });
    }

    fn enter(&mut self, panel: &mut PanelContext, player: Result<Player, Text>) -> bool {
        let entered = player.and_then(|player| self.settings.enter(player));
        entered
            .map_err(|problem| panel.send(Notice::refusal(problem)))
            .is_ok()
    }

    fn ways_in(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        widgets::wrapped_row(ui, |ui| {
            if ui
                .button(panel.say(Phrase(
                    "Choose a folder of bots…",
                    "Ordner mit Bots wählen…",
                )))
                .clicked()
            {
                panel.send(PickFile::folder(EnterFolder));
            }
            ui.menu_button(
                panel.say(Phrase("Add a built-in bot", "Eingebauten Bot dazunehmen")),
                |ui| {
                    for kind in &BotKind::OPTIONS[..BotKind::Own as usize] {
                        if ui.button(kind.label.get(panel.language())).clicked() {
                            self.enter(panel, Player::parse(kind.name));
                        }
                    }
                },
            );
            let has_outside = self
                .settings
                .players
                .iter()
                .any(|player| player.own_name().is_some());
            let trial = ui.add_enabled(
                has_outside && self.is_idle,
                Button::new(panel.say(Phrase("Trial round", "Proberunde"))),
            );
            let about = panel.say(Phrase(
                "Tries whether each bot starts and answers",
                "Probiert aus, ob jeder Bot startet und antwortet",
            ));
            if trial.tip(about).clicked() {
                panel.send(Action::Trials(self.settings.players.clone()));
            }
            if !self.settings.players.is_empty()
                && ui
                    .button(panel.say(Phrase("Empty the list", "Liste leeren")))
                    .clicked()
            {
                self.settings.players.clear();
                self.state.left_out.clear();
            }
        });
    }

    fn list(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let language = panel.language();
        if self.settings.players.is_empty() {
            ui.label(INTRODUCTION.get(language));
        }
        ui.spacing_mut().item_spacing.y = 3.0;
        let mut removed = None;
        for (number, (player, entrant)) in self
            .settings
            .players
            .iter()
            .zip(Entrant::all(&self.settings.players))
            .enumerate()
        {
            let trial = self
                .state
                .trials
                .iter()
                .find(|trial| trial.player == *player);
            let frame = Frame::new()
                .fill(panel.theme().panel())
                .corner_radius(6)
                .inner_margin(egui::Margin::symmetric(8, 3));
            if frame
                .show(ui, |ui| {
                    bot_row(
                        ui,
                        panel,
                        player,
                        entrant.name.get(language),
                        trial,
                        self.is_idle,
                    )
                })
                .inner
            {
                removed = Some(number);
            }
        }
        if let Some(number) = removed {
            self.settings.players.remove(number);
        }
        for file in &self.state.left_out {
            let words = text!("Left out", "Ausgelassen").join(": ", file.clone());
            widgets::prose(ui, words.get(language), panel.theme().weak_text());
        }
    }

    fn choices(&mut self, ui: &mut Ui, panel: &PanelContext) {
        let language = panel.language();
        let settings = &mut *self.settings;
        ui.heading(panel.say(Phrase("A new tournament", "Ein neues Turnier")));
        Grid::new("choices").num_columns(2).show(ui, |ui| {
            dialog_row(ui, panel.say(Phrase("Rules", "Regeln")), |ui| {
                let menu = ComboBox::from_id_salt("rules")
                    .selected_text(settings.rules.label().get(language))
                    .truncate();
                menu.width(ui.available_width().min(270.0))
                    .show_ui(ui, |ui| {
                        widgets::segments(
                            ui,
                            &mut settings.rules,
                            Rules::ALL.map(|rules| (rules, rules.label())),
                            language,
                        );
                    });
            });
            if settings.rules != Rules::Tab {
                number_row(
                    ui,
                    panel.say(Phrase("Rounds per game", "Takte je Spiel")),
                    DragValue::new(&mut settings.rounds).range(10..=10_000),
                );
            }
            number_row(
                ui,
                panel.say(Phrase("Bots in a game", "Bots je Spiel")),
                DragValue::new(&mut settings.seats).range(2..=MAX_COLONIES),
            );
            number_row(
                ui,
                panel.say(Phrase("Games for each bot", "Spiele je Bot")),
                DragValue::new(&mut settings.games_each).range(1..=500),
            );
            dialog_row(
                ui,
                panel.say(Phrase("Bots in the final", "Bots im Finale")),
                |ui| {
                    let in_use = if settings.players.len() < 2 {
                        settings.finalists
                    } else {
                        settings.finalists_in_use()
                    };
                    for count in [0].into_iter().chain(FINALISTS) {
                        let label = if count == 0 {
                            panel.say(Phrase("none", "keine")).into()
                        } else {
                            count.to_string()
                        };
                        if ui
                            .add_enabled(
                                count <= settings.players.len(),
                                Button::selectable(count == in_use, label),
                            )
                            .clicked()
                        {
                            settings.finalists = count;
                        }
                    }
                },
            );
            if settings.finalists > 0 {
                dialog_row(
                    ui,
                    panel.say(Phrase("Most games per match", "Höchstzahl Spiele je Duell")),
                    |ui| {
                        for games in BEST_OF {
                            ui.selectable_value(&mut settings.best_of, games, games.to_string());
                        }
                    },
                );
            }
        });
    }

    fn start_buttons(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let bots = self.settings.players.len();
        let is_ready = bots >= 2 && self.is_idle;
        let seats = self.settings.seats_in_use();
        let outlook = match bots {
            0 | 1 => text!("Add at least two bots.", "Trage mindestens zwei Bots ein."),
            _ => {
                let games = even_games(bots, seats, self.settings.wanted_games() as usize);
                let each = games * seats / bots;
                text!(
                    "{bots} bots, and {games} games in the league. Each plays {each}.",
                    "{bots} Bots und {games} Spiele in der Liga. Jeder spielt {each}."
                )
            }
        };
        ui.weak(outlook.get(panel.language()));
        let failed =
            self.state.trials.iter().filter(|trial| {
                trial.fault.is_some() && self.settings.players.contains(&trial.player)
            });
        let names: Vec<_> = failed.map(|trial| trial.player.name().en).collect();
        if !names.is_empty() {
            let warning = text!(
                "These bots will probably be put out: {}",
                "Diese Bots scheiden voraussichtlich aus: {}",
                names.join(", ")
            );
            ui.colored_label(
                panel.theme().tone(Tone::Warning),
                warning.get(panel.language()),
            );
        }
        widgets::wrapped_row(ui, |ui| {
            if main_button(
                ui,
                panel.say(Phrase("Start the league", "Liga starten")),
                is_ready,
            ) {
                panel.send(Action::NewTournament);
            }
            let exhibition = ui.add_enabled(
                is_ready && bots <= MAX_COLONIES,
                Button::new(panel.say(Phrase("All against all", "Alle gegen alle"))),
            );
            let about = panel.say(Phrase(
                "One game of up to 16 bots, live. It does not count.",
                "Ein Spiel mit bis zu 16 Bots, live. Es zählt nicht.",
            ));
            if exhibition.tip(about).clicked() {
                panel.send(Action::Exhibition);
            }
        });
        if self.state.tournament.is_some() {
            ui.weak(panel.say(Phrase(
                "The tournament so far stays saved.",
                "Das bisherige Turnier bleibt gespeichert.",
            )));
        }
    }

    fn other_bots(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        ui.heading(panel.say(Phrase("Bots from the lobby", "Bots aus der Lobby")));
        let mut registered = self.lobby.listening(ui, panel);
        registered.retain(|bot| {
            self.settings
                .players
                .iter()
                .all(|listed| listed.typed() != bot.address)
        });
        if !registered.is_empty() {
            let names: Vec<_> = registered.iter().map(|bot| bot.name.as_str()).collect();
            ui.label(names.join(", "));
            if ui
                .button(panel.say(Phrase("Enter these bots", "Diese Bots eintragen")))
                .clicked()
            {
                for bot in registered {
                    self.enter(panel, Ok(Player::Outside(bot)));
                }
            }
        }
        let label = ui.weak(panel.say(Phrase(
            "Or a command or an address",
            "Oder ein Befehl oder eine Adresse",
        )));
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.state.typed).hint_text("Anna=cmd:python3 bot.py");
            let field = ui
                .add(field.desired_width((ui.available_width() - 120.0).min(300.0)))
                .labelled_by(label.id);
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let typed = self.state.typed.trim().to_owned();
            let add = ui.add_enabled(
                !typed.is_empty(),
                Button::new(panel.say(Phrase("Enter", "Eintragen"))),
            );
            if (add.clicked() || (is_entered && !typed.is_empty()))
                && self.enter(panel, Player::parse(&typed))
            {
                self.state.typed.clear();
            }
        });
    }
}

fn number_row(ui: &mut Ui, label: &str, number: DragValue) {
    let label = ui.label(label);
    ui.add(number).labelled_by(label.id);
    ui.end_row();
}

/// Returns whether it is to be removed.
fn bot_row(
    ui: &mut Ui,
    panel: &mut PanelContext,
    player: &Player,
    name: &str,
    trial: Option<&Trial>,
    is_idle: bool,
) -> bool {
    let theme = panel.theme();
    let row = ui.horizontal(|ui| {
        let (mark, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
        match trial {
            Some(Trial { fault: None, .. }) => {
                Sprite::CHECK.paint(ui.painter(), mark, Color32::WHITE)
            }
            Some(_) => Sprite::FAULT.paint(ui.painter(), mark, Color32::WHITE),
            None => Sprite::RING.paint(ui.painter(), mark.shrink(3.0), theme.line()),
        }
        let buttons = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let remove = format!("{}: {name}", panel.say(Phrase("Remove", "Entfernen")));
            let is_removed = widgets::icon_button(ui, Sprite::CLOSE, &remove, false).clicked();
            if let Some(trial) = trial {
                let look = ui.button(panel.say(Phrase("Look into it", "Genauer ansehen")));
                if widgets::named(
                    look,
                    &format!("{}: {name}", panel.say(Phrase("Trial", "Probe"))),
                )
                .clicked()
                {
                    panel.send(WatchTrial(player.clone()));
                }
                if trial.fault.is_some()
                    && ui
                        .add_enabled(
                            is_idle,
                            Button::new(panel.say(Phrase("Try again", "Nochmal"))),
                        )
                        .clicked()
                {
                    panel.send(Action::Trials(vec![player.clone()]));
                }
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(name).font(bold(15.0))).truncate());
                let origin = player
                    .origin()
                    .unwrap_or_else(|| panel.say(Phrase("built in", "eingebaut")).into());
                ui.add(Label::new(RichText::new(origin).small().weak()).truncate());
            });
            is_removed
        });
        buttons.inner
    });
    if let Some(fault) = trial.and_then(|trial| trial.fault.as_ref()) {
        widgets::prose(ui, fault.get(panel.language()), theme.tone(Tone::Bad));
    }
    row.inner
}
