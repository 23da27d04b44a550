//! What is worth telling of Kara's walk.

use super::rules::KARA_WORLD;
use super::rules::events::{Blocked, Failed, PassedExit, Pushed, PutLeaf, TookLeaf, Walked};
use super::rules::labyrinth::Labyrinth;
use super::rules::params::{PROGRAM, ProgramKind};
use super::rules::pieces::{LEAF, TREE};
use super::rules::stats::KaraStats;
use crate::playback::narration::{Happening, Narration, Narrator, Sort, Subject, is_milestone};
use crate::sim::{
    Cell, Direction, Ending, Identity, Occupancy, Params, Pose, Roster, TickEvent, clock, events,
    verdict,
};
use crate::text::{Phrase, Text, text};
use bevy::prelude::World;
use std::collections::BTreeSet;

pub(super) static NARRATOR: Narrator = Narrator {
    world_type: &KARA_WORLD,
    begin: || Box::new(Walk::default()),
    sliders: &[],
};

const FAILURE: Sort = Sort::new("failure", 100);
const PASSED_EXIT: Sort = Sort::new("passed exit", 90);
const GOAL: Sort = Sort::new("goal", 84);
const FOUND: Sort = Sort::new("found", 82);
const TAKE: Sort = Sort::new("take", 80);
const PUSH: Sort = Sort::new("push", 70);
const EXIT: Sort = Sort::new("exit", 68);
const PUT: Sort = Sort::new("put", 60);
const FORK: Sort = Sort::new("fork", 56);
const DEAD_END: Sort = Sort::new("dead end", 54);
const PROGRESS: Sort = Sort::new("progress", 30);

/// Of each sort. A program that draws has thousands.
const MOST_TOLD: usize = 12;
/// What explains her rule belongs near the start.
const MOST_EXPLAINED: usize = 4;
const SIDES: [Direction; 4] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
];

#[derive(Default)]
struct Walk {
    told: Vec<Sort>,
    /// Where her last step has taken her, and in which direction.
    arrival: Option<(Cell, Direction)>,
    dead_ends: BTreeSet<Cell>,
    /// The only leaf that the world had at first.
    goal: Option<Cell>,
}

fn has<E: TickEvent>(world: &World) -> bool {
    events::<E>(world).next().is_some()
}

fn kara(world: &World) -> Option<(Identity, Cell, Direction)> {
    let kara = world.entity(world.resource::<Roster>().entities().next()?);
    let (identity, cell, pose) = kara.get_components::<(&Identity, &Cell, &Pose)>().ok()?;
    Some((*identity, *cell, pose.facing))
}

fn only_leaf(world: &World) -> Option<Cell> {
    let occupancy = world.resource::<Occupancy>();
    let mut leaves = occupancy
        .size()
        .cells()
        .filter(|cell| occupancy.find(&LEAF, *cell).is_some());
    leaves.next().filter(|_| leaves.next().is_none())
}

fn has_tree(world: &World, cell: Cell, side: Direction) -> bool {
    let occupancy = world.resource::<Occupancy>();
    let next = occupancy.destination(cell, side.step());
    next.is_none_or(|next| occupancy.find(&TREE, next).is_some())
}

fn ways_from(world: &World, cell: Cell) -> usize {
    SIDES
        .iter()
        .filter(|side| !has_tree(world, cell, **side))
        .count()
}

/// Three ways or more, each a narrow path.
fn is_fork(world: &World, cell: Cell) -> bool {
    ways_from(world, cell) >= 3
        && SIDES
            .iter()
            .all(|side| has_tree(world, cell, side.turned(1)))
}

fn steps(count: u64) -> Text {
    Text::count(
        count,
        Phrase("step", "Schritt"),
        Phrase("steps", "Schritten"),
    )
}

impl Narration for Walk {
    fn cast(&self, world: &World) -> Text {
        let program = PROGRAM.show(world.resource::<Params>().value(&PROGRAM));
        Text::from(PROGRAM.label).join(": ", program)
    }

    fn opening(&self, world: &World) -> Text {
        match world.resource::<Params>().choice(&PROGRAM) {
            ProgramKind::RightHand => text!(
                "Kara has no map. Her one rule is to keep the trees at her right hand.",
                "Kara hat keine Karte. Ihre einzige Regel: die rechte Hand bleibt an den Bäumen."
            ),
            ProgramKind::FirstExit => text!(
                "Kara has no map. She searches each row of trees for its gap.",
                "Kara hat keine Karte. Sie sucht in jeder Baumreihe die Lücke."
            ),
            _ => text!(
                "Kara only senses what is next to her. Her program has to do the rest.",
                "Kara spürt nur, was direkt bei ihr ist. Den Rest muss ihr Programm leisten."
            ),
        }
    }

