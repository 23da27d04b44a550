import java.util.*;

public class BoxingCorners {
    public void run() {
        Integer small = 127, sameSmall = 127, big = 1000, sameBig = 1000;
        System.out.println((small == sameSmall) + " " + (big == sameBig) + " " + (big == 1000));
        System.out.println(big.equals(sameBig) + " " + (big <= sameBig));
        Long wide = 127L;
        System.out.println(wide.equals(127) + " " + wide.equals(127L) + " " + (wide == 127));
        Double half = 0.5, sameHalf = 0.5;
        System.out.println(half == sameHalf);
        Integer copy = big;
        big++;
        big *= 2;
        half += 1;
        Character letter = 'a';
        letter++;
        System.out.println(copy + " " + big + " " + half + " " + letter);
        List<Integer> numbers = new ArrayList<>(List.of(5, 0, 1, 2, 3));
        numbers.remove(1);
        numbers.remove(Integer.valueOf(1));
        Integer five = 5;
        System.out.println(numbers.remove(five) + " " + numbers + " " + numbers.contains(2L));
        boolean yes = numbers.size() > 0;
        Object mixed = yes ? small : half;
        System.out.println(mixed + " " + (yes ? 1 : "one") + " " + (yes ? null : 0));
        int zero = 0;
        System.out.println((yes ? 'a' : 0) + " " + (yes ? 'a' : zero));
        Map<String, Integer> ages = new HashMap<>();
        try {
            int age = ages.get("nobody");
            System.out.println(age);
        } catch (NullPointerException e) {
            System.out.println("null unboxed");
        }
        try {
            Integer age = yes ? ages.get("nobody") : 0;
            System.out.println(age);
        } catch (NullPointerException e) {
            System.out.println("null unboxed in ternary");
        }
    }
}
