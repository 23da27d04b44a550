//! Makes whole pictures: the rasteriser's triangles above the studio's shots.

use super::frame::{Frame, FramedShot};
use super::picture::{Picture, PictureSize};
use super::raster::Rasteriser;
use super::shading::over;
use crate::text::Text;
use crate::view::diorama::studio::{self, Effort};
use bevy::math::uvec2;
use egui::ColorImage;
use std::sync::Arc;

pub(crate) struct Renderer {
    rasteriser: Rasteriser,
    effort: Effort,
    /// The latest, and their pictures.
    shots: Vec<FramedShot>,
    images: Vec<ColorImage>,
}

impl Renderer {
    pub fn new(size: PictureSize, effort: Effort) -> Self {
        Self {
            rasteriser: Rasteriser::new(size),
            effort,
            shots: Vec::new(),
            images: Vec::new(),
        }
    }

    /// A frame without shots needs no driver, and cannot fail.
    pub fn draw(&mut self, frame: &Frame) -> Result<Arc<Picture>, Text> {
        let mut picture = self.rasteriser.draw(frame);
        if frame.shots.is_empty() {
            return Ok(picture);
        }
        if self.shots != frame.shots {
            let sized = |FramedShot { shot, rect, .. }: &FramedShot| {
                (
                    shot.clone(),
                    uvec2(rect.width() as u32, rect.height() as u32),
                )
            };
            self.images = studio::draw(
                &frame.shots.iter().map(sized).collect::<Vec<_>>(),
                self.effort,
            )?;
            self.shots.clone_from(&frame.shots);
        }
        for (shot, image) in self.shots.iter().zip(&self.images).rev() {
            fill_hole(Arc::make_mut(&mut picture), shot, image);
        }
        Ok(picture)
    }
}

fn fill_hole(
    picture: &mut Picture,
    FramedShot { rect, clip, .. }: &FramedShot,
    image: &ColorImage,
) {
    let rows = picture.pixels.chunks_mut(picture.size.width as usize);
    let rows = rows.take(clip.max.y as usize).skip(clip.min.y as usize);
    let skipped = clip.min - rect.min;
    for (row, shot_row) in rows.zip(image.pixels.chunks(image.width()).skip(skipped.y as usize)) {
        let pixels = row
            .iter_mut()
            .take(clip.max.x as usize)
            .skip(clip.min.x as usize);
        for (pixel, below) in pixels.zip(&shot_row[skipped.x as usize..]) {
            *pixel = if pixel.to_array() == [0; 4] {
                *below
            } else {
                over(*pixel, *below)
            };
        }
    }
}
