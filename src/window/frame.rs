//! One frame's egui pass, and the last one.

use crate::document::shut_down;
use crate::film::panels::filming::Filming;
use crate::ui::layout;
use crate::view::offscreen::frame::Textures;
use bevy::prelude::*;
use bevy::window::ExitSystems;
use bevy_egui::{
    EguiContext, EguiPostUpdateSet, EguiPrimaryContextPass, EguiRenderOutput, PrimaryEguiContext,
};

/// Copies the pass while it still holds its shots.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct FilmWindow;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_panels)
        .add_systems(
            PostUpdate,
            film_window
                .in_set(FilmWindow)
                .after(EguiPostUpdateSet::ProcessOutput)
                .before(EguiPostUpdateSet::PostProcessOutput),
        )
        .add_systems(
            Last,
            shut_down.run_if(on_message::<AppExit>).after(ExitSystems),
        );
}

/// Exclusive, because the layout runs each panel as a system of its own.
fn show_panels(world: &mut World) -> Result {
    let context = world
        .query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>()
        .single_mut(world)?
        .get_mut()
        .clone();
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    layout::show(&mut egui::Ui::new(context, "root".into(), builder), world);
    Ok(())
}

/// Keeps a copy of egui's textures, so that a recording of the whole window can start at any time.
fn film_window(
    mut filming: ResMut<Filming>,
    mut textures: Local<Textures>,
    mut contexts: Query<(&mut EguiContext, &EguiRenderOutput)>,
) {
    for (mut context, output) in &mut contexts {
        textures.follow(&output.textures_delta);
        filming.film_window(
            &output.paint_jobs,
            &textures,
            context.get_mut().viewport_rect(),
        );
    }
}
