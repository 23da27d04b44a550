//! `gridarium starter-bots`

use crate::files::{self, Failure};
use crate::worlds::ants;
use std::path::Path;

pub(super) fn write(folder: &Path) -> Result<(), Failure> {
    files::make_folder(folder)?;
    for (name, code) in ants::STARTER_BOTS {
        let path = folder.join(name);
        // It may hold a student's work by now.
        let note =
            if path.exists() { "is there already and stays" } else { files::save(&path, code).map(|()| "written")? };
        super::print(format_args!("{}: {note}\n", path.display()))?;
    }
    Ok(())
}
