import json
from contextlib import chdir, closing

from gm_tool.core.words import is_skipped
from gm_tool.session.session import Session
from tests.storage.format_1 import EXPECTED, FOLDER, SAVE, SCRIPT, record_of

SAVE.unlink(missing_ok=True)
with chdir(FOLDER), closing(Session.open(str(SAVE), create=True, seed=1)) as session:
    for line in SCRIPT.read_text(encoding="utf-8").splitlines():
        if not is_skipped(line):
            print(f"> {line}\n{session.run(line).say}")
    record = record_of(session)
log = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in record["log"])
state = json.dumps(record["state"], ensure_ascii=False)
EXPECTED.write_text(f'{{"state": {state},\n"log": [\n{log}\n]}}\n', encoding="utf-8", newline="\n")
