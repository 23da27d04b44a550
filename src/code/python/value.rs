//! What a variable holds, and the built-in classes.

/// Every payload is one word, so that a value travels in two registers. With a narrow tag the two
/// are not copied as one vector, which stalls the processor just after they were written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u32)]
pub(super) enum Value {
    /// A variable without a value, or an argument that was left out. No program sees it.
    #[default]
    Unset,
    None,
    False,
    True,
    Int(i64),
    Float(Real),
    Object(Ref),
    /// By its number among the program's natives.
    Native(usize),
    /// By its number among the world's commands.
    Command(usize),
    Module(usize),
}

/// An object's place on the heap.
pub(super) type Ref = usize;

/// A float by its bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Real(u64);

impl Real {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(flag: bool) -> Self {
        if flag { Self::True } else { Self::False }
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(real: f64) -> Self {
        Self::Float(Real(real.to_bits()))
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl Value {
    /// `None` for an argument that is left out, or is `None`.
    pub fn given(self) -> Option<Self> {
        Some(self).filter(|value| !matches!(value, Self::Unset | Self::None))
    }

    #[inline(always)]
    pub fn or(self, default: Self) -> Self {
        if self == Self::Unset { default } else { self }
    }
}

macro_rules! kinds {
    ($($kind:ident = $name:literal),+ $(,)?) => {
        /// A built-in class. They are the first objects of every heap.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(super) enum Kind { $($kind),+ }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            pub fn name(self) -> &'static str {
                [$($name),+][self as usize]
            }
        }
    };
}

kinds! {
    Object = "object",
    Type = "type",
    None = "NoneType",
    Int = "int",
    Bool = "bool",
    Float = "float",
    Text = "str",
    Tuple = "tuple",
    List = "list",
    Dict = "dict",
    Set = "set",
    FrozenSet = "frozenset",
    Range = "range",
    Slice = "slice",
    Super = "super",
    Keys = "dict_keys",
    Values = "dict_values",
    Items = "dict_items",
    Iterator = "iterator",
    Generator = "generator",
    Function = "function",
    Native = "builtin_function_or_method",
    Method = "method",
    Module = "module",
}

impl Kind {
    pub fn class(self) -> Ref {
        self as Ref
    }

    pub fn of_class(class: Ref) -> Option<Self> {
        Self::ALL.get(class).copied()
    }

    /// Whether programs know it by its name.
    pub fn is_named(self) -> bool {
        self != Self::None && self.class() <= Self::Super.class()
    }

    pub fn can_be_base(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Object | Int | Float | Text | Tuple | List | Dict | Set | FrozenSet
        )
    }
}
