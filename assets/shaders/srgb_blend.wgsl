// Textures, tints and the target all hold premultiplied sRGB, so nothing is converted.

struct Placement {
    scale: vec2<f32>,
    shift: vec2<f32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@group(0) @binding(0) var<uniform> placement: Placement;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

@vertex
fn vs_main(@location(0) point: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Corner {
    return Corner(vec4(point * placement.scale + placement.shift, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(corner: Corner) -> @location(0) vec4<f32> {
    // Flat colour points at a white texel. Without a graphics card, reading it takes time.
    if all(corner.uv == vec2(0.0)) {
        return corner.tint;
    }
    return corner.tint * textureSampleLevel(picture, filtering, corner.uv, 0.0);
}
