//! The world on screen, and the pointer in it: pan, zoom, select, drag and paint.

use super::Desk;
use super::tools::Tool;
use crate::sim::*;
use crate::text::{Text, text};
use crate::view::stage::{self, Words};
use crate::view::{Projection, caption};
use bevy::prelude::World;
use egui::{
    Align2, CursorIcon, FontId, PointerButton, Pos2, Response, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, pos2,
    vec2,
};

/// How near the pointer has to come to a small actor, in points.
const REACH: f32 = 11.0;
/// Zoom for each point of the wheel.
const WHEEL_ZOOM: f32 = 0.004;

/// What the pointer is in the middle of.
#[derive(Default)]
pub(super) struct Hand {
    /// The cell that a stroke has come to.
    stroke: Option<Cell>,
    /// What is being dragged, and where it was picked up.
    held: Option<(Identity, Cell)>,
    /// The cell of a mark that was clicked on the timeline, with its tick.
    pub spotlight: Option<(u64, Cell)>,
    /// Where the map was last drawn.
    pub projection: Option<Projection>,
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, world: &World) {
    let (mut rect, style) = (ui.available_rect_before_wrap(), desk.style());
    if desk.presenting {
        let (above, bar) = rect.split_top_bottom_at_y(rect.max.y - caption::HEIGHT);
        caption::paint(ui.painter(), bar, world, &desk.player, style);
        rect = above;
    }
    if !rect.is_positive() {
        return;
    }
    let response = ui.allocate_rect(rect, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, desk.say("World", "Welt")));
    let projections = stage::paint(ui.painter(), rect, world, &desk.player, style, Words::All);
    desk.hand.projection = projections.first().copied();
    if let (Some((_, cell)), Some(projection)) =
        (desk.hand.spotlight.filter(|(tick, _)| *tick == desk.player.tick()), projections.first())
    {
        let centre = projection.cell_rect(cell).center();
        ui.painter_at(rect).circle_stroke(centre, projection.scale.max(18.0), (3.0, style.theme.accent()));
    }
    let mut status = activity(desk, world);
    if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
        let anchor = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let side = projections.iter().position(|projection| projection.viewport.contains(anchor)).unwrap_or(0);
        let projection = projections[side];
        move_camera(ui, &response, desk, &projection, pointer);
        use_tool(ui, &response, desk, world, &projection, pointer);
        let seen = desk.player.rival().filter(|_| side == 1).map_or(world, |(rival, _)| rival);
        status = status.or_else(|| describe(seen, projection.cell_at(pointer)));
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        (desk.hand.stroke, desk.hand.held) = (None, None);
    }
    if let Some(status) = status {
        let galley = ui.painter().layout_no_wrap(
            status.get(style.language).into(),
            FontId::proportional(13.0),
            style.theme.text(),
        );
        // Below the heading of a comparison.
        let top = projections.first().map_or(rect.top(), |projection| projection.viewport.top());
        let plate = Align2::RIGHT_TOP.anchor_size(pos2(rect.right() - 6.0, top + 6.0), galley.size() + vec2(14.0, 6.0));
        ui.painter_at(rect).rect_filled(plate, 5.0, style.theme.panel());
        ui.painter_at(rect).galley(plate.min + vec2(7.0, 3.0), galley, style.theme.text());
    }
}

/// Why the world stands still although it should move.
fn activity(desk: &Desk, world: &World) -> Option<Text> {
    if let Some(tick) = desk.player.seeking() {
        return Some(text!("Going to tick {tick}…", "Unterwegs zu Takt {tick}…"));
    }
    let percent = world.get_resource::<PlanProgress>().map_or(0.0, |progress| (progress.0.fraction() * 100.0).floor());
    (desk.player.is_working() && rules(world).listing(world).is_none() && world.resource::<ExternalBots>().0.is_empty())
        .then(|| text!("Planning… {percent} %", "Planung… {percent} %"))
}

fn describe(world: &World, cell: Cell) -> Option<Text> {
    let occupancy = world.resource::<Occupancy>();
    let pieces = occupancy.top_down(cell).filter_map(|occupant| Piece::of(world, occupant.entity));
    let words = pieces.fold(Text::same(cell), |all, piece| all.join("  ·  ", rules(world).call(&piece)));
    match occupancy.stack(cell).count() {
        _ if !occupancy.size().contains(cell) => None,
        0 | 1 => Some(words),
        count => Some(words.join("  ·  ", text!("{count} in all", "{count} insgesamt"))),
    }
}

