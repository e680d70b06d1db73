"""How well a row answers what was typed in a search field."""


def match_rank(typed: str, title: str, more: str = "", keywords: str = "") -> int | None:
    """Lower is a better match, and None is none. Each word must be somewhere, and the title counts most."""
    query, title, keywords = typed.strip().casefold(), title.casefold(), keywords.casefold()
    everything = f"{title} {more.casefold()} {keywords}"
    if not all(word in everything for word in query.split()):
        return None
    return [title == query, title.startswith(query), query in title, query in keywords, True].index(True)
