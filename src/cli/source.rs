//! The options that every command with a source shares.

use crate::files;
use crate::scene::{Run, Scene};
use crate::sim::{DEFAULT_TICK_LIMIT, Rules, Seed, Value};
use crate::text::{Text, text};
use crate::worlds::{ants, kara, robots};
use std::path::Path;

#[derive(clap::Args)]
pub(super) struct Common {
    /// The seed; 0 unless the source gives one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set a parameter; `gridarium params WORLD` lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    set: Vec<(String, Value)>,
    /// Kara's program: a Java file, or the name of a built-in one
    #[arg(long, value_name = "FILE")]
    pub program: Option<std::path::PathBuf>,
    /// A bot for the ants, one a colony, in order: forager, trail, raider, random, tcp:HOST:PORT or cmd:COMMAND
    #[arg(long, value_name = "SPEC")]
    pub bot: Vec<String>,
    /// Let the robots play a solution in the format of mapf-visualizer
    #[arg(long, value_name = "FILE")]
    solution: Option<std::path::PathBuf>,
}

pub(super) fn setting(typed: &str) -> Result<(String, Value), String> {
    let (key, value) = typed.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), Value::Name(value.into())))
}

/// Where a run stops if nothing else is asked for: a stored run at its end.
pub(super) fn default_last_tick(document: &Run) -> u64 {
    if document.log.end.beat > 0 { document.log.end.tick } else { DEFAULT_TICK_LIMIT }
}

impl Common {
    /// The world that the options are about, when no source is named.
    pub fn implied_world(&self) -> Option<&'static str> {
        match self {
            Self { program: Some(_), .. } => Some("kara"),
            Self { bot, .. } if !bot.is_empty() => Some("ants"),
            Self { seed, set, .. } => (seed.is_some() || !set.is_empty()).then_some("robots"),
        }
    }

    pub fn scene(&self, source: &Path) -> Result<Scene, Text> {
        let mut scene = Scene::open(source)?;
        let (before, spec) = (scene.spec.clone(), &mut scene.spec);
        if self.bot.len() > 1 && source == Path::new(ants::Ants.name()) {
            spec.set(ants::params::COLONIES.key, &Value::Number(self.bot.len() as i64))?;
        }
        self.set.iter().try_for_each(|(key, value)| spec.set(key, value))?;
        spec.seed = self.seed.map_or(spec.seed, Seed);
        let only_for = |flag: &str, rules: &dyn Rules| match (rules.name(), before.rules.name()) {
            (needed, given) if needed == given => Ok(()),
            (needed, given) => Err(text!(
                "{flag} is for `{needed}`, and this world is `{given}`",
                "{flag} gilt für `{needed}`, diese Welt ist `{given}`"
            )),
        };
        if let Some(program) = &self.program {
            only_for("--program", &kara::KaraWorld)?;
            if program.extension().is_none() && !program.exists() {
                spec.set(kara::params::PROGRAM.key, &Value::Name(program.to_string_lossy().into()))?;
            } else {
                *spec = Scene::new(spec.clone()).with_program(program)?.spec;
            }
        }
        if spec.rules.name() == kara::KaraWorld.name() {
            let origin = self.program.as_deref().unwrap_or(source);
            kara::dialect::compile(kara::params::source(&spec.params))
                .map_err(|fault| files::about(origin, fault.into()))?;
        }
        if !self.bot.is_empty() {
            only_for("--bot", &ants::Ants)?;
            let (bots, colonies) = (self.bot.len(), spec.params.number(&ants::params::COLONIES) as usize);
            if bots > colonies {
                return Err(text!(
                    "{bots} bots are too many for {colonies} colonies. Add --set colonies={bots}.",
                    "{bots} Bots sind zu viele für {colonies} Völker. Ergänze --set colonies={bots}."
                ));
            }
            self.bot.iter().enumerate().try_for_each(|(colony, bot)| ants::seat(spec, colony, bot))?;
        }
        if before.map.is_some() && spec.map.is_none() {
            super::remark(
                "note: a parameter that shapes the map was changed, so a generated map replaces the source's own",
            );
        }
        if (spec.seed, &spec.params, &spec.external_bots) != (before.seed, &before.params, &before.external_bots)
            && scene.past.take().is_some()
        {
            super::remark("note: with another seed or parameter this is a new run from the stored start");
        }
        match &self.solution {
            Some(solution) => only_for("--solution", &robots::Robots).and_then(|()| scene.with_solution(solution)),
            None => Ok(scene),
        }
    }

    pub fn open(&self, source: &Path) -> Result<Run, Text> {
        build(self.scene(source)?, source)
    }
}

pub(super) fn build(scene: Scene, source: &Path) -> Result<Run, Text> {
    scene.build().map_err(|problem| files::about(source, problem))
}
