-- The daily puzzle gets tables of its own, with one for each language, and browsers can be linked.
-- What is stored so far has the language '', until the bot gives it to the network's first.

CREATE TEMP TABLE old_puzzles AS SELECT * FROM daily_puzzles;
DROP TABLE daily_puzzles;
CREATE TABLE daily_puzzles (
    network     TEXT NOT NULL,
    language    TEXT NOT NULL,
    day         TEXT NOT NULL,
    ends_at     TEXT NOT NULL, -- so that a view knows when the day is over, without the time zone
    named_at    TEXT NOT NULL, -- when tries run out, and the answer is no secret any more
    fingerprint INTEGER NOT NULL,
    category    TEXT NOT NULL,
    puzzle      TEXT NOT NULL,
    seed        INTEGER NOT NULL,
    rules       TEXT NOT NULL,
    PRIMARY KEY (network, language, day)
);
CREATE INDEX daily_puzzles_by_end ON daily_puzzles (ends_at);

CREATE TABLE daily_tries (
    id          INTEGER PRIMARY KEY,
    network     TEXT NOT NULL,
    language    TEXT NOT NULL,
    day         TEXT NOT NULL,
    is_scored   INTEGER NOT NULL, -- 0 for a past day
    kind        TEXT NOT NULL, -- this and the next two are as in `players`
    folded_name TEXT NOT NULL,
    name        TEXT NOT NULL,
    nick        TEXT NOT NULL, -- at its last move
    state       TEXT, -- NULL if it can no longer be shown
    is_over     INTEGER NOT NULL,
    touched_at  INTEGER NOT NULL, -- Unix time, in microseconds
    post_to     TEXT -- the channel that is yet to be told how it ended
);
CREATE INDEX daily_tries_by_player ON daily_tries (network, kind, folded_name);
CREATE INDEX daily_tries_by_day ON daily_tries (day);
CREATE INDEX daily_tries_unposted ON daily_tries (touched_at) WHERE post_to IS NOT NULL;

-- What a try's player is known by, whatever their nick.
CREATE TABLE daily_traces (
    try_id INTEGER NOT NULL REFERENCES daily_tries ON DELETE CASCADE,
    trace  TEXT NOT NULL,
    PRIMARY KEY (try_id, trace)
) WITHOUT ROWID;
CREATE INDEX daily_traces_by_trace ON daily_traces (trace);

-- The browsers that play as somebody.
CREATE TABLE links (
    token_hash  BLOB PRIMARY KEY,
    network     TEXT NOT NULL,
    kind        TEXT NOT NULL, -- this and the next two are as in `players`
    folded_name TEXT NOT NULL,
    name        TEXT NOT NULL,
    identity    TEXT NOT NULL, -- how the person looked, to find them in a channel
    traces      TEXT NOT NULL,
    used_at     INTEGER NOT NULL -- Unix time, to within an hour
) WITHOUT ROWID;
CREATE INDEX links_by_player ON links (network, kind, folded_name);

-- Runs of days on which the bot was connected. No other day can break a streak.
CREATE TABLE connected_days (
    network TEXT NOT NULL,
    first   TEXT NOT NULL,
    last    TEXT NOT NULL,
    PRIMARY KEY (network, first)
) WITHOUT ROWID;
INSERT INTO connected_days
SELECT network, min(day), max(coalesce(day, date(finished_at), ''))
FROM games GROUP BY network HAVING min(day) IS NOT NULL;

ALTER TABLE games ADD COLUMN language TEXT; -- of a daily puzzle
UPDATE games SET language = '' WHERE day IS NOT NULL;
CREATE INDEX games_by_daily ON games (network, language, day) WHERE day IS NOT NULL;

DROP VIEW game_secrecy;
CREATE VIEW game_secrecy AS
SELECT id AS game_id, day IS NOT NULL AND NOT EXISTS (
           SELECT 1 FROM daily_puzzles AS daily
           WHERE daily.network = games.network AND daily.language = games.language
             AND daily.day = games.day AND named_at <= CURRENT_TIMESTAMP
       ) AS is_secret
FROM games;

-- A try was saved as a channel called `daily DAY KIND NAME`.
CREATE TEMP TABLE old_tries AS
SELECT network, at, substr(channel, 7, 10) AS day,
       substr(channel, 18, instr(substr(channel, 18), ' ') - 1) AS kind,
       substr(channel, 18 + instr(substr(channel, 18), ' ')) AS folded_name,
       CASE WHEN json_valid(state) THEN state -> '$.activity.daily.table' END AS own,
       CASE WHEN json_valid(state) THEN state -> '$.activity.daily.progress.state' END AS game,
       CASE WHEN json_valid(state) THEN state -> '$.activity.daily.progress.phase.playing.main.stage' END AS stage
FROM marks LEFT JOIN saved_states USING (network, channel) WHERE topic = 'daily_try';

-- A day that has begun keeps its rules. Any other could be foretold, so it is chosen again.
INSERT INTO daily_puzzles
SELECT network, '', day, ends_at,
       iif(ends_at <= CURRENT_TIMESTAMP, ends_at, datetime(ends_at, '+1 hour')),
       fingerprint, category, puzzle, seed,
       CASE WHEN json_valid(setup) THEN json_object(
           'alphabet', setup -> '$.alphabet', 'wheel', setup -> '$.wheels.daily',
           'lives', 5, 'life_bonus', 500, 'letter_bonus', 0, 'vowel_price', 250, 'free_vowels', 0,
           'bankrupt_costs_a_life', json('true')) ELSE setup END
FROM old_puzzles
WHERE ends_at <= CURRENT_TIMESTAMP OR (network, day) IN (SELECT network, day FROM old_tries);

INSERT INTO daily_tries
SELECT NULL, network, '', day, 1, kind, folded_name,
       coalesce(own ->> '$.player.record.name', folded_name),
       coalesce(own ->> '$.player.name', folded_name),
       CASE WHEN stage IS NOT NULL AND json_valid(rules) THEN json_object(
           'id', own -> '$.id', 'occasion', json_object('scored', day), 'logged', own -> '$.logged',
           'game', json_object(
               'rules', json(rules), 'board', game -> '$.board', 'wheel', game -> '$.wheel',
               'rng', game -> '$.rng', 'cash', game -> '$.contestants[0].cash',
               'lives', own -> '$.lives.left', 'wedge', stage -> '$.consonant.cash',
               'stage', iif(stage -> '$.answer' IS NULL, 'playing', 'answering'),
               'verdicts', json_array())) END,
       stage IS NULL, at * 1000000, iif(stage IS NULL, NULL, own ->> '$.channel')
FROM old_tries LEFT JOIN daily_puzzles USING (network, day);

INSERT OR REPLACE INTO marks
SELECT network, own ->> '$.channel', 'daily_played', max(at) FROM old_tries
WHERE own ->> '$.channel' IS NOT NULL GROUP BY 1, 2;

DELETE FROM saved_setups WHERE channel LIKE 'daily %';
DELETE FROM saved_states WHERE channel LIKE 'daily %';
DELETE FROM games_set_aside WHERE channel LIKE 'daily %';
DELETE FROM shown_puzzles WHERE channel LIKE 'daily %';
DELETE FROM last_shown WHERE channel LIKE 'daily %';
DELETE FROM marks WHERE channel LIKE 'daily %';
DROP TABLE old_puzzles;
DROP TABLE old_tries;
