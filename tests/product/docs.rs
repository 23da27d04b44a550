use crate::support::*;
use serde_json::Value;

/// Set `GRIDARIUM_UPDATE_DOCS=1` to write the page anew.
#[test]
fn the_parameter_reference_matches_the_code() {
    let mut page = String::from(
        "# Parameters\n\nSet them in the panel, with `--set KEY=VALUE`, or under `[parameters]` in a scene. A `live` one applies from the \
         next tick.\nA `rebuild` one builds the world anew with the same seed. `gridarium params WORLD` prints the same list.\n",
    );
    for world in ["robots", "kara", "ants"] {
        page += &format!(
            "\n## {world}\n\n| Key | Values | Default | Applies | Meaning |\n|---|---|---|---|---|\n"
        );
        for param in serde_json::from_str::<Vec<Value>>(
            &Folder::new().text(&format!("gridarium params {world} --json")),
        )
        .unwrap()
        {
            let [key, range, default, applies, help] =
                ["key", "range", "default", "applies", "help"].map(|field| {
                    param[field]
                        .as_str()
                        .map_or(param[field].to_string(), String::from)
                });
            page += &format!("| `{key}` | {range} | {default} | {applies} | {help} |\n");
        }
    }
    let path = project("docs/parameters.md");
    if std::env::var_os("GRIDARIUM_UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert_eq!(
        std::fs::read_to_string(path).unwrap().replace('\r', ""),
        page
    );
}
