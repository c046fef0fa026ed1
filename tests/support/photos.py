"""Strokes as picture files, each with one of the nuisances that real pictures have."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from digitpad.data.formats.picture_files import decode
from digitpad.reader.search import Reader
from tests.support.drawings import DIGITS, written

PAPER, PENCIL = (236, 232, 222), (40, 40, 48)


def read_file(file, model, single=False):
    reader = Reader(model)
    return reader.reading(reader.find_in_picture(decode(BytesIO(file), "picture"), single))


def ink_mask(strokes, rng, size=(640, 480), pen=0.04, share=0.55):
    """The strokes somewhere on a page. The pen's width is a share of the digit's size."""
    points, side = np.concatenate(strokes), share * min(size)
    scale = side / (np.ptp(points, axis=0).max() or 1)
    corner = rng.uniform(0.2, 0.8, 2) * (np.array(size) - side)
    mask, width = Image.new("L", size), max(round(pen * side), 1)
    draw = ImageDraw.Draw(mask)
    for stroke in strokes:
        placed = ((stroke - points.min(axis=0)) * scale + corner).tolist()
        draw.line(placed + placed[-1:], fill=255, width=width)
        for point in placed if width > 2 else ():
            draw.circle(point, width / 2, fill=255)
    return mask.filter(ImageFilter.GaussianBlur(0.6))


def page(mask, paper=PAPER, ink=PENCIL):
    background = paper if isinstance(paper, Image.Image) else Image.new("RGB", mask.size, paper)
    return Image.composite(Image.new("RGB", mask.size, ink), background, mask)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def photographed(picture, rng, shadow=False):
    """Sensor noise and JPEG; and uneven light, with the hard-edged shadow of a hand."""
    values = np.asarray(picture, np.float32)
    if shadow:
        y, x = np.ogrid[0 : 1 : picture.height * 1j, 0 : 1 : picture.width * 1j]
        angle = rng.uniform(0, 2 * np.pi)
        across = (np.cos(angle) * (x - 0.5) + np.sin(angle) * (y - 0.5)).astype(np.float32)
        light = (0.74 + 0.24 * np.tanh(across * rng.uniform(10, 80))) * (1 - 0.2 * x)
        values = values * light.astype(np.float32)[..., None]
    values += 5 * rng.standard_normal((*values.shape[:2], 1), np.float32)
    return saved(Image.fromarray(values.clip(0, 255).astype(np.uint8)), "JPEG", quality=85)


def specked_paper(rng, size=(640, 480)):
    paper = Image.new("RGB", size, PAPER)
    for centre in (rng.random((40, 2)) * size).tolist():
        ImageDraw.Draw(paper).circle(centre, rng.uniform(0.5, 3), fill=(50, 45, 40))
    return paper


def ruled_paper(rng, size=(640, 480), colour=(140, 165, 210), squared=False):
    paper = Image.new("RGB", size, PAPER)
    draw, (width, height) = ImageDraw.Draw(paper), size
    slope, gap = rng.uniform(-0.05, 0.05), int(rng.uniform(0.08, 0.2) * height)
    for y in range(-gap, height + gap, gap):
        draw.line([0, y, width, y + slope * width], fill=colour, width=height // 240)
    for x in range(gap // 2, width, gap) if squared else [width // 12]:
        margin = colour if squared else (225, 120, 130)
        draw.line([x, 0, x - slope * height, height], fill=margin, width=height // 240)
    return paper


def transparent(mask, colour):
    picture = Image.new("RGBA", mask.size, colour)
    picture.putalpha(mask)
    return saved(picture)


def sixteen_bit(mask):
    return saved(Image.fromarray((52000 - 180 * np.asarray(mask, int)).astype(np.uint16)))


def rotated(mask):
    exif = Image.Exif()
    exif[0x0112] = 6  # "turn me a quarter clockwise"
    return saved(page(mask).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=exif)


def broken(mask):
    """The pen skipped, right across the digit."""
    left, top, right, bottom = mask.getbbox()
    middle, half_gap = (top + bottom) / 2, (bottom - top) / 60
    ImageDraw.Draw(mask).rectangle([left, middle - half_gap, right, middle + half_gap], fill=0)
    return mask


def phone(strokes, rng):
    mask = ink_mask(strokes, rng, (4000, 3000), pen=0.012, share=0.35)
    return photographed(page(mask, ruled_paper(rng, mask.size), (25, 35, 110)), rng, shadow=True)


def cropped(mask):
    return mask.crop(mask.getbbox())


NUISANCES = {
    "dark on light": lambda s, r: saved(page(ink_mask(s, r))),
    "light on dark": lambda s, r: photographed(page(ink_mask(s, r), (30, 52, 40), PAPER), r),
    "red ink": lambda s, r: photographed(page(ink_mask(s, r), ink=(215, 40, 40)), r),
    "yellow ink": lambda s, r: saved(page(ink_mask(s, r), (255, 255, 255), (250, 225, 30))),
    "transparent, black ink": lambda s, r: transparent(ink_mask(s, r), "black"),
    "transparent, white ink": lambda s, r: transparent(ink_mask(s, r), "white"),
    "16-bit": lambda s, r: sixteen_bit(ink_mask(s, r)),
    "EXIF rotation": lambda s, r: rotated(ink_mask(s, r)),
    "shadow": lambda s, r: photographed(page(ink_mask(s, r)), r, shadow=True),
    "specks": lambda s, r: photographed(page(ink_mask(s, r), specked_paper(r)), r),
    "ruled lines": lambda s, r: photographed(page(ink_mask(s, r), ruled_paper(r)), r),
    "dark ruled lines": lambda s, r: saved(page(ink_mask(s, r), ruled_paper(r, colour=PENCIL))),
    "squared paper": lambda s, r: photographed(
        page(ink_mask(s, r), ruled_paper(r, squared=True)), r
    ),
    "hairline": lambda s, r: saved(page(ink_mask(s, r, (2000, 1500), pen=0))),
    "marker": lambda s, r: saved(page(ink_mask(s, r, pen=0.14))),
    "two pieces": lambda s, r: saved(page(broken(ink_mask(s, r)))),
    "tight crop": lambda s, r: saved(page(cropped(ink_mask(s, r, pen=0.06)))),
    "icon": lambda s, r: saved(page(ink_mask(s, r, (320, 320), 0.1, 0.7).reduce(10))),
    "12 megapixels, ruled, in shadow": phone,
}


def page_of(text, rng, paper=PAPER, pitch=0.62, size=(1400, 1000), ink=PENCIL):
    strokes = written(text, rng, pitch)
    pen = 0.04 / np.ptp(np.concatenate(strokes), axis=0).max()
    return page(ink_mask(strokes, rng, size, pen, share=0.8), paper, ink)


def on_a_desk(picture, rng, degrees=7, colour=(95, 60, 35)):
    desk = Image.new("RGB", (picture.width * 4 // 3, picture.height * 3 // 2), colour)
    grain = rng.normal(0, 9, (desk.height // 6, 12, 1)) + colour
    desk = Image.fromarray(grain.clip(0, 255).astype(np.uint8)).resize(desk.size)
    sheet = picture.convert("RGBA").rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    desk.paste(sheet, ((desk.width - sheet.width) // 2, (desk.height - sheet.height) // 2), sheet)
    return desk


def in_a_table(text, rng):
    """A digit in each cell, under rules as dark as the pen."""
    rows, cell = text.split("\n"), 130
    picture = Image.new("RGB", (cell * (len(rows[0]) + 2), cell * (len(rows) + 2)), PAPER)
    for y, row in enumerate(rows, 1):
        for x, digit in enumerate(row, 1):
            own = page(ink_mask(DIGITS[digit], rng, (cell, cell), 0.05, 0.6))
            ImageDraw.Draw(own).rectangle([0, 0, cell - 1, cell - 1], outline=PENCIL, width=1)
            picture.paste(own, (x * cell, y * cell))
    return picture


def turned(picture, degrees):
    return picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=PAPER)


PAGES = {
    "plain": lambda t, r: saved(page_of(t, r)),
    "in shadow": lambda t, r: photographed(page_of(t, r), r, shadow=True),
    "faint": lambda t, r: photographed(page_of(t, r, ink=(195, 192, 186)), r),
    "chalk": lambda t, r: photographed(page_of(t, r, (30, 52, 40), ink=PAPER), r),
    "crooked": lambda t, r: photographed(turned(page_of(t, r), -11), r),
    "on a dark desk": lambda t, r: photographed(on_a_desk(page_of(t, r), r), r),
    "on a pale desk": lambda t, r: photographed(
        on_a_desk(page_of(t, r), r, -4, (190, 180, 160)), r
    ),
    "ruled": lambda t, r: photographed(page_of(t, r, ruled_paper(r, (1400, 1000))), r),
    "squared": lambda t, r: photographed(
        page_of(t, r, ruled_paper(r, (1400, 1000), squared=True)), r
    ),
    "ruled, on a desk": lambda t, r: photographed(
        on_a_desk(page_of(t, r, ruled_paper(r, (1400, 1000))), r), r, shadow=True
    ),
    "a table": lambda t, r: photographed(turned(in_a_table(t, r), 2), r),
    "touching": lambda t, r: saved(page_of(t, r, pitch=0.4)),
    "12 megapixels": lambda t, r: photographed(page_of(t, r, size=(4000, 3000)), r),
}
