"""Writes a PDF straight to a file, a page at a time, so that memory does not grow."""

import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any
from urllib.parse import unquote

from PIL import Image
from PIL.PdfParser import IndirectReference, PdfBinary, PdfDict, PdfName, PdfParser

from cards.export.pdf.letters import ASCENT, DESCENT, UNITS, Advance
from cards.export.pdf.page import PER_FONT, Alphabet, Edges, Page, image_name
from rules.drawing.faces import DPI
from variants.stored_files import read

_POINTS = 72 / DPI
_CHARACTER_MAP = """\
/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
{}
endcmap CMapName currentdict /CMap defineresource pop end end"""
# A character map lists at most this many codes in one block.
_PER_BLOCK = 100


def _text(words: str) -> PdfBinary:
    """Pillow's own strings leave a carriage return unescaped, and that is half of many letters."""
    return PdfBinary(f"\ufeff{words}".encode("utf-16-be", "replace"))


def _rectangle(edges: Edges, page: Page, more: float = 0) -> list[float]:
    (left, top, right, bottom), (width, height) = edges, page.size
    across = max(left - more, 0), min(right + more, width)
    up = max(height - bottom - more, 0), min(height - top + more, height)
    return [round(side * _POINTS, 3) for side in (across[0], up[0], across[1], up[1])]


