"""What each column of an invented list is taken for. A / stands for the end of a row."""

import pytest

from rules.problems import Refused
from rules.sheets.columns import printed_name
from tests.rules.sheets.lists.uploads import book, names, read, roles_of, said

LISTS = {
    "Card,#,Effect / Moth,3,Fly. / Wasp,1,Sting. / Ant,3,Dig.": "name copies text",
    "#,Card,Effect / 1,Moth,Fly. / 2,Wasp,Sting. / 4,Ant,Dig.": "note name text",
    "No.,Card Name,No. of cards / 1,Moth,4 / 2,Wasp,5": "note name copies",
    "Card #,Title,# in deck / 2,Moth,4 / 1,Wasp,5": "note name copies",
    "Count,Bug,Power / 2,Moth,4 / 3,Wasp,5": "copies name number",
    "Name,Amount / Grant,500 / Loan,2000": "name number",
    "Name,Amount / Grant,+2 / Tax,-1": "name number",
    "Colour,Number / Red,1 / Red,2 / Blue,1 / Blue,2 / Red,1": "color number",
    "Suit,Rank / Cups,1 / Cups,K / Rods,1 / Rods,K": "label number",
    "Number / 1 / 2 / 3": "number",
    "Type,Count / Guard,5 / Monk,2 / Duke,1": "name copies",
    "name,title,body / bug_moth,Moth,Fly. / bug_wasp,Wasp,Sting.": "note name text",
    "name,title / moth,Grey Moth / wasp,Paper Wasp": "note name",
    "name,text / BUG-001,Fly away. / BUG-002,Sting them.": "note text",
    "name / BUG-001 / BUG-002": "name",
    "name,cost / A1,1 / B2,2": "name number",
    "Name,Title / Ada,The Bold / Bo,The Late": "name label",
    "Card / Name a thing that flies at night. / Hum a tune until somebody names it.": "text",
    "Front,Back / f1.png,b.png / f2.png,b.png": "art back",
    "Front,Back / What stings in summer?,A wasp.": "text back",
    "Name,@image,@icon / Moth,C:\\art\\moth.psd,wing / Wasp,C:\\art\\wasp.psd,dart": "name art art",
    "Name,Art / Moth,A grey moth circling a lamp at dusk": "name note",
    "Name,Art / Moth,x / Wasp,": "name note",
    "Name,Art done,Artist,Status / Moth,yes,R. Example,draft": "name note note note",
    "Name,Status,Text / Dart,Poisoned,Hit. / Club,Stunned,Hit.": "name label text",
    "Name,Link,Image URL / Moth,https://example.com/m,https://example.com/m?x=1": "name note art",
    "Name,Sound,Sketch / Moth,fx/moth.wav,moth.jpg": "name note art",
    "Name,Text,Notes / Moth,Fly.,Draw is too good": "name text note",
    "Name,Notes / Moth,Draw two cards. / Wasp,Deal 1 damage.": "name text",
    "Name,Notes / Moth,Maybe draw two? / Wasp,too strong": "name note",
    "Name,Designer notes / Moth,Draw two cards.": "name note",
    "Name,Text,Rules notes / Moth,Fly.,You may move twice.": "name text text",
    "Name,Flavor,Ability / Moth,It loves the lamp.,Flying": "name text text",
    "Name,Power / Moth,When played you draw a card. / Wasp,Sting twice.": "name text",
    "Name,Cost,Total,Ratio,Tested / Moth,X,4,0.5,TRUE / Wasp,2,6,1.5,FALSE": (
        "name number note note note"
    ),
    "Name,Flying,Mana / Moth,✓,2RR / Ant,,G": "name tick number",
    "Name,Deck / Moth,1 / Wasp, / Ant,1": "name number",
    "Name,Deck / Moth,1 / Wasp,2": "name deck",
    "Name,Text color,Frame color / Moth,#ffffff,#223344": "name note color",
    "Name,Text,Text size,Text_de / Moth,Fly.,9,Flieg.": "name text note note",
    "Name,Label,Text / Moth,MOTH,a. / Wasp,WASP,b. / Ant,ANT,c.": "name note text",
    "Count,title,allowed_layout,override:title:x / 1,Moth,bugs,40": "copies name note note",
    "cardName,manaCost,flavorText,imagePath / Moth,2,Soft.,art/moth": "name number text art",
    "Question,Answer / Which of them stings twice?,Wasp / Which of them digs?,Ant": "text label",
    "Word,Taboo 1,Taboo 2 / Moth,Lamp,Wool / Ant,Hill,Queen": "name label label",
    "Name,Key,Date / Door,Gold,1066 / Gate,Gold,1492": "name label number",
    "Name,Added / Moth,2024-05-01": "name note",
    "Nr;Kartenname;Anzahl;Kosten;Effekt;Rückseite;Bemerkung / 1;Motte;2;1,5;Flieg.;r.png;gut": (
        "note name copies number text back note"
    ),
    "Nom de la carte;Quantité;Coût;Effet;Couleur / Mite;2;1;Vole.;#336699": (
        "name copies number text color"
    ),
    "Nombre,Cantidad,Efecto,Mazo,Imagen / Polilla,2,Vuela.,Noche,p": "name copies text deck art",
    "Название,Кол-во,Эффект,Комментарий / Моль,2,Лети.,хм": "name copies text note",
    "カード名,枚数,コスト,効果テキスト,備考 / 蛾,2,1,飛ぶ,要調整": "name copies number text note",
    "编号,卡牌名称,数量,效果 / 1,飞蛾,2,抽一张牌 / 2,黄蜂,1,造成伤害": "note name copies text",
    "이름,수량,효과 / 나방,2,날기": "name copies text",
    "Bug,Wings,Says / Moth,4,Go to the nearest lamp. / Ant,0,Dig a hole.": "name number text",
    "Bug,Habitat,Kind / Moth,Attic,Flier / Ant,Lawn,Digger": "name label label",
    "Moth,2,Go to the nearest lamp. / Ant,3,Dig a hole.": "name number text",
    "1,Moth,x2,m.png / 2,Ant,x3,a.png / 3,Bee,x1,b.png": "note name copies art",
    "moth.png / wasp.png": "art",
    ",Name,Text, / 0,Moth,Fly.,check this / 1,Ant,Dig., / 2,Bee,Hum.,": "note name text note",
    "Duplication,Title / 3,Moth / 2,Ant": "copies name",
    "Name,Starting quantity,Wood quantity / Hut,3,1 / Mill,2,2": "name copies number",
    "bid,Name,Die / b1,Moth,d4 / b2,Ant,d6 / b5,Bee,d8": "note name number",
    "Name,Text template,Template / Moth,Fly {n} times.,wide": "name text note",
    "Name,Power / Moth,Draw two more cards / Ant,Steal one of theirs": "name text",
    "nom,Name,fr_nom / A,A,Mite / B,B,Abeille / C,C,Ver": "note name note",
    "Name,State,Source,Design / Ice,Solid,Lake,Stripes": "name label label label",
    "Name,State,Source,Design / Ice,Draft,Book p. 12,needs work": "name note note note",
    "Name,Total Cost,Bite / Moth,4,1 / Ant,2,3": "name number number",
    "Name,Wood,Ore,Total Cost / Hut,1,2,3 / Mill,2,2,4": "name number number note",
    "Name,Text,Effect / Moth,Fly twice.,fly(2)": "name text note",
    "Name,Effect / Moth,fly(2)": "name text",
    "Quest,Needs / Mason,3 huts / Trader,10 coins": "name label",
    "bug,haunt / Moth,Attic / Ant,Lawn": "name label",
    "Secret,Hint 1,Hint 2 / Moth,Lamp,Wool": "name label label",
    "Bug,Haunt / Moth,Attic / Ant,Lawn / Bee,Lawn / Fly,Attic": "name label",
    "Name,Power [note],Kind [deck] / Moth,2,Night": "name note deck",
}


