//! The list of everything that the bot can say: each message's key and placeholders.
//!
//! Each entry becomes a method of [`Theme`]. The wordings are in `config/themes/default.toml`.

use std::time::Duration;

use super::{Line, Role, Theme};
use crate::game::{Letter, Money};

/// A value that can fill a placeholder.
pub trait Fill {
    fn to_line(&self, theme: &Theme) -> Line;
}

impl Fill for Line {
    fn to_line(&self, _: &Theme) -> Line {
        self.clone()
    }
}

impl Fill for &str {
    fn to_line(&self, _: &Theme) -> Line {
        Line::plain(self)
    }
}

impl Fill for u64 {
    fn to_line(&self, theme: &Theme) -> Line {
        Line::plain(&theme.grouped(*self))
    }
}

impl Fill for usize {
    fn to_line(&self, theme: &Theme) -> Line {
        (*self as u64).to_line(theme)
    }
}

impl Fill for Money {
    fn to_line(&self, theme: &Theme) -> Line {
        theme.currency(self.0).restyled(theme.style(Role::Money))
    }
}

impl Fill for Letter {
    fn to_line(&self, theme: &Theme) -> Line {
        Line::styled(&self.to_string(), theme.style(Role::Letter))
    }
}

impl Fill for Duration {
    fn to_line(&self, theme: &Theme) -> Line {
        match self.as_secs_f64().ceil() as usize {
            seconds @ ..=90 => theme.seconds(seconds),
            seconds @ ..=7200 => theme.minutes(seconds.div_ceil(60)),
            seconds @ ..=172_800 => theme.hours(seconds / 3600),
            seconds => theme.days(seconds / 86_400),
        }
    }
}

/// `key(a, b; count)`: a message with a `count` may have a wording for each number.
macro_rules! messages {
    ($($key:ident($($value:ident),* $(; $count:ident)?)),* $(,)?) => {
        pub(super) const MESSAGES: &[(&str, &[&str])] =
            &[$((stringify!($key), &[$(stringify!($value),)* $(stringify!($count))?])),*];

        /// Each message's place in [`MESSAGES`].
        #[expect(non_camel_case_types, reason = "the variants are the keys of the file")]
        enum Place { $($key),* }

        impl Theme {$(
            pub fn $key(&self, $($value: impl Fill,)* $($count: usize)?) -> Line {
                let count = None$(.or(Some($count)))?;
                self.message(Place::$key as usize, count, &[$(&$value,)* $(&$count)?])
            }
        )*}
    };
}

