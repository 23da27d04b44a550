//! Which happenings get a scene, and how the film's time is shared between scenes and haste.

use crate::playback::narration::Happening;
use std::cmp::Reverse;
use std::ops::Range;

/// Long enough to find the place, see it happen, and read the caption.
const SCENE_SECONDS: f64 = 4.0;
/// Of a scene, before its happening.
const LEAD_IN: f64 = 0.3;
/// Of the time for a long run, what its scenes may take.
const CLOSE_SHARE: f64 = 0.8;
/// In ticks a second. Any slower would look like a fault.
const SLOWEST: f64 = 1.2;
/// Of a world's usual speed, in a close shot.
const CLOSE_PACE: f64 = 0.4;

/// Ticks that pass at one speed.
pub(super) struct Stretch<'a> {
    pub ticks: Range<u64>,
    pub speed: f64,
    /// `None` between scenes.
    pub scene: Option<&'a Happening>,
}

impl Stretch<'_> {
    fn count(&self) -> f64 {
        (self.ticks.end - self.ticks.start) as f64
    }

    pub fn seconds(&self) -> f64 {
        self.count() / self.speed
    }
}

/// They cover the run in order, and take no more than `seconds`.
pub(super) fn stretches(
    happenings: &[Happening],
    last_tick: u64,
    pace: f64,
    seconds: f64,
) -> Vec<Stretch<'_>> {
    let even = last_tick as f64 / seconds;
    let slow = even.clamp(SLOWEST, (CLOSE_PACE * pace).max(2.0 * SLOWEST));
    let share = if even <= slow { 1.0 } else { CLOSE_SHARE };
    let mut all = Vec::new();
    let mut shown = 0;
    for scene in scenes(happenings, last_tick, slow, share * seconds) {
        all.push(Stretch {
            ticks: shown..scene.ticks.start,
            speed: slow,
            scene: None,
        });
        shown = scene.ticks.end;
        all.push(scene);
    }
    all.push(Stretch {
        ticks: shown..last_tick,
        speed: slow,
        scene: None,
    });
    all.retain(|stretch| !stretch.ticks.is_empty());
    hasten(&mut all, seconds);
    all
}

fn scenes(
    happenings: &[Happening],
    last_tick: u64,
    speed: f64,
    mut seconds: f64,
) -> Vec<Stretch<'_>> {
    let length = (SCENE_SECONDS * speed).round() as u64;
    let before = (LEAD_IN * length as f64).round() as u64;
    let mut left: Vec<_> = happenings
        .iter()
        .map(|happening| {
            let first = happening.tick.saturating_sub(before);
            Stretch {
                ticks: first..(first + length).min(last_tick),
                speed,
                scene: Some(happening),
            }
        })
        .collect();
    let mut chosen: Vec<Stretch> = Vec::new();
    loop {
        left.retain(|scene| scene.seconds() <= seconds);
        let Some(best) = (0..left.len())
            .rev()
            .max_by_key(|number| worth(&left[*number], &chosen))
        else {
            break;
        };
        let best = left.remove(best);
        left.retain(|other| {
            other.ticks.end <= best.ticks.start || other.ticks.start >= best.ticks.end
        });
        seconds -= best.seconds();
        chosen.push(best);
    }
    chosen.sort_by_key(|scene| scene.ticks.start);
    chosen
}

/// Among equals, the one that lies farthest from the others.
fn worth(scene: &Stretch, chosen: &[Stretch]) -> impl Ord + use<> {
    let sort = |scene: &Stretch| scene.scene.map(|happening| happening.sort);
    let alike = chosen
        .iter()
        .filter(|other| sort(other) == sort(scene))
        .count();
    let distance = chosen
        .iter()
        .map(|other| other.ticks.start.abs_diff(scene.ticks.start))
        .min();
    (
        Reverse(alike),
        sort(scene).map(|sort| sort.weight),
        distance,
    )
}

/// Shares what the scenes leave by the root of the ticks, so that short gaps stay calm.
fn hasten(all: &mut [Stretch], mut seconds: f64) {
    let (scenes, mut gaps): (Vec<_>, Vec<_>) =
        all.iter_mut().partition(|stretch| stretch.scene.is_some());
    seconds -= scenes.iter().map(|scene| scene.seconds()).sum::<f64>();
    gaps.sort_by_key(|gap| gap.ticks.end - gap.ticks.start);
    let mut roots: f64 = gaps.iter().map(|gap| gap.count().sqrt()).sum();
    for gap in gaps {
        let share = seconds * gap.count().sqrt() / roots;
        gap.speed = gap.speed.max(gap.count() / share);
        roots -= gap.count().sqrt();
        seconds -= gap.seconds();
    }
}
