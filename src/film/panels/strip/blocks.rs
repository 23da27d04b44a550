//! Where each cue and sound lies in the lanes.

use std::ops::Range;

use egui::{Color32, Rangef, Rect};

use super::wording::{CAMERA, SOUND, summary};
use super::{Item, StripContext};
use crate::document::cue::CueKind;
use crate::files;
use crate::film::script::Script;
use crate::text::{Phrase, Text, text};
use crate::view::theme::Theme;

const ROW_HEIGHT: f32 = 22.0;
const SOUND_HEIGHT: f32 = 34.0;
/// A cue that takes no time is this wide at least, and at most for its label.
const FLAG_WIDTHS: Rangef = Rangef {
    min: 8.0,
    max: 150.0,
};
/// For a sound whose length is not known.
const UNKNOWN_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Words,
    Effects,
    Callouts,
    Camera,
    Pace,
    Changes,
    Sound(usize),
}

impl Lane {
    pub fn all(script: &Script) -> impl Iterator<Item = Self> + use<> {
        let sounds = (0..script.presentation.sounds.len().max(1)).map(Self::Sound);
        [
            Self::Words,
            Self::Effects,
            Self::Callouts,
            Self::Camera,
            Self::Pace,
            Self::Changes,
        ]
        .into_iter()
        .chain(sounds)
    }

    fn of(kind: &CueKind) -> Option<Self> {
        Some(match kind {
            CueKind::Caption(_) | CueKind::Card(_) => Self::Words,
            CueKind::Spotlight(_) | CueKind::Chart(_) | CueKind::Fade(_) | CueKind::Scores(_) => {
                Self::Effects
            }
            CueKind::Select(_) | CueKind::Callout { .. } => Self::Callouts,
            CueKind::Camera { .. } | CueKind::Overlays(_) | CueKind::View(_) => Self::Camera,
            CueKind::Speed(_) | CueKind::Pause => Self::Pace,
            CueKind::Stop | CueKind::Edits { .. } => Self::Changes,
            CueKind::Trim(_) => return None,
        })
    }

    pub fn label(self) -> Phrase {
        match self {
            Self::Words => Phrase("Captions, cards", "Texte, Tafeln"),
            Self::Effects => Phrase("Effects", "Effekte"),
            Self::Callouts => Phrase("Callouts", "Sprechblasen"),
            Self::Camera => CAMERA,
            Self::Pace => Phrase("Speed, holds", "Tempo, Halte"),
            Self::Changes => Phrase("Changes, stops", "Eingriffe, Stopps"),
            Self::Sound(_) => SOUND,
        }
    }

    pub fn height(self) -> f32 {
        if matches!(self, Self::Sound(_)) {
            SOUND_HEIGHT
        } else {
            ROW_HEIGHT
        }
    }

    pub fn color(self, theme: Theme) -> Color32 {
        match self {
            Self::Words => theme.accent(),
            Self::Effects | Self::Callouts => theme.pick(0x8a45d6, 0xc39bff),
            Self::Camera => theme.pick(0x0b8494, 0x52cfdf),
            Self::Pace => theme.pick(0xb96d00, 0xf5b74a),
            Self::Changes => theme.pick(0xc8407a, 0xff8fbc),
            Self::Sound(_) => theme.pick(0x1b7f45, 0x56cf8a),
        }
    }
}

/// Which ends of a block can be dragged.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ends {
    Neither,
    Right,
    Both,
}

pub(super) struct Block {
    pub item: Item,
    pub lane: Lane,
    /// Empty for a cue that takes no time.
    pub span: Range<f64>,
    pub ends: Ends,
    pub label: Text,
    pub rect: Rect,
}

