//! One frame: ticks from `FixedUpdate`, then the panels and their requests. The simulation on screen lives in the app's `World`.

use crate::record::Textures;
use crate::sim::Deadline;
use crate::ui::{self, Desk};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPostUpdateSet, EguiPrimaryContextPass, EguiRenderOutput, PrimaryEguiContext};
use std::time::Duration;

/// Fine enough that gliding looks even on any screen.
const FIXED_STEPS_A_SECOND: f64 = 240.0;
/// The part of a frame that ticks may take. The rest is for drawing and input.
const TICK_BUDGET: Duration = Duration::from_millis(12);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Time::<Fixed>::from_hz(FIXED_STEPS_A_SECOND))
        .init_resource::<FrameDeadline>()
        .add_systems(First, |mut frame_deadline: ResMut<FrameDeadline>| frame_deadline.0 = None)
        .add_systems(FixedUpdate, advance)
        .add_systems(EguiPrimaryContextPass, show_panels)
        .add_systems(
            PostUpdate,
            film_window.after(EguiPostUpdateSet::ProcessOutput).before(EguiPostUpdateSet::PostProcessOutput),
        )
        .edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
}

/// Set by a frame's first fixed step, which therefore always gets to tick.
#[derive(Resource, Default)]
struct FrameDeadline(Option<Deadline>);

fn advance(world: &mut World) {
    let seconds = world.resource::<Time<Fixed>>().delta_secs_f64();
    let frame_deadline = &mut world.resource_mut::<FrameDeadline>().into_inner().0;
    let (has_passed, deadline) = (
        frame_deadline.is_some_and(Deadline::has_passed),
        *frame_deadline.get_or_insert_with(|| Deadline::after(TICK_BUDGET)),
    );
    world.resource_scope(|world, mut desk: Mut<Desk>| {
        // A slow frame owes many steps. With a heavy tick in each, the next frame would be slower still.
        if has_passed { desk.linger(world, seconds) } else { desk.advance(world, seconds, deadline) }
    });
}

fn show_panels(world: &mut World) -> Result {
    let context =
        world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world)?.get_mut().clone();
    let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut root = egui::Ui::new(context, "root".into(), builder);
    world.resource_scope(|world, mut desk: Mut<Desk>| ui::show(&mut root, &mut desk, world));
    Ok(())
}

/// Carries out the panels' requests at the end of a frame, and says whether anything was going on before.
pub(super) fn catch_up(world: &mut World) -> bool {
    world.resource_scope(|world, mut desk: Mut<Desk>| {
        let was_busy = desk.is_busy(world);
        desk.catch_up(world);
        was_busy
    })
}

/// Keeps a copy of egui's textures, so that a recording of the whole window can start at any time.
fn film_window(
    mut desk: ResMut<Desk>,
    mut textures: Local<Textures>,
    mut contexts: Query<(&mut EguiContext, &EguiRenderOutput)>,
) {
    for (mut context, output) in &mut contexts {
        textures.follow(&output.textures_delta);
        desk.film_window(&output.paint_jobs, &textures, context.get_mut().viewport_rect());
    }
}
