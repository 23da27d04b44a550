public class FinallyFlow {
    int keptValue() {
        int value = 1;
        try {
            return value;
        } finally {
            value = 2;
            System.out.println("finally sees " + value);
        }
    }

    int swallowed() {
        try {
            throw new IllegalStateException("lost");
        } finally {
            return 3;
        }
    }

    int endless(int depth) { return endless(depth + 1) + 1; }

    public void run() {
        System.out.println(keptValue() + " " + swallowed());
        for (int i = 0; i < 4; i++) {
            try {
                if (i == 0) continue;
                if (i == 2) break;
                System.out.println("body " + i);
            } finally {
                System.out.println("finally " + i);
            }
        }
        try {
            try {
                throw new IllegalArgumentException("first");
            } catch (IllegalArgumentException e) {
                throw new IllegalStateException("second");
            } catch (IllegalStateException e) {
                System.out.println("never");
            } finally {
                System.out.println("cleaning");
            }
        } catch (RuntimeException e) {
            System.out.println(e.getMessage());
        }
        try {
            endless(0);
        } catch (Exception e) {
            System.out.println("never");
        } catch (StackOverflowError e) {
            System.out.println(e);
        }
    }
}
