"""One sheet for each lesson of docs/lessons.md. `report` reads a table with these columns."""

from collections.abc import Sequence
from typing import NamedTuple

from montybox.languages.messages import Text, lazy_gettext


class Handout(NamedTuple):
    title: Text
    game: Text
    prediction: Text
    options: Sequence[Text]
    task: Text
    columns: Sequence[Text]
    questions: Sequence[tuple[Text, Text]]  # each with its answer
    rows: int = 12


HANDOUTS = (
    Handout(
        title=lazy_gettext("Switch or stick?"),
        game=lazy_gettext(
            "One door hides a car and two hide goats. You pick a door. The host, who knows where the "
            "car is, opens another door to show a goat. You may stick with your door, or switch to the "
            "other closed one."
        ),
        prediction=lazy_gettext("Which wins more often?"),
        options=[lazy_gettext("Sticking"), lazy_gettext("Switching"), lazy_gettext("No difference")],
        task=lazy_gettext("Play 12 rounds. Stick in six of them, and switch in the other six."),
        columns=[
            lazy_gettext("Round"),
            lazy_gettext("First pick"),
            lazy_gettext("Door opened"),
            lazy_gettext("Stick or switch"),
            lazy_gettext("Win or lose"),
        ],
        questions=[
            (
                lazy_gettext(
                    "How many rounds did you win by sticking, and how many by switching? Is that "
                    "enough to be sure?"
                ),
                lazy_gettext(
                    "Results vary. Twelve rounds are too few: in about one set in six, switching does "
                    "not come out ahead."
                ),
            ),
            (
                lazy_gettext(
                    "How often is your first pick the car? Can the host change that by opening a door?"
                ),
                lazy_gettext(
                    "One time in three. He cannot: the car does not move, and he can always find a goat."
                ),
            ),
            (
                lazy_gettext(
                    "Your first pick is a goat, and you switch. What must you get? So how often does "
                    "switching win?"
                ),
                lazy_gettext(
                    "The car, since he has opened the only other goat. That is two rounds in three."
                ),
            ),
        ],
    ),
    Handout(
        title=lazy_gettext("The mystery host"),
        game=lazy_gettext(
            "The host is one of five. Classic opens a goat door at random. Lazy opens the lowest goat "
            "door that he can. Ignorant opens any other door, and may show the car. Devil offers a "
            "switch only if your pick is right. Angel offers one only if it is wrong."
        ),
        prediction=lazy_gettext("How many rounds will you need to be sure who he is?"),
        options=[
            lazy_gettext("1 or 2"),
            lazy_gettext("3 to 10"),
            lazy_gettext("More than 10"),
            lazy_gettext("We may never be sure"),
        ],
        task=lazy_gettext(
            "Record each round, and leave a cell empty if it did not happen. In each row, write "
            "which mystery it was: 1, 2, 3 and so on."
        ),
        columns=[
            lazy_gettext("Round"),
            lazy_gettext("Mystery number"),
            lazy_gettext("First pick"),
            lazy_gettext("Door opened"),
            lazy_gettext("Stick or switch"),
            lazy_gettext("Car door"),
        ],
        questions=[
            (
                lazy_gettext(
                    "Name one round that would prove that he is ignorant, and one that would prove "
                    "that he is the angel."
                ),
                lazy_gettext("He opens the car's door. You picked the car, and he makes no offer."),
            ),
            (
                lazy_gettext("Why can the classic host never be ruled out in favour of the lazy one?"),
                lazy_gettext(
                    "Whatever the lazy host does, the classic one might do by luck. Each time that he "
                    "has two goats and takes the lower, the odds on lazy double."
                ),
            ),
            (
                lazy_gettext(
                    "If you do not know which of the five you face, should you switch when he offers?"
                ),
                lazy_gettext("Yes. With all five equally likely, switching wins 7 offers in 11."),
            ),
        ],
    ),
    Handout(
        title=lazy_gettext("Bertrand's box"),
        game=lazy_gettext(
            "One door hides two cars, one hides two goats, and one hides a car and a goat. You pick a "
            "door, and see one of its two prizes. Then you bet whether its other prize is the same or "
            "different."
        ),
        prediction=lazy_gettext("You see a car. How likely is the other prize to be a car too?"),
        options=["1/3", "1/2", "2/3"],
        task=lazy_gettext(
            "Play 12 rounds. Stick bets on the same, and Switch bets on different. Write down your bet, "
            "same or different, before you see the other prize."
        ),
        columns=[lazy_gettext("Round"), lazy_gettext("Your bet"), lazy_gettext("Win or lose")],
        questions=[
            (
                lazy_gettext("In how many of your rounds was the other prize the same as the first?"),
                lazy_gettext("Results vary around 8 of 12."),
            ),
            (
                lazy_gettext(
                    "There are three cars that you could have seen. What is behind the same door as "
                    "each of them?"
                ),
                lazy_gettext("A car, a car and a goat."),
            ),
            (
                lazy_gettext('Someone says: "Two doors have a car, so it is 50-50." What have they missed?'),
                lazy_gettext(
                    "The two doors are not equally likely once a car is seen. One always shows a car, "
                    "and the other only half of the time."
                ),
            ),
        ],
    ),
)
