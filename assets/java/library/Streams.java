package java.io;

$exception IOException extends Exception;

public interface Serializable {}

public final class InputStream {}

public final class PrintStream {
    public void print(Object value) { System.$print("" + value); }
    public void print(String text) { System.$print("" + text); }
    public void print(char[] text) { print(String.valueOf(text)); }
    public void print($primitive value) { System.$print("" + value); }
    public void println() { System.$print("\n"); }
    public void println(Object value) { System.$print(value + "\n"); }
    public void println(String text) { System.$print(text + "\n"); }
    public void println(char[] text) { println(String.valueOf(text)); }
    public void println($primitive value) { System.$print(value + "\n"); }
    public void printf(String pattern, Object... values) { printf((Locale) null, pattern, values); }
    public void format(String pattern, Object... values) { printf(pattern, values); }
    public void flush() {}

    // What stands before a value that does not fit is printed all the same.
    public void printf(Locale locale, String pattern, Object... values) {
        try {
            print(String.$format(locale, pattern, values, false));
        } catch (IllegalFormatException fault) {
            print(String.$format(locale, pattern, values, true));
            throw fault;
        }
    }
}
