//! A small picture of a run, for the gallery.

use super::composer::FrameComposer;
use super::picture::{Framing, PictureSize};
use super::renderer::Renderer;
use crate::document::scene::Run;
use crate::document::viewing::CameraView;
use crate::jobs::Deadline;
use crate::playback::offscreen::OffscreenPlayback;
use crate::sim::ExternalBots;
use crate::text::Text;
use crate::view::Style;
use crate::view::diorama::studio::Effort;
use crate::view::look::Looks;
use crate::view::stage::Words;
use egui::{Color32, ColorImage};
use std::time::Duration;

/// About the height of a large card, which decides how much detail is drawn.
const HEIGHT_IN_POINTS: f32 = 300.0;
const HISTORY_MIB: u32 = 16;
/// A run that takes longer to reach its tick is shown as far as it has come.
const MAX_SEEK: Duration = Duration::from_secs(2);

/// Drawn at twice the size and averaged down, so that small actors keep their looks.
pub(crate) fn thumbnail(
    mut run: Run,
    tick: u64,
    camera: CameraView,
    looks: &Looks,
    size: PictureSize,
    style: Style,
) -> Result<ColorImage, Text> {
    let look = looks.of_stage(run.world_type());
    // A picture must not start a process or a connection.
    run.log.start.spec.external_bots = ExternalBots::default();
    let mut playback = OffscreenPlayback::new(run, tick, HISTORY_MIB)?;
    playback.advance(0.0, Deadline::after(MAX_SEEK));
    let (.., mut rig, simulation) = playback.settings();
    rig.glide_to(camera);
    rig.arrive(simulation.world());

    let double = PictureSize::new(2 * size.width, 2 * size.height);
    let mut composer = FrameComposer::new(double, Framing::World, style);
    composer.words = Words::None;
    composer.scale = double.height as f32 / HEIGHT_IN_POINTS;
    let mut renderer = Renderer::new(double, Effort::Usual);
    let picture = renderer
        .draw(&composer.compose(&playback.view(), look))
        .or_else(|_| {
            composer.style.allows_diorama = false;
            renderer.draw(&composer.compose(&playback.view(), look))
        })?;
    let mean = |a: Color32, b| a.lerp_to_gamma(b, 0.5);
    let width = double.width as usize;
    let pixels = picture.pixels.chunks(2 * width).flat_map(|rows| {
        let (upper, lower) = rows.split_at(width);
        upper
            .chunks(2)
            .zip(lower.chunks(2))
            .map(|(a, b)| mean(mean(a[0], a[1]), mean(b[0], b[1])))
    });
    Ok(ColorImage::new(
        [size.width as usize, size.height as usize],
        pixels.collect(),
    ))
}
