public class WrongArgumentCount {
    int add(int a, int b) { return a + b; }

    public void run() {
        System.out.println(add(1));
    }
}
