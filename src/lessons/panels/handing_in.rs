//! Writes a pupil's hand-in, and asks first where it might cost them a pass or mix two pupils up.

use super::shelf::{Shelf, WorkbookChanged};
use crate::document::background::{BackgroundJob, ResultWorth};
use crate::document::catalog::Catalog;
use crate::document::notice::Notice;
use crate::document::typed_code::TypedCode;
use crate::document::{HandleRequests, RequestSystems};
use crate::files::{self, Failure};
use crate::lessons::formats::hand_in::{self, HandIn};
use crate::lessons::marking::doubts::{Doubt, doubts};
use crate::lessons::marking::editions::in_words;
use crate::lessons::sheets::{Pupil, Sheet};
use crate::lessons::workbook::Workbook;
use crate::lessons::workbook::answers::{Answer, Role};
use crate::lessons::workbook::library::time_of;
use crate::lessons::workbook::pupils::Name;
use crate::sim::TaskId;
use crate::text::{Language, Phrase, Text, text};
use crate::ui::context::PanelContext;
use crate::ui::dialogs::{CANCEL, ask, ask_with};
use crate::ui::file_dialog::request::PickFile;
use crate::ui::slots::{PanelAppExt, Slot};
use crate::ui::tooltip::Tip;
use crate::ui::widgets;
use crate::view::Style;
use bevy::prelude::*;
use egui::{Button, ScrollArea, Ui};
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenQuestion>()
        .add_message::<Question>()
        .add_message::<TryVersions>()
        .add_message::<GoBackToPassed>()
        .add_message::<WriteHandIn>()
        .add_message::<Claim>()
        .add_panel(Slot::Overlay, ask_questions)
        .add_systems(
            HandleRequests,
            (take_in_claimed, go_back_to_passed).in_set(RequestSystems::Commands),
        )
        // After the sheets have stored what is on the screen.
        .add_systems(
            HandleRequests,
            (try_versions, write_hand_in).in_set(RequestSystems::Switch),
        )
        .add_systems(HandleRequests, open_question.in_set(RequestSystems::React));
}

const GO_BACK: Phrase = Phrase(
    "Take the version that passes",
    "Die Fassung nehmen, die besteht",
);

#[derive(Message, Clone)]
enum Question {
    /// It is skipped if there are no doubts.
    WhichVersions {
        name: Name,
        doubts: Vec<Doubt>,
        claimed: Option<PathBuf>,
    },
    /// The chosen file has the pupil's name on it, but comes from another workbook.
    WhoseFile { path: PathBuf, description: Text },
}

#[derive(Resource, Default)]
struct OpenQuestion(Option<Question>);

/// The first step of handing in. The file is known if the pupil has claimed one.
#[derive(Message)]
struct TryVersions(Option<PathBuf>);

#[derive(Message)]
struct GoBackToPassed(Vec<(TaskId, Answer)>);

#[derive(Message)]
pub(crate) struct WriteHandIn {
    path: PathBuf,
    /// The pupil has said that the hand-in in that place is theirs.
    is_claimed: bool,
}

/// The pupil has said that this hand-in is theirs.
#[derive(Message)]
struct Claim(PathBuf);

