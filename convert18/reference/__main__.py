"""`python -m convert18.reference docs/reference.md` renews that page."""

import sys
from pathlib import Path

from convert18.reference.page import page

Path(sys.argv[1]).write_text(page(), encoding="utf-8", newline="\n")
