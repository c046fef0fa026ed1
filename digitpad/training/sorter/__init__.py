"""Train the reader's sorter, on rows of writing that are generated from templates and MNIST.

`glyphs` draws one character, `writing` sets characters in a row, and `photographing` makes a
picture of it. `labelling` says what each of the reader's candidates truly is, and `building` fits.
"""