impl WriteHandIn {
    pub fn to(path: PathBuf) -> Self {
        Self {
            path,
            is_claimed: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    GoBack,
    Mine,
    ChooseFile,
    Cancel,
}

/// After "with".
fn programs(count: usize) -> Text {
    Text::count(
        count as u64,
        Phrase("program", "Programm"),
        Phrase("programs", "Programmen"),
    )
}

pub(super) fn button(ui: &mut Ui, panel: &mut PanelContext, shelf: &Shelf) {
    let count = shelf.answers.len();
    let has_name = shelf.name.as_ref().is_some_and(|name| !name.is_empty());
    let remark = match count {
        0 => text!(
            "You have not written a program yet.",
            "Du hast noch kein Programm geschrieben."
        ),
        _ if !has_name => text!(
            "Handing in needs a name.",
            "Zum Abgeben brauchst du einen Namen."
        ),
        _ => text!("One file with", "Eine Datei mit")
            .join(" ", programs(count))
            .join("", Text::same('.')),
    };
    let button = Button::new(panel.say(Phrase("Hand in…", "Abgeben…")));
    let tip = panel.say(Phrase("The file also holds your earlier versions and the exercises. Open it on any computer to go on.", "Die Datei enthält auch deine früheren Fassungen und die Aufgaben. Öffne sie auf einem beliebigen Computer, um weiterzuarbeiten."));
    if ui
        .add_enabled(count > 0 && has_name, button)
        .tip(tip)
        .clicked()
    {
        panel.send(TryVersions(None));
    }
    ui.weak(remark.get(panel.language()));
}

fn try_versions(
    mut requests: MessageReader<TryVersions>,
    (pupil, workbook, catalog): (Res<Pupil>, Res<Workbook>, Res<Catalog>),
    mut commands: Commands,
) {
    let (Some(TryVersions(claimed)), Some(name)) = (requests.read().last(), &pupil.0) else {
        return;
    };
    let (claimed, name) = (claimed.clone(), name.clone());
    let (workbook, catalog) = (workbook.clone(), catalog.clone());
    commands.spawn(BackgroundJob::start(
        Phrase("Trying your programs", "Deine Programme werden geprüft"),
        ResultWorth::Disposable,
        move |control| {
            let doubts = doubts(&name, &workbook, &catalog, control);
            Ok(Question::WhichVersions {
                name,
                doubts,
                claimed,
            })
        },
    ));
}

fn open_question(mut questions: MessageReader<Question>, mut open: ResMut<OpenQuestion>) {
    if let Some(question) = questions.read().last() {
        open.0 = Some(question.clone());
    }
}

fn ask_about(doubts: &[Doubt], ui: &Ui, language: Language) -> Option<Reply> {
    let has_offer = doubts.iter().any(|doubt| doubt.passing.is_some());
    let as_it_is = Phrase(
        "Hand in the present program",
        "Das jetzige Programm abgeben",
    );
    let replies = has_offer
        .then_some((Reply::GoBack, GO_BACK))
        .into_iter()
        .chain([(Reply::ChooseFile, as_it_is), (Reply::Cancel, CANCEL)]);
    let list = |ui: &mut Ui| {
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            for doubt in doubts {
                widgets::prose(ui, doubt.words.get(language), ui.visuals().text_color());
            }
        });
    };
    ask_with(
        ui.ctx(),
        Phrase("Before you hand in", "Bevor du abgibst").get(language),
        Phrase("Have another look at this:", "Sieh dir das noch einmal an:"),
        replies,
        language,
        list,
    )
}

fn ask_questions(
    InMut(ui): InMut<Ui>,
    mut panel: PanelContext,
    pupil: Res<Pupil>,
    mut open: ResMut<OpenQuestion>,
) {
    let Some(question) = &open.0 else { return };
    let language = panel.language();
    let reply = match question {
        // Another pupil has taken over while the programs were tried.
        Question::WhichVersions { name, .. } if pupil.0.as_ref() != Some(name) => {
            Some(Reply::Cancel)
        }
        Question::WhichVersions { doubts, .. } if doubts.is_empty() => Some(Reply::ChooseFile),
        Question::WhichVersions { doubts, .. } => ask_about(doubts, ui, language),
        Question::WhoseFile { description, .. } => {
            let words = Phrase(
                "This file has your name, but it was written on another computer or login. It may belong to somebody of the same name.",
                "Diese Datei trägt deinen Namen, wurde aber an einem anderen Computer oder unter einer anderen Anmeldung geschrieben. Sie kann jemandem mit demselben Namen gehören.",
            );
            let replies = [
                (
                    Reply::ChooseFile,
                    Phrase("Choose another file name", "Anderen Dateinamen wählen"),
                ),
                (
                    Reply::Mine,
                    Phrase("It is mine: add to it", "Das ist meine: ergänzen"),
                ),
                (Reply::Cancel, CANCEL),
            ];
            ask(
                ui.ctx(),
                description.get(language),
                words,
                replies,
                language,
            )
        }
    };
    let Some(reply) = reply else { return };
    if let (Reply::GoBack, Question::WhichVersions { doubts, .. }) = (reply, question) {
        let offers = doubts
            .iter()
            .filter_map(|doubt| Some((doubt.task.clone(), doubt.passing.clone()?)));
        panel.send(GoBackToPassed(offers.collect()));
    }
    match (reply, open.0.take()) {
        (Reply::Cancel, _) => {}
        (Reply::Mine, Some(Question::WhoseFile { path, .. })) => panel.send(Claim(path)),
        (
            _,
            Some(Question::WhichVersions {
                claimed: Some(path),
                ..
            }),
        ) => panel.send(WriteHandIn {
            path,
            is_claimed: true,
        }),
        _ => {
            let name = pupil.0.as_ref().map_or("", Name::as_str);
            panel.send(PickFile::to_write(hand_in::EXTENSION, WriteHandIn::to).named(name));
        }
    }
}

