"""Games that are being played now: boxes of every kind, the lesson, and the recorder that stores it all.

All of it belongs to one event loop, and none of it knows of HTTP or HTML.
"""
