//! `gridarium bench`: each figure beside a baseline from the same run.

mod frames;
mod gauges;
mod marking;
mod memory;
mod python;
mod recording;
mod seeking;
mod ticks;
mod walkers;

use crate::document::scene::Scene;
use crate::document::viewing::ViewKind;
use crate::files::Failure;
use crate::sim::Value;
use crate::subcommand::output::print;
use crate::text::Text;
use crate::worlds;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::process::{Command, Stdio};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  gridarium bench\n  gridarium bench --only ticks --json")]
pub(super) struct Arguments {
    /// Measure only this
    #[arg(long, value_enum, value_name = "PART")]
    only: Option<Part>,
    /// Print the figures as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Recording,
    Seeking,
    Ticks,
    Marking,
    Python,
    MillionRobots,
    MillionAnts,
    Hour,
    /// Opens a window
    Frames,
    /// Opens a window
    Diorama,
}

impl Part {
    fn measure(self) -> Result<Vec<Measurement>, Failure> {
        match self {
            Self::Recording => recording::measure(),
            Self::Seeking => seeking::measure(),
            Self::Ticks => ticks::measure(),
            Self::Marking => marking::measure(),
            Self::Python => python::measure(),
            Self::MillionRobots => memory::of_a_million(Crowd::Robots),
            Self::MillionAnts => memory::of_a_million(Crowd::Ants),
            Self::Hour => memory::of_an_hour(),
            Self::Frames => frames::measure(),
            Self::Diorama => frames::measure_dioramas(),
        }
    }

    /// In a process of its own, because a peak of memory never falls again and a process opens only
    /// one window.
    fn measure_apart(self) -> Result<Vec<Measurement>, Failure> {
        let name = self
            .to_possible_value()
            .map_or(String::new(), |value| value.get_name().into());
        let child = std::env::current_exe().and_then(|program| {
            Command::new(program)
                .args(["bench", "--json", "--only", &name])
                .stderr(Stdio::inherit())
                .output()
        });
        let figures = child.and_then(|child| Ok(serde_json::from_slice(&child.stdout)?));
        figures.map_err(|error| {
            Failure::Surroundings(Text::same(format!("the part `{name}` failed: {error}")))
        })
    }
}

#[derive(Serialize, Deserialize)]
struct Measurement {
    name: String,
    value: f64,
    unit: String,
    baseline_name: String,
    baseline: f64,
    ratio: f64,
}

impl Measurement {
    fn new(
        name: impl Into<String>,
        (value, unit): (f64, &str),
        (baseline, baseline_name): (f64, &str),
    ) -> Self {
        let name = name.into();
        let unit = unit.into();
        let baseline_name = baseline_name.into();
        Self {
            name,
            value,
            unit,
            baseline_name,
            baseline,
            ratio: value / baseline.max(f64::MIN_POSITIVE),
        }
    }

    fn line(&self) -> String {
        let Self {
            name,
            value,
            unit,
            baseline_name,
            baseline,
            ratio,
        } = self;
        format!(
            "{name:<38} {value:>8.1} {unit:<9} {ratio:>6.2} × {baseline_name} ({baseline:.1})\n"
        )
    }
}

fn scene(source: &str, settings: &[(&str, &dyn ToString)]) -> Result<Scene, Text> {
    let mut scene = Scene::open(source.as_ref(), worlds::registry().resource(), None)?;
    for (key, value) in settings {
        scene.spec.set(key, &Value::Name(value.to_string()))?;
    }
    Ok(scene)
}

#[derive(Clone, Copy)]
enum Crowd {
    Robots,
    Ants,
    RoadBuilders,
}

impl Crowd {
    const ALL: [Self; 3] = [Self::Robots, Self::Ants, Self::RoadBuilders];

    fn name(self) -> &'static str {
        ["robots", "ants", "road builders"][self as usize]
    }

    /// About ten cells an actor, up to the largest map: 1,024 for 100,000.
    fn side(actors: u32) -> u32 {
        ((f64::from(actors) / 1e5).sqrt() * 1024.0).min(2048.0) as u32
    }

    /// `sidestep` robots, or four colonies with fights, hatching and growing food.
    fn scene(self, actors: u32) -> Result<Scene, Text> {
        let side = Self::side(actors);
        let colony = actors / 4;
        match self {
            Self::Robots => scene(
                "robots",
                &[
                    ("width", &side),
                    ("height", &side),
                    ("robots", &actors),
                    ("strategy", &"sidestep"),
                ],
            ),
            Self::Ants => scene(
                "ants",
                &[
                    ("size_factor", &((side - 2) / 4)),
                    ("start_ants", &colony),
                    ("max_ants", &(2 * colony)),
                    ("piles", &(colony / 25)),
                    ("rounds", &1_000_000),
                ],
            ),
            Self::RoadBuilders => {
                let mut scene = Self::Ants.scene(actors)?;
                for color in ["red", "blue", "green", "black"] {
                    scene
                        .spec
                        .set(&format!("bot_{color}"), &Value::Name("roads".into()))?;
                }
                Ok(scene)
            }
        }
    }
}

pub(super) fn bench(arguments: &Arguments) -> Result<(), Failure> {
    let mut all = Vec::new();
    for part in arguments
        .only
        .as_ref()
        .map_or(Part::value_variants(), std::slice::from_ref)
    {
        let figures = if arguments.only.is_some() {
            part.measure()?
        } else {
            part.measure_apart()?
        };
        if !arguments.json {
            print(figures.iter().map(Measurement::line).collect::<String>())?;
        }
        all.extend(figures);
    }
    if arguments.json {
        print(format_args!("{:#}\n", serde_json::json!(all)))
    } else {
        Ok(())
    }
}

fn flattened(mut scene: Scene) -> Scene {
    scene.presentation.view.kind = ViewKind::Flat;
    scene
}
