use super::channel::*;

fn against_computers(channel: &mut Channel, how: &str) -> Said {
    channel.says("ann", "!newgame");
    channel.says("ann", how)
}

#[test]
fn start_fills_the_empty_seats_with_computers_who_take_their_turns() {
    let mut channel = Channel::new(format_of(&[ROUND_1]));
    channel.says("ann", "!newgame");
    channel.says("dan", "!start").shows("you have no seat");
    channel.says("ann", "!start brutal").shows("after !start comes easy, normal, hard, alone");
    channel.says("ann", "!start hard").shows("Welcome ann, Chip (CPU) and Dot (CPU)!");
    channel.says("ann", "!audience").shows("The audience may talk");
    channel.says("ann", "!pass").shows("Chip (CPU) is thinking...");
    channel.restart(&["ann"]);
    channel.wait_for_deadline().shows("Chip (CPU) spins:").lacks("Chip (CPU) is thinking");
}

#[test]
fn operators_can_turn_off_either_way_of_starting_early() {
    let mut channel = Channel::classic().with(|settings| settings.computers = false);
    channel.says("ann", "!newgame").shows("!start alone").lacks("computer");
    channel.says("ann", "!start").shows("computer players are turned off");
    let mut channel = Channel::classic().with(|settings| settings.start_alone = false);
    against_computers(&mut channel, "!start alone").shows("empty seats are turned off");
}

#[test]
fn a_game_is_abandoned_when_its_last_human_goes() {
    let mut channel = Channel::new(format_of(&[ROUND_1]));
    against_computers(&mut channel, "!start");
    channel.says("ann", "!resign").shows("it is abandoned");
    assert_eq!(channel.result(), [("ann", 0, false)]);
}

#[test]
fn a_setting_says_whether_games_against_computers_count_and_lone_games_never_do() {
    for (how, setting, records) in
        [("!start", true, 1), ("!start", false, 0), ("!start alone", true, 0)]
    {
        let channel = Channel::new(format_of(&[ROUND_1]));
        let mut channel = channel.with(|settings| settings.count_computer_games = setting);
        against_computers(&mut channel, how);
        channel.solves("ann").shows("ann wins $1,000");
        assert_eq!(channel.results.len(), records);
    }
}
