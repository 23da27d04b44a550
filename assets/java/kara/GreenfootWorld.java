// As much of Greenfoot as it takes to run the constructor of a world, and see what is in it then.

public abstract class WorldBuilder {
    public abstract void $build();
}

public final class Greenfoot {
    public static void setSpeed(int speed) {}
    public static void start() {}
    public static void stop() {}
    public static int getRandomNumber(int limit) { return (int) (Math.random() * limit); }
}

public class World {
    private int width;
    private int height;
    private ArrayList<Actor> actors = new ArrayList<>();

    public World(int width, int height, int cellSize) {
        this.width = width;
        this.height = height;
    }

    public World(int width, int height, int cellSize, boolean isBounded) { this(width, height, cellSize); }

    public int getWidth() { return width; }
    public int getHeight() { return height; }
    public void act() {}
    public void setPaintOrder(Class<?>... classes) {}
    public void setActOrder(Class<?>... classes) {}
    public void setBackground(String file) {}
    public void showText(String text, int x, int y) {}
    public void removeObject(Actor actor) { actors.remove(actor); }

    public void addObject(Actor actor, int x, int y) {
        if (actors.contains(actor)) return;
        actors.add(actor);
        actor.$world = this;
        actor.setLocation(x, y);
    }

    public final void $tell() {
        $tellSize(width, height);
        for (Actor actor : actors) {
            String kind = actor instanceof Kara ? "kara" : actor instanceof Tree ? "tree" : actor instanceof Leaf ? "leaf"
                : actor instanceof Mushroom ? "mushroom" : actor.getClass().getSimpleName();
            $tellActor(kind, actor.getX(), actor.getY(), actor.getRotation());
        }
    }

    private static native void $tellSize(int width, int height);
    private static native void $tellActor(String kind, int x, int y, int rotation);
}

// Later editions have this between Greenfoot's world and the pupil's.
public class KaraWorld extends World {
    public KaraWorld(int width, int height) { super(width, height, 1); }

    protected void prepare() {}
}

public class Actor {
    World $world;
    private int column;
    private int row;
    private int rotation;

    public int getX() { return column; }
    public int getY() { return row; }
    public int getRotation() { return rotation; }
    public void setRotation(int degrees) { rotation = Math.floorMod(degrees, 360); }
    public void turn(int degrees) { setRotation(rotation + degrees); }
    public void setImage(String file) {}

    // Greenfoot keeps its actors within the world.
    public void setLocation(int x, int y) {
        column = $world == null ? x : Math.max(0, Math.min(x, $world.getWidth() - 1));
        row = $world == null ? y : Math.max(0, Math.min(y, $world.getHeight() - 1));
    }
}

public class Tree extends Actor {}
public class Leaf extends Actor {}

public class Mushroom extends Actor {
    public Mushroom() {}
    public Mushroom(boolean isOnTarget) {}
}

// "Save the world" also writes down the methods that were called on her by hand.
public class Kara extends Actor {
    public void turnLeft() { turn(-90); }
    public void turnRight() { turn(90); }
    public void putLeaf() { $world.addObject(new Leaf(), getX(), getY()); }

    public void move() {
        int across = getRotation() == 0 ? 1 : getRotation() == 180 ? -1 : 0;
        int down = getRotation() == 90 ? 1 : getRotation() == 270 ? -1 : 0;
        setLocation(Math.floorMod(getX() + across, $world.getWidth()), Math.floorMod(getY() + down, $world.getHeight()));
    }
}
