// Light is worked out in linear colours. All that leaves a vertex is sRGB, and is blended as that,
// like the flat map.

#import bevy_pbr::mesh_functions::{get_tag, get_world_from_local}
#import bevy_pbr::mesh_view_bindings::view
#ifdef SHADOWS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

struct Light {
    to_sun: vec3<f32>,
    sun: vec3<f32>,
    sky: vec3<f32>,
    bounce: vec3<f32>,
}

struct Setting {
    picture_area: vec4<f32>,
    tint_area: vec4<f32>,
    watched: vec2<f32>,
    swell: f32,
    chequer: f32,
    sink: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> light: Light;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> setting: Setting;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var picture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var picture_filter: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var tint: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var tint_filter: sampler;

const TAU: f32 = 6.2831853;

struct Point {
    @builtin(instance_index) figure: u32,
    @location(0) place: vec3<f32>,
#ifdef MODEL
    @location(1) normal: vec3<f32>,
    // Gloss and glow.
    @location(2) finish: vec2<f32>,
    @location(3) swing: vec2<f32>,
#endif
#ifdef GIVES_WAY
    // The middle of the prop that it belongs to, and half its size.
    @location(4) footing: vec4<f32>,
#endif
#ifndef GROUND
    @location(5) paint: vec4<f32>,
#endif
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
#ifdef GROUND
    @location(0) place: vec2<f32>,
#else
    // A model's alpha is its gloss.
    @location(0) color: vec4<f32>,
#endif
#ifdef GLOSSY
    @location(1) normal: vec3<f32>,
    @location(2) halfway: vec3<f32>,
#endif
#ifdef SHADOWS
    // With the depth in the view.
    @location(3) world: vec4<f32>,
#endif
}

#ifdef GIVES_WAY
// From 0 to 1: how far a prop stands between the camera and the watched actor.
fn in_the_way(footing: vec4<f32>) -> f32 {
    let to_eye = view.world_position - vec3(setting.watched.x, 0.0, setting.watched.y);
    let reach = min(length(to_eye.xz) / to_eye.y, 2.6) * normalize(to_eye.xz + 1e-4);
    var nearest = 1.0;
    for (var share = 0.35; share < 1.1; share += 0.325) {
        let beyond = abs(setting.watched + share * reach - footing.xy) - footing.zw;
        nearest = min(nearest, length(max(beyond, vec2(0.0))));
    }
    return 1.0 - smoothstep(0.0, 0.22, nearest);
}
#endif

@vertex
fn vertex(point: Point) -> Corner {
    let world_from_local = get_world_from_local(point.figure);
    var corner: Corner;
    var place = point.place;
#ifdef MODEL
    let dress = unpack4x8unorm(get_tag(point.figure));
    let own = pow(dress.rgb, vec3(2.2));
    let paint = point.paint.rgb * mix(vec3(1.0), own, point.paint.a);
    let stride = TAU * dress.a;
    place.z -= point.swing.x * sin(stride);
    place.y += 0.5 * max(0.0, point.swing.x * cos(stride)) * f32(dress.a > 0.0);
    let normal = normalize((world_from_local * vec4(point.normal, 0.0)).xyz);
    // Light wraps a little round an edge, as it does on clay.
    let sunny = saturate(0.85 * dot(normal, light.to_sun) + 0.15);
    let lit = light.sun * sunny + mix(light.bounce, light.sky, 0.5 + 0.5 * normal.y);
    let color = paint * mix(lit, vec3(1.1), point.finish.y);
    corner.color = vec4(pow(color, vec3(1.0 / 2.2)), point.finish.x);
#else ifdef GROUND
    corner.place = place.xz;
#else
    corner.color = point.paint;
#endif
#ifdef GIVES_WAY
    place.y *= 1.0 - 0.72 * in_the_way(point.footing);
#endif
    let world = world_from_local * vec4(place, 1.0);
    corner.clip = view.clip_from_world * world;
#ifdef GROUND
    // It counts as a little further away, so that nothing laid on it sinks in.
    corner.clip.z *= 1.0 - setting.sink;
#endif
#ifdef GLOSSY
    corner.normal = normal;
    corner.halfway = normalize(normalize(view.world_position - world.xyz) + light.to_sun);
#endif
#ifdef SHADOWS
    corner.world = vec4(world.xyz, -corner.clip.w);
#endif
    return corner;
}

#ifdef GROUND
fn ground(place: vec2<f32>) -> vec3<f32> {
    let within = (place - setting.picture_area.xy) * setting.picture_area.zw;
    let texel = textureSampleLevel(picture, picture_filter, within, 0.0);
    // The edges are a pixel wide at any distance, so cells that are too small fade to an even tone.
    let pixel = fwidth(place);
    let wave = 2.0 * abs(fract(0.5 * place) - 0.5) - 0.5;
    let side = clamp(wave / pixel, vec2(-1.0), vec2(1.0));
    let strength = saturate(1.0 - 40.0 * texel.a) * saturate(1.5 - 5.0 * (pixel.x + pixel.y));
    var color = texel.rgb * (1.0 + setting.chequer * strength * side.x * side.y);
#ifdef SHORE
    // Ripples run toward the beach, and grow brighter on their way.
    let ripple = abs(fract(3.0 * texel.a + setting.swell) - 0.5);
    let nearness = saturate(24.0 * texel.a) * (1.0 - texel.a) * (1.0 - texel.a);
    color += light.sky * (0.7 * nearness * saturate(6.0 * ripple - 2.2));
#endif
#ifdef TINTED
    let overlay = textureSampleLevel(tint, tint_filter, (place - setting.tint_area.xy) * setting.tint_area.zw, 0.0);
    color = overlay.rgb + color * (1.0 - overlay.a);
#endif
    return color;
}
#endif

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
#ifdef GROUND
    var color = vec4(ground(corner.place), 1.0);
#else ifdef MODEL
    var color = vec4(corner.color.rgb, 1.0);
#else
    var color = corner.color;
#endif
#ifdef GLOSSY
    let facing = dot(normalize(corner.normal), corner.halfway);
    let spot = saturate(70.0 * facing - 68.6);
    let sheen = saturate(5.0 * facing - 4.0);
    let shine = corner.color.a * (0.8 * spot * spot + 0.14 * sheen * sheen);
    color += vec4(shine * (light.sun + light.sky), 0.0);
#endif
#ifdef SHADOWS
    let place = vec4(corner.world.xyz, 1.0);
    let sunny = fetch_directional_shadow(0u, place, light.to_sun, corner.world.w, corner.clip.xy);
    color *= vec4(mix(vec3(0.72, 0.76, 0.83), vec3(1.0), sunny), 1.0);
#endif
    return color;
}
