//! Recording live. Time passes by the video frame, so a slow machine plays more slowly but drops
//! nothing.

use super::activity::Activity;
use super::command::UiCommand;
use super::notices::ShownNotice;
use super::screen::Screen;
use super::settings::{Home, Settings};
use super::slots::{PanelAppExt, Slot};
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::tasks::{BackgroundTask, ResultWorth, ShuttingDown};
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::Failure;
use crate::playback::PlaybackSystems;
use crate::playback::pace::PlayTime;
use crate::playback::run_view::ShownRun;
use crate::record::{Container, Frame, FrameComposer, Framing, Recorder, Textures};
use crate::sim::{Simulation, WorldType};
use crate::text::Phrase;
use crate::view::Style;
use crate::view::look::Looks;
use bevy::prelude::*;
use egui::{ClippedPrimitive, Color32, Id, LayerId, Order, Rect, Shape, Stroke, Ui, vec2};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Filming>()
        .add_panel(Slot::Overlay, paint_pointer)
        .add_systems(
            HandleRequests,
            start_and_stop.in_set(RequestSystems::Commands),
        )
        .add_systems(
            FixedUpdate,
            film_frame
                .after(PlaybackSystems::Time)
                .before(PlaybackSystems::Ticks),
        );
}

#[derive(Resource, Default)]
pub(crate) struct Filming(Option<Recording>);

struct Recording {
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
    /// The length of the take that is running.
    pub fn seconds(&self) -> Option<u64> {
        let recorder = &self.0.as_ref()?.recorder;
        Some(recorder.count() / u64::from(recorder.format.fps))
    }

    /// Takes the pass that the window is about to draw, if the film is waiting for one.
    pub fn film_window(
        &mut self,
        primitives: &[ClippedPrimitive],
        textures: &Textures,
        screen: Rect,
    ) {
        let Some(recording) = self.0.as_mut().filter(|recording| recording.awaits_window) else {
            return;
        };
        if screen.size().min_elem() >= 32.0 && !primitives.is_empty() {
            let size = recording.recorder.format.size;
            let backdrop = recording.composer.style.theme.backdrop();
            recording.latest = Some(Frame::fitted(
                primitives.to_vec(),
                textures,
                screen,
                size,
                backdrop,
            ));
        }
        recording.awaits_window = false;
        if let Some(frame) = &recording.latest {
            recording.recorder.offer(frame.clone());
        }
    }
}

impl Recording {
    fn start(
        world_type: &WorldType,
        settings: &Settings,
        home: &Home,
        style: Style,
    ) -> Result<Self, Failure> {
        let folder = settings.video_folder(home);
        files::make_folder(&folder)?;
        let extension = if settings.container == Container::Gif {
            "gif"
        } else {
            "mp4"
        };
        // A name that no file has yet, so one click never overwrites anything.
        let mut paths = (1..).map(|number| {
            folder.join(format!(
                "gridarium-{}-{number}.{extension}",
                world_type.name
            ))
        });
        let path =
            paths.find(|path| !path.exists() && !path.with_extension("partial.mp4").exists());
        let recorder = Recorder::start(&path.unwrap_or_default(), settings.video)?;
        let composer = FrameComposer::new(recorder.format.size, recorder.format.framing, style);
        Ok(Self {
            recorder,
            composer,
            owed: 0.0,
            awaits_window: false,
            latest: None,
        })
    }

    fn finish(self) -> impl Bundle {
        let Self { recorder, .. } = self;
        BackgroundTask::start(
            Phrase("Finishing the video", "Video abschließen"),
            ResultWorth::Essential,
            move |_| {
                let notice = match recorder.count() {
                    0 => Notice::cancelled(),
                    _ => Notice::of_file(recorder.path.clone()).lasting(),
                };
                recorder.finish().map(|()| notice)
            },
        )
    }
}

fn start_and_stop(
    mut requests: MessageReader<UiCommand>,
    simulation: Query<&Simulation, With<Shown>>,
    settings: Res<Settings>,
    home: Res<Home>,
    style: Res<Style>,
    shutting_down: Option<Res<ShuttingDown>>,
    mut filming: ResMut<Filming>,
    mut notice: ResMut<ShownNotice>,
    mut activity: ResMut<Activity>,
    mut commands: Commands,
) {
    for _ in requests
        .read()
        .filter(|command| **command == UiCommand::Record)
    {
        if let Some(recording) = filming.0.take() {
            commands.spawn(recording.finish());
        } else if let Ok(simulation) = simulation.single() {
            *notice = ShownNotice::default();
            match Recording::start(simulation.world_type(), &settings, &home, *style) {
                Ok(recording) => filming.0 = Some(recording),
                Err(failure) => _ = commands.write_message(Notice::refusal(failure.words())),
            }
        }
    }
    if let Some(recording) = filming
        .0
        .take_if(|recording| shutting_down.is_some() || recording.recorder.has_failed())
    {
        commands.spawn(recording.finish());
    }
    activity.is_busy |= filming.0.is_some();
}

/// Takes over the playing time: it stands still until a frame is due and the encoder has room for
/// it.
fn film_frame(
    mut filming: ResMut<Filming>,
    mut time: ResMut<PlayTime>,
    run: ShownRun,
    looks: Res<Looks>,
    style: Res<Style>,
    screen: Res<State<Screen>>,
) {
    let Some(recording) = &mut filming.0 else {
        return;
    };
    let frame_seconds = 1.0 / f64::from(recording.recorder.format.fps);
    recording.owed = (recording.owed + std::mem::take(&mut time.seconds)).min(frame_seconds + 0.1);
    // A brain's thinking and a seek take no time on film.
    let is_working = run.playback.is_working() && *screen != Screen::Gallery;
    let is_due = recording.owed >= frame_seconds && !recording.awaits_window && !is_working;
    if !is_due || time.deadline.has_passed() || !recording.recorder.is_ready() {
        return;
    }
    recording.owed -= frame_seconds;
    recording.composer.style = *style;
    if recording.recorder.format.framing == Framing::Window {
        recording.awaits_window = true;
    } else {
        let frame = recording.composer.compose(&run, looks.of(run.world_type()));
        recording.recorder.offer(frame);
    }
    time.seconds = frame_seconds;
}

/// The system's pointer is not part of what the window draws, so a tutorial gets one of its own.
fn paint_pointer(InMut(ui): InMut<Ui>, filming: Res<Filming>, style: Res<Style>) {
    let context = ui.ctx();
    let films_window = filming
        .0
        .as_ref()
        .is_some_and(|recording| recording.recorder.format.framing == Framing::Window);
    let Some(tip) = context.pointer_latest_pos().filter(|_| films_window) else {
        return;
    };
    let painter = context.layer_painter(LayerId::new(Order::Debug, Id::new("pointer")));
    if context.input(|input| input.pointer.any_down()) {
        painter.circle_filled(tip, 16.0, style.theme.accent().gamma_multiply(0.35));
    }
    let arrow = vec![tip, tip + vec2(14.0, 14.0), tip + vec2(0.0, 20.0)];
    painter.add(Shape::convex_polygon(
        arrow,
        Color32::BLACK,
        Stroke::new(1.5, Color32::WHITE),
    ));
}
