"""Writes a PDF of images and lines straight to a file, so that memory does not grow.

Lengths are pixels at 300 dpi from a page's top left corner, as on a face.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image
from PIL.PdfParser import IndirectReference, PdfDict, PdfName, PdfParser

from rules.drawing.faces import DPI, Box, Point
from variants.stored_files import read

_POINTS = 72 / DPI


class Page:
    def __init__(self, file: "PdfFile") -> None:
        self.file = file
        self.images: dict[str, IndirectReference] = {}
        self.steps = [f"{_POINTS} 0 0 {-_POINTS} 0 {file.size[1] * _POINTS:.3f} cm 1.2 w"]

    @contextmanager
    def placed(self, center: Point, quarter_turns: int = 0) -> Iterator[None]:
        """Moves the origin to `center` and turns clockwise, for what is drawn in the block."""
        cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[quarter_turns % 4]
        self.steps.append(f"q {cos} {sin} {-sin} {cos} {center[0]:.2f} {center[1]:.2f} cm")
        yield
        self.steps.append("Q")

    def clip(self, box: Box) -> None:
        self.steps.append(f"{box.x:.2f} {box.y:.2f} {box.width:.2f} {box.height:.2f} re W n")

    def image(self, stored: str, box: Box) -> None:
        """Draws a JPEG from the storage. The PDF embeds it once, however often it is drawn."""
        reference = self.file.embedded(stored)
        self.images[name := f"I{reference.object_id}"] = reference
        place = f"{box.width:.2f} 0 0 {-box.height:.2f} {box.x:.2f} {box.y + box.height:.2f}"
        self.steps.append(f"q {place} cm /{name} Do Q")

    def line(self, start: Point, end: Point, grey: float = 0) -> None:
        self.steps.append(f"{grey} G {start[0]:.2f} {start[1]:.2f} m {end[0]:.2f} {end[1]:.2f} l S")


class PdfFile:
    def __init__(self, output: IO[bytes], size: tuple[float, float], title: str) -> None:
        self.size = size
        self._pdf = pdf = PdfParser(f=output, mode="w+b")
        pdf.start_writing()
        pdf.write_header()
        pdf.info["Title"], pdf.info["Creator"] = title, "Playbench"
        pdf.pages_ref = pdf.next_object_id(0)
        self._images: dict[str, IndirectReference] = {}

    @property
    def pages(self) -> int:
        return len(self._pdf.pages)

    def embedded(self, stored: str) -> IndirectReference:
        if stored not in self._images:
            jpeg = read(stored)
            width, height = Image.open(io.BytesIO(jpeg)).size
            self._images[stored] = self._pdf.write_obj(
                None,
                stream=jpeg,
                Type=PdfName("XObject"),
                Subtype=PdfName("Image"),
                Width=width,
                Height=height,
                Filter=PdfName("DCTDecode"),
                BitsPerComponent=8,
                ColorSpace=PdfName("DeviceRGB"),
            )
        return self._images[stored]

    @contextmanager
    def page(self) -> Iterator[Page]:
        yield (page := Page(self))
        pdf = self._pdf
        reference = pdf.write_obj(
            None,
            Type=PdfName("Page"),
            Parent=pdf.pages_ref,
            MediaBox=[0, 0, *(round(side * _POINTS, 3) for side in self.size)],
            Resources=PdfDict(XObject=PdfDict(page.images)),
            Contents=pdf.write_obj(None, stream="\n".join(page.steps).encode()),
        )
        pdf.pages.append(reference)

    def close(self, duplex: bool) -> None:
        pdf = self._pdf
        pdf.write_obj(pdf.pages_ref, Type=PdfName("Pages"), Count=self.pages, Kids=pdf.pages)
        sides = PdfName("DuplexFlipLongEdge" if duplex else "Simplex")
        root = pdf.write_obj(
            None,
            Type=PdfName("Catalog"),
            Pages=pdf.pages_ref,
            Version=PdfName("1.7"),
            ViewerPreferences=PdfDict(PrintScaling=PdfName("None"), Duplex=sides),
        )
        pdf.write_xref_and_trailer(root)
        pdf.close()