fn go_back_to_passed(
    mut requests: MessageReader<GoBackToPassed>,
    mut sheets: Query<(&mut Sheet, &mut TypedCode)>,
    (pupil, workbook): (Res<Pupil>, Res<Workbook>),
    mut changes: MessageWriter<WorkbookChanged>,
) {
    for (task, answer) in requests.read().flat_map(|request| &request.0) {
        let Some(name) = &pupil.0 else { continue };
        let open = sheets
            .iter_mut()
            .find(|(sheet, _)| sheet.role == Role::Answer && sheet.exercise.id() == task);
        match open {
            Some((mut sheet, mut typed)) => {
                sheet.go_back_to(answer.clone());
                typed.set_complete(answer.source.clone());
            }
            None => workbook
                .versions(name, task, Role::Answer)
                .pen()
                .write(answer.to_text()),
        }
        changes.write(WorkbookChanged);
    }
}

/// Its programs may be better than those here, so the pupil is asked once more before it is replaced.
fn take_in_claimed(
    mut claims: MessageReader<Claim>,
    (pupil, workbook, catalog): (Res<Pupil>, Res<Workbook>, Res<Catalog>),
    mut commands: Commands,
) {
    for Claim(path) in claims.read() {
        let Some(name) = &pupil.0 else { continue };
        match keep_what_is_replaced(path, HandIn::read(path).ok(), name, &workbook, &catalog) {
            Ok(()) => _ = commands.write_message(TryVersions(Some(path.clone()))),
            Err(failure) => _ = commands.write_message(Notice::refusal(failure.words()).lasting()),
        }
        commands.write_message(WorkbookChanged);
    }
}

fn write_hand_in(
    mut requests: MessageReader<WriteHandIn>,
    (pupil, workbook, catalog): (Res<Pupil>, Res<Workbook>, Res<Catalog>),
    style: Res<Style>,
    mut sheets: Query<&mut Sheet>,
    mut commands: Commands,
) {
    for WriteHandIn { path, is_claimed } in requests.read() {
        let Some(name) = &pupil.0 else { continue };
        let earlier = HandIn::read(path).ok();
        let is_in_doubt = |earlier: &&HandIn| {
            Name::new(&earlier.name) == *name && earlier.workbook != Some(workbook.enrol(name))
        };
        if !is_claimed && let Some(earlier) = earlier.as_ref().filter(is_in_doubt) {
            let description = files::file_name(path).join(", ", in_words(time_of(path)));
            commands.write_message(Question::WhoseFile {
                description: description.join(": ", contents(earlier)),
                path: path.clone(),
            });
            continue;
        }
        sheets.iter_mut().for_each(|mut sheet| sheet.keep_version());
        let saved =
            keep_what_is_replaced(path, earlier, name, &workbook, &catalog).and_then(|()| {
                let hand_in = workbook.hand_in(name, &catalog, style.language);
                let words = contents(&hand_in);
                files::save(path, hand_in.into_text()?).map(|()| words)
            });
        commands.write_message(WorkbookChanged);
        commands.write_message(match saved {
            Ok(words) => {
                let notice = Notice::of_file(path.clone()).lasting();
                Notice {
                    words: words.join(".\n", notice.words.clone()),
                    ..notice
                }
            }
            Err(failure) => Notice::refusal(failure.words()).lasting(),
        });
    }
}

fn contents(hand_in: &HandIn) -> Text {
    let owner = text!(
        "This is the hand-in of {}, with",
        "Das ist die Abgabe von {}, mit",
        hand_in.name
    );
    owner.abridged().join(" ", programs(hand_in.programs.len()))
}

/// The file in that place may be all that is left of last week's work, or of another pupil's.
fn keep_what_is_replaced(
    path: &Path,
    earlier: Option<HandIn>,
    name: &Name,
    workbook: &Workbook,
    catalog: &Catalog,
) -> Result<(), Failure> {
    let Some(earlier) = earlier else {
        return Ok(());
    };
    if Name::new(&earlier.name) == *name {
        return Ok(workbook.keep_what_is_missing(name, &earlier, path, catalog)?);
    }
    let problem = text!(
        "this is the hand-in of {}, so it is not replaced. Choose another name for your file.",
        "das ist die Abgabe von {}, darum wird sie nicht ersetzt. Wähle für deine Datei einen anderen Namen.",
        earlier.name
    );
    Err(files::about(path, problem).into())
}
