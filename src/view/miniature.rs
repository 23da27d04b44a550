//! A map without a run, as a plain grid of icons.

use super::art::WHOLE;
use super::board::Look;
use super::theme::{Theme, bold, ink_on};
use crate::sim::{Cell, Direction, Layout, Piece, Role, Size, WorldType};
use egui::emath::Rot2;
use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

pub(crate) struct Miniature {
    pub rect: Rect,
    size: Size,
}

impl Miniature {
    /// The size that it takes within `room`, with cells of at most `largest` points.
    pub fn fitting(map: Size, room: Vec2, largest: f32) -> Vec2 {
        let cells = vec2(map.width as f32, map.height as f32);
        let side = (room / cells).min_elem().min(largest);
        cells * if side >= 4.0 { side.floor() } else { side }
    }

    pub fn new(rect: Rect, size: Size) -> Self {
        Self { rect, size }
    }

    fn side(&self) -> f32 {
        self.rect.width() / self.size.width as f32
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        Rect::from_min_size(
            self.rect.min + vec2(cell.x as f32, cell.y as f32) * self.side(),
            Vec2::splat(self.side()),
        )
    }

    pub fn cell_at(&self, point: Pos2) -> Option<Cell> {
        let place = ((point - self.rect.min) / self.side()).floor();
        Some(Cell::new(place.x as i32, place.y as i32)).filter(|cell| self.size.contains(*cell))
    }

    pub fn paint(
        &self,
        painter: &Painter,
        map: &Layout,
        world_type: &WorldType,
        look: &dyn Look,
        theme: Theme,
    ) {
        let ground = look.ground_color(theme);
        painter.rect_filled(self.rect, 0.0, ground);
        for cell in self
            .size
            .cells()
            .filter(|cell| (cell.x + cell.y) % 2 == 1 && self.side() >= 8.0)
        {
            painter.rect_filled(
                self.cell_rect(cell),
                0.0,
                ground.lerp_to_gamma(theme.text(), 0.06),
            );
        }
        let mut pieces: Vec<&Piece> = map.pieces.iter().collect();
        pieces.sort_by_key(|piece| {
            piece.kind.role == Role::Mover || piece.kind.role == Role::Pushable
        });
        for piece in pieces {
            for cell in piece.cells() {
                self.paint_piece(
                    painter,
                    piece,
                    self.cell_rect(cell),
                    (world_type, look),
                    theme,
                );
            }
        }
        painter.rect_stroke(self.rect, 0.0, (1.0, theme.line()), StrokeKind::Outside);
    }

    fn paint_piece(
        &self,
        painter: &Painter,
        piece: &Piece,
        rect: Rect,
        (world_type, look): (&WorldType, &dyn Look),
        theme: Theme,
    ) {
        let (sprite, tint) = look.icon(piece.kind, piece.tag, theme);
        let mut mesh = Mesh::with_texture(sprite.texture(painter.ctx(), rect.width()));
        mesh.add_rect_with_uv(rect, WHOLE, tint);
        if world_type.can_turn && piece.kind.role == Role::Mover {
            let eighths = Direction::ALL
                .iter()
                .position(|direction| *direction == piece.facing);
            mesh.rotate(
                Rot2::from_angle(eighths.unwrap_or(0) as f32 * std::f32::consts::FRAC_PI_4),
                rect.center(),
            );
        }
        painter.add(mesh);

        // Pieces that look alike and are told apart by a letter.
        let letter = world_type
            .notation
            .glyph(piece)
            .filter(|glyph| glyph.is_alphabetic() && tint != Color32::WHITE);
        if let Some(letter) = letter.filter(|_| rect.width() >= 14.0) {
            let ink = if piece.kind.role == Role::Mover {
                ink_on(tint)
            } else {
                theme.text()
            };
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                letter,
                bold((0.5 * rect.width()).round()),
                ink,
            );
        }
    }
}
