BEGIN TRANSACTION;
CREATE TABLE players (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, token_hash TEXT NOT NULL,
    simulated INTEGER NOT NULL, removed INTEGER NOT NULL
);
INSERT INTO "players" VALUES(1,'Ana','3a71d51679a3a78afc7e0bf3069be8ff3e73c03cbfc9c3c6c96149057e848f22',0,0);
INSERT INTO "players" VALUES(2,'Rui','8f2ba000fc7f4baf29c5c2b9664260571d2371702b3c072c9b75a85e0be5f53e',0,0);
INSERT INTO "players" VALUES(3,'Eva','5400cacf4f748ba356fd5f4486f7ad383543485005dd75dcc4b2a7ff5ef5d485',0,0);
CREATE TABLE quiz_guesses (
    quiz INTEGER, claim INTEGER, player INTEGER, chance REAL NOT NULL,
    PRIMARY KEY (quiz, claim, player)
);
CREATE TABLE quizzes (
    number INTEGER PRIMARY KEY, seed TEXT NOT NULL, rules TEXT NOT NULL,
    step INTEGER NOT NULL, ended INTEGER NOT NULL
);
CREATE TABLE room (id INTEGER PRIMARY KEY CHECK (id = 1), options TEXT NOT NULL);
INSERT INTO "room" VALUES(1,'{"settings": {"rules": {"rank_order": "up", "decks": null, "jokers": 0, "max_cards": 4, "doubters": "anyone", "starter": "dealer_left", "first_rank": "A", "leader": "next", "fresh_rank": "continue", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 3, "hand_size": 3, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null}, "seed": 1, "language": "en", "host": "127.0.0.1", "port": 0, "board_port": 0, "public_url": "", "address": "", "id": "4262aaca3f8dc187", "code": "B6ZXX7", "teacher_token": "J9JENKrfK0xGJKBCPFAPqpT-8ZJT86rzmf1ShZ3l8_E", "locked": false, "hide_names": false, "paused": false, "closed": true}');
CREATE TABLE rounds (number INTEGER PRIMARY KEY, settings TEXT NOT NULL, ended INTEGER NOT NULL);
INSERT INTO "rounds" VALUES(1,'{"rules": {"rank_order": "up", "decks": null, "jokers": 0, "max_cards": 4, "doubters": "anyone", "starter": "dealer_left", "first_rank": "A", "leader": "next", "fresh_rank": "continue", "passing": false, "count_lies": false, "deck_ranks": "A 2 3 4 5 6 7 8 9 10 J Q K", "deck_suits": "CDHS", "removed": 0, "discard_sets": false, "ending": "first_out"}, "table_size": 3, "hand_size": 3, "bot": "counter", "coach": false, "guess_first": false, "turn_seconds": 20.0, "doubt_seconds": null}',0);
CREATE TABLE tables (
    round INTEGER, number INTEGER, players TEXT NOT NULL, record TEXT NOT NULL, winner INTEGER,
    PRIMARY KEY (round, number)
);
INSERT INTO "tables" VALUES(1,1,'[2, 3, 1]','{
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
    "Rui",
    "Eva",
    "Ana"
  ],
  "seed": "1342064754645350520",
  "deal": {
    "dealer": 2,
    "hands": [
      "3C 8C 10D",
      "5C 6S JD",
      "4D 7C 10S"
    ],
    "pile": "",
    "aside": "AC AD AH AS 2C 2D 2H 2S 3D 3H 3S 4C 4H 4S 5D 5H 5S 6C 6D 6H 7D 7H 7S 8D 8H 8S 9C 9D 9H 9S 10C 10H JC JH JS QC QD QH QS KC KD KH KS",
    "claim": null,
    "turn": 0
  },
  "table": {"seats": ["human", "human", "human"], "seed": "1342064754645350520", "dealer": null, "hand_size": 3, "settings": {"pace": 1.0, "countdown": 8.0, "turn_seconds": 20.0, "coach": false, "guess_first": false}, "guesses": [], "decisions": [{"move": 0, "play": 0, "seat": 0, "kind": "play", "by": "person", "seconds": 4.011}, {"move": 1, "play": 0, "seat": 2, "kind": "believe", "by": "stand_in", "seconds": 1.0}, {"move": 1, "play": 0, "seat": 1, "kind": "believe", "by": "stand_in", "seconds": 8.012}, {"move": 3, "play": 1, "seat": 1, "kind": "play", "by": "person", "seconds": 1.991}, {"move": 4, "play": 1, "seat": 2, "kind": "believe", "by": "stand_in", "seconds": 1.0}, {"move": 4, "play": 1, "seat": 0, "kind": "doubt", "by": "person", "seconds": 2.006}, {"move": 6, "play": 2, "seat": 2, "kind": "play", "by": "stand_in", "seconds": 4.8}, {"move": 7, "play": 2, "seat": 0, "kind": "believe", "by": "person", "seconds": 0.703}, {"move": 7, "play": 2, "seat": 1, "kind": "doubt", "by": "person", "seconds": 0.712}, {"move": 9, "play": 3, "seat": 0, "kind": "play", "by": "person", "seconds": 5.308}], "earlier_results": [], "earlier_guesses": [], "is_copy": false},
  "actions": [
    {"play": "3C", "rank": "A"},
    "accept",
    "accept",
    {"play": "5C", "rank": "2"},
    "accept",
    "doubt",
    {"play": "7C 10S", "rank": "3"},
    "accept",
    "doubt",
    {"play": "8C", "rank": "4"}
  ]
}
',NULL);
COMMIT;
PRAGMA user_version = 1;
