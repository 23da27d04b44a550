//! Draws the dioramas of each egui pass, and gives way to the flat map if the driver fails on them.

use super::detail::Governor;
use super::frame::FilmWindow;
use super::graphics::PROBATION;
use super::watcher::Report;
use crate::document::notice::Notice;
use crate::sim::Tone;
use crate::text::text;
use crate::ui::activity::Activity;
use crate::ui::settings::{DioramaDetail, DioramaWorks, Settings};
use crate::view::art::WHOLE;
use crate::view::diorama::driver::Driver;
use crate::view::diorama::sets::{self, Order, Orders, PoseSets, Set};
use crate::view::diorama::shot::Shot;
use crate::view::diorama::studio;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy_egui::{
    EguiContext, EguiPostUpdateSet, EguiRenderOutput, EguiTextureHandle, EguiUserTextures,
};
use egui::emath::GuiRounding;
use egui::epaint::Primitive;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    let driver = *app.world().resource::<Driver>();
    if Report::read().flat_drivers.contains(&driver) {
        app.add_systems(Startup, |mut notices: MessageWriter<Notice>| {
            _ = notices.write(failure())
        });
        return;
    }
    studio::prefer(driver);
    Report::update(|report| report.is_diorama_on_trial = true);
    app.add_plugins((PbrPlugin::default(), sets::plugin))
        .insert_resource(DioramaWorks)
        .insert_resource(Governor::new(driver))
        .insert_resource(RenderErrorHandler(fall_back))
        .init_resource::<Trial>()
        .add_systems(
            PostUpdate,
            (
                (order_shots, judge_trial)
                    .chain()
                    .after(FilmWindow)
                    .before(PoseSets),
                show_shots
                    .after(PoseSets)
                    .before(EguiPostUpdateSet::PostProcessOutput),
            ),
        );
}

fn failure() -> Notice {
    let words = text!(
        "The graphics driver failed on the diorama, so the flat map is shown.",
        "Der Grafiktreiber ist am Diorama gescheitert, daher siehst du die flache Karte."
    );
    Notice::new(words, Tone::Warning)
}

fn order_shots(
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    works: Option<Res<DioramaWorks>>,
    pass: Single<(&mut EguiContext, &EguiRenderOutput)>,
    mut governor: ResMut<Governor>,
    mut orders: ResMut<Orders>,
    mut activity: ResMut<Activity>,
) {
    let (mut context, output) = pass.into_inner();
    let shots = output
        .paint_jobs
        .iter()
        .filter_map(|job| Shot::within(&job.primitive));
    let shots: Vec<_> = shots.filter(|_| works.is_some()).collect();
    let former = orders.0.iter().map(|order| &order.shot);
    let is_still = former.clone().eq(shots.iter().map(|(_, shot)| shot));
    if !former
        .map(|shot| shot.lens.bulk)
        .eq(shots.iter().map(|(_, shot)| shot.lens.bulk))
    {
        governor.start_anew();
    }
    governor.note_frame(time.delta(), is_still);
    activity.is_busy |= !shots.is_empty() && governor.awaits_rest();

    let level = match settings.diorama {
        DioramaDetail::Highest => governor.highest(),
        _ => governor.level(),
    };
    let pixels_a_point = context.get_mut().pixels_per_point();
    let order = |(rect, shot): (egui::Rect, _)| {
        let pixels =
            rect.round_to_pixels(pixels_a_point).size() * pixels_a_point * level.resolution;
        Order {
            shot,
            size: vec2(pixels.x, pixels.y).round().as_uvec2().max(UVec2::ONE),
            finish: level.finish,
            is_enlarged: level.resolution < 1.0,
        }
    };
    orders.0 = shots.into_iter().map(order).collect();
}

/// Puts each set's picture in the place of its shot.
fn show_shots(
    sets: Query<&Set>,
    pass: Single<(&mut EguiContext, &mut EguiRenderOutput)>,
    mut textures: ResMut<EguiUserTextures>,
    mut activity: ResMut<Activity>,
) {
    let (mut context, mut output) = pass.into_inner();
    let pixels_a_point = context.get_mut().pixels_per_point();
    let mut sets = sets.iter().sort_by_key::<&Set, _>(|set| set.number);
    output.paint_jobs.retain_mut(|job| {
        let Some((rect, _)) = Shot::within(&job.primitive) else {
            return true;
        };
        let Some(set) = sets.next() else {
            return false;
        };
        activity.is_busy |= set.is_baking || set.frames_to_settle > 0;
        let mut mesh =
            egui::Mesh::with_texture(textures.add_image(EguiTextureHandle::Weak(set.picture.id())));
        mesh.add_rect_with_uv(
            rect.round_to_pixels(pixels_a_point),
            WHOLE,
            egui::Color32::WHITE,
        );
        job.primitive = Primitive::Mesh(mesh);
        true
    });
}

/// The start is on trial, and so are the first dioramas, whenever they come.
#[derive(Resource, Default)]
struct Trial {
    has_shown_diorama: bool,
    /// Since it began.
    passed: (Duration, u32),
    is_over: bool,
}

fn judge_trial(
    time: Res<Time<Real>>,
    orders: Res<Orders>,
    mut trial: ResMut<Trial>,
    mut activity: ResMut<Activity>,
) {
    if !orders.0.is_empty() && !trial.has_shown_diorama {
        *trial = Trial {
            has_shown_diorama: true,
            ..default()
        };
        Report::update(|report| report.is_diorama_on_trial = true);
    } else if !trial.is_over {
        trial.passed = (trial.passed.0 + time.delta(), trial.passed.1 + 1);
        trial.is_over = trial.passed.0 >= PROBATION.0 && trial.passed.1 >= PROBATION.1;
        activity.is_busy = true;
        if trial.is_over {
            Report::update(|report| report.is_diorama_on_trial = false);
        }
    }
}

/// The frame in which the diorama was last drawn.
#[derive(Resource)]
struct FailedAt(u32);

/// The renderer is some frames behind, so errors go on for a moment after the diorama has gone.
fn fall_back(error: &RenderError, world: &mut World, renderer: &mut World) -> RenderErrorPolicy {
    const TRAILING_FRAMES: u32 = 5;
    let frame = world.resource::<bevy::diagnostic::FrameCount>().0;
    if !world.resource::<Orders>().0.is_empty() && world.remove_resource::<DioramaWorks>().is_some()
    {
        world.insert_resource(FailedAt(frame));
        world.write_message(failure());
    }
    match world.get_resource::<FailedAt>() {
        Some(failed)
            if error.ty != ErrorType::DeviceLost
                && frame.wrapping_sub(failed.0) <= TRAILING_FRAMES =>
        {
            RenderErrorPolicy::Ignore
        }
        _ => RenderErrorHandler::default().0(error, world, renderer),
    }
}
