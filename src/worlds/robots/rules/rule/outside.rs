//! A rule as an outside program, which gets a line for each turn and answers with one.

use super::board::{BarrierCache, Board, Player, Situation};
use super::{Round, RuleFault};
use crate::code::outside::{Bot, Link, TimeLimits, shortened};
use crate::jobs::JobControl;
use crate::sim::{
    Cell, Direction, ExternalBots, Links, Params, PlanTask, Reply, Step, TickGate, Workload,
};
use crate::text::{Text, text};
use crate::worlds::robots::rules::params::{Strategy, TIME_LIMIT, strategy};
use bevy::prelude::*;
use serde_json::json;
use std::time::Duration;

const MAX_ANSWER_BYTES: usize = 4096;
/// How far a robot sees.
const SIGHT: i32 = 2;

/// The code of each robot's step. It is the tick's [`Reply`].
pub(crate) type Answer = Result<Vec<u8>, Text>;

/// The program that stands in for the user's Java.
pub(super) fn seated<'a>(params: &Params, bots: &'a ExternalBots) -> Option<&'a Bot> {
    bots.bots()
        .next()
        .filter(|_| strategy(params) == Strategy::Own)
}

pub(crate) fn ask_outside_rule(
    params: Res<Params>,
    bots: Res<ExternalBots>,
    situation: Situation,
    mut barriers: ResMut<BarrierCache>,
    mut links: ResMut<Links>,
    mut task: ResMut<PlanTask<Answer>>,
    mut gate: ResMut<TickGate>,
    mut reply: ResMut<Reply>,
) {
    let Some(bot) = seated(&params, &bots).filter(|_| reply.0.is_none()) else {
        return;
    };
    task.pursue(&mut gate, || {
        let board = situation.board(&mut barriers);
        let link = links.link(0, bot);
        let limit = TimeLimits {
            answer: Duration::from_millis(params.number(&TIME_LIMIT).into()),
            start: TimeLimits::USUAL_START,
        };
        (Workload::Blocking, move |control: &JobControl| {
            link.in_turn(|| play(board, &link, limit, control))
        })
    });
    if let Some(answer) = task.take() {
        reply.0 = serde_json::to_string(&answer).ok().map(Into::into);
    }
}

fn play(mut board: Board, link: &Link, limit: TimeLimits, control: &JobControl) -> Answer {
    let mut codes = Vec::new();
    for number in (0..board.robots.len()).take_while(|_| !control.is_cancelled()) {
        let robot = board.robots[number];
        let step = match robot.is_home() {
            true => Step::STAY,
            false => ask(link, &request(&board, robot), limit)
                .map_err(|reason| put_out(link, robot, reason))?,
        };
        board.take_step(number, step);
        codes.push(step.code());
    }
    Ok(codes)
}

fn request(board: &Board, robot: Player) -> String {
    let Player { cell, target, .. } = robot;
    let around = (-SIGHT..=SIGHT)
        .flat_map(|y| (-SIGHT..=SIGHT).map(move |x| Cell::new(cell.x + x, cell.y + y)));
    json!({
        "action": "step",
        "name": robot.name(),
        "x": cell.x,
        "y": cell.y,
        "target_x": target.x,
        "target_y": target.y,
        "width": board.size.width,
        "height": board.size.height,
        "area": around.map(|cell| board.content(cell)).collect::<Vec<_>>(),
    })
    .to_string()
}

fn ask(link: &Link, request: &str, limit: TimeLimits) -> Result<Step, Text> {
    let answer = link.exchange(request, MAX_ANSWER_BYTES, limit)?;
    let word = serde_json::from_str::<String>(answer.trim_start_matches('\u{feff}')).ok();
    word.as_deref()
        .and_then(Direction::step_named)
        .ok_or_else(|| {
            text!(
                "it answered `{}`, and not with a JSON string such as \"N\", \"SE\" or \"H\"",
                "es antwortete `{}` statt mit einem JSON-Text wie \"N\", \"SE\" oder \"H\"",
                shortened(&answer)
            )
        })
}

fn put_out(link: &Link, robot: Player, reason: Text) -> Text {
    let words = robot
        .label()
        .join(
            ": ",
            text!("the program was put out", "das Programm ist ausgeschieden"),
        )
        .join(": ", reason);
    match link.error_output().lines().next_back() {
        Some(last) => words.join(". ", Text::same(shortened(last))),
        None => words,
    }
}

/// A reply from a file may hold anything.
pub(super) fn round_of(reply: &str) -> Round {
    match serde_json::from_str::<Answer>(reply).unwrap_or(Ok(Vec::new())) {
        Ok(codes) => Round {
            steps: codes
                .into_iter()
                .map(|code| Step::from_code(code.min(24)))
                .collect(),
            ..default()
        },
        Err(words) => Round {
            fault: Some(RuleFault {
                robot: None,
                line: 0,
                words,
            }),
            ..default()
        },
    }
}
