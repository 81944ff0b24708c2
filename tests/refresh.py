"""Rewrites generated files: `refresh.py docs|golden [RULES...]`."""

import sys

from project import docs_files, golden_files

from affray.engine import ruleset_ids

if __name__ == "__main__":
    make = {"docs": docs_files, "golden": golden_files}[sys.argv[1]]
    for rules in sys.argv[2:] or ruleset_ids():
        for path, content in make(rules).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
