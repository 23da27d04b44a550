//! Kara's sensors and actions, and how her run ends.

use super::dialect::KaraCall;
use super::runner::End;
use super::*;

static PASSED_EXIT: MarkKind =
    MarkKind { label: Phrase("Kara walks past an exit", "Kara verpasst einen Ausgang"), tone: Tone::Warning };
static MISTAKE: MarkKind = MarkKind { label: Phrase("Error", "Fehler"), tone: Tone::Bad };
static LEAF_TAKEN: MarkKind =
    MarkKind { label: Phrase("Kara takes a leaf", "Kara nimmt ein Kleeblatt"), tone: Tone::Good };

/// The numbers stand in run files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum KaraAction {
    Move = 0,
    TurnLeft = 1,
    TurnRight = 2,
    PutLeaf = 3,
    RemoveLeaf = 4,
}

const fn by_hand(name: &'static str, label: Phrase, key: &'static str) -> Action {
    Action { name, label, for_one: label, key: Some(key) }
}

/// In the order of [`KaraAction::ALL`].
pub(super) static BY_HAND: [Action; 5] = [
    by_hand("move", Phrase("Move", "Schritt"), "W"),
    by_hand("turn-left", Phrase("Left", "Links"), "A"),
    by_hand("turn-right", Phrase("Right", "Rechts"), "D"),
    by_hand("put-leaf", Phrase("Put leaf", "Blatt legen"), "Q"),
    by_hand("remove-leaf", Phrase("Take leaf", "Blatt nehmen"), "S"),
];

impl KaraAction {
    pub const ALL: [Self; 5] = [Self::Move, Self::TurnLeft, Self::TurnRight, Self::PutLeaf, Self::RemoveLeaf];

    pub fn of_call(call: KaraCall) -> Option<Self> {
        [KaraCall::Move, KaraCall::TurnLeft, KaraCall::TurnRight, KaraCall::PutLeaf, KaraCall::RemoveLeaf]
            .iter()
            .position(|known| *known == call)
            .map(|at| Self::ALL[at])
    }

    pub fn intent(self, facing: Direction) -> Intent {
        if self == Self::Move { Intent::step(facing.step()) } else { Intent::act(self as u8) }
    }

    fn of(intent: &Intent) -> Option<Self> {
        Self::ALL.get(intent.action as usize).copied().filter(|_| *intent != Intent::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sensor {
    TreeFront,
    TreeLeft,
    TreeRight,
    MushroomFront,
    OnLeaf,
}

impl Sensor {
    pub const ALL: [Self; 5] = [Self::TreeFront, Self::TreeLeft, Self::TreeRight, Self::MushroomFront, Self::OnLeaf];

    pub(super) fn of_call(call: KaraCall) -> Option<Self> {
        [KaraCall::TreeFront, KaraCall::TreeLeft, KaraCall::TreeRight, KaraCall::MushroomFront, KaraCall::OnLeaf]
            .iter()
            .position(|known| *known == call)
            .map(|at| Self::ALL[at])
    }

    pub fn name(self) -> &'static str {
        ["treeFront", "treeLeft", "treeRight", "mushroomFront", "onLeaf"][self as usize]
    }

    pub fn looks_for(self) -> &'static Kind {
        [&TREE, &TREE, &TREE, &MUSHROOM, &LEAF][self as usize]
    }
}

pub(crate) struct Senses<'a> {
    pub(super) occupancy: &'a Occupancy,
    pub(super) cell: Cell,
    pub(super) facing: Direction,
}

impl<'a> Senses<'a> {
    pub fn of(world: &'a World, kara: Entity) -> Option<Self> {
        let Piece { cell, facing, .. } = Piece::of(world, kara)?;
        Some(Self { occupancy: world.resource(), cell, facing })
    }

    /// The cell that a sensor looks at.
    pub fn cell(&self, sensor: Sensor) -> Cell {
        let step = match sensor {
            Sensor::TreeFront | Sensor::MushroomFront => self.facing.step(),
            Sensor::TreeLeft => self.facing.left().step(),
            Sensor::TreeRight => self.facing.right().step(),
            Sensor::OnLeaf => Step::STAY,
        };
        self.occupancy.destination(self.cell, step).unwrap_or(self.cell)
    }

    pub fn read(&self, sensor: Sensor) -> bool {
        self.occupancy.find(sensor.looks_for(), self.cell(sensor)).is_some()
    }
}

/// A piece has come or gone. Undoing that undoes its trace in the digest.
pub(super) fn note_change(world: &mut World, kind: &Kind, cell: Cell) {
    world.resource_mut::<KaraStats>().things ^= Digest::of(&(kind.layer() as u32, cell));
}

