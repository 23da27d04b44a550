//! Painting the worlds of an exercise: the start of each, and its goal.

use crate::lessons::course::Course;
use crate::sim::{
    Cell, Edit, Layout, Piece, Role, Size, Task, TaskCase, Tone, WorldSpec, WorldType, looks_alike,
};
use crate::text::{Phrase, text};
use crate::ui::command::UiCommand;
use crate::ui::context::PanelContext;
use crate::ui::tooltip::Tip;
use crate::ui::widgets::{self, BUTTON_SIDE, icon_button, picture_button};
use crate::ui::world::tools::Tool;
use crate::view::art::Sprite;
use crate::view::board::Look;
use crate::view::look::paint_kind;
use crate::view::miniature::Miniature;
use crate::view::theme::bold;
use egui::{
    Button, DragValue, Response, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use std::sync::Arc;

const MAP_HEIGHT: f32 = 190.0;
/// A larger one is made in the world's own tab, and written into the file.
const MAX_PAINTED_SIDE: i32 = 40;
const MAX_UNDONE: usize = 50;

#[derive(Default)]
pub(super) struct CaseEditor {
    chosen: usize,
    tool: Tool,
    /// Where the stroke was last.
    last_cell: Option<Cell>,
    /// The worlds before each stroke, and whose they are.
    earlier: Vec<Vec<TaskCase>>,
    owner: Option<egui::Id>,
}

impl CaseEditor {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        cases: &mut Vec<TaskCase>,
        course: &Course,
        look: &dyn Look,
    ) {
        if self.owner.replace(ui.id()) != Some(ui.id()) {
            *self = Self {
                owner: self.owner,
                ..Self::default()
            };
        }
        if cases.is_empty() {
            return;
        }
        let before = cases.clone();
        let continues_stroke = self.last_cell.is_some();
        self.chosen = self.chosen.min(cases.len() - 1);
        widgets::wrapped_row(ui, |ui| self.choose_case(ui, panel, cases));
        let mut undoes = false;
        widgets::wrapped_row(ui, |ui| {
            self.tools(ui, panel, course.world_type, look);
            undoes = ui
                .add_enabled_ui(!self.earlier.is_empty(), |ui| {
                    icon_button(
                        ui,
                        Sprite::UNDO,
                        panel.say(Phrase(
                            "Take the last change back",
                            "Letzte Änderung zurücknehmen",
                        )),
                        false,
                    )
                })
                .inner
                .clicked();
            ui.add_space(12.0);
            resize(ui, panel, &mut cases[self.chosen], course.world_type);
        });
        self.maps(ui, panel, &mut cases[self.chosen], course, look);

        if undoes {
            *cases = self.earlier.pop().unwrap_or(before);
        } else if *cases != before && !continues_stroke {
            self.earlier
                .drain(..self.earlier.len().saturating_sub(MAX_UNDONE));
            self.earlier.push(before);
        }
    }

    fn choose_case(&mut self, ui: &mut Ui, panel: &PanelContext, cases: &mut Vec<TaskCase>) {
        ui.label(RichText::new(panel.say(Phrase("Worlds", "Welten"))).font(bold(14.0)));
        for (number, case) in cases.iter().enumerate() {
            let remark = if case.is_hidden {
                panel.say(Phrase(" (hidden)", " (verborgen)"))
            } else {
                ""
            };
            if ui
                .add(Button::new(format!("{}{remark}", number + 1)).selected(number == self.chosen))
                .clicked()
            {
                self.chosen = number;
            }
        }
        let add = ui.add_enabled(
            cases.len() < Task::MAX_CASES,
            Button::new(panel.say(Phrase("+ World", "+ Welt"))),
        );
        if add
            .tip(panel.say(Phrase(
                "A copy of this one, to change",
                "Eine Kopie von dieser, zum Ändern",
            )))
            .clicked()
        {
            cases.push(cases[self.chosen].clone());
            self.chosen = cases.len() - 1;
        }
        // Pupils have to be shown one.
        let has_other_shown = cases
            .iter()
            .enumerate()
            .any(|(number, case)| number != self.chosen && !case.is_hidden);
        ui.add_enabled_ui(has_other_shown, |ui| {
            let hidden = ui.checkbox(
                &mut cases[self.chosen].is_hidden,
                panel.say(Phrase("hidden", "verborgen")),
            );
            hidden.tip(panel.say(Phrase(
                "It counts, but pupils are not shown it. One world has to be shown.",
                "Sie zählt, wird der Klasse aber nicht gezeigt. Eine Welt muss sichtbar bleiben.",
            )));
            if icon_button(
                ui,
                Sprite::TRASH,
                panel.say(Phrase("Delete this world", "Diese Welt löschen")),
                false,
            )
            .clicked()
            {
                cases.remove(self.chosen);
                self.chosen = self.chosen.saturating_sub(1);
            }
        });
    }

    fn tools(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        world_type: &WorldType,
        look: &dyn Look,
    ) {
        let language = panel.language();
        let plain = [
            (Tool::Select, UiCommand::Select),
            (Tool::Erase, UiCommand::Erase),
        ];
        for (tool, command) in plain
            .into_iter()
            .chain(world_type.can_turn.then_some((Tool::Turn, UiCommand::Turn)))
        {
            let label = command.label().get(language);
            let face = |ui: &Ui, rect: egui::Rect, ink| {
                command.icon().paint(ui.painter(), rect.shrink(6.0), ink)
            };
            if picture_button(ui, BUTTON_SIDE, label, self.tool == tool, face)
                .tip(label)
                .clicked()
            {
                self.tool = tool;
            }
        }
        for &kind in world_type.kinds.iter().filter(|kind| kind.is_paintable()) {
            let label = text!("Paint", "Malen").join(": ", kind.label);
            let face = |ui: &Ui, rect: egui::Rect, _| {
                paint_kind(ui.painter(), rect.shrink(3.0), look, kind, 0, panel.theme())
            };
            if picture_button(
                ui,
                BUTTON_SIDE,
                label.get(language),
                self.tool == Tool::Paint(kind, 0),
                face,
            )
            .tip(label.get(language))
            .clicked()
            {
                self.tool = Tool::Paint(kind, 0);
            }
        }
    }

    fn maps(
        &mut self,
        ui: &mut Ui,
        panel: &PanelContext,
        case: &mut TaskCase,
        course: &Course,
        look: &dyn Look,
    ) {
        let world_type = course.world_type;
        ui.columns_const(|[left, right]| {
            let (start, miniature) = map(
                left,
                panel,
                Phrase("Start", "Anfang"),
                &case.start,
                world_type,
                look,
            );
            if let Some(edit) = self.stroke(&start, &miniature) {
                paint_start(case, &edit, world_type);
            }
            let Some(goal) = &mut case.goal else {
                right.weak(course.fixed_goal.map_or("", |goal| panel.say(goal)));
                return;
            };
            let (response, miniature) =
                map(right, panel, Phrase("Goal", "Ziel"), goal, world_type, look);
            if let Some(changed) = self
                .stroke(&response, &miniature)
                .and_then(|edit| edited(goal, &edit, world_type))
            {
                *goal = changed;
            }
            goal_remark(right, panel, &case.start, goal);
        });
        if !ui.input(|input| input.pointer.primary_down()) {
            self.last_cell = None;
        }
    }

    /// One edit for each cell that the pointer comes to.
    fn stroke(&mut self, response: &Response, map: &Miniature) -> Option<Edit> {
        let is_pressed = response.is_pointer_button_down_on() || response.clicked();
        let cell = map.cell_at(response.interact_pointer_pos().filter(|_| is_pressed)?)?;
        let last = self.last_cell.replace(cell);
        match self.tool {
            _ if last == Some(cell) => None,
            Tool::Select => Some(Edit::Drag {
                from: last?,
                to: cell,
            }),
            Tool::Erase => Some(Edit::Erase { cell }),
            Tool::Turn => Some(Edit::Turn { cell }),
            Tool::Paint(kind, tag) => Some(Edit::Paint {
                kind: kind.name.into(),
                tag,
                cell,
            }),
        }
    }
}

