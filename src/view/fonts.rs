//! The fonts in the binary, and the system's for characters that those lack.

use super::theme::bold;
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, FontId, Shape};
use skrifa::MetadataProvider;
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Letters that stay legible on a projector; egui's own stand behind them for symbols.
pub(crate) fn built_in() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let symbols = fonts
        .families
        .remove(&FontFamily::Proportional)
        .unwrap_or_default();
    for (name, family, bytes) in [
        ("regular", FontFamily::Proportional, ttf_noto_sans::REGULAR),
        ("bold", bold(0.0).family, ttf_noto_sans::BOLD),
    ] {
        fonts
            .font_data
            .insert(name.into(), FontData::from_static(bytes).into());
        let chain = [name.into()].into_iter().chain(symbols.clone());
        fonts.families.insert(family, chain.collect());
    }
    fonts
}

/// Notes which characters have been looked for, so that each costs one search.
#[derive(Default)]
pub(crate) struct GlyphWatch {
    seen: BTreeSet<(char, FontFamily)>,
}

impl GlyphWatch {
    /// The characters of this pass that came out as boxes, and had not before. Call it at the end
    /// of the pass.
    pub fn newly_missing(&mut self, context: &Context) -> BTreeSet<char> {
        let mut layers: Vec<_> = context.memory(|memory| memory.layer_ids().collect());
        layers.push(egui::LayerId::background());
        let mut fresh = Vec::new();
        context.graphics(|graphics| {
            let lists = layers.iter().filter_map(|layer| graphics.get(*layer));
            for clipped in lists.flat_map(|list| list.all_entries()) {
                if let Shape::Text(text) = &clipped.shape
                    && !text.galley.job.text.is_ascii()
                {
                    self.note(&text.galley.job, &mut fresh);
                }
            }
        });
        let is_missing = |(letter, family): &(char, FontFamily)| {
            let font = FontId::new(14.0, family.clone());
            !context.fonts_mut(|fonts| fonts.has_glyph(&font, *letter))
        };
        fresh
            .into_iter()
            .filter(is_missing)
            .map(|(letter, _)| letter)
            .collect()
    }

    fn note(&mut self, job: &egui::text::LayoutJob, fresh: &mut Vec<(char, FontFamily)>) {
        for section in &job.sections {
            let text = &job.text[section.byte_range.start.0..section.byte_range.end.0];
            for letter in text.chars().filter(|letter| !letter.is_ascii()) {
                let key = (letter, section.format.font_id.family.clone());
                if self.seen.insert(key.clone()) {
                    fresh.push(key);
                }
            }
        }
    }
}

/// As few of the system's fonts as it takes. The first call reads the list of all, which may take a
/// second.
pub(crate) fn of_system_for(mut missing: BTreeSet<char>) -> Vec<FontInsert> {
    static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
        let mut database = fontdb::Database::new();
        database.load_system_fonts();
        database
    });
    let mut faces: Vec<_> = SYSTEM.faces().collect();
    // Upright sans-serif ones first, and the same choice each time.
    faces.sort_by_key(|face| {
        let name = &face.post_script_name;
        let is_plain = face.style == fontdb::Style::Normal && face.weight == fontdb::Weight::NORMAL;
        (!is_plain, !name.contains("Sans"), name)
    });
    let mut fonts = Vec::new();
    for face in faces {
        if missing.is_empty() {
            break;
        }
        let data = SYSTEM.with_face_data(face.id, |bytes, index| {
            let font = skrifa::FontRef::from_index(bytes, index).ok()?;
            let before = missing.len();
            missing.retain(|letter| !has_outline(&font, *letter));
            (missing.len() < before).then(|| FontData {
                index,
                ..FontData::from_owned(bytes.into())
            })
        });
        fonts.extend(
            data.flatten()
                .map(|data| as_last_resort(&face.post_script_name, data)),
        );
    }
    fonts
}

/// egui draws no bitmaps and no coloured glyphs.
fn has_outline(font: &skrifa::FontRef, letter: char) -> bool {
    font.charmap().map(letter).is_some_and(|glyph| {
        font.outline_glyphs().get(glyph).is_some() && font.color_glyphs().get(glyph).is_none()
    })
}

fn as_last_resort(name: &str, data: FontData) -> FontInsert {
    let families = [
        FontFamily::Proportional,
        FontFamily::Monospace,
        bold(0.0).family,
    ];
    let last = |family| InsertFontFamily {
        family,
        priority: FontPriority::Lowest,
    };
    FontInsert::new(name, data, families.map(last).into())
}
