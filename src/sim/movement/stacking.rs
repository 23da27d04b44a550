//! The referee for [`Policy::Stacking`].

use super::*;

/// For a map swept of its actors. Piling all up anew is quicker than taking each out of the middle of its stack.
pub(super) struct Restacking(pub Gait);

impl Referee for Restacking {
    #[inline(always)]
    fn allow(&mut self, occupancy: &mut Occupancy, mover: Entity, from: Cell, intent: &Intent) -> Option<(Step, Cell)> {
        for step in &intent.steps {
            let Some(to) = self.0.destination(occupancy, from, *step) else { continue };
            occupancy.put(Layer::Actors, mover, to);
            return Some((*step, to));
        }
        occupancy.put(Layer::Actors, mover, from);
        None
    }
}
