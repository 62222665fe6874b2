"""The part of an import that keeps a table once, however often it is offered.

A teacher's sheet grows, is corrected and is saved under other names, and its rows have no ids to know them
by. So each table that is offered is compared whole with those that are kept. An *edition* is a table as it
stood at one time. A later edition takes the place of the kept one, which an undo brings back.

`keeper.py` takes the offered tables through three steps:

1. `earlier_editions.py` finds the kept edition of each. If it cannot tell, `may_be_kept.py` has the question.
2. `carrying_over.py` finds the kept rounds in the later edition, so that their classes and removals stay.
3. `repeats_of_kept.py` stops the import if a table repeats or sums up kept ones that are no edition of it.
"""
