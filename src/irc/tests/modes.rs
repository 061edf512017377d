use proptest::prelude::*;

use super::rig::*;
use crate::irc::LEAVE_TIMEOUT;
use crate::irc::action::Action;
use crate::table::{Floor, Output};

fn playing() -> Rig {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.seat(&["ann", "bob"]);
    assert_eq!(rig.modes(), ["+vvNm bob ann"]);
    rig
}

#[test]
fn a_game_undoes_its_modes_and_leaves_none_on_record() {
    let mut rig = playing();
    rig.give(Floor::default());
    assert_eq!((rig.modes(), rig.saved_state), (vec!["-mNvv ann bob".into()], at_rest()));
}

#[test]
fn what_was_there_before_the_game_stays_after_it() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.does("op", "MODE #wheel +mv ann");
    rig.seat(&["ann", "bob"]);
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["+vN bob", "-Nv bob"]);
}

#[test]
fn a_voice_that_ops_may_hide_is_left_alone() {
    let mut rig = Rig::new(Make { caps: "", ..SIMPLE }, "");
    rig.register();
    rig.enter("#wheel", "+", "@Wheel @ann bob");
    rig.seat(&["ann", "bob"]);
    assert_eq!(rig.modes(), ["+vNm bob"]);
}

#[test]
fn a_line_holds_no_more_modes_than_the_server_takes_and_voices_come_before_m() {
    let mut rig = Rig::inside(Make { isupport: "MODES=2", ..LIBERA }, "");
    rig.seat(&["ann", "bob", "cat"]);
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["+vv cat bob", "+vm ann", "-mvv ann bob", "-v cat"]);
}

#[test]
fn the_operator_chooses_the_modes() {
    for (keys, modes) in [
        ("moderate = false", "+vN ann"),
        ("moderate = false\nvoice = false", "+N"),
        ("nick_lock = 'off'", "+vm ann"),
        ("nick_lock = 'Z'", "+vZm ann"),
    ] {
        let mut rig = Rig::inside(SIMPLE, keys);
        rig.seat(&["ann"]);
        assert_eq!((rig.modes(), rig.told()), (vec![modes.into()], vec![]));
    }
}

#[test]
fn no_mode_is_set_until_it_is_on_record_but_any_is_undone() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.disk_is_full = true;
    rig.seat(&["ann"]);
    rig.say(&["paused"]);
    rig.wait(20.0);
    assert_eq!(rig.sent(), ["PRIVMSG #wheel paused"]);
    rig.disk_is_full = false;
    rig.wait(5.0);
    rig.disk_is_full = true;
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["+vNm ann", "-mNv ann"]);
}

#[test]
fn a_prompt_waits_for_the_voice_that_is_being_recorded() {
    let mut rig = Rig::inside(SIMPLE, "");
    let seated = vec![rig.person("ann").identity];
    rig.client.output(
        WHEEL,
        Output::Floor(Floor { voiced: seated.clone(), seated, ..Floor::default() }),
        rig.now,
    );
    assert!(matches!(rig.client.next_action(), Some(Action::SaveState(..))));
    rig.say(&["go"]);
    assert_eq!(rig.sent(), NOTHING);
    rig.client.state_saved(WHEEL, Ok(()), rig.now);
    rig.pump();
    assert_eq!(rig.sent(), ["MODE #wheel +v ann", "PRIVMSG #wheel go"]);
}

#[test]
fn a_restart_undoes_old_modes_once_it_has_ops_and_spares_a_new_player() {
    let mut old = playing();
    old.floor = Floor::default();
    let mut rig = old.restarted("+mN", "+Wheel +ann +bob +cat");
    rig.give(Floor { game_running: false, moderated: false, ..playing_floor(&mut old, "bob") });
    assert_eq!(rig.modes(), NOTHING);
    rig.does("op", "MODE #wheel +o Wheel");
    assert_eq!(rig.modes(), ["-mNv ann"]);
}

fn playing_floor(rig: &mut Rig, nick: &str) -> Floor {
    let seated = vec![rig.person(nick).identity];
    Floor {
        game_running: true,
        moderated: true,
        voiced: seated.clone(),
        seated,
        ..Floor::default()
    }
}

