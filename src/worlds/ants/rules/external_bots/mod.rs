//! Bots from outside the program. All of a round are asked at once, and a bad one hurts only
//! itself.
//!
//! What they answer is a [`Reply`], which the timeline keeps, so going back or replaying never asks
//! them again.

pub mod discovery;

pub mod exchanges;
mod marks;
pub mod messages;

use super::colonies::Colonies;
use super::events::{FoodDropped, PutOut};
use super::expulsion::Expulsion;
use super::params::{START_LIMIT, TIME_LIMIT, VIEW_RANGE};
use super::pieces::Ant;
use crate::code::outside::{Address, Bot, Link, TimeLimits, shortened, tidy_name};
use crate::jobs::JobControl;
use crate::sim::{
    Amount, Cell, ExternalBots, Links, Params, PieceCommands, PlanTask, Reply, Roster, TickGate,
    Workload,
};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use marks::Mark;
use messages::{AntMessage, MapAsSeen, in_parts, read_answer};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::time::Duration;

pub(super) use messages::step_of;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub colony: u32,
    bot: String,
    /// A digit an ant, for [`step_of`].
    pub moves: Result<String, Expulsion>,
    /// To standard error, since its last answer.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub printed: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
}

/// What the bots on the built-in machine have answered for the present tick. No file holds it.
#[derive(Resource, Default)]
pub(crate) struct WrittenAnswers(pub Vec<Answer>);

#[derive(SystemParam)]
pub(crate) struct Answers<'w> {
    reply: Res<'w, Reply>,
    written: Res<'w, WrittenAnswers>,
}

impl Answers<'_> {
    /// In a saved game an outside bot has the seat, whatever the parameters say.
    pub fn all(&self) -> Vec<Answer> {
        let mut all = answers(&self.reply);
        let free = self
            .written
            .0
            .iter()
            .filter(|written| all.iter().all(|outside| outside.colony != written.colony));
        all.extend(free.cloned().collect::<Vec<_>>());
        all
    }
}

impl Answer {
    /// The name is empty for the program that is being written.
    pub fn of_program(
        colony: u32,
        name: String,
        moves: Result<String, Expulsion>,
        printed: String,
    ) -> Self {
        Self {
            colony,
            bot: name,
            moves,
            printed,
            marks: Vec::new(),
        }
    }

    /// The bot's. Files of 0.1.0 have its address in that place.
    pub fn name(&self) -> String {
        match Address::parse(&self.bot) {
            Some(Ok(address)) => address.name(),
            _ => tidy_name(&self.bot),
        }
    }
}

pub(super) fn answers(reply: &Reply) -> Vec<Answer> {
    reply
        .0
        .as_deref()
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_default()
}

fn ask(
    link: &Link,
    ants: &[AntMessage],
    limit: TimeLimits,
) -> Result<(String, Vec<Mark>), Expulsion> {
    /// Far more than any honest list of moves and marks.
    const SPARE_BYTES: usize = 256 << 10;
    let expulsion = |reason, request: &str, answer: &str| Expulsion {
        reason,
        request: shortened(request),
        answer: shortened(answer),
        error_output: link.error_output(),
    };
    let most = SPARE_BYTES + 32 * ants.len();
    let mut parts = in_parts(ants, |request| link.takes(request));
    let mut answers = link.exchange_all(&parts, most, limit);
    // The failure has shown that it reads only once.
    if answers.is_err() && parts.len() == 1 && !link.takes(&parts[0].request) {
        parts = in_parts(ants, |request| link.takes(request));
        answers = link.exchange_all(&parts, most, limit);
    }
    let answers = answers.map_err(|reason| expulsion(reason, &parts[0].request, ""))?;
    let (mut moves, mut marks) = (String::new(), Vec::new());
    for (part, answer) in parts.iter().zip(&answers) {
        let (more, its_marks) = read_answer(answer, part.ants)
            .map_err(|reason| expulsion(reason, &part.request, answer))?;
        marks.extend(
            its_marks
                .into_iter()
                .map(|mark| mark.after_ants(moves.len())),
        );
        moves += &more;
    }
    Ok((moves, marks))
}

/// What one bot is asked in a round.
struct Question {
    colony: u32,
    link: Arc<Link>,
    ants: Vec<AntMessage>,
}

impl Question {
    fn ask(&self, limit: TimeLimits) -> Answer {
        self.link.in_turn(|| {
            let (moves, marks) = match ask(&self.link, &self.ants, limit) {
                Ok((moves, marks)) => (Ok(moves), marks),
                Err(expulsion) => (Err(expulsion), Vec::new()),
            };
            let printed = if moves.is_ok() {
                self.link.take_printed()
            } else {
                String::new()
            };
            Answer {
                colony: self.colony,
                bot: self.link.bot.name.clone(),
                moves,
                printed,
                marks,
            }
        })
    }
}

/// Each on a thread of its own, since all they do is wait.
fn ask_all(questions: &[Question], limit: TimeLimits) -> Vec<Answer> {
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
        let question = |(colony, bot): &(u32, Bot)| Question {
            colony: *colony,
            link: links.link(*colony, bot),
            ants: map.ants_of(&positions, *colony),
        };
        let questions: Vec<_> = seated.into_iter().map(question).collect();
        let limit = TimeLimits {
            answer: Duration::from_millis(params.number(&TIME_LIMIT).into()),
            start: Duration::from_secs(params.number(&START_LIMIT).into()),
        };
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
    answers: Answers,
    roster: Res<Roster>,
    ants: Query<(&Cell, &Amount), With<Ant>>,
    mut colonies: ResMut<Colonies>,
    mut links: ResMut<Links>,
    mut put_out: MessageWriter<PutOut>,
    mut dropped: MessageWriter<FoodDropped>,
    mut commands: Commands,
) {
    // Beyond the end of a saved game a built-in bot plays on, under its own name.
    for colony in colonies
        .all
        .iter_mut()
        .filter(|colony| colony.expulsion.is_none())
    {
        colony.external_bot = None;
    }
    for answer in answers.all() {
        let tag = answer.colony;
        let Some(colony) = colonies.all.get_mut(tag as usize) else {
            continue;
        };
        colony.external_bot = Some(answer.name()).filter(|name| !name.is_empty());
        let Err(expulsion) = answer.moves else {
            continue;
        };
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
