import numpy as np


def test_dropped_weights_say_which_input_they_expect(app, plain_pixels, tmp_path):
    np.savez(tmp_path / "Bytes.npz", W=plain_pixels.weights / 255, b=plain_pixels.bias)
    app.drop(tmp_path / "Bytes.npz")
    assert (app["model"].currentText(), app["remark"].isVisible()) == ("Bytes", True)
    assert "seem to expect pixels from 0 to 255" in app["remark"].text()
    assert app["remark"].text().endswith("W = 255 * W")
