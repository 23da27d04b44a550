//! Bots from outside the program. All of a round are asked at once, and a bad one hurts only
//! itself.
//!
//! What they answer is a [`Reply`], which the timeline keeps, so going back or replaying never asks
//! them again.

pub mod discovery;

mod messages;

use super::colonies::Colonies;
use super::events::{FoodDropped, PutOut};
use super::params::{TIME_LIMIT, VIEW_RANGE};
use super::pieces::Ant;
use crate::code::outside::{Link, shortened};
use crate::jobs::JobControl;
use crate::sim::{
    Amount, Cell, ExternalBots, Links, Params, PieceCommands, PlanTask, Reply, Roster, TickGate,
    Workload,
};
use crate::text::Text;
use bevy::prelude::*;
use messages::{MapAsSeen, read_moves};
use serde::{Deserialize, Serialize};

use std::sync::Arc;
use std::time::Duration;

pub(super) use messages::step_of;

/// Why a bot was put out.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub(crate) struct Expulsion {
    pub reason: Text,
    pub request: String,
    pub answer: String,
    pub error_output: String,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Answer {
    pub colony: u32,
    pub bot: String,
    /// A digit an ant, for [`step_of`].
    pub moves: Result<String, Expulsion>,
}

pub(super) fn answers(reply: &Reply) -> Vec<Answer> {
    reply
        .0
        .as_deref()
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_default()
}

fn ask(link: &Link, request: &str, count: usize, limit: Duration) -> Result<String, Expulsion> {
    /// Far more than any honest list of moves.
    const SPARE_BYTES: usize = 64 << 10;
    let answer = link.exchange(request, SPARE_BYTES + 32 * count, limit);
    answer
        .clone()
        .and_then(|answer| read_moves(&answer, count))
        .map_err(|reason| Expulsion {
            reason,
            request: shortened(request),
            answer: shortened(&answer.unwrap_or_default()),
            error_output: link.error_output(),
        })
}

/// What one bot is asked in a round.
struct Question {
    colony: u32,
    link: Arc<Link>,
    request: String,
    ants: usize,
}

impl Question {
    fn ask(&self, limit: Duration) -> Answer {
        let moves = self
            .link
            .in_turn(|| ask(&self.link, &self.request, self.ants, limit));
        Answer {
            colony: self.colony,
            bot: self.link.name.clone(),
            moves,
        }
    }
}

/// Each on a thread of its own, since all they do is wait.
fn ask_all(questions: &[Question], limit: Duration) -> Vec<Answer> {
    std::thread::scope(|scope| {
        let callers: Vec<_> = questions
            .iter()
            .map(|question| scope.spawn(move || question.ask(limit)))
            .collect();
        callers
            .into_iter()
            .filter_map(|caller| caller.join().ok())
            .collect()
    })
}

/// Has the round's [`Reply`] ready, or holds the tick until it is.
pub(super) fn ask_external_bots(
    seats: Res<ExternalBots>,
    colonies: Res<Colonies>,
    params: Res<Params>,
    map: MapAsSeen,
    mut links: ResMut<Links>,
    mut task: ResMut<PlanTask<Vec<Answer>>>,
    mut gate: ResMut<TickGate>,
    mut reply: ResMut<Reply>,
) {
    let is_playing = |colony: u32| {
        colonies
            .all
            .get(colony as usize)
            .is_some_and(|colony| colony.expulsion.is_none())
    };
    let seated: Vec<_> = seats
        .0
        .iter()
        .filter(|(colony, _)| is_playing(*colony))
        .collect();
    if seated.is_empty() || reply.0.is_some() {
        return;
    }
    task.pursue(&mut gate, || {
        let positions = map.positions(params.number(&VIEW_RANGE) as i32);
        let question = |(colony, bot): &(u32, String)| {
            let (request, ants) = map.request(&positions, *colony);
            Question {
                colony: *colony,
                link: links.link(*colony, bot),
                request,
                ants,
            }
        };
        let questions: Vec<_> = seated.into_iter().map(question).collect();
        let limit = Duration::from_millis(params.number(&TIME_LIMIT).into());
        (Workload::Blocking, move |_: &JobControl| {
            ask_all(&questions, limit)
        })
    });
    if let Some(answers) = task.take() {
        reply.0 = serde_json::to_string(&answers).ok().map(Into::into);
    }
}

/// Takes a colony whose bot has failed off the map.
pub(super) fn expel(
    reply: Res<Reply>,
    roster: Res<Roster>,
    ants: Query<(&Cell, &Amount), With<Ant>>,
    mut colonies: ResMut<Colonies>,
    mut links: ResMut<Links>,
    mut put_out: MessageWriter<PutOut>,
    mut dropped: MessageWriter<FoodDropped>,
    mut commands: Commands,
) {
    for Answer {
        colony: tag,
        bot,
        moves,
    } in answers(&reply)
    {
        let Some(colony) = colonies.all.get_mut(tag as usize) else {
            continue;
        };
        colony.external_bot = Some(bot);
        let Err(expulsion) = moves else { continue };
        links.dismiss(Some(tag), &expulsion.reason.en);
        colony.expulsion = Some(Arc::new(expulsion));
        put_out.write(PutOut {
            cell: colony.hill,
            colony: tag,
        });
        for (&cell, load) in ants
            .iter_many(roster.tagged(tag))
            .filter(|(_, load)| load.0 > 0)
        {
            dropped.write(FoodDropped {
                cell,
                amount: load.0.into(),
            });
        }
        commands.despawn_pieces(roster.tagged(tag).collect());
    }
}
