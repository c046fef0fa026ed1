"""The commands and their flags, with the help that `--help` prints for each."""

import re
import sys
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, get_args

from digitpad import __version__
from digitpad.cli.terminal import say, write_as_it_is
from digitpad.dataset import Rows
from digitpad.places import HANDWRITING
from digitpad.training.numerals import Quantity
from digitpad.training.recipe import FOLDS, SETTINGS, flag
from digitpad.training.setting import Setting
from digitpad.treatments import PictureKind

# Arguments that several commands take


def add_plugin(command: ArgumentParser, name: str = "plugin") -> None:
    command.add_argument(
        "--plugin",
        dest=name,
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="Run this Python file first, so that its features and optimizers can be used.",
    )


def add_data(command: ArgumentParser) -> None:
    command.add_argument(
        "data",
        nargs="*",
        type=Path,
        metavar="DATA",
        help="The labelled images: a file, a folder, or several files of drawings. "
        "The default is MNIST, the set of digits that comes with digitpad.",
    )


def add_model(command: ArgumentParser) -> None:
    command.add_argument(
        "--model",
        default=HANDWRITING,
        metavar="MODEL",
        help="The model to use: a model file, or the name of a model or a run in the window, "
        'such as "Run 3". The default is Handwriting.',
    )


def add_model_to_write(command: ArgumentParser) -> None:
    command.add_argument(
        "--out", required=True, type=Path, metavar="FILE", help="Save the model in this .npz file."
    )


def add_json(command: ArgumentParser) -> None:
    command.add_argument(
        "--json", action="store_true", help="Print each result as one line of JSON."
    )


def add_reading_flags(command: ArgumentParser) -> None:
    flags = command.add_argument_group(
        "how to read the data",
        "digitpad works these out from the data. Give one only if digitpad gets it wrong, or asks.",
    )
    flags.add_argument(
        "--transpose", action=BooleanOptionalAction, help="Swap each image’s rows and columns."
    )
    flags.add_argument(
        "--invert",
        action=BooleanOptionalAction,
        help="Take the images as dark ink on light paper.",
    )
    flags.add_argument(
        "--range",
        nargs=2,
        type=Quantity("Each end of --range").read,
        metavar=("LOW", "HIGH"),
        help="The pixel values that stand for black and for white, such as 0 255.",
    )
    flags.add_argument(
        "--pictures",
        choices=get_args(PictureKind),
        help="With “ink”, digitpad finds the writing in each picture and centres it. "
        "With “resized”, digitpad only resizes each picture.",
    )
    flags.add_argument(
        "--keep-labels", action="store_true", help="Keep the labels exactly as the file has them."
    )


def add_training_settings(command: ArgumentParser) -> None:
    flags = command.add_argument_group(
        "how to train",
        "A row is one image. A setting that you leave out gets a value that suits the others.",
    )
    flags.add_argument(
        "--drawings",
        type=Path,
        metavar="FILE",
        help="Also train on the labelled drawings in this file.",
    )
    for name, setting in SETTINGS.items():
        read = setting.quantity.read if setting.quantity else setting.parse
        flags.add_argument(
            flag(name), type=read, metavar=placeholder_for(setting), help=setting.hint
        )


def placeholder_for(setting: Setting) -> str:
    """Return what stands for a setting's value in the help."""
    if setting.options:  # these are not argparse's `choices`, because a plug-in may add to them
        return "{" + ",".join(setting.options) + "}"
    if not setting.quantity:
        return "LABELS"
    return "N" if setting.parse is int else "NUMBER"


# Each command's arguments


def arguments_of_predict(command: ArgumentParser) -> None:
    command.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="A picture, a file of drawings, or a data file of images.",
    )
    add_model(command)
    command.add_argument(
        "--single",
        action="store_true",
        help="Read each picture or drawing as one character, and not as a line of them.",
    )
    command.add_argument(
        "--drawings",
        type=Path,
        metavar="OUT",
        help="Save each character in this file as a drawing, with the label that was read.",
    )
    command.add_argument(
        "--csv", type=Path, metavar="OUT", help="Save the labels and probabilities as a CSV table."
    )
    command.add_argument(
        "--kaggle",
        type=Path,
        metavar="OUT",
        help="Save the labels as a Kaggle submission, with the columns ImageId and Label.",
    )
    add_json(command)
    add_reading_flags(command)


def arguments_of_evaluate(command: ArgumentParser) -> None:
    add_data(command)
    add_model(command)
    command.add_argument(
        "--rows",
        choices=get_args(Rows),
        help="Which of the images to score. The default is images that the model never learnt "
        "from: the test rows, or else the validation rows.",
    )
    add_json(command)
    add_reading_flags(command)


def arguments_of_train(command: ArgumentParser) -> None:
    add_data(command)
    add_model_to_write(command)
    add_json(command)
    add_training_settings(command)
    add_reading_flags(command)


def arguments_of_sweep(command: ArgumentParser) -> None:
    add_data(command)
    command.add_argument(
        "--over",
        required=True,
        action="append",
        metavar="SETTING[=VALUES]",
        help='The setting to vary and its values, as in l2=1e-6,1e-4,1e-2 or "l2=0,01; 0,1". '
        "Give only the setting’s name to use suggested values.",
    )
    command.add_argument(
        "--figure",
        type=Path,
        metavar="FILE",
        help="Save a plot of the scores in this PNG, SVG or PDF file.",
    )
    add_json(command)
    add_training_settings(command)
    add_reading_flags(command)


