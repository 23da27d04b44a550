//! Numbers, characters and texts as they are written.

use super::types::{BOOLEAN, INT, TEXT, Type};
use crate::code::java::syntax::Node;
use crate::code::java::value::{Primitive, Value};

fn unescaped(mut rest: &str) -> Option<Vec<u16>> {
    let mut units = Vec::new();
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let longest = if after.starts_with(['0', '1', '2', '3']) {
            3
        } else {
            2
        };
        let octal = after
            .bytes()
            .take(longest)
            .take_while(|digit| (b'0'..=b'7').contains(digit))
            .count();
        let (unit, length) = match after.chars().next()? {
            '\n' => (None, 1),
            'u' => (Some(u16::from_str_radix(after.get(1..5)?, 16).ok()?), 5),
            '0'..='7' => (Some(u16::from_str_radix(&after[..octal], 8).ok()?), octal),
            letter => (
                Some(b"\n\t\r\x08\x0c \\'\""["ntrbfs\\'\"".find(letter)?].into()),
                1,
            ),
        };
        units.extend(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    Some(units)
}

/// Without the indentation that its lines and its closing quotes share.
fn text_block(contents: &str) -> Option<String> {
    let lines: Vec<&str> = contents.split_once('\n')?.1.split('\n').collect();
    let counted = lines
        .iter()
        .enumerate()
        .filter(|(number, line)| !line.trim().is_empty() || number + 1 == lines.len());
    let indent = counted
        .map(|(_, line)| {
            line.chars()
                .take_while(|letter| letter.is_whitespace())
                .count()
        })
        .min()?;
    let stripped = lines
        .iter()
        .map(|line| line.trim_end().chars().skip(indent).collect::<String>());
    Some(stripped.collect::<Vec<_>>().join("\n"))
}

fn quoted(literal: &str) -> Option<Vec<u16>> {
    match literal
        .strip_prefix("\"\"\"")
        .and_then(|rest| rest.strip_suffix("\"\"\""))
    {
        Some(contents) => unescaped(&text_block(contents)?),
        None => unescaped(
            literal
                .get(1..literal.len() - 1)
                .filter(|contents| !contents.contains('\n'))?,
        ),
    }
}

/// `negated` lets the most negative number be written.
pub fn literal(node: Node, negated: bool) -> Option<(Type, Value)> {
    let digits = || node.text().replace('_', "").to_lowercase();
    let whole = |radix: u32, prefix: usize| {
        let digits = digits();
        let number = u64::from_str_radix(digits[prefix..].trim_end_matches('l'), radix).ok()?;
        let bits = if digits.ends_with('l') { 64 } else { 32 };
        let most = if radix == 10 {
            (1 << (bits - 1)) - u64::from(!negated)
        } else {
            u64::MAX >> (64 - bits)
        };
        (number <= most).then_some(if bits == 64 {
            (Type::Primitive(Primitive::Long), Value::Long(number as i64))
        } else {
            (INT, Value::Int(number as i32))
        })
    };
    match node.kind() {
        "decimal_integer_literal" => whole(10, 0),
        "hex_integer_literal" => whole(16, 2),
        "binary_integer_literal" => whole(2, 2),
        "octal_integer_literal" => whole(8, 1),
        "decimal_floating_point_literal" => Some(match digits().strip_suffix('f') {
            Some(digits) => (
                Type::Primitive(Primitive::Float),
                Value::Float(digits.parse().ok()?),
            ),
            None => (
                Type::Primitive(Primitive::Double),
                Value::Double(digits().trim_end_matches('d').parse().ok()?),
            ),
        }),
        "character_literal" => quoted(node.text())
            .filter(|units| units.len() == 1)
            .map(|units| {
                (
                    Type::Primitive(Primitive::Char),
                    Value::Int(units[0].into()),
                )
            }),
        "string_literal" => Some((TEXT, Value::String(quoted(node.text())?.into()))),
        "true" | "false" => Some((BOOLEAN, (node.kind() == "true").into())),
        "null_literal" => Some((Type::Null, Value::Null)),
        _ => None,
    }
}
