//! Copies or saves the picture that is on screen, in one step.

use crate::film::settings::FilmSettings;
use bevy::prelude::{App, Commands, InMut, IntoScheduleConfigs, Message, MessageReader, Res};
use egui::{ColorImage, Ui};
use std::path::PathBuf;

use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::notice::Notice;
use crate::document::saving::SAVING;
use crate::document::{HandleRequests, RequestSystems};
use crate::files::Failure;
use crate::film::encoding::pipeline::Recorder;
use crate::film::format::Format;
use crate::film::sound::Mix;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::Tone;
use crate::text::{Phrase, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::home::Home;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::view::Style;
use crate::view::look::Looks;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::frame::Frame;
use crate::view::offscreen::picture::{Framing, PictureSize};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Copied>()
        .add_message::<SaveStill>()
        .add_panel(Slot::Overlay, hand_to_clipboard)
        .add_systems(HandleRequests, take_stills.in_set(RequestSystems::Commands));
}

pub(super) const COMMANDS: [UiCommand; 4] = [
    UiCommand::CopyPicture,
    UiCommand::SavePicture,
    UiCommand::CopyWorksheet,
    UiCommand::SaveWorksheet,
];

/// Across a sheet of A4, this is about 300 dots an inch.
const WORKSHEET_SIZE: PictureSize = PictureSize::new(2000, 2000);

#[derive(Message)]
struct Copied(ColorImage);

#[derive(Message)]
pub(super) struct SaveStill(pub PathBuf);

fn compose(
    format: Format,
    run: &RunViewItem,
    looks: &Looks,
    style: Style,
) -> Result<(Frame, Format), Failure> {
    let format = format.for_run(run);
    let mut composer = FrameComposer::new(format.size.checked()?, format.framing, style);
    Ok((
        composer.compose(run, looks.of_stage(run.world_type())),
        format,
    ))
}

fn take_stills(
    mut ui_commands: MessageReader<UiCommand>,
    mut requests: MessageReader<SaveStill>,
    run: ShownRun,
    looks: Res<Looks>,
    settings: Res<FilmSettings>,
    home: Res<Home>,
    style: Res<Style>,
    mut commands: Commands,
) {
    let worksheet = Format {
        size: WORKSHEET_SIZE,
        framing: Framing::Worksheet,
        ..Format::default()
    };
    let new_file = || settings.new_file(&home, run.world_type(), "png").map(Some);
    let asked = ui_commands.read().filter_map(|command| match command {
        UiCommand::CopyPicture => Some((settings.video, Ok(None))),
        UiCommand::SavePicture => Some((settings.video, new_file())),
        UiCommand::CopyWorksheet => Some((worksheet, Ok(None))),
        UiCommand::SaveWorksheet => Some((worksheet, new_file())),
        _ => None,
    });
    let named = requests
        .read()
        .map(|SaveStill(path)| (settings.video, Ok(Some(path.clone()))));
    for (format, target) in asked.chain(named) {
        match target.and_then(|target| Ok((target, compose(format, &run, &looks, *style)?))) {
            Ok((Some(path), (frame, format))) => {
                _ = commands.spawn(BackgroundJob::start(
                    SAVING,
                    ResultWorth::Essential,
                    move |_| {
                        let mut recorder = Recorder::start(&path, format, Mix::default())?;
                        recorder.push(frame);
                        Ok(Notice::of_file(recorder.finish()?).lasting())
                    },
                ))
            }
            Ok((None, (frame, format))) => {
                _ = commands.spawn(BackgroundJob::start(
                    Phrase("Copying", "Kopieren"),
                    ResultWorth::Disposable,
                    move |_| {
                        Ok(Copied(ColorImage::from(
                            &*format
                                .renderer()
                                .draw(&frame)
                                .map_err(Failure::Surroundings)?,
                        )))
                    },
                ))
            }
            Err(failure) => _ = commands.write_message(Notice::refusal(failure.words())),
        }
    }
}

fn hand_to_clipboard(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    mut copied: MessageReader<Copied>,
) {
    if let Some(Copied(image)) = copied.read().last() {
        ui.ctx().copy_image(image.clone());
        panel.send(Notice::new(
            text!(
                "The picture is on the clipboard.",
                "Das Bild liegt in der Zwischenablage."
            ),
            Tone::Good,
        ));
    }
}
