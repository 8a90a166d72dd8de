BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, finished TEXT NOT NULL, kind TEXT NOT NULL,
        result TEXT NOT NULL, opening TEXT NOT NULL, moves TEXT NOT NULL,
        reopened INTEGER NOT NULL DEFAULT 0, code TEXT NOT NULL, UNIQUE (opening, moves)
    );
INSERT INTO "games" VALUES(1,'2026-12-25 07:02','decathlon','Bo 228, Zoé 205','eefce8d356bc7ea7','49fb84b8d5ea03bf',0,'dbx1n80x056Yky8Xgb9vDy4NhE0c83zTA0hP01MAU8TioQHsZ5l2ia227JKbhdI4hiu3urrEORSSqufe2HqDyf20z3DhVRY');
INSERT INTO "games" VALUES(2,'2026-12-25 07:02','galilee','Zoé 105, Bo 30','003635e513d90ddf','015de170804922ca',0,'dbx1n28x056Yly8Xgb9vDy4NhE0c83zTA0k2hyIm28p');
INSERT INTO "games" VALUES(3,'2026-12-25 07:02','sixes','Bo 2, Zoé 0','5025b2abad00820b','bc03367b67ab2cb1',0,'dbx1n61x056Ymy8Xgb9vDy4NhEwmw5b3IAokC2pEANbpJQKEy4XBE2Yz1hHFtUBsC0800hYRWD07');
CREATE TABLE grades (
        person TEXT NOT NULL, game INTEGER NOT NULL, losses TEXT NOT NULL,
        PRIMARY KEY (person, game)
    ) WITHOUT ROWID;
INSERT INTO "grades" VALUES('zoé',1,'{"by_event":{"100m":2496,"long-jump":3947,"shot-put":0,"high-jump":0,"400m":0,"hurdles":0,"discus":698,"pole-vault":2302,"javelin":890,"1500m":1861},"mistakes":[[10,2496],[281,1861],[56,1351],[208,1141],[228,890],[205,825],[58,709],[190,698],[80,565],[71,459]]}');
CREATE TABLE seats (
        person TEXT NOT NULL, game INTEGER NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL,
        total INTEGER, rivals TEXT NOT NULL, PRIMARY KEY (person, game)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES('zoé',1,'Zoé','decathlon',205,'{"Bo":-1}');
INSERT INTO "seats" VALUES('zoé',2,'Zoé','galilee',NULL,'{"Bo":1}');
INSERT INTO "seats" VALUES('zoé',3,'Zoé','sixes',NULL,'{}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
PRAGMA user_version = 1;
