//! The two built-in programs. They know the world through Kara's sensors alone.

use super::actions::Deed;
use super::*;

choice! {
    Program {
        FirstExit = "first-exit", "First exit", "Erster Ausgang";
        RightHand = "right-hand", "Right hand", "Rechte Hand";
    }
}

/// Where the program stands.
#[derive(Resource, Clone, Copy, Debug, Default, Hash)]
pub(super) struct Runner {
    /// The second action of a pair.
    queued: Option<Deed>,
    /// `right-hand` is in its inner loop, where it does not look for the leaf.
    along_wall: bool,
    /// `first-exit` counts its turns, so it knows which side is up.
    heading: Direction,
    done: bool,
}

impl Saved for Runner {}

impl Runner {
    fn pair(&mut self, first: Deed, second: Deed) -> Option<Deed> {
        self.queued = Some(second);
        Some(first)
    }

    fn right_hand(&mut self, senses: &Senses) -> Option<Deed> {
        let on_leaf = senses.read(Sensor::OnLeaf);
        self.along_wall = (self.along_wall || !on_leaf) && senses.read(Sensor::TreeRight);
        match (self.along_wall, senses.read(Sensor::TreeFront)) {
            (true, true) => self.pair(Deed::TurnRight, Deed::TurnRight),
            (true, false) => Some(Deed::Move),
            (false, _) if on_leaf => None,
            (false, _) => self.pair(Deed::TurnRight, Deed::Move),
        }
    }

    fn first_exit(&mut self, senses: &Senses) -> Option<Deed> {
        match self.heading {
            _ if senses.read(Sensor::OnLeaf) => Some(Deed::RemoveLeaf),
            Direction::East if !senses.read(Sensor::TreeLeft) => Some(Deed::TurnLeft),
            Direction::West if !senses.read(Sensor::TreeRight) => Some(Deed::TurnRight),
            Direction::South => Some(Deed::TurnLeft),
            _ if !senses.read(Sensor::TreeFront) => Some(Deed::Move),
            Direction::North => Some(Deed::TurnLeft),
            _ => self.pair(Deed::TurnRight, Deed::TurnRight),
        }
    }

    fn next(&mut self, program: Program, senses: &Senses) -> Option<Deed> {
        let deed = self.queued.take().or_else(|| match program {
            _ if self.done => None,
            Program::RightHand => self.right_hand(senses),
            Program::FirstExit => self.first_exit(senses),
        });
        match deed {
            Some(Deed::TurnLeft) => self.heading = self.heading.left(),
            Some(Deed::TurnRight) => self.heading = self.heading.right(),
            Some(Deed::RemoveLeaf) | None => self.done = true,
            Some(_) => {}
        }
        deed
    }
}

pub(super) fn decide(
    (params, occupancy): (Res<Params>, Res<Occupancy>),
    mut runner: ResMut<Runner>,
    mut kara: Query<(&Cell, &Pose, &mut Intent)>,
) {
    for (&cell, pose, mut intent) in &mut kara {
        let deed = runner.next(params.choice(&PROGRAM), &Senses { occupancy: &occupancy, cell, facing: pose.facing });
        *intent = deed.map_or_else(Intent::default, |deed| deed.intent(pose.facing));
    }
}

/// Starts the program afresh when Kara or the program has been changed, or a finished one has a leaf to find again.
pub(super) fn settle(world: &mut World, edit: Option<&Edit>) {
    let heading = kara(world).map_or(Direction::East, |(_, piece)| piece.facing);
    let has_leaf = pieces::<Without<Terrain>>(world).iter().any(|(_, piece)| *piece.kind == LEAF);
    let mut runner = world.resource_mut::<Runner>();
    let disturbed = edit.is_none_or(|edit| edit.sets(&PROGRAM) || matches!(edit, Edit::Drag { .. }));
    if edit.is_none() || if runner.done { has_leaf } else { disturbed || runner.heading != heading } {
        *runner = Runner { heading, ..default() };
    }
}
