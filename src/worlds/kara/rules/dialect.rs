//! JavaKara's API: the objects `kara`, `world` and `tools`.

use crate::code::java;
use crate::code::java::{Body, Call, Dialect, Fault, LibraryMethod, Program, natives};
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
    Describe,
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

pub(crate) static JAVA_KARA: Dialect = Dialect {
    objects: &["kara", "world", "tools"],
    entries: &["myProgram", "myMainProgram"],
    base_class: "Kara",
    constants: &[
        ("world", "NORTH", 'I', java::Value::Int(0)),
        ("world", "WEST", 'I', java::Value::Int(1)),
        ("world", "SOUTH", 'I', java::Value::Int(2)),
        ("world", "EAST", 'I', java::Value::Int(3)),
    ],
    library: &[LibraryMethod {
        owner: "kara",
        name: "getPosition",
        source: include_str!("../../../../assets/java/kara/Position.java"),
    }],
    methods: natives! {
        "kara" {
            "move" ":Z" ask(KaraCall::Move);
            "turnLeft" ":Z" ask(KaraCall::TurnLeft);
            "turnRight" ":Z" ask(KaraCall::TurnRight);
            "putLeaf" ":Z" ask(KaraCall::PutLeaf);
            "removeLeaf" ":Z" ask(KaraCall::RemoveLeaf);
            "treeFront" ":Z" ask(KaraCall::TreeFront);
            "treeLeft" ":Z" ask(KaraCall::TreeLeft);
            "treeRight" ":Z" ask(KaraCall::TreeRight);
            "mushroomFront" ":Z" ask(KaraCall::MushroomFront);
            "onLeaf" ":Z" ask(KaraCall::OnLeaf);
            "setPosition" "II:V" ask(KaraCall::SetPosition);
            "setDirection" "I:V" ask(KaraCall::SetDirection);
            "getDirection" ":I" ask(KaraCall::Direction);
            "toString" ":S" ask(KaraCall::Describe);
            "$x" ":I" ask(KaraCall::X);
            "$y" ":I" ask(KaraCall::Y);
        }
        "world" {
            "clearAll" ":V" ask(KaraCall::ClearAll);
            "setSize" "II:V" ask(KaraCall::SetSize);
            "getSizeX" ":I" ask(KaraCall::SizeX);
            "getSizeY" ":I" ask(KaraCall::SizeY);
            "isEmpty" "II:Z" ask(KaraCall::IsEmpty);
            "isLeaf" "II:Z" ask(KaraCall::IsLeaf);
            "isTree" "II:Z" ask(KaraCall::IsTree);
            "isMushroom" "II:Z" ask(KaraCall::IsMushroom);
            "setLeaf" "IIZ:V" ask(KaraCall::SetLeaf);
            "setTree" "IIZ:V" ask(KaraCall::SetTree);
            "setMushroom" "IIZ:V" ask(KaraCall::SetMushroom);
        }
        "tools" {
            "println" "O:V" Body::Ask(Call::PrintLine);
            "showMessage" "O:V" Body::Ask(Call::PrintLine);
            "sleep" "J:V" Body::Ask(Call::Sleep);
            "checkState" ":V" ask(KaraCall::CheckState);
            "stringInput" "S:S" ask(KaraCall::StringInput);
            "intInput" "S:I" ask(KaraCall::IntInput);
            "doubleInput" "S:D" ask(KaraCall::DoubleInput);
            "random" "I:I" ask(KaraCall::RandomUpTo);
        }
    },
};

pub(crate) fn compile(source: &str) -> Result<Arc<Program>, Fault> {
    java::compile(source, &JAVA_KARA)
}
