def test_a_swing_is_named_and_a_click_on_a_cross_shows_the_rise(app):
    app.train("descent", limit=300, learning_rate=3, l2=0.03, epochs=20)
    assert "Swinging" in app["status"].text()
    assert app["runs"].model().index(0, 1).data().startswith("swinging")

    app.click("sweep")
    app.choose("vary", "Learning rate")
    app.type("sweep_values", "0.1, 1e6")
    app.click("run_sweep")
    app.finish()
    app.restart()
    app.tab("train")
    app.drag("sweep_loss", (6, app["sweep_loss"].viewRect().center().y()))
    app.settle()
    curves = app["loss"].getPlotItem().listDataItems()
    assert app["loss"].isVisible()
    assert max(curve.getData()[1].max() for curve in curves) > 1e4
