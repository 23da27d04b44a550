//! Other solvers' plans: reading, judging and playing them. Ours are written as mapf-visualizer
//! reads them.

mod faults;
mod path_lines;
mod planviz;
mod playing;
mod tick_lines;

use crate::sim::Cell;
use crate::text::{Text, text};
pub(crate) use playing::{AtFault, follow};
pub(super) use tick_lines::save;

/// Robots times ticks.
const MAX_PLACES: usize = 64_000_000;

struct Solution {
    robots: usize,
    /// The cells of all robots, tick after tick.
    places: Vec<Cell>,
    /// Where the file names them.
    goals: Option<Vec<Cell>>,
}

impl Solution {
    /// A robot whose path ends stays on its last cell. No path is empty.
    fn of_paths(paths: &[Vec<Cell>]) -> Result<Self, Text> {
        let ticks = paths.iter().map(Vec::len).max().ok_or_else(no_solution)?;
        if ticks.saturating_mul(paths.len()) > MAX_PLACES {
            return Err(text!(
                "the solution is too long: robots times ticks may be up to {MAX_PLACES}",
                "die Lösung ist zu lang: Roboter mal Takte dürfen höchstens {MAX_PLACES} sein"
            ));
        }
        let at = |tick: usize| paths.iter().map(move |path| path[tick.min(path.len() - 1)]);
        Ok(Self {
            robots: paths.len(),
            places: (0..ticks).flat_map(at).collect(),
            goals: None,
        })
    }

    fn read(text: &str) -> Result<Self, Text> {
        let mut solution = match Layout::of(text).ok_or_else(no_solution)? {
            Layout::TickLines => tick_lines::read(text)?,
            Layout::PathLines => path_lines::read(text)?,
            Layout::PlanViz => planviz::read(text)?,
            Layout::Unread(name) => return Err(unread(Text::same(name))),
        };
        // Solvers pad the end with ticks in which nothing happens.
        while solution.ticks().len() > 1 && solution.ticks().nth_back(1) == Some(solution.last()) {
            solution
                .places
                .truncate(solution.places.len() - solution.robots);
        }
        Ok(solution)
    }

    fn ticks(&self) -> std::slice::Chunks<'_, Cell> {
        self.places.chunks(self.robots)
    }

    fn first(&self) -> &[Cell] {
        &self.places[..self.robots]
    }

    fn last(&self) -> &[Cell] {
        &self.places[self.places.len() - self.robots..]
    }
}

enum Layout {
    TickLines,
    PathLines,
    PlanViz,
    /// Known by its name.
    Unread(&'static str),
}

impl Layout {
    fn of(text: &str) -> Option<Self> {
        let head = text.lines().find(|line| !line.trim().is_empty())?.trim();
        let has_line = |wanted: &str| text.lines().any(|line| line.trim_end() == wanted);
        if head.starts_with('{') {
            let is_problem = text.contains("\"agentFile\"");
            return Some(if is_problem {
                Self::Unread("League of Robot Runners (problem)")
            } else {
                Self::PlanViz
            });
        }
        match () {
            () if has_line("schedule:") => Some(Self::Unread("libMultiRobotPlanning (YAML)")),
            () if text.lines().any(tick_lines::is_tick) => Some(Self::TickLines),
            () if text.lines().any(path_lines::is_path) => Some(Self::PathLines),
            () if head.contains("solution_cost") => Some(Self::Unread("MAPF Tracker (CSV)")),

            () => None,
        }
    }
}

/// Also in a format that is only known by its name.
pub(super) fn is_solution(text: &str) -> bool {
    Layout::of(text).is_some()
}

pub(super) fn check_format(text: &str) -> Result<(), Text> {
    match Layout::of(text) {
        Some(Layout::Unread(name)) => Err(unread(Text::same(name))),
        _ => Ok(()),
    }
}

fn readable() -> Text {
    text!(
        "Gridarium plays lines such as `0:(5,16),(21,29),` or `Agent 0: (16,5)->(17,5)->`, and PlanViz plans of the model `MAPF`.",
        "Gridarium spielt Zeilen wie `0:(5,16),(21,29),` oder `Agent 0: (16,5)->(17,5)->` und PlanViz-Pläne des Modells `MAPF`."
    )
}

fn no_solution() -> Text {
    text!(
        "this is no solution for the robots.",
        "das ist keine Lösung für die Roboter."
    )
    .join(" ", readable())
}

fn unread(format: Text) -> Text {
    text!(
        "this format is not read",
        "dieses Format wird nicht gelesen"
    )
    .join(": ", format)
    .join(". ", readable())
}

/// The first two numbers in each pair of brackets. A heading may follow them.
fn bracketed(list: &str, separator: &str) -> Option<Vec<[i32; 2]>> {
    let list = list.replace([' ', '\t'], "");
    let list = list.strip_suffix(separator).unwrap_or(&list);
    let inner = list.strip_prefix('(')?.strip_suffix(')')?;
    let pair = |entry: &str| {
        let mut parts = entry.split(',');
        let mut number = || parts.next()?.parse::<i16>().ok().map(i32::from);
        let pair = [number()?, number()?];
        let heading = parts.next().unwrap_or_default();
        let is_plain = heading
            .chars()
            .all(|glyph| glyph.is_ascii_alphanumeric() || glyph == '_');
        (is_plain && parts.next().is_none()).then_some(pair)
    };
    inner.split(&format!("){separator}(")).map(pair).collect()
}
