"""Each kind of detail in its words, beside near misses that must not give it."""

import pytest

from javagist.summary.brief import Brief
from javagist.summary.details import Form, Kind, details
from javagist.wording.phrases import render
from tests.support import member


def found(code):
    return details(Brief.of(member(code, owner="Store")))


def wordings(detail):
    phrases = [detail.alone, *map(detail.after, Form)]
    return [render(phrase) for phrase in phrases if phrase]


GUARD = "if (count < 0) throw new Bad();"
LAZY = "Foo getFoo() { if (cache == null) { cache = make(); } return cache; }"
LOOP = "for (Item item : items) { if (item.isEnabled()) return item; }"

# A kind, its words, and a method that has it.
EXAMPLES = """
does_nothing | does nothing by default | protected void save() {}
always_throws | always throws BadException | void save() { throw new BadException(); }
always_returns | , which is always false in this implementation | boolean isOn() { return false; }
first_use | , initialized on first use | T getA() { if (a == null) a = g(); return a; }
creates_if_absent | , created if necessary | V get(K k) { return all.computeIfAbsent(k, f); }
caches | , caching the result | String getA() { if (a == null) a = g(); return a; }
given_default | , or the given default if there is none | int getInt(K key, int defaultValue);
null_if_none | , or null if there is none
    | T find(K k) { T r = null; for (T t : all) if (t.has(k)) r = t; return r; }
empty_if_none | , or an empty list if there are none
    | List<T> getAll() { return items == null ? List.of() : g(items); }
value_if_none | , or -1 if there is none | int indexOf(T item) { return items.indexOf(item); }
null_from_lookup | , or null if there is none | T getUser(String name) { return users.get(name); }
value_on_failure | , returning 0 if it cannot be parsed
    | int parse(String s) { try { return g(s); } catch (NumberFormatException e) { return 0; } }
value_if_argument | , or null if the name is null or empty
    | T copy(String name) { if (name == null || name.isEmpty()) return null; return g(name); }
value_if_state | , or 0 if this store is closed | int size() { return closed ? 0 : g(); }
unchanged_if | , returning the text unchanged if it is empty
    | String pad(String text) { if (text.isEmpty()) return text; return g(text); }
defaults_to | , defaulting to 80 | int getPort() { return settings.getInt(PORT, 80); }
falls_back | , or the base section if there is none
    | T get(K k) { T t = all.get(k); if (t == null) return baseSection; return t; }
null_removes | , or removes it if the value is null
    | void set(K key, V value) { if (value == null) all.remove(key); else all.put(key, value); }
throws_if_none | , throwing an exception if there is none | T get() { return g().orElseThrow(); }
throws_if_unsupported | , throwing an exception if the mode is not supported
    | void run(Mode mode) { switch (mode) { case A: g(); break; default: throw new E(); } }
throws_if_argument | , throwing an exception if the index is out of range
    | void seek(int index) { if (index < 0 || index >= 9) throw new E(); g(); }
throws_if_state | , throwing an exception if this store is already started
    | void start() { checkState(!started); g(); }
throws_as_message_says | , throwing an exception if the port is invalid
    | void bind(int p) { if (g(p, 1)) throw new E("Invalid port: " + p); h(); }
unless_already | , unless it is already present
    | void add(T item) { if (!items.contains(item)) items.add(item); }
if_present | , if there is one | void stopTimer() { if (timer != null) timer.stop(); }
skips_if_argument | , if the file exists | void load(File file) { if (file.exists()) { g(); } }
skips_if_state | , doing nothing if this store is closed | void f() { if (closed) return; g(); }
logs_errors | , logging any I/O errors instead of throwing
    | void f() { h(); try { load(); } catch (IOException e) { log.warn("x"); } }
ignores_errors | , ignoring any errors | void f() { try { load(); } catch (Exception e) {} }
continues | , continuing past individual failures
    | void f() { for (T t : all) { try { g(t); } catch (Exception e) { h(e); } } }
false_on_failure | , returning false on failure
    | boolean save() { try { g(); return true; } catch (IOException e) { return false; } }
false_if | , returning false if this store is closed
    | boolean send() { if (closed) return false; g(); return true; }
whether_present | , returning whether it was present | boolean remove(T t) { return a.remove(t); }
whether_changed | , returning whether it was added | boolean add(T t) { return all.add(t); }
answer_if | , or false if the user is null | boolean isOk(T user) { return user != null && g(); }
default_setting | , using the default charset
    | void read() { read(Charset.defaultCharset()); } void read(Charset charset) {}
default_number | , with a quantity of 1 | void add() { add(1); } void add(int quantity) {}
default_flag | , without sending events | void f() { f(false); } void f(boolean sendEvents) {}
default_absent | , with no timeout | void f() { f(null); } void f(Duration timeout) {}
default_constant | , using FAST as the mode | void f() { f(FAST); } void f(Mode mode) {}
default_own | , using this store's filter | void f() { f(filter); } void f(Filter filter) {}
null_means_default | , using a default if the locale is null
    | void f(Locale locale) { if (locale == null) locale = ROOT; g(locale); }
compares_by | by name | int compare(T a, T b) { return a.getName().compareTo(b.getName()); }
ignores_case | , ignoring case | boolean is(String other) { return name.equalsIgnoreCase(other); }
replaces_all | , replacing any existing ones | void set(List<T> l) { a.clear(); a.addAll(l); }
read_only | , as an unmodifiable view | List<T> f() { return Collections.unmodifiableList(a); }
copy | , as a copy | List<T> getItems() { return new ArrayList<>(items); }
live_view | , as a view rather than a copy | Set<K> getNames() { return all.keySet(); }
sorted | , in sorted order | List<T> f() { return items.stream().sorted().toList(); }
distinct | , without duplicates | List<T> f() { return a.stream().map(f).distinct().toList(); }
filtered | , but only those that are visible
    | List<T> getItems() { return items.stream().filter(Item::isVisible).toList(); }
unit | , in milliseconds | long getDelay() { return delay.toMillis(); }
clamped | , which is at least 0 | int getRoom() { return Math.max(0, limit - size); }
rounded | , rounded up | int getPages() { return (int) Math.ceil(size / 10.0); }
text_form | , separated by commas | String getNames() { return String.join(", ", names); }
new_each_time | , as a new instance on each call | Tool getTool() { return new Tool(); }
changes_argument | , modifying the names in place | void trim(List names) { names.remove(0); }
exits | , possibly exiting the process | void run() { if (g()) System.exit(1); h(); }
closes | , closing the stream afterwards | void write(Stream out) { g(out); out.close(); }
background | , in the background | void save() { executor.submit(() -> g()); }
makes_directories | , creating any missing directories | void f(File to) { to.mkdirs(); g(); }
notifies | , notifying the listeners | void set(T t) { a = t; fireChanged(); }
replaces_entry | , replacing any existing one | void add(K key, V value) { all.put(key, value); }
previous_value | , returning the previous value, if any | V set(K k, V v) { return a.put(k, v); }
searches_upwards | , taking superclasses into account
    | void scan(Class<?> c) { while (c != null) { g(c); c = c.getSuperclass(); } }
nullable | , or null if there is none | @Nullable T getOwner();
null_if_impossible | , returning null if that is not possible
    | T parse(S s) { if (g(s, 1)) return null; return h(s); }
throws_if_check_fails | , throwing an exception if the check fails
    | void validate() { for (T t : all) if (g(t)) throw new E(); }
throws_if_invalid | , throwing an exception if the name is invalid
    | void f(String name) { if (A.g(name, 1)) throw new IllegalArgumentException(); h(); }
throws_if_closed | , throwing an exception if this store is closed | void f() { ensureOpen(); g(); }
authorizes | , provided that the caller has permission | void f() { checkPermission(A); g(); }
retries | , retrying on failure
    | T f() { for (int tries = 0; ; tries++) { try { return g(); } catch (E e) { h(tries); } } }
unless_defined | , unless such a bean is already defined | @ConditionalOnMissingBean T clock();
side_effect | , invalidating cached data | void set(T t) { a = t; clearCache(); }
scheduled | , running on a schedule | @Scheduled(fixedRate = 5) void poll() { g(); }
how_many | , returning how many were removed
    | int removeAll() { int count = 0; while (g()) count++; return count; }
whether_succeeded | , returning whether it succeeded
    | boolean send() { if (g(1, 2)) return false; h(); return true; }
returns_argument | , returning the same list | List fill(List list) { g(list); return list; }
wraps_errors | , wrapping any I/O errors in a StoreException
    | void f() { try { load(); } catch (IOException e) { throw new StoreException(e); } }
throws_on_failure | , throwing StoreException on failure
    | void f() { g(); try { load(); } catch (Exception e) { throw new StoreException(e); } }
recursive | , recursively | void visit(Node node) { for (Node child : node.all) visit(child); }
waits | , blocking if necessary | void take() { while (g()) lock.wait(); }
copies_argument | , keeping a copy of the names | void set(T[] names) { all = names.clone(); }
encoding | , using UTF-8 | void write(String text) { out.write(text.getBytes(UTF_8)); }
flushes | , flushing the writer afterwards | void write(Writer w) { g(w); w.flush(); }
repaints | , triggering a redraw | void setColor(T c) { color = c; repaint(); }
throws_if_null | , throwing an exception if the name is null
    | void f(T name) { Objects.requireNonNull(name); g(); }
asynchronous | asynchronously | CompletableFuture<Void> send();
transaction | , in a transaction | @Transactional void save();
optional | , or an empty optional if there is none | Optional<T> findUser(K key);
fluent | , returning this store for chaining | Store add() { g(); return this; }
"""
ROWS = [row.split(" | ") for row in EXAMPLES.replace("\n    |", " |").strip().splitlines()]


