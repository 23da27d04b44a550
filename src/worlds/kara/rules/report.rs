//! Kara's run in figures.

use super::labyrinth::Labyrinth;
use super::runner::Runner;
use super::stats::KaraStats;
use crate::sim::Quantity;
use crate::sim::SOLVED;
use crate::sim::{Ending, Figure, Report, Series, verdict};
use crate::text::Text;
use crate::text::{Phrase, text};
use bevy::prelude::*;

const MOVES: Phrase = Phrase("Moves", "Schritte");
const TURNS: Phrase = Phrase("Turns", "Drehungen");
const MAX_WARNINGS: usize = 3;

pub(super) struct KaraReport;

impl Report for KaraReport {
    fn stats(&self, world: &World) -> serde_json::Value {
        let runner = world.resource::<Runner>();
        let stats = world.resource::<KaraStats>();
        let mut summary = serde_json::json!({
            "moves": stats.moves,
            "turns": stats.turns,
            "reached_leaf": stats.reached_leaf,
            "leaves_taken": stats.leaves_taken,
            "exits_passed": stats.exits_passed,
            "output": runner.output.lines().collect::<Vec<_>>(),
        });
        if let Some(run) = runner.engine.automaton() {
            summary["state"] = run.state_name().into();
            summary["transitions"] = run.transitions.into();
        }
        if let Some(verdict) = verdict(world).filter(|verdict| verdict.ending == Ending::Error) {
            let message = verdict
                .words
                .en
                .trim_start_matches(&runner.error_prefix().en);
            summary["error"] = serde_json::json!({ "line": runner.line, "message": message });
        }
        summary
    }

    fn measures(&self) -> &'static [(&'static str, Phrase)] {
        &[
            SOLVED,
            ("moves", Phrase("Moves", "Schritte")),
            ("turns", Phrase("Turns", "Drehungen")),
            ("reached_leaf", Phrase("Leaf reached", "Kleeblatt erreicht")),
            (
                "leaves_taken",
                Phrase("Leaves taken", "Kleeblätter genommen"),
            ),
            ("exits_passed", Phrase("Exits passed", "Ausgänge verpasst")),
        ]
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        let stats = world.resource::<KaraStats>();
        let mut figures = vec![(MOVES.into(), stats.moves), (TURNS.into(), stats.turns)];
        let is_labyrinth = world.resource::<Labyrinth>().is_set();
        // Where she only has to find a leaf, a zero would read as a failure.
        if is_labyrinth || stats.leaves_taken > 0 {
            figures.push((text!("Leaves taken", "Kleeblätter"), stats.leaves_taken));
        }
        if is_labyrinth {
            figures.push((
                text!("Exits passed", "Ausgänge verpasst"),
                stats.exits_passed,
            ));
        }
        // The first two carry the markers of their lines in the chart.
        figures
            .into_iter()
            .map(|(label, count)| Figure::new(label, Quantity::Count(count)))
            .zip(0..)
            .map(|(figure, line)| Figure {
                tag: (line < 2).then_some(line),
                series: (line < 2).then_some(line as usize),
                ..figure
            })
            .collect()
    }

    fn warnings(&self, world: &World) -> Vec<Text> {
        let runner = world.resource::<Runner>();
        let mut warnings: Vec<Text> = runner.engine.warnings().take(MAX_WARNINGS).collect();
        if runner.computes_long() {
            warnings.push(text!(
                "The program is still computing. Pause stops it.",
                "Das Programm rechnet noch. Pause hält es an."
            ));
        }
        warnings
    }

    fn series(&self, _: &World) -> Vec<Series> {
        let chart = Phrase("Moves and turns", "Schritte und Drehungen");
        vec![Series::new(chart, MOVES, 0), Series::new(chart, TURNS, 1)]
    }

    fn sample(&self, world: &World, values: &mut Vec<f32>) {
        let stats = world.resource::<KaraStats>();
        values.extend([stats.moves as f32, stats.turns as f32]);
    }
}
