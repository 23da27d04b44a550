public class VariableDeclaredTwice {
    public void run() {
        int i = 0;
        for (int i = 0; i < 3; i++) System.out.println(i);
    }
}
