public class MissingReturn {
    int sign(int value) {
        if (value >= 0) return 1;
        else if (value < 0) return -1;
    }

    public void run() {
        System.out.println(sign(3));
    }
}
