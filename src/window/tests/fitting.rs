//! Every panel, menu and dialog at the sizes that users have, in both languages.

use super::driver::{Window, with_window};
use crate::document::notice::Notice;
use crate::document::presentation::Presentation;
use crate::film::panels::strip::{Item, Strip};
use crate::lessons::panels::pages;
use crate::playback::requests::ViewRequest;
use crate::sim::params::{Param, Relevance};
use crate::sim::{Identity, Params, Roster, Value};
use crate::text::{Language, Text};
use crate::ui::command::UiCommand;
use crate::ui::gallery::page::ShownPage;
use crate::ui::settings::Settings;
use egui::accesskit::Role;
use egui::{Key, LayerId, Modifiers, Rect, Shape, Vec2, WidgetRect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

/// In points. The last is 1366 × 768 at 200%.
pub(super) const SIZES: [Vec2; 3] = [vec2(1280.0, 720.0), vec2(1024.0, 600.0), vec2(683.0, 384.0)];

struct Control {
    name: String,
    widget: WidgetRect,
}

impl Window {
    fn rects_of(&self, role: Role) -> Vec<Rect> {
        let nodes = self
            .0
            .query_all_by(|node| node.role() == role && node.has_bounds());
        nodes.map(|node| node.rect()).collect()
    }

    fn controls(&self) -> Vec<Control> {
        use Role::*;
        let roles = [
            Button, CheckBox, ComboBox, Slider, SpinButton, TextInput, Label,
        ];
        let widgets: Vec<WidgetRect> = self.0.ctx.viewport(|viewport| {
            let layers = viewport.prev_pass.widgets.layers();
            layers.flat_map(|(_, widgets)| widgets).copied().collect()
        });
        let nodes = self
            .0
            .query_all_by(|node| roles.contains(&node.role()) && node.has_bounds());
        let control = |node: egui_kittest::Node| {
            let node_id = node.accesskit_node().locate().0;
            let widget = *widgets
                .iter()
                .find(|widget| widget.id.accesskit_id() == node_id)?;
            let name = node
                .accesskit_node()
                .label()
                .or(node.value())
                .unwrap_or_default();
            Some(Control { name, widget })
        };
        nodes.filter_map(control).collect()
    }

    /// Only what has a scroll bar beside it may be cut off, and only at its top or bottom.
    fn is_clipped(&self, rect: Rect, shown: Rect) -> bool {
        let shown = shown.intersect(self.0.ctx.content_rect()).expand(1.0);
        let scrolls = self.rects_of(Role::ScrollBar).into_iter().any(|bar| {
            bar.height() > bar.width()
                && bar.right() >= rect.right() - 1.0
                && shown.top() >= bar.top() - 12.0
        });
        let is_cut_sideways = rect.left() < shown.left() || rect.right() > shown.right();
        is_cut_sideways || (!shown.contains_rect(rect) && !scrolls)
    }

    pub(super) fn faults(&self) -> Vec<String> {
        let controls = self.controls();
        assert!(controls.len() > 5);
        let mut faults = Vec::new();
        let has_dialog = self
            .0
            .ctx
            .memory(|memory| memory.top_modal_layer().is_some());
        let is_beneath = |layer: LayerId| layer.order <= egui::Order::Middle && !has_dialog;
        for (at, Control { name, widget }) in controls.iter().enumerate() {
            // Long lines of code scroll sideways.
            if !name.starts_with("Code ") && self.is_clipped(widget.rect, widget.interact_rect) {
                faults.push(format!("`{name}` at {} is clipped", widget.rect));
            }
            for other in &controls[..at] {
                let common = widget
                    .interact_rect
                    .intersect(other.widget.interact_rect)
                    .shrink(0.5);
                // A menu or dialog may lie over the panels, but a notice may not.
                let are_level = widget.layer_id == other.widget.layer_id
                    || (is_beneath(widget.layer_id) && is_beneath(other.widget.layer_id));
                // A card has its Discard button in its corner.
                let is_nested = [name, &other.name]
                    .iter()
                    .any(|name| name.starts_with("Discard: ") || name.starts_with("Verwerfen: "));
                if common.is_positive() && are_level && !is_nested {
                    faults.push(format!("`{name}` and `{}` overlap at {common}", other.name));
                }
            }
        }
        // A cue in the strip is as wide as it lasts.
        let cues = self.rects_of(Role::Unknown);
        for clipped in &self.0.output().shapes {
            if let Shape::Text(text) = &clipped.shape
                && text.galley.elided
                && !text.galley.text().starts_with('/')
                && !cues.iter().any(|cue| {
                    cue.expand(1.0)
                        .contains(text.pos + text.galley.rect.center().to_vec2())
                })
            {
                faults.push(format!("`{}` is cut off", text.galley.text()));
            }
        }
        faults
    }
}

struct Survey<'a> {
    window: &'a mut Window,
    language: Language,
    faults: Vec<String>,
}

