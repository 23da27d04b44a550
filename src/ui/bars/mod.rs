//! The bars round the world: at the top, at the foot, and while presenting.

pub mod document_bar;
pub mod presenter;
pub mod speed;
pub mod timeline_bar;
pub mod top_bar;
pub mod transport;
