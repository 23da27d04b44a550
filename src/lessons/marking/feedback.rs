//! A page for each pupil, with their programs, the worlds on which they fail, and the teacher's
//! comments. It names no other pupil.

use super::class::{Cell, Class, Row};
use super::mark::{Grade, MISSING};
use super::trial::{self, FailedWorld};
use crate::document::catalog::Catalog;
use crate::document::scene::Run;
use crate::document::viewing::CameraView;
use crate::files::{self, Failure};
use crate::jobs::JobControl;
use crate::lessons::course::{Course, Courses};
use crate::lessons::exercise::Exercise;
use crate::lessons::workbook::comments::Comments;
use crate::sim::{BuiltWorld, Layout, RunLog};
use crate::text::{Language, Phrase, Text, text};
use crate::view::Style;
use crate::view::look::Looks;
use crate::view::offscreen::picture::PictureSize;
use crate::view::offscreen::picture::write_png;
use crate::view::offscreen::thumbnail::thumbnail;
use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::collections::HashSet;
use std::path::Path;

const STYLE_SHEET: &str = include_str!("../../../assets/exercises/feedback.css");
const PICTURE_WIDTH: u32 = 560;

pub(crate) struct Feedback<'a> {
    pub catalog: &'a Catalog,
    pub looks: &'a Looks,
    pub language: Language,
    /// Otherwise a page only says that a program fails on a hidden world.
    pub shows_hidden_worlds: bool,
}

impl Feedback<'_> {
    /// One file a pupil, named after them.
    pub fn write(
        &self,
        class: &Class,
        comments: impl Fn(&Row) -> Comments,
        folder: &Path,
        control: &JobControl,
    ) -> Result<(), Failure> {
        files::make_folder(folder)?;
        let mut taken = HashSet::new();
        for (row, number) in class
            .rows
            .iter()
            .zip(0..)
            .take_while(|_| !control.is_cancelled())
        {
            control.report(number, class.rows.len() as u64);
            let is_safe = |letter: char| letter.is_alphanumeric() || " -()".contains(letter);
            let mut name = row.name.replace(|letter| !is_safe(letter), "_");
            while !taken.insert(name.to_lowercase()) {
                name.push('_');
            }
            let page = self.page(class, row, &comments(row));
            files::save(&folder.join(format!("{name}.html")), page.into_string())?;
        }
        Ok(())
    }

    fn page(&self, class: &Class, row: &Row, comments: &Comments) -> Markup {
        let language = self.language;
        let heading = text!("Feedback for {}", "Rückmeldung für {}", row.name);
        let count = text!(
            "{} of {} exercises passed",
            "{} von {} Aufgaben bestanden",
            row.passed(),
            class.exercises.len()
        );
        html! {
            (DOCTYPE)
            html lang=(Phrase("en", "de").get(language)) {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (heading.get(language)) }
                    style { (PreEscaped(STYLE_SHEET)) }
                }
                body {
                    h1 { (heading.get(language)) }
                    p.count { (count.get(language)) }
                    (comment(Some(&comments.overall)))
                    @for (exercise, cell) in class.exercises.iter().zip(&row.cells) {
                        (self.section(exercise, cell.as_ref(), comments))
                    }
                }
            }
        }
    }

    fn section(&self, exercise: &Exercise, cell: Option<&Cell>, comments: &Comments) -> Markup {
        let language = self.language;
        let result = cell.map_or(MISSING, |cell| cell.mark.grade.label());
        let course = self.catalog.course(exercise.world_type()).ok();
        html! {
            section {
                h2 { (exercise.title.get(language)) " " span class={ "result " (result.0) } { (result.get(language)) } }
                p.task { (prose(exercise.task.text.get(language))) }
                (comment(comments.on_tasks.get(exercise.id())))
                @if let Some((cell, course)) = cell.zip(course) {
                    (self.findings(exercise, cell, course))
                    ol.program {
                        @for line in (course.in_print)(&cell.code, language).trim_end().lines() {
                            li { (line) }
                        }
                    }
                }
            }
        }
    }

    fn findings(&self, exercise: &Exercise, cell: &Cell, course: &Course) -> Markup {
        let mark = &cell.mark;
        let failure = mark.failure.as_ref();
        let is_secret =
            failure.is_some_and(|failure| failure.is_hidden && !self.shows_hidden_worlds);
        let reason = match mark.grade {
            _ if is_secret => text!(
                "The program fails on a hidden world. Does it work for every world of this kind?",
                "Das Programm scheitert auf einer verborgenen Welt. Passt es für jede Welt dieser Art?"
            ),
            Grade::Incomplete => text!(
                "The program passes on the worlds that you were shown.",
                "Das Programm besteht auf den Welten, die du sehen konntest."
            ),
            _ => mark.reason.clone(),
        };
        let words = mark.count_in_words().map_or(reason.clone(), |count| {
            text!("The program", "Das Programm")
                .join(" ", count)
                .join(". ", reason)
        });
        html! {
            @if words != Text::default() { p.reason { (prose(words.get(self.language))) } }
            @if let Some(failure) = failure.filter(|_| !is_secret) {
                div.worlds { (self.pictures(exercise, failure, course)) }
            }
        }
    }

    fn pictures(&self, exercise: &Exercise, failure: &FailedWorld, course: &Course) -> Markup {
        let start = &failure.start;
        let at_rest = |map: &Layout| {
            let spec = exercise
                .without_solution()
                .spec_with(&exercise.starter())
                .ok()?;
            spec.with_map(map.clone()).build().ok()
        };
        let goal = exercise
            .task
            .cases
            .get(failure.number - 1)
            .and_then(|case| case.goal.as_deref());
        let pictures = [
            (Phrase("The start", "Der Anfang"), Some(start.clone()), 0),
            (
                Phrase("After your program", "Nach deinem Programm"),
                Some(start.clone()),
                trial::last_tick(course, start),
            ),
            (Phrase("The goal", "Das Ziel"), goal.and_then(at_rest), 0),
        ];
        html! {
            @for (caption, world, tick) in pictures {
                @if let Some(address) = world.and_then(|world| self.picture(world, tick)) {
                    figure {
                        img src=(address) alt=(caption.get(self.language));
                        figcaption { (caption.get(self.language)) }
                    }
                }
            }
        }
    }

    /// As an address that holds it.
    fn picture(&self, world: BuiltWorld, tick: u64) -> Option<String> {
        let map = world.layout.size;
        let shape = ((map.height + 1) as f32 / (map.width + 1) as f32).clamp(0.3, 1.0);
        let size = PictureSize::new(PICTURE_WIDTH, (PICTURE_WIDTH as f32 * shape) as u32);
        let style = Style {
            language: self.language,
            ..Style::default()
        };
        let run = Run::new(RunLog::new(world));
        let image = thumbnail(run, tick, CameraView::WHOLE_MAP, self.looks, size, style).ok()?;
        let mut png = Vec::new();
        write_png(size, &image.pixels, &mut png).ok()?;
        Some(format!(
            "data:image/png;base64,{}",
            BASE64_STANDARD.encode(png)
        ))
    }
}

fn comment(words: Option<&String>) -> Markup {
    html! {
        @if let Some(words) = words.filter(|words| !words.trim().is_empty()) {
            blockquote { (words.trim()) }
        }
    }
}

/// What stands between backticks is set as code.
fn prose(words: &str) -> Markup {
    html! {
        @for (number, part) in words.split('`').enumerate() {
            @if number % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}