@pytest.mark.parametrize(("kind", "words", "code"), ROWS, ids=[row[0] for row in ROWS])
def test_wording(kind, words, code):
    first = found(code)[0]
    assert first.kind == kind
    assert words in wordings(first)
    assert set(first.facts) <= set(Brief.of(member(code, owner="Store")).facts)


# Further ways to come by a kind.
VARIANTS = """
, throwing an exception if the name is invalid | void f(T name) { validateName(name); g(); }
, throwing an exception if the check fails | void validate(T name) throws BadException;
, throwing an exception if it is not found | void delete(K k) { g(find(k).orElseThrow(E::new)); }
, logging failures instead of throwing
    | void f() { h(); try { load(first, second); } catch (Exception e) { log.warn("x"); } }
, which is always the case if the text is null
    | boolean isOdd(T text) { if (text == null || g(1)) return true; return h(); }
, throwing an exception if the argument is negative | void f(int n) { checkArgument(n >= 0); }
, returning whether it succeeded | boolean save(T item);
, returning how many were deleted | int deleteAll(K key);
, or -1 at the end of the input | int read() throws IOException;
, using the default settings | void stop() { stop(false); }
, using a default if the mode is null | void f(T mode) { if (mode == null) a = B; else a = mode; }
, overwriting any existing file | void save(File file) { g(new FileWriter(file)); }
, unless that has already been done | void f() { if (used.compareAndSet(false, true)) g(); }
, unless that has already been done | void open() { if (link == null) { link = g(); } }
, doing nothing if the items are empty
    | void f(List items) { if (items.isEmpty() || client == null) return; h(); }
, using a default if it is not configured | int getPort() { return a.getInt(PORT, DEFAULT_PORT); }
, throwing an exception if a value in the tool is invalid
    | void f(T tool) { if (A.g(tool.getName(), tool.kind)) throw new IllegalArgumentException(); }
, always returning true | boolean remove(K key) { g(key); return true; }
, or 0 if the name is null
    | int rank(T name) { if (name == null) return 0; if (g(1)) return 1; return h() ? 2 : 3; }
, using the default charset | void read() { read(null); } void read(Charset charset) {}
, throwing an exception if the name of the tool is invalid
    | void f(T tool) { if (A.g(tool.getName(), 1)) throw new IllegalArgumentException(); h(); }
"""


