//! Drawing in cell coordinates, for either view.
//!
//! On the flat map all is gathered into one mesh a texture. In a diorama, colour lies on the ground,
//! sprites and letters face the viewer, and what has a model is posed.

use super::anchor::Anchor;
use super::art::Sprite;
use super::diorama::model::Mould;
use super::posing::{Posed, Staging};
use super::projection::{Projection, corners_of};
use super::theme::{Theme, bold, ink_on};
use egui::emath::{GuiRounding, Rot2};
use egui::epaint::{TessellationOptions, Tessellator, Vertex, WHITE_UV};
use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

/// Letters smaller than this many pixels are left out.
const SMALLEST_LETTER: f32 = 7.0;

/// One cell in the direction of a clockwise angle from north.
pub(crate) fn heading(angle: f32) -> Vec2 {
    vec2(angle.sin(), -angle.cos())
}

/// A sprite on the map.
#[derive(Clone, Copy)]
pub(crate) struct Placed {
    sprite: Sprite,
    mould: Option<Mould>,
    anchor: Anchor,
    size: f32,
    scale: Vec2,
    angle: f32,
    tint: Color32,
}

impl Sprite {
    /// Each `size`, in cells, takes a texture. What grows or varies is [`Placed::scaled`].
    pub fn at(self, anchor: impl Into<Anchor>, size: f32) -> Placed {
        Placed {
            sprite: self,
            mould: None,
            anchor: anchor.into(),
            size,
            scale: Vec2::splat(1.0),
            angle: 0.0,
            tint: Color32::WHITE,
        }
    }
}

impl Placed {
    /// What stands in its place in a diorama. That shrinks where the sprite fades.
    pub fn modelled(self, mould: Mould) -> Self {
        Self {
            mould: Some(mould),
            ..self
        }
    }

    pub fn turned(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(factor, factor)
    }

    pub fn stretched(self, across: f32, along: f32) -> Self {
        let scale = self.scale * vec2(across, along);
        Self { scale, ..self }
    }

    pub fn tinted(self, tint: Color32) -> Self {
        Self { tint, ..self }
    }

    pub fn faded(self, opacity: f32) -> Self {
        self.tinted(self.tint.gamma_multiply(opacity.clamp(0.0, 1.0)))
    }
}

