//! The known ways to lose work, one by one.

use super::app::TestApp;
use crate::document::background::Progress;
use crate::document::catalog::Catalog;
use crate::document::entity::Document;
use crate::document::entity::ProgramFile;
use crate::document::program::ResolveConflict;
use crate::document::requests::TabRequest;
use crate::document::requests::{Change, ChangeRequest};
use crate::document::scene::Scene;
use crate::document::work::Work;
use crate::jobs::Deadline;
use crate::sim::Simulation;
use crate::sim::testing::cells_of;
use crate::sim::{Cell, Edit, Occupancy, Piece, Value, pieces};
use crate::text::Language;
use crate::ui::command::UiCommand;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::notices::ShownNotice;
use crate::ui::settings::Settings;
use crate::view::theme::Theme;
use crate::worlds::kara::rules::pieces::MUSHROOM;
use crate::worlds::robots::rules::pieces::ROBOT;
use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

const FAILING: &str = "kara.turnLeft(); // mine";
const CORNER: Cell = Cell::new(0, 0);

fn with_app(source: &str, test: impl FnOnce(TestApp, &Path)) {
    let home = tempfile::tempdir().unwrap();
    test(TestApp::open(source, home.path()), home.path());
}

fn is_painted(app: &TestApp) -> bool {
    !app.world().resource::<Occupancy>().is_walkable(CORNER)
}

fn told(app: &TestApp) -> String {
    app.resource::<ShownNotice>()
        .0
        .as_ref()
        .map_or_else(String::new, |(notice, _)| notice.words.en.clone())
}

/// As an editor does, at a time that no file has yet.
fn change_elsewhere(path: &Path, text: &str) {
    std::fs::write(path, text).unwrap();
    File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(5))
        .unwrap();
}

#[test]
fn undo_in_resumed_work_keeps_it() {
    with_app("robots", |mut app, home| {
        app.paint("barrier", CORNER);
        drop(app);
        for _ in 0..2 {
            let mut app = TestApp::open("robots", home);
            assert!(!is_painted(&app) && app.backups().len() == 1);
            app.open_source(app.backups().remove(0));
            app.send(UiCommand::Undo);
            assert!(is_painted(&app));
        }
    });
}

#[test]
fn a_backup_is_written_without_closing_and_remembers_its_file() {
    with_app("robots", |mut app, home| {
        let path = home.join("lesson.toml");
        app.save_as(&path);
        app.paint("barrier", CORNER);
        app.wait_for_backups();
        let backup = app.backups().remove(0);
        drop(app);
        let mut app = TestApp::open(&backup, home);
        assert_eq!(app.shown::<Document>().name.en, "lesson.toml");
        app.send(UiCommand::Save);
        assert!(app.backups().is_empty() && is_painted(&TestApp::open(&path, home)));
    });
}

#[test]
fn a_failing_world_opens_beside_the_painting() {
    with_app("kara-circles", |mut app, _| {
        app.paint("mushroom", Cell::new(0, 1));
        app.type_code(FAILING);
        let painting = app.shown_document().id();
        for _ in 0..2 {
            app.send(UiCommand::Check);
            assert!(cells_of(app.world(), &MUSHROOM).is_empty() && app.code() == FAILING);
            assert_eq!(app.documents().len(), 2);
        }
        app.send(TabRequest::Show(painting));
        assert_eq!(cells_of(app.world(), &MUSHROOM), [Cell::new(0, 1)]);
    });
}

/// By tick 20, A stands where B began.
fn two_robots(home: &Path) -> TestApp {
    let path = home.join("two.toml");
    let rows = "A...................B........a\n..............................\n....................b.........";
    let scene = format!(
        "world = 'robots'\n[parameters]\ndiagonal = false\nstrategy = 'shortest'\n[map]\nrows = '''\n{rows}'''"
    );
    std::fs::write(&path, scene).unwrap();
    let mut app = TestApp::open(path, home);
    app.go_to(20);
    assert_eq!(
        cells_of(app.world(), &ROBOT),
        [Cell::new(20, 0), Cell::new(20, 2)]
    );
    app
}

