"""Images and labels written in each form that people have. A writer returns the path to open."""

import gzip
import struct
import zipfile

import numpy as np
import pandas as pd
import scipy.io
from PIL import Image

KAGGLE = [f"pixel{i}" for i in range(784)]


def frame(images, labels, names=KAGGLE, label="label", last=False):
    table = pd.DataFrame(images.reshape(-1, 784), columns=names)
    parts = [pd.DataFrame({label: labels}), table]
    return pd.concat(parts[::-1] if last else parts, axis=1)


def csv(make=frame, name="data.csv", index=False, **options):
    def write(folder, images, labels):
        make(images, labels).to_csv(folder / name, index=index, **options)
        return folder / name

    return write


def one_hot(images, labels, last=True):
    hot = pd.DataFrame(np.eye(10, dtype=int)[labels]).add_prefix("label_")
    parts = [frame(images, labels).drop(columns="label"), hot]
    return pd.concat(parts if last else parts[::-1], axis=1)


def spreadsheet(folder, images, labels):
    table = frame(images / 255, labels, [f" {name.upper()} " for name in KAGGLE], "Label")
    header, *rows = table.to_csv(
        index=False, sep=";", decimal=",", float_format="%.4f"
    ).splitlines()
    lines = ["My digits" + ";" * 784, "", header, rows[0], ";" * 784, *rows[1:], ""]
    (folder / "data.csv").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    return folder / "data.csv"


def savetxt(folder, images, labels):
    np.savetxt(folder / "data.txt", np.column_stack([labels, images.reshape(-1, 784)]))
    return folder / "data.txt"


def kaggle_zip(folder, images, labels):
    with zipfile.ZipFile(folder / "digits.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("train.csv", frame(images, labels).to_csv(index=False))
        archive.writestr("test.csv", frame(images[:3], labels[:3]).iloc[:, 1:].to_csv(index=False))
        archive.writestr("sample_submission.csv", "ImageId,Label\n1,0\n")
        archive.writestr("__MACOSX/._train.csv", "junk")
    return folder / "digits.zip"


def idx_bytes(array):
    header = struct.pack(f">{array.ndim + 1}I", 0x800 + array.ndim, *array.shape)
    return header + array.astype(np.uint8).tobytes()


def idx(pattern="train-{}-idx{}-ubyte", give="images", inside=".", transpose=False):
    def write(folder, images, labels):
        (folder / inside).mkdir(parents=True, exist_ok=True)
        paths = {"folder": folder}
        for kind, array in (
            ("images", images.swapaxes(1, 2) if transpose else images),
            ("labels", labels),
        ):
            path = paths[kind] = folder / inside / pattern.format(kind, array.ndim)
            data = idx_bytes(array)
            path.write_bytes(gzip.compress(data, 1) if path.suffix == ".gz" else data)
        return paths[give]

    return write


def npz(make):
    def write(folder, images, labels):
        np.savez(folder / "data.npz", **make(images, labels))
        return folder / "data.npz"

    return write


def npy(folder, images, labels):
    np.save(folder / "X_train.npy", images)
    np.save(folder / "y_train.npy", labels)
    return folder / "X_train.npy"


def mat(folder, images, labels):
    scipy.io.savemat(folder / "data.mat", {"X": images.reshape(-1, 784) / 255, "y": labels})
    return folder / "data.mat"


def pictures(folder, images, labels):
    for row, (image, label) in enumerate(zip(images, labels, strict=True)):
        (folder / "training" / str(label)).mkdir(parents=True, exist_ok=True)
        Image.fromarray(image).save(folder / "training" / str(label) / f"{row}.png")
    (folder / "testing" / "0").mkdir(parents=True)
    Image.fromarray(images[0]).save(folder / "testing" / "0" / "0.png")
    for junk in (".DS_Store", "training/.DS_Store", f"training/{labels[0]}/Thumbs.db"):
        (folder / junk).write_bytes(b"junk")
    return folder


GRID = [f"{row}x{column}" for row in range(1, 29) for column in range(1, 29)]
OPENML = [f"pixel{i + 1}" for i in range(784)]

FORMS = {
    "Kaggle": csv(),
    "1x1 to 28x28": csv(lambda x, y: frame(x, y, GRID)),
    "Colab": csv(header=False),
    "no header, label last": csv(lambda x, y: frame(x, y, last=True), header=False),
    "OpenML": csv(lambda x, y: frame(x, y.astype(str), OPENML, "class", last=True), quoting=2),
    "pandas' index": csv(index=True),
    "pandas' numbered columns": csv(lambda x, y: frame(x, y, range(1, 785), 0), index=True),
    "columns sorted as text": csv(lambda x, y: frame(x, y).sort_index(axis=1)),
    "one-hot": csv(one_hot),
    "one-hot first, no header": csv(lambda x, y: one_hot(x, y, last=False), header=False),
    "0 to 1": csv(lambda x, y: frame(x / 255, y)),
    "labels as 7.0": csv(lambda x, y: frame(x, y.astype(float))),
    "labels as 7E+00": csv(lambda x, y: frame(x, [f"{label}E+00" for label in y])),
    "EMNIST as CSV": csv(lambda x, y: frame(x.swapaxes(1, 2), y), "emnist-digits-train.csv"),
    "TSV": csv(name="data.tsv", sep="\t"),
    "UTF-16": csv(name="data.txt", sep="\t", encoding="utf-16"),
    "gzipped": csv(name="data.csv.gz"),
    "zipped": csv(name="data.csv.zip"),
    "Kaggle's zip": kaggle_zip,
    "spreadsheet": spreadsheet,
    "numpy.savetxt": savetxt,
    "IDX images": idx(),
    "IDX labels, gzipped": idx("train-{}-idx{}-ubyte.gz", "labels"),
    "IDX folder, dotted": idx("train-{}.idx{}-ubyte", "folder"),
    "torchvision": idx(give="folder", inside="MNIST/raw"),
    "EMNIST": idx("emnist-digits-train-{}-idx{}-ubyte.gz", transpose=True),
    "Keras": npz(lambda x, y: {"x_train": x, "y_train": y, "x_test": x[:3], "y_test": y[:3]}),
    "X and y": npz(lambda x, y: {"X": x.reshape(-1, 784) / 255, "y": y.astype(str)}),
    "channels and one-hot": npz(lambda x, y: {"X": x[..., None], "y": np.eye(10)[y]}),
    "npy": npy,
    "mat": mat,
    "pictures": pictures,
}
