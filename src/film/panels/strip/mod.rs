//! The film strip: a scene's cues and sounds in lanes, in seconds of film.
//!
//! Whatever is done here becomes a new list of cues, sent as one [`Change::Direct`].

mod adding;
mod blocks;
mod directing;
mod dragging;
mod editor;
mod lanes;
mod scale;
mod whole_film;
mod wording;

use super::speaking::Speaking;
use crate::document::presentation::Presentation;
use crate::film::preview::Surveying;
use crate::film::settings::FilmSettings;
use crate::film::sound::Voice;
use crate::ui::activity::Activity;
use std::sync::Arc;

use bevy::prelude::{
    App, InMut, IntoScheduleConfigs, MessageReader, Res, ResMut, Resource, Single, State, With,
};
use egui::{Frame, Margin, Panel, Ui};

use super::clips::Clips;
use super::filming::Filming;
use crate::document::catalog::Catalog;
use crate::document::change_queue::ChangeQueue;
use crate::document::entity::Shown;
use crate::document::requests::{Change, ChangeRequest, DocumentChanged, DocumentShown};
use crate::document::undo::Gesture;
use crate::document::{HandleRequests, RequestSystems};
use crate::film::preview::FilmInterest;
use crate::film::script::Script;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::dialogs::OpenDialog;
use crate::ui::screen::Screen;
use crate::ui::slots::{PanelAppExt, Slot};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Strip>()
        .add_plugins(directing::plugin)
        .add_panel(Slot::Strip, show)
        .add_systems(
            HandleRequests,
            (
                (open_and_close, state_interest)
                    .chain()
                    .in_set(RequestSystems::Tasks),
                follow_document.in_set(RequestSystems::React),
            ),
        );
}

const TOOLBAR_HEIGHT: f32 = 30.0;

/// Something in a lane, by its number among the scene's.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub(crate) enum Item {
    Cue(usize),
    Sound(usize),
}

#[derive(Resource, Default)]
pub(crate) struct Strip {
    pub is_open: bool,
    pub selected: Option<Item>,
    /// The selected cue's words are to be typed now.
    wants_words: bool,
    /// What has been sent to the document, until that has taken it.
    draft: Option<Script>,
    /// A script that is to become captions, while its box is open.
    pasted: Option<String>,
    scale: scale::TimeScale,
    drag: Option<dragging::Drag>,
}

impl Strip {
    pub(super) fn script(&self, run: &RunViewItem) -> Script {
        self.draft.clone().unwrap_or_else(|| Script::of_run(run))
    }

    pub(super) fn submit(&mut self, script: Script, gesture: Option<Gesture>) -> ChangeRequest {
        let change = Change::Direct(Arc::new(script.presentation.clone()));
        self.draft = Some(script);
        ChangeRequest { change, gesture }
    }
}

/// What the parts of the strip work with in one pass.
struct StripContext<'a, 'w, 's, 'r, 'q> {
    strip: &'a mut Strip,
    panel: &'a mut PanelContext<'w, 's>,
    run: &'a RunViewItem<'r, 'q>,
    clips: &'a Clips,
    catalog: &'a Catalog,
    settings: &'a mut FilmSettings,
    voice: Option<&'a Voice>,
    script: Script,
}

impl StripContext<'_, '_, '_, '_, '_> {
    fn playhead(&self) -> f64 {
        self.run.playback.playhead()
    }

    /// Sends the script as it is now.
    fn submit(&mut self) {
        let gesture = self.panel.gesture();
        self.submit_as(gesture);
    }

    fn submit_as(&mut self, gesture: Option<Gesture>) {
        let request = self.strip.submit(self.script.clone(), gesture);
        self.panel.send(request);
    }
}

fn open_and_close(mut ui_commands: MessageReader<UiCommand>, mut strip: ResMut<Strip>) {
    for _ in ui_commands
        .read()
        .filter(|command| **command == UiCommand::Strip)
    {
        *strip = Strip {
            is_open: !strip.is_open,
            ..Strip::default()
        };
    }
}

fn state_interest(
    strip: Res<Strip>,
    screen: Res<State<Screen>>,
    dialog: Res<OpenDialog>,
    filming: Res<Filming>,
    surveying: Res<Surveying>,
    presentation: Single<&Presentation, With<Shown>>,
    mut interest: ResMut<FilmInterest>,
    mut activity: ResMut<Activity>,
) {
    activity.is_due |= surveying.is_running();
    *interest = match dialog.0 {
        _ if filming.seconds().is_some() => FilmInterest::None,
        _ if strip.is_open && *screen == Screen::Working => FilmInterest::Preview,
        _ if *screen == Screen::Presenting && presentation.has_stops() => FilmInterest::Talk,
        Some(dialog) if dialog.command == UiCommand::Film => FilmInterest::Length,
        _ => FilmInterest::None,
    };
}

fn follow_document(
    mut shown: MessageReader<DocumentShown>,
    mut changes: MessageReader<DocumentChanged>,
    queue: Single<&ChangeQueue, With<Shown>>,
    mut strip: ResMut<Strip>,
) {
    let mut is_other_film = shown.read().count() > 0;
    for changed in changes.read() {
        match changed.change {
            Change::Adopt(_) => is_other_film = true,
            // The numbers of the cues no longer hold.
            Change::Travel(_) | Change::Reopen(_) | Change::StartHere => strip.selected = None,
            _ => {}
        }
    }
    if is_other_film {
        *strip = Strip {
            is_open: strip.is_open,
            ..Strip::default()
        };
    }
    if queue.is_empty() {
        strip.draft = None;
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    interest: Res<FilmInterest>,
    clips: Res<Clips>,
    catalog: Res<Catalog>,
    speaking: Res<Speaking>,
    mut settings: ResMut<FilmSettings>,
    mut strip: ResMut<Strip>,
) {
    if *interest != FilmInterest::Preview {
        return;
    }
    let script = strip.script(&run);
    let wanted = TOOLBAR_HEIGHT + lanes::height(&script) + 12.0;
    let height = wanted.min(0.45 * ui.available_height()).floor();
    let editor_width = (0.27 * ui.available_width()).clamp(250.0, 316.0);
    let frame = Frame::new().fill(panel.theme().panel());
    let editing = &mut StripContext {
        strip: &mut strip,
        panel: &mut panel,
        run: &run,
        clips: &clips,
        catalog: &catalog,
        settings: &mut settings,
        voice: speaking.voice(),
        script,
    };
    Panel::bottom("strip")
        .frame(frame)
        .resizable(false)
        .exact_size(height)
        .show(ui, |ui| {
            let margin = Margin::symmetric(8, 4);
            let editor = Panel::right("cue")
                .frame(frame.inner_margin(margin))
                .resizable(false);
            editor
                .exact_size(editor_width)
                .show(ui, |ui| editor::show(ui, editing));
            frame.inner_margin(margin).show(ui, |ui| {
                adding::toolbar(ui, editing);
                lanes::show(ui, editing);
            });
        });
}
