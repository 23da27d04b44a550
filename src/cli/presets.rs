//! `gridarium presets`

use crate::document::catalog::Catalog;
use crate::document::formats::scene_file;
use crate::files::Failure;
use crate::subcommand::output::print;

pub(super) fn list(catalog: &Catalog) -> Result<(), Failure> {
    for preset in catalog.presets() {
        print(format_args!(
            "{:<18} {}\n",
            preset.name,
            scene_file::read(preset.text, catalog)?
                .presentation
                .about
                .unwrap_or_default()
        ))?;
    }
    Ok(())
}
