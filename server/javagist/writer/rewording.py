"""Puts the words of a reply that pass the checks in the place of the Tree-LSTM's."""

from dataclasses import replace

from javagist.summary.borrowed import says_more
from javagist.summary.candidates import Candidate
from javagist.summary.summary import Origin, Summary, Written
from javagist.wording.quoting import quoted
from javagist.writer.checks import objection
from javagist.writer.prompt import SUMMARY, Prompt
from javagist.writer.reply import Reply


def is_final(summary: Summary) -> bool:
    """People's words stay, unless they only repeat the code."""
    return summary.origin is Origin.AUTHOR and says_more(summary.chosen, summary.brief)


def reworded(summary: Summary, prompt: Prompt, reply: Reply | None) -> Summary:
    """The summary as it was, if the reply's is rejected. A rejected tag keeps our description."""
    if is_final(summary):
        return summary
    passed = {
        key: quoted(text)
        for key, text in (reply or {}).items()
        if key not in summary.loan.tags and not objection(key, text, prompt, summary.brief)
    }
    if (sentence := passed.pop(SUMMARY, None)) is None:
        return summary
    written = Written((*sentence, "."), passed)
    return replace(summary, chosen=Candidate(summary.chosen.gist), written=written)
