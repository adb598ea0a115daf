"""The gaps that `javagist check` reports, as rules and findings."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

from javagist.cli import sarif
from javagist.java.declarations import Method
from javagist.javadoc.gaps import Place, Rule

_WRITE = "Add it, or run `javagist write` on the file and review the result."
_RULES = {
    Rule.COMMENT: ("has no doc comment", "A declaration has no doc comment, and inherits none."),
    Rule.MISPLACED: (
        "has a misplaced doc comment",
        "A doc comment stands where the tools do not read it.",
    ),
    Rule.SUMMARY: ("has no first sentence", "A doc comment does not open with a sentence."),
    Rule.FULL_STOP: ("has no full stop after its summary", "A summary has no full stop."),
    Rule.WORDING: (
        "has a summary whose start Google's style forbids",
        "A summary starts in lower case, or with a phrase such as 'This method returns'.",
    ),
    Rule.PARAM: ("has no {}", "A parameter, type parameter or record component has no @param."),
    Rule.RETURN: ("has no {}", "A method's result has no @return."),
    Rule.THROWS: ("has no {}", "A checked exception has no @throws."),
    Rule.DESCRIPTION: ("has no description for {}", "A block tag is empty."),
    Rule.CONSTRUCTOR: (
        "has an implicit constructor",
        "A class declares no constructor, so the one that it has cannot be documented.",
    ),
}
_HELP = {
    Rule.MISPLACED: "Move it to the lines above the first annotation or modifier.",
    Rule.WORDING: "Start it with a capital letter, and with a verb or a noun phrase.",
    Rule.CONSTRUCTOR: "Declare the constructor, and give it a doc comment.",
}


def gap_rules() -> list[sarif.Rule]:
    return [
        sarif.Rule(rule.value, text, text, _HELP.get(rule, _WRITE))
        for rule, (_, text) in _RULES.items()
    ]


def gap_findings(path: Path, place: Place) -> Iterator[tuple[str, sarif.Finding, bool]]:
    """Each with the name whose line it is on, and with whether `write` can mend it."""
    one = place.declaration
    types = ",".join(parameter.type for parameter in one.parameters)
    parameters = f"({types})" if isinstance(one, Method) else ""
    for node, gap in product(place.name_nodes, place.gaps):
        name, line = one.source.text(node), one.source.lines.line_of(node.start_byte) + 1
        message = f"{name} {_RULES[gap.rule][0].format(gap.head)}"
        message += f" (by hand: {gap.by_hand})" if gap.by_hand else ""
        subject = f"{one.owner}.{name}{parameters} {gap.head}".rstrip()
        yield name, sarif.Finding(gap.rule.value, path, line, message, subject), not gap.by_hand
