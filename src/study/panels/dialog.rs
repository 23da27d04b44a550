//! The Study dialog: one parameter over its range on many seeds.

use super::sweep_chart;
use super::sweep_chart::{LAST_TICK, SweepResult};
use crate::document::background::Progress;
use crate::document::background::ResultWorth;
use crate::document::{HandleRequests, RequestSystems};
use crate::jobs::{JobControl, all_cores};
use crate::playback::run_view::RunViewItem;
use crate::playback::run_view::ShownRun;
use crate::sim::params::{Domain, Relevance};
use crate::sim::{ExternalBots, Param, RunLog, Value, WorldSpec};
use crate::study::sweep::Sweep;
use crate::text::{Phrase, Text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::DialogAppExt;
use crate::ui::dialogs::{Dialog, OpenDialog};
use crate::ui::notices::progress_row;
use bevy::prelude::*;
use egui::{ComboBox, DragValue, Ui};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<SweepForm>()
        .add_message::<SweepResult>()
        .add_dialog(DIALOG, show)
        .add_systems(HandleRequests, keep_result.in_set(RequestSystems::React));
}

const DIALOG: Dialog = Dialog {
    command: UiCommand::Study,
    title: Phrase("Study", "Untersuchen"),
    shows_progress: true,
};

const STEPS: u32 = 7;

#[derive(Resource)]
struct SweepForm {
    param: usize,
    seeds: u64,
    measure: Option<String>,
    result: Option<SweepResult>,
}

impl Default for SweepForm {
    fn default() -> Self {
        Self {
            param: 0,
            seeds: 20,
            measure: None,
            result: None,
        }
    }
}

fn keep_result(mut results: ResMut<Messages<SweepResult>>, mut form: ResMut<SweepForm>) {
    if let Some(result) = results.drain().last() {
        form.result = Some(result);
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    work: Query<&Progress>,
    mut form: ResMut<SweepForm>,
    mut dialog: ResMut<OpenDialog>,
) {
    let context = ui.ctx();
    dialog.show(context, DIALOG, panel.language(), |ui| {
        ui.set_width((context.content_rect().width() - 80.0).clamp(100.0, 560.0));
        show_sweep(ui, &mut panel, &run, &mut form, work.is_empty());
        for progress in &work {
            progress_row(ui, progress, panel.language());
        }
    });
}

/// Every option or number, or else even steps over the slider's range.
fn values(param: &Param) -> Vec<Value> {
    match &param.domain {
        Domain::Number { everyday, .. } if everyday.end() - everyday.start() <= STEPS + 3 => {
            everyday
                .clone()
                .map(|number| Value::Number(number.into()))
                .collect()
        }
        Domain::Number { everyday, .. } => {
            let mut numbers: Vec<u32> = (0..=STEPS)
                .map(|step| everyday.start() + (everyday.end() - everyday.start()) * step / STEPS)
                .collect();
            numbers.dedup();
            numbers
                .into_iter()
                .map(|number| Value::Number(number.into()))
                .collect()
        }
        Domain::Choice { options, .. } => options
            .iter()
            .map(|option| Value::Name(option.name.into()))
            .collect(),
        Domain::Flag { .. } | Domain::Program => vec![Value::Flag(false), Value::Flag(true)],
    }
}

fn show_sweep(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    form: &mut SweepForm,
    is_idle: bool,
) {
    let language = panel.language();
    let params = run.simulation.params();
    let offered: Vec<_> = params
        .iter()
        .map(|(param, _)| param)
        .filter(|param| (param.relevance)(params) == Relevance::Active)
        .collect();
    let Some(last) = offered.len().checked_sub(1) else {
        return;
    };
    form.param = form.param.min(last);
    ui.horizontal_wrapped(|ui| {
        ui.label(Phrase("What does", "Was bewirkt").get(language));
        ComboBox::from_id_salt("swept").width(170.0).show_index(
            ui,
            &mut form.param,
            offered.len(),
            |index| offered[index].label.get(language),
        );
        ui.label(Phrase("do, over", "über").get(language));
        let seeds = match form.seeds {
            1 => Phrase(" seed?", " Startwert?").get(language),
            _ => Phrase(" seeds?", " Startwerte?").get(language),
        };
        ui.add(
            DragValue::new(&mut form.seeds)
                .range(1..=1000)
                .suffix(seeds),
        );
        if ui
            .add_enabled(
                is_idle,
                egui::Button::new(Phrase("Sweep", "Messreihe starten").get(language)),
            )
            .clicked()
        {
            let log = run.simulation.log().clone();
            let param = offered[form.param];
            let seeds = form.seeds;
            panel.start_job(
                Phrase("Sweeping", "Messen"),
                ResultWorth::Partial,
                move |control| Ok(sweep(&log, param, seeds, control)?),
            );
        }
    });
    if let Some(result) = &form.result {
        sweep_chart::show(ui, result, &mut form.measure, *panel.style);
    }
}

fn sweep(
    log: &RunLog,
    param: &'static Param,
    seeds: u64,
    control: &JobControl,
) -> Result<SweepResult, Text> {
    let spec = WorldSpec {
        external_bots: ExternalBots::default(),
        ..log.amended_start(u64::MAX).spec
    };
    let sweep = Sweep {
        spec,
        varied: vec![(param, values(param))],
        seeds: 1..=seeds,
        last_tick: LAST_TICK,
    };
    let mut rows = Vec::new();
    sweep.run::<Text>(0, all_cores(), control, |row| {
        rows.push(row);
        Ok(())
    })?;
    Ok(SweepResult {
        world_type: log.start.spec.world_type,
        param,
        values: values(param),
        rows,
    })
}