#[test]
fn a_player_renamed_to_a_guest_still_loses_their_voice() {
    let mut rig = playing();
    rig.does("ann", "NICK Guest7");
    let mut restarted = rig.restarted("+mN", "@Wheel +Guest7!u@ann.example +Guest8!u@bob.example");
    rig.give(Floor::default());
    restarted.give(Floor::default());
    assert_eq!(rig.modes(), ["-mNvv Guest7 bob"]);
    assert_eq!(restarted.modes(), ["-mNvv Guest7 Guest8"]);
}

#[test]
fn a_voice_that_a_server_gives_back_after_a_split_is_taken_away() {
    let mut rig = playing();
    rig.does("ann", "QUIT :*.net *.split");
    rig.give(Floor::default());
    rig.wait(600.0);
    rig.does("ann", "JOIN #wheel");
    rig.hear(":leaf.test MODE #wheel +v ann");
    assert_eq!(
        (rig.modes(), rig.saved_state),
        (vec!["-mNv bob".into(), "-v ann".into()], at_rest())
    );
}

#[test]
fn a_voice_that_somebody_else_gave_is_theirs() {
    let mut rig = playing();
    rig.does("ann", "PART #wheel");
    rig.disk_is_full = true;
    rig.does("ann", "JOIN #wheel");
    rig.does("ChanServ", "MODE #wheel +v ann");
    rig.give(Floor::default());
    assert_eq!(rig.modes(), ["-mNv bob"]);
}

#[test]
fn a_disqualified_player_gets_no_voice_by_reconnecting() {
    let mut rig = playing();
    rig.give(Floor { voiced: rig.floor.seated[1..].to_vec(), ..rig.floor.clone() });
    rig.does("ann", "QUIT :bye");
    rig.does("ann", "JOIN #wheel");
    assert_eq!(rig.modes(), ["-v ann"]);
}

#[test]
fn without_ops_the_game_goes_on_and_is_told_so_once() {
    let mut rig = Rig::inside(SIMPLE, "");
    rig.does("op", "MODE #wheel -o Wheel");
    rig.seat(&["ann"]);
    rig.does("dan", "JOIN #wheel");
    rig.wait(300.0);
    assert_eq!(
        (rig.told(), rig.sent(), rig.saved_state),
        (vec!["Notice(Unmoderated)".into()], vec![], at_rest())
    );
}

#[test]
fn the_bot_does_not_fight_a_mode_lock_for_ever() {
    let mut rig = playing();
    (0..10).for_each(|_| rig.does("ChanServ", "MODE #wheel -m"));
    assert_eq!(rig.modes(), ["+m", "+m"]);
    assert_eq!(rig.told(), ["Notice(Unmoderated)"]);

    let mut rig = Rig::inside(SIMPLE, "");
    rig.confirms_modes = false;
    rig.seat(&["ann"]);
    rig.wait(600.0);
    assert_eq!(rig.modes().len(), 3);
}

#[test]
fn leaving_lifts_m_first_and_keeps_on_record_what_there_was_no_time_for() {
    let mut rig =
        Rig::inside(Make { isupport: "MODES=1", ..LIBERA }, "flood = { burst = 1, interval = 4 }");
    rig.seat(&["ann", "bob"]);
    rig.rest();
    rig.client.leave(rig.now);
    rig.wait(3.0);
    assert_eq!(rig.modes(), ["-mv ann"]);
    assert!(!rig.client.has_left());
    rig.floor = Floor::default();
    assert_eq!(rig.restarted("+", "@Wheel ann +bob").modes(), ["-v bob"]);
    rig.wait(4.0);
    assert!(rig.client.has_left());
}

#[test]
fn one_channel_can_have_its_own_modes() {
    let mut network = config("channels = ['#wheel', '#b']\nvoice = false").unwrap();
    let own = |keys| toml::from_str(keys).unwrap();
    network.set_channel_modes("#b", own("nick_lock = 'Z'"));
    network.set_channel_modes("#wheel", own("moderate = false\nvoice = true\nnick_lock = 'off'"));
    let mut rig = Rig::inside(SIMPLE, "");
    rig.client.reconfigure(network, rig.now);
    rig.seat(&["ann"]);
    assert_eq!(rig.modes(), ["+v ann"]);
}

