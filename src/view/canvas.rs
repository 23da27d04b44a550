//! Drawing in cell coordinates, gathered into one mesh a texture.

use super::art::{Sprite, WHOLE};
use super::theme::{Theme, bold};
use crate::playback::camera::CameraRig;
use crate::sim::{Cell, Size};
use egui::emath::{GuiRounding, Rot2};
use egui::epaint::{Vertex, WHITE_UV};
use egui::{
    Align2, Color32, ColorImage, Id, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureFilter,
    TextureHandle, TextureId, TextureOptions, Vec2, pos2, vec2,
};

/// Letters smaller than this many pixels are left out.
const SMALLEST_LETTER: f32 = 7.0;

/// The middle of a cell.
pub(crate) fn middle(cell: Cell) -> Pos2 {
    pos2(cell.x as f32, cell.y as f32)
}

pub(crate) fn square(cell: Cell) -> Rect {
    Rect::from_center_size(middle(cell), Vec2::splat(1.0))
}

/// Between cells and the screen's points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    pub viewport: Rect,
    pub map: Size,
    /// Points a cell.
    pub scale: f32,
    pub(super) origin: Pos2,
}

impl Projection {
    pub fn new(viewport: Rect, map: Size, camera: &CameraRig) -> Self {
        let room = (viewport.size() - Vec2::splat(viewport.size().min_elem() * 0.04))
            .max(Vec2::splat(1.0));
        let scale = (room.x / map.width as f32).min(room.y / map.height as f32) * camera.zoom();
        Self {
            viewport,
            map,
            scale,
            origin: viewport.center() - camera.centre(map).to_vec2() * scale,
        }
    }

    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.origin + place.to_vec2() * self.scale
    }

    pub fn rect(&self, cells: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(cells.min), self.to_screen(cells.max))
    }

    pub fn to_map(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.scale).to_pos2()
    }

    pub fn cell_at(&self, point: Pos2) -> Cell {
        let place = self.to_map(point).round();
        Cell::new(place.x as i32, place.y as i32)
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.rect(square(cell))
    }

    /// The whole map, in cells.
    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(
            pos2(-0.5, -0.5),
            vec2(self.map.width as f32, self.map.height as f32),
        )
    }

    /// The corner and extent of the cells in view.
    pub fn visible(&self) -> (Cell, Size) {
        let first = self.cell_at(self.viewport.min);
        let last = self.cell_at(self.viewport.max);
        let corner = Cell::new(
            first.x.clamp(0, self.map.width),
            first.y.clamp(0, self.map.height),
        );
        let extent =
            |last: i32, side: i32, first: i32| (last.clamp(-1, side - 1) + 1 - first).max(0);
        (
            corner,
            Size::new(
                extent(last.x, self.map.width, corner.x),
                extent(last.y, self.map.height, corner.y),
            ),
        )
    }
}

