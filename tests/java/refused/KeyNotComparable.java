import java.util.*;

public class KeyNotComparable {
    static class Leaf {}

    record Pile(Leaf top) {}

    public void run() {
        List<Pile> piles = new ArrayList<>();
        piles.sort(Comparator.comparing(Pile::top));
    }
}
