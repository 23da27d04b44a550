public class FinalAssignedTwice {
    public void run() {
        final int limit;
        limit = 1;
        limit = 2;
        System.out.println(limit);
    }
}
