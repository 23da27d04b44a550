//! The tasks: what they say, and the check of a finished run.

use super::*;
use std::collections::BTreeSet;
use std::sync::Arc;

choice! {
    TaskKind {
        Labyrinth = "labyrinth", "Labyrinth", "Labyrinth";
        Leaves = "collect-leaves", "Collect leaves", "Blätter sammeln";
        Trees = "round-trees", "Round the trees", "Um die Bäume";
        Tunnel = "tunnel", "Tunnel", "Tunnel";
        Trail = "follow-trail", "Follow a trail", "Der Spur nach";
        Wall = "follow-wall", "Follow a wall", "Der Wand nach";
        Invert = "invert", "Invert a picture", "Bild umkehren";
        Mushrooms = "push-mushrooms", "Push mushrooms", "Pilze schieben";
    }
}

impl TaskKind {
    pub fn words(self) -> Phrase {
        match self {
            Self::Labyrinth => Phrase(
                "Each row of trees has one exit. Go up to the leaf and pick it up, without ever walking past an exit.",
                "Jede Baumreihe hat einen Ausgang. Geh hinauf zum Kleeblatt und nimm es auf, ohne je an einem Ausgang vorbeizulaufen.",
            ),
            Self::Leaves => Phrase(
                "Walk up to the tree and pick up every leaf on the way, also on the first and the last cell.",
                "Geh bis zum Baum und nimm unterwegs jedes Kleeblatt auf, auch auf dem ersten und dem letzten Feld.",
            ),
            Self::Trees => Phrase(
                "A leaf lies straight ahead, behind trees that stand alone or in a row. Go round them and pick it up.",
                "Geradeaus liegt ein Kleeblatt, hinter einzelnen Bäumen und Baumreihen. Geh um sie herum und nimm es auf.",
            ),
            Self::Tunnel => Phrase(
                "A tunnel has trees on both sides. Walk through it and stop on the first cell after it.",
                "Ein Tunnel hat auf beiden Seiten Bäume. Geh hindurch und bleib auf dem ersten Feld danach stehen.",
            ),
            Self::Trail => Phrase(
                "A trail of leaves winds up to a tree and never touches itself. Follow it and pick up every leaf.",
                "Eine Spur aus Kleeblättern schlängelt sich bis zu einem Baum und berührt sich nie selbst. Folge ihr und nimm jedes Blatt auf.",
            ),
            Self::Wall => Phrase(
                "The wood is on Kara's right. Walk along its edge until you find the leaf, and pick it up.",
                "Der Wald liegt rechts von Kara. Geh an seinem Rand entlang, bis du das Kleeblatt findest, und nimm es auf.",
            ),
            Self::Invert => Phrase(
                "Turn the picture inside the trees into its negative: pick up every leaf, and put one on every bare cell.",
                "Mach aus dem Bild zwischen den Bäumen sein Negativ: Nimm jedes Kleeblatt auf und lege eines auf jedes leere Feld.",
            ),
            Self::Mushrooms => Phrase(
                "Some rows begin with a mushroom. Push each until Kara stands on the leaf of its row, and leave the leaves where they are.",
                "Manche Reihen beginnen mit einem Pilz. Schiebe jeden, bis Kara auf dem Kleeblatt seiner Reihe steht, und lass die Blätter liegen.",
            ),
        }
    }

    pub fn solution(self) -> &'static str {
        macro_rules! solutions {
            ($($name:literal),+) => { [$(include_str!(concat!("../../../assets/java/solutions/", $name, ".java"))),+] };
        }
        solutions!("labyrinth", "leaves", "trees", "tunnel", "trail", "wall", "invert", "mushrooms")[self as usize]
    }
}

/// How the world has to look in the end, worked out from its start. The labyrinth has a check of its own.
#[derive(Resource, Clone, Default, Hash)]
pub(super) struct Goal(Option<Arc<Wanted>>);

#[derive(Hash)]
struct Wanted {
    leaves: BTreeSet<Cell>,
    mushrooms: BTreeSet<Cell>,
    kara: Option<Cell>,
}

impl Saved for Goal {}

fn cells(world: &World, kind: &Kind) -> BTreeSet<Cell> {
    pieces::<Without<Terrain>>(world)
        .into_iter()
        .filter(|(_, piece)| piece.kind == kind)
        .map(|(_, piece)| piece.cell)
        .collect()
}

