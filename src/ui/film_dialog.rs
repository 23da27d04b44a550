//! How videos are made, and the export of a range of the timeline.

use super::command::UiCommand;
use super::context::PanelContext;
use super::dialogs::{Dialog, OpenDialog, dialog_row};
use super::file_picker::{FilePicked, PickFile, Purpose};
use super::filming::Filming;
use super::settings::{Home, Settings};
use super::slots::{PanelAppExt, Slot};
use super::transport::speed_slider;
use super::widgets;
use crate::document::notice::Notice;
use crate::document::presentation::Speed;
use crate::document::requests::DocumentShown;
use crate::document::tasks::{BackgroundTask, ResultWorth};
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::record::export::Export;
use crate::record::{Container, FRAME_RATES, Format, Framing, PictureSize, Quality};
use crate::sim::DEFAULT_TICK_LIMIT;
use crate::text::{Language, Phrase, text};
use crate::view::Style;
use crate::view::look::Looks;
use bevy::prelude::*;
use egui::{DragValue, Grid, Ui};
use std::path::Path;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ExportRange>()
        .add_panel(Slot::Overlay, show)
        .add_systems(
            HandleRequests,
            (
                (start_export, set_video_folder).in_set(RequestSystems::Commands),
                forget_range
                    .run_if(on_message::<DocumentShown>)
                    .in_set(RequestSystems::React),
            ),
        );
}

/// What "as fast as possible" means on film.
const FASTEST_ON_FILM: f64 = 1000.0;

/// The ticks to export, if not all.
#[derive(Resource, Default)]
struct ExportRange(Option<(u64, u64)>);

fn forget_range(mut range: ResMut<ExportRange>) {
    range.0 = None;
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    home: Res<Home>,
    filming: Res<Filming>,
    mut settings: ResMut<Settings>,
    mut range: ResMut<ExportRange>,
    mut dialog: ResMut<OpenDialog>,
) {
    dialog.show(ui.ctx(), Dialog::Film, panel.language(), |ui| {
        Grid::new("film").spacing([14.0, 8.0]).show(ui, |ui| {
            format_rows(ui, &mut settings, panel.language());
            folder_row(ui, &mut panel, &settings.video_folder(&home));
            length_rows(ui, &mut panel, &run, &mut range);
        });
        ui.separator();
        ui.horizontal(|ui| {
            let can_record = matches!(settings.container, Container::Mp4 | Container::Gif)
                && filming.seconds().is_none();
            if ui
                .add_enabled(
                    can_record,
                    egui::Button::new(panel.say("Record live", "Live aufnehmen")),
                )
                .clicked()
            {
                panel.send(UiCommand::Record);
            }
            let label = match settings.container {
                Container::Still => panel.say("Save this tick…", "Diesen Takt speichern…"),
                _ => panel.say("Export these ticks…", "Diese Takte exportieren…"),
            };
            if ui.button(label).clicked() {
                panel.send(PickFile(Purpose::Video(settings.container)));
            }
        });
    });
}

fn format_rows(ui: &mut Ui, settings: &mut Settings, language: Language) {
    let Format {
        size,
        fps,
        quality,
        framing,
    } = &mut settings.video;
    let framings = [
        (Framing::World, Phrase("World", "Welt")),
        (Framing::Caption, Phrase("With figures", "Mit Zahlen")),
        (Framing::Code, Phrase("With the code", "Mit dem Code")),
        (
            Framing::Window,
            Phrase("Whole window (live)", "Ganzes Fenster (live)"),
        ),
    ];
    dialog_row(ui, language.pick("Picture", "Bild"), |ui| {
        widgets::segments(ui, framing, framings, language)
    });
    dialog_row(ui, language.pick("Size", "Größe"), |ui| {
        widgets::segments(
            ui,
            size,
            PictureSize::NAMED.map(|(_, label, size)| (size, label)),
            language,
        )
    });
    dialog_row(ui, "", |ui| {
        ui.add(DragValue::new(&mut size.width).update_while_editing(false));
        ui.label("×");
        ui.add(DragValue::new(&mut size.height).update_while_editing(false));
        ui.add(
            DragValue::new(fps)
                .range(FRAME_RATES)
                .suffix(language.pick(" frames/s", " Bilder/s")),
        );
    });
    if let Err(problem) = size.checked() {
        dialog_row(ui, "", |ui| {
            _ = ui.colored_label(ui.visuals().error_fg_color, problem.get(language))
        });
    }
    let qualities = [
        (Quality::Small, Phrase("Small file", "Kleine Datei")),
        (Quality::Standard, Phrase("Standard", "Standard")),
        (Quality::Best, Phrase("Best", "Beste")),
    ];
    dialog_row(ui, language.pick("Quality", "Qualität"), |ui| {
        widgets::segments(ui, quality, qualities, language)
    });
    let containers = [
        (Container::Mp4, Phrase("MP4", "MP4")),
        (Container::Gif, Phrase("GIF", "GIF")),
        (Container::Still, Phrase("PNG still", "PNG-Standbild")),
        (Container::Sequence, Phrase("PNG sequence", "PNG-Folge")),
    ];
    dialog_row(ui, "Format", |ui| {
        widgets::segments(ui, &mut settings.container, containers, language)
    });
}

