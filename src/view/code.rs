//! Code in colours, for the editor and for videos.

use super::Style;
use super::theme::Theme;
use crate::code::{Api, Token, Vocabulary};
use crate::sim::{Listing, Tone};
use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, Painter, Rect, pos2};

fn color_of(token: Token, text: &str, api: &Api, theme: Theme) -> Color32 {
    match token {
        Token::Comment => theme.weak_text(),
        Token::Quoted => theme.tone(Tone::Good),
        Token::Number => theme.tone(Tone::Warning),
        Token::Keyword => theme.accent(),
        Token::Name if api.has_object(text) => theme.tone(Tone::Bad),
        Token::Name | Token::Other => theme.text(),
    }
}

/// `faulty` bytes are underlined.
pub(crate) fn highlighted(
    source: &str,
    vocabulary: Vocabulary,
    size: f32,
    theme: Theme,
    faulty: std::ops::Range<usize>,
) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (bytes, token) in vocabulary.notation().tokens(source) {
        let text = &source[bytes.clone()];
        let color = color_of(token, text, vocabulary.api, theme);
        let mut format = TextFormat::simple(FontId::monospace(size), color);
        if bytes.start < faulty.end && bytes.end > faulty.start {
            format.underline = (2.0, theme.tone(Tone::Bad)).into();
        }
        job.append(text, 0.0, format);
    }
    if source.is_empty() {
        job.append(
            "",
            0.0,
            TextFormat::simple(FontId::monospace(size), theme.text()),
        );
    }
    job
}

/// Behind the line that is running.
pub(crate) fn glow(theme: Theme) -> Color32 {
    theme.pick(0xfff0a8, 0x4d4620)
}

/// Of the longest line with its number, in letter sizes.
fn widest(listing: &Listing) -> f32 {
    let letters = listing
        .source
        .text()
        .lines()
        .map(|line| line.chars().count())
        .max();
    0.61 * letters.unwrap_or(1) as f32 + GUTTER + 1.0
}

/// The size at which no line wraps, within what can be read.
pub(crate) fn fitting_size(listing: &Listing, width: f32) -> f32 {
    (width / widest(listing)).clamp(11.0, 17.0).floor()
}

pub(crate) fn fitting_width(listing: &Listing, size: f32) -> f32 {
    size * widest(listing)
}

/// For the line numbers, in letter sizes.
const GUTTER: f32 = 3.0;

/// The code with its line lit, turned to the page that has that line. Long lines wrap.
pub(crate) fn paint(painter: &Painter, rect: Rect, listing: &Listing, size: f32, style: Style) {
    let theme = style.theme;
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0.0, theme.panel());
    let mut job = highlighted(
        listing.source_in(style.language).text(),
        listing.vocabulary(),
        size,
        theme,
        0..0,
    );
    // Breaking at spaces would leave a line with nothing but its indent.
    job.wrap.break_anywhere = true;
    job.wrap.max_width = (rect.width() - (GUTTER + 0.5) * size).max(size);
    let galley = painter.layout_job(job);

    let mut next_line = 1;
    let line_of_row = |row: &egui::epaint::text::PlacedRow| {
        next_line += u32::from(row.ends_with_newline);
        next_line - u32::from(row.ends_with_newline)
    };
    let lines: Vec<u32> = galley.rows.iter().map(line_of_row).collect();
    let height = galley.size().y / lines.len().max(1) as f32;
    let page = ((rect.height() - 16.0) / height).max(1.0) as usize;
    let lit_row = lines.iter().position(|line| *line == listing.line);
    let first = (lit_row.unwrap_or(0) / page * page).min(lines.len().saturating_sub(page));

    // Only whole rows show.
    let top = rect.top() + 8.0;
    let painter =
        painter.with_clip_rect(rect.with_min_y(top).with_max_y(top + page as f32 * height));
    let corner = pos2(rect.left() + GUTTER * size, top - first as f32 * height);
    for (index, row) in galley.rows.iter().enumerate().skip(first).take(page) {
        let rows = row.rect().translate(corner.to_vec2()).y_range();
        if lines[index] == listing.line {
            painter.rect_filled(
                Rect::from_x_y_ranges(rect.x_range(), rows),
                0.0,
                glow(theme),
            );
        }
        if index == 0 || lines[index - 1] != lines[index] {
            let place = pos2(corner.x - 0.7 * size, rows.min);
            painter.text(
                place,
                Align2::RIGHT_TOP,
                lines[index],
                FontId::monospace(size),
                theme.weak_text(),
            );
        }
    }
    painter.galley(corner, galley, theme.text());
}
