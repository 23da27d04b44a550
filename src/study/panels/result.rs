//! What a study has found: the best setting, and the map with what can be done with it.

use super::form::Form;
use super::work::{Export, Work, terrain_digest};
use crate::digest::Digest;
use crate::document::parameter_map::ParameterMap;
use crate::document::presentation::{LeadingChart, ParamValues};
use crate::document::requests::Change;
use crate::playback::run_view::RunViewItem;
use crate::sim::{Edit, Occupancy, Params, Tone, Value, WorldSpec};
use crate::study::search::Finding;
use crate::study::tally::other_settings;
use crate::text::{Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::file_dialog::request::PickFile;
use crate::ui::widgets;
use crate::view::cache::cached;
use crate::view::map_chart::{MapChart, in_words, setting_in_words};
use crate::view::prose::Prose;
use crate::view::theme::bold;
use egui::{
    Align2, Button, CursorIcon, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

/// What the panel needs below the chart.
const BELOW_CHART: f32 = 150.0;

const INTRODUCTION: Phrase = Phrase(
    "Both play the world many times in the background. Measuring shows how the figure depends on the parameters. The search also tries the values in between, and checks its winner.",
    "Beides spielt die Welt viele Male im Hintergrund. Das Messen zeigt, wie der Messwert von den Parametern abhängt. Die Suche probiert auch die Werte dazwischen und prüft ihren Sieger.",
);

pub(super) fn show(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    form: &Form,
    work: Option<&Work>,
) {
    if !run.simulation.log().start.spec.external_bots.0.is_empty() {
        remark(
            ui,
            panel,
            text!(
                "Built-in bots stand in for the outside ones here.",
                "Hier spielen eingebaute Bots statt der fremden."
            ),
        );
    }
    let finding = work
        .and_then(|work| work.finding.as_deref())
        .filter(|(finding, _)| {
            (finding.figure, finding.less_is_better) == (form.figure, form.less_is_better)
        });
    if let Some((finding, spec)) = finding {
        show_finding(ui, panel, run, finding, spec);
    }
    let growing = work.and_then(Work::growing);
    let is_growing = growing.is_some();
    let growing = growing.map(|map| ParameterMap {
        figure: form.figure.into(),
        less_is_better: form.less_is_better,
        ..ParameterMap::clone(&map)
    });
    let Some(map) = growing
        .as_ref()
        .or(run.presentation.study.as_deref())
        .filter(|map| map.is_measured())
    else {
        if finding.is_none() {
            widgets::prose(ui, panel.say(INTRODUCTION), panel.theme().weak_text());
        }
        return;
    };
    let chart = MapChart::new(map, run.world_type(), run.simulation.params());
    show_chart(ui, panel, run, &chart, finding.is_some());
    if !is_growing {
        show_remarks(ui, panel, run, &chart);
        show_exports(ui, panel, run);
    }
}

fn remark(ui: &mut Ui, panel: &PanelContext, words: Text) {
    widgets::prose(
        ui,
        words.get(panel.language()),
        panel.theme().tone(Tone::Warning),
    );
}

fn apply<'a>(
    panel: &mut PanelContext,
    run: &RunViewItem,
    setting: impl Iterator<Item = (&'a str, &'a Value)>,
) {
    let params = run.simulation.params();
    for (key, value) in setting {
        if let Some(param) = params
            .find(key)
            .ok()
            .filter(|param| params.value(param) != value)
        {
            panel.edit(Edit::set(param, value.clone()));
        }
    }
}

fn show_finding(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    finding: &Finding,
    spec: &WorldSpec,
) {
    let language = panel.language();
    widgets::banner(ui, panel.theme(), |ui| {
        let heading =
            text!("The search found", "Die Suche ergab").join(": ", finding.best_in_words(spec));
        ui.label(RichText::new(heading.get(language)).font(bold(14.0)));
        ui.label(finding.verdict(spec).get(language));
        let then = other_settings(
            &spec.params,
            finding.best.iter().map(|(param, _)| param.key),
        );
        remark_on_changes(ui, panel, &then, run.simulation.params());
        let is_set = finding
            .best
            .iter()
            .all(|(param, value)| run.simulation.params().value(param) == value);
        let button = Button::new(panel.say(Phrase("Use this setting", "Diese Einstellung nehmen")));
        if ui
            .add_enabled(!is_set, button.selected(!is_set && finding.beats_present()))
            .clicked()
        {
            apply(
                panel,
                run,
                finding.best.iter().map(|(param, value)| (param.key, value)),
            );
        }
    });
}

fn show_chart(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    chart: &MapChart,
    has_finding: bool,
) {
    let (style, map) = (*panel.style, chart.map);
    let width = ui.available_width();
    let height =
        (ui.clip_rect().bottom() - ui.cursor().top() - BELOW_CHART).clamp(220.0, width.max(220.0));
    let (room, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    let name = panel.say(Phrase("Map of parameters", "Karte der Parameter"));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
    chart.paint(ui.painter(), room, style);

    let position = response.hover_pos().or(response.interact_pointer_pos());
    let pointed = position.and_then(|position| chart.point_at(ui.painter(), room, position, style));
    let words = match (pointed, map.best()) {
        (Some((point, cell)), _) => {
            ui.painter()
                .rect_stroke(cell, 0.0, (1.5, style.theme.text()), StrokeKind::Inside);
            if map.reading(point).is_some()
                && response.on_hover_cursor(CursorIcon::PointingHand).clicked()
            {
                apply(panel, run, map.setting(point));
            }
            chart
                .setting_in_words(point)
                .join(": ", chart.result_in_words(point))
        }
        // The search is finer, and two answers would confuse.
        (None, _) if has_finding => Text::default(),
        (None, Some((best, reading))) => text!("Best in the chart", "Im Diagramm am besten")
            .join(": ", chart.setting_in_words(best))
            .join(" (", in_words(reading))
            .join("", Text::same(")")),
        (None, None) if map.is_finished() => {
            text!("All points give the same.", "Alle Punkte ergeben dasselbe.")
        }
        (None, None) => Text::default(),
    };
    // Its height is fixed, or the controls below would jump with the pointer.
    let (line, response) = ui.allocate_exact_size(vec2(width, 36.0), Sense::hover());
    let words = words.get(style.language);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
    Prose::bold(words, 13.0, style.theme.text())
        .aligned(Align2::LEFT_CENTER)
        .paint(ui.painter(), line);
}

fn show_remarks(ui: &mut Ui, panel: &PanelContext, run: &RunViewItem, chart: &MapChart) {
    let map = chart.map;
    let hint = text!(
        "A click applies a setting.",
        "Ein Klick übernimmt eine Einstellung."
    );
    ui.label(
        RichText::new(hint.join(" ", chart.method()).get(panel.language()))
            .small()
            .weak(),
    );
    let refused =
        |point: &usize| map.points[*point].refusal.is_some() && map.reading(*point).is_none();
    if let Some(first) = (0..map.points.len()).find(refused) {
        remark(
            ui,
            panel,
            text!("× builds no world.", "× ergibt keine Welt.")
                .join(" ", chart.result_in_words(first)),
        );
    }
    if !map.is_finished() {
        let words = text!(
            "This measurement was cancelled before its end.",
            "Diese Messung wurde vor ihrem Ende abgebrochen."
        );
        remark(ui, panel, words);
    }
    if map.terrain.is_some_and(|then| is_repainted(ui, run, then)) {
        let words = text!(
            "The map has been changed since this was measured.",
            "Die Karte wurde seit dieser Messung verändert."
        );
        remark(ui, panel, words);
    }
    remark_on_changes(ui, panel, &map.settings, chart.params);
}

/// A generated map does not count, since each seed has its own.
fn is_repainted(ui: &Ui, run: &RunViewItem, then: u32) -> bool {
    let stamp = run.world().resource::<Occupancy>().stamp();
    let id = egui::Id::new("studied terrain");
    let now = cached(ui.ctx(), id, Digest::of(&stamp), || {
        terrain_digest(run.world())
    });
    let log = run.simulation.log();
    let mut edits = log.edits.iter();
    now != then
        && (log.start.spec.map.is_some()
            || edits.any(|dated| !matches!(dated.edit, Edit::Set { .. })))
}

fn remark_on_changes(ui: &mut Ui, panel: &PanelContext, then: &ParamValues, params: &Params) {
    let changed = then.iter().filter(|(key, then)| {
        params
            .find(key)
            .is_ok_and(|param| params.value(param) != *then)
    });
    let changed = setting_in_words(changed.map(|(key, value)| (key.as_str(), value)), params);
    if changed != Text::default() {
        remark(
            ui,
            panel,
            text!("This was measured with", "Gemessen wurde mit")
                .join(" ", changed)
                .join("", Text::same(".")),
        );
    }
}

fn show_exports(ui: &mut Ui, panel: &mut PanelContext, run: &RunViewItem) {
    widgets::wrapped_row(ui, |ui| {
        if ui.button(panel.say(Phrase("Picture…", "Bild…"))).clicked() {
            panel.send(PickFile::to_write("png", Export::Picture));
        }
        if ui.button(panel.say(Phrase("Table…", "Tabelle…"))).clicked() {
            panel.send(PickFile::to_write("csv", Export::Table));
        }
        let mut leads = run.presentation.view.chart == Some(LeadingChart::Study);
        if ui
            .checkbox(
                &mut leads,
                panel.say(Phrase("Show it in films", "In Filmen zeigen")),
            )
            .changed()
        {
            panel.change(Change::Chart(
                run.presentation.study.clone(),
                leads.then_some(LeadingChart::Study),
            ));
        }
    });
}
