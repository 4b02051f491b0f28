PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, key TEXT NOT NULL,
        undone INTEGER NOT NULL, seconds REAL NOT NULL, paused INTEGER NOT NULL,
        fair INTEGER NOT NULL, assist INTEGER NOT NULL);
INSERT INTO "games" VALUES(1,3,'2d00ae18f6428798',1,0.0,0,0,1);
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        text TEXT NOT NULL, PRIMARY KEY (game, number));
INSERT INTO "moves" VALUES(1,0,'reveal 0 0; flag 0 3');
INSERT INTO "moves" VALUES(1,1,'reveal 0 4; mark 2 4');
CREATE TABLE results (
        key TEXT PRIMARY KEY, rows INTEGER NOT NULL, cols INTEGER NOT NULL, mines INTEGER NOT NULL,
        first TEXT NOT NULL, win TEXT NOT NULL, no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL, seconds REAL, bbbv INTEGER NOT NULL, date TEXT NOT NULL);
CREATE TABLE setups (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, text TEXT NOT NULL);
INSERT INTO "setups" VALUES(1,'level 3 5 2
first safe
win clear
no-guess no
seed 42
layout dealt 0 0
..*..
.....
.*...
');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
