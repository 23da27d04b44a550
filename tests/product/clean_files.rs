//! What the encoders leave of a picture, against the PNG frames of the same film.

use crate::support::Folder;

const WIDTH: usize = 960;
const HEIGHT: usize = 544;

fn luma(pixel: &[u8]) -> f64 {
    0.2126 * f64::from(pixel[0]) + 0.7152 * f64::from(pixel[1]) + 0.0722 * f64::from(pixel[2])
}

/// The worst error in brightness, among pixels that have one colour for four pixels round them.
fn worst_speck(truth: &[u8], filmed: &[u8]) -> f64 {
    let pixel = |x: usize, y: usize| 3 * (y * WIDTH + x)..3 * (y * WIDTH + x + 1);
    let mut worst = 0.0;
    for y in 4..HEIGHT - 4 {
        for x in 4..WIDTH - 4 {
            let error = (luma(&truth[pixel(x, y)]) - luma(&filmed[pixel(x, y)])).abs();
            let is_alike = |near_x, near_y| truth[pixel(near_x, near_y)] == truth[pixel(x, y)];
            if error > worst && (y - 4..=y + 4).all(|y| (x - 4..=x + 4).all(|x| is_alike(x, y))) {
                worst = error;
            }
        }
    }
    worst
}

/// The frames as PNG, and in the other format.
fn film(source: &str, extension: &str) -> [Vec<Vec<u8>>; 2] {
    let folder = Folder::new();
    ["%03d.png".into(), format!("film.{extension}")].map(|name: String| {
        folder.text(&format!(
            "gridarium record {source} --view flat --size {WIDTH}x{HEIGHT} -o {name}"
        ));
        folder.decode(&name, WIDTH, HEIGHT)
    })
}

#[test]
#[ignore = "needs ffmpeg"]
fn what_moves_on_leaves_no_specks_at_the_default_quality() {
    for source in ["kara-tour --from 1", "robots", "ants --from 40"] {
        let [truth, filmed] = film(&format!("{source} --seconds 3"), "mp4");
        let specks = truth
            .iter()
            .zip(&filmed)
            .map(|(truth, filmed)| worst_speck(truth, filmed));
        let worst = specks.fold(0.0, f64::max);
        assert!(worst <= 24.0, "{source}: {worst}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_gif_keeps_colours_that_its_first_frame_does_not_have() {
    let jam = "robots --set strategy=shortest --set robots=400 --overlay waiting --fps 2 --speed 10 --seconds 8";
    for source in [jam, "ants-tour --fps 1 --seconds 20"] {
        let [truth, filmed] = film(source, "gif");
        for (number, (truth, filmed)) in truth.iter().zip(&filmed).enumerate() {
            let wrong = truth
                .iter()
                .zip(filmed)
                .filter(|(a, b)| a.abs_diff(**b) > 32)
                .count();
            assert!(
                wrong < truth.len() / 500,
                "{source}: {wrong} bytes of frame {number}"
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_level_holds_the_frame_rate_and_the_bits() {
    let folder = Folder::new();
    folder.text("gridarium record kara --fps 120 --seconds 0.2 -o quick.mp4");
    assert_eq!(
        folder.probe("quick.mp4")["level"],
        42,
        "432,000 macroblocks a second"
    );

    let crowd = "robots --set strategy=sidestep --set width=200 --set height=120 --set robots=8000";
    folder.text(&format!("gridarium record {crowd} --frame world --size 1080p --fps 60 --quality best --seconds 1 -o busy.mp4"));
    let stream = folder.probe("busy.mp4");
    let bits: u64 = stream["bit_rate"].as_str().unwrap().parse().unwrap();
    assert!(bits > 62_500_000, "level 4.2 would hold {bits}");
    assert!(stream["level"].as_u64().unwrap() >= if bits > 168_750_000 { 51 } else { 50 });
}
