//! The names of attributes and variables, each as a number.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Name(pub u32);

pub(super) type Names = IndexSet<Arc<str>, FxBuildHasher>;

macro_rules! known_names {
    ($($constant:ident = $spelling:literal),+ $(,)?) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($constant),+ }

        impl Name {
            $(pub const $constant: Self = Self(Position::$constant as u32);)+
        }

        /// Those that the machine itself looks for. A program's own follow them.
        pub(super) fn known() -> Names {
            [$($spelling),+].into_iter().map(Arc::from).collect()
        }
    };
}

known_names! {
    ARGS = "args",
    BOOL = "__bool__",
    CALL = "__call__",
    CLASS = "__class__",
    CLASS_CALL = "_class_call_",
    CLASS_GETITEM = "__class_getitem__",
    CLASS_REPR = "_class_repr_",
    CONTAINS = "__contains__",

    DELATTR = "__delattr__",
    DELITEM = "__delitem__",
    DICT = "__dict__",
    DOC = "__doc__",
    EQ = "__eq__",

    FUNC = "__func__",
    GE = "__ge__",
    GETATTR = "__getattr__",
    GETITEM = "__getitem__",
    GETTER = "fget",
    GT = "__gt__",
    HASH = "__hash__",
    INDEX = "__index__",
    INIT = "__init__",
    ITER = "__iter__",
    LE = "__le__",
    LEN = "__len__",
    LT = "__lt__",
    MAKE = "_make_",
    MISSING = "__missing__",
    NAME = "__name__",
    NE = "__ne__",
    NEW = "__new__",
    NEXT = "__next__",
    QUALNAME = "__qualname__",
    REPR = "__repr__",
    ROUND = "__round__",
    SETATTR = "__setattr__",
    SETITEM = "__setitem__",
    SLOTS = "__slots__",
    STR = "__str__",
}
