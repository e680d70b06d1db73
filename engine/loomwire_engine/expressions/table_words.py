"""Words that set a table's header or footer apart from its data, in our nine languages."""

import re
from collections.abc import Sequence

NOTE = re.compile(r"[#*©]|\(?\d\) |\(\d+ [\w ]+\)\Z|[^\W\d][^:\d]*[:：](?:\s|\Z)|(?:copyright|end of)\b", re.IGNORECASE)
OPENS_NOTES = re.compile(r"[-_=*]{3,}|\D+[:：]")  # a rule, or "Footnotes:"
TOTAL_OR_BALANCE = re.compile(
    r"\b(?:(?:sub|eind)?(?:total(?:e?s|e)?|totaal)|sum(?:me|a)?|(?:ins)?gesamt(?:summe|betrag)?|razem|ogółem"
    r"|balance|\w*sald[oi]|solde|kontostand)\b|合計|総計|残高",
    re.IGNORECASE,
)
TOTAL = re.compile(
    r"(?:(?:grand |sub|eind)?(?:total(?:e?s|e)?|totaal)(?: g[eé]n[eé]rale?| geral| amount)?|sum(?:me|a)?"
    r"|(?:ins)?gesamt(?:summe|betrag)?|razem|ogółem|合計|総計) ?[:：]?",
    re.IGNORECASE,
)
AFTER_TOTAL = re.compile(
    r"(?:average|mean|count|m(?:in|ax)(?:imum)?|durchschnitt|mittelwert|anzahl|moyenne|m[eé]dia|promedio|gemiddelde"
    r"|średnia|平均) ?[:：]?",
    re.IGNORECASE,
)
LABEL = re.compile(  # of a line in a title or a footer
    r"\b(?:account|\w*konto\w*|iban|bank|compte|cuenta|cont[oa]|rekening\w*|rachunek|holder|currency|währung|devise"
    r"|period[eo]?|zeitraum|report|statement|source|page|seite|rows|records|old|new|alt|neu|opening|closing|from|to"
    r"|von|bis|by|generated|printed|created|exported|erstellt)\b|口座",
    re.IGNORECASE,
)

_HEADING = re.compile(
    r"(?:id|nr|sku|code|name|surname|title|label|description|category|type|status|city|town|country|region|address"
    r"|e?-?mail|phone|customer|client|person|employee|supplier|vendor|payee|product|item|job|role|department|date|day"
    r"|month|year|age|amount|total|sum|count|number|quantity|qty|price|cost|value|score|point|stock|balance|salary"
    r"|revenue|population|weight|rate|hour|unit)s?"
    r"|datum|jahr|alter|betrag|summe|anzahl|menge|preis|wert|umsatz|nummer|kunde|artikel|produkt|stadt|ort|land"
    r"|fecha|año|edad|importe|cantidad|precio|valor|nombre|cliente|producto|ciudad|país"
    r"|année|âge|montant|quantité|prix|valeur|nom|produit|ville|pays|libellé"
    r"|data|anno|età|importo|totale|quantità|prezzo|valore|nome|prodotto|città|paese"
    r"|jaar|leeftijd|bedrag|totaal|aantal|prijs|waarde|naam|klant|plaats|omschrijving"
    r"|rok|wiek|kwota|suma|ilość|liczba|cena|wartość|nazwa|nazwisko|klient|miasto|kraj"
    r"|ano|idade|montante|quantidade|preço|produto|cidade"
    r"|日付|年齢|金額|合計|数量|価格|単価|名前|氏名|商品|住所"
)
_UNIT = re.compile(r" ?[(\[].*")
_MAX_HEADING = 40


def is_usual_heading(cell: str) -> bool:
    """Such as "Amount (EUR)" or "unit_price"."""
    if len(cell) > _MAX_HEADING:
        return False
    return bool(_HEADING.fullmatch(_UNIT.sub("", cell).strip().lower().replace("_", " ").rpartition(" ")[2]))


def could_be_footer(cells: Sequence[str]) -> bool:
    """Of a row with all of a table's cells: whether it is spelt as a total is, or a note with empty cells after it."""
    label = next(filter(None, cells), "").strip()
    if len(cells) < 2 or not label:
        return False
    if not any(cells[1:]):
        return bool(NOTE.match(label) or OPENS_NOTES.fullmatch(label)) or len(label.split()) > 2
    return len(label) <= _MAX_HEADING and bool(TOTAL_OR_BALANCE.search(label))
