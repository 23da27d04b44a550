//! What a text says of itself without being compiled, so that it also holds for one with a fault.

use super::dialect::Dialect;
use super::notation::NOTATION;
use super::{library, natives};
use crate::code::{Api, Member, MemberKind, Token};

/// Its words and signs, without comments, texts and spacing.
pub(super) fn essence(source: &str) -> Vec<String> {
    let mut essence = Vec::new();
    for (place, token) in NOTATION.tokens(source) {
        match token {
            Token::Comment | Token::Quoted => {}
            Token::Other => essence.extend(
                source[place]
                    .chars()
                    .filter(|sign| !sign.is_whitespace())
                    .map(String::from),
            ),
            _ => essence.push(source[place].into()),
        }
    }
    essence
}

/// Whether it has the function of a turn, or else does more than define things.
pub(super) fn has_entry(source: &str, api: &Api) -> bool {
    if let Some(turn) = api.turn {
        return essence(source)
            .windows(2)
            .any(|pair| pair[0] == "def" && pair[1] == turn);
    }
    let mut firsts = NOTATION
        .tokens(source)
        .filter(|(place, _)| place.start == 0 || source[..place.start].ends_with('\n'));
    firsts.any(|(place, token)| match token {
        Token::Keyword => !["def", "class", "import", "from"].contains(&&source[place]),
        Token::Name => !source[place.start..]
            .split(['(', '\n'])
            .take(1)
            .any(|start| start.contains('=')),
        _ => false,
    })
}

/// What the lines of a module's source define for all to use.
fn defined(source: &'static str) -> impl Iterator<Item = Member> {
    source.lines().filter_map(|line| {
        match line.strip_prefix("def ").or(line.strip_prefix("class ")) {
            Some(rest) => {
                let (name, parameters) = rest.split_once(['(', ':'])?;
                Some(method(name, !parameters.starts_with(')')))
            }
            None => Some(Member {
                name: line.split_once(" = ")?.0,
                kind: MemberKind::Field,
            }),
        }
    })
}

fn method(name: &'static str, takes_arguments: bool) -> Member {
    Member {
        name,
        kind: if takes_arguments {
            MemberKind::MethodWithArguments
        } else {
            MemberKind::Method
        },
    }
}

/// `owner` is one of the world's objects, or a module.
pub(super) fn members(owner: &str, api: &Api, dialect: &Dialect) -> Vec<Member> {
    let Some((_, source)) = dialect
        .objects
        .iter()
        .copied()
        .chain(library::modules())
        .find(|(name, _)| *name == owner)
    else {
        return Vec::new();
    };
    let commands = api
        .commands
        .iter()
        .filter(|command| command.object() == owner);
    let natives = natives::OF_MODULES
        .iter()
        .filter(|(module, _)| *module == owner)
        .flat_map(|(_, natives)| *natives);
    commands
        .map(|command| method(command.method(), !command.takes.is_empty()))
        .chain(natives.map(|native| method(native.name, true)))
        .chain(defined(source))
        .filter(|member| {
            member.name.starts_with(char::is_alphabetic) && !member.name.contains([' ', '.', '_'])
        })
        .collect()
}
