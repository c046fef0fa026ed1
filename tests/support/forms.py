"""Images and labels written in each form that people have. A writer returns the path to open."""

import gzip
import shutil
import struct
import zipfile
from io import BytesIO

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


def png(image):
    Image.fromarray(image).save(file := BytesIO(), "PNG")
    return file.getvalue()


def write_folder(root, images, labels, pattern="{label}"):
    for row, (image, label) in enumerate(zip(images, labels, strict=True)):
        (place := root / pattern.format(label=label)).mkdir(parents=True, exist_ok=True)
        (place / f"{row}.png").write_bytes(png(image))


def hugging_face(folder, images, labels, name="train-00000-of-00001.parquet"):
    cells = [{"bytes": png(image), "path": None} for image in images]
    pd.DataFrame({"image": cells, "label": labels}).to_parquet(folder / name)
    return folder / name


def shards(folder, images, labels):
    (folder / "data").mkdir()
    (folder / "README.md").write_text("About")
    for number, part in enumerate(np.array_split(np.arange(len(images)), 2)):
        name = f"train-0000{number}-of-00002.parquet"
        hugging_face(folder / "data", images[part], labels[part], name)
    hugging_face(folder / "data", images[:3], labels[:3], "test-00000-of-00001.parquet")
    return folder


def through_pandas(method, name, make=frame):
    def write(folder, images, labels):
        getattr(make(images, labels), method)(folder / name, index=False)
        return folder / name

    return write


def packed(form, kind):
    def write(folder, images, labels):
        (inner := folder / "loose" / "digits").mkdir(parents=True)
        form(inner, images, labels)
        return folder / shutil.make_archive(folder / "packed", kind, inner.parent)

    return write


def unzipped_kaggle(folder, images, labels):
    shutil.unpack_archive(kaggle_zip(folder, images, labels), folder / "digits")
    return folder / "digits"


def own_folders(folder, images, labels):
    idx()(folder, images, labels)
    for path in list(folder.iterdir()):
        data = path.read_bytes()
        path.unlink()
        path.mkdir()
        (path / path.name).write_bytes(data)
    return folder


def renamed(form, old, new):
    def write(folder, images, labels):
        path = form(folder, images, labels)
        for each in list(folder.iterdir()):
            each.rename(folder / each.name.replace(old, new))
        return folder / path.name.replace(old, new)

    return write


def qmnist(folder, images, labels):
    (folder / "qmnist-train-images-idx3-ubyte").write_bytes(idx_bytes(images))
    table = np.column_stack([labels, np.full((len(labels), 7), 2100)]).astype(">i4")
    header = struct.pack(">3I", 0xC02, *table.shape)
    (folder / "qmnist-train-labels-idx2-int").write_bytes(header + table.tobytes())
    return folder / "qmnist-train-images-idx3-ubyte"


def twin_archives(folder, images, labels):
    np.savez(folder / "k49-train-imgs.npz", images)
    np.savez(folder / "k49-train-labels.npz", labels)
    np.savez(folder / "k49-test-labels.npz", labels[:3])
    return folder / "k49-train-imgs.npz"


def twin_tables(header):
    def write(folder, images, labels):
        table = frame(images, labels)
        table.iloc[:, 1:].to_csv(folder / "train_images.csv", index=header, header=header)
        order = table.sample(frac=1, random_state=0) if header else table  # ids say which is which
        order[["label"]].to_csv(folder / "train_labels.csv", index=header, header=header)
        return folder / "train_images.csv"

    return write


def flat_folder(inside, spell, header=True):
    def write(folder, images, labels):
        (folder / inside).mkdir(exist_ok=True)
        for row, image in enumerate(images):
            (folder / inside / f"img_{row}.png").write_bytes(png(image))
        table = pd.DataFrame({"filename": map(spell.format, range(len(images))), "digit": labels})
        table[::-1].to_csv(folder / "labels.csv", index=False, header=header)
        return folder

    return write


def matlab(make):
    def write(folder, images, labels):
        scipy.io.savemat(folder / "data.mat", make(images, labels), do_compression=True)
        return folder / "data.mat"

    return write


def per_class(images, labels):
    rows = images.reshape(-1, 784)
    return {f"{part}{k}": rows[labels == k] for part in ("train", "test") for k in range(10)}


