"""Where a table starts and ends."""

from itertools import permutations, product

import pytest

from tests.engine.kinds.file.csv.faults import place

LABELS = "Account;123\nOld;1,00\nNew;2,00\n"
TABLES = [
    ("Date;Text;Amount\n31.01.2030;Rent;-5,00\n", [{"Date": "31.01.2030", "Text": "Rent", "Amount": "-5,00"}]),
    ("Date;Amount\n31.01.2030;-5,00\n", [{"Date": "31.01.2030", "Amount": "-5,00"}]),
    ("id;total\n1;5\n2;6\n", [{"id": "1", "total": "5"}, {"id": "2", "total": "6"}]),
]


@pytest.mark.parametrize(
    "text",
    [
        "2030-01-31,Rent,5.00\n2030-02-01,Food,7.50\n",
        "2030-01-31,Rent,5.00\n",
        '"01/31/2030","-5.00","*","","RENT"\n"02/01/2030","-7.50","*","","FOOD"\n',
        '"Roe, Ann","1,5"\nBob,20\n',
        "Ann,10\nBob,20\n",
        "A-9,Rent\nA-10,Food\n",
        "Ann,Rome\nBob,Rome\nCy,Rome\n",
        "ann@example.org\nbob@example.org\n",
        "1\n2\n",
    ],
)
def test_a_first_row_that_looks_like_data_is_not_lost(read, text):
    assert place(read(text)) == (1, None, "header")
    assert len(read(text, header=False).value) == text.count("\n")
    assert len(read(text, header=True).value) == text.count("\n") - 1


def test_columns_with_no_heading_are_named_by_their_place(read):
    assert read("March\n\n7;Rent\n", header=False).value == [{"column_1": "7", "column_2": "Rent"}]
    assert read("7;Rent\n", header=False, columns={"column_1": "number"}).value == [{"column_1": 7}]
    assert read("a,b,\n1,2,\n3,4,CR\n").value == [
        {"a": "1", "b": "2", "column_3": ""},
        {"a": "3", "b": "4", "column_3": "CR"},
    ]


@pytest.mark.parametrize("title", [LABELS, LABELS + "\n", "Statement, March\n", "# one, two\n# three\n"])
@pytest.mark.parametrize(("table", "rows"), TABLES)
def test_a_title_is_not_the_table(read, title, table, rows):
    assert read(title + table).value == rows


@pytest.mark.parametrize(
    "footer", ["\n" + LABELS, "Source: office, 2030\nNote: a, b, c\nPrinted, today\n", "(2 rows)\n", "\nTotal;11\n"]
)
@pytest.mark.parametrize(("table", "rows"), TABLES)
def test_a_footer_is_not_the_table(read, footer, table, rows):
    assert read(table + footer).value == rows
    assert read(LABELS + "\n" + table + footer).value == rows


@pytest.mark.parametrize(
    "footer",
    ["Made by Bank, 2030, all rights reserved", "a, b\nc, d\ne, f", "Old balance,1\nNew balance,2\nCount,1", "The end"],
)
@pytest.mark.parametrize("table", ["name,total\nAnn,5", "name,city,job\nAnn,Rome,cook", "name;city;job\nAnn;Rome;cook"])
def test_one_row_between_a_title_and_a_footer(read, table, footer):
    assert [row["name"] for row in read(f"Report\n{table}\n\n{footer}\n").value] == ["Ann"]


def test_a_title_above_no_rows(read):
    assert read(LABELS + "\nDate;Text;Amount\n").value == []


@pytest.mark.parametrize("last", ["2,12", "2,12\n", "2", "Bo", "The Very Big Corporation of Oslo,12"])
def test_a_last_row_that_is_cut_short(read, last):
    assert place(read("id,total,note\nAnn,10,x\n" + last)) == (3, None, None)


@pytest.mark.parametrize(
    ("second", "row"),
    [
        ("id,total,note\n3,30,x\n4,40,y\n5,50,z\n", 4),
        ("total,id\n30,3\n", 4),
        ("id,sum\n3,30\n", 4),
        ("nr,sum\n3,30\n", 4),
        ("id;total\n3;30\n4;40\n5;50\n", 4),
        ("\nnr,sum,note\n3,30,x\n4,40,y\n5,50,z\n", 5),
    ],
)
@pytest.mark.parametrize("columns", [{}, {"id": "text", "total": "text"}])
def test_joined_exports_with_different_headers(read, second, row, columns):
    assert place(read("id,total\n1,10\n2,20\n" + second, columns=columns)) == (row, None, None)


def test_a_second_table_of_words_is_no_footer(read):
    assert place(read("id,a,b,c\n1,2,3,4\n\nname,city,job\nAnn,Rome,cook\nBob,Oslo,vet\n")) == (4, None, None)


@pytest.mark.parametrize("between", ["", "\n", "\ufeff", "\nSales in April\n"])
def test_joined_exports_with_one_header(read, between):
    assert [row["id"] for row in read(f"id,total\n1,10\n{between}id,total\n2,20\n").value] == ["1", "2"]


