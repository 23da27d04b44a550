//! What Python needs of a world beside its `Api`.

pub(crate) struct Dialect {
    /// What a program finds ready made. Each has the world's commands of its name, in both
    /// spellings, and what its source adds. One whose name begins with `_` is not for programs.
    pub objects: &'static [(&'static str, &'static str)],
    /// An empty program.
    pub blank: &'static str,
}

/// If an object defines it, it is given the function of a turn, and calls that.
pub(super) const DRIVER: &str = "_take_turn";

/// `treeFront` gives `tree_front`.
pub(super) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        snake.extend(
            letter
                .is_uppercase()
                .then_some('_')
                .into_iter()
                .chain(letter.to_lowercase()),
        );
    }
    snake
}
