//! The gallery's pages, and the heading that leads from one to the other.

use crate::text::Phrase;
use crate::ui::file_picker::Purpose;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::prelude::Resource;
use egui::{Button, Color32, Frame, Margin, RichText, ScrollArea, Sense, Ui, vec2};

#[derive(
    Resource, Clone, Copy, Debug, Default, PartialEq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub(crate) enum GalleryPage {
    #[default]
    Scenes,
    Exercises,
    /// Where a teacher makes exercises.
    Authoring,
    Class,
    /// A world fills this one.
    Tournament,
}

impl GalleryPage {
    const ALL: [(Self, Phrase); 5] = [
        (Self::Scenes, Phrase("Scenes", "Szenen")),
        (Self::Exercises, Phrase("Exercises", "Aufgaben lösen")),
        (Self::Authoring, Phrase("Set exercises", "Aufgaben stellen")),
        (Self::Class, Phrase("Mark a class", "Klasse auswerten")),
        (Self::Tournament, Phrase("Tournament", "Turnier")),
    ];

    pub const SUBMISSIONS: Purpose = Purpose::Folder("submissions");
    pub const BOTS: Purpose = Purpose::Folder("bots");

    /// What a folder that is dropped on the page is for.
    pub fn wanted_folder(self) -> Option<Purpose> {
        match self {
            Self::Class => Some(Self::SUBMISSIONS),
            Self::Tournament => Some(Self::BOTS),
            _ => None,
        }
    }

    /// The heading, and `contents` below it. Returns the page that has been asked for.
    pub fn show(self, ui: &mut Ui, style: Style, contents: impl FnOnce(&mut Ui)) -> Self {
        let theme = style.theme;
        let mut wanted = self;
        ui.painter().rect_filled(
            ui.max_rect(),
            0.0,
            theme.backdrop().lerp_to_gamma(theme.panel(), 0.45),
        );
        ScrollArea::vertical()
            .id_salt(self)
            .auto_shrink(false)
            .show(ui, |ui| {
                Frame::new()
                    .inner_margin(Margin::symmetric(24, 16))
                    .show(ui, |ui| {
                        // Buttons have nearly the colour of this backdrop.
                        let button = &mut ui.visuals_mut().widgets.inactive;
                        button.weak_bg_fill = theme.panel();
                        button.bg_stroke = (1.0, theme.line()).into();
                        ui.visuals_mut().extreme_bg_color = theme.panel();
                        wanted = self.heading(ui, style);
                        contents(ui);
                    });
            });
        wanted
    }

    fn heading(self, ui: &mut Ui, style: Style) -> Self {
        let mut wanted = self;
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let (icon, _) = ui.allocate_exact_size(vec2(36.0, 36.0), Sense::hover());
            Sprite::APP_ICON.paint(ui.painter(), icon, Color32::WHITE);
            ui.label(RichText::new("Gridarium").font(bold(24.0)));
            ui.add_space(14.0);
            for (page, label) in Self::ALL {
                let button = Button::new(RichText::new(label.get(style.language)).font(bold(14.0)));
                if ui
                    .add(button.selected(page == self).min_size(vec2(0.0, 30.0)))
                    .clicked()
                {
                    wanted = page;
                }
            }
        });
        wanted
    }
}

/// Goes to a page with the next frame, so that no frame shows two.
#[derive(bevy::prelude::Message)]
pub(crate) struct TurnPage(pub GalleryPage);
