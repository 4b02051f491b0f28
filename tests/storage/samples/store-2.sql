PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, revision INTEGER NOT NULL, key TEXT NOT NULL,
        undone INTEGER NOT NULL, seconds REAL NOT NULL, paused INTEGER NOT NULL,
        fair INTEGER NOT NULL, assist INTEGER NOT NULL);
INSERT INTO "games" VALUES(3,4,'fe12ccfc15e1be55',1,12.5,0,1,1);
CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        text TEXT NOT NULL, PRIMARY KEY (game, number));
INSERT INTO "moves" VALUES(3,0,'reveal 4 4');
INSERT INTO "moves" VALUES(3,1,'flag 0 2; mark 0 4');
CREATE TABLE results (
        key TEXT PRIMARY KEY, rows INTEGER NOT NULL, cols INTEGER NOT NULL, mines INTEGER NOT NULL,
        first TEXT NOT NULL, win TEXT NOT NULL, no_guess INTEGER NOT NULL,
        won INTEGER NOT NULL, seconds REAL, bbbv INTEGER NOT NULL, date TEXT NOT NULL, logic TEXT);
INSERT INTO "results" VALUES('0a0f256fae079c24',9,9,10,'open','either',1,0,NULL,9,'2026-12-25',NULL);
INSERT INTO "results" VALUES('b31b91c41252927b',9,9,10,'open','either',1,1,40.0,13,'2026-12-25','pairs');
CREATE TABLE setups (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, text TEXT NOT NULL);
INSERT INTO "setups" VALUES(3,'level 9 9 10
first open
win either
no-guess yes
logic pairs
seed 33913082
layout dealt 4 4
..*.*....
........*
...*...*.
.........
........*
......*..
*........
......*..
.*.......
');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',3);
COMMIT;
