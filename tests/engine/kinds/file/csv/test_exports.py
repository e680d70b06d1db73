"""Made-up files, in the layouts of banks and statistics offices."""

from decimal import Decimal

import pytest

from tests.engine.kinds.file.csv.faults import place

# Each has -5 on 31 January 2030 and 1234.5 on 3 February, under the two headings that are named.
STATEMENTS = {
    "labels above, and a separator ends each row": (
        "Buchungstag",
        "Betrag (EUR)",
        '"Kontonummer:";"DE12 / Girokonto";\n\n"Von:";"01.01.2030";\n"Kontostand vom 03.02.2030:";"1.229,50 EUR";\n\n'
        '"Buchungstag";"Buchungstext";"Betrag (EUR)";\n"31.01.2030";"Miete";"-5,00";\n"03.02.2030";"Lohn";"1.234,50";\n'
        '\n"Alter Kontostand";"0,00 EUR";\n',
    ),
    "a balance right below": (
        "Buchungstag",
        "Betrag",
        "Umsätze Girokonto;;;Kundennummer: 123\n01.01.2030 - 03.02.2030\nLetzter Kontostand;;;0,00;EUR\n"
        "Buchungstag;Umsatzart;Empfänger;IBAN;Betrag;Währung\n31.01.2030;SEPA;Roe;;-5,00;EUR\n"
        "03.02.2030;SEPA;Doe;;1.234,50;EUR\nKontostand;03.02.2030;;1.229,50;EUR\n",
    ),
    "a summary above": (
        "Date",
        "Amount",
        'Description,,Summary Amt.\nBeginning balance as of 01/01/2030,,"0.00"\nTotal credits,,"1,234.50"\n\n'
        'Date,Description,Amount,Running Bal.\n01/31/2030,"RENT","-5.00","-5.00"\n'
        '02/03/2030,"PAY","1,234.50","1,229.50"\n',
    ),
    "one separator more than the header": (
        "Posting Date",
        "Amount",
        "Details,Posting Date,Amount,Check #\nDEBIT,01/31/2030,-5.00,,\nCREDIT,02/03/2030,1234.50,,\n",
    ),
    "small tables above, and currency codes": (
        "#Data operacji",
        "#Kwota",
        "Bank S.A.;\n\n#Klient;\nJAN KOWALSKI;\n\n#Za okres:;\n01.01.2030;03.02.2030;\n\n"
        "#Waluta;#Wpływy;#Wydatki;\nPLN;1 234,50;-5,00;\n\n#Data operacji;#Opis operacji;#Rachunek;#Kwota;\n"
        '2030-01-31;"Czynsz";"Konto";-5,00 PLN;\n2030-02-03;"Pensja";"Konto";1 234,50 PLN;\n\n'
        ";;#Saldo końcowe;1 229,50 PLN;\n",
    ),
    "padded labels": (
        "Date",
        "Montant(EUROS)",
        "Numéro Compte   ;123\nDate            ;03/02/2030\nSolde (EUROS)   ;1229,50\n\n"
        'Date;Libellé;Montant(EUROS)\n31/01/2030;"LOYER";-5,00\n03/02/2030;"SALAIRE";1234,50\n',
    ),
    "notes below a rule": (
        "Stichtag",
        "Saldo",
        "Tabelle: 12411-0001\nWanderung: Deutschland, Stichtag;\nDeutschland;\nStichtag;Saldo\n31.01.2030;-5\n"
        "03.02.2030;1234,5\n__________\nAb 2011: Ergebnisse, berichtigt.\n© Amt, 2030\nStand: 04.02.2030 / 10:00:00\n",
    ),
    "numbered footnotes": (
        "Day",
        "Change",
        '"Prices, daily 1 2"\n"Frequency: Daily"\n\n"Day","Change"\n"January 31, 2030","-5"\n'
        '"February 3, 2030","1,234.5"\n\nFootnotes:\n1,"Revised, twice."\n2,"Estimated."\n\n"How to cite: Office."\n',
    ),
    "Japanese": ("日付", "金額", '日付,摘要,金額\n2030年1月31日,家賃,-5\n2030年2月3日,給与,"1,234.5"\n'),
}


@pytest.mark.parametrize(("day", "amount", "text"), STATEMENTS.values(), ids=STATEMENTS)
def test_an_export_gives_its_rows_and_no_others(read, day, amount, text):
    assert [{day, amount} <= row.keys() for row in read(text).value] == [True, True]
    assert read(text, columns={day: "date", amount: "number"}).value == [
        {day: "2030-01-31", amount: -5},
        {day: "2030-02-03", amount: Decimal("1234.5")},
    ]


def test_years_as_headings_below_labels(read):
    text = (
        '"Source","Indicators",\n\n"Updated","2030-01-31",\n\n"Country","Code","2028","2029",\n"Chad","TCD","2.5","",\n'
    )
    assert read(text).value == [{"Country": "Chad", "Code": "TCD", "2028": "2.5", "2029": ""}]


def test_tabs_with_commas_in_the_first_column(read):
    text = "freq,unit,geo\t2028 \t2029 \nA,PC,AT\t1.5 \t: \nA,PC,BE\t2.5 \t3 \n"
    assert read(text, columns={"2029": "number"}).value == [{"2029": None}, {"2029": 3}]


def test_a_series_with_labels_above_and_no_header(read):
    text = '"Title","Prices"\n"Code","D7"\n"Unit","Index"\n"Notes",\n"2029","49.6"\n"2030 Q1","52.2"\n'
    assert place(read(text)) == (5, None, "header")
    assert [list(row.values()) for row in read(text, header=False).value] == [["2029", "49.6"], ["2030 Q1", "52.2"]]
