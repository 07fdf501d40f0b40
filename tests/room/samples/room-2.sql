BEGIN TRANSACTION;
CREATE TABLE games (round INTEGER, number INTEGER, table_number INTEGER, players TEXT, coached TEXT, record TEXT, winner INTEGER, PRIMARY KEY (round, number));
INSERT INTO "games" VALUES(1,1,1,'[1, 2]','[]','{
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
  "seed": "1342064754645350520",
  "deal": {
    "dealer": 1,
    "hands": [
      "10D 10S",
      "3C 5C"
    ],
    "pile": "",
    "aside": "AC AD AH AS 2C 2D 2H 2S 3D 3H 3S 4C 4D 4H 4S 5D 5H 5S 6C 6D 6H 6S 7C 7D 7H 7S 8C 8D 8H 8S 9C 9D 9H 9S 10C 10H JC JD JH JS QC QD QH QS KC KD KH KS JK JK",
    "claim": null,
    "turn": 0
  },
  "table": {"seats": ["human", "human"], "seed": "1342064754645350520", "dealer": null, "hand_size": 2, "guesses": [], "decisions": [{"move": 0, "play": 0, "seat": 0, "kind": "play", "by": "person", "seconds": 0.0}, {"move": 1, "play": 0, "seat": 1, "kind": "doubt", "by": "person", "seconds": 0.0}], "continuations": []},
  "actions": [
    {"play": "10D 10S", "rank": "10"},
    "doubt"
  ]
}
',1);
INSERT INTO "games" VALUES(2,1,1,'[2, 1]','[1]','{
  "format": "doubt-widget",
  "version": 3,
  "rules": {
    "rank_order": "up",
    "decks": null,
    "jokers": 0,
    "max_cards": 4,
    "doubters": "anyone",
    "starter": "dealer_left",
    "first_rank": "A",
    "leader": "next",
    "fresh_rank": "continue",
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
  "seed": "3109402933709239731",
  "deal": {
    "dealer": 1,
    "hands": [
      "2D 3D 6S",
      "2C 3H 10C"
    ],
    "pile": "",
    "aside": "AC AD AH AS 2H 2S 3C 3S 4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 7C 7D 7H 7S 8C 8D 8H 8S 9C 9D 9H 9S 10D 10H 10S JC JD JH JS QC QD QH QS KC KD KH KS",
    "claim": null,
    "turn": 0
  },
  "table": {"seats": ["human", "human"], "seed": "3109402933709239731", "dealer": null, "hand_size": 3, "guesses": [], "decisions": [{"move": 0, "play": 0, "seat": 0, "kind": "play", "by": "person", "seconds": 0.0}, {"move": 1, "play": 0, "seat": 1, "kind": "believe", "by": "timeout", "seconds": null}], "continuations": []},
  "actions": [
    {"play": "3D", "rank": "A"},
    "accept"
  ]
}
',NULL);
CREATE TABLE players (id INTEGER, name TEXT, token_hash TEXT, simulated INTEGER, status TEXT, PRIMARY KEY (id));
INSERT INTO "players" VALUES(1,'Ana','17d6f704da1d3c889121e7be08821984f77ba0d600b1f7bde12080b474f49dd9',0,'member');
INSERT INTO "players" VALUES(2,'Zé','b35762b50bcf395272f717aca654b83a91ee336e5d96a902929e7af7983489bb',0,'member');
CREATE TABLE predictions (slide TEXT, after_round INTEGER, player INTEGER, chance REAL, PRIMARY KEY (slide, after_round, player));
INSERT INTO "predictions" VALUES('bluffs',1,1,0.4);
CREATE TABLE quiz_guesses (quiz INTEGER, claim INTEGER, player INTEGER, chance REAL, PRIMARY KEY (quiz, claim, player));
INSERT INTO "quiz_guesses" VALUES(1,0,1,0.25);
CREATE TABLE quizzes (number INTEGER, seed TEXT, rules TEXT, step INTEGER, ended INTEGER, reached INTEGER, after_round INTEGER, PRIMARY KEY (number));
INSERT INTO "quizzes" VALUES(1,'1','{"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}',0,1,0,1);
CREATE TABLE room (id INTEGER, options TEXT, PRIMARY KEY (id));
INSERT INTO "room" VALUES(1,'{"settings": {"rules": {"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 2, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null, "minutes": null, "first_caller": false, "opponents": null}, "seed": 1, "language": "en", "id": "5cc1a0012a80fd1f", "code": "R3DR6M", "token_hash": "", "opened": "2026-12-31T12:34:54+00:00", "is_for_friends": false, "opener": null, "locked": false, "hide_names": false, "paused": false, "closed": false, "plan": ["experiment", 0, 1], "showing": null, "host": "127.0.0.1", "port": 0, "board_port": 0, "public_url": "", "address": ""}');
CREATE TABLE rounds (number INTEGER, settings TEXT, ended INTEGER, seconds REAL, step TEXT, PRIMARY KEY (number));
INSERT INTO "rounds" VALUES(1,'{"rules": {"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 2, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null, "minutes": null, "first_caller": false, "opponents": null}',1,0.0,NULL);
INSERT INTO "rounds" VALUES(2,'{"rules": {"rank_order": "up", "decks": null, "jokers": 0, "max_cards": 4, "doubters": "anyone", "starter": "dealer_left", "first_rank": "A", "leader": "next", "fresh_rank": "continue", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 3, "bot": "counter", "coach": "half", "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null, "minutes": 5.0, "first_caller": false, "opponents": null}',0,31.0,NULL);
COMMIT;
PRAGMA user_version = 2;
