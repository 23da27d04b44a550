//! Recording against playing, and the memory of a long recording against that of a short one.

use super::gauges::peak_mib;
use super::{Measurement, flattened, scene};
use crate::document::scene::Scene;
use crate::files::Failure;
use crate::film::export::Export;
use crate::jobs::JobControl;
use crate::subcommand::output::remark;
use crate::view::Style;
use crate::worlds;
use std::time::Instant;

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    let mut figures = Vec::new();
    // These lengths end before the runs do, so every frame has movement in it.
    const FILMS: [(&str, u64); 3] = [("robots", 4), ("kara", 8), ("ants", 10)];
    let pace = |name: String, scene: Scene, length: u64| -> Result<_, Failure> {
        let rate = (length * 30) as f64 / film(scene, length)?;
        Ok(Measurement::new(
            name,
            (rate, "frames/s"),
            (30.0, "playing"),
        ))
    };
    for (source, length) in FILMS {
        figures.push(pace(
            format!("{source}: recording 720p"),
            flattened(scene(source, &[])?),
            length,
        )?);
    }
    let short = peak_mib();
    film(flattened(scene("ants", &[("rounds", &600)])?), 60)?;
    let memory = |(long, short)| {
        Measurement::new(
            "peak memory, recording 60 s",
            (long, "MiB"),
            (short, "recording 10 s"),
        )
    };
    figures.extend(peak_mib().zip(short).map(memory));
    // The first film also starts the driver.
    film(scene("ants", &[])?, 1)?;
    for (source, length) in FILMS {
        figures.push(pace(
            format!("{source}: recording the diorama"),
            scene(source, &[])?,
            length,
        )?);
    }
    Ok(figures)
}

/// Films `length` seconds at 720p and 30 frames a second, and returns how long that took.
fn film(scene: Scene, length: u64) -> Result<f64, Failure> {
    let folder =
        tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), &error))?;
    let export = Export {
        frames: Some(length * 30),
        style: Style {
            allows_diorama: true,
            ..Style::default()
        },
        ..Export::new(
            scene.build()?,
            worlds::registry().resource(),
            folder.path().join("bench.mp4"),
            u64::MAX,
        )
    };
    let started = Instant::now();
    let warnings = export.write(&JobControl::default())?.warnings;
    for warning in warnings {
        remark(format_args!("warning: {warning}"));
    }
    Ok(started.elapsed().as_secs_f64())
}
