// Each "=>" line is the shipped model's summary of what stands below it, faults included. `write`
// skips one marked "(not written)", and hover too skips one marked "(not shown)".
// `pytest --update-expected` rewrites the lines; read the diff.

class Cart {
  static final int MAX_RETRY_DELAY_SECONDS = 30;

  static final String USER_NAME_KEY = "user.name";

  private boolean useSsl;

  private Map<String, Item> itemsById = new HashMap<>();

  enum State {
    CHECKED_OUT
  }

  static class ItemNotFoundException extends RuntimeException {}

  interface PriceListener { void priceChanged(Price price); }

  record Line(Item item, int quantity) {}

  // => Creates a new cart with the given owner and capacity.
  Cart(String owner, int capacity) { this.owner = owner; this.capacity = capacity; }

  // => Removes the given message from the queue.
  void removeMsgFromQueue(Message msg) { queue.remove(msg); }

  // => Returns true if the cache is enabled.
  boolean isCacheEnabled() { return cacheEnabled; }

  // => Converts this cart to an array.
  Item[] toArray() { return items.toArray(new Item[0]); }

  // => Shuts down this cart.
  void shutdown() { executor.shutdown(); }

  // => Deletes the given folder recursively.
  void deleteRecursive(File folder) { Trees.delete(folder); }

  // => Finds the item with the given key, returning null if there is none.
  Item findItem(String key) {
    for (Item item : items) {
      if (item.key().equals(key)) return item;
    }
    return null;
  }

  // => Returns the items of this cart, as an unmodifiable view.
  List<Item> getItems() { return Collections.unmodifiableList(items); }

  // => (not written) Returns the report, initialized on first use.
  Report getReport() {
    if (report == null) report = new Report(items);
    return report;
  }

  // => Sets the discount percentage, throwing an exception if the percent is negative.
  void setDiscount(int percent) {
    if (percent < 0) throw new IllegalArgumentException();
    discount = percent;
  }

  // => (not written) Does nothing.
  void onCheckout(Order order) {}

  // => Always throws UnsupportedOperationException.
  void clear() { throw new UnsupportedOperationException(); }

  // => (not written) Imports snippets.
  Stream<ImportSnippet> importSnippets() { return keys().map(this::find); }

  // => (not written) Writes the back cache.
  void writeBackCache() { store.write(cache); }

  // => (not written) Returns the lowest visible X coordinate.
  double getLowestVisibleX() { return min(highest, lowest); }

  // => Disables the cache.
  void disableCache() { cache.enable(false); }

  // => Parses an HTTP header URL from the given text.
  URL parseHTTPHeaderURL(String text) { return parser.parse(text); }

  // => (not written) Opens and runs this cart.
  void openAndRun() { open(); run(); }

  // => (not written) Sets the lock acquired.
  void lockAcquired(Lock lock) { holder = lock; }

  // => Finds all voucher.
  List<Voucher> findAllVoucher() { return vouchers.findAll(); }

  // => (not shown) Sets the z coordinate of this cart.
  void xq(int z) { a.b(z); }
}

class Codec {
  // => Converts the given bytes to a hex string.
  static String bytesToHex(byte[] bytes) { return HexFormat.of().formatHex(bytes); }

  // => (not written) Decodes the given base64 text.
  static byte[] decodeBase64(String text) { return DECODER.decode(text); }

  // => Deserializes an order from the given data.
  Order deserialize(byte[] data) { return serializer.read(data); }

  // => Runs the codec with the given arguments.
  public static void main(String[] args) { new Codec().run(args); }
}

class RequestBuilder {
  // => (not written) Sets the retry delay, returning this builder for chaining.
  RequestBuilder retryDelay(long millis) { delay = millis; return this; }

  // => Builds the request.
  Request build() { return new Request(this); }
}

class CartTest {
  // => Sets up the test fixture.
  @BeforeEach void setUp() { cart = new Cart(); }

  // => (not written) Tests that the total is zero when empty.
  @Test void totalIsZeroWhenEmpty() { assertEquals(0, cart.total()); }

  // => (not written) Tests that an exception is thrown when the quantity of an item is negative.
  @Test void shouldThrowExceptionWhenTheQuantityOfAnItemIsNegative() { assertThrows(E.class, f); }

  // => Tests removing an item.
  @Test void testRemoveItem() { cart.remove(item); }
}
