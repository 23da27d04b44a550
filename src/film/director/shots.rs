//! The cues of a directed film: title, opening flight, scenes with haste between them, and result.

use super::FilmLength;
use super::choice::{Stretch, stretches};
use super::story::Story;
use crate::document::cue::{Cue, CueKind, MAX_SECONDS};
use crate::document::viewing::{CameraView, ScoreCard, Speed};
use crate::film::script::rounded;
use crate::playback::camera::{Angles, cells_in_view};
use crate::playback::narration::{Happening, Subject};
use crate::playback::timetable::{REST_SECONDS, Timetable};
use crate::sim::{Cell, Identity};

/// In a film of `AMPLE_SECONDS` or more. A shorter one has less of each.
const TITLE_SECONDS: f64 = 2.0;
const FLIGHT_SECONDS: f64 = 3.5;
const RETURN_SECONDS: f64 = 1.6;
const RESULT_SECONDS: f64 = 3.0;
const AMPLE_SECONDS: f64 = 24.0;

const APPROACH_SECONDS: f64 = 1.1;
const LAST_WORDS_SECONDS: f64 = 2.8;

/// A talk waits this long after a happening, when its effect has shown.
const STOP_DELAY: f64 = 0.6;
/// Between scenes that are nearer, the camera goes straight from one to the next.
const WIDE_FROM_SECONDS: f64 = 0.8;
const CELLS_WHEN_CLOSE: f32 = 7.5;
const CLOSE_TILT: f32 = 50.0;
const DETAIL_ZOOM: f32 = 1.4;
/// Steep enough to look between the trees.
const DETAIL_TILT: f32 = 32.0;
/// In degrees. Scenes are seen from the left and from the right in turn.
const SIDE_TURN: f32 = 26.0;

/// `edits` are the run's own cues, by tick. The cards among `own_words` add to the length.
pub(super) fn cues(
    story: &Story,
    edits: Vec<Cue>,
    own_words: Vec<Cue>,
    length: FilmLength,
) -> Vec<Cue> {
    let scale = (length.get() / AMPLE_SECONDS).min(1.0);
    // Words need their time more than moves do.
    let cards = scale.sqrt() * (TITLE_SECONDS + RESULT_SECONDS);
    let framing = cards + scale * (FLIGHT_SECONDS + RETURN_SECONDS) + REST_SECONDS;
    let stretches = stretches(
        &story.happenings,
        story.end.tick(),
        story.pace,
        length.get() - framing,
    );
    let mut shots = Shots {
        story,
        cues: edits,
        side: 1.0,
    };
    shots.open(scale);
    for stretch in &stretches {
        shots.add(stretch.ticks.start, CueKind::Speed(tidy(stretch.speed)));
        match stretch.scene {
            Some(happening) => shots.scene(stretch, happening),
            None => shots.haste(stretch),
        }
    }
    shots.cues.sort_by_key(|cue| cue.tick);
    let table = Timetable::new(&shots.cues, Speed::new(story.pace), Some(story.end));
    let left = length.get() - table.departure(story.end.tick()) - REST_SECONDS;
    let result = rounded(scale.sqrt() * RESULT_SECONDS);
    shots.close(((left - result) * 1e3).floor() / 1e3, result);
    shots.cues.extend(own_words);
    // Changes that the film does not reach stay with the scene.
    shots.cues.sort_by_key(|cue| cue.tick);
    give_way(shots.cues, story)
}

/// Without the director's captions that would cut one of the user's short.
fn give_way(cues: Vec<Cue>, story: &Story) -> Vec<Cue> {
    let table = Timetable::new(&cues, Speed::new(story.pace), Some(story.end));
    let timed = || cues.iter().zip(&table.timings);
    let is_caption = |cue: &Cue| matches!(cue.kind, CueKind::Caption(_));
    let own: Vec<_> = timed()
        .filter(|(cue, _)| is_caption(cue) && !cue.is_told)
        .filter_map(|(cue, timing)| Some(timing.span.start..timing.span.start + cue.seconds?))
        .collect();
    let cuts_short = |cue: &Cue, start: f64| {
        is_caption(cue) && cue.is_told && own.iter().any(|span| span.contains(&start))
    };
    timed()
        .filter(|(cue, timing)| !cuts_short(cue, timing.span.start))
        .map(|(cue, _)| cue.clone())
        .collect()
}

/// Upward, so that the film is never too long. The last hold takes up the rest.
fn tidy(speed: f64) -> Speed {
    let steps = if speed < 20.0 { 10.0 } else { 1.0 };
    Speed::new((speed * steps).ceil() / steps)
}

struct Shots<'a> {
    story: &'a Story,
    cues: Vec<Cue>,
    /// 1 or -1.
    side: f32,
}