/// Turns, leaves, and the bookkeeping of a move that the movement system has granted or refused.
pub(super) fn carry_out(world: &mut World) {
    let intent = kara(world).and_then(|(entity, piece)| Some((entity, piece, KaraAction::of(world.get(entity)?)?)));
    let Some((entity, Piece { cell, facing, .. }, action)) = intent else {
        world.resource_mut::<TickReport>().idle = !world.resource::<Runner>().lingers;
        return;
    };
    let result = match action {
        KaraAction::Move => finish_move(world, entity),
        KaraAction::TurnLeft | KaraAction::TurnRight => {
            let now = clock(world);
            if let Some(mut pose) = world.get_mut::<Pose>(entity) {
                pose.change(
                    if action == KaraAction::TurnLeft { facing.left() } else { facing.right() },
                    Step::STAY,
                    &now,
                );
            }
            world.resource_mut::<KaraStats>().turns += 1;
            Ok(())
        }
        KaraAction::PutLeaf | KaraAction::RemoveLeaf => handle_leaf(world, action, cell),
    };
    world.resource_mut::<Runner>().pending.take_if(|_| result.is_ok());
    let on_leaf = world.resource::<Occupancy>().has(Layer::Ground, cell);
    world.resource_mut::<KaraStats>().reached_leaf |= on_leaf;
    if let Err(mistake) = result {
        world.resource_mut::<KaraStats>().mistake = Some(mistake);
        world.resource_mut::<TickReport>().idle = true;
    }
}

fn finish_move(world: &mut World, kara: Entity) -> Result<(), Text> {
    let (Some(senses), Some(intent)) = (Senses::of(world, kara), world.get::<Intent>(kara)) else { return Ok(()) };
    if !intent.granted {
        return Err(if senses.read(Sensor::TreeFront) {
            text!(
                "Kara cannot move: there is a tree in front of her.",
                "Kara kann nicht weiter: Vor ihr steht ein Baum."
            )
        } else {
            text!(
                "Kara cannot push the mushroom: a tree or another mushroom is behind it.",
                "Kara kann den Pilz nicht schieben: Dahinter steht ein Baum oder noch ein Pilz."
            )
        });
    }
    let (cell, step, ahead) = (senses.cell, intent.steps[0], senses.cell(Sensor::MushroomFront));
    let just_moved =
        |thing: Occupant| world.get::<Pose>(thing.entity).is_some_and(|pose| pose.is_from(clock(world).tick + 1));
    let pushed = senses.occupancy.find(&MUSHROOM, ahead).is_some_and(just_moved);
    let from = senses.occupancy.destination(cell, step.reversed()).unwrap_or(cell);
    let passed = world.resource::<Labyrinth>().exit_above(from).filter(|_| step.x != 0);
    if pushed {
        [cell, ahead].into_iter().for_each(|cell| note_change(world, &MUSHROOM, cell));
    }
    let mut stats = world.resource_mut::<KaraStats>();
    stats.moves += 1;
    if let Some(exit) = passed {
        stats.exits_passed += 1;
        if !stats.passed.contains(&exit) {
            stats.passed.push(exit);
        }
        world.resource_mut::<TickReport>().mark(&PASSED_EXIT, exit);
    }
    Ok(())
}

fn handle_leaf(world: &mut World, action: KaraAction, cell: Cell) -> Result<(), Text> {
    match (action, world.resource::<Occupancy>().find(&LEAF, cell)) {
        (KaraAction::PutLeaf, None) => _ = spawn(world, Piece::new(&LEAF, cell)),
        (KaraAction::PutLeaf, Some(_)) => {
            return Err(text!(
                "Kara cannot put down a leaf: there is one here already.",
                "Kara kann kein Kleeblatt legen: Hier liegt schon eines."
            ));
        }
        (_, Some(leaf)) => {
            despawn(world, &[leaf.entity]);
            let mut stats = world.resource_mut::<KaraStats>();
            stats.leaves_taken += 1;
            stats.reached_leaf = true;
            world.resource_mut::<TickReport>().mark(&LEAF_TAKEN, cell);
        }
        (_, None) => {
            return Err(text!(
                "Kara cannot pick up a leaf: there is none here.",
                "Kara kann kein Kleeblatt aufnehmen: Hier liegt keines."
            ));
        }
    }
    note_change(world, &LEAF, cell);
    Ok(())
}

/// Remembers the present state, and says whether the run has been in it before.
pub(super) fn note_state(world: &mut World) -> bool {
    let place = kara(world).map(|(_, piece)| (piece.cell, piece.facing));
    let Some(program) = world.resource::<Runner>().digest() else { return false };
    let digest = Digest::of(&(place, world.resource::<KaraStats>().things, program));
    world.resource_mut::<SeenStates>().repeats(digest)
}

/// What stands before the words of an error.
pub(super) fn line_prefix(line: u32) -> Text {
    if line == 0 { Text::default() } else { text!("Line {line}: ", "Zeile {line}: ") }
}

pub(super) fn judge(world: &mut World) {
    let (runner, is_idle) = (world.resource::<Runner>(), world.resource::<TickReport>().idle);
    let end = runner.end.as_ref().filter(|_| is_idle || runner.lingers);
    let (line, end, mistake) = (runner.line, end.cloned(), world.resource::<KaraStats>().mistake.clone());
    let (ending, words) = match (mistake, end) {
        (Some(words), _) | (None, Some(End::Failed(words))) => (Ending::Error, line_prefix(line).join("", words)),
        (None, Some(End::Finished)) => tasks::verdict(world),
        (None, None) if is_idle || !note_state(world) => return,
        (None, None) => (
            Ending::Looping,
            text!(
                "Kara goes round in circles: she has been here before, just like this.",
                "Kara läuft im Kreis: Genau so stand sie schon einmal hier."
            ),
        ),
    };
    if ending == Ending::Error {
        let cell = kara(world).map(|(_, kara)| kara.cell).unwrap_or_default();
        world.resource_mut::<TickReport>().mark(&MISTAKE, cell);
    }
    world.resource_mut::<Outcome>().end(ending, words);
}
