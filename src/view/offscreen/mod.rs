//! Pictures without a window.
//!
//! The [`composer`] turns a run into a [`frame`] of triangles, and the [`raster`]iser draws that. It
//! needs no graphics driver, so a flat map is the same on every machine. The [`renderer`] adds dioramas.

pub mod composer;
pub mod frame;
pub mod picture;
pub mod raster;
pub mod renderer;
mod shading;
pub mod thumbnail;
