// Each "=>" line is the shipped model's summary of what stands below it, faults included. `write`
// skips one marked "(not written)", and hover too skips one marked "(not shown)".
// `pytest --update-expected` rewrites the lines; read the diff.

  // => A cart.
class Cart {
  // => (not written) The maximum retry delay, in seconds.
  static final int MAX_RETRY_DELAY_SECONDS = 30;

  // => The key for the user name.
  static final String USER_NAME_KEY = "user.name";

  // => Whether to use SSL.
  private boolean useSsl;

  // => The items by ID.
  private Map<String, Item> itemsById = new HashMap<>();

  // => The states of a cart.
  enum State {
  // => The checked out state.
    CHECKED_OUT
  }

  // => (not written) Signals that an item was not found.
  static class ItemNotFoundException extends RuntimeException {}

  // => Runs when the price has changed.
  // => A price listener.
  interface PriceListener { void priceChanged(Price price); }

  // => A line.
  record Line(Item item, int quantity) {}

  // => Creates a new cart with the given owner and capacity.
  Cart(String owner, int capacity) { this.owner = owner; this.capacity = capacity; }

  // => Removes the message from the queue.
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

  // => Returns the items, as an unmodifiable view.
  List<Item> getItems() { return Collections.unmodifiableList(items); }

  // => Returns the report, initialized on first use.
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

  // => Returns the import snippets.
  Stream<ImportSnippet> importSnippets() { return keys().map(this::find); }

  // => Writes the back cache.
  void writeBackCache() { store.write(cache); }

  // => Returns the lowest visible X value.
  double getLowestVisibleX() { return min(highest, lowest); }

  // => Disables the cache.
  void disableCache() { cache.enable(false); }

  // => Parses an HTTP header URL.
  URL parseHTTPHeaderURL(String text) { return parser.parse(text); }

  // => Opens and runs this cart.
  void openAndRun() { open(); run(); }

  // => (not written) Sets the acquired lock.
  void lockAcquired(Lock lock) { holder = lock; }

  // => Finds all voucher.
  List<Voucher> findAllVoucher() { return vouchers.findAll(); }

  // => (not shown) Sets the xq.
  void xq(int z) { a.b(z); }
}

  // => A codec.
class Codec {
  // => Converts the given bytes to a hex string.
  static String bytesToHex(byte[] bytes) { return HexFormat.of().formatHex(bytes); }

  // => (not written) Decodes the given text as base64.
  static byte[] decodeBase64(String text) { return DECODER.decode(text); }

  // => Deserializes the given data.
  Order deserialize(byte[] data) { return serializer.read(data); }

  // => Runs the codec with the given arguments.
  public static void main(String[] args) { new Codec().run(args); }
}

  // => A builder for requests.
class RequestBuilder {
  // => (not written) Sets the retry delay, returning this builder for chaining.
  RequestBuilder retryDelay(long millis) { delay = millis; return this; }

  // => Builds a new request.
  Request build() { return new Request(this); }
}

  // => Tests the cart.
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
