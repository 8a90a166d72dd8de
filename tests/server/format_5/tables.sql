BEGIN TRANSACTION;
CREATE TABLE bans (player TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE chats (code TEXT PRIMARY KEY, lines TEXT NOT NULL);
CREATE TABLE clock (seconds INTEGER NOT NULL);
CREATE TABLE daily (
    day TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, total INTEGER NOT NULL
);
CREATE TABLE devices (
    id TEXT PRIMARY KEY, person TEXT NOT NULL, sort TEXT NOT NULL, label TEXT NOT NULL,
    since INTEGER NOT NULL
);
INSERT INTO "devices" VALUES('bo','bo','key','',0);
INSERT INTO "devices" VALUES('tablet','bo','browser','Safari, iPad',1798702002);
CREATE TABLE dues (number INTEGER PRIMARY KEY, due TEXT NOT NULL);
CREATE TABLE moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('KWWH',0,'mark 25','');
INSERT INTO "moves" VALUES('KWWH',1,'mark 20','');
CREATE TABLE outlines (code TEXT PRIMARY KEY, outline TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "outlines" VALUES('KWWH','[{"ada": "Ada", "bo": "Bo", "cy": "Cy"}, [], false, false, false, true, "127.0.0.1", 1798702002]');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
INSERT INTO "tables" VALUES('KWWH','{"moves": 2, "seats": [{"owner": "ada", "bot_played": false, "offered": false, "invited": "", "left": false}, {"owner": "bo", "bot_played": false, "offered": false, "invited": "", "left": false}], "creator": "ada", "aids": {"hints": false, "undo": false, "typed_dice": true}, "version": 5, "touched": 1798702002, "listed": false, "turn_limit": 0, "turn": {"since": 1798702002, "clock": 0, "overdue": false}, "removed": [], "salt": "88bd75112e0e6b43", "fixed_pools": false, "earlier": [], "former": [], "origin": "127.0.0.1", "number": 1, "played": ["dbx1n86x0hayuE99fE17EehE3te4gUyQCddQ1aWEjQM9U8XVjLMCloqB9yilTNwJX2R5Qi4Jt3ExMrlaRA2NKFPz3UJwOMr4Mv2h4"], "ended": 1798702002, "offer": {"by": "Ada", "game": "{\n  \"format\": 1,\n  \"game\": {\n    \"kind\": \"decathlon\",\n    \"players\": [\"Ada\", \"Bo\"],\n    \"bots\": {},\n    \"seed\": \"35f8f2f923f7a564f2309173\",\n    \"options\": {\n      \"events\": [\"hurdles\"],\n      \"scoring\": \"points\",\n      \"order\": \"seats\"\n    },\n    \"tags\": [\"league:Sundays\"],\n    \"moves\": []\n  }\n}\n", "kind": "", "terms": {"aids": {"hints": false, "undo": false, "typed_dice": true}, "listed": false, "turn_limit": 0, "fixed_pools": false}, "seated": ["Ada", "Bo"], "accepted": ["ada"], "declined": []}, "bench": [{"player": "cy", "name": "Cy", "waits": true, "lent": false, "directed": false}], "let_in": ["cy"], "asks": []}','{
  "format": 1,
  "game": {
    "kind": "decathlon",
    "players": ["Ada", "Bo"],
    "bots": {},
    "seed": "873a033d62a7204755d6d2df",
    "options": {
      "events": ["hurdles"],
      "scoring": "points",
      "order": "seats"
    },
    "tags": ["league:Sundays"],
    "moves": []
  }
}
');
COMMIT;