fn move_camera(ui: &Ui, response: &Response, desk: &mut Desk, projection: &Projection, pointer: Pos2) {
    let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * WHEEL_ZOOM).exp());
    if factor != 1.0 && response.hovered() {
        desk.player.camera.zoom_at(projection.to_map(pointer), factor, projection.map);
    }
    let with_bare_hand = desk.tool == Tool::Select && desk.hand.held.is_none();
    if response.dragged() && (with_bare_hand || !response.dragged_by(PointerButton::Primary)) {
        desk.player.camera.pan(-response.drag_delta() / projection.scale, projection.map);
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
}

/// What the pointer means: the thing under it, or a small one close by.
fn grab(world: &World, projection: &Projection, pointer: Pos2) -> Option<(Identity, Cell)> {
    let (occupancy, under) = (world.resource::<Occupancy>(), projection.cell_at(pointer));
    let distance = |cell: &Cell| projection.cell_rect(*cell).center().distance(pointer);
    let near = under
        .around((REACH / projection.scale).ceil().min(8.0) as i32)
        .filter(|cell| *cell == under || distance(cell) <= REACH);
    let found = near.filter_map(|cell| Some((edit::draggable(occupancy, cell)?.identity, cell)));
    found.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
}

fn use_tool(ui: &Ui, response: &Response, desk: &mut Desk, world: &World, projection: &Projection, pointer: Pos2) {
    let (cell, occupancy, theme) = (projection.cell_at(pointer), world.resource::<Occupancy>(), desk.settings.theme);
    let (pressed, down) = ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
    let is_active = response.clicked() || (down && response.is_pointer_button_down_on());
    let mut outline = theme.accent();
    match desk.tool {
        Tool::Select => {
            if pressed {
                desk.hand.held =
                    grab(world, projection, ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer));
            }
            if response.clicked() {
                desk.player.selected =
                    desk.hand.held.map(|(held, _)| held).filter(|held| held.kind.role == Role::Mover);
                desk.player.camera.followed = None;
            }
            if let Some((held, picked_up)) = desk.hand.held.filter(|_| response.dragged() || response.drag_stopped()) {
                // A mover may have walked on since it was picked up.
                let mover = world.resource::<Roster>().find(held).and_then(|entity| world.get::<Cell>(entity));
                let from = mover.copied().unwrap_or(picked_up);
                if from != cell && edit::check_room(world, held.kind, cell).is_err() {
                    outline = theme.tone(Tone::Bad);
                }
                let ghost = egui::Rect::from_center_size(pointer, egui::Vec2::splat(projection.scale.max(24.0)));
                crate::view::looks::paint_kind(
                    ui.painter(),
                    ghost,
                    crate::view::looks::of(rules(world)),
                    held.kind,
                    held.tag,
                    theme,
                );
                if response.drag_stopped_by(PointerButton::Primary) && from != cell {
                    desk.edit(Edit::Drag { from, to: cell });
                }
            } else if grab(world, projection, pointer).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
        }
        Tool::Turn if response.clicked() => desk.edit(Edit::Turn { cell }),
        Tool::Paint(..) | Tool::Erase if is_active => {
            for cell in stroke(desk.hand.stroke.replace(cell), cell).filter(|cell| occupancy.size().contains(*cell)) {
                match desk.tool {
                    // Going over what is painted already is no mistake.
                    Tool::Paint(kind, _)
                        if occupancy.find(kind, cell).is_some()
                            && (kind.role == Role::Terrain || response.dragged()) => {}
                    Tool::Paint(kind, tag) => desk.edit(Edit::Paint { kind: kind.name.into(), tag, cell }),
                    _ if occupancy.top_down(cell).next().is_some() => desk.edit(Edit::Erase { cell }),
                    _ => {}
                }
            }
        }
        _ => {}
    }
    if occupancy.size().contains(cell) {
        ui.painter_at(projection.viewport).rect_stroke(
            projection.cell_rect(cell),
            2.0,
            (1.5, outline),
            StrokeKind::Outside,
        );
    }
}

/// The cells after `from` up to `to`, joined at their sides, so that a quick stroke makes a wall that holds.
fn stroke(from: Option<Cell>, to: Cell) -> impl Iterator<Item = Cell> {
    let start = from.unwrap_or(to);
    let (across, down) = (i64::from((to.x - start.x).abs()), i64::from((to.y - start.y).abs()));
    let walk = std::iter::successors(Some(start), move |cell| {
        let (gone_across, gone_down) = (i64::from((cell.x - start.x).abs()), i64::from((cell.y - start.y).abs()));
        let step = cell.step_toward(to);
        let sideways = (2 * gone_across + 1) * down < (2 * gone_down + 1) * across;
        (*cell != to).then(|| *cell + if sideways { Step::new(step.x, 0) } else { Step::new(0, step.y) })
    });
    walk.skip(usize::from(from.is_some())).take(2 * MAX_SIDE as usize)
}
