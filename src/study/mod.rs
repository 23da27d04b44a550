//! Many runs at once, and their statistics.

pub mod batch;
pub mod estimate;
pub mod sweep;
