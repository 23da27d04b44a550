// What a program draws to show what it thinks.

public final class ProgramMarks {
    public static native void cell(int x, int y, String colour);
    public static native void line(int x1, int y1, int x2, int y2, String colour);
    public static void say(Object words) { $say("" + words); }
    public static native void clear();
    static native void $say(String words);
}
