//! Sweeps and tournaments in the window.

use super::desk::Dialog;
use super::dialogs::modal;
use super::tasks::Done;
use super::{Desk, lobby, widgets};
use crate::play::Change;
use crate::scene::Run;
use crate::sim::params::{Domain, Relevance};
use crate::sim::*;
use crate::study::Estimate;
use crate::study::sweep::{Row, Sweep};
use crate::study::tournament::{MAX_GAMES, Results, Tournament};
use crate::text::{Phrase, Text, text};
use crate::worlds::ants::Colonies;
use crate::worlds::ants::params::BOTS;
use bevy::prelude::World;
use egui::{ComboBox, Context, DragValue, Grid, ScrollArea, Ui};
use egui_plot::{AxisHints, GridMark, Line, Plot, Points};

const STEPS: u32 = 7;
/// A run without an end should not hold up the chart.
const LAST_TICK: u64 = 2000;

pub(super) enum Finding {
    Sweep(&'static Param, Vec<Value>, Vec<Row>),
    Tournament(Results),
}

pub(super) struct Study {
    param: usize,
    seeds: u64,
    games: u64,
    measure: Option<String>,
    pub finding: Option<Finding>,
}

impl Default for Study {
    fn default() -> Self {
        Self { param: 0, seeds: 20, games: 40, measure: None, finding: None }
    }
}

/// Every option, or even steps over the slider's range.
fn values(param: &Param) -> Vec<Value> {
    match &param.domain {
        Domain::Number { everyday, .. } => {
            let mut numbers: Vec<u32> =
                (0..=STEPS).map(|step| everyday.start() + (everyday.end() - everyday.start()) * step / STEPS).collect();
            numbers.dedup();
            numbers.into_iter().map(|number| Value::Number(number.into())).collect()
        }
        Domain::Choice { options, .. } => options.iter().map(|option| Value::Name(option.name.into())).collect(),
        Domain::Flag { .. } | Domain::Text { .. } => vec![Value::Flag(false), Value::Flag(true)],
    }
}

pub(super) fn show(context: &Context, desk: &mut Desk, world: &World) {
    modal(context, desk, Dialog::Study, Phrase("Study", "Untersuchen"), |ui, desk| {
        ui.set_width(560.0f32.min(context.content_rect().width() - 80.0).max(100.0));
        ui.add_enabled_ui(desk.tasks.is_empty(), |ui| {
            ui.horizontal_wrapped(|ui| start_sweep(ui, desk, world));
            if lobby::applies(world) {
                ui.horizontal_wrapped(|ui| start_tournament(ui, desk, world));
            }
        });
        for task in &desk.tasks {
            ui.horizontal(|ui| super::notices::progress(ui, desk, task));
        }
        let finding = desk.study.finding.take();
        match &finding {
            Some(Finding::Sweep(param, values, rows)) => chart(ui, desk, param, values, rows),
            Some(Finding::Tournament(results)) => standings(ui, desk, results),
            None => {}
        }
        desk.study.finding = finding;
    });
}

fn start_sweep(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (language, params, study) = (desk.language(), world.resource::<Params>(), &mut desk.study);
    let offered: Vec<_> =
        params.iter().map(|(param, _)| param).filter(|param| (param.relevance)(params) == Relevance::Active).collect();
    study.param = study.param.min(offered.len() - 1);
    ui.label(language.pick("What does", "Was bewirkt"));
    ComboBox::from_id_salt("swept")
        .width(170.0)
        .show_index(ui, &mut study.param, offered.len(), |index| offered[index].label.get(language));
    ui.label(language.pick("do, over", "über"));
    ui.add(DragValue::new(&mut study.seeds).range(1..=1000).suffix(language.pick(" seeds?", " Startwerte?")));
    if ui.button(language.pick("Sweep", "Messreihe starten")).clicked() {
        let (param, seeds) = (offered[study.param], 1..=study.seeds);
        let spec =
            WorldSpec { external_bots: ExternalBots::default(), ..desk.player.document().amended_start(u64::MAX) };
        let sweep = Sweep { spec, varied: vec![(param, values(param))], seeds, last_tick: LAST_TICK };
        desk.start_task(Phrase("Sweeping", "Messen"), move |control| {
            let mut rows = Vec::new();
            sweep.run::<Text>(0, all_cores(), control, |row| {
                rows.push(row);
                Ok(())
            })?;
            Ok(Done::Studied(Finding::Sweep(param, values(param), rows)))
        });
    }
}

fn start_tournament(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let language = desk.language();
    ui.label(language.pick("The bots on the seats play", "Die gesetzten Bots spielen"));
    ui.add(DragValue::new(&mut desk.study.games).range(1..=MAX_GAMES).suffix(language.pick(" games.", " Spiele.")));
    if ui.button(language.pick("Tournament", "Turnier starten")).clicked() {
        let spec = desk.player.document().amended_start(u64::MAX);
        let guest = |seat: usize| {
            spec.external_bots.0.iter().find(|(colony, _)| *colony as usize == seat).map(|(_, bot)| bot.clone())
        };
        let bots = (0..world.resource::<Colonies>().all.len())
            .map(|seat| guest(seat).unwrap_or_else(|| spec.params.value(&BOTS[seat]).to_string()))
            .collect();
        let tournament = Tournament { spec, bots, games: desk.study.games };
        // The game on screen would call the same bots in between.
        desk.player.playing = false;
        desk.start_task(Phrase("Playing", "Spielen"), move |control| {
            Ok(Done::Studied(Finding::Tournament(tournament.play(all_cores(), control)?)))
        });
    }
}

fn chart(ui: &mut Ui, desk: &mut Desk, param: &'static Param, values: &[Value], rows: &[Row]) {
    const SOLVED: &str = "solved (%)";
    let (language, theme) = (desk.language(), desk.settings.theme);
    let mut names: Vec<&str> = rows
        .iter()
        .find(|row| !row.measures.is_empty())
        .into_iter()
        .flat_map(|row| &row.measures)
        .map(|(name, _)| &name[..])
        .collect();
    if rows.iter().any(|row| row.outcome == "solved") {
        names.insert(0, SOLVED);
    } else if !names.is_empty() {
        names.rotate_left(1);
    }
    let Some(&chosen) = names.iter().find(|name| desk.study.measure.as_deref() == Some(**name)).or(names.first())
    else {
        return;
    };
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        names
            .iter()
            .filter(|name| ui.selectable_label(**name == chosen, **name).clicked())
            .for_each(|name| desk.study.measure = Some((*name).into()));
    });
    let measure = |row: &Row| match chosen {
        SOLVED => (!row.measures.is_empty()).then_some(if row.outcome == "solved" { 100.0 } else { 0.0 }),
        _ => row.measures.iter().find(|(name, _)| name == chosen).map(|(_, value)| *value),
    };
    let samples = values
        .iter()
        .map(|value| rows.iter().filter(|row| row.values[0] == *value).filter_map(measure).collect::<Vec<_>>());
    let estimates: Vec<_> = samples
        .zip(0..)
        .filter(|(sample, _)| !sample.is_empty())
        .map(|(sample, x)| (f64::from(x), Estimate::of(&sample)))
        .collect();
    let labels: Vec<String> = values.iter().map(|value| param.show(value).get(language).into()).collect();
    let marks = |_| (0..labels.len()).map(|x| GridMark { value: x as f64, step_size: 1.0 }).collect();
    let axis = AxisHints::new_x()
        .label(param.label.get(language))
        .label_spacing(10.0..=11.0)
        .formatter(|mark, _| labels.get(mark.value as usize).cloned().unwrap_or_default());
    let plot = Plot::new("sweep")
        .height(230.0)
        .include_y(0.0)
        .include_x(-0.5)
        .include_x(labels.len() as f64 - 0.5)
        .grid_color(theme.line());
    let plot = plot
        .custom_x_axes(vec![axis])
        .custom_y_axes(vec![super::charts::value_axis()])
        .x_grid_spacer(marks)
        .y_grid_spacer(super::charts::round_marks)
        .show_x(false)
        .show_crosshair(false);
    plot.allow_drag(false).allow_zoom(false).allow_scroll(false).show(ui, |plot| {
        let means: Vec<_> = estimates.iter().map(|(x, estimate)| [*x, estimate.mean]).collect();
        for &(x, Estimate { mean, margin }) in &estimates {
            plot.line(Line::new("", vec![[x, mean - margin], [x, mean + margin]]).color(theme.weak_text()).width(2.0));
        }
        if matches!(param.domain, Domain::Number { .. }) {
            plot.line(Line::new(chosen, means.clone()).color(theme.accent()).width(2.0));
        }
        plot.points(Points::new(chosen, means).radius(5.0).color(theme.accent()));
    });
    ui.weak(
        text!(
            "Means of {} runs of up to {LAST_TICK} ticks, with 95% intervals.",
            "Mittel aus {} Läufen mit bis zu {LAST_TICK} Takten, mit 95-%-Intervallen.",
            rows.len()
        )
        .get(language),
    );
}

