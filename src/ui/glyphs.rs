//! Fetches the system's fonts in the background when a character has come out as a box.

use super::activity::Activity;
use super::slots::{PanelAppExt, Slot};
use crate::jobs::Job;
use crate::view::fonts::{self, GlyphWatch};
use bevy::prelude::{App, InMut, Local, ResMut};
use egui::Ui;
use egui::epaint::text::FontInsert;

pub(super) fn plugin(app: &mut App) {
    app.add_panel(Slot::EndOfPass, fetch_fonts);
}

fn fetch_fonts(
    InMut(ui): InMut<Ui>,
    mut activity: ResMut<Activity>,
    mut watch: Local<GlyphWatch>,
    mut search: Local<Option<Job<Vec<FontInsert>>>>,
) {
    activity.is_busy |= search.is_some();
    if let Some(found) = search.as_mut().and_then(Job::poll) {
        *search = None;
        for font in found.unwrap_or_default() {
            ui.ctx().add_font(font);
        }
    } else if search.is_none() {
        let missing = watch.newly_missing(ui.ctx());
        if !missing.is_empty() {
            *search = Some(Job::start(|_| fonts::of_system_for(missing)));
            activity.is_busy = true;
        }
    }
}
