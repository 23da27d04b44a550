public class FinalFieldUnset {
    final int size;

    FinalFieldUnset() { }

    public void run() {
        System.out.println(size);
    }
}
