import java.util.*;

public class SortedNotComparable {
    static class Leaf {}

    public void run() {
        List<Leaf> leaves = new ArrayList<>();
        Collections.sort(leaves);
    }
}
