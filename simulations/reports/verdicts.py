"""The sentences that a report leads with: what changed most, and by how much."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from rules.engine.words import capitalized, counted, listed
from simulations.play.metrics import Target
from simulations.reports.effects import Estimate, by_size, without_mirrors
from simulations.wording import (
    MOST_NAMED,
    Report,
    figure,
    figures,
    is_cooperative,
    leading_metric,
    named,
    parts,
    what_would_tell,
    wins_label,
)

# A figure's name, its label, and whether it is a share.
Label = Sequence[Any]

# How many clear changes are spelt out after the largest.
ALSO = 3

_PHRASES = {
    "turns": ("length", "turns", "are", "longer", "shorter"),
    "score": ("score", "points", "score", "more", "less"),
}


def _cut_off(report: Report) -> str:
    return figure(report["cut_off"], share=True)


def _cut_offs(base: Report, other: Report) -> str:
    return f" The share cut off is {_cut_off(other)}, against {_cut_off(base)}."


def _roles(report: Report) -> str:
    """Says how often each side wins, in a game whose sides are dealt as roles."""
    said = []
    for side in report.get("shifting_sides", ()):
        roles = [report["components"][each] for each in side]
        if wins := max(roles, key=lambda each: each["used"]["value"])["wins"]:
            names = listed([each["name"] for each in roles], "and", MOST_NAMED)
            said.append(f"the side of {names} wins {figure(wins, share=True)}")
    return f"{capitalized('; '.join(said))}. " if said else ""


def headline(report: Report) -> str:
    metrics = report["metrics"]
    score = f"score {figure(metrics['score'])} and " if leading_metric([report]) == "score" else ""
    won = ""
    if is_cooperative(report):
        label = wins_label(report["teams"][0], report["players"])
        won = f"{label} {figure(report['seat_wins'][0], share=True)} of games. "
    unwon = ""
    if report.get("draws", {}).get("value") and not won:
        if report["players"] > 1:
            unwon = f" Nobody wins {figure(report['draws'], share=True)} of games."
        elif report["draws"]["value"] < 1 or not score:
            unwon = f" The player fails to win {figure(report['draws'], share=True)} of games."
    return (
        f"{won}{_roles(report)}Games {score}last {figure(metrics['turns'])} turns on average, and "
        f"{_cut_off(report)} are cut off.{unwon}"
    )


def _amount(difference: Estimate, share: bool) -> str:
    """Formats a clear difference without its sign, as "6.9 higher (6.7 to 7.1)"."""
    sign = 1 if difference["verdict"] == "higher" else -1
    low, high = sorted([sign * difference["low"], sign * difference["high"]])
    size = {"value": sign * difference["value"], "low": low, "high": high}
    value, interval = (part.replace("+", "") for part in parts(size, share, signed=True))
    if phrase := _PHRASES.get(difference["metric"]):
        unit = phrase[1].removesuffix("s" * (value == "1"))
        return f"{value} {unit} {phrase[3 if sign > 0 else 4]} ({interval})"
    # Beside a score, bare "points" would be read as the game's own points.
    value = value.replace("points", "percentage points")
    return f"{value} {difference['verdict']} ({interval})"


def _in_brief(difference: Estimate, label: str, share: bool) -> str:
    phrase = _PHRASES.get(difference["metric"])
    subject = f"games {phrase[2]}" if phrase else f"“{label}” is"
    return f"{subject} {_amount(difference, share)}"


def _clear(base: Report, other: Report, changes: Sequence[Estimate], labels: Any) -> str:
    first, *others = changes
    name = first["metric"]
    label, share = labels[name]
    if name in _PHRASES:
        text = f"Games of {other['variant']} {_PHRASES[name][2]} {_amount(first, share)} than "
        text += f"those of {base['variant']}."
    else:
        ours, theirs = (parts(named(each)[name], share)[0] for each in (other, base))
        text = f"“{label}” is {_amount(first, share)} in {other['variant']} than in "
        text += f"{base['variant']}: {ours} against {theirs}."
    # A cut-off game counts at the limit, so a length means little without that share.
    lengthy = any(each["metric"] == "turns" for each in changes[: ALSO + 1])
    cut_off = _cut_offs(base, other) * (lengthy and name != "cut_off")
    others = [each for each in others if not (cut_off and each["metric"] == "cut_off")]
    also = [_in_brief(each, *labels[each["metric"]]) for each in others[:ALSO]]
    if more := len(others[ALSO:]):
        also.append(f"and {counted(more, 'more figure')} changed")
    more_text = f" Also, {'; '.join(also)}." * bool(also)
    return text + (cut_off + more_text if name == "turns" else more_text + cut_off)


def _unclear(base: Report, other: Report, differences: Sequence[Estimate], labels: Any) -> str:
    """Describes a comparison that found no clear difference.

    It quotes the leading metric, unless that did not move at all and another figure did.
    """
    usual = next(each for each in differences if each["metric"] == leading_metric([base, other]))
    moved = [each for each in by_size(base, other, differences) if each["value"]]
    shown = moved[0] if moved and not usual["value"] else usual
    label, share = labels[shown["metric"]]
    quality, unit = _PHRASES.get(shown["metric"], (f"“{label}”", ""))[:2]
    amount = f"{figure(shown, share, signed=True)} {unit}".strip()
    return (
        f"Games of {other['variant']} differ in {quality} from those of {base['variant']} by no "
        f"clear amount: {amount}; {what_would_tell(shown)}"
        f"{', if it is real' * bool(shown.get('more_games'))}. "
        f"None of the {len(differences) - 1} other figures clearly differs either."
        f"{_cut_offs(base, other)}"
    )


def _comparison(base: Report, other: Report, differences: Sequence[Estimate]) -> str:
    labels = {name: (label, share) for name, label, share, _ in figures(other)}
    changes = by_size(base, other, [each for each in differences if each["verdict"] != "unclear"])
    return (_clear if changes else _unclear)(base, other, changes or differences, labels)


def headlines(reports: Sequence[Report], differences: Sequence[Estimate]) -> list[str]:
    if len(reports) == 1:
        return [headline(reports[0])]
    return [
        _comparison(reports[0], other, [each for each in differences if each["variant"] == index])
        for index, other in enumerate(reports[1:], 1)
    ]


def _range(candidates: Mapping[str, Mapping[str, Estimate]], label: Label, clear: bool) -> str:
    name, title, share = label
    found = {each: own[name] for each, own in candidates.items() if name in own}
    low, high = (pick(found, key=lambda each: found[each]["value"]) for pick in (min, max))
    text = f"{title}: {figure(found[low], share)} in all."
    if low != high:
        text = f"{title}: lowest with {low}, at {figure(found[low], share)}; "
        text += f"highest with {high}, at {figure(found[high], share)}."
        text += "" if clear else " That may be luck alone."
    worst = max((each["cut_off"] for each in candidates.values()), key=lambda each: each["value"])
    if name.endswith("turns") and worst["value"]:
        text += f" Up to {figure(worst, share=True)} of games are cut off."
    return text


def ranges(
    candidates: Mapping[str, Mapping[str, Estimate]],
    labels: Mapping[str, Label],
    changed: Sequence[str],
    asked: str,
) -> list[str]:
    """Describes how the most `changed` figures, and the `asked` one, range over the candidates."""
    shown = list(dict.fromkeys([*without_mirrors(changed)[:ALSO], asked]))
    lines = [
        _range(candidates, labels[name], name.removeprefix("median_") in changed) for name in shown
    ]
    if not changed:
        lines[0] = f"No figure clearly differs among these. {lines[0]}"
    if others := [f"“{labels[n][1]}”" for n in without_mirrors(changed) if n not in shown]:
        lines.append(f"Also clearly changed: {listed(others, 'and', MOST_NAMED)}.")
    return lines


def _in_a_sentence(target: Target) -> str:
    label = target.metric.label.removesuffix(", on average")
    return label[0].lower() + label[1:] if target.card else label.lower()


def best(
    result: Mapping[str, Any],
    targets: Sequence[Target],
    reports: Sequence[Report],
    differences: Sequence[Estimate],
) -> list[str]:
    """Writes a search's verdict, from the run of its best beside the unchanged variant."""
    found, tries = result["best"], f"Not reached in {len(result['trials']):,} tries"
    which = "the targets" if len(targets) > 1 else "the target"
    if found["changes"]:
        changes = counted(found["changes"], "change")
        leads = {
            "met": f"Found: the best meets {which}, with {changes}. On fresh seeds it",
            "unclear": f"Unclear: the best, with {changes}, may or may not meet {which}. On fresh "
            "seeds it",
            "missed": f"{tries}. On fresh seeds the nearest",
        }
    else:
        none = "no change did clearly better. On fresh seeds it"
        leads = {
            "met": f"No change is needed: this version meets {which}. On fresh seeds it",
            "unclear": f"Unclear: this version may or may not meet {which}, and {none}",
            "missed": f"{tries}: this version misses {which}, and {none}",
        }
    gives = "; ".join(
        f"{_in_a_sentence(target)} "
        f"{figure(each, target.metric.share) if each['value'] is not None else 'unknown'}"
        f", against a target of {target}"
        for target, each in zip(targets, found["targets"], strict=True)
    )
    line = f"{leads[found['verdict']]} gives {gives}."
    if reports[1]["cut_off"]["value"] and any(t.metric.name.endswith("turns") for t in targets):
        line += f" The share cut off is {_cut_off(reports[1])}."
    if not found["changes"]:
        return [line]
    if all(each["verdict"] == "met" for each in reports[0]["targets"]):
        line += f" On these seeds the unchanged version meets {which} as well."
    pair = [{**reports[0], "variant": "this version"}, {**reports[1], "variant": "the best"}]
    return [line, *headlines(pair, differences)]


