//! Cues of every kind, for tests.

use crate::document::cue::{Cue, CueKind, Fade};
use crate::document::viewing::ScoreCard;
use crate::document::viewing::ViewKind;
use crate::document::viewing::{CameraView, Overlays, Speed};
use crate::sim::{Cell, Edit, Value};
use crate::text::Text;
use rand::{Rng, RngExt};

/// In the order of their ticks, which go up to `last_tick`. They fit the robots' world.
pub(crate) fn random_cues(rng: &mut impl Rng, last_tick: u64) -> Vec<Cue> {
    let count = rng.random_range(0..14);
    let mut cues: Vec<_> = (0..count).map(|_| random_cue(rng, last_tick)).collect();
    cues.sort_by_key(|cue| cue.tick);
    cues
}

fn random_cue(rng: &mut impl Rng, last_tick: u64) -> Cue {
    let words = Text::same(format!(
        "\"Words\" <{}>\nand more",
        rng.random_range(0..100)
    ));
    let kind = match rng.random_range(0..12) {
        0 => CueKind::Edits {
            edits: random_edits(rng),
            idle_beats: 0,
        },
        1 => CueKind::Speed(Speed::new(f64::from(rng.random_range(1..40)) / 4.0)),
        2 => CueKind::Overlays(Overlays(["trails".into()].into())),
        3 if rng.random_bool(0.2) => CueKind::View(ViewKind::Diorama),
        3 => {
            let follow = rng.random_bool(0.5).then(|| "A".into());
            CueKind::Camera {
                view: Some(CameraView {
                    turn: rng.random_bool(0.5).then_some(400.0),
                    ..CameraView::near(3.5, 2.0, 2.5)
                }),
                rides: follow.is_some() && rng.random_bool(0.5),
                follow,
            }
        }
        4 if rng.random_bool(0.3) => CueKind::Stop,
        4 if rng.random_bool(0.3) => CueKind::Scores(ScoreCard::Small),
        4 => CueKind::Select("B".into()),
        5 => CueKind::Caption(words),
        6 => CueKind::Spotlight("A".into()),
        7 => CueKind::Callout {
            actor: "A".into(),
            says: rng.random_bool(0.5).then_some(words),
        },
        8 => CueKind::Chart(1),
        9 => CueKind::Fade(Fade::Out),
        10 => CueKind::Card(words),
        _ => CueKind::Pause,
    };
    let needs_seconds = kind.holds() || matches!(kind, CueKind::Chart(_) | CueKind::Fade(_));
    let has_seconds = needs_seconds || (kind.is_drawn() && rng.random_bool(0.5));
    let has_delay = kind.is_drawn() && !kind.sets_pace() && rng.random_bool(0.4);
    Cue {
        tick: rng.random_range(0..=last_tick),
        delay: if has_delay {
            f64::from(rng.random_range(1..20)) / 10.0
        } else {
            0.0
        },
        seconds: has_seconds.then(|| f64::from(rng.random_range(1..40)) / 10.0),
        kind,
        is_told: false,
    }
}

fn random_edits(rng: &mut impl Rng) -> Vec<Edit> {
    let set = |key: &str, number| Edit::Set {
        key: key.into(),
        value: Value::Number(number),
    };
    let edits = [
        set("robots", 9),
        set("effort", 2),
        Edit::Paint {
            kind: "barrier".into(),
            tag: 0,
            cell: Cell::new(1, 2),
        },
    ];
    let count = rng.random_range(1..4);
    (0..count)
        .map(|_| edits[rng.random_range(0..edits.len())].clone())
        .collect()
}
