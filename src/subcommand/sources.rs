//! The options that every command with a source shares, and the scene that they make of it.

use super::output::remark;
use crate::document::catalog::Catalog;
use crate::document::scene::{Run, Scene};
use crate::document::told::forget_told;
use crate::files;
use crate::sim::{DEFAULT_TICK_LIMIT, RunLog, Seed, Value, WorldType};
use crate::text::{Text, text};
use crate::view::look::Looks;
use bevy::prelude::*;
use clap::{Arg, ArgMatches};
use std::path::Path;

#[derive(Clone, clap::Args)]
pub(crate) struct SourceOptions {
    /// The seed; 0 unless the source gives one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set a parameter; `gridarium params WORLD` lists them
    #[arg(long, value_name = "KEY=VALUE", value_parser = parse_setting)]
    set: Vec<(String, Value)>,
    #[command(flatten)]
    pub flags: FlagValues,
}

/// The values of the worlds' flags, which are added to the command line when the program starts.
#[derive(Clone)]
pub(crate) struct FlagValues(pub ArgMatches);

impl clap::FromArgMatches for FlagValues {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0 = matches.clone();
        Ok(())
    }
}

impl clap::Args for FlagValues {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

pub(crate) fn parse_setting(typed: &str) -> Result<(String, Value), String> {
    let (key, value) = typed.split_once('=').ok_or("write it as KEY=VALUE")?;
    Ok((key.trim().into(), Value::Name(value.into())))
}

/// Where a run stops if nothing else is asked for: a stored run at its end.
pub(crate) fn default_last_tick(log: &RunLog) -> u64 {
    if log.end.beat > 0 {
        log.end.tick
    } else {
        DEFAULT_TICK_LIMIT
    }
}

/// A flag that serves one world.
pub(crate) struct WorldFlag {
    pub world_type: &'static WorldType,
    pub name: &'static str,
    /// Gives the flag its help and the type of its value.
    pub describe: fn(Arg) -> Arg,
    /// Reads the source in a way of its own.
    pub open: Option<fn(&Path, &SourceOptions) -> Result<Scene, Text>>,
    /// Before `--set`.
    pub set_defaults: Option<ApplyFlag>,
    /// After `--set`.
    pub apply: ApplyFlag,
}

/// The path is the source.
type ApplyFlag = fn(&mut Scene, &Path, &SourceOptions) -> Result<(), Text>;

#[derive(Resource, Default)]
pub(crate) struct WorldFlags(Vec<&'static WorldFlag>);

pub(crate) trait FlagAppExt {
    fn add_flag(&mut self, flag: &'static WorldFlag) -> &mut Self;
}

impl FlagAppExt for App {
    fn add_flag(&mut self, flag: &'static WorldFlag) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<WorldFlags>()
            .0
            .push(flag);
        self
    }
}

/// Opens sources for the command line.
pub(crate) struct Sources {
    pub catalog: Catalog,
    pub looks: Looks,
    flags: Vec<&'static WorldFlag>,
}

impl Sources {
    pub fn of(registry: &World) -> Self {
        Self {
            catalog: registry.resource::<Catalog>().clone(),
            looks: registry.resource::<Looks>().clone(),
            flags: registry.resource::<WorldFlags>().0.clone(),
        }
    }

    /// To a command that has the [`SourceOptions`].
    pub fn add_flags(&self, command: clap::Command) -> clap::Command {
        if command
            .get_arguments()
            .all(|argument| argument.get_id() != "seed")
        {
            return command;
        }
        // Worlds may share a flag, whose help then has the words of each.
        let mut arguments: Vec<Arg> = Vec::new();
        for flag in &self.flags {
            let mut argument = (flag.describe)(Arg::new(flag.name).long(flag.name));
            if let Some(earlier) = arguments
                .extract_if(.., |known| known.get_id() == flag.name)
                .next()
            {
                let helps = [&argument, &earlier].map(|argument| {
                    argument
                        .get_help()
                        .map(ToString::to_string)
                        .unwrap_or_default()
                });
                argument = argument.help(helps.join(". "));
            }
            arguments.push(argument);
        }
        command.args(arguments)
    }

    fn given_flags(&self, options: &SourceOptions) -> impl Iterator<Item = &'static WorldFlag> {
        self.flags
            .iter()
            .copied()
            .filter(|flag| options.flags.0.contains_id(flag.name))
    }

    pub fn default_world(&self) -> &'static WorldType {
        self.catalog.worlds()[0]
    }

    /// The world that the options are about, when no source is named.
    pub fn implied_world(&self, options: &SourceOptions) -> Option<&'static WorldType> {
        let has_settings = options.seed.is_some() || !options.set.is_empty();
        // A flag that worlds share stands for the last of them.
        let flagged = self.given_flags(options).last().map(|flag| flag.world_type);
        flagged.or(has_settings.then(|| self.default_world()))
    }

