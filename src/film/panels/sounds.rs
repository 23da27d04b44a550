//! The shown scene's sounds: read in the background, added from a file, and played with the picture.

use super::clips::{AddSound, Clips, Reading};
use super::speaking::{AddVoice, Speaking};
use crate::film::sound::EXTENSIONS;
use crate::ui::dropped_files::DropAppExt;
use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::filming::Filming;
use super::strip::{Item, Strip};
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::entity::Shown;
use crate::document::notice::Notice;
use crate::document::presentation::{MAX_SOUNDS, Presentation, Sound};
use crate::document::requests::ChangeRequest;
use crate::document::{HandleRequests, RequestSystems};
use crate::files;
use crate::files::WatchedFile;
use crate::film::script::rounded;
use crate::film::sound::{Clip, Speaker};
use crate::jobs::Job;
use crate::playback::playhead::{Mode, Playback};
use crate::playback::run_view::ShownRun;
use crate::sim::Tone;
use crate::text::{Phrase, Text, text};
use crate::ui::activity::Activity;
use crate::ui::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clips>()
        .add_message::<SoundRead>()
        .add_message::<AddSound>()
        .add_message::<AddVoice>()
        .add_dropped_files(&EXTENSIONS, AddSound)
        .add_systems(
            HandleRequests,
            (
                (read_picked, add_read)
                    .chain()
                    .after(RequestSystems::Tasks)
                    .before(RequestSystems::Change),
                (keep_clips, wait_for_the_sound)
                    .chain()
                    .in_set(RequestSystems::React),
            ),
        )
        .add_systems(Update, play);
}

#[derive(Message)]
struct SoundRead {
    file: WatchedFile,
    clip: Arc<Clip>,
    /// In seconds of film, where it is known.
    start: Option<f64>,
}

fn read_picked(
    mut sounds: MessageReader<AddSound>,
    mut voices: MessageReader<AddVoice>,
    mut commands: Commands,
) {
    let sounds = sounds.read().map(|AddSound(path)| (path, None));
    for (path, start) in sounds.chain(voices.read().map(|voice| (&voice.path, Some(voice.start)))) {
        let file = WatchedFile::as_of_now(path);
        let label = Phrase("Reading the sound", "Ton einlesen");
        commands.spawn(BackgroundJob::start(
            label,
            ResultWorth::Disposable,
            move |control| {
                if file.path.to_str().is_none() {
                    let problem = text!(
                        "a scene cannot hold this name. Rename it.",
                        "diesen Namen kann eine Szene nicht speichern. Benenne sie um."
                    );
                    return Err(files::about(&file.path, problem).into());
                }
                let clip = Clip::read(&file.path, control)?;
                Ok(SoundRead {
                    file,
                    clip: Arc::new(clip),
                    start,
                })
            },
        ));
    }
}

fn add_read(
    mut read: MessageReader<SoundRead>,
    run: ShownRun,
    mut clips: ResMut<Clips>,
    mut strip: ResMut<Strip>,
    mut changes: MessageWriter<ChangeRequest>,
    mut notices: MessageWriter<Notice>,
) {
    for SoundRead { file, clip, start } in read.read() {
        let mut script = strip.script(&run);
        // The first is mostly the voice for the whole film.
        let start = match script.presentation.sounds.len() {
            0 => start.unwrap_or(script.timetable.first_second()),
            MAX_SOUNDS.. => {
                let words = text!(
                    "A scene takes up to {MAX_SOUNDS} sounds.",
                    "Eine Szene fasst bis zu {MAX_SOUNDS} Töne."
                );
                notices.write(Notice::refusal(words));
                continue;
            }
            _ => start.unwrap_or(run.playback.playhead()),
        };
        strip.selected = Some(Item::Sound(script.presentation.sounds.len()));
        strip.is_open = true;
        script
            .presentation
            .sounds
            .push(Sound::new(file.path.clone(), rounded(start)));
        clips.0.retain(|(known, _)| known.path != file.path);
        clips
            .0
            .push((file.clone(), Reading::Done(Ok(clip.clone()))));
        changes.write(strip.submit(script, None));
    }
}

/// A file that has changed is read again.
fn keep_clips(
    presentation: Single<&Presentation, With<Shown>>,
    mut clips: ResMut<Clips>,
    mut activity: ResMut<Activity>,
    mut notices: MessageWriter<Notice>,
) {
    let wanted: Vec<&PathBuf> = presentation
        .sounds
        .iter()
        .map(|sound| &sound.file)
        .collect();
    clips
        .0
        .retain(|(file, _)| wanted.contains(&&file.path) && !file.has_changed());
    for path in wanted {
        if !clips.files().any(|file| file.path == *path) {
            let file = WatchedFile::as_of_now(path);
            let path = path.clone();
            clips.0.push((
                file,
                Reading::UnderWay(Job::start(move |control| Clip::read(&path, control))),
            ));
        }
    }
    for (_, reading) in &mut clips.0 {
        let Reading::UnderWay(job) = reading else {
            continue;
        };
        activity.is_busy = true;
        if let Some(result) = job.poll() {
            let result = result.map_err(Text::from).flatten().map(Arc::new);
            notices.write_batch(
                result
                    .clone()
                    .err()
                    .map(|problem| Notice::new(problem, Tone::Warning).lasting()),
            );
            *reading = Reading::Done(result);
        }
    }
}

fn wait_for_the_sound(
    shown: Single<(&Presentation, &mut Playback), With<Shown>>,
    clips: Res<Clips>,
) {
    let (presentation, mut playback) = shown.into_inner();
    let sound_end = clips.mix(presentation).end();
    if playback.timetable.sound_end != sound_end {
        playback.timetable.sound_end = sound_end;
    }
}

/// The device is only open while there is something to hear, so that a paused window can sleep.
fn play(
    run: ShownRun,
    clips: Res<Clips>,
    screen: Res<State<Screen>>,
    filming: Res<Filming>,
    speaking: Res<Speaking>,
    mut activity: ResMut<Activity>,
    mut notices: MessageWriter<Notice>,
    mut speaker: Local<Option<Speaker>>,
) {
    let playback = run.playback;
    let table = &playback.timetable;
    let mix = clips.mix(run.presentation);
    let is_at_own_speed = playback.mode != Mode::Free
        || playback.speed == table.speed_after(playback.position().reached_tick());
    let is_in_film =
        playback.time() < table.last_second().unwrap_or(f64::INFINITY).min(mix.end()) - 0.01;
    if !(playback.is_playing && is_at_own_speed && is_in_film)
        || *screen == Screen::Gallery
        || filming.seconds().is_some()
        || speaking.voice().is_some()
    {
        *speaker = None;
        return;
    }
    activity.is_busy = true;
    let speaker = speaker.get_or_insert_with(Speaker::open);
    speaker.follow(mix, playback.seeking().is_none().then(|| playback.time()));
    if speaker.has_just_failed() {
        let words = text!(
            "No sound device answers. The exported film has its sound all the same.",
            "Kein Tongerät antwortet. Der exportierte Film hat seinen Ton trotzdem."
        );
        notices.write(Notice::new(words, Tone::Warning));
    }
}
