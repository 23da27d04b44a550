//! The pointer on the strip: it moves the playhead, a handle, a block or one of its ends.

use super::blocks::Block;
use super::{Item, StripContext};
use crate::document::cue::{CueKind, MAX_FILM_SECONDS, Trim};
use crate::film::script::{Script, rounded};
use crate::playback::requests::PlaybackRequest;
use egui::{CursorIcon, Pos2, Response};

/// What is dragged goes to another block's end or the playhead from this near, in points.
const SNAP: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grip {
    Playhead,
    Handle(Trim),
    Whole(Item),
    /// Of a cue, with the time of the end that stays.
    Start(usize, f64),
    End(usize),
}

impl Grip {
    fn item(self) -> Option<Item> {
        match self {
            Self::Playhead | Self::Handle(_) => None,
            Self::Whole(item) => Some(item),
            Self::Start(number, _) | Self::End(number) => Some(Item::Cue(number)),
        }
    }

    fn cursor(self) -> CursorIcon {
        match self {
            Self::Playhead => CursorIcon::Default,
            Self::Whole(_) => CursorIcon::Grab,
            Self::Handle(_) | Self::Start(..) | Self::End(_) => CursorIcon::ResizeHorizontal,
        }
    }
}

pub(super) struct Drag {
    grip: Grip,
    /// From the pointer to what it holds, in seconds.
    offset: f64,
    /// Each move starts from the cues as they were, so going back leaves no trace.
    origin: Script,
    magnets: Vec<f64>,
    latest: f64,
}

/// `grip_at` says what lies at a place, and its time.
pub(super) fn follow_pointer(
    response: &Response,
    editing: &mut StripContext,
    grip_at: impl Fn(Pos2) -> (Grip, f64),
    blocks: &[Block],
) {
    let context = &response.ctx;
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
        return;
    };
    let scale = editing.strip.scale;
    let pressed_at = context
        .input(|input| input.pointer.press_origin())
        .unwrap_or(pointer);
    let (grip, time) = grip_at(pressed_at);
    context.set_cursor_icon(
        editing
            .strip
            .drag
            .as_ref()
            .map_or(grip, |drag| drag.grip)
            .cursor(),
    );
    if response.clicked() {
        click(editing, grip, time);
        editing.strip.wants_words = response.double_clicked();
    }
    if response.drag_started() {
        let others = blocks
            .iter()
            .filter(|block| Some(block.item) != grip.item());
        let ends = others.flat_map(|block| [block.span.start, block.span.end]);
        editing.strip.selected = grip.item().or(editing.strip.selected);
        editing.strip.drag = Some(Drag {
            grip,
            offset: time - scale.time(pressed_at.x),
            origin: editing.script.clone(),
            magnets: ends.chain([0.0, editing.playhead()]).collect(),
            latest: f64::NAN,
        });
    }
    if let Some(mut drag) = editing
        .strip
        .drag
        .take_if(|_| response.dragged() || response.drag_stopped())
    {
        let time = drag.attracted(scale.time(pointer.x) + drag.offset, scale.duration(SNAP));
        if std::mem::replace(&mut drag.latest, time) != time {
            drag.move_to(time, editing);
        }
        editing.strip.drag = response.dragged().then_some(drag);
    }
}

/// A click on a cue also goes to where it can be seen.
fn click(editing: &mut StripContext, grip: Grip, time: f64) {
    let time = match grip.item() {
        None => Some(time),
        Some(Item::Sound(_)) => None,
        Some(Item::Cue(number)) => {
            let cue = &editing.script.cues()[number];
            let start = editing.script.start(number);
            let shown = start..editing.script.timetable.timings[number].span.end;
            match cue.kind {
                CueKind::Camera { .. } => Some(start + cue.seconds.unwrap_or(1.0)),
                _ if cue.kind.is_drawn() && shown.contains(&editing.playhead()) => None,
                _ => Some(start),
            }
        }
    };
    editing.strip.selected = grip.item();
    if let Some(time) = time {
        go_to(editing, time);
    }
}

fn go_to(editing: &mut StripContext, time: f64) {
    editing.panel.send(PlaybackRequest::Pause);
    editing
        .panel
        .send(PlaybackRequest::GoToTime(time.clamp(0.0, MAX_FILM_SECONDS)));
}

impl Drag {
    fn attracted(&self, time: f64, reach: f64) -> f64 {
        let magnets = self
            .magnets
            .iter()
            .copied()
            .filter(|_| self.grip != Grip::Playhead);
        let near = magnets.filter(|magnet| (magnet - time).abs() <= reach);
        near.min_by(|a, b| (a - time).abs().total_cmp(&(b - time).abs()))
            .unwrap_or(time)
    }

    fn move_to(&self, time: f64, editing: &mut StripContext) {
        let mut script = self.origin.clone();
        editing.strip.selected = match self.grip {
            Grip::Playhead => return go_to(editing, time),
            Grip::Handle(trim) => {
                script.trim(trim, time);
                None
            }
            Grip::Whole(Item::Sound(number)) => {
                script.presentation.sounds[number].start =
                    rounded(time).clamp(-MAX_FILM_SECONDS, MAX_FILM_SECONDS);
                Some(Item::Sound(number))
            }
            Grip::Whole(Item::Cue(number)) => Some(Item::Cue(script.shift(number, time))),
            Grip::Start(number, end) => {
                let number = script.shift(number, time.min(end - 0.1));
                script.set_seconds(number, end - script.start(number));
                Some(Item::Cue(number))
            }
            Grip::End(number) => {
                script.set_seconds(number, time - script.start(number));
                Some(Item::Cue(number))
            }
        };
        editing.script = script;
        editing.submit();
    }
}
