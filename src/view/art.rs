//! The SVG art in the binary, rasterised at the size it is shown in, so that it is sharp at every
//! zoom.

use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use resvg::{tiny_skia, usvg};
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub(crate) struct Sprite {
    /// Below `assets/`, without the extension.
    pub path: &'static str,
    pub svg: &'static str,
}

macro_rules! sprite {
    ($path:literal) => {
        $crate::view::art::Sprite {
            path: $path,
            svg: include_str!(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/assets/",
                $path,
                ".svg"
            )),
        }
    };
}
pub(crate) use sprite;

/// Those that belong to no world.
impl Sprite {
    pub const DISC: Self = sprite!("art/shared/disc");
    pub const RING: Self = sprite!("art/shared/ring");
    pub const GLOW: Self = sprite!("art/shared/glow");
    pub const HALO: Self = sprite!("art/shared/halo");
    pub const SPARK: Self = sprite!("art/shared/spark");
    pub const BURST: Self = sprite!("art/shared/burst");
    pub const CHECK: Self = sprite!("art/shared/check");
    pub const MISSED: Self = sprite!("art/shared/missed");
    pub const FAULT: Self = sprite!("art/shared/fault");
    pub const STUCK: Self = sprite!("art/shared/stuck");
    pub const CIRCLING: Self = sprite!("art/shared/circling");
    pub const APP_ICON: Self = sprite!("art/icon");
    /// A shape for each team.
    pub const BADGES: [Self; 8] = [
        sprite!("art/shared/badge-0"),
        sprite!("art/shared/badge-1"),
        sprite!("art/shared/badge-2"),
        sprite!("art/shared/badge-3"),
        sprite!("art/shared/badge-4"),
        sprite!("art/shared/badge-5"),
        sprite!("art/shared/badge-6"),
        sprite!("art/shared/badge-7"),
    ];

    pub const PLAY: Self = sprite!("icons/play");
    pub const PAUSE: Self = sprite!("icons/pause");
    pub const STEP: Self = sprite!("icons/step");
    pub const BACK: Self = sprite!("icons/back");
    pub const RESTART: Self = sprite!("icons/restart");
    pub const NEW_SEED: Self = sprite!("icons/dice");
    pub const FIT: Self = sprite!("icons/fit");
    pub const UNDO: Self = sprite!("icons/undo");
    pub const REDO: Self = sprite!("icons/redo");
    pub const RECORD: Self = sprite!("icons/record");
    pub const STOP: Self = sprite!("icons/stop");
    pub const OPEN: Self = sprite!("icons/open");
    pub const SAVE: Self = sprite!("icons/save");
    pub const GALLERY: Self = sprite!("icons/gallery");
    pub const SETTINGS: Self = sprite!("icons/settings");
    pub const KEYBOARD: Self = sprite!("icons/keyboard");
    pub const PRESENT: Self = sprite!("icons/present");
    pub const RESET: Self = sprite!("icons/reset");
    pub const POINTER: Self = sprite!("icons/pointer");
    pub const ERASER: Self = sprite!("icons/eraser");
    pub const TRASH: Self = sprite!("icons/trash");
    pub const TURN: Self = sprite!("icons/turn");
    pub const FOLLOW: Self = sprite!("icons/follow");
    pub const RIDE: Self = sprite!("icons/ride");
    pub const DIORAMA: Self = sprite!("icons/diorama");
    pub const SCORES: Self = sprite!("icons/scores");
    pub const CLOSE: Self = sprite!("icons/close");
    pub const EXPORT: Self = sprite!("icons/export");
    pub const STEP_INTO: Self = sprite!("icons/step-into");
    pub const STEP_OVER: Self = sprite!("icons/step-over");
    pub const STEP_BACK: Self = sprite!("icons/step-back");
    pub const PIN: Self = sprite!("icons/pin");
    pub const PINNED: Self = sprite!("icons/pinned");
    pub const REPEAT: Self = sprite!("icons/repeat");
    pub const MORE: Self = sprite!("icons/more");
    pub const SLIDERS: Self = sprite!("icons/sliders");
    pub const BRUSH: Self = sprite!("icons/brush");
    pub const TEXT_LARGER: Self = sprite!("icons/text-larger");
    pub const TEXT_SMALLER: Self = sprite!("icons/text-smaller");
    pub const CODE: Self = sprite!("icons/code");
    pub const STRIP: Self = sprite!("icons/strip");
    pub const CAMERA: Self = sprite!("icons/camera");
    pub const ZOOM_IN: Self = sprite!("icons/zoom-in");
    pub const ZOOM_OUT: Self = sprite!("icons/zoom-out");
}

const LARGEST_SIDE: f32 = 1024.0;
/// A texture that no pass has used for this long is freed.
const KEPT_PASSES: u64 = 120;

#[derive(Clone, Default)]
struct Cache(HashMap<(&'static str, u32), (TextureHandle, u64)>);

impl Sprite {
    pub fn render(self, side: u32) -> ColorImage {
        let tree = usvg::Tree::from_str(self.svg, &Default::default(), &Default::default());
        let (Ok(tree), Some(mut pixmap)) = (tree, tiny_skia::Pixmap::new(side, side)) else {
            return ColorImage::filled([1, 1], Color32::TRANSPARENT);
        };
        let scale = side as f32 / tree.size().width();
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(scale, scale),
            &mut pixmap.as_mut(),
        );
        ColorImage::from_rgba_premultiplied([side as usize; 2], pixmap.data())
    }

    /// A texture for showing the sprite `points` wide.
    pub fn texture(self, context: &Context, points: f32) -> TextureId {
        let pixels = (points * context.pixels_per_point()).clamp(2.0, LARGEST_SIDE);
        // Large sizes come in steps, or a smooth zoom would rasterise them all.
        let side = if pixels <= 64.0 {
            pixels.round()
        } else {
            ((pixels.log2() * 4.0).ceil() / 4.0).exp2()
        } as u32;
        let key = (self.path, side);
        let pass = context.cumulative_pass_nr();
        let known = with_cache(context, |cache| {
            cache
                .0
                .get_mut(&key)
                .map(|(texture, used)| (texture.id(), *used = pass).0)
        });
        known.unwrap_or_else(|| {
            let texture =
                context.load_texture(self.path, self.render(side), TextureOptions::LINEAR);
            let id = texture.id();
            with_cache(context, |cache| {
                cache.0.retain(|_, (_, used)| *used + KEPT_PASSES > pass);
                cache.0.insert(key, (texture, pass));
            });
            id
        })
    }

    pub fn paint(self, painter: &egui::Painter, rect: egui::Rect, tint: Color32) {
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, painter.pixels_per_point());
        painter.image(self.texture(painter.ctx(), rect.width()), rect, WHOLE, tint);
    }
}

pub(crate) const WHOLE: egui::Rect =
    egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));

fn with_cache<R>(context: &Context, work: impl FnOnce(&mut Cache) -> R) -> R {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::new("sprites"))))
}

#[cfg(test)]
#[test]
fn every_picture_parses_and_is_not_empty() {
    let assets = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let entries = |folder: &std::path::Path| {
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
    };
    let art = entries(&assets.join("art")).flat_map(|folder| entries(&folder));
    for file in art.chain(entries(&assets.join("icons"))) {
        let svg = std::fs::read_to_string(file).unwrap();
        let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
        assert!(tree.root().has_children());
    }
}
