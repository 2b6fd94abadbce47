"""What a heading says about its column, in the languages that designers write in."""

import re
import unicodedata
from functools import lru_cache

_COSTS = """cost costs price kosten preis cout prix coste costo custo precio koszt стоимость цена
    コスト 费用 費用 비용"""
_SCORES = """points point pts vp vps score punkte siegpunkte puntos pontos punti punten punkty очки
    点数 分数 점수"""
_KINDS = """type types subtype subtypes supertype archetype kind category class faction suit rarity
    tribe race element tag tags keyword keywords trait traits family school subtitle typ kartentyp
    kategorie klasse fraktion seltenheit categorie classe rarete tipo categoria clase faccion
    rareza raridade rarita palo soort rodzaj тип класс фракция редкость 種類 タイプ 属性 種族
    レアリティ 类型 類型 种类 稀有度 종류 유형 타입"""
# Each meaning's words, with spaces between them. An underscore stands for a space.
_WORDS = {
    "name": """name names nom nombre nome naam navn namn nimi nazwa nazev jmeno nev nume isim
        bezeichnung имя название назва όνομα 名前 名称 名稱 名字 カード名 卡名 牌名 이름 카드명
        שם اسم""",
    "title": """title titles titel titre titulo titolo tytul otsikko rubrik headline heading
        header display_name заголовок タイトル 标题 標題 제목""",
    # It may hold a name, a number, a sentence or a picture.
    "card": """card cards karte carte carta kaart kort kortti karta tarjeta front face tile
        vorderseite recto frente anverso fronte карта карточка カード 卡牌 卡片 카드""",
    "text": """text texts effect effects rule rules ability abilities body oracle instruction
        instructions reminder question prompt content passive trigger effekt effekte regel
        regeln fahigkeit wirkung texte effet effets regle regles capacite texto efecto efeito
        regla reglas regra regras habilidad habilidade testo effetto regole abilita tekst
        teksti efekt działanie zdolnosc szoveg текст эффект ефект способность правила 効果
        テキスト 能力 効能 效果 文本 技能 规则 規則 효과 능력 텍스트""",
    "description": """description desc descr details beschreibung descripcion descricao
        descrizione beschrijving omschrijving beskrivelse beskrivning kuvaus opis popis leiras
        описание опис 説明 描述 说明 說明 설명""",
    "flavor": """flavor flavour fluff lore quote snark story flavortext flavourtext zitat
        ambiance citation ambientacion cita citazione цитата フレーバー フレーバーテキスト 风味
        風味 플레이버""",
    "copies": """copies copy qty quantity count anzahl anz stuck stuckzahl exemplare kopien
        quantite qte exemplaires cantidad cant copias quantidade qtd qtde quantita copie qta
        aantal antal antall maara kpl ilosc pocet darab adet количество кол_во копии кількість
        枚数 数量 數量 张数 張數 매수 수량 장수 number_copies num_copies no_copies n_copies
        nb_copies copies_deck copies_per_deck in_deck number_in_deck count_in_deck qty_in_deck
        copies_in_deck deck_count deck_qty print_qty print_count print_quantity how_many
        nombre_exemplaires nb_exemplaires""",
    # Copies, if the cells are small whole numbers.
    "amount": """amount amt frequency freq occurrences repeat repeats multiplicity duplicates
        duplication dupes times menge liczba nb cnt qnt qnty quant""",
    # Copies, a running number, or a number to print.
    "numbering": "# no nr num number n x nummer numero № номер 番号 编号 編號 序号 번호",
    "deck": """deck decks pile deck_name stapel paquet pioche mazo baraja baralho mazzo stapel
        talia kortlek pakka balicek колода デッキ 山札 牌组 牌組 卡组 牌堆 牌库 덱""",
    "art": """art artwork image images img picture pic illustration illus photo graphic
        portrait sprite icon icons emoji symbol svg png bild grafik abbildung imagen imagem
        immagine ilustracion ilustracao illustrazione icone icono icona afbeelding plaatje kuva
        obraz obrazek ilustracja картинка изображение иллюстрация иконка 画像 イラスト アイコン
        图片 圖片 插图 图标 이미지 그림 아이콘""",
    "file": "file filename files path filepath datei dateiname fichier archivo arquivo ファイル",
    "back": """back backs backside reverse cardback ruckseite verso dos dorso reverso retro
        achterkant baksida rewers рубашка оборот 裏面 裏 背面 卡背 뒷면""",
    "color": """color colour colors colours farbe couleur cor colore kleur farg farve farge
        vari kolor barva szin цвет колір 色 カラー 颜色 顏色 색 색상""",
    "id": """id ids uid uuid guid slug key code ref index idx serial sku row identifier order
        sort kennung codigo codice identifiant""",
    # It may hold rules, where a list has no other text.
    "notes": """note notes remark remarks notiz notizen anmerkung anmerkungen bemerkung
        bemerkungen hinweis remarque remarques nota notas observaciones observacoes opmerking
        opmerkingen notities uwagi notatki poznamka poznamky anteckningar заметки примечание
        примечания 備考 メモ 备注 備註 비고 메모""",
    "private": """comment comments todo to_do designer designers design dev developer internal
        private playtest playtests playtesting feedback changelog artist artists illustrator
        author credit credits copyright license licence attribution version revision rev url
        helper total totals subtotal sum avg average ratio calc formula checksum balancing
        inspiration rationale brief done printed tested implemented approved reviewed proofread
        updated modified created edited wip font fontsize layout template override offset css
        kommentar kommentare kunstler summe gesamt commentaire commentaires artiste auteur
        illustrateur comentario comentarios artista autor commento commenti autore komentarz
        комментарий комментарии художник автор итого コメント 作者 絵師 合計 合计 画师 注释
        작가 합계""",
    # These are private as a whole heading only, and a game's own word in a longer one.
    "work": """status state progress source date changes idea ideas balance print include
        included folder language lang langue sprache enabled export check owner statut etat
        estado stato quelle datum статус ステータス 状态 狀態 상태""",
    "number": f"""{_COSTS} {_SCORES} value attack atk defense defence def health hp life power
        strength str toughness damage dmg speed range level lvl rank tier mana energy gold coins
        armor armour initiative move movement weight wert angriff verteidigung leben starke stufe
        valeur attaque vie force niveau valor ataque defensa defesa vida fuerza nivel valore
        attacco difesa vita forza livello waarde atak атака защита здоровье сила 攻撃力 攻撃 防御
        体力 パワー 攻击 生命 공격력 체력""",
    "label": f"{_KINDS} set expansion group era age phase timing target",
}
# One of these anywhere in a heading decides it. The first wins: "Art notes" are notes.
_IN_A_PHRASE = (
    *("private", "notes", "back", "flavor", "color", "art", "file", "text", "description"),
    *("number", "label"),
)
# These mean the same with or without them: "Card name", "Number of cards", "Nom de la carte".
_IDLE = """card cards the of s karte karten carte cartes carta cartas kaart kort de la du des d del
    della di da der карты карт"""
