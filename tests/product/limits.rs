//! The program under limits that the system sets: on memory, and on the size of a file.

use crate::support::*;
use std::io::Write;
use std::process::Output;

const MIB: usize = 1 << 20;

/// `limits` are shell commands.
fn limited(folder: &Folder, limits: &str, arguments: &str) -> Output {
    let mut shell = folder.command("sh -c");
    shell
        .arg(format!("{limits}; exec \"$0\" {arguments}"))
        .arg(assert_cmd::cargo::cargo_bin!("gridarium"))
        .output()
        .unwrap()
}

#[test]
fn a_save_that_is_killed_or_meets_a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    for (name, arguments) in [
        ("old.toml", "run robots --set robots=500 --ticks 0 --save"),
        ("old.run", "run ants --save"),
        ("old.txt", "run robots --save"),
        ("old.world", "run kara --set width=60 --save"),
        ("old.jsonl", "run kara --trace"),
        ("old.png", "record kara -o"),
        ("old.gif", "record kara --seconds 1 -o"),
        ("old.mp4", "record kara --seconds 1 -o"),
        ("old.csv", "sweep kara --seeds 1..200 -o"),
    ] {
        std::fs::write(folder.path(name), "the old work").unwrap();
        // Past the limit the system kills a process, or, if that ignores the signal, refuses the
        // write.
        for (limits, status) in [
            ("ulimit -c 0; ulimit -f 1", None),
            ("trap '' XFSZ; ulimit -f 1", Some(1)),
        ] {
            let output = limited(&folder, limits, &format!("{arguments} {name}"));
            assert_eq!(
                output.status.code(),
                status,
                "{name}: {}",
                String::from_utf8_lossy(&output.stderr)
            );
            assert_eq!(folder.read(name), b"the old work");
        }
    }
}

/// `…` in the pattern stands for `filler` over and over, and `%` in that for a running number.
fn swollen(pattern: &str, filler: &str, bytes: usize) -> String {
    let (head, tail) = pattern.split_once('…').unwrap();
    let room = bytes - pattern.len() - 100;
    if !filler.contains('%') {
        return [head, &filler.repeat(room / filler.len()), tail].concat();
    }
    let mut text = head.to_owned();
    let mut copies = (0..).map(|number: u32| filler.replace('%', &number.to_string()));
    while text.len() < room {
        text.extend(copies.next());
    }
    text + tail
}

/// With 2 GiB of address space, the file is refused in a few words that name it, or else runs.
fn is_refused(name: &str, contents: &[u8], case: &str) -> bool {
    let folder = Folder::new();
    std::fs::write(folder.path(name), contents).unwrap();
    std::fs::write(
        folder.path("field.map"),
        "type octile\nheight 2\nwidth 2\nmap\n..\n..\n",
    )
    .unwrap();
    let source = if name == "solution.txt" {
        "field.map --solution solution.txt"
    } else {
        name
    };
    let started = std::time::Instant::now();
    let output = limited(
        &folder,
        "ulimit -v 2097152",
        &format!("run {source} --ticks 1"),
    );
    let error = String::from_utf8_lossy(&output.stderr);
    println!(
        "{:>5.1} s  {name}  {case:?}  {:.150}",
        started.elapsed().as_secs_f64(),
        error.trim()
    );
    let is_refusal = output.status.code() == Some(2) && error.contains(name) && error.len() < 1500;
    assert!(
        is_refusal || output.status.success(),
        "{name}, {case:?}: {} {error:.500}",
        output.status
    );
    is_refusal
}

