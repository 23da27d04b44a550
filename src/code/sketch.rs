//! The marks with which a program shows what it thinks. They change nothing in its world.

use super::api::DatumKind::{self, Int, Text as Words};
use super::api::{Call, Command, Datum, MarkCall};
use crate::text::{Phrase, Text, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// Of cells, and of lines. Beyond it a new cell is left out, and a new line replaces the oldest.
pub(crate) const MAX_MARKS: usize = 10_000;
const LONGEST_SAYING: usize = 40;

const fn command(name: &'static str, takes: &'static [DatumKind], call: MarkCall) -> Command {
    Command {
        name,
        takes,
        call: Call::Mark(call),
    }
}

/// For each world's `Api`.
pub(crate) const CELL: Command = command("marks.cell", &[Int, Int, Words], MarkCall::Cell);
pub(crate) const LINE: Command =
    command("marks.line", &[Int, Int, Int, Int, Words], MarkCall::Line);
pub(crate) const SAY: Command = command("marks.$say", &[Words], MarkCall::Say);
pub(crate) const CLEAR: Command = command("marks.clear", &[], MarkCall::Clear);

pub(crate) const HELP: [(&str, Phrase); 4] = [
    (
        "marks.cell(x, y, \"red\")",
        Phrase(
            "Colours a cell. It changes nothing in the world.",
            "Färbt ein Feld. An der Welt ändert das nichts.",
        ),
    ),
    (
        "marks.line(x1, y1, x2, y2, \"blue\")",
        Phrase(
            "Draws a line between two cells.",
            "Zieht eine Linie zwischen zwei Feldern.",
        ),
    ),
    (
        "marks.say(\"…\")",
        Phrase(
            "Shows a word over the one whose turn it is.",
            "Zeigt ein Wort über der Figur, die am Zug ist.",
        ),
    ),
    (
        "marks.clear()",
        Phrase(
            "Removes this program's marks.",
            "Entfernt die Markierungen dieses Programms.",
        ),
    ),
];

/// The object `marks` in each language: its name, and its class or source.
pub(crate) const JAVA_OBJECT: (&str, &str) = ("marks", "ProgramMarks");
pub(crate) const JAVA_SOURCE: &str = include_str!("../../assets/java/Marks.java");
pub(crate) const PYTHON_OBJECT: (&str, &str) =
    ("marks", include_str!("../../assets/python/marks.py"));

const COLOURS: [(Phrase, u32); 12] = [
    (Phrase("red", "rot"), 0xe5323b),
    (Phrase("orange", "orange"), 0xf08c00),
    (Phrase("yellow", "gelb"), 0xffd21f),
    (Phrase("green", "grün"), 0x1f9d55),
    (Phrase("cyan", "türkis"), 0x17b8c9),
    (Phrase("blue", "blau"), 0x2563eb),
    (Phrase("purple", "lila"), 0x8b3fd9),
    (Phrase("pink", "rosa"), 0xf472b6),
    (Phrase("brown", "braun"), 0x8a5a2b),
    (Phrase("grey", "grau"), 0x80868f),
    (Phrase("black", "schwarz"), 0x15171c),
    (Phrase("white", "weiß"), 0xffffff),
];

/// As 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Colour(pub u32);

impl TryFrom<String> for Colour {
    type Error = Text;

    fn try_from(name: String) -> Result<Self, Text> {
        let name = name
            .to_lowercase()
            .replace("gray", "grey")
            .replace("weiss", "weiß");
        let named = COLOURS
            .iter()
            .find(|(Phrase(english, german), _)| [*english, *german].contains(&name.as_str()));
        let digits = name
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let colour = named
            .map(|(_, colour)| *colour)
            .or_else(|| u32::from_str_radix(digits?, 16).ok());
        colour.map(Self).ok_or_else(|| {
            let name: String = name.chars().take(LONGEST_SAYING).collect();
            text!(
                "`{name}` is no colour. Write a name such as \"red\" or \"blue\", or a code such as \"#ff8800\".",
                "`{name}` ist keine Farbe. Schreibe einen Namen wie \"rot\" oder \"blau\" oder einen Code wie \"#ff8800\"."
            )
        })
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        format!("#{:06x}", colour.0)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sketch {
    pub cells: BTreeMap<[i32; 2], Colour>,
    pub lines: VecDeque<([i32; 4], Colour)>,
    /// By the id of the actor.
    pub sayings: BTreeMap<u32, String>,
}

impl Sketch {
    pub fn colour(&mut self, cell: [i32; 2], colour: Colour) {
        if self.cells.len() < MAX_MARKS || self.cells.contains_key(&cell) {
            self.cells.insert(cell, colour);
        }
    }

    pub fn draw_line(&mut self, ends: [i32; 4], colour: Colour) {
        self.lines
            .drain(..usize::from(self.lines.len() == MAX_MARKS));
        self.lines.push_back((ends, colour));
    }

    /// An empty one takes back the last.
    pub fn say(&mut self, actor: u32, words: &str) {
        if self.sayings.len() == MAX_MARKS {
            self.sayings.pop_first();
        }
        let letters = words.trim().chars().take(LONGEST_SAYING);
        let words: String = letters
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect();
        match words.is_empty() {
            true => self.sayings.remove(&actor),
            false => self.sayings.insert(actor, words),
        };
    }

    /// `actor` is the one whose turn it is.
    pub fn obey(&mut self, call: MarkCall, arguments: &[Datum], actor: u32) -> Result<(), Text> {
        let words = || arguments.last().and_then(Datum::text).unwrap_or_default();
        let number = |position: usize| arguments[position].int();
        match call {
            MarkCall::Cell => {
                self.colour(std::array::from_fn(number), words().to_owned().try_into()?)
            }
            MarkCall::Line => {
                self.draw_line(std::array::from_fn(number), words().to_owned().try_into()?)
            }
            MarkCall::Say => self.say(actor, words()),
            MarkCall::Clear => *self = Self::default(),
        }
        Ok(())
    }

    /// Roughly.
    pub fn bytes(&self) -> usize {
        20 * (self.cells.len() + self.lines.len()) + 2 * LONGEST_SAYING * self.sayings.len()
    }
}
