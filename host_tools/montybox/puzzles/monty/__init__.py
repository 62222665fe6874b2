"""Monty Hall: its rules, its exact answers, and simulators that know nothing of those answers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, BinaryIO

from montybox.languages.messages import from_firmware, lazy_gettext, listed
from montybox.puzzles.puzzle import (
    SEED,
    Argument,
    ArgumentKind,
    Choice,
    LargeOutput,
    PictureOutput,
    Puzzle,
    RowProgress,
    TableOutput,
)
from montybox.puzzles.results import PuzzleResult, plot
from montybox_fw.games import hosts
from montybox_fw.games.mystery import MYSTERY, SUSPECTS
from montybox_fw.games.rules import STICK, SWITCH

if TYPE_CHECKING:
    from montybox.puzzles.box_game import OnBox
    from montybox.puzzles.monty.by_hand import DoorsByHand
    from montybox.puzzles.monty.result import MontyResult
    from montybox.puzzles.monty.sweeps.result import SweepResult

# This host needs a number, his bias, for which the box has no setting. So he is only simulated.
BIASED = "biased"
BIASED_RULE = lazy_gettext(
    "Given two goat doors to choose from, he opens the higher as often as his bias says."
)
# Which of the other closed doors a switcher takes.
RANDOM, LIKELIEST = "random", "likeliest"
HOST_RULES = {
    **{host.name: host.rule for host in hosts.HOSTS},
    BIASED: BIASED_RULE.english,
    MYSTERY: f"Any of {', '.join(SUSPECTS)}, drawn afresh each round.",
}
# A host's favourite door shows only in the results by the door opened, which need a fixed pick.
_NEEDS = {"lazy": "pick=1"}
HOST_CHOICES = (
    *(
        Choice(
            host.name,
            from_firmware(host.title),
            from_firmware(host.rule),
            _NEEDS.get(host.name, ""),
            from_firmware(host.name),
        )
        for host in hosts.HOSTS
    ),
    Choice(BIASED, lazy_gettext("Biased host"), BIASED_RULE, "pick=1", lazy_gettext("biased")),
    Choice(
        MYSTERY,
        lazy_gettext("Mystery host"),
        lazy_gettext(
            "One of these, drawn afresh each round: {hosts}.", hosts=listed(map(from_firmware, SUSPECTS))
        ),
        short_name=lazy_gettext("mystery"),
    ),
)
MIXED = "mixed"  # Beside STICK and SWITCH, the score of the player who switches with some chance.
# The last column of --rows has the name of the box's host, or if it was no game of the box's, one of these.
SIMULATED_GAME = "simulated_game"
OF_A_VARIANT, OF_OTHER_DOORS = "variant", "other"


class MontyPuzzle(Puzzle):
    def solve(self, sweep: Sequence[str] = (), **arguments: Any) -> PuzzleResult:
        if sweep:
            from montybox.puzzles.monty.sweeps.run import typed_sweep

            return typed_sweep(sweep, **arguments)
        from montybox.puzzles.monty.simulate import simulate

        return simulate(**arguments)

    def in_python(self, arguments: Mapping[str, Any], seed: int) -> tuple[str, dict[str, Any]]:
        from montybox.puzzles.monty.sweeps.axis import for_python

        function, given = super().in_python(arguments, seed)
        if typed := given.pop("sweep", ()):
            return "sweep", for_python(typed, given)
        return function, given

    def by_hand(self) -> type["DoorsByHand"]:
        from montybox.puzzles.monty.by_hand import DoorsByHand

        return DoorsByHand

    def on_box(self) -> "OnBox":
        from montybox.puzzles.monty import on_box

        return on_box


def _point_rows(result: "MontyResult | SweepResult") -> Iterable[Sequence[object]]:
    from montybox.puzzles.monty.sweeps.data import point_rows

    return point_rows(result)


def _check_rows(arguments: Mapping[str, Any]) -> None:
    from montybox.puzzles.monty.rows_file import check_rows

    check_rows(arguments)


def _write_rounds(result: "MontyResult", file: BinaryIO, progress: RowProgress) -> None:
    from montybox.puzzles.monty.rows_file import write_rounds

    write_rounds(result, file, progress)


def always_offers(host: hosts.Host) -> bool:
    return all(times == out_of for times, out_of in (host.offers_if_right, host.offers_if_wrong))


_CHOOSY = [host.name for host in hosts.HOSTS if not always_offers(host)]
_HAS_ITS_OWN_OFFERS = "&".join(["progressive=on", *(f"host={name}" for name in (*_CHOOSY, MYSTERY))])
MONTY = MontyPuzzle(
    name="monty",
    command="simulate",
    title=lazy_gettext("Monty Hall, what if"),
    about="Simulate Monty Hall, beside the exact answer.",
    # Click does not rewrap a paragraph that starts with \b.
    epilog="\b\nHosts:\n"
    + "".join(f"  {name:10}{rule}\n" for name, rule in HOST_RULES.items())
    + "\n\b\nExamples:"
    + "\n  montybox simulate --doors 10 --open 3 --explain"
    + "\n  montybox simulate --sweep doors=3..10 --open 1 --plot doors.png",
    pitch=lazy_gettext(
        "Change the doors, the host or the player, and see the exact answer beside a simulation."
    ),
    main_arguments=8,
    examples=(
        (lazy_gettext("100 doors"), "doors=100"),
        (lazy_gettext("He opens only 3 of 7"), "doors=7&open=3"),
        (lazy_gettext("He does not know where the car is"), "host=ignorant"),
        (lazy_gettext("I do not know my host"), "host=mystery"),
        (lazy_gettext("One door at a time"), "doors=4&progressive=on"),
        (lazy_gettext("30 classes of 100 rounds"), "trials=100&repeat=30"),
        (lazy_gettext("From 3 to 20 doors"), "open=1&sweep=doors&sweep_values=3..20"),
        (lazy_gettext("How much does a bias matter?"), "host=biased&sweep=bias&sweep_values=0..1&pick=1"),
    ),
    arguments=(
        Argument(
            "doors",
            lazy_gettext("Doors"),
            "",
            "How many doors there are. Default: 3.",
            example="3",
            kind=ArgumentKind.COUNT,
            values_to_try="3..10",
        ),
        Argument(
            "open",
            lazy_gettext("Doors opened"),
            lazy_gettext("If you leave this empty, the host opens as many as he always can."),
            kind=ArgumentKind.COUNT,
            not_with="progressive=on",
            metavar="K",
            values_to_try="0..8",
            varying_needs="doors=10",
        ),
        Argument(
            "cars",
            lazy_gettext("Cars"),
            "",
            "Default: 1.",
            kind=ArgumentKind.COUNT,
            not_with="progressive=on",
            metavar="C",
            example="1",
            values_to_try="1..5",
            varying_needs="doors=7",
        ),
        Argument(
            "host",
            lazy_gettext("Host"),
            "",
            "A host such as lazy or devil, or a mix by weights such as classic:3,ignorant:1. "
            "Default: classic.",
            metavar="H",
            kind=ArgumentKind.CHOICE,
            choices=HOST_CHOICES,
            picker="mix",
            example="classic:3,ignorant:1",
            values_to_try="classic,lazy,ignorant,devil,angel,early",
        ),
        Argument(
            "bias",
            lazy_gettext("Bias"),
            lazy_gettext("How often the biased host opens the higher door, such as 3/4 or 75%."),
            "Default: 3/4.",
            only_with="host=biased",
            metavar="Q",
            example="3/4",
            values_to_try="0..1",
            varying_needs="host=biased&pick=1",
        ),
        Argument(
            "pick",
            lazy_gettext("First pick"),
            lazy_gettext("Always pick this door, and show results by the door opened."),
            metavar="D",
            kind=ArgumentKind.COUNT,
            not_with="&".join(f"host={host.name}" for host in hosts.HOSTS if host.goes_first),
            values_to_try="1..3",
            varying_needs="host=lazy",
        ),
        Argument(
            "trials",
            lazy_gettext("Rounds"),
            "",
            "Rounds to play, such as 500 or 1,000,000. Default: 10,000.",
            kind=ArgumentKind.COUNT,
            example="10000",
            values_to_try="10,100,1000,10000,100000",
        ),
        Argument(
            "sweep",
            lazy_gettext("Vary"),
            "",
            "Vary another flag: doors=3..10, bias=0..1:0.1 or host=classic,lazy. Give it twice for a grid.",
            metavar="NAME=VALUES",
            kind=ArgumentKind.SWEEP,
        ),
        Argument(
            "offer_if_right",
            lazy_gettext("Offer if right"),
            lazy_gettext("His chance of offering a switch after a right pick."),
            "Default: 1.",
            not_with=_HAS_ITS_OWN_OFFERS,
            metavar="P",
            example="1",
            values_to_try="0..1",
        ),
        Argument(
            "offer_if_wrong",
            lazy_gettext("Offer if wrong"),
            lazy_gettext("His chance of offering a switch after a wrong pick."),
            "Default: 1.",
            not_with=_HAS_ITS_OWN_OFFERS,
            metavar="Q",
            example="1",
            values_to_try="0..1",
        ),
        Argument(
            "priors",
            lazy_gettext("Car's chances"),
            lazy_gettext("The car's chances, door by door, such as 2,1,1."),
            metavar="P,P,P",
            values_to_try="1,1,1; 2,1,1; 4,1,1; 8,1,1",
            varying_needs="pick=1",
        ),
        Argument(
            "switch_to",
            lazy_gettext("Switch to"),
            "",
            "Which door a switcher takes: random (the default) or likeliest.",
            metavar="HOW",
            kind=ArgumentKind.CHOICE,
            choices=(
                Choice(RANDOM, lazy_gettext("Any other closed door")),
                Choice(LIKELIEST, lazy_gettext("The likeliest other door")),
            ),
            not_with="progressive=on",
            values_to_try="random,likeliest",
            varying_needs="doors=4&priors=35,55,5,5&pick=1&open=1",
        ),
        Argument(
            "switch_chance",
            lazy_gettext("Chance of switching"),
            lazy_gettext("Add a player who switches with this chance, such as 1/2."),
            not_with="progressive=on",
            metavar="P",
            values_to_try="0..1",
        ),
        Argument(
            "progressive",
            lazy_gettext("One door at a time"),
            lazy_gettext("Open one door at a time, with a choice after each."),
            kind=ArgumentKind.ON_OR_OFF,
            values_to_try="off,on",
            varying_needs="doors=4&open=1",
        ),
        Argument(
            "plan",
            lazy_gettext("Plan"),
            lazy_gettext("A move for each choice, when one door opens at a time."),
            "Such as stick,switch. May be repeated.",
            example="stick, switch",
            choices=(Choice(STICK, lazy_gettext("Stick")), Choice(SWITCH, lazy_gettext("Switch"))),
            only_with="progressive=on",
            metavar="MOVES",
            kind=ArgumentKind.REPEATED,
            values_to_try="stick,stick; switch,stick; switch,switch; stick,switch",
        ),
        Argument(
            "repeat",
            lazy_gettext("Runs"),
            lazy_gettext("Play this many runs, and show their spread."),
            metavar="R",
            kind=ArgumentKind.COUNT,
            values_to_try="10,100,1000",
        ),
        replace(SEED, values_to_try="1..20"),
    ),
    outputs=(
        PictureOutput(
            "plot",
            "Save the running win rates, the spread of the runs or the sweep, as .png, .svg or .pdf.",
            plot,
        ),
        TableOutput("csv", "Save the scores for a spreadsheet, with a row for each point.", _point_rows),
        LargeOutput("rows", "Save every round that was counted, as a CSV file.", _check_rows, _write_rounds),
    ),
)
CAN_VARY = {argument.name: argument for argument in MONTY.arguments if argument.values_to_try}
