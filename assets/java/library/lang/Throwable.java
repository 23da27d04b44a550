public class Throwable {
    // The machine knows the first two by their places.
    private String message;
    private int origin;
    private Throwable cause;
    private Throwable[] suppressed;

    public Throwable() {}
    public Throwable(String message) { this.message = message; }
    public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }

    public Throwable(String message, Throwable cause) {
        this.message = message;
        this.cause = cause;
    }

    public String getMessage() { return message; }
    public String getLocalizedMessage() { return getMessage(); }
    public Throwable getCause() { return cause; }
    public Throwable[] getSuppressed() { return suppressed == null ? new Throwable[0] : suppressed.clone(); }
    public void printStackTrace() { System.err.println(this); }

    public void addSuppressed(Throwable other) {
        suppressed = Arrays.copyOf(getSuppressed(), getSuppressed().length + 1);
        suppressed[suppressed.length - 1] = other;
    }

    public Throwable initCause(Throwable cause) {
        this.cause = cause;
        return this;
    }

    public String toString() {
        String words = getLocalizedMessage();
        return getClass().getName() + (words == null ? "" : ": " + words);
    }
}

$exception Error extends Throwable;
$exception AssertionError extends Error;
$exception LinkageError extends Error;
$exception ExceptionInInitializerError extends LinkageError;
$exception NoClassDefFoundError extends LinkageError;
$exception InternalError extends Error;
$exception OutOfMemoryError extends Error;
$exception StackOverflowError extends Error;
$exception Exception extends Throwable;
$exception CloneNotSupportedException extends Exception;
$exception InterruptedException extends Exception;
$exception RuntimeException extends Exception;
$exception ArithmeticException extends RuntimeException;
$exception ArrayStoreException extends RuntimeException;
$exception ClassCastException extends RuntimeException;
$exception IllegalArgumentException extends RuntimeException;
$exception NumberFormatException extends IllegalArgumentException;
$exception IllegalStateException extends RuntimeException;
$exception IndexOutOfBoundsException extends RuntimeException;
$exception ArrayIndexOutOfBoundsException extends IndexOutOfBoundsException;
$exception StringIndexOutOfBoundsException extends IndexOutOfBoundsException;
$exception NegativeArraySizeException extends RuntimeException;
$exception NullPointerException extends RuntimeException;
$exception UnsupportedOperationException extends RuntimeException;
