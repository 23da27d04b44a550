//! Random work by two pupils in two windows, with kills and a full disk, against a list of what each
//! has typed.
//!
//! Every line is unique. Once it has stood in an editor for a second with room on the disk, the
//! workbook of its author must hold it for ever, and nobody else's may.

use crate::document::requests::TabRequest;
use crate::files::{FullDisk, LateFiles};
use crate::lessons::exercise::Exercise;
use crate::lessons::formats::hand_in::HandIn;
use crate::lessons::panels::handing_in::WriteHandIn;
use crate::lessons::sheets::{ChooseName, MakeAnswer, OpenExercise, Sheet};
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::answers::Role;
use crate::lessons::workbook::library::Library;
use crate::lessons::workbook::pupils::Name;
use crate::sim::testing::seeded;
use crate::sim::{TaskId, mangling};
use crate::ui::command::UiCommand;
use crate::window::tests::app::TestApp;
use proptest::prelude::*;
use tempfile::TempDir;

const NAMES: [&str; 2] = ["Anna", "Ben"];

#[derive(Clone, Debug)]
enum Act {
    Type,
    /// Selects all and types.
    TypeOver,
    Undo,
    Check,
    Open(usize),
    OpenDraft,
    MakeAnswer,
    CloseDocument,
    Become(usize),
    HandIn,
    SwitchWindow,
    Wait,
    Kill,
    Reopen,
    FillDisk,
    FreeDisk,
}

fn acts() -> impl Strategy<Value = Act> {
    prop_oneof![
        8 => Just(Act::Type),
        3 => Just(Act::TypeOver),
        1 => Just(Act::Undo),
        1 => Just(Act::Check),
        5 => (0..2usize).prop_map(Act::Open),
        1 => Just(Act::OpenDraft),
        1 => Just(Act::MakeAnswer),
        1 => Just(Act::CloseDocument),
        2 => (0..2usize).prop_map(Act::Become),
        3 => Just(Act::HandIn),
        4 => Just(Act::SwitchWindow),
        2 => Just(Act::Wait),
        1 => Just(Act::Kill),
        1 => Just(Act::Reopen),
        1 => Just(Act::FillDisk),
        2 => Just(Act::FreeDisk),
    ]
}

#[derive(Debug)]
struct Line {
    words: String,
    name: Name,
    task: TaskId,
    /// The window that has it, until it is due to be on the disk.
    window: Option<usize>,
}

struct Classroom {
    windows: [TestApp; 2],
    front: usize,
    exercises: Vec<Exercise>,
    lines: Vec<Line>,
    typed: usize,
    full_disk: Option<FullDisk>,
    home: TempDir,
    stick: TempDir,
}

fn start(home: &TempDir, exercise: &Exercise) -> TestApp {
    let mut app = TestApp::open("kara", home.path());
    app.send(ChooseName::Switch(Name::new(NAMES[0])));
    app.send(OpenExercise(exercise.clone()));
    app
}

impl Classroom {
    fn new() -> Self {
        let [home, stick] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let library = Library::built_in(crate::worlds::registry().resource());
        let exercises = library.sets[0].1.exercises[..2].to_vec();
        Self {
            windows: [(); 2].map(|()| start(&home, &exercises[0])),
            front: 0,
            exercises,
            lines: Vec::new(),
            typed: 0,
            full_disk: None,
            home,
            stick,
        }
    }

    fn app(&mut self) -> &mut TestApp {
        &mut self.windows[self.front]
    }

    fn sheet(&self) -> Option<&Sheet> {
        self.windows[self.front].shown_document().get()
    }

