//! Recording live. Time passes by the video frame, so a slow machine plays more slowly but drops
//! nothing. With a voice it passes as that does, and a slow machine shows a picture for longer.

use crate::document::background::{BackgroundJob, ResultWorth, ShuttingDown};
use crate::document::catalog::Catalog;
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files::Failure;
use crate::film::encoding::pipeline::{Container, Recorder};
use crate::film::format::Format;
use crate::film::settings::FilmSettings;
use crate::film::sound::{Clip, Mix, Voice};
use crate::film::takes::kept::KeptTake;
use crate::film::takes::take::Take;
use crate::film::takes::take::TakePart;
use crate::jobs::{Deadline, Job, JobControl};
use crate::playback::PlaybackSystems;
use crate::playback::pace::PlayTime;
use crate::playback::requests::PlaybackRequest;
use crate::playback::run_view::RunView;
use crate::playback::run_view::ShownRun;
use crate::sim::{Simulation, Tone, WorldType};
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::activity::Activity;
use crate::ui::command::UiCommand;
use crate::ui::home::Home;
use crate::ui::notices::ShownNotice;
use crate::ui::screen::Screen;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::view::Style;
use crate::view::look::Looks;
use crate::view::offscreen::composer::FrameComposer;
use crate::view::offscreen::frame::{Frame, Textures};
use crate::view::offscreen::picture::Framing;
use bevy::prelude::Message;
use bevy::prelude::*;
use egui::{ClippedPrimitive, Color32, Id, LayerId, Order, Rect, Shape, Stroke, Ui, vec2};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Filming>()
        .add_panel(Slot::Overlay, paint_pointer)
        .add_systems(
            HandleRequests,
            (start_and_stop, pause_and_resume, keep_take)
                .chain()
                .in_set(RequestSystems::Commands),
        )
        .add_systems(
            FixedUpdate,
            film_frame
                .after(PlaybackSystems::Time)
                .before(PlaybackSystems::Ticks),
        );
}

/// A crash loses about this much of a take's cues.
const KEEPING_PAUSE: Duration = Duration::from_secs(2);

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
    take: Take,
    kept: KeptTake,
    /// Writes the take so far.
    keeping: Option<Job<()>>,
    kept_at: Instant,
    /// While the take is paused: whether the run was playing before.
    paused: Option<bool>,
    pace: PaceGauge,
    voice: Option<Voice>,
}

/// How fast a take has gone lately, as a share of real time.
#[derive(Default)]
struct PaceGauge {
    real_seconds: f64,
    film_seconds: f64,
    share: Option<f64>,
}

impl PaceGauge {
    const SPAN_SECONDS: f64 = 1.5;

    fn pass(&mut self, real_seconds: f64) {
        self.real_seconds += real_seconds;
        if self.real_seconds >= Self::SPAN_SECONDS {
            *self = Self {
                share: Some(self.film_seconds / self.real_seconds),
                ..Self::default()
            };
        }
    }
}

impl Filming {
    /// The length of the take that is running.
    pub fn seconds(&self) -> Option<u64> {
        let recorder = &self.0.as_ref()?.recorder;
        Some(recorder.count() / u64::from(recorder.format.fps))
    }

    pub fn format(&self) -> Option<Format> {
        Some(self.0.as_ref()?.recorder.format)
    }

    pub fn voice(&self) -> Option<&Voice> {
        self.0.as_ref()?.voice.as_ref()
    }

    pub fn is_paused(&self) -> bool {
        self.0
            .as_ref()
            .is_some_and(|recording| recording.paused.is_some())
    }

