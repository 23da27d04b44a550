//! The SVG art in the binary, rasterised at the size it is shown in, so that it is sharp at every zoom.

use egui::{Color32, ColorImage, Context, Id, TextureHandle, TextureId, TextureOptions};
use resvg::{tiny_skia, usvg};
use std::collections::HashMap;

macro_rules! sprites {
    ($($folder:literal { $($name:ident = $file:literal),+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Sprite { $($($name),+),+ }

        const SOURCES: &[&str] = &[$($(include_str!(concat!("../../assets/", $folder, "/", $file, ".svg"))),+),+];
    };
}

sprites! {
    "art" {
        Robot = "robot", Target = "target", Barrier = "barrier", Home = "home", Stuck = "stuck", Circling = "circling",
        Kara = "kara", Tree = "tree", Leaf = "leaf", Mushroom = "mushroom", PassedExit = "passed-exit",
        Ant = "ant", Crumb = "crumb", Hill = "hill", Water = "water",
        FoodSmall = "food-small", FoodMedium = "food-medium", FoodLarge = "food-large",
        Circle = "badge-0", Square = "badge-1", Triangle = "badge-2", Diamond = "badge-3",
        Plus = "badge-4", Star = "badge-5", Hexagon = "badge-6", Crescent = "badge-7",
        Disc = "disc", Ring = "ring", AppIcon = "icon"
    }
    "icons" {
        Play = "play", Pause = "pause", Step = "step", Back = "back", Restart = "restart", NewSeed = "dice", Fit = "fit",
        Undo = "undo", Redo = "redo", Record = "record", Stop = "stop", Open = "open", Save = "save",
        Gallery = "gallery", Settings = "settings", Keyboard = "keyboard", Present = "present", Reset = "reset",
        Pointer = "pointer", Eraser = "eraser", Turn = "turn", Follow = "follow", Close = "close", Export = "export",
        StepInto = "step-into", StepOver = "step-over", StepBack = "step-back", Code = "code"
    }
}

const LARGEST_SIDE: f32 = 1024.0;
/// A texture that no pass has used for this long is freed.
const KEPT_PASSES: u64 = 120;

#[derive(Clone, Default)]
struct Cache(HashMap<(Sprite, u32), (TextureHandle, u64)>);

impl Sprite {
    pub fn render(self, side: u32) -> ColorImage {
        let tree = usvg::Tree::from_str(SOURCES[self as usize], &Default::default(), &Default::default());
        let (Ok(tree), Some(mut pixmap)) = (tree, tiny_skia::Pixmap::new(side, side)) else {
            return ColorImage::filled([1, 1], Color32::TRANSPARENT);
        };
        let scale = side as f32 / tree.size().width();
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        ColorImage::from_rgba_premultiplied([side as usize; 2], pixmap.data())
    }

    /// A texture for showing the sprite `points` wide.
    pub fn texture(self, context: &Context, points: f32) -> TextureId {
        let pixels = (points * context.pixels_per_point()).clamp(2.0, LARGEST_SIDE);
        // Large sizes come in steps, or a smooth zoom would rasterise them all.
        let side = if pixels <= 64.0 { pixels.round() } else { ((pixels.log2() * 4.0).ceil() / 4.0).exp2() } as u32;
        let (key, pass) = ((self, side), context.cumulative_pass_nr());
        let known =
            with_cache(context, |cache| cache.0.get_mut(&key).map(|(texture, used)| (texture.id(), *used = pass).0));
        known.unwrap_or_else(|| {
            let texture = context.load_texture(format!("{self:?}"), self.render(side), TextureOptions::LINEAR);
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

pub(crate) const WHOLE: egui::Rect = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));

fn with_cache<R>(context: &Context, work: impl FnOnce(&mut Cache) -> R) -> R {
    context.data_mut(|data| work(data.get_temp_mut_or_default(Id::new("sprites"))))
}

#[cfg(test)]
#[test]
fn every_picture_parses_and_is_not_empty() {
    for source in SOURCES {
        assert!(usvg::Tree::from_str(source, &Default::default(), &Default::default()).unwrap().root().has_children());
    }
}
