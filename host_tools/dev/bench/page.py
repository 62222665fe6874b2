"""How long the page's server takes over a small question, on loopback. See docs/speed.md."""

import http.client
import json
import sys
import tempfile
from statistics import median
from time import perf_counter, sleep

from tests.rig.browser import Served

QUESTIONS = (
    "monty?doors=7&open=3",
    "monty?host=mystery",
    "monty?doors=5&progressive",
    "bertrand?boxes=GG+GSS",
    "guess?target=7&min=1&max=10&attempts=5",
)
PASSES = 5
MOST_S = 0.5


def ask(port: int, question: str) -> dict[str, float]:
    """The seconds until each part of the reply arrives, by its name, such as `#verdict`."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    start = perf_counter()
    connection.request("POST", f"/answer/{question}")
    arrivals = {}
    for line in connection.getresponse():
        seconds = perf_counter() - start
        for part in json.loads(line):
            arrivals[part] = seconds
    return arrivals


def main() -> None:
    missed = []
    with tempfile.TemporaryDirectory() as folder, Served("play", "--db", f"{folder}/plays.sqlite") as served:
        sleep(2)  # as long as it takes to click through from the home page
        for question in QUESTIONS:
            passes = [ask(served.port, question) for _ in range(PASSES)]
            answer_s = median(arrivals["#verdict"] for arrivals in passes)
            pictures_s = median(arrivals["#picture"] for arrivals in passes)
            print(
                f"/{question:42}answer {answer_s:.3f} s, {pictures_s / answer_s:3.0f} x that with its "
                f"chart: {pictures_s:.2f} s"
            )
            if answer_s > MOST_S:
                missed.append(question)
    if missed:
        sys.exit(f"Over {MOST_S} s: {', '.join(missed)}")


if __name__ == "__main__":
    main()
