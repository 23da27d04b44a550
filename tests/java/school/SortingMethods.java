import java.util.Arrays;

public class SortingMethods {
    private int comparisons;

    boolean less(int a, int b) {
        comparisons++;
        return a < b;
    }

    void insertionSort(int[] values) {
        for (int i = 1; i < values.length; i++) {
            int value = values[i], gap = i;
            while (gap > 0 && less(value, values[gap - 1])) values[gap] = values[--gap];
            values[gap] = value;
        }
    }

    void quickSort(int[] values, int low, int high) {
        if (low >= high) return;
        int pivot = values[(low + high) >>> 1], left = low, right = high;
        do {
            while (less(values[left], pivot)) left++;
            while (less(pivot, values[right])) right--;
            if (left <= right) {
                int kept = values[left];
                values[left++] = values[right];
                values[right--] = kept;
            }
        } while (left <= right);
        quickSort(values, low, right);
        quickSort(values, left, high);
    }

    int[] mergeSort(int[] values) {
        if (values.length < 2) return values;
        int[] left = mergeSort(Arrays.copyOf(values, values.length / 2));
        int[] right = mergeSort(Arrays.copyOfRange(values, left.length, values.length));
        int[] merged = new int[values.length];
        for (int i = 0, j = 0; i + j < merged.length; ) {
            boolean takeRight = i == left.length || j < right.length && less(right[j], left[i]);
            merged[i + j] = takeRight ? right[j++] : left[i++];
        }
        return merged;
    }

    void report(String name, int[] values) {
        System.out.printf("%-10s%s %d%n", name, Arrays.toString(values), comparisons);
        comparisons = 0;
    }

    public void run() {
        int[] values = {38, 27, 43, 3, 9, 82, 10, -4, 27, 0, 55};
        int[] first = values.clone(), second = values.clone();
        insertionSort(first);
        report("insertion", first);
        quickSort(second, 0, second.length - 1);
        report("quick", second);
        report("merge", mergeSort(values));
        report("original", values);
    }
}
