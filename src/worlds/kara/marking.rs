//! Tries a program on many worlds of a task.

use super::*;

pub(crate) const WORLDS: u64 = 100;
/// Far more than any sensible program needs on worlds of these sizes.
const MOST_TICKS: u64 = 20_000;
const MOST_STEPS: u64 = 10_000_000;

pub(crate) struct Mark {
    pub passed: u64,
    /// The smallest world on which the program fails, and why.
    pub failure: Option<(Setup, Text)>,
}

/// `params` give the program and the task. A fault that is found before any run is the error.
pub(crate) fn mark(params: &Params, control: &Control) -> Result<Mark, Text> {
    java::compile(source(params))?;
    let (mut world, mut mark) = (World::new(), Mark { passed: 0, failure: None });
    for number in (0..WORLDS).take_while(|_| !control.is_cancelled()) {
        control.report(number, WORLDS);
        let mut recipe = Recipe { seed: Seed(number), params: params.clone(), ..Recipe::new(&KaraWorld) };
        recipe.params.follow(&WIDTH, 3 + number as usize / 7);
        recipe.params.follow(&CORRIDORS, 1 + number as usize % 5);
        let setup = recipe.build()?;
        load(&mut world, &setup);
        while clock(&world).tick < MOST_TICKS
            && world.resource::<Runner>().steps < MOST_STEPS
            && tick(&mut world, Patience::Endless) == Progress::Ticked
        {}
        let reason = match verdict(&world) {
            Some(verdict) if verdict.ending == Ending::Solved => {
                mark.passed += 1;
                continue;
            }
            Some(verdict) => verdict.words.clone(),
            None => text!("The program does not come to an end.", "Das Programm kommt nicht zum Ende."),
        };
        if mark.failure.as_ref().is_none_or(|(smallest, _)| setup.layout.size.area() < smallest.layout.size.area()) {
            mark.failure = Some((setup, reason));
        }
    }
    Ok(mark)
}
