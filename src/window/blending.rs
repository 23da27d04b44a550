//! Makes the window blend in sRGB, as egui expects and as the recorder does.
//!
//! `bevy_egui` blends in linear light. That gives soft edges a dark fringe, thins dark text, and
//! would make every translucent overlay differ between the window and a video.

use crate::view::diorama::material::PLAIN;
use crate::view::diorama::sets::has_plain_targets;
use bevy::asset::AssetEventSystems;
use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, SpecializedRenderPipelines, TextureFormat};
use bevy::render::renderer::RenderAdapter;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::render::systems::{EguiPipelines, queue_pipelines_system};
use bevy_egui::render::{EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey};
use bevy_egui::{EguiManagedTextures, EguiPostUpdateSet};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up);
    app.add_systems(
        PostUpdate,
        (
            // `bevy_egui` converts the colours that it writes into a texture of any other format.
            label_textures(TextureFormat::Rgba8UnormSrgb)
                .before(EguiPostUpdateSet::PostProcessOutput),
            label_textures(PLAIN).after(EguiPostUpdateSet::PostProcessOutput),
            // Or the renderer would get each new texture a frame late.
        )
            .before(AssetEventSystems),
    );
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(
            Render,
            draw_plainly
                .in_set(RenderSystems::Queue)
                .after(queue_pipelines_system),
        );
    }
}

fn set_up(
    adapter: Res<RenderAdapter>,
    mut commands: Commands,
    mut shaders: ResMut<Assets<Shader>>,
) -> Result {
    commands
        .spawn((
            Camera2d,
            CompositingSpace::Srgb,
            Msaa::Off,
            Tonemapping::None,
            DebandDither::Disabled,
        ))
        .insert_if(Hdr, || target_format(&adapter) != PLAIN);
    let shader = Shader::from_wgsl(
        include_str!("../../assets/shaders/srgb_blend.wgsl"),
        "srgb_blend.wgsl",
    );
    Ok(shaders.insert(&EGUI_SHADER_HANDLE, shader)?)
}

/// Changes how their bytes are read, and none of the bytes. OpenGL has no views that could do that.
fn label_textures(
    format: TextureFormat,
) -> impl Fn(Res<EguiManagedTextures>, ResMut<Assets<Image>>) {
    move |textures, mut images| {
        for texture in textures.values() {
            if let Some(image) = images.get_mut_untracked(&texture.handle) {
                image.texture_descriptor.format = format;
            }
        }
    }
}

fn target_format(adapter: &RenderAdapter) -> TextureFormat {
    match has_plain_targets(adapter) {
        true => PLAIN,
        false => TextureFormat::Rgba16Float,
    }
}

fn draw_plainly(
    mut pipelines: ResMut<EguiPipelines>,
    mut specialised: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    (cache, pipeline): (Res<PipelineCache>, Res<EguiPipeline>),
    adapter: Res<RenderAdapter>,
) {
    for chosen in pipelines.0.values_mut() {
        *chosen = specialised.specialize(
            &cache,
            &pipeline,
            EguiPipelineKey {
                target_format: target_format(&adapter),
            },
        );
    }
}
