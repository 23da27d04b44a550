public class InnerClasses {
    private int total = 100;
    private String name = "outer";

    class Counter {
        private String name = "counter";
        private int count;

        void add() {
            count++;
            total++;
        }

        class Display {
            String show() { return name + count + " " + InnerClasses.this.name + total; }
        }
    }

    abstract static class Greeter {
        String word;

        Greeter(String word) { this.word = word; }
        abstract String greet();
    }

    public void run() {
        Counter first = new Counter();
        Counter foreign = new InnerClasses().new Counter();
        first.add();
        first.add();
        foreign.add();
        System.out.println(first.new Display().show() + ", " + foreign.new Display().show());
        int step = 5;
        class Stepper {
            int position = step;

            Stepper next() {
                Stepper result = new Stepper();
                result.position = position + step;
                return result;
            }
        }
        System.out.println(new Stepper().next().next().position);
        String word = "local";
        Greeter greeter = new Greeter("inherited") {
            int calls;
            { calls = step; }

            String greet() { return word + " " + name + " " + calls++; }
        };
        System.out.println(greeter.greet() + ", " + greeter.greet() + ", " + word);
        System.out.println(greeter.getClass().getName() + " " + first.getClass().getName());
    }
}
