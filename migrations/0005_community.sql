-- Game nights, seasons, members' puzzles, and people whom a channel ignores.

CREATE TABLE night_plans (
    network  TEXT NOT NULL,
    channel  TEXT NOT NULL,
    at       TEXT NOT NULL, -- by the clock on the wall, so that it outlasts a change of the clocks
    weekly   INTEGER NOT NULL,
    category TEXT NOT NULL, -- '' for any
    reminded INTEGER NOT NULL,
    PRIMARY KEY (network, channel)
) WITHOUT ROWID;

ALTER TABLE games ADD COLUMN night INTEGER; -- the token of its night's first puzzle
CREATE INDEX games_by_night ON games (night) WHERE night IS NOT NULL;

-- The final's winner is first, and the others go by the series.
CREATE VIEW night_scores AS
SELECT night, player_id, sum(winnings) AS winnings,
       rank() OVER (PARTITION BY night
                    ORDER BY max(mode = 'seated' AND won) DESC,
                             sum(iif(mode = 'open', winnings, 0)) DESC) AS place,
       count(*) OVER (PARTITION BY night) AS scorers
FROM games JOIN results ON game_id = games.id WHERE night IS NOT NULL GROUP BY night, player_id;

CREATE VIEW night_results AS
SELECT first.id AS night_id, first.network, channel, first.started_at, player, place, winnings
FROM night_scores JOIN games AS first ON token = night_scores.night JOIN player_names USING (player_id);

-- What each result earns, and the most that its source can give one person in a day.
CREATE VIEW season_scores AS
SELECT network, channel, public, player_id, mode AS source,
       coalesce(day, date(finished_at, utc_offset || ' seconds')) AS local_day,
       CASE mode WHEN 'daily' THEN iif(won, 10, 2) WHEN 'open' THEN 2 * won ELSE iif(won, 10, 5) END AS points,
       iif(mode = 'seated', 15, 10) AS cap
FROM games JOIN results ON game_id = games.id
WHERE night IS NULL AND mode IN ('daily', 'open', 'seated') AND (mode != 'seated' OR against_people)
UNION ALL
SELECT network, channel, public, player_id, 'night', date(finished_at, utc_offset || ' seconds'),
       iif(scorers > 1, max(35 - 5 * place, 15), 10), 30
FROM night_scores JOIN games ON token = night_scores.night WHERE winnings > 0;

CREATE VIEW season_points AS
SELECT days.network, substr(local_day, 1, 7) AS month, player, sum(points) AS points
FROM (SELECT network, player_id, local_day, min(sum(points), cap) AS points
      FROM season_scores GROUP BY player_id, local_day, source) AS days
JOIN player_names USING (player_id) GROUP BY player_id, month HAVING sum(points) > 0;

ALTER TABLE daily_puzzles ADD COLUMN whole TEXT; -- as JSON, with its question and its credit

CREATE TABLE submissions (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    network     TEXT NOT NULL,
    channel     TEXT NOT NULL,
    author_id   INTEGER REFERENCES players ON DELETE SET NULL,
    category    TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    fingerprint INTEGER NOT NULL,
    approved    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (network, channel, fingerprint)
);

-- Those who wrote or were shown a submission, and so cannot win it.
CREATE TABLE insiders (
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    player_id     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    marks         TEXT NOT NULL, -- a JSON array of what the person is known by
    PRIMARY KEY (submission_id, player_id)
) WITHOUT ROWID;

CREATE TABLE ignores (
    network TEXT NOT NULL,
    channel TEXT NOT NULL,
    name    TEXT NOT NULL, -- as the operator typed it, in lower case
    marks   TEXT NOT NULL, -- a JSON array of what the person is known by
    until   INTEGER NOT NULL, -- Unix time
    PRIMARY KEY (network, channel, name)
) WITHOUT ROWID;