/// What is drawn between two calls of [`Canvas::flush`] is one layer: flat colour, then sprites,
/// then letters.
pub(crate) struct Canvas {
    pub painter: Painter,
    pub projection: Projection,
    pub theme: Theme,
    pixels_a_point: f32,
    flat: Mesh,
    batches: Vec<((&'static str, u32), Mesh)>,
    letters: Vec<Shape>,
}

impl Canvas {
    pub fn new(painter: &Painter, projection: Projection, theme: Theme) -> Self {
        let pixels_a_point = painter.pixels_per_point();
        let painter = painter.with_clip_rect(projection.viewport);
        Self {
            painter,
            projection,
            theme,
            pixels_a_point,
            flat: Mesh::default(),
            batches: Vec::new(),
            letters: Vec::new(),
        }
    }

    pub fn cell_pixels(&self) -> f32 {
        self.projection.scale * self.pixels_a_point
    }

    /// A length in points, as cells.
    pub fn points(&self, points: f32) -> f32 {
        points / self.projection.scale
    }

    pub fn shows(&self, place: Pos2) -> bool {
        self.projection
            .viewport
            .expand(self.projection.scale + 16.0)
            .contains(self.projection.to_screen(place))
    }

    /// On whole pixels, so that neighbours meet without a seam.
    fn snapped(&self, cells: Rect) -> Rect {
        self.projection
            .rect(cells)
            .round_to_pixels(self.pixels_a_point)
    }

    pub fn fill(&mut self, cells: Rect, color: Color32) {
        let mut rect = self.snapped(cells);
        rect.max = rect
            .max
            .max(rect.min + Vec2::splat(1.0 / self.pixels_a_point));
        self.flat
            .add_rect_with_uv(rect, Rect::from_min_max(WHITE_UV, WHITE_UV), color);
    }

    fn batch(&mut self, sprite: Sprite, size: f32) -> &mut Mesh {
        let key = (sprite.path, size.to_bits());
        let at = self
            .batches
            .iter()
            .position(|(known, _)| *known == key)
            .unwrap_or_else(|| {
                self.batches.push((
                    key,
                    Mesh::with_texture(
                        sprite.texture(self.painter.ctx(), size * self.projection.scale),
                    ),
                ));
                self.batches.len() - 1
            });
        &mut self.batches[at].1
    }

    pub fn sprite(&mut self, sprite: Sprite, place: Pos2, size: f32, tint: Color32) {
        self.turned_sprite(sprite, place, size, 0.0, tint);
    }

    pub fn turned_sprite(
        &mut self,
        sprite: Sprite,
        place: Pos2,
        size: f32,
        angle: f32,
        tint: Color32,
    ) {
        let centre = self.projection.to_screen(place);
        let side = size * self.projection.scale;
        let turn = Rot2::from_angle(angle);
        let mesh = self.batch(sprite, size);
        let first = mesh.vertices.len() as u32;
        let corner = |uv: Pos2| Vertex {
            pos: centre + turn * ((uv - pos2(0.5, 0.5)) * side),
            uv,
            color: tint,
        };
        mesh.vertices.extend(
            [
                pos2(0.0, 0.0),
                pos2(1.0, 0.0),
                pos2(0.0, 1.0),
                pos2(1.0, 1.0),
            ]
            .map(corner),
        );
        mesh.indices
            .extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
    }

    /// The part `uv` of a sprite that is one cell large, stretched over `cells`.
    pub fn sprite_part(&mut self, sprite: Sprite, cells: Rect, uv: Rect, tint: Color32) {
        let rect = self.snapped(cells);
        self.batch(sprite, 1.0).add_rect_with_uv(rect, uv, tint);
    }

    /// Drawn at once, below the layer in the making.
    pub fn line(&self, places: impl IntoIterator<Item = Pos2>, width: f32, color: Color32) {
        let points: Vec<Pos2> = places
            .into_iter()
            .map(|place| self.projection.to_screen(place))
            .collect();
        let stroke = Stroke::new((width * self.projection.scale).max(1.25), color);
        // Segment by segment, since a path that doubles back has no sound corner.
        self.painter.extend(
            points
                .windows(2)
                .map(|ends| Shape::line_segment([ends[0], ends[1]], stroke)),
        );
    }

    pub fn outline(&self, cells: Rect, color: Color32) {
        let width = (self.projection.scale * 0.06).clamp(1.5, 4.0);
        let rounding = (self.projection.scale * 0.12).min(8.0);
        self.painter.rect_stroke(
            self.projection.rect(cells),
            rounding,
            Stroke::new(width, color),
            egui::StrokeKind::Inside,
        );
    }

    pub fn label(
        &mut self,
        place: Pos2,
        text: impl FnOnce() -> String,
        height: f32,
        color: Color32,
    ) {
        let pixels = (height * self.cell_pixels()).min(256.0);
        if pixels < SMALLEST_LETTER {
            return;
        }
        // Each size takes room in the font atlas, so there are few of them.
        let pixels = if pixels < 20.0 {
            pixels.round()
        } else {
            ((pixels.log2() * 6.0).round() / 6.0).exp2()
        };
        let galley = self
            .painter
            .layout_no_wrap(text(), bold(pixels / self.pixels_a_point), color);
        let rect =
            Align2::CENTER_CENTER.anchor_size(self.projection.to_screen(place), galley.size());
        self.letters.push(Shape::galley(rect.min, galley, color));
    }

    pub fn flush(&mut self) {
        let meshes = [std::mem::take(&mut self.flat)]
            .into_iter()
            .chain(self.batches.drain(..).map(|(_, mesh)| mesh));
        self.painter.extend(
            meshes
                .filter(|mesh| !mesh.is_empty())
                .map(Shape::mesh)
                .chain(self.letters.drain(..)),
        );
    }

    /// Lays an image of one pixel a cell over the map. `colors` is asked again only when `version`
    /// has changed.
    pub fn cell_image(&mut self, name: Id, version: u64, colors: impl FnOnce() -> Vec<Color32>) {
        self.flush();
        let texture = self.cell_texture(name, version, colors);
        self.painter.image(
            texture,
            self.snapped(self.projection.bounds()),
            WHOLE,
            Color32::WHITE,
        );
    }

    fn cell_texture(
        &self,
        name: Id,
        version: u64,
        colors: impl FnOnce() -> Vec<Color32>,
    ) -> TextureId {
        let context = self.painter.ctx();
        let map = self.projection.map;
        match context.data(|data| data.get_temp::<(u64, TextureHandle)>(name)) {
            Some((known, texture)) if known == version => texture.id(),
            _ => {
                let image = ColorImage::new([map.width as usize, map.height as usize], colors());
                let options = TextureOptions {
                    magnification: TextureFilter::Nearest,
                    ..TextureOptions::LINEAR
                };
                let texture = context.load_texture("cells", image, options);
                let id = texture.id();
                context.data_mut(|data| data.insert_temp(name, (version, texture)));
                id
            }
        }
    }
}
