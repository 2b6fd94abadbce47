"""Chooses the tabs that hold cards. Each of the others gets the reason why it is left out."""

import re
from collections.abc import Mapping, Sequence

from rules.sheets.columns import STANDARD
from rules.sheets.headers import field_for, own_column
from rules.sheets.lists.contents import Contents, plain
from rules.sheets.lists.headings import exact_meaning, word_set, words_of
from rules.sheets.lists.roles import Role
from rules.sheets.lists.sources import Source
from rules.sheets.sheet import Sheet

NO_LIST = "no card list"
_ASIDES = """notes note readme read me about info help instructions rules rulebook changelog change
    changes log history todo to do stats statistics summary overview totals analysis balance
    balancing calc calcs calculations math maths pivot chart charts legend key glossary keywords
    icons symbols colors colours fonts lookup lookups lists dropdowns validation config settings
    defines variables constants template templates credits feedback playtest playtests playtesting
    reference meta metadata notizen regeln anleitung statistik legende regles notas reglas resumen
    regole メモ ルール 説明 说明 备注 规则"""
_OLD = """old older backup bak archive archived cut unused scrapped scrap removed deprecated retired
    rejected graveyard trash obsolete ideas alt alte archiv ideen idees ボツ"""
_DOUBLES = "copy kopie copie copia all master combined print export output nandeck squib v version"
_IDLE = ("card", "cards", "game", "design", "designer", "list", "sheet", "tab", "and", "of", "v")
_UNNAMED = re.compile(
    r"(?i)(sheet|tabelle|feuille?|hoja|foglio|planilha|blad|лист|シート|工作表) ?\d+"
)


def _says(name: str, words: str) -> bool:
    own = set(words_of(name)).difference(_IDLE)
    return bool(own) and own <= word_set(words)


def _headings(source: Source) -> set[str]:
    return {own_column(c.title) for table in source.tables for c in table.columns if c.title}


def _cells(source: Source, *roles: Role) -> set[str]:
    columns = (column for table in source.tables for column in table.with_role(*roles))
    return {plain(cell) for column in columns for cell in column.cells if cell}


def _is_plainly_a_list(source: Source) -> bool:
    strong = ("name", "title", "card", "text", "description", "copies", "art")
    return any(exact_meaning(heading) in strong for heading in _headings(source))


def _is_named(source: Source, sheet: Sheet) -> bool:
    return own_column(source.tab).removesuffix("s") == sheet.name.casefold().removesuffix("s")


def _no_cards(source: Source, others: Sequence[Source]) -> bool:
    """Says whether a tab is plainly something else, beside the `others` of its workbook."""
    lists = [each for each in others if _is_plainly_a_list(each) and not _says(each.tab, _ASIDES)]
    headings = _headings(source)
    if any(len(headings & _headings(each)) > max(len(_headings(each)) / 2, 1) for each in lists):
        return False
    if _says(source.tab, _ASIDES):
        counted = _cells(source, "copies") and _cells(source, "text") and _cells(source, "name")
        return not counted and any(not _says(each.tab, _ASIDES) for each in others)
    # A summary counts the cards of each type or deck.
    kinds = {cell for each in others for cell in (plain(each.tab), *_cells(each, "label", "deck"))}
    words = _cells(source, "name", "label", "deck")
    if words and len(words & kinds) > len(words) / 2 and not _cells(source, "text", "art"):
        return any(_cells(each, "name", "text") - words for each in others)
    if not lists:
        return False
    columns = (column for table in source.tables for column in table.columns[:1])
    if any(Contents(column.cells).dates for column in columns):
        return True
    if _is_plainly_a_list(source):
        return False
    headed = any(table.headed for table in source.tables)
    return not _cells(source, "name", "text", "art", "label") or bool(
        not headed and _UNNAMED.fullmatch(source.tab)
    )


def _repeats(source: Source, others: Sequence[Source]) -> bool:
    """Says whether a tab such as "Copy of Spells" or "All" has the cards that others have."""
    hints = word_set(_DOUBLES) | word_set(_OLD)
    if not (hints.intersection(words_of(source.tab)) or re.search(r"\(\d+\)$", source.tab)):
        return False
    own = _cells(source, "name") or _cells(source, "text")
    elsewhere = {cell for each in others for cell in _cells(each, "name", "text")}
    return len(own & elsewhere) >= 0.7 * len(own) > 0


def _declared(source: Source, sheet: Sheet) -> int:
    fields = {field_for(heading, sheet.row) for heading in _headings(source)}
    return len(fields & sheet.row.model_fields.keys() - STANDARD.keys())


def _misfit(source: Source, others: Sequence[Source], sheet: Sheet, beside: Sequence[Sheet]) -> str:
    own = _declared(source, sheet)
    if any(_declared(each, sheet) > 2 * own for each in others):
        return "other columns"
    better = [each.name for each in beside if _declared(source, each) > max(own, 2)]
    taken = any(_is_named(each, sheet) or _declared(each, sheet) >= own for each in others)
    return f"the columns of the sheet {better[0]}" if better and taken else ""


def choose_tabs(
    sources: Sequence[Source], sheet: Sheet, beside: Sequence[Sheet], ticks: Mapping[str, bool]
) -> None:
    """Sets the `reason` of each of one file's tabs that is not to be read."""
    for source in sources:
        other = next((each.name for each in beside if _is_named(source, each)), "")
        if source.tab in ticks:
            source.reason = "" if ticks[source.tab] else "as chosen"
        elif other and not _is_named(source, sheet):
            source.reason = f"the sheet {other}"
        elif source.refusal and not _is_named(source, sheet):
            source.reason = source.refusal.problems[0].message.rstrip(".")
        elif not source.rows and not source.refusal:
            source.reason = "no rows"
        elif source.hidden:
            source.reason = "hidden"
    for source in sources:
        others = [each for each in sources if each is not source and not each.reason]
        if source.reason or source.tab in ticks or _is_named(source, sheet) or not others:
            continue
        if _no_cards(source, others):
            source.reason = NO_LIST
        elif _says(source.tab, _OLD):
            source.reason = "named like cards that are not in use"
        elif _repeats(source, others):
            source.reason = "it repeats other tabs"
        else:
            source.reason = _misfit(source, others, sheet, beside)
    if all(source.reason for source in sources):
        # The best of them is read, or its refusal says what is wrong.
        left = [each for each in sources if each.tab not in ticks and (each.rows or each.refusal)]
        mine = [each for each in left if not any(_is_named(each, other) for other in beside)]
        if named := [each for each in sources if _is_named(each, sheet) and each.tab not in ticks]:
            left = mine = named
        if mine or len(sources) == len(left) == 1:
            max(mine or left, key=lambda each: (_is_plainly_a_list(each), each.rows)).reason = ""
