//! A way to draw: an interface to the graphics card, or to software in its place.

use super::shot::Finish;
use crate::text::Text;
use crate::text::text;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapter;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::renderer::RenderInstance;
use bevy::render::renderer::RenderQueue;
use bevy::render::renderer::WgpuWrapper;
use bevy::render::settings::RenderCreation;
use bevy::render::settings::WgpuSettings;
use bevy::tasks::block_on;
use bevy::winit::DisplayHandleWrapper;
use serde::Deserialize;
use serde::Serialize;
use std::sync::Arc;
use wgpu::Backends;
use wgpu::DeviceType;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Api {
    Dx12,
    Metal,
    Vulkan,
    Gl,
}

impl Api {
    /// The best first.
    const OF_SYSTEM: &[Self] = cfg_select! {
        windows => &[Self::Dx12, Self::Vulkan, Self::Gl],
        target_os = "macos" => &[Self::Metal],
        _ => &[Self::Vulkan, Self::Gl],
    };

    fn backend(self) -> Backends {
        match self {
            Self::Dx12 => Backends::DX12,
            Self::Metal => Backends::METAL,
            Self::Vulkan => Backends::VULKAN,
            Self::Gl => Backends::GL,
        }
    }
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Driver {
    api: Api,
    pub software: bool,
}

impl Driver {
    /// The remembered one, then those of a graphics card, then those in software.
    pub fn candidates(remembered: Option<Self>, failed: &[Self], allowed: Backends) -> Vec<Self> {
        let of_sort = |software| {
            Api::OF_SYSTEM
                .iter()
                .map(move |&api| Self { api, software })
        };
        let mut all: Vec<_> = of_sort(false).chain(of_sort(true)).collect();
        all.retain(|driver| allowed.contains(driver.api.backend()) && !failed.contains(driver));
        all.sort_by_key(|driver| Some(*driver) != remembered);
        all
    }

    pub fn name(self) -> Text {
        let api = Text::same(match self.api {
            Api::Dx12 => "Direct3D 12",
            Api::Metal => "Metal",
            Api::Vulkan => "Vulkan",
            Api::Gl => "OpenGL",
        });
        match self.software {
            true => api.join(", ", text!("in software", "in Software")),
            false => api,
        }
    }

    /// Under OpenGL, shadow maps come out wrong.
    pub fn best_finish(self) -> Finish {
        match self.api {
            Api::Gl => Finish::Smooth,
            _ => Finish::Shadowed,
        }
    }

    /// Bevy's own way panics where this gives `None`, and does not tell OpenGL of the display.
    pub fn open(self, display: Option<&DisplayHandleWrapper>) -> Option<RenderCreation> {
        let settings = WgpuSettings::default();
        let mut descriptor = match display {
            Some(display) => wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(
                display.0.clone(),
            )),
            None => wgpu::InstanceDescriptor::new_without_display_handle_from_env(),
        };
        descriptor.backends = self.api.backend();
        descriptor.backend_options.dx12.shader_compiler = settings.dx12_shader_compiler;
        descriptor
            .flags
            .remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        let instance = wgpu::Instance::new(descriptor);
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: settings.power_preference,
            force_fallback_adapter: self.software,
            compatible_surface: None,
        };
        let adapter = block_on(instance.request_adapter(&wanted)).ok()?;
        let info = adapter.get_info();
        if (info.device_type == DeviceType::Cpu) != self.software {
            return None;
        }
        let limits = adapter.limits();
        let needs = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits {
                // With more, Bevy adds a compute shader that OpenGL cannot run.
                max_storage_textures_per_shader_stage: limits
                    .max_storage_textures_per_shader_stage
                    .min(4),
                ..limits
            },
            ..default()
        };
        let (device, queue) = block_on(adapter.request_device(&needs)).ok()?;
        Some(RenderCreation::manual(
            device.into(),
            RenderQueue(Arc::new(WgpuWrapper::new(queue))),
            RenderAdapterInfo(WgpuWrapper::new(info)),
            RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
            RenderInstance(Arc::new(WgpuWrapper::new(instance))),
        ))
    }
}

#[cfg(all(test, target_os = "linux"))]
#[test]
fn a_graphics_card_comes_before_software_and_what_has_failed_is_left_out() {
    let [vulkan, gl, soft_vulkan, soft_gl] = [
        (Api::Vulkan, false),
        (Api::Gl, false),
        (Api::Vulkan, true),
        (Api::Gl, true),
    ]
    .map(|(api, software)| Driver { api, software });
    assert_eq!(
        Driver::candidates(None, &[], Backends::all()),
        [vulkan, gl, soft_vulkan, soft_gl]
    );
    assert_eq!(
        Driver::candidates(Some(soft_gl), &[vulkan], Backends::all()),
        [soft_gl, gl, soft_vulkan]
    );
    assert_eq!(
        Driver::candidates(Some(vulkan), &[gl], Backends::GL),
        [soft_gl]
    );
}
