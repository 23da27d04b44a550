//! Directed films, pages, and files under a size.

use crate::support::Folder;

const SMALL: &str = "--view flat --size 320x180 --fps 10";
const HOSTILE: &str = "</script><b id=in>&amp; gridarium-scene:toml:\\\"";

fn write_talk(folder: &Folder) {
    let scene = format!(
        "world = 'robots'\ntitle = \"{HOSTILE}\"\n[view]\nspeed = 4\nfilm_ticks = 8\n\
         [[cue]]\ntick = 2\nstop = true\n[[cue]]\ntick = 4\ncaption = \"{HOSTILE}\"\nset = {{ robots = 3 }}\n[[cue]]\ntick = 6\nstop = true\n"
    );
    std::fs::write(folder.path("talk.toml"), scene).unwrap();
    folder.text(&format!("gridarium record talk.toml {SMALL} -o talk.html"));
}

#[test]
fn the_saved_cues_of_a_directed_film_give_the_same_film() {
    let folder = Folder::new();
    let line =
        format!("gridarium record kara --direct --seconds 9 {SMALL} --save film.toml -o first.mp4");
    assert!(folder.text(&line).contains("90 frames"));
    folder.text(&format!("gridarium record film.toml {SMALL} -o second.mp4"));
    assert!(folder.read("first.mp4") == folder.read("second.mp4"));
}

#[test]
fn a_page_opens_as_the_scene_that_it_shows() {
    let folder = Folder::new();
    write_talk(&folder);
    assert_eq!(folder.summary("talk.html"), folder.summary("talk.toml"));

    std::fs::write(folder.path("other.html"), "<p>Hello").unwrap();
    let refusal = folder.output("gridarium run other.html");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("holds no scene"));
}

#[test]
fn a_film_stays_under_its_size_or_is_refused_and_replaces_nothing() {
    let folder = Folder::new();
    for name in ["film.mp4", "film.gif", "film.html"] {
        let line = format!(
            "gridarium record ants --view flat --size 640x360 --fps 12 --from 40 --seconds 2 -o {name}"
        );
        folder.text(&line);
        let limit = folder.read(name).len() * 7 / 10;
        folder.text(&format!("{line} --max-size {limit}B"));
        let kept = folder.read(name);
        assert!(
            (limit / 3..=limit).contains(&kept.len()),
            "{name}: {} for {limit}",
            kept.len()
        );

        let refusal = folder.output(&format!("{line} --max-size 2kB"));
        assert!(String::from_utf8_lossy(&refusal.stderr).contains("cannot be made legible"));
        assert!(!refusal.status.success() && folder.read(name) == kept);
    }
}

/// It is added to the page, and gives the talk with a clicker's keys.
const CLICKER: &str = r#"<script>
const seen = [];
const press = (key) => document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const next = (event) => new Promise((resolve) => video.addEventListener(event, resolve, { once: true }));
async function talk() {
  if (video.readyState < 1) await next("loadedmetadata");
  for (const key of ["PageDown", "PageDown", "PageUp", "PageDown"]) {
    press(key);
    await next("seeked");
    seen.push(video.paused ? video.currentTime.toFixed(1) : "playing");
  }
  press("PageDown");
  await next("ended");
  const subtitle = video.textTracks[0].cues[0].getCueAsHTML().textContent;
  console.log(`result: ${seen}, ${subtitle === document.title}, ${document.getElementById("in")}, ${document.title}`);
}
talk().catch((error) => console.log(`result: ${error}`));
setTimeout(() => console.log(`result: stuck after ${seen}`), 60000);
</script>"#;

#[test]
#[ignore = "needs Chromium"]
fn chromium_plays_a_page_from_stop_to_stop_and_its_words_stay_words() {
    let folder = Folder::new();
    write_talk(&folder);
    let page = [folder.read("talk.html"), CLICKER.into()].concat();
    std::fs::write(folder.path("clicked.html"), page).unwrap();
    let result = folder.result_in_chromium("clicked.html");
    assert!(
        result.contains("0.5,1.5,0.5,1.5, true, null, </script><b id=in>&amp;"),
        "{result}"
    );
}
