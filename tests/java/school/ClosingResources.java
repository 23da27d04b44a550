public class ClosingResources {
    static class Door implements AutoCloseable {
        private final String name;

        Door(String name) {
            if (name.equals("locked")) throw new IllegalArgumentException("cannot open");
            this.name = name;
            System.out.println("open " + name);
        }

        @Override
        public void close() {
            System.out.println("close " + name);
            if (name.equals("stuck")) throw new IllegalStateException("cannot close");
        }
    }

    String visit(String second, boolean fail) {
        try (Door front = new Door("front"); Door back = new Door(second)) {
            if (fail) throw new RuntimeException("tripped");
            return "visited " + front.name + " " + back.name;
        } catch (RuntimeException e) {
            for (Throwable other : e.getSuppressed()) System.out.println("suppressed " + other);
            return "caught " + e.getMessage();
        } finally {
            System.out.println("finally");
        }
    }

    public void run() {
        System.out.println(visit("back", false));
        System.out.println(visit("back", true));
        System.out.println(visit("locked", false));
        System.out.println(visit("stuck", false));
        System.out.println(visit("stuck", true));
        Door existing = new Door("side");
        try (existing; Door none = null) {
            System.out.println("inside " + none);
        }
    }
}
