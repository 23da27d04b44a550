//! From a key or a button to the request that it stands for.

pub mod dispatch;
pub mod shortcuts;
pub mod shortcuts_dialog;