def ladder(result: Mapping[str, Any], solo: bool) -> list[str]:
    """Writes a ladder's verdict. Bots may come in any order, so a clear loss shows skill too."""
    matches, share = result["rungs"], result["share"]
    order = list(dict.fromkeys([matches[0]["against"], *(each["bot"] for each in matches)]))
    gains, losses = ([e for e in matches if e["verdict"] == v] for v in ("higher", "lower"))
    shown = max(
        gains or losses or matches,
        key=lambda e: (e["against"] == order[0], e["value"] * (-1 if losses and not gains else 1)),
    )
    lead = "Skill matters" if gains or losses else "These games show no clear gain from skill"
    bot, other = shown["bot"], shown["against"]
    got = f"{'wins' if share else 'scores'} {figure(shown, share)}"
    even = f"{shown['even']:.0%}" if share else f"{shown['even']:,.1f}"
    lines = [
        f"{lead}: {bot} {got}, against {even} for {other}."
        if solo
        else f"{lead}: one {bot} bot among {other} ones {got} of games, where an equal player "
        f"wins {even}."
    ]
    if losses:
        weaker = listed(
            [f"{each['bot']} is weaker than {each['against']}" for each in losses],
            "and",
            MOST_NAMED,
        )
        lines.append(f"The bots are not in order of strength: {weaker}.")
    elif gains and len(order) > 2:
        paid = [each["bot"] for each in gains if (each["against"], each["bot"]) in pairwise(order)]
        lines.append(
            f"{len(paid)} of the {len(order) - 1} steps up the ladder clearly paid off"
            + (f": to {listed(paid, 'and')}." if paid else ".")
        )
    return lines


def fights(result: Mapping[str, Any], number: int) -> str:
    """Says which cards won most and least in one set of an all-against-all study."""
    ranked = sorted(result["sets"][number]["fighters"], key=lambda each: -each["wins"])
    names, shares = ([each[part] for each in ranked] for part in ("name", "win_share"))
    text = (
        f"{names[0]} won most: {figure(shares[0], share=True)} of its fights. "
        f"{names[-1]} won least: {figure(shares[-1], share=True)}."
    )
    if shares[1]["high"] >= shares[0]["low"]:
        text += f" {names[1]} is too close to the top to tell apart."
    if len(ranked) > 2 and shares[-2]["low"] <= shares[-1]["high"]:
        text += f" {names[-2]} is too close to the bottom to tell apart."
    if len(result["sets"]) > 1:
        text = f"In set {number}{', the unchanged one' * (not number)}, {text}"
    return text
