//! Makes the window blend in sRGB, as egui expects and as the recorder does.
//!
//! `bevy_egui` blends in linear light. That gives soft edges a dark fringe, thins dark text, and
//! would make every translucent overlay differ between the window and a video.

use bevy::asset::AssetEventSystems;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::render_resource::{
    PipelineCache, SpecializedRenderPipelines, TextureFormat, TextureViewDescriptor,
};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::render::systems::{EguiPipelines, queue_pipelines_system};
use bevy_egui::render::{EGUI_SHADER_HANDLE, EguiPipeline, EguiPipelineKey};
use bevy_egui::{EguiManagedTextures, EguiPostUpdateSet};

/// Holds sRGB values as they are, with no conversion on reading or writing.
const PLAIN: TextureFormat = TextureFormat::Rgba8Unorm;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up);
    // Before the assets' events go out, or the renderer would get each new texture a frame late.
    app.add_systems(
        PostUpdate,
        read_textures_plainly
            .after(EguiPostUpdateSet::PostProcessOutput)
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

fn set_up(mut commands: Commands, mut shaders: ResMut<Assets<Shader>>) -> Result {
    commands.spawn((
        Camera2d,
        CompositingSpace::Srgb,
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    let shader = Shader::from_wgsl(
        include_str!("../../assets/shaders/srgb_blend.wgsl"),
        "srgb_blend.wgsl",
    );
    Ok(shaders.insert(&EGUI_SHADER_HANDLE, shader)?)
}

fn read_textures_plainly(textures: Res<EguiManagedTextures>, mut images: ResMut<Assets<Image>>) {
    for texture in textures.values() {
        let is_new = images
            .get(&texture.handle)
            .is_some_and(|image| image.texture_view_descriptor.is_none());
        if is_new && let Some(mut image) = images.get_mut(&texture.handle) {
            image.texture_descriptor.view_formats = &[PLAIN];
            image.texture_view_descriptor = Some(TextureViewDescriptor {
                format: Some(PLAIN),
                ..default()
            });
        }
    }
}

fn draw_plainly(
    mut pipelines: ResMut<EguiPipelines>,
    mut specialised: ResMut<SpecializedRenderPipelines<EguiPipeline>>,
    (cache, pipeline): (Res<PipelineCache>, Res<EguiPipeline>),
) {
    for chosen in pipelines.0.values_mut() {
        *chosen = specialised.specialize(
            &cache,
            &pipeline,
            EguiPipelineKey {
                target_format: PLAIN,
            },
        );
    }
}
