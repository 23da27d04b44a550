//! The subcommands that features and worlds have registered.

use super::sources::Sources;
use crate::files::Failure;
use bevy::prelude::*;
use clap::ArgMatches;

type Runner = Box<dyn Fn(&ArgMatches, &Sources) -> Result<(), Failure> + Send + Sync>;

struct Subcommand {
    name: &'static str,
    add_arguments: fn(clap::Command) -> clap::Command,
    run: Runner,
}

#[derive(Resource, Default)]
pub(crate) struct Subcommands(Vec<Subcommand>);

impl Subcommands {
    pub fn definitions(&self) -> impl Iterator<Item = clap::Command> {
        self.0
            .iter()
            .map(|command| (command.add_arguments)(clap::Command::new(command.name)))
    }

    /// `None` if the command line names none of these.
    pub fn run(&self, matches: &ArgMatches, sources: &Sources) -> Option<Result<(), Failure>> {
        let (name, arguments) = matches.subcommand()?;
        let command = self.0.iter().find(|command| command.name == name)?;
        Some((command.run)(arguments, sources))
    }
}

pub(crate) trait CommandAppExt {
    /// The doc comment of `A` is its line in the help.
    fn add_subcommand<A: clap::Args + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&A, &Sources) -> Result<(), Failure>,
    ) -> &mut Self;
}

impl CommandAppExt for App {
    fn add_subcommand<A: clap::Args + 'static>(
        &mut self,
        name: &'static str,
        run: fn(&A, &Sources) -> Result<(), Failure>,
    ) -> &mut Self {
        let run: Runner = Box::new(move |matches, sources| {
            run(
                &A::from_arg_matches(matches).unwrap_or_else(|error| error.exit()),
                sources,
            )
        });
        let command = Subcommand {
            name,
            add_arguments: A::augment_args,
            run,
        };
        self.world_mut()
            .get_resource_or_init::<Subcommands>()
            .0
            .push(command);
        self
    }
}
