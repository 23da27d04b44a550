//! The timetable against a walk from tick to tick, and what the strip does to it.

use super::script::Script;
use crate::document::cue::{Cue, CueKind, Trim};
use crate::document::presentation::Presentation;
use crate::document::tests::random_cues::random_cues;
use crate::document::viewing::Speed;
use crate::playback::timetable::{REST_SECONDS, RunEnd, Timetable};
use crate::text::Text;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const LAST_TICK: u64 = 8;
const FIRST_SPEED: f64 = 2.0;

fn for_random_scripts(mut check: impl FnMut(Script, &mut ChaCha8Rng)) {
    for seed in 0..2000 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let presentation = Presentation {
            cues: random_cues(&mut rng, LAST_TICK),
            ..Presentation::default()
        };
        let end = Some(RunEnd::Over(LAST_TICK));
        check(
            Script::new(presentation, Speed::new(FIRST_SPEED), end),
            &mut rng,
        );
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64, script: &Script) {
    assert!(
        (got - wanted).abs() < 2e-3,
        "{got} for {wanted} in {:#?}",
        script.cues()
    );
}

fn starts(script: &Script) -> Vec<f64> {
    script
        .timetable
        .timings
        .iter()
        .map(|timing| timing.span.start)
        .collect()
}

#[test]
fn cues_come_when_a_walk_through_the_ticks_meets_them() {
    for_random_scripts(|script, _| {
        let mut time = 0.0;
        let mut speed = FIRST_SPEED;
        let mut starts = starts(&script).into_iter();
        for tick in 0..=LAST_TICK {
            time += if tick == 0 { 0.0 } else { 1.0 / speed };
            assert_near(script.timetable.arrival(tick), time, &script);
            for cue in script.cues().iter().filter(|cue| cue.tick == tick) {
                assert_near(starts.next().unwrap(), time + cue.delay, &script);
                match cue.kind {
                    CueKind::Speed(chosen) => speed = chosen.get(),
                    CueKind::Pause | CueKind::Card(_) => time += cue.seconds.unwrap(),
                    _ => {}
                }
            }
        }
        assert_near(
            script.timetable.length().unwrap(),
            time + REST_SECONDS,
            &script,
        );
    });
}

#[test]
fn each_second_has_one_position() {
    for_random_scripts(|script, rng| {
        let table = &script.timetable;
        let time = rng.random_range(0.0..table.length().unwrap());
        assert_near(table.time_of(table.position_at(time)), time, &script);
    });
}

#[test]
fn a_caption_lands_where_it_is_put_and_moves_nothing_else() {
    for_random_scripts(|mut script, rng| {
        let before = starts(&script);
        let length = script.timetable.length().unwrap();
        let caption = Cue::new(0, CueKind::Caption(Text::same("New"))).lasting(1.0);
        let mut number = script.add(caption, 0.0);
        for _ in 0..3 {
            let time = rng.random_range(0.0..length);
            number = script.shift(number, time);
            let mut after = starts(&script);
            assert_near(after.remove(number), time, &script);
            for (after, before) in after.into_iter().zip(&before) {
                assert_near(after, *before, &script);
            }
            assert!(script.cues().is_sorted_by_key(|cue| cue.tick));
        }
    });
}

#[test]
fn a_hold_makes_the_film_longer_by_its_seconds() {
    for_random_scripts(|mut script, rng| {
        let length = script.timetable.length().unwrap();
        let original = script.cues().to_vec();
        let number = script.add(
            Cue::new(0, CueKind::Pause).lasting(1.5),
            rng.random_range(0.0..length),
        );
        assert_near(script.timetable.length().unwrap(), length + 1.5, &script);
        script.remove(number);
        assert_eq!(script.cues(), original);
    });
}

#[test]
fn the_handles_stay_where_they_are_dragged_to() {
    for_random_scripts(|mut script, rng| {
        let length = script.timetable.length().unwrap();
        let first = rng.random_range(0.1..0.4 * length);
        let last = rng.random_range(1.1 * length..2.0 * length)
            - length * f64::from(rng.random_range(0..2)) * 0.6;
        script.trim(Trim::In, first);
        script.trim(Trim::Out, last);
        assert_near(script.timetable.first_second(), first, &script);
        assert!((script.timetable.last_second().unwrap() - last).abs() < 0.051);
    });
}

#[test]
fn cues_after_the_end_play_there_and_a_closing_card_comes_last() {
    let cues = [
        Cue::new(50, CueKind::Pause).lasting(4.0),
        Cue::new(Cue::AT_END, CueKind::Card(Text::same("The end"))).lasting(3.0),
    ];
    let table = Timetable::new(&cues, Speed::new(2.0), Some(RunEnd::Over(10)));
    assert_eq!(table.timings[0].span.start, 5.0);
    assert_eq!(table.timings[1].span.start, 5.0 + 4.0 + REST_SECONDS);
    assert_eq!(table.length(), Some(5.0 + 4.0 + REST_SECONDS + 3.0));
}

#[test]
fn a_closing_card_stays_where_it_is_put_and_moves_nothing() {
    for_random_scripts(|mut script, rng| {
        let length = script.timetable.length().unwrap();
        let time = length + rng.random_range(1.0..30.0);
        script.trim(Trim::Out, time + 0.2);
        let is_seen = |script: &Script, number: &usize| {
            script.cues()[*number].kind != CueKind::Trim(Trim::Out)
        };
        let seen_starts = |script: &Script| -> Vec<f64> {
            (0..script.cues().len())
                .filter(|number| is_seen(script, number))
                .map(|number| script.start(number))
                .collect()
        };
        let mut wanted = seen_starts(&script);
        wanted.push(time);
        script.add(
            Cue::new(0, CueKind::Card(Text::same("End"))).lasting(3.0),
            time,
        );
        for (got, wanted) in seen_starts(&script).into_iter().zip(wanted) {
            assert_near(got, wanted, &script);
        }
        assert_near(script.timetable.last_second().unwrap(), time + 3.0, &script);
    });
}
