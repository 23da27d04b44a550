//! The panels in a harness, with a hand that clicks, drags and types.

use super::app::TestApp;
use crate::sim::Cell;
use crate::ui::dropped_files::FileDropped;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::layout;
use crate::ui::world::viewport::Viewport;
use crate::view::offscreen::frame::{Frame, Textures};
use crate::view::offscreen::picture::{Picture, PictureSize};
use crate::view::offscreen::raster::Rasteriser;
use crate::view::projection::Projection;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::prelude::{Commands, Message, ResMut};
use egui::TexturesDelta;
use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Ui};
use egui_kittest::Harness;
use egui_kittest::TestRenderer;
use egui_kittest::kittest::Queryable;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

pub(super) struct Window(pub Harness<'static, TestApp>, SeenTextures);

/// Keeps what the harness would send to a graphics card.
#[derive(Clone, Default)]
struct SeenTextures(Rc<RefCell<Textures>>);

impl TestRenderer for SeenTextures {
    fn handle_delta(&mut self, delta: &mut TexturesDelta) {
        self.0.borrow_mut().follow(delta);
        delta.clear();
    }
}

impl Window {
    pub fn open(source: &str, home: &Path) -> Self {
        Self::of(TestApp::open(source, home))
    }

    pub fn of(app: TestApp) -> Self {
        let frame = |ui: &mut Ui, app: &mut TestApp| {
            app.0.update();
            layout::show(ui, app.0.world_mut());
        };
        let textures = SeenTextures::default();
        let harness = Harness::builder()
            .renderer(textures.clone())
            .with_size([1280.0, 1300.0])
            .with_step_dt(0.02);
        let mut window = Self(harness.build_ui_state(frame, app), textures);
        window.settle();
        window
    }

    pub fn settle(&mut self) {
        self.0.run_steps(4);
        self.app().settle();
        self.0.run_steps(2);
    }

    pub fn app(&mut self) -> &mut TestApp {
        self.0.state_mut()
    }

    pub fn world(&self) -> &World {
        self.0.state().world()
    }

    /// What is on the screen, drawn as a film is.
    pub fn picture(&self) -> Arc<Picture> {
        let screen = self.0.ctx.content_rect();
        let size = PictureSize::new(screen.width() as u32, screen.height() as u32);
        let primitives = self.0.ctx.tessellate(self.0.output().shapes.clone(), 1.0);
        let frame = Frame::fitted(
            primitives,
            &self.1.0.borrow(),
            screen,
            size,
            egui::Color32::BLACK,
        );
        Rasteriser::new(size).draw(&frame)
    }

    pub fn projection(&self) -> Option<Projection> {
        self.0.state().resource::<Viewport>().projection
    }

    /// As if it had been typed into the file dialog.
    pub fn pick(&mut self, path: PathBuf) {
        let accept = move |mut picker: ResMut<FilePicker>, mut commands: Commands| {
            assert!(picker.is_open());
            picker.accept(path.clone(), &mut commands);
        };
        self.app().0.world_mut().run_system_once(accept).unwrap();
        self.settle();
    }

    /// The same, for a dialog that is opened by this request.
    pub fn pick_for(&mut self, request: impl Message, path: PathBuf) {
        self.app().post(request);
        self.settle();
        self.pick(path);
    }

    pub fn drop_file(&mut self, path: PathBuf) {
        self.app().post(FileDropped(path));
        self.settle();
    }

    pub fn click(&mut self, label: &str) {
        self.0.get_by_role_and_label(Role::Button, label).click();
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn drag(&mut self, points: &[Pos2]) {
        self.stroke(points);
        self.settle();
    }

    /// Presses at the first point and lets go at the last.
    pub fn stroke(&mut self, points: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = points.iter().copied().map(Event::PointerMoved);
        for event in [Event::PointerMoved(points[0]), button(points[0], true)]
            .into_iter()
            .chain(moves)
            .chain([button(points[points.len() - 1], false)])
        {
            self.0.event(event);
            self.0.step();
        }
    }

    pub fn drag_cells(&mut self, cells: &[(i32, i32)]) {
        let projection = self.projection().unwrap();
        self.drag(
            &cells
                .iter()
                .map(|(x, y)| projection.cell_rect(Cell::new(*x, *y)).center())
                .collect::<Vec<_>>(),
        );
    }

    pub fn type_number(&mut self, label: &str, number: &str) {
        self.0
            .get_by_role_and_label(Role::SpinButton, label)
            .focus();
        self.settle();
        self.0.event(Event::Text(number.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    pub fn play_to(&mut self, tick: u64) {
        self.app().go_to(tick);
        self.settle();
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }
}

pub(super) fn with_window(source: &str, test: impl FnOnce(&mut Window, &Path)) {
    let home = tempfile::tempdir().unwrap();
    test(&mut Window::open(source, home.path()), home.path());
}
