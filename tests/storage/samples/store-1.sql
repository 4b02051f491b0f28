PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, key TEXT NOT NULL,
        undone INTEGER NOT NULL, seconds REAL NOT NULL, paused INTEGER NOT NULL,
        fair INTEGER NOT NULL, assist INTEGER NOT NULL);
INSERT INTO "games" VALUES(1,1,'0953cd480a3ce392',1,12.5,1,0,1);
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        text TEXT NOT NULL, PRIMARY KEY (game, number));
INSERT INTO "moves" VALUES(1,0,'reveal 0 0');
INSERT INTO "moves" VALUES(1,1,'flag 0 3');
INSERT INTO "moves" VALUES(1,2,'mark 2 4');
INSERT INTO "moves" VALUES(1,3,'reveal 2 4');
CREATE TABLE results (
        key TEXT PRIMARY KEY, rows INTEGER NOT NULL, cols INTEGER NOT NULL, mines INTEGER NOT NULL,
        first TEXT NOT NULL, win TEXT NOT NULL, no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL, seconds REAL, bbbv INTEGER NOT NULL, date TEXT NOT NULL);
INSERT INTO "results" VALUES('5f0c1d2e3a4b6978',9,9,10,'open','either',0,1,36.0,18,'2026-12-25');
INSERT INTO "results" VALUES('a1b2c3d4e5f60718',9,9,10,'open','either',0,0,NULL,21,'2026-12-25');
CREATE TABLE setups (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, text TEXT NOT NULL);
INSERT INTO "setups" VALUES(1,'level 3 5 2
first safe
win clear
no-guess no
seed 42
layout dealt 0 0
...*.
.....
....*
');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
