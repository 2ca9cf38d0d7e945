"""The options that both stages of a detector's training take."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from pydantic import BaseModel, ValidationError

from translation.errors import InputError
from translation.lab.literalness.settings import Design, Schedule
from translation.lab.runtime import require_lab

if TYPE_CHECKING:
    from translation.lab.literalness.detector import Detector

Settings = TypeVar("Settings", bound=BaseModel)

_OPTIONS = {
    "encoder": "a hub id or folder",
    "layers": "how many of the encoder's layers to keep",
    "tuned_layers": "how many of those to fine-tune",
    "epochs": "passes over the data",
    "batch_size": "pairs in a step",
    "learning_rate": "for the tuned layers",
    "head_learning_rate": "for the classifier",
    "seed": "for all that is random",
}


def add_training_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to save the detector in")
    parser.add_argument("--start", metavar="DETECTOR", type=Path, help="go on from this one")
    defaults = dict(Design()) | dict(Schedule())
    for name, meaning in _OPTIONS.items():
        default = defaults[name]
        parser.add_argument(_flag(name), type=type(default), help=f"{meaning}; default: {default}")


def settings_of(kind: type[Settings], options: Mapping[str, Any]) -> Settings:
    given = {name: options[name] for name in _OPTIONS if options[name] is not None}
    try:
        return kind.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{_flag(str(first['loc'][0]))}: {first['msg']}.") from error


def starting_detector(options: Mapping[str, Any]) -> "Detector":
    design = settings_of(Design, options)
    if options["start"] and design.model_fields_set:
        raise InputError("With --start, the encoder and its layers are that detector's.")
    require_lab()
    from translation.lab.literalness.detector import Detector

    if options["start"]:
        detector = Detector.load(options["start"])
    else:
        detector = Detector.create(design, settings_of(Schedule, options).seed)
    options["out"].mkdir(parents=True, exist_ok=True)  # To fail now, and not after training.
    return detector


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
