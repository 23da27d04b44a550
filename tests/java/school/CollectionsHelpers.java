import java.util.*;

public class CollectionsHelpers {
    void tryToAdd(List<Integer> list) {
        try {
            list.add(1);
            System.out.println("added " + list);
        } catch (UnsupportedOperationException e) {
            System.out.println("refused " + list + " " + e.getMessage());
        }
    }

    public void run() {
        List<Integer> numbers = new ArrayList<>();
        Collections.addAll(numbers, 5, 3, 9, 3, 1, 7);
        System.out.println(Collections.max(numbers) - Collections.min(numbers));
        System.out.println(Collections.frequency(numbers, 3));
        Collections.sort(numbers);
        System.out.println(numbers + " " + Collections.binarySearch(numbers, 4));
        Collections.reverse(numbers);
        Collections.swap(numbers, 0, 2);
        System.out.println(numbers);
        Collections.rotate(numbers, 2);
        System.out.println(numbers);
        Collections.shuffle(numbers, new Random(7));
        System.out.println(numbers);
        System.out.println(Collections.nCopies(3, "ab"));
        System.out.println(Collections.disjoint(numbers, List.of(2, 4)));
        List<Integer> view = Collections.unmodifiableList(numbers);
        List<Integer> copy = List.copyOf(numbers);
        tryToAdd(numbers);
        tryToAdd(view);
        tryToAdd(copy);
        tryToAdd(Collections.emptyList());
        Integer[] array = {3, 2, 1};
        List<Integer> backed = Arrays.asList(array);
        Collections.sort(backed);
        tryToAdd(backed);
        System.out.println(array[0]);
    }
}
