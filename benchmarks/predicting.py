"""The whole `digitpad predict` command, against an earlier commit in the same run.

python -m benchmarks.predicting FILE_OR_FOLDER... [--against COMMIT]
"""

import argparse
from pathlib import Path

from benchmarks.measure import checkout, in_turns, python


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="+", type=Path)
    parser.add_argument("--against", default="1914bc3", metavar="COMMIT")
    arguments = parser.parse_args()
    with checkout(arguments.against) as old:
        for source in arguments.sources:
            words = ("-m", "digitpad", "predict", str(source.resolve()), "--json")
            theirs, ours = in_turns(lambda code, own=words: python(*own, code=code), old, times=3)
            ratio = theirs.seconds / ours.seconds
            print(f"{source.name}: {ours.seconds:.2f} s; {ratio:.1f} times as fast", flush=True)


if __name__ == "__main__":
    main()