/// The seconds that there is something to see in.
pub(super) fn extent(editing: &StripContext) -> f64 {
    let table = &editing.script.timetable;
    let starts = table
        .timings
        .iter()
        .map(|timing| timing.span.start)
        .filter(|start| start.is_finite());
    let played = table.departure(*editing.run.span().end());
    let so_far = || starts.fold(played, f64::max).max(editing.playhead()) + UNKNOWN_SECONDS;
    let film = match (table.last_second(), table.length()) {
        // Of a long run, a trimmed film shows only a little more.
        (Some(last), Some(length)) => last.max(length.min(1.25 * last)),
        (Some(last), None) => 1.25 * last,
        _ => so_far(),
    };
    // Music may be far longer than the film.
    film.max(
        editing
            .clips
            .mix(&editing.script.presentation)
            .end()
            .min(film + 90.0),
    )
}

/// Those in view, in the order in which they are painted.
pub(super) fn blocks(editing: &StripContext, rows: &[(Lane, Rangef)]) -> Vec<Block> {
    let scale = &editing.strip.scale;
    let mut blocks: Vec<_> = cue_blocks(editing).chain(sound_blocks(editing)).collect();
    blocks.sort_by(|a, b| a.span.start.total_cmp(&b.span.start));
    for (lane, heights) in rows {
        let mut next = f32::INFINITY;
        for block in blocks.iter_mut().rev().filter(|block| block.lane == *lane) {
            let left = scale.x(block.span.start);
            let width = match block.span.is_empty() {
                true => FLAG_WIDTHS.clamp((next - left).min(
                    14.0 + 6.6 * block.label.de.chars().count().max(block.label.en.len()) as f32,
                )),
                false => (scale.x(block.span.end) - left).max(FLAG_WIDTHS.min),
            };
            block.rect = Rect::from_x_y_ranges(left..=left + width, heights.shrink(1.5));
            next = left;
        }
    }
    blocks.retain(|block| block.rect.x_range().intersects(scale.across));
    // A small block lies on a large one, so that both can be reached.
    blocks.sort_by(|a, b| b.rect.width().total_cmp(&a.rect.width()));
    blocks
}

fn cue_blocks(editing: &StripContext) -> impl Iterator<Item = Block> {
    let script = &editing.script;
    let last = script
        .timetable
        .length()
        .unwrap_or(f64::MAX)
        .max(script.timetable.last_second().unwrap_or(0.0));
    script
        .cues()
        .iter()
        .enumerate()
        .filter_map(move |(number, cue)| {
            let start = Some(script.start(number)).filter(|start| start.is_finite())?;
            let (ends, end) = match cue.kind {
                _ if cue.kind.holds() => (Ends::Right, start + cue.hold() - cue.delay),
                _ if cue.kind.is_drawn() => (
                    Ends::Both,
                    script.timetable.timings[number]
                        .span
                        .end
                        .min(last.max(start + 1.0)),
                ),
                _ => (Ends::Neither, start),
            };
            Some(Block {
                item: Item::Cue(number),
                lane: Lane::of(&cue.kind)?,
                span: start..end,
                ends,
                label: summary(&cue.kind, editing.run, editing.catalog),
                rect: Rect::NOTHING,
            })
        })
}

fn sound_blocks(editing: &StripContext) -> impl Iterator<Item = Block> {
    editing
        .script
        .presentation
        .sounds
        .iter()
        .enumerate()
        .map(|(number, sound)| {
            let name = files::file_name(&sound.file);
            let (label, seconds) = match editing.clips.get(&sound.file) {
                Some(Ok(clip)) => (name, clip.seconds()),
                Some(Err(_)) => (
                    name.join(": ", text!("cannot be read", "nicht lesbar")),
                    UNKNOWN_SECONDS,
                ),
                None => (name.join(" ", Text::same("…")), UNKNOWN_SECONDS),
            };
            Block {
                item: Item::Sound(number),
                lane: Lane::Sound(number),
                span: sound.start..sound.start + seconds,
                ends: Ends::Neither,
                label,
                rect: Rect::NOTHING,
            }
        })
}
