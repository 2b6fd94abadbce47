"""Says what a player is to do, in words made from the labels, where the rules give no prompt."""

import re
from collections.abc import Mapping

from rules.engine.words import capitalized
from rules.workshop.compiler.code import Choice, Site
from rules.workshop.machine import layout
from rules.workshop.machine.limits import MAX_LABEL
from rules.workshop.showing.asking import Asking
from rules.workshop.showing.taps import thing_kind
from rules.workshop.showing.wording import ARTICLE, shortened

# A phone shows about this much in two lines.
LONGEST = 80
_NOUNS = {"zone": "pile"}
# "An upgrade", but "a unit".
_VOWEL = re.compile("[aeio]|u(?![^aeiou][aeiou])")


def _gist(
    site: Site, fixed: Mapping[int, str], nouns: Mapping[int, str], card: str = "card"
) -> str:
    """Words all of a site's options at once: "Buy {card} for {card.cost}" is "Buy a card".

    `fixed` has the words for the values that they share, and `nouns` what their cards are called.
    """
    text, said_a_thing, end = "", False, 0
    for piece in site.template:
        if isinstance(piece, str):
            text += piece
            continue
        said = site.said[piece]
        kind = "" if said.column not in ("", "name") else thing_kind(said.slot.type)
        if piece in fixed:
            text += fixed[piece]
        elif kind:
            noun = nouns.get(piece, card) if kind == "card" else _NOUNS.get(kind, kind)
            # A class's name may have any plural.
            many = "dice" if kind == "die" else f"{card if kind == 'card' else noun}s"
            one = f"{'an' if _VOWEL.match(noun) else 'a'} {noun}"
            text = ARTICLE.sub("", text) + (many if said.slot.type.kind == "list" else one)
            said_a_thing = True
        elif said_a_thing:
            text = text[:end]
            break
        elif text.strip():
            text = text.rstrip(" :") + "…"
            break
        else:
            text += "…"
        end = len(text)
    if not any(isinstance(piece, str) and piece.strip() for piece in site.template):
        return "Choose one" if text.strip("… ") == "" else f"Choose {text}"
    return text.strip().removesuffix(".")


def _alternatives(phrases: list[str]) -> str:
    first, *others = dict.fromkeys(phrases)
    # "I", "VP" and a card's name keep their capitals.
    lowered = [
        each[0].lower() + each[1:] if each[1:2].islower() else each for each in others if each
    ]
    *most, last = first, *lowered
    return capitalized(", ".join([*most, f"or {last}"]) if most else last)


def decision_of(choice: Choice, prompt: Site | None, noun: str) -> str:
    """Names a choice by a fixed prompt, or by all the labels that it may ever have: no secret."""
    text = "".join(map(str, prompt.template)) if prompt and not prompt.said else ""
    if 0 < len(text) <= LONGEST // 2 and not set(text[:-1]) & set(".?!") and text[-1] != "?":
        return text.rstrip(".!:")
    phrases = [_gist(site, {}, {}, noun) for site in choice.sites if site.kind == "option"]
    del phrases[LONGEST:]
    while len(phrases) > 1 and len(_alternatives(phrases)) > LONGEST:
        phrases.pop()
    return _alternatives(phrases)[:LONGEST]


def _from_labels(asking: Asking) -> str:
    phrases = []
    for site in dict.fromkeys(option.site for option in asking.open.values()):
        if site.kind == "done" and len(asking.open) > 1:
            continue
        options, varying = asking.kinds[site], asking.varying(site)
        words = asking.words(options[0])
        fixed = {at: each for at, each in enumerate(words) if at not in varying}
        nouns = {
            at: asking.sight.class_noun([option.values[at] for option in options])
            for at in varying
            if site.said[at].slot.type.kind == "card"
        }
        label = asking.label(options[0]).removesuffix(".")
        phrases.append(_gist(site, fixed, nouns) if varying else label)
    text = _alternatives(phrases)
    if len(phrases) == 1:
        return f"{text} Choose below" if text.endswith("…") else text
    return text if len(text) <= LONGEST else "Choose what to do"


def _due(asking: Asking) -> str:
    least, most = asking.least, asking.most
    if least == most:
        return f"Pick {most}."
    if most == len(asking.options) - 1:
        return f"Pick {least} or more." if least else "Pick any number."
    return f"Pick {f'{least} to' if least else 'up to'} {most}."


def prompt_of(asking: Asking) -> str:
    text = asking.note(layout.PROMPT) or shortened(_from_labels(asking), MAX_LABEL)
    text += "." if text[-1].isalnum() or text[-1] in ")\x03" else ""
    return f"{text} {_due(asking)}" if asking.several and asking.most else text