@pytest.mark.parametrize("row", VARIANTS.replace("\n    |", " |").strip().splitlines())
def test_variant(row):
    words, code = row.split(" | ")
    assert words in wordings(found(code)[0])


def test_every_kind_has_an_example():
    assert [row[0] for row in ROWS] == list(Kind)


# Why it is a near miss, words that must not be said, and the method.
NEAR_MISSES = f"""
an earlier return | negative | void f(int count) {{ if (g(1)) return; {GUARD} }}
a return in a loop | negative | void f(int count) {{ while (g()) return; {GUARD} }}
a reassigned parameter | negative | void f(int count) {{ count -= 5; {GUARD} }}
a reassigned field | negative | void f() {{ this.count -= 5; {GUARD} }}
a field after a call | negative | void f() {{ recount(); {GUARD} }}
a field read after a call | negative | void f() {{ g(); int count = size; {GUARD} }}
a local that hides a field | count | void f() {{ int count = g(1); {GUARD} }}
a lambda | throwing | void f(int count) {{ later(() -> {{ {GUARD} }}); }}
a nested class | throwing | void f(int count) {{ new T() {{ void g() {{ {GUARD} }} }}; }}
a caught throw | throwing | void f(int count) {{ try {{ {GUARD} }} catch (Bad e) {{ g(); }} }}
a nested guard | negative | void f(int count) {{ if (g(1)) {{ {GUARD} }} h(); }}
one of two throws | negative | void f(int count) {{ {GUARD} while (g()) throw new E(); }}
half-typed code | throwing | void f(int count) {{ {GUARD} g(; }}
lazy, but another result | first use | {LAZY.replace("return cache", "return other")}
lazy, but not kept | first use | {LAZY.replace("{ if", "{ Foo cache = g(); if")}
a search for the opposite | enabled | Item find() {{ {LOOP} return null; }}
"""
NEAR_MISSES += """\
half of a conjunction | negative | void f(int count) { if (count < 0 && g(1)) throw new E(); }
half of a disjunction | negative | void f(int count) { if (count < 0 || g(1)) throw new E(); }
one of two null results | name
    | T copy(S name) { if (name == null) return null; while (g()) return null; return h(); }
a case that has thrown | not positive
    | int f(int count) { if (count < 0) throw new E(); if (count <= 0) return 7; return g(); }
a null that has been used | is null
    | T f(S name) { int n = name.length(); if (name == null) return null; return g(); }
work before the guard | nothing | void f() { g(); if (closed) return; h(); }
work in the guard | nothing | void f() { if (closed) { g(); return; } h(); }
work in an earlier test | nothing | void f() { if (take()) return; if (closed) return; h(); }
work after the if | exists | void f(File file) { if (file.exists()) { g(); } h(); }
a finally | nothing | void f() { try { if (closed) return; g(); } finally { h(); } }
a return in a finally | 0
    | int f() { try { return g(); } catch (E e) { return 0; } finally { return 1; } }
a catch that may rethrow | 0
    | int f() { try { return g(); } catch (E e) { if (h()) throw e; return 0; } }
a catch that Java insists on | wrapping
    | T f() { try { return g(); } catch (CloneNotSupportedException e) { throw new E(e); } }
a catch that acts | ignoring | void f() { try { load(); } catch (E e) { retry(); } }
a second catch | ignoring | void f() { try { g(); } catch (A e) { throw e; } catch (E e) {} }
work outside the try | any | void f() { h(); try { g(); } catch (Exception e) {} }
a second try | ignoring
    | void f() { try { g(); } catch (IOException e) {} try { h(); } catch (IOException e) { i(); } }
a guard that a catch may skip | empty
    | int f(S s) { try { g(); } catch (E e) { return 1; } return s.isEmpty() ? 0 : h(); }
lazy, with an else | first use | T f() { if (c == null) c = g(); else c = h(); return c; }
two overloads that fit | with | void f() { f(null); } void f(String name) {} void f(File file) {}
a copy of a local | copy | List<T> f() { List<T> all = g(); return new ArrayList<>(all); }
a capacity | copy | List<T> f() { return new ArrayList<>(capacity); }
a changed copy | copy | List<T> f() { List<T> r = new ArrayList<>(items); g(r); return r; }
this from a lambda | chaining | Foo f() { return g(() -> { return this; }); }
mapped | duplicates | List<T> f() { return a.stream().distinct().map(T::g).toList(); }
an index | null | T get(int index) { return items.get(index); }
a null that is replaced | null | T get() { T r = null; if (g()) r = h(); else r = i(); return r; }
a null that is refused | or null
    | T get() { T r = null; if (g()) r = h(); if (r == null) throw new E(); return r; }
a map with an initialiser | empty | Map f() { return new HashMap<>() {{ put(1, 2); }}; }
a filled argument | empty | void f(List out) { g(out); if (out.isEmpty()) throw new E(); }
its own check | negative | void f(int a) { checkState(a >= 0); } void checkState(boolean b) {}
a log that is data | nothing | void f() { if (closed) { log.append(1); return; } g(); }
logging as the purpose | nothing | void logAll() { log.info("a"); if (closed) return; g(); }
a put among other changes | replacing | void add(K k, V v) { all.put(k, v); counts.merge(k, 1, f); }
a private field | client | void close() { if (client != null) client.close(); }
private state in an answer | no attributes
    | boolean hasClass(S name) { if (attributes == null) return false; return g(name); }
a lack of something else | there is none
    | int getSize() { if (g(1) == null) throw new E("No such stream"); return h(); }
an empty part | null | void f(T event) { if (event.sounds.size() > 0) g(); }
a flag for the case | ignoring
    | boolean is(String a, boolean exact) { return exact ? g(a) : name.equalsIgnoreCase(a); }
a command that cannot fail | succeeded | boolean remove(K key) { g(key); return true; }
a builder that is filled | modifying | void f(Builder names) { names.add(1); }
a catch that stops the loop | continuing
    | void f() { for (T t : all) { try { g(t); } catch (Exception e) { break; } } }
a body not yet written | nothing | int size() {}
a body that only logs | nothing | void save() { log.info("x"); }
"""
MISSES = [row.split(" | ") for row in NEAR_MISSES.replace("\n    |", " |").strip().splitlines()]


@pytest.mark.parametrize(("_", "unsaid", "code"), MISSES, ids=[row[0] for row in MISSES])
def test_near_miss(_, unsaid, code):
    assert not [words for detail in found(code) for words in wordings(detail) if unsaid in words]


def test_a_saved_value_is_what_the_caller_left():
    code = "void f() { boolean was = closed; closed = true; if (was) throw new E(); g(); }"
    assert wordings(found(code)[0])[0] == ", throwing an exception if this store is closed"


def test_locals_that_double_stay_small():
    doubling = "".join(f"boolean h{n + 1} = h{n} && h{n};" for n in range(50))
    assert found(f"boolean f(boolean h0) {{ g(); {doubling} return h50; }}") == []


def test_a_guard_is_not_given_as_the_only_way_to_null():
    code = "T getUser(String name) { if (name.isEmpty()) return null; return users.get(name); }"
    assert [wordings(one)[0] for one in found(code)] == [", or null if there is none"]
