"""Turning cards, reports and wording into lines of styled text. Users' text is never read as markup."""
