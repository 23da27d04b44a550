//! The worlds as lit models, drawn by Bevy's 3D renderer.
//!
//! A stage leaves a [`shot`] among its triangles: what is to be seen, and through which [`lens`].
//! The systems of [`sets`] pose entities for it, and their camera draws into an image. They run in
//! the window's app, and for films in the [`studio`].

pub mod driver;
pub mod field;
pub mod ground;
pub mod lens;
pub mod marks;
pub mod material;
pub mod model;
pub mod relief;
pub mod sets;
pub mod shapes;
pub mod shot;
pub mod site;
pub mod studio;
pub mod trinkets;
