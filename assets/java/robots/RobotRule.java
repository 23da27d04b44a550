// The API of the robots' rule.

public abstract class RobotRule {
    protected RuleRobot robot = new RuleRobot();
    protected RuleField field = new RuleField();
    protected ProgramMarks marks = new ProgramMarks();

    void step() {}
}

public final class RuleRobot {
    public static native void move(int dx, int dy);
    public static native int x();
    public static native int y();
    public static native int targetX();
    public static native int targetY();
    public static native String name();
    public static native int reach();
}

public final class RuleField {
    public static native int width();
    public static native int height();
    public static native boolean isOccupied(int x, int y);
}
