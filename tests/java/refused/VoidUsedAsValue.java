public class VoidUsedAsValue {
    void greet() { }

    public void run() {
        String text = greet();
    }
}
