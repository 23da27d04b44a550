//! Java programs in Kara's world.

use super::*;
use crate::code::java::{self, compile_whole_library};
use crate::code::{Fault, Source};
use crate::sim::world_type;
use crate::worlds::kara::rules::api;

/// How many warnings it has.
fn compile(code: &str) -> Result<usize, Fault> {
    let program = Source::code(&java::LANGUAGE, code).compile(&api::KARA_API)?;
    Ok(program.warnings().len())
}

fn running(rows: &str, code: &str) -> World {
    drawn(&KARA_WORLD, rows, &[("source", &code), ("max_steps", &300)])
}

fn printed(rows: &str, code: &str) -> String {
    let mut world = running(rows, code);
    while checked_tick(&mut world) {}
    assert_eq!(
        verdict(&world).unwrap().ending,
        Ending::Finished,
        "{:?}",
        verdict(&world)
    );
    world.resource::<Runner>().output.trim_end().into()
}

#[test]
fn a_program_may_be_a_class_a_method_or_bare_statements() {
    for code in [
        "package a.b; import x.*; public class a.b.Käfer extends JavaKaraProgram { int größe = 7; @Override public void myProgram() { this.tools.println(\"\" + größe); } public static void main(String[] a) { new Nowhere().run(); } }",
        "int n = 7; public void myMainProgram() { tools.println(\"\" + n); }",
        "int twice(int n) { return 2 * n; } tools.println(\"\" + (twice(3) + 1));",
    ] {
        assert_eq!(printed(">", code), "7");
    }
}

#[test]
fn a_long_flat_list_is_no_deep_nesting() {
    let code = format!(
        "int x = 0; boolean[] all = {{{}}}; tools.println(\"\" + all.length);",
        "1 << x < 2, x <= x,".repeat(1100)
    );
    assert_eq!(printed(">", &code), "2200");
}

