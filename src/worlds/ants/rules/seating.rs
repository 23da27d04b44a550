//! Giving a colony its bot.

use super::params::BOTS;
use super::params::MAX_COLONIES;
use crate::code::outside::Address;
use crate::sim::{Value, WorldSpec};
use crate::text::{Text, text};

/// `bot` is a built-in bot's name, `tcp:HOST:PORT` or `cmd:COMMAND`.
pub(crate) fn seat_bot(spec: &mut WorldSpec, colony: usize, bot: &str) -> Result<(), Text> {
    let param = BOTS.get(colony).ok_or_else(|| {
        text!(
            "there are at most {MAX_COLONIES} colonies",
            "es gibt höchstens {MAX_COLONIES} Völker"
        )
    })?;
    spec.external_bots
        .0
        .retain(|(seat, _)| *seat as usize != colony);
    match Address::parse(bot) {
        Some(address) => address.map(|_| spec.external_bots.0.push((colony as u32, bot.into()))),
        None => spec.set(param.key, &Value::Name(bot.into())),
    }
}
