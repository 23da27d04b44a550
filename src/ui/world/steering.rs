//! The camera under the pointer and the keys, and the switch between the views.

use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::camera::{Angles, CameraRig, Nudge};
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::ShownRun;
use crate::sim::{Occupancy, Tone};
use crate::text::text;
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::view::Style;
use crate::view::look::Looks;
use crate::view::projection::Projection;
use bevy::prelude::{App, IntoScheduleConfigs, MessageReader, MessageWriter, Res};
use egui::emath::Rot2;
use egui::{CursorIcon, Key, Modifiers, PointerButton, Pos2, Response, Ui, Vec2};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(HandleRequests, switch_view.in_set(RequestSystems::Commands));
}

/// Zoom for each point of the wheel.
const WHEEL_ZOOM: f32 = 0.004;
/// Degrees for each point of a drag.
const DRAG_DEGREES: f32 = 0.3;
/// For each press of a key. The pan is a share of the picture's short side.
const KEY_PAN: f32 = 0.12;
const KEY_ZOOM: f32 = 1.25;
const KEY_TURN: f32 = 15.0;
const KEY_TILT: f32 = 6.0;
/// A drag toward the horizon would fling the camera away. In points of the middle, a point of the drag.
const FASTEST_PAN: f32 = 6.0;

fn switch_view(
    mut ui_commands: MessageReader<UiCommand>,
    run: ShownRun,
    looks: Res<Looks>,
    style: Res<Style>,
    mut requests: MessageWriter<ViewRequest>,
    mut notices: MessageWriter<Notice>,
) {
    let map = run.world().resource::<Occupancy>().size();
    let mut view = run.annotations.view;
    for _ in ui_commands
        .read()
        .filter(|command| **command == UiCommand::SwitchView)
    {
        let bar = if !style.allows_diorama {
            text!(
                "The diorama is switched off in the settings, or the graphics driver cannot draw it.",
                "Das Diorama ist in den Einstellungen ausgeschaltet, oder der Grafiktreiber kann es nicht zeichnen."
            )
        } else if looks.of(run.world_type()).bulk(map).is_none() {
            text!(
                "This map is too large for the diorama.",
                "Diese Karte ist für das Diorama zu groß."
            )
        } else {
            view = view.other();
            requests.write(ViewRequest::Switch(view));
            continue;
        };
        notices.write(Notice::new(bar, Tone::Neutral));
    }
}

/// Arrows pan with Shift and orbit with Ctrl. Plus and minus zoom.
pub(crate) fn nudge_for(modifiers: Modifiers, key: Key, projection: &Projection) -> Option<Nudge> {
    let way = match key {
        Key::Plus | Key::Equals if !modifiers.command => return Some(Nudge::Zoom(KEY_ZOOM)),
        Key::Minus if !modifiers.command => return Some(Nudge::Zoom(KEY_ZOOM.recip())),
        Key::ArrowLeft => Vec2::LEFT,
        Key::ArrowRight => Vec2::RIGHT,
        Key::ArrowUp => Vec2::UP,
        Key::ArrowDown => Vec2::DOWN,
        _ => return None,
    };
    if modifiers.command {
        let by = Angles {
            turn: -KEY_TURN * way.x,
            tilt: KEY_TILT * way.y,
        };
        return projection.lens.map(|_| Nudge::Orbit(by));
    }
    let turn = projection
        .lens
        .map_or(0.0, |lens| lens.angles.turn.to_radians());
    let cells = KEY_PAN * projection.room.size().min_elem() / projection.scale;
    modifiers
        .shift
        .then(|| Nudge::Pan(Rot2::from_angle(turn) * way * cells))
}

/// The pointer over a map, as far as it moves the camera.
pub(super) struct Steering<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub projection: &'a Projection,
    pub camera: &'a CameraRig,
    pub position: Pos2,
}

impl Steering<'_> {
    /// A touchpad has no right button to drag with, so Shift turns the left one into that.
    pub fn borrows_left_button(&self) -> bool {
        self.projection.lens.is_some() && self.ui.input(|input| input.modifiers.shift)
    }

    /// The right button orbits a diorama. Any other drag pans, the left one only if `pans`.
    pub fn move_camera(&self, panel: &mut PanelContext, pans: bool) {
        let Self {
            ui,
            response,
            projection,
            position,
            ..
        } = *self;
        if response.hovered() {
            self.turn_wheel(panel);
        }
        let is_left = response.dragged_by(PointerButton::Primary);
        let orbits = projection.lens.is_some()
            && (response.dragged_by(PointerButton::Secondary)
                || (is_left && self.borrows_left_button()));
        let drag = response.drag_delta();
        if orbits {
            let by = Angles {
                turn: DRAG_DEGREES * drag.x,
                tilt: -DRAG_DEGREES * drag.y,
            };
            panel.send(ViewRequest::Orbit(by));
            ui.ctx().set_cursor_icon(CursorIcon::AllScroll);
        } else if response.dragged() && (pans || !is_left) {
            let cells = projection.to_map(position - drag) - projection.to_map(position);
            let most = FASTEST_PAN * drag.length() / projection.scale;
            panel.send(ViewRequest::Pan(
                projection.centre() + cells.normalized() * cells.length().min(most),
            ));
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
    }

    fn turn_wheel(&self, panel: &mut PanelContext) {
        let projection = self.projection;
        let factor = (self.ui)
            .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * WHEEL_ZOOM).exp());
        if factor == 1.0 {
            return;
        }
        let mut centre = projection.centre();
        let mut anchor = projection.to_map(self.position);
        if projection.lens.is_some() && self.camera.followed().is_none() {
            if projection.bounds().contains(anchor) {
                // The lens also shifts as it comes closer, which would move what is under the pointer.
                let mut trial = *self.camera;
                trial.zoom_at(centre, anchor, factor, projection.map);
                centre += (anchor - projection.through(&trial).to_map(self.position)) * factor;
            }
            anchor = projection.bounds().clamp(anchor);
        }
        panel.send(ViewRequest::Zoom {
            centre,
            anchor,
            factor,
        });
    }
}
