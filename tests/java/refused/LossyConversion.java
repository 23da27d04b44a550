public class LossyConversion {
    public void run() {
        int rounded = Math.round(2.5);
        System.out.println(rounded);
    }
}