#[test]
fn restart_and_save_erase_the_robot_that_was_erased() {
    let home = tempfile::tempdir().unwrap();
    let mut app = two_robots(home.path());
    app.edit(Edit::Erase {
        cell: Cell::new(20, 0),
    });
    app.send(UiCommand::Save);
    app.send(UiCommand::Restart);
    for app in [
        app,
        TestApp::open(home.path().join("two.toml"), home.path()),
    ] {
        let robots: Vec<_> = pieces::<()>(app.world())
            .into_iter()
            .filter(|(_, piece)| piece.kind == &ROBOT)
            .collect();
        assert!(matches!(
            robots[..],
            [(
                _,
                Piece {
                    tag: 1,
                    cell: Cell { x: 20, y: 0 },
                    ..
                }
            )]
        ));
    }
}

#[test]
fn a_drag_in_mid_run_is_kept_or_its_loss_is_told() {
    let home = tempfile::tempdir().unwrap();
    let mut app = two_robots(home.path());
    app.edit(Edit::Drag {
        from: Cell::new(20, 0),
        to: Cell::new(5, 1),
    });
    app.send(UiCommand::Restart);
    assert_eq!(
        cells_of(app.world(), &ROBOT),
        [Cell::new(5, 1), Cell::new(20, 0)]
    );
    app.go_to(3);
    app.edit(Edit::Drag {
        from: Cell::new(20, 2),
        to: Cell::new(5, 1),
    });
    app.send(UiCommand::Restart);
    assert!(told(&app).contains("No room on (5, 1)"), "{}", told(&app));
}

#[test]
fn typing_survives_a_switch_and_closing_at_once() {
    with_app("kara", |mut app, home| {
        app.type_code(FAILING);
        for name in ["robots", "kara"] {
            app.send(TabRequest::ShowWorld(
                app.resource::<Catalog>().world(name).unwrap(),
            ));
        }
        assert_eq!(app.code(), FAILING);
        app.type_code("kara.move();");
        drop(app);
        let mut app = TestApp::open("robots", home);
        app.open_source(app.backups().remove(0));
        assert_eq!(app.code(), "kara.move();");
    });
}

#[test]
fn the_user_chooses_between_typing_and_a_changed_file() {
    for (choice, kept) in [
        (ResolveConflict::KeepMine, FAILING),
        (ResolveConflict::TakeFile, "// theirs"),
    ] {
        with_app("kara", |mut app, home| {
            let path = home.join("mine.java");
            std::fs::write(&path, "kara.move();").unwrap();
            app.open_source(&path);
            app.type_code(FAILING);
            change_elsewhere(&path, "// theirs");
            app.settle();
            assert!(app.code() == FAILING && app.shown::<ProgramFile>().conflict.is_some());
            app.send(choice);
            assert_eq!(app.code(), kept);
            if choice == ResolveConflict::TakeFile {
                app.send(UiCommand::Undo);
                assert_eq!(app.code(), FAILING);
            }
        });
    }
}

#[test]
fn save_asks_before_it_replaces_a_file_changed_elsewhere() {
    with_app("robots", |mut app, home| {
        let path = home.join("lesson.toml");
        app.save_as(&path);
        change_elsewhere(&path, "world = 'ants'");
        app.send(UiCommand::Save);
        assert!(app.resource::<FilePicker>().is_open());
        assert_eq!(std::fs::read_to_string(path).unwrap(), "world = 'ants'");
    });
}

#[test]
fn two_windows_keep_both_their_work_and_settings() {
    with_app("robots", |mut first, home| {
        first.paint("barrier", CORNER);
        first.wait_for_backups();
        let mut second = TestApp::open("robots", home);
        second.open_source(second.backups().remove(0));
        first.set("robots", Value::Number(3));
        second.set("robots", Value::Number(4));
        first.resource_mut::<Settings>().theme = Theme::Dark;
        second.resource_mut::<Settings>().language = Some(Language::German);
        drop((first, second));
        let mut app = TestApp::open("kara", home);
        let mut counts = BTreeSet::new();
        for backup in app.backups() {
            app.open_source(backup);
            assert!(is_painted(&app));
            counts.insert(cells_of(app.world(), &ROBOT).len());
        }
        assert_eq!(counts, [3, 4].into());
        let settings = app.resource::<Settings>();
        assert_eq!(
            (settings.theme, settings.language),
            (Theme::Dark, Some(Language::German))
        );
    });
}

