-- History, leaderboards by period, channel and format, open and daily puzzles, and reports.
-- Nothing here needs more than SQLite 3.24, so that an old sqlite3 can still open the file.

-- SQLite cannot alter a constraint, so `players` and `games` are copied out and created again.
CREATE TABLE old_players AS SELECT * FROM players;
CREATE TABLE old_games AS SELECT * FROM games;
-- The joins leave out a result whose game or player was deleted with foreign keys off.
CREATE TABLE old_results AS SELECT results.* FROM results
CROSS JOIN games ON games.id = game_id CROSS JOIN players ON players.id = player_id;
CREATE TABLE old_sequence AS SELECT * FROM sqlite_sequence;

DROP VIEW game_results;
DROP VIEW player_stats;
DROP VIEW player_names;
DROP VIEW contributions;
DROP TABLE totals;
DROP TABLE results;
DROP TABLE games;
DROP TABLE players;

-- Everyone who appears anywhere. Guests and computers have history, but no results.
CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    network     TEXT NOT NULL,
    kind        TEXT NOT NULL CHECK (kind IN ('account', 'nick', 'relay', 'guest', 'computer')),
    folded_name TEXT NOT NULL, -- as the network compares names
    search_name TEXT NOT NULL, -- as a typed name is looked up
    name        TEXT NOT NULL, -- as last spelled
    UNIQUE (network, kind, folded_name)
);
CREATE INDEX players_by_name ON players (search_name, network);

-- A seated game, one open puzzle, or one person's try at a daily puzzle.
CREATE TABLE games (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    token          INTEGER NOT NULL UNIQUE, -- drawn at the deal, so that a game is stored once
    network        TEXT NOT NULL,
    channel        TEXT NOT NULL, -- '' for a daily puzzle
    format         TEXT NOT NULL,
    finished_at    TEXT DEFAULT CURRENT_TIMESTAMP, -- NULL while it is being played
    top_winnings   INTEGER, -- kept by triggers; NULL while the game has no results
    mode           TEXT NOT NULL DEFAULT 'seated',
    started_at     TEXT,
    outcome        TEXT DEFAULT 'finished', -- NULL while it is being played
    utc_offset     INTEGER NOT NULL DEFAULT 0, -- in seconds, of the time zone at `finished_at`
    people         INTEGER,
    computers      INTEGER,
    against_people INTEGER NOT NULL DEFAULT 0,
    run            INTEGER, -- of an open puzzle: its solver's wins in a row
    day            TEXT, -- of a daily puzzle
    lives_left     INTEGER -- of a daily puzzle
);
CREATE INDEX games_by_channel ON games (network, channel);
CREATE INDEX games_by_top_winnings ON games (network, channel, top_winnings) WHERE mode = 'seated';
CREATE INDEX games_running ON games (network, channel) WHERE outcome IS NULL;

-- What counts for stats.
CREATE TABLE results (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    winnings  INTEGER NOT NULL CHECK (typeof(winnings) = 'integer' AND winnings >= 0),
    won       INTEGER NOT NULL CHECK (won IN (0, 1)),
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player_id, winnings);