fn map(
    ui: &mut Ui,
    panel: &PanelContext,
    name: Phrase,
    map: &Layout,
    world_type: &WorldType,
    look: &dyn Look,
) -> (Response, Miniature) {
    let name = name.get(panel.language());
    ui.weak(name);
    let size = Miniature::fitting(map.size, vec2(ui.available_width() - 2.0, MAP_HEIGHT), 36.0);
    let (rect, response) = ui
        .with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
            ui.allocate_exact_size(size, Sense::click_and_drag())
        })
        .inner;
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, name));
    let miniature = Miniature::new(rect, map.size);
    miniature.paint(ui.painter(), map, world_type, look, panel.theme());
    if let Some(cell) = response
        .hover_pos()
        .and_then(|point| miniature.cell_at(point))
    {
        ui.painter().rect_stroke(
            miniature.cell_rect(cell),
            2.0,
            (1.5, panel.theme().accent()),
            StrokeKind::Inside,
        );
    }
    (response, miniature)
}

fn goal_remark(ui: &mut Ui, panel: &PanelContext, start: &Layout, goal: &Layout) {
    let has_mover = goal
        .pieces
        .iter()
        .any(|piece| piece.kind.role == Role::Mover);
    if looks_alike(start, goal) {
        let words = panel.say(Phrase(
            "Still the same as the start. Paint it, or take it from the solution.",
            "Das Ziel sieht noch aus wie der Anfang. Male es, oder übernimm es aus der Lösung.",
        ));
        ui.colored_label(panel.theme().tone(Tone::Warning), words);
    } else if has_mover {
        ui.weak(panel.say(Phrase(
            "The ladybug’s place and direction count. Erase her from the goal if they should not.",
            "Platz und Richtung des Käfers zählen. Radiere ihn im Ziel, wenn sie egal sind.",
        )));
    } else {
        ui.weak(panel.say(Phrase(
            "It does not matter where the ladybug ends.",
            "Wo der Käfer am Ende steht, ist egal.",
        )));
    }
}

