//! The size of the export, worked out in the background while its dialog is open.

use super::order::ExportOrder;
use crate::document::entity::Shown;
use crate::document::viewing::Speed;
use crate::document::work::{Revision, Work};
use crate::document::{HandleRequests, RequestSystems};
use crate::film::delivery::Forecast;
use crate::film::encoding::pipeline::Container;
use crate::film::settings::FilmSettings;
use crate::film::size_limit::{USUAL_GIF_LIMIT, size_words};
use crate::jobs::Job;
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::activity::Activity;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{OpenDialog, dialog_row};
use bevy::prelude::*;
use bytesize::ByteSize;
use egui::{DragValue, Ui};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Weight>()
        .add_systems(HandleRequests, weigh.in_set(RequestSystems::React));
}

/// All that the size depends on, and that can change under the dialog.
#[derive(PartialEq)]
struct Question {
    settings: FilmSettings,
    range: Option<(u64, u64)>,
    revision: Revision,
    speed: Speed,
}

#[derive(Resource, Default)]
pub(super) struct Weight {
    question: Option<Question>,
    job: Option<Job<Option<Forecast>>>,
    answer: Option<Forecast>,
}

fn weigh(
    order: ExportOrder,
    work: Single<&Work, With<Shown>>,
    dialog: Res<OpenDialog>,
    mut weight: ResMut<Weight>,
    mut activity: ResMut<Activity>,
) {
    let is_open = dialog
        .0
        .is_some_and(|dialog| dialog.command == UiCommand::Film);
    let name = match order.settings.container {
        Container::Mp4 if is_open => "film.mp4",
        Container::Gif if is_open => "film.gif",
        Container::Page if is_open => "film.html",
        _ => return *weight = Weight::default(),
    };
    let question = Question {
        settings: order.settings.clone(),
        range: order.range.0,
        revision: work.present,
        speed: order.run.playback.first_speed(),
    };
    let is_outdated = weight.question.as_ref() != Some(&question);
    if let Some(job) = &mut weight.job {
        // One at a time, however fast a field is dragged.
        if is_outdated {
            job.control.cancel();
        }
        activity.is_due = true;
        let is_void = job.control.is_cancelled();
        if let Some(result) = job.poll() {
            weight.job = None;
            weight.answer = result.ok().flatten();
            weight.question.take_if(|_| is_void);
            activity.is_busy = true;
        }
    } else if is_outdated {
        let export = order.export_to(name.as_ref());
        *weight = Weight {
            question: Some(question),
            job: Some(Job::start_blocking(move |control| {
                export.forecast(control).ok().flatten()
            })),
            answer: None,
        };
        activity.is_due = true;
    }
}

impl Weight {
    pub fn row(&self, ui: &mut Ui, panel: &PanelContext, settings: &mut FilmSettings) {
        if !settings.container.is_film() {
            return;
        }
        dialog_row(ui, panel.say(Phrase("File", "Datei")), |ui| {
            let mut is_limited = settings.size_limit.is_some();
            ui.checkbox(&mut is_limited, panel.say(Phrase("At most", "Höchstens")));
            let mut megabytes =
                settings.size_limit.unwrap_or(USUAL_GIF_LIMIT).as_u64() as f64 / 1e6;
            let field = DragValue::new(&mut megabytes)
                .range(0.1..=10_000.0)
                .speed(0.1)
                .custom_formatter(|value, _| {
                    Text::number(format!("{value:.1}"))
                        .get(panel.language())
                        .into()
                })
                .custom_parser(|typed| typed.trim().replace(',', ".").parse().ok());
            is_limited |= ui
                .add(field.suffix(" MB").update_while_editing(false))
                .changed();
            settings.size_limit =
                is_limited.then(|| ByteSize::kb((megabytes * 1e3).round() as u64));
            let (words, tone) = self.words(settings);
            let color = tone.map_or(panel.theme().text(), |tone| panel.theme().tone(tone));
            ui.colored_label(color, words.get(panel.language()));
        });
    }

    fn words(&self, settings: &FilmSettings) -> (Text, Option<Tone>) {
        let Some(Forecast {
            format,
            bytes,
            fits,
        }) = self.answer
        else {
            return match self.job {
                Some(_) => (text!("being estimated…", "wird geschätzt…"), None),
                None => (text!("size unknown", "Größe unbekannt"), None),
            };
        };
        let size = text!("about", "etwa").join(" ", size_words(bytes));
        match fits {
            false => (
                size.join(" ", text!("at the least", "mindestens")),
                Some(Tone::Warning),
            ),
            true if format.size != settings.video.size => {
                (size.join(" ", text!("at {}", "bei {}", format.size)), None)
            }
            true => (size, None),
        }
    }
}