    fn act(&mut self, act: &Act) {
        match *act {
            Act::Type => self.type_line(false),
            Act::TypeOver => self.type_line(true),
            Act::Undo => self.app().send(UiCommand::Undo),
            Act::Check => self.app().send(UiCommand::Check),
            Act::Open(which) => {
                let exercise = self.exercises[which].clone();
                self.app().send(OpenExercise(exercise));
            }
            Act::OpenDraft => {
                let file = self.stick.path().join("draft.java");
                std::fs::write(&file, "// A draft\n// Gridarium task: three-steps\n").unwrap();
                self.app().open_source(file);
            }
            Act::MakeAnswer => self.app().send(MakeAnswer),
            Act::CloseDocument => {
                let shown = self.app().shown_document().id();
                self.app().send(TabRequest::Close(shown));
            }
            Act::Become(who) => self.app().send(ChooseName::Switch(Name::new(NAMES[who]))),
            Act::HandIn => self.hand_in(),
            Act::SwitchWindow => self.front = 1 - self.front,
            Act::Wait => self.wait(),
            Act::Kill => {
                self.app().kill();
                self.restart(false);
            }
            Act::Reopen => {
                crate::document::shut_down(self.app().0.world_mut());
                self.app().kill();
                // On a full disk the user has been asked, and has closed it anyway.
                self.restart(self.full_disk.is_none());
            }
            Act::FillDisk => {
                _ = self
                    .full_disk
                    .get_or_insert_with(|| FullDisk::at(self.home.path()))
            }
            Act::FreeDisk => self.full_disk = None,
        }
    }

    fn type_line(&mut self, replaces: bool) {
        let Some(sheet) = self.sheet() else { return };
        let (name, task) = (sheet.name.clone(), sheet.exercise.id().clone());
        self.typed += 1;
        // Unlike any other line from end to end, so that no line is a mere correction of another.
        let words = format!(
            "// {}",
            format!("{:x}.", crate::digest::Digest::of(&self.typed)).repeat(2)
        );
        let before = if replaces {
            String::new()
        } else {
            self.app().code()
        };
        let code = format!("{before}\n{words}");
        self.app().type_code(code);
        self.app().0.update();
        self.lines.push(Line {
            words,
            name,
            task,
            window: Some(self.front),
        });
    }

    fn wait(&mut self) {
        self.app().wait_a_second();
        self.app().settle();
        if self.full_disk.is_none() {
            self.note_written();
        }
    }

    fn note_written(&mut self) {
        for line in &mut self.lines {
            line.window.take_if(|window| *window == self.front);
        }
    }

    fn restart(&mut self, has_written: bool) {
        if has_written {
            self.note_written();
        }
        self.lines.retain(|line| line.window != Some(self.front));
        self.windows[self.front] = start(&self.home, &self.exercises[0]);
    }

    fn hand_in(&mut self) {
        self.wait();
        let Some(sheet) = self.sheet().filter(|sheet| sheet.role == Role::Answer) else {
            return;
        };
        let (name, task, starter) = (
            sheet.name.clone(),
            sheet.exercise.id().clone(),
            sheet.exercise.starter(),
        );
        let path = self.stick.path().join("latest.handin");
        std::fs::remove_file(&path).ok();
        self.app().send(WriteHandIn::to(path.clone()));
        let hand_in = HandIn::read(&path).unwrap();
        let program = hand_in.programs.iter().find(|program| program.task == task);
        assert_eq!(hand_in.name, name.as_str());
        assert_eq!(
            program.map_or(&starter, |program| &program.source).text(),
            self.app().code()
        );
    }

    /// Each line that is not where it belongs, or is where it does not.
    fn astray(&self) -> Vec<&Line> {
        let on_disk = Workbook::new(self.home.path().join("exercises"), LateFiles::default());
        let holds = |workbook: &Workbook, name: &Name, line: &Line| {
            workbook
                .history(name, &line.task)
                .iter()
                .any(|(_, answer)| answer.source.text().contains(&line.words))
        };
        let is_astray = |line: &&Line| {
            let workbook = line
                .window
                .map_or(&on_disk, |window| self.windows[window].resource());
            NAMES
                .map(Name::new)
                .iter()
                .any(|name| holds(workbook, name, line) != (*name == line.name))
        };
        self.lines.iter().filter(is_astray).collect()
    }
}

proptest! {
    #![proptest_config(seeded(40 * mangling::effort() as u32))]

    #[test]
    fn no_mix_of_work_loses_a_line_of_a_pupil(acts in prop::collection::vec(acts(), 10..45)) {
        let mut room = Classroom::new();
        let ending = [Act::FreeDisk, Act::Reopen, Act::SwitchWindow, Act::Wait, Act::Kill];
        for (number, act) in acts.iter().chain(&ending).enumerate() {
            room.act(act);
            for window in &mut room.windows {
                window.finish_writing();
            }
            let astray = room.astray();
            prop_assert!(astray.is_empty(), "after act {}, {:?}: {:?}", number, act, astray);
        }
    }
}