messages! {
    // Pieces of other messages
    currency(amount), seconds(; count), minutes(; count), hours(; count), days(; count),
    list_separator(), list_and(), list_or(), team_separator(), sentence_separator(),
    computer(name), computer_names(), score(player, amount), named_prize(prize, amount),

    // The board
    category(category), no_category(), hidden_tile(), word_gap(), no_tile(),
    spoken_word(cells; count), spoken_blanks(; count), spoken_word_gap(),

    // The wheel
    wedge_bankrupt(), wedge_lose_a_turn(), wedge_free_play(), wedge_jackpot(), wedge_mystery(),
    wedge_free_spin(), wedge_wild_card(), wedge_prize(), wedge_gift_tag(), wedge_million(),
    wedge_separator(), pointer(wedge), strip(wedges), spoken_strip(wedge),
    fun_spin(player, wheel),

    // The lobby
    lobby_opened(player, format; count), lobby_opened_for_teams(player, format; count),
    next_lobby(players, format; count), themed_format(format, category), rematch_call(players),
    seat_held(player; count), seat_given_up(player), no_room_yet(), waiting_for_room(),
    notify_on(player), notify_off(player), notify_call(),
    start_hint(), start_alone_hint(),
    joined(player; count), joined_new_team(player; count), joined_team(player, team; count),
    unjoined(player; count),
    lobby_recap(players; count), lobby_closed(), lobby_timed_out(), too_few_puzzles(),

    // A puzzle begins
    welcome(players), toss_up(amount), tiebreak_toss_up(), round(number, amount),
    only_round(amount), final_spin_round(), bonus_round(), prize_puzzle(), jackpot_opened(amount),
    tied(players),

    // Moves
    computer_spins(player), computer_buys(player), hit(letter; count),
    paid_hit(letter, amount; count), miss(letter), repeat(letter),
    won_free_spin(player), won_wild_card(player), won_million(player), won_prize(player, prize),
    won_gift_tag(player, prize), jackpot_in_reach(amount), mystery_declined(player, amount),
    mystery_prize(player, amount), mystery_bankrupt(player), used_free_spin(player),
    used_wild_card(player), bankrupt(player), lose_a_turn(player), passed(player),
    wrong_answer(player), computer_wrong_answer(player, guess), out_of_time(player),
    locked_out(player), warning(player, time), strike(player, limit; count), disqualified(player),
    resigned(player), counts_as_loss(), removed(player), player_left(player), nobody_came_back(),
    turn_ended(scores), no_vowels_left(), no_consonants_left(),
    board_full(), free_vowel(letter), bell(), final_spin_value(amount), picked(letters),

    // A puzzle ends
    solved(player, answer, amount), solved_unpaid(player, answer), jackpot_won(amount),
    prize_won(prize), unsolved(answer), stalemate(answer), skipped(answer), dropped(answer),
    question_right(player, amount), question_missed(answer), totals(scores),
    envelope_won(prize), envelope_missed(prize),

    // The game ends
    game_won(player, amount), game_shared(players, amount), nobody_won(), abandoned(), stopped(),
    team_share(player, amount), personal_best(player), channel_record(player), play_again(),

    // Open puzzles
    open_puzzle(amount), open_puzzle_of(number, last, amount), open_board(board, amount),
    open_last_board(board, amount), open_prompt(), open_close(player), open_run(; count),
    open_standings(scores), open_nobody_tried(), open_stopped(), open_again(),

    // The daily puzzle
    daily_welcome(day; count), lives_left(; count), daily_solved(player, amount; count),
    daily_streak(; count), daily_failed(player), daily_again(), daily_invitation(),
    daily_yesterday(answer), daily_best(players, amount), daily_past(day; count),
    daily_practice(; count), daily_hidden_pays(amount), daily_late(), daily_ready(),
    daily_sum(cash, lives, letters; count), daily_consonant(), daily_free_vowel(),
    daily_vowel(amount), daily_solve(amount), daily_ran_out(day, answer), daily_was(day, answer),
    daily_finishers(players), daily_finisher(player, amount; count), daily_beaten(players),
    daily_pointer(), daily_link(link), daily_queued(players),
    queue_place(player, place), daily_unreachable(player),
    share_hit(), share_miss(), share_wrong(), share_title(day), share_practice(),
    share_solved(title, player, turns, amount, percent), share_failed(title, player, turns),

    // Prompts
    ask(player, question), ask_timed(player, question, time), computer_to_play(player),
    ask_turn(moves), ask_turn_with_money(amount, moves), ask_consonant(amount),
    ask_token_consonant(), or_buy(question), ask_vowel(), ask_free_play(), ask_letter(),
    ask_answer(), ask_answer_or_pass(), ask_yes_no(), offer_free_spin(), offer_wild_card(amount),
    offer_mystery(amount, prize), question(question, amount), ask_picks(letters),
    consonants(; count), vowels(; count), ask_bonus_answer(), buzz_in(),

    // Votes, pauses and notices
    audience_vote(player, players), audience_carried(), notimer_vote(player, players),
    notimer_carried(time), paused_by_moderator(), paused_for_storage(), paused_unheard(),
    paused_for_netsplit(players, time), paused_for_players(players, time), resumed(),
    seat_vote(old, new, players), seat_handed_over(old, new), seat_is_not_yours(player),
    bot_is_away(), done(), invited(channel),
    unmoderated(), muted(place), game_set_aside(), reloaded(), reload_failed(),
    reload_error(error),

    // Playing from a browser
    in_browser(player), guest_name(number), linked(player, record), unlinked(player; count),
    unknown_code(), too_many_codes(), not_linked(), not_heard(), join_the_channel(channel), not_it(),
    too_fast(), not_just_now(), read_only(), other_origin(), move_too_long(limit), not_a_move(error),
    web_buzz(), web_spin(), web_wild_card(), web_yes(), web_no(), web_start_open(), web_new_game(),
    web_take_a_seat(), web_start(), web_pass(), web_leave(), web_resign(), web_resign_sure(),
    web_solve(), web_your_answer(), web_your_turn(), web_link_how(), web_copy(), web_practice(),
    web_practise(), web_play_daily(), web_tap_a_letter(), web_vowel_is_free(), web_vowel_costs(amount),
    web_daily_over(), web_in_browser(), web_rules_browser(),

    // Refusals
    refusal(player, reason), not_playing(), not_your_turn(player), wait(), only_solving(),
    already_buzzed(), already_solved(), locked_out_wrong(), locked_out_late(),
    not_in_tiebreak(), spin_first(),
    solve_offer_lapsed(), cannot_buy(), cannot_spin(), cannot_afford(amount), no_wild_card(),
    wild_card_needs_hit(), not_a_consonant(letter), not_a_vowel(letter), not_a_letter(),
    not_only_letters(), already_picked(letter), too_many_consonants(; count),
    too_many_vowels(; count), want_move(moves), want_consonant(), want_vowel(), want_letter(),
    want_answer(), want_yes_no(), want_picks(), want_command(command), want_solve(),
    nothing_bought(moves), game_paused(), already_voted(), seat_usage(), not_in_channel(),
    seat_is_in_use(), has_a_seat(), knows_a_puzzle(), name_the_channel(),
    no_game(), not_started(), lobby_is_open(), game_is_running(), already_seated(), not_seated(),
    too_late_to_unjoin(), unknown_format(formats), no_such_player(), team_is_full(),
    cooling_down(time), computers_are_off(), alone_is_off(), start_usage(), moderators_only(),
    not_offered(), no_room(), seats_usage(), or_a_category(), unknown_category(),
    no_categories(), next_is_full(), no_rematch(), open_is_on(),
    open_usage(limit), daily_tried(), daily_not_begun(), daily_unavailable(), daily_needs_nick(),
    daily_want(moves), daily_moved_on(), daily_too_late(news), daily_nick_taken(),
    daily_no_such_day(), daily_in_private(), nothing_to_share(), already_guessed(), not_utf8(),
    daily_needs_private(), no_such_puzzle(),
    admins_only(), not_paused(), channel_only(),

    // Information
    letters_left(consonants, vowels), none_left(), round_scores(scores), holding(score, tokens),
    token_free_spin(), token_wild_card(), token_million(), jackpot_pot(amount),
    player_stats(player, total, best, wins; count), no_stats(), stats_are_off(),
    stats_unavailable(), top_total(players), top_best(players), top_wins(players),
    top_this_month(ranking), top_entry(rank, player, value), top_is_empty(), top_usage(),
    top_this_week(ranking), top_last_month(ranking), top_today(ranking), top_scores(players),
    top_yesterday(ranking), top_streaks(players),
    top_runs(players), top_open(), top_daily(), top_format(format), top_people(), top_here(),
    player_rank(rank, solves), player_without_games(player), player_open(solves, amount, run, rank),
    player_daily(solves, tries, streak, best), champion(players, amount),
    last_game(number, format, time), last_winner(players), last_abandoned(), last_stopped(),
    last_puzzle(answer), reported(player), retired(), unretired(), categories(categories; count),
    rules(), rules_topics(), rules_classic(), rules_quick(), rules_open(), rules_daily(),
    rules_tossup(), rules_wedges(), rules_final(), rules_bonus(), rules_teams(),
    help_open(), help_daily(), help_gathering(), help_more(),
    help(), help_in_game(), help_unknown(), about(version), contact(contact),
    web_link(link), no_web_link(),

    // Screens
    idle(), title_toss_up(amount), title_round(number), title_only_round(), title_final_spin(),
    title_final_spin_value(amount), title_tiebreak(), title_bonus(), title_game_over(),
    title_daily(),
    default_player(), quit_words(), terminal_hint(quit), terminal_welcome(prefix),
    terminal_again(quit), buzz_in_alone(), buzz_in_together(buzzers), buzzer(player, key),
    spinning(player), say_who(player, typed), no_move(), game_left(),
    podium_total(amount), podium_out(), podium_strikes(; count),

    // Game nights, seasons, members' puzzles and ignoring
    credit(player), topped_up(), lobby_put_off(), you_know_it(), add_the_channel(),
    next_night(day, time, wait), night_is_weekly(), night_category(category), no_night(),
    night_off(), night_is_next(), night_begins(), night_call(), final_invitation(players, time),
    finalists(players), final_is_reserved(), final_starts_itself(), no_final(),
    night_over(players; count), rules_night(), points(; count), season(players),
    season_place(player, rank, points), season_no_place(), season_is_empty(), rules_season(),
    rules_season_caps(), top_elsewhere(words), submit_in_private(), submit_usage(),
    submit_too_long(limit), submit_foreign(letter), submit_markup(), submit_duplicate(),
    submit_too_many(limit), submitted(board, channel), review_in_private(),
    submission(id, player, category, puzzle, waiting), no_submissions(channel),
    no_such_submission(), approved(), rejected(), ignored(player), ignored_for(player, time),
    unignored(player), not_ignored(), web_season(), web_points(), web_champions(), web_next_night(),
    web_night_in(channel), web_calendar(), web_write(), web_write_how(), web_category(),
    web_phrase(), web_submit(),

    one_letter_words(), no_such_category(), next_categories(page), publicity(),

    // The web board
    web_language(), web_name(), web_tagline(), web_intro(), web_idle(), web_lobby(), web_paused(),
    web_spinning(), web_free_seat(), web_total(), web_locked_out(), web_picks(), web_lives_left(),
    web_letters_left(), web_open_title(), web_open_title_of(number, last),
    web_worth(), web_per_letter(), web_toss_up(), web_reconnecting(), web_full(),
    web_not_found(), web_games(), web_no_games(), web_other_channels(), web_leaderboard(),
    web_results(), web_daily(), web_rules(), web_no_results(), web_no_records(), web_see_all(),
    web_previous(), web_next(), web_play_on_irc(), web_join(channel, network),
    web_join_tls(channel, server, port), web_join_plain(channel, server, port),
    web_channel_key(key), web_open_client(), web_open_webchat(), web_seated_games(),
    web_open_puzzles(), web_all_time(), web_this_month(), web_this_week(), web_search(),
    web_search_button(), web_no_match(search), web_nobody_yet(), web_rank(), web_player(),
    web_played(), web_winnings(), web_wins(), web_best(), web_solves(), web_best_run(), web_score(),
    web_best_score(), web_win_streak(), web_daily_streak(), web_best_streak(), web_past_games(),
    web_game_title(number), web_winner(), web_no_winner(), web_puzzles(), web_solved(),
    web_solved_by(player), web_unsolved(), web_today(), web_daily_hidden(), web_rules_where_title(),
    web_rules_where(), web_rules_start_title(), web_rules_start(), web_rules_turn_title(),
    web_rules_turn(), web_rules_solve_title(), web_rules_solve(), web_rules_open(),
    web_rules_daily(), web_rules_computers(), web_wedges(), web_teams(), web_where(), web_away(),
    web_open_over(; count), web_seconds(), web_this_round(), web_page(number), web_bad_query(),
    web_no_daily(), web_did_not_count(), web_was_adjusted(), web_listed_only(), winner_erased(),
    web_rules_more(),
}
