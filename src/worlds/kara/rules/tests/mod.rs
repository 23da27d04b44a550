mod programs;

use super::KARA_WORLD;
use super::kara_action::KaraAction;
use super::pieces::{KARA, LEAF, MUSHROOM, kara};
use super::program::look_ahead;
use super::runner::Runner;
use super::sensors::{Senses, Sensor};
use super::stats::KaraStats;
use super::tasks::TaskKind;
use crate::jobs::{Crashed, JobControl};
use crate::lessons::marking::trial;
use crate::sim::empty_world;
use crate::sim::params::Choice;
use crate::sim::testing::{
    cells_of, checked_tick, drawn, finish, map, replay, spec, stat, world_of,
};
use crate::sim::{
    Cell, Ending, Layout, SeenStates, Size, TickMoves, Value, clock, load, mangling, verdict,
};
use crate::text::Text;
use crate::worlds::kara::course::COURSE;
use crate::worlds::kara::formats::{greenfoot, world_file};
use bevy::prelude::*;

/// Lets Kara do exactly these things, by way of logged moves.
fn steer(rows: &str, stats: &[KaraAction]) -> World {
    let mut world = drawn(&KARA_WORLD, rows, &[]);
    for action in stats {
        let intent = action.intent(kara(&world).unwrap().1.facing);
        world.insert_resource(SeenStates::default());
        replay(
            &mut world,
            vec![TickMoves::of_intents([intent]); stats.len()],
        );
        checked_tick(&mut world);
    }
    world
}

#[test]
fn moves_sensors_and_pushes_go_round_the_torus() {
    let world = steer("o..>/#...", &[KaraAction::Move]);
    assert_eq!(
        (cells_of(&world, &KARA), cells_of(&world, &MUSHROOM)),
        (vec![Cell::new(0, 0)], vec![Cell::new(1, 0)])
    );
    let senses = Senses::of(&world, kara(&world).unwrap().0).unwrap();
    assert_eq!(
        Sensor::ALL.map(|sensor| senses.read(sensor)),
        [false, true, true, true, false]
    );
    assert_eq!(
        cells_of(&steer(".>o", &[KaraAction::Move]), &MUSHROOM),
        [Cell::new(0, 0)]
    );
}

#[test]
fn each_mistake_ends_the_run_and_leaves_the_world_as_it_was() {
    use KaraAction::*;
    let cases: [(&str, &[KaraAction], &str); 7] = [
        (">", &[Move], "her own way"),
        (">o", &[Move], "her own way"),
        (">#.", &[Move], "tree in front"),
        (">o#", &[Move], "cannot push"),
        (">oo.", &[Move], "cannot push"),
        (">..", &[PutLeaf, PutLeaf], "one here already"),
        (">*.", &[Move, RemoveLeaf, RemoveLeaf], "none here"),
    ];
    for (rows, stats, message) in cases {
        let world = steer(rows, stats);
        let before = steer(rows, &stats[..stats.len() - 1]);
        assert!(
            stat(&world, "error")["message"]
                .as_str()
                .unwrap()
                .contains(message),
            "{rows}"
        );
        assert_eq!(
            (Layout::of(&world), clock(&world).tick),
            (Layout::of(&before), clock(&before).tick)
        );
    }
}

/// Every labyrinth of a size, with every start.
fn all_labyrinths(width: usize, corridors: u32) -> impl Iterator<Item = String> {
    let inner = width - 2;
    (0..inner.pow(corridors + 1)).map(move |number| {
        let column = |digit: u32| number / inner.pow(digit) % inner + 1;
        let row = |fill: &str, side: &str, at: usize, glyph: &str| {
            let mut row = format!("{side}{}{side}", fill.repeat(inner));
            row.replace_range(at..=at, glyph);
            row
        };
        let mut rows = vec![row(".", ".", column(0), "*")];
        for level in 0..corridors {
            rows.push(row("#", "#", column(level), "."));
            rows.push(row(
                ".",
                "#",
                column(corridors),
                if level + 1 == corridors { ">" } else { "." },
            ));
        }
        rows.join("/") + "/" + &"#".repeat(width)
    })
}

#[test]
fn first_exit_solves_all_small_labyrinths_and_right_hand_passes_an_exit_in_most() {
    let mut world = empty_world(&KARA_WORLD);
    let mut count = 0;
    let mut with_passed_exit = 0;
    for rows in (3..=9)
        .flat_map(|width| (1..=4).flat_map(move |corridors| all_labyrinths(width, corridors)))
    {
        for (program, ending) in [
            ("first-exit", Ending::Solved),
            ("right-hand", Ending::Failed),
        ] {
            load(
                &mut world,
                &spec(&KARA_WORLD, 0, &[("program", &program)])
                    .with_map(map(&KARA_WORLD, &rows))
                    .build()
                    .unwrap(),
            );
            assert_eq!(finish(&mut world), ending, "{program} on {rows}");
            assert!(world.resource::<KaraStats>().reached_leaf);
        }
        count += 1;
        with_passed_exit += u32::from(world.resource::<KaraStats>().exits_passed > 0);
    }
    assert_eq!(
        (count, (f64::from(with_passed_exit) / 346.08).round()),
        (34_608, 87.0)
    );
}

