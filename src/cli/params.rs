//! `gridarium params`

use crate::document::catalog::Catalog;
use crate::files::Failure;
use crate::sim::Param;
use crate::sim::params::{Domain, Effect};
use crate::subcommand::output::print;
use serde_json::json;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridarium params robots --json")]
pub(super) struct Arguments {
    /// `robots`, `kara` or `ants`
    world: String,
    /// Print them as a JSON array
    #[arg(long)]
    json: bool,
}

fn applies(param: &Param) -> &'static str {
    if param.effect == Effect::Live {
        "live"
    } else {
        "rebuild"
    }
}

fn as_json(param: &Param) -> serde_json::Value {
    let mut entry = match &param.domain {
        Domain::Number { range, unit, .. } => {
            json!({ "key": param.key, "type": "integer", "min": range.start(), "max": range.end(), "unit": unit.many.0 })
        }
        Domain::Program => json!({ "key": param.key, "type": "text" }),
        Domain::Flag { .. } => json!({ "key": param.key, "type": "boolean" }),
        Domain::Choice { options, .. } => {
            json!({ "key": param.key, "type": "choice", "choices": options.iter().map(|option| option.name).collect::<Vec<_>>() })
        }
    };
    entry["range"] = json!(accepted(param));
    entry["default"] = json!(param.default_value());
    entry["applies"] = json!(applies(param));
    entry["help"] = json!(param.help.0);
    entry
}

fn accepted(param: &Param) -> String {
    match &param.domain {
        Domain::Number { range, unit, .. } => {
            format!("{} to {} {}", range.start(), range.end(), unit.many.0)
                .trim_end()
                .into()
        }
        Domain::Program => format!("up to {} MiB", crate::code::MAX_BYTES >> 20),
        Domain::Flag { .. } => "true, false".into(),
        Domain::Choice { options, .. } => options
            .iter()
            .map(|option| option.name)
            .collect::<Vec<_>>()
            .join(", "),
    }
}

pub(super) fn list(arguments: &Arguments, catalog: &Catalog) -> Result<(), Failure> {
    let params = (catalog.world(&arguments.world)?.params)();
    if arguments.json {
        return print(format_args!(
            "{:#}\n",
            params
                .iter()
                .map(|(param, _)| as_json(param))
                .collect::<serde_json::Value>()
        ));
    }
    let entry = |(param, default): (&Param, _)| {
        let kind = as_json(param)["type"]
            .as_str()
            .unwrap_or_default()
            .to_owned();
        format!(
            "{} = {default}   ({kind}: {}; {})\n    {}\n",
            param.key,
            accepted(param),
            applies(param),
            param.help.0
        )
    };
    print(params.iter().map(entry).collect::<String>())
}
