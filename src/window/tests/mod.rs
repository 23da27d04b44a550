//! The whole product without a display: through its messages, and through its panels.

mod app;
mod documents;
mod driver;
mod fitting;
mod model;
mod monkey;
mod panels;
mod timeline;
mod tuning;
