BEGIN TRANSACTION;
CREATE TABLE moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('DFH7',0,'roll','663152');
INSERT INTO "moves" VALUES('DFH7',1,'hit Guard 1: a sweep of the leg','');
INSERT INTO "moves" VALUES('Z8TF',0,'roll','2');
INSERT INTO "moves" VALUES('Z8TF',1,'roll','4');
INSERT INTO "moves" VALUES('Z8TF',2,'roll','2222');
INSERT INTO "moves" VALUES('Z8TF',3,'keep','');
INSERT INTO "moves" VALUES('Z8TF',4,'roll','4614');
INSERT INTO "moves" VALUES('Z8TF',5,'roll','4566');
INSERT INTO "moves" VALUES('Z8TF',6,'roll','3613');
INSERT INTO "moves" VALUES('Z8TF',7,'roll','5513');
INSERT INTO "moves" VALUES('Z8TF',8,'keep','');
INSERT INTO "moves" VALUES('Z8TF',9,'roll','1636');
INSERT INTO "moves" VALUES('Z8TF',10,'keep','');
INSERT INTO "moves" VALUES('Z8TF',11,'roll','6166');
INSERT INTO "moves" VALUES('Z8TF',12,'keep','');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
INSERT INTO "tables" VALUES('Z8TF','{"creator": "c16d0429adf66db0c02746b196cc00c0", "seats": [{"owner": "c16d0429adf66db0c02746b196cc00c0", "ticket": "", "bot_played": false}, {"owner": "", "ticket": "", "bot_played": true}], "aids": {"hints": false, "undo": false, "typed_dice": false}, "version": 13, "touched": 1798183599}','{
  "format": 1,
  "game": {
    "kind": "decathlon",
    "players": ["Ada", "Robo"],
    "bots": {
      "Robo": "casual"
    },
    "seed": "0116c7efd9c294dde052d1b8",
    "options": {
      "events": ["100m"],
      "scoring": "points",
      "order": "roll"
    },
    "tags": [],
    "moves": []
  }
}
');
INSERT INTO "tables" VALUES('DFH7','{"creator": "c16d0429adf66db0c02746b196cc00c0", "seats": [{"owner": "c16d0429adf66db0c02746b196cc00c0", "ticket": "", "bot_played": false}, {"owner": "guest-0d929e0a9921d4df", "ticket": "7B6ZMB", "bot_played": false}], "aids": {"hints": false, "undo": false, "typed_dice": true}, "version": 2, "touched": 1798183612}','{
  "format": 1,
  "game": {
    "kind": "sixes",
    "players": ["Ada", "Zoé"],
    "bots": {},
    "seed": "8526b75cb2052e32940c61a3",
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
