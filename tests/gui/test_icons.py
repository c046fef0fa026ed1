"""Icons are fetched only when a view shows them, so every name is checked here."""

import ast
from pathlib import Path

import digitpad.gui
from digitpad.gui.look import icons, theme


def icon_names_in(source):
    """The literal names given as `icon=`, or to `brush.icon` or `show_icon`."""
    places = {"icon": 1, "show_icon": 0}
    for node in ast.walk(ast.parse(source)):
        given = None
        if isinstance(node, ast.keyword) and node.arg == "icon":
            given = node.value
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in places:
            given = node.args[places[node.func.attr]]
        if isinstance(given, ast.Constant):
            yield given.value


def test_the_icons_that_views_name_exist():
    names = set(icons.SOLID)
    for file in Path(digitpad.gui.__file__).parent.rglob("*.py"):
        names.update(icon_names_in(file.read_text("utf-8")))
    assert len(names) > 20
    for name in names:
        assert "currentColor" in icons.svg_of(name)


def test_an_icon_is_painted_in_its_colour_and_is_filled_only_if_solid(qapp):
    solid = icons.pixmap_of("circle", "good", 48).toImage()
    outline = icons.pixmap_of("circle-minus", "good", 48).toImage()
    colour = theme.colour("good").name()
    assert solid.pixelColor(24, 14).name() == colour
    assert outline.pixelColor(24, 14).alpha() == 0
    assert outline.pixelColor(24, 24).name() == colour
