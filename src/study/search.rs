//! Finds the setting of some parameters that gives the best figure.
//!
//! Candidates from all over the ranges play one seed. Stage by stage the better ones play more, and
//! are joined by neighbours. The winner has been lucky on those seeds, so it is measured on fresh ones.

use super::batch::{run_batch, threads_for};
use super::estimate::Estimate;
use super::span::Span;
use super::sweep::SweepRow;
use crate::document::notice::Notice;
use crate::document::parameter_map::Reading;
use crate::jobs::JobControl;
use crate::sim::{Param, Seed, SimRng, Stream, Value, WorldSpec};
use crate::text::{Text, text};
use crate::view::map_chart::{in_words, setting_in_words};
use crate::view::scale::rounded;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::ops::{Range, RangeInclusive};

pub(crate) const USUAL_RUNS: u64 = 240;
pub(crate) const RUNS: RangeInclusive<u64> = 16..=1_000_000;
/// The search counts its seeds from 1, and never comes this far.
const FIRST_FRESH_SEED: u64 = 1_000_001;
const FEWEST_FRESH_SEEDS: u64 = 10;
/// With few candidates, none plays more than this many times the seeds of its stage.
const MOST_EXTRA: u64 = 4;

struct Stage {
    seeds: u64,
    /// Of its candidates, so many in a hundred are new neighbours of the best.
    newcomers: u64,
    /// How far these lie from the best, as a share of each range.
    reach: f64,
}

/// Each gets a quarter of the runs. The first has only candidates from all over the ranges.
const STAGES: [Stage; 4] = [
    Stage {
        seeds: 1,
        newcomers: 0,
        reach: 0.0,
    },
    Stage {
        seeds: 2,
        newcomers: 50,
        reach: 0.15,
    },
    Stage {
        seeds: 4,
        newcomers: 40,
        reach: 0.06,
    },
    Stage {
        seeds: 8,
        newcomers: 0,
        reach: 0.0,
    },
];

