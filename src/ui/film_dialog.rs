//! How videos are made, and the export of a range of the timeline.

use super::Desk;
use super::command::Command;
use super::desk::Dialog;
use super::dialogs::{modal, row};
use super::file_picker::Purpose;
use super::widgets;
use crate::record::export::Export;
use crate::record::{Container, FRAME_RATES, Format, Framing, PictureSize, Quality};
use crate::scene::presentation::Speed;
use crate::text::Phrase;
use egui::{Context, DragValue, Grid, Ui};
use std::path::PathBuf;

/// What "as fast as possible" means on film.
const FASTEST_ON_FILM: f64 = 1000.0;

pub(super) fn show(context: &Context, desk: &mut Desk) {
    modal(context, desk, Dialog::Film, Phrase("Video", "Video"), |ui, desk| {
        Grid::new("film").spacing([14.0, 8.0]).show(ui, |ui| options(ui, desk));
        ui.separator();
        ui.horizontal(|ui| {
            let is_moving = matches!(desk.settings.container, Container::Mp4 | Container::Gif);
            if ui
                .add_enabled(
                    is_moving && desk.filming.is_none(),
                    egui::Button::new(desk.say("Record live", "Live aufnehmen")),
                )
                .clicked()
            {
                desk.command(Command::Record);
            }
            let label = if desk.settings.container == Container::Still {
                desk.say("Save this tick…", "Diesen Takt speichern…")
            } else {
                desk.say("Export these ticks…", "Diese Takte exportieren…")
            };
            if ui.button(label).clicked() {
                desk.dialog = None;
                desk.pick(Purpose::Export);
            }
        });
    });
}

fn options(ui: &mut Ui, desk: &mut Desk) {
    let language = desk.language();
    let Format { size, fps, quality, framing } = &mut desk.settings.video;
    let framings = [
        (Framing::World, Phrase("World", "Welt")),
        (Framing::Caption, Phrase("With caption bar", "Mit Infoleiste")),
        (Framing::Code, Phrase("With Kara's code", "Mit Karas Code")),
        (Framing::Window, Phrase("Whole window (live)", "Ganzes Fenster (live)")),
    ];
    row(ui, language.pick("Picture", "Bild"), |ui| widgets::segments(ui, framing, framings, language));
    row(ui, language.pick("Size", "Größe"), |ui| {
        widgets::segments(ui, size, PictureSize::NAMED.map(|(_, label, size)| (size, label)), language)
    });
    row(ui, "", |ui| {
        ui.add(DragValue::new(&mut size.width).update_while_editing(false));
        ui.label("×");
        ui.add(DragValue::new(&mut size.height).update_while_editing(false));
        ui.add(DragValue::new(fps).range(FRAME_RATES).suffix(language.pick(" frames/s", " Bilder/s")));
    });
    if let Err(problem) = size.checked() {
        row(ui, "", |ui| _ = ui.colored_label(ui.visuals().error_fg_color, problem.get(language)));
    }
    let qualities = [
        (Quality::Small, Phrase("Small file", "Kleine Datei")),
        (Quality::Standard, Phrase("Standard", "Standard")),
        (Quality::Best, Phrase("Best", "Beste")),
    ];
    row(ui, language.pick("Quality", "Qualität"), |ui| widgets::segments(ui, quality, qualities, language));
    let containers = [
        (Container::Mp4, Phrase("MP4", "MP4")),
        (Container::Gif, Phrase("GIF", "GIF")),
        (Container::Still, Phrase("PNG still", "PNG-Standbild")),
        (Container::Sequence, Phrase("PNG sequence", "PNG-Folge")),
    ];
    row(ui, "Format", |ui| widgets::segments(ui, &mut desk.settings.container, containers, language));
    row(ui, language.pick("Folder", "Ordner"), |ui| {
        if ui.button(language.pick("Change…", "Ändern…")).clicked() {
            desk.dialog = None;
            desk.pick(Purpose::VideoFolder);
        }
        ui.add_sized([240.0, 20.0], egui::Label::new(desk.video_folder().display().to_string()).truncate());
    });
    row(ui, language.pick("Speed", "Tempo"), |ui| {
        super::transport::speed(ui, desk);
        let (first, last) = desk.range.unwrap_or((0, *desk.player.span().end()));
        let (ticks, seconds) =
            (last - first, ((last - first) as f64 / desk.player.speed.get().min(FASTEST_ON_FILM)).ceil());
        ui.weak(crate::text::text!("{ticks} ticks take {seconds} s", "{ticks} Takte dauern {seconds} s").get(language));
    });
    row(ui, language.pick("Ticks", "Takte"), |ui| {
        let end = *desk.player.span().end();
        let mut is_whole = desk.range.is_none();
        ui.checkbox(&mut is_whole, language.pick("The whole run", "Der ganze Lauf"));
        desk.range = (!is_whole).then(|| desk.range.unwrap_or((0, end)));
        if let Some((first, last)) = &mut desk.range {
            ui.add(DragValue::new(first).range(0..=*last).prefix(language.pick("from ", "von ")));
            ui.add(DragValue::new(last).range(*first..=u64::from(u32::MAX)).prefix(language.pick("to ", "bis ")));
        }
    });
}

/// The export that the dialog describes, seen as the window shows the world now.
pub(super) fn export(desk: &Desk, path: PathBuf) -> Export {
    let player = &desk.player;
    let (first_tick, last_tick) = match Container::of(&path) {
        Ok(Container::Still) => (player.tick(), player.tick()),
        _ => desk.range.unwrap_or((
            0,
            player.presentation().view.film_ticks.unwrap_or(crate::sim::DEFAULT_TICK_LIMIT).max(*player.span().end()),
        )),
    };
    let export = Export {
        first_tick,
        format: desk.settings.video,
        style: desk.style(),
        ..Export::new(player.document(), path, last_tick)
    };
    if !player.presentation().cues.is_empty() && first_tick != last_tick {
        return export;
    }
    Export {
        speed: Some(Speed::new(player.speed.get().min(FASTEST_ON_FILM))),
        overlays: Some(player.overlays.clone()),
        viewpoint: Some((player.camera, player.selected)),
        ..export
    }
}
