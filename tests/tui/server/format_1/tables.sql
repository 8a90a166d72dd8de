BEGIN TRANSACTION;
CREATE TABLE moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('FMSZ',0,'roll','663152');
INSERT INTO "moves" VALUES('FMSZ',1,'hit Guard 1: a sweep of the leg','');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
INSERT INTO "tables" VALUES('FMSZ','{"creator": "6862c7ce7105973c75f6108d3dd9212a", "seats": [{"owner": "6862c7ce7105973c75f6108d3dd9212a", "ticket": "", "bot_played": false}, {"owner": "guest-2e7c59413c30a5a7", "ticket": "BHTXWD", "bot_played": false}], "aids": {"hints": false, "undo": false, "typed_dice": true}, "version": 2, "touched": 1798166905}','{
  "format": 1,
  "game": {
    "kind": "sixes",
    "players": ["Ada", "Zoé"],
    "bots": {},
    "seed": "ed1ab42a49c44c04a897836d",
    "options": {
      "pools": [["Ada", 6], ["Zoé", 6]],
      "foes": [["Guard 1", 1], ["Guard 2", 1], ["Captain", 3]],
      "rule": "sixes"
    },
    "tags": [],
    "moves": []
  }
}
');
COMMIT;
