"""Each kind of description, from a declaration and the gist that the network might give it."""

import pytest

from javagist.java.declarations import declarations
from javagist.java.syntax import parse
from javagist.javadoc.tags import tags
from javagist.summary.brief import Brief
from javagist.summary.candidates import Candidate, Gist
from javagist.summary.messages import complaint
from javagist.summary.summary import Summary, Verdict
from javagist.wording.phrases import render


def written(code, gist="does something", approved=1.0):
    _, declaration, *_ = declarations(parse(f"class Store {{\n{code}\n}}".encode()))
    verdict = Verdict(0, 1 - approved, approved, 0)
    summary = Summary(Brief.of(declaration), Candidate(Gist.by_rule((*gist.split(),))), verdict)
    return [f"{tag.head} {render(tag.description)}" for tag in tags(declaration, summary)]


def rows(table):
    return [row.split(" | ") for row in table.replace("\n    |", " |").strip().splitlines()]


def test_a_guard_describes_the_parameter_and_the_exception():
    code = "void wait(long timeoutMillis) { if (timeoutMillis <= 0) throw new a.Bad(); g(); }"
    assert written(code) == [
        "@param timeoutMillis the timeout, in milliseconds; must be positive",
        "@throws a.Bad if the timeout is not positive",
    ]


def test_order_and_declared_exceptions():
    assert written("<T> User getUser(T key) throws IOException;", "returns the user") == [
        "@param <T> the type of the key",
        "@param key the key",
        "@return the user",
        "@throws IOException if an I/O error occurs",
    ]


def test_a_record_has_its_components_and_a_field_has_nothing():
    assert written("record Cell<T>(String name, T value) {}") == [
        "@param <T> the type of the value",
        "@param name the name of the cell",
        "@param value the value",
    ]
    assert written("int size;") == []


# A tag, and a declaration that has it whatever its summary is.
FROM_CODE = """
@param curbsides the curbsides | void f(List<String> curbsides);
@param filesToDelete the files to delete | void f(List<File> filesToDelete);
@param in the input stream | void f(InputStream in);
@param str the input stream | void f(InputStream str);
@param b the second string | void f(String a, String b);
@param x the x coordinate | void f(int x, int y);
@param marginTop the top margin | void f(int marginTop);
@param append the string to append | void f(String append);
@param numRows the number of rows | void f(int numRows);
@param zkClient the ZK client | void f(Client zkClient);
@param args the command-line arguments | void main(String[] args);
@param skipErrors whether to skip errors | void f(boolean skipErrors);
@param cacheEnabled whether cache is enabled | void f(boolean cacheEnabled);
@param longDate the long date flag | void f(boolean longDate);
@param b whether the store is visible | void setVisible(boolean b);
@param name the new name | void setName(String name);
@param name the name | void setUpStore(String name);
@param delay the delay, in milliseconds | void f(long delay) { Thread.sleep(delay); }
@param delay the delay, in seconds | void f(long delay) { g(task, delay, TimeUnit.SECONDS); }
@param delay the delay, in minutes | void f(int delay) { this.delayMinutes = delay; }
@param delay the delay | void f(long delay) { Thread.sleep(delay * 1000); }
@param delay the delay | void f(long delay) { delay *= 1000; Thread.sleep(delay); }
@param name the name; must not be null | void f(T name) { Objects.requireNonNull(name); g(); }
@param name the name; must not be null | void f(@NonNull T name);
@param name the name; may be null | void f(@Nullable T name);
@param name the name; may be null | void f(T name) { g(); if (name != null) h(name); i(); }
@param name the name | void f(T name) { g(); if (name != null) h(name); name.trim(); }
@param name the name | void f(T name) { while (g()) if (name != null) h(); else throw e; }
@param name the name, or null to do nothing | void f(T name) { if (name == null) return; g(); }
@param mode the mode, or null for the default | void f(T mode) { a = mode == null ? B : mode; }
@param a the first value | void f(int a, int b) { if (a < 0 && b < 0) throw new E(); g(); }
@param <N> the type of node | <N extends Node> void f(List<N> all);
@param <T> the type of the elements | class Bag<T> { List<T> all; }
@param <K> the type of the keys | interface Table<K, V> {}
@return this store, for chaining | Store add() { g(); return this; }
@return true if it was present, false otherwise | boolean remove(T t) { return all.remove(t); }
@return true if it has children, false otherwise | boolean hasChildren();
@return the number deleted | int deleteAll(K key);
@return the user, or null if the ID is negative
    | User getUser() { if (id < 0) return null; return g(); }
@return the items, as an unmodifiable view
    | List<T> getItems() { return Collections.unmodifiableList(items); }
@return a future that yields the result | CompletableFuture<T> send();
@throws E if n % 2 != 0 | void f(int n) { if (n % 2 != 0) throw new E(); g(); }
@throws E if the session has expired
    | void f() { if (g(1) < 0) throw new E("The session has expired"); h(); }
@throws E if the queue is full | void f() { if (size == a.length) throw new E("Queue is full"); }
@throws E if the size is negative or if the operation otherwise fails
    | void f(int size) { if (size < 0) throw new E(); while (g()) throw new E(); }
@throws E if an I/O error occurs
    | void f() { try { g(); } catch (IOException e) { throw new E(e); } }
@throws UserNotFoundException if the user is not found | void f() throws UserNotFoundException;
"""


