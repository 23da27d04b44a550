//! The `[study]` of a scene file.

use crate::document::catalog::{Catalog, CatalogAppExt, SceneTable, TypedTable};
use crate::document::formats::read_table;
use crate::document::parameter_map::ParameterMap;
use crate::document::presentation::Presentation;
use crate::sim::WorldSpec;
use crate::text::Text;
use bevy::prelude::App;
use serde::Serialize;
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.add_entry(&STUDY);
}

static STUDY: SceneTable = SceneTable {
    name: "study",
    read,
    complete: |_, _| Ok(()),
    write,
    is_whole: |_| true,
    check_saving: |_| Ok(()),
};

fn read(
    typed: TypedTable,
    spec: &mut WorldSpec,
    presentation: &mut Presentation,
    _: &Catalog,
) -> Result<(), Text> {
    let mut map: ParameterMap = read_table(typed.value, typed.line_at)?;
    let in_table = |problem| Text::same("`[study]`").join(": ", problem);
    map.check(&spec.params).map_err(in_table)?;
    for axis in &mut map.axes {
        let param = spec.params.find(&axis.key)?;
        axis.key = param.key.into();
        for value in &mut axis.values {
            *value = param.accept(value)?;
        }
    }
    presentation.study = Some(Arc::new(map));
    Ok(())
}

fn write(_: &WorldSpec, presentation: &Presentation) -> Option<String> {
    #[derive(Serialize)]
    struct Written<'a> {
        study: &'a ParameterMap,
    }

    let study = presentation.study.as_deref()?;
    Some(toml::to_string(&Written { study }).expect("a study holds only what TOML can express"))
}
