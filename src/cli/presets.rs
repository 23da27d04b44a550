//! `gridarium presets`

use crate::files::Failure;
use crate::scene::presets;

pub(super) fn list() -> Result<(), Failure> {
    for preset in presets::ALL {
        super::print(format_args!("{:<18} {}\n", preset.name, preset.scene()?.presentation.about.unwrap_or_default()))?;
    }
    Ok(())
}
