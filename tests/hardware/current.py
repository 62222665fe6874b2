def fed_from(source, paths):
    """All that current can reach, along paths that each lead one way."""
    fed = {source}
    while more := {end for start, end in paths if start in fed} - fed:
        fed |= more
    return fed
