// The API of GreenfootKara, which GameGridKara shares. `@Extra` marks what only some of its editions have.

public final class Greenfoot {
    static boolean isStopped;
    // The first mistake, with which the run ends once `act()` is over.
    static RuntimeException mistake;

    public static void stop() { isStopped = true; }
    public static void delay(int steps) { ScriptTools.$sleep(0); }
    public static void setSpeed(int speed) {}
    public static int getRandomNumber(int limit) { return ScriptTools.random(limit - 1); }
    public static String ask(String question) { return ScriptTools.stringInput(question); }
}

public class Tree {}
public class Mushroom {}
public class Leaf {}

public class Kara {
    private static final int MOST_MISTAKES = 100;
    protected ProgramMarks marks = new ProgramMarks();
    private int mistakes;
    private int acts;

    public void act() {}

    final void $play() {
        while (!Greenfoot.isStopped) act();
        if (Greenfoot.mistake != null) throw Greenfoot.mistake;
    }

    public void move() {
        try {
            JavaKara.move();
        } catch (RuntimeException mistake) {
            // In a world so narrow that she is in her own way, she just stays.
            int room = getRotation() % 180 == 0 ? JavaKaraWorld.getSizeX() : JavaKaraWorld.getSizeY();
            if (room > (JavaKara.mushroomFront() ? 2 : 1)) $note(mistake);
        }
    }

    public void putLeaf() {
        try {
            JavaKara.putLeaf();
        } catch (RuntimeException mistake) {
            $note(mistake);
        }
    }

    public void removeLeaf() {
        try {
            JavaKara.removeLeaf();
        } catch (RuntimeException mistake) {
            $note(mistake);
        }
    }

    // An `act()` that never returns would run into the same tree for ever.
    private void $note(RuntimeException mistake) {
        if (Greenfoot.mistake == null) Greenfoot.mistake = mistake;
        if (++mistakes > MOST_MISTAKES) throw Greenfoot.mistake;
        Greenfoot.stop();
    }

    public void turnLeft() { JavaKara.turnLeft(); }
    public void turnRight() { JavaKara.turnRight(); }
    public boolean treeFront() { return JavaKara.treeFront(); }
    public boolean treeLeft() { return JavaKara.treeLeft(); }
    public boolean treeRight() { return JavaKara.treeRight(); }
    public boolean mushroomFront() { return JavaKara.mushroomFront(); }
    public boolean onLeaf() { return JavaKara.onLeaf(); }
    protected void stop() { Greenfoot.stop(); }
    protected void showWarning(String english, String german) { ScriptTools.println(english); }
    public int getX() { return JavaKara.$x(); }
    public int getY() { return JavaKara.$y(); }
    // Clockwise from east.
    public int getRotation() { return 90 * (JavaKaraWorld.EAST - JavaKara.getDirection()); }

    @Extra public boolean canMove() { return !JavaKara.treeFront() && (!JavaKara.mushroomFront() || getObjectInFront(getRotation(), 2, null) == null); }
    @Extra public int modulo(int a, int b) { return Math.floorMod(a, b); }

    // Without a class, a tree or a mushroom.
    @Extra protected Object getObjectInFront(int rotation, int steps, Class<?> wanted) {
        int x = Math.floorMod(getX() + (rotation == 0 ? steps : rotation == 180 ? -steps : 0), JavaKaraWorld.getSizeX());
        int y = Math.floorMod(getY() + (rotation == 90 ? steps : rotation == 270 ? -steps : 0), JavaKaraWorld.getSizeY());
        if (wanted == Leaf.class) return JavaKaraWorld.isLeaf(x, y) ? new Leaf() : null;
        Object found = JavaKaraWorld.isTree(x, y) ? new Tree() : JavaKaraWorld.isMushroom(x, y) ? new Mushroom() : null;
        return found == null || wanted == null || found.getClass() == wanted ? found : null;
    }

    @Extra public boolean isAtEdge() {
        return getX() == 0 || getY() == 0 || getX() == JavaKaraWorld.getSizeX() - 1 || getY() == JavaKaraWorld.getSizeY() - 1;
    }

    @Extra protected void stopAfterStep(int step) {
        if (++acts >= step) Greenfoot.stop();
    }
}

public class KaraIO extends Kara {
    public void displayMessage(String text) { ScriptTools.println(text); }

    // Cancelling ends the program.
    public String stringInput(String question) {
        String answer = ScriptTools.stringInput(question);
        if (answer == null) System.exit(0);
        return answer;
    }

    public int intInput(String question) {
        while (true) {
            try {
                return Integer.parseInt(stringInput(question).trim());
            } catch (NumberFormatException noNumber) {
                // It asks again.
            }
        }
    }

    public double doubleInput(String question) {
        while (true) {
            try {
                return Double.parseDouble(stringInput(question));
            } catch (NumberFormatException noNumber) {
                // It asks again.
            }
        }
    }
}

public class KaraSokoban extends Kara {
    private boolean isComplete;

    // The input dialog stands in for the keyboard. Cancelling it ends the program.
    public String getKey() {
        String key = isComplete ? "" : ScriptTools.stringInput("left, right, up, down");
        if (key == null) Greenfoot.stop();
        return key == null ? "" : key.trim();
    }

    public void setDirectionRight() { face(0); }
    public void setDirectionDown() { face(90); }
    public void setDirectionLeft() { face(180); }
    public void setDirectionUp() { face(270); }
    public void setNumberOfMoves(int moves) {}
    public boolean isHighscoreTop3(int moves) { return false; }
    public void addHighscoreEntry(int moves) {}

    private void face(int rotation) {
        if ((getRotation() + 270) % 360 == rotation) JavaKara.turnLeft();
        while (getRotation() != rotation) JavaKara.turnRight();
    }

    public void levelComplete() {
        isComplete = true;
        Greenfoot.stop();
    }

    public boolean canPushMushroom() { return JavaKara.mushroomFront() && canMove(); }

    public boolean testLevelComplete() {
        for (int y = 0; y < JavaKaraWorld.getSizeY(); y++) {
            for (int x = 0; x < JavaKaraWorld.getSizeX(); x++) {
                if (JavaKaraWorld.isMushroom(x, y) && !JavaKaraWorld.isLeaf(x, y)) return false;
            }
        }
        return true;
    }
}
