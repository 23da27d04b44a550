//! Names in the built-in module that the machine relies on.

macro_rules! helpers {
    ($($helper:ident = $name:literal),+ $(,)?) => {
        /// The parts of the built-in module that the machine itself calls or looks for.
        #[derive(Clone, Copy)]
        pub(in crate::code::python) enum Helper { $($helper),+ }

        impl Helper {
            pub const NAMES: &[&str] = &[$($name),+];
        }
    };
}

helpers! {
    Apply = "_apply",
    ClassMethod = "classmethod",
    Compare = "_compare",
    Construct = "_construct",
    Contains = "_contains",
    Drain = "_drain",
    Extended = "_extended",
    Format = "format",
    Iterate = "_iterate",
    Namespace = "_namespace",
    Operate = "_operate",
    Property = "property",
    Retry = "_retry",
    StaticMethod = "staticmethod",
    Truth = "_truth",
}
