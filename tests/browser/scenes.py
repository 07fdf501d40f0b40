"""Every state of the table, each set up by a function of a Stage."""

import random

import doubt_widget as dw

SCENES = {}
HANDS = ["2C 7D 7S QH", "3C 4C 5C", "3D 4D 5D", "3H 4H 5H"]
NINES = {"pile": "KC 9D 8H", "claim": dw.Claim(3, "9", 2)}


def scene(function):
    SCENES[function.__name__] = function
    return function


def believer(view, rng):
    """Never doubts, and plays its lowest card as the first rank that it may."""
    return dw.Accept() if view.phase == "doubt" else dw.Play(view.hand[:1], view.ranks[0])


def doubter(view, rng):
    return dw.Doubt() if view.phase == "doubt" else believer(view, rng)


def broken(view, rng):
    raise KeyError("no such card")


def position(hands, rules="desconfia", bots=None, pile="", claim=None, turn=None, **settings):
    """A table with the given hands, the human at seat 0, and believers unless told otherwise."""
    names = ["You", "West", "North", "East", "Eve"][: len(hands)]
    game = dw.Game.from_hands(hands, rules, pile=pile, claim=claim, turn=turn, names=names)
    seats = ["human", *(bots or [believer] * (len(hands) - 1))]
    return dw.Table(game=game, seats=seats, **{"pace": 0, **settings})


def play_until(table, is_reached):
    """Play the human's moves as the counter bot would."""
    bot, rng = dw.bots.get("counter"), random.Random(0)
    while not is_reached(table.game):
        if not table.step():
            table.act(bot(table.game.view(table.game.actor), rng))
    return table


def mid_game(rules="desconfia", players=4, **settings):
    """The human is asked about a claim on a fair-sized pile, some doubts into the game."""
    table = dw.Table(rules, players, seed=7, pace=0, **settings)
    return play_until(
        table,
        lambda game: (
            (game.phase, game.actor) == ("doubt", 0)
            and game.claim.seat == players - 1
            and len(game.pile) > 3
            and any(event.kind == "revealed" for event in game.events)
        ),
    )


def finished(**settings):
    table = dw.Table(seed=3, pace=0, hand_size=6, **settings)
    return play_until(table, lambda game: game.phase == "over")


def misplayed():
    """A game that the human could have won at once, and threw away."""
    table = position(["7D 7S", "8C", "2S 3S 4S"], bots=[doubter] * 2, turn=0)
    table.act(dw.Play("7D 7S", "9"))
    table.run()
    return play_until(table, lambda game: game.phase == "over")


def crowded(**settings):
    """Ten seats with long names, and sixty cards in the hand."""
    rules = dw.Rules.preset("cheat", decks=3, rank_order="any", count_lies=True, passing=True)
    pack = [str(card) for card in rules.pack(10)]
    mine, rest = pack[:120:2], pack[1:120:2] + pack[120:]
    names = ["You", "Wilhelmina Featherstonehaugh", *(f"Player {n}" for n in range(2, 10))]
    hands = [mine, *(rest[seat::9] for seat in range(9))]
    game = dw.Game.from_hands(hands, rules, turn=9, names=names)
    game.apply(dw.Play(game.hands[9][:3], "A"))
    return dw.Table(game=game, pace=0, **settings)


@scene
def deal(stage):
    stage.show(dw.Table("cheat", seed=1, dealer=0, pace=0))


@scene
def resume(stage):
    mid_game().close()
    stage.show(dw.Table(pace=0))


@scene
def first_move(stage):
    stage.show(dw.Table("cheat", 6, seed=2, pace=0))


@scene
def lead(stage):
    stage.show(dw.Table(seed=2, pace=0))
    stage.pick(" ".join(map(str, stage.table.view.hand[:2])))


@scene
def claim(stage):
    stage.show(mid_game())
    stage.pick(" ".join(map(str, stage.table.view.hand[3:5])))


@scene
def verdict(stage):
    stage.show(mid_game())
    stage.table.pace = 1
    stage.sync()
    stage.click("I doubt it!")
    stage.advance(2)


@scene
def huge_bluff(stage):
    """A whole pack of 54 cards, laid as Sevens and doubted."""
    rules = dw.Rules(decks=2)
    pack = [str(card) for card in dw.Rules().pack(4)]
    table = position(["2C 3C", [*pack, "4C"]], rules, turn=1, pace=1)
    table.game.apply(dw.Play(pack, "7"))
    stage.show(table)
    stage.click("I doubt it!")
    stage.advance(2)


@scene
def picked_up(stage):
    hands = ["2C 5D 8H QS KS", "3C 4C 6D", "7D 7H JC"]
    stage.show(position(hands, pile="AC 3D 10S JK 9D 9H", claim=dw.Claim(2, "9", 2), paused=True))
    stage.click("I doubt it!")


@scene
def coach(stage):
    stage.show(mid_game(coach=True))


@scene
def working(stage):
    coach(stage)
    stage.click("Show the working")


