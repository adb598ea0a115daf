import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Lines that start with ">" are all that is stated of a method. "not:" is what would be false. */
public class NearMisses {
  private Object mParent;
  private Object connection;
  private int capacity;
  private int count;
  private double ascent;
  private long time;
  private Map<String, String> cache;
  private final Deque<String> stack = new ArrayDeque<>();
  private final List<String> items = new ArrayList<>();

  // not: "@param parent the parent; must be null". The guard is on the field.
  // > throwing an exception if it is already set
  // > @param parent the new parent
  // > @throws IllegalStateException if there is already a parent
  // > Throws IllegalStateException if there is already a parent.
  // > Changes mParent.
  public void setParent(Object parent) {
    if (mParent != null) throw new IllegalStateException();
    mParent = parent;
  }

  // not: "if the capacity is less than the capacity"
  // > throwing an exception if the capacity is less than the current capacity
  // > @param capacity the new capacity; must not be less than the current capacity
  // > @throws IllegalArgumentException if the capacity is less than the current capacity
  // > Throws IllegalArgumentException if the capacity is less than the current capacity.
  // > Changes capacity.
  public void setCapacity(int capacity) {
    if (capacity < getCapacity()) throw new IllegalArgumentException();
    this.capacity = capacity;
  }

  // not: "computed as count - count"
  // > @return it
  public int getAddedCount() {
    int before = count;
    refresh();
    return count - before;
  }

  // not: "returning System.nanoTime() - System.nanoTime()"
  // > @param task the task
  // > @return it
  public long measureTime(Runnable task) {
    long start = System.nanoTime();
    task.run();
    return System.nanoTime() - start;
  }

  // not: "returning null if the stack is empty". An empty stack throws.
  // > without surrounding whitespace
  // > @return it, without surrounding whitespace
  public String popItem() {
    String item = stack.pop();
    if (stack.isEmpty()) return null;
    return item.trim();
  }

  // not: "throwing IllegalStateException if the connection is null". It connects first.
  // > throwing an exception if there is none
  // > @return it
  // > @throws IllegalStateException if the current state does not allow the operation
  // > May throw IllegalStateException.
  public Object getConnection() {
    connect();
    if (connection == null) throw new IllegalStateException();
    return connection;
  }

  // not: "with width set to true". The call reaches the other overload.
  // > using the default settings
  // > @param text the text
  public void print(String text) {
    print(text, true);
  }

  // not: "returning null if the ID is null or empty". A null ID throws.
  // > returning null if the ID is empty
  // > without surrounding whitespace
  // > throwing an exception if the ID is null
  // > @param id the ID; must not be null
  // > @return it, without surrounding whitespace, or null if the ID is empty
  // > @throws NullPointerException if the ID is null
  // > Throws NullPointerException if the ID is null.
  // > Returns null if the ID is empty.
  public String findUser(String id) {
    Objects.requireNonNull(id);
    if (id == null || id.isEmpty()) return null;
    return id.trim();
  }

  // not: "returning 0 on any NumberFormatException". Bad text throws.
  // > @param text the text
  // > @return it
  public int parsePort(String text) {
    int base = Integer.parseInt(text);
    try {
      return base + Integer.parseInt(System.getProperty("port.offset"));
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  // not: "if the cache contains the value". It tests keys.
  // > throwing an exception if there is already an entry for the value
  // > @param value the value
  // > @throws IllegalStateException if the cache has an entry for the value
  // > Throws IllegalStateException if the cache has an entry for the value.
  // > Changes cache.
  public void putValue(String value) {
    if (cache.containsKey(value)) throw new IllegalStateException();
    cache.put("k", value);
  }

  // not: "must not be a List". It tests for an array.
  // > throwing an exception if the value is invalid
  // > @param value the new value; must not be a List[]
  // > @throws IllegalArgumentException if the value is a List[]
  // > Throws IllegalArgumentException if the value is a List[].
  // > Changes connection.
  public void setValue(Object value) {
    if (value instanceof List<?>[]) throw new IllegalArgumentException();
    connection = value;
  }

  // not: "adding the order to the items", which hides the clearing. It replaces them.
  // > replacing any existing ones
  // > @param order the new order
  // > Changes items.
  public void setItems(List<String> order) {
    items.clear();
    items.addAll(order);
  }

  // > throwing an exception if the ascent is negative or NaN
  // > @param ascent the new ascent; must not be negative or NaN
  // > @throws IllegalArgumentException if the ascent is negative or NaN
  // > Throws IllegalArgumentException if the ascent is negative or NaN.
  // > Changes ascent.
  public void setAscent(double ascent) {
    if (ascent < 0 || Double.isNaN(ascent)) throw new IllegalArgumentException();
    this.ascent = ascent;
  }

  // > throwing an exception if the coordinates do not come in pairs
  // > @param coordinates the coordinates
  // > @return it
  // > @throws IllegalArgumentException if the coordinates do not come in pairs
  // > May throw IllegalArgumentException.
  public static int countPoints(double... coordinates) {
    if (coordinates.length % 2 != 0) {
      throw new IllegalArgumentException("coordinates must come in pairs");
    }
    return coordinates.length / 2;
  }

  // > @param timeInMillis the new time, in milliseconds
  // > Changes time.
  public void setTime(long timeInMillis) {
    time = timeInMillis;
  }

  /** Prints the text in a column. */
  public void print(String text, int width) {}

  /** Prints the value. */
  public void print(Object value, boolean newline) {}

  /** Returns the capacity. */
  int getCapacity() {
    return capacity;
  }

  /** Counts again. */
  void refresh() {
    count += 3;
  }

  /** Opens the connection. */
  void connect() {
    connection = "open";
  }
}
