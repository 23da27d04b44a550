//! The strategies that look one step ahead: the exercise's rule, and `sidestep`.

use super::params::strategy;
use super::pieces::Robot;
use super::robot_memory::Dodge;
use crate::sim::{Cell, Intent, Occupancy, Params};
use bevy::prelude::*;

pub(super) fn decide(
    params: Res<Params>,
    occupancy: Res<Occupancy>,
    mut robots: Query<(&Cell, &Robot, &mut Dodge, &mut Intent)>,
) {
    let strategy = strategy(&params);
    if !strategy.dodges() {
        return;
    }
    let field = occupancy.size();
    robots
        .iter_mut()
        .for_each(|(&cell, robot, mut dodge, mut intent)| {
            *intent.bypass_change_detection() = if cell == robot.target {
                Intent::default()
            } else {
                Intent::any_of(dodge.bypass_change_detection().wishes(
                    strategy,
                    cell,
                    robot.target,
                    field,
                ))
            };
        });
}
