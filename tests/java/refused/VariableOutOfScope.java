public class VariableOutOfScope {
    public void run() {
        for (int i = 0; i < 3; i++) System.out.println(i);
        System.out.println(i);
    }
}
