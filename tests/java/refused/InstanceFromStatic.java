public class InstanceFromStatic {
    int count;

    static int next() { return count + 1; }

    public void run() {
        System.out.println(next());
    }
}