impl Survey<'_> {
    fn look(&mut self, place: &str) {
        // Panels and dialogs take some passes to find their size.
        self.window.0.run_steps(8);
        let size = self.window.0.ctx.content_rect().size();
        let faults = self.window.faults().into_iter();
        self.faults
            .extend(faults.map(|fault| format!("{place}, {size}, {:?}: {fault}", self.language)));
    }

    fn look_during(&mut self, command: UiCommand) {
        self.window.app().send(command);
        self.look(command.label().0);
        self.window.app().send(command);
        self.window.0.run_steps(3);
    }

    /// With each kind of cue selected in turn.
    fn look_at_strip(&mut self) {
        self.window.app().send(UiCommand::Strip);
        self.look("strip");
        let presentation = self.window.app().shown::<Presentation>();
        let cues = (0..presentation.cues.len()).map(Item::Cue);
        let items: Vec<_> = cues
            .chain((0..presentation.sounds.len()).map(Item::Sound))
            .collect();
        for item in items {
            self.window.app().resource_mut::<Strip>().selected = Some(item);
            self.look(&format!("strip, {item:?}"));
        }
        self.look_during(UiCommand::Film);
        self.window.app().send(UiCommand::Strip);
    }

    fn look_into_menus(&mut self) {
        for names in [
            ["File", "Datei"],
            ["More", "Mehr"],
            ["Brushes", "Pinsel"],
            ["Bots", "Bots"],
        ] {
            let name = self.language.pick(names[0], names[1]);
            let harness = &self.window.0;
            let mut menus = [Role::Button, Role::ComboBox].into_iter();
            let Some(menu) = menus.find_map(|role| harness.query_by_role_and_label(role, name))
            else {
                continue;
            };
            menu.click();
            self.look(name);
            self.window.press(Modifiers::NONE, Key::Escape);
        }
    }

    /// With all that can come below the list.
    fn look_at_full_panel(&mut self) {
        let world = self.window.world();
        let mover = world.get::<Identity>(Roster::of(world)[0]).copied();
        let params: Vec<_> = world
            .resource::<Params>()
            .iter()
            .map(|(param, _)| param)
            .collect();
        self.window.app().send(ViewRequest::Select(mover));
        for param in &params {
            self.window.app().post(ViewRequest::TogglePin(param));
        }
        let words = Text::same("A notice of some length, with `code` in it. ".repeat(3));
        self.window.app().send(Notice::refusal(words));
        self.look("full panel");
        self.look_during(UiCommand::Present);
        for param in params {
            self.window.app().post(ViewRequest::TogglePin(param));
        }
        self.window.app().send(UiCommand::Dismiss);
    }
}

