//! From setting an exercise to its marks.

use super::{fixture, open_window, window_of};
use crate::lessons::panels::pages::MarkRequest;
use crate::ui::command::UiCommand;
use crate::ui::file_dialog::picker::FilePicker;
use crate::ui::settings::Settings;
use crate::window::Home;
use crate::window::tests::driver::Window;
use egui::accesskit::Role;
use egui::vec2;
use egui_kittest::kittest::Queryable;
use std::path::Path;

const SOLUTION: &str = "while (!kara.onLeaf()) kara.move(); kara.removeLeaf();";
const BY_HEART: &str = "kara.move(); kara.move(); kara.move(); kara.removeLeaf();";
fn read(file: &Path) -> String {
    std::fs::read_to_string(file).unwrap()
}

impl Window {
    /// "Fetch" has a shown and a hidden world, and the hidden one is chosen.
    fn set_exercise(&mut self) {
        self.go_to_page("Set exercises");
        self.click("New exercise: Kara");
        self.type_into("Title", "Fetch");
        self.click("Paint: Leaf");
        self.click_cell("Start", 9.0, (4.0, 2.0));
        for label in ["+ World", "Select and drag"] {
            self.click(label);
        }
        let rect = self.0.get_by_role_and_label(Role::Image, "Start").rect();
        self.drag(&[rect.center(), rect.center() + vec2(rect.width() / 9.0, 0.0)]);
        self.0.get_by_label("hidden").click();
        self.type_into("Solution", SOLUTION);
        self.click("Take the goals from the solution");
    }

    fn hand_out(&mut self, button: &str, file: &Path) {
        self.click(button);
        assert!(self.app().resource::<FilePicker>().is_open());
        self.pick(file.into());
    }

    fn mark(&mut self, class: &Path) {
        self.go_to_page("Mark a class");
        self.drop_file(class.into());
    }

    fn export(&mut self, file: &Path) -> String {
        self.app().post(MarkRequest::Table(file.into()));
        self.settle();
        read(file)
    }
}

/// The folder with the hand-ins of Anna, who has the solution, and of Ben, who knows one world by heart.
fn taught(school: &Path, teacher: &mut Window) -> std::path::PathBuf {
    teacher.set_exercise();
    teacher.hand_out("Hand out as one file…", &school.join("week.tasks"));
    let class = school.join("class");
    std::fs::create_dir(&class).unwrap();
    let home = tempfile::tempdir().unwrap();
    for (name, code) in [("=Ben <b>", BY_HEART), ("Anna", SOLUTION)] {
        let mut window = window_of(name, home.path());
        window.open_file(school.join("week.tasks"));
        window.write_program(code);
        window.click("Check");
        assert!(
            window.shows("will also try your answer on a hidden world")
                && !window.shows("Solution")
        );
        window.hand_in(&class.join(format!("{}.handin", name.len())));
    }
    class
}