# These say where words go on a card, and not what they are.
_PLACES = "main sub line text left right"
# A text under one of these means something else without it.
_TIMINGS = "passive trigger"
_BACKDROPS = "background backgrounds bg frame frames border borders overlay template mask"
_COMPOUND = re.compile(r"^(?:karten|kaart|card)(?=.{2})|^カード(?=..)|^卡牌(?=.)|^카드(?=..)")
_UNSPACED = re.compile("[\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff]")


def words_of(text: str) -> list[str]:
    """Splits text such as "flavorText_2" or "Coût" into plain words, in lower case."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:200].replace("º", "o").replace("°", "o"))
    letters = unicodedata.normalize("NFKD", text.casefold().replace("№", "no"))
    return re.findall(r"[^\W\d_]+|#", "".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(32)
def word_set(words: str) -> frozenset[str]:
    """Reads one of our own lists of words, to compare with what `words_of` gives."""
    return frozenset(each for word in words.split() for each in words_of(word))


@lru_cache(1)
def _meanings() -> dict[str, str]:
    pairs = ((word, meaning) for meaning, words in _WORDS.items() for word in words.split())
    return {" ".join(words_of(word)): meaning for word, meaning in pairs}


@lru_cache(4096)
def exact_meaning(heading: str) -> str:
    """Returns a key of _WORDS if the heading is one of its words and little else, or ""."""
    known, idle = _meanings(), word_set(_IDLE)
    words = words_of(re.sub(r"(?<=\S)\s*[(\[].*", "", heading))
    if (phrase := " ".join(words)) in known:
        return known[phrase]
    phrase = " ".join(word for word in words if word not in idle)
    found = known.get(phrase) or known.get(_COMPOUND.sub("", phrase), "")
    # "Card no" numbers the cards, and "No of cards" counts them.
    if (found == "numbering" or phrase == "nombre") and words[-1] in ("cards", "cartes", "cartas"):
        return "copies"
    if found == "numbering" and len(words) > 1:
        return "id"
    return found or ("copies" if phrase in ("# copies", "# in deck") else "")


@lru_cache(4096)
def meaning(heading: str) -> str:
    """As `exact_meaning`, and also for a phrase. "Spell name" has the meaning "some name"."""
    known, words = _meanings(), words_of(heading)
    found = {known.get(word, "") for word in words}
    # InDesign marks a column of pictures with @.
    if heading.startswith("@"):
        return "back" if "back" in found else "art"
    if "private" not in found and (exact := exact_meaning(heading)):
        return exact
    for word in filter(_UNSPACED.search, words):
        found |= {known[each] for each in known if len(each) > 1 and each in word}
    if words and words[-1] in ("id", "uuid", "guid", "slug", "index"):
        return "id"
    # A "Description template" is a text with blanks in it.
    if found & {"text", "description"} and words[-1] == "template":
        found -= {"private"}
    if {"art", "work"} <= found or {"art", "description"} <= found:
        return "private"
    # The URL of a picture is the picture.
    if "url" in words and found & {"art", "back", "card"}:
        found -= {"private"}
    if first := next((each for each in _IN_A_PHRASE if each in found), ""):
        return first
    return "some name" if found & {"name", "title"} else ""


def is_flavor(heading: str) -> bool:
    """Says whether a column of text is there for the mood, and holds no rules."""
    return meaning(heading) == "flavor"


def _has_only(heading: str, words: str) -> bool:
    own = set(words_of(heading)) - word_set(_IDLE) - word_set(_PLACES)
    return bool(own) and own <= word_set(words)


def is_kind(heading: str) -> bool:
    """Says whether the cells speak for themselves, as under Type but not under Weakness type."""
    return _has_only(heading, _KINDS) or exact_meaning(heading) == "color"


def is_any_text(heading: str) -> bool:
    """Says whether a heading tells a player nothing, as Rules text does and When played doesn't."""
    words = set(words_of(heading)) - word_set(_IDLE) - word_set(_PLACES)
    known = (_meanings().get(word) in ("text", "description") for word in words)
    return exact_meaning(heading) == "notes" or (all(known) and not words & word_set(_TIMINGS))


def is_backdrop(heading: str) -> bool:
    """Says whether a column's pictures lie behind or around a card's own."""
    return not word_set(_BACKDROPS).isdisjoint(words_of(heading))


def is_cost(heading: str) -> bool:
    return not word_set(_COSTS).isdisjoint(words_of(heading))


def is_score(heading: str) -> bool:
    return _has_only(heading, f"{_SCORES} victory")


def also_means(heading: str, wanted: str) -> bool:
    return any(_meanings().get(word) == wanted for word in words_of(heading))
