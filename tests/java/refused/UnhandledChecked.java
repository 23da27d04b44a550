public class UnhandledChecked {
    void check() throws Exception { throw new Exception("bad"); }

    public void run() {
        check();
    }
}