@scene
def bystander(stage):
    """The coach on a claim that only the next player may doubt."""
    hands = ["2C 5D 9S QS KS", "3C 4C 6D", "7D 7H JC"]
    claim = dw.Claim(1, "9", 2)
    stage.show(position(hands, pile="AC 9D 9H", claim=claim, paused=True, coach=True))


@scene
def count(stage):
    stage.show(mid_game("cheat", coach=True))
    stage.tab("Count")


@scene
def risk(stage):
    stage.show(mid_game("cheat", coach=True))
    stage.pick(str(stage.table.view.hand[0]))
    stage.advance(1)


@scene
def hint(stage):
    stage.show(mid_game())
    stage.click("Hint")


@scene
def guess(stage):
    table = mid_game()
    table.guess_first = True
    stage.show(table)


@scene
def calibration(stage):
    table = dw.Table(seed=3, pace=0, hand_size=8, guess_first=True)

    def guess_then_check(game):
        if table.state["guess"]["asking"]:
            table.guess(min(0.25 * game.claim.count, 1))
        return game.phase == "over"

    stage.show(play_until(table, guess_then_check))


@scene
def xray(stage):
    stage.show(mid_game(xray=True, coach=True))
    stage.tab("Hands")


@scene
def watch(stage):
    table = dw.Table("cheat", seats=["counter"] * 5, seed=1, pace=0, paused=True)
    stage.show(play_until(table, lambda game: game.plays == 12))


@scene
def end(stage):
    table = position(["7S", "8C 8D", "2S 3S", "4H"], bots=[doubter] * 3, turn=0)
    table.act(dw.Play("7S", "7"))
    table.run()
    stage.show(table)


def for_places():
    """The human can go out at once. West has three Kings, and the pile has the fourth."""
    hands = ["7S", "KC KD KH 2S", "2C 3S 3C", "4H 4C 5D"]
    return position(hands, "dubito", [doubter, believer, believer], "KS", dw.Claim(3, "7", 1), 0)


@scene
def out(stage):
    table = for_places()
    table.act(dw.Play("7S", "7"))
    table.paused = True
    stage.show(play_until(table, lambda game: game.places))


@scene
def places(stage):
    table = dw.Table("verish", seed=2, pace=0)
    stage.show(play_until(table, lambda game: game.phase == "over"))


@scene
def replay(stage):
    table = finished()
    table.seek(len(table.game.actions) // 2)
    stage.show(table)


@scene
def review(stage):
    stage.show(misplayed())
    stage.click("Review")
    while stage.root.get_by_role("progressbar").is_visible():
        stage.advance(0.1)


@scene
def curtain(stage):
    stage.show(dw.Table("cheat", seats=["human", "human", "counter"], seed=1, pace=0))


@scene
def shared_doubt(stage):
    rules = dw.Rules.preset("cheat", doubters="together")
    game = dw.Game(rules, 4, seed=1, names=["Ada", "Bo", "Cy", "Dee"], dealer=2)
    game.apply(dw.Play(game.hands[3][:2]))
    stage.show(dw.Table(game=game, seats=["human", "human", "human", "counter"], pace=0))


def whole_class(doubters):
    """Ten humans, nine of whom are asked about a true claim of two Aces."""
    rules = dw.Rules.preset("cheat", doubters=doubters)
    table = dw.Table(rules, seats=["human"] * 10, seed=1, pace=0, guess_first=True)
    table.act(dw.Play(table.view.hand[:2]))
    return table


@scene
def class_doubt(stage):
    stage.show(whole_class("anyone"))


@scene
def shared_pile(stage):
    table = whole_class("together")
    while table.game.phase == "doubt":
        table.act(dw.Doubt())
    stage.show(table)


@scene
def crowd(stage):
    stage.show(crowded())
    stage.pick("2C 9C")


@scene
def crowd_xray(stage):
    stage.show(crowded(xray=True, coach=True))


@scene
def failure(stage):
    table = dw.Table("cheat", seats=["human", broken], seed=1, pace=0)
    table.act(dw.Play(table.view.hand[:1]))
    stage.show(table)
    stage.advance(1)
    stage.root.get_by_text("Details").click()


@scene
def retry(stage):
    table = misplayed()
    table.play_on(0)
    stage.show(table)


@scene
def countdown(stage):
    stage.show(position(["2C 7D", "3C 4C", "3D 4D", "3H 4H"], "cheat", turn=1))
    for name in ("Start", "Believe"):
        stage.click(name)
        stage.run_bots()


@scene
def too_late(stage):
    countdown(stage)
    stage.advance(8)
    stage.press("d")


@scene
def every_button(stage):
    rules = dw.Rules(passing=True, count_lies=True, rank_order="any")
    stage.show(position(HANDS, rules, **NINES))
    stage.pick("7D 7S QH")


@scene
def rules(stage):
    stage.show(mid_game())
    stage.click("How to play")


@scene
def options(stage):
    stage.show(mid_game())
    stage.click("Options")


@scene
def earlier_games(stage):
    table = mid_game()
    table.load(finished().game)
    table.play_on(4)
    stage.show(table)
    stage.click("Options")


@scene
def set_up(stage):
    stage.show(mid_game())
    stage.click("Set up")
