"""The sentences that a report leads with: what changed most, and by how much."""

from collections.abc import Mapping, Sequence
from typing import Any

from simulations.effects import Estimate, by_size, without_mirrors
from simulations.wording import (
    Report,
    counted,
    figure,
    figures,
    leading_metric,
    listed,
    named,
    parts,
    what_would_tell,
)

# A figure's name, its label, and whether it is a share.
Label = Sequence[Any]

# Of the further clear changes, so many are spelt out.
ALSO = 3

_PHRASES = {
    "turns": ("length", "turns", "are", "longer", "shorter"),
    "score": ("score", "points", "score", "more", "less"),
}


def _cut_off(report: Report) -> str:
    return figure(report["cut_off"], share=True)


def headline(report: Report) -> str:
    metrics = report["metrics"]
    score = f"score {figure(metrics['score'])} and " if leading_metric([report]) == "score" else ""
    return (
        f"Games {score}last {figure(metrics['turns'])} turns on average, and "
        f"{_cut_off(report)} are cut off."
    )


def _amount(difference: Estimate, share: bool) -> str:
    """A clear difference without its sign, as "6.9 higher (6.7 to 7.1)"."""
    sign = 1 if difference["verdict"] == "higher" else -1
    low, high = sorted([sign * difference["low"], sign * difference["high"]])
    size = {"value": sign * difference["value"], "low": low, "high": high}
    value, interval = (part.replace("+", "") for part in parts(size, share, signed=True))
    if phrase := _PHRASES.get(difference["metric"]):
        return f"{value} {phrase[1]} {phrase[3 if sign > 0 else 4]} ({interval})"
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
    also = [_in_brief(each, *labels[each["metric"]]) for each in others[:ALSO]]
    if more := len(others[ALSO:]):
        also.append(f"and {counted(more, 'more figure')} changed")
    return f"{text} Also, {'; '.join(also)}." if also else text


def _unclear(base: Report, other: Report, differences: Sequence[Estimate], labels: Any) -> str:
    """It speaks of the usual figure, unless that stood still while another moved."""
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
    )


def _comparison(base: Report, other: Report, differences: Sequence[Estimate]) -> str:
    labels = {name: (label, share) for name, label, share, _ in figures(other)}
    changes = by_size(base, other, [each for each in differences if each["verdict"] != "unclear"])
    text = (_clear if changes else _unclear)(base, other, changes or differences, labels)
    # A cut-off game counts at the limit, so a length means little without this share.
    if not changes or any(each["metric"] == "turns" for each in changes[: ALSO + 1]):
        text += f" The share cut off is {_cut_off(other)}, against {_cut_off(base)}."
    return text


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
    """Of many candidates by name: the figures that `changed` most, and the one `asked` about."""
    shown = list(dict.fromkeys([*without_mirrors(changed)[:ALSO], asked]))
    lines = [
        _range(candidates, labels[name], name.removeprefix("median_") in changed) for name in shown
    ]
    if not changed:
        lines[0] = f"No figure clearly differs among these. {lines[0]}"
    if others := [f"“{labels[n][1]}”" for n in without_mirrors(changed) if n not in shown]:
        lines.append(f"Also clearly changed: {listed(others)}.")
    return lines
