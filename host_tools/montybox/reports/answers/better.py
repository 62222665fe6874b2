"""Which choice is better? What the plays show comes first, and then how that sits with the game's rule."""

from collections.abc import Iterator

from montybox.languages.messages import gettext
from montybox.puzzles.box_game import GameWords
from montybox.reports import phrases
from montybox.reports.statistics.binomial import BEYOND_LUCK, SIGNIFICANT, two_sided
from montybox.reports.statistics.evidence import Evidence
from montybox.reports.statistics.rates import HALF, UNDECIDED, Share, Tally
from montybox.views.blocks import NEUTRAL, UNSURE, Verdict
from montybox_fw.games.rules import SWITCH

FEW_ROUNDS = 30


def which_is_better(tally: Tally, evidence: Evidence | None, words: GameWords) -> Verdict:
    """There is no `evidence` while the host is hidden or unknown."""
    answer = tally.answer
    choice = SWITCH if answer == UNDECIDED else answer
    if evidence:
        choice = evidence.choice
    share = tally.right(choice)
    if not share.total:
        no_rounds = gettext("No round has a choice and its result, so these plays cannot tell.")
        return Verdict(no_rounds, UNSURE, words.question)
    if evidence and evidence.expected == HALF:
        return Verdict(" ".join(_neither_is_better(answer, evidence, words)), NEUTRAL, words.question)
    sentences = list(_what_the_plays_show(answer, choice, share, words))
    if evidence:
        sentences += _against_the_rule(answer, evidence, words)
    return Verdict(" ".join(sentences), NEUTRAL if answer == choice else UNSURE, words.question)


def _neither_is_better(answer: str, evidence: Evidence, words: GameWords) -> Iterator[str]:
    yield gettext("With this host, neither is better in the long run.")
    yield phrases.was_right(words, evidence.choice, evidence.share)
    if answer == UNDECIDED:
        yield gettext("Luck easily explains that.")
    else:
        yield str(words.did_better[answer])
        yield from _luck(evidence)


def _what_the_plays_show(answer: str, choice: str, share: Share, words: GameWords) -> Iterator[str]:
    if answer == choice:
        yield str(words.is_better[answer])
    elif answer != UNDECIDED:
        yield str(words.did_better[answer])
    elif share.total < FEW_ROUNDS:
        yield gettext("Too few plays to tell.")
    else:
        yield gettext("These plays cannot tell yet.")
    yield phrases.was_right(words, choice, share)
    if answer == choice:
        by_luck = phrases.how_often(two_sided(share.hits, share.total, 1 / 2))
        yield gettext("Tossing a coin would give so uneven a result {how_often}.", how_often=by_luck)


def _against_the_rule(answer: str, evidence: Evidence, words: GameWords) -> Iterator[str]:
    is_certain = evidence.expected == 1
    if is_certain:
        yield str(words.always[evidence.choice])
    else:
        yield words.in_the_long_run[evidence.choice].format(chance=evidence.expected)
    # A class that runs low, and so misses the right answer, is told how often that happens.
    missed_by_running_low = answer != evidence.choice and not evidence.runs_high and not is_certain
    if evidence.p <= SIGNIFICANT or missed_by_running_low:
        yield from _luck(evidence)
    if answer == UNDECIDED and evidence.p >= BEYOND_LUCK:
        yield gettext("About {count} more rounds are usually enough to tell.", count=evidence.more_rounds)


def _luck(evidence: Evidence) -> Iterator[str]:
    if evidence.expected == 1:
        yield gettext("So these rounds cannot all have followed its rule.")
        return
    how_often = phrases.how_often(evidence.as_far_out)
    if evidence.runs_high:
        yield gettext("A fair game runs this high {how_often}.", how_often=how_often)
    else:
        yield gettext("A fair game runs this low {how_often}.", how_often=how_often)
    if evidence.p < BEYOND_LUCK:
        yield gettext("That is very far out for luck, so check how the rounds were played and recorded.")
    elif evidence.p <= SIGNIFICANT and evidence.expected != HALF:
        if evidence.runs_high:
            yield gettext("This run was on the lucky side.")
        else:
            yield gettext("This run was on the unlucky side.")
