//! Between cells and the screen's points.

use super::anchor::Anchor;
use super::diorama::lens::Lens;
use super::diorama::relief::Bulk;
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
    /// Points a cell. In a diorama that holds where the camera looks.
    pub scale: f32,
    /// What the camera looks at.
    centre: Pos2,
    origin: Pos2,
    /// Only a diorama has one.
    pub lens: Option<Lens>,
}

fn extent(map: Size) -> Vec2 {
    vec2(map.width as f32, map.height as f32)
}

pub(super) fn padded(map: Size) -> Vec2 {
    extent(map) + Vec2::splat(2.0 * OVERHANG)
}

/// In an upright picture a wide diorama takes a quarter turn, and so fills it.
pub(super) fn lies_sideways(viewport: Rect, map: Size) -> bool {
    viewport.aspect_ratio() < 0.6 && 10 * map.width > 13 * map.height
}

/// Points a cell with which so many cells just fit.
pub(super) fn fitting_scale(room: Vec2, extent: Vec2) -> f32 {
    let inner = room - Vec2::splat(2.0 * MARGIN * room.min_elem());
    (inner.max(Vec2::splat(1.0)) / extent).min_elem()
}

impl Projection {
    pub fn new(viewport: Rect, room: Rect, map: Size, camera: &CameraRig) -> Self {
        let scale = fitting_scale(room.size(), padded(map)) * camera.zoom();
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
            centre,
            origin: room.center() - centre.to_vec2() * scale,
            lens: None,
        }
    }

    pub fn of_diorama(
        viewport: Rect,
        room: Rect,
        map: Size,
        camera: &CameraRig,
        bulk: Bulk,
    ) -> Self {
        let lens = Lens::new(room, bulk, map, camera, lies_sideways(viewport, map));
        Self {
            scale: lens.scale(),
            centre: camera.centre(map),
            lens: Some(lens),
            ..Self::new(viewport, room, map, camera)
        }
    }

    /// The same picture through another camera.
    pub fn through(&self, camera: &CameraRig) -> Self {
        match self.lens {
            Some(lens) => Self::of_diorama(self.viewport, self.room, self.map, camera, lens.bulk),
            None => Self::new(self.viewport, self.room, self.map, camera),
        }
    }

    /// The place on the screen, and the points a cell there. `None` behind the camera.
    pub fn locate(&self, anchor: Anchor) -> Option<(Pos2, f32)> {
        let Some(lens) = &self.lens else {
            return Some((
                self.origin + (anchor.place + anchor.aside).to_vec2() * self.scale,
                self.scale,
            ));
        };
        let (point, scale) =
            lens.project(lens.ground(anchor.place) + bevy::math::Vec3::Y * anchor.height)?;
        Some((point + anchor.aside * scale, scale))
    }

    /// What is behind the camera lies far below the screen.
    pub fn to_screen(self, anchor: impl Into<Anchor>) -> Pos2 {
        self.locate(anchor.into())
            .map_or(pos2(0.0, 1e5), |(point, _)| point)
    }

    /// For the same picture shown elsewhere, larger or smaller.
    pub fn transformed(self, transform: TSTransform) -> Self {
        Self {
            viewport: transform * self.viewport,
            room: transform * self.room,
            scale: transform.scaling * self.scale,
            origin: transform * self.origin,
            lens: self.lens.map(|lens| lens.transformed(transform)),
            ..self
        }
    }

    /// Clockwise from the north-west.
    pub fn corners(&self, cells: Rect) -> [Pos2; 4] {
        corners_of(cells).map(|corner| self.to_screen(corner))
    }

    /// The smallest that holds these cells.
    pub fn rect(&self, cells: Rect) -> Rect {
        match self.lens {
            Some(_) => Rect::from_points(&self.corners(cells)),
            None => Rect::from_min_max(self.to_screen(cells.min), self.to_screen(cells.max)),
        }
    }

    /// What words keep clear of. A diorama's outline changes as it turns, so there it is the room.
    pub fn footprint(&self) -> Rect {
        match self.lens {
            Some(_) => self.room,
            None => self.rect(self.bounds()),
        }
    }

    pub fn to_map(self, point: Pos2) -> Pos2 {
        self.to_map_at(point, 0.0)
    }

    /// For something that is seen so many cells above the ground.
    pub fn to_map_at(self, point: Pos2, height: f32) -> Pos2 {
        match self.lens {
            Some(lens) => lens.unproject(point, height),
            None => ((point - self.origin) / self.scale).to_pos2(),
        }
    }

    pub fn centre(&self) -> Pos2 {
        self.centre
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.rect(square(cell))
    }

    /// The whole map, in cells.
    pub fn bounds(&self) -> Rect {
        Rect::from_min_size(pos2(-0.5, -0.5), extent(self.map))
    }

    /// The smallest part of the plane that holds the viewport, in cells.
    pub fn in_view(&self) -> Rect {
        Rect::from_points(&corners_of(self.viewport).map(|corner| self.to_map(corner)))
    }

    /// The cells whose pictures may reach into the viewport, row by row, up to `beyond` outside
    /// the map.
    pub fn cells(&self, beyond: i32) -> impl Iterator<Item = Cell> + use<> {
        let Rect { min, max } = self.in_view();
        let (first, last) = (cell_of(min), cell_of(max));
        let along = |first: i32, last: i32, side: i32| {
            (first - 1).max(-beyond)..(last + 2).min(side + beyond)
        };
        let columns = along(first.x, last.x, self.map.width);
        let rows = along(first.y, last.y, self.map.height);
        rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }
}

/// Clockwise from the top left.
pub(super) fn corners_of(rect: Rect) -> [Pos2; 4] {
    [
        rect.left_top(),
        rect.right_top(),
        rect.right_bottom(),
        rect.left_bottom(),
    ]
}

pub(crate) fn cell_of(place: Pos2) -> Cell {
    Cell::new(place.x.round() as i32, place.y.round() as i32)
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
