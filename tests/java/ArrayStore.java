import java.util.*;

public class ArrayStore extends JavaKaraProgram {
    public void myProgram() {
        Object[] things = new String[1];
        try {
            things[0] = 5;
        } catch (ArrayStoreException fault) {
            System.out.println(fault.getMessage());
        }
        try {
            System.arraycopy(new int[1], 0, new long[1], 0, 1);
        } catch (ArrayStoreException fault) {
            System.out.println(fault.getMessage());
        }
        try {
            System.out.printf("printed %d%n", "x");
        } catch (IllegalFormatException fault) {
            System.out.println(fault.getMessage());
        }
    }
}
