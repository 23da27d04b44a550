import java.util.*;

public class IteratorRules {
    void removeInLoop(Collection<String> items, String unwanted) {
        try {
            for (String item : items) {
                System.out.print(item);
                if (item.equals(unwanted)) items.remove(item);
            }
            System.out.println(" fine " + items);
        } catch (ConcurrentModificationException e) {
            System.out.println(" " + e + " " + items);
        }
    }

    public void run() {
        List<String> letters = List.of("a", "b", "c", "d");
        for (String unwanted : letters) {
            removeInLoop(new ArrayList<>(letters), unwanted);
            removeInLoop(new LinkedList<>(letters), unwanted);
            removeInLoop(new HashSet<>(letters), unwanted);
            removeInLoop(new TreeSet<>(letters), unwanted);
        }
        List<String> list = new ArrayList<>(letters);
        Iterator<String> iterator = list.iterator();
        iterator.next();
        iterator.remove();
        try {
            iterator.remove();
        } catch (IllegalStateException e) {
            System.out.println(e + " " + list);
        }
        ListIterator<String> cursor = list.listIterator();
        while (cursor.hasNext()) {
            String item = cursor.next();
            if (item.equals("c")) cursor.add("new");
            else cursor.set(item + item);
        }
        while (cursor.hasPrevious()) {
            System.out.println(cursor.previousIndex() + " " + cursor.previous());
        }
    }
}
