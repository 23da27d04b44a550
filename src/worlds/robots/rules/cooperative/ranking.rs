//! A robot's moves by how good they are. They are sorted only as far as they are tried, since the
//! first one mostly does.

use super::compass::Detours;
use super::distances::Slopes;
use crate::sim::{Cell, Direction, set_bits};
use crate::worlds::robots::rules::floor::STAY;

/// A bit for each direction, and one for waiting.
pub type Moves = u16;

pub fn each(moves: Moves) -> impl Iterator<Item = usize> {
    set_bits(moves.into())
}

pub enum Ranking {
    Slopes(Slopes),
    Costs(Detours),
}

impl Ranking {
    /// Those of the moves that none of them beats.
    #[inline]
    pub fn best(&self, moves: Moves) -> Moves {
        match self {
            Self::Slopes(slopes) => first_of(classes(*slopes), moves),
            Self::Costs(detours) => {
                with_detour(detours, moves, each(moves).map(|way| detours[way]).min())
            }
        }
    }

    pub fn worst(&self, moves: Moves) -> Moves {
        match self {
            Self::Slopes(slopes) => {
                let [nearer, level, further] = classes(*slopes);
                first_of([further, level, nearer], moves)
            }
            Self::Costs(detours) => {
                with_detour(detours, moves, each(moves).map(|way| detours[way]).max())
            }
        }
    }
}

fn classes(slopes: Slopes) -> [Moves; 3] {
    let further = !(slopes.nearer | slopes.level);
    [
        slopes.nearer.into(),
        Moves::from(slopes.level) | 1 << STAY,
        further.into(),
    ]
}

fn first_of(classes: [Moves; 3], moves: Moves) -> Moves {
    classes
        .into_iter()
        .map(|class| class & moves)
        .find(|moves| *moves != 0)
        .unwrap_or(moves)
}

fn with_detour(detours: &Detours, moves: Moves, detour: Option<u16>) -> Moves {
    each(moves)
        .filter(|way| Some(detours[*way]) == detour)
        .fold(0, |moves, way| moves | 1 << way)
}

/// Preferences among equal moves that all robots share, and that make the traffic flow.
pub struct Habits {
    /// Rows and columns run in turn one way and the other.
    with_the_lane: Moves,
    /// Along the axis with more to go, which keeps a choice of steps open for longer.
    along_the_longer_axis: Moves,
}

impl Habits {
    pub fn at(here: Cell, target: Cell) -> Self {
        use Direction::{East, North, South, West};
        let both = |one: Direction, other: Direction| 1 << one as usize | 1 << other as usize;
        let row = if here.y % 2 == 0 { East } else { West };
        let column = if here.x % 2 == 0 { North } else { South };
        let is_wide = here.x.abs_diff(target.x) > here.y.abs_diff(target.y);
        Self {
            with_the_lane: both(row, column),
            along_the_longer_axis: if is_wide {
                both(East, West)
            } else {
                both(North, South)
            },
        }
    }

    pub fn dislike(&self, way: usize) -> u32 {
        let lacks = |moves: Moves| u32::from(moves >> way & 1 == 0);
        // A straight step looks calmer than a diagonal.
        4 * (way as u32 % 2) + 2 * lacks(self.with_the_lane) + lacks(self.along_the_longer_axis)
    }
}
