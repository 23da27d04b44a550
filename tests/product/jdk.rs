//! Java programs print what they print under the JDK. Its output lies beside each, so only checking
//! those files, and drawing further programs, needs one.

use crate::support::*;
use std::path::PathBuf;

const BASE: &str = "public class JavaKaraProgram { public void myProgram() {} public void run() { myProgram(); } }";
const RUNNER: &str =
    "public class Runner { public static void main(String[] names) throws Exception {
    for (String name : names) {
        System.out.println(\"@@@@\");
        java.lang.reflect.Method run = Class.forName(name).getMethod(\"run\");
        run.setAccessible(true);
        run.invoke(Class.forName(name).getConstructor().newInstance());
    } } }";
/// The base class of the programs that draw their calls at random.
const WALK: &str = "Walk";

struct Program {
    file: PathBuf,
    name: String,
    code: String,
}

fn programs_in(folder: &str) -> Vec<Program> {
    let entries = project(folder).read_dir().unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension() == Some("java".as_ref()));
    assert!(files.len() > 5);
    let program = |file: PathBuf| Program {
        name: file.file_stem().unwrap().to_string_lossy().into(),
        code: std::fs::read_to_string(&file).unwrap(),
        file,
    };
    files.into_iter().map(program).collect()
}

/// Each with its base class in its own file.
fn generated(seed: u64, rounds: usize) -> Vec<Program> {
    let (mut walk, mut programs): (Vec<_>, Vec<_>) = programs_in("tests/java/generated")
        .into_iter()
        .partition(|program| program.name == WALK);
    let walk = (walk.remove(0).code)
        .replace("SEED = 1;", &format!("SEED = {seed};"))
        .replace("ROUNDS = 12;", &format!("ROUNDS = {rounds};"));
    let (imports, walk) = walk.split_once("\n\n").unwrap();
    for Program { name, code, .. } in &mut programs {
        *code = format!("{imports}\n{code}\n{walk}").replace(WALK, &format!("{name}{WALK}"));
    }
    programs
}

/// Two folders have programs of one name, so each is compiled on its own.
fn all_stored() -> [Vec<Program>; 3] {
    [
        programs_in("tests/java"),
        programs_in("tests/java/school"),
        generated(1, 12),
    ]
}

fn under_the_jdk(programs: &[Program]) -> Vec<String> {
    let folder = Folder::new();
    let helpers = [("JavaKaraProgram", BASE), ("Runner", RUNNER)];
    let own = programs
        .iter()
        .map(|it| (it.name.as_str(), it.code.as_str()));
    let mut names = Vec::new();
    for (name, code) in helpers.into_iter().chain(own) {
        std::fs::write(folder.path(&format!("{name}.java")), code).unwrap();
        names.push(name);
    }
    folder.text(&format!(
        "javac -encoding UTF-8 {}.java",
        names.join(".java ")
    ));
    let all = folder.text(&format!(
        "java -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Duser.language=en -cp . Runner {}",
        names[helpers.len()..].join(" ")
    ));
    all.split("@@@@\n").skip(1).map(String::from).collect()
}

fn assert_prints(program: &Program, expected: &str) {
    let Program { name, code, .. } = program;
    let is_for_kara = code.contains("extends JavaKaraProgram");
    let caller = match is_for_kara {
        true => String::new(),
        false => format!(
            "class Caller extends JavaKaraProgram {{ public void myProgram() {{ new {name}().run(); }} }}"
        ),
    };
    let folder = Folder::new();
    std::fs::write(folder.path("program.java"), format!("{code}\n{caller}")).unwrap();
    let ours = folder.summary("kara --set task=none --program program.java");
    assert!(
        ours["stats"]["error"].is_null(),
        "{name}: {}",
        ours["message"]
    );
    let printed = ours["stats"]["output"].as_array().unwrap();
    for (printed, expected) in printed.iter().zip(expected.lines()) {
        assert_eq!(printed, expected, "{name}");
    }
    assert_eq!(printed.len(), expected.lines().count(), "{name}");
    if program.file.parent().unwrap().ends_with("school") {
        assert_eq!(ours["warnings"], serde_json::json!([]), "{name}");
    }
}

#[test]
fn programs_print_what_the_jdk_has_printed() {
    for program in all_stored().iter().flatten() {
        let expected = std::fs::read_to_string(program.file.with_extension("out")).unwrap();
        assert_prints(program, &expected);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn the_stored_output_is_that_of_the_jdk() {
    for programs in all_stored() {
        for (program, printed) in programs.iter().zip(under_the_jdk(&programs)) {
            let file = program.file.with_extension("out");
            if std::env::var_os("GRIDARIUM_UPDATE_OUTPUT").is_some() {
                std::fs::write(&file, &printed).unwrap();
            }
            assert_eq!(std::fs::read_to_string(&file).unwrap(), printed, "{file:?}");
        }
    }
}

#[test]
#[ignore = "needs a JDK"]
fn further_generated_programs_print_the_same_as_under_the_jdk() {
    let effort = std::env::var("GRIDARIUM_FUZZ").map_or(1, |times| times.parse().unwrap());
    for seed in 2..2 + effort {
        let programs = generated(seed, 250);
        for (program, printed) in programs.iter().zip(under_the_jdk(&programs)) {
            assert_prints(program, &printed);
        }
    }
}

#[test]
fn what_is_not_implemented_is_refused_by_name_and_cannot_be_caught() {
    let folder = Folder::new();
    for (call, name) in [
        ("String.format(\"%tY\", 1L)", "`%t` is not supported"),
        ("\"a\".matches(\"(?x) a\")", "`(?x)` is not supported"),
        (
            "\"a\".matches(\"\\\\p{InGreek}\")",
            "`\\p{InGreek}` is not supported",
        ),
    ] {
        let code = format!("try {{ {call}; }} catch (Throwable any) {{}}");
        std::fs::write(folder.path("rare.java"), code).unwrap();
        let message = &folder.summary("kara --set task=none --program rare.java")["message"];
        assert!(message.as_str().unwrap().contains(name), "{message}");
    }
}
