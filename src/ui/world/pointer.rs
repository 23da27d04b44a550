//! The tools under the pointer: select, drag, turn, paint and erase.

use super::tools::Tool;
use crate::playback::requests::ViewRequest;
use crate::sim::editing::{check_room, draggable};
use crate::sim::{Cell, Edit, Identity, MAX_SIDE, Occupancy, Role, Roster, Step, Tone};
use crate::ui::context::PanelContext;
use crate::view::board::Look;
use crate::view::look::paint_kind;
use crate::view::projection::Projection;
use bevy::prelude::*;
use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, StrokeKind, Ui, Vec2};

/// How near the pointer has to come to a small actor, in points.
const REACH: f32 = 11.0;

/// What the pointer is in the middle of while its button is down.
#[derive(Resource, Default)]
pub(crate) struct Grip {
    /// The cell that a stroke has come to.
    stroke: Option<Cell>,
    /// What is being dragged, and where it was picked up.
    held: Option<(Identity, Cell)>,
}

impl Grip {
    pub fn holds_something(&self) -> bool {
        self.held.is_some()
    }
}

/// The pointer over a map, in one frame.
pub(crate) struct Pointer<'a> {
    pub ui: &'a Ui,
    pub response: &'a Response,
    pub projection: &'a Projection,
    pub position: Pos2,
    pub world: &'a World,
    pub look: &'a dyn Look,
}

impl Pointer<'_> {
    fn cell(&self) -> Cell {
        self.projection.cell_at(self.position)
    }

    pub fn use_tool(&self, tool: Tool, grip: &mut Grip, panel: &mut PanelContext) {
        let is_down = self.ui.input(|input| input.pointer.primary_down())
            && self.response.is_pointer_button_down_on();
        let mut tone = Tone::Neutral;
        match tool {
            Tool::Select => tone = self.select_and_drag(grip, panel),
            Tool::Turn if self.response.clicked() => panel.edit(Edit::Turn { cell: self.cell() }),
            Tool::Paint(..) | Tool::Erase if is_down || self.response.clicked() => {
                self.brush(tool, grip, panel)
            }
            _ => {}
        }
        if self.projection.map.contains(self.cell()) {
            let outline = (1.5, panel.theme().tone(tone));
            let painter = self.ui.painter_at(self.projection.viewport);
            painter.rect_stroke(
                self.projection.cell_rect(self.cell()),
                2.0,
                outline,
                StrokeKind::Outside,
            );
        }
    }

    /// Says whether what is held may be put down here.
    fn select_and_drag(&self, grip: &mut Grip, panel: &mut PanelContext) -> Tone {
        let Self {
            ui,
            response,
            projection,
            position,
            world,
            look,
        } = *self;
        if ui.input(|input| input.pointer.primary_pressed()) {
            let origin = ui
                .input(|input| input.pointer.press_origin())
                .unwrap_or(position);
            grip.held = grab(world, projection, origin);
        }
        if response.clicked() {
            let actor = grip
                .held
                .map(|(held, _)| held)
                .filter(|held| held.kind.role == Role::Mover);
            panel.send(ViewRequest::Select(actor));
        }
        let Some((held, picked_up)) = grip
            .held
            .filter(|_| response.dragged() || response.drag_stopped())
        else {
            if grab(world, projection, position).is_some() {
                ui.ctx().set_cursor_icon(CursorIcon::Grab);
            }
            return Tone::Neutral;
        };
        // A mover may have walked on since it was picked up.
        let mover = world
            .resource::<Roster>()
            .find(held)
            .and_then(|entity| world.get::<Cell>(entity));
        let from = mover.copied().unwrap_or(picked_up);
        let to = self.cell();
        let ghost = Rect::from_center_size(position, Vec2::splat(projection.scale.max(24.0)));
        paint_kind(
            ui.painter(),
            ghost,
            look,
            held.kind,
            held.tag,
            panel.theme(),
        );
        if response.drag_stopped_by(PointerButton::Primary) && from != to {
            panel.edit(Edit::Drag { from, to });
        }
        if from != to && check_room(world, held.kind, to).is_err() {
            Tone::Bad
        } else {
            Tone::Neutral
        }
    }

    fn brush(&self, tool: Tool, grip: &mut Grip, panel: &mut PanelContext) {
        let occupancy = self.world.resource::<Occupancy>();
        let cells = stroke(grip.stroke.replace(self.cell()), self.cell());
        for cell in cells.filter(|cell| occupancy.size().contains(*cell)) {
            match tool {
                // Going over what is painted already is no mistake.
                Tool::Paint(kind, _)
                    if occupancy.find(kind, cell).is_some()
                        && (kind.role == Role::Terrain || self.response.dragged()) => {}
                Tool::Paint(kind, tag) => panel.edit(Edit::Paint {
                    kind: kind.name.into(),
                    tag,
                    cell,
                }),
                _ if occupancy.top_down(cell).next().is_some() => panel.edit(Edit::Erase { cell }),
                _ => {}
            }
        }
    }
}

/// What the pointer means: the thing under it, or a small one close by.
fn grab(world: &World, projection: &Projection, pointer: Pos2) -> Option<(Identity, Cell)> {
    let occupancy = world.resource::<Occupancy>();
    let under = projection.cell_at(pointer);
    let distance = |cell: &Cell| projection.cell_rect(*cell).center().distance(pointer);
    let near = under
        .around((REACH / projection.scale).ceil().min(8.0) as i32)
        .filter(|cell| *cell == under || distance(cell) <= REACH);
    let found = near.filter_map(|cell| Some((draggable(occupancy, cell)?.identity, cell)));
    found.min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
}

/// The cells after `from` up to `to`, joined at their sides, so that a quick stroke makes a wall
/// that holds.
fn stroke(from: Option<Cell>, to: Cell) -> impl Iterator<Item = Cell> {
    let start = from.unwrap_or(to);
    let across = i64::from((to.x - start.x).abs());
    let down = i64::from((to.y - start.y).abs());
    let walk = std::iter::successors(Some(start), move |cell| {
        let gone_across = i64::from((cell.x - start.x).abs());
        let gone_down = i64::from((cell.y - start.y).abs());
        let step = cell.step_toward(to);
        let sideways = (2 * gone_across + 1) * down < (2 * gone_down + 1) * across;
        (*cell != to).then(|| {
            *cell
                + if sideways {
                    Step::new(step.x, 0)
                } else {
                    Step::new(0, step.y)
                }
        })
    });
    walk.skip(usize::from(from.is_some()))
        .take(2 * MAX_SIDE as usize)
}
