"""How often a cast list in a code page is misread: `python -m benchmarks.encodings`. It needs the `bench` extra.

The lists have 3 to 40 people, with names from Faker. Each column guesses among another set of code pages.
"""

from random import Random
from unittest.mock import patch

from faker import Faker

from gm_tool.core.language.refusal import Refusal
from gm_tool.storage import encodings

LISTS = 500
LENGTHS = (3, 5, 8, 12, 20, 40)
LANGUAGES = {
    "ru_RU": ("Имя;Фишки;Сила", "cp1251 mac-cyrillic cp866 koi8-r"),
    "pl_PL": ("Imię;Żetony;Siła", "cp1250 mac-latin2 cp852 iso8859-2"),
    "uk_UA": ("Ім'я;Фішки;Сила", "cp1251"),
    "cs_CZ": ("Jméno;Žetony;Síla", "cp1250"),
    "de_DE": ("Name;Chips;Stärke", "cp1252"),
    "es_ES": ("Nombre;Fichas;Fuerza", "cp1252 mac-roman"),
    "fr_FR": ("Nom;Jetons;Force", "cp1252 mac-roman cp850"),
}
CANDIDATES = {
    "Windows": [page for page in encodings.CODE_PAGES if page.startswith("windows")],
    "+ Mac": [page for page in encodings.CODE_PAGES if page.startswith(("windows", "mac"))],
    "ours": encodings.CODE_PAGES,
    "+ ISO": [*encodings.CODE_PAGES, "iso8859-2"],
}


def _lists(language: str, header: str, page: str) -> list[str]:
    """Only those that need the code page, and that it can hold."""
    chance, faker = Random(1), Faker(language)
    faker.seed_instance(1)
    found: list[str] = []
    while len(found) < LISTS:
        form = chance.choice(("{{first_name}};50;3", "{{first_name}} {{last_name}};50;3"))
        rows = [faker.parse(form) for _row in range(chance.choice(LENGTHS))]
        text = "\n".join([chance.choice((header, "Name;Chips;Strength")), *rows])
        if not text.isascii() and text.encode(page, "replace").decode(page) == text:
            found.append(text)
    return found


def _is_misread(text: str, page: str) -> bool:
    try:
        return encodings.decode(text.encode(page), "cast.csv").text != text
    except Refusal:
        return True


def main() -> None:
    print(f"{f'Misread of {LISTS}':20}", *(f"{name:>8}" for name in CANDIDATES))
    for language, (header, pages) in LANGUAGES.items():
        for page in pages.split():
            lists, misread = _lists(language, header, page), []
            for candidates in CANDIDATES.values():
                with patch.object(encodings, "CODE_PAGES", candidates):
                    misread.append(sum(_is_misread(text, page) for text in lists))
            print(f"{language} {page:14}", *(f"{count:8}" for count in misread))


if __name__ == "__main__":
    main()
