"""Many games of Monty Hall that differ in one or two arguments. Each game is a *point*.

`axis.py` reads what varies, `run.py` plays the points by way of `point_queue.py`, and
`series.py` follows each score across them.
"""
