use super::entering::Entries;
use super::folder::{SavedTournament, read_game};
use super::knockout::Round;
use super::plan::{Knockout, LeagueSchedule};
use super::settings::TournamentSettings;
use super::*;
use crate::document::catalog::Catalog;
use crate::document::cue::CueKind;
use crate::sim::RunLog;
use crate::sim::mangling::mangled;
use crate::worlds::ants::highlights::film_of;
use crate::worlds::ants::rules::ANT_WORLD;
use std::path::Path;

fn players(typed: &[&str]) -> Vec<Player> {
    typed
        .iter()
        .map(|bot| Player::parse(bot).unwrap())
        .collect()
}

fn catalog() -> Catalog {
    crate::worlds::registry().resource::<Catalog>().clone()
}

#[test]
fn each_better_bot_beats_the_random_one_in_95_of_100_games() {
    for bot in ["forager", "trail", "raider"] {
        let arena = Arena {
            spec: WorldSpec::new(&ANT_WORLD),
            players: players(&[bot, "random"]),
            threads: 2,
        };
        let mut results = Results::new(LeagueSchedule::new(&arena.players, 2, 100, None).unwrap());
        arena
            .play_league(&mut results, &JobControl::default(), &mut |_: &Game, _| {
                Ok(())
            })
            .unwrap();
        let best = &results.standings()[0];
        assert!(best.number == 0 && best.wins >= 95, "{bot}: {}", best.wins);
        assert_eq!(results.plan.league[..2], [[0, 1], [1, 0]]);
    }
}

#[test]
fn all_play_equally_often_and_meet_about_equally_often() {
    for (entrants, seats, wanted) in [
        (3, 2, 1),
        (5, 2, 10),
        (7, 3, 7),
        (10, 4, 100),
        (12, 4, 24),
        (13, 4, 5),
        (17, 16, 20),
        (25, 4, 50),
        (30, 8, 100),
    ] {
        let league = schedule::league(entrants, seats, wanted);
        assert!((wanted..wanted + entrants).contains(&league.len()));
        let together = |bots: &[usize]| {
            league
                .iter()
                .filter(|game| bots.iter().all(|bot| game.contains(bot)))
                .count()
        };
        assert!((0..entrants).all(|bot| together(&[bot]) * entrants == league.len() * seats));
        let pairs = (0..entrants).flat_map(|one| (0..one).map(move |other| [one, other]));
        let meetings: Vec<_> = pairs.map(|pair| together(&pair)).collect();
        let spread = meetings.iter().max().unwrap() - meetings.iter().min().unwrap();
        assert!(
            spread <= seats.div_ceil(2).max(2),
            "{entrants} on {seats}: {spread}"
        );
    }
}

/// Plays all that is open. The bot with the lowest number wins, unless `upset` names the winner.
fn decide(results: &mut Results, upset: impl Fn(&Fixture) -> Option<Option<usize>>) {
    let mut fixtures: Vec<_> = results.plan.league_fixtures().collect();
    while !fixtures.is_empty() {
        for fixture in fixtures {
            let winner = upset(&fixture).unwrap_or(fixture.seats.iter().copied().min());
            let Fixture { number, seats, .. } = fixture;
            results.add(Game {
                number,
                seed: number,
                seats,
                scores: vec![0; 2],
                faults: vec![None; 2],
                winner,
            });
        }
        fixtures = Bracket::of(results).next_fixtures();
    }
}

#[test]
fn the_best_meet_last_and_a_match_ends_when_it_is_decided() {
    let plan = LeagueSchedule::new(
        &players(&["random"; 9]),
        2,
        36,
        Some(Knockout {
            finalists: 8,
            best_of: 3,
        }),
    )
    .unwrap();
    let mut results = Results::new(plan.clone());
    assert!(Bracket::of(&results).next_fixtures().is_empty());
    decide(&mut results, |_| None);
    let bracket = Bracket::of(&results);
    let sides: Vec<_> = bracket
        .matches
        .iter()
        .map(|duel| duel.sides.map(Option::unwrap))
        .collect();
    assert_eq!(
        sides,
        [
            [0, 7],
            [3, 4],
            [1, 6],
            [2, 5],
            [0, 3],
            [1, 2],
            [3, 2],
            [0, 1]
        ]
    );
    assert!(
        bracket
            .matches
            .iter()
            .all(|duel| duel.games.len() == 2 && duel.games[0].seats[0] == duel.games[1].seats[1])
    );
    assert_eq!(
        (bracket.matches[6].round, bracket.placing()),
        (Round::ThirdPlace, (0..9).collect())
    );

    // The eighth wins all its matches, and every other game of the knockout is a draw.
    let mut results = Results::new(plan);
    decide(&mut results, |fixture| {
        (fixture.number >= 36).then(|| fixture.seats.contains(&7).then_some(7))
    });
    assert_eq!(Bracket::of(&results).placing(), [7, 1, 2, 3, 0, 4, 5, 6, 8]);
}

