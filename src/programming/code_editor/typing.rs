//! What the editor adds to plain typing: completion and indentation.

use crate::code::{Member, MemberKind, Notation, Token, Vocabulary};
use egui::{Area, Event, Frame, Id, Key, Modifiers, Order, Rect, Ui};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Completion {
    pub chosen: usize,
    /// One that was clicked, to be typed in the next pass.
    pub clicked: Option<String>,
}

/// What can follow an object and its dot before the caret: each name, and what is left to type of
/// it.
fn completions(before: &str, vocabulary: Vocabulary) -> Vec<(&'static str, String)> {
    let word_at_end = |text: &str| {
        text.len()
            - text
                .bytes()
                .rev()
                .take_while(u8::is_ascii_alphanumeric)
                .count()
    };
    let (head, typed) = before.split_at(word_at_end(before));
    let Some(owner) = head
        .strip_suffix('.')
        .map(|head| &head[word_at_end(head)..])
        .filter(|owner| !owner.is_empty())
    else {
        return Vec::new();
    };
    let rest = |Member { name, kind }| {
        let brackets = match kind {
            MemberKind::Field => "",
            MemberKind::Method => "()",
            MemberKind::MethodWithArguments => "(",
        };
        Some((
            name,
            name.strip_prefix(typed)
                .filter(|rest| !rest.is_empty())?
                .to_owned()
                + brackets,
        ))
    };
    vocabulary
        .members(owner)
        .into_iter()
        .filter_map(rest)
        .collect()
}

/// Turns Enter, Tab and the end of a block into what a programmer expects of them, before the text
/// field sees them.
pub(super) fn assist(ui: &Ui, completion: &mut Completion, before: &str, vocabulary: Vocabulary) {
    let offered = completions(before, vocabulary);
    let line = before.rsplit('\n').next().unwrap_or_default();
    let notation = vocabulary.notation();
    ui.input_mut(|input| {
        let typing = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
        let backspace = Event::Key {
            key: Key::Backspace,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        let count = spaces_to_take_back(&input.events, line, notation);
        input.events.splice(0..0, vec![backspace; count]);
        if input.modifiers.shift {
            return;
        }
        if input.events.iter().any(typing) {
            return indent_amid_typing(&mut input.events, line, notation);
        }
        let mut pressed = |key| input.consume_key(Modifiers::NONE, key);
        let inserted = if offered.is_empty() {
            pressed(Key::Enter)
                .then(|| line_break_after(line, notation))
                .or_else(|| pressed(Key::Tab).then(|| notation.indent.into()))
        } else {
            completion.chosen =
                (completion.chosen + offered.len() + usize::from(pressed(Key::ArrowDown))
                    - usize::from(pressed(Key::ArrowUp)))
                    % offered.len();
            (pressed(Key::Enter) || pressed(Key::Tab)).then(|| offered[completion.chosen].1.clone())
        };
        input
            .events
            .extend(inserted.or(completion.clicked.take()).map(Event::Paste));
    });
}

fn line_break_after(line: &str, notation: &Notation) -> String {
    let indent = &line[..line.len() - line.trim_start().len()];
    let is_code = |(_, token): &(Range<usize>, Token)| *token != Token::Comment;
    let code = line[..notation
        .tokens(line)
        .filter(is_code)
        .last()
        .map_or(0, |(place, _)| place.end)]
        .trim();
    let first_word = code.split([' ', '(']).next().unwrap_or_default();
    if notation.opens_block.iter().any(|sign| code.ends_with(sign)) {
        format!("\n{indent}{}", notation.indent)
    } else if notation.leaves_block.contains(&first_word) && !code.ends_with(['(', '[', '{', ',']) {
        format!(
            "\n{}",
            indent.strip_suffix(notation.indent).unwrap_or(indent)
        )
    } else {
        format!("\n{indent}")
    }
}

/// The spaces that go beside the one which a key removes, or before the sign that it types.
fn spaces_to_take_back(events: &[Event], line: &str, notation: &Notation) -> usize {
    let typing = |event: &&Event| {
        matches!(
            event,
            Event::Text(_)
                | Event::Paste(_)
                | Event::Key {
                    key: Key::Backspace,
                    pressed: true,
                    ..
                }
        )
    };
    let is_level = line.trim().is_empty() && line.ends_with(notation.indent);
    // With more typing in the same frame, what stands before the caret is not known.
    match events.iter().filter(typing).collect::<Vec<_>>()[..] {
        [Event::Text(typed)]
            if is_level
                && notation
                    .closes_block
                    .is_some_and(|sign| typed.starts_with(sign)) =>
        {
            notation.indent.len()
        }
        // Where no sign closes a block, Backspace does.
        [
            Event::Key {
                modifiers: Modifiers::NONE,
                ..
            },
        ] if is_level && !notation.leaves_block.is_empty() => {
            (line.len() - 1) % notation.indent.len()
        }
        _ => 0,
    }
}

/// On a slow computer, one frame has Enter and the keys round it.
fn indent_amid_typing(events: &mut [Event], line: &str, notation: &Notation) {
    let mut line = line.to_owned();
    for event in events {
        match event {
            Event::Text(typed) => line += typed,
            Event::Key {
                key: Key::Enter,
                pressed: true,
                modifiers: Modifiers::NONE,
                ..
            } => {
                let line_break = line_break_after(&line, notation);
                line = line_break[1..].into();
                *event = Event::Paste(line_break);
            }
            _ => {}
        }
    }
}

pub(super) fn offer_completions(
    ui: &Ui,
    completion: &mut Completion,
    before: &str,
    vocabulary: Vocabulary,
    caret: Option<Rect>,
) {
    let offered = completions(before, vocabulary);
    let Some(caret) = caret.filter(|_| !offered.is_empty()) else {
        return;
    };
    Area::new(Id::new("completions"))
        .order(Order::Foreground)
        .fixed_pos(caret.left_bottom())
        .show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().interact_size.y = 17.0;
                ui.spacing_mut().button_padding.y = 1.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                for (index, (name, rest)) in offered.into_iter().enumerate() {
                    // On the press, since the text field loses the focus before the release.
                    if ui
                        .selectable_label(
                            index == completion.chosen,
                            egui::RichText::new(name).monospace(),
                        )
                        .is_pointer_button_down_on()
                    {
                        completion.clicked = Some(rest);
                    }
                }
            });
        });
}

