//! `wheelbot stats` and `wheelbot backup`, as an admin runs them.
#![cfg(test)]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tempfile::TempDir;

const RESULTS: &str = "
    INSERT INTO players VALUES
        (1, 'home', 'account', 'ann', 'ann', 'Ann'), (2, 'home', 'nick', 'ann', 'ann', 'ann'),
        (3, 'home', 'nick', 'bob', 'bob', 'bob'), (4, 'away', 'nick', 'bob', 'bob', 'bob'),
        (5, 'away', 'account', '=1+1', '=1+1', '=1+1'), (6, 'away', 'account', '007', '007', '007');
    INSERT INTO games (id, token, network, channel, format, finished_at) VALUES
        (1, 1, 'home', '#wheel', 'classic', '2020-01-31 18:05:00'),
        (2, 2, 'home', '#other', 'quick', CURRENT_TIMESTAMP),
        (3, 3, 'away', '+a,\"b', 'quick', '2020-02-01 00:00:00');
    INSERT INTO results VALUES
        (1, 1, 41250, 1), (1, 3, 900, 0), (2, 2, 300, 0), (2, 3, 1000, 1),
        (3, 4, 5000, 1), (3, 5, 20, 0), (3, 6, 10, 0);
    INSERT INTO participants SELECT game_id, player_id, NULL, winnings, won FROM results";

struct Admin(TempDir);

impl Admin {
    async fn new() -> Self {
        Self::with(&[RESULTS]).await
    }

