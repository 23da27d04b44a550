//! The ants' tournament in the panels.

use super::driver::{Window, with_window};
use crate::code::outside::frame;
use crate::document::entity::Document;
use crate::playback::requests::ViewRequest;
use crate::sim::{Identity, Roster};
use crate::text::Language;
use crate::text::Phrase;
use crate::ui::command::UiCommand;
use crate::ui::screen::Screen;
use crate::ui::settings::Settings;
use crate::worlds::ants::rules::external_bots::discovery::USUAL_PORT;
use crate::worlds::ants::tournament::settings::TournamentSettings;
use bevy::prelude::State;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;
use std::path::Path;

impl Window {
    fn enter_bots(&mut self, bots: &[&str]) {
        self.go_to_page("Tournament");
        for bot in bots {
            self.type_into("Or a command or an address", bot);
            self.click("Enter");
        }
        self.type_number("Rounds per game", "20");
        self.type_number("Games for each bot", "2");
    }

    fn screen(&mut self) -> Screen {
        *self.app().resource::<State<Screen>>().get()
    }
}

#[test]
fn a_league_and_its_final_are_played_watched_and_found_again() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open("kara", home.path());
    window.enter_bots(&[
        "forager",
        "trail",
        "raider",
        "random",
        "Tom=cmd:no-such-program",
    ]);
    window.click("Start the league");
    assert!(window.shows("Start this bot?") && !home.path().join("tournaments/1").exists());
    window.click("Start");
    assert!(window.shows("The best 4 are in the final") && window.shows("5. Tom"));
    for label in ["To the final", "Play and watch"] {
        window.click(label);
    }
    window.settle();
    assert!(
        window.screen() == Screen::Presenting
            && window.app().shown::<Document>().name.en == "Semi-final, game 1"
    );
    window.click("Back to the tournament");
    drop(window);

    let mut window = Window::open("kara", home.path());
    window.app().send(UiCommand::Gallery);
    window.settle();
    assert!(window.shows("Semi-final, game 2"));
    for label in ["Play all the rest at once", "Start"] {
        window.click(label);
    }
    assert!(window.shows("wins the tournament"));
    window.click("Export for a spreadsheet…");
    window.pick(home.path().join("table"));
    let table = std::fs::read_to_string(home.path().join("table.csv")).unwrap();
    assert!(
        table
            .lines()
            .last()
            .unwrap()
            .starts_with("Tom,5,5,4,0,0.0,4,it cannot be reached"),
        "{table}"
    );

    for language in [Language::English, Language::German] {
        window.app().resource_mut::<Settings>().language = Some(language);
        for size in super::fitting::SIZES {
            window.0.set_size(size);
            window.settle();
            for tab in [
                "1. Bots",
                Phrase("2. League", "2. Liga").get(language),
                Phrase("3. Final", "3. Finale").get(language),
            ] {
                window.click(tab);
                window.0.run_steps(40);
                assert_eq!(window.faults(), [""; 0], "{tab} at {size}");
            }
        }
    }
}

#[test]
fn a_tournament_from_elsewhere_starts_nothing_and_its_games_show_each_message() {
    with_window("kara", |window, _| {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/tournament");
        window.go_to_page("Tournament");
        window.click("Saved tournaments");
        window.click("From a folder…");
        window.pick(fixture);
        for label in ["2. League", "Game 1"] {
            window.click(label);
        }
        window.settle();
        window.app().send(UiCommand::Present);
        window.play_to(1);
        let ant = window
            .world()
            .resource::<Roster>()
            .tagged(0)
            .nth(1)
            .unwrap();
        let ant = *window.world().get::<Identity>(ant).unwrap();
        window.app().send(ViewRequest::Select(Some(ant)));
        for round in [2, 1] {
            window.play_to(round);
            assert!(
                window.shows(&format!(" in round {round}"))
                    && window.shows("move: ants[1] of 3")
                    && window.shows("for this ant")
            );
        }
        window.app().send(ViewRequest::Select(None));
        window.play_to(5);
        assert!(window.shows("KeyError: 'the third round'"));
        window.click("Close the messages");
        assert!(!window.shows("KeyError"));
    });
}

