"""Print the figures of docs/adapting.md."""

import argparse
from pathlib import Path

from .trial import trial

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("data", type=Path, help="the folder that holds train/ and eval/")
parser.add_argument("--seed", type=int, default=0, help="of the planted words")
args = parser.parse_args()
for line in trial(args.data, args.seed):
    print(line, flush=True)
