"""Tables that repeat others, whose rounds must not count twice.

A box's round has an id, so its copies are easy to find. A table's has none, and two pupils' short sheets can
agree by chance. So a table is left out only on proof, and any other strong likeness is put to the user.

- `table_id.py` gives a table an id, which tells an exact copy.
- `edition.py` has a table in the terms in which it is compared.
- `likeness.py` tells whether two tables are editions of one: copied, grown or corrected.
- `latest.py` finds such pairs where one is in an archive, and leaves out the earlier.
- `of_a_report.py` lists the tables of one report, whether in sheets or in archives. `named_table.py` adds
  what each one's name says about it, with the help of `class_names.py`.
- `among_files.py` leaves out or asks about those. `search.py` finds them, by the signs in `repeats.py`,
  `summing_up.py` and `holding.py`, and the odds in `coincidence.py`. `suspicion.py` grades the evidence.
"""
