//! The words of a frame, in every shape.

use super::catalog;
use super::film::{look_of, run_of};
use crate::document::viewing::ScoreCard;
use crate::jobs::JobControl;
use crate::playback::camera::CameraRig;
use crate::playback::offscreen::OffscreenPlayback;
use crate::sim::{Heat, Roster, Simulation, WorldSpec};
use crate::study::sweep::measures;
use crate::text::Language;
use crate::view::dashboard::{self, Key};
use crate::view::frame_layout::FrameLayout;
use crate::view::stage::{Stage, Words};
use crate::view::{Style, chart, fonts};
use crate::worlds::robots::rules::pieces::Robot;
use egui::{Context, Pos2, RawInput, Rect, Shape, Vec2, vec2};

/// In points: wide, square and upright.
const SHAPES: [Vec2; 3] = [vec2(1280.0, 720.0), vec2(720.0, 720.0), vec2(720.0, 1280.0)];

struct Painted {
    words: Vec<(String, Rect)>,
    map: Rect,
    card: Rect,
}

fn painted(playback: &OffscreenPlayback, source: &str, size: Vec2, language: Language) -> Painted {
    let frame = Rect::from_min_size(Pos2::ZERO, size);
    let run = playback.view();
    let style = Style {
        language,
        ..Style::default()
    };
    let stage = Stage {
        run: &run,
        look: look_of(&run.to_run()),
        style,
        words: Words::All,
    };
    let layout = FrameLayout::new(frame, &stage);
    let context = Context::default();
    context.set_fonts(fonts::built_in());
    let mut map = Rect::NOTHING;
    let input = RawInput {
        screen_rect: Some(frame),
        ..RawInput::default()
    };
    let mut output = context.run_ui(input, |ui| {
        let projection = stage.paint(ui.painter(), frame, &layout)[0];
        map = projection.rect(projection.bounds());
        if let Some(room) = dashboard::paint(ui.painter(), &layout, &stage, Key::Shown) {
            chart::paint_leading(ui.painter(), room, &run, style);
        }
    });
    output.textures_delta.clear();
    let mut words = Vec::new();
    for clipped in output.shapes {
        if let Shape::Text(text) = clipped.shape {
            assert!(
                !text.galley.elided,
                "{source} at {size}: `{}` is cut off",
                text.galley.text()
            );
            words.push((text.galley.text().to_owned(), text.visual_bounding_rect()));
        }
    }
    Painted {
        words,
        map,
        card: layout.card.unwrap(),
    }
}

fn at_tick(source: &str, tick: u64) -> OffscreenPlayback {
    let mut playback = OffscreenPlayback::new(run_of(source), tick, 64).unwrap();
    playback.reach_goal(&JobControl::default());
    playback
}

#[test]
fn every_shape_has_all_sixteen_scores_in_their_order() {
    let playback = at_tick("ants-sixteen", 200);
    let stats = playback
        .view()
        .world_type()
        .report
        .stats(playback.view().world());
    let colonies = stats["colonies"].as_array().unwrap().iter();
    let mut scores: Vec<u64> = colonies
        .map(|colony| colony["score"].as_u64().unwrap())
        .collect();
    scores.sort_unstable_by(|a, b| b.cmp(a));
    for size in SHAPES {
        let frame = painted(&playback, "ants-sixteen", size, Language::English);
        let mut on_card = frame
            .words
            .iter()
            .filter(|(_, rect)| frame.card.contains_rect(*rect));
        for score in &scores {
            assert!(
                on_card.any(|(words, _)| *words == score.to_string()),
                "{score} at {size}"
            );
        }
        assert!(
            frame.map.width() > 0.68 * size.min_elem(),
            "the map is {} at {size}",
            frame.map.width()
        );
    }
}

