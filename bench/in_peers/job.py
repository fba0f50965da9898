"""How a script in a peer's Python hears from peers.py, and answers it."""
import json
import sys
from pathlib import Path

job = json.loads(sys.argv[1])


def answer(value: object) -> None:
    Path("answer.json").write_text(json.dumps(value))
