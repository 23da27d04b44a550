//! Path-finding problems in the forms that courses and solvers have, beside Moving AI's.

pub mod course;
pub mod pibt;
pub mod yaml;

use super::moving_ai::whole;

/// The whole numbers of a line, parted by spaces or commas, if there are exactly so many.
fn numbers<const COUNT: usize>(line: &str) -> Option<[i32; COUNT]> {
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<i32>> = words.take(COUNT + 1).map(whole).collect();
    numbers?.try_into().ok()
}
