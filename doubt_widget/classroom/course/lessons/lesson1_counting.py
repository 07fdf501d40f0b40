"""Lesson 1: could they hold it?"""

from fractions import Fraction
from math import comb, perm

from doubt_widget.classroom.course.exercises import Chance, Count, Formula
from doubt_widget.classroom.course.lessons.positions import ONE_ACE, east_claims
from doubt_widget.engine import Game
from doubt_widget.probability import chance_to_hold, matching_distribution


def position() -> Game:
    return east_claims("cheat", ONE_ACE, "AH QD", "A", sizes=(13, 13, 11))


def _exactly(k: int, hand: int, matching: int, unseen: int) -> Fraction:
    return Fraction(comb(matching, k) * comb(unseen - matching, hand - k), comb(unseen, hand))


POSITIONS = (position,)

EXERCISES = (
    Chance(
        Fraction(13, 39),
        {
            Fraction(1, 4): "That was the chance before you looked at your hand. It is not there.",
            Fraction(1, 39): "That is the chance for one card of East's, and East was dealt 13.",
            Fraction(3, 39): "The question is about one particular Ace, and all of East's cards.",
        },
        hint="The Ace of Clubs is in one of 39 places. How many of them are in East's hand?",
        moral="Three hands could hold it, and none is more likely than another.",
    ),
    Count(
        comb(36, 13),
        {
            comb(39, 13): "That is all the hands. Take the three Aces out before you deal.",
            comb(48, 13): "Your own 13 cards cannot be in East's hand either.",
            comb(35, 13): "Only three Aces are among the unseen cards: you hold the fourth.",
            comb(36, 10): "East still gets 13 cards, all of them from the 36 others.",
            perm(36, 13): "That counts each hand once for every order of its cards. Use comb.",
        },
        hint="How many of the unseen cards are not Aces? All 13 must be chosen from those.",
        moral=f"That is {float(_exactly(0, 13, 3, 39)):.0%} of the hands.",
    ),
    Formula(
        _exactly,
        [(2, 3, 2, 6), (2, 13, 3, 39), (0, 13, 3, 39), (1, 5, 4, 52), (3, 14, 5, 41)],
        {
            lambda k, hand, matching, unseen: (
                comb(matching, k) * comb(unseen - matching, hand - k)
            ): "That is the number of hands. Divide it by the number of all hands.",
            lambda k, hand, matching, unseen: Fraction(
                comb(unseen - matching, hand - k), comb(unseen, hand)
            ): "There is more than one way to choose which matching cards are in the hand.",
            lambda k, hand, matching, unseen: Fraction(
                comb(matching, k) * comb(unseen - k, hand - k), comb(unseen, hand)
            ): "The rest of the hand must come from the cards that do not match.",
            lambda k, hand, matching, unseen: (
                comb(hand, k) * (matching / unseen) ** k * (1 - matching / unseen) ** (hand - k)
            ): "That is the binomial, which puts each card back. A deal does not.",
        },
        hint="Ways to choose the matching cards, times ways to choose the rest, over all hands.",
        moral="You have written the hypergeometric distribution.",
    ),
    Count(
        3,
        {
            2: "Two Kings are unlikely, but East could hold both of the others.",
            4: "Four Kings are impossible, and so is a smaller claim.",
            5: "Five Kings are impossible for anyone. Your own two rule out more.",
        },
        hint="A deck has four Kings. How many are left for the other players?",
        moral="The more of a rank you hold, the more lies about it you can prove.",
    ),
    Chance(
        chance_to_hold(2, 14, 5, 41),
        {
            chance_to_hold(2, 14, 3, 41): "The two Jokers match as well.",
            chance_to_hold(2, 14, 6, 41): "One of the four Aces is in your own hand.",
            chance_to_hold(2, 14, 5, 54): "East's cards come only from those you cannot see.",
            chance_to_hold(2, 14, 5, 39): "The Jokers make the pack 54 cards, less your 13.",
            chance_to_hold(2, 13, 5, 41): "East was dealt 14 cards this time.",
            matching_distribution(14, 5, 41)[2]: "That is exactly two. More would do as well.",
        },
        hint="Work out hand_size, matching and unseen, and give them to dw.chance_to_hold.",
        moral="Two Jokers more than double the chance, for every rank at once.",
    ),
    Chance(
        chance_to_hold(2, 13, 7, 91),
        {
            chance_to_hold(2, 13, 3, 39): "That is the figure for one deck. Count again for two.",
            chance_to_hold(2, 13, 7, 39): "The second deck adds other cards too, not only Aces.",
            chance_to_hold(2, 13, 3, 91): "Two decks have eight Aces.",
            chance_to_hold(2, 13, 8, 91): "One of the eight Aces is in your own hand.",
            chance_to_hold(2, 13, 7, 104): "East's cards come only from those you cannot see.",
        },
        hint="There are 104 cards and eight Aces. Take away what is in your hand.",
        moral="Hardly a change: there are more Aces, but more hands to share them.",
    ),
)
