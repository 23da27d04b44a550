use super::actions::Deed;
use super::*;
use crate::sim::testing::*;
use std::sync::Arc;

/// Lets Kara do exactly these things, by way of a tape.
fn steer(rows: &str, deeds: &[Deed]) -> World {
    let mut world = drawn(&KaraWorld, rows, &[]);
    for deed in deeds {
        let intent = deed.intent(kara(&world).unwrap().1.facing);
        let moves = if *deed == Deed::Move {
            char::from(b'a' + intent.steps[0].code()).to_string()
        } else {
            intent.action.to_string()
        };
        let tape: Arc<[Take]> = vec![Take { moves, verdict: None }; deeds.len()].into();
        world.insert_resource(SeenStates::default());
        replay(&mut world, tape);
        checked_tick(&mut world);
    }
    world
}

#[test]
fn moves_sensors_and_pushes_go_round_the_torus() {
    let world = steer("o..>/#...", &[Deed::Move]);
    assert_eq!((cells_of(&world, &KARA), cells_of(&world, &MUSHROOM)), (vec![Cell::new(0, 0)], vec![Cell::new(1, 0)]));
    let senses = Senses::of(&world, kara(&world).unwrap().0).unwrap();
    assert_eq!(Sensor::ALL.map(|sensor| senses.read(sensor)), [false, true, true, true, false]);
    assert_eq!(cells_of(&steer(".>o", &[Deed::Move]), &MUSHROOM), [Cell::new(0, 0)]);
    assert_eq!(cells_of(&steer(">o", &[Deed::Move]), &MUSHROOM), [Cell::new(0, 0)]);
    assert_eq!(stat(&steer(">", &[Deed::Move]), "moves"), 1);
}

#[test]
fn each_mistake_ends_the_run_and_leaves_the_world_as_it_was() {
    use Deed::*;
    let cases: [(&str, &[Deed], &str); 5] = [
        (">#.", &[Move], "tree in front"),
        (">o#", &[Move], "cannot push"),
        (">oo.", &[Move], "cannot push"),
        (">..", &[PutLeaf, PutLeaf], "one here already"),
        (">*.", &[Move, RemoveLeaf, RemoveLeaf], "none here"),
    ];
    for (rows, deeds, message) in cases {
        let (world, before) = (steer(rows, deeds), steer(rows, &deeds[..deeds.len() - 1]));
        assert!(stat(&world, "error")["message"].as_str().unwrap().contains(message), "{rows}");
        assert_eq!((Layout::of(&world), clock(&world).tick), (Layout::of(&before), clock(&before).tick));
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
            rows.push(row(".", "#", column(corridors), if level + 1 == corridors { ">" } else { "." }));
        }
        rows.join("/") + "/" + &"#".repeat(width)
    })
}

#[test]
fn first_exit_solves_all_small_labyrinths_and_right_hand_passes_an_exit_in_most() {
    let (mut world, mut count, mut with_passed_exit) = (World::new(), 0, 0);
    for rows in (3..=9).flat_map(|width| (1..=4).flat_map(move |corridors| all_labyrinths(width, corridors))) {
        for (program, ending) in [("first-exit", Ending::Solved), ("right-hand", Ending::Failed)] {
            load(
                &mut world,
                &recipe(&KaraWorld, 0, &[("program", &program)]).with_map(map(&KaraWorld, &rows)).build().unwrap(),
            );
            assert_eq!(finish(&mut world), ending, "{program} on {rows}");
            assert!(world.resource::<Deeds>().reached_leaf);
        }
        count += 1;
        with_passed_exit += u32::from(world.resource::<Deeds>().exits_passed > 0);
    }
    assert_eq!((count, (f64::from(with_passed_exit) / 346.08).round()), (34_608, 87.0));
}

#[test]
fn first_exit_solves_generated_labyrinths() {
    for seed in 0..60 {
        let mut world =
            world_of(recipe(&KaraWorld, seed, &[("width", &(3 + seed % 23)), ("corridors", &(1 + seed % 7))]));
        while checked_tick(&mut world) {}
        assert_eq!(verdict(&world).unwrap().ending, Ending::Solved, "seed {seed}");
        assert!(cells_of(&world, &LEAF).is_empty());
    }
}

#[test]
fn passed_exits_are_marked_and_other_worlds_have_no_task() {
    let mut world = drawn(&KaraWorld, "..*../##.##/#>..#/#####", &[("program", &"right-hand")]);
    finish(&mut world);
    assert_eq!(world.resource::<Deeds>().passed, [Cell::new(2, 1)]);
    assert_eq!(finish(&mut drawn(&KaraWorld, ".>*./####", &[("program", &"first-exit")])), Ending::Finished);
    assert_eq!(finish(&mut drawn(&KaraWorld, "..>../..#../.....", &[("program", &"right-hand")])), Ending::Looping);
}

#[test]
fn world_files_are_read_or_refused_with_their_line() {
    let file = |body: &str| format!("<?xml version=\"1.0\"?>\n<XmlWorld sizey='2' sizex=\"3\">\n{body}\n</XmlWorld>");
    let kara = "<XmlKaraList><XmlKara direction='1' y='0' x='2'/></XmlKaraList>";
    let tree =
        "<XmlWallPoints><XmlPoint x='0' y='1'/></XmlWallPoints><XmlStreetList><XmlPoint x='1' y='1'/></XmlStreetList>";
    assert_eq!(world_file::read(&file(&format!("{kara}{tree}"))).unwrap(), map(&KaraWorld, "..</#.."));
    for (broken, expected) in [
        (file(&kara.replace("x='2'", "x='3'")), "line 3: (3, 0) is outside"),
        (file(&kara.replace("'1'", "'4'")), "line 3: `direction`"),
        (file("").replace("'2'", "'99999999999'"), "line 2: a map of 3 × 99999999999"),
        (file("").replace("</XmlWorld>", ""), "cut off"),
        ("<html/>".into(), "not a Kara world"),
    ] {
        let problem = world_file::read(&broken).unwrap_err().en;
        assert!(problem.contains(expected), "{problem}");
    }
}
