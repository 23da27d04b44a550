//! The one material of the diorama. A software driver pays for each line of a fragment shader, so
//! light is worked out at the corners or baked, and each surface has only the lines that it needs.

use crate::view::theme::Theme;
use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;

const SHADER: Handle<Shader> = uuid_handle!("5f0c1f6e-7a53-4a0b-9a41-3d1c0d6f2b77");

/// Holds sRGB values as they are, with no conversion on reading or writing.
pub(crate) const PLAIN: TextureFormat = TextureFormat::Rgba8Unorm;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Toy>::default())
        .add_systems(Startup, |mut shaders: ResMut<Assets<Shader>>| -> Result {
            let source = include_str!("../../../assets/shaders/toy.wgsl");
            Ok(shaders.insert(&SHADER, Shader::from_wgsl(source, "toy.wgsl"))?)
        });
}

pub(super) fn picture(size: UVec2, texels: Vec<u8>) -> Image {
    let size = Extent3d {
        width: size.x,
        height: size.y,
        ..default()
    };
    let usage = RenderAssetUsages::RENDER_WORLD;
    Image {
        sampler: ImageSampler::linear(),
        ..Image::new(size, TextureDimension::D2, texels, PLAIN, usage)
    }
}

/// The colours are linear.
#[derive(Clone, Copy, Debug, PartialEq, ShaderType)]
pub(crate) struct Light {
    pub to_sun: Vec3,
    pub sun: Vec3,
    pub sky: Vec3,
    /// What the ground throws back.
    pub bounce: Vec3,
}

impl Light {
    /// An afternoon, or a night with a moon.
    pub fn of(theme: Theme) -> Self {
        let to_sun = vec3(-0.52, 0.76, 0.39).normalize();
        match theme {
            Theme::Light => Self {
                to_sun,
                sun: vec3(0.70, 0.61, 0.46),
                sky: vec3(0.49, 0.54, 0.64),
                bounce: vec3(0.36, 0.34, 0.31),
            },
            Theme::Dark => Self {
                to_sun,
                sun: vec3(0.15, 0.23, 0.41),
                sky: vec3(0.08, 0.11, 0.27),
                bounce: vec3(0.06, 0.07, 0.17),
            },
        }
    }

    /// At night, with this share of the day's light.
    fn brightened(theme: Theme, share: f32) -> Self {
        let (own, day) = (Self::of(theme), Self::of(Theme::Light));
        Self {
            sun: own.sun.lerp(day.sun, share),
            sky: own.sky.lerp(day.sky, 0.8 * share),
            bounce: own.bounce.lerp(day.bounce, 0.6 * share),
            ..own
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, ShaderType)]
pub(super) struct Setting {
    /// What the textures cover: a corner, and the reciprocal of the size.
    pub picture_area: Vec4,
    pub tint_area: Vec4,
    /// The place of the actor for whom props give way.
    pub watched: Vec2,
    /// From 0 to 1 and round again, for the waves.
    pub swell: f32,
    /// How much every other cell is lighter.
    pub chequer: f32,
    /// The share by which the ground counts as further away.
    pub sink: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    Matte,
    Glossy,
    Scenery,
    /// Scenery that ducks for the watched actor.
    GivingWay,
    /// Its picture has the light in it.
    Ground,
    /// The same, with waves.
    Shore,
    /// Colours that are laid over the rest.
    Marks,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug, PartialEq)]
#[bind_group_data(Variant)]
pub(super) struct Toy {
    #[uniform(0)]
    pub light: Light,
    #[uniform(1)]
    pub setting: Setting,
    #[texture(2)]
    #[sampler(3)]
    pub picture: Option<Handle<Image>>,
    /// The overlays.
    #[texture(4)]
    #[sampler(5)]
    pub tint: Option<Handle<Image>>,
    pub surface: Surface,
    pub has_shadow_map: bool,
}

impl Toy {
    pub fn new(surface: Surface, theme: Theme) -> Self {
        Self {
            light: match surface {
                // Figures keep their colours, since those tell who is who.
                Surface::Matte | Surface::Glossy => Light::brightened(theme, 0.65),
                // Barriers have to stand out from the ground.
                Surface::Scenery | Surface::GivingWay => Light::brightened(theme, 0.27),
                Surface::Ground | Surface::Shore | Surface::Marks => Light::of(theme),
            },
            setting: default(),
            picture: None,
            tint: None,
            surface,
            has_shadow_map: false,
        }
    }
}

/// Each has a shader of its own.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    surface: Surface,
    is_tinted: bool,
    has_shadow_map: bool,
}

impl From<&Toy> for Variant {
    fn from(toy: &Toy) -> Self {
        Self {
            surface: toy.surface,
            is_tinted: toy.tint.is_some(),
            has_shadow_map: toy.has_shadow_map,
        }
    }
}

impl Variant {
    fn switches(self) -> Vec<&'static str> {
        let mut switches = match self.surface {
            Surface::Matte | Surface::Scenery => vec!["MODEL"],
            Surface::Glossy => vec!["MODEL", "GLOSSY"],
            Surface::GivingWay => vec!["MODEL", "GIVES_WAY"],
            Surface::Ground => vec!["GROUND"],
            Surface::Shore => vec!["GROUND", "SHORE"],
            Surface::Marks => vec![],
        };
        switches.extend(self.is_tinted.then_some("TINTED"));
        switches.extend(self.has_shadow_map.then_some("SHADOWS"));
        switches
    }
}

impl Material for Toy {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.surface {
            Surface::Marks => AlphaMode::Premultiplied,
            _ => AlphaMode::Opaque,
        }
    }

    fn enable_prepass() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if key.bind_group_data.surface == Surface::Marks {
            descriptor.primitive.cull_mode = None;
        }
        let fragment = descriptor
            .fragment
            .iter_mut()
            .map(|stage| &mut stage.shader_defs);
        for defined in fragment.chain([&mut descriptor.vertex.shader_defs]) {
            defined.extend(key.bind_group_data.switches().into_iter().map(Into::into));
        }
        Ok(())
    }
}