-- Everyone in a game, whether or not it counts for them.
CREATE TABLE participants (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE ON UPDATE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    seat      INTEGER, -- a team shares one; NULL if unknown
    winnings  INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;

-- It has no second index, so that a move writes only one more page.
CREATE TABLE steps (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE ON UPDATE CASCADE,
    step      INTEGER NOT NULL,
    at        INTEGER NOT NULL, -- Unix time
    player_id INTEGER REFERENCES players ON DELETE CASCADE,
    action    TEXT NOT NULL,
    detail    TEXT,
    PRIMARY KEY (game_id, step)
) WITHOUT ROWID;

-- A row is written only once its puzzle is over.
CREATE TABLE played_puzzles (
    game_id        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE ON UPDATE CASCADE,
    round          INTEGER NOT NULL,
    kind           TEXT NOT NULL,
    category       TEXT NOT NULL,
    puzzle         TEXT NOT NULL,
    outcome        TEXT NOT NULL, -- 'solved', 'unsolved' or 'dropped'
    solver_id      INTEGER REFERENCES players ON DELETE SET NULL,
    hidden_percent INTEGER NOT NULL,
    seconds        INTEGER,
    winnings       INTEGER NOT NULL,
    PRIMARY KEY (game_id, round)
) WITHOUT ROWID;
CREATE INDEX played_puzzles_by_solver ON played_puzzles (solver_id);

CREATE TABLE adjustments (
    id           INTEGER PRIMARY KEY,
    game_id      INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at           TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    old_winnings INTEGER NOT NULL,
    old_won      INTEGER NOT NULL,
    winnings     INTEGER NOT NULL,
    won          INTEGER NOT NULL,
    reason       TEXT NOT NULL
);

CREATE TABLE daily_puzzles (
    network     TEXT NOT NULL,
    day         TEXT NOT NULL,
    ends_at     TEXT NOT NULL, -- so that a view knows when the day is over, without the time zone
    fingerprint INTEGER NOT NULL,
    category    TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    seed        INTEGER NOT NULL,
    setup       TEXT NOT NULL,
    PRIMARY KEY (network, day)
);

-- What `!report` and `!retire` refer to.
CREATE TABLE last_shown (
    network     TEXT NOT NULL,
    channel     TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    category    TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    PRIMARY KEY (network, channel)
) WITHOUT ROWID;

-- A player's flag on a puzzle, or an admin's retirement of it.
CREATE TABLE reports (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    network     TEXT NOT NULL,
    channel     TEXT NOT NULL, -- '' for a daily puzzle
    at          TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    category    TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    player_id   INTEGER REFERENCES players ON DELETE CASCADE,
    reason      TEXT NOT NULL,
    retires     INTEGER NOT NULL
);
CREATE INDEX reports_by_puzzle ON reports (retires, fingerprint);

CREATE TABLE subscriptions (
    network   TEXT NOT NULL,
    channel   TEXT NOT NULL,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (network, channel, player_id)
) WITHOUT ROWID;

-- When a table last did something that it may do only once in a period.
CREATE TABLE marks (
    network TEXT NOT NULL,
    channel TEXT NOT NULL,
    topic   TEXT NOT NULL,
    at      INTEGER NOT NULL, -- Unix time
    PRIMARY KEY (network, channel, topic)
) WITHOUT ROWID;

-- The bot's time zone, for commands that are given no config.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- Every ranking that can be asked for. An empty format or channel stands for all of them.
CREATE TABLE boards (
    id      INTEGER PRIMARY KEY,
    network TEXT NOT NULL,
    mode    TEXT NOT NULL,
    period  TEXT NOT NULL, -- 'all', '2026-01', 'week 2026-01-26' or '2026-01-31'
    format  TEXT NOT NULL COLLATE NOCASE,
    people  INTEGER NOT NULL, -- 1 if only games against people count
    channel TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (network, mode, period, format, people, channel)
);

-- Every way to narrow a ranking. It is a table so that SQLite does not build it for each result.
CREATE TABLE board_kinds (span, people_only, one_format, one_channel);
INSERT INTO board_kinds
SELECT * FROM (VALUES ('all'), ('day'), ('month'), ('week'))
CROSS JOIN (VALUES (0), (1)) CROSS JOIN (VALUES (0), (1)) CROSS JOIN (VALUES (0), (1));

-- Sums of results, kept by triggers, so that any ranking is the first rows of an index.
CREATE TABLE totals (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    board_id  INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    played    INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    total     INTEGER NOT NULL,
    best      INTEGER NOT NULL, -- the best winnings; for open puzzles, the longest run
    PRIMARY KEY (player_id, board_id)
) WITHOUT ROWID;

-- The boards on which each game counts. Only recent weeks have any: no past week can be asked for.
CREATE VIEW game_boards AS
SELECT id AS game_id, run, network, mode, people_only AS people,
       CASE span
           WHEN 'month' THEN substr(local_day, 1, 7)
           WHEN 'week' THEN 'week ' || date(local_day, 'weekday 0', '-6 days')
           WHEN 'day' THEN local_day
           ELSE 'all'
       END AS period,
       CASE WHEN one_format THEN format ELSE '' END AS format,
       CASE WHEN one_channel THEN channel ELSE '' END AS channel
FROM (SELECT *, coalesce(day, date(finished_at, utc_offset || ' seconds')) AS local_day FROM games)
CROSS JOIN board_kinds
WHERE (span != 'week' OR local_day >= date('now', '-14 days'))
  AND (span != 'day' OR mode = 'daily')
  AND (NOT people_only OR against_people)
  AND (NOT one_format OR mode = 'seated')
  AND (NOT one_channel OR mode != 'daily');

-- Each result, once for every board on which it counts.
CREATE VIEW contributions AS
SELECT game_id, player_id, boards.id AS board_id, winnings, won, coalesce(run, winnings) AS best
FROM results
CROSS JOIN game_boards AS wanted USING (game_id)
CROSS JOIN boards
ON boards.network = wanted.network AND boards.mode = wanted.mode AND boards.period = wanted.period
   AND boards.format = wanted.format AND boards.people = wanted.people
   AND boards.channel = wanted.channel;

INSERT INTO players SELECT * FROM old_players;
INSERT INTO games (id, token, network, channel, format, finished_at, top_winnings)
SELECT * FROM old_games;
INSERT INTO results SELECT * FROM old_results;
INSERT INTO participants SELECT game_id, player_id, NULL, winnings, won FROM results;
-- Seats and computers were not stored, so any two people in a game are taken for opponents.
UPDATE games SET people = (SELECT count(*) FROM results WHERE game_id = games.id);
UPDATE games SET against_people = people > 1;
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence SELECT * FROM old_sequence;

DROP TABLE old_sequence;
DROP TABLE old_results;
DROP TABLE old_games;
DROP TABLE old_players;

INSERT OR IGNORE INTO boards (network, mode, period, format, people, channel)
SELECT network, mode, period, format, people, channel FROM game_boards;
INSERT INTO totals
SELECT player_id, board_id, count(*), sum(won), CAST(total(winnings) AS INTEGER), max(best)
FROM contributions GROUP BY player_id, board_id;
CREATE INDEX totals_by_total ON totals (board_id, total DESC);
CREATE INDEX totals_by_best ON totals (board_id, best DESC);
CREATE INDEX totals_by_won ON totals (board_id, won DESC, total DESC);

CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
    INSERT INTO boards (network, mode, period, format, people, channel)
    SELECT network, mode, period, format, people, channel FROM game_boards
    WHERE game_id = new.game_id
    ON CONFLICT DO NOTHING;
    INSERT INTO totals
    SELECT player_id, board_id, 1, won, winnings, best FROM contributions
    WHERE game_id = new.game_id AND player_id = new.player_id
    ON CONFLICT (player_id, board_id) DO UPDATE SET
        played = played + 1,
        won = won + excluded.won,
        total = CAST(total + excluded.total AS INTEGER), -- saturates
        best = max(best, excluded.best);
    INSERT INTO participants VALUES (new.game_id, new.player_id, NULL, new.winnings, new.won)
    ON CONFLICT DO NOTHING;
    UPDATE games SET top_winnings = max(coalesce(top_winnings, 0), new.winnings)
    WHERE id = new.game_id;
END;

CREATE TRIGGER result_changed AFTER UPDATE ON results BEGIN
    INSERT INTO boards (network, mode, period, format, people, channel)
    SELECT network, mode, period, format, people, channel FROM game_boards
    WHERE game_id = new.game_id
    ON CONFLICT DO NOTHING;
    DELETE FROM totals WHERE player_id IN (old.player_id, new.player_id);
    INSERT INTO totals
    SELECT player_id, board_id, count(*), sum(won), CAST(total(winnings) AS INTEGER), max(best)
    FROM contributions WHERE player_id IN (old.player_id, new.player_id)
    GROUP BY player_id, board_id;
    UPDATE participants SET winnings = new.winnings, won = new.won
    WHERE game_id = new.game_id AND player_id = new.player_id;
    UPDATE games SET top_winnings = (SELECT max(winnings) FROM results WHERE game_id = games.id)
    WHERE id IN (old.game_id, new.game_id);
END;

CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN
    DELETE FROM totals WHERE player_id = old.player_id;
    INSERT INTO totals
    SELECT player_id, board_id, count(*), sum(won), CAST(total(winnings) AS INTEGER), max(best)
    FROM contributions
    -- When a whole record goes, there is nothing to count again for each of its results.
    WHERE player_id = (SELECT id FROM players WHERE id = old.player_id)
    GROUP BY player_id, board_id;
    UPDATE games SET top_winnings = (SELECT max(winnings) FROM results WHERE game_id = games.id)
    WHERE id = old.game_id;
END;

-- The bot writes through the three views below, which hold nothing.

-- Adds a game, unless it is there. A conflict clause would use up an id each time.
CREATE VIEW game_input AS
SELECT NULL AS token, NULL AS network, NULL AS channel, NULL AS mode, NULL AS format, NULL AS day
WHERE 0;

CREATE TRIGGER game_given INSTEAD OF INSERT ON game_input
WHEN NOT EXISTS (SELECT 1 FROM games WHERE token = new.token) BEGIN
    INSERT INTO games (token, network, channel, mode, format, day, finished_at, outcome)
    VALUES (new.token, new.network, CASE WHEN new.day IS NULL THEN new.channel ELSE '' END,
            new.mode, new.format, new.day, NULL, NULL);
END;

-- Adds a player, or updates the spelling of their name. Otherwise it writes no page.
CREATE VIEW player_input AS
SELECT NULL AS network, NULL AS kind, NULL AS folded_name, NULL AS search_name, NULL AS name
WHERE 0;

CREATE TRIGGER player_given INSTEAD OF INSERT ON player_input
WHEN new.kind IS NOT NULL AND NOT EXISTS (
    SELECT 1 FROM players
    WHERE network = new.network AND kind = new.kind AND folded_name = new.folded_name
      AND name = new.name) BEGIN
    INSERT INTO players VALUES (NULL, new.network, new.kind, new.folded_name, new.search_name, new.name)
    ON CONFLICT (network, kind, folded_name)
    DO UPDATE SET search_name = excluded.search_name, name = excluded.name;
END;

-- One statement saves all that a move changed. Beside a state, a row may have one of three things:
-- a step, the result of a puzzle, or a puzzle that was shown.
CREATE VIEW move_input AS
SELECT NULL AS network, NULL AS channel, NULL AS state, NULL AS at,
       NULL AS token, NULL AS mode, NULL AS format, NULL AS day,
       NULL AS kind, NULL AS folded_name, NULL AS search_name, NULL AS name,
       NULL AS step, NULL AS action, NULL AS detail,
       NULL AS round, NULL AS round_kind, NULL AS outcome, NULL AS hidden_percent, NULL AS winnings,
       NULL AS category, NULL AS puzzle, NULL AS fingerprint
WHERE 0;

CREATE TRIGGER state_given INSTEAD OF INSERT ON move_input WHEN new.state IS NOT NULL BEGIN
    INSERT INTO saved_states VALUES (new.network, new.channel, new.state)
    ON CONFLICT (network, channel) DO UPDATE SET state = excluded.state;
END;

CREATE TRIGGER step_given INSTEAD OF INSERT ON move_input
WHEN new.step IS NOT NULL
 AND NOT EXISTS (SELECT 1 FROM games WHERE token = new.token AND outcome IS NOT NULL) BEGIN
    INSERT INTO game_input
    VALUES (new.token, new.network, new.channel, new.mode, new.format, new.day);
    INSERT INTO player_input
    VALUES (new.network, new.kind, new.folded_name, new.search_name, new.name);
    INSERT INTO steps VALUES (
        (SELECT id FROM games WHERE token = new.token), new.step, new.at,
        (SELECT id FROM players
         WHERE network = new.network AND kind = new.kind AND folded_name = new.folded_name),
        new.action, new.detail)
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER puzzle_result_given INSTEAD OF INSERT ON move_input
WHEN new.round IS NOT NULL
 AND NOT EXISTS (SELECT 1 FROM games WHERE token = new.token AND outcome IS NOT NULL) BEGIN
    INSERT INTO game_input
    VALUES (new.token, new.network, new.channel, new.mode, new.format, new.day);
    INSERT INTO player_input
    VALUES (new.network, new.kind, new.folded_name, new.search_name, new.name);
    INSERT INTO played_puzzles
    SELECT id, new.round, new.round_kind, new.category, new.puzzle, new.outcome,
           (SELECT id FROM players
            WHERE network = new.network AND kind = new.kind AND folded_name = new.folded_name),
           new.hidden_percent,
           (SELECT max(new.at - at, 0) FROM steps WHERE game_id = games.id AND action = 'puzzle'
            ORDER BY step DESC LIMIT 1),
           new.winnings
    FROM games WHERE token = new.token
    ON CONFLICT DO NOTHING;
END;

CREATE TRIGGER shown_puzzle_given INSTEAD OF INSERT ON move_input
WHEN new.fingerprint IS NOT NULL BEGIN
    REPLACE INTO shown_puzzles VALUES (
        new.network, new.channel, new.fingerprint,
        (SELECT coalesce(max(showing), 0) + 1 FROM shown_puzzles
         WHERE network = new.network AND channel = new.channel));
    REPLACE INTO last_shown
    VALUES (new.network, new.channel, new.fingerprint, new.category, new.puzzle);
END;

-- Where several kinds share a name, all but the first in this order are marked: `ann (nick)`.
CREATE VIEW player_names AS
SELECT id AS player_id, network, kind, search_name,
       CASE WHEN EXISTS (
           SELECT 1 FROM players AS namesake INDEXED BY players_by_name
           WHERE namesake.search_name = players.search_name AND namesake.network = players.network
             AND instr('account nick relay guest computer', namesake.kind)
               < instr('account nick relay guest computer', players.kind)
       ) THEN name || ' (' || kind || ')' ELSE name END AS player
FROM players;

-- `is_secret` is true for a daily puzzle until its day is over.
CREATE VIEW game_secrecy AS
SELECT id AS game_id, day IS NOT NULL AND NOT EXISTS (
           SELECT 1 FROM daily_puzzles AS daily
           WHERE daily.network = games.network AND daily.day = games.day
             AND ends_at <= CURRENT_TIMESTAMP
       ) AS is_secret
FROM games;

CREATE VIEW player_stats AS
SELECT boards.network, player, played AS games_played, won AS games_won,
       total AS total_winnings, best AS best_game
FROM boards JOIN totals ON board_id = boards.id JOIN player_names USING (player_id)
WHERE mode = 'seated' AND period = 'all' AND format = '' AND people = 0 AND channel = '';

CREATE VIEW game_results AS
SELECT game_id, games.network, channel, format, finished_at, player, winnings, won
FROM games JOIN results ON game_id = games.id JOIN player_names USING (player_id)
WHERE mode = 'seated';

CREATE VIEW open_stats AS
SELECT boards.network, channel COLLATE BINARY AS channel, player,
       won AS solves, total AS winnings, best AS best_run
FROM boards JOIN totals ON board_id = boards.id JOIN player_names USING (player_id)
WHERE mode = 'open' AND period = 'all' AND boards.channel != '';

CREATE VIEW daily_results AS
SELECT games.network, day, player, won AS solved, winnings AS score, lives_left
FROM games JOIN results ON game_id = games.id JOIN player_names USING (player_id)
WHERE mode = 'daily';

CREATE VIEW game_history AS
SELECT id AS game_id, network, nullif(channel, '') AS channel, format, started_at, finished_at,
       coalesce(outcome, 'running') AS outcome,
       (SELECT group_concat(player, ', ') FROM participants JOIN player_names USING (player_id)
        WHERE game_id = games.id AND won) AS winner,
       people, computers
FROM games;

CREATE VIEW puzzle_results AS
SELECT game_id, network, nullif(channel, '') AS channel, format, round, category,
       CASE WHEN NOT is_secret THEN puzzle END AS puzzle,
       (SELECT player FROM player_names WHERE player_id = solver_id) AS solved_by,
       hidden_percent, seconds, winnings
FROM played_puzzles JOIN game_secrecy USING (game_id) JOIN games ON games.id = game_id;

CREATE VIEW game_log AS
SELECT game_id, step, datetime(at, 'unixepoch') AS at,
       (SELECT player FROM player_names WHERE player_id = steps.player_id) AS player,
       action, CASE WHEN NOT is_secret THEN detail END AS detail
FROM steps JOIN game_secrecy USING (game_id);
