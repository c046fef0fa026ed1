"""What the name of a file, a folder or an array says: its split, its role and its class."""

import re
from collections.abc import Collection, Sequence

from digitpad.dataset import Split

SPLIT_WORDS: dict[Split, str] = {
    "training": "train|training|trainval|trn|[xy]tr",
    "validation": "val|valid|validate|validation|validating|dev",
    "test": "test|tests|testing|tst|t10k|eval|evaluation|holdout|heldout|[xy]te",
}
LABEL_WORDS = "y|labels?|lbls?|targets?|annotations?|answers?|truth|gt"
IMAGE_WORDS = "x|images?|imgs?|data|pixels?|features?|inputs?"
STORAGE_WORDS = r"idx\d?|ubyte|int|gz|bz2|xz|zip|csv|tsv|txt|np[yz]|mat|xlsx|parquet"

# Words that people run together, as in "xtrain" and "testlabels".
GLUED = re.compile(
    rf"(x|y|[a-z]*mnist)?({'|'.join(SPLIT_WORDS.values())})"
    rf"(set|dataset|split|{LABEL_WORDS}|{IMAGE_WORDS})?"
)


def words(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    spaced = re.sub(r"\b([xy])[ _](t[re])\b|\b(h[oe]ld)[ _-](out)", r"\1\2\3\4", spaced)
    found: list[str] = []
    for word in re.findall(r"t10k|idx\d|bz2|[^\W\d_]+|\d+", spaced):
        glued = GLUED.fullmatch(word)
        found += filter(None, glued.groups()) if glued else [word]
    return found


def has_word(name: str, pattern: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in words(name))


def split_of(name: str) -> Split | None:
    splits = [split for split, pattern in SPLIT_WORDS.items() if has_word(name, pattern)]
    return splits[0] if len(splits) == 1 else None


def names_labels(name: str) -> bool:
    """Whether it is called labels, and not images with their labels."""
    is_said = has_word(name, f"{LABEL_WORDS}|idx1|yt[re]")
    return is_said and not has_word(name, "with|and|no|without|images?|imgs?|idx3")


def stem(name: str) -> tuple[str, ...]:
    """What a file of images and its twin of labels have in common."""
    role, splits = f"{LABEL_WORDS}|{IMAGE_WORDS}|{STORAGE_WORDS}", "|".join(SPLIT_WORDS.values())
    name = re.sub(r"\d+k? ?x ?\d+", "", name)  # a shape, which differs between the two
    kept = [word for word in words(name) if not re.fullmatch(f"{role}|{splits}", word)]
    return *kept, split_of(name) or ""


def by_split(names: Collection[str]) -> dict[Split | None, list[str]]:
    """The names of each split. Beside a test part, those that name none are for training."""
    groups: dict[Split | None, list[str]] = {}
    for name in names:
        groups.setdefault(split_of(name), []).append(name)
    if None in groups and len(groups) > 1:
        groups.setdefault("training", groups.pop(None))
    return groups


def classes_in(names: Sequence[str]) -> list[str] | None:
    """The classes, where names such as train0 … train9 differ in nothing else."""
    pattern = r"(.*?)(\d+|(?<![A-Za-z])[A-Za-z])(\.[a-z.]+)?"
    found = [match for name in names if (match := re.fullmatch(pattern, name))]
    starts = {match[1] for match in found}
    if not (len(found) == len(names) > 1 and len(starts) == 1):
        return plain_words(names)
    counts_pieces = has_word(starts.pop(), f"arr|batch|part|fold|chunk|shard|v|of|{IMAGE_WORDS}")
    classes = [match[2] for match in found]
    # A few that count from 1, or from a, are more likely pieces than classes.
    is_counting = (
        len(classes) < 9
        and min(classes) in ("1", "a")
        and "".join(sorted(classes)) in "12345678 abcdefgh"
    )
    return None if counts_pieces or is_counting else classes


def plain_words(names: Sequence[str]) -> list[str] | None:
    """Such as cat, dog and owl. Two could be anything."""
    split = "|".join(SPLIT_WORDS.values())
    found = [[w for w in words(name) if not re.fullmatch(f"{split}|npy", w)] for name in names]
    classes = [" ".join(own) for own in found]
    is_plain = all(c.replace(" ", "").isalpha() and not has_word(c, IMAGE_WORDS) for c in classes)
    return classes if is_plain and len(set(classes)) == len(names) > 2 else None


def natural(name: str) -> tuple[str, str]:
    """A sort key that puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name