fn survey(source: &str, prepare: fn(&mut Window)) {
    let mut faults = Vec::new();
    for language in [Language::English, Language::German] {
        with_window(source, |window, _| {
            prepare(window);
            window.play_to(12);
            window.app().resource_mut::<Settings>().language = Some(language);
            let mut survey = Survey {
                window,
                language,
                faults: Vec::new(),
            };
            for size in SIZES {
                use UiCommand::{Editor, Film, Gallery, Present, Settings, Shortcuts, Study};
                survey.window.0.set_size(size);
                survey.look("working");
                survey.look_into_menus();
                survey.look_at_full_panel();
                survey.look_at_strip();
                for command in [Editor, Film, Gallery, Present, Settings, Shortcuts, Study] {
                    survey.look_during(command);
                }
            }
            faults.append(&mut survey.faults);
        });
    }
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn nothing_is_clipped_or_overlaps_with_the_robots() {
    survey("robots-race", |_| {});
}

#[test]
fn nothing_is_clipped_or_overlaps_with_every_kind_of_cue() {
    survey(
        concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/fixtures/v1/directed.toml"
        ),
        |_| {},
    );
}

#[test]
fn nothing_is_clipped_or_overlaps_with_kara() {
    survey("kara", |_| {});
}

#[test]
fn nothing_is_clipped_or_overlaps_with_a_state_machine() {
    survey("kara-spiral", |_| {});
}

#[test]
fn nothing_is_clipped_or_overlaps_with_sixteen_colonies() {
    survey("ants-exercise", |window| {
        window.app().set("colonies", Value::Number(16));
        window.0.set_size(vec2(1280.0, 2000.0));
        window.settle();
        window.click("Lobby");
    });
}

#[test]
fn nothing_is_clipped_or_overlaps_in_an_exercise() {
    survey(
        concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/fixtures/v1/lesson/week.tasks"
        ),
        |window| window.say_name("Anna-Katharina von Obersteiningen"),
    );
}

#[test]
fn nothing_is_clipped_or_overlaps_on_the_pages_of_a_lesson() {
    for (language, size) in [Language::English, Language::German]
        .into_iter()
        .flat_map(|language| SIZES.map(|size| (language, size)))
    {
        with_window("kara", |window, _| {
            window.go_to_page("Set exercises");
            window.click("New exercise: Kara");
            window.app().resource_mut::<Settings>().language = Some(language);
            window.0.set_size(size);
            for page in [&pages::AUTHORING, &pages::EXERCISES, &pages::CLASS] {
                window.app().resource_mut::<ShownPage>().0 = page;
                window.0.run_steps(12);
                assert_eq!(window.faults(), [""; 0], "{} at {size}", page.name);
            }
        });
    }
}

#[test]
fn the_survey_notices_a_window_that_is_too_small() {
    with_window("kara", |window, _| {
        window.0.set_size(vec2(200.0, 300.0));
        window.settle();
        assert!(!window.faults().is_empty());
    });
}

#[test]
fn every_live_control_is_in_view_at_1280_by_720() {
    for source in ["robots", "kara", "ants"] {
        with_window(source, |window, _| {
            window.0.set_size(SIZES[0]);
            window.0.run_steps(8);
            let controls = window.controls();
            let values = window.world().resource::<Params>();
            let params = values.iter().map(|(param, _)| param);
            let live = params.filter(|param| param.effect == crate::sim::params::Effect::Live);
            // Bots have a menu, and the time limits of outside ones are folded away.
            let is_there = |param: &&Param| {
                !param.key.starts_with("bot_")
                    && !param.key.ends_with("_limit")
                    && (param.relevance)(values) == Relevance::Active
            };
            for param in live.filter(is_there) {
                let own: Vec<_> = controls
                    .iter()
                    .filter(|control| control.name == param.label.0)
                    .collect();
                let is_whole =
                    |control: &&Control| control.widget.interact_rect == control.widget.rect;
                assert!(own.len() >= 2 && own.iter().all(is_whole), "{}", param.key);
            }
            assert!(
                window
                    .rects_of(Role::Slider)
                    .iter()
                    .all(|slider| slider.width() >= 120.0)
            );
        });
    }
}

#[test]
fn nothing_is_clipped_or_overlaps_with_a_measured_study() {
    survey("ants-bridge", |window| {
        window.click("Study");
        window.type_number("Evaporation: values", "2");
        window.click("Measure and draw");
        window.click("Close");
    });
}