fn folder_row(ui: &mut Ui, panel: &mut PanelContext, folder: &Path) {
    dialog_row(ui, panel.say("Folder", "Ordner"), |ui| {
        if ui.button(panel.say("Change…", "Ändern…")).clicked() {
            panel.send(PickFile(Purpose::VideoFolder));
        }
        ui.add_sized(
            [240.0, 20.0],
            egui::Label::new(folder.display().to_string()).truncate(),
        );
    });
}

fn length_rows(
    ui: &mut Ui,
    panel: &mut PanelContext,
    run: &RunViewItem,
    ExportRange(range): &mut ExportRange,
) {
    let language = panel.language();
    dialog_row(ui, language.pick("Speed", "Tempo"), |ui| {
        speed_slider(ui, panel, run.playback.speed);
        let (first, last) = range.unwrap_or((0, *run.span().end()));
        let ticks = last - first;
        let seconds =
            ((last - first) as f64 / run.playback.speed.get().min(FASTEST_ON_FILM)).ceil();
        let length = match ticks {
            1 => text!("1 tick takes {seconds} s", "1 Takt dauert {seconds} s"),
            _ => text!(
                "{ticks} ticks take {seconds} s",
                "{ticks} Takte dauern {seconds} s"
            ),
        };
        ui.weak(length.get(language));
    });
    dialog_row(ui, language.pick("Ticks", "Takte"), |ui| {
        let end = *run.span().end();
        let mut is_whole = range.is_none();
        ui.checkbox(
            &mut is_whole,
            language.pick("The whole run", "Der ganze Lauf"),
        );
        *range = (!is_whole).then(|| range.unwrap_or((0, end)));
        if let Some((first, last)) = range {
            ui.add(
                DragValue::new(first)
                    .range(0..=*last)
                    .prefix(language.pick("from ", "von ")),
            );
            ui.add(
                DragValue::new(last)
                    .range(*first..=u64::from(u32::MAX))
                    .prefix(language.pick("to ", "bis ")),
            );
        }
    });
}

fn set_video_folder(
    mut picked: MessageReader<FilePicked>,
    mut settings: ResMut<Settings>,
    mut dialog: ResMut<OpenDialog>,
) {
    for picked in picked
        .read()
        .filter(|picked| picked.purpose == Purpose::VideoFolder)
    {
        settings.video_folder = Some(picked.path.clone());
        dialog.0 = Some(Dialog::Film);
    }
}

/// Exports what the dialog describes, seen as the window shows the world now.
fn start_export(
    mut picked: MessageReader<FilePicked>,
    run: ShownRun,
    range: Res<ExportRange>,
    settings: Res<Settings>,
    style: Res<Style>,
    looks: Res<Looks>,
    mut commands: Commands,
) {
    for FilePicked { path, .. } in picked
        .read()
        .filter(|picked| matches!(picked.purpose, Purpose::Video(_)))
    {
        let end = run
            .presentation
            .view
            .film_ticks
            .unwrap_or(DEFAULT_TICK_LIMIT)
            .max(*run.span().end());
        let (first_tick, last_tick) = match Container::of(path) {
            Ok(Container::Still) => (run.tick(), run.tick()),
            _ => range.0.unwrap_or((0, end)),
        };
        let mut export = Export {
            first_tick,
            format: settings.video,
            style: *style,
            ..Export::new(run.to_run(), &looks, path.clone(), last_tick)
        };
        if run.presentation.cues.is_empty() || first_tick == last_tick {
            export.speed = Some(Speed::new(run.playback.speed.get().min(FASTEST_ON_FILM)));
            export.overlays = Some(run.annotations.overlays.clone());
            export.viewpoint = Some((*run.camera, run.annotations.selected));
        }
        commands.spawn(BackgroundTask::start(
            Phrase("Exporting", "Exportieren"),
            ResultWorth::Partial,
            move |control| {
                Ok(match export.write(control)?.frames {
                    0 => Notice::cancelled(),
                    _ => Notice::of_file(export.path).lasting(),
                })
            },
        ));
    }
}
