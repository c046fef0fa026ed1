"""Cutting a box into smaller ones."""

from PySide6.QtCore import QRectF

CELL_GAP = 2


def across(box: QRectF, *shares: float, gap: float = 0) -> list[QRectF]:
    """Cut a box into columns, whose widths are in proportion to the shares."""
    unit = (box.width() - gap * (len(shares) - 1)) / sum(shares)
    columns = []
    left = box.left()
    for share in shares:
        columns.append(QRectF(left, box.top(), share * unit, box.height()))
        left += share * unit + gap
    return columns


def down(box: QRectF, *shares: float, gap: float = 0) -> list[QRectF]:
    """Cut a box into rows, whose heights are in proportion to the shares."""
    return [flipped(column) for column in across(flipped(box), *shares, gap=gap)]


def equal_columns(box: QRectF, count: int, gap: float = 0) -> list[QRectF]:
    shares = [1] * count
    return across(box, *shares, gap=gap)


def equal_rows(box: QRectF, count: int, gap: float = 0) -> list[QRectF]:
    shares = [1] * count
    return down(box, *shares, gap=gap)


def grid(box: QRectF, rows: int, columns: int) -> list[list[QRectF]]:
    """Cut a box into equal cells, row by row."""
    return [equal_columns(row, columns, CELL_GAP) for row in equal_rows(box, rows, CELL_GAP)]


def four_cells(box: QRectF) -> list[QRectF]:
    """The cells of the largest 2×2 square in the middle of a box, in the order of the pixels."""
    side = min(box.width(), box.height())
    top, bottom = grid(centred(box, side, side), 2, 2)
    return top + bottom


def head_and_rest(box: QRectF, height: float) -> tuple[QRectF, QRectF]:
    """Cut a strip of this height off the top of a box."""
    return QRectF(box.left(), box.top(), box.width(), height), box.adjusted(0, height, 0, 0)


def centred(box: QRectF, width: float, height: float) -> QRectF:
    """A box of this size, with the same middle."""
    middle = box.center()
    return QRectF(middle.x() - width / 2, middle.y() - height / 2, width, height)


def flipped(box: QRectF) -> QRectF:
    return QRectF(box.top(), box.left(), box.height(), box.width())
