public class OverloadChoice {
    static class Animal {
        String meet(Animal other) { return "animal meets animal"; }
    }

    static class Dog extends Animal {
        String meet(Animal other) { return "dog meets animal"; }
        String meet(Dog other) { return "dog meets dog"; }
    }

    String kind(long value) { return "long"; }
    String kind(double value) { return "double"; }
    String kind(Integer value) { return "Integer"; }
    String kind(Object value) { return "Object"; }
    String size(int value) { return "int"; }
    String size(char value) { return "char"; }
    String size(float value) { return "float"; }
    String text(Object value) { return "Object"; }
    String text(String value) { return "String"; }
    String text(int... values) { return "varargs"; }
    String pick(Object value) { return "Object"; }
    String pick(String value) { return "String"; }

    public void run() {
        Animal hidden = new Dog();
        Dog dog = new Dog();
        System.out.println(hidden.meet(dog));
        System.out.println(dog.meet(hidden));
        System.out.println(dog.meet(dog));
        System.out.println(((Dog) hidden).meet((Animal) dog));
        System.out.println(kind(1) + kind('a') + kind(1f) + kind(true));
        System.out.println(kind(Integer.valueOf(1)) + kind(Long.valueOf(1)));
        byte small = 1;
        System.out.println(size(small) + size('a') + size('a' + 1) + size(5L));
        System.out.println(size(Character.valueOf('a')) + size(Short.valueOf(small)));
        Object word = "word";
        System.out.println(text(word) + text("word") + text(1) + text(1, 2) + text());
        System.out.println(pick(null) + pick((Object) null));
    }
}
