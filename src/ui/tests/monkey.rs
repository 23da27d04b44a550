//! Random use of the panels.

use super::*;

/// It keeps off the file dialogs and the lobby, which reach outside the test's folder.
#[test]
fn a_seeded_monkey_finds_no_panic() {
    use rand::{RngExt, seq::IndexedRandom};
    with_window("robots", |window, _| {
        window.desk().settings.video.size = crate::record::PictureSize::new(64, 48);
        let mut dice = Seed(1).dice(Stream::Edit, 0);
        let outside = [
            command::Command::Open,
            command::Command::SaveScene,
            command::Command::SaveRun,
            command::Command::Film,
            command::Command::Study,
        ];
        let mut commands = command::Command::ALL.to_vec();
        commands.retain(|command| !outside.contains(command) && *command != command::Command::NewSeed);
        for _ in 0..2000 {
            match dice.random_range(0..100) {
                0..45 => window.desk().command(*commands.choose(&mut dice).unwrap()),
                45..65 if window.desk().dialog.is_none() && !window.desk().in_gallery && !window.desk().presenting => {
                    let Some(viewport) = window.desk().hand.projection.map(|projection| projection.viewport) else {
                        continue;
                    };
                    let points = [(); 2]
                        .map(|()| viewport.lerp_inside(vec2(dice.random_range(0.1..0.9), dice.random_range(0.3..0.9))));
                    window.drag(&points);
                }
                65..85 => {
                    let params: Vec<_> = window.world().resource::<Params>().iter().map(|(param, _)| param).collect();
                    let param = params.choose(&mut dice).unwrap();
                    let value = match &param.domain {
                        params::Domain::Number { everyday, .. } => {
                            Value::Number((*everyday.start()).max([0, 3, 12][dice.random_range(0..3)]).into())
                        }
                        params::Domain::Choice { options, .. } => {
                            Value::Name(options.choose(&mut dice).unwrap().name.into())
                        }
                        _ => Value::Flag(dice.random()),
                    };
                    // High effort would only make the test slow.
                    if param.key != "effort" {
                        window.desk().edit(Edit::set(param, value));
                    }
                }
                85..93 => window.desk().scrub(dice.random_range(0..80)),
                93..96 => {
                    window.desk().open(crate::worlds::ALL.choose(&mut dice).unwrap().name());
                    window.settle();
                }
                96..98 => {
                    _ = window.0.set_size(
                        [vec2(320.0, 240.0), vec2(1280.0, 720.0), vec2(1280.0, 720.0)][dice.random_range(0..3)],
                    )
                }
                _ => window.desk().dialog = None,
            }
            window.0.run_steps(2);
            Occupancy::validate(window.world()).unwrap();
        }
    });
}
