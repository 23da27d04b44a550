//! A button for each file that was used lately.

use super::context::PanelContext;
use super::settings::Settings;
use super::tooltip::Tip;
use crate::document::requests::OpenRequest;
use crate::files;
use bevy::prelude::*;
use egui::Ui;

pub(super) fn recent_files(ui: &mut Ui, panel: &mut PanelContext, settings: &Settings) {
    for path in &settings.recent {
        if ui
            .button(files::file_name(path).en)
            .tip(&path.display().to_string())
            .clicked()
        {
            panel.send(OpenRequest::Source(path.clone()));
        }
    }
}
