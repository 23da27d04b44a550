//! The APIs of JavaKara and GreenfootKara, whose classes are in `assets/java/kara/`.

use super::help::HELP;
use crate::code::java;
use crate::code::java::{Body, Call, Dialect, Entry, Fault, Native, Program};
use std::sync::Arc;

macro_rules! calls {
    ($($name:ident),+ $(,)?) => {
        /// What a program asks of Kara's world.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum KaraCall { $($name),+ }

        impl KaraCall {
            /// By the number in [`Call::Dialect`].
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

const fn ask(call: KaraCall) -> Body {
    Body::Ask(Call::Dialect(call as u8))
}

const NATIVES: &[Native] = &[
    ("JavaKara.move", ask(KaraCall::Move)),
    ("JavaKara.turnLeft", ask(KaraCall::TurnLeft)),
    ("JavaKara.turnRight", ask(KaraCall::TurnRight)),
    ("JavaKara.putLeaf", ask(KaraCall::PutLeaf)),
    ("JavaKara.removeLeaf", ask(KaraCall::RemoveLeaf)),
    ("JavaKara.treeFront", ask(KaraCall::TreeFront)),
    ("JavaKara.treeLeft", ask(KaraCall::TreeLeft)),
    ("JavaKara.treeRight", ask(KaraCall::TreeRight)),
    ("JavaKara.mushroomFront", ask(KaraCall::MushroomFront)),
    ("JavaKara.onLeaf", ask(KaraCall::OnLeaf)),
    ("JavaKara.setPosition", ask(KaraCall::SetPosition)),
    ("JavaKara.setDirection", ask(KaraCall::SetDirection)),
    ("JavaKara.getDirection", ask(KaraCall::Direction)),
    ("JavaKara.$x", ask(KaraCall::X)),
    ("JavaKara.$y", ask(KaraCall::Y)),
    ("JavaKaraWorld.clearAll", ask(KaraCall::ClearAll)),
    ("JavaKaraWorld.setSize", ask(KaraCall::SetSize)),
    ("JavaKaraWorld.getSizeX", ask(KaraCall::SizeX)),
    ("JavaKaraWorld.getSizeY", ask(KaraCall::SizeY)),
    ("JavaKaraWorld.isEmpty", ask(KaraCall::IsEmpty)),
    ("JavaKaraWorld.isLeaf", ask(KaraCall::IsLeaf)),
    ("JavaKaraWorld.isTree", ask(KaraCall::IsTree)),
    ("JavaKaraWorld.isMushroom", ask(KaraCall::IsMushroom)),
    ("JavaKaraWorld.setLeaf", ask(KaraCall::SetLeaf)),
    ("JavaKaraWorld.setTree", ask(KaraCall::SetTree)),
    ("JavaKaraWorld.setMushroom", ask(KaraCall::SetMushroom)),
    ("ScriptTools.checkState", ask(KaraCall::CheckState)),
    ("ScriptTools.intInput", ask(KaraCall::IntInput)),
    ("ScriptTools.doubleInput", ask(KaraCall::DoubleInput)),
    ("ScriptTools.random", ask(KaraCall::RandomUpTo)),
    ("ScriptTools.$sleep", Body::Ask(Call::Sleep)),
];

pub(crate) static JAVA_KARA: Dialect = Dialect {
    objects: &[
        ("kara", "JavaKara"),
        ("world", "JavaKaraWorld"),
        ("tools", "ScriptTools"),
    ],
    sources: &[
        include_str!("../../../../assets/java/kara/JavaKara.java"),
        include_str!("../../../../assets/java/kara/GreenfootKara.java"),
    ],
    natives: NATIVES,
    entries: &[
        Entry {
            method: "myProgram",
            base_class: "JavaKaraProgram",
            driver: None,
            is_repeated: false,
        },
        Entry {
            method: "myMainProgram",
            base_class: "JavaKaraProgram",
            driver: None,
            is_repeated: false,
        },
        Entry {
            method: "act",
            base_class: "Kara",
            driver: Some("$play"),
            is_repeated: false,
        },
    ],
    base_class: "Kara",
    help: HELP,
    library: std::sync::OnceLock::new(),
};

pub(crate) fn compile(source: &str) -> Result<Arc<Program>, Fault> {
    java::compile(source, &JAVA_KARA)
}

/// By its words, so that it also holds for a program with a fault.
pub(crate) fn is_greenfoot(source: &str) -> bool {
    source.contains("void act") && !source.contains("JavaKaraProgram")
}

pub(crate) fn builds_its_world(source: &str) -> bool {
    let is_building =
        |(name, _): &Native| matches!(*name, "JavaKaraWorld.clearAll" | "JavaKaraWorld.setSize");
    compile(source).is_ok_and(|program| program.natives.iter().any(is_building))
}