#[test]
fn a_new_seed_is_not_work() {
    with_app("robots", |mut app, home| {
        app.paint("barrier", CORNER);
        for name in ["kara", "ants"].repeat(6) {
            app.open_source(name);
            app.send(UiCommand::NewSeed);
        }
        drop(app);
        let backups = TestApp::open("kara", home).backups();
        assert!(backups.len() == 1 && is_painted(&TestApp::open(&backups[0], home)));
    });
}

#[test]
fn a_failed_save_leaves_the_work_unsaved_and_says_so() {
    with_app("robots", |mut app, home| {
        app.paint("barrier", CORNER);
        app.save_as(&home.join("missing/lesson.toml"));
        assert!(told(&app).contains("lesson.toml") && app.shown::<Work>().needs_backup());
    });
}

#[test]
fn a_slow_rebuild_lets_frames_pass_and_can_be_cancelled() {
    with_app("robots", |mut app, _| {
        app.go_to(4);
        let before = app.digest();
        let gate = Arc::new(std::sync::Barrier::new(2));
        let held = gate.clone();
        app.post(ChangeRequest::from(Change::Respec(Arc::new(move |spec| {
            held.wait();
            spec.set("width", &Value::Number(30))
        }))));
        for _ in 0..3 {
            app.0.update();
        }
        app.shown::<Progress>().control.cancel();
        app.settle();
        gate.wait();
        assert_eq!((app.digest(), told(&app)), (before, "Cancelled.".into()));
    });
}

#[test]
fn saving_the_program_alone_leaves_its_scene_unsaved() {
    with_app("kara", |mut app, home| {
        app.save_as(&home.join("lesson.toml"));
        app.type_code(FAILING);
        app.save_as(&home.join("mine.java"));
        assert!(app.shown::<Work>().needs_backup());
        app.send(UiCommand::Save);
        assert!(app.shown::<Work>().is_saved());
    });
}

#[test]
fn resumed_work_is_saved_once_its_changed_parts_are() {
    with_app("kara-circles", |mut app, home| {
        app.paint("mushroom", Cell::new(0, 1));
        app.type_code(FAILING);
        drop(app);
        let mut app = TestApp::open("robots", home);
        app.open_source(app.backups().remove(0));
        for (file, backups) in [("lesson.world", 1), ("mine.java", 0)] {
            app.save_as(&home.join(file));
            app.wait_for_backups();
            assert_eq!(app.backups().len(), backups);
        }
    });
}

#[test]
fn a_backup_of_the_first_version_opens_whole_and_stays() {
    with_app("kara", |mut app, home| {
        let backup = home.join("unsaved/robots-1.run");
        std::fs::create_dir(home.join("unsaved")).unwrap();
        std::fs::write(
            &backup,
            include_bytes!("../../../tests/fixtures/v1/backup.run"),
        )
        .unwrap();
        app.open_source(&backup);
        let robots = [(5, 1), (10, 4), (6, 9), (16, 7)].map(|(x, y)| Cell::new(x, y));
        assert_eq!(
            (app.tick(), cells_of(app.world(), &ROBOT)),
            (6, robots.into())
        );
        assert!(
            !app.world()
                .resource::<Occupancy>()
                .is_walkable(Cell::new(11, 8))
        );
        drop(app);
        assert!(backup.exists());
    });
}

#[test]
fn a_backup_plays_the_same_under_another_brain() {
    with_app("robots", |mut app, home| {
        app.set("strategy", Value::Name("sidestep".into()));
        app.send(UiCommand::Restart);
        app.go_to(15);
        let robots = cells_of(app.world(), &ROBOT);
        drop(app);
        let app = TestApp::open("kara", home);
        let mut scene = Scene::read(&app.backups()[0], app.resource(), None).unwrap();
        scene
            .spec
            .set("strategy", &Value::Name("shortest".into()))
            .unwrap();
        let mut replayed = Simulation::start(scene.build().unwrap().log, None);
        replayed.seek(15, Deadline::Never);
        assert_eq!(cells_of(replayed.world(), &ROBOT), robots);
    });
}
