public class InitialisationOrder {
    static int log(String text, int value) {
        System.out.println(text + " " + value);
        return value;
    }

    static class Parent {
        static int shared = log("parent static field", 1);
        static { log("parent static block", shared); }
        int size = log("parent field", 2);
        { log("parent block", size); }

        Parent() {
            log("parent constructor", size);
            describe();
        }

        void describe() { }
    }

    static class Child extends Parent {
        static { log("child static block", 3); }
        int age = log("child field", 4);
        int untouched;
        int reset = 0;
        final int constant = 9;
        String name = "Kim";

        Child() {
            this(log("argument", 5));
            log("child constructor", age);
        }

        Child(int extra) { age += extra; }

        @Override
        void describe() {
            System.out.println(age + " " + name + " " + constant);
            untouched = 7;
            reset = 7;
        }
    }

    public void run() {
        Child child = new Child();
        child.describe();
        new Parent();
        System.out.println(new Child(1).untouched + " " + new Child(2).reset);
    }
}
