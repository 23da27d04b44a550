use crate::support::*;
use serde_json::Value;
use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc::Receiver;

const NAMES: [&str; 12] = [
    "=anna", "ben", "Cem", "crash", "dora", "eli", "flood", "Jörg B", "kim", "lea", "max", "slow",
];

fn class(names: &[&str]) -> Folder {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("class")).unwrap();
    for name in names {
        std::fs::copy(
            project("tests/bots/entrant.py"),
            folder.path(&format!("class/{name}.py")),
        )
        .unwrap();
    }
    folder
}

fn json(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.text(&format!("gridarium tournament {arguments} --json"))).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
#[ignore = "needs Python and ps"]
fn twelve_processes_play_a_league_and_a_final() {
    let folder = class(&NAMES);
    std::fs::write(folder.path("class/notes.txt"), "no bot").unwrap();
    let command =
        "--bots class --seats 4 --games 10 --final 8 --set rounds=60 --save cup --csv table.csv";
    let results = json(&folder, command);
    assert_eq!(list(&results["games"]).len(), 12);
    for standing in list(&results["standings"]) {
        let is_faulty = standing["name"] == "crash" || standing["name"] == "flood";
        assert!(
            standing["games"] == 4 && standing["put_out"] == if is_faulty { 4 } else { 0 },
            "{standing}"
        );
    }
    let processes = folder.text("ps -e -o args=");
    assert!(!processes.contains("/Jörg B.py") && !processes.contains("/=anna.py"));
    let warnings = results["warnings"].to_string();
    assert!(warnings.contains("floods") && warnings.contains("ended without"));

    let matches = list(&results["final"]);
    assert_eq!(matches.len(), 8);
    let champion = NAMES[matches[7]["winner"].as_u64().unwrap() as usize];
    assert!(matches[7]["round"] == "Final" && results["placing"][0] == champion);
    let table = String::from_utf8(folder.read("table.csv")).unwrap();
    assert!(
        table.lines().count() == 13 && table.contains("\n'=anna,") && table.contains("\nJörg B,")
    );
    assert!(
        table
            .lines()
            .nth(1)
            .unwrap()
            .contains(&format!("{champion},1,"))
    );

    // It is all on disk, so the same command starts no bot.
    std::fs::write(folder.path("class/ben.py"), "raise SystemExit").unwrap();
    assert_eq!(json(&folder, command), results);
    let again = folder
        .output(&format!("gridarium tournament {command}"))
        .stderr;
    assert!(String::from_utf8_lossy(&again).contains("nothing was played"));
    let mut stored = String::from_utf8(
        [
            folder.read("cup/tournament.json"),
            folder.read("cup/games.jsonl"),
        ]
        .concat(),
    )
    .unwrap();
    for game in folder.path("cup/games").read_dir().unwrap() {
        let file = std::fs::File::open(game.unwrap().path()).unwrap();
        flate2::read::GzDecoder::new(file)
            .read_to_string(&mut stored)
            .unwrap();
    }
    assert!(
        stored.contains("KeyError")
            && !stored.contains("class/")
            && !stored.contains("gridarium-bot")
            && !stored.contains("file:")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_trial_round_names_who_fails_and_why() {
    let folder = class(&["ben", "crash", "slow"]);
    std::fs::write(folder.path("class/typo.py"), "def f(:\n").unwrap();
    let trials = json(&folder, "--bots class --trial")["trials"].clone();
    assert!(
        trials[0]["reason"].is_null() && trials[2]["reason"].is_null(),
        "{trials}"
    );
    for (number, words) in [
        (
            1,
            "Round 3: it ended without an answer. `KeyError: 'the third round'`",
        ),
        (3, "SyntaxError"),
    ] {
        assert!(
            trials[number]["reason"].as_str().unwrap().contains(words),
            "{trials}"
        );
    }
    let impatient = json(
        &folder,
        "--bots class --trial --set start_limit=0 --set time_limit=10",
    );
    let reason = impatient["trials"][2]["reason"].as_str().unwrap();
    let (_, taken) = reason.split_once("it took ").expect(reason);
    assert!(taken.split(' ').next().unwrap().parse::<u32>().unwrap() >= 1500);
    assert!(reason.contains("the limit is 10 ms with the time for starting"));
}

#[test]
fn a_tournament_goes_on_after_a_crash_and_ends_as_if_there_had_been_none() {
    let folder = Folder::new();
    let bots = "--bot forager --bot trail --bot raider --bot random --bot forager --seats 2 --games 60 --final 4 --set rounds=100";
    let killed = Running(
        folder
            .command(&format!(
                "gridarium tournament {bots} --threads 1 --save cup"
            ))
            .stdout(Stdio::null())
            .spawn()
            .unwrap(),
    );
    let journal = folder.path("cup/games.jsonl");
    eventually("games are saved", || {
        journal.metadata().ok().filter(|file| file.len() > 300)
    });
    drop(killed);
    std::fs::File::options()
        .append(true)
        .open(&journal)
        .unwrap()
        .write_all(b"\n{\"number\":59,\"se")
        .unwrap();
    // A run that is gone and stays so shows that its game was not played again.
    std::fs::remove_file(folder.path("cup/games/seed-0.run")).unwrap();
    assert_eq!(
        json(&folder, &format!("{bots} --save cup")),
        json(&folder, bots)
    );
    assert!(
        !folder.path("cup/games/seed-0.run").exists()
            && folder.path("cup/games/seed-59.run").exists()
    );

    let before = folder.read("cup/games.jsonl");
    let other = folder.output(&format!("gridarium tournament {bots} --seed 5 --save cup"));
    assert!(
        other.status.code() == Some(2)
            && String::from_utf8_lossy(&other.stderr).contains("Choose another folder")
    );
    assert_eq!(folder.read("cup/games.jsonl"), before);
}

/// It holds its ants, and tells each request's count. With `reads_once` it acts on what one read of
/// 4,096 bytes brings, as the course's template does, and tells a 0 where that is no whole request.
fn tcp_bot(ports: impl Iterator<Item = u16>, reads_once: bool) -> (String, Receiver<u64>) {
    let mut listeners = ports.map(|port| std::net::TcpListener::bind(("127.0.0.1", port)));
    let listener = listeners.find_map(Result::ok).unwrap();
    let address = format!("tcp:{}", listener.local_addr().unwrap());
    let (counts, told) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let mut bytes = Vec::new();
            let request = loop {
                let mut read = [0; 4096];
                let length = stream.read(&mut read).unwrap();
                bytes.extend(&read[..length]);
                let request = serde_json::from_slice::<Value>(&bytes[2 + usize::from(bytes[1])..]);
                if request.is_ok() || reads_once {
                    break request;
                }
            };
            let Ok(request) = request else {
                counts.send(0).ok();
                continue;
            };
            let Some(count) = request["count"].as_u64() else {
                continue;
            };
            counts.send(count).ok();
            let moves = serde_json::json!(vec!["H"; count as usize]).to_string();
            let header = format!("{{\"content-length\":{}}}", moves.len());
            let frame = [
                &[0, header.len() as u8],
                header.as_bytes(),
                moves.as_bytes(),
            ];
            stream.write_all(&frame.concat()).unwrap();
        }
    });
    (address, told)
}

