//! How videos are made, and the export of a range of the timeline.

use super::director_row::{director_row, step_button};
use super::filming::Filming;
use super::frame_preview::FramePreview;
use super::order::{ExportOrder, ExportRange, has_captions};
use super::stills::SaveStill;
use super::strip::Strip;
use super::transport::film_length;
use super::weight::Weight;
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::cue::Trim;
use crate::document::notice::Notice;
use crate::document::requests::DocumentShown;
use crate::document::{HandleRequests, RequestSystems};
use crate::film::encoding::pipeline::Container;
use crate::film::export::frames_in;
use crate::film::format::{FRAME_RATES, Format, Quality};
use crate::film::settings::FilmSettings;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::playback::timetable::RunEnd;
use crate::sim::Tone;
use crate::text::Text;
use crate::text::{Language, Phrase};
use crate::ui::bars::speed::speed_slider;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::DialogAppExt;
use crate::ui::dialogs::{Dialog, OpenDialog, dialog_row};
use crate::ui::file_dialog::request::PickFile;
use crate::ui::home::Home;
use crate::ui::widgets;
use crate::ui::widgets::obey;
use crate::view::offscreen::picture::{Framing, PictureSize};
use bevy::prelude::*;
use egui::{DragValue, Grid, Ui};
use std::path::Path;
use std::path::PathBuf;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ExportRange>()
        .init_resource::<LatestExport>()
        .add_message::<ExportTo>()
        .add_message::<SetVideoFolder>()
        .add_dialog(DIALOG, show)
        .add_systems(
            HandleRequests,
            (
                (start_export, set_video_folder, give_way).in_set(RequestSystems::Commands),
                forget_export
                    .run_if(on_message::<DocumentShown>)
                    .in_set(RequestSystems::React),
            ),
        );
}

const DIALOG: Dialog = Dialog {
    command: UiCommand::Film,
    title: Phrase("Video", "Video"),
    shows_progress: false,
};

/// Of the shown document. Its name is offered again.
#[derive(Resource, Default)]
struct LatestExport(Option<PathBuf>);

/// The extension says what kind of film or still it is.
#[derive(Message)]
pub(crate) struct ExportTo(pub PathBuf);

#[derive(Message)]
struct SetVideoFolder(PathBuf);

fn pick_file(container: Container, folder: PathBuf, latest: &LatestExport) -> PickFile {
    let ending = match container {
        Container::Mp4 => ".mp4",
        Container::Gif => ".gif",
        Container::Page => ".html",
        Container::Still => ".png",
        Container::Sequence => "-%05d.png",
    };
    let request =
        PickFile::to_write_as_typed(ending, ExportTo).beginning_with(Container::first_file);
    match &latest.0 {
        Some(file) if Container::of(file) == Ok(container) => request.again(file),
        _ => request.in_folder(folder),
    }
}

