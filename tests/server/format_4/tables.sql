BEGIN TRANSACTION;
CREATE TABLE bans (player TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "bans" VALUES('di','Di');
CREATE TABLE chats (code TEXT PRIMARY KEY, lines TEXT NOT NULL);
CREATE TABLE clock (seconds INTEGER NOT NULL);
CREATE TABLE daily (
    day TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, total INTEGER NOT NULL
);
CREATE TABLE dues (number INTEGER PRIMARY KEY, due TEXT NOT NULL);
INSERT INTO "dues" VALUES(1,'{"player": "cy", "sort": "finished", "game": "dbx1n34x056Ykx5pRh17e1Nb527b0u5xvJXDQ1JwOO2j1rHyZ", "people": ["Cy"], "since": 1798277263}');
CREATE TABLE moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('KQ7M',0,'roll','21');
INSERT INTO "moves" VALUES('KQ7M',1,'roll','36');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
INSERT INTO "tables" VALUES('KQ7M','{"creator": "ada", "seats": [{"owner": "ada", "ticket": "", "bot_played": false, "offered": false, "invited": "", "kept": false}, {"owner": "", "ticket": "", "bot_played": true, "offered": false, "invited": "", "kept": false}], "aids": {"hints": false, "undo": false, "typed_dice": false}, "version": 2, "touched": 1798277263, "listed": false, "rematch": "", "turn_limit": 0, "turn": {"since": 0, "clock": 0, "overdue": false}, "removed": [], "salt": "", "master": null, "fixed_pools": false, "earlier": [], "former": ["bo"], "origin": "192.0.2.1"}','{
  "format": 1,
  "game": {
    "kind": "galilee",
    "players": ["Ada", "Bo"],
    "bots": {
      "Bo": "casual"
    },
    "seed": "8000235eda1f72393ec77554",
    "options": {
      "board": ["O#.#~.#.#.O#.#~.#.#.", "#.~.#..#~##.~.#..#~#"],
      "order": "seats",
      "choose_left": false
    },
    "tags": [],
    "moves": []
  }
}
');
COMMIT;
