//! The colonies in figures and words.

use super::colonies::{Colonies, Colony};
use super::expulsion::Expulsion;
use super::map;
use super::names::{has_outside_bots, own_name, player_name, subject};
use super::params::BOTS;
use super::params::color;
use crate::sim::Quantity;
use crate::sim::{ExternalBots, Figure, Params, Report, Roster, Series, verdict};
use crate::text::{Phrase, Text, text};
use bevy::prelude::*;
use serde_json::json;

fn ants(world: &World, tag: u32) -> usize {
    world.resource::<Roster>().tagged(tag).len()
}

/// For scripts: a bot as it was seated, or by its name in a saved game.
fn bot_key(world: &World, tag: u32) -> String {
    let address = world
        .resource::<ExternalBots>()
        .of(tag)
        .map(|bot| bot.address.clone());
    let built_in = || {
        world
            .resource::<Params>()
            .value(&BOTS[tag as usize])
            .to_string()
    };
    address
        .or_else(|| own_name(world, tag))
        .unwrap_or_else(built_in)
}

/// Each colony that was put out, as the subject of a sentence.
fn expulsions(world: &World) -> impl Iterator<Item = (Text, &Expulsion)> {
    let colonies = world.resource::<Colonies>().all.iter().zip(0..);
    colonies.filter_map(|(colony, tag)| {
        Some((
            subject(colony.external_bot.as_deref(), tag),
            colony.expulsion.as_deref()?,
        ))
    })
}

pub(super) struct ColonyReport;

impl Report for ColonyReport {
    fn stats(&self, world: &World) -> serde_json::Value {
        let colonies = world.resource::<Colonies>();
        let entry = |(colony, tag): (&Colony, u32)| {
            let mut entry = json!({
                "color": color(tag).0,
                "bot": bot_key(world, tag),

                "score": colony.score,
                "ants": ants(world, tag),
                "status": if colonies.is_out(tag, world.resource(), world.resource()) { "extinct" } else { "ok" },
                "store": colony.store,
            });
            if let Some(name) = own_name(world, tag) {
                entry["name"] = name.into();
            }
            if let Some(Expulsion {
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
        let is_named = has_outside_bots(world);
        let figure = |(colony, tag): (&Colony, u32)| Figure {
            is_named,
            label: color(tag).into(),
            value: Quantity::Count(colony.score),
            series: Some(tag as usize),
            tag: Some(tag),
            player: Some(player_name(world, tag)),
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

    fn is_leading(&self, world: &World, tag: u32) -> bool {
        let colonies = &world.resource::<Colonies>().all;
        colonies
            .iter()
            .all(|other| other.rank() <= colonies[tag as usize].rank())
    }

    fn warnings(&self, world: &World) -> Vec<Text> {
        let words = |(colony, expulsion): (Text, &Expulsion)| {
            colony
                .join(" ", text!("was put out", "ist ausgeschieden"))
                .join(": ", expulsion.reason.clone())
                .join("", Text::same("."))
        };
        expulsions(world).map(words).collect()
    }

    fn details(&self, world: &World) -> Vec<Text> {
        let words =
            |(colony, expulsion): (Text, &Expulsion)| {
                let Expulsion {
                    request,
                    answer,
                    error_output,
                    ..
                } = expulsion;
                let request: String = request.chars().take(110).collect();
                colony.join("\n", text!(
"Last request: {request}…\nIts answer: {answer}\nError output:\n{error_output}",
"Letzte Anfrage: {request}…\nAntwort: {answer}\nFehlerausgabe:\n{error_output}"))
            };
        expulsions(world).map(words).collect()
    }

    fn map_in_words(&self, world: &World) -> Option<Vec<Vec<std::borrow::Cow<'static, str>>>> {
        Some(map::show_map(world))
    }

    fn series(&self, world: &World) -> Vec<Series> {
        let tags = 0..world.resource::<Colonies>().all.len() as u32;
        let lines = |chart| {
            tags.clone().map(move |tag| Series {
                name: own_name(world, tag).map_or(color(tag).into(), Text::same),
                ..Series::new(chart, color(tag), tag)
            })
        };
        let with_rate = |score| Series {
            rate: Some(Phrase("Score a round", "Punkte je Takt")),
            ..score
        };
        lines(Phrase("Score", "Punkte"))
            .map(with_rate)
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