#[test]
fn nick_changes_are_locked_only_while_the_game_is_moderated() {
    let mut rig = playing();
    rig.give(Floor { moderated: false, ..rig.floor.clone() });
    assert_eq!(rig.modes(), ["-mN"]);
}

#[test]
fn at_liberas_pace_a_dozen_channels_are_unmuted_before_the_bot_must_quit() {
    let names: Vec<_> = (0..12).map(|number| format!("#c{number}")).collect();
    let floor = playing_floor(&mut Rig::inside(LIBERA, ""), "ann");
    let make = Make { isupport: "MODES=1 NETWORK=Libera.Chat", ..LIBERA };
    let mut rig =
        Rig::resuming(make, &format!("flood = 'auto'\nchannels = {names:?}"), floor, None);
    rig.register();
    names.iter().for_each(|name| rig.enter(name, "+", "@Wheel ann"));
    rig.wait(300.0);
    rig.say(&["a game that has used up the burst"; 20]);
    rig.sent();
    rig.client.leave(rig.now);
    rig.wait_until(rig.now + LEAVE_TIMEOUT);
    assert_eq!(rig.sent().iter().filter(|line| line.contains(" -m")).count(), 12);
    assert!(rig.client.has_left());
}

proptest! {
    /// Whenever the process dies, its successor leaves the channel as it was found.
    #[test]
    fn a_crash_at_any_moment_leaves_no_mode_behind(steps in prop::collection::vec(0..6_u8, 0..40), had_m: bool) {
        let mut rig = Rig::inside(SIMPLE, "");
        rig.does("op", if had_m { "MODE #wheel +mv bob" } else { "MODE #wheel +v bob" });
        let floors = [Floor::default(), playing_floor(&mut rig, "ann"), playing_floor(&mut rig, "bob")];
        let before = [had_m, false, false, true];
        let (mut modes, mut writing, mut unconfirmed) = (before, None, Vec::new());
        for step in steps {
            match step {
                0..3 => rig.client.output(WHEEL, Output::Floor(floors[usize::from(step)].clone()), rig.now),
                3 => if let Some(line) = rig.client.next_line(rig.now) {
                    apply(&mut modes, line.trim_start_matches("MODE #wheel "));
                    unconfirmed.push(line);
                },
                4 => unconfirmed.drain(..).for_each(|line| rig.client.receive(&format!(":Wheel {line}"), rig.now)),
                _ => if let Some(saved_state) = writing.take() {
                    rig.saved_state = saved_state;
                    rig.client.state_saved(WHEEL, Ok(()), rig.now);
                },
            }
            while let Some(event) = rig.client.next_action() {
                if let Action::SaveState(_, saved_state) = event {
                    writing = Some(saved_state);
                }
            }
        }
        // The last write may or may not have been committed.
        for saved_state in [rig.saved_state.clone()].into_iter().chain(writing) {
            rig.saved_state = saved_state;
            let mut modes = modes;
            let [m, n, ann, bob] = [0, 1, 2, 3].map(|index| &["m", "N", "+", "+"][index][..usize::from(modes[index])]);
            let changes = rig.restarted(&format!("+{m}{n}"), &format!("@Wheel {ann}ann {bob}bob")).modes();
            changes.iter().for_each(|change| apply(&mut modes, change));
            prop_assert_eq!(modes, before);
        }
    }
}

/// Changes m, N, and the voices of ann and bob.
fn apply(modes: &mut [bool; 4], change: &str) {
    let mut words = change.split(' ');
    let mut on = true;
    for letter in words.next().unwrap().chars() {
        match letter {
            '+' | '-' => on = letter == '+',
            'm' => modes[0] = on,
            'N' => modes[1] = on,
            _ => modes[if words.next() == Some("ann") { 2 } else { 3 }] = on,
        }
    }
}
