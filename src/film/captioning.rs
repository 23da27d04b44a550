//! Turns a pasted script into captions.

use super::script::{Script, rounded};
use super::sound::Clip;
use crate::document::cue::{Cue, CueKind};
use crate::text::Text;
use std::ops::Range;

/// One line of a 720p film.
const MOST_LETTERS: usize = 90;
/// As a class reads them.
const LETTERS_A_SECOND: f64 = 14.0;
const LEAST_SECONDS: f64 = 1.5;
/// A caption changes at the quietest moment within so many seconds of where its letters put it.
const PAUSE_REACH: f64 = 0.8;
const PAUSE_STEP: f64 = 0.05;
/// Of the loudest, where speech begins and ends.
const AUDIBLE: f32 = 0.1;

/// They replace the captions of their time. `voice` comes with its start in the film.
pub(crate) fn add_captions(
    script: &mut Script,
    pasted: &str,
    playhead: f64,
    voice: Option<(f64, &Clip)>,
) {
    let lines = lines_of(pasted);
    let changes = match voice {
        Some((start, clip)) => spoken(&lines, clip)
            .iter()
            .map(|time| (start + time).max(0.0))
            .collect(),
        None => read(&lines, playhead),
    };
    let span = changes[0]..changes[lines.len()];
    remove_captions(script, &span);
    // The end of the run stays in view until all has been said.
    if let (Some(rest), Some(last)) = (script.timetable.rest, script.timetable.last_second())
        && span.end > last
    {
        script.add(
            Cue::new(0, CueKind::Pause).lasting(rounded(span.end - last)),
            rest,
        );
    }
    for (line, times) in lines.iter().zip(changes.windows(2)) {
        let caption = Cue::new(0, CueKind::Caption(Text::same(line)));
        script.place(caption.lasting(rounded(times[1] - times[0])), times[0]);
    }
}

fn remove_captions(script: &mut Script, span: &Range<f64>) {
    for number in (0..script.cues().len()).rev() {
        if matches!(script.cues()[number].kind, CueKind::Caption(_))
            && span.contains(&script.start(number))
        {
            script.remove(number);
        }
    }
}

/// Sentences, and a long one in parts of about equal length.
fn lines_of(pasted: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in pasted.lines() {
        let words: Vec<&str> = paragraph.split_whitespace().collect();
        for sentence in words.chunk_by(|word, next| !ends_sentence(word, next)) {
            let letters = |words: &[&str]| {
                words
                    .iter()
                    .map(|word| word.chars().count() + 1)
                    .sum::<usize>()
            };
            let share = letters(sentence).div_ceil(letters(sentence).div_ceil(MOST_LETTERS));
            let mut rest = sentence;
            while !rest.is_empty() {
                let count = (1..rest.len())
                    .find(|count| letters(&rest[..*count]) >= share)
                    .unwrap_or(rest.len());
                lines.push(rest[..count].join(" "));
                rest = &rest[count..];
            }
        }
    }
    lines
}

/// "z. B." and "am 3. Tag" end none.
fn ends_sentence(word: &str, next: &str) -> bool {
    let word = word.trim_end_matches(['"', '“', '”', '«', '»', ')']);
    let is_full_stop = word
        .strip_suffix('.')
        .is_some_and(|stem| stem.chars().count() > 1 && stem.parse::<u8>().is_err());
    (is_full_stop || word.ends_with(['!', '?'])) && !next.starts_with(char::is_lowercase)
}

/// When each line begins, and when the last ends.
fn read(lines: &[String], start: f64) -> Vec<f64> {
    let mut changes = vec![start];
    for line in lines {
        let seconds = (line.chars().count() as f64 / LETTERS_A_SECOND).max(LEAST_SECONDS);
        changes.push(changes[changes.len() - 1] + seconds);
    }
    changes
}

/// The same in the seconds of a voice that says them.
fn spoken(lines: &[String], clip: &Clip) -> Vec<f64> {
    let steps = (0..(clip.seconds() / PAUSE_STEP) as u32).map(|step| f64::from(step) * PAUSE_STEP);
    let mut audible = steps.filter(|time| clip.peak(*time, time + PAUSE_STEP) >= AUDIBLE);
    let first = audible.next().unwrap_or(0.0);
    let last = audible
        .next_back()
        .map_or(clip.seconds(), |time| time + PAUSE_STEP);
    let mut changes = read(lines, 0.0);
    let stretch = (last - first) / changes[lines.len()];
    changes
        .iter_mut()
        .for_each(|time| *time = first + *time * stretch);
    for number in 1..lines.len() {
        let (before, guess, after) = (changes[number - 1], changes[number], changes[number + 1]);
        let reach = (PAUSE_REACH
            .min(0.4 * (guess - before))
            .min(0.4 * (after - guess))
            / PAUSE_STEP) as i32;
        let candidates = (-reach..=reach).map(|step| guess + f64::from(step) * PAUSE_STEP);
        let cost =
            |time: &f64| f64::from(clip.peak(time - 0.1, time + 0.1)) + 0.05 * (time - guess).abs();
        changes[number] = candidates
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
            .unwrap_or(guess);
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::presentation::Presentation;
    use crate::document::viewing::Speed;
    use crate::playback::timetable::RunEnd;

    #[test]
    fn a_script_keeps_every_word_in_short_captions_and_the_film_waits_for_the_last() {
        let pasted = format!(
            "Kara läuft, z. B. am 3. Baum vorbei. Warum? Darum!\r\n\r\n{}",
            "Wort ".repeat(50)
        );
        let mut script = Script::new(
            Presentation::default(),
            Speed::new(1.0),
            Some(RunEnd::Over(4)),
        );
        add_captions(&mut script, &pasted, 1.0, None);
        let captions = script
            .cues()
            .iter()
            .enumerate()
            .filter_map(|(number, cue)| match &cue.kind {
                CueKind::Caption(words) => Some((
                    script.timetable.timings[number].span.clone(),
                    words.de.as_str(),
                )),
                _ => None,
            });
        let (spans, lines): (Vec<_>, Vec<_>) = captions.unzip();
        assert_eq!(
            lines[..3],
            ["Kara läuft, z. B. am 3. Baum vorbei.", "Warum?", "Darum!"]
        );
        assert!(
            lines
                .iter()
                .all(|line| line.chars().count() <= MOST_LETTERS)
        );
        assert!(lines.join(" ").split(' ').eq(pasted.split_whitespace()));
        assert_eq!(spans[0].start, 1.0);
        assert!(
            spans
                .windows(2)
                .all(|pair| (pair[0].end - pair[1].start).abs() < 0.01)
        );
        assert!(
            (spans[spans.len() - 1].end - script.timetable.last_second().unwrap()).abs() < 0.01
        );
    }
}