    /// Why the take does not keep up with the clock.
    pub fn status(&self) -> Option<Text> {
        if self.is_paused() {
            return Some(text!(
                "The take is paused. Nothing is filmed.",
                "Die Aufnahme ist angehalten. Es wird nichts gefilmt."
            ));
        }
        let share = self.0.as_ref()?.pace.share.filter(|share| *share < 0.9)?;
        let percent = (share * 20.0).round() * 5.0;
        Some(text!(
            "Recording at {percent} % of real time. The video will play at full speed.",
            "Die Aufnahme läuft mit {percent} % der Echtzeit. Das Video spielt in vollem Tempo."
        ))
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
        settings: &FilmSettings,
        home: &Home,
        style: Style,
    ) -> Result<Self, Failure> {
        let extension = if settings.container == Container::Gif {
            "gif"
        } else {
            "mp4"
        };
        let path = settings.new_file(home, world_type, extension)?;
        let recorder = Recorder::start(&path, settings.video, Mix::default())?;
        let composer = FrameComposer::new(recorder.format.size, recorder.format.framing, style);
        let voice = match settings.records_voice && extension == "mp4" {
            true => Some(Voice::start(settings.new_file(home, world_type, "wav")?)),
            false => None,
        };
        Ok(Self {
            recorder,
            composer,
            owed: 0.0,
            awaits_window: false,
            latest: None,
            take: Take::with_voice(voice.as_ref().map(|voice| voice.path().clone())),
            voice,
            kept: KeptTake::begin(home),
            keeping: None,
            kept_at: Instant::now(),
            paused: None,
            pace: PaceGauge::default(),
        })
    }

    fn finish(self, catalog: Catalog) -> impl Bundle {
        let Self {
            mut recorder,
            mut take,
            kept,
            keeping,
            voice,
            ..
        } = self;
        BackgroundJob::start(
            Phrase("Finishing the video", "Video abschließen"),
            ResultWorth::Essential,
            move |control| {
                let spoken = voice.map_or(Ok(()), |voice| add_voice(&mut recorder, voice, control));
                if spoken.is_err() {
                    take.drop_voice();
                }
                if let Some(mut job) = keeping {
                    job.wait(Deadline::Never);
                }
                let parts = take.finish();
                let written = kept.write(&parts, &catalog);
                let mut notice = match recorder.count() {
                    0 => Notice::cancelled(),
                    _ => Notice::of_file(recorder.path.clone()).lasting(),
                };
                recorder.finish()?;
                for failure in [spoken, written].into_iter().filter_map(Result::err) {
                    notice.words = notice.words.join("\n", failure.words());
                    notice.tone = Tone::Warning;
                }
                Ok(TakeEnded { notice, parts })
            },
        )
    }
}

/// The last picture stays until all has been said.
fn add_voice(recorder: &mut Recorder, voice: Voice, control: &JobControl) -> Result<(), Failure> {
    let frames = (voice.seconds() * f64::from(recorder.format.fps)) as u64;
    (recorder.count()..frames).for_each(|_| recorder.repeat());
    let mut mix = Mix::default();
    let clip = voice
        .finish()
        .and_then(|path| Ok(Clip::read(&path, control)?));
    let result = clip.map(|clip| mix.add(Arc::new(clip), 0.0, 1.0));
    recorder.add_sound(mix);
    result
}

fn start_and_stop(
    mut requests: MessageReader<UiCommand>,
    simulation: Query<&Simulation, With<Shown>>,
    settings: Res<FilmSettings>,
    home: Res<Home>,
    style: Res<Style>,
    catalog: Res<Catalog>,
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
            commands.spawn(recording.finish(catalog.clone()));
        } else if let Ok(simulation) = simulation.single() {
            *notice = ShownNotice::default();
            match Recording::start(simulation.world_type(), &settings, &home, *style) {
                Ok(recording) => filming.0 = Some(recording),
                Err(failure) => _ = commands.write_message(Notice::refusal(failure.words())),
            }
        }
    }
    let has_failed = |recording: &mut Recording| {
        let keeps = recording.paused.is_none();
        let heard = recording.voice.as_mut().map(|voice| voice.listen(keeps));
        recording.recorder.has_failed() || matches!(heard, Some(Err(_)))
    };
    if let Some(recording) = filming
        .0
        .take_if(|recording| has_failed(recording) || shutting_down.is_some())
    {
        commands.spawn(recording.finish(catalog.clone()));
    }
    activity.is_busy |= filming.0.is_some();
}

