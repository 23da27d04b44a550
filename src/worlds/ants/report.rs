//! The colonies in figures and words.

use super::map::Sight;
use super::*;
use serde_json::json;

fn ants(world: &World, tag: u32) -> usize {
    world.resource::<Roster>().tagged(tag).len()
}

/// Who steers a colony, for people and for scripts.
fn bot(world: &World, tag: u32) -> (Text, String) {
    let (param, params) = (&BOTS[tag as usize], world.resource::<Params>());
    let invited = world.resource::<ExternalBots>().0.iter().find(|(seat, _)| *seat == tag).map(|(_, bot)| bot);
    match invited.or(world.resource::<Colonies>().all[tag as usize].guest.as_ref()) {
        Some(guest) => (Text::same(guest), guest.clone()),
        None => (param.show(params.value(param)), params.value(param).to_string()),
    }
}

pub(super) fn ranking(world: &World) -> Vec<Figure> {
    let mut colonies: Vec<_> = world.resource::<Colonies>().all.iter().zip(0..).collect();
    colonies.sort_by_key(|(colony, _)| std::cmp::Reverse(game::rank(colony)));
    let figure = |(colony, tag): (&Colony, u32)| Figure {
        tag: Some(tag),
        ..Figure::new(Text::from(color(tag)).join(" · ", bot(world, tag).0), colony.score)
    };
    colonies.into_iter().map(figure).collect()
}

pub(super) fn expulsions(world: &World) -> Vec<Text> {
    let words = |(colony, tag): (&Colony, u32)| {
        let external_bots::Expulsion { reason, request, answer, error_output } = colony.expulsion.as_deref()?;
        let request: String = request.chars().take(110).collect();
        let head =
            Text::from(color(tag)).join(" ", text!("was put out", "ist ausgeschieden")).join(": ", reason.clone());
        let head = head.join(
            ".\n",
            text!("Last request: {request}…\nIts answer: {answer}", "Letzte Anfrage: {request}…\nAntwort: {answer}"),
        );
        Some(if error_output.is_empty() {
            head
        } else {
            head.join("\n", text!("Error output:\n{error_output}", "Fehlerausgabe:\n{error_output}"))
        })
    };
    world.resource::<Colonies>().all.iter().zip(0..).filter_map(words).collect()
}

pub(super) fn stats(world: &World) -> serde_json::Value {
    let colonies = world.resource::<Colonies>();
    let entry = |(colony, tag): (&Colony, u32)| {
        let mut entry = json!({
            "color": color(tag).0,
            "bot": bot(world, tag).1,
            "score": colony.score,
            "ants": ants(world, tag),
            "status": if game::is_out(world, tag) { "extinct" } else { "ok" },
            "store": colony.store,
        });
        if let Some(external_bots::Expulsion { reason, request, answer, error_output }) = colony.expulsion.as_deref() {
            let details = [
                ("status", "out"),
                ("reason", &reason.en),
                ("last_request", request),
                ("last_answer", answer),
                ("error_output", error_output),
            ];
            details.into_iter().for_each(|(key, words)| entry[key] = words.into());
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
        "winner": game::leader(world).filter(|_| verdict(world).is_some()).map(|tag| color(tag).0),
        "food_grown": colonies.grown,
        "food_hatched": colonies.spent_on_hatching,
        "hills": library::hills(world),
    })
}

pub(super) fn figures(world: &World) -> Vec<Figure> {
    let figure = |(colony, tag): (&Colony, u32)| Figure {
        label: color(tag).into(),
        value: colony.score.to_string(),
        tag: Some(tag),
        detail: Some(Text::count(ants(world, tag) as u64, Phrase("ant", "Ameise"), Phrase("ants", "Ameisen"))),
    };
    world.resource::<Colonies>().all.iter().zip(0..).map(figure).collect()
}

pub(super) fn explain(world: &World, ant: Entity) -> Vec<Text> {
    let Some(Piece { cell, tag, amount, .. }) = Piece::of(world, ant) else { return Vec::new() };
    let params = world.resource::<Params>();
    let area = map::show_area(world, cell, tag, params.number(&VIEW_RANGE) as i32);
    let mut lines = vec![
        Text::same("Bot").join(": ", bot(world, tag).0),
        if amount > 0 {
            text!("Carries food.", "Trägt Nahrung.")
        } else {
            text!("Carries nothing.", "Trägt nichts.")
        },
        text!("Its bot gets the {} numbered cells:", "Ihr Bot erhält die {} Felder als englische Wörter:", area.len()),
    ];
    for sight in [Sight::Home, Sight::Hill, Sight::Food, Sight::Friend, Sight::Foe, Sight::Water] {
        let numbers: Vec<String> = (0..area.len()).filter(|at| area[*at] == sight).map(|at| at.to_string()).collect();
        if !numbers.is_empty() {
            lines.push(Text::same(format!("{}: {}", sight.as_str(), numbers.join(", "))));
        }
    }
    lines.push(text!("empty: all others", "empty: alle anderen"));
    lines
}

/// What each hill reaches first. On a fair map the piles, their food and the walks to them are the same for all.
pub(super) fn fairness(world: &World) -> Table {
    let territory = Territory::of(world);
    let mut shares = vec![[0u64; 3]; world.resource::<Colonies>().all.len()];
    for (_, pile) in pieces::<(Without<Terrain>, Without<Pose>)>(world).iter().filter(|(_, piece)| *piece.kind == FOOD)
    {
        if let Some((owner, walk)) = territory.owner(pile.cell) {
            let [piles, food, walks] = &mut shares[owner as usize];
            (*piles, *food, *walks) = (*piles + 1, *food + u64::from(pile.amount), *walks + u64::from(walk));
        }
    }
    let row = |((share, rival), tag): ((&[u64; 3], Option<u32>), u32)| {
        let mut cells: Vec<String> = share.iter().map(u64::to_string).collect();
        cells.extend([rival.map_or("–".into(), |walk| walk.to_string()), territory.area(tag).to_string()]);
        (tag, cells)
    };
    Table {
        title: Phrase("What each hill reaches first, at the start", "Was jeder Hügel zu Beginn zuerst erreicht"),
        columns: &[
            Phrase("Piles", "Haufen"),
            Phrase("Food", "Nahrung"),
            Phrase("To food", "Wege"),
            Phrase("To rival", "Abstand"),
            Phrase("Cells", "Felder"),
        ],
        rows: shares.iter().zip(territory.nearest_rivals()).zip(0..).map(row).collect(),
    }
}
