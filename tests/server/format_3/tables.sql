BEGIN TRANSACTION;
CREATE TABLE bans (player TEXT PRIMARY KEY, name TEXT NOT NULL);
INSERT INTO "bans" VALUES('dddddddddddddddddddddddddddddddd','Di');
CREATE TABLE chats (code TEXT PRIMARY KEY, lines TEXT NOT NULL);
INSERT INTO "chats" VALUES('KQ7M','[{"player": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", "name": "Zoé", "seat": 1, "text": "À demain"}]');
CREATE TABLE clock (seconds INTEGER NOT NULL);
INSERT INTO "clock" VALUES(700);
CREATE TABLE daily (
    day TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, total INTEGER NOT NULL
);
CREATE TABLE moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('KQ7M',0,'pass','');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
INSERT INTO "tables" VALUES('KQ7M','{"creator": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "seats": [{"owner": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "ticket": "", "bot_played": false, "offered": false, "invited": "", "kept": false}, {"owner": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", "ticket": "", "bot_played": false, "offered": false, "invited": "", "kept": false}], "aids": {"hints": false, "undo": false, "typed_dice": false}, "version": 1, "touched": 1798277263, "listed": false, "rematch": "RSHG", "turn_limit": 3600, "turn": {"since": 1798277263, "clock": 100, "overdue": false}, "removed": ["cccccccccccccccccccccccccccccccc"]}','{
  "format": 1,
  "game": {
    "kind": "sixes",
    "players": ["Ada", "Zoé"],
    "bots": {},
    "seed": "8000235eda1f72393ec77554",
    "options": {
      "pools": [["Ada", 4], ["Zoé", 4]],
      "foes": [["Guard", 9]],
      "rule": "sixes"
    },
    "tags": [],
    "moves": []
  }
}
');
INSERT INTO "tables" VALUES('RSHG','{"creator": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "seats": [{"owner": "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", "ticket": "", "bot_played": false, "offered": false, "invited": "", "kept": false}, {"owner": "", "ticket": "", "bot_played": false, "offered": false, "invited": "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb", "kept": true}], "aids": {"hints": false, "undo": false, "typed_dice": false}, "version": 0, "touched": 1798277263, "listed": false, "rematch": "", "turn_limit": 0, "turn": {"since": 1798277263, "clock": 100, "overdue": false}, "removed": ["cccccccccccccccccccccccccccccccc"]}','{
  "format": 1,
  "game": {
    "kind": "sixes",
    "players": ["Ada", "Zoé"],
    "bots": {},
    "seed": "d0784b18fbd8e2b456b4f49c",
    "options": {
      "pools": [["Ada", 4], ["Zoé", 4]],
      "foes": [["Guard", 9]],
      "rule": "sixes"
    },
    "tags": [],
    "moves": []
  }
}
');
INSERT INTO "tables" VALUES('VZ3B','{"creator": "eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee", "seats": [{"owner": "ffffffffffffffffffffffffffffffff"}, {"owner": "99999999999999999999999999999999"}], "aids": {}, "version": 3, "touched": 1798277263, "master": {"name": "Inès", "ticket": ""}, "fixed_pools": true, "earlier": ["dbx2n90x056Ymy7fvOD8Xgb9nnyxoC5b3HAokC2HFfGzsEy8Xgb9jf45yhqBYN5SKwlrK942PperKpvq4O0VRKXz1uIhSfePQCMRp66E1"]}','{"format": 3, "game": {"kind": "sixes", "players": ["Ada", "Zoé"], "seed": "2", "options": {"pools": [["Ada", "4d6 + 2d8"], ["Zoé", 4]], "foes": [], "rule": "sixes"}, "moves": []}}');
COMMIT;
