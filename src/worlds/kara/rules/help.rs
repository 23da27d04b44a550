//! A line of help for each command of JavaKara.

use crate::code::sketch;
use crate::text::Phrase;

pub(super) const HELP: &[(&str, Phrase)] = &[
    (
        "kara.move()",
        Phrase(
            "One step forward. A tree in the way is a mistake.",
            "Ein Schritt vorwärts. Ein Baum im Weg ist ein Fehler.",
        ),
    ),
    (
        "kara.turnLeft()",
        Phrase(
            "A quarter turn to the left.",
            "Eine Vierteldrehung nach links.",
        ),
    ),
    (
        "kara.turnRight()",
        Phrase(
            "A quarter turn to the right.",
            "Eine Vierteldrehung nach rechts.",
        ),
    ),
    (
        "kara.putLeaf()",
        Phrase(
            "Puts down a leaf where there is none.",
            "Legt ein Kleeblatt, wo noch keines liegt.",
        ),
    ),
    (
        "kara.removeLeaf()",
        Phrase(
            "Picks up the leaf that Kara stands on.",
            "Nimmt das Kleeblatt auf, auf dem Kara steht.",
        ),
    ),
    (
        "kara.treeFront()",
        Phrase(
            "True if a tree is in front of her.",
            "Wahr, wenn vor ihr ein Baum steht.",
        ),
    ),
    (
        "kara.treeLeft()",
        Phrase(
            "True if a tree is on her left.",
            "Wahr, wenn links von ihr ein Baum steht.",
        ),
    ),
    (
        "kara.treeRight()",
        Phrase(
            "True if a tree is on her right.",
            "Wahr, wenn rechts von ihr ein Baum steht.",
        ),
    ),
    (
        "kara.mushroomFront()",
        Phrase(
            "True if a mushroom is in front of her.",
            "Wahr, wenn vor ihr ein Pilz steht.",
        ),
    ),
    (
        "kara.onLeaf()",
        Phrase(
            "True if she stands on a leaf.",
            "Wahr, wenn sie auf einem Kleeblatt steht.",
        ),
    ),
    (
        "kara.getPosition()",
        Phrase(
            "Her cell, with `.x` and `.y`.",
            "Ihr Feld, mit `.x` und `.y`.",
        ),
    ),
    (
        "kara.setPosition(x, y)",
        Phrase("Puts her on a cell.", "Setzt sie auf ein Feld."),
    ),
    (
        "kara.setDirection(d)",
        Phrase(
            "Turns her: 0 north, 1 west, 2 south, 3 east.",
            "Dreht sie: 0 Norden, 1 Westen, 2 Süden, 3 Osten.",
        ),
    ),
    (
        "kara.getDirection()",
        Phrase(
            "Her direction. JavaKara does not have this.",
            "Ihre Richtung. JavaKara kennt das nicht.",
        ),
    ),
    (
        "world.getSizeX()",
        Phrase("The number of columns.", "Die Zahl der Spalten."),
    ),
    (
        "world.getSizeY()",
        Phrase("The number of rows.", "Die Zahl der Zeilen."),
    ),
    (
        "world.isEmpty(x, y)",
        Phrase(
            "True if nothing is on the cell.",
            "Wahr, wenn das Feld leer ist.",
        ),
    ),
    (
        "world.isLeaf(x, y)",
        Phrase(
            "True if a leaf is on the cell.",
            "Wahr, wenn dort ein Kleeblatt liegt.",
        ),
    ),
    (
        "world.isTree(x, y)",
        Phrase(
            "True if a tree is on the cell.",
            "Wahr, wenn dort ein Baum steht.",
        ),
    ),
    (
        "world.isMushroom(x, y)",
        Phrase(
            "True if a mushroom is on the cell.",
            "Wahr, wenn dort ein Pilz steht.",
        ),
    ),
    (
        "world.setLeaf(x, y, true)",
        Phrase(
            "Adds a leaf, or with `false` removes it.",
            "Legt ein Kleeblatt, mit `false` entfernt es eines.",
        ),
    ),
    (
        "world.setTree(x, y, true)",
        Phrase(
            "Adds a tree, or with `false` removes it.",
            "Setzt einen Baum, mit `false` entfernt es einen.",
        ),
    ),
    (
        "world.setMushroom(x, y, true)",
        Phrase(
            "Adds a mushroom, or with `false` removes it.",
            "Setzt einen Pilz, mit `false` entfernt es einen.",
        ),
    ),
    (
        "world.setSize(width, height)",
        Phrase("Resizes the world.", "Ändert die Größe der Welt."),
    ),
    (
        "world.clearAll()",
        Phrase(
            "Removes everything, Kara too.",
            "Entfernt alles, auch Kara.",
        ),
    ),
    (
        "tools.println(text)",
        Phrase(
            "Writes a line to the output.",
            "Schreibt eine Zeile in die Ausgabe.",
        ),
    ),
    (
        "tools.showMessage(text)",
        Phrase(
            "Shows a message in the output.",
            "Zeigt eine Meldung in der Ausgabe.",
        ),
    ),
    (
        "tools.random(n)",
        Phrase(
            "A random number from 0 to n, both included.",
            "Eine Zufallszahl von 0 bis einschließlich n.",
        ),
    ),
    (
        "tools.intInput(question)",
        Phrase("Asks for a whole number.", "Fragt nach einer ganzen Zahl."),
    ),
    (
        "tools.doubleInput(question)",
        Phrase("Asks for a decimal number.", "Fragt nach einer Kommazahl."),
    ),
    (
        "tools.stringInput(question)",
        Phrase("Asks for a text.", "Fragt nach einem Text."),
    ),
    (
        "tools.sleep(milliseconds)",
        Phrase("Waits for one tick.", "Wartet einen Takt."),
    ),
    (
        "tools.checkState()",
        Phrase(
            "Shows what has changed in the world.",
            "Zeigt, was sich in der Welt geändert hat.",
        ),
    ),
    sketch::HELP[0],
    sketch::HELP[1],
    sketch::HELP[2],
    sketch::HELP[3],
];