def arguments_of_cross_validate(command: ArgumentParser) -> None:
    add_data(command)
    command.add_argument(
        "--folds",
        type=FOLDS.read,
        metavar="K",
        help=f"How many parts to split the data into. The default is {FOLDS.default}.",
    )
    add_json(command)
    add_training_settings(command)
    add_reading_flags(command)


def arguments_of_teach(command: ArgumentParser) -> None:
    command.add_argument(
        "drawings", type=Path, metavar="DRAWINGS", help="A file of labelled drawings."
    )
    add_model(command)
    add_model_to_write(command)
    add_json(command)


def arguments_of_export(command: ArgumentParser) -> None:
    add_model(command)
    command.add_argument(
        "--out",
        required=True,
        type=Path,
        metavar="FILE",
        help="The file to write. Its ending picks the format: .onnx for ONNX, .csv for a table of "
        "the last layer’s weights, or .npz for digitpad’s own.",
    )


def arguments_of_check(command: ArgumentParser) -> None:
    command.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="A Python file (.py), a notebook (.ipynb), or a folder of them.",
    )
    command.add_argument(
        "--csv",
        type=Path,
        metavar="OUT",
        help="Save the marks as a CSV table.",
    )
    add_json(command)


class Command(NamedTuple):
    function: str
    """The function that runs it, as "module:function", so that `--help` need not import it."""
    add_arguments: Callable[[ArgumentParser], None]
    summary: str
    example: str
    """The arguments of a typical use."""
    details: str = ""
    """Sentences that follow the summary in the command's own help."""


COMMANDS = {
    "predict": Command(
        "model_commands:predict",
        arguments_of_predict,
        summary="Read the digits in pictures, drawings or data files.",
        example="photo.jpg",
    ),
    "evaluate": Command(
        "model_commands:evaluate",
        arguments_of_evaluate,
        summary="Measure a model’s accuracy and loss on labelled images.",
        example='--model "Plain pixels"',
    ),
    "train": Command(
        "training_commands:train",
        arguments_of_train,
        summary="Train a model and save it.",
        example="--features pixels --limit 5000 --out mine.npz",
    ),
    "sweep": Command(
        "training_commands:sweep",
        arguments_of_sweep,
        summary="Train a model for each value of one setting, and compare their scores.",
        details="No model is saved.",
        example="--features pixels --limit 500 --over l2",
    ),
    "cross-validate": Command(
        "cross_validating_command:cross_validate",
        arguments_of_cross_validate,
        summary="Score a way of training on all of your data, and list labels that may be wrong.",
        details="The data is split into parts, and each part is read by a model that was trained "
        "on the other parts. No model is saved.",
        example="train.csv --folds 3",
    ),
    "teach": Command(
        "training_commands:teach",
        arguments_of_teach,
        summary="Adapt a model to one person’s handwriting, and save it as a new model.",
        example="drawings.jsonl --out mine.npz",
    ),
    "export": Command(
        "model_commands:export",
        arguments_of_export,
        summary="Save a model in a format that other programs can open.",
        example="--out model.onnx",
    ),
    "check": Command(
        "marking_command:check",
        arguments_of_check,
        summary="Mark students’ homework: scores, softmax, loss, gradient and step.",
        details="This command runs each file with your own rights, and is no sandbox: a file can "
        "read, change or send whatever you can.",
        example="handed-in --csv marks.csv",
    ),
}


class Parser(ArgumentParser):
    """A parser that takes any negative number, and tells of a mistake in one line."""

    def __init__(self, **about: Any) -> None:
        super().__init__(**about)
        # Before Python 3.14, argparse takes -0,5 and -1e-3 for flags.
        self._negative_number_matcher = re.compile(r"-[.,]?\d")

    def print_help(self, file: object = None) -> None:
        # argparse's own method would hide a failure to write.
        write_as_it_is(self.format_help().rstrip(), sys.stdout)

    def error(self, message: str) -> NoReturn:
        say(f"{self.prog}: {message} (see {self.prog} --help)")
        self.exit(2)


def parser() -> ArgumentParser:
    top = Parser(
        prog="digitpad",
        description="Read handwritten digits with softmax regression. "
        "With no command, digitpad opens its window.",
        epilog="To see a command’s own options, run: digitpad COMMAND --help",
    )
    top.add_argument(
        "--version", action="version", version=f"digitpad {__version__}", help="Print the version."
    )
    # A command's own --plugin would overwrite one that is given before the command.
    add_plugin(top, "first_plugins")
    top.set_defaults(plugin=[])

    subparsers = top.add_subparsers(dest="command", metavar="COMMAND")
    for name, command in COMMANDS.items():
        subparser = subparsers.add_parser(
            name,
            help=command.summary,
            description=f"{command.summary} {command.details}",
            epilog=f"Example: digitpad {name} {command.example}",
        )
        command.add_arguments(subparser)
        add_plugin(subparser)
    return top
