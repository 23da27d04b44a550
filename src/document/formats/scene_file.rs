//! Scenes as TOML.

use super::cue_table::{self, CueTable};
use super::rows::Keys;
use super::task_table::{self, TaskTable};
use super::toml_errors::{self, Versioned, explain};
use super::{check_version, piece_list, rows};
use crate::document::catalog::Catalog;
use crate::document::exercises::{Exercise, on_case, starter_of};
use crate::document::presentation::{ParamValues, Presentation, Sound, View};
use crate::document::scene::Scene;
use crate::files;
use crate::sim::{BuiltWorld, Seed, Value, WorldSpec, params};
use crate::text::{Text, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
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
    compare: ParamValues,
    #[serde(default)]
    cue: Vec<CueTable>,
    #[serde(default)]
    sound: Vec<Sound>,
    #[serde(default)]
    extras: BTreeMap<String, String>,
    map: Option<rows::TypedMap>,
    task: Option<TaskTable>,
}

pub(crate) fn read(text: &str, catalog: &Catalog) -> Result<Scene, Text> {
    let line_at = |position: usize| toml_errors::line_at(text, position);
    let located = |error: toml::de::Error, offset: usize| {
        explain(&error).on_line(line_at(offset + error.span().map_or(0, |span| span.start)))
    };
    let list = piece_list::split(text)?;
    let typed = toml::from_str::<Typed>(&list.rest).map_err(|error| located(error, 0));
    // A newer file may well fail to parse, and its version is then the better explanation.
    let version = typed.as_ref().map_or_else(
        |_| toml::from_str::<Versioned>(&list.rest).ok()?.version,
        |typed| typed.version,
    );
    check_version(version.unwrap_or(1), VERSION)?;
    let mut typed = typed?;
    let world_type = catalog
        .world(typed.world.get_ref())
        .map_err(|problem| problem.on_line(line_at(typed.world.span().start)))?;
    let mut spec = WorldSpec {
        seed: Seed(typed.seed),
        ..WorldSpec::new(world_type)
    };
    if let Some(table) = typed.task {
        let task = table.read(catalog.course(world_type)?, typed.title.as_ref(), &line_at)?;
        if let Some(case) = task.shown_cases().next().filter(|_| typed.map.is_none()) {
            spec = on_case(spec, case);
        }
        spec.task = Some(Arc::new(task));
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
    for (key, value) in &typed.parameters {
        spec.params
            .set(key, value.get_ref())
            .map_err(|problem| problem.on_line(line_at(value.span().start)))?;
    }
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
    if let Some((task, program)) = spec.task.clone().zip(world_type.program)
        && spec.params.text(program.own_code()).is_empty()
    {
        spec.params.set(
            program.own_code().key,
            &Value::Name(starter_of(&task, program)),
        )?;
        if !typed.parameters.contains_key(program.chooser().key) {
            spec.params.store(program.chooser(), program.own_choice());
        }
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
    typed.cue.sort_by_key(CueTable::tick);
    let presentation = Presentation {
        title: typed.title,
        about: typed.about,
        view: typed.view,
        compare: typed.compare,
        cues: typed.cue.iter().flat_map(CueTable::cues).collect(),
        sounds: typed.sound,
        extras: typed.extras,
        siblings: Vec::new(),
    };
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cue: Vec<CueTable>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    extras: &'a BTreeMap<String, String>,
}

/// Holds every parameter and the map itself, so that it opens the same when a default or a
/// generator has changed.
pub(crate) fn write(built: &BuiltWorld, presentation: &Presentation) -> String {
    format!(
        "{}\n[map]\n# . ground, {}\n{}",
        head(&built.spec, presentation),
        built.spec.world_type.notation.legend().0,
        rows::write(built.spec.world_type, &built.layout, Keys::MAP)
    )
}

/// Never writes what could not be opened again: a generated map that is too large is left to its
/// seed.
pub(crate) fn write_within(
    built: &BuiltWorld,
    presentation: &Presentation,
    most_bytes: u64,
) -> Result<String, Text> {
    match write(built, presentation) {
        whole if whole.len() as u64 <= most_bytes => Ok(whole),
        _ if built.spec.map.is_none() => Ok(head(&built.spec, presentation)),
        _ => Err(files::too_large(most_bytes)
            .join(". ", text!("Save it as a .run.", "Speichere als .run."))),
    }
}

fn head(
    WorldSpec {
        world_type,
        seed,
        params,
        task,
        ..
    }: &WorldSpec,
    presentation: &Presentation,
) -> String {
    let parameters = params
        .iter()
        .filter_map(|(param, value)| Some((param.key.into(), toml::Value::try_from(value).ok()?)));
    let Presentation {
        title,
        about,
        view,
        compare,
        cues,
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
        cue: cue_table::tables(cues),
        extras,
    };
    let mut text = toml::to_string(&head).expect("a scene holds only what TOML can express");
    text.extend(
        task.iter()
            .map(|task| format!("\n{}", task_table::write(world_type, task))),
    );
    text
}

/// Without a map, a program, or any parameter that is as usual.
pub(crate) fn write_exercise(exercise: &Exercise) -> String {
    #[derive(Serialize)]
    struct Head<'a> {
        version: i64,
        world: &'a str,
        title: &'a Text,
        #[serde(skip_serializing_if = "toml::Table::is_empty")]
        parameters: toml::Table,
    }

    let world_type = exercise.world_type();
    let unusual = exercise
        .base()
        .params
        .iter()
        .filter(|(param, value)| **value != param.default_value());
    let parameters = unusual
        .filter_map(|(param, value)| Some((param.key.into(), toml::Value::try_from(value).ok()?)));
    let head = Head {
        version: VERSION,
        world: world_type.name,
        title: &exercise.title,
        parameters: parameters.collect(),
    };
    let head = toml::to_string(&head).expect("an exercise holds only what TOML can express");
    format!("{head}\n{}", task_table::write(world_type, &exercise.task))
}