class PdfFile:
    def __init__(self, output: IO[bytes], title: str, subject: str) -> None:
        self._pdf = pdf = PdfParser(f=output, mode="w+b")
        pdf.start_writing()
        pdf.write_header()
        pdf.info.update(Title=_text(title), Subject=_text(subject), Creator="Playbench")
        pdf.pages_ref, self._fonts = pdf.next_object_id(0), pdf.next_object_id(0)
        self._images: dict[str, IndirectReference] = {}
        self._anchors: dict[str, list[Any]] = {}
        self._bookmarks: list[tuple[str, list[Any]]] = []
        # Links are written last, since one may lead to a later page.
        self._links: list[tuple[IndirectReference, str, list[float]]] = []
        self.alphabet = Alphabet("F")
        # Pages that were set earlier bring their own.
        self.alphabets = [self.alphabet]

    @property
    def pages(self) -> int:
        return len(self._pdf.pages)

    @contextmanager
    def page(self, size: tuple[float, float]) -> Iterator[Page]:
        yield (page := Page(size))
        self.add(page)

    def add(self, page: Page) -> None:
        pdf, whole = self._pdf, (0, 0, *page.size)
        images = {image_name(each): self._image(each) for each in page.images}
        links = [(pdf.next_object_id(0), to, _rectangle(at, page)) for to, at in page.links]
        start = f"{_POINTS} 0 0 {-_POINTS} 0 {page.size[1] * _POINTS:.3f} cm"
        reference = pdf.write_obj(
            None,
            Type=PdfName("Page"),
            Parent=pdf.pages_ref,
            MediaBox=_rectangle(whole, page),
            TrimBox=_rectangle(page.trim or whole, page),
            BleedBox=_rectangle(page.trim or whole, page, page.bleed),
            Resources=PdfDict(XObject=PdfDict(images), Font=self._fonts),
            Contents=self._packed("\n".join([start, *page.steps]).encode()),
            Annots=[link[0] for link in links] or None,
        )
        pdf.pages.append(reference)
        self._links += links
        for words, level, anchor, top in page.headings:
            place = [reference, PdfName("XYZ"), None, round((page.size[1] - top) * _POINTS), None]
            self._anchors.setdefault(anchor, place)
            self._bookmarks += [(words, place)] if level <= 1 else []

    def close(self, duplex: bool) -> None:
        pdf = self._pdf
        fonts = {name: font for each in self.alphabets for name, font in self._fonts_of(each)}
        pdf.write_obj(self._fonts, PdfDict(fonts))
        for link in self._links:
            self._link(*link)
        pdf.write_obj(pdf.pages_ref, Type=PdfName("Pages"), Count=self.pages, Kids=pdf.pages)
        sides = PdfName("DuplexFlipLongEdge" if duplex else "Simplex")
        root = pdf.write_obj(
            None,
            Type=PdfName("Catalog"),
            Pages=pdf.pages_ref,
            Outlines=self._outline() if self._bookmarks else None,
            Version=PdfName("1.7"),
            ViewerPreferences=PdfDict(PrintScaling=PdfName("None"), Duplex=sides),
        )
        pdf.write_xref_and_trailer(root)
        pdf.close()

    def _packed(self, content: bytes, **more: Any) -> IndirectReference:
        packed = zlib.compress(content)
        return self._pdf.write_obj(None, stream=packed, Filter=PdfName("FlateDecode"), **more)

    def _image(self, stored: str) -> IndirectReference:
        if stored in self._images:
            return self._images[stored]
        content, is_jpeg = read(stored), stored.endswith(".jpg")
        image = Image.open(io.BytesIO(content))
        about: dict[str, Any] = {"Type": PdfName("XObject"), "Subtype": PdfName("Image")}
        about |= {"Width": image.width, "Height": image.height, "BitsPerComponent": 8}
        rgb = {**about, "ColorSpace": PdfName("DeviceRGB")}
        if is_jpeg:
            made = self._pdf.write_obj(None, stream=content, Filter=PdfName("DCTDecode"), **rgb)
        else:
            alpha = image.getchannel("A").tobytes()
            mask = self._packed(alpha, ColorSpace=PdfName("DeviceGray"), **about)
            made = self._packed(image.convert("RGB").tobytes(), SMask=mask, **rgb)
        self._images[stored] = made
        return made

    def _fonts_of(self, alphabet: Alphabet) -> Iterator[tuple[str, IndirectReference]]:
        letters = list(alphabet.letters)
        for number, start in enumerate(range(0, len(letters), PER_FONT)):
            yield f"{alphabet.name}{number}", self._font(letters[start : start + PER_FONT])

    def _font(self, letters: Sequence[Advance]) -> IndirectReference:
        """Writes a Type 3 font, whose letters are drawings, with the character that each means."""
        drawings, boxes, meanings = {}, [], []
        for code, (letter, width) in enumerate(letters, 1):
            left, bottom, right, top = letter.bounds
            boxes.append((min(left, 0), min(bottom, DESCENT), max(right, width), max(top, ASCENT)))
            start = " ".join(map(str, (width, 0, *boxes[-1], "d1")))
            # An outline is too short to be worth packing.
            drawing = f"{start}\n{letter.outline}".encode()
            drawings[f"g{code}"] = self._pdf.write_obj(None, stream=drawing)
            meanings.append(f"<{code:02x}> <{letter.text.encode('utf-16-be', 'replace').hex()}>")
        blocks = (meanings[at : at + _PER_BLOCK] for at in range(0, len(meanings), _PER_BLOCK))
        listed = "\n".join(f"{len(b)} beginbfchar\n{' '.join(b)}\nendbfchar" for b in blocks)
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return self._pdf.write_obj(
            None,
            Type=PdfName("Font"),
            Subtype=PdfName("Type3"),
            FontBBox=[min(lefts), min(bottoms), max(rights), max(tops)],
            FontMatrix=[1 / UNITS, 0, 0, 1 / UNITS, 0, 0],
            CharProcs=PdfDict(drawings),
            Encoding=PdfDict(Differences=[1, *map(PdfName, drawings)]),
            FirstChar=1,
            LastChar=len(letters),
            Widths=[width for _, width in letters],
            ToUnicode=self._packed(_CHARACTER_MAP.format(listed).encode()),
            Resources=PdfDict(),
        )

    def _link(self, reference: IndirectReference, address: str, rectangle: list[float]) -> None:
        outside = PdfDict(S=PdfName("URI"), URI=PdfBinary(address.encode()))
        within = address.startswith("#")
        self._pdf.write_obj(
            reference,
            Type=PdfName("Annot"),
            Subtype=PdfName("Link"),
            Rect=rectangle,
            Border=[0, 0, 0],
            Dest=self._anchors.get(unquote(address[1:])) if within else None,
            A=None if within else outside,
        )

    def _outline(self) -> IndirectReference:
        pdf = self._pdf
        root, *items = (pdf.next_object_id(0) for _ in range(len(self._bookmarks) + 1))
        around = zip(self._bookmarks, items, [None, *items], [*items[1:], None], strict=False)
        for (words, place), item, before, after in around:
            pdf.write_obj(
                item, Title=_text(words), Parent=root, Dest=place, Prev=before, Next=after
            )
        return pdf.write_obj(root, First=items[0], Last=items[-1], Count=len(items))
