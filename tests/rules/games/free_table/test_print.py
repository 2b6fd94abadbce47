"""Tiles, tokens and boards as images and in print, and the printed rulebook."""

import io
import json
import math
import random
import re

import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from cards.export.build import Edition, Printing
from cards.export.choices import Choices
from cards.export.pieces import pieces_of
from cards.jobs import exports
from cards.paint.painting import paint
from rules.drawing.printed import illustrated_faces
from rules.drawing.screen_colors import OWN_COLORS, SEAT_COLORS, TOKEN_COLORS, token_color
from rules.games.free_table.game import GAME
from rules.rulesets import preset
from tables.actions import seating
from tests.cards.export.test_build import images_on, pdf_of
from tests.pictures import MAGENTA, picture, share_of
from tests.rules.games.free_table.test_equipment import variant
from tests.sites import ROOT
from variants import packing, pictures
from variants.stored_files import read
from variants.versions import create_variant

RED, BLUE, GREEN = (0xC2, 0x34, 0x2C), (0x25, 0x63, 0xB8), (0x23, 0x7A, 0x46)


def face(ruleset, key):
    return next(each for each in illustrated_faces(ruleset) if each.key == key)


@pytest.mark.parametrize(
    ("shape", "sides", "points"),
    [
        ("square", "red | blue | - | red", [(200, 20), (520, 200), (200, 520), (20, 200)]),
        ("hex", "red,blue,,red,-,-", [(400, 100), (520, 312), (400, 520), (140, 520)]),
        ("domino", "red / blue", [(100, 100), (900, 100)]),
    ],
)
def test_a_tiles_sides_are_painted_clockwise(shape, sides, points):
    cards = f'name,color,edges\nA,green,"{sides}"\n'
    painted = paint(face(variant(cards, shapes=f"Deck: {shape}", sides="edges"), "cards/A"))
    assert [painted.image.getpixel(at) for at in points] == [RED, BLUE, GREEN, RED][: len(points)]
    assert painted.warnings == []


def test_each_player_gets_a_copy_and_every_piece_a_back_of_its_shape():
    ruleset = variant(
        boards="name,width,height,per_player\nMat,2,1,yes\n",
        own_decks="Land",
        shapes="Red: token, Land: hex",
        player_count="2-3",
        tokens="Wound",
        player_pawns="Scout x2",
    )
    pieces = {piece.key: piece for piece in pieces_of(illustrated_faces(ruleset), lambda *_: None)}
    wanted = {"cards/Wood": 12, "cards/Imp": 3, "boards/Mat": 3, "pawns/Scout, player 3": 2}
    assert {key: pieces[key].copies for key in wanted} == wanted
    assert pieces["cards/Wood"].back.size == pieces["cards/Wood"].size == (540, 624)
    assert pieces["tokens/Wound"].back.fingerprint == pieces["tokens/Wound"].fingerprint
    files = dict(Printing(Edition("Mine", ruleset), Choices(format="tts")).files())
    decks = [
        (
            len(each.get("DeckIDs", "1")),
            *{sheet.get("Type") for sheet in each["CustomDeck"].values()},
        )
        for each in json.loads(files["saved-object.json"])["ObjectStates"]
    ]
    assert decks == [
        (3, 4),
        (2, None),
        *[(4, 3)] * 3,
        (1, None),
        *[(1, 1)] * 3,
        (20, 4),
        *[(2, 4)] * 3,
    ]


def test_a_bag_is_a_bag_in_tabletop_simulator():
    ruleset = variant("name,deck,copies\nOre,Mine,3\n", shapes="Mine: token", bags="Mine")
    files = dict(Printing(Edition("Mine", ruleset), Choices(format="tts")).files())
    [bag] = json.loads(files["saved-object.json"])["ObjectStates"]
    assert (bag["Name"], bag["Nickname"], bag["Bag"]) == ("Bag", "Mine", {"Order": 2})
    assert [each["Nickname"] for each in bag["ContainedObjects"]] == ["Ore"] * 3


def test_print_has_the_colours_of_the_screen():
    kit = ROOT / "frontend" / "static" / "kit"
    assert json.dumps(SEAT_COLORS) in (kit / "seats.js").read_text()
    values = (kit / "felt-values.js").read_text()
    assert json.dumps(TOKEN_COLORS) in values
    assert dict(re.findall(r'"(#\w{6})": "([a-z ]+)"', values)) == OWN_COLORS
    assert (token_color("Lakes"), token_color("grass")) == ("#8fd0ff", "#8fe8b8")


