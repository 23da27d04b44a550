//! Asks who is at the window, before the first exercise and whenever somebody else takes over.

use crate::document::entity::{Document, ProgramFile, Shown};
use crate::document::presentation::Presentation;
use crate::lessons::exercise::Exercise;
use crate::lessons::sheets::{ChooseName, Pupil, is_fresh};
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::pupils::{MAX_NAME_LETTERS, Name};
use crate::sim::{Simulation, Tone};
use crate::text::Phrase;
use crate::text::{Language, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, modal};
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::widgets;
use bevy::prelude::*;
use egui::{Button, Id, Key, ScrollArea, TextEdit, Ui};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AskName>().add_panel(Slot::Overlay, show);
}

#[derive(Message, Clone, Copy, PartialEq)]
pub(super) enum AskName {
    /// Who works from now on.
    Switch,
    /// What the present work is to be called.
    Rename,
}

struct Question {
    kind: AskName,
    /// An exercise waits for it, so it cannot be put off.
    is_needed: bool,
    known: Vec<Name>,
    typed: String,
    /// Whether what was written without a name is to get this one.
    takes_work_along: bool,
    has_had_focus: bool,
}

/// The name as the window shows it.
pub(super) fn shown_name(name: &Name, language: Language) -> &str {
    match name.is_empty() {
        true => Phrase("Without a name", "Ohne Namen").get(language),
        false => name.as_str(),
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    mut requests: MessageReader<AskName>,
    shown: Single<(&Document, &ProgramFile, &Simulation, &Presentation), With<Shown>>,
    (pupil, workbook): (Res<Pupil>, Res<Workbook>),
    mut question: Local<Option<Question>>,
    mut has_answered: Local<bool>,
) {
    let is_needed = pupil.0.is_none() && !*has_answered && waits_for_name(*shown);
    let asked = requests.read().last().copied();
    if let Some(kind) = asked.or((is_needed && question.is_none()).then_some(AskName::Switch)) {
        let present = pupil.0.as_ref().filter(|_| kind == AskName::Rename);
        *question = Some(Question {
            kind,
            is_needed,
            known: workbook.names(),
            typed: present.map(|name| name.as_str().into()).unwrap_or_default(),
            takes_work_along: false,
            has_had_focus: false,
        });
    }
    question.take_if(|open| open.is_needed && !is_needed);
    let Some(open) = &mut *question else { return };
    let response = modal(ui.ctx(), Id::new("name")).show(ui.ctx(), |ui| {
        ui.set_width(
            400.0_f32
                .min(ui.ctx().content_rect().width() - 48.0)
                .max(100.0),
        );
        open.show(ui, &panel, pupil.0.as_ref())
    });
    let is_put_off = response.should_close() && !open.is_needed;
    if let Some(name) = response.inner {
        panel.send(match open.kind {
            AskName::Switch if !open.takes_work_along => ChooseName::Switch(name),
            _ => ChooseName::Rename(name),
        });
        *has_answered = true;
        *question = None;
    } else if is_put_off {
        *question = None;
    }
}

fn waits_for_name(
    (document, program_file, simulation, presentation): (
        &Document,
        &ProgramFile,
        &Simulation,
        &Presentation,
    ),
) -> bool {
    let exercise = Exercise::of(&simulation.log().start.spec, presentation.title.clone());
    exercise.is_some_and(|exercise| {
        let source = &simulation.own_source().cloned().unwrap_or_default();
        !document.is_apart && is_fresh(document, program_file, source, &exercise)
    })
}

impl Question {
    fn show(&mut self, ui: &mut Ui, panel: &PanelContext, present: Option<&Name>) -> Option<Name> {
        let mut chosen = None;
        if self.kind == AskName::Switch {
            ui.heading(panel.say(Phrase("Who are you?", "Wer bist du?")));
            ui.label(panel.say(Phrase(
                "Each name has its own programs.",
                "Jeder Name hat seine eigenen Programme.",
            )));
            chosen = self.known_names(ui, panel);
        } else {
            ui.heading(panel.say(Phrase("Your name", "Dein Name")));
            ui.label(panel.say(Phrase(
                "Your programs go with you to this name. If it is a quite different name, the old one keeps a copy.",
"Deine Programme ziehen mit zu diesem Namen um. Ist es ein ganz anderer Name, behält der alte eine Kopie.",
            )));
        }
        ui.add_space(6.0);
        let label = ui.label(panel.say(Phrase("First name and surname", "Vor- und Nachname")));
        let field = TextEdit::singleline(&mut self.typed).char_limit(MAX_NAME_LETTERS);
        let field = ui
            .add(field.desired_width(f32::INFINITY))
            .labelled_by(label.id);
        if !std::mem::replace(&mut self.has_had_focus, !ui.is_sizing_pass()) {
            field.request_focus();
        }
        let typed = Name::new(&self.typed);
        let owner = self
            .known
            .iter()
            .find(|known| **known == typed && !typed.is_empty())
            .filter(|known| self.kind == AskName::Switch || Some(*known) != present);
        // Work without a name may join a workbook. A workbook must not swallow another.
        let is_refused = owner.is_some()
            && self.kind == AskName::Rename
            && present.is_some_and(|name| !name.is_empty());
        if let Some(owner) = owner {
            widgets::prose(
                ui,
                is_taken(owner).get(panel.language()),
                panel.theme().tone(Tone::Warning),
            );
        }
        if self.kind == AskName::Switch
            && present.is_some_and(|name| name.is_empty() && self.known.contains(name))
        {
            let words = panel.say(Phrase(
                "The programs without a name are mine",
                "Die Programme ohne Namen sind meine",
            ));
            ui.checkbox(&mut self.takes_work_along, words);
        }
        ui.add_space(6.0);
        widgets::wrapped_row(ui, |ui| {
            let is_usable = !typed.is_empty() && !is_refused;
            // A namesake who types and presses Enter has not read the warning.
            let is_entered = owner.is_none()
                && field.lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
            let button = match owner {
                Some(_) if !is_refused => {
                    Button::new(panel.say(Phrase("That is me", "Das bin ich")))
                }
                _ => Button::new(panel.say(Phrase("Go on", "Los geht’s"))).selected(is_usable),
            };
            if ui.add_enabled(is_usable, button).clicked() || (is_entered && is_usable) {
                chosen = Some(owner.unwrap_or(&typed).clone());
            }
            let nobody = Name::default();
            if self.kind == AskName::Switch
                && ui.button(shown_name(&nobody, panel.language())).clicked()
            {
                chosen = Some(nobody);
            }
            if !self.is_needed && ui.button(CANCEL.get(panel.language())).clicked() {
                ui.close();
            }
        });
        chosen
    }

    fn known_names(&self, ui: &mut Ui, panel: &PanelContext) -> Option<Name> {
        let names: Vec<&Name> = self.known.iter().filter(|name| !name.is_empty()).collect();
        if names.is_empty() {
            return None;
        }
        ui.add_space(6.0);
        ui.weak(panel.say(Phrase(
            "These have worked here before:",
            "Hier haben schon gearbeitet:",
        )));
        let mut chosen = None;
        let highest = 0.25 * ui.ctx().content_rect().height();
        ScrollArea::vertical().max_height(highest).show(ui, |ui| {
            widgets::wrapped_row(ui, |ui| {
                for name in names {
                    if ui.add(Button::new(name.as_str()).truncate()).clicked() {
                        chosen = Some(name.clone());
                    }
                }
            });
        });
        chosen
    }
}

fn is_taken(owner: &Name) -> Text {
    text!(
        "{} has programs here already. If that is somebody else, add something to your name.",
        "{} hat hier schon Programme. Wenn du das nicht bist, ergänze deinen Namen.",
        owner.as_str()
    )
}
