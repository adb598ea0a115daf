"""The little that resolution knows of the JDK, whose sources are not in the workspace."""

from javagist.java.resolution.types import Type

OBJECT_METHODS = frozenset({"toString", "hashCode", "equals", "clone", "finalize", "getClass"})
BOXES = {
    "boolean": "Boolean",
    "byte": "Byte",
    "char": "Character",
    "short": "Short",
    "int": "Integer",
    "long": "Long",
    "float": "Float",
    "double": "Double",
}
STRING = Type("String")
SUPERTYPES = {
    "String": {"CharSequence", "Comparable", "Serializable"},
    "StringBuilder": {"CharSequence", "Appendable", "Comparable", "Serializable"},
    "Class": {"Type", "AnnotatedElement", "Serializable"},
    **{box: {"Number", "Comparable", "Serializable"} for box in BOXES.values()},
}
"""The final classes, with all the supertypes that a parameter is likely to name."""

# Supertypes whose members are all known, so that any other name is certainly not inherited.
_MEMBERS = """Object; Serializable; Cloneable; Runnable run; Callable call; Closeable close;
    AutoCloseable close; Comparable compareTo; Supplier get; Consumer accept andThen;
    Function apply andThen compose; Predicate test and or negate;
    Iterable iterator forEach spliterator;
    Iterator hasNext next remove forEachRemaining; Enum name ordinal compareTo valueOf values;
    Comparator compare reversed thenComparing"""
MEMBERS = {name: frozenset(rest) for name, *rest in map(str.split, _MEMBERS.split(";"))}

_HOLDERS = """List ArrayList LinkedList CopyOnWriteArrayList Vector Stack Deque ArrayDeque Queue
    BlockingQueue Optional Iterator ListIterator Supplier Future CompletableFuture AtomicReference
    ThreadLocal WeakReference SoftReference"""
_MAPS = "Map HashMap LinkedHashMap TreeMap SortedMap ConcurrentMap ConcurrentHashMap EnumMap"
_TAKERS = (
    "get getFirst getLast next peek poll pop take orElse orElseThrow computeIfAbsent getOrDefault"
)
_RESULTS = {(owner, name): 0 for owner in _HOLDERS.split() for name in _TAKERS.split()}
_RESULTS |= {(owner, name): 1 for owner in _MAPS.split() for name in _TAKERS.split()}
_RESULTS |= {("Entry", "getKey"): 0, ("Entry", "getValue"): 1}
_FIXED_RESULTS = {"toString": STRING, "hashCode": Type("int"), "equals": Type("boolean")}
_FIXED_RESULTS |= {"getClass": Type("Class")}
_STRING_RESULTS = dict.fromkeys(["format", "valueOf", "trim", "substring", "replace"], STRING)
_STRING_RESULTS |= {"toLowerCase": STRING, "length": Type("int"), "charAt": Type("char")}


def result_type(receiver: Type, name: str) -> Type | None:
    """What a library method returns, for the commonest ones."""
    if receiver == STRING and name in _STRING_RESULTS:
        return _STRING_RESULTS[name]
    index = _RESULTS.get((receiver.name, name)) if not receiver.declaration else None
    if index is not None and index < len(receiver.arguments):
        return receiver.arguments[index]
    if name == "size" and (receiver.name, "get") in _RESULTS:
        return Type("int")
    return _FIXED_RESULTS.get(name)


def element_type(collection: Type | None) -> Type | None:
    """What a for-each loop over it yields."""
    if collection and collection.dimensions:
        return Type(
            collection.name, collection.declaration, collection.arguments, collection.dimensions - 1
        )
    is_known = collection and not collection.declaration and len(collection.arguments) == 1
    if (
        collection
        and is_known
        and collection.name.endswith(("List", "Set", "Collection", "Iterable"))
    ):
        return collection.arguments[0]
    return None
