"""What the gist may say without finding it in the code, and which words mean the same."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(text: str) -> dict[str, frozenset[str]]:
    rows = (row.split(":") for row in text.split(";"))
    return {key: words(values) for keys, values in rows for key in keys.split()}


PREPOSITIONS = words("to from for of in on at by with as into onto per via")
GLUE = PREPOSITIONS | words("the a an and that this its it is are has been be s ' - ,")
"""These may recur in a sentence."""
NEUTRAL = words(
    "given specified provided using associated corresponding containing based used up out"
    " representing representation instance object value values between against under over these"
)
"""These claim nothing."""
CLAIMLESS = GLUE | NEUTRAL
DANGLING = (GLUE | NEUTRAL | words("or if whether when all new current each any not no true")) - (
    words("it up out instance object value values representation")
)
"""No sentence ends with one of these."""
QUESTION_WORDS = words("is has can should was are does must needs will may contains supports")
FILLER = words("do impl internal get the a an of for by with as at in on into be new handle")
"""Words of a name that the gist may leave out."""
GUARDED = words(
    """null true false throw exception error safe synchronized not no non never always only all
    default deprecated override void if or else when unless until without first last then empty"""
)
"""Finding one of these in the body is too little evidence: the name must have it."""

LINKS = PREPOSITIONS | words("if when and or until before after without")
MOSTLY_NOUNS = words(
    """size length name value type key file class line number state time index end level version
    field function order position offset range rate source target total pattern prefix format empty
    default instance service node row table text date point byte long double float short last
    base host port group block frame page label title color error object message input output
    code content context form header link model permit place result score second stage string term
    unit weight width word map list stream hash count root view window year batch segment slice
    equal free complete correct present top bottom left right back down up lower mean average sum
    head tail tag start distance fast lock union square sign cost scale change center
    partition schedule record request account address bound buffer cache channel cluster"""
)
"""As a name's first word these are nearly always nouns, unless nothing is returned."""
CODE_VERBS = words(
    """accept add append apply bind build call cancel check clear close collect commit compare
    compile compute connect copy create delete dispatch draw drop end execute fetch fill filter
    find finish fire fix flush format free get handle insert install load log make mark merge move
    open paint parse pop print process push put read record refresh register release remove render
    replace report request reset resolve restore return run save scan schedule search select send
    set show shut skip sort split start stop store sync toggle track transform trigger trim update
    use visit wait wrap write"""
)
"""Words that can be nouns too, but are verbs when a method's name starts with them."""
READING_VERBS = words(
    "get find fetch retrieve obtain provide read peek calculate compute determine"
)
"""These suit a method that only returns a field."""
MANNERS = {
    ("ignore", "case"): ("without", "regard", "to", "case"),
    ("case", "insensitive"): ("without", "regard", "to", "case"),
    ("recursive",): ("recursively",),
    ("async",): ("asynchronously",),
    ("if", "absent"): ("if", "absent"),
    ("if", "needed"): ("if", "needed"),
    ("if", "necessary"): ("if", "necessary"),
    ("if", "required"): ("if", "required"),
    ("if", "present"): ("if", "present"),
    ("if", "exists"): ("if", "it", "exists"),
    ("or", "null"): (),
    ("vertically",): ("vertically",),
    ("horizontally",): ("horizontally",),
    ("safely",): ("safely",),
    ("immediately",): ("immediately",),
    ("quietly",): ("quietly",),
    ("silently",): ("silently",),
}
"""Endings of a name that tell how, not what, and the words that close the gist for them."""
ACRONYMS = words("id url uri xml html json http sql uuid api io ip ssl tls utf csv ui jdbc dom")
SAME_VERB = _table(
    """get: return retrieve; find: search look; lookup: look return find; fetch: retrieve;
    create: construct build; make generate: create; build: create construct; remove: delete;
    calc calculate compute: calculate compute; init initialise: initialize; delete: remove;
    setup: set; shutdown: shut; cleanup: clean; rollback: roll; login logout: log; teardown: tear;
    backup: back; do: perform; try: attempt; exec: execute; eval: evaluate; gen: generate;
    del: delete; sync: synchronize; inc incr: increment; dec decr: decrement; mk: create;
    alloc: allocate; put: add; concat: concatenate; mul: multiply; div: divide; equals: compare;
    warn debug fatal trace: log; determine list count select resolve: return"""
)
"""Base forms that may open a sentence in place of the name's own verb."""
ABBREVIATIONS = _table(
    """msg: message; num nb: number; count: number; ctx: context; cfg conf config: configuration;
    idx: index; pos: position; len: length; str: string; val: value; attr: attribute;
    param: parameter; arg: argument; dir: directory; db: database; max: maximum; min: minimum;
    info: information; int: integer; obj: object; buf: buffer; src: source; dest dst: destination;
    addr: address; ref: reference; doc: document; expr: expression; func fn: function;
    cmd: command; req: request; resp: response; conn: connection; char: character; col: column;
    prop: property; env: environment; id: identifier; prev: previous; tmp temp: temporary;
    txn tx: transaction; bool: boolean; img: image; pkg: package; err: error;
    pkt: packet; sock: socket; cnxn: connection; hdr: header; mgr: manager; btn: button;
    stats: statistics;
    app: application; var: variable; desc: description; impl: implementation; elem: element"""
)
_OPPOSITE_PAIRS = """min max, minimum maximum, lowest highest, lower upper, low high, x y, y z, x z,
    enable disable, start stop, start end, begin end, open close, add remove, insert delete,
    read write, input output, first last, next previous, before after, left right, top bottom,
    show hide, encode decode, encrypt decrypt, push pop, load save, import export, source target,
    source destination, parent child, width height, row column, local remote, old new, get set,
    increment decrement, increase decrease, include exclude, request response, send receive,
    public private, horizontal vertical, ascending descending, acquire release, attach detach"""
_PAIRS = [pair.split() for pair in _OPPOSITE_PAIRS.split(",")]
_NEGATING_PREFIXES = ("un", "de", "dis", "in", "non")


def opposites(word: str) -> set[str]:
    """May include words that do not exist."""
    found = {pair[pair[0] == word] for pair in _PAIRS if word in pair}
    for prefix in _NEGATING_PREFIXES:
        found.add(word.removeprefix(prefix) if word.startswith(prefix) else prefix + word)
    return found
