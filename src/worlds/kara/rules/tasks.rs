//! The tasks: what they say, and their sample solutions.

use super::api::EMPTY_PROGRAM;
use crate::sim::params::choice;
use crate::text::Phrase;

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
        Blank = "none", "Blank world", "Leere Welt";
    }
}

impl TaskKind {
    pub fn words(self) -> Phrase {
        match self {
            Self::Labyrinth => Phrase(
                "Each row of trees has one exit. Go up to the leaf and pick it up, without ever walking past an exit.",
                "Jede Baumreihe hat einen Ausgang. Geh hinauf zum Kleeblatt und nimm es auf, ohne je an einem Ausgang vorbeizulaufen.",
            ),
            Self::Blank => Phrase("", ""),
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
        SOLUTIONS
            .get(self as usize)
            .map_or(EMPTY_PROGRAM, |[java, _]| java)
    }

    pub fn python_solution(self) -> &'static str {
        SOLUTIONS
            .get(self as usize)
            .map_or("", |[_, python]| python)
    }
}

macro_rules! solutions {
    ($($name:literal),+) => {
        [$([
            include_str!(concat!("../../../../assets/java/solutions/", $name, ".java")),
            include_str!(concat!("../../../../assets/python/solutions/", $name, ".py")),
        ]),+]
    };
}

/// In Java and in Python, for each task but the blank one.
const SOLUTIONS: [[&str; 2]; 8] = solutions!(
    "labyrinth",
    "leaves",
    "trees",
    "tunnel",
    "trail",
    "wall",
    "invert",
    "mushrooms"
);
