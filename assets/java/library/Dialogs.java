package javax.swing;

public final class JOptionPane {
    public static String showInputDialog(Object question) { return System.$readLine("" + question); }
    public static String showInputDialog(Object parent, Object question) { return showInputDialog(parent == null ? question : parent); }
    public static void showMessageDialog(Object parent, Object message) { System.out.println(message); }
}
