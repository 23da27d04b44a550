import java.awt.Point;
import java.util.*;

public class Sets extends Walk {
    private Set<Integer> whole;
    private Set<Integer> set;

    void round() {
        String kind = oneOf("hash", "small hash", "linked", "tree", "tree", "reversed tree", "unmodifiable", "points");
        if (kind.equals("points")) {
            fillWithPoints();
            return;
        }
        List<Integer> start = numbers(14, 40);
        set = whole = switch (kind) {
            case "hash" -> new HashSet<>(start);
            case "small hash" -> new HashSet<>(below(5));
            case "linked" -> new LinkedHashSet<>(start);
            case "reversed tree" -> new TreeSet<>(Comparator.reverseOrder());
            default -> new TreeSet<>();
        };
        if (whole instanceof TreeSet) whole.addAll(start);
        if (kind.equals("unmodifiable")) set = Collections.unmodifiableSet(whole);
        note(kind + set);
        for (int step = 0; step < 25; step++) {
            if (set instanceof NavigableSet<Integer> sorted && below(2) == 0) callOnSorted(sorted);
            else callOnCollection(set, below(2) == 0 ? set : whole, 40);
            ask("", () -> whole + (set == whole ? "" : "" + set) + set.size());
        }
    }

    private void callOnSorted(NavigableSet<Integer> sorted) {
        int x = below(40);
        int y = below(40);
        boolean withEnd = below(2) == 0;
        switch (below(11)) {
            case 0 -> ask("near " + x, () -> Arrays.asList(sorted.lower(x), sorted.floor(x), sorted.ceiling(x), sorted.higher(x)));
            case 1 -> ask("ends", () -> sorted.first() + " " + sorted.last());
            case 2 -> ask("poll", () -> withEnd ? sorted.pollFirst() : sorted.pollLast());
            case 3 -> act("headSet " + x + withEnd, () -> set = sorted.headSet(x, withEnd));
            case 4 -> act("tailSet " + x + withEnd, () -> set = sorted.tailSet(x, withEnd));
            case 5 -> act("subSet " + x + " " + y, () -> set = sorted.subSet(x, y));
            case 6 -> act("descendingSet", () -> set = sorted.descendingSet());
            case 7 -> ask("copies", () -> new TreeSet<>(sorted) + " " + new TreeSet<>(set) + " " + new HashSet<>(set).equals(set));
            default -> set = whole;
        }
    }

    // Their hash codes crowd into few buckets.
    private void fillWithPoints() {
        Set<Point> points = new HashSet<>();
        Set<Long> spread = new HashSet<>();
        Set<Integer> hashes = new HashSet<>();
        for (int step = 0; step < 300; step++) {
            Point point = new Point(below(12), below(12));
            long far = (long) below(150) << 7;
            if (below(4) == 0) {
                if (points.remove(point)) hashes.remove(point.hashCode());
                spread.remove(far);
            } else {
                // Of two with one hash code, the JDK's order changes from run to run.
                if (hashes.add(point.hashCode())) points.add(point);
                spread.add(far);
            }
            if (step % 60 == 59) {
                note(new ArrayList<>(points).hashCode() + " " + new ArrayList<>(spread).hashCode());
                spread.removeIf(number -> number % 5 == 0);
            }
        }
    }
}