fn standings(ui: &mut Ui, desk: &mut Desk, results: &Results) {
    ui.separator();
    Grid::new("standings").spacing([16.0, 3.0]).striped(true).show(ui, |ui| {
        [
            "Bot",
            desk.say("Wins (95% interval)", "Siege (95-%-Intervall)"),
            desk.say("Score", "Punkte"),
            desk.say("Put out", "Ausgeschieden"),
        ]
        .into_iter()
        .for_each(|title| _ = ui.weak(title));
        ui.end_row();
        for standing in &results.standings {
            ui.label(format!("{}: {}", standing.number + 1, standing.bot.chars().take(30).collect::<String>()));
            standing.in_words().into_iter().chain([standing.put_out.to_string()]).for_each(|cell| _ = ui.label(cell));
            ui.end_row();
        }
    });
    ui.separator();
    ScrollArea::vertical()
        .id_salt("games")
        .max_height(170.0)
        .min_scrolled_height(120.0)
        .auto_shrink([false, true])
        .show_rows(ui, 24.0, results.games.len(), |ui, shown| {
            for game in &results.games[shown] {
                ui.horizontal(|ui| {
                    if ui
                        .button(text!("Replay seed {}", "Startwert {} ansehen", game.seed).get(desk.language()))
                        .clicked()
                    {
                        desk.change(Change::Open(Box::new(Run {
                            presentation: Default::default(),
                            log: game.log.clone(),
                        })));
                        (desk.dialog, desk.player.playing) = (None, true);
                    }
                    for ((bot, score), seat) in game.seats.iter().zip(&game.scores).zip(0..).take(4) {
                        widgets::team(ui, seat, desk.settings.theme);
                        let words = egui::RichText::new(format!("Bot {}: {score}", bot + 1));
                        ui.label(if game.winner == Some(*bot) {
                            words.font(crate::view::theme::bold(14.0))
                        } else {
                            words
                        });
                    }
                });
            }
        });
}
