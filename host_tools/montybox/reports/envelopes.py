"""An envelope's cars, laid out alike on its printed sheet and in the report, so that they can be compared."""

from collections.abc import Iterator, Sequence

from montybox.languages.messages import gettext, ngettext
from montybox.played.envelopes import PlayedEnvelope
from montybox.views.blocks import Aside, Block, Section, Table
from montybox.views.html import render, render_blocks

IN_A_ROW = 10
MOST_LISTED = 3
NOT_PLAYED = "-"


def sheet(envelope_id: str, cars: str, style: str = "") -> str:
    """A page to print and fold. With no `style` of its own, it links to the server's."""
    return render(
        "reports/envelope.html",
        id=envelope_id,
        rounds=len(cars),
        cars=render_blocks(_tables(cars, with_ticks=True)),
        style=style,
    )


def to_tick_off(envelopes: Sequence[PlayedEnvelope]) -> Iterator[Block]:
    """The cars that were played from the last few envelopes, the latest first."""
    for envelope in reversed(envelopes[-MOST_LISTED:]):
        yield Section(gettext("Sealed envelope {id}", id=envelope.id), list(_played(envelope)))
    earlier = len(envelopes) - MOST_LISTED
    if earlier > 0:
        yield Aside(
            gettext("Earlier envelopes, not listed: {count}. Choose a class to see its own.", count=earlier)
        )


def _played(envelope: PlayedEnvelope) -> Iterator[Block]:
    yield gettext(
        "This is where the box showed the car in each round. Open the envelope, and tick off every round "
        "that matches its sheet, which was printed before anyone picked a door."
    )
    yield from _tables([str(car or NOT_PLAYED) for car in envelope.cars])
    if None in envelope.cars:
        yield Aside(gettext("A dash is a round that was cut short, or is not among these plays. Skip it."))
    if left := envelope.rounds - len(envelope.cars):
        yield Aside(
            ngettext(
                "The envelope has {count} more round, which is not among these plays.",
                "The envelope has {count} more rounds, which are not among these plays.",
                left,
            )
        )


def _tables(cars: Sequence[str], with_ticks: bool = False) -> Iterator[Table]:
    for start in range(0, len(cars), IN_A_ROW):
        some = cars[start : start + IN_A_ROW]
        numbers = [str(number) for number, _car in enumerate(some, start=start + 1)]
        rows = [[gettext("Car behind door"), *some]]
        if with_ticks:
            rows.append([gettext("Matches"), *("" for _car in some)])
        yield Table([gettext("Round"), *numbers], rows)
