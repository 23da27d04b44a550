//! The colonies in figures and words.

use super::colonies::{Colonies, Colony};
use super::params::BOTS;
use super::params::color;
use super::{external_bots, map};
use crate::sim::Quantity;
use crate::sim::{ExternalBots, Figure, Params, Report, Roster, Series, verdict};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use serde_json::json;

fn ants(world: &World, tag: u32) -> usize {
    world.resource::<Roster>().tagged(tag).len()
}

/// Who steers a colony, for people and for scripts.
pub(super) fn bot_name(world: &World, tag: u32) -> (Text, String) {
    let param = &BOTS[tag as usize];
    let params = world.resource::<Params>();
    let invited = world
        .resource::<ExternalBots>()
        .0
        .iter()
        .find(|(seat, _)| *seat == tag)
        .map(|(_, bot)| bot);
    match invited.or(world.resource::<Colonies>().all[tag as usize]
        .external_bot
        .as_ref())
    {
        Some(name) => (Text::same(name), name.clone()),
        None => (
            param.show(params.value(param)),
            params.value(param).to_string(),
        ),
    }
}

pub(super) struct ColonyReport;

impl Report for ColonyReport {
    fn stats(&self, world: &World) -> serde_json::Value {
        let colonies = world.resource::<Colonies>();
        let entry = |(colony, tag): (&Colony, u32)| {
            let mut entry = json!({
                "color": color(tag).0,
                "bot": bot_name(world, tag).1,
                "score": colony.score,
                "ants": ants(world, tag),
                "status": if colonies.is_out(tag, world.resource(), world.resource()) { "extinct" } else { "ok" },
                "store": colony.store,
            });
            if let Some(external_bots::Expulsion {
                reason,
                request,
                answer,
                error_output,
            }) = colony.expulsion.as_deref()
            {
                let details = [
                    ("status", "out"),
                    ("reason", &reason.en),
                    ("last_request", request),
                    ("last_answer", answer),
                    ("error_output", error_output),
                ];
                for (key, words) in details {
                    entry[key] = words.into();
                }
            }
            entry
        };
        let scores = || colonies.all.iter().map(|colony| colony.score);
        json!({
            "colonies": colonies.all.iter().zip(0..).map(entry).collect::<Vec<_>>(),
            "total_score": scores().sum::<u64>(),
            "best_score": scores().max(),
            "red_score": scores().next(),
            "total_ants": world.resource::<Roster>().count(),
            "winner": colonies.leader().filter(|_| verdict(world).is_some()).map(|tag| color(tag).0),
            "food_grown": colonies.grown,
            "food_hatched": colonies.spent_on_hatching,
            "hills": colonies.all.iter().map(|colony| json!({ "xcoord": colony.hill.x, "ycoord": colony.hill.y })).collect::<Vec<_>>(),
        })
    }

    fn measures(&self) -> &'static [(&'static str, Phrase)] {
        &[
            ("total_score", Phrase("Total score", "Punkte insgesamt")),
            ("best_score", Phrase("Best score", "Punkte des Besten")),
            ("red_score", Phrase("Score of red", "Punkte von Rot")),
            ("total_ants", Phrase("Ants in all", "Ameisen insgesamt")),
            ("food_grown", Phrase("Food grown", "Nachgewachsene Nahrung")),
            (
                "food_hatched",
                Phrase("Food for hatching", "Nahrung fürs Schlüpfen"),
            ),
        ]
    }

    fn figures(&self, world: &World) -> Vec<Figure> {
        let figure = |(colony, tag): (&Colony, u32)| Figure {
            label: color(tag).into(),
            value: Quantity::Count(colony.score),
            series: Some(tag as usize),
            tag: Some(tag),
            player: Some(bot_name(world, tag).0),
            detail: Some(Text::count(
                ants(world, tag) as u64,
                Phrase("ant", "Ameise"),
                Phrase("ants", "Ameisen"),
            )),
        };
        world
            .resource::<Colonies>()
            .all
            .iter()
            .zip(0..)
            .map(figure)
            .collect()
    }

    fn ranking(&self, world: &World) -> Vec<Figure> {
        let colonies = &world.resource::<Colonies>().all;
        let mut ranking = self.figures(world);
        ranking.sort_by_key(|figure| {
            std::cmp::Reverse(figure.tag.map(|tag| colonies[tag as usize].rank()))
        });
        ranking
    }

    fn warnings(&self, world: &World) -> Vec<Text> {
        let words = |(colony, tag): (&Colony, u32)| {
            let external_bots::Expulsion {
                reason,
                request,
                answer,
                error_output,
            } = colony.expulsion.as_deref()?;
            let request: String = request.chars().take(110).collect();
            let head = Text::from(color(tag))
                .join(" ", text!("was put out", "ist ausgeschieden"))
                .join(": ", reason.clone());
            let head = head.join(
                ".\n",
                text!(
                    "Last request: {request}…\nIts answer: {answer}",
                    "Letzte Anfrage: {request}…\nAntwort: {answer}"
                ),
            );
            Some(if error_output.is_empty() {
                head
            } else {
                head.join(
                    "\n",
                    text!(
                        "Error output:\n{error_output}",
                        "Fehlerausgabe:\n{error_output}"
                    ),
                )
            })
        };
        world
            .resource::<Colonies>()
            .all
            .iter()
            .zip(0..)
            .filter_map(words)
            .collect()
    }

    fn map_in_words(&self, world: &World) -> Option<Vec<Vec<std::borrow::Cow<'static, str>>>> {
        Some(map::show_map(world))
    }

    fn series(&self, world: &World) -> Vec<Series> {
        let tags = 0..world.resource::<Colonies>().all.len() as u32;
        let lines = |chart| {
            tags.clone()
                .map(move |tag| Series::new(chart, color(tag), tag))
        };
        lines(Phrase("Score", "Punkte"))
            .chain(lines(Phrase("Ants", "Ameisen")))
            .collect()
    }

    fn sample(&self, world: &World, values: &mut Vec<f32>) {
        let colonies = &world.resource::<Colonies>().all;
        let roster = world.resource::<Roster>();
        values.extend(colonies.iter().map(|colony| colony.score as f32));
        values.extend((0..colonies.len()).map(|tag| roster.tagged(tag as u32).len() as f32));
    }
}
