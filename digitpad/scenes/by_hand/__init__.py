"""By hand: softmax regression on four pixels and three classes, small enough to do on paper."""
