//! Pictures without a window or a graphics driver, so they are the same on every machine.
//!
//! The [`composer`] turns a run into a [`frame`] of triangles, and the [`raster`]iser draws that.

pub mod composer;
pub mod frame;
pub mod picture;
pub mod raster;
mod shading;
pub mod thumbnail;
