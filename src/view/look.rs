//! How a world looks. Each registers its own.

use super::board::Look;
use super::theme::Theme;
use crate::sim::{Kind, WorldType};
use bevy::prelude::{App, Resource};
use egui::{Color32, Painter, Rect};

#[derive(Resource, Clone, Default)]
pub(crate) struct Looks(Vec<(&'static WorldType, &'static dyn Look)>);

impl Looks {
    pub fn of(&self, world_type: &WorldType) -> &'static dyn Look {
        let found = self.0.iter().find(|(owner, _)| *owner == world_type);
        found.expect("every world registers a look").1
    }
}

pub(crate) trait LookAppExt {
    fn add_look(&mut self, world_type: &'static WorldType, look: &'static dyn Look) -> &mut Self;
}

impl LookAppExt for App {
    fn add_look(&mut self, world_type: &'static WorldType, look: &'static dyn Look) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Looks>()
            .0
            .push((world_type, look));
        self
    }
}

pub(crate) fn paint_kind(
    painter: &Painter,
    rect: Rect,
    look: &dyn Look,
    kind: &Kind,
    tag: u32,
    theme: Theme,
) {
    let (sprite, tint) = look.icon(kind, tag, theme);
    if (tint.intensity() - theme.panel().intensity()).abs() < 0.25 && tint != Color32::WHITE {
        // It would be lost on the panel.
        painter.rect_filled(rect, 5.0, theme.weak_text());
    }
    sprite.paint(painter, rect, tint);
}
