//! The gallery's pages. A feature declares a [`Page`] and adds it with the system that fills it.

use crate::text::Phrase;
use crate::ui::file_dialog::request::Recipient;
use crate::ui::slots::run_panel;
use crate::view::Style;
use crate::view::art::Sprite;
use crate::view::theme::bold;
use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use egui::{Button, Color32, Frame, Margin, RichText, ScrollArea, Sense, Ui, vec2};

pub(crate) struct Page {
    /// The settings remember the page by it.
    pub name: &'static str,
    pub label: Phrase,
    /// Who gets a folder or a zip that is dropped on it.
    pub takes_folder: Option<fn() -> Recipient>,
    /// Coming back to it from presenting keeps the full screen.
    pub stays_on_projector: bool,
}

impl Page {
    pub const fn new(name: &'static str, label: Phrase) -> Self {
        Self {
            name,
            label,
            takes_folder: None,
            stays_on_projector: false,
        }
    }
}

pub(crate) static SCENES: Page = Page::new("scenes", Phrase("Scenes", "Szenen"));

#[derive(Resource, Clone, Copy)]
pub(crate) struct ShownPage(pub &'static Page);

impl ShownPage {
    pub fn is(&self, page: &Page) -> bool {
        self.0.name == page.name
    }
}

/// Goes to a page with the next frame, so that no frame shows two.
#[derive(Message)]
pub(crate) struct TurnPage(pub &'static Page);

/// In the order of their buttons.
#[derive(Resource, Default, Clone)]
pub(crate) struct Pages(Vec<(&'static Page, SystemId<InMut<'static, Ui>>)>);

impl Pages {
    pub fn all(&self) -> impl Iterator<Item = &'static Page> {
        self.0.iter().map(|(page, _)| *page)
    }
}

pub(crate) trait PageAppExt {
    fn add_gallery_page<M>(
        &mut self,
        page: &'static Page,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self;
}

impl PageAppExt for App {
    fn add_gallery_page<M>(
        &mut self,
        page: &'static Page,
        system: impl IntoSystem<InMut<'static, Ui>, (), M> + 'static,
    ) -> &mut Self {
        let system = self.register_system(system);
        self.world_mut()
            .get_resource_or_init::<Pages>()
            .0
            .push((page, system));
        self
    }
}

/// The heading, and the shown page below it. Exclusive, because it lends its `Ui` to that page.
pub(super) fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let (shown, style) = (*world.resource::<ShownPage>(), *world.resource::<Style>());
    let pages = world.resource::<Pages>().clone();
    let theme = style.theme;
    ui.painter().rect_filled(
        ui.max_rect(),
        0.0,
        theme.backdrop().lerp_to_gamma(theme.panel(), 0.45),
    );
    let frame = Frame::new().inner_margin(Margin::symmetric(24, 16));
    ScrollArea::vertical()
        .id_salt(shown.0.name)
        .auto_shrink(false)
        .show(ui, |ui| {
            frame.show(ui, |ui| {
                // Buttons have nearly the colour of this backdrop.
                let button = &mut ui.visuals_mut().widgets.inactive;
                button.weak_bg_fill = theme.panel();
                button.bg_stroke = (1.0, theme.line()).into();
                ui.visuals_mut().extreme_bg_color = theme.panel();
                world.write_message_batch(heading(ui, &pages, shown, style).map(TurnPage));
                for (_, system) in pages.0.iter().filter(|(page, _)| shown.is(page)) {
                    run_panel(*system, ui, world);
                }
            });
        });
}

/// Returns the page that has been clicked.
fn heading(ui: &mut Ui, pages: &Pages, shown: ShownPage, style: Style) -> Option<&'static Page> {
    let mut wanted = None;
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let (icon, _) = ui.allocate_exact_size(vec2(36.0, 36.0), Sense::hover());
        Sprite::APP_ICON.paint(ui.painter(), icon, Color32::WHITE);
        ui.label(RichText::new("Gridarium").font(bold(24.0)));
        ui.add_space(14.0);
        for page in pages.all() {
            let button =
                Button::new(RichText::new(page.label.get(style.language)).font(bold(14.0)));
            if ui
                .add(button.selected(shown.is(page)).min_size(vec2(0.0, 30.0)))
                .clicked()
            {
                wanted = Some(page);
            }
        }
    });
    wanted
}
