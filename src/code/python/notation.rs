//! How Python is written.

use crate::code::Notation;

pub(super) const NOTATION: Notation = Notation {
    keywords: "False None True and as assert break case class continue def del elif else except finally for from global if \
        import in is lambda match nonlocal not or pass raise return try while with yield",
    line_comment: Some("#"),
    long_comment: Some(["\"\"\"", "\"\"\""]),
    indent: "    ",
    opens_block: &[":"],
    closes_block: None,
    leaves_block: &["return", "pass", "break", "continue", "raise"],
};
