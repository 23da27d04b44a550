//! A picture with a title and a few words, to be clicked.

use super::pictures::PICTURE;
use crate::view::prose::Prose;
use crate::view::theme::Theme;
use egui::Align2;
use egui::{
    CornerRadius, CursorIcon, Image, Painter, Rect, Response, Sense, StrokeKind, TextureHandle, Ui,
    WidgetInfo, WidgetType, vec2,
};

const GAP: f32 = 14.0;
const MARGIN: f32 = 10.0;

pub(crate) struct Card<'a> {
    pub title: &'a str,
    pub about: &'a str,
    pub picture: Option<&'a TextureHandle>,
    pub text_height: f32,
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui, width: f32, theme: Theme) -> Response {
        self.show_with(ui, width, theme, |_, _| {})
    }

    /// `paint` draws over the picture, while the card is in view.
    pub fn show_with(
        &self,
        ui: &mut Ui,
        width: f32,
        theme: Theme,
        paint: impl FnOnce(&Painter, Rect),
    ) -> Response {
        let picture_height = (width * PICTURE.height as f32 / PICTURE.width as f32).round();
        let (rect, response) = ui.allocate_exact_size(
            vec2(width, picture_height + self.text_height),
            Sense::click(),
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, self.title));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 8.0, theme.panel());
        let frame = rect.with_max_y(rect.min.y + picture_height);
        let rounding = CornerRadius {
            nw: 8,
            ne: 8,
            sw: 0,
            se: 0,
        };
        match self.picture {
            Some(texture) => Image::new(texture)
                .corner_radius(rounding)
                .paint_at(ui, frame),
            None => _ = painter.rect_filled(frame, rounding, theme.backdrop()),
        }
        if ui.is_rect_visible(frame) {
            // Clear of the round corners.
            paint(
                &painter,
                Rect::from_min_max(frame.min + vec2(3.0, 3.0), frame.max - vec2(3.0, 0.0)),
            );
        }
        let room = rect.with_min_y(frame.bottom()).shrink2(vec2(MARGIN, 6.0));
        let size = if width > 300.0 { 17.0 } else { 14.0 };
        let title = Prose::bold(self.title, size, theme.text()).aligned(Align2::LEFT_TOP);
        let title = title.paint(&painter, room.with_max_y(room.top() + 0.5 * room.height()));
        let about = Prose::plain(self.about, 13.0, theme.weak_text()).aligned(Align2::LEFT_TOP);
        about.paint(&painter, room.with_min_y(title.bottom() + 2.0));
        let border = if response.hovered() || response.has_focus() {
            (2.0, theme.accent())
        } else {
            (1.0, theme.line())
        };
        painter.rect_stroke(rect, 8.0, border, StrokeKind::Inside);
        response.on_hover_cursor(CursorIcon::PointingHand)
    }
}

/// Rows of equally wide cards.
pub(crate) struct CardGrid {
    pub across: usize,
    width: f32,
}

impl CardGrid {
    pub fn new(ui: &Ui, narrowest: f32, max_across: usize) -> Self {
        let room = ui.available_width() + GAP;
        let across = ((room / (narrowest + GAP)) as usize).clamp(1, max_across);
        Self {
            across,
            width: (room / across as f32 - GAP).floor().max(40.0),
        }
    }

    pub fn show<T>(&self, ui: &mut Ui, items: &[T], mut show_card: impl FnMut(&mut Ui, &T, f32)) {
        for row in items.chunks(self.across) {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = GAP;
                for item in row {
                    show_card(ui, item, self.width);
                }
            });
            ui.add_space(GAP / 2.0);
        }
    }
}
