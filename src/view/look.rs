//! How a world looks, and the cues over it. Each registers its own.

use super::board::Look;
use super::stage::{CueLook, StageLook};
use super::theme::Theme;
use crate::sim::{Kind, WorldType};
use bevy::prelude::{App, Resource};
use egui::{Color32, Painter, Rect};

#[derive(Resource, Clone, Default)]
pub(crate) struct Looks {
    worlds: Vec<(&'static WorldType, &'static dyn Look)>,
    cues: Option<&'static dyn CueLook>,
}

impl Looks {
    pub fn of(&self, world_type: &WorldType) -> &'static dyn Look {
        let found = self.worlds.iter().find(|(owner, _)| *owner == world_type);
        found.expect("every world registers a look").1
    }

    pub fn of_stage(&self, world_type: &WorldType) -> StageLook {
        StageLook {
            world: self.of(world_type),
            cues: self.cues.expect("films register how cues look"),
        }
    }
}

pub(crate) trait LookAppExt {
    fn add_look(&mut self, world_type: &'static WorldType, look: &'static dyn Look) -> &mut Self;

    fn set_cue_look(&mut self, look: &'static dyn CueLook) -> &mut Self;
}

impl LookAppExt for App {
    fn add_look(&mut self, world_type: &'static WorldType, look: &'static dyn Look) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Looks>()
            .worlds
            .push((world_type, look));
        self
    }

    fn set_cue_look(&mut self, look: &'static dyn CueLook) -> &mut Self {
        self.world_mut().get_resource_or_init::<Looks>().cues = Some(look);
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
