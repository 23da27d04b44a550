// JavaKara's API.

public abstract class JavaKaraProgram {
    protected JavaKara kara = new JavaKara();
    protected JavaKaraWorld world = new JavaKaraWorld();
    protected ScriptTools tools = new ScriptTools();
    protected ProgramMarks marks = new ProgramMarks();

    public void myProgram() throws ScriptException {}
    protected void myMainProgram() {}
}

$exception ScriptException extends Exception;

public final class JavaKara {
    public static native boolean move();
    public static native boolean turnLeft();
    public static native boolean turnRight();
    public static native boolean putLeaf();
    public static native boolean removeLeaf();
    public static native boolean treeFront();
    public static native boolean treeLeft();
    public static native boolean treeRight();
    public static native boolean mushroomFront();
    public static native boolean onLeaf();
    public static native void setPosition(int x, int y);
    public static native void setDirection(int direction);
    public static native int getDirection();
    public static Point getPosition() { return new Point($x(), $y()); }
    public String toString() { return "Kara at (" + $x() + ", " + $y() + ")"; }
    static native int $x();
    static native int $y();
}

public final class JavaKaraWorld {
    public static final int NORTH = 0;
    public static final int WEST = 1;
    public static final int SOUTH = 2;
    public static final int EAST = 3;

    public static native void clearAll();
    public static native void setSize(int width, int height);
    public static native int getSizeX();
    public static native int getSizeY();
    public static native boolean isEmpty(int x, int y);
    public static native boolean isLeaf(int x, int y);
    public static native boolean isTree(int x, int y);
    public static native boolean isMushroom(int x, int y);
    public static native void setLeaf(int x, int y, boolean isThere);
    public static native void setTree(int x, int y, boolean isThere);
    public static native void setMushroom(int x, int y, boolean isThere);
}

public final class ScriptTools {
    public static void println(String text) { System.$print(text + "\n"); }
    public static void showMessage(String text) { println(text); }
    public static void sleep(int milliseconds) { $sleep(milliseconds); }
    public static native void checkState();
    public static String stringInput(String question) { return System.$readLine("" + question); }
    public static native int intInput(String question);
    public static native double doubleInput(String question);
    public static native int random(int most);
    static native void $sleep(long milliseconds);
}
