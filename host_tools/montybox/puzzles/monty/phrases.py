"""A Monty Hall game and its plans in words, for the text and the plot alike."""

from montybox.puzzles.monty import LIKELIEST
from montybox.puzzles.monty.game import Game
from montybox.words import fraction, listed, say, say_n
from montybox_fw.games.rules import STICK, SWITCH

MOST_PRIORS_SHOWN = 8


def choice_name(choice: str) -> str:
    return say("Stick") if choice == STICK else say("Switch")


def game_name(game: Game) -> str:
    host = say("{name} host", name=say(game.host)) if len(game.cast) == 1 else say("a changing host")
    if game.bias is not None:
        host = say("{host} (bias {bias})", host=host, bias=fraction(game.bias))
    gaps = {"doors": game.doors, "cars": say_n("{count} car", "{count} cars", game.cars), "host": host}
    if game.plans:
        return say("{doors} doors, {cars}, {host} who opens one door at a time", **gaps)
    return say_n(
        "{doors} doors, {cars}, {host} who opens {count} door",
        "{doors} doors, {cars}, {host} who opens {count} doors",
        game.open,
        **gaps,
    )


def game_extras(game: Game) -> list[str]:
    extras = []
    if len(game.cast) > 1:
        hosts = listed(f"{say(host.name)} {fraction(chance)}" for host, chance in game.cast)
        extras.append(
            say(
                "The host is drawn afresh each round, and the player is not told who he is: {hosts}.",
                hosts=hosts,
            )
        )
    if game.offer_if_right is not None and game.offer_if_wrong is not None:
        extras.append(
            say(
                "His chance of offering a switch is {if_right} after a right pick, and {if_wrong} after a "
                "wrong one.",
                if_right=fraction(game.offer_if_right),
                if_wrong=fraction(game.offer_if_wrong),
            )
        )
    if game.priors:
        priors = listed(map(fraction, game.priors), MOST_PRIORS_SHOWN)
        extras.append(say("The car's chances, door by door: {priors}.", priors=priors))
    if game.pick:
        extras.append(say("The player always picks door {door}.", door=game.pick))
    if game.switch_to == LIKELIEST:
        extras.append(say("A switcher takes the other door that is likeliest to hide a car."))
    elif game.plans or (game.alternatives > 1 and not game.doors_are_alike):
        extras.append(say("A switcher takes one of the other closed doors at random."))
    return extras


def plan_name(plan: str) -> str:
    moves = plan.split(",")
    if SWITCH not in moves:
        return say("Never switch")
    if STICK not in moves:
        return say("Always switch")
    return say("Switch only at the end") if SWITCH not in moves[:-1] else listed(map(choice_name, moves), 6)
