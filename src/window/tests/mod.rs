//! The whole product without a display: through its messages, and through its panels.

mod app;
mod diorama;
mod documents;
mod driver;
mod editor;
mod fitting;
mod lesson;
mod model;
mod monkey;
mod panels;
mod pictures;
mod reference;
mod state_machines;
mod strip;
mod study;
mod takes;
mod talks;
mod timeline;
mod tournament;
mod tuning;
