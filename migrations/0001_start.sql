-- A released migration never changes: its checksum is how a database is known to be ours.
-- Nothing here needs more than SQLite 3.24, so that an old sqlite3 can still open the file.

-- What a front end must remember across a restart, such as the modes that it set.
CREATE TABLE memos (
    network TEXT NOT NULL,
    channel TEXT NOT NULL,
    memo    TEXT NOT NULL,
    PRIMARY KEY (network, channel)
);

-- A lobby or a game is two rows, so that a move does not rewrite its format and puzzles.
CREATE TABLE saved_setups (
    network TEXT NOT NULL,
    channel TEXT NOT NULL,
    version INTEGER NOT NULL,
    setup   TEXT NOT NULL,
    PRIMARY KEY (network, channel)
);

CREATE TABLE saved_states (
    network TEXT NOT NULL,
    channel TEXT NOT NULL,
    state   TEXT NOT NULL,
    PRIMARY KEY (network, channel)
);

-- Saved games that could not be resumed, moved here when their channel next played.
CREATE TABLE games_set_aside (
    id           INTEGER PRIMARY KEY,
    network      TEXT NOT NULL,
    channel      TEXT NOT NULL,
    set_aside_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    reason       TEXT NOT NULL,
    version      INTEGER,
    setup        TEXT,
    state        TEXT
);

CREATE TABLE shown_puzzles (
    network     TEXT NOT NULL,
    channel     TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    showing     INTEGER NOT NULL, -- higher is later
    PRIMARY KEY (network, channel, fingerprint)
) WITHOUT ROWID;
CREATE INDEX shown_puzzles_in_order ON shown_puzzles (network, channel, showing);

CREATE TABLE players (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    network     TEXT NOT NULL,
    kind        TEXT NOT NULL CHECK (kind IN ('account', 'nick')),
    folded_name TEXT NOT NULL, -- as the network compares names
    search_name TEXT NOT NULL, -- as a typed name is looked up
    name        TEXT NOT NULL, -- as last spelled
    UNIQUE (network, kind, folded_name)
);
CREATE INDEX players_by_name ON players (search_name, network);

CREATE TABLE games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    token        INTEGER NOT NULL UNIQUE, -- drawn at the deal, so that a game is paid once
    network      TEXT NOT NULL,
    channel      TEXT NOT NULL,
    format       TEXT NOT NULL,
    finished_at  TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    top_winnings INTEGER -- kept by triggers; NULL while the game has no results
);
CREATE INDEX games_by_channel ON games (network, channel);
CREATE INDEX games_by_top_winnings ON games (network, channel, top_winnings);

CREATE TABLE results (
    game_id   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    winnings  INTEGER NOT NULL CHECK (typeof(winnings) = 'integer' AND winnings >= 0),
    won       INTEGER NOT NULL CHECK (won IN (0, 1)),
    PRIMARY KEY (game_id, player_id)
) WITHOUT ROWID;
CREATE INDEX results_by_player ON results (player_id, winnings);

-- Sums of results, kept by triggers, so that a leaderboard is the first rows of an index.
CREATE TABLE totals (
    player_id      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    period         TEXT NOT NULL, -- 'all', or a month such as '2026-01'
    network        TEXT NOT NULL,
    games_played   INTEGER NOT NULL,
    games_won      INTEGER NOT NULL,
    total_winnings INTEGER NOT NULL,
    best_game      INTEGER NOT NULL,
    PRIMARY KEY (player_id, period)
) WITHOUT ROWID;
CREATE INDEX totals_by_winnings ON totals (network, period, total_winnings DESC);
CREATE INDEX totals_by_best_game ON totals (network, period, best_game DESC);
CREATE INDEX totals_by_wins ON totals (network, period, games_won DESC, total_winnings DESC);

-- Each result twice, as a row of totals: once for all time and once for its month.
CREATE VIEW contributions AS
SELECT game_id, player_id, players.network, winnings, won,
       CASE WHEN monthly THEN substr(finished_at, 1, 7) ELSE 'all' END AS period
FROM results
CROSS JOIN players ON players.id = player_id
CROSS JOIN games ON games.id = game_id
CROSS JOIN (SELECT 0 AS monthly UNION SELECT 1);

CREATE TRIGGER result_added AFTER INSERT ON results BEGIN
    INSERT INTO totals
    SELECT player_id, period, network, 1, won, winnings, winnings FROM contributions
    WHERE game_id = new.game_id AND player_id = new.player_id
    ON CONFLICT (player_id, period) DO UPDATE SET
        games_played = games_played + 1,
        games_won = games_won + new.won,
        total_winnings = CAST(total_winnings + new.winnings AS INTEGER), -- saturates
        best_game = max(best_game, new.winnings);
    UPDATE games SET top_winnings = max(coalesce(top_winnings, 0), new.winnings)
    WHERE id = new.game_id;
END;

CREATE TRIGGER result_changed AFTER UPDATE ON results BEGIN
    DELETE FROM totals WHERE player_id IN (old.player_id, new.player_id);
    INSERT INTO totals
    SELECT player_id, period, network,
           count(*), sum(won), CAST(total(winnings) AS INTEGER), max(winnings)
    FROM contributions WHERE player_id IN (old.player_id, new.player_id)
    GROUP BY player_id, period;
    UPDATE games SET top_winnings = (SELECT max(winnings) FROM results WHERE game_id = games.id)
    WHERE id IN (old.game_id, new.game_id);
END;

CREATE TRIGGER result_removed AFTER DELETE ON results BEGIN
    DELETE FROM totals WHERE player_id = old.player_id;
    INSERT INTO totals
    SELECT player_id, period, network,
           count(*), sum(won), CAST(total(winnings) AS INTEGER), max(winnings)
    FROM contributions
    -- When a whole record goes, there is nothing to count again for each of its results.
    WHERE player_id = (SELECT id FROM players WHERE id = old.player_id)
    GROUP BY player_id, period;
    UPDATE games SET top_winnings = (SELECT max(winnings) FROM results WHERE game_id = games.id)
    WHERE id = old.game_id;
END;

-- A nick's record is marked where an account has the same name.
CREATE VIEW player_names AS
SELECT id AS player_id, network, kind, search_name,
       CASE WHEN kind = 'nick' AND EXISTS (
           SELECT 1 FROM players AS namesake INDEXED BY players_by_name
           WHERE namesake.search_name = players.search_name
             AND namesake.network = players.network AND namesake.kind = 'account'
       ) THEN name || ' (nick)' ELSE name END AS player
FROM players;

CREATE VIEW player_stats AS
SELECT totals.network, player, games_played, games_won, total_winnings, best_game
FROM totals JOIN player_names USING (player_id)
WHERE period = 'all';

CREATE VIEW game_results AS
SELECT game_id, games.network, channel, format, finished_at, player, winnings, won
FROM games JOIN results ON game_id = games.id JOIN player_names USING (player_id);
