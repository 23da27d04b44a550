import java.util.*;

public class SeededRandom {
    Set<Integer> lottery(Random random) {
        Set<Integer> drawn = new TreeSet<>();
        while (drawn.size() < 6) drawn.add(random.nextInt(49) + 1);
        return drawn;
    }

    public void run() {
        Random random = new Random(42);
        int[] counts = new int[6];
        for (int i = 0; i < 600; i++) counts[random.nextInt(6)]++;
        System.out.println(Arrays.toString(counts));
        System.out.println(lottery(random));
        System.out.println(random.nextInt() + " " + random.nextInt(16));
        System.out.println(random.nextInt(1_500_000_000) + " " + random.nextLong());
        System.out.println(random.nextDouble() + " " + random.nextFloat());
        System.out.println(random.nextBoolean() + " " + random.nextBoolean());
        random.setSeed(-1);
        String password = "";
        for (int i = 0; i < 8; i++) password += (char) ('a' + random.nextInt(26));
        System.out.println(password);
        random.setSeed(5);
        for (int i = 0; i < 4; i++) {
            System.out.println(random.nextInt(1, 7) + " " + random.nextInt(-4, 4));
        }
        System.out.println(random.nextDouble(10) + " " + random.nextDouble(1, 2));
        System.out.printf("%.6f%n", new Random(3).nextGaussian());
        try {
            random.nextInt(0);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
        try {
            random.nextInt(5, 5);
        } catch (IllegalArgumentException e) {
            System.out.println(e.getMessage());
        }
    }
}