/// What is drawn between two calls of [`Canvas::flush`] is one layer: flat colour, then sprites,
/// then letters. Different sprites of a layer come in no particular order.
pub(crate) struct Canvas {
    pub painter: Painter,
    pub projection: Projection,
    pub theme: Theme,
    /// In cells. It will be covered, and without a graphics card every pixel counts.
    pub(super) hidden: Rect,
    pixels_a_point: f32,
    pub(super) flat: Mesh,
    batches: Vec<((&'static str, u32), Mesh)>,
    letters: Vec<Shape>,
    /// In cells. What lies on the ground of a diorama ends here.
    pub(super) ground_clip: Rect,
    pub(super) staging: Option<Staging>,
}

impl Canvas {
    pub fn new(
        painter: &Painter,
        projection: Projection,
        theme: Theme,
        covered: Option<Rect>,
    ) -> Self {
        let covered = covered.unwrap_or(Rect::from_pos(projection.viewport.min));
        Self {
            hidden: Rect::from_min_max(
                projection.to_map(covered.min),
                projection.to_map(covered.max),
            ),
            painter: painter.with_clip_rect(projection.viewport),
            projection,
            theme,
            pixels_a_point: painter.pixels_per_point(),
            flat: Mesh::default(),
            batches: Vec::new(),
            letters: Vec::new(),
            ground_clip: Rect::EVERYTHING,
            staging: projection
                .lens
                .map(|lens| Staging::new(lens, projection.viewport, painter.pixels_per_point())),
        }
    }

    pub fn is_diorama(&self) -> bool {
        self.projection.lens.is_some()
    }

    /// Where the camera of a diorama looks, clockwise from north.
    pub fn turn(&self) -> f32 {
        self.projection
            .lens
            .map_or(0.0, |lens| lens.angles.turn.to_radians())
    }

    pub fn cell_pixels(&self) -> f32 {
        self.projection.scale * self.pixels_a_point
    }

    /// A length in points, as cells.
    pub fn points(&self, points: f32) -> f32 {
        points / self.projection.scale
    }

    pub fn shows(&self, place: Pos2) -> bool {
        let near = |scale: f32| self.projection.viewport.expand(3.0 * scale + 16.0);
        self.locate(place.into())
            .is_some_and(|(point, scale)| near(scale).contains(point))
    }

    fn locate(&self, anchor: Anchor) -> Option<(Pos2, f32)> {
        match &self.staging {
            Some(staging) if staging.is_veiled(anchor.place) => None,
            _ => self.projection.locate(anchor),
        }
    }

    /// In the points in which flat colour is gathered. A diorama's are those of a plan, and are laid
    /// on its ground afterwards.
    pub(super) fn on_ground(&self, place: Pos2) -> Pos2 {
        match self.staging {
            Some(_) => place * self.projection.scale,
            None => self.projection.to_screen(place),
        }
    }

    fn rect_on_ground(&self, cells: Rect) -> Rect {
        Rect::from_min_max(self.on_ground(cells.min), self.on_ground(cells.max))
    }

    /// On whole pixels, so that neighbours meet without a seam.
    pub(super) fn snapped(&self, cells: Rect) -> Rect {
        match self.staging {
            Some(_) => self.rect_on_ground(cells),
            None => self
                .rect_on_ground(cells)
                .round_to_pixels(self.pixels_a_point),
        }
    }

    /// A shape without a texture, in the points of [`Canvas::on_ground`].
    pub(super) fn lay(&mut self, shape: impl Into<Shape>) {
        let options = TessellationOptions {
            prerasterized_discs: false,
            round_rects_to_pixels: false,
            coarse_tessellation_culling: false,
            ..Default::default()
        };
        Tessellator::new(self.pixels_a_point, options, [1, 1], Vec::new())
            .tessellate_shape(shape.into(), &mut self.flat);
    }

    /// A circle on the ground. `size` and `width` are in cells.
    pub fn ring(&mut self, place: Pos2, size: f32, width: f32, color: Color32) {
        let scale = self.projection.scale;
        self.lay(Shape::circle_stroke(
            self.on_ground(place),
            0.5 * (size - width) * scale,
            (width * scale, color),
        ));
    }

    /// From 1 on the map to 0 a cell beyond it. A model cannot be cut off where it crosses the edge of a
    /// torus, so it shrinks by this.
    pub fn share_on_map(&self, place: Pos2) -> f32 {
        1.0 - self
            .projection
            .bounds()
            .shrink(0.5)
            .distance_to_pos(place)
            .clamp(0.0, 1.0)
            .powi(2)
    }

    /// The flat map leaves it out.
    pub fn pose(&mut self, posed: Posed) {
        if let Some(staging) = &mut self.staging {
            staging.pose(posed);
        }
    }

    /// A pool of light on the ground of a diorama at night.
    pub fn glow(&mut self, place: Pos2, size: f32, color: Color32) {
        if let Some(staging) = &mut self.staging
            && self.theme == Theme::Dark
        {
            staging.patch(place, 0.5 * size, color.additive(), &[1.0, 0.55, 0.18]);
        }
    }

    pub fn fill(&mut self, cells: Rect, color: Color32) {
        let mut rect = self.snapped(cells);
        rect.max = rect
            .max
            .max(rect.min + Vec2::splat(1.0 / self.pixels_a_point));
        self.flat
            .add_rect_with_uv(rect, Rect::from_min_max(WHITE_UV, WHITE_UV), color);
    }

    /// The corners go clockwise from the top left.
    pub(super) fn quad(
        &mut self,
        sprite: Sprite,
        size: f32,
        corners: [(Pos2, Pos2); 4],
        color: Color32,
    ) {
        let key = (sprite.path, size.to_bits());
        let known = self.batches.iter().position(|(known, _)| *known == key);
        let at = known.unwrap_or_else(|| {
            let texture = sprite.texture(self.painter.ctx(), size * self.projection.scale);
            self.batches.push((key, Mesh::with_texture(texture)));
            self.batches.len() - 1
        });
        let mesh = &mut self.batches[at].1;
        let first = mesh.vertices.len() as u32;
        mesh.vertices
            .extend(corners.map(|(pos, uv)| Vertex { pos, uv, color }));
        mesh.indices
            .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }

    pub fn draw(&mut self, placed: Placed) {
        if placed.tint == Color32::TRANSPARENT {
            return;
        }
        if let (Some(staging), Some(mould)) = (&mut self.staging, placed.mould) {
            let opacity = f32::from(placed.tint.a()) / 255.0;
            let posed = Posed::new(mould, placed.anchor, placed.size).turned(placed.angle);
            return staging.pose(
                posed
                    .scaled(placed.scale.x * opacity)
                    .tinted(placed.tint.to_opaque()),
            );
        }
        let Some((centre, scale)) = self.locate(placed.anchor) else {
            return;
        };
        let extent = placed.scale * placed.size * scale;
        let turn = Rot2::from_angle(placed.angle);
        let corners = corners_of(super::art::WHOLE)
            .map(|uv| (centre + turn * ((uv - pos2(0.5, 0.5)) * extent), uv));
        self.quad(placed.sprite, placed.size, corners, placed.tint);
    }

    /// One sprite as a layer of its own.
    pub fn draw_on_top(&mut self, placed: Placed) {
        self.flush();
        self.draw(placed);
        self.flush();
    }

    /// A soft one, below something that is `size` wide. The light comes from the top left.
    pub fn shadow(&mut self, place: Pos2, size: f32, scale: f32) {
        if let Some(staging) = &mut self.staging {
            let place = place + vec2(0.08, -0.06) * size * scale;
            let shade = Color32::from_rgba_unmultiplied(16, 22, 40, 120);
            return staging.patch(place, 0.62 * size * scale, shade, &[1.0, 0.75]);
        }
        let place = place + vec2(0.08, 0.12) * size * scale;
        let shadow = Sprite::GLOW.at(place, size).scaled(1.25 * scale);
        self.draw(shadow.tinted(self.theme.shadow()));
    }

    /// On the flat map it is drawn at once, below the layer in the making.
    pub fn outline(&mut self, cells: Rect, color: Color32) {
        let width = (self.projection.scale * 0.07).clamp(2.0, 8.0);
        let rounding = (self.projection.scale * 0.16).min(10.0);
        let shape = Shape::rect_stroke(
            self.rect_on_ground(cells),
            rounding,
            Stroke::new(width, color),
            egui::StrokeKind::Inside,
        );
        match self.staging {
            Some(_) => self.lay(shape),
            None => _ = self.painter.add(shape),
        }
    }

    fn set_letters(
        &self,
        text: impl FnOnce() -> String,
        height: f32,
    ) -> Option<std::sync::Arc<egui::Galley>> {
        let pixels = (height * self.cell_pixels()).min(256.0);
        // Each size takes room in the font atlas, so there are few of them.
        let pixels = match pixels {
            ..SMALLEST_LETTER => return None,
            ..20.0 => pixels.round(),
            _ => ((pixels.log2() * 6.0).round() / 6.0).exp2(),
        };
        let font = bold(pixels / self.pixels_a_point);
        Some(
            self.painter
                .layout_no_wrap(text(), font, Color32::PLACEHOLDER),
        )
    }

    pub fn label(
        &mut self,
        anchor: impl Into<Anchor>,
        text: impl FnOnce() -> String,
        height: f32,
        color: Color32,
    ) {
        if let Some((centre, scale)) = self.locate(anchor.into())
            && let Some(galley) = self.set_letters(text, height * (scale / self.projection.scale))
        {
            let rect = Align2::CENTER_CENTER.anchor_size(centre, galley.size());
            self.letters.push(Shape::galley(rect.min, galley, color));
        }
    }

    /// A few characters on a plate, which stay legible on any ground and at any zoom.
    pub fn plate(&mut self, anchor: impl Into<Anchor>, text: String, fill: Color32, opacity: f32) {
        let height = (0.62 * self.projection.scale).clamp(10.0, 48.0);
        self.sized_plate(anchor, text, height, fill, opacity);
    }

    /// Large enough for the back row.
    pub fn name_plate(&mut self, anchor: impl Into<Anchor>, name: String, fill: Color32) {
        let height = (0.85 * self.projection.scale).clamp(12.0, 26.0);
        self.sized_plate(anchor, name, height, fill, 1.0);
    }

    fn sized_plate(
        &mut self,
        anchor: impl Into<Anchor>,
        text: String,
        height: f32,
        fill: Color32,
        opacity: f32,
    ) {
        let Some(galley) = self.set_letters(|| text, self.points(height)) else {
            return;
        };
        let Some((centre, _)) = self.locate(anchor.into()) else {
            return;
        };
        let size = vec2(galley.size().x + 0.7 * height, 1.3 * height);
        let ink = ink_on(fill).gamma_multiply(opacity);
        let plate = egui::epaint::RectShape::new(
            Rect::from_center_size(centre, size),
            size.y / 2.0,
            fill.gamma_multiply(opacity),
            (height / 11.0, ink),
            egui::StrokeKind::Outside,
        );
        self.letters.push(plate.into());
        self.letters
            .push(Shape::galley(centre - galley.size() / 2.0, galley, ink));
    }

    pub fn flush(&mut self) {
        if let Some(staging) = &mut self.staging {
            staging.lay(
                &std::mem::take(&mut self.flat),
                self.projection.scale,
                self.ground_clip,
            );
        }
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
}
