//! No operation gets round the limits on steps and memory.

use super::{run, run_with};

#[test]
fn what_is_far_too_large_ends_the_program_with_its_cause() {
    for code in [
        "9 ** 9 ** 9",
        "1 << 10 ** 10",
        "[0] * 10 ** 10",
        "'a' * 10 ** 10",
        "list(range(10 ** 12))",
        "f'{1:9999999999}'",
        "'%*d' % (10 ** 10, 1)",
        "'a'.center(10 ** 10)",
        "('a' * 10 ** 6).replace('a', 'a' * 10 ** 6)",
        "import random\nrandom.getrandbits(10 ** 12)",
        "s = 'ab'\nwhile True: s += s",
        "n = 3\nwhile True: n *= n",
        "a = [0] * 1000\nwhile True: a.extend(a)",
        "a = []\nwhile True: a.append([0] * 10 ** 5)",
        "try:\n    [0] * 10 ** 10\nexcept BaseException:\n    pass",
        "a = [0]\nfor _ in range(60): a = [a, a]\nrepr(a)",
    ] {
        assert!(
            run(code).unwrap_err().en.contains("too much memory"),
            "{code}"
        );
    }
}

#[test]
fn one_operation_cannot_take_for_ever() {
    for code in [
        "n = 2 ** 100000 + 1\npow(3, n, n)",
        "class A:\n    def __eq__(self, other):\n        while True: pass\n1 in [A()]",
    ] {
        assert!(
            run_with(code, 1_000_000)
                .unwrap_err()
                .en
                .contains("far too long"),
            "{code}"
        );
    }
}

#[test]
fn a_long_built_in_loop_can_be_paused() {
    for code in [
        "sum(range(10 ** 15))",
        "max(range(10 ** 15))",
        "import itertools\n-1 in itertools.count()",
        "all(iter(lambda: 1, 2))",
    ] {
        assert_eq!(
            run_with(code, 100_000).unwrap_err().en,
            "out of fuel",
            "{code}"
        );
    }
}

#[test]
fn nothing_nests_so_deeply_that_it_crashes() {
    let deep = "a, b = (), ()\nfor _ in range(50000): a, b = (a,), (b,)\n";
    for code in [
        "def f(): f()\nf()".into(),
        "class A:\n    def __repr__(self): return repr([self])\nrepr(A())".into(),
        "class A: pass\nA.__call__ = A()\nA()()".into(),
        format!("{deep}a == b"),
        format!("{deep}hash(a)"),
        format!("{deep}print(a)"),
    ] {
        assert!(
            run(&code).unwrap_err().en.contains("RecursionError"),
            "{code}"
        );
    }
    for code in [
        "-".repeat(300_000) + "1",
        "1".to_owned() + &"+1".repeat(300_000),
        "[".repeat(20_000) + &"]".repeat(20_000),
    ] {
        assert!(run(&code).unwrap_err().en.contains("too deeply nested"));
    }
}

#[test]
fn garbage_does_not_count() {
    assert_eq!(
        run("for _ in range(200):\n    a = [0] * 10 ** 5\n    a.append(a)\nprint(len(a))").unwrap(),
        "100001\n"
    );
}