#[test]
fn first_exit_solves_generated_labyrinths() {
    for seed in 0..60 {
        let mut world = world_of(spec(
            &KARA_WORLD,
            seed,
            &[("width", &(3 + seed % 23)), ("corridors", &(1 + seed % 7))],
        ));
        while checked_tick(&mut world) {}
        assert_eq!(
            verdict(&world).unwrap().ending,
            Ending::Solved,
            "seed {seed}"
        );
        assert!(cells_of(&world, &LEAF).is_empty());
    }
}

#[test]
fn passed_exits_are_marked_and_other_worlds_have_no_task() {
    let mut world = drawn(
        &KARA_WORLD,
        "..*../##.##/#>..#/#####",
        &[("program", &"right-hand")],
    );
    finish(&mut world);
    assert_eq!(world.resource::<KaraStats>().passed, [Cell::new(2, 1)]);
    assert_eq!(
        finish(&mut drawn(
            &KARA_WORLD,
            ".>*./####",
            &[("program", &"first-exit")]
        )),
        Ending::Finished
    );
    assert_eq!(
        finish(&mut drawn(
            &KARA_WORLD,
            "..>../..#../.....",
            &[("program", &"right-hand")]
        )),
        Ending::Looping
    );
}

#[test]
fn world_files_are_read_or_refused_with_their_line() {
    let file = |body: &str| {
        format!("<?xml version=\"1.0\"?>\n<XmlWorld sizey='2' sizex=\"3\">\n{body}\n</XmlWorld>")
    };
    let kara = "<XmlKaraList><XmlKara direction='1' y='0' x='2'/></XmlKaraList>";
    let tree = "<XmlWallPoints><XmlPoint x='0' y='1'/></XmlWallPoints><XmlStreetList><XmlPoint x='1' y='1'/></XmlStreetList>";
    assert_eq!(
        world_file::read(&file(&format!("{kara}{tree}"))).unwrap().0,
        map(&KARA_WORLD, "..</#..")
    );
    for (broken, expected) in [
        (
            file(&kara.replace("x='2'", "x='3'")),
            "line 3: (3, 0) is outside",
        ),
        (file(&kara.replace("'1'", "'4'")), "line 3: `direction`"),
        (
            file("").replace("'2'", "'99999999999'"),
            "line 2: a map of 3 × 99999999999",
        ),
        (file("").replace("</XmlWorld>", ""), "cut off"),
        ("<html/>".into(), "not a Kara world"),
    ] {
        let problem = world_file::read(&broken).unwrap_err().en;
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn each_task_is_passed_by_its_solution_alone() {
    let marked = |task: &str, settings: &[(&str, &dyn ToString)]| {
        let mut spec = spec(&KARA_WORLD, 0, settings);
        spec.set("task", &Value::Name(task.into())).unwrap();
        trial::mark(&COURSE, &spec, &JobControl::default()).unwrap()
    };
    for (task, other) in TaskKind::OPTIONS
        .iter()
        .filter(|task| task.name != "none")
        .zip(TaskKind::ALL.iter().cycle().skip(2))
    {
        let solved = marked(task.name, &[]);
        assert_eq!(
            solved.passed,
            100,
            "{}: {:?}",
            task.name,
            solved.failure.map(|failure| failure.reason)
        );
        assert_eq!(
            marked(task.name, &[("program", &"by-hand")]).passed,
            0,
            "{}",
            task.name
        );
        assert!(
            marked(task.name, &[("source", &other.solution())]).passed < 100,
            "{}",
            task.name
        );
    }
    let cheat = "for (int x = 0; x < world.getSizeX(); x++) if (world.isLeaf(x, 0)) kara.setPosition(x, 0); kara.removeLeaf();";
    let mark = marked("labyrinth", &[("source", &cheat)]);
    let trial::FailedWorld {
        start: smallest,
        reason,
        ..
    } = mark.failure.unwrap();
    assert!(
        mark.passed == 0
            && reason.en.contains("does not count")
            && smallest.layout.size == Size::new(3, 4)
    );
}

#[test]
fn a_world_file_survives_a_round_trip() {
    let xml = "<XmlWorld sizex='3' sizey='1' version='v &amp; w'><XmlPaintedfieldPoints><XmlPoint x='1' y='0' type='1'/></XmlPaintedfieldPoints>\
        <XmlKaraList><XmlKara x='1' y='0' direction='2' name='K&lt;fer'/></XmlKaraList><XmlStreetList><XmlStreet x='0'/></XmlStreetList></XmlWorld>";
    let (layout, extras) = world_file::read(xml).unwrap();
    assert_eq!(
        (layout.pieces[0].tag, &extras["name"][..], extras.len()),
        (1, "K<fer", 3)
    );
    assert_eq!(
        world_file::read(&world_file::write(&layout, &extras)).unwrap(),
        (layout, extras)
    );
}

#[test]
fn greenfoot_text_counts_blank_lines_as_rows() {
    let levels = greenfoot::levels(
        "; a note\nWorld: One\nX: 3\nY: 3\nKara: up\n\n #.\n@\n\nLevel: 2\nPassword: x\n+*\n",
    )
    .unwrap();
    assert_eq!(levels[0].layout().unwrap(), map(&KARA_WORLD, ".../.#*/^.."));
    assert_eq!(
        (levels[1].name, levels[1].layout().unwrap().pieces.len()),
        ("2", 4)
    );
}
