//! The whole product without a display: through its messages, and through its panels.

mod app;
mod documents;
mod driver;
mod model;
mod monkey;
mod panels;
mod timeline;
