//! Random work across documents and windows, against a list of what the user has made.
//!
//! Every stroke, typed line and study is unique. Until it is saved or undone, a document or a backup
//! must hold it.

use super::app::TestApp;
use crate::code::Source;
use crate::document::catalog::Catalog;
use crate::document::parameter_map::{Axis, ParameterMap, Point};
use crate::document::presentation::{MAX_SOUNDS, Presentation, Sound};
use crate::document::recue::add_own_edits;
use crate::document::requests::{Change, TabRequest};
use crate::document::scene::Scene;
use crate::document::shut_down;
use crate::document::typed_code::TypedCode;
use crate::sim::testing::seeded;
use crate::sim::{Cell, Edit, Kind, Occupancy, RunLog, Simulation, Value, mangling, world_type};
use crate::text::Text;
use crate::ui::command::UiCommand;
use bevy::prelude::*;
use proptest::prelude::*;
use std::path::PathBuf;

#[derive(Clone, Debug)]
enum Act {
    Paint,
    Type,
    Measure,
    Voice,
    Title,
    GoTo(u64),
    Give(UiCommand),
    Resize(i64),
    Open(&'static str),
    OpenSaved(usize),
    Resume(usize),
    SwitchWorld(usize),
    SwitchDocument(usize),
    CloseDocument,
    SaveAs(&'static str),
    Undo,
    Redo,
    ReopenWindow,
}

fn acts() -> impl proptest::strategy::Strategy<Value = Act> {
    use proptest::sample::select;
    let commands = [
        UiCommand::Restart,
        UiCommand::NewSeed,
        UiCommand::StartHere,
        UiCommand::Check,
        UiCommand::Save,
    ];
    prop_oneof![
        6 => Just(Act::Paint),
        4 => Just(Act::Type),
        2 => Just(Act::Measure), 3 => select(vec![ Act::Voice, Act::Title]),
        2 => (0..30u64).prop_map(Act::GoTo),
        6 => select(commands.to_vec()).prop_map(Act::Give),
        1 => (20..40i64).prop_map(Act::Resize),
        2 => select(vec!["robots", "kara", "kara-circles", "kara-passes-exit"]).prop_map(Act::Open),
        1 => any::<usize>().prop_map(Act::OpenSaved),
        3 => any::<usize>().prop_map(Act::Resume),
        2 => (0..3usize).prop_map(Act::SwitchWorld),
        2 => any::<usize>().prop_map(Act::SwitchDocument),
        1 => Just(Act::CloseDocument),
        2 => select(vec!["toml", "run", "world", "java"]).prop_map(Act::SaveAs),
        3 => Just(Act::Undo),
        1 => Just(Act::Redo),
        1 => Just(Act::ReopenWindow),
    ]
}

#[derive(Clone, Debug, PartialEq)]
enum Made {
    Stroke(&'static Kind, Cell),
    Line(String),
    /// A study, known by its number of ticks.
    Map(u64),
    Title(String),
    Voice(PathBuf),
}

impl Made {
    fn is_in(&self, log: &RunLog, presentation: &Presentation) -> bool {
        let mut edits = log.edits.iter().map(|dated| &dated.edit);
        match self {
            Self::Stroke(kind, cell) => {
                let stroke = Edit::Paint {
                    kind: kind.name.into(),
                    tag: 0,
                    cell: *cell,
                };
                let mut pieces = log.start.layout.pieces.iter();
                edits.any(|edit| *edit == stroke)
                    || log.planned.iter().any(|planned| planned.edit == stroke)
                    || pieces.any(|piece| {
                        piece.kind == *kind && piece.cells().any(|covered| covered == *cell)
                    })
            }
            Self::Map(ticks) => presentation
                .study
                .as_ref()
                .is_some_and(|map| map.ticks == *ticks),
            Self::Title(title) => presentation
                .title
                .as_ref()
                .is_some_and(|words| words.en.contains(title)),
            Self::Voice(file) => presentation.sounds.iter().any(|sound| sound.file == *file),
            Self::Line(line) => {
                let program = log.start.spec.world_type.program;
                program.is_some_and(|program| {
                    log.start
                        .spec
                        .params
                        .program(program.own_code())
                        .is_some_and(|own| own.text().contains(line))
                })
            }
        }
    }

    fn is_in_document(&self, document: EntityRef) -> bool {
        let typed = document
            .get::<TypedCode>()
            .unwrap()
            .source()
            .map_or("", Source::text);
        matches!(self, Self::Line(line) if typed.contains(line))
            || self.is_in(
                document.get::<Simulation>().unwrap().log(),
                document.get().unwrap(),
            )
    }
}

struct User {
    app: TestApp,
    home: PathBuf,
    saved: Vec<PathBuf>,
    everything: Vec<Made>,
    /// With the document that it was made in, while its window is open.
    unsaved: Vec<(Made, Option<Entity>)>,
}

impl User {
    fn act(&mut self, act: &Act) {
        let shown = self.app.shown_document().id();
        match *act {
            Act::Paint => self.paint(),
            Act::Type => self.type_line(),
            Act::Measure => self.measure(),
            Act::Voice => self.add_voice(),
            Act::Title => self.add_to_title(),
            Act::GoTo(tick) => self.app.go_to(tick),
            Act::Give(command) => self.app.send(command),
            Act::Resize(width) => self.app.set("width", Value::Number(width)),
            Act::Open(source) => self.app.open_source(source),
            Act::OpenSaved(which) => self.open_one_of(&self.saved.clone(), which),
            Act::Resume(which) => self.open_one_of(&self.app.backups(), which),
            Act::SwitchWorld(which) => {
                let world_type = self.app.resource::<Catalog>().worlds()[which];
                self.app.send(TabRequest::ShowWorld(world_type));
            }
            Act::SwitchDocument(which) => {
                let documents = self.app.documents();
                self.app
                    .send(TabRequest::Show(documents[which % documents.len()].id()));
            }
            Act::CloseDocument => self.app.send(TabRequest::Close(shown)),
            Act::SaveAs(extension) => {
                let path = self
                    .home
                    .join(format!("file{}.{extension}", self.saved.len()));
                self.app.save_as(&path);
                self.saved.extend(path.exists().then_some(path));
            }
            Act::Undo => self.undo(),
            Act::Redo => self.redo(),
            Act::ReopenWindow => self.reopen_window(),
        }
    }

    fn open_one_of(&mut self, files: &[PathBuf], which: usize) {
        if !files.is_empty() {
            self.app.open_source(&files[which % files.len()]);
        }
    }

    fn note(&mut self, made: Made) {
        self.everything.push(made.clone());
        self.unsaved
            .push((made, Some(self.app.shown_document().id())));
    }

    fn paint(&mut self) {
        let world = self.app.world();
        let kinds = ["mushroom", "barrier", "water"].map(|name| world_type(world).kind(name).ok());
        let kind = kinds.into_iter().flatten().next().unwrap();
        let occupancy = world.resource::<Occupancy>();
        let mut free = occupancy
            .size()
            .cells()
            .filter(|cell| occupancy.top_down(*cell).next().is_none());
        if let Some(cell) = free.find(|cell| !self.everything.contains(&Made::Stroke(kind, *cell)))
        {
            self.app.paint(kind.name, cell);
            self.note(Made::Stroke(kind, cell));
        }
    }

    fn type_line(&mut self) {
        let has_editor = self.app.shown::<Simulation>().listing().is_some();
        let Some(program) = world_type(self.app.world()).program.filter(|_| has_editor) else {
            return;
        };
        let own = self
            .app
            .shown::<Simulation>()
            .params()
            .program(program.own_code());
        let before = self
            .app
            .shown::<TypedCode>()
            .source()
            .or(own)
            .map_or("", Source::text);
        let line = format!("kara.turnLeft(); // line {}.", self.everything.len());
        self.app.type_code(format!("{before}{line}\n"));
        self.note(Made::Line(line));
    }

    /// A scene holds one map, so a second one would rightly replace the first.
    fn measure(&mut self) {
        if self.app.shown::<Presentation>().study.is_some() {
            return;
        }
        let params = self.app.shown::<Simulation>().params();
        let is_number = |(_, value): &(_, &Value)| matches!(value, Value::Number(_));
        let (param, value) = params.iter().find(is_number).unwrap();
        let ticks = 1000 + self.everything.len() as u64;
        let map = ParameterMap {
            figure: "ticks".into(),
            less_is_better: false,
            ticks,
            seeds: 1,
            axes: vec![Axis {
                key: param.key.into(),
                values: vec![value.clone()],
            }],
            settings: default(),
            terrain: None,
            points: vec![Point::default()],
        };
        self.app.change(Change::Chart(Some(map.into()), None));
        self.note(Made::Map(ticks));
    }

    /// As the strip does, which keeps the strokes of mid-run as cues.
    fn change_film(&mut self, change: impl FnOnce(&mut Presentation)) {
        let mut presentation = self.app.shown::<Presentation>().clone();
        add_own_edits(&mut presentation.cues, self.app.shown::<Simulation>().log());
        change(&mut presentation);
        self.app.change(Change::Direct(presentation.into()));
    }

    fn add_voice(&mut self) {
        if self.app.shown::<Presentation>().sounds.len() < MAX_SOUNDS {
            let file = self
                .home
                .join(format!("voice{}.wav", self.everything.len()));
            self.change_film(|film| film.sounds.push(Sound::new(file.clone(), 0.0)));
            self.note(Made::Voice(file));
        }
    }

    fn add_to_title(&mut self) {
        let word = format!("word {}.", self.everything.len());
        self.change_film(|film| {
            film.title = Some(
                film.title
                    .take()
                    .unwrap_or_default()
                    .join(" ", Text::same(&word)),
            )
        });
        self.note(Made::Title(word));
    }

    fn shown_work(&self) -> Vec<Made> {
        let shown = self.app.shown_document();
        self.everything
            .iter()
            .filter(|made| made.is_in_document(shown))
            .cloned()
            .collect()
    }

    /// It may take back one stroke, or one stretch of typing, and only of this document.
    fn undo(&mut self) {
        let mut gone = self.shown_work();
        self.app.send(UiCommand::Undo);
        let shown = self.app.shown_document();
        gone.retain(|made| !made.is_in_document(shown));
        let is_one_step = gone.len() == 1 || gone.iter().all(|made| matches!(made, Made::Line(_)));
        self.unsaved.retain(|(made, document)| {
            !(is_one_step && *document == Some(shown.id()) && gone.contains(made))
        });
    }

    fn redo(&mut self) {
        let before = self.shown_work();
        self.app.send(UiCommand::Redo);
        for made in self.shown_work() {
            if !before.contains(&made) {
                self.unsaved
                    .push((made, Some(self.app.shown_document().id())));
            }
        }
    }

    fn reopen_window(&mut self) {
        shut_down(self.app.0.world_mut());
        self.app = TestApp::open("kara", &self.home);
        for (_, document) in &mut self.unsaved {
            *document = None;
        }
    }

    fn read(&self, files: &[PathBuf]) -> Vec<(RunLog, Presentation)> {
        let read =
            |path: &PathBuf| Scene::read(path, self.app.resource(), None).and_then(Scene::build);
        files
            .iter()
            .map(|path| read(path).unwrap())
            .map(|run| (run.log, run.presentation))
            .collect()
    }

    fn lost(&mut self) -> Vec<Made> {
        let saved = self.read(&self.saved);
        self.unsaved.retain(|(made, _)| {
            !saved
                .iter()
                .any(|(log, presentation)| made.is_in(log, presentation))
        });
        let mut lost: Vec<Made> = self.unsaved.iter().map(|(made, _)| made.clone()).collect();
        lost.retain(|made| {
            !self
                .app
                .documents()
                .into_iter()
                .any(|document| made.is_in_document(document))
        });
        for has_waited in [false, true] {
            if lost.is_empty() {
                break;
            }
            if has_waited {
                self.app.wait_for_backups();
            }
            let backups = self.read(&self.app.backups());
            lost.retain(|made| {
                !backups
                    .iter()
                    .any(|(log, presentation)| made.is_in(log, presentation))
            });
        }
        lost
    }
}

proptest! {
    #![proptest_config(seeded(60 * mangling::effort() as u32))]

    #[test]
    fn no_mix_of_work_loses_an_unsaved_change(acts in prop::collection::vec(acts(), 5..45)) {
        let home = tempfile::tempdir().unwrap();
        let mut user = User {
            app: TestApp::open("kara", home.path()),
            home: home.path().into(),
            saved: Vec::new(),
            everything: Vec::new(),
            unsaved: Vec::new(),
        };
        for (number, act) in acts.iter().chain([&Act::ReopenWindow]).enumerate() {
            user.act(act);
            prop_assert_eq!(user.lost(), [], "after act {}, {:?}", number, act);
        }
    }
}
