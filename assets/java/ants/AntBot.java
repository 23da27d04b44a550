// The API of an ant bot.

public abstract class AntBot {
    protected ProgramMarks marks = new ProgramMarks();

    String choose(Ant ant) { return "H"; }

    final void $turn() { Ant.$move("" + choose(new Ant())); }
}

public final class Ant {
    public final int xcoord = $x();
    public final int ycoord = $y();
    public final int food = $food();
    public final String[] area = new String[$cells()];
    private final int range = (int) Math.sqrt(area.length) / 2;

    Ant() {
        for (int cell = 0; cell < area.length; cell++) area[cell] = $sight(cell);
    }

    public String at(int dx, int dy) {
        if (Math.abs(dx) > range || Math.abs(dy) > range) {
            throw new IllegalArgumentException("An ant sees only " + range + " cells far");
        }
        return area[(dy + range) * (2 * range + 1) + dx + range];
    }

    public String toString() { return "Ant at (" + xcoord + ", " + ycoord + ")"; }

    static native int $x();
    static native int $y();
    static native int $food();
    static native int $cells();
    static native String $sight(int cell);
    static native void $move(String move);
}