pub(crate) type Setting = Vec<(&'static Param, Value)>;

pub(crate) struct Search {
    /// With the present setting.
    pub spec: WorldSpec,
    pub figure: &'static str,
    pub less_is_better: bool,
    pub spans: Vec<(&'static Param, Span)>,
    /// At most, without those on fresh seeds.
    pub runs: u64,
    pub last_tick: u64,
}

/// All estimates are from the fresh seeds.
pub(crate) struct Finding {
    pub figure: &'static str,
    pub less_is_better: bool,
    pub best: Setting,
    pub present: Setting,
    pub with_best: Estimate,
    pub with_present: Estimate,
    /// By how much the best is better, seed by seed.
    pub gain: Estimate,
    pub fresh_seeds: Range<u64>,
    pub runs: u64,
}

struct Candidate {
    /// Along each span, from 0 to 1.
    shares: Vec<f64>,
    setting: Setting,
    /// On the seeds from 1, as far as it has played them. Higher is better.
    scores: Vec<f64>,
}

/// Plays the runs of one search, and counts them.
struct Player<'a> {
    search: &'a Search,
    threads: usize,
    control: &'a JobControl,
    played: u64,
}

impl Search {
    /// The result does not depend on the number of threads.
    pub fn run(&self, threads: usize, control: &JobControl) -> Result<Finding, Text> {
        let threads = threads_for(self.spec.external_bots.bots(), threads);
        let mut player = Player {
            search: self,
            threads,
            control,
            played: 0,
        };
        let mut rng = Seed(0).rng(Stream::Rules, 0);
        let mut candidates = Vec::new();
        for stage in &STAGES {
            let room = (self.runs / STAGES.len() as u64 / stage.seeds).max(2);
            if candidates.is_empty() {
                candidates = self.all_over(room as usize, &mut rng);
            } else {
                let newcomers = room * stage.newcomers / 100;
                candidates.truncate((room - newcomers) as usize);
                self.add_neighbours(&mut candidates, newcomers as usize, stage.reach, &mut rng);
            }
            let extra = (room / candidates.len() as u64).clamp(1, MOST_EXTRA);
            player.rank(&mut candidates, stage.seeds * extra)?;
        }
        player.check(candidates.swap_remove(0).setting)
    }

    fn fresh_seeds(&self) -> Range<u64> {
        FIRST_FRESH_SEED..FIRST_FRESH_SEED + (self.runs / 12).max(FEWEST_FRESH_SEEDS)
    }

    /// Unless one with the same values is there.
    fn add(&self, candidates: &mut Vec<Candidate>, shares: Vec<f64>) {
        let spans = self.spans.iter().zip(&shares);
        let setting: Setting = spans
            .map(|((param, span), share)| (*param, span.value(span.place_at(*share))))
            .collect();
        if candidates.iter().all(|known| known.setting != setting) {
            candidates.push(Candidate {
                shares,
                setting,
                scores: Vec::new(),
            });
        }
    }

    /// A Latin hypercube: each range is covered evenly, from end to end.
    fn all_over(&self, count: usize, rng: &mut SimRng) -> Vec<Candidate> {
        let mut shuffled = |_| {
            let mut shares: Vec<f64> = (0..count)
                .map(|number| number as f64 / (count - 1) as f64)
                .collect();
            shares.shuffle(rng);
            shares
        };
        let columns: Vec<Vec<f64>> = self.spans.iter().map(&mut shuffled).collect();
        let mut candidates = Vec::new();
        for number in 0..count {
            self.add(
                &mut candidates,
                columns.iter().map(|shares| shares[number]).collect(),
            );
        }
        candidates
    }

    fn add_neighbours(
        &self,
        ranked: &mut Vec<Candidate>,
        count: usize,
        reach: f64,
        rng: &mut SimRng,
    ) {
        let leaders = ranked.len().div_ceil(3);
        for number in 0..count {
            let near = |share: &f64| (share + rng.random_range(-reach..=reach)).clamp(0.0, 1.0);
            let shares = ranked[number % leaders].shares.iter().map(near).collect();
            self.add(ranked, shares);
        }
    }
}

impl Player<'_> {
    /// A score for each, or why it builds no world.
    fn play(&mut self, runs: &[(&Setting, u64)]) -> Result<Vec<Result<f64, Text>>, Text> {
        let Self {
            search, control, ..
        } = *self;
        let sign = if search.less_is_better { -1.0 } else { 1.0 };
        let total = search.runs + 2 * search.fresh_seeds().count() as u64;
        let mut scores = Vec::new();
        let play = |number: u64| {
            let (setting, seed) = runs[number as usize];
            SweepRow::of(&search.spec, seed, setting, search.last_tick, control)
        };
        run_batch(
            0..runs.len() as u64,
            self.threads,
            control,
            play,
            |_, row| {
                let row = row.ok_or_else(|| Notice::cancelled().words)?;
                self.played += 1;
                control.report(self.played, total.max(self.played));
                let figure = row.figures().find(|(name, _)| *name == search.figure);
                scores.push(
                    figure
                        .map(|(_, value)| sign * value)
                        .ok_or_else(|| row.refusal.clone().unwrap_or_default()),
                );
                Ok::<_, Text>(())
            },
        )?;
        match control.is_cancelled() {
            true => Err(Notice::cancelled().words),
            false => Ok(scores),
        }
    }

    /// Puts the best first, by the same seeds for all. Those that build no world drop out.
    fn rank(&mut self, candidates: &mut Vec<Candidate>, seeds: u64) -> Result<(), Text> {
        let seeds = candidates
            .iter()
            .map(|candidate| candidate.scores.len() as u64)
            .fold(seeds, u64::max);
        let missing = |candidate: &Candidate| candidate.scores.len() as u64 + 1..=seeds;
        let runs: Vec<_> = candidates
            .iter()
            .flat_map(|candidate| missing(candidate).map(|seed| (&candidate.setting, seed)))
            .collect();
        let mut scores = self.play(&runs)?.into_iter();
        let mut refusal = Text::default();
        candidates.retain_mut(|candidate| {
            let new: Vec<_> = scores.by_ref().take(missing(candidate).count()).collect();
            match new.into_iter().collect::<Result<Vec<f64>, Text>>() {
                Ok(new) => candidate.scores.extend(new),
                Err(reason) => refusal = reason,
            }
            candidate.scores.len() as u64 == seeds
        });
        let sum = |candidate: &Candidate| candidate.scores.iter().sum::<f64>();
        candidates.sort_by(|first, second| sum(second).total_cmp(&sum(first)));
        match candidates.is_empty() {
            true => Err(text!(
                "no setting in these ranges builds a world",
                "keine Einstellung in diesen Bereichen ergibt eine Welt"
            )
            .join(": ", refusal)),
            false => Ok(()),
        }
    }

    /// Measures the winner and the present setting on the same fresh seeds.
    fn check(&mut self, best: Setting) -> Result<Finding, Text> {
        let search = self.search;
        let present: Setting = best
            .iter()
            .map(|(param, _)| (*param, search.spec.params.value(param).clone()))
            .collect();
        let runs: Vec<_> = search
            .fresh_seeds()
            .flat_map(|seed| [(&best, seed), (&present, seed)])
            .collect();
        let scores: Vec<f64> = self.play(&runs)?.into_iter().collect::<Result<_, _>>()?;
        let sign = if search.less_is_better { -1.0 } else { 1.0 };
        let estimate = |of_pair: &dyn Fn(&[f64]) -> f64| {
            Estimate::of(&scores.chunks(2).map(of_pair).collect::<Vec<_>>())
        };
        Ok(Finding {
            figure: search.figure,
            less_is_better: search.less_is_better,
            with_best: estimate(&|pair| sign * pair[0]),
            with_present: estimate(&|pair| sign * pair[1]),
            gain: estimate(&|pair| pair[0] - pair[1]),
            fresh_seeds: search.fresh_seeds(),
            runs: self.played,
            best,
            present,
        })
    }
}

