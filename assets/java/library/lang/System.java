public final class System {
    private System() {}

    public static final PrintStream out = new PrintStream();
    public static final PrintStream err = out;
    public static final InputStream in = new InputStream();

    static native void $print(String text);
    static native String $readLine(String question);
    public static native long nanoTime();
    public static native void exit(int status);
    public static native int identityHashCode(Object object);
    public static native void arraycopy(Object from, int start, Object to, int offset, int count);
    public static long currentTimeMillis() { return nanoTime() / 1000000; }
    public static String lineSeparator() { return "\n"; }
}

// There is one thread, and nothing interrupts it.
public final class Thread {
    public static native void sleep(long milliseconds) throws InterruptedException;
    public static Thread currentThread() { return new Thread(); }
    public void interrupt() {}
    private Thread() {}
}
