//! One picture as triangles, with the textures they need.

use super::picture::PictureSize;
use crate::view::diorama::shot::Shot;
use egui::emath::{GuiRounding, TSTransform};
use egui::epaint::{ClippedPrimitive, ImageData, Primitive};
use egui::{Color32, ColorImage, Rect, TextureFilter, TextureId, TexturesDelta, vec2};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Texture {
    pub image: Arc<ColorImage>,
    pub smooth: bool,
    /// Differs from that of every other picture this texture has held.
    pub version: u64,
}

/// A copy of an egui context's textures. Cloning it copies no pixels.
#[derive(Clone, Default)]
pub(crate) struct Textures {
    pub(super) by_id: HashMap<TextureId, Texture>,
    versions: u64,
    /// The previous pass still drew with these.
    to_free: Vec<TextureId>,
}

impl Textures {
    pub fn follow(&mut self, delta: &TexturesDelta) {
        for id in std::mem::replace(&mut self.to_free, delta.free.iter().copied().collect()) {
            self.by_id.remove(&id);
        }
        for (id, change) in delta
            .set
            .iter()
            .flat_map(|(id, changes)| changes.iter().map(move |change| (id, change)))
        {
            let ImageData::Color(image) = &change.image;
            if let (Some([left, top]), Some(texture)) = (change.pos, self.by_id.get_mut(id)) {
                // A patch only adds glyphs where nothing was drawn from, so the version stays.
                let whole = Arc::make_mut(&mut texture.image);
                for (row, pixels) in image.pixels.chunks(image.width().max(1)).enumerate() {
                    let start = (top + row) * whole.width() + left;
                    whole.pixels[start..start + pixels.len()].copy_from_slice(pixels);
                }
            } else {
                self.versions += 1;
                let smooth = change.options.magnification == TextureFilter::Linear;
                self.by_id.insert(
                    *id,
                    Texture {
                        image: image.clone(),
                        smooth,
                        version: self.versions,
                    },
                );
            }
        }
    }
}

/// A mesh with this texture clears the picture, so that a shot can show through.
pub(super) const HOLE: TextureId = TextureId::User(u64::MAX);

#[derive(Clone, PartialEq)]
pub(crate) struct FramedShot {
    pub shot: Arc<Shot>,
    /// On whole pixels.
    pub rect: Rect,
    /// The part of that which shows.
    pub clip: Rect,
}

/// Coordinates are pixels.
#[derive(Clone)]
pub(crate) struct Frame {
    pub(super) meshes: Vec<(Rect, egui::Mesh)>,
    pub(super) shots: Vec<FramedShot>,
    pub(super) textures: Textures,
    pub(super) background: Color32,
}

impl Frame {
    /// Shows the part `screen` of an egui pass as large as it fits into `size`, in the middle.
    pub fn fitted(
        primitives: Vec<ClippedPrimitive>,
        textures: &Textures,
        screen: Rect,
        size: PictureSize,
        background: Color32,
    ) -> Self {
        let room = vec2(size.width as f32, size.height as f32);
        let scale = (room / screen.size()).min_elem();
        let transform = TSTransform::new(
            ((room - screen.size() * scale) / 2.0).round() - screen.min.to_vec2() * scale,
            scale,
        );
        let mut frame = Self {
            meshes: Vec::new(),
            shots: Vec::new(),
            textures: textures.clone(),
            background,
        };
        for ClippedPrimitive {
            clip_rect,
            primitive,
        } in primitives
        {
            let clip = transform * clip_rect.intersect(screen);
            if let Some((rect, shot)) = Shot::within(&primitive) {
                frame.add_shot(
                    shot,
                    (transform * rect).round_to_pixels(1.0),
                    clip.round_to_pixels(1.0),
                );
            } else if let Primitive::Mesh(mut mesh) = primitive {
                mesh.transform(transform);
                frame.meshes.push((clip, mesh));
            }
        }
        frame
    }

    fn add_shot(&mut self, shot: Arc<Shot>, rect: Rect, clip: Rect) {
        let clip = clip.intersect(rect);
        if clip.is_positive() {
            let mut hole = egui::Mesh::with_texture(HOLE);
            hole.add_rect_with_uv(clip, Rect::ZERO, Color32::TRANSPARENT);
            self.meshes.push((clip, hole));
            self.shots.push(FramedShot { shot, rect, clip });
        }
    }

    pub fn shots(&self) -> &[FramedShot] {
        &self.shots
    }
}