#[test]
fn the_world_api_follows_javakara() {
    let code = "world.setSize(4, 2); tools.println(world.isTree(1, 0) + \" \" + world.getSizeX());
        world.setLeaf(3, 1, true); world.setLeaf(3, 1, true); world.setTree(1, 0, false); world.setTree(1, 0, false);
        tools.println(world.isLeaf(3, 1) + \" \" + world.isEmpty(1, 0));
        world.clearAll(); kara.setPosition(2, 1); kara.setDirection(world.WEST);
        tools.println(kara.move() + \" \" + kara.getPosition().x + kara.getPosition().y + world.isLeaf(3, 1));
        int seen = 0; for (int i = 0; i < 200; i++) seen |= 1 << tools.random(3);
        tools.println(seen + \" \" + tools.intInput(\"?\"));";
    assert_eq!(
        printed(">#", code),
        "true 4\ntrue true\ntrue 11false\n15 -2147483648"
    );
}

#[test]
fn faults_are_named_with_their_line_before_the_run() {
    let garbage = format!("kara.move();\n\nint x = {}", "] ] = , a ".repeat(2000));
    let deep = format!("int x = {}1{};", "(".repeat(501), ")".repeat(501));
    for (code, line, words) in [
        ("kara.move()\nkara.move();", 1, "`;`"),
        ("void myProgram() {\n  if (true) {\n}", 3, "`}`"),
        ("\nkara.turnleft();", 2, "Did you mean `turnLeft`?"),
        ("int count = 0;\ncuont++;", 2, "Did you mean `count`?"),
        ("move();", 1, "`kara.move()`"),
        ("if (kara.onLeaf) {}", 1, "needs brackets"),
        ("int x = 1.5;", 1, "`(int)`"),
        (
            "int f() {\n if (true) return 1;\n}\nf();",
            1,
            "without a `return`",
        ),
        ("final int x = 1;\nx = 2;", 2, "final"),
        (
            "tools.println(\"/*\"); // /*\n/* open",
            2,
            "never ends with `*/`",
        ),
        ("break;", 1, "not inside a loop"),
        (
            "void f(int a) {}\nf(true);",
            2,
            "takes (int), but gets (boolean)",
        ),
        ("void helper() {}", 1, "myProgram"),
        (
            "\n\nnew java.io.File(\"x\");",
            3,
            "`File` is unknown or not supported",
        ),
        (
            "interface Shape { int area(); }\nclass Dot implements Shape {}\nkara.move();",
            2,
            "give `area()` of `Shape` a body",
        ),
        (
            "class A extends B {} class B extends A {}",
            1,
            "inherits from itself",
        ),
        ("kara.move();\nWhile (true) {\n}", 2, "is written `while`"),
        (&garbage, 3, "does not understand `int x = ] ]"),
        (&deep, 1, "more than 500"),
    ] {
        let fault = compile(code).unwrap_err();
        assert!(
            fault.line == line && fault.words.en.contains(words),
            "{code}: {fault:?}"
        );
    }
}

#[test]
fn no_program_hangs_or_harms() {
    for (code, line, words) in [
        ("\nfor (long n = 0; ; n++) {}", 2, "raise `max_steps`"),
        ("void f() {\n f();\n}\nf();", 2, "recursion"),
        ("int[] a = new int[2000000000];", 1, "too much memory"),
        ("int[][] a = new int[100000][100000];", 1, "too much memory"),
        (
            "String s = \"x\";\nwhile (true) s += s;",
            2,
            "too much memory",
        ),
        (
            "class N { N next; int[] load = new int[999]; } N head = null; while (true) { N n = new N(); n.next = head; head = n; }",
            1,
            "too much memory",
        ),
        (
            "for (int n = 0; ; n++) tools.println(\"flood\");",
            1,
            "far too much",
        ),
        (
            "for (int n = 0; ; n++) tools.intInput(\"again\");",
            1,
            "never ends",
        ),
        ("world.setSize(5000, 5);", 1, "1 to 1000"),
        ("\n\nworld.isLeaf(-1, 0);", 3, "outside the world"),
        (
            "int[] a = {1};\ntry {\n a[1] = 0;\n} finally {\n a = null;\n}",
            3,
            "Index 1 out of bounds for length 1",
        ),
    ] {
        let mut world = running(">", code);
        assert_eq!(finish(&mut world), Ending::Error, "{code}");
        let error = stat(&world, "error");
        assert!(
            error["line"] == line && error["message"].as_str().unwrap().contains(words),
            "{code}: {error}"
        );
    }
    assert_eq!(
        printed(
            ">",
            "int n = 0; for (int i = 0; i < 30000; i++) n += new int[1000].length; tools.println(\"\" + n);"
        ),
        "30000000"
    );
}

#[test]
fn mangled_programs_are_refused_or_run_but_never_panic() {
    let mut samples = vec![
        include_str!("../../../../../tests/java/Numbers.java"),
        include_str!("../../../../../tests/java/Statements.java"),
        include_str!("../../../../../tests/java/Texts.java"),
        include_str!("../../../../../tests/java/Objects.java"),
        include_str!("../../../../../tests/java/school/InnerClasses.java"),
        include_str!("../../../../../tests/java/school/ComparatorChains.java"),
        include_str!("../../../../../tests/java/school/PatternsAndCasts.java"),
        include_str!("../../../../../tests/java/school/ClosingResources.java"),
        "world.setSize(4, 3);\nworld.setTree(1, 1, true);\nworld.setLeaf(2, 0, true);\nworld.setMushroom(1, 0, true);\n\
         kara.setPosition(0, 0);\nkara.setDirection(3);\nkara.move();\ntools.sleep(tools.random(9));\nworld.clearAll();",
    ];
    let entries: Vec<String> = samples
        .iter()
        .map(|code| code.replacen("void run()", "void myProgram()", 1))
        .collect();
    samples = entries.iter().map(String::as_str).collect();
    samples.extend(TaskKind::ALL.iter().map(|task| task.solution()));
    let mut have_run = 0;
    for code in mangling::mangled(&samples, 1000) {
        match compile(&code) {
            Err(fault) => {
                assert!(fault.words != Text::from(Crashed) && code.get(fault.span).is_some())
            }
            Ok(_) => {
                let mut world = running(">*o./.#..", &code);
                look_ahead(&world, |statement, _| statement > 50);
                for _ in 0..12 {
                    checked_tick(&mut world);
                }
                have_run += 1;
            }
        }
    }
    assert!(have_run > 100, "only {have_run} got as far as the machine");
}

#[test]
fn the_whole_library_compiles_without_a_warning() {
    assert_eq!(compile_whole_library(&api::JAVA_KARA).unwrap().warnings, []);
}

fn warnings(world: &World) -> Vec<String> {
    let warnings = world_type(world).report.warnings(world);
    warnings
        .into_iter()
        .map(|words| words.en.to_string())
        .collect()
}

#[test]
fn a_loop_that_changes_nothing_is_told_from_a_long_computation() {
    let mut world = running(">.", "int n = 0;\nwhile (!kara.onLeaf()); {\n n++;\n}");
    assert_eq!(finish(&mut world), Ending::Looping);
    assert!(
        verdict(&world)
            .unwrap()
            .words
            .en
            .starts_with("Line 2: This loop never ends")
    );
    assert!(clock(&world).beat < 5 && warnings(&world)[0].contains("Remove the `;`"));
    let long =
        "long sum = 0; for (int n = 0; n < 6000000; n++) sum += n; tools.println(\"\" + sum);";
    let mut world = drawn(&KARA_WORLD, ">", &[("source", &long), ("max_steps", &10)]);
    world.init_resource::<crate::sim::UserCanStop>();
    let mut has_told = false;
    while checked_tick(&mut world) {
        has_told |= warnings(&world)
            .iter()
            .any(|words| words.contains("still computing"));
    }
    assert!(has_told && warnings(&world).is_empty());
    assert_eq!(world.resource::<Runner>().output.trim(), "17999997000000");
}

#[test]
fn mistakes_can_be_caught_and_keep_their_words_if_they_are_not() {
    let code = "try { kara.move(); } catch (RuntimeException e) { tools.println(e.getMessage()); } kara.turnLeft();";
    assert_eq!(
        printed(">#", code),
        "Kara cannot move: there is a tree in front of her."
    );
    let mut world = running(
        ">#",
        "try {\n kara.move();\n} finally {\n tools.println(\"last\");\n}",
    );
    assert_eq!(finish(&mut world), Ending::Error);
    assert_eq!(stat(&world, "output")[0], "last");
    assert!(
        verdict(&world)
            .unwrap()
            .words
            .de
            .starts_with("Zeile 2: Kara kann nicht weiter")
    );
}

#[test]
fn a_greenfoot_act_repeats_and_is_finished_after_a_stop_or_a_mistake() {
    let class = |body: &str| {
        format!(
            "class Walker extends Kara {{ void walk() {{ move(); }} }}\npublic class MyKara extends Walker {{ public void act() {{ {body} }} }}"
        )
    };
    let mut world = running(
        ">..#",
        &class("if (treeFront()) stop(); else walk(); putLeaf();"),
    );
    assert_eq!(finish(&mut world), Ending::Error);
    assert!(
        stat(&world, "moves") == 2
            && verdict(&world)
                .unwrap()
                .words
                .en
                .contains("one here already")
    );
    let mut world = running(">#", &class("walk(); turnLeft();"));
    assert_eq!(finish(&mut world), Ending::Error);
    assert_eq!(
        [stat(&world, "turns"), stat(&world, "error")["line"].clone()],
        [1, 1]
    );
    assert_eq!(
        printed(
            ">..#",
            &class("walk(); if (treeFront()) Greenfoot.stop(); System.out.println(getX());")
        ),
        "1\n2"
    );
}

#[test]
fn what_javac_refuses_does_not_run() {
    for (members, reason) in [
        (
            "public void myProgram() { tools.println(7); }",
            "takes (String), but gets (int)",
        ),
        (
            "int n = 7; static int f() { return n; } public void myProgram() { tools.println(\"\" + f()); }",
            "static code",
        ),
        (
            "static void f() { tools.println(\"7\"); } public void myProgram() { f(); }",
            "static code",
        ),
        (
            "public void myProgram() { int n; tools.println(\"\" + (n + 7)); }",
            "no value yet",
        ),
        (
            "void myProgram() { tools.println(\"7\"); }",
            "has to be `public`",
        ),
        (
            "public void myProgram() { Thread.sleep(1); tools.println(\"7\"); }",
            "InterruptedException",
        ),
        (
            "public void myProgram() { tools.println(\"\" + new Point(7, 0).x); }",
            "import java.awt.Point;",
        ),
        (
            "int n = 7; public void myProgram() { new B().f(); } } class B { void f() { tools.println(\"\" + n); }",
            "unknown outside",
        ),
        (
            "public void myProgram() { private int n = 1; }",
            "`private` is not allowed",
        ),
        (
            "abstract void f() {} public void myProgram() {}",
            "has no body",
        ),
        ("public private void myProgram() {}", "do not go together"),
        (
            "public void myProgram() { int x = 1; Comparable<String> c = x -> 0; }",
            "`x` here already",
        ),
        (
            "public void myProgram() { return; kara.move(); }",
            "never be reached",
        ),
        (
            "public void myProgram() {} } class B extends KaraOfAnna {",
            "base class `KaraOfAnna` is unknown",
        ),
    ] {
        let code = format!("public class A extends JavaKaraProgram {{ {members} }}");
        let fault = compile(&code).expect_err(members);
        assert!(
            fault.words.en.contains(reason),
            "{members}: {}",
            fault.words
        );
    }
}

#[test]
fn methods_without_a_class_need_no_imports_but_are_java_otherwise() {
    let bare = "int n = 7; void myProgram() { tools.println(\"\" + new Point(n, 0).x); }";
    assert_eq!(printed(">", bare), "7");
    for code in [
        "void myProgram() { int n; n++; }",
        "static void f() { kara.move(); } void myProgram() { f(); }",
    ] {
        assert!(compile(code).is_err(), "{code}");
    }
}

#[test]
fn a_greenfoot_program_may_have_its_own_can_move() {
    let code = "public class A extends Kara { public void act() { if (canMove()) move(); stop(); }
        private boolean canMove() { return !treeFront(); } boolean modulo(int a, int b) { return true; } }";
    assert!(compile(code).is_ok());
}

#[test]
fn an_unfinished_command_is_blamed_on_its_own_line() {
    for (line, words) in [
        (
            "kara.remo",
            "`kara.remo` is unknown. Did you mean `kara.removeLeaf`?",
        ),
        ("kara.move", "needs brackets"),
    ] {
        for rest in ["kara.move();\n}", "}", "while (true) {}\n}"] {
            let code = format!("public void myProgram() {{\n  {line}\n  {rest}");
            let fault = compile(&code).err().unwrap();
            assert!(
                fault.line == 2 && fault.words.en.contains(words),
                "{code}: {fault:?}"
            );
        }
    }
}

#[test]
fn the_debugger_shows_a_collection_as_it_prints() {
    let mut world = running(
        ">.",
        "ArrayList<Integer> seen = new ArrayList<>(); int[] a = {1}; seen.add(3); kara.move();",
    );
    checked_tick(&mut world);
    let fields = world
        .resource::<Runner>()
        .engine
        .machine()
        .unwrap()
        .fields();
    assert_eq!(
        fields,
        [("seen", "[3]"), ("a", "[1]")].map(|(name, value)| (name.into(), value.into()))
    );
}

#[test]
fn beginners_slips_are_named() {
    for (code, words) in [
        ("Kara.move();", "`Kara` is written `kara`"),
        ("if (kara.onLeaf() = true) {}", "write `==`"),
        ("if kara.onLeaf() { kara.move(); }", "round brackets"),
        (
            "if (true) {} else (false) { kara.move(); }",
            "`else` takes no condition",
        ),
        ("if (true) {}; else { kara.move(); }", "Remove the `;`"),
        ("if (not kara.onLeaf()) {}", "written `!`"),
        ("if (kara.onLeaf() und kara.treeFront()) {}", "`&&`"),
        ("if (true) {} elif (false) {}", "`else if`"),
        ("kara move();", "A dot joins"),
        ("kara,move();", "A dot joins"),
        ("void dreh() { kara.turnLeft(); }", "inside another"),
        (
            "for (int i = 0, i < 3, i++) { kara.move(); }",
            "parted by `;`",
        ),
        ("tools.println(„a“);", "word processor"),
        ("while (kara.!treeFront()) {}", "The `!` goes before"),
        ("kara.move():", "colon"),
        ("if (1 =< 2) {}", "`<=`"),
        ("double d = 1,5;", "decimal number"),
        ("kara.dreh(); }\nvoid dreh() {", "your own method"),
        ("}\ndreh() { kara.move();", "begins with its type"),
        ("}\nvoid dreh {", "followed by round brackets"),
        // Words in texts and comments are no slips.
        (
            "tools.println(\"this and that\") // if not\nkara.move();",
            "`;`",
        ),
    ] {
        let fault = compile(&format!("public void myProgram() {{\n{code}\n}}")).unwrap_err();
        assert!(
            fault.words.en.contains(words) && fault.line >= 2,
            "{code}: {fault:?}"
        );
    }
    assert!(
        compile("void myprogram() {}")
            .unwrap_err()
            .words
            .en
            .contains("is written `myProgram`")
    );
}