/// A failure is reported when the take ends.
fn keep_take(mut filming: ResMut<Filming>, catalog: Res<Catalog>) {
    let Some(recording) = &mut filming.0 else {
        return;
    };
    recording.keeping.take_if(|job| job.poll().is_some());
    if recording.keeping.is_none() && recording.kept_at.elapsed() >= KEEPING_PAUSE {
        let (take, kept) = (recording.take.clone(), recording.kept.clone());
        let catalog = catalog.clone();
        recording.keeping = Some(Job::start(move |_| {
            _ = kept.write(&take.finish(), &catalog)
        }));
        recording.kept_at = Instant::now();
    }
}

/// The run waits with the take, but can be played and tuned meanwhile.
fn pause_and_resume(
    mut requests: MessageReader<UiCommand>,
    run: ShownRun,
    time: Res<Time<Real>>,
    mut filming: ResMut<Filming>,
    mut playback: MessageWriter<PlaybackRequest>,
) {
    let presses = requests
        .read()
        .filter(|command| **command == UiCommand::PauseTake)
        .count();
    let Some(recording) = &mut filming.0 else {
        return;
    };
    if presses % 2 == 1 {
        match recording.paused.take() {
            Some(was_playing) => {
                _ = playback.write_batch(was_playing.then_some(PlaybackRequest::Play))
            }
            None => {
                recording.paused = Some(run.playback.is_playing);
                playback.write(PlaybackRequest::Pause);
            }
        }
    }
    // The first frame of a take may follow a long sleep.
    if recording.paused.is_none() && recording.recorder.count() > 0 {
        recording.pace.pass(time.delta_secs_f64());
    }
}

/// Takes over the playing time: it stands still until a frame is due and the encoder has room for
/// it.
fn film_frame(
    mut filming: ResMut<Filming>,
    mut time: ResMut<PlayTime>,
    shown: Single<(Entity, RunView), With<Shown>>,
    looks: Res<Looks>,
    style: Res<Style>,
    screen: Res<State<Screen>>,
) {
    let Some(recording) = filming
        .0
        .as_mut()
        .filter(|recording| recording.paused.is_none())
    else {
        return;
    };
    let (document, run) = &*shown;
    let frame_seconds = 1.0 / f64::from(recording.recorder.format.fps);
    let passed = std::mem::take(&mut time.seconds);
    recording.owed = match &recording.voice {
        Some(voice) => voice.seconds() - recording.recorder.count() as f64 * frame_seconds,
        None => (recording.owed + passed).min(frame_seconds + 0.1),
    };
    if recording.owed < frame_seconds {
        return;
    }
    // A brain's thinking and a seek take no time on film.
    let is_working = run.playback.is_working() && *screen != Screen::Gallery;
    let can_draw = !recording.awaits_window
        && !is_working
        && !time.deadline.has_passed()
        && recording.recorder.is_ready();
    let may_repeat = recording.voice.is_some() && recording.recorder.count() > 0;
    if !can_draw && !may_repeat {
        return;
    }
    recording.owed -= frame_seconds;
    recording.pace.film_seconds += frame_seconds;
    recording.take.note(*document, run, frame_seconds);
    recording.composer.style = *style;
    if !can_draw {
        recording.recorder.repeat();
    } else if recording.recorder.format.framing == Framing::Window {
        recording.awaits_window = true;
    } else {
        let frame = recording
            .composer
            .compose(run, looks.of_stage(run.world_type()));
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

#[derive(Message)]
pub(super) struct TakeEnded {
    pub notice: Notice,
    pub parts: Vec<TakePart>,
}
