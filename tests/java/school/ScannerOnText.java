import java.util.InputMismatchException;
import java.util.NoSuchElementException;
import java.util.Scanner;

public class ScannerOnText {
    public void run() {
        Scanner input = new Scanner("17\nAda Lovelace\n  2.5 TRUE rest of line\n9999999999 x");
        System.out.println(input.nextInt());
        System.out.println("[" + input.nextLine() + "]");
        System.out.println("[" + input.nextLine() + "]");
        System.out.println(input.hasNextInt() + " " + input.nextDouble());
        System.out.println(input.nextBoolean() + "[" + input.nextLine() + "]");
        try {
            input.nextInt();
        } catch (InputMismatchException e) {
            System.out.println(e + " " + input.nextLong());
        }
        try {
            input.nextInt();
        } catch (InputMismatchException e) {
            System.out.println(e + " " + input.next());
        }
        try {
            input.nextLine();
        } catch (NoSuchElementException e) {
            System.out.println(e);
        }
        input.close();
        try {
            input.hasNext();
        } catch (IllegalStateException e) {
            System.out.println(e);
        }
        Scanner mixed = new Scanner("3 apples +4 -2 1,000 1.0");
        while (mixed.hasNext()) {
            if (mixed.hasNextInt()) System.out.println("number " + mixed.nextInt());
            else System.out.println("word " + mixed.next());
        }
        Scanner fields = new Scanner("a; b;;c").useDelimiter(";\\s*");
        while (fields.hasNext()) System.out.println("<" + fields.next() + ">");
    }
}
