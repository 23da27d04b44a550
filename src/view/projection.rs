//! Between cells and the screen's points.

use crate::playback::camera::CameraRig;
use crate::sim::{Cell, Size};
use egui::emath::TSTransform;
use egui::{Pos2, Rect, Vec2, pos2, vec2};

/// Round a map that is shown whole, as a share of the room's short side.
const MARGIN: f32 = 0.015;
/// Further cells on each side, for signs and treetops that reach over the edge.
const OVERHANG: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Projection {
    /// All that is painted, with what lies beyond the map.
    pub viewport: Rect,
    /// The part of that which nothing covers. The map is fitted into it.
    pub room: Rect,
    pub map: Size,
    /// Points a cell.
    pub scale: f32,
    origin: Pos2,
}

fn extent(map: Size) -> Vec2 {
    vec2(map.width as f32, map.height as f32)
}

pub(super) fn padded(map: Size) -> Vec2 {
    extent(map) + Vec2::splat(2.0 * OVERHANG)
}

/// Points a cell with which the whole map just fits.
pub(super) fn fitting_scale(room: Vec2, map: Size) -> f32 {
    let inner = room - Vec2::splat(2.0 * MARGIN * room.min_elem());
    (inner.max(Vec2::splat(1.0)) / padded(map)).min_elem()
}

impl Projection {
    pub fn new(viewport: Rect, room: Rect, map: Size, camera: &CameraRig) -> Self {
        let scale = fitting_scale(room.size(), map) * camera.zoom();
        // The camera stays over the map: it turns aside only as far as there is more to see.
        let margin = Vec2::splat(MARGIN * room.size().min_elem());
        let leeway = (padded(map) / 2.0 - (room.size() / 2.0 - margin) / scale).max(Vec2::ZERO);
        let middle = (extent(map) / 2.0 - Vec2::splat(0.5)).to_pos2();
        let centre = camera.centre(map).clamp(middle - leeway, middle + leeway);
        Self {
            viewport,
            room,
            map,
            scale,
            origin: room.center() - centre.to_vec2() * scale,
        }
    }

    pub fn to_screen(self, place: Pos2) -> Pos2 {
        self.origin + place.to_vec2() * self.scale
    }

    /// For the same picture shown elsewhere, larger or smaller.
    pub fn transformed(self, transform: TSTransform) -> Self {
        Self {
            viewport: transform * self.viewport,
            room: transform * self.room,
            scale: transform.scaling * self.scale,
            origin: transform * self.origin,
            map: self.map,
        }
    }

    pub fn rect(&self, cells: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(cells.min), self.to_screen(cells.max))
    }

    pub fn to_map(self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.scale).to_pos2()
    }

    /// What the camera looks at.
    pub fn centre(&self) -> Pos2 {
        self.to_map(self.room.center())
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
        Rect::from_min_size(pos2(-0.5, -0.5), extent(self.map))
    }

    /// The viewport, in cells.
    pub fn in_view(&self) -> Rect {
        Rect::from_min_max(
            self.to_map(self.viewport.min),
            self.to_map(self.viewport.max),
        )
    }

    /// The cells whose pictures may reach into the viewport, row by row, up to `beyond` outside
    /// the map.
    pub fn cells(&self, beyond: i32) -> impl Iterator<Item = Cell> + use<> {
        let first = self.cell_at(self.viewport.min);
        let last = self.cell_at(self.viewport.max);
        let along = |first: i32, last: i32, side: i32| {
            (first - 1).max(-beyond)..(last + 2).min(side + beyond)
        };
        let columns = along(first.x, last.x, self.map.width);
        let rows = along(first.y, last.y, self.map.height);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

pub(crate) fn square(cell: Cell) -> Rect {
    Rect::from_center_size(middle(cell), Vec2::splat(1.0))
}

/// The middle of a cell.
pub(crate) fn middle(cell: Cell) -> Pos2 {
    pos2(cell.x as f32, cell.y as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_camera_stays_over_the_map_and_reaches_its_corners() {
        let room = Rect::from_min_size(pos2(40.0, 30.0), vec2(900.0, 600.0));
        let map = Size::new(80, 40);
        for (corner, cell) in [(-50.0, Cell::new(0, 0)), (500.0, Cell::new(79, 39))] {
            let mut camera = CameraRig::default();
            camera.zoom_at(Pos2::ZERO, Pos2::ZERO, 4.0, map);
            camera.pan_to(pos2(corner, corner));
            let projection = Projection::new(room, room, map, &camera);
            let shown = projection.rect(projection.bounds());
            assert!(shown.contains_rect(room.shrink(21.0)));
            assert!(room.contains_rect(projection.cell_rect(cell)));
        }
    }
}
