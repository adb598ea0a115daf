"""The words that mark a topic as being of a category. A trailing `*` stands for any ending."""

import re

from javagist.concerns.classifier import Category

_LISTS = {
    Category.SECURITY: """
        acl attack* audit* authentic* authoriz* authoris* certificate* cipher* confidential*
        credential* csrf decrypt* denied encrypt* forbidden injection insecure login malicious
        password* permission* privacy privilege* sanitiz* secret* secure* security sensitive spoof*
        tamper* unauthenticated unauthorized untrusted vulnerab* xss""",
    Category.RELIABILITY: """
        atomic* backoff concurren* corrupt* crash* deadlock* durab* failover fsync hang hangs
        idempoten* inconsisten* leak* overflow* race races reconnect* recover* reliab* resilien*
        retried retries retry* rollback synchronized threadsafe thread-safe* volatile""",
}
_PATTERNS = {
    category: re.compile(rf"\b(?:{'|'.join(words.split())})\b".replace("*", r"\w*"), re.IGNORECASE)
    for category, words in _LISTS.items()
}


def categories_named(text: str) -> list[Category]:
    return [category for category, pattern in _PATTERNS.items() if pattern.search(text)]