#[test]
fn a_bot_that_reads_once_is_asked_in_parts_and_any_other_for_all_its_ants() {
    let folder = Folder::new();
    let counts = |(address, told): (String, Receiver<u64>)| {
        let game = format!(
            "ants --bot {address} --bot forager --set start_ants=40 --set time_limit=20000 --ticks 2"
        );
        assert_eq!(
            folder.summary(&game)["stats"]["colonies"][0]["status"],
            "ok"
        );
        told.try_iter().collect::<Vec<_>>()
    };
    assert_eq!(counts(tcp_bot(0..1, false)), [40, 40]);
    let elsewhere = counts(tcp_bot(0..1, true));
    assert!(
        elsewhere[0] == 0 && !elsewhere[1..].contains(&0) && elsewhere.iter().sum::<u64>() == 80
    );
    // The template itself would not survive that first try.
    assert_eq!(counts(tcp_bot(62_000..63_000, true)), elsewhere[1..]);

    let compared = "world = 'ants'\n[compare]\nfights = false";
    std::fs::write(folder.path("two.toml"), compared).unwrap();
    let refused = folder.output(&format!(
        "gridarium record two.toml --bot {} -o two.png",
        tcp_bot(0..1, true).0
    ));
    assert_eq!(refused.status.code(), Some(2));
}
