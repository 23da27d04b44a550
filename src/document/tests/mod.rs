//! What the tests of documents and films share.

pub mod random_cues;
