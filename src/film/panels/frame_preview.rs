//! The film's frame in place of the world. It is composed and drawn as a film is, only smaller.

use crate::film::settings::FilmSettings;
use crate::playback::run_view::ShownRun;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::world::viewport::{StandIn, Viewport};
use crate::view::look::Looks;
use crate::view::offscreen::frame::{Frame, FramedShot};
use crate::view::stage::StageLook;
use bevy::prelude::InMut;
use std::sync::Arc;

use bevy::prelude::{App, IntoScheduleConfigs, MessageReader, Res, ResMut, Resource};
use egui::emath::{GuiRounding, TSTransform};
use egui::{Color32, ColorImage, Rect, StrokeKind, TextureHandle, TextureOptions, Ui, vec2};

use super::filming::Filming;
use crate::document::{HandleRequests, RequestSystems};
use crate::film::format::Format;
use crate::film::preview::FilmInterest;
use crate::playback::run_view::RunViewItem;
use crate::ui::command::UiCommand;
use crate::view::Style;
use crate::view::art::WHOLE;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::picture::{Framing, Picture, PictureSize};
use crate::view::offscreen::raster::Rasteriser;
use crate::view::projection::Projection;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FramePreview>()
        .add_panel(Slot::StandIn, show)
        .add_systems(HandleRequests, choose_format.in_set(RequestSystems::React));
}

const MARGIN: f32 = 8.0;

#[derive(Resource, Default)]
pub(crate) struct FramePreview {
    /// Also without a take or the strip.
    pub is_asked_for: bool,
    /// `None` while the window shows the world in its own way.
    pub format: Option<Format>,
    drawing: Option<Drawing>,
}

struct Drawing {
    made_for: (Format, PictureSize, Style),
    composer: FrameComposer,
    rasteriser: Rasteriser,
    shown: Option<(Arc<Picture>, TextureHandle)>,
}

fn choose_format(
    mut ui_commands: MessageReader<UiCommand>,
    interest: Res<FilmInterest>,
    filming: Res<Filming>,
    settings: Res<FilmSettings>,
    mut preview: ResMut<FramePreview>,
) {
    for _ in ui_commands
        .read()
        .filter(|command| **command == UiCommand::Preview)
    {
        preview.is_asked_for ^= true;
    }
    let is_wanted = preview.is_asked_for || *interest == FilmInterest::Preview;
    preview.format = match filming.format() {
        Some(format) => Some(format).filter(|format| format.framing != Framing::Window),
        None => Some(settings.video).filter(|format| is_wanted && format.size.checked().is_ok()),
    };
    if preview.format.is_none() {
        preview.drawing = None;
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    run: ShownRun,
    looks: Res<Looks>,
    style: Res<Style>,
    filming: Res<Filming>,
    mut preview: ResMut<FramePreview>,
    mut viewport: ResMut<Viewport>,
) {
    let room = ui.available_rect_before_wrap();
    if let Some(format) = preview.format
        && room.is_positive()
    {
        let look = looks.of_stage(run.world_type());
        viewport.stand_in = Some(StandIn {
            projections: preview.paint(ui, room, format, &run, look, *style),
            status: filming.status(),
        });
    }
}

impl FramePreview {
    /// As large as it fits into `room`. Returns the projection of each side.
    fn paint(
        &mut self,
        ui: &Ui,
        room: Rect,
        format: Format,
        run: &RunViewItem,
        look: StageLook,
        style: Style,
    ) -> Vec<Projection> {
        let pixels_a_point = ui.pixels_per_point();
        let film = vec2(format.size.width as f32, format.size.height as f32);
        let pixels = (film * (room.shrink(MARGIN).size() * pixels_a_point / film).min_elem())
            .round()
            .max(vec2(16.0, 16.0));
        let size = PictureSize::new(pixels.x as u32, pixels.y as u32);
        let corner =
            (room.center() - pixels / pixels_a_point / 2.0).round_to_pixels(pixels_a_point);
        let frame = Rect::from_min_size(corner, pixels / pixels_a_point);

        let made_for = (format, size, style);
        let drawing = self
            .drawing
            .take()
            .filter(|drawing| drawing.made_for == made_for);
        let drawing = self.drawing.insert(drawing.unwrap_or_else(|| Drawing {
            made_for,
            composer: FrameComposer::new(format.size, format.framing, style).resized(size),
            rasteriser: Rasteriser::new(size),
            shown: None,
        }));
        let composed = drawing.composer.compose(run, look);
        let texture = drawing.draw(ui, &composed);
        let painter = ui.painter_at(room);
        painter.rect_filled(room, 0.0, style.theme.backdrop());
        // The window draws the dioramas itself, and they show through the picture's holes.
        for FramedShot { shot, rect, .. } in composed.shots() {
            painter.add(
                shot.clone()
                    .to_shape((*rect / pixels_a_point).translate(corner.to_vec2())),
            );
        }
        painter.image(texture.id(), frame, WHOLE, Color32::WHITE);
        painter.rect_stroke(
            frame,
            0.0,
            (1.0, style.theme.weak_text()),
            StrokeKind::Outside,
        );

        let transform = TSTransform::new(corner.to_vec2(), drawing.composer.scale / pixels_a_point);
        let projections = drawing.composer.projections.iter();
        projections
            .map(|projection| projection.transformed(transform))
            .collect()
    }
}

impl Drawing {
    fn draw(&mut self, ui: &Ui, frame: &Frame) -> TextureHandle {
        let picture = self.rasteriser.draw(frame);
        let (_, texture) = match self.shown.take() {
            Some(shown) if Arc::ptr_eq(&shown.0, &picture) => self.shown.insert(shown),
            Some((_, mut texture)) => {
                texture.set(ColorImage::from(&*picture), TextureOptions::NEAREST);
                self.shown.insert((picture, texture))
            }
            None => {
                let texture = ui.ctx().load_texture(
                    "frame",
                    ColorImage::from(&*picture),
                    TextureOptions::NEAREST,
                );
                self.shown.insert((picture, texture))
            }
        };
        texture.clone()
    }
}
