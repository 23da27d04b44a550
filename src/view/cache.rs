//! Keeps what a frame has worked out for the frames that follow.

use egui::Id;

/// `make` is asked again only when `version` has changed.
pub(crate) fn cached<T: Clone + Send + Sync + 'static>(
    context: &egui::Context,
    name: Id,
    version: u64,
    make: impl FnOnce() -> T,
) -> T {
    match context.data(|data| data.get_temp::<(u64, T)>(name)) {
        Some((known, value)) if known == version => value,
        _ => {
            let value = make();
            context.data_mut(|data| data.insert_temp(name, (version, value.clone())));
            value
        }
    }
}