@pytest.mark.parametrize(("shape", "share"), [("hex", 0.75), ("token", math.pi / 4)])
def test_a_piece_that_is_no_rectangle_has_white_corners_unless_it_bleeds(shape, share):
    piece = face(variant("name,color\nOak,blue\n", shapes=f"Deck: {shape}"), "cards/Oak")
    assert 1 - share_of((255, 255, 255), paint(piece).image) == pytest.approx(share, abs=0.06)
    assert paint(piece, bleed=True).image.getpixel((piece.size[0] // 2 + 38, 25)) == BLUE


@pytest.mark.slow
def test_a_large_board_is_turned_if_that_takes_fewer_pages():
    ruleset = variant("name\nOak\n", "name,width,height\nField,9,12\n", shapes="Deck: token")
    pdf, _ = pdf_of(Edition("Mine", ruleset), backs=False, rulebook=False)
    assert len(pdf) == 1 + 1 + 2


@pytest.mark.slow
def test_a_printed_boards_cells_are_as_large_as_its_tiles():
    ruleset = variant(
        "name\nOak\n", "name,grid,width,height\nField,square,8,4\n", shapes="Deck: tile"
    )
    pdf, _ = pdf_of(Edition("Mine", ruleset), backs=False, rulebook=False)
    tile, board = (images_on(pdf[page])[0] for page in (1, 2))
    assert board[2] - board[0] == pytest.approx(8 * (tile[2] - tile[0]), abs=0.1)
    assert len(pdf) == 4


def test_a_boards_picture_keeps_its_proportions_and_pixels(designer, owner):
    version = create_variant(owner, "Mine", preset(GAME))
    file = SimpleUploadedFile("map.png", picture(size=(2000, 500)))
    art = designer.post("/api/v1/art?board=true", {"file": file}).json()["art"]
    assert pictures.open_picture(art[-32:]).size == (2000, 500)
    rows = [{"name": "Map", "art": art}, {"name": "Box", "art": art, "width": 1, "height": 4}]
    url = f"/api/v1/variants/{version.variant_id}/versions"
    assert designer.post(url, {"sheets": {"boards": rows}}, "application/json").status_code == 200
    ruleset = version.variant.newest().ruleset
    assert face(ruleset, "boards/Map").size == (3000, 750)
    boxed = paint(face(ruleset, "boards/Box")).image.reduce(4)
    assert share_of(MAGENTA, boxed) == pytest.approx(1 / 16, abs=0.005)


def test_a_boards_cells_are_checked_at_the_size_of_its_picture(designer, owner):
    version = create_variant(owner, "Mine", preset(GAME))
    tall, wide = (
        f"map.png#{pictures.store_picture(picture(size=size))}" for size in ((10, 20), (20, 10))
    )

    def save(**row):
        url = f"/api/v1/variants/{version.variant_id}/versions"
        body = {"sheets": {"boards": [{"name": "Map", **row}]}}
        return designer.post(url, body, "application/json")

    assert "from A1 to J5" in save(art=wide, width=10, start="A9").text
    assert save(art=tall, width=10, start="A20").status_code == 200
    assert save(art=wide, width=10, height=20).status_code == 200
    assert version.variant.newest().ruleset.sheets["boards"][0].height == 5


@pytest.mark.slow
def test_a_photograph_of_a_board_comes_back_from_a_variant_file(designer, owner):
    noise = Image.frombytes("RGB", (2200, 2200), random.Random(1).randbytes(3 * 2200**2))
    noise.save(content := io.BytesIO(), "JPEG")
    art = f"map.jpg#{pictures.store_picture(content.getvalue(), board=True)}"
    chunks, _ = packing.variant_file("Mine", variant(boards=f"name,art\nMap,{art}\n"))
    file = SimpleUploadedFile("mine.toml", b"".join(chunks))
    pictures.path_of(pictures.picture_name(art[-32:])).unlink()
    assert designer.post("/api/v1/variants/import", {"file": file}).status_code == 200
    assert pictures.open_picture(art[-32:]).width > pictures.MAX_SIDE


def test_the_set_up_names_every_part():
    ruleset = variant(
        boards="name,grid,width,height,track,start\nRoad,square,4,2,snake,2\nSea,hex,,,,\n",
        rules="# Turn\nPlay.",
        own_decks="Blue",
        bags="Land, Pouch",
        shapes="Land: domino",
        hand_size=1,
        tokens="Wound",
        player_pawns="Scout x2",
        dice="2d6, Coin: yes/no",
        counters="Round 1",
    )
    set_up, turn = GAME.rulebook(ruleset)
    assert (turn.title, set_up.paragraphs) == (
        "Turn",
        [
            "Put the board Road (a track of 8 spaces) in the middle.",
            "Leave room in the middle for Sea, a grid of hexes that grows in any direction.",
            "Shuffle Red (3 cards) into a face-down pile.",
            "Each player takes a set of Blue (2 cards), and shuffles it into a face-down pile.",
            "Put Land (4 dominoes) in a bag.",
            "Shuffle Odds, ends (1 card) into a face-down pile.",
            "Each player draws a hand of 1 card from their own Blue.",
            "In the middle, leave room for Discard (a face-up pile), Table (a row of cards) and "
            "Pouch (an empty bag).",
            "In front of each player, leave room for Area (a row of cards).",
            "Each player's pawns (Scout × 2) start on space 2 of Road.",
            "Keep these tokens at hand: Wound.",
            "Dice: 2 × d6 (1 to 6) and 1 × Coin (yes / no).",
            "Keep a shared count of Round (from 1).",
            "Each player keeps count of Points (from 0) and Coins (from 3).",
        ],
    )


@pytest.mark.parametrize(("typed", "by"), [("", "owner"), ("The Studio", "The Studio")])
def test_the_rulebook_is_the_variants_own_and_the_screens_help_stays_at_the_table(
    designer, owner, typed, by
):
    version = create_variant(owner, "Siege", variant("name\nImp\n", rules="Win.", designer=typed))
    designer.post(
        reverse("print", args=[version.variant_id, 1]), {"format": "pdf", "rulebook": "on"}
    )
    exports.make(owner.exports.get().pk)
    pdf = pypdfium2.PdfDocument(read(owner.exports.get().file))
    printed = "\n".join(page.get_textpage().get_text_range() for page in pdf)
    wanted = {"Siege: the rules", f"A game by {by}", "Components and set-up", "Win."}
    assert wanted <= {*printed.splitlines()}
    assert f"Siege is by {by}." in printed
    assert ("Free Table" in printed, "At this table" in printed) == (False, False)
    table = seating.open_table(owner, version, ["human", "human"])
    assert "At this table" in designer.get(table.get_absolute_url()).text
