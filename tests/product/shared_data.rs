use crate::support::*;
use serde_json::json;

#[test]
#[ignore = "needs ../shared"]
fn the_original_labyrinths_give_the_known_figures() {
    let folder = Folder::new();
    for (number, figures, best_moves) in
        [(1, [32, 11, 2], 14), (2, [8, 3, 0], 8), (3, [31, 11, 2], 11), (4, [6, 3, 0], 6)]
    {
        folder.take(&project(&format!("../shared/data/kara/labyrinth-{number}.world")));
        let right_hand = folder.summary(&format!("labyrinth-{number}.world --set program=right-hand"));
        assert_eq!(["moves", "turns", "exits_passed"].map(|key| right_hand["stats"][key].clone()), figures);
        assert_eq!(right_hand["outcome"], "failed");
        let first_exit = folder.summary(&format!("labyrinth-{number}.world"));
        assert_eq!((&first_exit["outcome"], &first_exit["stats"]["moves"]), (&json!("solved"), &json!(best_moves)));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_public_kara_world_opens_with_all_its_points() {
    let folder = Folder::new();
    let files = project("../shared/data/kara").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let worlds: Vec<_> =
        files.filter(|path| path.extension().unwrap() == "world" && path.metadata().unwrap().len() > 0).collect();
    assert!(worlds.len() > 10);
    for path in worlds {
        folder.take(&path);
        let xml = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let trace = folder.trace(&format!("{} --ticks 0", path.file_name().unwrap().display()));
        assert_eq!(
            trace[0]["entities"].as_array().unwrap().len(),
            xml.matches("<XmlPoint ").count() + xml.matches("<XmlKara ").count()
        );
    }
}
