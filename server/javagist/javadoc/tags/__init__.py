"""Block tags. Their names come from the syntax tree, and their descriptions from people's words
where there are some, or else from the summary, names and facts."""

from javagist.java.declarations import Declaration, Method
from javagist.javadoc.layout import Tag
from javagist.javadoc.tags.exceptions import exception_tags
from javagist.javadoc.tags.parameters import parameter_tags
from javagist.javadoc.tags.results import result
from javagist.javadoc.tags.type_parameters import type_parameter_tags
from javagist.summary.summary import Summary

__all__ = ["tags"]


def tags(declaration: Declaration, summary: Summary) -> list[Tag]:
    """One for each type parameter, parameter or component, result and exception, in that order."""
    found = type_parameter_tags(declaration) + parameter_tags(declaration, summary)
    # Javadoc cannot read a name outside the Basic Multilingual Plane, and calls it an error.
    found = [tag for tag in found if max(tag.head) <= "\uffff"]
    if isinstance(declaration, Method):
        found += [Tag("@return", result(summary))] if declaration.result_type else []
        found += exception_tags(declaration, summary)
    return [Tag(head, summary.loan.tags.get(head, ours)) for head, ours in found]