#[test]
fn a_teacher_sets_an_exercise_hands_it_out_and_marks_the_class() {
    let [school, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut window = open_window("kara", home.path());
    window.write_program("// the teacher's own");
    let class = taught(school.path(), &mut window);
    let handed_out = read(&school.path().join("week.tasks"));
    assert!(!handed_out.contains("removeLeaf") && handed_out.matches("start =").count() == 1);

    window.mark(&class);
    assert!(window.shows("Anna: Fetch: passed"));
    let table = window.export(&home.path().join("marks.csv"));
    assert!(
        table.starts_with("\u{feff}Name,Passed,Fetch,Fetch: reason,Remarks\n'=Ben <b>,0,failed,")
            && table.contains("Anna,1,passed,,"),
        "{table}"
    );
    window.click("=Ben <b>: Fetch: failed");
    assert_eq!(window.app().code(), BY_HEART);
    for file in ["hidden.toml", "hidden.run", "hidden.world"] {
        window.app().save_as(&home.path().join(file));
        assert!(!home.path().join(file).exists());
    }
    window.write_program("// trying something");
    window.app().wait_a_second();
    assert_eq!(
        window.app().backups().len(),
        1,
        "only the teacher's own program"
    );
    window.click("Close: =Ben <b>: Fetch");
    assert_eq!(window.app().code(), "// the teacher's own");
    assert!(!home.path().join("exercises/pupils").exists());
}

#[test]
fn the_export_has_the_marks_of_the_exercise_as_it_is_now() {
    let [school, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut window = open_window("kara", home.path());
    let class = taught(school.path(), &mut window);
    window.mark(&class);
    assert!(window.shows("=Ben <b>: Fetch: failed") && !window.shows("has been changed since"));

    let mut other = open_window("kara", home.path());
    window.app().wait_a_second();
    other.go_to_page("Set exercises");
    for label in ["2 (hidden)", "Delete this world"] {
        other.click(label);
    }
    drop(other);
    assert!(
        window
            .export(&home.path().join("marks.csv"))
            .contains("Ben <b>,1,passed")
    );

    window.go_to_page("Set exercises");
    window.app().wait_a_second();
    window.0.get_by_label("Limit the ticks").click();
    window.settle();
    window.type_number("Limit the ticks", "1");
    window.go_to_page("Mark a class");
    assert!(window.shows("Anna: Fetch: failed") && window.shows("Even the sample solution fails"));
    assert!(window.shows("has been changed since it was handed out"));
}

#[test]
fn the_teachers_copy_marks_on_another_computer_and_the_pupils_copy_says_what_it_lacks() {
    let [school, home, elsewhere] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let mut window = open_window("kara", home.path());
    let class = taught(school.path(), &mut window);
    let copy = school.path().join("mine.tasks");
    window.hand_out("Save the teacher's copy…", &copy);
    window.hand_out("Hand out as one file…", &copy);
    assert!(window.shows("is not replaced") && read(&copy).contains("removeLeaf"));

    let mut window = window_of("Anna", elsewhere.path());
    window.mark(&class);
    assert!(window.shows("not marked here: Fetch"));
    window.open_file(school.path().join("week.tasks"));
    window.go_to_page("Mark a class");
    assert!(window.shows("without 1 hidden world") && window.shows("=Ben <b>: Fetch: incomplete"));

    window.open_file(&copy);
    window.click("Mark a class with it");
    let recent = Settings::load(window.app().resource::<Home>()).recent;
    assert_eq!(recent, [school.path().join("week.tasks")]);
    assert!(window.shows("=Ben <b>: Fetch: failed") && window.shows("Anna: Fetch: passed"));
    window.go_to_page("Set exercises");
    assert!(!window.shows("1. Fetch"));
    window.open_file(&copy);
    window.click("Add to my exercises");
    assert!(window.shows("1. Fetch") && window.shows("2 (hidden)"));
}

#[test]
fn of_two_editions_the_teacher_chooses() {
    let home = tempfile::tempdir().unwrap();
    let old = fixture("v1/lesson/week.tasks");
    let corrected = home.path().join("corrected.tasks");
    std::fs::write(
        &corrected,
        read(&old)
            .replace("max_steps = 20", "max_steps = 2")
            .replace("Week 3", "Corrected"),
    )
    .unwrap();
    let mut window = window_of("Teacher", home.path());
    window.open_file(corrected);
    window.open_file(old);
    window.mark(&fixture("v1/lesson/class"));
    assert!(window.shows("Which one counts?") && !window.shows(": Tidy up: "));
    for (edition, result) in [
        ("Corrected, opened", "failed"),
        ("Week 3, opened", "passed"),
    ] {
        window.0.get_by_label_contains(edition).click();
        window.settle();
        assert!(window.shows(&format!(": Tidy up: {result}")));
    }
}

#[test]
fn handing_out_says_first_that_the_solution_fails() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open_window("kara", home.path());
    window.set_exercise();
    window.click("Paint: Leaf");
    window.click_cell("Goal", 9.0, (7.0, 0.0));
    window.click("Hand out as one file…");
    assert!(
        window.shows("The solution fails. World 2")
            && !window.app().resource::<FilePicker>().is_open()
    );
    window.click("Hand out anyway…");
    assert!(window.app().resource::<FilePicker>().is_open());
}

#[test]
fn a_built_in_exercise_can_be_handed_out_without_its_solution() {
    let [home, pupils] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let file = home.path().join("test.tasks");
    let mut window = open_window("kara", home.path());
    window.go_to_page("Set exercises");
    for label in ["Add a built-in exercise", "Tunnel"] {
        window.click(label);
    }
    window.hand_out("Hand out as one file…", &file);

    let mut window = window_of("Anna", pupils.path());
    window.click("2. Tunnel");
    window.app().send(UiCommand::Parameters);
    window.settle();
    let has_samples = |window: &Window| {
        window.shows("Solution")
            || window
                .0
                .query_by_role_and_label(Role::ComboBox, "Program")
                .is_some()
    };
    assert!(has_samples(&window));
    window.open_file(file);
    assert!(!has_samples(&window));
    window.go_to_page("Exercises");
    window.click("2. Tunnel");
    assert!(!has_samples(&window));
}

#[test]
fn a_page_of_feedback_has_the_program_the_comment_and_no_hidden_world_unasked() {
    let [school, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut window = open_window("kara", home.path());
    let class = taught(school.path(), &mut window);
    window.mark(&class);
    window.click("Comment… =Ben <b>");
    window.type_into("Fetch: failed", "Use a loop: x < 3 & <i>");
    drop(window);

    let mut window = open_window("kara", home.path());
    window.mark(&class);
    window.click("Write the feedback…");
    window.pick(school.path().into());
    let page = read(&school.path().join("Feedback/_Ben _b_.html"));
    for words in [
        "Feedback for =Ben &lt;b&gt;",
        "x &lt; 3 &amp; &lt;i&gt;",
        BY_HEART,
        "fails on a hidden world",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("<img") && !page.contains("Anna"));
    assert!(!read(&school.path().join("Feedback/Anna.html")).contains("Use a loop"));

    window.0.get_by_label("Show hidden worlds in it").click();
    window.settle();
    window.click("Write the feedback…");
    window.pick(school.path().into());
    assert_eq!(
        read(&school.path().join("Feedback 2/_Ben _b_.html"))
            .matches("<img")
            .count(),
        3
    );
}

#[test]
fn the_teachers_solution_is_not_replaced_unasked() {
    let home = tempfile::tempdir().unwrap();
    let mut window = open_window("kara", home.path());
    window.go_to_page("Set exercises");
    window.click("New exercise: Kara");
    window.type_into("Solution", "kara.turnLeft();");
    window
        .0
        .get_all_by_label("Take it from the tab Kara")
        .last()
        .unwrap()
        .click();
    window.settle();
    for label in ["Cancel", "Try it"] {
        window.click(label);
    }
    assert_eq!(window.app().code(), "kara.turnLeft();");
}