    fn observe(&mut self, world: &World) -> Vec<Happening> {
        let Some((kara, cell, facing)) = kara(world) else {
            return Vec::new();
        };
        let tick = clock(world).tick;
        let mut happenings = Vec::new();
        if tick == 1 && !has::<PutLeaf>(world) {
            self.goal = only_leaf(world).filter(|leaf| *leaf != cell);
            happenings.extend(self.goal.map(|leaf| Happening {
                tick,
                sort: GOAL,
                subject: Subject::Detail(leaf),
                words: text!(
                    "Here lies the leaf. Will Kara get there?",
                    "Hier liegt das Kleeblatt. Kommt Kara dorthin?"
                ),
            }));
        }
        let news =
            deed(world).or_else(|| has::<Walked>(world).then(|| self.step(world, cell, facing))?);
        if has::<Walked>(world) {
            self.arrival = Some((cell, facing));
        }
        if let Some((sort, words)) = news
            && self.told.iter().filter(|told| **told == sort).count()
                < if [FORK, DEAD_END].contains(&sort) {
                    MOST_EXPLAINED
                } else {
                    MOST_TOLD
                }
        {
            self.told.push(sort);
            let subject = match sort {
                PROGRESS => Subject::Rider(kara, cell),
                _ => Subject::Actor(kara, cell),
            };
            happenings.push(Happening {
                tick,
                sort,
                subject,
                words,
            });
        }
        happenings
    }

    fn result(&self, world: &World) -> Option<Text> {
        let verdict = verdict(world)?;
        let (_, cell, _) = kara(world)?;
        let walked = steps(world.resource::<KaraStats>().moves);
        let (en, de) = (&walked.en, &walked.de);
        let outcome = match verdict.ending {
            Ending::Finished | Ending::Solved if self.goal == Some(cell) => {
                text!(
                    "Kara has found the leaf in {en}.",
                    "Kara hat das Kleeblatt in {de} gefunden."
                )
            }
            Ending::Finished | Ending::Solved => verdict
                .words
                .clone()
                .join("\n", text!("In {en}", "In {de}")),
            _ => return None,
        };
        Some(match self.dead_ends.len() {
            count @ 2.. => outcome.join(
                "\n",
                text!(
                    "She has tried {count} dead ends on the way.",
                    "Unterwegs hat sie {count} Sackgassen erkundet."
                ),
            ),
            _ => outcome,
        })
    }
}

fn deed(world: &World) -> Option<(Sort, Text)> {
    Some(if has::<Blocked>(world) {
        (
            FAILURE,
            text!("Something is in Kara's way.", "Kara steht etwas im Weg."),
        )
    } else if has::<Failed>(world) {
        (
            FAILURE,
            text!("Here it goes wrong.", "Hier geht es schief."),
        )
    } else if has::<PassedExit>(world) {
        (
            PASSED_EXIT,
            text!(
                "Kara walks past an exit.",
                "Kara läuft an einem Ausgang vorbei."
            ),
        )
    } else if has::<TookLeaf>(world) {
        (
            TAKE,
            text!("Kara takes a leaf.", "Kara nimmt ein Kleeblatt."),
        )
    } else if has::<Pushed>(world) {
        (
            PUSH,
            text!("Kara pushes a mushroom.", "Kara schiebt einen Pilz."),
        )
    } else if has::<PutLeaf>(world) {
        (
            PUT,
            text!("Kara puts down a leaf.", "Kara legt ein Kleeblatt."),
        )
    } else {
        return None;
    })
}

impl Walk {
    /// Of the step that has brought her to `cell`.
    fn step(&mut self, world: &World, cell: Cell, facing: Direction) -> Option<(Sort, Text)> {
        let moves = world.resource::<KaraStats>().moves;
        if self.goal == Some(cell) && world.resource::<Occupancy>().find(&LEAF, cell).is_some() {
            return Some((
                FOUND,
                text!(
                    "Kara has found the leaf!",
                    "Kara hat das Kleeblatt gefunden!"
                ),
            ));
        }
        let (left_behind, came) = self.arrival?;
        let labyrinth = world.resource::<Labyrinth>();
        if labyrinth.exit_above(left_behind) == Some(cell) {
            return Some((
                EXIT,
                text!(
                    "A gap in the trees: Kara goes through.",
                    "Eine Lücke in den Bäumen: Kara geht hindurch."
                ),
            ));
        }
        if ways_from(world, cell) == 1 && self.dead_ends.insert(cell) {
            let words = match (labyrinth.is_set(), self.dead_ends.len()) {
                (true, _) => text!("The corridor ends here.", "Hier endet der Gang."),
                (_, 1) => text!(
                    "A dead end. The only way is back.",
                    "Eine Sackgasse. Es geht nur zurück."
                ),
                (_, count) => text!(
                    "Dead end number {count}. The only way is back.",
                    "Sackgasse Nummer {count}. Es geht nur zurück."
                ),
            };
            return Some((DEAD_END, words));
        }
        if is_fork(world, left_behind) {
            return way_taken(came, facing, has_tree(world, left_behind, came.right()))
                .map(|words| (FORK, words));
        }
        is_milestone(moves)
            .then(|| {
                let words = text!(
                    "This is all that Kara knows: what is ahead, left and right.",
                    "Mehr weiß Kara nicht: was vor ihr, links und rechts ist."
                );
                (PROGRESS, words)
            })
            .filter(|_| !self.told.contains(&PROGRESS))
    }
}

fn way_taken(came: Direction, goes: Direction, is_right_closed: bool) -> Option<Text> {
    if goes == came.right() {
        Some(text!(
            "At a fork, Kara takes the way to her right.",
            "An der Gabelung nimmt Kara den Weg nach rechts."
        ))
    } else if goes == came.left() {
        Some(text!(
            "At a fork, Kara takes the way to her left.",
            "An der Gabelung nimmt Kara den Weg nach links."
        ))
    } else {
        (goes == came && is_right_closed).then(|| {
            text!(
                "A way leads off to the left, but Kara keeps straight on.",
                "Links zweigt ein Weg ab, aber Kara geht geradeaus."
            )
        })
    }
}
