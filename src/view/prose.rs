//! Words that are set to fit their room, with `code` as code.

use super::theme::bold;
use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Galley, Painter, Rect, TextFormat};
use std::sync::Arc;

/// Text shrinks to this size before any of it is left out.
const SMALLEST: f32 = 9.0;

/// What stands between two backticks is set as code, without them.
pub(crate) fn job(text: &str, font: FontId, color: Color32) -> LayoutJob {
    let code = TextFormat {
        background: color.gamma_multiply(0.13),
        valign: Align::Center,
        ..TextFormat::simple(FontId::monospace(font.size * 0.92), color)
    };
    let plain = TextFormat::simple(font, color);
    let mut job = LayoutJob::default();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('`') {
        // In the other fonts a single one would sit on its neighbour as an accent.
        let (quoted, after) = after.split_once('`').unwrap_or(("`", after));
        job.append(before, 0.0, plain.clone());
        job.append(quoted, 0.0, code.clone());
        rest = after;
    }
    job.append(rest, 0.0, plain);
    job
}

pub(crate) struct Prose<'a> {
    text: &'a str,
    font: FontId,
    color: Color32,
    align: Align2,
}

impl<'a> Prose<'a> {
    pub fn plain(text: &'a str, size: f32, color: Color32) -> Self {
        let font = FontId::proportional(size.round());
        Self {
            text,
            font,
            color,
            align: Align2::LEFT_CENTER,
        }
    }

    pub fn bold(text: &'a str, size: f32, color: Color32) -> Self {
        Self {
            font: bold(size.round()),
            ..Self::plain(text, size, color)
        }
    }

    pub fn aligned(self, align: Align2) -> Self {
        Self { align, ..self }
    }

    /// Wrapped, and as much smaller as it takes. Words are not broken while shrinking helps.
    pub fn fitted(&self, painter: &Painter, room: egui::Vec2) -> Arc<Galley> {
        let mut font = self.font.clone();
        loop {
            let mut job = job(self.text, font.clone(), self.color);
            job.wrap.max_width = room.x.max(1.0);
            job.halign = self.align.x();
            if font.size <= SMALLEST {
                job.wrap.max_rows = ((room.y / (1.37 * SMALLEST)) as usize).max(1);
                return painter.layout_job(job);
            }
            let galley = painter.layout_job(job);
            let breaks_a_word = galley.rows.len() > self.text.split_whitespace().count().max(1);
            if galley.size().y <= room.y + 1.0 && !(breaks_a_word && self.text.len() < 24) {
                return galley;
            }
            font.size = (font.size * 0.92).floor().max(SMALLEST);
        }
    }

    /// Returns the part of `room` that it takes.
    pub fn paint(&self, painter: &Painter, room: Rect) -> Rect {
        let galley = self.fitted(painter, room.size());
        let rect = self.align.align_size_within_rect(galley.size(), room);
        painter.galley(rect.min - galley.rect.min.to_vec2(), galley, self.color);
        rect
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn backticks_mark_code_and_a_single_one_stays() {
        let job = job(
            "Is a `;` missing? It`s here.",
            FontId::default(),
            Color32::RED,
        );
        let code: Vec<&str> = (job.sections.iter())
            .filter(|section| section.format.font_id.family == egui::FontFamily::Monospace)
            .map(|section| &job.text[section.byte_range.start.0..section.byte_range.end.0])
            .collect();
        assert_eq!(
            (&job.text[..], &code[..]),
            ("Is a ; missing? It`s here.", &[";", "`"][..])
        );
    }
}
