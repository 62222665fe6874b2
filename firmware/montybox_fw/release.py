"""The release's number. The wheel, `montybox --version` and the box all take it from here."""

NUMBER = "2.0.0"
