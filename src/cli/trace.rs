//! `--trace` and `--events`: a line of JSON for every tick.

use crate::files::{self, Failure, PendingFile};
use crate::sim::{Cell, Fields, Id, clock, events_as_json, pieces, world_type};
use crate::subcommand::output::is_read;
use bevy::prelude::*;
use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};

enum Output {
    PendingFile(PendingFile),
    /// A pipe or a device, which cannot be replaced by a rename.
    Stream(io::BufWriter<std::fs::File>),
}

pub(super) struct Trace {
    path: PathBuf,
    output: Output,
    write_line: WriteLine,
}

type WriteLine = fn(&mut dyn Write, &World) -> io::Result<()>;

impl Trace {
    pub fn of_entities(path: &Path) -> Result<Self, Failure> {
        Self::create(path, write_entities)
    }

    pub fn of_events(path: &Path) -> Result<Self, Failure> {
        Self::create(path, write_events)
    }

    fn create(path: &Path, write_line: WriteLine) -> Result<Self, Failure> {
        let output = match path.metadata() {
            Ok(existing) if !existing.is_file() => std::fs::File::options()
                .write(true)
                .open(path)
                .map(io::BufWriter::new)
                .map(Output::Stream),
            _ => {
                files::check_report(path)?;
                PendingFile::of(path).map(Output::PendingFile)
            }
        };
        Ok(Self {
            write_line,
            path: path.into(),
            output: output.map_err(|error| Failure::writing(path, &error))?,
        })
    }

    /// False once nobody reads any more.
    pub fn write(&mut self, world: &World) -> Result<bool, Failure> {
        let output: &mut dyn Write = match &mut self.output {
            Output::PendingFile(pending) => pending,
            Output::Stream(stream) => stream,
        };
        is_read((self.write_line)(output, world))
            .map_err(|error| Failure::writing(&self.path, &error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let result = match self.output {
            Output::PendingFile(pending) => pending.commit(),
            Output::Stream(mut stream) => is_read(stream.flush()).map(drop),
        };
        result.map_err(|error| Failure::writing(&self.path, &error))
    }
}

fn write_events(output: &mut dyn Write, world: &World) -> io::Result<()> {
    writeln!(
        output,
        "{}",
        serde_json::json!({ "tick": clock(world).tick, "events": events_as_json(world) })
    )
}

fn write_entities(output: &mut dyn Write, world: &World) -> io::Result<()> {
    write!(output, "{{\"tick\":{},\"entities\":[", clock(world).tick)?;
    let mut fields = Fields::new();
    for (number, (Id(id), piece)) in pieces::<()>(world).into_iter().enumerate() {
        let comma = if number == 0 { "" } else { "," };
        let Cell { x, y } = piece.cell;
        write!(
            output,
            "{comma}{{\"id\":{id},\"kind\":\"{}\",\"x\":{x},\"y\":{y}",
            piece.kind.name
        )?;
        fields.clear();
        world_type(world).notation.describe(&piece, &mut fields);
        for (key, value) in fields.iter() {
            write!(output, ",\"{key}\":{value}")?;
        }
        write!(output, "}}")?;
    }
    writeln!(output, "]}}")
}