/// Replaces every line that the selected bytes touch, and returns the bytes of the new ones.
pub(super) fn change_lines(
    text: &mut String,
    selected: Range<usize>,
    change: impl FnOnce(Vec<&str>) -> Vec<String>,
) -> Range<usize> {
    let start = text[..selected.start]
        .rfind('\n')
        .map_or(0, |newline| newline + 1);
    // A selection that ends at the start of a line leaves that line alone.
    let last = selected.end - usize::from(text[selected.clone()].ends_with('\n'));
    let end = text[last..]
        .find('\n')
        .map_or(text.len(), |length| last + length);
    let lines = change(text[start..end].split('\n').collect()).join("\n");
    text.replace_range(start..end, &lines);
    start..start + lines.len()
}

/// Moves those lines one level in or out.
pub(super) fn shift_lines(
    text: &mut String,
    selected: Range<usize>,
    is_outward: bool,
    level: &str,
) -> Range<usize> {
    let shift = |line: &str| match [level, "\t", " "]
        .iter()
        .find_map(|indent| line.strip_prefix(indent))
    {
        outdented if is_outward => outdented.unwrap_or(line).to_owned(),
        _ if line.is_empty() => String::new(),
        _ => format!("{level}{line}"),
    };
    change_lines(text, selected, |lines| {
        lines.into_iter().map(shift).collect()
    })
}

/// The name that Enter would complete.
pub(super) fn chosen_completion(
    completion: &Completion,
    before: &str,
    vocabulary: Vocabulary,
) -> Option<&'static str> {
    Some(completions(before, vocabulary).get(completion.chosen)?.0)
}

#[cfg(test)]
#[test]
fn shifting_takes_whole_lines_and_no_further_one() {
    let mut text = String::from("a\nbä\n\nc\nd");
    assert_eq!(shift_lines(&mut text, 3..9, false, "  "), 2..12);
    assert_eq!(text, "a\n  bä\n\n  c\nd");
    shift_lines(&mut text, 0..12, true, "  ");
    assert_eq!(text, "a\nbä\n\nc\nd");
}

#[cfg(test)]
#[test]
fn enter_indents_between_other_keys_of_its_frame() {
    let enter = Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let mut events = [
        Event::Text("{".into()),
        enter.clone(),
        Event::Text("a;".into()),
        enter,
    ];
    indent_amid_typing(
        &mut events,
        "  if (b) ",
        &crate::code::java::LANGUAGE.notation,
    );
    assert_eq!(
        [&events[1], &events[3]],
        [&Event::Paste("\n    ".into()); 2]
    );
}