#[test]
#[ignore = "writes files of 64 MiB"]
fn swollen_texts_stay_under_a_memory_cap() {
    for (name, pattern, filler, refused) in [
        ("a.toml", "world = 'kara'\nseed = […]", "1,", true),
        ("a.toml", "world = 'kara'\nseed = …", "[", true),
        ("a.toml", "world = 'kara'\n…", "k%.a.a.a.a.a.a = 1\n", true),
        ("a.toml", "world = 'kara'\n…", "[[cue]]\n", true),
        ("a.toml", "world = '…'", "x", true),
        (
            "a.toml",
            "world = 'kara'\n[parameters]\nwidth = '…'",
            "9",
            true,
        ),
        (
            "a.toml",
            "world = 'kara'\n[map]\nrows = \"\"\"…\"\"\"",
            ".\n",
            true,
        ),
        ("a.toml", "world = 'kara'\n[map]\nrows = '…'", "#", true),
        (
            "a.toml",
            "world = 'kara'\n[map]\nrows = '>'\npieces = […]",
            "{kind='tree',x=0,y=0},",
            true,
        ),
        (
            "a.toml",
            "world = 'kara'\n[map]\nrows = '>'\npieces = [{…}]",
            "k%=1,",
            true,
        ),
        (
            "a.toml",
            "world = 'robots'\n[map]\nrows = 'Aa'\npieces = […]",
            "{kind='barrier',x=0,y=0,w=2048,h=2048},",
            true,
        ),
        ("a.world", "<XmlWorld sizex='9' sizey='9'>…", "<a>", true),
        ("a.world", "<XmlWorld sizex='…' sizey='9'/>", "9", true),
        ("a.world", "<XmlWorld … />", "a%='1' ", true),
        (
            "a.world",
            "<XmlWorld sizex='9' sizey='9'><XmlWallPoints>…</XmlWallPoints></XmlWorld>",
            "<XmlPoint x='1' y='1'/>",
            false,
        ),
        ("a.txt", "…", "World:\n", true),
        ("a.txt", "World: a\n…", "#\n", true),
        ("a.txt", "World: a\n…@", "\n", true),
        ("a.txt", "World: a\n…", "#", true),
        ("a.map", "…", "a ", true),
        (
            "a.map",
            "type octile\nheight 2048\nwidth 2048\nmap\n…",
            ".",
            true,
        ),
        ("a.scen", "version 1\n…", "0 ", true),
        ("a.scen", "version 1\n0 … 2 2 0 0 1 1 1", "m", true),
        (
            "a.scen",
            "version 1\n…",
            "0 field.map 2 2 0 0 1 1 1\n",
            false,
        ),
        ("solution.txt", "0:…", "(1,1),", true),
        ("solution.txt", "…", ":(0,0)\n:(1,1)\n", false),
    ] {
        assert_eq!(
            is_refused(name, swollen(pattern, filler, 64 * MIB).as_bytes(), filler),
            refused,
            "{pattern}"
        );
    }
}

#[test]
#[ignore = "packs files of 256 MiB"]
fn swollen_runs_stay_under_a_memory_cap() {
    let run = r#"{"version":1,"scene":"world='kara'","past":{"edits":[],"idle_beats":[],"end":{"tick":0,"beat":0},"tape":[],"replies":{}}}"#;
    for (list, pattern, filler, mib, refused) in [
        (
            "\"tape\":[",
            "…{\"moves\":\"1\"}",
            "{\"moves\":\"1\"},",
            255,
            false,
        ),
        (
            "\"tape\":[",
            "…{}",
            r#"{"moves":"","verdict":{"ending":"stuck","words":""}},"#,
            255,
            true,
        ),
        (
            "\"tape\":[",
            r#"{"moves":"","verdict":{"ending":"stuck","words":[…0]}}"#,
            "0,",
            255,
            true,
        ),
        (
            "\"edits\":[",
            r#"{"at":{"tick":0,"beat":0},"edit":{"set":{"key":"a","value":[…0]}}}"#,
            "0,",
            255,
            true,
        ),
        ("\"edits\":[", "…", "[", 255, true),
        ("\"idle_beats\":[", "…0", "0,", 255, true),
        ("\"replies\":{", "…\"0\":\"\"", "\"%\":\"\",", 255, true),
        ("\"replies\":{", "…", " ", 600, true),
    ] {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer
            .write_all(
                swollen(
                    &run.replace(list, &[list, pattern].concat()),
                    filler,
                    mib * MIB,
                )
                .as_bytes(),
            )
            .unwrap();
        assert_eq!(
            is_refused("a.run", &packer.finish().unwrap(), filler),
            refused,
            "{pattern}"
        );
    }
}

#[test]
fn swollen_programs_stay_under_a_memory_cap() {
    let long_text = format!("final String s = \"{}\"; String t; …", "x".repeat(MIB / 2));
    for (pattern, filler, refused) in [
        ("…", "kara.turnLeft();", false),
        ("…", "(", true),
        ("…", "{", true),
        ("…", ") ( } ; class ", true),
        ("…", "a < b < ", true),
        ("…", "\" ' /* ", true),
        ("…", ": a = ", true),
        ("…", "a -> , ", true),
        ("…", "& a ( ", true),
        ("…", "= & a ", true),
        ("…", "a -> ; ", true),
        ("…", "/* ", true),
        ("…", "class a.", true),
        ("int x = …1;", "1+", true),
        ("int x = …1;", "(int)", true),
        ("…();", "x", true),
        ("int …z;", "v%,", true),
        ("{ int …z; }", "v%,", true),
        ("… f0();", "void f%(){}", true),
        ("… f();", "class C%{} void f(C% c){}", true),
        // These are 80,000 classes, where the manual promises some thousands of declarations.
        ("…", "class C%{}", true),
        ("switch (1) { … }", "case %:", true),
        (&long_text, "t=s;", true),
    ] {
        assert_eq!(
            is_refused("a.java", swollen(pattern, filler, MIB).as_bytes(), filler),
            refused,
            "{filler}"
        );
    }
    let nested = format!(
        "while (true) {}break;{}",
        "try { break; } finally { ".repeat(100),
        "}".repeat(100)
    );
    assert!(is_refused("a.java", nested.as_bytes(), "finally"));
}
