//! Scenes as TOML.

use super::long_list::{Excerpt, LongList};
use super::staging::{Cue, Settings, View};
use super::*;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;
use toml::Spanned;

const VERSION: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Typed {
    version: Option<i64>,
    world: Spanned<String>,
    #[serde(default)]
    seed: u64,
    title: Option<Text>,
    about: Option<Text>,
    #[serde(default, alias = "params")]
    parameters: BTreeMap<String, Spanned<Value>>,
    #[serde(default)]
    view: View,
    #[serde(default)]
    compare: Settings,
    #[serde(default)]
    cue: Vec<Cue>,
    #[serde(default)]
    extras: BTreeMap<String, String>,
    map: Option<rows::TypedMap>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<i64>,
}

/// Turns serde's "unknown field `x`, expected one of `a`, `b`" into a hint at the nearest name.
fn explain(error: &toml::de::Error) -> Text {
    let message = error.message().trim();
    let names: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match &names[..] {
        [unknown, known @ ..] if message.starts_with("unknown ") => {
            Text::unknown(Phrase("the name", "der Name"), unknown, known.iter().copied())
        }
        _ => Text::same(message),
    }
}

fn parse<T: DeserializeOwned>(excerpt: &Excerpt, line_at: impl Fn(usize) -> usize) -> Result<T, Text> {
    toml::from_str(&excerpt.text)
        .map_err(|error| explain(&error).on_line(line_at(error.span().map_or(0, |span| span.start))))
}

pub(super) fn read(text: &str) -> Result<Scene, Text> {
    let line_in = |excerpt: &Excerpt, position: usize| {
        text.bytes().take(excerpt.position_in_file(position)).filter(|byte| *byte == b'\n').count() + 1
    };
    let list = LongList::find(text)?;
    let rest = list.rest();
    let line_at = |position: usize| line_in(&rest, position);
    let typed = parse::<Typed>(&rest, line_at);
    // A newer file may well fail to parse, and its version is then the better explanation.
    let version =
        typed.as_ref().map_or_else(|_| toml::from_str::<Versioned>(&rest.text).ok()?.version, |typed| typed.version);
    check_version(version.unwrap_or(1), VERSION)?;
    let mut typed = typed?;
    let rules =
        worlds::named(typed.world.get_ref()).map_err(|problem| problem.on_line(line_at(typed.world.span().start)))?;
    let mut recipe = Recipe { seed: Seed(typed.seed), ..Recipe::new(rules) };
    if let Some(map) = typed.map {
        let mut listed = rows::Listed::new(rules);
        for batch in list.batches() {
            let line_at = |position: usize| line_in(&batch, position);
            listed.add(parse(&batch, line_at)?, line_at)?;
        }
        recipe = recipe.with_map(map.read(listed, line_at)?);
    }
    for (key, value) in &typed.parameters {
        recipe.params.set(key, value.get_ref()).map_err(|problem| problem.on_line(line_at(value.span().start)))?;
    }
    // What a typed scene leaves out goes along with what it sets, as in the panel.
    let mut implied = recipe.params.clone();
    typed
        .parameters
        .keys()
        .filter_map(|key| recipe.params.find(key).ok())
        .for_each(|param| rules.follow_up(param, &mut implied));
    for (param, value) in implied.iter().filter(|(param, _)| !typed.parameters.contains_key(param.key)) {
        recipe.params.store(param, value.clone());
    }
    if let Some(map) = &recipe.map {
        // The map is the truth about its own shape.
        let mut dictated = recipe.params.clone();
        rules.adopt(map, &mut dictated);
        for (param, value) in dictated.iter().filter(|(param, _)| param.effect == params::Effect::Rebuild) {
            recipe.params.store(param, value.clone());
        }
    }
    typed.cue.sort_by_key(|cue| cue.tick);
    let staging = Staging {
        title: typed.title,
        about: typed.about,
        view: typed.view,
        compare: typed.compare,
        cues: typed.cue,
        extras: typed.extras,
        siblings: Vec::new(),
    };
    Ok(Scene { recipe, staging, past: None })
}

#[derive(Serialize)]
struct Written<'a> {
    version: i64,
    world: &'a str,
    seed: u64,
    title: &'a Option<Text>,
    about: &'a Option<Text>,
    parameters: toml::Table,
    view: &'a View,
    #[serde(skip_serializing_if = "Settings::is_empty")]
    compare: &'a Settings,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cue: &'a [Cue],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    extras: &'a BTreeMap<String, String>,
}

/// Holds every parameter and the map itself, so that it opens the same when a default or a generator has changed.
pub(super) fn write(setup: &Setup, staging: &Staging) -> String {
    format!("{}\n[map]\n{}", head(&setup.recipe, staging), rows::write(setup.recipe.rules, &setup.layout))
}

/// Never writes what could not be opened again: a generated map that is too large is left to its seed.
pub(super) fn write_within(setup: &Setup, staging: &Staging, most_bytes: u64) -> Result<String, Text> {
    match write(setup, staging) {
        whole if whole.len() as u64 <= most_bytes => Ok(whole),
        _ if setup.recipe.map.is_none() => Ok(head(&setup.recipe, staging)),
        _ => Err(files::too_large(most_bytes).join(". ", text!("Save it as a .run.", "Speichere als .run."))),
    }
}

fn head(Recipe { rules, seed, params, .. }: &Recipe, staging: &Staging) -> String {
    let parameters =
        params.iter().filter_map(|(param, value)| Some((param.key.into(), toml::Value::try_from(value).ok()?)));
    let Staging { title, about, view, compare, cues: cue, extras, .. } = staging;
    let head = Written {
        version: VERSION,
        world: rules.name(),
        seed: seed.0,
        title,
        about,
        parameters: parameters.collect(),
        view,
        compare,
        cue,
        extras,
    };
    toml::to_string(&head).expect("a scene holds only what TOML can express")
}
