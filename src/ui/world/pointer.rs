//! The tools under the pointer: select, drag, turn, paint and erase.

use super::tools::Tool;
use crate::playback::requests::ViewRequest;
use crate::sim::editing::{check_room, draggable};
use crate::sim::{Cell, Edit, Identity, MAX_SIDE, Occupancy, Role, Roster, Step, Tone};
use crate::ui::context::PanelContext;
use crate::view::anchor::Anchored;
use crate::view::board::Look;
use crate::view::look::paint_kind;
use crate::view::projection::{Projection, cell_of, middle, square};
use bevy::prelude::*;
use egui::{CursorIcon, PointerButton, Pos2, Rect, Response, Shape, StrokeKind, Ui, Vec2};

/// How near the pointer has to come to a small actor, in points.
const REACH: f32 = 11.0;

/// In a diorama, the pointer may be on something so many cells above the ground. Highest first.
const HEIGHTS: [f32; 2] = [0.55, 0.25];

/// What the pointer is in the middle of while its button is down.
#[derive(Resource, Default)]
pub(crate) struct Grip {
    /// The cell that a stroke has come to.
    stroke: Option<Cell>,
    /// What is being dragged, and where it was picked up.
    held: Option<(Identity, Cell)>,
    /// That of what the button went down on. Erasing it must not slip to the cell behind.
    height: Option<f32>,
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
    /// A brush paints on the ground. The other tools mean what stands in front of that.
    pub fn cell(&self, tool: Tool, grip: &Grip) -> Cell {
        let height = match tool {
            Tool::Paint(..) => 0.0,
            _ => grip
                .height
                .unwrap_or_else(|| height_at(self.world, self.projection, self.position)),
        };
        cell_of(self.projection.to_map_at(self.position, height))
    }

    pub fn use_tool(&self, tool: Tool, grip: &mut Grip, panel: &mut PanelContext) {
        let is_down = self.ui.input(|input| input.pointer.primary_down())
            && self.response.is_pointer_button_down_on();
        if self.ui.input(|input| input.pointer.primary_pressed()) {
            let origin = self.ui.input(|input| input.pointer.press_origin());
            grip.height = Some(height_at(
                self.world,
                self.projection,
                origin.unwrap_or(self.position),
            ));
        }
        let cell = self.cell(tool, grip);
        let mut tone = Tone::Neutral;
        match tool {
            Tool::Select => tone = self.select_and_drag(grip, panel),
            Tool::Turn if self.response.clicked() => panel.edit(Edit::Turn { cell }),
            Tool::Paint(..) | Tool::Erase if is_down || self.response.clicked() => {
                self.brush(tool, grip, panel)
            }
            _ => {}
        }
        if self.projection.map.contains(cell) {
            let outline = (1.5, panel.theme().tone(tone));
            let painter = self.ui.painter_at(self.projection.viewport);
            match self.projection.lens {
                Some(_) => painter.add(Shape::closed_line(
                    self.projection.corners(square(cell)).into(),
                    outline,
                )),
                None => painter.rect_stroke(
                    self.projection.cell_rect(cell),
                    2.0,
                    outline,
                    StrokeKind::Outside,
                ),
            };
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
        let to = self.cell(Tool::Select, grip);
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
        let reached = self.cell(tool, grip);
        let cells = stroke(grip.stroke.replace(reached), reached);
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

/// At which the pointer meets something that stands up, or else 0.
fn height_at(world: &World, projection: &Projection, pointer: Pos2) -> f32 {
    let occupancy = world.resource::<Occupancy>();
    let meets = |height: &f32| {
        let place = projection.to_map_at(pointer, *height);
        let cell = cell_of(place);
        let is_barrier = occupancy.size().contains(cell) && !occupancy.is_walkable(cell);
        let is_piece = place.distance(middle(cell)) < 0.42 && draggable(occupancy, cell).is_some();
        match projection.lens {
            Some(lens) if is_barrier => lens.bulk.has_upright_terrain,
            _ => is_piece && *height < HEIGHTS[0],
        }
    };
    HEIGHTS.into_iter().find(meets).unwrap_or(0.0)
}

/// What the pointer means: the thing under it, or a small one close by.
fn grab(world: &World, projection: &Projection, pointer: Pos2) -> Option<(Identity, Cell)> {
    let occupancy = world.resource::<Occupancy>();
    let under = cell_of(projection.to_map_at(pointer, height_at(world, projection, pointer)));
    let distance = |cell: &Cell| {
        projection
            .to_screen(middle(*cell).raised(HEIGHTS[1]))
            .distance(pointer)
    };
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
