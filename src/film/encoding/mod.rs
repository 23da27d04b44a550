//! From frames to an MP4, a GIF or PNG files.
//!
//! Three stages overlap: the caller composes a frame, one thread rasterises, and one encodes.

mod aac;
mod gif_palette;
mod gif_sink;
mod h264;
mod h264_level;
mod h264_settings;
mod h264_source;
mod mp4_index;
mod mp4_sink;
pub mod pipeline;
pub mod png_sink;
pub mod sink;
pub mod weighing;
