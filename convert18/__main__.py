"""`python -m convert18`."""

import sys

from convert18.cli import main

if __name__ == "__main__":
    sys.exit(main())
