//! What Kara's programs can ask for. In Java that is the API of JavaKara and GreenfootKara, whose
//! classes are in `assets/java/kara/`. In Python it is that of PythonKara.

use super::help::HELP;
use crate::code::DatumKind::{self, Flag, Int, Long, Text};
use crate::code::java::{Dialect, Entry};
use crate::code::{Api, Call, Command, Source, python, sketch};

macro_rules! calls {
    ($($name:ident),+ $(,)?) => {
        /// What a program asks of Kara's world.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum KaraCall { $($name),+ }

        impl KaraCall {
            /// By the number in [`Call::World`].
            pub const ALL: &[Self] = &[$(Self::$name),+];
        }
    };
}

calls![
    Move,
    TurnLeft,
    TurnRight,
    PutLeaf,
    RemoveLeaf,
    TreeFront,
    TreeLeft,
    TreeRight,
    MushroomFront,
    OnLeaf,
    X,
    Y,
    Direction,
    SetPosition,
    SetDirection,
    ClearAll,
    SetSize,
    SizeX,
    SizeY,
    IsEmpty,
    IsLeaf,
    IsTree,
    IsMushroom,
    SetLeaf,
    SetTree,
    SetMushroom,
    CheckState,
    StringInput,
    IntInput,
    DoubleInput,
    RandomUpTo
];

const fn command(name: &'static str, takes: &'static [DatumKind], call: KaraCall) -> Command {
    Command {
        name,
        takes,
        call: Call::World(call as u8),
    }
}

const COMMANDS: &[Command] = &[
    command("kara.move", &[], KaraCall::Move),
    command("kara.turnLeft", &[], KaraCall::TurnLeft),
    command("kara.turnRight", &[], KaraCall::TurnRight),
    command("kara.putLeaf", &[], KaraCall::PutLeaf),
    command("kara.removeLeaf", &[], KaraCall::RemoveLeaf),
    command("kara.treeFront", &[], KaraCall::TreeFront),
    command("kara.treeLeft", &[], KaraCall::TreeLeft),
    command("kara.treeRight", &[], KaraCall::TreeRight),
    command("kara.mushroomFront", &[], KaraCall::MushroomFront),
    command("kara.onLeaf", &[], KaraCall::OnLeaf),
    command("kara.setPosition", &[Int, Int], KaraCall::SetPosition),
    command("kara.setDirection", &[Int], KaraCall::SetDirection),
    command("kara.getDirection", &[], KaraCall::Direction),
    command("kara.$x", &[], KaraCall::X),
    command("kara.$y", &[], KaraCall::Y),
    command("world.clearAll", &[], KaraCall::ClearAll),
    command("world.setSize", &[Int, Int], KaraCall::SetSize),
    command("world.getSizeX", &[], KaraCall::SizeX),
    command("world.getSizeY", &[], KaraCall::SizeY),
    command("world.isEmpty", &[Int, Int], KaraCall::IsEmpty),
    command("world.isLeaf", &[Int, Int], KaraCall::IsLeaf),
    command("world.isTree", &[Int, Int], KaraCall::IsTree),
    command("world.isMushroom", &[Int, Int], KaraCall::IsMushroom),
    command("world.setLeaf", &[Int, Int, Flag], KaraCall::SetLeaf),
    command("world.setTree", &[Int, Int, Flag], KaraCall::SetTree),
    command(
        "world.setMushroom",
        &[Int, Int, Flag],
        KaraCall::SetMushroom,
    ),
    command("tools.checkState", &[], KaraCall::CheckState),
    command("tools.intInput", &[Text], KaraCall::IntInput),
    command("tools.doubleInput", &[Text], KaraCall::DoubleInput),
    command("tools.random", &[Int], KaraCall::RandomUpTo),
    Command {
        name: "tools.$sleep",
        takes: &[Long],
        call: Call::Sleep,
    },
    sketch::CELL,
    sketch::LINE,
    sketch::SAY,
    sketch::CLEAR,
];

pub(crate) static KARA_API: Api = Api {
    commands: COMMANDS,
    turn: None,
    help: HELP,
    extras: &[&JAVA_KARA, &PYTHON_KARA],
};

static PYTHON_KARA: python::Dialect = python::Dialect {
    objects: &[
        (
            "kara",
            include_str!("../../../../assets/python/kara/kara.py"),
        ),
        (
            "world",
            include_str!("../../../../assets/python/kara/world.py"),
        ),
        (
            "tools",
            include_str!("../../../../assets/python/kara/tools.py"),
        ),
        sketch::PYTHON_OBJECT,
    ],
    blank: "",
};

pub(crate) static JAVA_KARA: Dialect = Dialect {
    api: &KARA_API,
    objects: &[
        ("kara", "JavaKara"),
        ("world", "JavaKaraWorld"),
        ("tools", "ScriptTools"),
        sketch::JAVA_OBJECT,
    ],
    sources: &[
        include_str!("../../../../assets/java/kara/JavaKara.java"),
        include_str!("../../../../assets/java/kara/GreenfootKara.java"),
        sketch::JAVA_SOURCE,
    ],

    entries: &[
        Entry {
            method: "myProgram",
            base_class: "JavaKaraProgram",
            driver: None,
            parameters: 0,
            heading: "public void myProgram()",
        },
        Entry {
            method: "myMainProgram",
            base_class: "JavaKaraProgram",
            driver: None,
            parameters: 0,
            heading: "public void myMainProgram()",
        },
        Entry {
            method: "act",
            base_class: "Kara",
            driver: Some("$play"),
            parameters: 0,
            heading: "public void act()",
        },
    ],
    base_class: "Kara",
    blank: EMPTY_PROGRAM,
    library: std::sync::OnceLock::new(),
};

pub(crate) const EMPTY_PROGRAM: &str = "public void myProgram() {\n  \n}\n";

/// By its words, so that it also holds for a program with a fault.
pub(crate) fn is_greenfoot(source: &str) -> bool {
    source.contains("void act") && !source.contains("JavaKaraProgram")
}

/// PythonKara begins with an empty world, so its programs also draw without clearing it.
pub(crate) fn builds_its_world(source: &Source) -> bool {
    let is_python = source.language() == Some(&python::LANGUAGE);
    source.compile(&KARA_API).is_ok_and(|program| {
        let draws = ["world.setLeaf", "world.setTree"]
            .iter()
            .any(|command| program.uses(command));
        program.uses("world.clearAll") || program.uses("world.setSize") || (is_python && draws)
    })
}
