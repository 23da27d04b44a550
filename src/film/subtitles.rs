//! A film's captions as a SubRip file.

use std::fmt::Write;
use std::ops::Range;

use crate::document::cue::CueKind;
use crate::playback::run_view::RunViewItem;
use crate::playback::timetable::INSTANT;
use crate::text::Language;
use crate::view::prose;

/// Each caption from the first frame that shows it to the first that does not. `film` is in the
/// timetable's seconds.
pub(super) fn srt(run: &RunViewItem, film: Range<f64>, fps: u32, language: Language) -> String {
    let table = &run.playback.timetable;
    let fps = f64::from(fps);
    let milliseconds = |time: f64| {
        let frame = ((time.clamp(film.start, film.end) - film.start - INSTANT) * fps).ceil();
        (frame / fps * 1e3).round() as u64
    };
    let mut file = String::new();
    let mut count = 0;
    for &number in &table.order {
        let CueKind::Caption(words) = &run.presentation.cues[number].kind else {
            continue;
        };
        let span = &table.timings[number].span;
        let [start, end] = [span.start, span.end].map(milliseconds);
        let lines = plain_lines(words.get(language));
        if start < end && !lines.is_empty() {
            count += 1;
            writeln!(
                file,
                "{count}\n{} --> {}\n{lines}",
                stamp(start),
                stamp(end)
            )
            .ok();
        }
    }
    file
}

fn stamp(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    format!(
        "{:02}:{:02}:{:02},{:03}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
        milliseconds % 1000
    )
}

/// SubRip has no escapes. An empty line would end the caption, so it goes; and what players take for
/// a tag or a time is broken by a character that does not show.
fn plain_lines(words: &str) -> String {
    const UNSEEN: char = '\u{2060}';
    let shown = prose::job(words, Default::default(), Default::default()).text;
    let mut plain = String::new();
    for line in shown
        .split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
    {
        let mut letters = line.chars().peekable();
        while let Some(letter) = letters.next() {
            let next = letters.peek().copied().unwrap_or(' ');
            plain.push(if letter.is_control() { ' ' } else { letter });
            let is_markup = match letter {
                '<' => true,
                '&' => next.is_ascii_alphabetic() || next == '#',
                '{' | '\\' => !next.is_whitespace(),
                '-' => next == '>' && plain.ends_with("--"),
                _ => false,
            };
            plain.extend(is_markup.then_some(UNSEEN));
        }
        plain.push('\n');
    }
    plain
}