impl Finding {
    /// By more than chance would explain.
    pub fn beats_present(&self) -> bool {
        self.gain.mean > self.gain.margin
    }

    pub fn best_in_words(&self, spec: &WorldSpec) -> Text {
        setting_in_words(
            self.best.iter().map(|(param, value)| (param.key, value)),
            &spec.params,
        )
    }

    /// Whether the best beats the present setting, and by how much.
    pub fn verdict(&self, spec: &WorldSpec) -> Text {
        let words = |Estimate { mean, margin }| {
            in_words(Reading {
                mean,
                margin: Some(margin),
            })
        };
        let present = setting_in_words(
            self.present.iter().map(|(param, value)| (param.key, value)),
            &spec.params,
        );
        let figure = spec
            .world_type
            .report
            .measure_label(self.figure)
            .join(": ", words(self.with_best));
        let seeds = self.fresh_seeds.end - self.fresh_seeds.start;
        let measured = figure.join(
            " ",
            text!("on {seeds} fresh seeds.", "auf {seeds} neuen Startwerten."),
        );
        if self.best == self.present {
            return measured.join(
                " ",
                text!(
                    "That is the setting that you had.",
                    "Das ist die Einstellung, die du schon hattest."
                ),
            );
        }
        let comparison = match (self.beats_present(), self.with_present.mean.abs()) {
            (false, _) => text!(
                "That does not beat",
                "Das ist nicht nachweislich besser als"
            ),
            (true, 0.0) => text!("That beats", "Das ist besser als"),
            (true, base) => text!("That is", "Das ist")
                .join(
                    " ",
                    rounded((100.0 * self.gain.mean / base * 10.0).round() / 10.0),
                )
                .join("", text!("% better than", " % besser als")),
        };
        let before = present
            .join(" (", words(self.with_present))
            .join("", Text::same(")."));
        let verdict = measured.join(" ", comparison).join(" ", before);
        match self.gain.mean.abs() <= self.gain.margin {
            true => verdict.join(
                " ",
                text!(
                    "Both are about equally good.",
                    "Beide sind etwa gleich gut."
                ),
            ),
            false => verdict,
        }
    }
}