    pub fn scene(&self, source: &Path, options: &SourceOptions) -> Result<Scene, Text> {
        let mut scene = match self.given_flags(options).find_map(|flag| flag.open) {
            Some(open) => open(source, options)?,
            None => Scene::open(source, &self.catalog, None)?,
        };
        if let Some(note) = &scene.note {
            remark(format_args!("note: {note}"));
        }
        let before = scene.spec.clone();
        let past = scene.past.take();
        self.apply_options(&mut scene, source, options)?;
        let spec = &scene.spec;
        if before.map.is_some() && spec.map.is_none() {
            remark(
                "note: a parameter that shapes the map was changed, so a generated map replaces the source's own",
            );
        }
        if (spec.seed, &spec.params, &spec.external_bots)
            == (before.seed, &before.params, &before.external_bots)
        {
            scene.past = scene.past.or(past);
        } else {
            if past.is_some() {
                remark(
                    "note: with another seed or parameter this is a new run from the stored start",
                );
            }
            if forget_told(&mut scene.presentation.cues, 0) {
                remark(
                    "note: the director's captions tell of another run, and are left out; --direct writes new ones",
                );
            }
        }
        if let Some(Err(fault)) = spec
            .world_type
            .program
            .map(|program| program.check(&spec.params))
        {
            let fault = files::about(scene.program_file.as_deref().unwrap_or(source), fault);
            if scene.past.is_none() {
                return Err(fault);
            }
            remark(format_args!(
                "note: {fault} The run is played from its stored moves."
            ));
        }
        Ok(scene)
    }

    fn apply_options(
        &self,
        scene: &mut Scene,
        source: &Path,
        options: &SourceOptions,
    ) -> Result<(), Text> {
        let world_type = scene.spec.world_type;
        let (own, others): (Vec<_>, Vec<_>) = self
            .given_flags(options)
            .partition(|flag| flag.world_type == world_type);
        if let Some(flag) = others
            .iter()
            .rfind(|other| own.iter().all(|flag| flag.name != other.name))
        {
            let name = flag.name;
            let needed = flag.world_type.name;
            let world = world_type.name;
            return Err(text!(
                "--{name} is for `{needed}`, and this world is `{world}`",
                "--{name} gilt für `{needed}`, diese Welt ist `{world}`"
            ));
        }
        for set_defaults in own.iter().filter_map(|flag| flag.set_defaults) {
            set_defaults(scene, source, options)?;
        }
        for (key, value) in &options.set {
            scene.spec.set(key, value)?;
        }
        scene.spec.seed = options.seed.map_or(scene.spec.seed, Seed);
        for flag in own {
            (flag.apply)(scene, source, options)?;
        }
        Ok(())
    }

    pub fn run(&self, source: &Path, options: &SourceOptions) -> Result<Run, Text> {
        self.scene(source, options)?
            .build()
            .map_err(|problem| files::about(source, problem))
    }
}
