//! The trail layer's scent.

use super::ColonyMap;
use crate::sim::Cell;

/// What an ant with food leaves on its cell.
pub(crate) const DROP_OF_SCENT: u16 = 400;

impl ColonyMap {
    pub fn scent(&self, cell: Cell) -> u16 {
        self.entry(&self.scent, cell).unwrap_or(0)
    }

    pub fn lay_scent(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.scent[index] = self.scent[index].saturating_add(DROP_OF_SCENT);
    }

    /// Both in percent.
    pub fn weather(&mut self, evaporation: u32, spread: u32) {
        let scented = self
            .scent
            .iter()
            .enumerate()
            .filter(|(_, scent)| **scent > 0);
        let left: Vec<_> = scented
            .map(|(index, scent)| (index, u32::from(*scent) * (100 - evaporation) / 100))
            .collect();
        for &(index, scent) in left.iter() {
            self.scent[index] = (scent * (100 - spread) / 100) as u16;
        }
        for (index, scent) in left {
            let square = [index - self.stride, index, index + self.stride]
                .into_iter()
                .flat_map(|at| at - 1..=at + 1);
            for neighbour in square.filter(|at| *at != index && self.known[*at].is_passable()) {
                self.scent[neighbour] =
                    self.scent[neighbour].saturating_add((scent * spread / 800) as u16);
            }
        }
    }
}
