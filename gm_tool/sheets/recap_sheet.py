"""The recap for a chat, a forum and a printer."""

from gm_tool.session.ledger.recap import Recap
from gm_tool.sheets import markdown
from gm_tool.sheets.pdf import Document, Paper


def recap_text(recap: Recap) -> str:
    """A paragraph is one line, for a chat to wrap."""
    blocks = ["\n".join(filter(None, [recap.title, recap.days]))]
    for section in recap.sections:
        blocks.append("\n".join(filter(None, [section.title.upper(), *section.paragraphs])))
    return "\n\n".join(blocks)


def recap_markdown(recap: Recap) -> str:
    blocks = [f"# {markdown.escape(recap.title)}", recap.days]
    for section in recap.sections:
        blocks += [f"## {section.title}" if section.title else "", *map(markdown.escape, section.paragraphs)]
    return markdown.document(blocks)


def recap_document(recap: Recap, paper: Paper = "a4") -> Document:
    return Document("recap", paper, title=recap.title, days=recap.days, sections=recap.sections)
