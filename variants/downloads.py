"""A version's sheets and its variant file, as downloads."""

from django.http import HttpResponse, HttpResponseBase
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from rules.problems import Refused, quoted, suggestion
from rules.rulesets import sheet_named
from rules.sheets.columns import COLUMNS
from rules.sheets.writing import FORMATS, WORKBOOK_FORMATS, sheet_file, workbook
from variants.models import Version
from variants.packing import variant_file
from variants.streams import streamed


def attachment_header(version: Version, ending: str) -> str:
    name = slugify(version.variant.name, allow_unicode=True) or version.variant.game
    return content_disposition_header(True, f"{name}-v{version.number}{ending}") or "attachment"


def _download(content: bytes, kind: str, version: Version, ending: str) -> HttpResponse:
    headers = {"Content-Disposition": attachment_header(version, ending)}
    return HttpResponse(content, content_type=kind, headers=headers)


def variant_download(version: Version) -> HttpResponseBase:
    parts, size = variant_file(version.variant.name, version.ruleset)
    name = attachment_header(version, ".toml")
    return streamed(
        parts, "application/toml", {"Content-Disposition": name, "Content-Length": str(size)}
    )


def sheet_download(version: Version, name: str, kind: str) -> HttpResponse:
    """Returns one sheet as a file. The name "all" gives a workbook of every sheet."""
    if kind not in FORMATS:
        raise Refused(f"There is no format {quoted(kind)}. {suggestion(kind, FORMATS)}")
    ruleset, columns = version.ruleset, version.ruleset.text(COLUMNS)
    if name == "all" and kind in WORKBOOK_FORMATS and ruleset.sheets:
        sheets = [(sheet, ruleset.all_rows(sheet.name)) for sheet in ruleset.game.sheets]
        return _download(workbook(sheets, kind, columns), FORMATS[kind], version, f".{kind}")
    content = sheet_file(sheet_named(ruleset.game, name), ruleset.all_rows(name), kind, columns)
    return _download(content, FORMATS[kind], version, f"-{name}.{kind}")
