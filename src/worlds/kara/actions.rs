//! Kara's sensors and actions, and how her run ends.

use super::*;

static PASSED_EXIT: Notable =
    Notable { label: Phrase("Kara walks past an exit", "Kara verpasst einen Ausgang"), tone: Tone::Warning };
static MISHAP: Notable = Notable { label: Phrase("Error", "Fehler"), tone: Tone::Bad };
static LEAF_TAKEN: Notable =
    Notable { label: Phrase("Kara takes a leaf", "Kara nimmt ein Kleeblatt"), tone: Tone::Good };

/// The numbers stand in run files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Deed {
    Move = 0,
    TurnLeft = 1,
    TurnRight = 2,
    PutLeaf = 3,
    RemoveLeaf = 4,
}

impl Deed {
    pub fn intent(self, facing: Direction) -> Intent {
        if self == Self::Move { Intent::step(facing.step()) } else { Intent::act(self as u8) }
    }

    fn of(intent: &Intent) -> Option<Self> {
        let all = [Self::Move, Self::TurnLeft, Self::TurnRight, Self::PutLeaf, Self::RemoveLeaf];
        all.get(intent.action as usize).copied().filter(|_| *intent != Intent::default())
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

fn thing_digest(kind: &Kind, cell: Cell) -> u64 {
    Digest::of(&(kind.layer() as u32, cell))
}

/// Turns, leaves, and the bookkeeping of a move that the movement system has granted or refused.
pub(super) fn carry_out(world: &mut World) {
    let intent = kara(world).and_then(|(entity, piece)| Some((entity, piece, Deed::of(world.get(entity)?)?)));
    let Some((entity, Piece { cell, facing, .. }, deed)) = intent else {
        world.resource_mut::<TickReport>().idle = true;
        return;
    };
    let result = match deed {
        Deed::Move => finish_move(world, entity),
        Deed::TurnLeft | Deed::TurnRight => {
            let now = clock(world);
            if let Some(mut pose) = world.get_mut::<Pose>(entity) {
                pose.change(if deed == Deed::TurnLeft { facing.left() } else { facing.right() }, Step::STAY, &now);
            }
            world.resource_mut::<Deeds>().turns += 1;
            Ok(())
        }
        Deed::PutLeaf | Deed::RemoveLeaf => handle_leaf(world, deed, cell),
    };
    let on_leaf = world.resource::<Occupancy>().has(Layer::Ground, cell);
    world.resource_mut::<Deeds>().reached_leaf |= on_leaf;
    if let Err(mishap) = result {
        world.resource_mut::<Deeds>().mishap = Some(mishap);
        let mut report = world.resource_mut::<TickReport>();
        report.idle = true;
        report.mark(&MISHAP, cell);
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
        |thing: Occupant| world.get::<Pose>(thing.entity).is_some_and(|pose| pose.tick == clock(world).tick + 1);
    let pushed = senses.occupancy.find(&MUSHROOM, ahead).is_some_and(just_moved);
    let from = senses.occupancy.destination(cell, step.reversed()).unwrap_or(cell);
    let passed = world.resource::<Task>().exit_above(from).filter(|_| step.x != 0);
    let mut deeds = world.resource_mut::<Deeds>();
    deeds.moves += 1;
    if pushed {
        deeds.things =
            deeds.things.wrapping_sub(thing_digest(&MUSHROOM, cell)).wrapping_add(thing_digest(&MUSHROOM, ahead));
    }
    if let Some(exit) = passed {
        deeds.exits_passed += 1;
        if !deeds.passed.contains(&exit) {
            deeds.passed.push(exit);
        }
        world.resource_mut::<TickReport>().mark(&PASSED_EXIT, exit);
    }
    Ok(())
}

fn handle_leaf(world: &mut World, deed: Deed, cell: Cell) -> Result<(), Text> {
    let digest = thing_digest(&LEAF, cell);
    let change = match (deed, world.resource::<Occupancy>().find(&LEAF, cell)) {
        (Deed::PutLeaf, None) => {
            spawn(world, Piece::new(&LEAF, cell));
            digest
        }
        (Deed::PutLeaf, Some(_)) => {
            return Err(text!(
                "Kara cannot put down a leaf: there is one here already.",
                "Kara kann kein Kleeblatt legen: Hier liegt schon eines."
            ));
        }
        (_, Some(leaf)) => {
            despawn(world, &[leaf.entity]);
            let mut deeds = world.resource_mut::<Deeds>();
            deeds.leaves_taken += 1;
            deeds.reached_leaf = true;
            world.resource_mut::<TickReport>().mark(&LEAF_TAKEN, cell);
            digest.wrapping_neg()
        }
        (_, None) => {
            return Err(text!(
                "Kara cannot pick up a leaf: there is none here.",
                "Kara kann kein Kleeblatt aufnehmen: Hier liegt keines."
            ));
        }
    };
    let mut deeds = world.resource_mut::<Deeds>();
    deeds.things = deeds.things.wrapping_add(change);
    Ok(())
}

/// Remembers the present state, and says whether the run has been in it before.
pub(super) fn note_state(world: &mut World) -> bool {
    let place = kara(world).map(|(_, piece)| (piece.cell, piece.facing));
    let digest = Digest::of(&(place, world.resource::<Deeds>().things, world.resource::<Runner>()));
    world.resource_mut::<SeenStates>().repeats(digest)
}

pub(super) fn judge(world: &mut World) {
    let (ending, words) = if kara(world).is_none() {
        (
            Ending::Error,
            text!(
                "There is no Kara in this world. Put her on a free cell.",
                "In dieser Welt fehlt Kara. Setze sie auf ein freies Feld."
            ),
        )
    } else if let Some(mishap) = world.resource::<Deeds>().mishap.clone() {
        (Ending::Error, mishap)
    } else if world.resource::<TickReport>().idle {
        Task::verdict(world)
    } else if note_state(world) {
        (
            Ending::Looping,
            text!(
                "Kara goes round in circles: she has been here before, just like this.",
                "Kara läuft im Kreis: Genau so stand sie schon einmal hier."
            ),
        )
    } else {
        return;
    };
    world.resource_mut::<Outcome>().end(ending, words);
}