impl Goal {
    pub fn of(world: &World) -> Self {
        let (task, Some((_, kara))) = (world.resource::<Params>().choice(&TASK), kara(world)) else {
            return Self(None);
        };
        let (occupancy, leaves) = (world.resource::<Occupancy>(), cells(world, &LEAF));
        let has_tree = |cell: Cell, toward: Direction| {
            occupancy.destination(cell, toward.step()).is_some_and(|next| !occupancy.is_walkable(next))
        };
        let mut ahead = std::iter::successors(Some(kara.cell), |cell| occupancy.destination(*cell, kara.facing.step()))
            .take(LONGEST_SIDE as usize);
        let in_tunnel = |cell: &Cell| has_tree(*cell, kara.facing.left()) && has_tree(*cell, kara.facing.right());
        let mut wanted = Wanted { leaves: BTreeSet::new(), mushrooms: cells(world, &MUSHROOM), kara: None };
        match task {
            TaskKind::Labyrinth => return Self(None),
            TaskKind::Trees | TaskKind::Trail | TaskKind::Wall => {}
            TaskKind::Leaves => wanted.kara = ahead.find(|cell| has_tree(*cell, kara.facing)),
            TaskKind::Tunnel => {
                (wanted.kara, wanted.leaves) =
                    (ahead.skip_while(|cell| !in_tunnel(cell)).find(|cell| !in_tunnel(cell)), leaves)
            }
            TaskKind::Invert => {
                wanted.leaves = occupancy
                    .size()
                    .cells()
                    .filter(|cell| occupancy.is_walkable(*cell) && !leaves.contains(cell))
                    .collect()
            }
            TaskKind::Mushrooms => {
                (wanted.mushrooms, wanted.leaves) =
                    (leaves.iter().map(|leaf| *leaf + Direction::East.step()).collect(), leaves)
            }
        }
        Self(Some(Arc::new(wanted)))
    }

    /// `None` if there is no such goal.
    fn faults(world: &World) -> Option<Vec<Text>> {
        let wanted = world.resource::<Self>().0.as_ref()?;
        let (leaves, mushrooms) = (cells(world, &LEAF), cells(world, &MUSHROOM));
        let elsewhere = wanted.kara.filter(|goal| kara(world).is_none_or(|(_, kara)| kara.cell != *goal));
        let faults = [
            leaves
                .difference(&wanted.leaves)
                .next()
                .map(|cell| text!("A leaf is left on {cell}.", "Auf {cell} liegt noch ein Kleeblatt.")),
            wanted
                .leaves
                .difference(&leaves)
                .next()
                .map(|cell| text!("A leaf is missing on {cell}.", "Auf {cell} fehlt ein Kleeblatt.")),
            wanted
                .mushrooms
                .difference(&mushrooms)
                .next()
                .map(|cell| text!("A mushroom belongs on {cell}.", "Auf {cell} gehört ein Pilz.")),
            elsewhere.map(|cell| text!("Kara should stop on {cell}.", "Kara soll auf {cell} stehen bleiben.")),
        ];
        Some(faults.into_iter().flatten().collect())
    }
}

pub(crate) fn has_task(world: &World) -> bool {
    world.resource::<Goal>().0.is_some() || world.resource::<Labyrinth>().is_set()
}

/// For a program that has come to its end.
pub(super) fn verdict(world: &World) -> (Ending, Text) {
    let Some(mut faults) = Goal::faults(world).or_else(|| Labyrinth::faults(world)) else {
        return (Ending::Finished, text!("The program has finished.", "Das Programm ist fertig."));
    };
    if world.resource::<Runner>().has_cheated {
        faults.push(text!(
            "Changing the world or placing Kara by a call does not count.",
            "Die Welt zu ändern oder Kara per Aufruf zu versetzen, zählt nicht."
        ));
    }
    if faults.is_empty() {
        return (Ending::Solved, text!("Solved: Kara has done the task.", "Gelöst: Kara hat die Aufgabe erfüllt."));
    }
    (
        Ending::Failed,
        faults.into_iter().fold(text!("Not solved.", "Nicht gelöst."), |words, fault| words.join(" ", fault)),
    )
}
