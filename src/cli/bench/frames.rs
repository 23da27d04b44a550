//! The real window, steered from another thread: its first picture, its frames a second, and its
//! rest.

use super::gauges::{median, processor_seconds};
use super::{Crowd, Measurement, flattened, scene};
use crate::document::memory::HistoryBudget;
use crate::document::opening::Loaded;
use crate::document::scene::Scene;
use crate::files::Failure;
use crate::jobs::{Crashed, Deadline, Job};
use crate::subcommand::output::remark;
use crate::text::Text;
use crate::ui::home::Home;
use crate::ui::screen::Screen;
use crate::window;
use crate::window::remote::Remote;
use crate::window::sleep::Restless;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::PresentMode;
use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

const ROUNDS: usize = 3;
const SETTLING: Duration = Duration::from_millis(500);
/// Ends before the shortest of the runs does, so that there is movement throughout.
const COUNTING: Duration = Duration::from_secs(3);

pub(super) fn measure() -> Result<Vec<Measurement>, Failure> {
    in_window(steer)
}

pub(super) fn measure_dioramas() -> Result<Vec<Measurement>, Failure> {
    in_window(steer_dioramas)
}

fn in_window(
    steer: fn(&Remote, Instant) -> Result<Vec<Measurement>, Text>,
) -> Result<Vec<Measurement>, Failure> {
    let started = Instant::now();
    if let Err(failure) = window::preflight::check() {
        remark(format_args!(
            "note: frames are not measured: {}",
            failure.words()
        ));
        return Ok(Vec::new());
    }

    let folder =
        tempfile::tempdir().map_err(|error| Failure::writing(&std::env::temp_dir(), &error))?;
    let mut pilot = None;
    window::run(
        scene("robots", &[])?,
        "robots".as_ref(),
        Screen::Working,
        Home::within(folder.path()),
        |remote| {
            pilot = Some(Job::start_blocking(move |_| {
                let figures = steer(&remote, started);
                remote.close();
                figures
            }));
        },
    )?;
    let figures = pilot
        .and_then(|mut pilot| pilot.wait(Deadline::Never))
        .unwrap_or(Err(Crashed));
    figures
        .map_err(Text::from)
        .flatten()
        .map_err(Failure::Surroundings)
}

fn closed() -> Text {
    Text::same("the window was closed before the frames were measured")
}

fn steer(remote: &Remote, started: Instant) -> Result<Vec<Measurement>, Text> {
    while !shows_something(remote).ok_or_else(closed)? {}
    let first_picture = (started.elapsed().as_secs_f64() * 1e3, "ms");
    let mut figures = vec![Measurement::new(
        "first picture",
        first_picture,
        (1e3, "one second"),
    )];

    let empty = flattened(scene(
        "robots",
        &[("robots", &1), ("barrier_rows", &0), ("barrier_cols", &0)],
    )?);
    let side = Crowd::side(100_000);
    for (name, scene) in [
        ("robots", scene("robots", &[])?),
        ("kara", scene("kara", &[])?),
        ("ants", scene("ants", &[])?),
        ("ants-roads", scene("ants-roads", &[])?),
        ("100,000 robots", Crowd::Robots.scene(100_000)?),
        ("100,000 ants", Crowd::Ants.scene(100_000)?),
        (
            "robots on 1,024 × 1,024",
            scene("robots", &[("width", &side), ("height", &side)])?,
        ),
        (
            "kara on 1,000 × 1,000",
            scene("kara", &[("width", &1000), ("corridors", &499)])?,
        ),
        (
            "ants on 1,022 × 1,022",
            scene("ants", &[("size_factor", &255)])?,
        ),
    ] {
        let scene = flattened(scene);
        let [empty, rate] = rates_in_turn(remote, [(&empty, false), (&scene, true)])?;
        figures.push(Measurement::new(
            format!("{name}: window"),
            (rate, "frames/s"),
            (empty, "empty world"),
        ));
    }

    remote
        .call(|world| world.remove_resource::<Restless>())
        .ok_or_else(closed)?;
    let [playing, paused] = [true, false].map(|playing| {
        show(remote, &scene("ants", &[]).ok()?, playing)?;
        let before = processor_seconds()?;
        sleep(COUNTING);
        Some(100.0 * (processor_seconds()? - before) / COUNTING.as_secs_f64())
    });
    let rest = |(paused, playing)| {
        Measurement::new(
            "processor time, paused",
            (paused, "% of core"),
            (playing, "playing"),
        )
    };
    figures.extend(paused.zip(playing).map(rest));
    Ok(figures)
}

fn steer_dioramas(remote: &Remote, _: Instant) -> Result<Vec<Measurement>, Text> {
    while !shows_something(remote).ok_or_else(closed)? {}
    let mut figures = Vec::new();
    for name in ["robots", "kara", "ants", "ants-roads"] {
        let diorama = scene(name, &[])?;
        let flat = flattened(diorama.clone());
        let [flat, rate] = rates_in_turn(remote, [(&flat, true), (&diorama, true)])?;
        figures.push(Measurement::new(
            format!("{name}: diorama"),
            (rate, "frames/s"),
            (flat, "flat map"),
        ));
    }
    Ok(figures)
}

/// The median frame rates of a baseline and a scene, each with whether it plays.
fn rates_in_turn(remote: &Remote, scenes: [(&Scene, bool); 2]) -> Result<[f64; 2], Text> {
    let round = |_| {
        let [baseline, rate] = scenes.map(|(scene, plays)| frame_rate(remote, scene, plays));
        Some([baseline?, rate?])
    };
    let rounds: Vec<_> = (0..ROUNDS)
        .map(round)
        .collect::<Option<_>>()
        .ok_or_else(closed)?;
    Ok(median(rounds.into_iter()))
}

/// Whether the next frame has more than one colour.
fn shows_something(remote: &Remote) -> Option<bool> {
    let (sender, verdict) = mpsc::channel();
    remote.call(|world| {
        world
            .spawn(Screenshot::primary_window())
            .observe(move |shot: On<ScreenshotCaptured>| {
                let pixels = shot
                    .image
                    .data
                    .as_deref()
                    .unwrap_or_default()
                    .as_chunks::<4>()
                    .0;
                sender
                    .send(pixels.iter().any(|pixel| *pixel != pixels[0]))
                    .ok();
            });
    })?;
    // Before there is a surface, a screenshot never comes.
    Some(verdict.recv_timeout(SETTLING).unwrap_or(false))
}

fn show(remote: &Remote, scene: &Scene, playing: bool) -> Option<()> {
    let meter = remote.call(|world| world.resource::<HistoryBudget>().meter.clone())?;
    let mut loaded = Loaded::of_run(scene.clone().build().ok()?, &meter).ok()?;
    loaded.document.opens_paused = !playing;
    remote.call(move |world| world.write_message(loaded))?;
    sleep(SETTLING);
    Some(())
}

fn frame_rate(remote: &Remote, scene: &Scene, playing: bool) -> Option<f64> {
    remote.call(|world| {
        world.insert_resource(Restless);
        // Tied to the screen's refresh, every scene would be as quick as the empty one.
        for mut window in world.query::<&mut Window>().iter_mut(world) {
            window.present_mode = PresentMode::AutoNoVsync;
        }
    })?;
    show(remote, scene, playing)?;
    let count = || remote.call(|world| (world.resource::<FrameCount>().0, Instant::now()));
    let (first, started) = count()?;
    sleep(COUNTING);
    let (last, ended) = count()?;
    Some(f64::from(last.wrapping_sub(first)) / (ended - started).as_secs_f64())
}
