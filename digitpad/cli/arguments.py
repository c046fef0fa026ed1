"""The commands and their flags."""

import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, get_args

from digitpad.cli.terminal import say, write_as_it_is
from digitpad.dataset import Rows
from digitpad.places import HANDWRITING
from digitpad.training.numerals import Quantity
from digitpad.training.recipe import FOLDS, SETTINGS, flag
from digitpad.treatments import PictureKind


class Command(NamedTuple):
    function: str
    """As "module:function" within this package, so that `--help` need not import it."""
    help: str


COMMANDS = {
    "predict": Command(
        "model_commands:predict", "Read the digits in pictures, drawings or data files."
    ),
    "evaluate": Command("model_commands:evaluate", "Measure a model on labelled data."),
    "train": Command("training_commands:train", "Train a model and save it."),
    "sweep": Command(
        "training_commands:sweep", "Train a model for each value of one setting, and compare them."
    ),
    "cross-validate": Command(
        "cross_validating_command:cross_validate",
        "Score every row by a model that never saw it, and list the labels to check.",
    ),
    "teach": Command(
        "training_commands:teach", "Adapt a model to the hand in a file of labelled drawings."
    ),
    "export": Command(
        "model_commands:export", "Write a model as ONNX, or its last layer as a table."
    ),
    "check": Command(
        "marking_command:check",
        "Mark students’ files of the five functions. It runs the files with your own rights, "
        "and is no sandbox.",
    ),
}


class Parser(ArgumentParser):
    def __init__(self, **about: Any) -> None:
        super().__init__(**about)
        # Before Python 3.14, argparse takes -0,5 and -1e-3 for flags.
        self._negative_number_matcher = re.compile(r"-[.,]?\d")

    def print_help(self, file: object = None) -> None:
        write_as_it_is(self.format_help().rstrip(), sys.stdout)  # argparse would hide a failure

    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message} (see {self.prog} --help)")
        self.exit(2)


def parser() -> ArgumentParser:
    top = Parser(prog="digitpad", description="Read handwritten digits. No command: the window.")
    top.add_argument("--plugin", dest="first_plugins", **PLUGIN)
    top.set_defaults(plugin=[])
    subparsers = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(key: str, *shared: str) -> ArgumentParser:
        """Add a command, with those of the SHARED arguments that it takes."""
        words = COMMANDS[key].help
        sub = subparsers.add_parser(key, help=words, description=words)
        sub.add_argument("--plugin", **PLUGIN)
        for name in shared:
            sub.add_argument(name, **SHARED[name])
        return sub

    predict = command("predict", "--model", "--json", *TREATMENT)
    predict.add_argument("files", nargs="+", type=Path, metavar="FILE")
    predict.add_argument("--single", action="store_true", help="Read one character in each.")
    predict.add_argument(
        "--drawings",
        type=Path,
        metavar="OUT",
        help="Write each character as a drawing, labelled as read.",
    )
    predict.add_argument("--csv", type=Path, metavar="OUT", help="Write the predictions as CSV.")
    predict.add_argument("--kaggle", type=Path, metavar="OUT", help="Write ImageId,Label rows.")

    evaluate = command("evaluate", "data", "--model", "--json", *TREATMENT)
    evaluate.add_argument(
        "--rows",
        choices=get_args(Rows),
        help="The rows to score. If left out, the test rows, or else the validation rows.",
    )

    train = command("train", "data", "--out", "--json", *TREATMENT)
    sweep = command("sweep", "data", "--json", *TREATMENT)
    sweep.add_argument(
        "--over",
        required=True,
        action="append",
        metavar="SETTING[=VALUES]",
        help='What to vary, as in l2=1e-6,1e-4,1e-2 or "l2=0,01; 0,1". '
        "Values are suggested if left out.",
    )
    sweep.add_argument("--figure", type=Path, metavar="FILE", help="Draw it as PNG, SVG or PDF.")
    cross_validate = command("cross-validate", "data", "--json", *TREATMENT)
    cross_validate.add_argument(
        "--folds",
        type=FOLDS.read,
        metavar="K",
        help=f"{FOLDS.hint} If left out, {FOLDS.default}.",
    )
    for sub in (train, sweep, cross_validate):
        sub.add_argument(
            "--drawings", type=Path, metavar="FILE", help="Drawings to train on as well."
        )
        for name, setting in SETTINGS.items():
            # A plug-in may add to the options, so they are checked with the recipe.
            options = f"{{{','.join(setting.options)}}}" if setting.options else None
            read = setting.quantity.read if setting.quantity else setting.parse
            sub.add_argument(flag(name), type=read, metavar=options, help=setting.hint)

    teach = command("teach", "--out", "--model", "--json")
    teach.add_argument("drawings", type=Path, metavar="DRAWINGS")

    export = command("export", "--model")
    export.add_argument(
        "--out", required=True, type=Path, metavar="FILE", help="An .onnx, .csv or .npz to write."
    )

    check = command("check", "--json")
    check.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="A .py, an .ipynb or a folder of them."
    )
    check.add_argument("--csv", type=Path, metavar="OUT", help="Write the class’s table as CSV.")
    return top


PLUGIN: dict[str, Any] = {
    "action": "append",
    "default": [],
    "type": Path,
    "metavar": "FILE",
    "help": "Run this Python file, and offer its features and optimizers.",
}
TREATMENT: dict[str, dict[str, Any]] = {
    "--transpose": {"action": BooleanOptionalAction, "help": "Swap the images’ rows and columns."},
    "--invert": {"action": BooleanOptionalAction, "help": "The rows are dark ink on light paper."},
    "--range": {
        "nargs": 2,
        "type": Quantity("Each end of --range").read,
        "metavar": ("LOW", "HIGH"),
        "help": "The values of black and of white.",
    },
    "--pictures": {
        "choices": get_args(PictureKind),
        "help": "Trace and frame them as ink on paper, or only resize them.",
    },
    "--keep-labels": {"action": "store_true", "help": "Leave the labels as the file has them."},
}
SHARED: dict[str, dict[str, Any]] = {
    "data": {
        "nargs": "*",
        "type": Path,
        "metavar": "DATA",
        "help": "A file, a folder, or files of drawings. MNIST if left out.",
    },
    "--model": {
        "default": HANDWRITING,
        "metavar": "M",
        "help": "A model’s file or name.",
    },
    "--out": {"required": True, "type": Path, "metavar": "M", "help": "The model file to write."},
    "--json": {"action": "store_true", "help": "Print JSON Lines."},
    **TREATMENT,
}
