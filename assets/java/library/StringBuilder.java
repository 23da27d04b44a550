class StringBuilder {
    String text = "";

    StringBuilder() {}
    StringBuilder(int capacity) {}
    StringBuilder(String start) { text = start; }

    StringBuilder append(String more) { text += more; return this; }
    StringBuilder append(char more) { text += more; return this; }
    StringBuilder append(int more) { text += more; return this; }
    StringBuilder append(long more) { text += more; return this; }
    StringBuilder append(float more) { text += more; return this; }
    StringBuilder append(double more) { text += more; return this; }
    StringBuilder append(boolean more) { text += more; return this; }
    StringBuilder insert(int at, String more) { text = text.substring(0, at) + more + text.substring(at); return this; }
    StringBuilder insert(int at, char more) { return insert(at, "" + more); }
    StringBuilder insert(int at, int more) { return insert(at, "" + more); }
    StringBuilder deleteCharAt(int at) { text = text.substring(0, at) + text.substring(at + 1); return this; }
    void setCharAt(int at, char letter) { deleteCharAt(at).insert(at, letter); }
    void setLength(int length) { text = text.substring(0, length); }
    int length() { return text.length(); }
    char charAt(int at) { return text.charAt(at); }
    String toString() { return text; }

    StringBuilder reverse() {
        String forward = text;
        text = "";
        for (int at = forward.length() - 1; at >= 0; at--) text += forward.charAt(at);
        return this;
    }
}
