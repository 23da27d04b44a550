public class CapturedChanged {
    public void run() {
        int count = 0;
        Runnable show = () -> System.out.println(count);
        count++;
        show.run();
    }
}
