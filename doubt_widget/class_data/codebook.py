"""What each column of a class's tables means, in words for whoever opens the workbook."""

from __future__ import annotations

import re
from collections.abc import Mapping

import pandas as pd

from doubt_widget.text import N_, _

# By "table.column", or by the column alone where it means the same in every table.
_MEANINGS = {
    "room": N_("The room that the row comes from"),
    "round": N_("The round’s number, from 1"),
    "game": N_("The game’s number, from 0"),
    "play": N_("The play’s number in its game, or the claim’s in its quiz, from 0"),
    "seat": N_("The seat, counted clockwise from 0"),
    "name": N_("Whose row it is"),
    "claimer": N_("Who made the claim"),
    "count": N_("The number of cards claimed"),
    "bluff": N_("Whether the claim was a bluff"),
    "last": N_("Whether the play emptied the hand"),
    "coached": N_("Whether this seat had the coach"),
    "seconds": N_("How long the person took, of the time in which they could act"),
    "textbook": N_("The chance that a randomly dealt hand lacked the cards claimed"),
    "coach": N_("The coach’s chance of a bluff for this seat, even if it was not shown"),
    "people.alias": N_("What the person is called in the data without names"),
    "people.simulated": N_("Whether this is a simulated student"),
    "people.removed": N_("Whether the teacher removed them from the room"),
    "people.wins": N_("Games in which they went out first"),
    "people.missed": N_("Decisions that a stand-in made for them"),
    "people.player": N_("Their number, in the order of joining"),
    "people.rounds": N_("Rounds in which they made a play or gave an answer"),
    "people.games": N_("Their games, less those in which a stand-in made most of their plays"),
    "people.plays": N_("Plays that they made themselves"),
    "people.answers": N_("Claims that they answered in time"),
    "people.timeouts": N_("Claims on which they let the time run out"),
    "people.guesses": N_("Chances that they gave, in games and quizzes"),
    "rounds.rules": N_("The name of the rules"),
    "rounds.table_size": N_("Seats at each table"),
    "rounds.hand_size": N_("Cards dealt to each seat; empty if all were dealt"),
    "rounds.fills_in": N_("The bot that filled empty seats and stood in"),
    "rounds.coached": N_("Whether anyone had the coach"),
    "rounds.guess_first": N_("Whether people gave a chance before each answer"),
    "rounds.experiment": N_("Whether a random half of each table had the coach"),
    "rounds.step": N_("The step of the lesson’s plan, if it was one"),
    "rounds.minutes": N_("The length that was set, if any"),
    "rounds.seconds": N_("How long it was played for, without pauses"),
    "rounds.turn_seconds": N_("Seconds allowed for a play; 0 is no limit"),
    "rounds.doubt_seconds": N_("Seconds allowed for an answer; 0 is no limit"),
    "games.deal": N_("The same as game"),
    "games.seed": N_("The seed of the shuffle"),
    "games.seat_N": N_("Who had this seat"),
    "games.finished": N_("Whether the game was played to its end"),
    "games.winner_seat": N_("The seat that went out first"),
    "games.winner_entry": N_("A code for the winner, as entry is in plays"),
    "games.winner_bot": N_("Who won: Stand-in, if it made most of that seat’s plays"),
    "games.place_N": N_("The place that this seat earned, from 1"),
    "games.plays": N_("The number of plays"),
    "games.doubts": N_("The number of plays that were doubted"),
    "games.decisions": N_("The number of plays, passes and answers"),
    "games.table": N_("The table’s number in its round, from 1"),
    "games.live": N_("Whether it was still being played, so that its secrets are left empty"),
    "plays.rank": N_("The rank claimed"),
    "plays.doubted": N_("Whether it was doubted; empty if the claim was never settled"),
    "plays.cards": N_("The cards laid: 7H is the Seven of Hearts, and JK a Joker"),
    "plays.forced": N_("Whether the hand had no true play"),
    "plays.entry": N_("A code for the name, which is not the player’s number"),
    "plays.bot": N_("The same as name"),
    "plays.played": N_("The number of cards really laid"),
    "plays.matching": N_("Cards laid that were of the rank claimed, or Jokers"),
    "plays.held": N_("Cards in the hand that were of the rank claimed, or Jokers"),
    "plays.hand_size": N_("Cards in the hand before the play"),
    "plays.pile_size": N_("Cards in the pile before the play"),
    "plays.passes": N_("Passes since the previous play"),
    "plays.doubter": N_("The seat of the first doubter"),
    "plays.doubter_bot": N_("The name of the first doubter"),
    "plays.doubters": N_("The seats of all the doubters"),
    "plays.taker": N_("The seat that took the pile"),
    "plays.by": N_("Who really made the play: person, stand_in or bot"),
    "plays.doubter_by": N_("Who really doubted first: person, stand_in or bot"),
    "plays.asked": N_("How many people could have doubted it"),
    "answers.claimer_by": N_("Who really made the play: person, stand_in or bot"),
    "answers.pile_size": N_("The cards at stake, with those of this play"),
    "answers.answer": N_("doubt, believe, or timeout if the person was there and let time run out"),
    "answers.doubted": N_("Whether the answer was a doubt"),
    "answers.moot": N_("Whether another seat’s doubt settled the claim first"),
    "answers.break_even": N_("The chance of a bluff above which doubting pays"),
    "answers.advice": N_(
        "The coach’s advice: doubt, believe, close (a close call) or lost (neither helps)"
    ),
    "answers.gain": N_(
        "A doubt’s worth in cards: the pile divided by the rivals, or minus the pile"
    ),
    "guesses.quiz": N_("The quiz’s number, if the guess was made in one"),
    "guesses.guess": N_("The person’s chance that the claim was a bluff, from 0 to 1"),
    "predictions.slide": N_("The slide whose figure was guessed"),
    "predictions.round": N_("How many rounds had been played by then"),
    "predictions.guess": N_("The share that the person guessed, from 0 to 1"),
    "about.recorded": N_("When the room was opened, if it stored that"),
    "about.language": N_("The room’s language"),
    "about.hides_names": N_("Whether the board was hiding names"),
    "about.problems": N_("Games that are left out, because they cannot be read"),
}


def codebook(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each column. One that a user has added has no meaning."""
    rows = []
    for title, table in tables.items():
        for column in table:
            key = re.sub(r"_\d+$", "_N", str(column))
            meaning = _MEANINGS.get(f"{title}.{key}") or _MEANINGS.get(key)
            rows.append((title, column, meaning and _(meaning)))
    return pd.DataFrame(rows, columns=["table", "column", "meaning"])
