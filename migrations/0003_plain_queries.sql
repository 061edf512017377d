-- Rankings become queries, saves become plain statements, and a game records whether it was public.
-- The schema still needs no more than SQLite 3.24, so that an old sqlite3 can open the file.

DROP TRIGGER result_added;
DROP TRIGGER result_changed;
DROP TRIGGER result_removed;
DROP VIEW move_input;
DROP VIEW game_input;
DROP VIEW player_input;
DROP VIEW player_stats;
DROP VIEW open_stats;
DROP VIEW contributions;
DROP VIEW game_boards;
DROP TABLE totals;
DROP TABLE boards;
DROP TABLE board_kinds;
DROP INDEX games_by_top_winnings;

-- Otherwise an operator's own view of a table that has gone would stop the upgrade.
PRAGMA writable_schema = ON;
ALTER TABLE games DROP COLUMN top_winnings;
PRAGMA writable_schema = OFF;

-- 1 if its channel was public throughout, and NULL until the channel's modes are known.
ALTER TABLE games ADD COLUMN public INTEGER;
UPDATE games SET public = EXISTS (
    SELECT 1 FROM memos
    WHERE (network, channel) = (games.network, games.channel)
      AND CASE WHEN json_valid(memo) THEN json_extract(memo, '$.public') END);
CREATE INDEX games_unsettled ON games (network, channel) WHERE public IS NULL;

-- So that such a game is not taken for one that nobody won.
ALTER TABLE games ADD COLUMN winner_erased INTEGER NOT NULL DEFAULT 0;

-- Where several kinds share a name, all but the first in this order are marked: `ann (nick)`.
-- Within a kind, as on two bridges, later namesakes are numbered: `ann (relay 2)`.
DROP VIEW player_names;
CREATE VIEW player_names AS
SELECT id AS player_id, network, kind, search_name, name || (
           SELECT CASE WHEN sum(kind = me.kind) THEN ' (' || me.kind || ' ' || (1 + sum(kind = me.kind)) || ')'
                       WHEN count(*) THEN ' (' || me.kind || ')' ELSE '' END
           FROM players INDEXED BY players_by_name
           WHERE search_name = me.search_name AND network = me.network
             AND CASE WHEN kind = me.kind THEN id < me.id AND name = me.name COLLATE NOCASE
                      ELSE instr('account nick relay guest computer', kind)
                         < instr('account nick relay guest computer', me.kind) END
       ) AS player
FROM players AS me;

-- The expression is the view's `local_day`.
CREATE INDEX games_by_day
ON games (mode, coalesce(day, date(finished_at, utc_offset || ' seconds')));

-- Each result with its game. `local_day` is the day on which it counts.
CREATE VIEW game_scores AS
SELECT game_id, player_id, winnings, won, coalesce(run, winnings) AS best,
       network, channel, public, mode, format, against_people, finished_at,
       coalesce(day, date(finished_at, utc_offset || ' seconds')) AS local_day
FROM games JOIN results ON game_id = games.id;

-- `total` and the cast saturate, where `sum` would fail.
CREATE VIEW player_stats AS
SELECT player_names.network, player, count(*) AS games_played, sum(won) AS games_won,
       CAST(total(winnings) AS INTEGER) AS total_winnings, max(winnings) AS best_game
FROM game_scores JOIN player_names USING (player_id)
WHERE mode = 'seated' GROUP BY player_id;

CREATE VIEW open_stats AS
SELECT player_names.network, channel, player, sum(won) AS solves,
       CAST(total(winnings) AS INTEGER) AS winnings, max(best) AS best_run
FROM game_scores JOIN player_names USING (player_id)
WHERE mode = 'open' GROUP BY channel, player_id;
