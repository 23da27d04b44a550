//! Every reader on mangled files: each is refused by name, or gives a world that plays and saves.

use super::{catalog, read_scene};
use crate::document::formats::scene_file;
use crate::document::scene::Scene;
use crate::files;
use crate::jobs::Deadline;
use crate::sim::mangling::mangled;
use crate::sim::params;
use crate::sim::{MemoryMeter, Occupancy, Param, Simulation, Value, WorldSpec, testing};
use crate::text::Text;
use crate::worlds::kara;
use crate::worlds::kara::rules::KARA_WORLD;
use std::path::Path;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@.\n....\nT...\n";
/// A valid wish for a large world would only make the test slow.
const MAX_PIECES: usize = 3000;

fn is_small(spec: &WorldSpec) -> bool {
    let is_modest = |(param, value): (&Param, &Value)| match (&param.domain, value) {
        (params::Domain::Number { everyday, .. }, Value::Number(number))
            if param.key != "effort" =>
        {
            *number <= i64::from(*everyday.end()).min(600)
                || ["time_limit", "max_steps"].contains(&param.key)
        }
        (_, value) => !matches!(value, Value::Number(2..)),
    };
    spec.params.iter().all(is_modest)
        && spec
            .map
            .as_ref()
            .is_none_or(|map| map.pieces.len() <= MAX_PIECES)
}

/// False if the world is impossible.
fn plays(scene: Scene) -> bool {
    let Some(Ok(run)) = is_small(&scene.spec).then(|| scene.build()) else {
        return false;
    };
    let saved = scene_file::write(&run.log.start, &run.presentation, &super::catalog());
    assert_eq!(
        read_scene(&saved)
            .and_then(Scene::build)
            .unwrap()
            .log
            .start
            .layout
            .pieces,
        run.log.start.layout.pieces
    );
    let mut simulation = Simulation::start(run.log, Some(MemoryMeter::default()));
    for _ in 0..12 {
        simulation.step(Deadline::Never);
        Occupancy::validate(simulation.world()).unwrap();
    }
    simulation.seek(3, Deadline::Never);
    Occupancy::validate(simulation.world()).unwrap();
    simulation
        .world_type()
        .report
        .stats(simulation.world())
        .is_object()
}

fn fuzz(
    name: &str,
    samples: &[impl AsRef<str>],
    cases: u64,
    open: impl Fn(&Path) -> Result<Scene, Text>,
) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut played = 0;
    let mut refused = 0;
    std::fs::write(folder.path().join("field.map"), MAP).unwrap();
    for case in mangled(samples, cases) {
        std::fs::write(&path, &*case).unwrap();
        match open(&path) {
            Ok(scene) => played += u64::from(plays(scene)),
            Err(problem) => {
                assert!(
                    problem.en.contains(name) && problem.de.contains(name),
                    "{problem}"
                );
                refused += 1;
            }
        }
    }
    assert!(
        played.min(refused) > cases / 50,
        "{played} played and {refused} refused is too one-sided"
    );
}

fn read(path: &Path) -> Result<Scene, Text> {
    Scene::read(path, &catalog(), None)
}

fn fixtures(extension: &str) -> [Vec<u8>; 3] {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1");
    ["robots", "kara", "ants"]
        .map(|world| std::fs::read(folder.join(world).with_extension(extension)).unwrap())
}

#[test]
fn scenes() {
    let saved = fixtures("toml").map(|bytes| files::decode(&bytes).unwrap());
    let samples: Vec<&str> = catalog()
        .presets()
        .iter()
        .map(|preset| preset.text)
        .chain(saved.iter().map(|text| &text[..]))
        .collect();
    fuzz("case.toml", &samples, 1500, read);
    let exercise =
        "world = 'kara'\n[task]\nmax_steps = 9\n[[task.case]]\nstart = '>*o.#'\ngoal = '..>o#'\n";
    fuzz("case.toml", &[exercise], 500, read);
}

#[test]
fn runs() {
    let unpacked =
        |bytes: Vec<u8>| std::io::read_to_string(flate2::read::GzDecoder::new(&bytes[..])).unwrap();
    let edits = [
        r#"{"paint":{"kind":"ant","tag":1,"cell":{"x":3,"y":2}}}"#,
        r#"{"paint":{"kind":"robot","tag":0,"cell":{"x":1,"y":1}}}"#,
        r#"{"drag":{"from":{"x":0,"y":0},"to":{"x":2,"y":1}}}"#,
        r#"{"erase":{"cell":{"x":2,"y":0}}}"#,
        r#"{"turn":{"cell":{"x":2,"y":1}}}"#,
        r#"{"act":{"name":"new-targets","tag":0}}"#,
        r#"{"set":{"key":"fights","value":false}}"#,
        r#"{"answer":"7"}"#,
    ];
    let edits = edits
        .map(|edit| format!(r#"{{"at":{{"tick":1,"beat":1}},"edit":{edit}}}"#))
        .join(",\n");
    let reply = r#"[{\"colony\":1,\"bot\":\"b\",\"moves\":{\"Ok\":\"024\"}}]"#;
    let typed = [("robots", "A.#a/B..b"), ("kara", ">*o./.#.."), ("ants", "A.~5./..3../....B")].map(|(world, rows)| {
        format!(
            r#"{{"version":1,"scene":"world='{world}'\n[map]\nrows='''\n{}'''","past":{{"edits":[{edits}],"idle_beats":[4],
            "end":{{"tick":4,"beat":5}},"replies":{{"2":"{reply}"}},"tape":[
            {{"moves":"nn"}},
            {{"moves":"r3ayl"}},
            {{"moves":"1","verdict":{{"ending":"stuck","words":"x","cells":[{{"x":1,"y":0}}]}}}}]}}}}"#,
            rows.replace('/', "\\n")
        )
    });
    fuzz("case.run", &fixtures("run").map(unpacked), 300, read);
    fuzz("case.run", &typed, 3000, read);
}

#[test]
fn javakara_worlds() {
    let layout = testing::map(&KARA_WORLD, ">*o./.#.*");
    fuzz(
        "case.world",
        &[kara::formats::world_file::write(
            &layout,
            &Default::default(),
        )],
        2000,
        read,
    );
}

#[test]
fn state_machines() {
    let samples = [
        include_str!("../../../assets/machines/langton.kara"),
        include_str!("../../../assets/machines/labyrinth.kara"),
    ];
    fuzz("case.kara", &samples, 2000, read);
}

#[test]
fn greenfoot_worlds() {
    let samples = [
        "; note\nWorld: One\nX: 4\nY: 3\nKara: up\n\n #.$\n@ *\n",
        "Level: 1\nPassword: x\n+ $#\n  .\nLevel: 2\n@\n",
    ];
    fuzz("case.txt", &samples, 2000, read);
}

#[test]
fn benchmark_maps_and_scenarios() {
    fuzz("case.map", &[MAP], 2000, read);
    let scenario =
        "version 1\n0\tfield.map\t4\t3\t0\t0\t3\t2\t5\n1\tmaps/field.map\t4\t3\t3\t0\t0\t1\t4.5\n";
    fuzz("case.scen", &[scenario], 2000, read);
}

#[test]
fn solutions() {
    let solution =
        "agents=2\nsolution=\n0:(0,0),(3,0),\n1:(0,1),(3,1),\n2:(1,1),(3,2),\n3:(2,1),(2,2),\n";
    fuzz("case.txt", &[solution], 2000, |path| {
        Scene::read(
            path,
            &catalog(),
            Some(&read(&path.with_file_name("field.map"))?.build()?),
        )
    });
}
