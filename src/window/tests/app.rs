//! The app without its window. Each frame is a twentieth of a second.

use crate::document::background::Progress;
use crate::document::backup::Backup;
use crate::document::backup_folder::BackupFolder;
use crate::document::catalog::Catalog;
use crate::document::entity::{Closing, Document, Shown};
use crate::document::late_files::LateWriter;
use crate::document::requests::OpenRequest;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::scene::Scene;
use crate::document::typed_code::TypedCode;
use crate::document::{HandleRequests, shut_down};
use crate::playback::pace::TickBudget;
use crate::playback::requests::PlaybackRequest;
use crate::sim::testing::digest;
use crate::sim::{Cell, Edit, Simulation, Value, clock, world_type};
use crate::ui::file_dialog::commands::SaveAs;
use crate::ui::home::Home;
use crate::ui::screen::Screen;
use crate::window::add_product;
use crate::worlds;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) struct TestApp(pub App);

impl TestApp {
    /// Paused at tick 0.
    pub fn open(source: impl AsRef<Path>, home: &Path) -> Self {
        let catalog = worlds::registry().resource::<Catalog>().clone();
        let scene = Scene::open(source.as_ref(), &catalog, None).unwrap();
        Self::of_scene(scene, source.as_ref(), home)
    }

    pub fn of_scene(scene: Scene, source: &Path, home: &Path) -> Self {
        Self::at_home(scene, source, Home::within(home))
    }

    pub fn at_home(scene: Scene, source: &Path, home: Home) -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, StatesPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )));
        add_product(&mut app, scene, source, Screen::Working, home).unwrap();
        // A frame waits for every brain, so that a test does not depend on the machine's speed.
        app.world_mut().resource_mut::<TickBudget>().a_frame = Duration::from_secs(3600);
        let mut app = Self(app);
        app.shown_mut::<Document>().opens_paused = true;
        app.settle();
        app
    }

    pub fn documents(&self) -> Vec<EntityRef<'_>> {
        let world = self.0.world();
        let mut query = world
            .try_query_filtered::<EntityRef, With<Document>>()
            .unwrap();
        let mut documents: Vec<_> = query.iter(world).collect();
        documents.sort_by_key(|document| document.get::<Document>().unwrap().opened);
        documents
    }

    pub fn shown_document(&self) -> EntityRef<'_> {
        self.documents()
            .into_iter()
            .find(EntityRef::contains::<Shown>)
            .unwrap()
    }

    pub fn shown<C: Component>(&self) -> &C {
        self.shown_document().get().unwrap()
    }

    pub fn shown_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, C> {
        let document = self.shown_document().id();
        self.0.world_mut().get_mut(document).unwrap()
    }

    pub fn resource<R: Resource>(&self) -> &R {
        self.0.world().resource()
    }

    pub fn resource_mut<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, R> {
        self.0.world_mut().resource_mut()
    }

    /// That of the shown simulation.
    pub fn world(&self) -> &World {
        self.shown::<Simulation>().world()
    }

    pub fn digest(&mut self) -> u64 {
        digest(self.shown_mut::<Simulation>().world_mut())
    }

    pub fn tick(&self) -> u64 {
        clock(self.world()).tick
    }

    /// What the editor shows.
    pub fn code(&self) -> String {
        let listing = world_type(self.world())
            .program
            .unwrap()
            .listing(self.world())
            .unwrap();
        let typed = self.shown::<TypedCode>().source();
        typed.unwrap_or(&listing.source).text().into()
    }

    pub fn backups(&self) -> Vec<PathBuf> {
        self.resource::<BackupFolder>()
            .list()
            .into_iter()
            .map(|entry| entry.path)
            .collect()
    }

    pub fn is_busy(&mut self) -> bool {
        let world = self.0.world_mut();
        let mut waited_for = world.query_filtered::<(), Or<(With<Progress>, With<Closing>)>>();
        waited_for.iter(world).next().is_some()
    }

    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        while calm_frames < 3 {
            self.0.update();
            calm_frames = if self.is_busy() { 0 } else { calm_frames + 1 };
        }
    }

    /// The clock stands still while the disk works, so a test does not depend on its speed.
    pub fn pass_frame(&mut self) {
        self.0.update();
        self.finish_writing();
    }

    pub fn finish_writing(&mut self) {
        while self.resource::<LateWriter>().is_writing() {
            self.0.world_mut().run_schedule(HandleRequests);
        }
    }

    pub fn wait_a_second(&mut self) {
        for _ in 0..20 {
            self.pass_frame();
        }
    }

    /// As `kill -9` would, it ends without a further frame.
    pub fn kill(&mut self) {
        self.finish_writing();
        self.0 = App::empty();
    }

    pub fn wait_for_backups(&mut self) {
        while self
            .documents()
            .iter()
            .any(|document| document.get::<Backup>().unwrap().is_due())
        {
            self.0.update();
        }
    }

    /// It is carried out in the next frame.
    pub fn post(&mut self, request: impl Message) {
        self.0.world_mut().write_message(request);
    }

    pub fn send(&mut self, request: impl Message) {
        self.post(request);
        self.settle();
    }

    pub fn change(&mut self, change: Change) {
        self.send(ChangeRequest::from(change));
    }

    pub fn edit(&mut self, edit: Edit) {
        self.change(Change::Edit(edit));
    }

    pub fn set(&mut self, key: &str, value: Value) {
        self.edit(Edit::Set {
            key: key.into(),
            value,
        });
    }

    pub fn paint(&mut self, kind: &str, cell: Cell) {
        self.edit(Edit::Paint {
            kind: kind.into(),
            tag: 0,
            cell,
        });
    }

    /// No frame passes, so the text has not reached the world.
    pub fn type_code(&mut self, code: impl Into<String>) {
        self.shown_mut::<TypedCode>().set(code.into().into());
    }

    pub fn go_to(&mut self, tick: u64) {
        self.send(PlaybackRequest::GoTo(tick));
    }

    pub fn open_source(&mut self, source: impl Into<PathBuf>) {
        self.send(OpenRequest::Source(source.into()));
        self.send(PlaybackRequest::Pause);
    }

    pub fn save_as(&mut self, path: &Path) {
        self.send(SaveAs::file(path.into()));
    }
}

impl Drop for TestApp {
    fn drop(&mut self) {
        if !std::thread::panicking() && self.0.world().contains_resource::<Catalog>() {
            shut_down(self.0.world_mut());
        }
    }
}