@pytest.mark.parametrize(("text", "roles"), LISTS.items(), ids=range(len(LISTS)))
def test_each_column_gets_its_role(text, roles):
    reading = read(text.replace(" / ", "\n"))
    assert roles_of(reading) == roles
    assert len(reading.rows) >= text.count(" / ")


def test_the_rules_and_not_the_flavour_are_the_text():
    [row] = read("Title,Flavor,Description,Effect\nMoth,Soft.,A moth.,Fly twice.").rows
    assert (row.text, row.model_extra) == (
        "Fly twice.",
        {"description": "A moth.", "flavor": "Soft."},
    )


@pytest.mark.parametrize(
    ("content", "cards"),
    [
        ("Moth,Attic\nAnt,Lawn", 2),
        ("Pile,Bug name,Skill\nA,Moth,Flight\nPile,Lamp name,Effect\nB,Torch,Glow", 2),
        (book(Bugs="Name,Cost;Moth,1", Roles="Rolle,Ziel;Vogt,Ordnung;Dieb,Beute"), 3),
    ],
    ids=range(3),
)
def test_a_row_of_words_is_a_card_unless_something_says_that_it_is_headings(content, cards):
    assert len(read(content).rows) == cards


def test_guesses_and_private_notes_are_said():
    assert read("Card,Amount,Cost,ID\nMoth,2,1,m1").notices == [
        'Guessed from the headings and cells: "Card" is the name; "Amount" is the number of '
        'copies; "Cost" is a number.',
        'These columns are private notes, which no player sees: "ID".',
    ]
    assert read("name,text,copies\nMoth,Fly.,2").notices == []


def test_a_card_with_no_name_has_a_stand_in_without_its_id():
    reading = read("id,text,art\nsecret_1,<b>Fly</b> home.,\nsecret_2,,art/grey_moth.png")
    assert names(reading) == ["‹Fly home.›", "‹grey moth›"]
    assert not any(map(printed_name, names(reading)))


def test_a_choice_overrules_a_guess_and_is_kept():
    text = "Name,Title,Amount,Notes\nAda,The Bold,2,Shy\n"
    chosen = read(text, roles={"title": "name", "Amount": "number", "NOTES": "text"})
    assert roles_of(chosen) == "label name number text"
    assert chosen.rows[0].model_dump(exclude_defaults=True) == {
        "name": "The Bold",
        "text": "Shy",
        "amount": "2",
        "name_2": "Ada",
    }
    again = read("Notes,Amount,Title,Name,Qty\nTall,3,The Late,Bo,4\n", chosen.texts["columns"])
    assert roles_of(again) == "text number name label copies"
    assert [column.chosen for column in again.columns] == [True, True, True, False, False]
    assert (
        roles_of(read(text, chosen.texts["columns"], {"Name": "name"})) == "name label number text"
    )


def test_naming_a_column_makes_its_row_the_headings():
    assert "the first is read as a card" in said(read("Bug\nMoth\nAnt"))
    assert names(read("Bug\nMoth\nAnt", roles={"Bug": "name"})) == ["Moth", "Ant"]


@pytest.mark.parametrize(
    ("roles", "words"),
    [({"A": "nmae"}, 'Did you mean "name"'), ({"A": "deck", "B": "deck"}, "Only one column")],
)
def test_a_bad_choice_is_refused(roles, words):
    with pytest.raises(Refused, match=words):
        read("A,B\nx,y", roles=roles)
