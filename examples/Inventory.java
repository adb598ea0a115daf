package shop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stock of one warehouse. */
public class Inventory {
  /** Something for sale. */
  public record Product(String name, int priceInCents, boolean isDiscontinued) {}

  private final Map<String, Product> catalog = new HashMap<>();
  private final Map<Product, Integer> stock = new HashMap<>();
  private final List<Runnable> listeners = new ArrayList<>();
  private String report;
  private boolean closed;

  public void addStock(Product product, int quantity) {
    if (quantity <= 0) {
      throw new IllegalArgumentException("quantity: " + quantity);
    }
    catalog.put(product.name(), product);
    stock.merge(product, quantity, Integer::sum);
    notifyListeners();
  }

  public void addStock(Product product) {
    addStock(product, 1);
  }

  public Product findProductByName(String name) {
    if (name == null || name.isEmpty()) {
      return null;
    }
    return catalog.get(name);
  }

  public boolean hasDiscontinuedProducts() {
    return catalog.values().stream().anyMatch(Product::isDiscontinued);
  }

  public Map<Product, Integer> getStockLevels() {
    return Collections.unmodifiableMap(stock);
  }

  public String getReport() {
    if (report == null) {
      report = stock.toString();
    }
    return report;
  }

  public void exportToFile(Path file) {
    try {
      Files.writeString(file, getReport());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void close() {
    closed = true;
    listeners.clear();
  }

  private void notifyListeners() {
    report = null;
    for (Runnable listener : listeners) {
      listener.run();
    }
  }
}
