class $kara {
    static Point getPosition() { return new Point(kara.$x(), kara.$y()); }
}