    async fn with(scripts: &[&'static str]) -> Self {
        let folder = TempDir::new().unwrap();
        let options = SqliteConnectOptions::new().filename(folder.path().join("wheelbot.db"));
        let mut db = options.create_if_missing(true).connect().await.unwrap();
        sqlx::migrate!().run(&mut db).await.unwrap();
        for script in scripts {
            sqlx::raw_sql(*script).execute(&mut db).await.unwrap();
        }
        db.close().await.unwrap();
        Self(folder)
    }

    /// Standard output, or the error. In `line`, an underscore is a space within an argument.
    fn run(&self, line: &str) -> Result<String, String> {
        let args = line.split(' ').map(|arg| arg.replace('_', " "));
        let mut command = Command::new(env!("CARGO_BIN_EXE_wheelbot"));
        let output = command.args(args).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn json(&self, line: &str) -> Vec<Value> {
        serde_json::from_str(&self.run(&format!("{line} --json")).unwrap()).unwrap()
    }

    fn column(&self, line: &str, name: &str) -> Value {
        self.json(line).iter().map(|row| row[name].clone()).collect()
    }

    #[track_caller]
    fn refuses(&self, line: &str, remedy: &str) {
        let error = self.run(line).unwrap_err();
        assert!(error.contains(remedy), "{error}");
    }
}

#[tokio::test]
async fn top_ranks_all_networks_or_one() {
    let admin = Admin::new().await;
    assert_eq!(
        admin.run("stats top --limit 4").unwrap(),
        "rank  network  player      games_played  games_won  total_winnings  best_game  kind\n   \
            1  home     Ann                    1          1           41250      41250  account\n   \
            2  away     bob                    1          1            5000       5000  nick\n   \
            3  home     bob                    2          1            1900       1000  nick\n   \
            4  home     ann (nick)             1          0             300        300  nick\n"
    );
    assert_eq!(admin.column("stats top --month", "total_winnings"), json!([1000, 300]));
    assert_eq!(
        admin.column("stats top --by best --network away", "best_game"),
        json!([5000, 20, 10])
    );
    assert_eq!(admin.column("stats top --by wins --all", "games_won"), json!([1, 1, 1, 0, 0, 0]));
    admin.refuses("stats top --network hmoe", "away, home");
    admin.refuses("stats top --json --csv", "cannot be used with");
}

#[tokio::test]
async fn player_shows_every_record_of_a_name() {
    let admin = Admin::new().await;
    assert_eq!(admin.column("stats player ANN", "kind"), json!(["account", "nick"]));
    assert_eq!(
        admin.json("stats player bob --network home"),
        [json!({"network": "home", "player": "bob", "games_played": 2, "games_won": 1,
                "total_winnings": 1900, "best_game": 1000, "kind": "nick", "open_solves": 0,
                "open_winnings": 0, "dailies_played": 0, "dailies_solved": 0, "daily_score": 0})]
    );
    admin.refuses("stats player cat", "stats top --all");
}

#[tokio::test]
async fn games_are_filtered_and_exported_as_text() {
    let admin = Admin::new().await;
    assert_eq!(admin.column("stats games --channel #WHEEL", "won"), json!([true, false]));
    assert_eq!(admin.column("stats games --player ann", "game_id"), json!([2, 2, 1, 1]));
    assert_eq!(admin.column("stats games --player ann_(nick)", "game_id"), json!([2, 2]));
    assert_eq!(admin.column("stats games --limit 2", "game_id"), json!([2, 2, 3, 3, 3]));
    assert_eq!(admin.column("stats games --channel #none", "game_id"), json!([]));
    assert_eq!(
        admin.run("stats games --network away --limit 1 --csv").unwrap(),
        "game_id,network,channel,format,finished_at,player,winnings,won\n\
         3,away,\"'+a,\"\"b\",quick,2020-02-01 00:00:00,bob,5000,1\n\
         3,away,\"'+a,\"\"b\",quick,2020-02-01 00:00:00,'=1+1,20,0\n\
         3,away,\"'+a,\"\"b\",quick,2020-02-01 00:00:00,'007,10,0\n"
    );
}

#[tokio::test]
async fn merging_and_erasing_need_one_record_and_a_yes() {
    let admin = Admin::new().await;
    let before = admin.json("stats top");
    admin.refuses("stats erase ann --yes", "'Ann (account)' --network home, 'ann (nick)'");
    admin.refuses("stats erase bob_(nick) --yes", "--network away");
    admin.refuses("stats erase bob --network home", "add --yes");
    admin.refuses("stats merge ann_(nick) ann_(account)", "add --yes");
    admin.refuses("stats merge ann_(nick) ann_(nick) --yes", "name two");
    admin.refuses("stats merge ann_(nick) 007 --yes", "has a record on home");
    assert_eq!(admin.json("stats top"), before);

    admin.run("stats merge ann_(nick) ann_(account) --yes").unwrap();
    admin.run("stats erase bob --network home --yes").unwrap();
    assert_eq!(admin.column("stats top --network home", "total_winnings"), json!([41550]));
    assert_eq!(admin.column("stats player bob", "network"), json!(["away"]));
}

#[tokio::test]
async fn a_backup_is_found_by_path_or_by_config_and_nothing_else_is_created() {
    let admin = Admin::new().await;
    let elsewhere = admin.0.path().join("elsewhere");
    fs::create_dir(&elsewhere).unwrap();
    fs::write(elsewhere.join("bot.toml"), "database = \"copy.db\"").unwrap();
    admin.refuses("stats top --config elsewhere/bot.toml", "no database here yet");
    admin.refuses("backup second.db --database absent.db", "no database here yet");
    admin.refuses("stats --database wheelbot.db top --config elsewhere/bot.toml", "either");
    admin.refuses("backup absent/copy.db", "folder does not exist");

    admin.run("backup elsewhere/copy.db").unwrap();
    admin.refuses("backup elsewhere/copy.db", "choose a new name");
    for place in ["--config elsewhere/bot.toml", "--database elsewhere/copy.db"] {
        assert_eq!(admin.json(&format!("stats games {place}")), admin.json("stats games"));
    }
    assert_eq!([admin.0.path(), &elsewhere].map(|at| fs::read_dir(at).unwrap().count()), [2, 2]);
}

/// Game 4, which Ann won against a computer, and a solved open puzzle and daily puzzle.
const HISTORY: &str = "
    INSERT INTO players VALUES (7, 'home', 'computer', 'ada', 'ada', 'Ada');
    INSERT INTO games (id, token, network, channel, format, started_at, finished_at) VALUES
        (4, 4, 'home', '#wheel', 'quick', '2020-03-01 20:00:00', '2020-03-01 20:02:00');
    INSERT INTO participants VALUES (4, 1, 0, 900, 1), (4, 7, 1, 0, 0);
    INSERT INTO steps VALUES
        (4, 0, 1583092800, NULL, 'puzzle', 'Thing'), (4, 1, 1583092830, 7, 'guess', 'TEE' || char(27)),
        (4, 2, 1583092920, 1, 'solve', 'TEA');
    INSERT INTO played_puzzles VALUES
        (4, 1, 'main', 'Thing', 'TEA', 'solved', 1, 67, 120, 900),
        (4, 2, 'bonus', 'Thing', 'QUIZ', 'unsolved', NULL, 75, 30, 0),
        (4, 3, 'toss_up', 'Thing', 'SKIPPED', 'dropped', NULL, 100, NULL, 0);
    INSERT INTO games (id, token, network, channel, format, mode, run, day, lives_left) VALUES
        (5, 5, 'home', '#wheel', 'open', 'open', 3, NULL, NULL),
        (6, 6, 'home', '', 'daily', 'daily', NULL, '2020-03-01', 4);
    INSERT INTO results VALUES (4, 1, 900, 1), (5, 3, 2500, 1), (6, 2, 7000, 1)";

#[tokio::test]
async fn top_takes_periods_formats_channels_and_modes() {
    let admin = Admin::with(&[RESULTS, HISTORY]).await;
    let players = |options: &str| admin.column(&format!("stats top {options}"), "player");
    assert_eq!(players("--month 2020-01"), json!(["Ann", "bob"]));
    assert_eq!(players("--week"), json!(["bob", "ann (nick)"]));
    assert_eq!(players("--lastmonth"), json!([]));
    assert_eq!(players("--format quick --channel #WHEEL"), json!(["Ann"]));
    assert_eq!(players("--people"), json!([]));
    assert_eq!(players("--daily"), json!([]));
    assert_eq!(admin.column("stats top --daily --day 2020-03-01", "score"), json!([7000]));
    assert_eq!(
        admin.run("stats top --open --csv").unwrap(),
        "rank,network,player,solves,winnings,best_run,kind\n1,home,bob,1,2500,3,nick\n"
    );
    assert_eq!(admin.column("stats top --by wins", "rank"), json!([1, 2, 2, 4, 4, 4]));
    admin.refuses("stats top --format quik", "classic, quick");
    admin.refuses("stats top --month 2020-13", "such as 2026-01");
    admin.refuses("stats top --day 2020-03-01", "add --daily");
    admin.refuses("stats top --week --lastmonth", "cannot be used with");
}

#[tokio::test]
async fn player_and_merge_show_open_and_daily_puzzles() {
    let admin = Admin::with(&[RESULTS, HISTORY]).await;
    assert_eq!(admin.column("stats player bob --network home", "open_winnings"), json!([2500]));
    assert_eq!(admin.column("stats player ann_(nick)", "daily_score"), json!([7000]));
    admin.refuses("stats merge ann_(nick) bob", "open puzzles: 0, daily puzzles: 1] into bob");
    admin.refuses("stats merge ann_(nick) bob", "open puzzles: 1, daily puzzles: 0], which");
}

#[tokio::test]
async fn a_game_reads_as_a_transcript_and_puzzles_are_ranked() {
    let admin = Admin::with(&[RESULTS, HISTORY]).await;
    assert_eq!(
        admin.run("stats game 4").unwrap(),
        "Game 4: quick in #wheel on home
began 2020-03-01 20:00:00 UTC, finished 2020-03-01 20:02:00 UTC

20:00:00       puzzle      Thing
20:00:30  Ada  guess       TEE\u{fffd}
20:02:00  Ann  solve       TEA

Puzzle 1, main: [Thing] TEA, solved by Ann for 900
Puzzle 2, bonus: [Thing] QUIZ, not solved
Puzzle 3, toss up: [Thing] SKIPPED, not solved

Ann: 900 (won)
Ada (computer): 0
"
    );
    assert_eq!(admin.column("stats game 4", "player"), json!([null, "Ada", "Ann"]));
    assert!(admin.run("stats game 1").unwrap().contains("No moves are on record."));
    admin.refuses("stats game 99", "no game 99");
    admin.refuses("stats game 4 --network away", "no game 4 on away");
    assert_eq!(admin.column("stats puzzles", "puzzle"), json!(["QUIZ", "TEA"]));
    assert_eq!(admin.column("stats puzzles --easiest --limit 1", "hidden_percent"), json!([67]));
}

#[tokio::test]
async fn an_adjustment_changes_the_totals_and_shows_with_its_game() {
    let admin = Admin::new().await;
    admin.refuses("stats adjust 1 bob --winnings 5", "--reason");
    admin.refuses("stats adjust 1 bob --reason why", "--winnings");
    admin.refuses("stats adjust 1 bob --won no --reason _", "say why");
    admin.refuses("stats adjust 1 ann_(nick) --won yes --reason why", "no result for ann (nick)");
    admin.run("stats adjust 1 bob --winnings 50000 --won yes --reason a_typo").unwrap();
    assert_eq!(admin.column("stats top --month 2020-01", "player"), json!(["bob", "Ann"]));
    assert_eq!(admin.column("stats player bob --network home", "games_won"), json!([2]));
    let game = admin.run("stats game 1").unwrap();
    assert!(game.contains("bob: 50000 (won)\n"), "{game}");
    assert!(game.ends_with("bob from 900 to 50000 (won): a typo\n"), "{game}");
}
