//! Lays out the picture of a video, at a size of its own.

use super::frame::{Frame, Textures};
use super::{Framing, PictureSize};
use crate::playback::run_view::RunViewItem;
use crate::view::look::Look;
use crate::view::stage::Words;
use crate::view::{Style, caption, stage, theme};
use egui::{Context, Pos2, RawInput, Rect, vec2};

/// The short side of every picture in points, so that text grows with the picture.
const SHORT_SIDE: f32 = 720.0;
/// Text stops shrinking here, or a small GIF could not be read.
const SMALLEST_SCALE: f32 = 0.7;

pub(crate) struct FrameComposer {
    context: Context,
    textures: Textures,
    size: PictureSize,
    framing: Framing,
    pub style: Style,
    pub words: Words,
}

impl FrameComposer {
    pub fn new(size: PictureSize, framing: Framing, style: Style) -> Self {
        let context = Context::default();
        context.set_fonts(theme::fonts());
        context.set_theme(if style.theme == theme::Theme::Dark {
            egui::Theme::Dark
        } else {
            egui::Theme::Light
        });
        let words = if framing == Framing::World {
            Words::Cued
        } else {
            Words::All
        };
        Self {
            context,
            textures: Textures::default(),
            size,
            framing,
            style,
            words,
        }
    }

    pub fn compose(&mut self, run: &RunViewItem, look: &'static dyn Look) -> Frame {
        let pixels = vec2(self.size.width as f32, self.size.height as f32);
        let scale = (pixels.min_elem() / SHORT_SIDE)
            .max(SMALLEST_SCALE.min(pixels.min_elem() / 400.0).max(0.2));
        let screen = Rect::from_min_size(Pos2::ZERO, pixels / scale);
        let mut input = RawInput {
            screen_rect: Some(screen),
            max_texture_side: Some(4096),
            ..RawInput::default()
        };
        input
            .viewports
            .entry(input.viewport_id)
            .or_default()
            .native_pixels_per_point = Some(scale);
        let mut output = self.context.run_ui(input, |ui| {
            let bar_height = if self.framing == Framing::World || screen.height() < 300.0 {
                0.0
            } else {
                caption::HEIGHT
            };
            let (mut above, bar) = screen.split_top_bottom_at_y(screen.max.y - bar_height);
            if let Some(listing) = run.listing().filter(|_| self.framing == Framing::Code) {
                let page;
                (page, above) = if above.aspect_ratio() > 1.0 {
                    above.split_left_right_at_fraction(0.38)
                } else {
                    above.split_top_bottom_at_fraction(0.45)
                };
                crate::view::code::paint(ui.painter(), page, &listing, self.style.theme);
            }
            stage::paint(ui.painter(), above, run, look, self.style, self.words);
            if bar_height > 0.0 {
                caption::paint(ui.painter(), bar, run, look, self.style);
            }
        });
        self.textures.follow(&output.textures_delta);
        output.textures_delta.clear();
        let primitives = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        Frame::fitted(
            primitives,
            &self.textures,
            screen,
            self.size,
            self.style.theme.backdrop(),
        )
    }
}
