//! The world on screen with its figures and chart.

use super::chart_panel;
use super::pointer::{Grip, Pointer};
use super::steering::Steering;
use super::tools::Tool;
use crate::document::requests::DocumentShown;
use crate::document::{HandleRequests, RequestSystems};
use crate::playback::run_view::{RunViewItem, ShownRun};
use crate::sim::{Cell, Occupancy, Piece, Simulation, TickGate, world_type};
use crate::text::Phrase;
use crate::text::{Text, text};
use crate::ui::context::PanelContext;
use crate::ui::screen::Screen;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip;
use crate::view::Style;
use crate::view::dashboard;
use crate::view::dashboard::Key;
use crate::view::frame_layout::FrameLayout;
use crate::view::look::Looks;
use crate::view::projection::Projection;
use crate::view::prose::Prose;
use crate::view::stage::{HEADING_BAND, Stage, Words};
use bevy::prelude::{
    App, InMut, IntoScheduleConfigs, Message, MessageReader, Res, ResMut, Resource, State, World,
};
use egui::{Align2, Rect, Sense, Shape, Ui, WidgetInfo, WidgetType, vec2};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Viewport>()
        .init_resource::<Grip>()
        .add_message::<Spotlight>()
        .add_panel(Slot::Viewport, show)
        .add_systems(HandleRequests, set_spotlight.in_set(RequestSystems::React));
}

/// Rings the cell of a mark that was clicked on the timeline, for as long as its tick is shown.
#[derive(Message, Clone, Copy, Default)]
pub(crate) struct Spotlight(pub Option<(u64, Cell)>);

#[derive(Resource, Default)]
pub(crate) struct Viewport {
    pub spotlight: Spotlight,
    /// Where the map was last drawn.
    pub projection: Option<Projection>,
    /// Set for one pass by a panel in [`Slot::StandIn`].
    pub stand_in: Option<StandIn>,
}

/// The world as another panel has drawn it.
pub(crate) struct StandIn {
    /// Of each side.
    pub projections: Vec<Projection>,
    pub status: Option<Text>,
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
    let stand_in = viewport.stand_in.take();
    let style = *panel.style;
    let look = looks.of_stage(run.world_type());
    let rect = ui.available_rect_before_wrap();
    if !rect.is_positive() {
        return;
    }
    let stage = Stage {
        run: &run,
        look,
        style,
        words: Words::All,
    };
    let layout = match stand_in {
        Some(_) => FrameLayout::bare(rect),
        None => FrameLayout::new(rect, &stage),
    };
    let response = ui.allocate_rect(layout.stage, Sense::click_and_drag());
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Other, true, panel.say(Phrase("World", "Welt")))
    });
    tooltip::allow_over(ui.ctx(), response.interact_rect);
    let projections = match &stand_in {
        Some(stand_in) => stand_in.projections.clone(),
        None => stage.paint(ui.painter(), rect, &layout),
    };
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

    let mut status = stand_in
        .as_ref()
        .and_then(|stand_in| stand_in.status.clone())
        .or_else(|| activity(&run));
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
        let steering = Steering {
            ui,
            response: &response,
            projection: &projection,
            camera: run.camera,
            position,
        };
        steering.move_camera(&mut panel, pans);
        let pointer = Pointer {
            ui,
            response: &response,
            projection: &projection,
            position,
            world: run.world(),
            look: look.world,
        };
        if !steering.borrows_left_button() {
            pointer.use_tool(*tool, &mut grip, &mut panel);
        }
        let seen = run.sides().nth(side).map_or(run.world(), Simulation::world);
        if *screen != Screen::Presenting || *tool != Tool::Select {
            status = status.or_else(|| describe(seen, pointer.cell(*tool, &grip)));
        }
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        *grip = Grip::default();
    }
    if let Some(status) = status {
        let mut room = layout.stage;
        if run.is_comparing() {
            room.min.y += HEADING_BAND;
        }
        paint_status(ui, room, &status, style);
    }

    let key = if *screen == Screen::Presenting {
        Key::Shown
    } else {
        Key::Hidden
    };
    if let Some(room) = dashboard::paint(ui.painter(), &layout, &stage, key) {
        chart_panel::show(ui, room, &mut panel, &run);
    }
    // A paused run is there to be worked on.
    let is_showing = run.playback.is_playing || *screen == Screen::Presenting;
    if stand_in.is_none() && is_showing && (run.playback.waits_at_stops || !run.is_over()) {
        stage.look.cues.paint_over_frame(ui.painter(), rect, &stage);
    }
}

/// In the top right corner, across from the legends.
fn paint_status(ui: &Ui, room: Rect, status: &Text, style: Style) {
    let painter = ui.painter_at(room);
    let line = room.shrink2(vec2(16.0, 10.0)).with_max_y(room.top() + 28.0);
    let plate = painter.add(Shape::Noop);
    let words = Prose::plain(status.get(style.language), 13.0, style.theme.text());
    let taken = words.aligned(Align2::RIGHT_CENTER).paint(&painter, line);
    painter.set(
        plate,
        Shape::rect_filled(taken.expand2(vec2(8.0, 4.0)), 7.0, style.theme.panel()),
    );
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
