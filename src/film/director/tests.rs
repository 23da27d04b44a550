use super::*;
use crate::document::cue::Cue;
use crate::document::formats::scene_file;
use crate::document::scene::Scene;
use crate::film::survey::Survey;
use crate::jobs::Deadline;
use crate::playback::timetable::Timetable;
use crate::sim::events_as_json;
use crate::sim::{Edit, Simulation, Value};
use crate::worlds;

fn catalog() -> Catalog {
    worlds::registry().resource::<Catalog>().clone()
}

fn run_of(source: &str) -> Run {
    Scene::open(source.as_ref(), &catalog(), None)
        .unwrap()
        .build()
        .unwrap()
}

fn directed(run: &Run, seconds: f64) -> Presentation {
    let narrator = narrator_of(run, &catalog()).unwrap();
    direct(
        run,
        narrator,
        seconds.try_into().unwrap(),
        None,
        &JobControl::default(),
    )
    .unwrap()
}

fn captions(cues: &[Cue]) -> impl Iterator<Item = (u64, &Text)> {
    cues.iter().filter_map(|cue| match &cue.kind {
        CueKind::Caption(words) => Some((cue.tick, words)),
        _ => None,
    })
}

#[test]
fn a_film_has_the_length_asked_for_and_is_saved_as_it_is() {
    let sources = [
        "robots",
        "kara",
        "ants",
        "robots-stuck",
        "robots-race",
        "robots-warehouse",
        "kara-mushroom",
        "kara-circles",
        "ants-tour",
    ];
    for (source, seconds) in sources
        .into_iter()
        .flat_map(|source| [8.0, 30.0, 95.5].map(|seconds| (source, seconds)))
    {
        let mut run = run_of(source);
        run.presentation.cues.retain(|cue| !cue.kind.holds());
        run.presentation = directed(&run, seconds);
        let last_tick = run
            .presentation
            .view
            .film_ticks
            .unwrap_or(DEFAULT_TICK_LIMIT);
        let end = Survey::new(&run, last_tick)
            .unwrap()
            .finish(Deadline::Never);
        let table = Timetable::new(
            &run.presentation.cues,
            run.presentation.first_speed(run.world_type()),
            end,
        );
        let length = table.last_second().unwrap();
        assert!(
            (seconds - 0.005..=seconds + 1e-6).contains(&length),
            "{source}: {length} for {seconds}"
        );
        assert!(
            captions(&run.presentation.cues)
                .all(|(_, words)| words.en.is_empty() || words.en != words.de),
            "{source}"
        );

        let file = scene_file::write(&run.log.start, &run.presentation, &catalog());
        assert_eq!(
            scene_file::read(&file, &catalog())
                .unwrap()
                .presentation
                .cues,
            run.presentation.cues,
            "{source}"
        );
    }
}

#[test]
fn each_caption_has_its_event_in_the_trace_of_its_tick() {
    let events = [
        ("first to get home", "arrived"),
        ("the last robot", "arrived"),
        ("first parcel", "arrived"),
        ("is blocked", "blocked"),
        ("takes the lead", "took_lead"),
        ("raids", "raided"),
        ("first food", "delivered"),
        ("first fight", "fought"),
        ("hatches", "hatched"),
        ("gap in the trees", "walked"),
        ("takes a leaf", "took_leaf"),
        ("past an exit", "passed_exit"),
        ("pushes", "pushed"),
    ];
    let mut checked = 0;
    for source in [
        "robots",
        "robots-stuck",
        "ants",
        "ants-duel",
        "kara",
        "kara-passes-exit",
        "kara-mushroom",
    ] {
        let run = run_of(source);
        let mut simulation = Simulation::start(run.log.clone(), None);
        for (tick, words) in captions(&directed(&run, 60.0).cues) {
            simulation.run_to(tick, Deadline::Never);
            let trace = events_as_json(simulation.world());
            for (_, event) in events
                .iter()
                .filter(|(phrase, _)| words.en.contains(phrase))
            {
                assert!(
                    trace.iter().any(|told| told["event"] == *event),
                    "{source}, tick {tick}: {words}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked >= 14, "{checked}");
}

#[test]
fn a_drag_in_mid_run_stays_and_is_told_once_with_its_last_value() {
    let mut run = run_of("ants");
    let mut simulation = Simulation::start(run.log, None);
    for (tick, number) in [(40, 9), (42, 6), (43, 3)] {
        simulation.run_to(tick, Deadline::Never);
        let edit = Edit::Set {
            key: "food_every".into(),
            value: Value::Number(number),
        };
        simulation.edit(edit).unwrap();
    }
    run.log = simulation.log().clone();
    let presentation = directed(&run, 30.0);
    assert_eq!(presentation.planned_edits().len(), 3);
    let told: Vec<_> = captions(&presentation.cues)
        .filter(|(_, words)| words.en.starts_with("From now on"))
        .collect();
    assert!(
        matches!(told[..], [(43, words)] if words.en.contains('3')),
        "{told:?}"
    );
}

#[test]
fn directing_again_keeps_what_the_user_has_written_and_repeats_nothing() {
    let mut run = run_of("kara");
    run.presentation = directed(&run, 30.0);
    let first = run.presentation.cues.clone();
    assert_eq!(directed(&run, 30.0).cues, first);

    let own = Cue::new(1, CueKind::Caption(Text::same("Mine"))).lasting(3.0);
    run.presentation.cues.insert(0, own.clone());
    let again = directed(&run, 30.0).cues;
    assert!(again.contains(&own));
    assert_eq!(captions(&again).count(), captions(&first).count());
}
