//! Below the code: the commands, a line of help for the one at the caret, and the editor's tools.

use crate::code::Api;
use crate::programming::code_editor::{EditorState, EditorTool};
use crate::text::Phrase;
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::art::Sprite;
use crate::view::prose::Prose;
use egui::{Align, Button, Frame, Layout, Panel, RichText, ScrollArea, Ui};

pub(super) fn show(ui: &mut Ui, panel: &PanelContext, api: &Api, state: &mut EditorState) {
    let language = panel.language();
    Panel::bottom("help")
        .frame(Frame::new())
        .resizable(false)
        .exact_size(38.0)
        .show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                widgets::icon_menu(
                    ui,
                    Sprite::MORE,
                    panel.say(Phrase("Editing", "Bearbeiten")),
                    false,
                    |ui| {
                        for tool in EditorTool::ALL {
                            if ui
                                .add(
                                    Button::new(tool.label().get(language))
                                        .shortcut_text(tool.keys().get(language)),
                                )
                                .clicked()
                            {
                                state.use_tool(tool);
                            }
                        }
                    },
                );
                ui.menu_button(panel.say(Phrase("Commands", "Befehle")), |ui| {
                    ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                        for (command, help) in api.help {
                            if ui
                                .button(RichText::new(*command).monospace())
                                .tip(help.get(language))
                                .clicked()
                            {
                                state.insert(command);
                            }
                        }
                    });
                });
                if let Some(help) = state.help {
                    Prose::plain(help.get(language), 12.0, panel.theme().weak_text())
                        .paint(ui.painter(), ui.available_rect_before_wrap());
                    let (_, response) =
                        ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
                    response.widget_info(|| {
                        egui::WidgetInfo::labeled(egui::WidgetType::Other, true, help.get(language))
                    });
                }
            });
        });
}
