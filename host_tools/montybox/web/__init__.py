"""The page: a face on `actions` and `views`.

Its scripts only pass on presses, and show what they are sent.
"""
