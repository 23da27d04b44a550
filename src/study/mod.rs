//! Many runs at once, and their statistics.

pub mod batch;
pub mod class;
pub mod estimate;
pub mod marking;
pub mod submissions;
pub mod sweep;
