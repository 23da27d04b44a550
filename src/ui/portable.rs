//! A copy that keeps its data beside itself offers, at its first start, to fetch the work that is
//! on this computer. It never does so unasked, since its folder may be passed on to a class.

use super::context::PanelContext;
use super::dialogs::ask;
use super::home::Home;
use super::slots::{PanelAppExt, Slot};
use super::stored::DataFetched;
use crate::document::background::ResultWorth;
use crate::document::notice::Notice;
use crate::document::{HandleRequests, RequestSystems};
use crate::files::{self, Failure};
use crate::sim::Tone;
use crate::text::{Phrase, text};
use bevy::prelude::*;
use egui::Ui;
use std::path::{Path, PathBuf};

pub(super) fn plugin(app: &mut App) {
    let home = app.world().resource::<Home>();
    let is_new = !home.data.join(ANSWERED).exists();
    let earlier = home
        .of_computer
        .clone()
        .filter(|earlier| is_new && has_work(earlier));
    app.insert_resource(Offer(earlier))
        .add_message::<DataFetched>()
        .add_panel(Slot::Overlay, offer)
        .add_systems(
            HandleRequests,
            take_over
                .run_if(on_message::<DataFetched>)
                .in_set(RequestSystems::React),
        );
}

/// A file that says that the offer has been made.
const ANSWERED: &str = ".offered";

#[derive(Resource)]
struct Offer(Option<Box<Home>>);

fn has_work(home: &Home) -> bool {
    let mut inside = [&home.data, &home.backups]
        .into_iter()
        .flat_map(|folder| files_below(folder));
    home.settings.exists() || inside.any(|file| file != home.window)
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let below = |entry: std::fs::DirEntry| match entry.file_type() {
        Ok(kind) if kind.is_dir() => files_below(&entry.path()),
        Ok(kind) if kind.is_file() => vec![entry.path()],
        _ => Vec::new(),
    };
    entries.flat_map(below).collect()
}

fn offer(InMut(ui): InMut<Ui>, mut panel: PanelContext, home: Res<Home>, mut offer: ResMut<Offer>) {
    let Some(earlier) = offer.0.clone() else {
        return;
    };
    let subject = panel.say(Phrase(
        "This copy keeps your work in its own folder",
        "Diese Kopie speichert deine Arbeit in ihrem eigenen Ordner",
    ));
    let question = Phrase(
        "This computer has work from another copy of Gridarium. Do you want it here too? Whoever gets this folder can then read it.",
        "Auf diesem Computer liegt Arbeit aus einer anderen Kopie von Gridarium. Willst du sie auch hier haben? Wer diesen Ordner bekommt, kann sie dann lesen.",
    );
    let answers = [
        (true, Phrase("Copy it here", "Hierher kopieren")),
        (false, Phrase("Start empty", "Leer anfangen")),
    ];
    let Some(fetches) = ask(ui.ctx(), subject, question, answers, panel.language()) else {
        return;
    };
    offer.0 = None;
    let home = home.clone();
    if !fetches {
        // If this fails, the next start asks again.
        files::save(&home.data.join(ANSWERED), "").ok();
        return;
    }
    panel.start_job(
        Phrase("Copying", "Kopieren"),
        ResultWorth::Essential,
        move |_| fetch(&earlier, &home).map(|()| DataFetched),
    );
}

fn fetch(from: &Home, to: &Home) -> Result<(), Failure> {
    let mut copies = vec![(from.settings.clone(), to.settings.clone())];
    for (source, target) in [(&from.data, &to.data), (&from.backups, &to.backups)] {
        for file in files_below(source) {
            copies.extend(
                file.strip_prefix(source)
                    .map(|rest| (file.clone(), target.join(rest))),
            );
        }
    }
    for (source, target) in copies
        .iter()
        .filter(|(source, target)| source.exists() && !target.exists())
    {
        target.parent().map_or(Ok(()), files::make_folder)?;
        files::save_with(target, |pending| {
            std::io::copy(&mut std::fs::File::open(source)?, pending).map(drop)
        })?;
    }
    files::save(&to.data.join(ANSWERED), "")
}

fn take_over(mut notices: MessageWriter<Notice>) {
    let words = text!("Your work has been copied.", "Deine Arbeit wurde kopiert.");
    notices.write(Notice::new(words, Tone::Good));
}
