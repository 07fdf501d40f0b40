BEGIN TRANSACTION;
CREATE TABLE players (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, token_hash TEXT NOT NULL,
    simulated INTEGER NOT NULL, removed INTEGER NOT NULL
);
INSERT INTO "players" VALUES(1,'Ana','4c8e8e5cdb124be773574651a3326e312509152db6a5bda85d03893008670cc9',0,0);
INSERT INTO "players" VALUES(2,'Zé','2618324c3748ff94f9e46e86dcab699f9fa718b501d33cf2e628d12b5db45d21',0,0);
CREATE TABLE quiz_guesses (
    quiz INTEGER, claim INTEGER, player INTEGER, chance REAL NOT NULL,
    PRIMARY KEY (quiz, claim, player)
);
INSERT INTO "quiz_guesses" VALUES(1,0,1,0.25);
CREATE TABLE quizzes (
    number INTEGER PRIMARY KEY, seed TEXT NOT NULL, rules TEXT NOT NULL,
    step INTEGER NOT NULL, ended INTEGER NOT NULL
);
INSERT INTO "quizzes" VALUES(1,'1','{"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}',1,1);
CREATE TABLE room (id INTEGER PRIMARY KEY CHECK (id = 1), options TEXT NOT NULL);
INSERT INTO "room" VALUES(1,'{"settings": {"rules": {"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 2, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null}, "seed": 1, "language": "en", "host": "127.0.0.1", "port": 0, "board_port": 0, "public_url": "", "address": "", "id": "eac033bffc81e5c2", "code": "NDWVPW", "teacher_token": "sample", "locked": false, "hide_names": false, "paused": false, "closed": false}');
CREATE TABLE rounds (number INTEGER PRIMARY KEY, settings TEXT NOT NULL, ended INTEGER NOT NULL);
INSERT INTO "rounds" VALUES(1,'{"rules": {"rank_order": "same", "decks": null, "jokers": 2, "max_cards": null, "doubters": "next", "starter": "QD", "first_rank": null, "leader": "winner", "fresh_rank": "any", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 2, "hand_size": 2, "bot": "counter", "coach": false, "guess_first": true, "turn_seconds": 20.0, "doubt_seconds": null}',1);
INSERT INTO "rounds" VALUES(2,'{"rules": {"rank_order": "up", "decks": null, "jokers": 0, "max_cards": 4, "doubters": "anyone", "starter": "dealer_left", "first_rank": "A", "leader": "next", "fresh_rank": "continue", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 3, "hand_size": 4, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null}',0);
CREATE TABLE tables (
    round INTEGER, number INTEGER, players TEXT NOT NULL, record TEXT NOT NULL, winner INTEGER,
    PRIMARY KEY (round, number)
);
INSERT INTO "tables" VALUES(1,1,'[1, 2]','{
  "format": "doubt-widget",
  "version": 2,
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
    "Ana",
    "Zé"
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
  "table": {"seats": ["human", "human"], "seed": "1342064754645350520", "dealer": null, "hand_size": 2, "settings": {"pace": 1.0, "countdown": 15.0, "turn_seconds": 20.0, "coach": false, "guess_first": true}, "guesses": [{"play": 0, "seat": 1, "guess": 0.26, "coach": 0.03201288256328531}], "decisions": [{"move": 0, "play": 0, "seat": 0, "kind": "play", "by": "person", "seconds": 0.008}, {"move": 1, "play": 0, "seat": 1, "kind": "doubt", "by": "person", "seconds": 0.026}]},
  "actions": [
    {"play": "10D 10S", "rank": "10"},
    "doubt"
  ]
}
',1);
INSERT INTO "tables" VALUES(2,1,'[2, 1, null]','{
  "format": "doubt-widget",
  "version": 2,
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
    "Zé",
    "Ana",
    "Bot 1"
  ],
  "seed": "3373122815846621948",
  "deal": {
    "dealer": 2,
    "hands": [
      "5D 7D QC KD",
      "2C 4H 6D QS",
      "2H 3S 7H JD"
    ],
    "pile": "",
    "aside": "AC AD AH AS 2D 2S 3C 3D 3H 4C 4D 4S 5C 5H 5S 6C 6H 6S 7C 7S 8C 8D 8H 8S 9C 9D 9H 9S 10C 10D 10H 10S JC JH JS QD QH KC KH KS",
    "claim": null,
    "turn": 0
  },
  "table": {"seats": ["human", "human", "counter"], "seed": "3373122815846621948", "dealer": null, "hand_size": 4, "settings": {"pace": 1.0, "countdown": 8.0, "turn_seconds": 20.0, "coach": false, "guess_first": false}, "guesses": [], "decisions": [{"move": 0, "play": 0, "seat": 0, "kind": "play", "by": "person", "seconds": 0.002}, {"move": 1, "play": 0, "seat": 1, "kind": "believe", "by": "person", "seconds": 0.006}, {"move": 3, "play": 1, "seat": 1, "kind": "play", "by": "person", "seconds": 0.005}, {"move": 5, "play": 1, "seat": 0, "kind": "believe", "by": "person", "seconds": 0.008}]},
  "actions": [
    {"play": "QC", "rank": "A"},
    "accept",
    "accept",
    {"play": "2C", "rank": "2"},
    "accept",
    "accept"
  ]
}
',NULL);
COMMIT;
PRAGMA user_version = 1;
