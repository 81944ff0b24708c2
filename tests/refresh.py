"""Rewrites generated files: `refresh.py docs|golden [RULES...]`."""

import sys

from project import docs_files, golden_files, schema_files

from affray.engine import ruleset_ids

if __name__ == "__main__":
    what, *chosen = sys.argv[1:]
    files = schema_files() if what == "docs" and not chosen else {}
    for rules in chosen or ruleset_ids():
        files |= {"docs": docs_files, "golden": golden_files}[what](rules)
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