def struct_of(images, labels):
    part = {"images": images.swapaxes(1, 2).reshape(-1, 784), "labels": labels[:, None]}
    mapping = np.column_stack([range(10), range(48, 58)]).astype(float)
    return {"dataset": {"train": part | {"writers": labels + 7}, "test": part, "mapping": mapping}}


def arrays(change):
    return npz(lambda x, y: {"X": change(x), "y": y})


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
    "Hugging Face": hugging_face,
    "Hugging Face's folder": shards,
    "Parquet, a column a pixel": through_pandas("to_parquet", "data.parquet"),
    "Parquet, a list a row": through_pandas(
        "to_parquet",
        "data.parquet",
        lambda x, y: pd.DataFrame({"x": [*x.reshape(-1, 784)], "y": y}),
    ),
    "workbook": through_pandas("to_excel", "data.xlsx"),
    "unzipped Kaggle": unzipped_kaggle,
    "zip of pictures": packed(pictures, "zip"),
    "zip of npy": packed(npy, "zip"),
    "tar": packed(idx(), "gztar"),
    "IDX in folders of their names": own_folders,
    "IDX unpacked, but named .gz": renamed(idx(), "ubyte", "ubyte.gz"),
    "IDX without its axes' count": idx("train-{0}-ubyte.gz"),
    "CSV unpacked, but named .gz": renamed(csv(), "csv", "csv.gz"),
    "a name that tells nothing": renamed(csv(header=False, name="a.csv.gz"), "csv", "train"),
    "QMNIST": qmnist,
    "twin archives": twin_archives,
    "twin tables": twin_tables(header=False),
    "twin tables with ids": twin_tables(header=True),
    "labels.csv among the pictures": flat_folder(".", "img_{}.png"),
    "labels.csv beside their folder": flat_folder("images", "images/img_{}.png", header=False),
    "labels.csv without endings": flat_folder("train", "img_{}"),
    "an index and no header": csv(index=True, header=False),
    "file names too": csv(lambda x, y: frame(x, y).assign(src=[f"{n}.png" for n in range(len(y))])),
    "a table's image per column": csv(lambda x, y: frame(x, y).T, header=False),
    "an image per column": matlab(lambda x, y: {"data": x.reshape(-1, 784).T, "label": y * 1.0}),
    "an array per class": matlab(per_class),
    "EMNIST's struct": matlab(struct_of),
    "labels among the pixels": npz(lambda x, y: {"rows": frame(x, y).to_numpy()}),
    "unnamed arrays": npz(lambda x, y: {"arr_0": x, "arr_1": y}),
    "N last": arrays(lambda x: np.moveaxis(x, 0, 2)),
    "channels first": arrays(lambda x: np.repeat(x[:, None], 3, axis=1)),
    "channels, then N": arrays(lambda x: np.moveaxis(np.repeat(x[..., None], 3, axis=3), 0, 3)),
    "red ink, flattened": arrays(lambda x: (x[..., None] * [1, 0, 0]).reshape(len(x), -1)),
    "colour planes, flattened": arrays(lambda x: np.tile(x.reshape(-1, 784), 3)),
    "-1 to 1": arrays(lambda x: x / 127.5 - 1),
    "standardised": arrays(lambda x: (x - x.mean()) / x.std()),
    "16 bits": arrays(lambda x: x.astype(np.uint16) * 257),
    "dark on white": csv(lambda x, y: frame(255 - x, y)),
    "dark on white, no header": csv(lambda x, y: frame(255 - x, y, last=True), header=False),
    "dark on white, 0 to 1": arrays(lambda x: 1 - x / 255),
    "half of them dark on white": arrays(lambda x: np.concatenate([x[:99], 255 - x[99:]])),
    "transposed": csv(lambda x, y: frame(x.swapaxes(1, 2), y)),
    "EMNIST, already put right": csv(name="emnist-digits-train.csv"),
    "counted from 1": csv(lambda x, y: frame(x, y + 1)),
    "10 for zero": csv(lambda x, y: frame(x, np.where(y, y, 10))),
    "transposed, inverted, from 1": csv(lambda x, y: frame(255 - x.swapaxes(1, 2), y + 1)),
}
