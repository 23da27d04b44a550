use crate::support::*;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

fn game(folder: &Folder, line: &str, bots: &[&str]) -> Value {
    let output = folder
        .command(&format!("gridarium {line} --json"))
        .args(bots.iter().flat_map(|bot| ["--bot", bot]))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs Python"]
fn the_starter_bots_play_a_game_that_replays_without_them() {
    let folder = Folder::new();
    folder.text("gridarium starter-bots .");
    folder.text("gridarium starter-bots deutsch --language de");
    assert_ne!(
        folder.read("deutsch/stdio_bot.py"),
        folder.read("stdio_bot.py")
    );
    let states = ["file:deutsch/stdio_bot.py", "file:stdio_bot.py"].map(|bot| {
        game(&folder, "run ants --set rounds=40", &[bot, "forager"])["stats"]["colonies"][0]["status"].clone()
    });
    assert_eq!(states, ["ok", "ok"]);
    let mut server = Running(
        folder
            .command("python3 tcp_bot.py")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let address = BufReader::new(server.0.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    let bots = ["cmd:python3 stdio_bot.py", &address];
    let played = game(
        &folder,
        "run ants --set rounds=150 --set time_limit=20000 --save game.run",
        &bots,
    );
    for (colony, bot) in played["stats"]["colonies"]
        .as_array()
        .unwrap()
        .iter()
        .zip(bots)
    {
        assert!(
            colony["status"] == "ok" && colony["bot"] == bot && colony["score"].as_u64() > Some(0),
            "{colony}"
        );
    }
    let results = game(
        &folder,
        "tournament --games 2 --set rounds=40 --set time_limit=20000 --replays games",
        &bots,
    );
    drop(server);
    std::fs::rename(folder.path("stdio_bot.py"), folder.path("part.py")).unwrap();
    // A file knows a bot only by its name.
    let mut named = played["stats"].clone();
    for colony in named["colonies"].as_array_mut().unwrap() {
        colony["bot"] = colony["name"].clone();
    }
    assert_eq!(folder.summary("game.run")["stats"], named);
    assert_eq!(named["colonies"][0]["name"], "stdio_bot");
    game(
        &folder,
        "run ants --ticks 5 --save part.run",
        &["file:part.py", "forager"],
    );
    let played_on = folder.summary("part.run --ticks 9");
    assert_eq!(played_on["stats"]["colonies"][0]["bot"], "forager");
    assert_eq!(
        folder.summary("games/seed-1.run")["stats"]["colonies"][0]["score"],
        results["games"][1]["scores"][0]
    );
}

#[test]
#[ignore = "needs Python and ps"]
fn a_faulty_process_hurts_only_itself() {
    let folder = Folder::new();
    folder.take(&project("tests/bots/faulty.py"));
    for (fault, reason) in [
        ("slow", "too slow"),
        ("crash", "ended without"),
        ("flood", "floods"),
        ("count", "4 moves for 3"),
        ("move", "\"up\""),
        ("garbage", "print to standard error"),
    ] {
        let summary = game(
            &folder,
            "run ants --set rounds=30 --set time_limit=3000",
            &[
                &format!("cmd:python3 faulty.py {fault}"),
                "forager",
                "forager",
            ],
        );
        let colonies = &summary["stats"]["colonies"];
        assert!(
            colonies[0]["status"] == "out"
                && colonies[0]["reason"].as_str().unwrap().contains(reason),
            "{}",
            colonies[0]
        );
        assert!(
            colonies[0]["error_output"]
                .as_str()
                .unwrap()
                .contains("about to fail")
                && colonies[0]["last_request"]
                    .as_str()
                    .unwrap()
                    .contains("xcoord")
        );
        assert!(summary["ticks"] == 30 && colonies[1]["status"] == "ok");
    }
    assert!(
        String::from_utf8(folder.read("count.quit"))
            .unwrap()
            .contains("wrong count")
    );
    for pid in String::from_utf8(folder.read("pids")).unwrap().split(' ') {
        eventually("no child is left", || {
            matches!(
                folder
                    .output(&format!("ps -o stat= -p {pid}"))
                    .stdout
                    .first(),
                None | Some(b'Z')
            )
            .then_some(())
        });
    }
}

#[test]
fn a_faulty_server_hurts_only_itself() {
    let huge = br#"{"content-length":999999999999}"#;
    let answers = [
        (vec![], "ended without"),
        (b"\0\x02{}".to_vec(), "no valid header"),
        ([&[0, huge.len() as u8][..], huge].concat(), "floods"),
    ];
    for (answer, reason) in answers {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("tcp:{}", listener.local_addr().unwrap());
        std::thread::spawn(move || {
            let mut stream = listener.accept().unwrap().0;
            assert!(stream.read(&mut [0; 9999]).unwrap() > 0);
            stream.write_all(&answer).unwrap();
        });
        let summary = game(
            &Folder::new(),
            "run ants --set time_limit=20000",
            &[&address, "cmd:no-such-program", "random"],
        );
        let colonies = &summary["stats"]["colonies"];
        assert!(
            colonies[0]["reason"].as_str().unwrap().contains(reason)
                && colonies[1]["reason"]
                    .as_str()
                    .unwrap()
                    .contains("cannot be reached or started"),
            "{colonies}"
        );
        assert_eq!(
            (&summary["outcome"], &summary["stats"]["winner"]),
            (&"finished".into(), &"green".into())
        );
    }
}

#[test]
fn a_sweep_gives_the_same_rows_however_it_is_split_or_interrupted() {
    let folder = Folder::new();
    let command = |rest: &str| {
        format!(
            "gridarium sweep robots --vary strategy=classic,shortest --vary width=4,30 --ticks 200 {rest}"
        )
    };
    let table = |rest: &str| {
        folder.text(&command(&format!("{rest} -o table.csv")));
        String::from_utf8(folder.read("table.csv"))
            .unwrap()
            .lines()
            .map(String::from)
            .collect::<Vec<_>>()
    };
    let whole = table("--seeds 1..150 --threads 3");
    assert!(
        whole.len() == 601
            && whole[0].starts_with("seed,strategy,width,outcome,ticks,robots,arrived")
            && whole[1].starts_with("1,classic,4,impossible,,")
    );
    assert_eq!(
        [
            &table("--seeds 1..7 --threads 1")[..],
            &table("--seeds 8..150")[1..]
        ]
        .concat(),
        whole
    );
    let single =
        folder.summary("robots --seed 1 --set strategy=classic --set width=30 --ticks 200");
    assert!(whole[2].starts_with(&format!(
        "1,classic,30,{},{},10,{}",
        single["outcome"].as_str().unwrap(),
        single["ticks"],
        single["stats"]["arrived"]
    )));

    let endless = Running(
        folder
            .command(&command("--seeds 1..3000 --threads 1 -o long.csv"))
            .spawn()
            .unwrap(),
    );
    eventually("rows are written", || {
        folder
            .path("long.csv.partial")
            .metadata()
            .ok()
            .filter(|file| file.len() > 500)
    });
    drop(endless);
    // A changed row shows that the rows are kept, not made again.
    let partial = String::from_utf8(folder.read("long.csv.partial"))
        .unwrap()
        .replacen("impossible", "kept", 1)
        + "torn";
    std::fs::write(folder.path("long.csv.partial"), partial).unwrap();
    folder.text(&command("--seeds 1..3000 -o long.csv"));
    let resumed = String::from_utf8(folder.read("long.csv")).unwrap();
    assert!(
        resumed.lines().count() == 12_001
            && resumed.lines().nth(1).unwrap().contains("kept")
            && resumed.lines().skip(2).take(599).eq(&whole[2..])
    );
}
