//! Giving a colony its bot.

use super::guests::Address;
use super::*;

/// `spec` is a built-in bot's name, `tcp:HOST:PORT` or `cmd:COMMAND`.
pub(crate) fn seat(recipe: &mut Recipe, colony: usize, spec: &str) -> Result<(), Text> {
    let param = BOTS.get(colony).ok_or_else(|| {
        text!("there are at most {MOST_COLONIES} colonies", "es gibt höchstens {MOST_COLONIES} Völker")
    })?;
    recipe.guests.0.retain(|(seat, _)| *seat as usize != colony);
    match Address::parse(spec) {
        Some(address) => address.map(|_| recipe.guests.0.push((colony as u32, spec.into()))),
        None => recipe.set(param.key, &Value::Name(spec.into())),
    }
}
