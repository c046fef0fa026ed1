"""Train: how the curves of runs are plotted."""
