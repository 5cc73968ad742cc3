"""Reading a PDF back."""

import io
from collections import Counter
from pathlib import Path

from pypdf import PdfReader

from gm_tool.catalogue.presets import read_preset, with_settings


def preset(name, **settings):
    return with_settings(read_preset(name), [(key, str(value)) for key, value in settings.items()])


def pages_of(pdf):
    return PdfReader(io.BytesIO(pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes())).pages


def squeezed(text):
    """A reader only guesses where a PDF's spaces and line ends are, so text is compared without them."""
    return "".join(text.replace("\u2060", "").split())


def says(pages, text):
    return squeezed(text) in squeezed("".join(page.extract_text() for page in pages))


def body_size(page):
    """The size in points of most of the page's text."""
    letters = Counter()
    page.extract_text(visitor_text=lambda text, _cm, _tm, _font, size: letters.update({size: len(text)}))
    return letters.most_common(1)[0][0]


def starts_of_text(page):
    """How far from the page's left edge each run of text begins."""
    starts = []

    def visit(text, cm, tm, _font, _size):
        if text.strip():
            starts.append(cm[4] + tm[4] * cm[0])

    page.extract_text(visitor_text=visit)
    return starts
