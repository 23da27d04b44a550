//! A film as one web page, which needs nothing else and holds its scene.

use super::export::Exported;
use super::outline::{Chapter, Outline};
use crate::document::catalog::{Catalog, CatalogAppExt, FeatureFormat, Opening};
use crate::document::formats::SaveFormat;
use crate::document::presentation::Presentation;
use crate::document::recue::as_scene;
use crate::document::scene::{Run, Scene};
use crate::files::{self, Failure};
use crate::jobs::JobControl;
use crate::text::{Language, Phrase, Text, text};
use crate::view::Style;
use base64::prelude::{BASE64_STANDARD, Engine};
use bevy::prelude::App;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use std::path::Path;

pub(super) fn plugin(app: &mut App) {
    app.add_entry(&FORMAT);
}

static FORMAT: FeatureFormat = FeatureFormat {
    extension: "html",
    most_bytes: 1 << 30,
    read,
};

/// It is followed by the file's extension, a colon, and the file in Base64.
const SCENE_MARK: &str = "gridarium-scene:";

/// As a run where moves or bots' answers belong to it. No folder of this computer is named.
pub(super) fn packed_scene(
    run: &Run,
    catalog: &Catalog,
    folder: &Path,
    control: &JobControl,
) -> Result<String, Failure> {
    let (mut run, extension, format) = match run.log.replies.is_empty() && run.log.logged_beats == 0
    {
        true => (as_scene(run)?, "toml", SaveFormat::Scene),
        false => (run.clone(), "run", SaveFormat::Run),
    };
    drop_sound_folders(&mut run.presentation);
    let path = folder.join("scene").with_extension(extension);
    format.write(&run, &path, catalog, control)?;
    let bytes = std::fs::read(&path).map_err(|error| Failure::writing(&path, &error))?;
    Ok(format!(
        "{SCENE_MARK}{extension}:{}",
        BASE64_STANDARD.encode(bytes)
    ))
}

fn read(page: &Opening, catalog: &Catalog) -> Result<Scene, Text> {
    let (extension, bytes) = unpacked_scene(page.text).ok_or_else(|| {
        text!(
            "this page holds no scene of Gridarium",
            "diese Seite enthält keine Szene von Gridarium"
        )
    })?;
    let folder = tempfile::tempdir().map_err(|error| files::cause(&error))?;
    let path = folder.path().join("scene").with_extension(extension);
    std::fs::write(&path, bytes).map_err(|error| files::cause(&error))?;
    let mut scene = Scene::read(&path, catalog, None)?;
    drop_sound_folders(&mut scene.presentation);
    Ok(scene)
}

/// A page tells of no folder, and its sounds are looked for beside it.
fn drop_sound_folders(presentation: &mut Presentation) {
    for sound in &mut presentation.sounds {
        sound.file = sound.file.file_name().unwrap_or_default().into();
    }
}

fn unpacked_scene(page: &str) -> Option<(&str, Vec<u8>)> {
    let (extension, rest) = page.split_once(SCENE_MARK)?.1.split_once(':')?;
    let bytes = BASE64_STANDARD.decode(rest.split_once('"')?.0).ok()?;
    ["toml", "run"]
        .contains(&extension)
        .then_some((extension, bytes))
}

pub(super) fn write(
    path: &Path,
    film: &Exported,
    scene: &str,
    run: &Run,
    style: Style,
) -> Result<(), Failure> {
    let video = std::fs::read(&film.path).map_err(|error| Failure::writing(path, &error))?;
    let language = style.language;
    let title = run.title();
    let stops: Vec<_> = film
        .outline
        .stops
        .iter()
        .map(|stop| format!("{stop:.3}"))
        .collect();
    let page = html! {
        (DOCTYPE)
        html lang=(language.pick("en", "de")) {
            head {
                meta charset="utf-8";
                // Before any of the user's words, which might imitate it.
                meta name="scene" content=(scene);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; media-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
                title { (title.get(language)) }
                style { (PreEscaped(include_str!("../../assets/page/film.css"))) }
            }
            body {
                h1 { (title.get(language)) }
                main {
                    div #stage {
                        video controls playsinline width=(film.size.width) height=(film.size.height) data-stops=(stops.join(" "))
                            src={ "data:video/mp4;base64," (BASE64_STANDARD.encode(video)) } {}
                        button #on hidden { (Phrase("Go on ▸", "Weiter ▸").get(language)) }
                    }
                    (chapters(&film.outline, language))
                }
                footer {
                    (Phrase(
                        "Made with Gridarium. Open this file there to run and change the scene.",
                        "Mit Gridarium gemacht. Öffne diese Datei dort, um die Szene zu spielen und zu ändern.",
                    ).get(language))
                }
                script { (PreEscaped(include_str!("../../assets/page/film.js"))) }
            }
        }
    };
    files::save(path, page.into_string())
}

fn chapters(outline: &Outline, language: Language) -> Markup {
    html! {
        @if !outline.chapters.is_empty() || !outline.stops.is_empty() {
            nav {
                @if !outline.stops.is_empty() {
                    label {
                        input #waits type="checkbox" checked;
                        (Phrase("Wait at the stops (Page Down goes on)", "An den Stopps warten (Bild ab geht weiter)").get(language))
                    }
                }
                @for Chapter { span, words, is_card } in &outline.chapters {
                    button .card[*is_card] data-start=(format!("{:.3}", span.start)) data-end=(format!("{:.3}", span.end)) {
                        time { (Text::clock(span.start, 0).get(language)) }
                        span { (words.get(language)) }
                    }
                }
            }
        }
    }
}
