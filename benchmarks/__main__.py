"""usage: python -m benchmarks [peers] [sizes] [growth] [browser] [recordings] [archive]"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import archive, browser, peers, recordings, scaling

SECTIONS = {
    "peers": peers.run,
    "sizes": scaling.sizes,
    "growth": scaling.growth,
    "browser": browser.run,
    "recordings": recordings.run,
    "archive": archive.run,
}

if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"{min(unknown)} is not one of {', '.join(SECTIONS)}")
with TemporaryDirectory() as scratch:
    # The user's saved edits and theme stay out of it, and the run leaves no recent files behind.
    os.environ |= {f"XDG_{kind}_HOME": scratch for kind in ("CONFIG", "DATA", "STATE")}
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name](Path(scratch))