/// By the world's own rules, so that a map is always one that it can run. `None` if they refuse.
fn edited(map: &Layout, edit: &Edit, world_type: &'static WorldType) -> Option<Arc<Layout>> {
    let mut world = WorldSpec::new(world_type)
        .with_map(map.clone())
        .build()
        .ok()?
        .spawn();
    edit.apply(&mut world).ok()?;
    built(Layout::of(&world), world_type)
}

fn built(map: Layout, world_type: &'static WorldType) -> Option<Arc<Layout>> {
    Some(
        WorldSpec::new(world_type)
            .with_map(map)
            .build()
            .ok()?
            .layout,
    )
}

/// A goal that has not been painted yet goes along, and any other keeps the same terrain.
fn paint_start(case: &mut TaskCase, edit: &Edit, world_type: &'static WorldType) {
    let Some(start) = edited(&case.start, edit, world_type) else {
        return;
    };
    if let Some(goal) = &mut case.goal {
        let is_terrain = |piece: &Piece| piece.kind.role == Role::Terrain;
        let terrain = |map: &Layout| map.without(|piece| !is_terrain(piece));
        if looks_alike(goal, &case.start) {
            *goal = start.clone();
        } else if looks_alike(&terrain(goal), &terrain(&case.start)) {
            let mut merged = terrain(&start);
            let others = goal.without(|piece| {
                is_terrain(piece) || merged.pieces.iter().any(|wall| wall.cell == piece.cell)
            });
            merged.pieces.extend(others.pieces);
            *goal = built(merged, world_type).unwrap_or(goal.clone());
        }
    }
    case.start = start;
}

fn resize(ui: &mut Ui, panel: &PanelContext, case: &mut TaskCase, world_type: &'static WorldType) {
    let mut size = case.start.size;
    for (name, side) in [
        (panel.say(Phrase("Width", "Breite")), &mut size.width),
        (panel.say(Phrase("Height", "Höhe")), &mut size.height),
    ] {
        let label = ui.label(name);
        let most = MAX_PAINTED_SIDE.max(*side);
        ui.add(
            DragValue::new(side)
                .range(1..=most)
                .speed(0.1)
                .update_while_editing(false),
        )
        .labelled_by(label.id);
    }
    if size == case.start.size {
        return;
    }
    let goal = case
        .goal
        .as_ref()
        .map(|goal| resized(goal, size, world_type));
    if let (Some(start), None | Some(Some(_))) = (resized(&case.start, size, world_type), &goal) {
        case.start = start;
        case.goal = goal.flatten();
    }
}

/// What falls outside is dropped, but a mover comes to the nearest cell.
fn resized(map: &Layout, size: Size, world_type: &'static WorldType) -> Option<Arc<Layout>> {
    let single = |piece: &Piece| {
        piece
            .cells()
            .map(|cell| Piece {
                cell,
                extent: Size::ONE,
                ..*piece
            })
            .collect::<Vec<_>>()
    };
    let (mut pieces, outside): (Vec<Piece>, Vec<Piece>) = map
        .pieces
        .iter()
        .flat_map(single)
        .partition(|piece| size.contains(piece.cell));
    for mover in outside
        .into_iter()
        .filter(|piece| piece.kind.role == Role::Mover)
    {
        let free = size
            .cells()
            .filter(|cell| pieces.iter().all(|piece| piece.cell != *cell));
        let cell = free.min_by_key(|cell| cell.distance(mover.cell))?;
        pieces.push(Piece { cell, ..mover });
    }
    built(Layout::new(size, pieces), world_type)
}
