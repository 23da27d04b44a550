import java.util.*;

public class PatternsAndCasts {
    static class Animal { }
    static class Cat extends Animal { }
    static class Dog extends Animal { }

    String describe(Object thing) {
        if (thing instanceof String text && text.length() > 2) return "text " + text.charAt(2);
        if (thing instanceof Integer number) return "int " + (number + 1);
        if (thing instanceof Number number) return "number " + number.intValue();
        if (thing instanceof int[] array) return "ints " + array.length;
        if (thing instanceof Object[] array) return "objects " + array.length;
        if (thing instanceof List<?> list) return "list " + list.size();
        if (!(thing instanceof Animal animal)) return "other " + (thing instanceof Comparable);
        return animal.getClass().getSimpleName();
    }

    public void run() {
        Object[] things = {"word", "a", 4, 2.9, 'c', new int[2], new int[3][1], null,
            List.of(1), new Cat()};
        for (Object thing : things) System.out.println(describe(thing));
        Animal animal = new Cat();
        try {
            Dog dog = (Dog) animal;
            System.out.println(dog != null);
        } catch (ClassCastException e) {
            System.out.println("a cat is no dog");
        }
        try {
            System.out.println((int) things[2]);
            System.out.println((double) things[2]);
        } catch (ClassCastException e) {
            System.out.println(e.getMessage());
        }
    }
}
