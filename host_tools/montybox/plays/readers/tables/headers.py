"""Which roles a header could name. The column's values then decide between them."""

import re
from collections.abc import Set

from montybox.plays.readers.tables.cells import CHOICE_WORDS, OUTCOME_WORDS, YES_NO, plain
from montybox_fw.games import rules

# OTHER is the door that the host leaves closed, which a switcher would take.
CAR, PICK, OPENED, OTHER, FINAL = DOOR_ROLES = ("car", "pick", "opened", "other", "final")
# A column that scores a strategy in every row says whether SWITCHING won, or for sticking, lost.
CHOICE, WON, SWITCHING = "choice", "won", "both"
LABEL, PLAYER, DATE = NAME_ROLES = ("label", "player", "date")
ROLES = (*DOOR_ROLES, CHOICE, WON, SWITCHING, *NAME_ROLES)


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_FILLERS = _words(
    "the of a is was did do you your they s no number num nr id and or to which what by when with"
)
_SUMMARIES = _words(
    "total totals rate rates percent percentage pct cumulative running sum count average mean"
)
_SUMMARIES |= _words("probability chance odds ratio proportion far expected streak would if time seconds")
_OPINIONS = _words("prediction predict predicted hypothesis think opinion vote better best should next")
_HOST = _words("host hosts monty montys")
_SHOWING = _words("reveal reveals revealed shown show shows showed eliminated removed")
_OPEN = _words("open opens opened")
_FIRST = _words("first 1st initial initially original originally start starting")
_LAST = _words("final finally second 2nd last new end ending")
_PICKING = _words("pick picks picked choice choose chose chosen guess guessed selection select selected")
_PICKING |= _words("player players contestant contestants")
_PRIZE = _words("car prize winning winner correct actual answer treasure reward money right true")
_OUTCOME = _words(
    "result results outcome outcomes win wins won lose loses loss losses lost success successful"
)
_STRATEGY = _words("strategy decision decided action tactic method option policy")
_NAMES = {
    LABEL: _words("label class group period section team"),
    PLAYER: _words("name player pair student pupil contestant participant person subject"),
}
_SHUT = _words("shut closed unopened remaining remains remain left offered offer other alternative")
_WHEN = _words("date time timestamp datetime day when submitted completion start utc played")


def words_of(header: str) -> set[str]:
    return set(plain(re.sub(r"[(\[].*", "", _spaced(header)) or header).split())


def _spaced(header: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)


def possible_roles(header: str) -> list[str]:
    """The likeliest first."""
    words = words_of(header) - _FILLERS
    choosing = not words.isdisjoint(CHOICE_WORDS)
    if words & {"date", "time", "timestamp", "datetime", "day"} and words <= _WHEN:
        return [DATE]
    if choosing and words & _OUTCOME:  # "Wins if switched" is about a choice that may not have been made.
        return [] if is_no_record(header, but={"if", "would"}) else [SWITCHING]
    if is_no_record(header):
        return []
    if words & _SHUT and words & (_HOST | {"door"}) and not words & (_OPEN | _SHOWING | _PICKING):
        return [OTHER]
    # "Monty's door" is the one that he opens, or offers.
    if words & _HOST and not words & (_OPEN | _SHOWING):
        return [OPENED, OTHER]
    if words & _HOST or words - {"door"} in ({"goat"}, {"empty"}):
        return [OPENED]
    if words & _SHOWING and not words & _OUTCOME:
        return [CAR] if words & _PRIZE else [OPENED]
    names = [role for role, known in _NAMES.items() if words and words <= known | {"name", "first"}]
    names = [role for role in names if words & _NAMES[role]]
    last = words & _LAST or (words & _PICKING and "2" in words)
    if words & _FIRST or (words & _PICKING and "1" in words and not choosing):
        return [CHOICE] if choosing else [] if words & (_PRIZE | _OUTCOME) else [PICK, *names]
    if words & _OUTCOME or words == {"w", "l"}:
        return [CAR, WON] if "door" in words else [WON]
    if words & _PRIZE:
        return [WON] if last or words & _PICKING else [CAR] if "door" in words else [CAR, WON]
    if choosing:
        return [FINAL, CHOICE] if "door" in words and "to" in words_of(header) else [CHOICE, FINAL]
    if last:
        return [FINAL, CHOICE]
    if words & _STRATEGY:
        return [CHOICE]
    if words & _OPEN and not words & _PICKING:
        return [OPENED]
    return [PICK, CHOICE, *names] if words & _PICKING else names


def is_no_record(header: str, but: Set[str] = frozenset()) -> bool:
    """Whether a header is about sums, opinions or the set-up, and so not about plays."""
    words = words_of(header)
    return (
        bool(words & ((_SUMMARIES | _OPINIONS) - but))
        or "%" in header
        or ("doors" in words and words.isdisjoint(CHOICE_WORDS))
    )


def strategy_in(header: str) -> str | None:
    """The one choice that a header names."""
    text = " ".join(each for each in plain(_spaced(header)).split() if each != "doors")
    if any(" " in phrase and f" {phrase}" in f" {text}" for phrase in CHOICE_WORDS) or re.search(
        r"\bwithout (sw|ch)", text
    ):
        return rules.STICK
    choices = {CHOICE_WORDS[word] for word in text.split() if word in CHOICE_WORDS}
    return choices.pop() if len(choices) == 1 else None


def known_words(role: str, header: str, insisted: bool) -> dict[str, str | bool]:
    """What the cells of a choice or won column may say. A yes agrees with the header: "Stayed?", "Lost?".

    Where the user has `insisted` on a column with an unknown header, a yes is a switch or a win.
    """
    if role == SWITCHING:
        is_reversed = strategy_in(header) == rules.STICK
        return {word: won != is_reversed for word, won in known_words(WON, header, insisted).items()}
    words: dict[str, str | bool] = {**CHOICE_WORDS} if role == CHOICE else {**OUTCOME_WORDS}
    yes, no = (rules.SWITCH, rules.STICK) if role == CHOICE else (True, False)
    if legend := _legend(header, words):
        for code, other in ("10", "01"):
            if set(legend) == {code}:
                legend[other] = no if legend[code] == yes else yes
        return words | legend
    in_header = words_of(header.replace("(", " ").replace("[", " "))
    asked = {words[word] for word in in_header if word in words and len(word) > 1}
    negated = words_of(header) & {"no", "not", "didnt", "dont", "never"} and "yes" not in in_header
    if (role == WON and len(asked) != 1) or (insisted and not asked):
        asked = {yes}  # as under "Result" or "Win/Loss"
    if len(asked) != 1 or negated:
        return words
    if asked == {no}:
        yes, no = no, yes
    return words | {word: yes if agrees else no for word, agrees in YES_NO.items()}


def says_first(header: str) -> bool:
    return bool(words_of(header) & (_FIRST | {"1"}))


def _legend(header: str, words: dict[str, str | bool]) -> dict[str, str | bool]:
    """Codes that the header explains itself, as in "Choice (1 = stay, 2 = switch)" or "Stay (0)"."""
    pairs = [
        (plain(left), plain(right)) for left, right in re.findall(r"(\w+)\s*(?:=|\((?=\w\)))\s*(\w+)", header)
    ]
    return {
        code: words[said]
        for pair in pairs
        for code, said in (pair, pair[::-1])
        if said in words and code not in words
    }
