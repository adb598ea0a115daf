"""Classes of English words, and programmers' abbreviations, for wording facts and tags."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(text: str) -> dict[str, frozenset[str]]:
    rows = (row.split(":") for row in text.split(";"))
    return {key: words(values) for keys, values in rows for key in keys.split()}


PREPOSITIONS = words("to from for of in on at by with as into onto per via")
QUESTION_WORDS = words("is has can should was are does must needs will may contains supports")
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
ACRONYMS = words("id url uri xml html json http sql uuid api io ip ssl tls utf csv ui jdbc dom")
SHORT_FORMS = {
    **{word.lower(): word for word in words("GUID TTL SSH FTP TCP UDP LDAP DAO DTO ACL CPU UID")},
    **{
        short: min(full)
        for short, full in _table(
            """def: definition; mth: method; cls clazz: class; auth: authentication;
            insn: instruction; ex: exception; sep: separator; lang: language; seq: sequence;
            ns: namespace; ctor: constructor; pwd passwd: password; fmt: format; iter: iterator;
            cnt: count; ts: timestamp; svc: service; evt: event; prefs: preferences;
            opts: options; cur curr: current; arr: array; col: column; lbl: label; dup: duplicate;
            eff: effective; pct: percentage; qty: quantity; amt: amount; sb: builder"""
        ).items()
    },
}
"""How to show further short words. Unlike `ABBREVIATIONS`, these are no concern of the network."""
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
