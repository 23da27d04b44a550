import java.util.*;

public class Lists extends Walk {
    private List<Integer> whole;
    private List<Integer> list;
    private ListIterator<Integer> cursor;
    private boolean isFixed;

    void round() {
        List<Integer> start = numbers(7, 9);
        String kind = oneOf("array", "array", "linked", "linked", "stack", "of", "asList", "unmodifiable", "copies");
        isFixed = !List.of("array", "linked", "stack").contains(kind);
        showsMessages = kind.equals("array") || kind.equals("linked");
        list = whole = switch (kind) {
            case "linked" -> new LinkedList<>(start);
            case "stack" -> new Stack<>();
            case "of" -> List.of(start.toArray(new Integer[0]));
            case "asList" -> Arrays.asList(start.toArray(new Integer[0]));
            case "copies" -> Collections.nCopies(start.size(), 3);
            default -> new ArrayList<>(start);
        };
        if (kind.equals("unmodifiable")) list = Collections.unmodifiableList(whole);
        note(kind + list);
        cursor = list.listIterator();
        for (int step = 0; step < 25; step++) {
            int choice = below(10);
            if (choice < 4) callOnCollection(list, below(2) == 0 ? list : whole, 9);
            else if (choice < 8) callOnList();
            else callOnCursor();
            ask("", () -> whole + (list == whole ? "" : "" + list));
        }
    }

    private void callOnList() {
        int at = below(8) - 1;
        int x = below(9);
        switch (below(17)) {
            case 0 -> ask("get " + at, () -> list.get(at));
            case 1 -> ask("set " + at, () -> list.set(at, x));
            case 2 -> act("add at " + at, () -> list.add(at, x));
            case 3 -> ask("remove at " + at, () -> list.remove(at));
            case 4 -> ask("addAll at " + at, () -> list.addAll(at, numbers(2, 9)));
            case 5 -> ask("indexOf " + x, () -> list.indexOf(x) + " " + list.lastIndexOf(x));
            case 6 -> act("sort", () -> list.sort(Comparator.comparing(y -> y % 3)));
            case 7 -> act("sort, never equal", () -> list.sort((a, b) -> a / 2 > b / 2 ? 1 : -1));
            // On a sublist whose list has changed, the JDK leaves open what this does. `size` notices that.
            case 8 -> act("replaceAll", () -> { list.size(); list.replaceAll(y -> (y + x) % 9); });
            case 9 -> act("reverse", () -> Collections.reverse(list));
            case 10 -> act("rotate " + at, () -> Collections.rotate(list, at));
            case 11 -> act("shuffle", () -> Collections.shuffle(list, new Random(x)));
            case 12 -> ask("equals", () -> list.equals(new LinkedList<>(whole)) + " " + list.hashCode());
            case 13, 14 -> {
                if (showsMessages) act("subList " + at + " " + x, () -> { list.size(); list = list.subList(at / 2, x); });
            }
            default -> {
                if (!isFixed) list = whole;
            }
        }
    }

    private void callOnCursor() {
        int x = below(9);
        if (below(2) == 0) act("cursor at " + x / 2, () -> cursor = list.listIterator(x / 2));
        for (int step = below(4); step >= 0; step--) {
            switch (below(6)) {
                case 0, 1 -> ask("next", () -> cursor.hasNext() + " " + cursor.next());
                case 2 -> ask("previous", () -> cursor.hasPrevious() + " " + cursor.previous() + " " + cursor.nextIndex());
                case 3 -> act("cursor.remove", cursor::remove);
                case 4 -> act("cursor.set", () -> cursor.set(x));
                default -> act("cursor.add", () -> cursor.add(x));
            }
        }
    }
}
