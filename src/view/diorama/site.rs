//! All of a diorama that stands still: its ground, and the props on that.

use super::field::Field;
use super::ground::{BakedGround, Land, bake};
use super::material::Light;
use super::model::{Detail, Model};
use super::relief::Relief;
use crate::digest::Digest;
use crate::view::theme::Theme;
use bevy::prelude::*;
use egui::Color32;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// A map has up to so many plots along its long side, and a plot is at least so many cells wide.
const PLOTS_ACROSS: f32 = 12.0;
const SMALLEST_PLOT: f32 = 5.0;

/// A piece of scenery.
#[derive(Clone, Copy)]
pub(crate) struct Prop {
    pub area: Rect,
    /// Gives its model in place, standing at height 0.
    pub build: fn(Rect, Detail) -> Model,
}

/// Props that lie close together and are one mesh. So painting builds only that anew, and each
/// has the detail that its distance needs.
pub(crate) struct Plot {
    props: Vec<Prop>,
    relief: Relief,
    pub area: Rect,
    pub gives_way: bool,
    /// Plots that look alike have the same.
    pub digest: u64,
}

impl Plot {
    fn new(props: Vec<Prop>, relief: Relief, gives_way: bool) -> Arc<Self> {
        let bits =
            |area: Rect| [area.min, area.max].map(|corner| corner.to_array().map(f32::to_bits));
        let identities: Vec<_> = props
            .iter()
            .map(|prop| (bits(prop.area), prop.build as usize))
            .collect();
        Arc::new(Self {
            area: props
                .iter()
                .fold(Rect::EMPTY, |all, prop| all.union(prop.area)),
            digest: Digest::of(&(identities, bits(relief.map))),
            props,
            relief,
            gives_way,
        })
    }

    pub(super) fn to_mesh(&self, detail: Detail) -> Mesh {
        let mut model = Model::default();
        let mut footings = Vec::new();
        for Prop { area, build } in &self.props {
            let lift = Transform::from_xyz(0.0, self.relief.at(area.center()), 0.0);
            model.add_model(&build(*area, detail), lift);
            let footing = Vec4::from((area.center(), area.half_size()));
            footings.resize(model.count_points(), footing);
        }
        model
            .into_mesh()
            .with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, footings)
    }
}

/// How many texels the ground gets.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Grain {
    /// Quick enough for each stroke of a brush.
    Draft,
    Fine,
}

/// What a world says of its place.
pub(crate) struct SitePlan {
    /// That of the ground.
    pub area: Rect,
    pub land: Box<dyn Land>,
    /// Water is part of the ground then, and moves.
    pub has_shore: bool,
    /// How much every other cell is lighter.
    pub chequer: f32,
    /// What carries or frames the ground.
    pub base: Vec<Prop>,
    pub props: Vec<Prop>,
    /// What the diorama stands on or in.
    pub beyond: Color32,
}

pub(crate) struct Site {
    pub plan: SitePlan,
    pub theme: Theme,
    pub plots: Vec<Arc<Plot>>,
    grounds: [OnceLock<BakedGround>; 2],
}

impl Site {
    pub fn new(plan: SitePlan, relief: Relief, theme: Theme) -> Self {
        let side = (plan.area.size().max_element() / PLOTS_ACROSS).max(SMALLEST_PLOT);
        let mut near = BTreeMap::<_, Vec<_>>::new();
        for prop in &plan.props {
            let plot = ((prop.area.center() - plan.area.min) / side).as_ivec2();
            near.entry(plot.to_array()).or_default().push(*prop);
        }
        // Where there is relief, props are too low to hide anybody.
        let gives_way = relief.height == 0.0;
        let plots = near
            .into_values()
            .map(|props| Plot::new(props, relief, gives_way));
        let base = plan
            .base
            .iter()
            .map(|prop| Plot::new(vec![*prop], relief, false));
        Self {
            plots: plots.chain(base).collect(),
            plan,
            theme,
            grounds: default(),
        }
    }

    /// Bakes it, unless that has been done.
    pub fn ground(&self, grain: Grain) -> &BakedGround {
        self.grounds[grain as usize].get_or_init(|| {
            let (texels, detail) = match grain {
                Grain::Draft => (70_000.0, Detail::Speck),
                Grain::Fine => (900_000.0, Detail::Plain),
            };
            let plan = &self.plan;
            let props = plan.props.iter().chain(&plan.base);
            let models = props.map(|prop| (prop.build)(prop.area, detail));
            bake(
                Field::over(plan.area, texels),
                &*plan.land,
                models,
                &Light::of(self.theme),
            )
        })
    }

    pub fn is_baked(&self, grain: Grain) -> bool {
        self.grounds[grain as usize].get().is_some()
    }
}
