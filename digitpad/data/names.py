"""What the name of a file, a folder or an array says: its split, its role and its class."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from digitpad.dataset import Split

SPLIT_WORDS: dict[Split, str] = {
    "training": "train|training|trainval|trn|[xy]tr",
    "validation": "val|valid|validate|validation|validating|dev",
    "test": "test|tests|testing|tst|t10k|eval|evaluation|holdout|heldout|[xy]te",
}
ANY_SPLIT_WORD = "|".join(SPLIT_WORDS.values())
LABEL_WORDS = "y|labels?|lbls?|targets?|annotations?|answers?|truth|gt"
IMAGE_WORDS = "x|images?|imgs?|data|pixels?|features?|inputs?"
STORAGE_WORDS = r"idx\d?|ubyte|int|gz|bz2|xz|zip|csv|tsv|txt|np[yz]|mat|xlsx|parquet"
PIECE_WORDS = "arr|batch|part|fold|chunk|shard|v|of"

# Words that people run together, as in "xtrain" and "testlabels".
GLUED = re.compile(
    rf"(x|y|[a-z]*mnist)?({ANY_SPLIT_WORD})(set|dataset|split|{LABEL_WORDS}|{IMAGE_WORDS})?"
)

# While an archive is unpacked, characters of Unicode's private area stand in for those that some
# disks refuse, and tell apart names that some disks take for one.
PRIVATE_AREA = 0xF000
STAND_INS = {ord(refused): PRIVATE_AREA + ord(refused) for refused in '"*:<>?|'}
NAMESAKE_MARK = chr(PRIVATE_AREA)
ORIGINALS = {stand_in: refused for refused, stand_in in STAND_INS.items()} | {PRIVATE_AREA: None}


def for_any_disk(name: str, earlier_namesakes: int) -> str:
    """The name under which a packed file is unpacked. `as_packed` gives the true one back."""
    stem, dot, endings = name.translate(STAND_INS).partition(".")
    marks = NAMESAKE_MARK * earlier_namesakes
    return stem + marks + dot + endings if stem else dot + marks + endings


def as_packed(name: str) -> str:
    return name.translate(ORIGINALS)


def words(name: str) -> list[str]:
    """A name's words and numbers, in lower case, however they are joined."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    spaced = re.sub(r"\b([xy])[ _](t[re])\b", r"\1\2", spaced)  # X_tr
    spaced = re.sub(r"\b(h[oe]ld)[ _-](out)", r"\1\2", spaced)  # held-out
    found: list[str] = []
    for word in re.findall(r"t10k|idx\d|bz2|[^\W\d_]+|\d+", spaced):
        glued = GLUED.fullmatch(word)
        found += filter(None, glued.groups()) if glued else [word]
    return found


def words_without(name: str, pattern: str) -> list[str]:
    return [word for word in words(name) if not re.fullmatch(pattern, word)]


def has_word(name: str, pattern: str) -> bool:
    return any(re.fullmatch(pattern, word) for word in words(name))


def split_of(name: str) -> Split | None:
    splits = [split for split, pattern in SPLIT_WORDS.items() if has_word(name, pattern)]
    return splits[0] if len(splits) == 1 else None


def names_labels(name: str) -> bool:
    """Whether a name says labels, and not images with their labels."""
    says_labels = has_word(name, f"{LABEL_WORDS}|idx1|yt[re]")
    return says_labels and not has_word(name, "with|and|no|without|images?|imgs?|idx3")


def stem(name: str) -> tuple[str, ...]:
    """What a file of images and its twin of labels have in common. The last word is the split."""
    name = re.sub(r"\d+k? ?x ?\d+", "", name)  # a shape, which differs between the two
    kept = words_without(name, f"{LABEL_WORDS}|{IMAGE_WORDS}|{STORAGE_WORDS}|{ANY_SPLIT_WORD}")
    return *kept, split_of(name) or ""


def differ_in_last_word(images: str, labels: str) -> bool:
    """Whether two names are as set_2828.csv and set_labels.csv are."""
    image_words = words_without(images, STORAGE_WORDS)
    label_words = words_without(labels, STORAGE_WORDS)
    share_the_rest = len(label_words) > 1 and image_words[:-1] == label_words[:-1]
    return share_the_rest and split_of(images) == split_of(labels)


def by_split(names: Collection[str]) -> dict[Split | None, list[str]]:
    """The names of each split. Those that name none are for training, if nothing else is."""
    groups: dict[Split | None, list[str]] = {}
    for name in names:
        groups.setdefault(split_of(name), []).append(name)
    if None in groups and len(groups) > 1:
        unnamed = groups.pop(None)
        groups.setdefault("training", unnamed)
    return groups


def classes_by_split(names: Collection[str]) -> dict[Split | None, list[str]]:
    """As `by_split`, for arrays that may be one for each class. A lone "train" is then a class."""
    if sum(split_of(name) is not None for name in names) == 1:
        return {None: list(names)}
    return by_split(names)


def classes_in(names: Sequence[str]) -> list[str] | None:
    """The class that each name stands for, if they are as train0 … train9, or cat, dog, owl."""
    names = [as_packed(name).removesuffix(".npy") for name in names]
    ends_in_class = r"(.*?)(\d+|(?<![A-Za-z])[A-Za-z])"
    matches = [match for name in names if (match := re.fullmatch(ends_in_class, name))]
    starts = {match[1] for match in matches}
    if len(names) < 2 or len(matches) < len(names) or len(starts) > 1:
        return plain_words(names)
    classes = [match[2] for match in matches]
    is_called_piece = has_word(starts.pop(), f"{PIECE_WORDS}|{IMAGE_WORDS}")
    # A few that count from 1, or from a, are as likely pieces of one set as classes.
    counted = "".join(sorted(classes))
    counts_pieces = "12345678".startswith(counted) or "abcdefgh".startswith(counted)
    return None if is_called_piece or counts_pieces else classes


def plain_words(names: Sequence[str]) -> list[str] | None:
    """Names such as cat, dog and owl, as classes. Just two could be anything."""
    classes = [" ".join(words_without(name, ANY_SPLIT_WORD)) or name for name in names]
    are_words = all(label.replace(" ", "").isalpha() for label in classes)
    name_roles = any(has_word(label, IMAGE_WORDS) for label in classes)
    are_distinct = len(set(classes)) == len(names)
    are_classes = len(names) > 2 and are_words and are_distinct and not name_roles
    return classes if are_classes else None


def natural(name: str) -> tuple[str, str]:
    """A sort key that puts 2.png before 10.png."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), name


def name_of(paths: Sequence[Path]) -> str:
    """What to call a source: its file's name, and how many others come with it."""
    others = len(paths) - 1
    return f"{paths[0].name} and {others:,} more" if others else paths[0].name
