//! The bare forms from which models are put together. Each lies round the origin, with y up.

use bevy::prelude::*;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

#[derive(Clone, Default)]
pub(crate) struct Shape {
    pub points: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// A net whose rows go from the top down, and whose columns go once round the y axis.
    fn net(rows: usize, columns: usize, at: impl Fn(usize, usize) -> (Vec3, Vec3)) -> Self {
        let places = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let (points, normals): (Vec<_>, Vec<_>) =
            places.clone().map(|(row, column)| at(row, column)).unzip();
        let index = |row: usize, column: usize| (row * columns + column % columns) as u32;
        let has_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| points[corner as usize]);
            (b - a).cross(c - a).length_squared() > 1e-14
        };
        let triangles = places
            .filter(|(row, _)| row + 1 < rows)
            .flat_map(|(row, column)| {
                let [here, next] = [column, column + 1].map(|column| index(row, column));
                let [below, below_next] = [column, column + 1].map(|column| index(row + 1, column));
                [[here, next, below], [next, below_next, below]]
            })
            .filter(has_area)
            .collect();
        Self {
            points,
            normals,
            triangles,
        }
    }

    /// An outline of radii and heights, from the top down, turned round the y axis. A point that
    /// is given twice makes a sharp edge.
    pub fn turned(outline: &[Vec2], sides: usize) -> Self {
        Self::net(outline.len(), sides, |row, side| {
            let before = outline[row.saturating_sub(1)];
            let after = outline[(row + 1).min(outline.len() - 1)];
            let point = outline[row];
            let along = (point - before).normalize_or_zero() + (after - point).normalize_or_zero();
            let outward = match point.x {
                0.0 => Vec2::Y * along.x.signum(),
                _ => along.perp().normalize_or(Vec2::Y),
            };
            let round = Vec2::from_angle(TAU * side as f32 / sides as f32);
            let lifted = |flat: Vec2| vec3(flat.x * round.x, flat.y, flat.x * round.y);
            (lifted(point), lifted(outward))
        })
    }

    /// Of radius 1, from the top down to this angle.
    pub fn cap(angle: f32, sides: usize) -> Self {
        let rings = (sides as f32 * angle / TAU).ceil().max(1.0) as usize;
        Self::net(rings + 1, sides, |ring, side| {
            let down = Vec2::from_angle(angle * ring as f32 / rings as f32);
            let round = Vec2::from_angle(TAU * side as f32 / sides as f32);
            let point = vec3(down.y * round.x, down.x, down.y * round.y);
            (point, point)
        })
    }

    pub fn ball(sides: usize) -> Self {
        Self::cap(PI, sides)
    }

    /// It has no bottom. Each rounded edge has so many facets.
    pub fn cushion(half: Vec3, radius: f32, facets: usize) -> Self {
        let steps = facets + 1;
        let core = (half - radius).max(Vec3::ZERO);
        Self::net(steps + 2, 4 * steps, |row, column| {
            let (quarter, step) = (column / steps, column % steps);
            let angle = FRAC_PI_2 * (quarter as f32 + step as f32 / facets as f32);
            let round = Vec2::from_angle(angle);
            let corner = Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + 0.5)).signum();
            let down = Vec2::from_angle(
                FRAC_PI_2 * row.clamp(1, steps).saturating_sub(1) as f32 / facets as f32,
            );
            let normal = vec3(down.y * round.x, down.x, down.y * round.y);
            let point = core * vec3(corner.x, 1.0, corner.y) + radius * normal;
            match row {
                0 => (Vec3::Y * half.y, normal),
                _ if row > steps => (point.with_y(-half.y), normal),
                _ => (point, normal),
            }
        })
    }

    /// With sharp edges, and no bottom.
    pub fn block(half: Vec3) -> Self {
        let mut shape = Self::default();
        for normal in [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
            let across = normal.zxy();
            let up = normal.cross(across);
            let first = shape.points.len() as u32;
            for corner in [-across - up, across - up, across + up, up - across] {
                shape.points.push((normal + corner) * half);
                shape.normals.push(normal);
            }
            shape
                .triangles
                .extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| first + corner)));
        }
        shape
    }

    /// Along a path, with a radius at each of its points.
    pub fn tube(path: &[(Vec3, f32)], sides: usize) -> Self {
        let whole = (path[0].0 - path[path.len() - 1].0).normalize();
        let frame = Quat::from_rotation_arc(Vec3::Y, whole);
        Self::net(path.len(), sides, |row, side| {
            let back = path[row.saturating_sub(1)].0 - path[(row + 1).min(path.len() - 1)].0;
            let bend = Quat::from_rotation_arc(whole, back.normalize());
            let round = Vec2::from_angle(TAU * side as f32 / sides as f32);
            let normal = bend * frame * vec3(round.x, 0.0, round.y);
            (path[row].0 + path[row].1 * normal, normal)
        })
    }

    /// A flat outline round the origin, which faces up. It goes from x toward z.
    pub fn fan(outline: impl Iterator<Item = Vec3>) -> Self {
        let points: Vec<_> = std::iter::once(Vec3::ZERO).chain(outline).collect();
        let count = points.len() as u32 - 1;
        Self {
            normals: vec![Vec3::Y; points.len()],
            triangles: (0..count)
                .map(|at| [0, 1 + (at + 1) % count, 1 + at])
                .collect(),
            points,
        }
    }

    pub fn moved(mut self, by: Transform) -> Self {
        for (point, normal) in self.points.iter_mut().zip(&mut self.normals) {
            *point = by.transform_point(*point);
            *normal = by.rotation * (*normal / by.scale).normalize();
        }
        self
    }

    pub fn at(self, place: Vec3) -> Self {
        self.moved(Transform::from_translation(place))
    }

    pub fn sized(self, size: Vec3) -> Self {
        self.moved(Transform::from_scale(size))
    }

    pub fn rotated(self, by: Quat) -> Self {
        self.moved(Transform::from_rotation(by))
    }

    /// Its top then points this way.
    pub fn toward(self, direction: Vec3) -> Self {
        self.rotated(Quat::from_rotation_arc(Vec3::Y, direction.normalize()))
    }

    /// The normals stay, so this is for small changes.
    pub fn bent(mut self, bend: impl Fn(Vec3) -> Vec3) -> Self {
        self.points
            .iter_mut()
            .for_each(|point| *point = bend(*point));
        self
    }
}
