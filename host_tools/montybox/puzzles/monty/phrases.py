"""A Monty Hall game and its plans in words, for the text and the plot alike."""

from montybox.languages.messages import from_firmware, gettext, listed, ngettext
from montybox.languages.numbers import fraction
from montybox.puzzles.monty import LIKELIEST, MIXED
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.score_text import how_scaled
from montybox_fw.games.rules import STICK, SWITCH

MOST_PRIORS_SHOWN = 8
MOST_MOVES_SHOWN = 6


def choice_name(choice: str) -> str:
    return gettext("Stick") if choice == STICK else gettext("Switch")


def score_name(key: str) -> str:
    return gettext("Sometimes switch") if key == MIXED else choice_name(key)


def host_name(name: str) -> str:
    return str(from_firmware(name))


def game_name(game: GameVariant) -> str:
    if game.has_several_hosts:
        host = gettext("a changing host")
    else:
        host = gettext("{name} host", name=host_name(game.host))
    if game.bias is not None:
        host = gettext("{host} (bias {bias})", host=host, bias=fraction(game.bias))
    gaps = {"doors": game.doors, "cars": ngettext("{count} car", "{count} cars", game.cars), "host": host}
    if game.plans:
        return gettext("{doors} doors, {cars}, {host} who opens one door at a time", **gaps)
    return ngettext(
        "{doors} doors, {cars}, {host} who opens {count} door",
        "{doors} doors, {cars}, {host} who opens {count} doors",
        game.open,
        **gaps,
    )


def game_extras(game: GameVariant) -> list[str]:
    """A sentence for each further way in which the game differs from the usual one."""
    extras = []
    if game.has_several_hosts:
        hosts = listed(f"{host_name(host.name)} {fraction(chance)}" for host, chance in game.mix)
        extras.append(
            gettext(
                "The host is drawn afresh each round, and the player is not told who he is: {hosts}.",
                hosts=hosts,
            )
        )
    if game.offer_if_right is not None and game.offer_if_wrong is not None:
        extras.append(
            gettext(
                "His chance of offering a switch is {if_right} after a right pick, and {if_wrong} after a "
                "wrong one.",
                if_right=fraction(game.offer_if_right),
                if_wrong=fraction(game.offer_if_wrong),
            )
        )
    if game.priors:
        priors = listed(map(fraction, game.priors), MOST_PRIORS_SHOWN)
        extras.append(gettext("The car's chances, door by door: {priors}.", priors=priors))
    extras += map(how_scaled, game.scaled_from)
    if game.pick:
        extras.append(gettext("The player always picks door {door}.", door=game.pick))
    if game.switch_to == LIKELIEST:
        extras.append(gettext("A switcher takes the other door that is likeliest to hide a car."))
    elif game.plans or (game.alternatives > 1 and not game.doors_are_alike):
        extras.append(gettext("A switcher takes one of the other closed doors at random."))
    if game.switch_chance is not None:
        extras.append(
            gettext(
                "The player who sometimes switches does so with a chance of {chance}.",
                chance=fraction(game.switch_chance),
            )
        )
    return extras


def plan_name(plan: str) -> str:
    moves = plan.split(",")
    if SWITCH not in moves:
        return gettext("Never switch")
    if STICK not in moves:
        return gettext("Always switch")
    if SWITCH not in moves[:-1]:
        return gettext("Switch only at the end")
    return str(listed(map(choice_name, moves), MOST_MOVES_SHOWN))


def plan_key(plan: str) -> str:
    """Its name in a column's header."""
    *earlier, last = moves = plan.split(",")
    if len(set(moves)) == 1:
        return last
    return "switch_at_the_end" if last == SWITCH and SWITCH not in earlier else "_".join(moves)
