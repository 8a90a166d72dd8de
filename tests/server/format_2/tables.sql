BEGIN TRANSACTION;
CREATE TABLE daily (
    day TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, total INTEGER NOT NULL
);
INSERT INTO "daily" VALUES('2026-12-25','49e71cbbf8cbe33cabcbed2d0560c9bc','Ada',204);
CREATE TABLE moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
INSERT INTO "moves" VALUES('RM97',0,'roll','6');
INSERT INTO "moves" VALUES('RM97',1,'roll','6');
INSERT INTO "moves" VALUES('RM97',2,'roll','4');
INSERT INTO "moves" VALUES('RM97',3,'roll','4');
INSERT INTO "moves" VALUES('RM97',4,'roll','4');
INSERT INTO "moves" VALUES('RM97',5,'roll','6');
INSERT INTO "moves" VALUES('RM97',6,'roll','4545');
INSERT INTO "moves" VALUES('RM97',7,'keep','');
INSERT INTO "moves" VALUES('RM97',8,'roll','5656');
INSERT INTO "moves" VALUES('RM97',9,'roll','3426');
INSERT INTO "moves" VALUES('RM97',10,'roll','5325');
INSERT INTO "moves" VALUES('RM97',11,'keep','');
INSERT INTO "moves" VALUES('RM97',12,'roll','2131');
INSERT INTO "moves" VALUES('RM97',13,'keep','');
INSERT INTO "moves" VALUES('RM97',14,'roll','1446');
INSERT INTO "moves" VALUES('RM97',15,'roll','4464');
INSERT INTO "moves" VALUES('RM97',16,'roll','1161');
INSERT INTO "moves" VALUES('RM97',17,'roll','6452');
INSERT INTO "moves" VALUES('RM97',18,'roll','3224');
INSERT INTO "moves" VALUES('RM97',19,'keep','');
CREATE TABLE tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
INSERT INTO "tables" VALUES('RM97','{"creator": "49e71cbbf8cbe33cabcbed2d0560c9bc", "seats": [{"owner": "49e71cbbf8cbe33cabcbed2d0560c9bc", "ticket": "", "bot_played": false, "offered": false}, {"owner": "366a6cb61a539394e51f44b90df52d4b", "ticket": "", "bot_played": false, "offered": false}], "aids": {"hints": false, "undo": false, "typed_dice": false}, "version": 20, "touched": 1798182787, "listed": true, "rematch": "RSHG"}','{
  "format": 1,
  "game": {
    "kind": "decathlon",
    "players": ["Ada", "Bo"],
    "bots": {},
    "seed": "70a5dd2d99239fcf4f8731d7",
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
INSERT INTO "tables" VALUES('RSHG','{"creator": "49e71cbbf8cbe33cabcbed2d0560c9bc", "seats": [{"owner": "49e71cbbf8cbe33cabcbed2d0560c9bc", "ticket": "", "bot_played": false, "offered": false}, {"owner": "366a6cb61a539394e51f44b90df52d4b", "ticket": "", "bot_played": false, "offered": false}], "aids": {"hints": false, "undo": false, "typed_dice": false}, "version": 0, "touched": 1798182788, "listed": true, "rematch": ""}','{
  "format": 1,
  "game": {
    "kind": "decathlon",
    "players": ["Ada", "Bo"],
    "bots": {},
    "seed": "444cd2654e7a342b63a16134",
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
COMMIT;
