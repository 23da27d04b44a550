public class DefaultMethods {
    interface Swimmer {
        int SPEED = 3;

        String name();
        default String move() { return prefix() + " swims " + SPEED; }
        private String prefix() { return "The " + name(); }
        static Swimmer named(String name) { return () -> name; }
    }

    interface Flyer {
        default String move() { return "flies"; }
    }

    interface Diver extends Swimmer {
        default String move() { return Swimmer.super.move() + " deep"; }
    }

    static class Duck implements Swimmer, Flyer {
        public String name() { return "duck"; }
        public String move() { return Swimmer.super.move() + " and " + Flyer.super.move(); }
    }

    static class Seal implements Swimmer, Diver {
        public String name() { return "seal" + SPEED; }
    }

    static class Walker {
        public String move() { return "walks"; }
    }

    static class Chicken extends Walker implements Flyer { }

    public void run() {
        Swimmer[] swimmers = {new Duck(), new Seal(), Swimmer.named("fish")};
        for (Swimmer swimmer : swimmers) {
            System.out.println(swimmer.move() + " " + (swimmer instanceof Flyer));
        }
        Flyer chicken = new Chicken();
        System.out.println(chicken.move() + " " + new Flyer() { }.move());
    }
}