@pytest.mark.parametrize(("tag", "code"), rows(FROM_CODE))
def test_from_the_code(tag, code):
    assert tag in written(code)


# A tag, the gist, and the declaration.
FROM_GIST = """
@param file the file to delete | deletes the given file | void delete(File file);
@param dir the directory to write the report to
    | writes the report to the given directory | void write(Path dir);
@param out the output stream to write to | writes the given stream | void write(OutputStream out);
@param key the key to look up | returns the value for the given key | V get(K key);
@param id the ID of the user to remove | removes the user with the given ID | void remove(long id);
@param user the user whose roles to return | returns the roles of the given user | T f(User user);
@param text the text to check | returns true if the given text is blank | boolean f(T text);
@param item the item to look for
    | returns true if this store contains the given item | boolean has(T item);
@param v the new timeout | sets the timeout | void setTimeout(int v);
@param recursive whether to delete recursively | deletes the file | void f(boolean recursive);
@return true if this store is empty, false otherwise
    | returns true if this store is empty | boolean isEmpty();
@return the parsed query | parses the given query | Query parse(String query);
@return the response | creates a user | Response createUser();
@return the number of words | counts the words | int count();
@throws E if the query cannot be parsed | parses the given query | void parse(T query) throws E;
"""


@pytest.mark.parametrize(("tag", "gist", "code"), rows(FROM_GIST))
def test_from_the_gist(tag, gist, code):
    assert tag in written(code, gist)


def test_a_doubtful_gist_gives_no_role():
    assert written("void f(File file);", "deletes the given file", 0.4) == ["@param file the file"]


# A message, and the condition that it reads as, or a dash.
MESSAGES = """
Invalid port: {} | the port is invalid
No such workflow: {} | the workflow is not found
Interpreter setting {} not found | the interpreter setting is not found
Tags cannot be null or empty | the tags are null or empty
percentage must be between 0 and 100, got: {} | the percentage is not between 0 and 100
count must be >= 1 | the count is not at least 1
Bytes must be non-negative | the bytes are negative
Stream closed | the stream is closed
Too many elements | there are too many elements
Failed to parse string: {} | the string cannot be parsed
File {} doesn't exist | the file does not exist
Handler already exists! | the handler already exists
mode must be fast or slow | -
{} should be > 0 | -
Size is larger than {} | -
Should never get here | -
error.external.id.is.not.set | -
Name is <b>*/ @deprecated | -
"""


@pytest.mark.parametrize(("message", "condition"), rows(MESSAGES))
def test_a_message_as_a_condition(message, condition):
    assert render(complaint(message) or ("-",)) == condition
