BEGIN TRANSACTION;
CREATE TABLE games (round INTEGER, number INTEGER, table_number INTEGER, players TEXT, coached TEXT, record TEXT, winner INTEGER, PRIMARY KEY (round, number));
INSERT INTO "games" VALUES(1,1,1,'[1, null]','[]','{
  "format": "doubt-widget",
  "version": 3,
  "rules": {
    "rank_order": "same",
    "decks": null,
    "jokers": 2,
    "max_cards": null,
    "doubters": "next",
    "starter": "QD",
    "first_rank": null,
    "leader": "winner",
    "fresh_rank": "any",
    "passing": false,
    "count_lies": false,
    "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K",
    "deck_suits": "CDHS",
    "removed": 0,
    "discard_sets": false,
    "ending": "first_out"
  },
  "names": [
    "Seat 0",
    "Seat 1"
  ],
  "seed": "626975299955309344",
  "deal": {
    "dealer": 1,
    "hands": [
      "9C JK",
      "AC 5H"
    ],
    "pile": "",
    "aside": "AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D 5S 6C 6D 6H 6S 7C 7D 7H 7S 8C 8D 8H 8S 9D 9H 9S 10C 10D 10H 10S JC JD JH JS QC QD QH QS KC KD KH KS JK",
    "claim": null,
    "turn": 0
  },
  "table": {"seats": ["human", "counter"], "seed": "626975299955309344", "dealer": null, "hand_size": 2, "guesses": [], "decisions": [], "continuations": []},
  "actions": [
  ]
}
',NULL);
CREATE TABLE players (id INTEGER, name TEXT, token_hash TEXT, simulated INTEGER, status TEXT, PRIMARY KEY (id));
INSERT INTO "players" VALUES(1,'Ana','b61b10eb41d3e0d4a96c23393623e871aaca5c43f474ab1d98ac5ee049dabd2d',0,'member');
CREATE TABLE predictions (slide TEXT, after_round INTEGER, player INTEGER, chance REAL, PRIMARY KEY (slide, after_round, player));
CREATE TABLE quiz_guesses (quiz INTEGER, claim INTEGER, player INTEGER, chance REAL, PRIMARY KEY (quiz, claim, player));
CREATE TABLE quizzes (number INTEGER, seed TEXT, rules TEXT, step INTEGER, ended INTEGER, reached INTEGER, after_round INTEGER, PRIMARY KEY (number));
CREATE TABLE room (id INTEGER, options TEXT, PRIMARY KEY (id));
INSERT INTO "room" VALUES(1,'{"settings": {"rules": {"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 2, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null, "minutes": null, "first_caller": false, "opponents": null}, "seed": 311178938624521036182743683906557525302, "language": "en", "id": "c0bbf2c2b903672e", "code": "ZC4H7VNW", "token_hash": "13bddd388841b2f3c20c094ea1c5c934840c7abd8c3f4593a587be89abe6d963", "opened": "2026-12-31T12:55:53+00:00", "is_for_friends": false, "opener": null, "locked": false, "hide_names": false, "paused": false, "closed": false, "plan": null, "showing": null, "host": "0.0.0.0", "port": 0, "board_port": 0, "public_url": "", "address": ""}');
CREATE TABLE rounds (number INTEGER, settings TEXT, ended INTEGER, seconds REAL, step TEXT, PRIMARY KEY (number));
INSERT INTO "rounds" VALUES(1,'{"rules": {"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 2, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null, "minutes": null, "first_caller": false, "opponents": null}',0,0.001,NULL);
COMMIT;
PRAGMA user_version = 2;
