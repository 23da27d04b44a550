//! What is shown with the world: overlays, the selected actor, a cue's caption, and the note on a
//! changed parameter.

use super::camera::CameraRig;
use super::pace::{PlayTime, Played};
use crate::document::entity::Shown;
use crate::document::presentation::{Cue, Overlays, Presentation};
use crate::sim::{Fields, Identity, Piece, Roster, Simulation, world_type};
use crate::sim::{Param, Params};
use crate::text::Text;
use bevy::prelude::*;

const NOTE_SECONDS: f64 = 3.0;

#[derive(Component, Clone)]
pub(crate) struct Annotations {
    pub overlays: Overlays,
    pub selected: Option<Identity>,
    /// The parameter whose meaning the world shows.
    pub explained: Option<&'static Param>,
    /// The parameters that stay in view.
    pub pinned: Vec<&'static Param>,
    pub caption: Option<Text>,
    /// With the seconds that it has left.
    note: Option<(Text, f64)>,
}

impl Annotations {
    pub fn new(presentation: &Presentation, params: &Params) -> Self {
        let pinned = presentation.view.pinned.iter();
        Self {
            explained: None,
            pinned: pinned.filter_map(|key| params.find(key).ok()).collect(),
            overlays: presentation.view.overlays.clone(),
            selected: None,
            caption: None,
            note: None,
        }
    }

    pub fn note(&self) -> Option<&Text> {
        self.note.as_ref().map(|(note, _)| note)
    }

    pub(super) fn show_note(&mut self, note: Option<Text>) {
        self.note = note.map(|note| (note, NOTE_SECONDS));
    }

    fn show_cue(&mut self, cue: &Cue, camera: &mut CameraRig, world: &World) {
        if let Some(caption) = &cue.caption {
            self.caption = Some(caption.clone()).filter(|caption| !caption.en.is_empty());
        }
        if let Some(overlays) = &cue.overlays {
            self.overlays = overlays.clone();
        }
        if let Some(view) = cue.camera {
            camera.glide_to(view);
            self.selected = None;
        }
        if let Some(name) = &cue.follow {
            self.selected = find_mover(world, name);
            camera.followed = self.selected;
        }
    }
}

pub(super) fn follow_run(
    time: Res<PlayTime>,
    mut played: ResMut<Messages<Played>>,
    run: Single<(&Simulation, &Presentation, &mut Annotations, &mut CameraRig), With<Shown>>,
) {
    let (simulation, presentation, mut annotations, mut camera) = run.into_inner();
    annotations.note.take_if(|(_, left)| {
        *left -= time.seconds;
        *left <= 0.0
    });
    for event in played.drain() {
        match event {
            Played::Seeked => annotations.caption = None,
            Played::Cue(number) => {
                annotations.show_cue(&presentation.cues[number], &mut camera, simulation.world())
            }
            Played::Setting(edit) => {
                annotations.show_note(Some(edit.describe(simulation.world_type())))
            }
        }
    }
}

/// The first mover that a cue's `follow` names.
fn find_mover(world: &World, name: &str) -> Option<Identity> {
    let is_named = |entity: &Entity| {
        Piece::of(world, *entity).is_some_and(|piece| {
            let mut fields = Fields::new();
            world_type(world).notation.describe(&piece, &mut fields);
            piece.kind.name == name || fields.values().any(|value| value == name)
        })
    };
    world
        .get(world.resource::<Roster>().entities().find(is_named)?)
        .copied()
}