fn forget_export(mut range: ResMut<ExportRange>, mut latest: ResMut<LatestExport>) {
    latest.0 = None;
    range.0 = None;
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    home: Res<Home>,
    filming: Res<Filming>,
    mut settings: ResMut<FilmSettings>,
    preview: Res<FramePreview>,
    latest: Res<LatestExport>,
    strip: Res<Strip>,
    weight: Res<Weight>,
    mut range: ResMut<ExportRange>,
    mut dialog: ResMut<OpenDialog>,
) {
    let is_directed = run.presentation.cues.iter().any(|cue| cue.is_told);
    dialog.show(ui.ctx(), DIALOG, panel.language(), |ui| {
        ui.horizontal(|ui| director_row(ui, &mut panel, &mut settings, !is_directed));
        ui.weak(panel.say(Phrase(
            "Adds a title, close shots, captions and the result.",
            "Fügt Titel, Nahaufnahmen, Untertitel und das Ergebnis hinzu.",
        )));
        ui.separator();
        Grid::new("film").spacing([14.0, 6.0]).show(ui, |ui| {
            format_rows(ui, &mut settings, panel.language());
            folder_row(ui, &mut panel, &settings.video_folder(&home));
            length_rows(ui, &mut panel, &run, &mut range, &settings);
            weight.row(ui, &panel, &mut settings);
            extras_rows(ui, &panel, &run, &mut settings);
            if !strip.is_open {
                dialog_row(ui, "", |ui| {
                    let label = UiCommand::Preview.label().get(panel.language());
                    obey(
                        ui.checkbox(&mut { preview.is_asked_for }, label),
                        &mut panel,
                        UiCommand::Preview,
                    );
                });
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            let label = match settings.container {
                Container::Still => panel.say(Phrase("Save this tick…", "Diesen Takt speichern…")),
                _ => panel.say(Phrase("Export the film…", "Film exportieren…")),
            };
            if ui
                .add(step_button(label, is_directed, panel.theme()))
                .clicked()
            {
                panel.send(pick_file(
                    settings.container,
                    settings.video_folder(&home),
                    &latest,
                ));
            }
            let can_record = matches!(settings.container, Container::Mp4 | Container::Gif)
                && filming.seconds().is_none();
            if ui
                .add_enabled(
                    can_record,
                    egui::Button::new(panel.say(Phrase("Record live", "Live aufnehmen"))),
                )
                .clicked()
            {
                panel.send(UiCommand::Record);
            }
            if settings.container == Container::Mp4 {
                ui.checkbox(
                    &mut settings.records_voice,
                    panel.say(Phrase("with my voice", "mit meiner Stimme")),
                );
            }
            if !strip.is_open
                && ui
                    .button(panel.say(Phrase(
                        "Captions, sound and more…",
                        "Untertitel, Ton und mehr…",
                    )))
                    .clicked()
            {
                panel.send(UiCommand::Strip);
            }
        });
    });
}

fn format_rows(ui: &mut Ui, settings: &mut FilmSettings, language: Language) {
    let Format {
        size,
        fps,
        quality,
        framing,
        ..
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
    dialog_row(ui, Phrase("Picture", "Bild").get(language), |ui| {
        widgets::segments(ui, framing, framings, language)
    });
    dialog_row(ui, Phrase("Size", "Größe").get(language), |ui| {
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
                .suffix(Phrase(" a second", " pro Sekunde").get(language)),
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
    dialog_row(ui, Phrase("Quality", "Qualität").get(language), |ui| {
        widgets::segments(ui, quality, qualities, language)
    });
    let containers = [
        (Container::Mp4, Phrase("MP4", "MP4")),
        (Container::Gif, Phrase("GIF", "GIF")),
        (Container::Page, Phrase("Web page", "Webseite")),
        (Container::Still, Phrase("PNG still", "PNG-Standbild")),
        (Container::Sequence, Phrase("PNG sequence", "PNG-Folge")),
    ];
    let mut container = settings.container;
    dialog_row(ui, "Format", |ui| {
        widgets::segments(ui, &mut container, containers, language)
    });
    settings.switch_to(container);
}

fn folder_row(ui: &mut Ui, panel: &mut PanelContext, folder: &Path) {
    dialog_row(ui, panel.say(Phrase("Folder", "Ordner")), |ui| {
        if ui.button(panel.say(Phrase("Change…", "Ändern…"))).clicked() {
            panel.send(PickFile::folder(SetVideoFolder).in_folder(folder.into()));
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
    settings: &FilmSettings,
) {
    let language = panel.language();
    if !run.presentation.is_scripted() {
        dialog_row(ui, Phrase("Speed", "Tempo").get(language), |ui| {
            speed_slider(ui, panel, run.playback.speed)
        });
    }
    dialog_row(ui, Phrase("Ticks", "Takte").get(language), |ui| {
        let end = *run.span().end();
        let mut is_whole = range.is_none();
        let is_trimmed = [Trim::In, Trim::Out]
            .iter()
            .any(|trim| run.playback.timetable.trim(*trim).is_some());
        ui.checkbox(
            &mut is_whole,
            match is_trimmed {
                true => Phrase(
                    "Between the strip's handles",
                    "Zwischen den Griffen des Streifens",
                )
                .get(language),
                false => Phrase("The whole run", "Der ganze Lauf").get(language),
            },
        );
        *range = (!is_whole).then(|| range.unwrap_or((0, end)));
        if let Some((first, last)) = range {
            ui.add(
                DragValue::new(first)
                    .range(0..=*last)
                    .prefix(Phrase("from ", "von ").get(language)),
            );
            ui.add(
                DragValue::new(last)
                    .range(*first..=u64::from(u32::MAX))
                    .prefix(Phrase("to ", "bis ").get(language)),
            );
        }
    });
    dialog_row(ui, Phrase("Length", "Länge").get(language), |ui| {
        let length = match length_in_seconds(run, *range, settings.container) {
            Some(seconds) => {
                let frames = frames_in(seconds, settings.video.fps);
                Text::clock(seconds, 1).join(
                    "  ·  ",
                    Text::count(frames, Phrase("frame", "Bild"), Phrase("frames", "Bilder")),
                )
            }
            None => film_length(&run.playback.timetable, run),
        };
        ui.label(length.get(language));
    });
}

/// `None` while the end of the run is not known.
fn length_in_seconds(
    run: &RunViewItem,
    range: Option<(u64, u64)>,
    container: Container,
) -> Option<f64> {
    let mut table = run.playback.timetable.clone();
    if !container.has_sound() {
        table.sound_end = 0.0;
    }
    let Some((first, last)) = range else {
        return Some(table.last_second()? - table.first_second());
    };
    let end = match table.end {
        Some(RunEnd::Over(end)) if end <= last => RunEnd::Over(end),
        None if last > *run.span().end() => return None,
        _ => RunEnd::Cut(last),
    };
    table.renew(
        &run.presentation.cues,
        run.playback.first_speed(),
        Some(end),
    );
    Some(table.length()? - table.time_of(table.after_cues_of(first.min(end.tick()))))
}

fn extras_rows(ui: &mut Ui, panel: &PanelContext, run: &RunViewItem, settings: &mut FilmSettings) {
    if has_captions(run) && settings.container != Container::Still {
        let label = panel.say(Phrase(
            "Also as an .srt file beside the video",
            "Auch als .srt-Datei neben dem Video",
        ));
        dialog_row(ui, panel.say(Phrase("Captions", "Untertitel")), |ui| {
            _ = ui.checkbox(&mut settings.writes_subtitles, label)
        });
    }
    if !run.presentation.sounds.is_empty() {
        let names = run
            .presentation
            .sounds
            .iter()
            .filter_map(|sound| sound.file.file_name());
        let names: Vec<_> = names.map(|name| name.to_string_lossy()).collect();
        let words = match settings.container {
            container if container.has_sound() => &names.join(", "),
            _ => panel.say(Phrase(
                "Only an MP4 and a web page have sound.",
                "Nur ein MP4 und eine Webseite haben Ton.",
            )),
        };
        dialog_row(ui, panel.say(Phrase("Sound", "Ton")), |ui| {
            ui.set_max_width(320.0);
            ui.add(egui::Label::new(words).truncate());
        });
    }
}

fn set_video_folder(
    mut requests: MessageReader<SetVideoFolder>,
    mut settings: ResMut<FilmSettings>,
    mut dialog: ResMut<OpenDialog>,
) {
    for SetVideoFolder(folder) in requests.read() {
        settings.video_folder = Some(folder.clone());
        dialog.0 = Some(DIALOG);
    }
}

fn start_export(
    mut requests: MessageReader<ExportTo>,
    mut latest: ResMut<LatestExport>,
    mut stills: MessageWriter<SaveStill>,
    order: ExportOrder,
    mut commands: Commands,
) {
    for ExportTo(path) in requests.read() {
        latest.0 = Some(path.clone());
        if Container::of(path) == Ok(Container::Still) {
            stills.write(SaveStill(path.clone()));
            continue;
        }
        let export = order.export_to(path);
        commands.spawn(BackgroundJob::start(
            Phrase("Exporting", "Exportieren"),
            ResultWorth::Partial,
            move |control| {
                let exported = export.write(control)?;
                if exported.frames == 0 {
                    return Ok(Notice::cancelled());
                }
                let mut notice = Notice::of_file(exported.path).lasting();
                for warning in exported.warnings {
                    notice.words = notice.words.join("\n", warning);
                    notice.tone = Tone::Warning;
                }
                Ok(notice)
            },
        ));
    }
}

/// It would cover the take or the strip.
fn give_way(mut commands: MessageReader<UiCommand>, mut dialog: ResMut<OpenDialog>) {
    if commands.read().any(|command| {
        matches!(
            command,
            UiCommand::Record | UiCommand::Strip | UiCommand::Direct
        )
    }) {
        dialog.0 = None;
    }
}
