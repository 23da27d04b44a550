//! A picture with a title and a few words, to be clicked.

use super::pictures::PICTURE;
use crate::view::stage::one_line;
use crate::view::theme::{Theme, bold};
use egui::{
    CornerRadius, CursorIcon, FontId, Image, Response, Sense, StrokeKind, TextureHandle, Ui,
    WidgetInfo, WidgetType, vec2,
};

const GAP: f32 = 14.0;
const MARGIN: f32 = 10.0;

pub(super) struct Card<'a> {
    pub title: &'a str,
    pub about: &'a str,
    pub picture: Option<&'a TextureHandle>,
    pub text_height: f32,
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui, width: f32, theme: Theme) -> Response {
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
        let title = one_line(
            &painter,
            self.title,
            bold(14.0),
            theme.text(),
            width - 2.0 * MARGIN,
        );
        let about = painter.layout(
            self.about.into(),
            FontId::proportional(12.5),
            theme.weak_text(),
            width - 2.0 * MARGIN,
        );
        let corner = frame.left_bottom() + vec2(MARGIN, 6.0);
        painter.galley(
            corner + vec2(0.0, title.size().y + 2.0),
            about,
            theme.weak_text(),
        );
        painter.galley(corner, title, theme.text());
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
pub(super) struct CardGrid {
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
