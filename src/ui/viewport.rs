//! The world on screen, with the camera under the pointer.

use super::context::PanelContext;
use super::pointer::{Grip, Pointer};
use super::screen::Screen;
use super::slots::{PanelAppExt, Slot};
use super::tools::Tool;
use crate::document::requests::DocumentShown;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::requests::ViewRequest;
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Cell, Occupancy, Piece, Simulation, TickGate, world_type};
use crate::text::{Text, text};
use crate::view::canvas::Projection;
use crate::view::look::Looks;
use crate::view::stage::Words;
use crate::view::{Style, caption, stage};
use bevy::prelude::*;
use egui::{
    Align2, CursorIcon, FontId, PointerButton, Pos2, Rect, Response, Sense, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>()
        .init_resource::<Grip>()
        .add_message::<Spotlight>()
        .add_panel(Slot::Viewport, show)
        .add_systems(HandleRequests, set_spotlight.in_set(RequestSystems::React));
}

/// Zoom for each point of the wheel.
const WHEEL_ZOOM: f32 = 0.004;

/// Rings the cell of a mark that was clicked on the timeline, for as long as its tick is shown.
#[derive(Message, Clone, Copy, Default)]
pub(crate) struct Spotlight(pub Option<(u64, Cell)>);

#[derive(Resource, Default)]
pub(crate) struct Viewport {
    pub spotlight: Spotlight,
    /// Where the map was last drawn.
    pub projection: Option<Projection>,
}

fn set_spotlight(
    mut spotlights: MessageReader<Spotlight>,
    mut shown: MessageReader<DocumentShown>,
    mut viewport: ResMut<Viewport>,
) {
    let cleared = shown.read().map(|_| Spotlight(None));
    if let Some(spotlight) = spotlights.read().copied().chain(cleared).last() {
        viewport.spotlight = spotlight;
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    run: ShownRun,
    looks: Res<Looks>,
    screen: Res<State<Screen>>,
    tool: Res<Tool>,
    mut viewport: ResMut<Viewport>,
    mut grip: ResMut<Grip>,
) {
    let style = *panel.style;
    let look = looks.of(run.world_type());
    let mut rect = ui.available_rect_before_wrap();
    if *screen == Screen::Presenting {
        let (above, bar) = rect.split_top_bottom_at_y(rect.max.y - caption::HEIGHT);
        caption::paint(ui.painter(), bar, &run, look, style);
        rect = above;
    }
    if !rect.is_positive() {
        return;
    }
    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, panel.say("World", "Welt")));
    let projections = stage::paint(ui.painter(), rect, &run, look, style, Words::All);
    let main = projections[0];
    viewport.projection = Some(main);
    if let Some((_, cell)) = viewport.spotlight.0.filter(|(tick, _)| *tick == run.tick()) {
        let centre = main.cell_rect(cell).center();
        ui.painter_at(rect).circle_stroke(
            centre,
            main.scale.max(18.0),
            (3.0, style.theme.accent()),
        );
    }
    let mut status = activity(&run);
    if let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) {
        let anchor = ui
            .input(|input| input.pointer.press_origin())
            .unwrap_or(position);
        let side = projections
            .iter()
            .position(|projection| projection.viewport.contains(anchor))
            .unwrap_or(0);
        let projection = projections[side];
        let pans = *tool == Tool::Select && !grip.holds_something();
        move_camera(ui, &response, &mut panel, &projection, position, pans);
        Pointer {
            ui,
            response: &response,
            projection: &projection,
            position,
            world: run.world(),
            look,
        }
        .use_tool(*tool, &mut grip, &mut panel);
        let seen = run.sides().nth(side).map_or(run.world(), Simulation::world);
        status = status.or_else(|| describe(seen, projection.cell_at(position)));
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        *grip = Grip::default();
    }
    if let Some(status) = status {
        // Below the heading of a comparison.
        paint_status(ui, rect.with_min_y(main.viewport.top()), &status, style);
    }
}

fn paint_status(ui: &Ui, room: Rect, status: &Text, Style { theme, language }: Style) {
    let painter = ui.painter_at(room);
    let galley = painter.layout_no_wrap(
        status.get(language).into(),
        FontId::proportional(13.0),
        theme.text(),
    );
    let plate = Align2::RIGHT_TOP.anchor_size(
        pos2(room.right() - 6.0, room.top() + 6.0),
        galley.size() + vec2(14.0, 6.0),
    );
    painter.rect_filled(plate, 5.0, theme.panel());
    painter.galley(plate.min + vec2(7.0, 3.0), galley, theme.text());
}

/// Why the world stands still although it should move.
fn activity(run: &RunViewItem) -> Option<Text> {
    if let Some(tick) = run
        .playback
        .seeking()
        .filter(|tick| *tick != run.simulation.clock().tick)
    {
        return Some(text!("Going to tick {tick}…", "Unterwegs zu Takt {tick}…"));
    }
    let planning = run
        .sides()
        .find_map(|side| side.world().resource::<TickGate>().planning.as_ref())?;
    let percent = (planning.fraction() * 100.0).floor();
    run.playback
        .is_working()
        .then(|| text!("Planning… {percent} %", "Planung… {percent} %"))
}

fn describe(world: &World, cell: Cell) -> Option<Text> {
    let occupancy = world.resource::<Occupancy>();
    let pieces = occupancy
        .top_down(cell)
        .filter_map(|occupant| Piece::of(world, occupant.entity));
    let words = pieces.fold(Text::same(cell), |all, piece| {
        all.join("  ·  ", world_type(world).inspector.label(&piece))
    });
    match occupancy.stack(cell).count() {
        _ if !occupancy.size().contains(cell) => None,
        0 | 1 => Some(words),
        count => Some(words.join("  ·  ", text!("{count} in all", "{count} insgesamt"))),
    }
}

/// The right button always pans, and the left one if `pans`.
fn move_camera(
    ui: &Ui,
    response: &Response,
    panel: &mut PanelContext,
    projection: &Projection,
    pointer: Pos2,
    pans: bool,
) {
    let factor =
        ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * WHEEL_ZOOM).exp());
    if factor != 1.0 && response.hovered() {
        panel.send(ViewRequest::Zoom {
            anchor: projection.to_map(pointer),
            factor,
        });
    }
    if response.dragged() && (pans || !response.dragged_by(PointerButton::Primary)) {
        panel.send(ViewRequest::Pan(-response.drag_delta() / projection.scale));
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
}
