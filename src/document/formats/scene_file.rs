//! Scenes as TOML.

use super::rows::Keys;
use super::toml_errors::{self, Versioned, explain};
use super::{check_version, piece_list, rows};
use crate::document::catalog::Catalog;
use crate::document::catalog::TypedTable;
use crate::document::presentation::{ParamValues, Presentation, Sound, View};
use crate::document::scene::Scene;
use crate::files;
use crate::sim::{BuiltWorld, Seed, Value, WorldSpec, params};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use toml::Spanned;
use toml::de::DeTable;

pub(crate) const VERSION: i64 = 1;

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
    compare: ParamValues,

    #[serde(default)]
    sound: Vec<Sound>,
    #[serde(default)]
    extras: BTreeMap<String, String>,
    map: Option<rows::TypedMap>,
}

pub(crate) fn read(text: &str, catalog: &Catalog) -> Result<Scene, Text> {
    let line_at = |position: usize| toml_errors::line_at(text, position);
    let located = |error: toml::de::Error, offset: usize| {
        explain(&error).on_line(line_at(offset + error.span().map_or(0, |span| span.start)))
    };
    let list = piece_list::split(text)?;
    let mut tables = Vec::new();
    let typed = DeTable::parse(&list.rest).and_then(|mut root| {
        for table in catalog.scene_tables() {
            tables.extend(
                root.get_mut()
                    .remove(table.name)
                    .map(|value| (table, value)),
            );
        }
        Typed::deserialize(toml::de::Deserializer::from(root))
    });
    let typed = typed.map_err(|error| located(error, 0));
    // A newer file may well fail to parse, and its version is then the better explanation.
    let version = typed.as_ref().map_or_else(
        |_| toml::from_str::<Versioned>(&list.rest).ok()?.version,
        |typed| typed.version,
    );
    check_version(version.unwrap_or(1), VERSION)?;
    let typed = typed?;
    let world_type = catalog
        .world(typed.world.get_ref())
        .map_err(|problem| problem.on_line(line_at(typed.world.span().start)))?;
    let mut spec = WorldSpec {
        seed: Seed(typed.seed),
        ..WorldSpec::new(world_type)
    };
    let mut presentation = Presentation {
        title: typed.title.clone(),
        about: typed.about,
        view: typed.view,
        compare: typed.compare,
        sounds: typed.sound,
        extras: typed.extras,
        ..Presentation::default()
    };
    // The tables' maps are built with them, and they then overrule what a map implies.
    let set_parameters = |spec: &mut WorldSpec| -> Result<(), Text> {
        for (key, value) in &typed.parameters {
            spec.params
                .set(key, value.get_ref())
                .map_err(|problem| problem.on_line(line_at(value.span().start)))?;
        }
        Ok(())
    };
    set_parameters(&mut spec)?;
    for (table, value) in tables {
        let written = TypedTable {
            value: value.into(),
            title: typed.title.as_ref(),
            line_at: &line_at,
            scene_has_map: typed.map.is_some(),
        };
        (table.read)(written, &mut spec, &mut presentation, catalog)?;
    }
    if let Some(map) = typed.map {
        let mut listed = rows::Listed::new(world_type);
        for entry in list.entries {
            let piece = toml::de::ValueDeserializer::parse(&text[entry.clone()])
                .and_then(rows::TypedPiece::deserialize)
                .map_err(|error| located(error, entry.start))?;
            listed
                .add(&piece)
                .map_err(|problem| problem.on_line(line_at(entry.start)))?;
        }
        spec = spec.with_map(map.read(listed, line_at)?);
    }
    set_parameters(&mut spec)?;
    // What a typed scene leaves out goes along with what it sets, as in the panel.
    let mut implied = spec.params.clone();
    for param in typed
        .parameters
        .keys()
        .filter_map(|key| spec.params.find(key).ok())
    {
        world_type.generator.follow_up(param, &mut implied);
    }
    for (param, value) in implied
        .iter()
        .filter(|(param, _)| !typed.parameters.contains_key(param.key))
    {
        spec.params.store(param, value.clone());
    }
    let given: Vec<&str> = typed.parameters.keys().map(String::as_str).collect();
    for table in catalog.scene_tables() {
        (table.complete)(&mut spec, &given)?;
    }
    if let Some(map) = &spec.map {
        // The map is the truth about its own shape.
        let mut dictated = spec.params.clone();
        world_type.generator.adopt(map, &mut dictated);
        for (param, value) in dictated
            .iter()
            .filter(|(param, _)| param.effect == params::Effect::Rebuild)
        {
            spec.params.store(param, value.clone());
        }
    }
    for name in presentation.overlay_names() {
        let line = line_at(text.find(name.as_str()).unwrap_or(0));
        catalog
            .check_overlay(name)
            .map_err(|problem| problem.on_line(line))?;
    }
    Ok(Scene {
        presentation,
        ..Scene::new(spec)
    })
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
    #[serde(skip_serializing_if = "ParamValues::is_empty")]
    compare: &'a ParamValues,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    sound: &'a [Sound],

    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    extras: &'a BTreeMap<String, String>,
}

/// Holds every parameter and the map itself, so that it opens the same when a default or a
/// generator has changed.
pub(crate) fn write(built: &BuiltWorld, presentation: &Presentation, catalog: &Catalog) -> String {
    format!(
        "{}\n[map]\n# . ground, {}\n{}",
        head(&built.spec, presentation, catalog),
        built.spec.world_type.notation.legend().0,
        rows::write(built.spec.world_type, &built.layout, Keys::MAP)
    )
}

/// Never writes what could not be opened again: a generated map that is too large is left to its
/// seed.
pub(crate) fn write_within(
    built: &BuiltWorld,
    presentation: &Presentation,
    catalog: &Catalog,
    most_bytes: u64,
) -> Result<String, Text> {
    match write(built, presentation, catalog) {
        whole if whole.len() as u64 <= most_bytes => Ok(whole),
        _ if built.spec.map.is_none() => Ok(head(&built.spec, presentation, catalog)),
        _ => Err(files::too_large(most_bytes)
            .join(". ", text!("Save it as a .run.", "Speichere als .run."))),
    }
}

fn head(spec: &WorldSpec, presentation: &Presentation, catalog: &Catalog) -> String {
    let WorldSpec {
        world_type,
        seed,
        params,
        ..
    } = spec;
    let parameters = params
        .iter()
        .filter_map(|(param, value)| Some((param.key.into(), toml::Value::try_from(value).ok()?)));
    let Presentation {
        title,
        about,
        view,
        compare,
        sounds: sound,
        extras,
        ..
    } = presentation;
    let head = Written {
        version: VERSION,
        world: world_type.name,
        seed: seed.0,
        title,
        about,
        parameters: parameters.collect(),
        view,
        compare,
        sound,

        extras,
    };
    let mut text = toml::to_string(&head).expect("a scene holds only what TOML can express");
    let tables = catalog
        .scene_tables()
        .filter_map(|table| (table.write)(spec, presentation));
    text.extend(tables.map(|table| format!("\n{table}")));
    text
}
