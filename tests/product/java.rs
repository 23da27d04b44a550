use crate::support::*;
use std::io::Write;
use std::process::Stdio;

const BASE: &str = "public class JavaKaraProgram { public void myProgram() {}
    public static void main(String[] names) throws Exception {
        ((JavaKaraProgram) Class.forName(names[0]).getConstructor().newInstance()).myProgram(); } }";

#[test]
#[ignore = "needs a JDK"]
fn programs_print_the_same_as_under_a_real_jdk() {
    let folder = Folder::new();
    std::fs::write(folder.path("JavaKaraProgram.java"), BASE).unwrap();
    let names = ["Numbers", "Statements", "Texts", "Objects"];
    for name in names.iter() {
        folder.take(&project(&format!("tests/java/{name}.java")));
    }
    folder.text(&format!(
        "javac -encoding UTF-8 JavaKaraProgram.java {}.java",
        names.join(".java ")
    ));
    for name in names {
        let java = folder.text(&format!(
            "java -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -cp . JavaKaraProgram {name}"
        ));
        let ours = folder.summary(&format!("kara --program {name}.java"));
        assert!(
            java.lines().count() >= 10 && ours["stats"]["error"].is_null(),
            "{name}: {}",
            ours["message"]
        );
        assert_eq!(
            ours["stats"]["output"].as_array().unwrap(),
            &java.lines().collect::<Vec<_>>(),
            "{name}"
        );
    }
}

#[test]
fn dialogs_read_standard_input_and_a_saved_run_remembers_the_answers() {
    let folder = Folder::new();
    let code = "tools.println(tools.stringInput(\"a\") + tools.intInput(\"b\") + tools.doubleInput(\"c\") + tools.stringInput(\"d\"));";
    std::fs::write(folder.path("ask.java"), code).unwrap();
    let mut child = folder
        .command("gridarium run ask.java --save asked.run")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(b"Kara\r\n 7\n2.5\n")
        .unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(
        folder.summary("asked.run")["stats"]["output"][0],
        "Kara72.5null"
    );
}

#[test]
fn check_marks_a_folder_and_a_broken_program_does_not_stop_it() {
    let folder = Folder::new();
    folder.take(&project("assets/java/solutions/tunnel.java"));
    for (name, code) in [
        ("=broken.java", "kara.mvoe();"),
        ("endless.java", "while (true) kara.move();"),
    ] {
        std::fs::write(folder.path(name), code).unwrap();
    }
    folder.text("gridarium check =broken.java . --task tunnel --csv marks.csv");
    let csv = String::from_utf8(folder.read("marks.csv"))
        .unwrap()
        .replace('\\', "/");
    for row in [
        "'=broken.java,broken,0,100,,\"line 1:",
        "./endless.java,failed,0,100,kara --seed 0",
        "./tunnel.java,passed,100,100",
    ] {
        assert!(csv.lines().any(|line| line.starts_with(row)), "{csv}");
    }
    assert_eq!(
        folder
            .output("gridarium run kara --program =broken.java")
            .status
            .code(),
        Some(2)
    );
}
