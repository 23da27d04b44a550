//! `--trace`: every entity at every tick, as JSON Lines.

use super::output::is_read;
use crate::files::{Failure, PendingFile};
use crate::sim::*;
use bevy::prelude::World;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

enum Output {
    PendingFile(PendingFile),
    /// A pipe or a device, which cannot be replaced by a rename.
    Stream(io::BufWriter<std::fs::File>),
}

pub(super) struct Trace {
    path: PathBuf,
    output: Output,
}

impl Trace {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let output = match path.metadata() {
            Ok(existing) if !existing.is_file() => {
                std::fs::File::options().write(true).open(path).map(io::BufWriter::new).map(Output::Stream)
            }
            _ => PendingFile::of(path).map(Output::PendingFile),
        };
        Ok(Self { path: path.into(), output: output.map_err(|error| Failure::writing(path, &error))? })
    }

    /// False once nobody reads any more.
    pub fn write(&mut self, world: &World) -> Result<bool, Failure> {
        let output: &mut dyn Write = match &mut self.output {
            Output::PendingFile(pending) => pending,
            Output::Stream(stream) => stream,
        };
        is_read(write_line(output, world)).map_err(|error| Failure::writing(&self.path, &error))
    }

    pub fn finish(self) -> Result<(), Failure> {
        let result = match self.output {
            Output::PendingFile(pending) => pending.commit(),
            Output::Stream(mut stream) => is_read(stream.flush()).map(drop),
        };
        result.map_err(|error| Failure::writing(&self.path, &error))
    }
}

fn write_line(output: &mut dyn Write, world: &World) -> io::Result<()> {
    write!(output, "{{\"tick\":{},\"entities\":[", clock(world).tick)?;
    let mut fields = Fields::new();
    for (number, (Id(id), piece)) in pieces::<()>(world).into_iter().enumerate() {
        let (comma, Cell { x, y }) = (if number == 0 { "" } else { "," }, piece.cell);
        write!(output, "{comma}{{\"id\":{id},\"kind\":\"{}\",\"x\":{x},\"y\":{y}", piece.kind.name)?;
        fields.clear();
        rules(world).describe(&piece, &mut fields);
        fields.iter().try_for_each(|(key, value)| write!(output, ",\"{key}\":{value}"))?;
        write!(output, "}}")?;
    }
    writeln!(output, "]}}")
}