#[test]
fn the_first_version_of_the_list_opens_and_a_damaged_one_is_kept() {
    let fixture = include_str!("../../../tests/fixtures/v1/bots.json");
    for (list, is_sound) in [(fixture, true), (&fixture[..90], false)] {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("tournaments");
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join("bots.json"), list).unwrap();
        let mut window = Window::open("kara", home.path());
        assert_eq!(window.shows("bots.json: it is damaged"), !is_sound);
        window.enter_bots(&["trail"]);
        assert_eq!(
            window
                .0
                .query_by_role_and_label(Role::Button, "Remove: Anna")
                .is_some(),
            is_sound
        );
        assert_eq!(folder.join("bots.unread.json").exists(), !is_sound);
    }
}

#[test]
#[cfg(unix)]
fn a_changed_bot_starts_anew_with_the_next_game_and_its_trial_is_kept() {
    with_window("kara", |window, home| {
        let bots = home.join("bots");
        std::fs::create_dir(&bots).unwrap();
        std::fs::write(bots.join("anna.sh"), "echo first draft >&2").unwrap();
        window.go_to_page("Tournament");
        window.drop_file(bots.clone());
        window.click("Trial round");
        if !crate::code::outside::can_confine() {
            window.click("Start");
        }
        assert!(window.shows("Round 1: it ended without an answer. first draft"));
        window.click("Trial: anna");
        window.play_to(1);
        assert!(window.shows("first draft"));
        std::fs::write(bots.join("anna.sh"), "echo second draft >&2").unwrap();
        window.app().send(UiCommand::Restart);
        window.play_to(1);
        assert!(window.shows("second draft"));

        let mut later = Window::open("kara", home);
        later.go_to_page("Tournament");
        assert!(later.shows("Round 1: it ended without an answer. first draft"));
        later.click("Trial: anna");
        later.play_to(1);
        assert!(later.shows("first draft"));
    });
}

#[test]
fn a_listed_bot_with_a_folder_of_its_own_keeps_its_other_files() {
    let home = tempfile::tempdir().unwrap();
    let [class, folder] = ["class", "tournaments"].map(|name| home.path().join(name));
    std::fs::create_dir_all(class.join("Anna")).unwrap();
    std::fs::create_dir(&folder).unwrap();
    let players = [("Anna", "Anna/main.py"), ("main", "main.py")].map(|(name, file)| {
        std::fs::write(class.join(file), "").unwrap();
        serde_json::json!({ "name": name, "address": format!("file:{}", class.join(file).display()) })
    });
    let list = serde_json::json!({ "version": 1, "players": players });
    std::fs::write(folder.join("bots.json"), list.to_string()).unwrap();
    let mut window = Window::open("kara", home.path());
    let list = serde_json::to_string_pretty(window.app().resource::<TournamentSettings>()).unwrap();
    assert!(
        list.contains("Anna\"\n") && list.matches("main.py").count() == 1,
        "{list}"
    );
}

#[test]
fn those_who_have_registered_are_still_there_after_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::open("kara", home.path());
    window.go_to_page("Tournament");
    window.0.get_by_label("Let bots register").click();
    window.settle();
    let lobby = ("127.0.0.1", USUAL_PORT);
    let mut stream = std::net::TcpStream::connect(lobby).unwrap();
    let request = r#"{"action": "register", "type": "hive", "port": 62001, "name": "Dora"}"#;
    frame::write(&mut stream, "text/json", request).unwrap();
    frame::read(&mut stream, 100).unwrap();
    window.app().wait_a_second();
    window.app().kill();
    while std::net::TcpStream::connect(lobby).is_ok() {
        std::thread::sleep(std::time::Duration::from_millis(30));
    }
    let mut window = Window::open("kara", home.path());
    window.go_to_page("Tournament");
    assert!(window.shows("Dora") && window.shows("Registered: 1"));
}
