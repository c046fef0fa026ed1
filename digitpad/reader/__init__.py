"""Find the characters in ink, and read them: from pieces, through candidates, to the best reading.

`search` has the reader, which uses the other modules in this order. `layouts` sorts the pieces
into rows, `grouping` lists each row's candidates, `costs` prices them, and `cheapest_path` chooses
among them. `findings` joins the rows, and `election` chooses among the ways of seeing a picture.
"""