#[test]
fn a_folder_gives_its_programs_and_names_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    for file in [
        "Anna.py",
        "anna.java",
        "notes.txt",
        ".hidden.py",
        "team/main.py",
        "team/maps.py",
        "two/a.py",
        "two/b.py",
        "__pycache__/a.py",
    ] {
        let path = folder.path().join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, "").unwrap();
    }
    let entries = Entries::in_folder(folder.path()).unwrap();
    let left_out: Vec<_> = entries
        .left_out
        .iter()
        .map(|file| file.en.split(':').next().unwrap())
        .collect();
    assert_eq!(left_out, ["notes.txt", "two"]);

    let mut settings = TournamentSettings::default();
    let typed = players(&[
        "Anna=cmd:bot",
        "Ben=tcp:127.0.0.1:1",
        "Ben=tcp:127.0.0.1:2",
        "Ben=tcp:127.0.0.2:2",
    ]);
    for player in entries
        .bots
        .iter()
        .chain(&entries.bots)
        .cloned()
        .chain(typed)
    {
        settings.enter(player).unwrap();
    }
    let names: Vec<_> = settings
        .players
        .iter()
        .map(|player| player.name().en)
        .collect();
    assert_eq!(names, ["anna", "Anna", "team", "Anna 2", "Ben", "Ben 2"]);
    assert!(
        settings.players[2].typed().ends_with("team")
            && settings.players[4].typed().ends_with(":2")
    );
}

#[test]
fn the_first_version_of_a_tournament_opens_and_a_mangled_one_is_refused_or_sound() {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/tournament");
    let catalog = catalog();
    let saved = SavedTournament::open(&fixture, &catalog).unwrap();
    let placing: Vec<_> = Bracket::of(&saved.results)
        .placing()
        .into_iter()
        .map(|bot| saved.results.name(bot).en.clone())
        .collect();
    assert_eq!(placing, ["ben", "anna", "crash"]);
    assert!(saved.spec.map.is_none() && saved.results.plan.cast(&[]).is_err());
    let run = read_game(&saved.run_file(saved.results.game(0).unwrap()), &catalog).unwrap();
    assert!(run.log.end.tick == 40 && run.log.start.spec.external_bots.0.is_empty());

    let folder = tempfile::tempdir().unwrap();
    let names = ["tournament.json", "games.jsonl"];
    let originals = names.map(|name| std::fs::read_to_string(fixture.join(name)).unwrap());
    for which in 0..2 {
        std::fs::write(folder.path().join(names[1 - which]), &originals[1 - which]).unwrap();
        for text in mangled(&[&originals[which]], 500) {
            std::fs::write(folder.path().join(names[which]), text.as_bytes()).unwrap();
            if let Ok(saved) = SavedTournament::open(folder.path(), &catalog) {
                let table = saved
                    .results
                    .table(crate::files::table::TableStyle::Plain, default());
                assert_eq!(
                    table.split(|byte| *byte == b'\n').count(),
                    saved.results.plan.entrants.len() + 2
                );
            }
        }
    }
}

#[test]
fn the_highlights_tell_of_the_lead_that_decides_the_game() {
    let control = JobControl::default();
    let mut told = 0;
    for seed in 0..4 {
        let spec = WorldSpec {
            seed: Seed(seed),
            ..WorldSpec::new(&ANT_WORLD)
        };
        let start = seated(&spec, players(&["forager"; 4]).iter()).unwrap();
        let film = film_of(&Run::new(RunLog::new(start.clone())), &control).unwrap();
        let winner = play(start, u64::MAX, &control)
            .unwrap()
            .world()
            .resource::<Colonies>()
            .leader()
            .unwrap();
        let last_lead = film
            .presentation
            .cues
            .iter()
            .rev()
            .find_map(|cue| match &cue.kind {
                CueKind::Caption(words) => Some(words.en.split_once(" takes the lead")?.0),
                _ => None,
            });
        if let Some(leader) = last_lead {
            assert!(leader.ends_with(crate::worlds::ants::rules::params::color(winner).0));
            told += 1;
        }
    }
    assert!(told >= 2);
}
