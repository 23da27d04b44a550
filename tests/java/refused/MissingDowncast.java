public class MissingDowncast {
    public void run() {
        Object thing = "text";
        String text = thing;
        System.out.println(text);
    }
}