EXPORTS = [
    ["name,total", "Ann,10", "Bob,20", "Cy,30"],
    ["City,Count", "Rome,1", "Oslo,2", "Bern,3"],
    ["product,price,stock", "Tea,1.50,3", "Cup,2.50,4", "Pot,9.00,1"],
    ["Payee,Day,Amount", "Shop,2030-01-01,5.00", "Rent,2030-01-02,7.00", "Gas,2030-01-03,1.00"],
    ["person,job", "Ann,cook", "Bob,vet", "Cy,pilot"],
    ["Land;Wert", "Polen;1,5", "Peru;2,5", "Chile;3,5"],
]


@pytest.mark.parametrize(("one", "other"), list(permutations(EXPORTS, 2)), ids=lambda export: export[0])
def test_joined_exports_that_share_no_heading(read, one, other):
    for first, second, gap in product((2, 4), (2, 4), ([], [""])):
        text = "\n".join([*one[:first], *gap, *other[:second]])
        assert place(read(text))[0] == first + len(gap) + 1, text


@pytest.mark.parametrize(
    "text",
    [
        "fruit,kg\nApple,1\nPear,2\nanimal,legs\nDog,4\n",
        "Fruit,Kg\nApple,1\nPear,2\n\ufeffAnimal,Legs\nDog,4\n",
        "Fruit,Kg\nApple,1\nPear,2\nAnimal,Legs,Home\nDog,4,kennel\nHen,2,coop\n",
        "Animal,Legs,Home\nDog,4,kennel\n\nFruit,Kg\nApple,1\nPear,2\n",
    ],
)
def test_joined_exports_with_unusual_headings(read, text):
    assert place(read(text))[0] == 4


@pytest.mark.parametrize(
    "around",
    [
        "Account Name,Account Number\nAnn Roe,12345\n\n{}",
        "Name,Value\nAccount,123\nCurrency,EUR\n\n{}",
        "Office,Rome\nOld,1.00\nNew,2.00\n{}",
        "{}\nGenerated by,Sales Department\nPage,1\n",
    ],
)
def test_labels_are_no_second_export(read, around):
    assert [row["id"] for row in read(around.format("id,name,total\n1,Ann,2\n2,Bob,3\n")).value] == ["1", "2"]


def test_a_row_that_could_be_a_header_is_data_if_the_step_insists(read):
    text = "plan,seats,price\nBasic,1,5\nFirm,many,ask\nTeam,9,40\n"
    assert place(read(text)) == (3, None, "header")
    assert len(read(text, header=True).value) == 3


@pytest.mark.parametrize(
    "text",
    [
        "name,score\nAnn,10\nBob,absent\nCy,30\n",
        "setting,value\nhost,localhost\nuser,ann\nport,5432\n",
        "english,german\nname,Name\nprice,Preis\ncity,Stadt\n",
        "name,type,note\nAnn,x,y\nBob,customer,product\nCy,a,b\n",
        "firm,stations\nShell,10\nAgip,20\nTotal,5\n",
        "item,cost\nTea,10\nCup,20\nBalance board,30\n",
        "name,city,job\nAnn,Rome,cook\nBob,Oslo,vet\nJan de Wit,,\n",
    ],
)
def test_data_is_not_taken_for_a_header_or_a_footer(read, text):
    assert len(read(text).value) == 3


@pytest.mark.parametrize("title", ["Holder;Ann Roe\nAccount;123\n", "Item;Amount\nOld balance;1\nNew balance;2\n\n"])
@pytest.mark.parametrize(("table", "rows"), TABLES[:1])
def test_labels_below_a_row_of_words_are_a_title(read, title, table, rows):
    assert read(title + table).value == rows


@pytest.mark.parametrize(
    "text",
    [
        "name,total\nAnn,10\nBob,20\nTotal,30\n",
        "name,total\nAnn,10\nBob,20\nTotal,30\nAverage,15\n",
        "Name;Betrag\nAnn;1.000,50\nBob;-0,25\nSumme:;1.000,25\nQuelle: Amt;\n",
        "name,city,total\nAnn,Rome,10\nBob,Oslo,20\nGrand Total,,99\n",
        "day,text,amount\n2030-01-01,Tea,1\n2030-01-02,Cup,2\n,Total,3\n",
        "day,text,amount\n2030-01-01,Tea,1\n2030-01-02,Cup,2\nClosing balance,,103\n",
        "name,city,total\nAnn,Rome,10\nBob,Oslo,20\nSource: the office,,\n",
        "id,total\n1,10\n2,20\nAll figures are provisional,\n",
        "name,total\nAnn,10\nTotal,10\nname,total\nBob,20\nTotal,20\n",
    ],
)
def test_a_total_or_a_note_right_below_is_no_row(read, text):
    assert len(read(text).value) == 2
