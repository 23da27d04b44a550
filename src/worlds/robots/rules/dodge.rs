//! The strategies that look one step ahead: the exercise's rule, and `sidestep`.

use super::params::{Strategy, strategy};
use super::pieces::Robot;
use crate::sim::{Cell, Intent, Occupancy, Params, Saved, Size, Step};
use bevy::prelude::*;

/// The directions in which a robot dodges, each +1 or −1.
#[derive(Component, Clone, Copy, Debug, Hash)]
pub(super) struct Dodge(Step);

impl Default for Dodge {
    fn default() -> Self {
        Self(Step::new(1, 1))
    }
}

impl Saved for Dodge {}

impl Dodge {
    /// Two bits.
    #[inline]
    pub fn code(self) -> u64 {
        u64::from(self.0.x > 0) << 1 | u64::from(self.0.y > 0)
    }

    #[cold]
    fn turn_inward(&mut self, cell: Cell, field: Size) {
        let inward = |position: i32, side: i32, so_far: i8| match position {
            0 => 1,
            _ if position == side - 1 => -1,
            _ => so_far,
        };
        self.0 = Step::new(
            inward(cell.x, field.width, self.0.x),
            inward(cell.y, field.height, self.0.y),
        );
    }

    /// The three steps that a robot tries, in order.
    #[inline(always)]
    pub fn wishes(
        &mut self,
        strategy: Strategy,
        cell: Cell,
        target: Cell,
        field: Size,
    ) -> [Step; 3] {
        if (cell.x == 0)
            | (cell.y == 0)
            | (cell.x == field.width - 1)
            | (cell.y == field.height - 1)
        {
            self.turn_inward(cell, field);
        }
        let nearer = cell.step_toward(target);
        let Step { x, y } = self.0;
        match strategy {
            Strategy::Classic => [
                nearer,
                Step::new(nearer.x + x, nearer.y),
                Step::new(nearer.x + x, nearer.y + y),
            ],
            _ => [nearer, Step::new(x, 0), Step::new(0, y)],
        }
    }
}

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
