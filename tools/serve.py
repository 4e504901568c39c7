"""Build the site and serve it on this machine."""

import argparse
import time
from contextlib import ExitStack, suppress

from tools.build import build
from tools.environment import DIST
from tools.server import Site, serving


def main() -> None:
    parser = argparse.ArgumentParser(prog="run.py serve", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="a free one is taken if this is not")
    port = parser.parse_args().port
    build()
    site = Site({"/": DIST}, max_age=0)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        try:
            stack.enter_context(serving(site, port))
        except OSError:
            stack.enter_context(serving(site))
        print(f"Bestline is at {site.origin}/ (Ctrl+C stops it)", flush=True)
        while True:
            time.sleep(3600)


if __name__ == "__main__":
    main()
