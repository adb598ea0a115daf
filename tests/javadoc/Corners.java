import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;

/**
 * @author someone
 */
public class Corners<K> {
  public static final String NAME = "corners";

  /** the size of a step */
  protected int step;

  /** */
  public Corners(int step) {}

  protected Corners() throws IOException {}

  /** Takes a line that is so long that a full stop would push it past the limit, as it does here */
  public void full() {}

  /**
   * Takes a longer line, so that there is no room at all for a full stop, whatever the margins were
   */
  public void fuller() {}

  /**
   * @param b
   * @param <T> the type
   * @throws IOException
   * @deprecated
   */
  @Deprecated
  public <T> T empty(int a, int b, T c) throws IOException, InterruptedException {
    return c;
  }

  /** @return the size */
  public int size(int from) {
    return 0;
  }

  /**
   * Lists these:
   *
   * <ul>
   *   <li>one
   * </ul>
   */
  public List<K> listed() {
    return List.of();
  }

  /**
   * Shows a sample
   *
   * <pre>{@code
   * @Marked void f() { g(); }
   * }</pre>
   *
   * @see #size
   */
  public void sample(String text) {}

  /** {@return the width} */
  public int width(int scale) {
    return scale;
  }

  /** {@return the {@linkplain Corners##depth depth}} */
  int unparsed() {
    return 0;
  }

  /** Measures it {@return The height} */
  int returnsLater() {
    return 0;
  }

  /** Measures it. {@return the length} */
  int returnsLaterInLowerCase() {
    return 0;
  }

  public int left, right;

  /** @since 1 */
  public int top, bottom;

  /** Can be copied. */
  public interface Copyable extends Cloneable {
    Object clone();
  }

  /** add a step to the walk */
  private void lower() {}

  /** adds a step to the walk. */
  private void lowerWithStop() {}

  /** Is it ready? */
  boolean asks() {
    return true;
  }

  /**
   * Has its stop further down
   *
   * <p>Here it is.
   */
  void paragraphs() {}

  /**
   * <p>Opens with a paragraph.
   *
   * <p>Has another
   */
  void opened() {}

  /**
   * <p>Opens with a paragraph
   *
   * <p>Has another.
   */
  void openedTwice() {}

  /**
   * Has its stop after an element
   *
   * <p>It is <b>here</b>.
   */
  void afterElement() {}

  /** Breaks<br>a line. */
  void broken() {}

  /** <b>Bold</b> */
  void bold() {}

  /**
   * Opens it.
   *
   * @throws FileNotFoundException if it is gone
   */
  public void subclass() throws IOException, IllegalStateException {}

  /**
   * Fails.
   *
   * @throws IllegalStateException always
   */
  public Void unchecked() throws Exception {
    return null;
  }

  /** @see Object#hashCode */
  @Override
  public int hashCode() {
    return 1;
  }

  ////////////////////////////////////////

  public void belowRuler(int times) {}

  public void setStep(int step) {
    this.step = step;
  }

  public void setTwice(int step) {
    this.step += step;
  }

  @SuppressWarnings({"doclint:missing", "checkstyle:MissingJavadocMethod"})
  public void suppressed() {}

  // CHECKSTYLE.OFF: MissingJavadocMethod
  public void switchedOff() {}
  // CHECKSTYLE.ON: MissingJavadocMethod

  public Runnable anonymous =
      new Runnable() {
        /** Runs */
        public void run() {}
      };

  public interface Shape { int sides(int scale); }

  protected static class Inner {
    public Inner() {}

    public void inside() {}
  }

  static class Hidden {
    public void unseen() {}
  }

  public enum Turn {
    LEFT, RIGHT {
      public void own() {}
    };

    public void apply() {}
  }

  public @interface Mark {
    String value() default "";
  }

  /** A span. */
  public record Span(int from, int to) {
    public static final int NONE = 0;

    /** Checks the span. */
    public Span {}

    @Override
    public int from() {
      return from;
    }
  }
}
