import java.util.Arrays;
import java.util.Collections;

public class ArraysHelpers {
    public void run() {
        int[] numbers = {5, -2, 9, 0, 7, 3};
        int[] copy = numbers.clone();
        System.out.println(numbers.equals(copy) + " " + Arrays.equals(numbers, copy));
        Arrays.sort(copy, 1, 5);
        Arrays.sort(numbers);
        System.out.println(Arrays.toString(copy) + Arrays.toString(numbers));
        System.out.println(Arrays.binarySearch(numbers, 7) + " " + Arrays.binarySearch(numbers, 4));
        System.out.println(Arrays.toString(Arrays.copyOfRange(numbers, 4, 8)));
        System.arraycopy(numbers, 0, numbers, 1, 4);
        System.out.println(Arrays.toString(numbers) + Arrays.hashCode(numbers));
        Arrays.fill(numbers, 1, 3, 8);
        System.out.println(Arrays.toString(numbers));
        Arrays.setAll(numbers, i -> i * i);
        System.out.println(Arrays.toString(numbers));
        double[] values = {0.0, Double.NaN, -0.0, 1e10, -1};
        Arrays.sort(values);
        System.out.println(Arrays.toString(values));
        String[] words = {"pear", "Fig", "apple"};
        Arrays.sort(words, Collections.reverseOrder());
        System.out.println(Arrays.toString(Arrays.copyOf(words, 4)));
        int[][] grid = new int[3][];
        grid[0] = new int[] {1, 2};
        grid[1] = grid[0];
        int[][] shallow = grid.clone();
        shallow[1][0] = 9;
        shallow[2] = new int[1];
        System.out.println(Arrays.deepToString(grid) + Arrays.deepEquals(grid, shallow));
        System.out.println(Arrays.deepToString(new boolean[2][1]));
        char letters[] = {'c', 'a', 'b'};
        Arrays.sort(letters);
        System.out.println(letters);
        int index = 0;
        numbers[index++] = numbers[++index] + index;
        System.out.println(numbers[0] + " " + index);
    }
}
