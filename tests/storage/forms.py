"""The ways in which editors and spreadsheets save the same text."""

import codecs
import unicodedata

UNICODE_FORMS = {
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "cr cr lf": lambda text: text.replace("\n", "\r\r\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines round it": lambda text: f"\n\n{text}\n\n".encode(),
    "dos end mark": lambda text: f"{text}\x1a".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}
NAMES_IN_CODE_PAGES = [
    *(("cp1250", name) for name in ("Łucja", "Święty Paweł", "Książę", "Gałąź", "Józef")),
    *(("cp1251", name) for name in ("Дарт Вейн", "Борис", "Юля")),
    ("cp1252", "Françoise de la Vallière"),
    ("cp866", "Дарт Вейн"),
    ("cp852", "Łucja Żółć"),
]