#[test]
fn the_ranking_agrees_with_its_numbers_while_ants_are_on_their_way() {
    let mut playback = at_tick("ants", 60);
    for _ in 0..40 {
        playback.advance(0.13, crate::jobs::Deadline::Never);
        let frame = painted(&playback, "ants", SHAPES[0], Language::English);
        let at_right = frame
            .words
            .iter()
            .filter(|(_, rect)| rect.left() > frame.card.right() - 60.0);
        let scores: Vec<u64> = at_right
            .filter_map(|(words, _)| words.parse().ok())
            .take(4)
            .collect();
        assert!(
            scores.len() == 4 && scores.is_sorted_by(|a, b| a >= b),
            "{scores:?}"
        );
    }
}

#[test]
fn no_preset_has_words_that_are_cut_off_or_lie_on_each_other() {
    for preset in catalog().presets() {
        let mut playback = at_tick(preset.name, preset.picture_tick);
        // A tour hides the card at times, and in a close shot the map's letters lie under it.
        let (_, mut annotations, mut camera, _) = playback.settings();
        annotations.scores = ScoreCard::Shown;
        *camera = CameraRig::default();
        for (size, language) in SHAPES
            .into_iter()
            .flat_map(|size| [(size, Language::English), (size, Language::German)])
        {
            let frame = painted(&playback, preset.name, size, language);
            let on_card: Vec<_> = frame
                .words
                .iter()
                .filter(|(_, rect)| frame.card.contains(rect.center()))
                .collect();
            for (at, (words, rect)) in on_card.iter().enumerate() {
                assert!(
                    frame.card.contains_rect(*rect),
                    "{} at {size}: `{words}`",
                    preset.name
                );
                for (other, its_rect) in &on_card[..at] {
                    assert!(
                        !rect.shrink(0.5).intersects(*its_rect),
                        "{} at {size}: `{words}` on `{other}`",
                        preset.name
                    );
                }
            }
        }
    }
}

#[test]
fn every_overlay_has_a_legend() {
    let catalog = catalog();
    for world_type in catalog.worlds() {
        for overlay in catalog.overlays_of(world_type) {
            let scene = format!(
                "world = '{}'\n[view]\noverlays = ['{}']",
                world_type.name, overlay.name
            );
            let frame = painted(&at_tick(&scene, 5), &scene, SHAPES[0], Language::German);
            assert!(
                frame
                    .words
                    .iter()
                    .any(|(words, _)| words == overlay.label.1),
                "{scene}"
            );
        }
    }
}

#[test]
fn every_measure_has_a_name_for_people() {
    for world_type in catalog().worlds() {
        let world = WorldSpec::new(world_type).build().unwrap().spawn();
        let keys: Vec<_> = measures(&world)
            .into_iter()
            .skip(1)
            .map(|(key, _)| key)
            .collect();
        let named: Vec<_> = world_type
            .report
            .measures()
            .iter()
            .map(|(key, _)| *key)
            .filter(|key| *key != crate::sim::SOLVED.0)
            .collect();
        assert_eq!(keys, named);
    }
}

#[test]
fn waiting_counts_robots_that_stand_still_under_a_plan() {
    let scene = "world = 'robots'\n[parameters]\nrobots = 60\nterrain = 'rooms'\nwidth = 26\nheight = 17\nparked = 'yield'";
    let mut simulation = Simulation::start(run_of(scene).log, Some(Default::default()));
    let away = |simulation: &Simulation| -> Vec<_> {
        let world = simulation.world();
        let robots = world.resource::<Roster>().entities();
        let parts = robots.map(|robot| {
            world
                .entity(robot)
                .components::<(&crate::sim::Cell, &Robot)>()
        });
        parts
            .map(|(cell, robot)| Some(*cell).filter(|cell| *cell != robot.target))
            .collect()
    };
    let mut expected = 0;
    for tick in 1..15 {
        let before = away(&simulation);
        simulation.run_to(tick, crate::jobs::Deadline::Never);
        let now = away(&simulation).into_iter().zip(before);
        expected += now
            .filter(|(now, before)| now.is_some() && now == before)
            .count();
    }
    let counts = simulation.world().resource::<Heat>().0.iter();
    let counted: usize = counts.map(|counts| usize::from(counts.waits)).sum();
    assert!(
        expected > 0 && counted == expected,
        "{counted} of {expected}"
    );
}
