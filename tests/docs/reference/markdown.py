def table(headings, rows):
    def line(cells):
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)])


def codes(names):
    return ", ".join(f"`{name}`" for name in names)


def prose(sentence):
    """A sentence of the catalog, in which a star is a star."""
    return sentence.replace("*", r"\*")
