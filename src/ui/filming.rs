//! Recording live. Time passes by the video frame, so a slow machine plays more slowly but drops nothing.

use super::Desk;
use super::tasks::Done;
use crate::record::{Container, Format, Frame, FrameComposer, Framing, Recorder, Textures};
use crate::sim::{Deadline, rules};
use crate::text::Phrase;
use bevy::prelude::World;
use egui::{ClippedPrimitive, Color32, Context, Id, LayerId, Order, Rect, Shape, Stroke, vec2};
use std::path::PathBuf;

pub(super) struct Filming {
    recorder: Recorder,
    composer: FrameComposer,
    /// Real time that has not become a frame yet.
    owed: f64,
    /// The whole window is filmed, and its next pass is the next frame.
    awaits_window: bool,
    /// Shown again while the window is minimised.
    latest: Option<Frame>,
}

impl Filming {
    fn frame_seconds(&self) -> f64 {
        1.0 / f64::from(self.recorder.format.fps)
    }

    pub fn owe(&mut self, seconds: f64) {
        self.owed = (self.owed + seconds).min(self.frame_seconds() + 0.1);
    }

    pub fn seconds(&self) -> u64 {
        self.recorder.count() / u64::from(self.recorder.format.fps)
    }
}

impl Desk {
    pub(super) fn video_folder(&self) -> PathBuf {
        self.settings.video_folder.clone().filter(|folder| folder.is_dir()).unwrap_or_else(|| self.home.videos.clone())
    }

    /// A name that no file has yet, so one click never overwrites anything.
    fn fresh_video_path(&self, world: &World) -> PathBuf {
        let extension = if self.settings.container == Container::Gif { "gif" } else { "mp4" };
        let (folder, name) = (self.video_folder(), rules(world).name());
        let paths = (1..).map(|number| folder.join(format!("gridarium-{name}-{number}.{extension}")));
        paths
            .into_iter()
            .find(|path| !path.exists() && !path.with_extension("partial.mp4").exists())
            .unwrap_or_default()
    }

    pub(super) fn start_filming(&mut self, world: &World) {
        std::fs::create_dir_all(self.video_folder()).ok();
        match Recorder::start(&self.fresh_video_path(world), self.settings.video) {
            Ok(recorder) => {
                let Format { size, framing, .. } = recorder.format;
                let composer = FrameComposer::new(size, framing, self.style());
                self.filming = Some(Filming { recorder, composer, owed: 0.0, awaits_window: false, latest: None });
                (self.dialog, self.notice) = (None, None);
            }
            Err(failure) => self.complain(failure.words()),
        }
    }

    pub(super) fn stop_filming(&mut self) {
        let Some(Filming { recorder, .. }) = self.filming.take() else { return };
        let done = if recorder.count() == 0 { Done::Nothing } else { Done::Wrote(recorder.path.clone()) };
        self.start_task(Phrase("Finishing the video", "Video abschließen"), move |_| recorder.finish().map(|()| done));
    }

    pub(super) fn advance_on_film(&mut self, world: &mut World, seconds: f64, deadline: Deadline) {
        let style = self.style();
        let Some(filming) = &mut self.filming else { return };
        let frame_seconds = filming.frame_seconds();
        filming.owe(seconds);
        if self.player.is_working() {
            // A brain's thinking and a seek take no time on film.
            return self.player.advance(world, 0.0, deadline);
        }
        if filming.owed >= frame_seconds
            && !filming.awaits_window
            && !deadline.has_passed()
            && filming.recorder.is_ready()
        {
            filming.owed -= frame_seconds;
            if filming.recorder.format.framing == Framing::Window {
                filming.awaits_window = true;
            } else {
                filming.composer.style = style;
                filming.recorder.offer(filming.composer.compose(world, &self.player));
            }
            self.player.advance(world, if self.in_gallery { 0.0 } else { frame_seconds }, deadline);
        } else if filming.recorder.has_failed() {
            self.stop_filming();
        }
    }

    /// Takes the pass that the window is about to draw, if the film is waiting for one.
    pub fn film_window(&mut self, primitives: &[ClippedPrimitive], textures: &Textures, screen: Rect) {
        let Some(filming) = self.filming.as_mut().filter(|filming| filming.awaits_window) else { return };
        if screen.size().min_elem() >= 32.0 && !primitives.is_empty() {
            let size = filming.recorder.format.size;
            filming.latest =
                Some(Frame::fitted(primitives.to_vec(), textures, screen, size, self.settings.theme.backdrop()));
        }
        filming.awaits_window = false;
        filming.latest.iter().for_each(|frame| filming.recorder.offer(frame.clone()));
    }
}

/// The system's pointer is not part of what the window draws, so a tutorial gets one of its own.
pub(super) fn paint_pointer(context: &Context, desk: &Desk) {
    let films_window = desk.filming.as_ref().is_some_and(|filming| filming.recorder.format.framing == Framing::Window);
    let Some(tip) = context.pointer_latest_pos().filter(|_| films_window) else { return };
    let painter = context.layer_painter(LayerId::new(Order::Debug, Id::new("pointer")));
    if context.input(|input| input.pointer.any_down()) {
        painter.circle_filled(tip, 16.0, desk.settings.theme.accent().gamma_multiply(0.35));
    }
    let arrow = vec![tip, tip + vec2(14.0, 14.0), tip + vec2(0.0, 20.0)];
    painter.add(Shape::convex_polygon(arrow, Color32::BLACK, Stroke::new(1.5, Color32::WHITE)));
}
