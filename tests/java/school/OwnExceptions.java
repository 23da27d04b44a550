public class OwnExceptions {
    static class InputException extends Exception {
        InputException(String message) { super(message); }
        InputException(String message, Throwable cause) { super(message, cause); }
    }

    static class TooOldException extends InputException {
        final int age;

        TooOldException(int age) {
            super("too old");
            this.age = age;
        }

        @Override
        public String getMessage() { return super.getMessage() + ": " + age; }
    }

    static class SilentException extends RuntimeException { }

    int readAge(String text) throws InputException {
        try {
            int age = Integer.parseInt(text);
            if (age > 120) throw new TooOldException(age);
            if (age < 0) throw new SilentException();
            return 100 / age;
        } catch (NumberFormatException | ArithmeticException e) {
            throw new InputException("bad input " + text, e);
        }
    }

    public void run() {
        for (String text : new String[] {"17", "200", "abc", "0", "-1"}) {
            try {
                System.out.println(readAge(text));
            } catch (TooOldException e) {
                System.out.println(e + " " + e.age + " " + e.getCause());
            } catch (InputException e) {
                System.out.println(e.getMessage() + " because " + e.getCause());
            } catch (Exception e) {
                System.out.println(e + " " + e.getMessage());
            }
        }
        System.out.println(new RuntimeException(new InputException("inner")).getMessage());
    }
}
