"""Find the characters and signs in ink: from pieces, through candidates, to the best reading.

`search` has the reader, which uses the other modules in this order. `layouts` sorts the pieces into
rows, and `grouping` lists each row's candidates. `looks` and `measures` describe those, `sorter`
says what kind of thing each is, and `cheapest_path` chooses among them. `findings` joins the rows,
and `election` chooses among the ways of seeing a picture.
"""