impl Shots<'_> {
    fn add(&mut self, tick: u64, kind: CueKind) -> &mut Cue {
        self.cues.push_mut(Cue::new(tick, kind))
    }

    fn add_lasting(&mut self, tick: u64, kind: CueKind, seconds: f64) -> &mut Cue {
        self.cues
            .push_mut(Cue::new(tick, kind).lasting(rounded(seconds).clamp(0.0, MAX_SECONDS)))
    }

    fn tell(&mut self, tick: u64, kind: CueKind, seconds: f64) {
        self.add_lasting(tick, kind, seconds).is_told = true;
    }

    /// The camera comes in low from the side, and rises until the whole map is in view.
    fn open(&mut self, scale: f64) {
        let (title, flight) = (scale.sqrt() * TITLE_SECONDS, scale * FLIGHT_SECONDS);
        let afar = CameraView {
            zoom: 2.0,
            turn: Some(-70.0),
            tilt: Some(66.0),
            ..CameraView::WHOLE_MAP
        };
        self.add_lasting(0, CueKind::camera(afar), 0.0);
        self.add_lasting(0, CueKind::camera(CameraView::WHOLE_MAP), title + flight);
        self.tell(0, CueKind::Card(self.story.title.clone()), title);
        self.tell(
            0,
            CueKind::Caption(self.story.opening.clone()),
            flight + 0.1,
        );
        self.add_lasting(0, CueKind::Pause, flight);
        self.add(0, CueKind::Stop);
        self.add(0, CueKind::Scores(ScoreCard::Small));
    }

    fn haste(&mut self, stretch: &Stretch) {
        if stretch.seconds() >= WIDE_FROM_SECONDS {
            self.widen(
                stretch.ticks.start,
                APPROACH_SECONDS.min(0.6 * stretch.seconds()),
            );
        }
    }

    fn widen(&mut self, tick: u64, seconds: f64) {
        let turn = Some(Angles::THREE_QUARTERS.turn + 0.3 * self.side * SIDE_TURN);
        self.add_lasting(
            tick,
            CueKind::camera(CameraView {
                turn,
                ..CameraView::WHOLE_MAP
            }),
            seconds,
        );
    }

    fn scene(&mut self, stretch: &Stretch, happening: &Happening) {
        let first = stretch.ticks.start;
        self.side = -self.side;
        let camera = match happening.subject {
            Subject::WholeMap => CueKind::camera(CameraView::WHOLE_MAP),
            Subject::Place(cell) => CueKind::camera(self.close_to(cell)),
            Subject::Detail(cell) => {
                let view = self.close_to(cell);
                CueKind::camera(CameraView {
                    zoom: DETAIL_ZOOM * view.zoom,
                    tilt: Some(DETAIL_TILT),
                    ..view
                })
            }
            Subject::Actor(actor, cell) => CueKind::Camera {
                view: Some(self.close_to(cell)),
                follow: self.name(actor),
                rides: false,
            },
            Subject::Rider(actor, _) => CueKind::Camera {
                view: None,
                follow: self.name(actor),
                rides: true,
            },
        };
        self.tell(first, camera, APPROACH_SECONDS);
        if let Subject::Actor(..) = happening.subject {
            // The inspector's marks would distract.
            self.add(first, CueKind::Select(String::new()));
        }
        let is_last = happening.tick == self.story.end.tick();
        // It ends with its scene, as it would soon be untrue in the haste that follows.
        let left = (stretch.ticks.end - happening.tick) as f64 / stretch.speed;
        // After the last tick nothing changes any more.
        let seconds = left.max(if stretch.ticks.end == self.story.end.tick() {
            LAST_WORDS_SECONDS
        } else {
            RETURN_SECONDS
        });
        self.tell(
            happening.tick,
            CueKind::Caption(happening.words.clone()),
            seconds,
        );
        if !is_last {
            self.add(happening.tick, CueKind::Stop).delay = rounded(STOP_DELAY.min(left / 2.0));
        }
    }

    fn name(&self, actor: Identity) -> Option<String> {
        let mut names = self.story.names.iter();
        names
            .find(|(known, _)| *known == actor)
            .map(|(_, name)| name.clone())
    }

    fn close_to(&self, cell: Cell) -> CameraView {
        let cells = cells_in_view(self.story.map);
        let zoom = ((cells / CELLS_WHEN_CLOSE).max(2.3) * 10.0).round() / 10.0;
        CameraView {
            turn: Some(Angles::THREE_QUARTERS.turn + self.side * SIDE_TURN),
            tilt: Some(CLOSE_TILT),
            ..CameraView::near(cell.x as f32, cell.y as f32, zoom)
        }
    }

    /// The last scene plays out, the camera draws back for the scores, and a card has the result.
    fn close(&mut self, held: f64, result: f64) {
        let last = self.story.end.tick();
        let delay = rounded((0.6 * held).min(1.0));
        self.add_lasting(
            last,
            CueKind::camera(CameraView::WHOLE_MAP),
            (held - delay).max(APPROACH_SECONDS + 0.3),
        )
        .delay = delay;
        self.add(last, CueKind::Scores(ScoreCard::Shown)).delay = delay;
        self.add(last, CueKind::Stop).delay = rounded(held + 0.75 * REST_SECONDS);
        self.add_lasting(last, CueKind::Pause, held);
        self.add(Cue::AT_END, CueKind::Scores(ScoreCard::Hidden));
        self.tell(
            Cue::AT_END,
            CueKind::Card(self.story.result.clone()),
            result,
        );
    }
}
