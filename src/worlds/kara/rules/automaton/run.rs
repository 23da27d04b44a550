//! A state machine while it runs.

use super::{Automaton, Case, Row, RowId};
use crate::text::{Phrase, Text, text};
use crate::worlds::kara::rules::kara_action::KaraAction;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// A command of a row, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(crate) struct Spot {
    pub row: RowId,
    pub command: usize,
}

pub(crate) enum Stop {
    /// A command, or a row without one, is about to run.
    Statement,
    Do(KaraAction),
    /// It has gone through more rows without a command than it has states.
    Idling,
    /// Several rows fit, and [`AutomatonRun::take_row`] has to settle it.
    Several(Vec<usize>),
    Finished,
    Failed(Text),
}

#[derive(Clone)]
pub(crate) struct AutomatonRun {
    automaton: Arc<Automaton>,
    /// The names of a sample's states in both languages, in quotes.
    translations: &'static [Phrase],
    pub state: usize,
    /// Those that are finished.
    pub transitions: u64,
    /// The command that is running or has just run.
    pub lit: Option<Spot>,
    /// `None` between two rows.
    next: Option<Spot>,
    is_announced: bool,
    idle_rows: usize,
}

/// All that decides what it does next.
impl Hash for AutomatonRun {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.state, self.next).hash(hasher);
    }
}

impl AutomatonRun {
    pub fn new(automaton: Automaton, translations: &'static [Phrase]) -> Result<Self, Text> {
        let state = automaton.start.ok_or_else(|| {
            text!(
                "No state is marked as the start.",
                "Kein Zustand ist als Start markiert."
            )
        })?;
        Ok(Self {
            automaton: Arc::new(automaton),
            translations,
            state,
            transitions: 0,
            lit: None,
            next: None,
            is_announced: false,
            idle_rows: 0,
        })
    }

    /// Without the final one.
    pub fn state_count(&self) -> usize {
        self.automaton.states.len() - 1
    }

    pub fn state_name(&self) -> &str {
        &self.automaton.states[self.state].name
    }

    /// The state that the lit command belongs to.
    pub fn lit_state(&self) -> usize {
        self.lit.map_or(self.state, |spot| spot.row.state)
    }

    /// Such as "State “east”, row 2".
    pub fn place(&self) -> Text {
        let name = &self.automaton.states[self.lit_state()].name;
        let translated = self
            .translations
            .iter()
            .find(|phrase| phrase.0.trim_matches('"') == name);
        let german = translated.map_or(name.as_str(), |phrase| phrase.1.trim_matches('"'));
        let state = match ["State", "Zustand"]
            .iter()
            .any(|word| name.starts_with(word))
        {
            true => Text::same(name),
            false => text!("State “{name}”", "Zustand „{german}“"),
        };
        match self.lit {
            Some(spot) => state.join(", ", text!("row {}", "Zeile {}", spot.row.row + 1)),
            None => state,
        }
    }

    /// Runs up to the next command. `senses` holds every sensor's answer.
    pub fn advance(&mut self, senses: Case, is_watched: bool) -> Stop {
        self.finish_row();
        loop {
            let Some(spot) = self.next else {
                match self.choose_row(senses) {
                    Some(stop) => return stop,
                    None => continue,
                }
            };
            self.lit = Some(spot);
            self.is_announced = is_watched && !self.is_announced;
            if self.is_announced {
                return Stop::Statement;
            }
            if let Some(&action) = self.row(spot.row).commands.get(spot.command) {
                self.next = Some(Spot {
                    command: spot.command + 1,
                    ..spot
                });
                self.idle_rows = 0;
                return Stop::Do(action);
            }
            self.leave(spot.row);
            self.idle_rows = (self.idle_rows + 1) % (self.automaton.states.len() + 1);
            if self.idle_rows == 0 {
                return Stop::Idling;
            }
        }
    }

    /// `None` if exactly one fits.
    fn choose_row(&mut self, senses: Case) -> Option<Stop> {
        self.lit = None;
        let state = &self.automaton.states[self.state];
        if state.is_final {
            return Some(Stop::Finished);
        }
        let fitting: Vec<usize> = (0..state.rows.len())
            .filter(|row| state.rows[*row].case.covers(senses))
            .collect();
        match fitting[..] {
            [] => Some(Stop::Failed(state.no_row_for(senses))),
            [row] => {
                self.take_row(row);
                None
            }
            _ => Some(Stop::Several(fitting)),
        }
    }

    pub fn take_row(&mut self, row: usize) {
        self.next = Some(Spot {
            row: RowId {
                state: self.state,
                row,
            },
            command: 0,
        });
    }

    /// Enters the next state, if the command that is done was its row's last.
    pub fn finish_row(&mut self) {
        if let Some(Spot {
            row,
            command: done @ 1..,
        }) = self.next
            && done == self.row(row).commands.len()
        {
            self.leave(row);
        }
    }

    fn leave(&mut self, row: RowId) {
        self.state = self.row(row).next;
        self.next = None;
        self.transitions += 1;
    }

    fn row(&self, RowId { state, row }: RowId) -> &Row {
        &self.automaton.states[state].rows[row]
    }
}

/// For rows that all fit, where no lots are drawn.
pub(crate) fn several_fit(rows: &[usize]) -> Text {
    let numbers: Vec<String> = rows.iter().map(|row| (row + 1).to_string()).collect();
    let numbers = numbers.join(", ");
    text!(
        "Several rows fit: {numbers}. Only one may, so change a yes, no or any. If that is meant, switch on `draw_lots`.",
        "Mehrere Zeilen passen: {numbers}. Das darf nur eine: Ändere ein ja, nein oder egal. Ist es gewollt, schalte „Auslosen“ ein."
    )
}
