//! Lays out the picture of a video, at a size of its own.

use super::frame::{Frame, Textures};
use super::picture::{Framing, PictureSize};
use crate::playback::run_view::RunViewItem;
use crate::view::dashboard;
use crate::view::dashboard::Key;
use crate::view::fonts;
use crate::view::fonts::GlyphWatch;
use crate::view::frame_layout::FrameLayout;
use crate::view::programs::ProgramPainter;
use crate::view::projection::Projection;
use crate::view::stage::StageLook;
use crate::view::stage::{Stage, Words};
use crate::view::{Style, chart, theme};
use egui::Color32;
use egui::Painter;
use egui::{Context, Pos2, RawInput, Rect, vec2};
use std::collections::BTreeSet;

/// The short side of every picture in points, so that text grows with the picture.
const SHORT_SIDE: f32 = 720.0;
/// Text stops shrinking here, or a small GIF could not be read.
const SMALLEST_SCALE: f32 = 0.7;

pub(crate) struct FrameComposer {
    context: Context,
    textures: Textures,
    glyphs: GlyphWatch,
    size: PictureSize,
    framing: Framing,
    pub style: Style,
    pub words: Words,
    /// Pixels a point.
    pub scale: f32,
    /// Of the latest frame, in points.
    pub projections: Vec<Projection>,
}

impl FrameComposer {
    pub fn new(size: PictureSize, framing: Framing, style: Style) -> Self {
        let context = Context::default();
        context.set_fonts(fonts::built_in());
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
        let short_side = size.width.min(size.height) as f32;
        let smallest = SMALLEST_SCALE.min(short_side / 400.0).max(0.2);
        Self {
            scale: (short_side / SHORT_SIDE).max(smallest),
            context,
            textures: Textures::default(),
            glyphs: GlyphWatch::default(),
            size,
            framing,
            style,
            words,
            projections: Vec::new(),
        }
    }

    /// The same layout in fewer or more pixels.
    pub fn resized(self, size: PictureSize) -> Self {
        let scale = self.scale * size.height as f32 / self.size.height as f32;
        Self {
            size,
            scale,
            ..self
        }
    }

    pub fn compose(&mut self, run: &RunViewItem, look: StageLook) -> Frame {
        let (style, background) = match self.framing {
            Framing::Worksheet => (
                Style {
                    theme: theme::Theme::Light,
                    ..self.style
                },
                Color32::WHITE,
            ),
            _ => (self.style, self.style.theme.backdrop()),
        };
        let stage = Stage {
            run,
            look,
            style,
            words: self.words,
        };
        let (framing, mut projections) = (self.framing, Vec::new());
        let frame = self.compose_with(background, |painter, screen| {
            projections = paint(painter, screen, &stage, framing);
        });
        self.projections = projections;
        frame
    }

    /// `paint` is told the picture's room. It is called again if its words need another font.
    pub fn compose_with(
        &mut self,
        background: Color32,
        mut paint: impl FnMut(&Painter, Rect),
    ) -> Frame {
        let pixels = vec2(self.size.width as f32, self.size.height as f32);
        let scale = self.scale;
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
        let output = loop {
            let mut missing = BTreeSet::new();
            let mut output = self.context.run_ui(input.clone(), |ui| {
                paint(ui.painter(), screen);
                missing = self.glyphs.newly_missing(ui.ctx());
            });
            self.textures.follow(&output.textures_delta);
            output.textures_delta.clear();
            if missing.is_empty() {
                break output;
            }
            for font in fonts::of_system_for(missing) {
                self.context.add_font(font);
            }
        };
        let primitives = self
            .context
            .tessellate(output.shapes, output.pixels_per_point);
        Frame::fitted(primitives, &self.textures, screen, self.size, background)
    }
}

fn paint(painter: &Painter, whole: Rect, stage: &Stage, framing: Framing) -> Vec<Projection> {
    if framing == Framing::Worksheet {
        return stage.paint_cropped(painter, whole);
    }
    let mut frame = whole;
    if framing == Framing::Code && stage.run.listing().is_some() {
        let page;
        (page, frame) = if frame.aspect_ratio() > 0.9 {
            frame.split_left_right_at_x((0.36 * frame.width()).round())
        } else {
            frame.split_top_bottom_at_y((0.38 * frame.height()).round())
        };
        let programs = ProgramPainter {
            painter,
            look: stage.look.world,
            style: stage.style,
            size: None,
        };
        programs.paint_all(page, stage.run);
    }
    let layout = match framing {
        Framing::World => FrameLayout::bare(frame),
        _ => FrameLayout::of_film(frame, stage),
    };
    let projections = stage.paint(painter, frame, &layout);
    if let Some(room) = dashboard::paint(painter, &layout, stage, Key::Shown) {
        chart::paint_leading(painter, room, stage.run, stage.style);
    }
    if stage.words != Words::None {
        stage.look.cues.paint_over_frame(painter, whole, stage);
    }
    projections
}
